import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.style.essays.method import shipped_judge
from handshift.style.essays.similarity import span_sums
from handshift.style.essays.thresholds import NEIGHBOURS, References
from handshift.style.essays.verdict import log_odds_of_several

SHORT, LONG = np.array([2 * np.log(300), 0]), np.array([2 * np.log(3000), 0])


def references(own_offset=-600.0, writers=100, lowest=0.0):
    """Short texts score 0, 1, 2 and so on, and strangers twice that. Long ones score 2,000 more."""
    arrays = {}
    for kind, count in NEIGHBOURS.items():
        even = np.arange(count) + lowest
        scores = {"untouched": even, "own": even + own_offset, "stranger": 2 * even}[kind]
        arrays[f"{kind}_scores"] = np.append(scores, scores + 2000)
        arrays[f"{kind}_traits"] = np.repeat([SHORT, LONG], count, axis=0).T
        arrays[f"{kind}_writers"] = np.arange(2 * count) % writers
    return arrays


def test_the_threshold_comes_from_the_texts_most_like_this_one():
    # With 100 writers the margin is 20%: 5.1% of 300 becomes 12.2, so 12 texts lie above it.
    assert References.near(SHORT, references()).threshold(0.051) == 287
    assert References.near(LONG + 0.3, references()).threshold(0.051) == 2287


def test_the_threshold_is_more_careful_where_the_references_have_few_writers():
    # With 10 the margin is 63%, which leaves 5.5 texts.
    assert References.near(SHORT, references(writers=10)).threshold(0.05) == 294


def test_many_texts_by_one_writer_do_not_pass_for_many_writers():
    # One writer has two thirds of the texts. The margin is at its widest, which leaves 4.5.
    lopsided = references() | {"untouched_writers": np.maximum(np.arange(600) - 200, 0)}
    assert References.near(SHORT, lopsided).threshold(0.05) == 295


@pytest.mark.parametrize("kind", References._fields)
def test_no_shipped_reference_counts_twice(kind):
    traits = shipped_judge()[1][f"{kind}_traits"]
    assert np.unique(traits, axis=1).shape == traits.shape


def test_the_threshold_rises_where_a_writers_own_passages_score_high():
    # 15.3% of 800, less 20%, is 97.9 texts. The strangers' 0, 2, ... 902 then fall short.
    near = References.near(SHORT, references(own_offset=200))
    assert (near.threshold(0.051), near.miss_rate(902)) == (902, pytest.approx(452 / 800))


@pytest.mark.parametrize(
    ("distance", "register", "added"),
    [(2, -1, 0), (9, 0.4, 0), (2.7, 0.3, 0.5), (9, 0.3, 1), (3, -1, 2), (9, 0.9, -0.5)],
)
def test_caution_needs_remote_references_and_a_change_of_register(distance, register, added):
    near = References.near(SHORT + np.array([0, distance]), references())
    assert near.caution(register) == pytest.approx(added, abs=1e-4)


@pytest.mark.parametrize(("own_offset", "thresholds"), [(200, [904, 901.5]), (-600, [287, 287])])
def test_register_moves_only_the_threshold_for_a_writers_own_passages(own_offset, thresholds):
    near = References.near(SHORT + np.array([0, 9]), references(own_offset))
    assert [near.threshold(0.051, register) for register in (-1, 1)] == thresholds


def test_there_is_no_power_where_strangers_score_as_the_writers_own_passages_do():
    usual = references()
    assert References.near(SHORT, usual).has_power
    assert not References.near(SHORT, usual | {"own_scores": usual["stranger_scores"]}).has_power


def test_the_threshold_is_never_below_even_odds():
    assert References.near(SHORT, references(lowest=-900)).threshold(0.05) == 0


@given(st.floats(0.005, 0.5), st.floats(0.005, 0.5), st.integers(1, 400))
def test_a_stricter_rate_never_lowers_the_threshold(one, other, writers):
    near, (strict, lenient) = References.near(SHORT, references(80, writers)), sorted((one, other))
    assert near.threshold(strict) >= near.threshold(lenient)
    assert near.miss_rate(near.threshold(strict)) >= near.miss_rate(near.threshold(lenient))


def test_a_break_counts_only_as_far_as_the_writers_own_work_cannot_explain_it():
    # A stranger is 6 times as likely as no break. Own work is 0 or 5 times as likely.
    evidence = np.log([[6, 1e-9], [6, 5]])
    assert np.exp(log_odds_of_several(evidence, np.eye(2))) == pytest.approx([6, 1])


@given(st.integers(2, 7), st.integers(0, 99), st.data())
def test_span_sums_agree_with_counting(count, seed, data):
    table = np.random.default_rng(seed).random((count, count))
    table += table.T
    first, last = (data.draw(st.integers(0, count - 1)) for _ in range(2))
    inside = np.isin(np.arange(count), range(min(first, last), max(first, last) + 1))
    beside, across = (each[0, first, last] for each in span_sums(table[None]))
    assert beside == pytest.approx(table[np.equal.outer(inside, inside)].sum())
    assert across == pytest.approx(table[np.ix_(inside, ~inside)].sum(), abs=1e-9)
