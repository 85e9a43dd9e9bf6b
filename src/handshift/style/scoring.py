"""How alike two sides are, beyond what other texts explain.

Two essays on one prompt are alike whoever wrote them, and so are two papers of one period. The
partial correlation of two texts is what is left of their similarity once every other text has
explained what it can. It needs no labels, so a known text can be scored as a questioned one is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.features import NO_LEXICON, Lexicon, Tally
from handshift.style.space import Embedding, StyleSpace, lengths
from handshift.style.tunables import (
    COHORT_RIVALS,
    FEWEST_FOR_LOCAL,
    KIND_WEIGHT,
    LOCAL_WEIGHT,
    RIDGE,
    UNRELATED_OVERLAP,
    UNTRAINED_RIDGE,
)

_NEAREST, _NEIGHBOURS = 2, 15


class Evidence(NamedTuple):
    """A row for each questioned text. `quality` says what score to expect, of either answer."""

    score: Floats
    quality: Floats


@dataclass(frozen=True, eq=False)
class Scorer:
    """Some texts, which its methods take by their rows. Both tables are (texts, texts).

    The user's come first, and have `terms`. Any others are the texts of the cohort nearest in kind.
    """

    similarity: Floats
    #: Cosines that show genre, period and subject.
    kinds: Floats
    tokens: Integers
    terms: Sequence[Integers]
    #: For each of the user's texts, each corpus's share of the cohort's texts nearest in kind.
    corpora: Floats

    @classmethod
    def trained(cls, texts: Sequence[Embedding], space: StyleSpace) -> "Scorer":
        """In a language's own space, and also in one fitted on the texts if they are many."""
        tallies, vectors, kinds, *to_cohort = zip(*texts, strict=True)
        similarity = _products(np.stack(vectors))
        if len(texts) >= FEWEST_FOR_LOCAL:
            similarity += LOCAL_WEIGHT * _local(tallies, space.features.lexicon)[0]
        across, kinds_across = map(np.stack, to_cohort)
        nearest = np.argsort(-kinds_across.max(axis=0), kind="stable")[:COHORT_RIVALS]

        def joined(ours: Floats, between: Floats, theirs: Floats) -> Floats:
            between = between[:, nearest]
            return np.block([[ours, between], [between.T, theirs[np.ix_(nearest, nearest)]]])

        among, kinds_among = space.among_cohort
        return cls(
            joined(similarity, across, among),
            joined(_products(np.stack(kinds)), kinds_across, kinds_among),
            np.append(lengths(tallies), space.cohort_tokens[nearest]),
            [each.terms for each in tallies],
            space.cohort_corpora[np.argsort(-kinds_across)[:, :_NEIGHBOURS]].mean(axis=1),
        )

    @classmethod
    def untrained(cls, tallies: Sequence[Tally]) -> "Scorer":
        """From tallies that were made with NO_LEXICON."""
        similarity, kinds = _local(tallies, NO_LEXICON)
        terms = [each.terms for each in tallies]
        # The vectors are centred on these very texts, so the rest would explain any one wholly.
        return cls(similarity + 1, kinds, lengths(tallies), terms, kinds[:, :0])

    @cached_property
    def correlations(self) -> Floats:
        return partial_correlations(self.similarity, RIDGE if len(self.cohort) else UNTRAINED_RIDGE)

    @property
    def given(self) -> int:
        return len(self.terms)

    @property
    def cohort(self) -> Integers:
        return np.arange(self.given, len(self.tokens))

    def scores(self, known: Integers, rivals: Integers) -> Floats:
        """How much nearer the known texts are to each text than to a rival, kind apart."""
        found = self._weights(known) @ self.correlations[known]
        kinds = self.kinds[known].mean(axis=0)
        # Being of another kind earns nothing.
        found -= KIND_WEIGHT * np.maximum(kinds, np.median(kinds[rivals]))
        scores: Floats = found - found[rivals].mean()
        return scores

    def evidence(self, questioned: int, known: Integers, rivals: Integers) -> Evidence:
        """The quality measures describe each side apart: what relates the two is evidence."""
        weights, others = self._weights(known), self._others(questioned, known)
        across = self.correlations[np.ix_(known, others)]
        usual = weights @ self.correlations[np.ix_(known, rivals)].mean(axis=1)
        among = weights @ self.correlations[np.ix_(known, known)] @ weights
        is_one, total = len(known) == 1, weights.sum()
        # What a text as like the known ones as they are like each other would score.
        coherence = 0 if is_one else np.clip(among * total / (total**2 - 1) - usual, -0.02, 0.2)
        asked, given = np.log(self.tokens[questioned] / 700), np.log(self.tokens[known].sum() / 2e3)
        asked_rivals, own_kind, known_rivals = self._kinds(questioned, known)
        quality = (
            asked, given, asked**2, np.log(len(known)), is_one, coherence, len(rivals) ** -0.5,
            usual, across.std(), self.given**-0.5, asked_rivals, own_kind, known_rivals,
            max(0, own_kind - known_rivals), self.kinds[questioned, rivals].mean(),
            self.kinds[np.ix_(known, rivals)].mean(), self.given >= FEWEST_FOR_LOCAL,
            *self.corpora[known].mean(axis=0),
        )  # fmt: skip
        return Evidence(self.scores(known, rivals)[[questioned]], np.array([quality], float))

    def kind_gap(self, questioned: int, known: Integers) -> float:
        """How much nearer in kind these texts are to each other than anyone else's is to them."""
        asked_rivals, own_kind, known_rivals = self._kinds(questioned, known)
        gap = float(self.kinds[questioned, known].mean()) - asked_rivals
        return gap if len(known) == 1 else max(gap, own_kind - known_rivals)

    def subject_gap(self, questioned: int, known: Integers) -> float:
        """How many times as near in subject the text is to a known one as anyone else's is.

        Texts on unrelated subjects share some terms too, and more the longer they are.
        """

        def nearest(row: int) -> float:
            return max(_overlap(self.terms[row], self.terms[each]) for each in known)

        unrelated = UNRELATED_OVERLAP * (self.tokens[questioned] / 700) ** 0.25
        others = np.delete(np.arange(self.given), [questioned, *known])
        return nearest(questioned) / max([float(unrelated), *map(nearest, others.tolist())])

    def _kinds(self, questioned: int, known: Integers) -> tuple[float, float, float]:
        """Cosines: questioned to nearest rivals, among the known, and known to nearest rivals."""
        others = self._others(questioned, known)
        table = self.kinds[np.ix_(np.append(questioned, known), others)]
        nearest = np.sort(table)[:, -_NEAREST:].mean(axis=1)
        among = self.kinds[np.ix_(known, known)]
        own = (among.sum() - among.trace()) / max(1, among.size - len(among))
        return float(nearest[0]), float(own), float(nearest[1:].mean())

    def _others(self, questioned: int, known: Integers) -> Integers:
        return np.delete(np.arange(len(self.tokens)), [questioned, *known])

    def _weights(self, known: Integers) -> Floats:
        return np.asarray(np.sqrt(self.tokens[known] / max(1, self.tokens[known].sum())))


def partial_correlations(similarity: Floats, ridge: float) -> Floats:
    """From a table of cosines. Each text's with itself is 0."""
    precision = np.linalg.inv(similarity + ridge * np.eye(len(similarity)))
    scale = np.sqrt(precision.diagonal())
    correlations: Floats = -precision / scale / scale[:, None]
    np.fill_diagonal(correlations, 0)
    return correlations


def _overlap(one: Integers, other: Integers) -> float:
    shared = np.intersect1d(one, other, assume_unique=True)
    return float(len(shared) / max(1, len(one) * len(other)) ** 0.5)


def _local(tallies: Sequence[Tally], lexicon: Lexicon) -> tuple[Floats, Floats]:
    space, tokens = StyleSpace.fitted_on(lexicon, tallies), lengths(tallies)
    counts = space.features.table(tallies)
    return _products(space.vectors(counts, tokens)), _products(space.kinds(counts, tokens))


def _products(vectors: Floats) -> Floats:
    return np.asarray(vectors @ vectors.T, np.float64)
