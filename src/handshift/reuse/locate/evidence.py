"""Word-by-word evidence that one side of a candidate passage came from the other."""

from math import log
from typing import Literal

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.matching.keys import renumber, running_totals
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box
from handshift.text.words import Indices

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


class Window:
    """The words around a box in both texts. Boxes and positions count from the texts' starts."""

    def __init__(self, source: Prepared, suspicious: Prepared, box: Box) -> None:
        self.texts = source, suspicious
        self.parts = [
            slice(max(0, words.start - MARGIN), min(len(text), words.stop + MARGIN))
            for words, text in zip(box, self.texts, strict=True)
        ]
        sides = list(zip(self.texts, self.parts, strict=True))
        phrases = np.concatenate([text.phrases[:, part] for text, part in sides], axis=1)
        numbers, self._vocabulary = renumber(phrases)
        size = self.parts[SOURCE].stop - self.parts[SOURCE].start
        self._numbers = numbers[:, :size].copy(), numbers[:, size:].copy()
        self._own_counts = [self._count(own).take(own) for own in self._numbers]
        # A word that either text dwells on is weak evidence in both.
        rates = np.zeros(self._vocabulary, np.float32)
        for (text, part), own in zip(sides, self._numbers, strict=True):
            rates[own[0]] = np.maximum(rates[own[0]], text.rates[part])
        self._rates = [rates[own[0]] for own in self._numbers]
        self._is_keyword = [text.is_keyword[part] for text, part in sides]
        # Proposing, judging and fitting a passage ask the same questions.
        self._known: dict[tuple[Side, range], tuple[Floats, Floats]] = {}

    def stems(self, side: Side, words: range) -> Indices:
        """Shape (LONGEST_PHRASE, words): phrases as numbers that both sides share."""
        offset = self.parts[side].start
        return self._numbers[side][:, max(0, words.start - offset) : max(0, words.stop - offset)]

    def odds(self, side: Side, other: range) -> Floats:
        """Log odds, for each word of a side's window, that it is part of a reuse of `other`."""
        return self._evidence(side, other)[1]

    def channels(self, side: Side, other: range) -> Floats:
        """Shape (words, 6): odds; keywords found and missed; words, pairs and triples found."""
        found, odds = self._evidence(side, other)
        is_keyword = self._is_keyword[side]
        channels = np.empty((6, len(odds)), np.float32)
        channels[0], channels[1] = odds / 2, found[0] * is_keyword
        channels[2], channels[3:] = (found[0] == 0) & is_keyword, found
        return channels.T

    def rims(self, side: Side, other: range) -> Floats:
        """Shape (words, 2): keywords and pairs that are among `other`'s first and last words."""
        found = np.array([
            self._count(self.stems(opposite(side), rim)[:2]).take(self._numbers[side][:2]) > 0
            for rim in (other[:_RIM], other[-_RIM:])
        ], np.float32)  # fmt: skip
        return np.asarray(found[:, 0] * self._is_keyword[side] + found[:, 1]).T

    def best_stretch(self, side: Side, other: range, near: range) -> tuple[range, float]:
        """The words, touching `near`, likeliest to be a reuse of `other`, and their log odds."""
        totals = running_totals(self.odds(side, other))
        offset = self.parts[side].start
        first, last = near.start - offset, near.stop - offset
        lowest = np.minimum.accumulate(totals)
        lowest[last:] = lowest[last - 1]
        stop = first + 1 + int((totals - lowest)[first + 1 :].argmax())
        start = int(totals[: min(stop, last)].argmin())
        return range(offset + start, offset + stop), float(totals[stop] - totals[start])

    def _evidence(self, side: Side, other: range) -> tuple[Floats, Floats]:
        if (side, other) not in self._known:
            found = self._found(side, other)
            self._known[side, other] = found, self._odds(side, other, found)
        return self._known[side, other]

    def _found(self, side: Side, other: range) -> Floats:
        """Whether `other` has each phrase, shared out among the phrase's repeats on this side."""
        counts = self._count(self.stems(opposite(side), other)).take(self._numbers[side])
        return np.sqrt(np.minimum(counts / self._own_counts[side], 1))

    def _odds(self, side: Side, other: range, found: Floats) -> Floats:
        by_chance = -np.expm1(-self._rates[side] * len(other))
        if_found = np.minimum(np.log(KEPT / by_chance + 1 - KEPT), MOST_PER_WORD)
        odds = np.where(found[0] > 0, if_found * found[0], log(1 - KEPT))
        phrases = (PER_PAIR * found[1] + PER_TRIPLE * found[2]) / 2
        odds += phrases
        odds[1:] += phrases[:-1]
        return odds

    def _count(self, numbers: Indices) -> Floats:
        return np.bincount(numbers.ravel(), minlength=self._vocabulary).astype(np.float32)


def opposite(side: Side) -> Side:
    return SOURCE if side else REUSED
