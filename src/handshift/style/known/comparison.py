"""One questioned text beside one writer's known texts, in each setting that users bring.

Training draws its trials through the same functions, and fits a calibration for each regime.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, log
from typing import Literal, get_args

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.calibration import Calibration, Judgement, ratio_ceiling, shipped_arrays
from handshift.style.familiarity import is_familiar
from handshift.style.scoring import Scorer
from handshift.style.tunables import HIGHEST_BLIND_THRESHOLD

#: Fewer texts by other people say too little of what is usual.
FEWEST_OTHERS = 4
#: Of a larger population, the texts nearest in kind are used, or an even sample without a space.
MOST_OTHERS = 40
#: A smaller class is only a population, and a larger one is compared in parts.
FEWEST_STUDENTS, MOST_STUDENTS = 6, 40
#: A few thousand trials cannot vouch for a stronger ratio.
STRONGEST_RATIO = 1000.0
#: So many pairs of texts say as much of their kind as all that training saw of other kinds.
_PRIOR_PAIRS = 10

Setting = Literal["cohort", "population", "lineup", "class"]
#: Whether the texts are of a kind that training saw, of another, or in a language with no space.
Regime = Literal["familiar", "unfamiliar", "untrained"]


@dataclass(frozen=True, eq=False)
class Comparison:
    """The texts are rows of `scorer`.

    `peers` are quality measures of all the user's texts, and `honest` the scores of those among
    them that are known to be their writers' own.
    """

    setting: Setting
    scorer: Scorer
    questioned: int
    known: Integers
    rivals: Integers
    peers: tuple[float, ...] = (0,) * 6
    honest: Sequence[float] = ()
    #: In a class, a low and a middling score among the other essays, most of which are honest.
    classmates: Sequence[float] = (0, 0)

    @cached_property
    def score(self) -> float:
        return float(self.scorer.scores(self.known, self.rivals)[self.questioned])

    @property
    def quality(self) -> Floats:
        """Measures that mean the same in any kind of text."""
        amounts = self.scorer.amounts(self.questioned, self.known, self.rivals)
        return np.append(amounts, self._spreads)

    @cached_property
    def _spreads(self) -> Floats:
        """The quality measures that do not say how much text there is."""
        settings = (self.setting == each for each in get_args(Setting))
        own = self.scorer.spreads(self.known, self.rivals)
        return np.array([*own, *settings, *self.peers, *self.classmates], float)

    @property
    def particulars(self) -> Floats:
        """Further measures, which mislead in a kind of text that training lacks."""
        kinds = self.scorer.kind_quality(self.questioned, self.known, self.rivals)
        return np.append(kinds, self.scorer.novelty[self._sides].mean(axis=0))

    @property
    def _sides(self) -> Integers | slice:
        """The texts that decide the regime. Ratios that are compared must share one."""
        is_shared = self.setting in ("class", "lineup")
        return slice(None) if is_shared else np.append(self.questioned, self.known)

    @property
    def confounds(self) -> Floats:
        """What the ceiling on the ratio reads, after the ratio itself."""
        found = self.scorer.confounds(self.questioned, self.known, self.rivals)
        return np.array([self.score, *self._spreads, *found])

    @cached_property
    def regime(self) -> Regime:
        if not self.scorer.misfit.size:
            return "untrained"
        return "familiar" if is_familiar(self.scorer.misfit[self._sides]) else "unfamiliar"

    @cached_property
    def judgement(self) -> Judgement:
        arrays = shipped_arrays()
        # These scores rest on one known text fewer, so in a familiar kind training does better.
        honest = () if self.regime == "familiar" else self.honest
        quality = calibrated_by(self.regime, self.quality, self.particulars)
        expected = Calibration(arrays, self.regime).expect(quality)
        quantiles = arrays[f"{self.regime}.{self.setting}.quantiles"]
        return Judgement(self.score, expected, quantiles, honest)

    @cached_property
    def proven_log_ratio(self) -> float:
        """What is left of a similarity once subject and kind have explained what they can."""
        found = self.judgement
        if is_blind(self.regime, self.setting):
            return 0 if self.score > HIGHEST_BLIND_THRESHOLD else min(found.log_ratio, 0)
        if found.log_ratio <= 0:
            return found.log_ratio
        arrays, name = shipped_arrays(), ceiling_name(self.regime, self.setting)
        measures = np.append(found.log_ratio, self.confounds)
        stored = (arrays[f"{name}.{part}"] for part in ("limits", "extent", "bounds"))
        ceiling = ratio_ceiling(measures, *stored)
        return min(found.log_ratio, max(ceiling, 0))

    @property
    def lacks_rivals(self) -> bool:
        """Whether the sides are alike, with no rival at all to show what that is worth."""
        return is_blind(self.regime, self.setting) and self.proven_log_ratio == 0

    @property
    def log_ratio(self) -> float:
        return min(max(self.proven_log_ratio, -log(STRONGEST_RATIO)), log(STRONGEST_RATIO))

    def threshold(self, rate: float) -> float:
        highest = HIGHEST_BLIND_THRESHOLD if is_blind(self.regime, self.setting) else inf
        return min(self.judgement.threshold(rate), highest)

    def each_known(self) -> list["Comparison"]:
        """Each known text against the rest of them, if there are several."""
        rest = ((row, self.known[self.known != row]) for row in self.known.tolist())
        return [replace(self, questioned=row, known=known) for row, known in rest if len(known)]


def calibrated_by(regime: Regime, quality: Floats, particulars: Floats) -> Floats:
    """The measures that a regime's calibration reads."""
    return np.hstack([quality, particulars]) if regime == "familiar" else quality


