"""How likely chance alone is to give a difference between a group of paragraphs and the rest.

Words come in bursts: a paragraph with one semicolon tends to have more. So each test first measures
how much paragraphs on the same side vary, and discounts the evidence by that.

`scipy.stats` takes longer to import than an essay takes to analyse, so only the tests use it, to
check these.
"""

from collections.abc import Sequence
from math import erfc, log, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, softmax

from handshift.models.archive import Floats

Mask = NDArray[np.bool_]
# The tests are approximate; at this rate about one random group in twenty gets a reason.
FALSE_DISCOVERY_RATE = 0.03


def rate_p_value(counts: Floats, sizes: Floats, inside: Mask) -> float:
    """For counts per paragraph: the likelihood-ratio test of one rate against two."""
    rate = counts.sum() / sizes.sum()
    if not 0 < rate < 1:
        return 1.0
    evidence = sum(
        2 * seen * log(seen / (rate * sizes[side].sum()))
        for side in (inside, ~inside)
        if (seen := counts[side].sum())
    )
    return erfc(sqrt(max(evidence, 0) / max(1, _spread(counts, sizes, inside) / rate) / 2))


def mean_p_value(sums: Floats, squares: Floats, sizes: Floats, inside: Mask) -> float:
    """For a measure summed, and squared and summed, over each paragraph's `sizes` items."""
    here, elsewhere = sizes[inside].sum(), sizes[~inside].sum()
    if min(here, elsewhere) < 3:
        return 1.0
    variance = squares.sum() / sizes.sum() - (sums.sum() / sizes.sum()) ** 2
    variance = max(variance, _spread(sums, sizes, inside), 1e-12)
    gap = sums[inside].sum() / here - sums[~inside].sum() / elsewhere
    return erfc(abs(gap) / sqrt(2 * variance * (1 / here + 1 / elsewhere)))


def choice_p_value(a: int, b: int, c: int, d: int) -> float:
    """Fisher's exact test, two-sided, of a against b on one side and c against d on the other."""
    first = np.arange(max(0, a - d), a + min(b, c) + 1)
    tables = np.array([first, a + b - first, a + c - first, d - a + first])
    chances = softmax(-gammaln(tables + 1).sum(axis=0))
    return float(chances[chances <= chances[a - first[0]] * (1 + 1e-7)].sum())


def beyond_chance(p_values: Sequence[float]) -> list[int]:
    """The tests that pass Benjamini and Hochberg's procedure, strongest first."""
    order = np.argsort(p_values, kind="stable")
    bars = FALSE_DISCOVERY_RATE * np.arange(1, len(order) + 1) / len(order)
    passing = np.flatnonzero(np.array(p_values)[order] <= bars)
    return list(order[: passing[-1] + 1]) if len(passing) else []


def _spread(sums: Floats, sizes: Floats, inside: Mask) -> float:
    """The variance per item that the scatter of paragraphs within each side implies."""
    scatter = 0.0
    for side in (inside & (sizes > 0), ~inside & (sizes > 0)):
        expected = sizes[side] * sums[side].sum() / max(sizes[side].sum(), 1)
        scatter += ((sums[side] - expected) ** 2 / sizes[side]).sum()
    return scatter / max(int(np.count_nonzero(sizes)) - 2, 1)
