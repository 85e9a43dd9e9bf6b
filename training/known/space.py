"""Fitting a style space: what is usual, which features last, and how one writer's works differ."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from sklearn.utils.extmath import randomized_svd

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.features import Features, Tally
from handshift.style.scoring import term_overlaps
from handshift.style.space import StyleSpace, departures, lengths, unit
from handshift.style.tunables import SPREAD_POWER
from training.datasets import KNOWN_CORPORA, NOVELS
from training.known.texts import Text, text_shares

#: So many directions of within-author variation are shrunk, unless the texts are very few. The
#: calibrations carry over only if the folds' spaces have as many as the one that ships.
DIRECTIONS, TEXTS_PER_DIRECTION = 192, 8
COHORT_TEXTS = 512
#: These span so many periods, genres or beats that they have no rivals of any one text's own kind.
BROAD = "books", "blogs", "news", *NOVELS
#: Even a feature that no writer was seen to keep has this much reliability.
LEAST_RELIABILITY, RELIABILITY_POWER = 0.045, 0.6


def fit_space(features: Features, texts: Sequence[Text], tallies: Sequence[Tally]) -> Arrays:
    """The arrays of `StyleSpace.of`. Any subset of the authors will do, for cross-fitting."""
    counts, tokens, shares = features.table(tallies), lengths(tallies), text_shares(texts)
    rates = ((shares / tokens) @ counts).astype(np.float32)
    found = departures(counts, tokens, rates)
    centre = shares @ found
    _centre_within(found, (text.genre for text in texts))
    spread = np.sqrt(np.einsum("i,ij,ij->j", shares, found, found))
    weights = np.asarray((spread + np.quantile(spread, 0.1) + 1e-9) ** -SPREAD_POWER, np.float32)
    writers = [
        rows for rows in _groups(t.author for t in texts) if len(_one_a_work(rows, texts)) > 1
    ]
    vectors = unit(found * weights)
    reliability = -_topicality(vectors, texts, tallies, shares).clip(0)
    reliability += _reliability(vectors, texts, writers, shares)
    weights *= (reliability.clip(0) + LEAST_RELIABILITY) ** RELIABILITY_POWER
    found = unit(found * weights)
    # A teacher's corrections are among a writer's deviations, and so are shrunk too.
    deviations = np.concatenate([
        (found[rows] - found[rows].mean(axis=0)) * np.sqrt(shares[rows[0]] / (1 - 1 / len(rows)))
        for rows in writers
    ], dtype=np.float32)  # fmt: skip
    directions = max(1, min(DIRECTIONS, len(deviations) // TEXTS_PER_DIRECTION))
    _, sizes, variation = randomized_svd(
        deviations, directions, n_oversamples=64, n_iter=1, random_state=0
    )
    shrinkage = (1 - sizes[-1] / sizes).astype(np.float32)
    cohort = _cohort(texts, shares)
    return {
        **StyleSpace(features, rates, centre, weights, variation, shrinkage).arrays(),
        # Counts alone, from which no running text can be recovered.
        "cohort_counts": counts[cohort].clip(max=255).astype(np.uint8),
        "cohort_tokens": tokens[cohort],
        "cohort_corpora": np.array(
            [[texts[row].genre == g for g in KNOWN_CORPORA] for row in cohort], "u1"
        ),
        "broad": np.isin(KNOWN_CORPORA, BROAD),
    }


def _reliability(
    vectors: Floats, texts: Sequence[Text], writers: list[list[int]], shares: Floats
) -> Floats:
    """Each feature's correlation between a writer's works, once the prompt is allowed for."""
    _centre_within(vectors, ((text.genre, text.prompt) for text in texts))
    shared, total = np.zeros((2, vectors.shape[1]), np.float32)
    for rows in writers:
        works = vectors[_one_a_work(rows, texts)]
        say, squares = shares[rows].sum() / len(works), (works**2).sum(axis=0)
        shared += say * (works.sum(axis=0) ** 2 - squares) / (len(works) - 1)
        total += say * squares
    return shared / (total + 1e-12)


def _topicality(
    vectors: Floats, texts: Sequence[Text], tallies: Sequence[Tally], shares: Floats
) -> Floats:
    """Each feature's correlation between a text and the stranger's that is nearest in subject."""
    nearest = np.zeros(len(texts), int)
    for rows in map(np.array, _groups(text.genre for text in texts)):
        writers = np.unique([texts[row].author for row in rows], return_inverse=True)[1]
        overlaps = term_overlaps([tallies[row].terms for row in rows])
        nearest[rows] = rows[np.where(writers[:, None] == writers, -1, overlaps).argmax(axis=1)]
    shared = np.einsum("i,ij,ij->j", shares, vectors, vectors[nearest])
    return shared / (np.einsum("i,ij,ij->j", shares, vectors, vectors) + 1e-12)


def _one_a_work(rows: list[int], texts: Sequence[Text]) -> list[int]:
    """Of one work in three, the corrected version, so that what a teacher changes counts less."""
    wanted = (row for row in rows if not texts[row].is_corrected or row % 3 == 0)
    return list({texts[row].work: row for row in wanted}.values())


def _cohort(texts: Sequence[Text], shares: Floats) -> Integers:
    chance = random.Random(0)
    # The largest keys are a sample without replacement, by the texts' shares.
    keys = [
        -np.inf if text.is_corrected else np.log(chance.random()) / share
        for text, share in zip(texts, shares, strict=True)
    ]
    return np.sort(np.argsort(keys)[-COHORT_TEXTS:])


def _centre_within(vectors: Floats, keys: Iterable[Hashable]) -> None:
    for rows in _groups(keys):
        vectors[rows] -= vectors[rows].mean(axis=0)


def _groups(keys: Iterable[Hashable]) -> list[list[int]]:
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return list(rows.values())
