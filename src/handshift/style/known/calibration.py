"""From evidence to a score, its threshold and a likelihood ratio.

The circumstances predict the middle and the spread of the score, once for the writer's own texts
and once for other people's. A text is flagged when it lies as far below its writer's middle as only
the stated share of honest texts did in training.
"""

from dataclasses import dataclass, fields
from functools import cache

import numpy as np

from handshift.models.archive import Arrays, Floats
from handshift.style.known.caution import caution
from handshift.style.known.evidence import Evidence
from handshift.style.known.likeness import shipped_arrays

#: The shares at which the distribution of standardised scores is stored.
LEVELS = np.array([0.005, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.95])
#: A few thousand trials cannot vouch for a stronger ratio.
STRONGEST_RATIO = 1000.0
OWN, OTHERS = 0, 1
_LEAST_SEPARATION = 0.2


@dataclass(frozen=True)
class Calibration:
    """`middle`, `spread` and `quantiles` have a row for OWN and one for OTHERS."""

    term_weights: Floats
    #: The lowest and the highest of each circumstance that training saw.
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
        known = evidence.circumstances.clip(*self.bounds)
        inputs = np.column_stack([np.ones(len(known)), known]).T
        score = evidence.terms @ self.term_weights
        middle, spread = self.middle @ inputs, np.exp(self.spread @ inputs)
        return Judgement(self, score, middle, spread, caution(evidence.circumstances))


@dataclass(frozen=True)
class Judgement:
    """`middle` and `spread` are (2, texts). The others have a value for each questioned text."""

    calibration: Calibration
    score: Floats
    middle: Floats
    spread: Floats
    caution: Floats

    def quantile(self, side: int, share: float) -> Floats:
        """The score that this share of one side's texts falls below."""
        standard = np.interp(share, LEVELS, self.calibration.quantiles[side])
        found: Floats = self.middle[side] + self.spread[side] * standard
        return found

    def threshold(self, rate: float) -> Floats:
        """Never so high as to flag a text that is likelier from the writer than from another."""
        at_zero = self._log_ratio(np.zeros_like(self.score))
        even = -at_zero / (self._log_ratio(np.ones_like(self.score)) - at_zero)
        found: Floats = np.minimum(self.quantile(OWN, rate), even) - self.caution * self.spread[OWN]
        return found

    @property
    def log_ratio(self) -> Floats:
        limit = np.log(STRONGEST_RATIO)
        return np.clip(self.unbounded_log_ratio, -limit, limit)

    @property
    def unbounded_log_ratio(self) -> Floats:
        """For ranking, where two ratios past the limit must still differ."""
        return self._log_ratio(self.score)

    def ratio_terms(self, score: Floats) -> Floats:
        """Two normal distributions of one spread would need only the sum of the first two."""
        gap = (self.middle[OWN] - self.middle[OTHERS]) / self.spread.mean(axis=0)
        separation = gap.clip(_LEAST_SEPARATION)
        standard = (score - self.middle) / self.spread
        return np.column_stack([*(separation * standard), separation, np.ones(len(score))])

    def _log_ratio(self, score: Floats) -> Floats:
        return self.ratio_terms(score) @ self.calibration.ratio_weights


@cache
def shipped_calibration(setting: str) -> Calibration:
    return Calibration.of(shipped_arrays(), setting)
