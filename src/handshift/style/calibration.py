"""From a score to its threshold and a likelihood ratio.

A small network reads the quality measures. It gives the line that turns a score into a log ratio,
and the middle and the spread of the scores to expect, from the writer and from other people. A text
is flagged when it lies as far below its writer's middle as only the stated share of honest ones do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from handshift.models.archive import DATA, Arrays, Floats, load_arrays
from handshift.models.perceptron import Perceptron, sigmoid

FORMAT = ("style calibration", 5)
WEIGHTS = DATA / "style-calibration.npz"
#: The shares at which the distribution of standardised scores is stored.
LEVELS = np.array([0.005, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.95])
OWN, OTHERS = 0, 1
#: About how far a writer's own texts score above a stranger's.
SCORE_SCALE = 0.1
#: So many of the user's own honest scores count for as much as training does.
_PRIOR_SCORES = 40


class Null(NamedTuple):
    """A null distribution, as the scores that each of LEVELS of its texts exceed."""

    quantiles: Floats

    @classmethod
    def of(cls, scores: Floats, weights: Floats | None = None) -> "Null":
        return cls(np.quantile(scores, 1 - LEVELS, weights=weights, method="inverted_cdf"))

    def threshold(self, rate: float) -> float:
        return float(np.interp(rate, LEVELS, self.quantiles))


class Expectation(NamedTuple):
    """A value for each comparison. `middle` and `spread` have a column for OWN and for OTHERS."""

    slope: Any
    intercept: Any
    middle: Any
    spread: Any

    @classmethod
    def of(cls, outputs: Any, xp: ModuleType = np) -> "Expectation":
        """From the network's six outputs, as arrays or as the tensors that train it."""
        positive = xp.logaddexp(outputs, 0 * outputs)
        slope, intercept = 2 * positive[..., 0] / SCORE_SCALE, outputs[..., 1] - 1
        return cls(
            slope, intercept, SCORE_SCALE * outputs[..., 2:4], SCORE_SCALE * positive[..., 4:]
        )

    def log_ratio(self, score: Any) -> Any:
        return self.slope * score + self.intercept


class Calibration:
    """For one regime."""

    def __init__(self, arrays: Arrays, regime: str) -> None:
        self._network, self._bounds = Perceptron(arrays, regime), arrays[f"{regime}.bounds"]

    def expect(self, quality: Floats) -> Expectation:
        return Expectation.of(self._network(within(quality, self._bounds)))


@dataclass(frozen=True)
class Judgement:
    """`quantiles` are of standardised scores, with a row for OWN and one for OTHERS.

    `honest` are scores of the user's texts that are known to be their writers' own.
    """

    score: float
    expected: Expectation
    quantiles: Floats
    honest: Sequence[float]

    @property
    def log_ratio(self) -> float:
        return float(self.expected.log_ratio(self.score))

    def quantile(self, side: int, share: float) -> float:
        """The score that this share of one side's texts falls below."""
        standard = np.interp(share, LEVELS, self.quantiles[side])
        found = float(self.expected.middle[side] + self.expected.spread[side] * standard)
        if side == OWN and (count := len(self.honest)):
            at_hand = float(np.quantile(self.honest, share, method="weibull"))
            found += (at_hand - found) * count / (count + _PRIOR_SCORES)
        return found

    def threshold(self, rate: float) -> float:
        """Never so high as to flag a text that is likelier from the writer than from another."""
        return min(self.quantile(OWN, rate), float(-self.expected.intercept / self.expected.slope))


def within(quality: Floats, bounds: Floats) -> Floats:
    """Each measure's place from the lowest value that training saw, 0, to the highest, 1."""
    low, high = bounds
    places: Floats = (quality - low) / np.maximum(high - low, 1e-9)
    return places.clip(0, 1)


def ratio_ceiling(measures: Floats, limits: Floats, extent: Floats, bounds: Floats) -> float:
    """The highest log ratio that the confounds leave: a soft minimum of some linear bounds.

    It is 0 if a measure is past its limit. `extent` is that of `within`, and `bounds` has a column
    for each bound, with the intercepts last.
    """
    if not (measures <= limits).all():
        return 0
    return float(-np.logaddexp.reduce(-np.append(within(measures, extent), 1) @ bounds))


def flag_probability(log_odds: float, threshold: float) -> float:
    """The threshold sets the prior odds, so a text is flagged just when this is over one half."""
    return float(sigmoid(np.array(log_odds - threshold)))


@cache
def shipped_arrays() -> Arrays:
    """Each regime's calibration, the weights for known passages, and the usual rates of words."""
    return load_arrays(WEIGHTS, *FORMAT)
