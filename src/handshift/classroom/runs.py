"""Sets of an essay's words, as runs: pairs of a start and a stop among those that are searched."""

from collections.abc import Iterable

import numpy as np

from handshift.text.words import Mask

Run = tuple[int, int]
Runs = tuple[Run, ...]


def merged(runs: Iterable[Run]) -> Runs:
    """In order, and with none that touch."""
    result: list[Run] = []
    for start, stop in sorted(runs):
        if result and start <= result[-1][1]:
            result[-1] = result[-1][0], max(stop, result[-1][1])
        elif start < stop:
            result.append((start, stop))
    return tuple(result)


def length(runs: Iterable[Run]) -> int:
    return sum(stop - start for start, stop in merged(runs))


def less(runs: Iterable[Run], others: Iterable[Run]) -> Runs:
    """The words of `runs` that are in none of the `others`."""
    result, cuts = [], merged(others)
    for start, stop in merged(runs):
        for first, last in cuts:
            if first < stop and start < last:
                result.append((start, first))
                start = last
        result.append((start, stop))
    return merged(result)


def runs_of(mask: Mask) -> Runs:
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return tuple(zip(edges[::2], edges[1::2], strict=True))
