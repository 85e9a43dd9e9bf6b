"""One questioned text beside one writer's known texts, in each setting that users bring.

Training draws its trials through the same functions, and each setting has its own calibration.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import Literal

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.calibration import Judgement, shipped_calibration
from handshift.style.scoring import Evidence, Scorer
from handshift.style.tunables import WIDEST_KIND_GAP, WIDEST_SUBJECT_GAP, WIDEST_UNTRAINED_GAP

#: Fewer texts by other people say too little of what is usual.
FEWEST_OTHERS = 4
#: Of a larger population, the texts nearest in kind are used, or an even sample without a space.
MOST_OTHERS = 40
#: A smaller class is only a population, and a larger one is compared in parts.
FEWEST_STUDENTS, MOST_STUDENTS = 6, 40
#: A few thousand trials cannot vouch for a stronger ratio.
STRONGEST_RATIO = 1000.0


@dataclass(frozen=True, eq=False)
class Comparison:
    """The texts are rows of `scorer`. `peers` are quality measures of a whole class."""

    setting: Literal["cohort", "population", "lineup", "class"]
    scorer: Scorer
    questioned: int
    known: Integers
    rivals: Integers
    peers: tuple[float, ...] = ()

    @property
    def calibration(self) -> str:
        return self.setting if len(self.scorer.cohort) else f"untrained {self.setting}"

    @cached_property
    def evidence(self) -> Evidence:
        score, quality = self.scorer.evidence(self.questioned, self.known, self.rivals)
        return Evidence(score, np.append(quality, self.peers)[None])

    @cached_property
    def judgement(self) -> Judgement:
        return shipped_calibration(self.calibration).judge(self.evidence)

    @property
    def kind_gap(self) -> float:
        """As a share of the widest that will do."""
        widest = WIDEST_KIND_GAP if len(self.scorer.cohort) else WIDEST_UNTRAINED_GAP
        return self.scorer.kind_gap(self.questioned, self.known) / widest

    @cached_property
    def is_unproven(self) -> bool:
        """Whether the sides are alike, with no rival of their kind and subject to show why."""
        return bool(self.judgement.log_ratio[0] > 0) and (
            self.kind_gap > 1
            or self.scorer.subject_gap(self.questioned, self.known) > WIDEST_SUBJECT_GAP
        )

    @property
    def log_ratio(self) -> float:
        limit = 0 if self.is_unproven else log(STRONGEST_RATIO)
        return float(self.judgement.log_ratio[0].clip(-limit, limit))

    def each_known(self) -> list["Comparison"]:
        """Each known text against the rest of them, if there are several."""
        rest = ((row, self.known[self.known != row]) for row in self.known.tolist())
        return [replace(self, questioned=row, known=known) for row, known in rest if len(known)]


def against_others(scorer: Scorer, known: int) -> Comparison:
    """The rows are the questioned text, so many known ones, and any population."""
    own, others = np.split(np.arange(1, scorer.given), [known])
    if len(others):
        return Comparison("population", scorer, 0, own, others)
    return Comparison("cohort", scorer, 0, own, scorer.cohort)


def in_lineup(scorer: Scorer, sizes: Sequence[int]) -> list[Comparison]:
    """The rows are the questioned text, and then so many texts of each candidate."""
    everyone = np.arange(1, scorer.given)
    works = np.split(everyone, np.cumsum(sizes)[:-1])
    return [Comparison("lineup", scorer, 0, own, np.setdiff1d(everyone, own)) for own in works]


def in_class(scorer: Scorer, sizes: Sequence[int]) -> list[Comparison | None]:
    """The rows are each student's essay, and then so many earlier texts of each.

    The class shows what to expect of an honest essay: most of its essays are honest, and every
    earlier text can be scored against the rest of its writer's.
    """
    essays = np.arange(len(sizes))
    works = np.split(np.arange(len(sizes), scorer.given), np.cumsum(sizes)[:-1])
    found = [
        Comparison("class", scorer, row, own, np.delete(essays, row))
        for row, own in enumerate(works)
        if len(own)
    ]
    scores = np.array([_score(each) for each in found])
    earlier = np.array([_score(apart) for each in found for apart in each.each_known()])
    results: list[Comparison | None] = [None] * len(sizes)
    for place, each in enumerate(found):
        others = np.delete(scores, place)
        peers = *_quantiles(others), *_quantiles(earlier if len(earlier) > len(found) else others)
        results[each.questioned] = replace(each, peers=peers)
    return results


def _score(comparison: Comparison) -> float:
    scores = comparison.scorer.scores(comparison.known, comparison.rivals)
    return float(scores[comparison.questioned])


def _quantiles(scores: Floats) -> list[float]:
    return list(np.quantile(scores, [0.1, 0.3, 0.6]).tolist())
