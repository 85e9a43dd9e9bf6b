"""Which words stand for each other.

Long exact runs are linked as they stand. The model links the rest, a tile at a time, so that the
work grows with the passages and not with their product. Last, words in the same slot are linked.
"""

from collections.abc import Iterator

import numpy as np

from handshift.reuse.edits import Link
from handshift.reuse.excerpt import Excerpt
from handshift.reuse.keys import KeyIndex
from handshift.reuse.link_features import LinkGrid
from handshift.reuse.link_model import shipped_link_model
from handshift.reuse.links import Links
from handshift.reuse.runs import exact_runs
from handshift.text.words import Indices, ngram_keys

SURE_RUN = 8
_TILE_WORDS, _BLOCK_WORDS, _TILE_BLOCKS = 240, 60, 10
_CONTEXT_WORDS = 6
_MOST_PLACES = 4


def link_words(source: Excerpt, reused: Excerpt) -> list[Link]:
    """Links in the order of the reused words. No word is in two."""
    if np.array_equal(source.words.keys, reused.words.keys):
        return [Link(range(at, at + 1), range(at, at + 1)) for at in range(len(source))]
    links = Links(source, reused)
    runs = exact_runs(source.words.keys, reused.words.keys, SURE_RUN)
    for run in sorted(runs, key=lambda run: -len(run.reused)):
        if 2 * sum(links.by_source[at] is None for at in run.source) > len(run.source):
            for old, new in zip(*run, strict=True):
                links.add(old, new)
    for rows, columns in _tiles(source, reused, links):
        model = shipped_link_model()
        beliefs = model.beliefs(LinkGrid(source, rows, reused, columns, model.paraphrases))
        links.add_likeliest(beliefs, rows, columns)
    links.fill_slots()
    return links.in_order()


def _tiles(source: Excerpt, reused: Excerpt, links: Links) -> Iterator[tuple[Indices, Indices]]:
    """Stretches of the reused words, each with the blocks of the source that it draws on."""
    tile_count = -(-len(reused) // _TILE_WORDS)
    is_short = len(source) <= _TILE_BLOCKS * _BLOCK_WORDS
    ballots = None if is_short else _Ballots(source, reused)
    for tile in range(tile_count):
        start, stop = (len(reused) * each // tile_count for each in (tile, tile + 1))
        if all(links.by_reused[start:stop]):
            continue
        columns = np.arange(max(0, start - _CONTEXT_WORDS), min(len(reused), stop + _CONTEXT_WORDS))
        rows = np.arange(len(source))
        if ballots:
            linked = [link.source.stop for link in links.by_reused[columns[0] : stop] if link]
            rows = ballots.best_blocks(start, stop, linked)
        if not all(links.by_source[row] for row in rows.tolist()):
            yield rows, columns


class _Ballots:
    """Each keyword and pair of words that is rare in the source votes for its blocks there."""

    def __init__(self, source: Excerpt, reused: Excerpt) -> None:
        self._source_length = len(source)
        self._indexes = [KeyIndex(ngram_keys(source.words.stems, n)) for n in (1, 2)]
        self._numbers = [
            KeyIndex(ngram_keys(reused.words.stems, n)).find_in(index)
            for n, index in enumerate(self._indexes, 1)
        ]

    def best_blocks(self, start: int, stop: int, linked: list[int]) -> Indices:
        # The places already linked, and those just after them, vote as well.
        places = [np.array(linked, np.intp), np.array(linked[-1:], np.intp) + _BLOCK_WORDS]
        votes = [np.ones(len(each)) for each in places]
        for index, numbers in zip(self._indexes, self._numbers, strict=True):
            shared = numbers[start:stop][numbers[start:stop] >= 0]
            found, owners = index.occurrences(shared, _MOST_PLACES)
            places.append(found)
            votes.append(1 / index.counts[shared[owners]])
        blocks, voters = np.unique(np.concatenate(places) // _BLOCK_WORDS, return_inverse=True)
        order = np.argsort(-np.bincount(voters, np.concatenate(votes)), kind="stable")
        rows = (
            np.sort(blocks[order[:_TILE_BLOCKS]])[:, None] * _BLOCK_WORDS + np.arange(_BLOCK_WORDS)
        ).ravel()
        return rows[rows < self._source_length]
