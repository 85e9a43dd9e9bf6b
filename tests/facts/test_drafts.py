from dataclasses import replace
from pathlib import Path

import pytest

from handshift.api.find_facts import find_facts
from handshift.readers import read, read_text
from handshift.text.document import Properties
from handshift.text.words import split_words

BOOK = read(Path(__file__).parents[2] / "examples/library/thoreau-a-winter-walk.txt")
PROSE = [each.text for each in BOOK.body if len(each.text) > 400][:5]
WORDS = [len(split_words(each)) for each in PROSE]


def text(*numbers):
    return "\n\n".join(PROSE[each] for each in numbers)


def test_shares_and_the_draft_in_which_each_passage_arrived():
    history = find_facts(text(0, 1, 2, 3, 4), drafts=[text(4, 0), text(0, 1, 2, 4)]).history
    shares = [(WORDS[0] + WORDS[4]) / sum(WORDS), 1 - WORDS[3] / sum(WORDS)]
    assert [each.share for each in history.drafts] == pytest.approx(shares, abs=0.02)
    assert [each.verbatim_share for each in history.drafts] == pytest.approx(shares, abs=0.02)
    assert [(e.draft, e.words, e.first_paragraph, e.last_paragraph) for e in history.arrivals] == [
        (2, WORDS[1] + WORDS[2], 2, 3),
        (None, WORDS[3], 4, 4),
    ]


def test_a_phrase_that_a_new_passage_repeats_does_not_cut_it_in_two():
    echo = " ".join(PROSE[0].split()[:8]).rstrip(",.;") + "."
    final = "\n\n".join([PROSE[0], f"{PROSE[1]} {echo} {PROSE[2]}"])
    (arrival,) = find_facts(final, drafts=PROSE[0]).history.arrivals
    assert arrival.words == WORDS[1] + len(split_words(echo)) + WORDS[2]


def test_a_revised_draft_had_the_text_though_not_word_for_word():
    words = text(0, 1, 2).split(" ")
    words[::4] = ["thing"] * len(words[::4])
    history = find_facts(text(0, 1, 2), drafts=" ".join(words)).history
    assert (history.drafts[0].share > 0.95, history.drafts[0].verbatim_share < 0.2) == (True, True)
    assert history.arrivals == ()


@pytest.mark.parametrize(
    ("names", "days", "order", "expected"),
    [
        (["v10.txt", "v9.docx", "v2.txt"], [1, 2, 3], "names", [2, 1, 0]),
        (["b.odt", "a.odt", "c.odt"], [3, 1, 2], "saved", [1, 2, 0]),
        (["30-1.odt", "2-2.odt", "9-2.odt"], [1, 1, 2], "given", [0, 1, 2]),
        ([None, None, None], [3, None, 1], "given", [0, 1, 2]),
    ],
)
def test_the_order_is_stated(names, days, order, expected):
    drafts = [
        replace(
            read_text("word " * size),
            file=name,
            properties=day and Properties(modified=f"2026-03-0{day}"),
        )
        for size, (name, day) in enumerate(zip(names, days, strict=True), 1)
    ]
    history = find_facts(text(0), drafts=drafts).history
    assert (history.order, [each.words - 1 for each in history.drafts]) == (order, expected)


def test_empty_texts_and_the_file_itself():
    assert find_facts("", drafts=[text(0), ""]).history.drafts[0].share == 0
    assert find_facts(text(0), drafts=[""]).history.arrivals[0].words == WORDS[0]
    assert find_facts(BOOK, drafts=[BOOK]).history is None
