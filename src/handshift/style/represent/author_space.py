"""The space in which one writer's texts point the same way, whatever their subject.

A passage is measured by how far each habit's count is from the usual one, weighted by how well
writers keep that habit from work to work. Most of the difference is still subject and genre, and
lies in a few hundred directions along which one writer's works differ from each other. Those are
shrunk, and what is left is compared by its cosine.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays, unpack_words
from handshift.style.represent.habits import Habits, Lexicon

FORMAT = ("author space", 1)
WEIGHTS = DATA / "author-space.npz"
#: A longer text is measured in equal windows, whose vectors are averaged.
LONGEST_WINDOW = 1800
# log(1 + count) averages about log(1 + 0.7 * mean), whether a habit is rare or common.
_TYPICAL_SHARE = 0.7
_WINDOWS_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Style:
    """A text as the author model sees it. `vector` and `kind` have length 1.

    `kind` is its place along the directions of drift: its genre and subject. `familiarity` is the
    share of its peculiarities that those account for, which is low for a kind that training lacked.
    """

    vector: Floats
    kind: Floats
    familiarity: float
    tokens: int


@dataclass(frozen=True, eq=False)
class AuthorSpace:
    """`drift` is (directions, habits), with a `shrinkage` each. The others have a value a habit."""

    habits: Habits
    rates: Floats
    centre: Floats
    drift: Floats
    shrinkage: Floats
    weights: Floats

    @classmethod
    def of(cls, arrays: Arrays) -> "AuthorSpace":
        drift = arrays["drift"].astype(np.float32)
        drift *= arrays["drift_step"]
        habits = Habits(Lexicon(unpack_words(arrays["words"])), arrays["keys"])
        rates, centre, shrinkage = arrays["rates"], arrays["centre"], arrays["shrinkage"]
        return cls(habits, rates, centre, drift, shrinkage, arrays["weights"])

    def vectors(self, counts: csr_array | Floats, tokens: Integers) -> Floats:
        """Unit vectors (passages, habits) for passages of up to about LONGEST_WINDOW tokens."""
        return self._measure(counts, tokens)[0]

    def style(self, columns: Integers) -> Style:
        """A text of any length, from `habits.columns`."""
        return self.styles([columns])[0]

    def styles(self, texts: list[Integers]) -> list[Style]:
        """The same for many texts, which is several times faster than one by one."""
        bounds = [window_bounds(len(columns)) for columns in texts]
        windows = [
            (number, texts[number][start:stop])
            for number, edges in enumerate(bounds)
            for start, stop in pairwise(edges)
        ]
        vectors = np.zeros((len(texts), len(self.rates)), np.float32)
        kinds = np.zeros((len(texts), len(self.drift)), np.float32)
        familiarities = np.zeros(len(texts))
        for first in range(0, len(windows), _WINDOWS_AT_ONCE):
            owners, parts = zip(*windows[first : first + _WINDOWS_AT_ONCE], strict=True)
            tokens = np.array(list(map(len, parts)))
            counts = self.habits.tally(np.concatenate(parts), np.append(0, tokens.cumsum()))
            for owner, vector, kind, share in zip(
                owners, *self._measure(counts, tokens), strict=True
            ):
                vectors[owner] += vector
                kinds[owner] += kind
                familiarities[owner] += share / (len(bounds[owner]) - 1)
        measured = zip(unit(vectors), unit(kinds), familiarities.tolist(), texts, strict=True)
        return [Style(vector, kind, share, len(text)) for vector, kind, share, text in measured]

    def _measure(self, counts: csr_array | Floats, tokens: Integers) -> tuple[Floats, ...]:
        found = departures(counts, tokens, self.rates)
        found -= self.centre
        found *= self.weights
        along = found @ self.drift.T
        familiarity = _squared_lengths(along) / np.maximum(_squared_lengths(found), 1e-12)
        found -= (along * self.shrinkage) @ self.drift
        return unit(found), along, familiarity


@cache
def shipped_space() -> AuthorSpace:
    return AuthorSpace.of(load_arrays(WEIGHTS, *FORMAT))


def departures(counts: csr_array | Floats, tokens: Integers, rates: Floats) -> Floats:
    """How far each count is from what a passage of that length usually has: (passages, habits)."""
    sizes = np.maximum(tokens, 1).astype(np.float32)[:, None]
    found = (counts.toarray() if isinstance(counts, csr_array) else counts) + np.float32(1)
    found /= 1 + _TYPICAL_SHARE * sizes * rates
    np.log(found, out=found)
    found /= np.sqrt(sizes)
    return np.asarray(found, np.float32)


def window_bounds(tokens: int) -> list[int]:
    count = max(1, ceil(tokens / LONGEST_WINDOW))
    return [tokens * window // count for window in range(count + 1)]


def unit(vectors: Floats) -> Floats:
    """Scaled to length 1 along the last axis. Zeros stay zeros."""
    scaled: Floats = vectors / np.maximum(np.sqrt(_squared_lengths(vectors)), 1e-12)[..., None]
    return scaled


def _squared_lengths(vectors: Floats) -> Floats:
    squares: Floats = np.einsum("...i,...i->...", vectors, vectors)
    return squares
