import csv
import io
import json
import os
import re
import shutil
from pathlib import Path

import pytest

from handshift.classroom.folder import page_name


def matched(record, **wanted):
    return {
        passage["matched_file"]
        for passage in record["passages"]
        if all(passage[key] == value for key, value in wanted.items())
    }


def test_the_example_class_gives_what_its_readme_says_was_done(checked):
    found = {
        file.removeprefix("essays/"): (
            matched(record, relation="source", quoted=False),
            matched(record, relation="classmate"),
        )
        for file, record in checked.records().items()
    }
    assert found == {
        "fashion.txt": (set(), {"essays/houses.md"}),
        "houses.md": (set(), {"essays/fashion.txt"}),
        "kings.txt": ({"library/mill-on-liberty.txt"}, set()),
        "lumber.docx": ({"library/rousseau-social-contract.txt"}, set()),
        "pleasures.txt": (set(), set()),
        "statutes.docx": (set(), set()),
    }
    kings = checked.records()["essays/kings.txt"]
    assert matched(kings, quoted=True) == {"library/mill-on-liberty.txt"}
    assert {found["kind"] for found in kings["disguises"]} == {"look-alike"}


def test_only_the_inserted_passage_is_a_source_match_at_a_style_change(spliced):
    records = spliced.records()
    assert records["essays/two-authors.docx"]["verdict"] == "several-authors"
    assert matched(records["essays/two-authors.docx"], at_style_change=True)
    assert not matched(records["essays/houses.md"], at_style_change=True)


def test_a_shared_passage_is_the_same_for_both_classmates(checked):
    one, other = (checked.records()[f"essays/{name}"] for name in ("fashion.txt", "houses.md"))
    assert sorted((p["reused_text"], p["source_text"]) for p in one["passages"]) == sorted(
        (p["source_text"], p["reused_text"]) for p in other["passages"]
    )


def test_a_line_has_the_keys_of_the_single_document_commands(checked, cli):
    essay, library = checked.path / "essays/lumber.docx", checked.path / "library"
    authors = json.loads(cli("authors", essay, "--json").out)
    reuse = json.loads(cli("reuse", essay, "--sources", library, "--json").out)
    record = checked.records()["essays/lumber.docx"]
    assert record.keys() > authors.keys() | reuse.keys()
    assert record["passages"][0].keys() > {*reuse["passages"][0], "relation", "at_style_change"}
    assert [p["reused"] for p in record["passages"]] == [p["reused"] for p in reuse["passages"]]


def test_the_assignment_is_neither_reuse_nor_a_second_author(checked, unruly):
    # It is in most of the first class; in the second it is only named as the template.
    for room in (checked, unruly):
        record = room.records()["essays/statutes.docx"]
        (prompt,) = (p for p in record["paragraphs"] if p["text"].startswith("Assignment:"))
        assert (prompt["role"], prompt["author"]) == ("given", None)
        assert (record["passages"], record["reused_share"]) == ([], 0)
    assert "In 6 documents" in checked.files()["index.html"].decode()


def test_a_broken_file_costs_only_its_own_row(unruly, checked):
    records = unruly.records()
    failed = {file for file, record in records.items() if "error" in record}
    assert failed == {
        "essays/empty.txt",
        "essays/broken.docx",
        "essays/old.doc",
        "essays/photo.jpg",
    }
    assert unruly.outcome.returncode == 1
    for file in failed:
        assert records[file].keys() == {"schema", "file", "student", "error", "attention"}
        assert records[file]["error"] in unruly.outcome.stderr.splitlines()
        assert file in unruly.files()["index.html"].decode()
    # There the assignment was guessed, and here it is the template.
    guessed = checked.records()["essays/lumber.docx"]
    assert records["essays/lumber.docx"] == guessed | {"assumed": []}


def test_two_essays_with_one_name_keep_their_own_pages(unruly):
    files = unruly.files()
    one, other = (files[f"documents/{page_name(f'essays/{f}/essay.txt')}"] for f in "ab")
    assert b"gently murmured" in one
    assert b"gently murmured" not in other


def test_names_stay_text_in_the_spreadsheet_and_the_terminal(unruly):
    rows = list(csv.DictReader(io.StringIO(unruly.files()["summary.csv"].decode("utf-8-sig"))))
    assert len(rows) == len(unruly.records())
    assert "'=cmd().txt" in [row["file"] for row in rows]
    assert not [cell for row in rows for cell in row.values() if re.match("[=+@-]", cell)]
    assert all(row["page"] in unruly.files() for row in rows if not row["error"])
    assert "\x1b" not in unruly.outcome.stdout + unruly.outcome.stderr


def test_an_index_stands_in_for_a_library_that_is_gone(classroom, checked, cli):
    assert cli("index", "library", "-o", "library.idx", "--jobs", 1).status == 0
    shutil.rmtree("library")
    assert cli("check", "essays", "--sources", "library.idx", "--jobs", 1).status == 0
    assert classroom.files() == checked.files()
    alone = json.loads(cli("reuse", "essays/kings.txt", "--sources", "library.idx", "--json").out)
    assert matched(alone) == {"library/mill-on-liberty.txt"}


def test_a_class_is_not_its_own_source_and_a_report_is_not_an_essay(classroom, checked, cli):
    for _ in range(2):
        run = cli("check", "essays", "--sources", ".", "-o", "essays/report", "--jobs", 1)
        assert (run.status, run.err) == (0, "")
        assert classroom.records("essays/report") == checked.records()


@pytest.mark.parametrize("essays_first", [True, False])
def test_one_sources_option_takes_all_that_a_pattern_gives(classroom, checked, cli, essays_first):
    shutil.copytree(checked.path / "report", "report")
    sources = ["--sources", *Path("library").iterdir()]
    arguments = ["essays", *sources] if essays_first else [*sources, "essays"]
    assert cli("check", *arguments, "--jobs", 1).status == 0
    assert classroom.files() == checked.files()


def test_mistakes_are_refused_before_anything_is_written(classroom, cli):
    Path("nothing").mkdir()
    (classroom.path / "index.html").write_text("mine")
    for arguments, message in (
        (["nowhere"], "nowhere: no documents there."),
        (["nothing"], "nothing: no documents there."),
        (["essays", "--sources", "libary"], "libary: no such file or folder."),
        (["essays", "--sources", "nothing"], "nothing: no sources there."),
        (["essays", "--template", "prompt.txt"], "prompt.txt: "),
        (["essays", "-o", "."], "index.html: not a Handshift page"),
        (["essays", "-o", "index.html"], "index.html/.progress/results.db: cannot be written"),
    ):
        run = cli("check", *arguments)
        assert (run.status, run.err.count("\n")) == (1, 1)
        assert run.err.replace(os.sep, "/").startswith(message)
    assert cli("check", "essays", "--false-alarm-rate", 2).status == 2
    assert cli("check", "essays", "--jobs", 0).status == 2
    assert sorted(os.listdir()) == ["essays", "index.html", "library", "nothing"]  # noqa: PTH208
    assert (classroom.path / "index.html").read_text("utf-8") == "mine"


def test_a_stray_photograph_has_a_row_and_leaves_the_status_at_0(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("essays").mkdir()
    Path("essays/ann.txt").write_text("The ferry left at dawn.")
    Path("essays/photo.jpg").write_bytes(b"\xff\xd8\xff")
    assert cli("check", "essays", "--jobs", "1").status == 0
    assert "photo.jpg" in Path("report/summary.csv").read_text("utf-8")
