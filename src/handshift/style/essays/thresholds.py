"""The threshold that a text's score must clear to be flagged.

A text is compared with the reference texts most like it in length, paragraph length and register.
It is flagged if it outscores nearly all of those that are untouched, and most of those that hold a
passage from their own writer's other work.
"""

from typing import NamedTuple

import numpy as np

from handshift.defaults import STYLE_RATE
from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.essays.measures import Measures
from handshift.style.space import unit

#: How many references of each kind count as near: untouched, with their own writer's passage, or
#: with a stranger's. Untouched texts differ most by genre, so they are taken narrowly.
NEIGHBOURS = {"untouched": 300, "own": 800, "stranger": 800}
#: A writer's own passage from another work may be flagged this many times as often as the rate.
OWN_PASSAGE_ALLOWANCE = 3
# The references only estimate a share. Writers differ, so its relative margin of error is taken
# as this over the root of the number of writers, however many texts each of them has.
_MARGIN, _WIDEST_MARGIN = 2, 0.7
#: A verdict needs strangers' passages to be flagged this much more often than the writer's own.
#: Chosen on training authors, to leave all but a tenth of each kind of text decided, news apart.
LEAST_POWER = 0.18
#: References grow remote between these two distances.
REMOTE = 2.4, 3.0
#: Two sides of a text differ in register below this cosine, and each unit below it then costs so
#: much in log-odds, between two limits. These and the distances were chosen on training authors,
#: with `use` left out, but with the `dev` figures in view.
SAME_REGISTER, CAUTION, CAUTION_LIMITS = 0.4, 10, (-0.5, 2)


def text_traits(measures: Measures, axes: Floats) -> Floats:
    """Length, paragraph length and register. A step of 1 in any of them matters about as much."""
    words = max(1, measures.words.sum())
    register = unit(measures.profiles.vectors.sum(axis=0)) @ axes
    return np.array([2 * np.log(words), 1.5 * np.log(words / len(measures)), *6 * register])


class Neighbours(NamedTuple):
    """The nearest references of one kind. `distance` is their root mean square, in traits."""

    scores: Floats
    writers: Integers
    distance: float

    @classmethod
    def of(cls, traits: Floats, kind: str, arrays: Arrays) -> "Neighbours":
        gaps = arrays[f"{kind}_traits"] - traits.astype(np.float32)[:, None]
        squares = np.einsum("ij,ij->j", gaps, gaps)
        count = min(NEIGHBOURS[kind], len(squares))
        rows = np.argpartition(squares, count - 1)[:count]
        distance = float(np.sqrt(squares[rows].mean()))
        return cls(arrays[f"{kind}_scores"][rows], arrays[f"{kind}_writers"][rows], distance)

    def exceeded_by(self, share: float) -> float:
        """The score that at most this share of them exceed, less a margin of error."""
        # A writer with few of the texts counts for less than one.
        count = 1 / np.square(np.bincount(self.writers) / len(self.writers)).sum()
        margin = min(_MARGIN / np.sqrt(count), _WIDEST_MARGIN)
        above = min(int(share * (1 - margin) * len(self.scores)), len(self.scores) - 1)
        return float(np.sort(self.scores)[-1 - above])

    def share_over(self, threshold: float) -> float:
        return float(np.mean(self.scores > threshold))


class References(NamedTuple):
    """What the texts most like one text say of its score."""

    untouched: Neighbours
    own: Neighbours
    stranger: Neighbours

    @classmethod
    def near(cls, traits: Floats, arrays: Arrays) -> "References":
        return cls(*(Neighbours.of(traits, kind, arrays) for kind in cls._fields))

    def threshold(self, rate: float, register: float = SAME_REGISTER) -> float:
        """Never below even odds."""
        own = self.own.exceeded_by(OWN_PASSAGE_ALLOWANCE * rate) + self.caution(register)
        return max(self.untouched.exceeded_by(rate), own, 0)

    def caution(self, register: float) -> float:
        """What is added to the threshold for a passage with this cosine in register to the rest.

        The judge has learned how far one writer moves between works only in the genres that it saw.
        Further from those, a change of register is more easily taken for a change of writer. It is
        negative without such a change, since the references' threshold allows for some.
        """
        remoteness = float(np.interp(self.own.distance, REMOTE, (0, 1)))
        return remoteness * float(np.clip(CAUTION * (SAME_REGISTER - register), *CAUTION_LIMITS))

    def miss_rate(self, threshold: float) -> float:
        return 1 - self.stranger.share_over(threshold)

    @property
    def has_power(self) -> bool:
        """At the default rate, so that the user's rate does not change which texts are decided."""
        threshold = self.threshold(STYLE_RATE)
        return self.stranger.share_over(threshold) - self.own.share_over(threshold) >= LEAST_POWER
