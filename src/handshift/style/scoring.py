"""How alike two sides are, beyond what other texts explain.

Two essays on one prompt are alike whoever wrote them, and so are two papers of one period. The
partial correlation of two texts is what is left of their similarity once every other text has
explained what it can. It needs no labels, so a known text can be scored as a questioned one is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from handshift.models.archive import Floats, Integers
from handshift.style.features import NO_LEXICON, Tally
from handshift.style.space import Embedding, StyleSpace, lengths
from handshift.style.tunables import COHORT_RIVALS, KIND_WEIGHT, RIDGE

_NEAREST = 2
#: The share of terms that two unrelated texts of 700 tokens have in common.
_CHANCE_OVERLAP = 0.09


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
    #: A row of `Embedding.novelty` for each of the user's texts.
    novelty: Floats

    @classmethod
    def trained(cls, texts: Sequence[Embedding], space: StyleSpace) -> "Scorer":
        tallies = [each.tally for each in texts]
        vectors, kinds, across, kinds_across, novelty = map(
            np.stack, zip(*(each[1:] for each in texts), strict=True)
        )
        nearest = np.argsort(-kinds_across.max(axis=0), kind="stable")[:COHORT_RIVALS]

        def joined(ours: Floats, between: Floats, theirs: Floats) -> Floats:
            between, theirs = between[:, nearest], theirs[np.ix_(nearest, nearest)]
            return np.block([[_products(ours), between], [between.T, theirs]])

        among, kinds_among = space.among_cohort
        return cls(
            joined(vectors, across, among),
            joined(kinds, kinds_across, kinds_among),
            np.append(lengths(tallies), space.cohort_tokens[nearest]),
            [each.terms for each in tallies],
            novelty,
        )

    @classmethod
    def untrained(cls, tallies: Sequence[Tally]) -> "Scorer":
        """In a space fitted on these texts, whose tallies were made with NO_LEXICON."""
        space, tokens = StyleSpace.fitted_on(NO_LEXICON, tallies), lengths(tallies)
        counts, nothing = space.features.table(tallies), np.zeros((len(tallies), 0))
        # The vectors are centred on these very texts, so the rest would explain any one wholly.
        similarity = _products(space.vectors(counts, tokens)) + 1
        kinds = _products(space.kinds(counts, tokens))
        return cls(similarity, kinds, tokens, [each.terms for each in tallies], nothing)

    @cached_property
    def correlations(self) -> Floats:
        return partial_correlations(self.similarity, RIDGE)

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

    def quality(self, questioned: int, known: Integers, rivals: Integers) -> list[float]:
        """Measures that mean the same in any kind of text.

        They describe each side apart, since whatever relates the two is evidence.
        """
        weights = self._weights(known)
        usual = weights @ self.correlations[np.ix_(known, rivals)].mean(axis=1)
        among = weights @ self.correlations[np.ix_(known, known)] @ weights
        is_one, total = len(known) == 1, weights.sum()
        # What a text as like the known ones as they are like each other would score.
        coherence = 0 if is_one else np.clip(among * total / (total**2 - 1) - usual, -0.02, 0.2)
        asked, given = np.log(self.tokens[questioned] / 700), np.log(self.tokens[known].sum() / 2e3)
        sizes = asked, given, asked**2, np.log(len(known)), is_one, len(rivals) ** -0.5
        return [*sizes, coherence, usual]

    def kind_quality(self, questioned: int, known: Integers, rivals: Integers) -> list[float]:
        """Further measures, which mislead in a kind of text that training lacks."""
        asked_rivals, own_kind, known_rivals = self._kinds(questioned, known)
        return [
            self.correlations[np.ix_(known, self._others(questioned, known))].std(),
            asked_rivals, own_kind, known_rivals, max(0, own_kind - known_rivals),
            self.kinds[questioned, rivals].mean(), self.kinds[np.ix_(known, rivals)].mean(),
        ]  # fmt: skip

    def kind_gap(self, questioned: int, known: Integers) -> float:
        """How much nearer in kind these texts are to each other than anyone else's is to them."""
        asked_rivals, own_kind, known_rivals = self._kinds(questioned, known)
        gap = float(self.kinds[questioned, known].mean()) - asked_rivals
        return gap if len(known) == 1 else max(gap, own_kind - known_rivals)

    def remoteness(self, questioned: int, known: Integers, rivals: Integers) -> float:
        """The cosine distance in kind from the user's rivals to the nearer side, or 1 if none."""
        if not len(rivals := rivals[rivals < self.given]):
            return 1
        to_rivals = self.kinds[:, rivals].mean(axis=1)
        return float(1 - max(to_rivals[questioned], to_rivals[known].mean()))

    def subject_gap(self, questioned: int, known: Integers) -> float:
        """How many times as near in subject the text is to a known one as anyone else's is."""
        nearest = self._overlaps[known].max(axis=0)
        by_chance = _CHANCE_OVERLAP * (self.tokens[questioned] / 700) ** 0.25
        others = np.delete(nearest, [questioned, *known])
        return float(nearest[questioned] / others.max(initial=by_chance))

    @cached_property
    def _overlaps(self) -> Floats:
        """The cosines between the user's texts' sets of terms."""
        sizes, columns = np.array(list(map(len, self.terms))), np.concatenate(self.terms)
        columns = np.unique(columns, return_inverse=True)[1]
        shape = self.given, len(columns) + 1
        table = csr_array((np.ones(len(columns)), columns, np.append(0, sizes.cumsum())), shape)
        cosines: Floats = (table @ table.T).toarray() / np.sqrt(np.outer(sizes, sizes).clip(1))
        return cosines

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


def _products(vectors: Floats) -> Floats:
    return np.asarray(vectors @ vectors.T, np.float64)
