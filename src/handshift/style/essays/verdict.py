"""The odds of a second author, once a passage has been set against the rest of its text.

A break has two explanations: a stranger, or the writer's own other work. Only what the second
leaves unexplained counts.
"""

from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.essays.lenses import Lenses
from handshift.style.essays.measures import Measures

# Beyond these lengths in tokens, the reference texts are too few to say what more text adds.
_SHORTEST, _LONGEST = 30, 2500


class Evidence(NamedTuple):
    """`register` is the two sides' cosine along the directions in which one writer's works vary."""

    features: Floats
    register: float


def verdict_evidence(
    breaks: Floats, measures: Measures, labels: Integers, space: Lenses
) -> Evidence:
    """The judge's odds of each break, and all that lies outside the main group as one passage.

    One writer's passages grow more alike as either side grows longer, so both lengths count.
    """
    tokens = measures.profiles.tokens
    is_main = labels == np.bincount(labels, tokens).argmax()
    sides = np.array([is_main, ~is_main], np.float32)
    lengths = (sides @ tokens).astype(np.intp)
    cosines = space.cosines(sides @ measures.counts, lengths)[:, 0, 1]
    similarity, register = 10 * cosines[:-1], float(cosines[-1])
    sizes = lengths.clip(_SHORTEST, _LONGEST) / 400
    features = [1, *breaks, *similarity, *similarity * np.sqrt(sizes.prod()), *np.log(sizes)]
    return Evidence(np.array(features), register)


def log_odds_of_several(features: Floats, weights: Floats) -> Floats:
    """`weights` has a column for each of the judge's BREAKS. `features` may have a row a text."""
    stranger, own = (features @ weights).T
    log_odds: Floats = stranger - np.logaddexp(0, own)
    return log_odds
