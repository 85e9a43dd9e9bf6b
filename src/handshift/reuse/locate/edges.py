"""Where a passage starts and stops.

The last matching word is seldom the last reused one. A perceptron scores every plausible break
near a rough edge by the evidence on either side of it.
"""

import numpy as np

from handshift.models.archive import Floats
from handshift.models.perceptron import Perceptron
from handshift.reuse.locate.breaks import breaks
from handshift.reuse.locate.candidates import WHOLE_SOURCE_WORDS, Candidate
from handshift.reuse.locate.evidence import REUSED, SOURCE, Side, Window, opposite
from handshift.reuse.matching.prepared import OPENS_SENTENCE
from handshift.reuse.matching.runs import Box
from handshift.text.words import LINE, Indices, Mask

#: A passage follows its source closely if this share of its triples of words is there.
CLOSE_FROM = 0.5
#: A sentence is idle below this share of its passage's odds, word for word.
IDLE_BELOW = 0.25
#: A summary that ranges over this share of a short source is of all of it.
WHOLE_FROM = 0.4
_LEAST_DRAWN = 3.5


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
    for side in (SOURCE, REUSED):
        candidate = with_side(candidate, side, _without_idle_sentences(candidate, side))
    return candidate


def _whole_sentences(words: range, window: Window, side: Side) -> range:
    """Take in a lone word that would be all that is left of its sentence."""
    marks, part = window.texts[side].gap_marks, window.parts[side]

    def widened(at: int, step: int) -> int:
        is_lone = part.start <= at + step <= part.stop and marks[at + step] & OPENS_SENTENCE
        return at + step if is_lone and not marks[at] & (OPENS_SENTENCE | LINE) else at

    return range(widened(words.start, -1), widened(words.stop, 1))


def _without_idle_sentences(candidate: Candidate, side: Side) -> range:
    """If a passage follows its source closely, an outer sentence that does not is left out."""
    words, window = candidate.box[side], candidate.window
    offset = window.parts[side].start
    channels = window.channels(side, candidate.box[opposite(side)])
    channels = channels[words.start - offset : words.stop - offset]
    firsts = _firsts(window.texts[side].opens_sentence[words.start : words.stop])
    used = (
        np.add.reduceat(channels[:, 0] - IDLE_BELOW * channels[:, 0].mean(), firsts) > 0
    ).nonzero()[0]
    if not len(used):
        return words
    start, stop = firsts[used[0]], np.append(firsts, len(words))[used[-1] + 1]
    return words[start:stop] if channels[start:stop, 5].mean() >= CLOSE_FROM else words


def _summarised(candidate: Candidate) -> range:
    """From the first sentence that a summary draws on to the last; if that is much of it, all."""
    source, part = candidate.window.texts[SOURCE], candidate.window.parts[SOURCE]
    firsts = _firsts(source.opens_sentence[part])
    channels = candidate.window.channels(SOURCE, candidate.box.reused)
    drawn = np.add.reduceat(channels[:, 1] + channels[:, 5], firsts)
    used = (drawn >= min(_LEAST_DRAWN, drawn.max())).nonzero()[0]
    bounds = np.append(firsts + part.start, part.stop)
    words = range(bounds[used[0]], bounds[used[-1] + 1])
    is_most = len(source) <= WHOLE_SOURCE_WORDS and len(words) >= WHOLE_FROM * len(source)
    return range(len(source)) if is_most else words


def _firsts(opens_sentence: Mask) -> Indices:
    """Where the sentences of a stretch start. The first may be only the end of one."""
    return np.concatenate([[True], opens_sentence[1:]]).nonzero()[0]


def _median(places: Indices, scores: Floats) -> int:
    """The place that is nearest, on average, to where the scores put the edge."""
    totals = np.exp(scores - scores.max()).cumsum()
    return int(places[totals.searchsorted(totals[-1] / 2)])


def with_side(candidate: Candidate, side: Side, words: range) -> Candidate:
    box = Box(candidate.box.source, words) if side == REUSED else Box(words, candidate.box.reused)
    return candidate._replace(box=box)
