"""Where to look for rewording: neighbouring sentences whose best matches are neighbours too."""

from collections.abc import Iterator

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box
from handshift.text.words import Indices, Mask

#: What sentences on one subject reach by chance, and the sum above it that is worth a look.
CHANCE_COSINE, LEAST_SUPPORT = 0.45, 0.4
#: Support comes from this many sentences on either side, matched this near in the source.
_REACH, _SOURCE_REACH = 2, 4
#: The sentences that a window has beyond its supported ones, and the most of those each way.
_MARGIN, _MOST_EACH_WAY = 3, 8
_FULL_SENTENCE_WORDS = 12
_ROWS_AT_ONCE = 256
#: A source with more sentences is searched only where it has a sentence's rare words.
_WHOLE_SOURCE_SENTENCES = 4096
_MOST_PLACES = 12


def windows(source: Prepared, suspicious: Prepared, copied: Mask) -> Iterator[Box]:
    """Boxes of sentences, best first, that hold a supported sentence which is not `copied`."""
    count = len(suspicious.meaning)
    columns, gains = _best_matches(source, suspicious)
    support = gains.copy()
    for step in range(1, _REACH + 1):
        near = np.abs(columns[step:] - columns[:-step]) <= _SOURCE_REACH
        support[step:] += near * gains[:-step]
        support[:-step] += near * gains[step:]
    is_hot = (support >= LEAST_SUPPORT) & (gains > 0)
    hot, is_open = is_hot.nonzero()[0], is_hot & ~copied
    hot = hot[(-support[hot] - gains[hot]).argsort(kind="stable")]
    unseen = dict(zip(hot.tolist(), columns[hot].tolist(), strict=True))
    while unseen:
        old, new = _grown(next(iter(unseen)), unseen)
        rows = range(max(0, new.start - _MARGIN), min(count, new.stop + _MARGIN))
        if is_open[new.start : new.stop].any():
            stop = min(len(source.meaning), old.stop + _MARGIN)
            yield Box(range(max(0, old.start - _MARGIN), stop), rows)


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


def _best_matches(source: Prepared, suspicious: Prepared) -> tuple[Indices, Floats]:
    """For each suspicious sentence, the nearest in the source and how far it passes chance."""
    old, new = source.meaning, suspicious.meaning
    columns, cosines = np.zeros(len(new), np.intp), np.zeros(len(new), np.float32)
    for first in range(0, len(new), _ROWS_AT_ONCE):
        rows = range(first, min(first + _ROWS_AT_ONCE, len(new)))
        rivals = np.arange(len(old))
        if len(old) > _WHOLE_SOURCE_SENTENCES:
            rivals = _sharing_rare_words(source, suspicious, new.words(rows))
        products = new.vectors[first : rows.stop] @ old.vectors.take(rivals, axis=0).T
        best = products.argmax(axis=1)
        columns[first : rows.stop] = rivals[best]
        cosines[first : rows.stop] = products[np.arange(len(rows)), best]
    fullness = np.minimum(np.minimum(new.sizes, old.sizes[columns]) / _FULL_SENTENCE_WORDS, 1)
    return columns, np.maximum(cosines - CHANCE_COSINE, 0) * fullness


def _sharing_rare_words(source: Prepared, suspicious: Prepared, words: range) -> Indices:
    """The source's sentences in or beside which these words occur, if they do so seldom."""
    numbers = source.index.numbers_of(suspicious.words.stems[words.start : words.stop])
    numbers = numbers[numbers >= 0]
    rare = numbers[source.index.counts[numbers] <= _MOST_PLACES]
    places, _ = source.index.occurrences(np.unique(rare), _MOST_PLACES)
    sentences = source.meaning.bounds.searchsorted(np.append(places % len(source), 0), "right") - 1
    return np.unique((sentences + np.array([[-1], [0], [1]])).clip(0, len(source.meaning) - 1))
