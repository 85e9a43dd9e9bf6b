import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.machine.conftest import EXAMPLES

ESSAY, HONEST = EXAMPLES / "machine-essay.txt", EXAMPLES / "essays/pleasures.txt"


def test_the_terminal_gives_the_verdict_its_rate_and_its_place(cli):
    run = cli("machine", ESSAY, HONEST, "--known", EXAMPLES / "authors/paine")
    said = " ".join(run.out.split())
    for part in (
        "Reads like a language model’s writing. All of the",
        "about 1 in 100 of people’s texts",
        "paragraphs 2–6: In an age",
        "(2 texts) does not, on the whole, read like a model’s writing",
        "No machine-like writing found.",
    ):
        assert part in said
    assert run.status == 0


def test_json_has_a_line_a_file_and_a_bad_file_costs_only_its_own(cli, tmp_path):
    (bad := tmp_path / "bad.docx").write_bytes(b"PK\x03\x04")
    run = cli("machine", ESSAY, bad, HONEST, "--json")
    records = {each["file"]: each for each in map(json.loads, run.out.splitlines())}
    assert [records[str(each)]["verdict"] for each in (ESSAY, HONEST)] == [
        "machine-like",
        "none-found",
    ]
    assert [each["machine"] for each in records[str(ESSAY)]["paragraphs"]] == [False, *[True] * 5]
    assert (run.status, run.err.startswith(str(bad))) == (1, True)


def test_a_page_marks_the_text_and_keeps_it_text(cli, tmp_path, by_model, by_person):
    leftover = "[Insert example <script>alert(1)</script>\x1b[2J]"
    essay, page = tmp_path / "essay.txt", tmp_path / "page.html"
    essay.write_text("\n\n".join([*by_person, *by_model[1:], f"{leftover}."]), encoding="utf-8")
    run = cli("machine", essay, "--html", page)
    assert "An unfilled placeholder (paragraph 11)" in run.out
    assert "\x1b" not in run.out
    tree = LexborHTMLParser(page.read_text(encoding="utf-8"))
    assert [each.text() for each in tree.css("p.machine")][:4] == by_model[1:]
    assert "<script>" in tree.css_first(".text .leftover").text()
    assert not tree.css("script")


@pytest.mark.parametrize(
    "arguments", [("--false-alarm-rate", "0"), (HONEST, "--html", "page.html")], ids=str
)
def test_a_wrong_call_is_refused(cli, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("machine", ESSAY, *arguments).status == 2


def test_verify_says_it_before_its_own_verdict(cli, tmp_path):
    page = tmp_path / "page.html"
    lines = cli("verify", ESSAY, "--known", HONEST, "--html", page).out.splitlines()
    assert lines[1].startswith("The text reads like a language model's writing")
    first = LexborHTMLParser(page.read_text(encoding="utf-8")).css_first("#known p")
    assert first.text().startswith("The text reads like a language model's writing")
