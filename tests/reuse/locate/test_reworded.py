"""Passages that match in meaning only, and the independent writing that must not."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from handshift import Document, Span, align, find_reuse
from handshift.reuse.locate.alignment import locate
from handshift.reuse.locate.spans import whole_passages
from handshift.reuse.result import Match
from handshift.text.document import Block
from training.reuse.reworded_cases import independent_cases, reworded_cases

# Model-written: the source's second paragraph, sentence by sentence.
RESTATED = [
    "A tour of duty lasted a month and a half, and no keeper could bring his family.",
    "At four-hour intervals the wick needed cutting, the huge lens was shined, and all ships that "
    "passed were recorded.",
    "Foggy weather meant winding a mechanical bell manually, which could go on day after day.",
    "Boats delivered what there was to drink, so in a poor season the daily ration was one "
    "pitcher.",
]
PASSAGE = " ".join(RESTATED)


@pytest.fixture
def files(tmp_path, monkeypatch, texts):
    monkeypatch.chdir(tmp_path)
    for name, text in (("susp/essay.txt", texts.around(PASSAGE)), ("src/book.txt", texts.source)):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "pairs").write_text("essay.txt book.txt\n", encoding="utf-8")
    return tmp_path


def document(text):
    return Document.from_blocks(map(Block, text.split("\n\n")))


def test_each_sentence_is_paired_with_the_one_that_it_restates(texts):
    suspicious = texts.around(PASSAGE)
    (passage,) = align(texts.source, suspicious)
    assert (passage.kind, passage.source_text) == ("reworded", texts.paragraphs[1])
    assert [pair.reused.of(suspicious) for pair in passage.sentences] == RESTATED
    originals = [pair.source.of(texts.source) for pair in passage.sentences]
    assert " ".join(originals) == texts.paragraphs[1]
    assert align(texts.source, suspicious, reworded=False) == []


@pytest.mark.parametrize("sentence", RESTATED)
def test_one_restated_sentence_is_no_evidence(texts, sentence):
    assert locate(texts.source, texts.around(sentence)) == []


def test_it_counts_as_reuse_and_has_a_share_of_its_own(texts):
    copied = texts.paragraphs[3]
    text = f"{texts.around(PASSAGE)}\n\n{copied}"
    result = find_reuse(document(text), [document(texts.source)])
    restated, taken, total = (len(each.split()) for each in (PASSAGE, copied, text))
    assert result.reworded_share == pytest.approx(restated / total, abs=0.01)
    assert result.reused_share == pytest.approx((restated + taken) / total, abs=0.01)


def test_reuse_shows_it_as_weaker_evidence_and_can_leave_it_out(cli, files):
    call = "reuse", "susp/essay.txt", "--sources", "src"
    shown = " ".join(cli(*call, "--html", "page.html").out.split())
    assert "Reworded, at paragraph 2. Neither quoted nor cited." in shown
    assert "weaker evidence" in shown
    page = LexborHTMLParser((files / "page.html").read_text(encoding="utf-8"))
    assert [cell.text() for cell in page.css(".by-sentence td:first-child p")] == RESTATED
    assert len(json.loads(cli(*call, "--json").out)["passages"][0]["sentences"]) == 4
    assert json.loads(cli(*call, "--json", "--no-reworded").out)["passages"] == []


@pytest.mark.parametrize(("flags", "count"), [((), 1), (("--no-reworded",), 0)])
def test_pan_align_and_check_have_the_switch(cli, files, texts, flags, count):
    cli("pan", "align", "-i", files, "-o", "out", *flags)
    assert (files / "out/essay-book.xml").read_text("utf-8").count("<feature") == count
    # A copied paragraph puts the source on the shortlist.
    essay = f"{texts.around(PASSAGE)}\n\n{texts.paragraphs[3]}"
    (files / "susp/essay.txt").write_text(essay, encoding="utf-8")
    cli("check", "susp", "--sources", "src", "--jobs", "1", *flags)
    record = json.loads((files / "report/results.jsonl").read_text("utf-8"))
    assert (record["reworded_share"] > 0) == count


def test_a_passage_that_is_partly_reworded_is_one_detection():
    parts = [
        Match(Span(0, 100), Span(0, 90), "edited"),
        Match(Span(101, 200), Span(91, 180), "reworded"),
        Match(Span(5000, 5100), Span(181, 280), "edited"),
    ]
    assert whole_passages(parts) == [
        (Span(0, 200), Span(0, 180)),
        (Span(5000, 5100), Span(181, 280)),
    ]


@settings(max_examples=25)
@given(data=st.data())
def test_rewording_only_adds_passages_and_its_pairs_lie_inside_them(texts, data):
    pieces = st.sampled_from([PASSAGE, *RESTATED, *texts.paragraphs, texts.reworded, "No"])
    suspicious = " ".join(data.draw(st.lists(pieces, max_size=5)))
    matches = locate(texts.source, suspicious)
    copied = [match for match in matches if match.kind != "reworded"]
    assert copied == locate(texts.source, suspicious, reworded=False)
    assert all(one.reused.end <= other.reused.start for one, other in pairwise(matches))
    for passage in align(texts.source, suspicious) if copied != matches else ():
        for pair in passage.sentences:
            assert pair.reused.overlap(passage.reused) == pair.reused.length > 0
            assert pair.source.overlap(passage.source) == pair.source.length > 0


def test_a_paraphrasers_sentences_are_found_and_independent_ones_are_not(research_data):
    found = [
        2 * sum(m.reused.overlap(case.inserted) for m in locate(case.source, case.suspicious))
        >= case.inserted.length
        for case in reworded_cases("dev")[:60]
    ]
    assert sum(found) >= 48
    assert sum(bool(locate(c.source, c.suspicious)) for c in independent_cases("dev")[:60]) <= 2
