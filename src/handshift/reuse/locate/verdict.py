"""What a perceptron is told of a candidate, to judge whether it is reuse or only a shared topic."""

from collections.abc import Sequence

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.locate.candidates import Candidate
from handshift.reuse.locate.evidence import REUSED, SOURCE, Side, opposite
from handshift.reuse.matching.keys import running_totals
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box, overlap
from handshift.text.words import DIGIT, UPPER, Mask

_SOURCE_PARTS = 8


def passage_features(candidate: Candidate) -> Floats:
    """Nothing here knows layout or punctuation: the verdict rests on the shared words alone."""
    source, reused = candidate.box
    sides = [_side_features(candidate, side) for side in (SOURCE, REUSED)]
    ratios = np.tanh(np.log(len(source) / len(reused)) / np.array([1, 3]))
    return np.concatenate([*sides, _order_features(candidate), ratios], dtype=np.float32)


def summary_features(candidate: Candidate, rivals: Sequence[Box], runs: Sequence[Box]) -> Floats:
    """Also how much of it the local candidates and exact runs that it touches would explain."""
    words = candidate.box.reused
    offset = candidate.window.parts[REUSED].start
    odds = candidate.window.odds(REUSED, candidate.box.source)
    odds = odds[words.start - offset : words.stop - offset]
    columns = []
    for boxes in (rivals, runs):
        largest_first = sorted(boxes, key=lambda box: -overlap(box.reused, words))
        unexplained = np.ones(len(words), bool)
        for some in (largest_first[:1], largest_first[1:]):
            for _, part in some:
                unexplained[max(0, part.start - words.start) : part.stop - words.start] = False
            sizes = [odds[unexplained].sum() / 8, sum(len(box.reused) for box in some) / 16]
            columns += [unexplained.mean(), *np.arcsinh(sizes)]
        columns.append(np.log1p(len(boxes)))
    return np.append(passage_features(candidate), np.array(columns, np.float32))


def _side_features(candidate: Candidate, side: Side) -> Floats:
    """The evidence inside the passage, in sum and on average, and that in the words around it."""
    window, words = candidate.window, candidate.box[side]
    channels = window.channels(side, candidate.box[opposite(side)])
    offset = window.parts[side].start
    inside = channels[words.start - offset : words.stop - offset]
    sums = inside.sum(axis=0)
    around = (channels.sum(axis=0) - sums) / (len(channels) - len(words) + 20)
    fours = inside[:-1, 5] * inside[1:, 5]
    sixes = fours[:-2] * fours[2:]
    # How evenly the matches are spread: a summary's cover its source, and a copy's do not.
    totals = running_totals(inside[:, 4])
    ends = totals[np.arange(_SOURCE_PARTS + 1) * len(words) // _SOURCE_PARTS]
    parts = ends[1:] - ends[:-1]
    spread = np.sort(parts)[::-1].cumsum()[[0, 1, 3]] / (totals[-1] + 1)
    counts = np.append(sums, [fours.sum(), sixes.sum(), len(words)])
    topical = _topic_features(window.texts[side], words, inside[:, 1] > 0, inside[:, 4] > 0)
    return np.concatenate(
        [np.arcsinh(counts / 2), counts[:-1] / len(words), around, spread, topical]
    )


def _topic_features(text: Prepared, words: range, keywords: Mask, pairs: Mask) -> Floats:
    """Whether the matched keywords and pairs are this passage's own, or are all over its text."""
    numbers = text.index.numbers.reshape(-1, len(text))[:, words.start : words.stop]
    repeats, pair_repeats = (
        text.index.counts[numbers[0, keywords]],
        text.index.counts[numbers[1, pairs]],
    )
    names = text.words.initials[words.start : words.stop][keywords] & (UPPER | DIGIT)
    sums = [
        (1 / repeats).sum(),
        np.log(repeats).sum(),
        text.rarity[words.start : words.stop][keywords].sum(),
        np.count_nonzero(names),
    ]
    others = [
        np.arcsinh((repeats == 1).sum() / 2),
        (1 / pair_repeats).sum() / (len(pair_repeats) + 1),
    ]
    return np.append(np.divide(sums, len(repeats) + 1), others)


def _order_features(candidate: Candidate) -> Floats:
    """Whether the words and pairs that each side has once follow each other in the same order."""
    old, new = (candidate.window.stems(side, candidate.box[side]) for side in (SOURCE, REUSED))
    features = []
    for row in range(2):
        size = max(old[row].max(), new[row].max()) + 1
        once = (np.bincount(old[row], minlength=size) == 1) & (
            np.bincount(new[row], minlength=size) == 1
        )
        place = np.zeros(size, np.intp)
        place[old[row]] = np.arange(old.shape[1])
        here = once[new[row]].nonzero()[0]
        there = place[new[row][here]]
        steps = there[1:] - there[:-1]
        drift = np.abs(steps - (here[1:] - here[:-1]))
        kinds = steps > 0, drift <= 3, (drift <= 8) & (drift > 0)
        counts = np.array([np.count_nonzero(kind) for kind in kinds])
        features += [counts / (len(here) + 2), np.arcsinh(counts / 2)]
    return np.concatenate(features)
