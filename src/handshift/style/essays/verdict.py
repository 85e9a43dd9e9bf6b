"""The odds of a second author, once a passage has been set against the rest of its text.

A break has two explanations: a stranger, or the writer's own other work. Only what the second
leaves unexplained counts.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handshift.models.archive import Floats, Integers
from handshift.style.essays.lenses import Lenses
from handshift.style.essays.measures import Measures

# Beyond these lengths in tokens, the reference texts are too few to say what more text adds.
_SHORTEST, _LONGEST = 30, 2500


class Sides(NamedTuple):
    """A passage and the rest of its text: their lengths, and their cosine through each lens.

    `register` is their cosine along the directions in which one writer's works vary.
    """

    tokens: Integers
    cosines: Floats
    register: float

    @classmethod
    def of(cls, measures: Measures, is_inside: NDArray[np.bool_], space: Lenses) -> "Sides":
        members = np.array([is_inside, ~is_inside], np.float32)
        tokens = (members @ measures.profiles.tokens).astype(np.intp)
        cosines = space.cosines(members @ measures.counts, tokens)[:, 0, 1]
        return cls(tokens, cosines[:-1], float(cosines[-1]))


class Evidence(NamedTuple):
    """What the verdict weighs, and the `register` of its `Sides`."""

    features: Floats
    register: float


def verdict_evidence(
    breaks: Floats, measures: Measures, labels: Integers, space: Lenses
) -> Evidence:
    """The judge's odds of each break, and all that lies outside the main group as one passage.

    One writer's passages grow more alike as either side grows longer, so both lengths count.
    """
    is_main = labels == np.bincount(labels, measures.profiles.tokens).argmax()
    sides = Sides.of(measures, is_main, space)
    similarity, sizes = 10 * sides.cosines, sides.tokens.clip(_SHORTEST, _LONGEST) / 400
    features = [1, *breaks, *similarity, *similarity * np.sqrt(sizes.prod()), *np.log(sizes)]
    return Evidence(np.array(features), sides.register)


def log_odds_of_several(features: Floats, weights: Floats) -> Floats:
    """`weights` has a column for each of the judge's BREAKS. `features` may have a row a text."""
    stranger, own = (features @ weights).T
    log_odds: Floats = stranger - np.logaddexp(0, own)
    return log_odds
