import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.style.scoring import partial_correlations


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
