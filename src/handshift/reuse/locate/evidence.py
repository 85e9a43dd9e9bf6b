"""Word-by-word evidence that one side of a candidate passage came from the other.

A passage has too few words to repay a NumPy call, so many are weighed at once, laid end to end.
"""

from collections.abc import Callable, Sequence
from math import log
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handshift.models.archive import Floats
from handshift.reuse.locate.seeds import Seeds
from handshift.reuse.matching.keys import KeyIndex
from handshift.reuse.matching.prepared import LONGEST_PHRASE, Prepared
from handshift.reuse.matching.runs import Box
from handshift.text.words import Indices, Mask

Side = Literal[0, 1]
SOURCE: Side = 0
REUSED: Side = 1

#: How far a passage's edges may move from its seeds, in words.
MARGIN = 100
#: The chance that rewriting keeps a word.
KEPT = 0.5
MOST_PER_WORD = 2.0
PER_PAIR, PER_TRIPLE = 0.7, 0.5
#: The other side's first and last words, which tend to be near this side's edges.
_RIM = 8


class Window(NamedTuple):
    """The words of two texts within which a passage is sought."""

    seeds: Seeds
    box: Box

    @classmethod
    def around(cls, seeds: Seeds, box: Box) -> "Window":
        parts = (
            range(max(0, words.start - MARGIN), min(len(text), words.stop + MARGIN))
            for words, text in zip(box, seeds.texts, strict=True)
        )
        return cls(seeds, Box(*parts))


class Row:
    """One side of many windows, end to end. A `place` counts along it.

    A blank follows each window, so that its end has a place of its own. A `stretch` is an array of
    shape (windows, 2), with a start and a stop in each window.
    """

    def __init__(self, windows: Sequence[Window], side: Side) -> None:
        self.texts = [window.seeds.texts[side] for window in windows]
        self._parts = [slice(each.box[side].start, each.box[side].stop) for each in windows]
        parts = np.array([(part.start, part.stop) for part in self._parts])
        self.sizes: Indices = parts[:, 1] - parts[:, 0] + 1
        #: What a word's number in its text needs to become its place.
        self._shifts = (self.sizes.cumsum() - 1 - parts[:, 1])[:, None]
        self.whole: Indices = parts + self._shifts
        self.is_keyword: Mask = self.gather(lambda text: text.is_keyword)

        # Only a phrase that both texts have can be evidence. These arrays have an entry for each.
        shared = self._joined([window.seeds.shared[side] for window in windows], -1)
        self.size: int = shared.shape[1]
        self.cells = (shared >= 0).ravel().nonzero()[0]
        #: Single words come first, then pairs, then triples. Where each kind ends.
        self.ends = self.cells.searchsorted(self.size * np.arange(1, LONGEST_PHRASE + 1)).tolist()
        self.places = self.cells.copy()
        for end in self.ends[:-1]:
            self.places[end:] -= self.size
        self.owners = np.arange(len(windows)).repeat(self.sizes).take(self.places)
        self.phrases: Indices = shared.take(self.cells)

    def gather(self, values: Callable[[Prepared], NDArray[Any]]) -> NDArray[Any]:
        """An array that has an entry for each word of a text, with one for each place."""
        return self._joined(list(map(values, self.texts)), 0)

    def gather_gaps(self, values: Callable[[Prepared], NDArray[Any]]) -> NDArray[Any]:
        """The same, for an array that has a further entry after the last word."""
        pairs = zip(self.texts, self._parts, strict=True)
        return np.concatenate([values(text)[part.start : part.stop + 1] for text, part in pairs])

    def stretch(self, words: Sequence[range]) -> Indices:
        return np.asarray(np.array([(each.start, each.stop) for each in words]) + self._shifts)

    def words(self, stretch: Indices) -> list[range]:
        return [range(*each) for each in (stretch - self._shifts).tolist()]

    def clipped(self, stretch: Indices) -> Indices:
        return np.minimum(np.maximum(stretch, self.whole[:, :1]), self.whole[:, 1:])

    def mask(self, stretch: Indices) -> Mask:
        """The places inside a stretch."""
        edges = np.full(stretch.size + 2, self.size)
        edges[0] = 0
        edges[1:-1] = self.clipped(stretch).ravel()
        is_inside = np.zeros(len(edges) - 1, bool)
        is_inside[1::2] = True
        return is_inside.repeat(edges[1:] - edges[:-1])

    def sums(self, values: Floats) -> Floats:
        """Over each window, along the last axis."""
        return np.add.reduceat(values, self.whole[:, 0], axis=-1)

    def _joined(self, arrays: list[NDArray[Any]], blank: int) -> NDArray[Any]:
        pieces = [np.full((*arrays[0].shape[:-1], 1), blank, arrays[0].dtype)] * (2 * len(arrays))
        pieces[::2] = [array[..., part] for array, part in zip(arrays, self._parts, strict=True)]
        return np.concatenate(pieces, axis=-1)


