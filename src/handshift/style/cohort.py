"""A sample of the training texts, who stand in as other people where the user gives none."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays
from handshift.style.familiarity import Corpora
from handshift.style.features import Tally
from handshift.style.space import FORMAT, StyleSpace, lengths, unit
from handshift.style.tunables import RIDGE

#: The languages that have one. Only those of English and Spanish have learned from essays.
LANGUAGES = ("en", "de", "es", "fr", "pl", "ru")
_NEAREST, _NEIGHBOURS = 3, 15


class Embedding(NamedTuple):
    """A whole text in a space: its two vectors, and their cosines to each text of the cohort.

    `novelty` has four measures that tell a kind which training saw from one that it did not, and
    then each corpus's share of the cohort's texts that are nearest in kind. `misfit` is what
    `Corpora.misfit` gives.
    """

    tally: Tally
    vector: Floats
    kind: Floats
    to_cohort: Floats
    kind_to_cohort: Floats
    novelty: Floats
    misfit: Floats


@dataclass(frozen=True, eq=False)
class Cohort:
    """The texts' counts and lengths, and a column for each corpus."""

    space: StyleSpace
    counts: Integers
    tokens: Integers
    corpora: Integers
    #: For each corpus, whether it spans so many genres that it is no kind.
    is_broad: Integers

    @classmethod
    def of(cls, arrays: Arrays) -> "Cohort":
        cohort = arrays["cohort_counts"], arrays["cohort_tokens"], arrays["cohort_corpora"]
        return cls(StyleSpace.of(arrays), *cohort, arrays["broad"])

    def embed(self, tallies: Sequence[Tally]) -> list[Embedding]:
        counts, tokens = self.space.features.table(tallies), lengths(tallies)
        found, kinds = self.space.embed(counts, tokens), self.space.kinds(counts, tokens)
        vectors = unit(found)
        across, kinds_across = vectors @ self.vectors.T, kinds @ self._kinds.T
        novelty = np.column_stack([
            np.sort(kinds_across)[:, -_NEAREST:].mean(axis=1),
            # The share of the vector that a blend of the cohort's explains.
            np.sqrt(((across @ self._precision) * across).sum(axis=1)),
            np.log(np.linalg.norm(found, axis=1) + 1e-6),
            np.log(tokens),
            self.corpora[np.argsort(-kinds_across)[:, :_NEIGHBOURS]].mean(axis=1),
        ])  # fmt: skip
        misfit = self._corpora.misfit(kinds_across, tokens)
        return list(map(Embedding, tallies, vectors, kinds, across, kinds_across, novelty, misfit))

    @cached_property
    def vectors(self) -> Floats:
        return unit(self.space.embed(self.counts, self.tokens))

    @cached_property
    def among(self) -> tuple[Floats, Floats]:
        """The cosines between the cohort's vectors, and between their kinds."""
        return self.vectors @ self.vectors.T, self._kinds @ self._kinds.T

    @cached_property
    def _kinds(self) -> Floats:
        return self.space.kinds(self.counts, self.tokens)

    @cached_property
    def _corpora(self) -> Corpora:
        return Corpora(self.among[1], self.tokens, self.corpora, self.is_broad)

    @cached_property
    def _precision(self) -> Floats:
        among = self.among[0]
        return np.linalg.inv(among + RIDGE * np.eye(len(among), dtype=np.float32))


def weights_of(language: str) -> Path:
    return DATA / f"style-space-{language}.npz"


def has_space(language: str) -> bool:
    return language in LANGUAGES


@cache
def shipped_cohort(language: str) -> Cohort | None:
    return Cohort.of(load_arrays(weights_of(language), *FORMAT)) if has_space(language) else None


def english_cohort() -> Cohort:
    cohort = shipped_cohort("en")
    assert cohort
    return cohort
