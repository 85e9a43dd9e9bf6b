"""Joining arrays of hashed words and phrases."""

import numpy as np

from handshift.models.archive import Floats
from handshift.text.words import Indices, Keys, Mask

# Sorting keys that carry their own places in the low bits is stable, and much quicker than
# argsort. It leaves at least 40 bits of hash for a text of five million words.
MOST_KEYS = 1 << 24
_PLACE = np.uint64(MOST_KEYS - 1)
_HASH = ~_PLACE


class KeyIndex:
    """Where each key of an array occurs: `places[firsts[n] : firsts[n] + counts[n]]`, rising."""

    def __init__(self, keys: Keys) -> None:
        packed = keys & _HASH
        packed |= np.arange(len(keys), dtype=np.uint64)
        packed.sort()
        self.places: Indices = (packed & _PLACE).view(np.intp)
        packed &= _HASH
        is_bound = np.empty(len(keys) + 1, bool)
        is_bound[0] = is_bound[-1] = True
        np.not_equal(packed[1:], packed[:-1], out=is_bound[1:-1])
        bounds = is_bound.nonzero()[0]
        self.firsts, self.counts = bounds[:-1], bounds[1:] - bounds[:-1]
        self._keys = packed.take(self.firsts)
        rising = is_bound[:-1].astype(np.intp)
        rising[:1] = 0
        #: The array itself, with each key replaced by its `n`.
        self.numbers = np.empty(len(keys), np.intp)
        self.numbers[self.places] = rising.cumsum(out=rising)

    def find_in(self, other: "KeyIndex") -> Indices:
        """For each entry of the array, its key's number in `other`, or -1."""
        # Looking up the fewer keys is quicker.
        if len(self._keys) <= len(other._keys):
            return other.numbers_of(self._keys).take(self.numbers)
        ours, is_here = self._look_up(other._keys)
        theirs, shared = np.full(len(self._keys), -1), is_here.nonzero()[0]
        theirs[ours.take(shared)] = shared
        return theirs.take(self.numbers)

    def numbers_of(self, keys: Keys) -> Indices:
        """Each key's number, or -1."""
        if not len(self._keys):
            return np.full(len(keys), -1)
        numbers, is_here = self._look_up(keys & _HASH)
        return (numbers + 1) * is_here - 1

    def occurrences(self, numbers: Indices, most: int) -> tuple[Indices, Indices]:
        """The first `most` places of each of these keys, and which of `numbers` each is for."""
        entries, owners = ranges(self.firsts[numbers], np.minimum(self.counts[numbers], most))
        return self.places[entries], owners

    def _look_up(self, keys: Keys) -> tuple[Indices, Mask]:
        numbers = self._keys.searchsorted(keys)
        return numbers, self._keys.take(numbers, mode="clip") == keys


def ranges(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """So many numbers from each start, end to end, and which start each is from."""
    owners = np.arange(len(starts)).repeat(counts)
    return (starts + counts - counts.cumsum())[owners] + np.arange(len(owners)), owners


def sums_by_key(keys: Indices, weights: Floats) -> tuple[Indices, Floats]:
    """The distinct keys in order, and the sum of each one's weights."""
    order = keys.argsort()
    ordered = keys[order]
    firsts = np.concatenate([[True], ordered[1:] != ordered[:-1]]).nonzero()[0]
    return ordered[firsts], np.add.reduceat(weights[order], firsts)


def running_totals(values: Floats) -> Floats:
    """The sum of the values before each place, and of them all."""
    totals = np.zeros(len(values) + 1)
    totals[1:] = values
    totals.cumsum(out=totals)
    return totals
