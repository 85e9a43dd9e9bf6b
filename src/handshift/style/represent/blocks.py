"""Habits of any language, counted in equal blocks of a long text.

A habit belongs to the token at which it ends. Names are masked in every view, and uncommon words
are cut to their last letters in most, so that little of the subject is left. A habit that recurs
within a block counts for less each time, since words come in bursts.
"""

from collections.abc import Collection, Iterable
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from handshift.languages.generic.tokens import SENTENCE_ENDS, Tokens
from handshift.models.archive import Integers

VIEWS = ("word", "pair", "masked pair", "masked triple", "ending", "beginning", "sentence")
BLOCK = 256
NO_HABIT = -1
_VIEW_BITS = 3
_NAME = "<name>"


def habit_keys(tokens: Tokens, common: Collection[str]) -> Integers:
    """The habit of each view that ends at each token, or NO_HABIT: (tokens, views)."""
    forms = [_NAME if name else f for f, name in zip(tokens.forms, tokens.is_name, strict=True)]
    is_common = np.array([form in common for form in forms], bool) | ~tokens.is_word
    is_open = (~is_common & ~tokens.is_name)[tokens.ids]

    def hashed(texts: Iterable[str]) -> Integers:
        return np.array([crc32(text.encode()) for text in texts], np.int64)[tokens.ids]

    word = hashed(forms)
    masked = np.where(is_open, hashed("-" + form[-2:] for form in forms), word)
    blank = np.where(is_common[tokens.ids], word, 1)
    ends = np.flatnonzero(np.isin(tokens.forms, SENTENCE_ENDS)[tokens.ids])
    sentence = np.full(len(word), NO_HABIT)
    sentence[ends] = 3 * np.log2(np.diff(ends, prepend=-1) + 1)
    views = (
        np.where(tokens.is_name[tokens.ids], NO_HABIT, word),
        _after(word, word),
        np.where(is_open | np.roll(is_open, 1), _after(masked, masked), NO_HABIT),
        _after(_after(blank, blank), blank),
        np.where(is_open, hashed(form[-3:] for form in forms), NO_HABIT),
        np.where(is_open, hashed(form[:3] for form in forms), NO_HABIT),
        sentence,
    )
    keys = np.stack(views, axis=1)
    is_none = keys == NO_HABIT
    keys <<= _VIEW_BITS
    keys |= np.arange(len(VIEWS))
    keys[is_none] = NO_HABIT
    return keys


def view_of(keys: Integers) -> Integers:
    """Each key's position in VIEWS."""
    return keys & ((1 << _VIEW_BITS) - 1)


def columns_of(keys: Integers, counted: Integers) -> NDArray[np.int16]:
    """Each key's place among the sorted keys that are counted, or NO_HABIT."""
    columns = np.full(keys.shape, NO_HABIT, np.int16)
    for view in range(len(VIEWS)):
        if len(own := np.flatnonzero(view_of(counted) == view)):
            places = own[np.searchsorted(counted[own], keys[:, view]).clip(max=len(own) - 1)]
            columns[:, view] = np.where(counted[places] == keys[:, view], places, NO_HABIT)
    return columns


def block_bounds(tokens: int) -> Integers:
    count = max(1, round(tokens / BLOCK))
    return tokens * np.arange(count + 1) // count


def count_blocks(columns: Integers, habits: int) -> csr_array:
    """The square root of each habit's count in each block: (blocks, habits)."""
    is_habit = columns != NO_HABIT
    rows = np.append(0, is_habit.sum(axis=1).cumsum())[block_bounds(len(columns))]
    found = columns[is_habit].astype(np.int32)
    shape = len(rows) - 1, habits
    counts = csr_array((np.ones(len(found), np.float32), found, rows.astype(np.int32)), shape)
    counts.sum_duplicates()
    np.sqrt(counts.data, out=counts.data)
    return counts


def _after(earlier: Integers, later: Integers) -> Integers:
    return (np.roll(earlier, 1) * 2654435761 + later) & ((1 << 52) - 1)
