"""Programs written against release cc7014e keep working, and what it stored still opens."""

import json
import shutil
from pathlib import Path

import pytest
import typer

from handshift.api.reports import open_report
from handshift.cli.app import app
from tests.released import record

RELEASED = Path(__file__).parent / "cc7014e"
# These name the release, or are sentences for people.
FREE_KEYS = {"signature", "notes", "reason", "reasons", "warnings"}


def released(name):
    return json.loads((RELEASED / f"{name}.json").read_text())


def assert_kept(old, new, where="", *, values=True):
    """Every old key is still there, with the same value or at least the same type."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), where
        for key in old.keys() - FREE_KEYS:
            assert_kept(old[key], new[key], f"{where}.{key}", values=values)
    elif isinstance(old, list):
        assert not values or len(old) == len(new), where
        for one, other in zip(old, new, strict=False):
            assert_kept(one, other, f"{where}[]", values=values)
    elif values:
        assert new == (pytest.approx(old, abs=0.011) if isinstance(old, float) else old), where
    else:
        assert old is None or new is None or type(old) is type(new), where


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The examples, beside everything that the release stored from them."""
    shutil.copytree(record.EXAMPLES, tmp_path, dirs_exist_ok=True)
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_every_command_and_flag_is_still_there():
    now = record.commands(typer.main.get_command(app))
    for command, flags in released("commands").items():
        for flag, old in flags.items():
            assert now[command][flag]["is_switch"] == old["is_switch"], (command, flag)
        required = {flag for flag, each in now[command].items() if each["required"]}
        assert required <= {flag for flag, each in flags.items() if each["required"]}, command


def test_every_public_name_argument_and_field_is_still_there():
    now = record.public_names()
    for name, old in released("names").items():
        assert set(old["attributes"]) <= set(now[name]["attributes"]), name
        arguments = now[name]["arguments"]
        by_place = [each for each in old["arguments"] if each[1] != "KEYWORD_ONLY"]
        assert arguments[: len(by_place)] == by_place, name
        assert all(each in arguments for each in old["arguments"]), name
        added = [each for each in arguments if each not in old["arguments"]]
        assert all(default is not None for *_, default in added), name


@pytest.mark.parametrize(
    "name", ["read", "authors-brooke", "authors-model", "reuse", "reuse-index", "compare"]
)
def test_the_same_findings_from_a_file_an_index_and_a_model(cli, course, name):
    if name == "reuse-index":
        shutil.rmtree("library")
    assert_kept(released(name), json.loads(cli(*record.JSON_COMMANDS[name].split(), "--json").out))


def test_the_default_method_keeps_its_keys_and_finds_the_same_hands(cli, course):
    old, new = released("authors"), json.loads(cli("authors", "two-authors.docx", "--json").out)
    assert_kept(old, new, values=False)
    assert new["verdict"] == old["verdict"]
    assert [p["author"] for p in new["paragraphs"]] == [p["author"] for p in old["paragraphs"]]


def test_audits_and_scores_keep_their_keys(cli, course):
    for command in record.PREPARATIONS:
        if command.startswith(("generate", "pan")):
            assert cli(*command.split()).status == 0
    for name in ("audit-style", "audit-reuse", "score-style", "score-reuse"):
        new = json.loads(cli(*record.JSON_COMMANDS[name].split(), "--json").out)
        assert_kept(released(name), new, name, values=False)
    assert cli(*record.PREPARATIONS[-1].split(), "--jobs", 1).status == 0


def test_an_old_page_and_table_can_be_written_over(cli, course):
    command = "authors essays/kings.txt --html page.html --features features.csv"
    assert cli(*command.split()).status == 0
    assert Path("features.csv").read_bytes() == (RELEASED / "features.csv").read_bytes()


def test_an_old_report_is_brought_up_to_date_with_the_same_passages(cli, course):
    def results(folder):
        return list(map(json.loads, (folder / "report/results.jsonl").read_text().splitlines()))

    def header(folder):
        return (folder / "report/summary.csv").read_text("utf-8").splitlines()[0].split(",")

    assert cli("check", "essays", "--sources", "library", "-o", "report", "-j", 1).status == 0
    assert_kept(results(RELEASED), results(Path()), values=False)
    for old, new in zip(results(RELEASED), results(Path()), strict=True):
        for passage in old["passages"]:
            del passage["at_style_change"]
        assert_kept({key: old[key] for key in ("file", "reused_share", "passages")}, new)
    assert header(Path())[: len(header(RELEASED))] == header(RELEASED)
    pages = [
        {page.name for page in (at / "report/documents").iterdir()} for at in (RELEASED, Path())
    ]
    assert pages[0] == pages[1]
    assert len(open_report("report").reviewed().documents) == len(pages[0])


def test_an_old_index_takes_more_documents_and_keeps_its_own(cli, course):
    shutil.rmtree("library")
    assert cli("index", "authors/hardy", "-o", "library.idx", "-j", 1).status == 0
    found = cli("reuse", "essays/kings.txt", "--sources", "library.idx", "--json").out
    assert_kept(released("reuse-index"), json.loads(found))
