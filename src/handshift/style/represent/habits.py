"""A writer's countable habits: words, masked word pairs, punctuation and the build of sentences.

Every habit belongs to the token at which it ends, so the counts of a passage are the sum of its
paragraphs'. Nouns and uncommon words are masked to their tags in most views, and names in all.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from handshift.languages.english.tagger import TAGS
from handshift.languages.english.tokens import shape, token_coder
from handshift.models.archive import Integers
from handshift.style.prose import Prose

#: Each view of the text, and how many of its most widely shared habits a model keeps.
VIEWS = {
    "word": 3000,
    "word pair": 2000,
    "masked word": 1400,
    "masked pair": 4600,
    "ending": 300,
    "shape": 60,
    "shape pair": 140,
    "shape triple": 220,
    "rarity and length": 90,
    "rarity and tag": 170,
    "sentence opener": 130,
    "opening tags": 120,
    "sentence length": 20,
    "sentence commas": 50,
}
#: Words up to this rank stay unmasked, unless they are nouns.
COMMON_WORDS = 1000
NO_HABIT = -1

_IS_NAME = np.isin(TAGS, ["NNP", "NNPS"])
_IS_NOUN = np.isin(TAGS, ["NN", "NNS"]) | _IS_NAME
_FULL_STOP, _COMMA = TAGS.index("."), TAGS.index(",")
_VIEW_BITS = 4
_SLOT_BITS, _SHARED_SLOT = 18, -2


class Lexicon:
    """Words ranked by how many writers use them. A misspelling is rarer than any of them."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        ranks = {word: rank for rank, word in enumerate(words)}
        self.describe = token_coder(lambda token: _describe(token, ranks))


def _describe(token: str, ranks: Mapping[str, int]) -> tuple[int, ...]:
    written = token.strip()
    lower, is_word = written.lower(), written[0].isalnum()
    rank = ranks.get(lower, 1 << 16)
    # The space before a punctuation mark is the writer's own.
    outline = token[: -len(written)] + (shape(written) if is_word else written)
    texts = (lower, written if is_word else token, outline, lower[-3:])
    hashes = (crc32(text.encode(errors="replace")) >> 1 for text in texts)
    return *hashes, rank < COMMON_WORDS, max(rank, 32).bit_length(), min(len(lower), 14) // 2


def habit_keys(prose: Prose, lexicon: Lexicon) -> Integers:
    """The habit of each view that ends at each token, or NO_HABIT: (tokens, views)."""
    if not prose.tokens:
        return np.zeros((0, len(VIEWS)), np.int64)
    described = lexicon.describe(prose.tokens).astype(np.int64)
    lower, written, outline, ending, is_common, rarity, length = described.T
    tags = prose.tags.astype(np.int64)
    is_name = _IS_NAME[tags]
    masked = np.where((is_common > 0) & ~_IS_NOUN[tags], written, tags)
    unnamed = np.where(is_name, tags, written)

    ends = np.union1d(np.flatnonzero(tags == _FULL_STOP), prose.bounds[prose.bounds > 0] - 1)
    starts = np.append(0, ends[:-1] + 1)
    size = (3 * np.log2(ends - starts + 2)).astype(np.int64)
    commas = np.minimum(np.add.reduceat(tags == _COMMA, starts, dtype=np.int64), 5)

    def only(places: Integers, values: Integers) -> Integers:
        keys = np.full(len(tags), NO_HABIT)
        keys[places] = values
        return keys

    views = (
        np.where(is_name, NO_HABIT, lower),
        _joined(_before(unnamed), unnamed),
        _joined(masked, tags),
        _joined(_before(masked), masked),
        np.where(is_name | (is_common > 0), NO_HABIT, ending),
        outline,
        _joined(_before(outline), outline),
        _joined(_before(_joined(_before(outline), outline)), outline),
        _joined(rarity, length),
        _joined(rarity, tags),
        only(starts, masked[starts]),
        only(starts, _joined(tags[starts], tags[np.minimum(starts + 1, ends)])),
        only(ends, size),
        only(ends, _joined(size // 2, commas)),
    )
    keys = np.stack(views, axis=1)
    return np.where(keys == NO_HABIT, NO_HABIT, keys << _VIEW_BITS | np.arange(len(VIEWS)))


def view_of(keys: Integers) -> Integers:
    """Each key's position in VIEWS."""
    return keys & ((1 << _VIEW_BITS) - 1)


def _before(values: Integers) -> Integers:
    return np.append(0, values[:-1])


def _joined(first: Integers, second: Integers) -> Integers:
    return (first * 2654435761 + second) & ((1 << 52) - 1)


def _slot(keys: Integers) -> Integers:
    return (keys * 0x1E3779B97F4A7C15 >> 64 - _SLOT_BITS) & ((1 << _SLOT_BITS) - 1)


@dataclass(frozen=True)
class Habits:
    """The habits that a model counts. `keys` is sorted, and a key's position is its column."""

    lexicon: Lexicon
    keys: Integers

    def columns(self, prose: Prose) -> Integers:
        """The column of each view's habit at each token, or NO_HABIT: (tokens, views)."""
        found = habit_keys(prose, self.lexicon)
        places = self._slots.take(_slot(found))
        is_shared = places == _SHARED_SLOT
        places[is_shared] = np.searchsorted(self.keys[:-1], found[is_shared])
        return np.where(self.keys.take(places) == found, places, np.int16(NO_HABIT))

    @cached_property
    def _slots(self) -> Integers:
        """A hash table of the columns, which spares nearly every key a search."""
        table, slots = np.zeros(1 << _SLOT_BITS, np.int16), _slot(self.keys)
        table[slots] = np.arange(len(slots))
        table[np.flatnonzero(np.bincount(slots) > 1)] = _SHARED_SLOT
        return table

    def tally(self, columns: Integers, bounds: Integers) -> csr_array:
        """How often each habit occurs between each two token offsets: (passages, habits).

        Each occurrence is an entry of its own, until `toarray` or `sum_duplicates` adds them up.
        """
        is_habit = columns != NO_HABIT
        rows = np.append(0, is_habit.sum(axis=1).cumsum())[bounds]
        found = columns[is_habit][rows[0] : rows[-1]].astype(np.int32)
        return csr_array(
            (np.ones(len(found), np.float32), found, (rows - rows[0]).astype(np.int32)),
            (len(bounds) - 1, len(self.keys)),
        )

    def count(self, prose: Prose) -> csr_array:
        """The counts of each paragraph: (paragraphs, habits)."""
        return self.tally(self.columns(prose), prose.bounds)
