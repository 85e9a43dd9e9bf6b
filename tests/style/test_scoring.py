import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.style.scoring import Scorer, partial_correlations, term_overlaps


def test_a_third_text_explains_away_what_two_share_through_it():
    # (r12 - r13 r23) / sqrt((1 - r13²)(1 - r23²)), with r13 = r23 = 0.6.
    for direct, left in ((0.36, 0.0), (0.68, 0.5)):
        table = np.array([[1, direct, 0.6], [direct, 1, 0.6], [0.6, 0.6, 1]])
        assert partial_correlations(table, 0)[0, 1] == pytest.approx(left)


@given(st.integers(0, 1000), st.integers(2, 12))
def test_correlations_are_bounded_and_follow_the_texts_order(seed, count):
    chance = np.random.default_rng(seed)
    vectors = chance.normal(size=(count, 4))
    table, order = vectors @ vectors.T, chance.permutation(count)
    found = partial_correlations(table, 0.2)
    assert np.abs(found).max() < 1
    shuffled = partial_correlations(table[np.ix_(order, order)], 0.2)
    assert shuffled == pytest.approx(found[np.ix_(order, order)], abs=1e-9)


def test_a_term_that_every_text_has_counts_least_by_rarity():
    terms = [np.array(each) for each in ([1, 2], [1, 2], [1, 3])]
    assert term_overlaps(terms)[0, 2] == pytest.approx(1 / 2)
    everyone, two, one = np.log([4 / 3, 4 / 2, 4 / 1])
    expected = everyone**2 / np.hypot(everyone, two) / np.hypot(everyone, one)
    assert term_overlaps(terms, by_rarity=True)[0] == pytest.approx([1, 1, expected])


@pytest.mark.parametrize("cohort", [0, 1, 12])
@pytest.mark.parametrize("known, others", [(1, 0), (1, 1), (3, 1)])
@pytest.mark.parametrize("terms", [0, 5])
def test_confounds_are_finite_with_the_fewest_texts_and_terms(cohort, known, others, terms):
    """A NaN would lift the ceiling on the ratio without a sign."""
    users = 1 + known + others
    count = users + max(cohort, not others)
    vectors = np.random.default_rng(0).normal(size=(count, 30))
    table, nothing = np.corrcoef(vectors), np.zeros((users, 0))
    sets = [np.arange(row, row + terms) for row in range(users)]
    scorer = Scorer(table, table, np.full(count, 300), sets, nothing, nothing)
    rivals = np.arange(1 + known, users) if others else scorer.cohort
    assert np.isfinite(scorer.confounds(0, np.arange(1, 1 + known), rivals)).all()


def test_rivals_by_few_people_are_nearer_to_each_other_than_the_sides_are():
    # The questioned text, two known ones, and two rivals by each of two people.
    table, nothing = np.eye(7), np.zeros((7, 0))
    for pair, cosine in {(0, 1): 0.3, (0, 2): 0.1, (3, 4): 0.6, (5, 6): 0.4}.items():
        table[pair] = table[pair[::-1]] = cosine
    scorer = Scorer(table, table, np.full(7, 300), [np.arange(3)] * 7, nothing, nothing)
    found = scorer.confounds(0, np.array([1, 2]), np.arange(3, 7))
    assert found.rivals_nearer == pytest.approx(0.5 - 0.3)
