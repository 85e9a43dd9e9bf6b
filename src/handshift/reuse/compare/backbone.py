"""The equal words that two passages have in the same order.

A refrain matches in many places. Aligning the passages from end to end says which of those keeps
the order. Long passages are first cut at phrases that each has only once, so that the work grows
with their length and not with its square.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import lt

import numpy as np
from rapidfuzz.distance import Levenshtein

from handshift.reuse.matching.keys import KeyIndex
from handshift.reuse.matching.runs import Box
from handshift.text.words import Keys, ngram_keys

_ANCHOR_WORDS, _WORDS_PER_ANCHOR = 5, 64
_LONGEST_PIECE = 4000


def runs_in_order(source: Keys, reused: Keys) -> list[Box]:
    """The runs of equal words that a shortest edit script without moves would keep."""
    numbers = KeyIndex(np.append(source, reused)).numbers.tolist()
    old, new = numbers[: len(source)], numbers[len(source) :]
    runs: list[Box] = []
    for (top, left), (bottom, right) in pairwise(_cuts(source, reused)):
        for block in Levenshtein.editops(old[top:bottom], new[left:right]).as_matching_blocks()[
            :-1
        ]:
            size, row, column = block.size, top + block.a, left + block.b
            goes_on = runs and (runs[-1].source.stop, runs[-1].reused.stop) == (row, column)
            earlier = len(runs.pop().source) if goes_on else 0
            runs.append(
                Box(range(row - earlier, row + size), range(column - earlier, column + size))
            )
    return runs


def needs_no_move(source: Keys, reused: Keys) -> bool:
    """Whether the reused words that the source has at all stand there in the same order."""
    remaining = iter(source.tolist())
    return all(key in remaining for key in reused[np.isin(reused, source)].tolist())


def longest_rising(values: Sequence[int]) -> set[int]:
    """The positions of a longest rising subsequence, by patience sorting."""
    if all(map(lt, values, values[1:])):
        return set(range(len(values)))
    tops: list[int] = []
    top_positions: list[int] = []
    previous = []
    for position, value in enumerate(values):
        pile = bisect_left(tops, value)
        previous.append(top_positions[pile - 1] if pile else -1)
        tops[pile : pile + 1], top_positions[pile : pile + 1] = [value], [position]
    chosen = set()
    position = top_positions[-1] if values else -1
    while position >= 0:
        chosen.add(position)
        position = previous[position]
    return chosen


def _cuts(source: Keys, reused: Keys) -> Iterator[tuple[int, int]]:
    """Rising pairs of places, from the passages' starts to their ends."""
    anchors = _anchors(source, reused) if max(len(source), len(reused)) > _LONGEST_PIECE else []
    end = len(source), len(reused)
    for (top, left), (bottom, right) in pairwise([(0, 0), *anchors, end]):
        count = min(bottom - top, right - left) // _LONGEST_PIECE + 1
        for piece in range(count):
            yield top + (bottom - top) * piece // count, left + (right - left) * piece // count
    yield end


def _anchors(source: Keys, reused: Keys) -> list[tuple[int, int]]:
    old, new = (KeyIndex(ngram_keys(keys, _ANCHOR_WORDS)) for keys in (source, reused))
    numbers = new.find_in(old)
    columns = (numbers >= 0).nonzero()[0]
    columns = columns[(old.counts[numbers[columns]] == 1) & (new.counts[new.numbers[columns]] == 1)]
    columns = columns[np.unique(columns // _WORDS_PER_ANCHOR, return_index=True)[1]]
    rows = old.places[old.firsts[numbers[columns]]].tolist()
    return [(rows[at], int(columns[at])) for at in sorted(longest_rising(rows))]
