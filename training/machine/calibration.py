"""The null distribution: how people's texts score with experts that never saw their corpus.

A user's texts are of yet another kind. So the threshold is set as if each kind in turn were new:
its texts are judged against the null distributions of the others, and the worst kind decides.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log
from typing import NamedTuple

import numpy as np

from handshift.machine.detector import Null
from handshift.machine.result import DEFAULT_RATE
from handshift.machine.scan import Scan
from handshift.models.archive import Floats, Integers

#: A corpus with fewer of people's texts is trained on, and is no kind of its own.
FEWEST_TEXTS = 25
#: Each text is also judged by its opening of about 150 words, since short texts are often openings.
_OPENING_TOKENS = 170
#: An expert that has seen only models write a genre, such as a debate's opening, scores people's
#: writing in that genre far above any kind's mean. It is taken to come this near to the boundary.
_UNSEEN_MEAN = -0.3


class Scored(NamedTuple):
    """A text's scores, as (tokens, experts), and the bounds of its paragraphs."""

    scores: Floats
    bounds: Integers

    def opening(self) -> "Scored":
        bounds = np.unique(self.bounds.clip(max=_OPENING_TOKENS))
        return Scored(self.scores[:_OPENING_TOKENS], bounds)


def fit_null(kinds: Mapping[str, Sequence[Scored]]) -> Null:
    moments = np.array([_moments(texts) for texts in kinds.values()])
    needed = []
    for place, texts in enumerate(kinds.values()):
        others = _null(np.delete(moments, place, axis=0))
        for sample in (texts, [each.opening() for each in texts]):
            surprises = [Scan(*each, others).best().surprise for each in sample]
            needed.append(np.quantile(surprises, 1 - DEFAULT_RATE))
    return replace(_null(moments), allowance=float(max(needed)) + log(DEFAULT_RATE))


def _null(moments: Floats) -> Null:
    """`moments` is (kinds, 3, experts). One kind is added, of the usual spread, that nobody saw."""
    unseen = np.median(moments, axis=0)
    unseen[0] = _UNSEEN_MEAN
    return Null(*np.vstack([moments, [unseen]]).swapaxes(0, 1))


def _moments(texts: Sequence[Scored]) -> tuple[Floats, Floats, Floats]:
    """A one-way random-effects model. A text's two halves give the variance within it."""
    tokens = np.array([[len(each.scores)] for each in texts])
    halves = np.array([[half.mean(axis=0) for half in np.array_split(t.scores, 2)] for t in texts])
    means = halves.mean(axis=1)
    within = (np.square(halves[:, 0] - halves[:, 1]) * tokens / 4).mean(axis=0)
    between = means.var(axis=0) - (within / tokens).mean(axis=0)
    return means.mean(axis=0), between.clip(min=0), within
