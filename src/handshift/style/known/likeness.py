"""How alike some texts are: by the author model for English, and otherwise among themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from handshift.models.archive import DATA, Arrays, Floats, load_arrays
from handshift.style.known.writing import Writing
from handshift.style.represent.author_space import AuthorSpace, Style, shipped_space
from handshift.style.represent.local_space import local_vectors, without_drift

FORMAT = ("author model", 1)
WEIGHTS = DATA / "author-model.npz"
NEAREST_IN_COHORT = 25


class Measured(NamedTuple):
    style: Style
    #: The similarity to each text of the cohort.
    cohort: Floats
    #: How much of its likeness to the nearest of them is to each corpus of students, and to others.
    kinship: Floats


class AuthorModel:
    """The author space, and a cohort of training texts that shows what is commonplace in it."""

    def __init__(self, space: AuthorSpace, arrays: Arrays) -> None:
        self.space, self.arrays = space, arrays
        self._cohort = space.vectors(arrays["cohort_counts"], arrays["cohort_tokens"])
        self._measured: WeakKeyDictionary[Writing, Measured] = WeakKeyDictionary()

    def measure(self, writings: Sequence[Writing]) -> list[Measured]:
        if new := [each for each in dict.fromkeys(writings) if each not in self._measured]:
            styles = self.space.styles([self.space.habits.columns(each.prose) for each in new])
            self._measured.update(zip(new, self.placed(styles), strict=True))
        return [self._measured[each] for each in writings]

    def placed(self, styles: Sequence[Style]) -> list[Measured]:
        cohort = self.cohort_similarity(_vectors(styles))
        least = np.sort(cohort)[:, -min(NEAREST_IN_COHORT, cohort.shape[1]), None]
        kinship = (cohort * (cohort >= least)) @ self.arrays["cohort_corpora"] / NEAREST_IN_COHORT
        return list(map(Measured, styles, cohort, kinship))

    def cohort_similarity(self, vectors: Floats) -> Floats:
        return vectors @ self._cohort.T


@cache
def shipped_arrays() -> Arrays:
    """The cohort, the calibrations and the usual rates of habits."""
    return load_arrays(WEIGHTS, *FORMAT)


@cache
def shipped_model() -> AuthorModel:
    return AuthorModel(shipped_space(), shipped_arrays())


@dataclass(frozen=True)
class Likeness:
    """`similarity` is (texts, texts). Only the author model has `cohort` and `traits`."""

    similarity: Floats
    tokens: Floats
    cohort: Floats | None = None
    traits: Floats | None = None

    @classmethod
    def measured(cls, texts: Sequence[Measured]) -> "Likeness":
        styles = [text.style for text in texts]
        vectors = _vectors(styles)
        return cls(
            vectors @ vectors.T,
            np.array([style.tokens for style in styles], float),
            np.stack([text.cohort for text in texts]),
            np.array([[text.style.familiarity, *text.kinship] for text in texts]),
        )

    @classmethod
    def local(cls, writings: Sequence[Writing], groups: Sequence[Sequence[int]] = ()) -> "Likeness":
        """With no model. Each of the `groups` lists texts that are by one writer."""
        vectors = local_vectors([each.grams for each in writings])
        tokens = np.array([each.words for each in writings], float)
        return cls(without_drift(vectors @ vectors.T, groups), tokens)


def _vectors(styles: Sequence[Style]) -> Floats:
    return np.stack([style.vector for style in styles])
