"""Choosing the other people's texts that serve as rivals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from handshift.style.cohort import has_space, shipped_cohort
from handshift.style.known import input_checks
from handshift.style.known.comparison import FEWEST_OTHERS, MOST_OTHERS
from handshift.style.known.writing import Writing, embedded


class Population(NamedTuple):
    """`lack` says why nothing can be compared, if that is so."""

    texts: list[Writing]
    warnings: list[str]
    lack: str | None = None


def population_for(questioned: Sequence[Writing], given: Sequence[Writing]) -> Population:
    """The questioned texts are in one language."""
    language, others = questioned[0].language, input_checks.usable(given, questioned[0])
    if not has_space(language) and len(others) < FEWEST_OTHERS:
        lack = (
            f"Handshift has no reference texts in “{language}”, so it needs other people's to "
            f"compare with. Give at least {FEWEST_OTHERS} texts by other people, of the same kind "
            "and language; 20 would be better."
        )
        return Population([], [], lack)
    warnings = []
    if left_out := len(given) - len(others):
        warnings.append(
            f"{left_out} of the population's texts are too short or in other languages."
        )
    if 0 < len(others) < FEWEST_OTHERS:
        warnings.append(f"The population was not used, since it has under {FEWEST_OTHERS} texts.")
        others = []
    return Population(_nearest(questioned, others), warnings)


def _nearest(questioned: Sequence[Writing], others: list[Writing]) -> list[Writing]:
    if len(others) <= MOST_OTHERS:
        return others
    if not (cohort := shipped_cohort(questioned[0].language)):
        return sorted(others, key=lambda each: each.digest)[:MOST_OTHERS]
    kinds = np.array([each.kind for each in embedded([*questioned, *others], cohort)])
    ours, theirs = np.split(kinds, [len(questioned)])
    nearest = np.argsort(-(theirs @ ours.T).max(axis=1))[:MOST_OTHERS]
    return [others[place] for place in np.sort(nearest)]
