"""Where to look: the places in which two texts share unusually many words and phrases.

Every shared phrase is a point in the plane of the two texts, weighted by how surprising it is.
Points are summed in a sparse grid, so the work grows with the texts and not with their product.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.matching.keys import running_totals, sums_by_key
from handshift.reuse.matching.prepared import LONGEST_PHRASE, Prepared
from handshift.reuse.matching.runs import Box
from handshift.text.words import Indices, Mask

#: How many blocks a passage may skip in the suspicious text, and in the source.
_ROW_REACH, _COLUMN_REACH = 2, 5
#: Longer passages are found in pieces, and joined afterwards.
_MOST_WORDS_EACH_WAY = 600
_MOST_PLACES = 4
_MOST_REPEATS = 9
_LEAST_SURPRISE = 0.25
_THREE = np.ones(3)


class Seeds:
    """The phrases that two texts share: a word number in each text, and a weight."""

    def __init__(self, source: Prepared, suspicious: Prepared) -> None:
        self.texts = source, suspicious
        self._numbers = numbers = suspicious.index.find_in(source.index)
        entries = ((numbers >= 0) & (suspicious.surprise >= _LEAST_SURPRISE)).nonzero()[0]
        numbers = numbers[entries]
        here, there = suspicious.repeats.take(entries), source.index.counts[numbers]
        repeats = np.minimum(here, _MOST_REPEATS) * np.minimum(there, _MOST_REPEATS)
        weights = suspicious.surprise[entries] / np.sqrt(repeats)
        kept = (weights >= _LEAST_SURPRISE).nonzero()[0]
        places, owners = source.index.occurrences(numbers[kept], _MOST_PLACES)
        kept = kept[owners]
        self.source_words = places % len(source)
        self.suspicious_words = entries[kept] % len(suspicious)
        self.weights = weights[kept]

    @cached_property
    def shared(self) -> tuple[Indices, Indices]:
        """Each text's `phrases`, as numbers that both use. One that the other lacks is -1."""
        index = self.texts[0].index
        kept = np.full(len(index.counts) + 1, -1)
        kept[self._numbers] = self._numbers
        old, new = kept.take(index.numbers), self._numbers
        return old.reshape(LONGEST_PHRASE, -1), new.reshape(LONGEST_PHRASE, -1)

    def may_have_run(self, words: int) -> bool:
        """Whether a word-for-word copy can be this long: all its triples must be shared."""
        is_shared = self._numbers[-len(self.texts[1]) :] >= 0
        return b"\1" * (words - LONGEST_PHRASE + 1) in is_shared.tobytes()

    def outside(self, boxes: Iterable[Box]) -> Mask:
        """Which seeds are of those suspicious words that have none in the boxes."""
        starts, stops = np.zeros((2, len(self.texts[1])), np.intp)
        for source, reused in boxes:
            starts[reused.start : reused.stop] = source.start
            stops[reused.start : reused.stop] = source.stop
        words = self.suspicious_words
        inside = (starts[words] <= self.source_words) & (self.source_words < stops[words])
        is_open = np.ones(len(starts), bool)
        is_open[words[inside]] = False
        return np.asarray(is_open[words])


class Grid:
    """Seeds in cells of so many suspicious words (rows) by so many source words (columns).

    A row is hot if three by three cells around one of its own hold `least_weight`. Words that have
    seeds in a `taken` box are left out.
    """

    def __init__(
        self, seeds: Seeds, row_words: int, column_words: int, least_weight: float,
        taken: Sequence[Box] = (),
    ) -> None:  # fmt: skip
        self.seeds, self._row_words, self._column_words = seeds, row_words, column_words
        self._worst_first: list[int] = []
        self._best_column: dict[int, int] = {}
        kept = seeds.outside(taken) if taken else slice(None)
        rows, weights = seeds.suspicious_words[kept] // row_words, seeds.weights[kept]
        # Most texts are unrelated, and have no three rows that could hold so much.
        if (
            len(rows)
            and np.correlate(np.bincount(rows, weights), _THREE, "full").max() >= least_weight
        ):
            self._rank(rows, seeds.source_words[kept] // column_words, weights, least_weight)

    def _rank(self, rows: Indices, columns: Indices, weights: Floats, least_weight: float) -> None:
        width = len(self.seeds.texts[0]) // self._column_words + 3
        cells, own = sums_by_key(rows * width + columns, weights)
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
        self._worst_first = rows.tolist()
        self._best_column = dict(zip(self._worst_first, columns.tolist(), strict=True))

    def best_box(self) -> Box | None:
        """The best chain of hot rows that was neither given before nor claimed."""
        while self._worst_first:
            if (row := self._worst_first.pop()) in self._best_column:
                return self._chain(row)
        return None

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
            _words(left, right, self._column_words, len(self.seeds.texts[0])),
            _words(ends[0], ends[1], self._row_words, len(self.seeds.texts[1])),
        )


def _words(first_block: int, last_block: int, block_words: int, length: int) -> range:
    half = block_words // 2
    stop = (last_block + 1) * block_words + half
    return range(max(0, first_block * block_words - half), min(length, stop))
