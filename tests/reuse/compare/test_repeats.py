"""Text that repeats itself: among equal matches, the one that keeps the order wins."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift import Span, align, compare
from handshift.reuse.compare.backbone import longest_rising, needs_no_move, runs_in_order
from handshift.reuse.locate import alignment
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box
from handshift.reuse.result import Match

WORDS = ["row", "your", "boat", "gently", "down", "the", "stream.", "merrily,", "a", "dream"]
NEW_WORDS = ["zebra", "quartz", "boats", "streams", "softly", "an"]
lines = st.lists(st.sampled_from(WORDS), min_size=1, max_size=12)
songs = st.lists(lines, min_size=1, max_size=3).flatmap(
    lambda verses: st.lists(st.sampled_from(verses), min_size=1, max_size=30)
)


def kinds(edits):
    return Counter(edit.kind for edit in edits)


@given(songs, st.randoms(use_true_random=False), st.sampled_from([0.02, 0.2, 0.6]))
def test_replacing_words_with_new_ones_never_moves_a_word(song, chance, rate):
    words = [word for line in song for word in line]
    changed = [chance.choice(NEW_WORDS) if chance.random() < rate else word for word in words]
    assert "reorder" not in kinds(compare(" ".join(words), " ".join(changed)).edits)


@pytest.mark.parametrize("times", [3, 25])
def test_an_essay_several_times_over_has_only_the_replacements_that_were_made(texts, times):
    words = texts.source.split() * times
    places = [at for at in range(25, len(words), 50) if words[at].isalpha()]
    changed = list(words)
    for at in places:
        changed[at] = "zebra"
    source, reused = " ".join(words), " ".join(changed)
    (passage,) = align(source, reused)
    for edits in (compare(source, reused).edits, passage.comparison.edits):
        counts = kinds(edits)
        assert counts.keys() == {"keep", "replace"}
        assert counts["replace"] == len(places)


def test_the_parts_of_a_book_keep_the_edits_that_lie_in_them(texts, monkeypatch):
    monkeypatch.setattr(alignment, "BOOK_WORDS", 0)
    edited = texts.source.replace("leather", "cloth").replace("clockwork ", "")
    source, reused = Prepared(texts.source), Prepared(edited)
    whole = Match(Span(0, len(texts.source)), Span(0, len(edited)), "edited")
    spans = (Span(t.index("great lens"), t.index(" by boat")) for t in (texts.source, edited))
    (part,) = alignment.describe_parts(
        source, reused, alignment.describe(source, reused, whole), [Match(*spans, "edited")]
    )
    changes = [
        (e.kind, e.source.of(texts.source)) for e in part.comparison.edits if e.kind != "keep"
    ]
    assert changes == [("replace", "leather"), ("delete", "clockwork")]


def test_a_verse_that_really_moved_is_still_reported_between_refrains():
    refrain = "and the band played on and on through the night and into the day."
    verses = [
        "The miller ground his corn beside the silver stream at noon.",
        "A sailor lost his compass in the fog off Cape Cod Bay last June, or so his widow said.",
    ]
    source = " ".join([refrain, verses[0], refrain, refrain, verses[1], refrain])
    reused = " ".join([refrain, refrain, refrain, verses[1], refrain, verses[0]])
    moved = [
        edit.reused.of(reused) for edit in compare(source, reused).edits if edit.kind != "keep"
    ]
    assert moved == [verses[0].rstrip(".")]


def keys(*values):
    return np.array(values, np.uint64) << np.uint64(32)


def test_runs_in_order_pass_over_a_changed_word():
    assert runs_in_order(keys(1, 2, 1, 2, 1, 2), keys(1, 2, 9, 2, 1, 2)) == [
        Box(range(2), range(2)),
        Box(range(3, 6), range(3, 6)),
    ]


def test_a_move_is_needed_only_if_shared_words_are_out_of_order():
    assert needs_no_move(keys(1, 2, 3), keys(1, 9, 3))
    assert not needs_no_move(keys(1, 2, 3), keys(3, 9, 1))


def test_longest_rising_finds_a_planted_subsequence():
    values = list(range(100, 200))
    for low in range(10):
        values.insert(random.Random(low).randrange(20, 100), low)
    assert {values[at] for at in longest_rising(values)} == set(range(100, 200))
