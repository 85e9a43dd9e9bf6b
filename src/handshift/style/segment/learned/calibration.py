"""Turning the judge's score into a verdict and probabilities that mean what they say.

A text is compared with the reference texts most like it in length, paragraph length and register.
It is flagged if it outscores nearly all of those that are untouched, and most of those that hold a
passage from their own writer's other work.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.represent.author_space import unit
from handshift.style.segment.learned.measures import Measures

#: Each reference text is untouched, or holds its own writer's passage, or a stranger's.
REFERENCES = ("untouched", "own", "stranger")
NEIGHBOURS = 400
#: A writer's own passage from another work may be flagged this many times as often as the rate.
OWN_PASSAGE_ALLOWANCE = 3
# The references only estimate a rate, so the bar aims below it, and lower still in a genre that has
# only a few writers.
AIM, AIM_WITH_FEW_WRITERS = 0.7, 0.3


@dataclass(frozen=True)
class Bar:
    """A text is flagged if the judge's score is over `even_odds` and, with the weighted score
    for a break added, over `height`. `miss_rate` is the share of strangers' passages that are not.
    """

    break_weight: float
    height: float
    even_odds: float
    miss_rate: float

    def is_cleared(self, score: float, break_score: Callable[[], float]) -> bool:
        return score > self.even_odds and score + self.break_weight * break_score() > self.height


def text_traits(measures: Measures, axes: Floats) -> Floats:
    """Length, paragraph length and register. A step of 1 in any of them matters about as much."""
    words = max(1, measures.words.sum())
    register = unit(measures.profiles.vectors.sum(axis=0)) @ axes
    return np.array([2 * np.log(words), 1.5 * np.log(words / len(measures)), *6 * register])


def bar_for(traits: Floats, rate: float, references: Arrays) -> Bar:
    rows = {kind: _nearest(traits, references[f"{kind}_traits"]) for kind in REFERENCES}

    def column(kind: str, name: str) -> Any:
        return references[f"{kind}_{name}"][rows[kind]]

    # Students and reporters change manner from task to task, so there a break proves nothing.
    break_weight = float(np.mean(column("own", "is_free_writing"))) ** 2
    totals = {
        kind: column(kind, "scores") + break_weight * column(kind, "break_scores") for kind in rows
    }
    height = max(
        _exceeded_by(rate, totals["untouched"], column("untouched", "has_few_writers")),
        _exceeded_by(OWN_PASSAGE_ALLOWANCE * rate, totals["own"], column("own", "has_few_writers")),
    )
    even_odds = _even_odds(np.exp(traits[0] / 2), references)
    is_found = (totals["stranger"] > height) & (column("stranger", "scores") > even_odds)
    return Bar(break_weight, height, even_odds, 1 - float(is_found.mean()))


def _exceeded_by(share: float, scores: Floats, has_few_writers: Floats) -> float:
    aim = np.where(has_few_writers, AIM_WITH_FEW_WRITERS, AIM).mean()
    return float(np.quantile(scores, max(0, 1 - aim * share)))


def _nearest(traits: Floats, candidates: Floats) -> Integers:
    gaps = candidates - traits.astype(np.float32)
    count = min(NEIGHBOURS, len(gaps))
    return np.argpartition(np.einsum("ij,ij->i", gaps, gaps), count - 1)[:count]


def _even_odds(words: float, calibration: Arrays) -> float:
    at_zero, at_one = (log_odds_of_several(score, words, calibration) for score in (0, 1))
    return at_zero / (at_zero - at_one)


def log_odds_of_several(score: float, words: float, calibration: Arrays) -> float:
    """The odds suppose that one author and several were equally likely before reading."""
    return float(verdict_evidence(score, words) @ calibration["verdict_weights"])


def verdict_evidence(score: float, words: float) -> Floats:
    length = np.log(np.clip(words, 150, 15_000) / 1000)
    return np.array([1, score, length, score * length])


def placement_evidence(same: Floats, labels: Integers, units: Integers) -> Floats:
    """What speaks for each paragraph's group: (paragraphs, clues).

    `same` and `labels` are by unit; `units` is each paragraph's unit.
    """
    members = labels[:, None] == np.unique(labels)
    other_members = members.sum(axis=0) - members
    affinity = ((same - np.eye(len(same))) @ members) / np.maximum(other_members, 1)
    rival = np.where(members, 0, affinity).max(axis=1)
    is_alone = other_members[members] == 0
    own = np.where(is_alone, 1 - rival, affinity[members])
    sizes = members.sum(axis=0)
    by_unit = [
        np.ones(len(same)),
        *(np.log((each + 0.01) / (1.01 - each)) for each in (own, rival)),
        is_alone,
        (members @ sizes) / len(same),
        members @ sizes == sizes.max(),
    ]
    # A paragraph that was joined to a neighbour at the edge of a passage is the least sure.
    changes = np.pad(np.diff(labels[units]) != 0, 1)
    is_joined_edge = (changes[:-1] | changes[1:]) & (np.bincount(units)[units] > 1)
    return np.column_stack([np.column_stack(by_unit)[units], is_joined_edge])
