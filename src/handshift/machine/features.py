"""The style engine's features, taken of a text that has lost its subject and its typography.

A model's training essays and a student's may share a subject, and a word processor decides how a
dash looks. Neither is evidence, so both are gone before anything is counted.
"""

import re
from collections.abc import Sequence
from itertools import compress
from zlib import crc32

import numpy as np

from handshift.languages.english.tagger import TAGS, tags_of_kept
from handshift.languages.english.tokens import TokenCoder
from handshift.models.archive import Integers
from handshift.style.features import IS_NAME, NO_FEATURE, Lexicon, previous, view_keys
from handshift.style.prose import Prose, read_prose

WORD, PAIR = "word", "word pair"
_STYLE_VIEWS = (WORD, PAIR, "sentence opener", "sentence length", "sentence commas")
VIEWS = (*_STYLE_VIEWS, "tag triple", "repeated word", "repeated pair")
#: A feature counts once in so many tokens, so that one pet phrase cannot carry a text.
MEMORY = 200

_MARKUP = frozenset("*_#~^|>\\•◦▪·")
_LINK = re.compile(r'!?\[([^\[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\)')
_DASH, _DASH_TAG = "--", TAGS.index(":")
_FULL_STOP = TAGS.index(".")
_MASKED = -1
_MOST_CAPITALISED = 0.8
#: A key leaves this many bits of an integer free, for its place in a text.
_PLACE_BITS = 27


def levelled(token: str) -> str:
    """The token without its case or spacing, and with one form for each kind of mark or number."""
    word = token.strip().lower()
    if word[0] == "-":
        return "-" if token == "-" else _DASH
    return "0" if word[0].isdigit() else "..." if word.startswith("..") else word


def without_markup(prose: Prose) -> Prose:
    """The same paragraphs, less the marks of Markdown and the bullet or number of a list item."""
    if any("](" in each or "`" in each for each in prose.typed):
        prose = read_prose([_LINK.sub(r"\1", each).replace("`", "") for each in prose.typed])
    is_kept = _describe(prose.tokens)[:, 1] == 0
    for start in prose.bounds[:-1][np.diff(prose.bounds) > 2]:
        first, second = map(levelled, prose.tokens[start : start + 2])
        opening = 2 if first == "0" and second in ".)" else first in (_DASH, "+")
        is_kept[start : start + opening] = False
    if is_kept.all():
        return prose
    tokens = list(compress(prose.tokens, is_kept))
    return Prose(
        prose.typed,
        tokens,
        np.append(0, is_kept.cumsum())[prose.bounds],
        tags_of_kept(tokens, prose.tags, is_kept),
        prose.is_word[is_kept],
        prose.is_quoted[is_kept],
    )


def is_capitalised(prose: Prose) -> bool:
    """Whether nearly every longer word has a capital, so that the tagger takes it for a name."""
    lower, other = _describe(prose.tokens)[:, 3:].sum(axis=0)
    return bool(other > _MOST_CAPITALISED * (lower + other))


def sentence_bounds(prose: Prose) -> Integers:
    """The token offsets at which sentences start, and the end. A paragraph break starts none."""
    starts = np.flatnonzero(prose.tags[:-1] == _FULL_STOP) + 1
    return np.concatenate([[0], starts, [len(prose.tags)]])


class Vocabulary:
    """The words that say little of a subject. Any other, or a name, is masked to its tag."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        rows = {word: row for row, word in enumerate(words)}
        self._rows = TokenCoder(lambda token: [rows.get(levelled(token), _MASKED)])
        masks = [f"X{number}" for number in range(len(TAGS))]
        self._described = Lexicon(self.words).describe([*words, *masks])

    def rows(self, prose: Prose) -> Integers:
        """Each token's place among the words, or -1 if it is masked."""
        return np.where(IS_NAME[prose.tags], _MASKED, self._rows(prose.tokens)[:, 0])

    def keys(self, prose: Prose) -> Integers:
        """The feature of each view that ends at each token, or NO_FEATURE: (tokens, views)."""
        word, _, is_dash = _describe(prose.tokens)[:, :3].astype(np.int64).T
        rows, tags = self.rows(prose), np.where(is_dash, _DASH_TAG, prose.tags).astype(np.int64)
        blind = self._described.take(
            np.where(rows == _MASKED, len(self.words) + tags, rows), axis=0
        )
        sort, before = (tags * 2 + (rows == _MASKED)) << 8, previous(tags)
        keys = np.column_stack(
            [
                # As one paragraph, so that a break ends no sentence.
                view_keys(blind, tags, np.array([0, len(tags)]), _STYLE_VIEWS),
                tags << 16 | before << 8 | previous(before),
                sort | _distance(word),
                sort | _distance(_hashed(word << 31 | previous(word))),
            ]
        )
        hashed = _hashed(keys * len(VIEWS) + np.arange(len(VIEWS)))
        return np.where(keys == NO_FEATURE, NO_FEATURE, hashed)

    def columns(self, prose: Prose, table: Integers) -> Integers:
        """Where each key is in a sorted table, or NO_FEATURE if it is absent or occurred lately."""
        keys = self.keys(prose)
        values, places, gaps = _occurrences(keys.ravel())
        found = table[:-1].searchsorted(values)
        counts = (table[found] == values) & (gaps >= MEMORY * len(VIEWS))
        columns = np.empty(keys.size, np.int32)
        columns[places] = np.where(counts, found, NO_FEATURE)
        return columns.reshape(keys.shape)


def _hashed(values: Integers) -> Integers:
    return (values * 0x1E3779B97F4A7C15 >> _PLACE_BITS + 1) & ((1 << 63 - _PLACE_BITS) - 1)


def _occurrences(values: Integers) -> tuple[Integers, Integers, Integers]:
    """The values in order, each with its place and how far back it last occurred.

    Packing the place into the value makes this several times as fast as a stable `argsort`.
    """
    packed = np.sort(values << _PLACE_BITS | np.arange(len(values)))
    gaps = np.diff(packed, prepend=packed[0] - (1 << _PLACE_BITS))
    values = packed >> _PLACE_BITS
    is_first = np.append(True, values[1:] != values[:-1])
    return values, packed & (1 << _PLACE_BITS) - 1, np.where(is_first, 1 << _PLACE_BITS, gaps)


def _distance(values: Integers) -> Integers:
    """How far back each value last occurred, in octaves. From 128 tokens it is as good as new."""
    _, places, gaps = _occurrences(values)
    octaves = np.empty(len(values), np.int64)
    octaves[places] = np.log2(np.minimum(gaps, 128))
    return octaves


def _codes(token: str) -> tuple[int, bool, bool, bool, bool]:
    word = levelled(token)
    is_long, is_lower = len(word) > 3 and word.isalpha(), token.islower()
    code = crc32(word.encode(errors="replace")) >> 1
    return code, word in _MARKUP, word == _DASH, is_long and is_lower, is_long and not is_lower


_describe = TokenCoder(_codes)
