"""Word-for-word copies, in time that stays linear however much a text repeats itself."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from handshift.reuse.matching.keys import KeyIndex
from handshift.text.words import Keys, ngram_keys

#: How many places in the source are tried for each copy.
_MOST_PLACES = 8


class Box(NamedTuple):
    """A run of words in each text."""

    source: range
    reused: range


class BoxFinder:
    def __init__(self, boxes: Sequence[Box]) -> None:
        self._boxes = boxes
        self._starts = np.array([box.reused.start for box in boxes])
        self._stops = np.array([box.reused.stop for box in boxes])

    def touching(self, reused: range) -> list[Box]:
        touched = (self._starts < reused.stop) & (self._stops > reused.start)
        return [self._boxes[number] for number in touched.nonzero()[0].tolist()]


def overlap(one: range, other: range) -> int:
    """How many words two runs share or, if negative, how many lie between them."""
    return min(one.stop, other.stop) - max(one.start, other.start)


def exact_runs(source: Keys, reused: Keys, shortest: int) -> list[Box]:
    """Runs of equal keys, in the order of `reused`, where they do not overlap."""
    index = KeyIndex(ngram_keys(source, shortest))
    numbers = KeyIndex(ngram_keys(reused, shortest)).find_in(index)
    starts = (numbers >= 0).nonzero()[0]
    runs, next_start = [], 0
    while next_start < len(starts):
        start = int(starts[next_start])
        first, count = index.firsts[numbers[start]], index.counts[numbers[start]]
        places = index.places[first : first + min(count, _MOST_PLACES)].tolist()
        length, place = max((_common_length(source[at:], reused[start:]), -at) for at in places)
        if length >= shortest:
            runs.append(Box(range(-place, length - place), range(start, start + length)))
        next_start = int(starts.searchsorted(start + max(length, 1)))
    return runs


def _common_length(one: Keys, other: Keys) -> int:
    done, limit = 0, min(len(one), len(other))
    while done < limit:
        stop = min(limit, 4 * done + 256)
        differ = np.flatnonzero(one[done:stop] != other[done:stop])
        if len(differ):
            return done + int(differ[0])
        done = stop
    return limit
