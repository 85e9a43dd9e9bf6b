"""The space for short passages, in which a shared subject counts for little.

Two strangers on one subject share more habits than one writer does on two. So each habit has a
learned weight, and the directions that follow the subject are shrunk. Nouns and names are masked
in every habit.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from handshift.models.archive import Arrays, Floats, Integers, unpack_words
from handshift.style.features import Features, Lexicon
from handshift.style.space import departures

#: Features are weighted in two ways: as a writer keeps them from work to work, and within one work.
LENSES = ("writer", "work")
#: Passages are compared through each lens, and along the directions that the first one shrinks.
ASPECTS = len(LENSES) + 1


def through_lens(found: Any, weights: Any, drift: Any) -> tuple[Any, Any]:
    """What is left of each passage, and its place along the drift. For arrays or for tensors."""
    weighted = found * weights
    along = weighted @ drift.T
    return weighted - along @ drift, along


@dataclass(frozen=True, eq=False)
class PassageSpace:
    """`weights` is (lenses, habits), and `drift` is (lenses, directions, habits)."""

    habits: Features
    rates: Floats
    centre: Floats
    weights: Floats
    drift: Floats

    @classmethod
    def of(cls, arrays: Arrays) -> "PassageSpace":
        habits = Features(Lexicon(unpack_words(arrays["words"])), arrays["keys"])
        drift = np.asarray(arrays["drift"], np.float32)
        return cls(habits, arrays["rates"], arrays["centre"], arrays["weights"], drift)

    def aspects(self, counts: csr_array | Floats, tokens: Integers) -> tuple[Floats, ...]:
        """A row a passage in each of the ASPECTS."""
        found = departures(counts, tokens, self.rates)
        found -= self.centre
        (writer, along), (work, _) = (
            through_lens(found, *lens) for lens in zip(self.weights, self.drift, strict=True)
        )
        return writer, work, along

    def cosines(self, counts: csr_array | Floats, tokens: Integers) -> Floats:
        """Between every two passages' `aspects`, without forming those: (ASPECTS, n, n)."""
        found = departures(counts, tokens, self.rates)
        found -= self.centre
        squares, drift, removed = self._folded
        along = np.vstack([part @ found.T for part in drift]).reshape(len(LENSES), -1, len(found))
        products = (squares * found) @ found.T - along.swapaxes(1, 2) @ removed @ along
        return cosines_of(np.stack([*products, along[0].T @ along[0]]))

    @cached_property
    def _folded(self) -> tuple[Floats, list[Floats], Floats]:
        """The squared weights, the weighted drift, and what shrinking takes from a dot product."""
        weights = self.weights[:, None]
        drift = np.vstack(list(self.drift * weights))
        overlaps = self.drift @ self.drift.swapaxes(1, 2)
        # BLAS multiplies a few directions at a time without copying them.
        parts = np.array_split(drift, max(1, len(drift) // 6))
        return weights**2, parts, 2 * np.eye(overlaps.shape[1], dtype=np.float32) - overlaps


def cosines_of(products: Floats) -> Floats:
    """From tables of dot products, (tables, n, n)."""
    lengths = np.sqrt(np.einsum("kii->ki", products).clip(0)) + 1e-6
    cosines: Floats = products / lengths[:, :, None] / lengths[:, None, :]
    return cosines
