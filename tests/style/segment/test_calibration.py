import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.style.segment.learned.calibration import NEIGHBOURS, bar_for
from handshift.style.segment.learned.similarity import span_sums

SHORT, LONG = np.array([2 * np.log(300), 0]), np.array([2 * np.log(3000), 0])


def references(own_offset=0.0, even_odds=-9.0, few_writers=False, is_free=False):
    """Short texts score evenly from 0 to 1, and strangers to 2. Long texts score 10 more."""
    even = np.linspace(0, 1, NEIGHBOURS)
    traits = np.repeat([SHORT, LONG], NEIGHBOURS, axis=0)
    scores = {"untouched": even, "own": even + own_offset, "stranger": 2 * even}
    arrays = {"verdict_weights": np.array([-even_odds, 1, 0, 0])}
    for kind, each in scores.items():
        arrays |= {f"{kind}_traits": traits, f"{kind}_scores": np.append(each, each + 10)}
        arrays[f"{kind}_has_few_writers"] = np.full(2 * NEIGHBOURS, few_writers)
        arrays[f"{kind}_break_scores"] = np.full(2 * NEIGHBOURS, 3.0)
        arrays[f"{kind}_is_free_writing"] = np.full(2 * NEIGHBOURS, is_free)
    return arrays


def test_the_bar_comes_from_the_texts_most_like_this_one():
    # The bar aims at 0.7 of the rate: 2.8% of untouched texts lie above it.
    assert bar_for(SHORT, 0.04, references()).height == pytest.approx(0.972)
    assert bar_for(LONG + 0.3, 0.04, references()).height == pytest.approx(10.972)


def test_the_bar_is_more_careful_where_the_references_have_few_writers():
    assert bar_for(SHORT, 0.04, references(few_writers=True)).height == pytest.approx(0.988)


def test_the_bar_rises_where_a_writers_own_passages_score_high():
    bar = bar_for(SHORT, 0.04, references(own_offset=0.5))
    assert bar.height == pytest.approx(1.416)
    assert bar.miss_rate == pytest.approx(0.708, abs=0.005)


def test_the_bar_is_never_below_even_odds():
    bar = bar_for(SHORT, 0.5, references(even_odds=1.5, is_free=True))
    assert [bar.is_cleared(score, lambda: 99) for score in (1.4, 1.6)] == [False, True]


def test_a_break_counts_in_free_writing_only():
    free, set_task = (bar_for(SHORT, 0.04, references(is_free=each)) for each in (True, False))
    assert free.height == pytest.approx(3.972)
    assert free.is_cleared(0.5, lambda: 4)
    assert not set_task.is_cleared(0.5, lambda: 4)


@given(st.floats(0.005, 0.5), st.floats(0.005, 0.5))
def test_a_stricter_rate_never_lowers_the_bar(one, other):
    strict, lenient = (bar_for(SHORT, rate, references(0.2)) for rate in sorted((one, other)))
    assert strict.height >= lenient.height
    assert strict.miss_rate >= lenient.miss_rate


@given(st.integers(2, 7), st.integers(0, 99), st.data())
def test_span_sums_agree_with_counting(count, seed, data):
    table = np.random.default_rng(seed).random((count, count))
    table += table.T
    first, last = (data.draw(st.integers(0, count - 1)) for _ in range(2))
    inside = np.isin(np.arange(count), range(min(first, last), max(first, last) + 1))
    beside, across = (each[0, first, last] for each in span_sums(table[None]))
    assert beside == pytest.approx(table[np.equal.outer(inside, inside)].sum())
    assert across == pytest.approx(table[np.ix_(inside, ~inside)].sum(), abs=1e-9)