def is_blind(regime: Regime, setting: Setting) -> bool:
    """Without rivals, nothing shows how far an unfamiliar kind lifts a score."""
    return (regime, setting) == ("unfamiliar", "cohort")


def ceiling_name(regime: Regime, setting: Setting) -> str:
    """Of the stored arrays. Classmates are a population."""
    return f"{regime}.{'population' if setting == 'class' else setting}.ceiling"


def against_others(scorer: Scorer, known: int) -> Comparison:
    """The rows are the questioned text, so many known ones, and any population."""
    own, others = np.split(np.arange(1, scorer.given), [known])
    if not len(others):
        return Comparison("cohort", scorer, 0, own, scorer.cohort)
    return Comparison(
        "population", scorer, 0, own, others, peer_quality(scorer, [own, *others[:, None]])
    )


def in_lineup(scorer: Scorer, sizes: Sequence[int]) -> list[Comparison]:
    """The rows are the questioned text, and then so many texts of each candidate."""
    everyone = np.arange(1, scorer.given)
    works = np.split(everyone, np.cumsum(sizes)[:-1])
    peers = peer_quality(scorer, works)
    return [Comparison("lineup", scorer, 0, k, np.setdiff1d(everyone, k), peers) for k in works]


def in_class(scorer: Scorer, sizes: Sequence[int]) -> list[Comparison | None]:
    """The rows are each student's essay, and then so many earlier texts of each.

    Every earlier text is scored against the rest of its writer's, which shows what to expect of an
    honest essay.
    """
    essays = np.arange(len(sizes))
    works = np.split(np.arange(len(sizes), scorer.given), np.cumsum(sizes)[:-1])
    peers = peer_quality(scorer, [np.append(row, own) for row, own in enumerate(works)])
    found = [
        Comparison("class", scorer, row, own, np.delete(essays, row), peers)
        for row, own in enumerate(works)
        if len(own)
    ]
    scores = [each.score for each in found]
    honest = [apart.score for each in found for apart in each.each_known()]
    results: list[Comparison | None] = [None] * len(sizes)
    for place, each in enumerate(found):
        classmates = np.quantile(np.delete(scores, place), [0.3, 0.6]).tolist()
        results[each.questioned] = replace(each, honest=honest, classmates=classmates)
    return results


def peer_quality(scorer: Scorer, works: Sequence[Integers]) -> tuple[float, ...]:
    """How far strangers' texts scatter in this kind, and how much more alike one writer's are.

    Each counts for less if there are few pairs to show it. A population may be by very few people,
    and then each of its texts has a near neighbour.
    """
    rows, writers = np.concatenate(works), np.arange(len(works)).repeat(list(map(len, works)))
    table, is_apart = scorer.correlations[np.ix_(rows, rows)], writers[:, None] != writers
    strangers, own = table[is_apart], table[~is_apart & ~np.eye(len(rows), dtype=bool)]
    trust, own_trust = (len(each) / (len(each) + 2 * _PRIOR_PAIRS) for each in (strangers, own))
    lead = own_trust * (own.mean() - strangers.mean()) if len(own) else 0
    nearest = table.max(axis=1, where=is_apart, initial=-1).mean() - strangers.mean()
    return len(works) ** -0.5, trust, trust * strangers.std(), nearest, own_trust, lead
