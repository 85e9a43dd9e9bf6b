"""From a score to its threshold and a likelihood ratio.

The quality measures predict the middle and the spread of the score, once for the writer's own texts
and once for other people's. A text is flagged when it lies as far below its writer's middle as only
the stated share of honest texts did in training.
"""

from dataclasses import dataclass, fields
from functools import cache

import numpy as np

from handshift.models.archive import DATA, Arrays, Floats, load_arrays
from handshift.models.perceptron import sigmoid
from handshift.style.scoring import Evidence

FORMAT = ("style calibration", 1)
WEIGHTS = DATA / "style-calibration.npz"
#: The shares at which the distribution of standardised scores is stored.
LEVELS = np.array([0.005, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.95])
OWN, OTHERS = 0, 1
_LEAST_SEPARATION = 0.2


@dataclass(frozen=True)
class Calibration:
    """`middle`, `spread` and `quantiles` have a row for OWN and one for OTHERS."""

    #: The lowest and the highest of each quality measure that training saw.
    bounds: Floats
    middle: Floats
    spread: Floats
    quantiles: Floats
    ratio_weights: Floats

    @classmethod
    def of(cls, arrays: Arrays, setting: str) -> "Calibration":
        return cls(*(arrays[f"{setting}.{field.name}"] for field in fields(cls)))

    def arrays(self, setting: str) -> Arrays:
        return {f"{setting}.{field.name}": getattr(self, field.name) for field in fields(self)}

    def judge(self, evidence: Evidence) -> "Judgement":
        quality = evidence.quality.clip(*self.bounds)
        inputs = np.column_stack([np.ones(len(quality)), quality]).T
        return Judgement(self, evidence.score, self.middle @ inputs, np.exp(self.spread @ inputs))


@dataclass(frozen=True)
class Judgement:
    """`middle` and `spread` are (2, texts). All else has a value for each questioned text."""

    calibration: Calibration
    score: Floats
    middle: Floats
    spread: Floats

    def quantile(self, side: int, share: float) -> Floats:
        """The score that this share of one side's texts falls below."""
        standard = np.interp(share, LEVELS, self.calibration.quantiles[side])
        found: Floats = self.middle[side] + self.spread[side] * standard
        return found

    def threshold(self, rate: float) -> Floats:
        """Never so high as to flag a text that is likelier from the writer than from another."""
        at_zero = self._log_ratio(np.zeros_like(self.score))
        even = -at_zero / (self._log_ratio(np.ones_like(self.score)) - at_zero)
        found: Floats = np.minimum(self.quantile(OWN, rate), even)
        return found

    @property
    def log_ratio(self) -> Floats:
        return self._log_ratio(self.score)

    def ratio_terms(self, score: Floats) -> Floats:
        """Two normal distributions of one spread would need only the sum of the first two."""
        gap = (self.middle[OWN] - self.middle[OTHERS]) / self.spread.mean(axis=0)
        separation = gap.clip(_LEAST_SEPARATION)
        standard = (score - self.middle) / self.spread
        return np.column_stack([*(separation * standard), separation, np.ones(len(score))])

    def _log_ratio(self, score: Floats) -> Floats:
        return self.ratio_terms(score) @ self.calibration.ratio_weights


def flag_probability(log_odds: float, threshold: float) -> float:
    """The threshold sets the prior odds, so a text is flagged just when this is over one half."""
    return float(sigmoid(np.array(log_odds - threshold)))


@cache
def shipped_arrays() -> Arrays:
    """Each setting's calibration, the weights for known passages, and the usual rates of habits."""
    return load_arrays(WEIGHTS, *FORMAT)


@cache
def shipped_calibration(setting: str) -> Calibration:
    return Calibration.of(shipped_arrays(), setting)
