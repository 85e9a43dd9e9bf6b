"""Joining arrays of hashed words and phrases."""

import numpy as np

from handshift.text.words import Indices, Keys


class KeyIndex:
    """Where each key of an array occurs: `places[firsts[n] : firsts[n] + counts[n]]`, rising."""

    def __init__(self, keys: Keys) -> None:
        order = np.argsort(keys)
        ordered = keys[order]
        is_first = np.ones(len(keys), bool)
        is_first[1:] = ordered[1:] != ordered[:-1]
        self.firsts = is_first.nonzero()[0]
        self.keys = ordered[self.firsts]
        self.counts = np.append(self.firsts[1:], len(keys)) - self.firsts
        ranks = is_first.cumsum() - 1
        # Two quick sorts beat one stable one.
        self.places: Indices = np.sort(ranks << 32 | order) & 0xFFFFFFFF
        #: The array itself, with each key replaced by its `n`.
        self.numbers = np.empty(len(keys), np.intp)
        self.numbers[order] = ranks

    def find_in(self, other: "KeyIndex") -> Indices:
        """For each entry of the array, its key's number in `other`, or -1."""
        if not len(other.keys):
            return np.full(len(self.numbers), -1)
        theirs = np.minimum(other.keys.searchsorted(self.keys), len(other.keys) - 1)
        return np.where(other.keys[theirs] == self.keys, theirs, -1)[self.numbers]

    def occurrences(self, numbers: Indices, most: int) -> tuple[Indices, Indices]:
        """The first `most` places of each of these keys, and which of `numbers` each is for."""
        counts = np.minimum(self.counts[numbers], most)
        owners = np.arange(len(numbers)).repeat(counts)
        offsets = self.firsts[numbers] - (counts.cumsum() - counts)
        return self.places[offsets[owners] + np.arange(len(owners))], owners
