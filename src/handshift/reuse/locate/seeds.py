"""Where to look: the places in which two texts share unusually many words and phrases.

Every shared phrase is a point in the plane of the two texts, weighted by how surprising it is.
Points are summed in a sparse grid, so the work grows with the texts and not with their product.
"""

from collections.abc import Iterable, Iterator
from copy import copy

import numpy as np

from handshift.reuse.matching.keys import running_totals, sums_by_key
from handshift.reuse.matching.prepared import LONGEST_PHRASE, Prepared
from handshift.reuse.matching.runs import Box
from handshift.text.words import Indices

#: How many blocks a passage may skip in the suspicious text, and in the source.
_ROW_REACH, _COLUMN_REACH = 2, 5
#: Longer passages are found in pieces, and joined afterwards.
_MOST_WORDS_EACH_WAY = 600
_MOST_PLACES = 4
_MOST_REPEATS = 9
_LEAST_SURPRISE = 0.25


class Seeds:
    """The shared phrases: a word number in each text, and a weight."""

    def __init__(self, source: Prepared, suspicious: Prepared) -> None:
        self.source_length, self.suspicious_length = len(source), len(suspicious)
        numbers = suspicious.index.find_in(source.index)
        is_shared = numbers >= 0
        misses = np.concatenate([[True], ~is_shared[-len(suspicious) :], [True]]).nonzero()[0]
        #: No word-for-word copy is longer than this, since all its triples are shared.
        self.longest_run = int((misses[1:] - misses[:-1]).max()) + LONGEST_PHRASE - 2
        entries = (is_shared & (suspicious.surprise >= _LEAST_SURPRISE)).nonzero()[0]
        numbers = numbers[entries]
        here = suspicious.index.counts[suspicious.index.numbers[entries]]
        there = source.index.counts[numbers]
        repeats = np.minimum(here, _MOST_REPEATS) * np.minimum(there, _MOST_REPEATS)
        weights = suspicious.surprise[entries] / np.sqrt(repeats)
        kept = (weights >= _LEAST_SURPRISE).nonzero()[0]
        entries, weights = entries[kept], weights[kept]
        places, owners = source.index.occurrences(numbers[kept], _MOST_PLACES)
        self.source_words = places % len(source)
        self.suspicious_words = entries[owners] % len(suspicious)
        self.weights = weights[owners]

    def without(self, boxes: Iterable[Box]) -> "Seeds":
        """The seeds of those suspicious words that have none in the boxes."""
        starts, stops = np.zeros((2, self.suspicious_length), np.intp)
        for source, reused in boxes:
            starts[reused.start : reused.stop] = source.start
            stops[reused.start : reused.stop] = source.stop
        words = self.suspicious_words
        inside = (starts[words] <= self.source_words) & (self.source_words < stops[words])
        is_open = np.ones(self.suspicious_length, bool)
        is_open[words[inside]] = False
        rest, kept = copy(self), is_open[words]
        rest.source_words, rest.suspicious_words = self.source_words[kept], words[kept]
        rest.weights = self.weights[kept]
        return rest


class Grid:
    """Seeds in cells of so many suspicious words (rows) by so many source words (columns).

    A row is hot if three by three cells around one of its own hold `least_weight`.
    """

    def __init__(
        self, seeds: Seeds, row_words: int, column_words: int, least_weight: float
    ) -> None:
        self._seeds, self._row_words, self._column_words = seeds, row_words, column_words
        self._best_first: list[int] = []
        self._best_column: dict[int, int] = {}
        rows = seeds.suspicious_words // row_words
        # Most texts are unrelated, and have no three rows that could hold so much.
        if (
            len(rows)
            and np.convolve(np.bincount(rows, seeds.weights), [1] * 3).max() >= least_weight
        ):
            self._rank(rows, least_weight)

    def _rank(self, rows: Indices, least_weight: float) -> None:
        seeds = self._seeds
        width = seeds.source_length // self._column_words + 3
        points = rows * width + seeds.source_words // self._column_words
        cells, own = sums_by_key(points, seeds.weights)
        totals = running_totals(own)
        strong = (own >= least_weight / 5).nonzero()[0]
        around = cells[strong] + np.array([[-width], [0], [width]])
        sums = totals[cells.searchsorted(around + 2)] - totals[cells.searchsorted(around - 1)]
        weights = sums.sum(axis=0)
        hot = strong[weights >= least_weight]
        # A cell's own weight counts twice, or a passage's neighbours would look as good as it.
        weights = weights[weights >= least_weight] + own[hot]
        order = weights.argsort(kind="stable")
        rows, columns = np.divmod(cells[hot[order]], width)
        self._best_first = rows[::-1].tolist()
        self._best_column = dict(zip(rows.tolist(), columns.tolist(), strict=True))

    def boxes(self) -> Iterator[Box]:
        """Chains of hot rows, best first, passing over whatever is claimed meanwhile."""
        for row in self._best_first:
            if row in self._best_column:
                yield self._chain(row)

    def claim(self, reused: range) -> None:
        for row in range(reused.start // self._row_words, -(-reused.stop // self._row_words)):
            self._best_column.pop(row, None)

    def _chain(self, row: int) -> Box:
        left = right = self._best_column.pop(row)
        ends = []
        for step in (-1, 1):
            last = row
            for at in range(row + step, row + step * _MOST_WORDS_EACH_WAY // self._row_words, step):
                if abs(at - last) > _ROW_REACH:
                    break
                column = self._best_column.get(at)
                if column is not None and left - _COLUMN_REACH <= column <= right + _COLUMN_REACH:
                    last, left, right = at, min(left, column), max(right, column)
            ends.append(last)
        return Box(
            _words(left, right, self._column_words, self._seeds.source_length),
            _words(ends[0], ends[1], self._row_words, self._seeds.suspicious_length),
        )


def _words(first_block: int, last_block: int, block_words: int, length: int) -> range:
    half = block_words // 2
    stop = (last_block + 1) * block_words + half
    return range(max(0, first_block * block_words - half), min(length, stop))
