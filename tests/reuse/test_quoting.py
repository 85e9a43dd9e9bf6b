"""Quotations that run over several paragraphs, are typed in TeX's marks, or are set by csquotes."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fuzz.targets import attempt
from handshift import find_reuse, read
from handshift.reuse.quoting import quotations
from handshift.text.document import Block, Document
from handshift.text.quotations import quotation_spans

CASES = Path(__file__).parents[1] / "fixtures/data/markup"


def document(*paragraphs):
    return Document.from_blocks(
        [Block(*each) if isinstance(each, tuple) else Block(each, "body") for each in paragraphs]
    )


def quoted(*paragraphs):
    whole = document(*paragraphs)
    return [span.of(whole.text) for span in quotations(whole)]


@pytest.mark.parametrize(
    "name",
    [
        "quotation-over-paragraphs/essay.txt", "tex-quotation-marks/essay.txt",
        "csquotes/textcquote.tex", "csquotes/blockcquote.tex", "csquotes/displaycquote.tex",
    ],
)  # fmt: skip
def test_an_honest_quotation_is_quoted_and_cited(name):
    reuse = find_reuse(read(CASES / name), [read((CASES / name).with_name("source.txt"))])
    assert {(each.quoted, each.cited) for each in reuse.passages} == {(True, True)}
    assert reuse.reused_share == 0


@pytest.mark.parametrize(
    "quotation",
    [
        "``the miners' bands''", "`the pit's band'", '``the band"', "''the miners' bands''",
        "‘‘the miners’ bands’’", ",,die Kapelle``", ",,orkiestra''", "``a `brass' band''",
        "```brass' bands''", "``a `brass band'''", "“a “brass” band”", '"a "brass" band"',
        "'a 'brass band.''", "´´the band´´",
    ],
)  # fmt: skip
def test_typed_marks(quotation):
    text = f"He wrote of {quotation} (Mill 4), and didn't stop."
    assert [span.of(text) for span in quotation_spans(text)] == [quotation]


@pytest.mark.parametrize(
    "text",
    [
        "Call `sort` on the miners' names.",
        "Use ``sort`` on a 6'' nail.",
        "It`s the boys' turn,, so.",
    ],
)
def test_code_and_apostrophes_quote_nothing(text):
    assert quotation_spans(text) == []


@pytest.mark.parametrize(
    ("opening", "again", "closing"),
    [
        ("“", "“", "”"), ('"', '"', '"'), ("‘", "‘", "’"), ("'", "'", "'"), ("``", "``", "''"),
        ("„", "„", "“"), ("« ", "« ", " »"), ("«", "»", "»"), ("「", "「", "」"),
        ("“", "", "”"), ('"', "", '"'), ("‘", "", "’"), ("„", "", "“"), ("« ", "", " »"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("lead", ["", "He wrote: "])
def test_a_quotation_over_three_paragraphs(lead, opening, again, closing):
    parts = [f"{opening}One's here.", f"{again}Two.", f"{again}Three.{closing}"]
    paragraphs = [lead + parts[0], ("A note.", "note"), parts[1], parts[2] + " Mine."]
    assert quoted("Mine.", *paragraphs, "Mine.") == parts


def test_quotations_within_and_after_a_long_one():
    assert quoted("“A” is “one “b” c.", "“Two ‘d’.” So “three.", "“Four.”") == [
        "“A”", "“one “b” c.", "“Two ‘d’.”", "“three.", "“Four.”",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["He said “one.", "Mine.", "“Two,” he said."], ["“Two,”"]),
        (["He said “one.", "Mine “two” mine."], ["“two”"]),
        (['He said "one.', 'Mine ("two") and a 6" nail.'], ['"two"']),
        (["He said ‘one.", "The miners’ band."], []),
        (["“One.", "“Two."], []),
        (['Be quiet."p.16', "Mine.", 'Of his kind." p. 159'], []),
        (["He said “one.", "Mine. " * 400, "Mine.”"], []),
        (["He said “one.", "Mine. " * 400 + "Mine.”"], []),
        (["He said “one (Mill 4).", "Mine.", "It is two.”"], []),
        (["He said “one.", ("Two", "heading"), "It is two.”"], []),
        (["He said “one.", "It is two” of mine.", "It is three.”"], []),
    ],
)
def test_a_mark_that_was_left_open_quotes_nothing(paragraphs, expected):
    assert quoted(*paragraphs) == expected


@pytest.mark.parametrize(
    ("role", "opening", "closing"), [("body", "“", "”"), ("quotation", "", "")]
)
def test_the_citation_after_a_quotation_goes_with_its_first_paragraph(role, opening, closing):
    source = read(CASES / "quotation-over-paragraphs/source.txt")
    first = (opening + source.paragraphs[0].text, role)
    for ending, cited in [(" (Mill 4)", True), ("", False)]:
        last = (f"{opening}Nothing here is in the source. Nor is this.{closing}{ending}", role)
        essay = document("We begin.", first, last, "We go on. So it ends (Hardy 9).")
        [passage] = find_reuse(essay, [source]).passages
        assert (passage.quoted, passage.cited) == (True, cited)


@pytest.mark.parametrize(("role", "mark"), [("body", "“"), ("quotation", "")])
def test_a_citation_within_a_quotation_is_not_the_citation_of_it(role, mark):
    source = read(CASES / "quotation-over-paragraphs/source.txt")
    texts = "It begins.", source.paragraphs[0].text, "Some doubt it (Mill 4). Few.", "It ends.”"
    essay = document("We begin.", *((mark + text, role) for text in texts))
    [passage] = find_reuse(essay, [source]).passages
    assert (passage.quoted, passage.cited) == (True, False)


@given(st.lists(st.sampled_from([*"\"'“”„‘’«»「」`,\n  .", "so", "\n“"]), min_size=20).map("".join))
def test_quotations_are_in_order_and_apart(text):
    attempt("marks", text.encode())
