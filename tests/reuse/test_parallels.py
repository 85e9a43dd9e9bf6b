"""What a scholar needs: old print, a table of the parallels, and a plot of where they lie."""

import csv
import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from handshift import align

LATIN = (
    "Arma virumque cano, Troiae qui primus ab oris Italiam fato profugus Laviniaque venit litora, "
    "multum ille et terris jactatus et alto vi superum saevae memorem Junonis ob iram"
)


@pytest.fixture
def books(tmp_path, monkeypatch, texts):
    """The second half of a long book takes the last chapter of a short one."""
    monkeypatch.chdir(tmp_path)
    filler = "\n\n".join([texts.host] * (20_000 // len(texts.host)))
    own = f"# One\n\n{filler}\n\n# Two\n\n=He wrote:\n\n{texts.paragraphs[3]}\n\n{filler}"
    lender = "\n\n".join(f"# Part {n}\n\n{text}" for n, text in enumerate(texts.paragraphs, 1))
    for name, text in (("book.md", own), ("lender.md", lender)):
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_u_and_v_i_and_j_and_long_s_hide_no_copy():
    old = LATIN.translate(str.maketrans("vjJ", "uiI")).replace("su", "ſu")
    (passage,) = align(LATIN, old)
    assert (passage.kind, passage.reused.of(old)) == ("verbatim", old)


def test_a_scan_with_f_for_long_s_is_matched_and_not_called_verbatim(texts):
    scan = texts.paragraphs[1].replace("s", "f").replace("m", "rn").replace("h", "b", 6)
    (passage,) = align(texts.source, scan)
    assert (passage.kind, passage.source_text) == ("edited", texts.paragraphs[1])
    assert passage.reused.of(scan) == scan


def test_the_table_has_the_section_and_context_on_both_sides(cli, books, texts):
    for _ in range(2):  # It may replace its own table.
        assert cli("reuse", "book.md", "--sources", "lender.md", "--csv", "t.csv").status == 0
    (row,) = csv.DictReader((books / "t.csv").read_text("utf-8-sig").splitlines())
    assert (row["section"], row["source_section"]) == ("Two", "Part 4")
    assert row["text"] == row["source_text"] == texts.paragraphs[3]
    assert row["before"].endswith("Two =He wrote:")
    assert texts.host.startswith(row["after"][:100])
    assert row["source_before"].endswith(f"{texts.paragraphs[2][-50:]} Part 4")
    assert (row["source_after"], row["source_paragraph"]) == ("", "8")


def test_the_table_never_replaces_an_input(cli, books):
    run = cli("reuse", "book.md", "--sources", "lender.md", "--csv", "lender.md")
    assert (run.status, (books / "lender.md").read_text("utf-8")[:8]) == (1, "# Part 1")


def test_the_plot_places_a_passage_in_both_books(cli, books):
    cli("reuse", "book.md", "--sources", "lender.md", "--html", "page.html")
    page = LexborHTMLParser((books / "page.html").read_text("utf-8"))
    frame = {k: float(v) for k, v in page.css_first(".frame").attributes.items() if k != "class"}
    (mark,) = page.css(".pair .parallel")
    across = (float(mark.attributes["x1"]) - frame["x"]) / frame["width"]
    assert across == pytest.approx(0.5, abs=0.02)
    assert float(mark.attributes["y2"]) == pytest.approx(frame["y"], abs=1)
    assert mark.text() == "Passage 1: Two, from Part 4"
    assert page.css_first(mark.parent.attributes["href"])


@pytest.mark.parametrize(
    ("options", "count"),
    [(["--min-words", "20"], 1), (["--min-words", "200"], 0), (["--exclude-source", "LEND*"], 0)],
)
def test_short_matches_and_named_sources_can_be_left_out(cli, books, options, count):
    (books / "other.txt").write_text("Nothing of note.", encoding="utf-8")
    run = cli("reuse", "book.md", "--sources", "lender.md", "other.txt", "--json", *options)
    assert len(json.loads(run.out)["passages"]) == count


def test_excluding_every_source_is_an_error_and_not_a_clean_result(cli, books):
    run = cli("reuse", "book.md", "--sources", "lender.md", "--exclude-source", "*")
    assert (run.status, run.out, "--exclude-source" in run.err) == (1, "", True)
