"""How likely chance alone is to give a difference between a group of paragraphs and the rest.

Words come in bursts: a paragraph with one semicolon tends to have more. So each test first measures
how much paragraphs on the same side vary, and discounts the evidence by that.

`scipy.stats` takes longer to import than an essay takes to analyse, so only the tests use it, to
check these.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import erfc, gammaln, rel_entr, softmax

from handshift.models.archive import Floats

Mask = NDArray[np.bool_]
# The tests are approximate; at this rate about one random group in twenty gets a reason.
FALSE_DISCOVERY_RATE = 0.03


def rate_p_values(counts: Floats, sizes: Floats, inside: Mask) -> Floats:
    """For counts of (paragraphs, things): the likelihood-ratio test of one rate against two."""
    sides, rates = np.array([inside, ~inside]), counts.sum(axis=0) / sizes.sum()
    evidence = 2 * rel_entr(sides @ counts, np.outer(sides @ sizes, rates)).sum(axis=0).clip(0)
    burstiness = np.maximum(_spreads(counts, sizes, inside) / rates.clip(1e-12), 1)
    return np.where((rates > 0) & (rates < 1), erfc(np.sqrt(evidence / burstiness / 2)), 1)


def mean_p_values(sums: Floats, squares: Floats, sizes: Floats, inside: Mask) -> Floats:
    """For measures summed, and squared and summed, over each paragraph's `sizes` items."""
    here, elsewhere = sizes[inside].sum(), sizes[~inside].sum()
    if min(here, elsewhere) < 3:
        return np.ones(sums.shape[1])
    variances = squares.sum(axis=0) / sizes.sum() - (sums.sum(axis=0) / sizes.sum()) ** 2
    variances = np.maximum(variances, _spreads(sums, sizes, inside)).clip(1e-12)
    gaps = inside @ sums / here - ~inside @ sums / elsewhere
    p_values: Floats = erfc(abs(gaps) / np.sqrt(2 * variances * (1 / here + 1 / elsewhere)))
    return p_values


def choice_p_value(a: int, b: int, c: int, d: int) -> float:
    """Fisher's exact test, two-sided, of a against b on one side and c against d on the other."""
    first = np.arange(max(0, a - d), a + min(b, c) + 1)
    tables = np.array([first, a + b - first, a + c - first, d - a + first])
    chances = softmax(-gammaln(tables + 1).sum(axis=0))
    return float(chances[chances <= chances[a - first[0]] * (1 + 1e-7)].sum())


def beyond_chance(p_values: Sequence[float]) -> list[int]:
    """The tests that pass Benjamini and Hochberg's procedure, strongest first."""
    order = np.argsort(p_values, kind="stable")
    thresholds = FALSE_DISCOVERY_RATE * np.arange(1, len(order) + 1) / len(order)
    passing = np.flatnonzero(np.array(p_values)[order] <= thresholds)
    return list(order[: passing[-1] + 1]) if len(passing) else []


def _spreads(sums: Floats, sizes: Floats, inside: Mask) -> Floats:
    """Each column's variance per item, from the scatter of the paragraphs within each side."""
    sums, sizes, inside = sums[sizes > 0], sizes[sizes > 0, None], inside[sizes > 0]
    sides = np.array([inside, ~inside])
    expected = sizes * (sides.T @ (sides @ sums / (sides @ sizes).clip(1)))
    scatter: Floats = ((sums - expected) ** 2 / sizes).sum(axis=0)
    return scatter / max(len(sizes) - 2, 1)
