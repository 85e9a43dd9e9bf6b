"""Where a passage starts and stops.

The last matching word is seldom the last reused one. A perceptron scores every plausible break
near a rough edge by the evidence on either side of it. An end is read as a start backwards.
"""

from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats
from handshift.models.perceptron import Perceptron
from handshift.reuse.candidates import WHOLE_SOURCE_WORDS, Candidate
from handshift.reuse.evidence import REUSED, SOURCE, Side, Window, opposite
from handshift.reuse.prepared import OPENS_SENTENCE
from handshift.reuse.runs import Box
from handshift.text import words as bits
from handshift.text.words import Indices

#: How far an edge may move, in words.
REACH = 70
#: A summary that ranges over this share of a short source is of all of it.
WHOLE_FROM = 0.4
_LEAST_DRAWN = 3.5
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


def fit_edges(candidate: Candidate, scorer: Perceptron) -> Candidate:
    """Each side in turn, since a better edge on one side is better evidence for the other."""
    for side in (REUSED,) if candidate.is_summary else (SOURCE, REUSED):
        places, start_count, features = breaks(candidate, side)
        scores = scorer(features)[:, 0]
        start = _median(places[:start_count], scores[:start_count])
        stop = _median(places[start_count:], scores[start_count:])
        words = _whole_sentences(range(start, stop), candidate.window, side)
        candidate = with_side(candidate, side, words)
    if candidate.is_summary:
        return with_side(candidate, SOURCE, _summarised(candidate))
    return candidate


def _whole_sentences(words: range, window: Window, side: Side) -> range:
    """Take in a lone word that would be all that is left of its sentence."""
    marks, part = window.texts[side].gap_marks, window.parts[side]

    def widened(at: int, step: int) -> int:
        is_lone = part.start <= at + step <= part.stop and marks[at + step] & OPENS_SENTENCE
        return at + step if is_lone and not marks[at] & (OPENS_SENTENCE | bits.LINE) else at

    return range(widened(words.start, -1), widened(words.stop, 1))


def _summarised(candidate: Candidate) -> range:
    """From the first sentence that a summary draws on to the last; if that is much of it, all."""
    source, part = candidate.window.texts[SOURCE], candidate.window.parts[SOURCE]
    firsts = np.union1d(0, source.opens_sentence[part].nonzero()[0])
    channels = candidate.window.channels(SOURCE, candidate.box.reused)
    drawn = np.add.reduceat(channels[:, 1] + channels[:, 5], firsts)
    used = (drawn >= min(_LEAST_DRAWN, drawn.max())).nonzero()[0]
    bounds = np.append(firsts + part.start, part.stop)
    words = range(bounds[used[0]], bounds[used[-1] + 1])
    is_most = len(source) <= WHOLE_SOURCE_WORDS and len(words) >= WHOLE_FROM * len(source)
    return range(len(source)) if is_most else words


def with_side(candidate: Candidate, side: Side, words: range) -> Candidate:
    box = Box(candidate.box.source, words) if side == REUSED else Box(words, candidate.box.reused)
    return candidate._replace(box=box)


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
    means = (totals[targets] - totals[places, None]) / (lengths + np.sign(lengths + 0.5))[..., None]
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


def _median(places: Indices, scores: Floats) -> int:
    """The place that is nearest, on average, to where the scores put the edge."""
    totals = np.exp(scores - scores.max()).cumsum()
    return int(places[totals.searchsorted(totals[-1] / 2)])
