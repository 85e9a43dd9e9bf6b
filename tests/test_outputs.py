"""No command may replace a user's file, however its name is spelled."""

import os
import shutil
from pathlib import Path

import pytest

from handshift.errors import HandshiftError
from handshift.outputs import PAGE, OutputKind, check_outputs

EXAMPLES = Path(__file__).parent.parent / "examples"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def desk(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "library", "library")
    shutil.copy(EXAMPLES / "essays/kings.txt", "a.txt")
    shutil.copy(EXAMPLES / "essays/fashion.txt", "b.txt")
    Path("symbolic.html").symlink_to("a.txt")
    Path("hard.html").hardlink_to("a.txt")
    Path("essay.html").write_text("<!doctype html><html><p>My own essay.")
    Path("marks.csv").write_text("file,mark\na.txt,7\n")
    Path("paper.tex").write_text("\\begin{table}\n\\centering\n\\caption{My own table}\n")
    Path("problems").mkdir()
    Path("problems/problem-1.txt").write_text("One.\nTwo.")
    Path("solved").mkdir()
    Path("solved/solution-problem-1.json").write_text("My notes on problem 1.")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "authors a.txt --html a.txt",
        "authors a.txt --html library/../a.txt",
        "authors a.txt --html symbolic.html",
        "authors a.txt --html hard.html",
        "authors a.txt --html essay.html",
        "authors a.txt --html library",
        "authors a.txt --html new --features ./new",
        "authors --features a.txt b.txt",
        "authors a.txt --features marks.csv",
        "reuse a.txt --sources b.txt --html b.txt",
        "reuse a.txt --sources library --html library/mill-on-liberty.txt",
        "index library -o a.txt",
        "train problems -o a.txt",
        "audit problems --html essay.html",
        "audit problems --csv marks.csv",
        "audit problems --latex paper.tex",
        "audit problems --sample 1 --sheet marks.csv",
        "pan style -i problems -o solved",
    ],
)
def test_a_users_file_is_refused_before_any_work(cli, desk, command):
    before = contents(desk)
    status, out, err = cli(*command.split())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "name" in err.lower()
    assert contents(desk) == before


def test_an_index_is_not_replaced_by_a_page(cli, desk):
    assert cli("index", "library", "-o", "library.idx", "-j", 1).status == 0
    before = contents(desk)
    assert cli("reuse", "a.txt", "--sources", "library.idx", "--html", "library.idx").status == 1
    assert cli("authors", "a.txt", "--html", "library.idx").status == 1
    assert contents(desk) == before


def test_an_earlier_output_an_empty_file_and_a_device_are_written(cli, desk):
    Path("table.csv").touch()
    for _ in range(2):
        assert cli("authors", "a.txt", "--html", "page.html", "--features", "table.csv").status == 0
    assert cli("authors", "a.txt", "--html", os.devnull, "--features", os.devnull).status == 0
    assert cli("authors", "page.html", "--html", "page.html").status == 1
    assert cli("authors", "a.txt", "--features", "page.html").status == 1


def test_an_earlier_page_among_the_sources_is_no_source(cli, desk):
    command = "reuse", "a.txt", "--sources", "library", "--html", "library/page.html", "--json"
    assert cli(*command) == cli(*command)


def test_detections_do_not_replace_a_corpus_s_annotations(cli, desk):
    assert cli("generate", "reuse", EXAMPLES / "authors", "-o", "made", "--count", 5).status == 0
    before = contents(desk)
    for folder in Path("made").glob("0*"):
        assert cli("pan", "align", "-i", "made", "-o", folder).status == 1
    assert contents(desk) == before
    for _ in range(2):
        assert cli("pan", "align", "-i", "made", "-o", "made/found").status == 0


def test_a_report_does_not_replace_a_file_put_there_since(cli, desk):
    Path("report/.progress").mkdir(parents=True)
    shutil.copy("marks.csv", "report/summary.csv")
    assert cli("check", "a.txt", "b.txt", "-j", 1).status == 1
    assert Path("report/summary.csv").read_bytes() == Path("marks.csv").read_bytes()


@pytest.mark.parametrize("header", ["\ufefffile,start", "file;start", '"file","start"'])
def test_a_table_is_known_after_a_spreadsheet_saved_it(tmp_path, header):
    table = tmp_path / "table.csv"
    table.write_text(header + "\r\n", encoding="utf-8")
    check_outputs([(table, OutputKind.table("a table", "file", "start"))])
    with pytest.raises(HandshiftError, match="not a Handshift page"):
        check_outputs([(table, PAGE)])
