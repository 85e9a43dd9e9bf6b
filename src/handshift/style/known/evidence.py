"""The numbers that a comparison rests on.

`terms` make up the score: the similarity to the known writing, and what would have been as similar
whoever wrote it. `circumstances` say what score to expect. They describe each side apart, never
the two together, since anything that relates them is evidence of authorship and must not be
explained away.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.known.likeness import NEAREST_IN_COHORT, Likeness

#: Fewer texts by other people say too little of what is usual.
FEWEST_OTHERS = 4
_POPULATION_PRIOR = 0.5
#: Columns of the circumstances. Only the author model has those from TRAITS on.
LOG_KNOWN_TOKENS, LOG_KNOWN_TEXTS, COHERENCE = 1, 2, 4
TRAITS, KNOWN_FAMILIARITY, KNOWN_KINSHIP = slice(9, 19), 14, slice(15, 19)


class Evidence(NamedTuple):
    """A row for each questioned text. The first of the `terms` is the similarity itself."""

    #: Which calibration applies: `model`, `population` or `impostors`.
    setting: str
    terms: Floats
    circumstances: Floats


def weigh(
    likeness: Likeness, questioned: Integers, known: Integers, population: Integers
) -> Evidence:
    """The arguments after the first are rows of `likeness`."""
    similarity, tokens = likeness.similarity, likeness.tokens
    weights = np.sqrt(tokens[known] / tokens[known].sum())
    length = np.sqrt(max(weights @ similarity[np.ix_(known, known)] @ weights, 1e-6))
    to_known = weights @ similarity[known] / length
    pairs = weights.sum() ** 2 - 1
    coherence = (length**2 - 1) / pairs if len(known) > 1 else 0.0
    asked, given = np.log(tokens[questioned]), np.log(tokens[known].sum())
    terms = [to_known[questioned]]
    circumstances = [asked, given, np.log(len(known)), len(known) == 1, coherence]
    circumstances += [(asked - 6.5) ** 2, (asked - 6.5) * (given - 7.5)]
    setting = "impostors"
    if likeness.cohort is not None and likeness.traits is not None:
        setting = "population" if len(population) >= FEWEST_OTHERS else "model"
        commonplace = [
            nearest_in_cohort(likeness.cohort[questioned]),
            nearest_in_cohort(weights @ likeness.cohort[known] / length),
        ]
        traits = [*likeness.traits[questioned].T, *(weights**2 @ likeness.traits[known])]
        terms += commonplace
        circumstances += commonplace + traits
    if setting != "model":
        size, theirs = len(population), to_known[population]
        among = similarity[np.ix_(population, population)]
        towards = similarity[np.ix_(population, questioned)]
        # The blend of other people's texts that comes closest to the questioned one.
        blend = np.linalg.solve(among + _POPULATION_PRIOR * np.eye(size), towards)
        terms += [theirs @ blend, theirs.mean(), theirs.std(), towards.mean(axis=0)]
        alike = (among.sum() - among.trace()) / (size * (size - 1))
        circumstances += [theirs.mean(), theirs.std(), alike, size**-0.5]
    return Evidence(setting, _columns(terms), _columns(circumstances))


def nearest_in_cohort(similarities: Floats) -> Floats:
    count = min(NEAREST_IN_COHORT, similarities.shape[-1])
    mean: Floats = np.partition(similarities, -count)[..., -count:].mean(axis=-1)
    return mean


def _columns(values: Sequence[Floats | float]) -> Floats:
    table = np.empty((np.size(values[0]), len(values)))
    for column, value in enumerate(values):
        table[:, column] = value
    return table