class Evidence:
    """What each place of one side's `Row` has in common with a stretch, `other`, of the other's."""

    def __init__(self, windows: Sequence[Window]) -> None:
        self.rows = old, new = Row(windows, SOURCE), Row(windows, REUSED)
        keys = np.concatenate([row.owners << 48 | row.phrases << 24 for row in self.rows])
        index = KeyIndex(keys.view(np.uint64))
        numbers, self.vocabulary = index.numbers, len(index.counts)
        #: For each side's shared phrases, a number that stands for the phrase in that one window.
        self.numbers = numbers[: len(old.cells)], numbers[len(old.cells) :]
        self._own_counts = [self._count(own).take(own) for own in self.numbers]
        # A word that either text dwells on is weak evidence in both.
        rates = np.zeros(self.vocabulary, np.float32)
        words = self.numbers[SOURCE][: old.ends[0]], self.numbers[REUSED][: new.ends[0]]
        for row, own in zip(self.rows, words, strict=True):
            in_text = row.gather(lambda text: text.rates).take(row.places[: len(own)])
            rates[own] = np.maximum(rates.take(own), in_text)
        self._rates = [rates.take(own) for own in words]

    def counts(self, side: Side, stretch: Indices) -> Floats:
        """How often each of the `vocabulary` is in a stretch of this side."""
        row = self.rows[side]
        return self._count(self.numbers[side].compress(row.mask(stretch).take(row.places)))

    def channels(self, side: Side, other: Indices) -> Floats:
        """Shape (6, places): half the odds; keywords found and missed; words, pairs, triples found.

        The odds are the log odds that a word is part of a reuse of `other`. What is found is shared
        out among the phrase's repeats on this side.
        """
        row = self.rows[side]
        channels = np.zeros((6, row.size), np.float32)
        odds, hit, missed, words, pairs, triples = channels
        counts = self.counts(opposite(side), other).take(self.numbers[side])
        found = np.sqrt(np.minimum(counts / self._own_counts[side], np.float32(1)))
        channels[3:].ravel()[row.cells] = found
        np.multiply(words, row.is_keyword, out=hit)
        missed[:] = (words == 0) & row.is_keyword

        some = (found[: row.ends[0]] > 0).nonzero()[0]
        lengths = (other[:, 1] - other[:, 0]).astype(np.float32).take(row.owners.take(some))
        by_chance = -np.expm1(-self._rates[side].take(some) * lengths)
        if_found = np.minimum(np.log(KEPT / by_chance + 1 - KEPT), MOST_PER_WORD)
        odds[:] = log(1 - KEPT)
        odds[row.places.take(some)] = if_found * found.take(some)
        phrases = (PER_PAIR * pairs + PER_TRIPLE * triples) / 2
        odds += phrases
        odds[1:] += phrases[:-1]
        odds[row.whole[:, 1]] = 0
        odds /= 2
        return channels

    def odds(self, side: Side, other: Indices) -> Floats:
        return np.asarray(2 * self.channels(side, other)[0])

    def rims(self, side: Side, other: Indices) -> Floats:
        """Shape (2, places): keywords and pairs that are among `other`'s first and last words."""
        row = self.rows[side]
        found = np.zeros((2, 2, row.size), np.float32)
        first, last = other.copy(), other.copy()
        first[:, 1] = np.minimum(other[:, 0] + _RIM, other[:, 1])
        last[:, 0] = np.maximum(other[:, 1] - _RIM, other[:, 0])
        for plane, rim in zip(found, (first, last), strict=True):
            counts = self.counts(opposite(side), rim).take(self.numbers[side][: row.ends[1]])
            plane.ravel()[row.cells[(counts > 0).nonzero()[0]]] = 1
        return np.asarray(found[:, 0] * row.is_keyword + found[:, 1])

    def _count(self, numbers: Indices) -> Floats:
        return np.bincount(numbers, minlength=self.vocabulary).astype(np.float32)


def opposite(side: Side) -> Side:
    return SOURCE if side else REUSED
