"""Cutting two long passages into pieces that are small enough for the word linker's model."""

from collections.abc import Iterator, Sequence

import numpy as np

from handshift.reuse.compare.edits import Link
from handshift.reuse.compare.excerpt import Excerpt
from handshift.reuse.compare.link_features import Pairs
from handshift.reuse.compare.links import Links
from handshift.reuse.matching.keys import KeyIndex
from handshift.text.words import Indices, ngram_keys

_TILE_WORDS, _BLOCK_WORDS, _MOST_BLOCKS = 120, 40, 12
#: A block needs this share of the best one's votes.
_LEAST_VOTES = 0.08
_CONTEXT_WORDS = 4
_MOST_PLACES = 4
#: In a passage as long as a book, a stretch with fewer unlinked words is left to the plain rules.
BOOK_WORDS, _LEAST_OPEN_IN_BOOK = 20_000, 24


def tiles(source: Excerpt, reused: Excerpt, links: Links) -> Iterator[Pairs]:
    """The unlinked words of each reused stretch, and of the source's blocks that it draws on."""
    ballots = _Ballots(source, reused)
    count = -(-len(reused) // _TILE_WORDS)
    for tile in range(count):
        start, stop = (len(reused) * each // count for each in (tile, tile + 1))
        if (
            len(reused) > BOOK_WORDS
            and links.by_reused[start:stop].count(None) < _LEAST_OPEN_IN_BOOK
        ):
            continue
        columns = _with_context(range(start, stop), links.by_reused)
        if len(columns):
            near = links.by_reused[max(0, start - _CONTEXT_WORDS) : stop]
            blocks = ballots.best_blocks(start, stop, [link.source.stop for link in near if link])
            words = (blocks[:, None] * _BLOCK_WORDS + np.arange(_BLOCK_WORDS)).ravel()
            rows = _with_context(words[words < len(source)].tolist(), links.by_source)
            if len(rows):
                yield rows, columns


def _with_context(words: Sequence[int], linked: Sequence[Link | None]) -> Indices:
    unlinked = np.array([word for word in words if not linked[word]], np.intp)
    near = unlinked[:, None] + np.arange(-_CONTEXT_WORDS, _CONTEXT_WORDS + 1)
    return np.unique(near.clip(0, len(linked) - 1))


class _Ballots:
    """Each word and pair of words votes for its blocks in the source, the more the rarer it is."""

    def __init__(self, source: Excerpt, reused: Excerpt) -> None:
        self._indexes = [KeyIndex(ngram_keys(source.words.stems, n)) for n in (1, 2)]
        self._numbers = [
            KeyIndex(ngram_keys(reused.words.stems, n)).find_in(index)
            for n, index in enumerate(self._indexes, 1)
        ]

    def best_blocks(self, start: int, stop: int, linked: list[int]) -> Indices:
        # The places already linked vote as well, and so does the stretch after them.
        places = [
            np.array(linked + [at + _BLOCK_WORDS for at in linked[-_CONTEXT_WORDS:]], np.intp)
        ]
        votes = [np.ones(len(places[0]))]
        for index, numbers in zip(self._indexes, self._numbers, strict=True):
            shared = numbers[start:stop][numbers[start:stop] >= 0]
            found, owners = index.occurrences(shared, _MOST_PLACES)
            places.append(found)
            votes.append(1 / index.counts[shared[owners]])
        blocks, voters = np.unique(np.concatenate(places) // _BLOCK_WORDS, return_inverse=True)
        totals = np.bincount(voters, np.concatenate(votes))
        best = np.argsort(-totals, kind="stable")[:_MOST_BLOCKS]
        return np.sort(blocks[best[totals[best] >= _LEAST_VOTES * totals.max(initial=0)]])
