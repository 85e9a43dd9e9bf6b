"""Habits that need no knowledge of the language: runs of characters, words, and their outlines.

Nothing here was learned. Which of them are worth counting is decided by the texts at hand.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from handshift.models.archive import Integers

VIEWS = ("characters", "words", "outlines")
_TOKEN = re.compile(r"\w+|\S")
_SMALL_LETTERS = re.compile(r"[^\W\dA-ZÀ-ÞΑ-ΩЀ-Я]+")
_DIGITS = re.compile(r"\d")
_MULTIPLIER = np.uint32(2654435761)

Keys = NDArray[np.uint32]


class Tally(NamedTuple):
    """Distinct keys, in order, and how often each occurs."""

    keys: Keys
    counts: Integers


def count_grams(paragraphs: Sequence[str]) -> tuple[Tally, ...]:
    """A tally for each of VIEWS."""
    text = _DIGITS.sub("0", "\n".join(paragraphs))
    tokens = _TOKEN.findall(text.lower())
    words = np.array([crc32(token.encode(errors="replace")) for token in tokens], np.uint32)
    views = (
        _runs(_code_points(text), 1, 4),
        _runs(words, 1, 2),
        _runs(_code_points(_SMALL_LETTERS.sub("x", text)), 2, 6),
    )
    return tuple(Tally(*np.unique(keys, return_counts=True)) for keys in views)


def gram_table(tallies: Sequence[Tally], most: int) -> csr_array:
    """Counts (texts, keys) of the keys that the most texts have, if at least two do."""
    keys, columns, texts = np.unique(
        np.concatenate([tally.keys for tally in tallies]), return_inverse=True, return_counts=True
    )
    counts = np.concatenate([tally.counts for tally in tallies]).astype(np.float32)
    rows = np.cumsum([0, *(len(tally.keys) for tally in tallies)])
    table = csr_array((counts, columns, rows), (len(tallies), len(keys)))
    ranked = np.lexsort((-table.sum(axis=0), -texts))[: min(most, np.count_nonzero(texts > 1))]
    return table[:, ranked]


def _code_points(text: str) -> Keys:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def _runs(items: Keys, shortest: int, longest: int) -> Keys:
    """A hash of every run of each length from `shortest` to `longest`."""
    runs = [items]
    for length in range(1, longest):
        runs.append(runs[-1][:-1] * _MULTIPLIER + items[length:])
    return np.concatenate(runs[shortest - 1 :])
