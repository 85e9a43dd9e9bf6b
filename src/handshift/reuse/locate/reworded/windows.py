"""Where to look for rewording: neighbouring sentences whose best matches are neighbours too.

Judging a window is slow, so this cheap look has to rule out nearly all of a text.
"""

from collections.abc import Iterator

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.locate.seeds import Seeds
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box
from handshift.text.words import Indices, Mask

#: What sentences on one subject reach by chance. A sentence gains by passing it.
CHANCE_COSINE = 0.55
#: It gains too by the seeds that it shares with its match, up to a limit.
_PER_SEED, _MOST_SEEDS, _MOST_GAIN = 0.15, 4, 0.5
#: Support comes from this many sentences on either side, matched this near in the source.
_REACH, _SOURCE_REACH = 2, 4
#: A window grows over sentences with this much support.
_SUPPORT_TO_GROW = 0.25
#: The sentences that a window has beyond its supported ones, and the most of those each way.
_MARGIN, _MOST_EACH_WAY = 3, 8
_FULL_SENTENCE_WORDS = 12
_ROWS_AT_ONCE = 256
#: A source with more sentences is searched only where it has a sentence's rare words.
_WHOLE_SOURCE_SENTENCES = 4096
_MOST_PLACES = 12


def windows(seeds: Seeds, copied: Mask, least_support: float) -> Iterator[Box]:
    """Boxes of sentences, best first, around those that have support apart from `copied` ones."""
    source, suspicious = seeds.texts
    columns, gains = _best_matches(source, suspicious, seeds)
    uncopied = gains * ~copied
    if uncopied.max() * (2 * _REACH + 1) < least_support:
        return
    support = _support(columns, uncopied)
    starts = (support >= least_support).nonzero()[0]
    if not len(starts):
        return
    hot = (_support(columns, gains) >= _SUPPORT_TO_GROW).nonzero()[0]
    unseen = dict(zip(hot.tolist(), columns[hot].tolist(), strict=True))
    for row in starts[(-support - gains)[starts].argsort(kind="stable")].tolist():
        if row in unseen:
            old, new = _grown(row, unseen)
            yield Box(_widened(old, len(source.meaning)), _widened(new, len(suspicious.meaning)))


def _support(columns: Indices, gains: Floats) -> Floats:
    """A sentence's gain, and that of the neighbours which match other sentences near its match."""
    support = gains.copy()
    for step in range(1, _REACH + 1):
        apart = np.abs(columns[step:] - columns[:-step])
        near = (apart > 0) & (apart <= _SOURCE_REACH)
        support[step:] += near * gains[:-step]
        support[:-step] += near * gains[step:]
    return support * (gains > 0)


def _widened(sentences: range, count: int) -> range:
    return range(max(0, sentences.start - _MARGIN), min(count, sentences.stop + _MARGIN))


def _grown(row: int, unseen: dict[int, int]) -> Box:
    """Take a supported sentence out of `unseen`, with those around it that match nearby."""
    left = right = unseen.pop(row)
    ends = []
    for step in (-1, 1):
        last = row
        for at in range(row + step, row + step * _MOST_EACH_WAY, step):
            if abs(at - last) > _REACH + 1:
                break
            if at in unseen and left - _SOURCE_REACH <= unseen[at] <= right + _SOURCE_REACH:
                column = unseen.pop(at)
                last, left, right = at, min(left, column), max(right, column)
        ends.append(last)
    return Box(range(left, right + 1), range(ends[0], ends[1] + 1))


def _best_matches(source: Prepared, suspicious: Prepared, seeds: Seeds) -> tuple[Indices, Floats]:
    """For each suspicious sentence, the nearest in the source and how far it passes chance."""
    old, new = source.meaning, suspicious.meaning
    columns, cosines = np.zeros(len(new), np.intp), np.zeros(len(new), np.float32)
    for first in range(0, len(new), _ROWS_AT_ONCE):
        part = slice(first, first + _ROWS_AT_ONCE)
        rivals, vectors = np.arange(len(old)), old.vectors
        if len(old) > _WHOLE_SOURCE_SENTENCES:
            rivals = _sharing_rare_words(source, suspicious, new.words(range(len(new))[part]))
            vectors = vectors[rivals]
        products = new.vectors[part] @ vectors.T
        best = products.argmax(axis=1)
        columns[part] = rivals[best]
        # A match counts for less if another sentence has a better claim to it.
        cosines[part] = 2 * products[np.arange(len(best)), best] - products.max(axis=0)[best]
    fullness = np.minimum(np.minimum(new.sizes, old.sizes[columns]) / _FULL_SENTENCE_WORDS, 1)
    rows = new.numbers[seeds.suspicious_words]
    shared = np.bincount(
        rows, seeds.weights * (old.numbers[seeds.source_words] == columns[rows]), len(new)
    )
    gains = (cosines - CHANCE_COSINE) * fullness + _PER_SEED * np.minimum(shared, _MOST_SEEDS)
    return columns, gains.clip(0, _MOST_GAIN)


def _sharing_rare_words(source: Prepared, suspicious: Prepared, words: range) -> Indices:
    """The source's sentences in or beside which these words occur, if they do so seldom."""
    numbers = source.index.numbers_of(suspicious.words.stems[words.start : words.stop])
    numbers = numbers[numbers >= 0]
    rare = numbers[source.index.counts[numbers] <= _MOST_PLACES]
    places, _ = source.index.occurrences(np.unique(rare), _MOST_PLACES)
    sentences = source.meaning.numbers[np.append(places % len(source), 0)]
    return np.unique((sentences + np.array([[-1], [0], [1]])).clip(0, len(source.meaning) - 1))
