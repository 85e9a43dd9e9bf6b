"""The space in which one writer's texts point the same way, whatever their subject.

A text is measured by how far each feature's count is from the usual one, weighted by how well
writers keep that feature from work to work. The main directions of within-author variation are
mostly subject and genre, and are shrunk.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays, unpack_words
from handshift.style.familiarity import Corpora
from handshift.style.features import Features, Lexicon, Tally
from handshift.style.tunables import RIDGE

FORMAT = ("style space", 2)
#: The languages whose weights are shipped.
LANGUAGES = ("en", "es")
# log(1 + count) averages about log(1 + 0.7 * mean), whether a feature is rare or common.
_TYPICAL_SHARE = 0.7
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
class StyleSpace:
    """`variation` is (directions, features), with a `shrinkage` each.

    `rates`, `centre` and `weights` have a value for each feature. The cohort is a sample of the
    training texts, as counts, lengths and a column for each corpus. A space that is fitted on the
    texts at hand has none.
    """

    features: Features
    rates: Floats
    centre: Floats
    weights: Floats
    variation: Floats
    shrinkage: Floats
    cohort_counts: Integers
    cohort_tokens: Integers
    cohort_corpora: Integers
    #: For each corpus, whether it spans so many genres that it is no kind.
    is_broad: Integers

    @classmethod
    def of(cls, arrays: Arrays) -> "StyleSpace":
        lexicon = Lexicon(unpack_words(arrays["words"]), int(arrays["common_words"]))
        variation = arrays["variation"].astype(np.float32) * arrays["variation_step"]
        rates, centre, weights = arrays["rates"], arrays["centre"], arrays["weights"]
        cohort = arrays["cohort_counts"], arrays["cohort_tokens"], arrays["cohort_corpora"]
        features, shrinkage = Features(lexicon, arrays["keys"]), arrays["shrinkage"]
        return cls(features, rates, centre, weights, variation, shrinkage, *cohort, arrays["broad"])

    @classmethod
    def fitted_on(cls, lexicon: Lexicon, tallies: Sequence[Tally]) -> "StyleSpace":
        """From the texts at hand, with no authors known. This is Cosine Delta."""
        features = Features.of(lexicon, tallies, np.ones(len(tallies)))
        counts, tokens = features.table(tallies), lengths(tallies)
        rates = (counts / tokens[:, None].clip(1)).mean(axis=0).astype(np.float32)
        found = departures(counts, tokens, rates)
        weights, none = 1 / (found.std(axis=0) + np.float32(1e-6)), counts[:0]
        cohort = none.astype(np.uint8), tokens[:0], tokens[:0], tokens[:0]
        return cls(features, rates, found.mean(axis=0), weights, none, rates[:0], *cohort)

    def embed(self, tallies: Sequence[Tally]) -> list[Embedding]:
        counts, tokens = self.features.table(tallies), lengths(tallies)
        found, kinds = self._shrunk(counts, tokens), self.kinds(counts, tokens)
        vectors = unit(found)
        across, kinds_across = vectors @ self.cohort.T, kinds @ self._cohort_kinds.T
        novelty = np.column_stack([
            np.sort(kinds_across)[:, -_NEAREST:].mean(axis=1),
            # The share of the vector that a blend of the cohort's explains.
            np.sqrt(((across @ self._cohort_precision) * across).sum(axis=1)),
            np.log(np.linalg.norm(found, axis=1) + 1e-6),
            np.log(tokens),
            self.cohort_corpora[np.argsort(-kinds_across)[:, :_NEIGHBOURS]].mean(axis=1),
        ])  # fmt: skip
        misfit = self._corpora.misfit(kinds_across, tokens)
        return list(map(Embedding, tallies, vectors, kinds, across, kinds_across, novelty, misfit))

    def vectors(self, counts: csr_array | Floats | Integers, tokens: Integers) -> Floats:
        """Unit vectors (texts, features)."""
        return unit(self._shrunk(counts, tokens))

    def kinds(self, counts: Floats | Integers, tokens: Integers) -> Floats:
        """The same with nothing weighted or shrunk, so that genre, period and subject show."""
        return unit(self._centred(counts, tokens))

    @cached_property
    def cohort(self) -> Floats:
        return self.vectors(self.cohort_counts, self.cohort_tokens)

    @cached_property
    def among_cohort(self) -> tuple[Floats, Floats]:
        """The cosines between the cohort's vectors, and between their kinds."""
        return self.cohort @ self.cohort.T, self._cohort_kinds @ self._cohort_kinds.T

    @cached_property
    def _cohort_kinds(self) -> Floats:
        return self.kinds(self.cohort_counts, self.cohort_tokens)

    @cached_property
    def _corpora(self) -> Corpora:
        return Corpora(self.among_cohort[1], self.cohort_tokens, self.cohort_corpora, self.is_broad)

    @cached_property
    def _cohort_precision(self) -> Floats:
        among = self.among_cohort[0]
        return np.linalg.inv(among + RIDGE * np.eye(len(among), dtype=np.float32))

    def _shrunk(self, counts: csr_array | Floats | Integers, tokens: Integers) -> Floats:
        found = self._centred(counts, tokens)
        found *= self.weights
        found -= (found @ self.variation.T * self.shrinkage) @ self.variation
        return found

    def _centred(self, counts: csr_array | Floats | Integers, tokens: Integers) -> Floats:
        found = departures(counts, tokens, self.rates)
        found -= self.centre
        return found


def weights_of(language: str) -> Path:
    return DATA / f"style-space-{language}.npz"


@cache
def shipped_space(language: str) -> StyleSpace | None:
    if language not in LANGUAGES:
        return None
    return StyleSpace.of(load_arrays(weights_of(language), *FORMAT))


def english_space() -> StyleSpace:
    space = shipped_space("en")
    assert space
    return space


def departures(counts: csr_array | Floats | Integers, tokens: Integers, rates: Floats) -> Floats:
    """How far each count is from what a text of that length usually has: (texts, features)."""
    sizes = np.maximum(tokens, 1).astype(np.float32)[:, None]
    found = (counts.toarray() if isinstance(counts, csr_array) else counts) + np.float32(1)
    found /= 1 + _TYPICAL_SHARE * sizes * rates
    np.log(found, out=found)
    found /= np.sqrt(sizes)
    return np.asarray(found, np.float32)


def lengths(tallies: Sequence[Tally]) -> Integers:
    return np.array([max(1, each.tokens) for each in tallies], np.intp)


def unit(vectors: Floats) -> Floats:
    """Scaled to length 1 along the last axis. Zeros stay zeros."""
    sizes = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Floats = vectors / np.maximum(sizes, 1e-12)[..., None]
    return scaled
