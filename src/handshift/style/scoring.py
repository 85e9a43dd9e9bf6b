"""How alike two sides are, beyond what other texts explain.

Two essays on one prompt are alike whoever wrote them, and so are two papers of one period. The
partial correlation of two texts is what is left of their similarity once every other text has
explained what it can. It needs no labels, so a known text can be scored as a questioned one is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from handshift.models.archive import Floats, Integers
from handshift.style.cohort import Cohort, Embedding
from handshift.style.features import NO_LEXICON, Tally
from handshift.style.space import StyleSpace, lengths, unit
from handshift.style.tunables import COHORT_RIVALS, KIND_WEIGHT, RIDGE

_NEAREST, _COHORT_NEAREST = 2, 10
#: A smaller overlap of terms than this is as good as none.
_LEAST_OVERLAP = 0.003


class Confounds(NamedTuple):
    """Signs of whether two sides may be alike without sharing a writer.

    The shipped ceilings depend on the order of the fields.
    """

    #: How much nearer in subject to the known texts the questioned one is than the user's rivals
    #: are on average, and than the nearest is.
    subject: float
    nearest_subject: float
    #: How much nearer in kind the questioned text is to the known ones than to anyone else's, and
    #: the known ones to each other.
    kind: float
    known_kind: float
    #: How much nearer in kind the rivals are to each other than to either side, minus their cosine
    #: to the nearer side, and how much nearer the cohort is.
    rivals_apart: float
    remoteness: float
    cohort_nearer: float
    #: `subject`, `nearest_subject` and `rivals_apart` by shared terms, with rare ones counting
    #: most, as logarithms of ratios.
    rare_subject: float
    nearest_rare_subject: float
    rivals_apart_in_subject: float
    #: The score, kind aside, without the known text that is nearest in subject, the most that any
    #: one known text gives, and the lead over the best rival. A stranger is often like one known
    #: text alone.
    other_subjects: float
    best_known: float
    lead: float
    #: How much nearer each rival is to its nearest rival than the questioned text is to any
    #: known one. A lone rival counts as its own nearest.
    rivals_nearer: float
    #: How far the rivals' lengths are from the two sides', on a logarithmic scale.
    other_length: float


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
    #: Those of the user's texts' embeddings, a row each.
    novelty: Floats
    misfit: Floats

    @classmethod
    def trained(cls, texts: Sequence[Embedding], cohort: Cohort) -> "Scorer":
        tallies = [each.tally for each in texts]
        vectors, kinds, across, kinds_across, novelty, misfit = map(
            np.stack, zip(*(each[1:] for each in texts), strict=True)
        )
        nearest = np.argsort(-kinds_across.max(axis=0), kind="stable")[:COHORT_RIVALS]

        def joined(ours: Floats, between: Floats, theirs: Floats) -> Floats:
            between, theirs = between[:, nearest], theirs[np.ix_(nearest, nearest)]
            return np.block([[_products(ours), between], [between.T, theirs]])

        among, kinds_among = cohort.among
        return cls(
            joined(vectors, across, among),
            joined(kinds, kinds_across, kinds_among),
            np.append(lengths(tallies), cohort.tokens[nearest]),
            [each.terms for each in tallies],
            novelty,
            misfit,
        )

    @classmethod
    def untrained(cls, tallies: Sequence[Tally]) -> "Scorer":
        """In a space fitted on these texts, whose tallies were made with NO_LEXICON."""
        space, tokens = StyleSpace.fitted_on(NO_LEXICON, tallies), lengths(tallies)
        counts, nothing = space.features.table(tallies), np.zeros((len(tallies), 0))
        # The vectors are centred on these very texts, so the rest would explain any one wholly.
        similarity = _products(unit(space.embed(counts, tokens))) + 1
        kinds = _products(space.kinds(counts, tokens))
        return cls(similarity, kinds, tokens, [each.terms for each in tallies], nothing, nothing)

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

    def amounts(self, questioned: int, known: Integers, rivals: Integers) -> list[float]:
        """Quality measures of how much text there is."""
        asked, given = np.log(self.tokens[questioned] / 700), np.log(self.tokens[known].sum() / 2e3)
        return [asked, given, asked**2, np.log(len(known)), len(known) == 1, len(rivals) ** -0.5]

    def spreads(self, known: Integers, rivals: Integers) -> list[float]:
        """Quality measures of how alike the known texts are, and how the rivals' scores scatter.

        They leave the questioned text out, since whatever relates it to them is evidence.
        """
        weights = self._weights(known)
        to_rivals = weights @ self.correlations[np.ix_(known, rivals)]
        usual = to_rivals.mean()
        among = weights @ self.correlations[np.ix_(known, known)] @ weights
        is_one, total = len(known) == 1, weights.sum()
        # What a text as like the known ones as they are like each other would score.
        coherence = 0 if is_one else np.clip(among * total / (total**2 - 1) - usual, -0.02, 0.2)
        return [coherence, usual, to_rivals.std()]

    def kind_quality(self, questioned: int, known: Integers, rivals: Integers) -> list[float]:
        """Further measures, which mislead in a kind of text that training lacks."""
        asked_rivals, own_kind, known_rivals = self._kinds(questioned, known)
        return [
            self.correlations[np.ix_(known, self._others(questioned, known))].std(),
            asked_rivals, own_kind, known_rivals, max(0, own_kind - known_rivals),
            self.kinds[questioned, rivals].mean(), self.kinds[np.ix_(known, rivals)].mean(),
        ]  # fmt: skip

    def confounds(self, questioned: int, known: Integers, rivals: Integers) -> Confounds:
        asked_rivals, own_kind, known_rivals = self._kinds(questioned, known)
        overlaps, given = self._overlaps[known], rivals[rivals < self.given]
        subjects, nearest = self._weights(known) @ overlaps, overlaps.max(axis=0)
        sides = np.array([self.kinds[questioned], self.kinds[known].mean(axis=0)])
        to_rivals = sides[:, rivals].mean(axis=1)
        closest = np.sort(sides[:, self.cohort])[:, -_COHORT_NEAREST:]
        to_cohort = _mean(closest, axis=1)
        rare, both = self._rare_overlaps, np.append(questioned, known)
        shared, usual = rare[known, questioned], rare[np.ix_(known, given)]
        weights, to_known = self._weights(known), self.correlations[known]
        leads = to_known[:, questioned] - to_known[:, rivals].mean(axis=1)
        is_kept = np.arange(len(known)) != (shared - _mean(usual, axis=1)).argmax()
        sizes, among = np.log(self.tokens), self.similarity[np.ix_(rivals, rivals)]
        neighbours = among.max(axis=1, where=rivals[:, None] != rivals, initial=among.min())
        return Confounds(
            subject=subjects[questioned] - _mean(subjects[given]),
            nearest_subject=nearest[questioned] - nearest[given].max(initial=0),
            kind=sides[1, questioned] - asked_rivals,
            known_kind=(own_kind - known_rivals) * (len(known) > 1),
            rivals_apart=_among(self.kinds, rivals) - to_rivals.max(),
            remoteness=-to_rivals.max(),
            cohort_nearer=(to_cohort - to_rivals).min(),
            rare_subject=_log_ratio(shared.mean(), _mean(usual)),
            nearest_rare_subject=_log_ratio(shared.max(), usual.max(initial=0)),
            rivals_apart_in_subject=_log_ratio(
                _among(rare, given), _mean(rare[np.ix_(both, given)])
            ),
            other_subjects=(weights * leads) @ is_kept,
            best_known=leads.max(),
            lead=weights @ to_known[:, questioned] - (weights @ to_known[:, rivals]).max(),
            rivals_nearer=neighbours.mean() - self.similarity[questioned, known].max(),
            other_length=abs(sizes[rivals].mean() - sizes[both].mean()),
        )

    @cached_property
    def _overlaps(self) -> Floats:
        return term_overlaps(self.terms)

    @cached_property
    def _rare_overlaps(self) -> Floats:
        return term_overlaps(self.terms, by_rarity=True)

    def _kinds(self, questioned: int, known: Integers) -> tuple[float, float, float]:
        """Cosines: questioned to nearest rivals, among the known, and known to nearest rivals."""
        others = self._others(questioned, known)
        table = self.kinds[np.ix_(np.append(questioned, known), others)]
        nearest = np.sort(table)[:, -_NEAREST:].mean(axis=1)
        return float(nearest[0]), _among(self.kinds, known), float(nearest[1:].mean())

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


def term_overlaps(terms: Sequence[Integers], by_rarity: bool = False) -> Floats:
    """The cosines between texts' sets of terms, which show a shared subject.

    `by_rarity` weights a term by its inverse document frequency in these texts.
    """
    _, columns, users = np.unique(np.concatenate(terms), return_inverse=True, return_counts=True)
    weights = np.log((len(terms) + 1) / users[columns]) if by_rarity else np.ones(len(columns))
    ends = np.cumsum([0, *map(len, terms)])
    table = csr_array((weights, columns, ends), (len(terms), len(users) + 1))
    products = (table @ table.T).toarray()
    sizes = products.diagonal()
    cosines: Floats = products / np.sqrt(np.outer(sizes, sizes)).clip(1e-9)
    return cosines


def _among(table: Floats, rows: Integers) -> float:
    """The mean value between two of these texts, or 0 if there are not two."""
    among = table[np.ix_(rows, rows)]
    return float((among.sum() - among.trace()) / max(1, among.size - len(among)))


def _mean(values: Floats, axis: int | None = None) -> Any:
    """It is 0 where there are no values, as without a population or a cohort."""
    return values.sum(axis) / max(1, np.size(values, axis))


def _log_ratio(overlap: float, usual: float) -> float:
    return float(np.log((overlap + _LEAST_OVERLAP) / (usual + _LEAST_OVERLAP)))


def _products(vectors: Floats) -> Floats:
    return np.asarray(vectors @ vectors.T, np.float64)
