"""The places that a passage's edges may move to, described for a perceptron.

An end is described as a start read backwards, so that one model serves both.
"""

from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.locate.candidates import Candidate
from handshift.reuse.locate.evidence import Side, opposite
from handshift.reuse.matching.prepared import OPENS_SENTENCE
from handshift.text import words as bits
from handshift.text.words import Indices

#: How far an edge may move, in words.
REACH = 70
_SPANS = np.array([-30, -12, -4, -1, 1, 4, 12, 30])
_GAP_BITS = np.array(
    [bits.SPACE, bits.LINE, bits.STOP, bits.PAUSE, bits.SYMBOL, bits.UPPER, OPENS_SENTENCE]
)
_SWAP_RIMS = [0, 1, 2, 3, 4, 5, 7, 6]


class Breaks(NamedTuple):
    """The places that a side's edges may move to: first `start_count` starts, then the stops."""

    places: Indices
    start_count: int
    features: Floats


def breaks(candidate: Candidate, side: Side) -> Breaks:
    window, other = candidate.window, candidate.box[opposite(side)]
    part = window.parts[side]
    size = part.stop - part.start
    start, stop = candidate.box[side].start - part.start, candidate.box[side].stop - part.start
    marks = window.texts[side].gap_marks[part.start : part.stop + 1]
    plausible = (marks & ~np.uint16(bits.SPACE)) != 0
    plausible[[start, stop]] = True
    middle = (start + stop + 1) // 2
    places = plausible.nonzero()[0]
    starts = places[(places >= start - REACH) & (places < min(middle, start + REACH))]
    stops = places[(places >= max(middle, stop - REACH)) & (places <= stop + REACH)]
    places = np.append(starts, stops)
    is_stop = np.arange(len(places)) >= len(starts)
    inward = 1 - 2 * is_stop

    # Sums of evidence from each break: over fixed spans, to the next strong break on either side,
    # to the rough edge, and to the passage's far end.
    strong = np.concatenate([[0], (marks & (OPENS_SENTENCE | bits.LINE)).nonzero()[0], [size]])
    before = strong[np.maximum(strong.searchsorted(places) - 1, 0)]
    after = strong[np.minimum(strong.searchsorted(places, "right"), len(strong) - 1)]
    targets = np.column_stack([
        (places[:, None] + inward[:, None] * _SPANS).clip(0, size),
        np.where(is_stop, after, before), np.where(is_stop, before, after),
        np.where(is_stop, stop, start), np.where(is_stop, start, stop),
    ])  # fmt: skip
    totals = np.zeros((size + 1, len(_SWAP_RIMS)), np.float32)
    np.hstack([window.channels(side, other), window.rims(side, other)]).cumsum(0, out=totals[1:])
    lengths = (targets - places[:, None]).astype(np.float32)
    means = totals.take(targets, axis=0)
    means -= totals.take(places, axis=0)[:, None]
    means /= (lengths + np.sign(lengths + 0.5))[..., None]
    means[is_stop] = means[is_stop][..., _SWAP_RIMS]

    reaches = np.log1p(np.abs(lengths[:, -4:]))
    moved = lengths[:, -2] * inward
    described = [
        means.reshape(len(places), -1),
        reaches,
        marks[places, None] & _GAP_BITS != 0,
        np.column_stack([
            is_stop, np.sign(moved), np.tanh(moved * means[:, -2, 0] / 8),
            (places + part.start == 0) | (places + part.start == len(window.texts[side])),
            np.tanh(reaches[:, -1] - np.log1p(len(other))),
            np.full((len(places), 2), (side, candidate.is_summary)),
        ]),
    ]  # fmt: skip
    return Breaks(places + part.start, len(starts), np.hstack(described, dtype=np.float32))
