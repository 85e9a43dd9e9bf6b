"""The places that a passage's edges may move to, described for a perceptron.

An end is described as a start read backwards, so that one model serves both.
"""

from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.locate.evidence import Evidence, Side
from handshift.reuse.matching.keys import ranges
from handshift.reuse.matching.prepared import OPENS_SENTENCE
from handshift.text import words as bits
from handshift.text.words import Indices

#: How far an edge may move, in words.
REACH = 70
_SPANS = np.array([-30, -12, -4, -1, 1, 4, 12, 30])[:, None]
_GAP_BITS = np.array(
    [bits.SPACE, bits.LINE, bits.STOP, bits.PAUSE, bits.SYMBOL, bits.UPPER, OPENS_SENTENCE],
    np.uint16,
)[:, None]


class Breaks(NamedTuple):
    """The places for the first window's start, then for its stop, then for the next window's."""

    places: Indices
    #: How many each of those edges has.
    counts: Indices
    features: Floats


def breaks(
    evidence: Evidence, side: Side, words: Indices, other: Indices, *, is_summary: bool
) -> Breaks:
    """For the rough stretch `words` of one side, which is held against `other`."""
    row = evidence.rows[side]
    marks = row.gather_gaps(lambda text: text.gap_marks)
    plausible = (marks & ~np.uint16(bits.SPACE)) != 0
    plausible[words] = True
    places = plausible.nonzero()[0]
    middle = (words.sum(axis=1) + 1) // 2
    lowest = np.maximum(words - REACH, np.column_stack([row.whole[:, 0], middle]))
    highest = np.minimum(words + REACH, np.column_stack([middle, row.whole[:, 1]]))
    highest[:, 1] += 1
    firsts, stops = places.searchsorted(lowest.ravel()), places.searchsorted(highest.ravel())
    chosen, edges = ranges(firsts, stops - firsts)
    places, owners, is_stop = places[chosen], edges // 2, edges % 2 == 1
    inward = 1 - 2 * is_stop

    # Sums of evidence from each break: over fixed spans, to the next strong break on either side,
    # to the rough edge, and to the passage's far end.
    is_strong = (marks & (OPENS_SENTENCE | bits.LINE)) != 0
    strong = np.concatenate([[-1], is_strong.nonzero()[0], [row.size]])
    following = strong.searchsorted(places)
    before, after = strong[following - 1], strong[following + is_strong[places]]
    targets = np.concatenate([
        places + inward * _SPANS,
        [np.where(is_stop, after, before), np.where(is_stop, before, after)],
        [words.take(edges), words.take(edges ^ 1)],
    ])  # fmt: skip
    np.maximum(targets, row.whole[owners, 0], out=targets)
    np.minimum(targets, row.whole[owners, 1], out=targets)
    channels = np.concatenate([evidence.channels(side, other), evidence.rims(side, other)])
    totals = np.zeros_like(channels)
    for first, end in row.whole.tolist():  # One sum over all would lose precision.
        np.add.accumulate(channels[:, first:end], axis=1, out=totals[:, first + 1 : end + 1])
    lengths = (targets - places).astype(np.float32)
    divisors = lengths + np.sign(lengths + 0.5)
    features = np.empty((len(targets) * len(totals) + 4 + len(_GAP_BITS) + 7, len(places)), "f4")
    means = features[: len(targets) * len(totals)].reshape(len(targets), len(totals), -1)
    # Read backwards, the other side's first words are its last.
    for channel, shift in enumerate([0] * 6 + [is_stop * row.size, is_stop * -row.size]):
        at = channel * row.size + shift
        sums = totals.take(targets + at) - totals.take(places + at)
        np.divide(sums, divisors, out=means[:, channel])

    reaches, moved = np.log1p(np.abs(lengths[-4:])), lengths[-2] * inward
    ends = row.stretch([range(len(text)) for text in row.texts])[owners]
    described = [
        *reaches, *(marks[places] & _GAP_BITS != 0), is_stop, np.sign(moved),
        np.tanh(moved * means[-2, 0] / 8), (places == ends[:, 0]) | (places == ends[:, 1]),
        np.tanh(reaches[-1] - np.log1p(other[:, 1] - other[:, 0])[owners]), side, is_summary,
    ]  # fmt: skip
    for line, values in zip(features[-len(described) :], described, strict=True):
        line[:] = values
    return Breaks(places, stops - firsts, features.T)
