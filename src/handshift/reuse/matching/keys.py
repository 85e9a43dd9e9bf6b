"""Joining arrays of hashed words and phrases."""

import numpy as np

from handshift.models.archive import Floats
from handshift.text.words import Indices, Keys, Mask

# Sorting keys that carry their own places in the low bits is stable, and much quicker than
# argsort. It leaves at least 40 bits of hash for a text of five million words.
_PLACE_BITS = 24
_PLACE = np.uint64((1 << _PLACE_BITS) - 1)


class KeyIndex:
    """Where each key of an array occurs: `places[firsts[n] : firsts[n] + counts[n]]`, rising."""

    def __init__(self, keys: Keys) -> None:
        ordered, self.places, is_first = _sort(keys)
        self.firsts = is_first.nonzero()[0]
        self.counts = np.concatenate([self.firsts[1:], [len(keys)]], dtype=np.intp) - self.firsts
        self._keys = ordered[self.firsts]
        #: The array itself, with each key replaced by its `n`.
        self.numbers = _numbers(self.places, is_first)

    def find_in(self, other: "KeyIndex") -> Indices:
        """For each entry of the array, its key's number in `other`, or -1."""
        if len(self._keys) <= len(other._keys):
            return other.numbers_of(self._keys).take(self.numbers)
        # Looking up the fewer keys is quicker. Those that are not here all land in the spare slot.
        theirs = np.full(len(self._keys) + 1, -1)
        theirs[self.numbers_of(other._keys)] = np.arange(len(other._keys))
        return theirs.take(self.numbers)

    def numbers_of(self, keys: Keys) -> Indices:
        """Each key's number, or -1."""
        if not len(self._keys):
            return np.full(len(keys), -1)
        keys = keys & ~_PLACE
        numbers = np.minimum(self._keys.searchsorted(keys), len(self._keys) - 1)
        return np.where(self._keys[numbers] == keys, numbers, -1)

    def occurrences(self, numbers: Indices, most: int) -> tuple[Indices, Indices]:
        """The first `most` places of each of these keys, and which of `numbers` each is for."""
        counts = np.minimum(self.counts[numbers], most)
        owners = np.arange(len(numbers)).repeat(counts)
        offsets = self.firsts[numbers] - (counts.cumsum() - counts)
        return self.places[offsets[owners] + np.arange(len(owners))], owners


def renumber(keys: Keys) -> tuple[Indices, int]:
    """The array with equal keys as equal small numbers, and how many numbers there are."""
    _, places, is_first = _sort(keys.ravel())
    return _numbers(places, is_first).reshape(keys.shape), int(np.count_nonzero(is_first))


def sums_by_key(keys: Indices, weights: Floats) -> tuple[Indices, Floats]:
    """The distinct keys in order, and the sum of each one's weights."""
    order = keys.argsort()
    ordered = keys[order]
    firsts = np.concatenate([[True], ordered[1:] != ordered[:-1]]).nonzero()[0]
    return ordered[firsts], np.add.reduceat(weights[order], firsts)


def running_totals(values: Floats) -> Floats:
    """The sum of the values before each place, and of them all."""
    totals = np.zeros(len(values) + 1)
    totals[1:] = values.cumsum()
    return totals


def _sort(keys: Keys) -> tuple[Keys, Indices, Mask]:
    packed = keys & ~_PLACE | np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    ordered = packed & ~_PLACE
    is_first = np.ones(len(keys), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return ordered, (packed & _PLACE).view(np.intp), is_first


def _numbers(places: Indices, is_first: Mask) -> Indices:
    numbers = np.empty(len(places), np.intp)
    numbers[places] = is_first.astype(np.intp).cumsum() - 1
    return numbers
