"""The space in which the hands of a long text are compared.

A stretch of text is described by how its habits depart from what is usual in its language. The
directions in which one writer drifts, within a book and from book to book, are shrunk, and habits
that tell writers apart are given more weight. For a language that training never saw, what is usual
and how a writer drifts are taken from the text itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack

from handshift.languages.generic.tokens import Tokens
from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays, unpack_words
from handshift.style.represent.blocks import (
    BLOCK,
    NO_HABIT,
    columns_of,
    count_blocks,
    habit_keys,
)

FORMAT = ("book space", 1)
LANGUAGES = {
    "en": "English",
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "pl": "Polish",
    "ru": "Russian",
}
#: English plays of about 1600, in their own spelling, have a space as a language does.
DRAMA = "en-drama"
COMMON_WORDS = 200

_OWN_COMMON_WORDS, _OWN_HABITS, _OWN_DIRECTIONS = 80, 3000, 25
#: Blocks so far apart are in different scenes, and still nearly always by one writer.
_LAG = 6
_SAMPLED_TOKENS, _SAMPLED_BLOCKS = 120_000, 300


@dataclass(frozen=True, eq=False)
class BookSpace:
    """`drift` is (directions, habits), with a `shrinkage` each. Other arrays have a value a habit.

    `usual_names` have a capital in any book of the language, as `Mr` and `God` do.
    """

    common: frozenset[str]
    usual_names: frozenset[str]
    keys: Integers
    centre: Floats
    spread: Floats
    drift: Floats
    shrinkage: Floats
    weights: Floats
    is_trained: bool = True

    @classmethod
    def of(cls, arrays: Arrays) -> "BookSpace":
        common, usual = (frozenset(unpack_words(arrays[name])) for name in ("common", "usual"))
        keys, centre, spread = arrays["keys"], arrays["centre"], arrays["spread"]
        drift = arrays["drift"].astype(np.float32) * arrays["drift_step"]
        return cls(
            common, usual, keys, centre, spread, drift, arrays["shrinkage"], arrays["weights"]
        )

    def count(self, tokens: Tokens) -> csr_array:
        """(blocks, habits), as `count_blocks` gives them."""
        return count_blocks(columns_of(habit_keys(tokens, self.common), self.keys), len(self.keys))

    def vectors(self, sums: Floats, blocks: Floats) -> Floats:
        """From the counts summed over stretches of so many blocks. Vectors add up as counts do."""
        found = (sums - np.outer(blocks.astype(np.float32), self.centre)) / self.spread
        found -= (found @ self.drift.T * self.shrinkage) @ self.drift
        weighted: Floats = found * self.weights
        return weighted


def weights_of(language: str) -> Path:
    return DATA / f"book-space-{language}.npz"


def variety_of(language: str, tokens: Tokens) -> str:
    """The language, or DRAMA for an English text whose common words are those of an old play."""
    if language != "en":
        return language
    arrays = _arrays(DRAMA)
    rates = word_rates(tokens, unpack_words(arrays["common"]))
    return DRAMA if rates @ arrays["recogniser"] > 0 else language


def word_rates(tokens: Tokens, words: Sequence[str]) -> Floats:
    """The square root of each word's uses in a block, and then a constant."""
    uses = dict(zip(tokens.forms, tokens.frequencies.tolist(), strict=True))
    rates = np.array([uses.get(word, 0) for word in words]) * BLOCK / max(len(tokens.ids), 1)
    return np.append(np.sqrt(rates), 1)


def space_for(variety: str, texts: Sequence[Tokens]) -> BookSpace:
    """The variety's own space or, if it has none, one made from these texts."""
    return _shipped(variety) if variety in LANGUAGES or variety == DRAMA else own_space(texts)


@cache
def _arrays(variety: str) -> Arrays:
    return load_arrays(weights_of(variety), *FORMAT)


@cache
def _shipped(variety: str) -> BookSpace:
    return BookSpace.of(_arrays(variety))


def own_space(texts: Sequence[Tokens]) -> BookSpace:
    """The differences between blocks that lie near each other show how a writer drifts."""
    samples = [text.sample(max(_SAMPLED_TOKENS // len(texts), 8 * BLOCK)) for text in texts]
    common = _most_frequent(samples)
    found = [habit_keys(text, common) for text in samples]
    keys, uses = np.unique(np.concatenate(found), return_counts=True)
    uses[keys == NO_HABIT] = 0
    keys = np.sort(keys[np.argsort(-uses, kind="stable")[: min(_OWN_HABITS, len(keys) - 1)]])
    counts = vstack([count_blocks(columns_of(each, keys), len(keys)) for each in found]).toarray()
    centre = counts.mean(axis=0)
    spread = np.sqrt(counts.var(axis=0) + np.float32(0.01))
    steps = (counts - np.roll(counts, _LAG, axis=0))[_LAG * (len(counts) > 2 * _LAG) :]
    steps = steps[:: -(-len(steps) // _SAMPLED_BLOCKS)] / spread
    drift, shrinkage = main_drift(steps, _OWN_DIRECTIONS)
    weights = np.ones_like(spread)
    short = frozenset(form for text in samples for form in text.forms if len(form) < 3)
    return BookSpace(common, short | common, keys, centre, spread, drift, shrinkage, weights, False)


def main_drift(deviations: Floats, directions: int) -> tuple[Floats, Floats]:
    """The rows' main directions, and how much of each to remove to level it with the rest."""
    sizes, mixes = np.linalg.eigh(deviations @ deviations.T)
    sizes, mixes = np.sqrt(sizes[::-1].clip(1e-6)), mixes[:, ::-1]
    kept = min(directions, len(sizes) // 2)
    return mixes[:, :kept].T @ deviations / sizes[:kept, None], 1 - sizes[kept] / sizes[:kept]


def _most_frequent(texts: Sequence[Tokens]) -> frozenset[str]:
    uses: dict[str, int] = {}
    for text in texts:
        for form, count in zip(
            text.forms, (text.frequencies * ~text.is_name).tolist(), strict=True
        ):
            uses[form] = uses.get(form, 0) + count
    return frozenset(sorted(uses, key=lambda form: (-uses[form], form))[:_OWN_COMMON_WORDS])
