"""Fitting the author space: what is usual, and how the works of one writer differ."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.utils.extmath import randomized_svd

from handshift.models.archive import Arrays, Floats, Integers, pack_words
from handshift.style.represent.author_space import departures, unit, window_bounds
from handshift.style.represent.habits import Habits
from training.datasets import STUDENT_GENRES
from training.known.texts import Text, text_shares

DIRECTIONS = 512


def fit_space(texts: Sequence[Text], habits: Habits, directions: int = DIRECTIONS) -> Arrays:
    """The arrays of `AuthorSpace.of`. Any subset of the authors will do, for cross-fitting."""
    counts, tokens, owners = count_windows(texts, habits)
    shares = (text_shares(texts) / np.bincount(owners))[owners].astype(np.float32)
    rates = ((shares / tokens) @ counts).astype(np.float32)
    found = departures(counts, tokens, rates)
    centre = shares @ found
    found -= centre
    deviations = _deviations(unit(found), [texts[owner] for owner in owners])
    directions = min(directions, len(deviations) // 2)
    _, sizes, drift = randomized_svd(
        deviations, directions, n_oversamples=64, n_iter=2, random_state=0
    )
    step = np.abs(drift).max(axis=0, keepdims=True).clip(1e-9) / 127
    return {
        "words": pack_words(habits.lexicon.words),
        "keys": habits.keys,
        "rates": rates,
        "centre": centre,
        "drift": np.round(drift / step).astype(np.int8),
        "drift_step": step,
        "shrinkage": (1 - (0.8 * sizes[-1] / sizes) ** 2).astype(np.float32),
        "weights": np.ones(len(rates), np.float32),
    }


def count_windows(texts: Sequence[Text], habits: Habits) -> tuple[csr_array, Integers, Integers]:
    """The counts of every window of every text, its tokens, and the position of its text."""
    bounds = [np.array(window_bounds(len(text.prose.tokens))) for text in texts]
    counts = [
        habits.tally(habits.columns(text.prose), edges)
        for text, edges in zip(texts, bounds, strict=True)
    ]
    owners = np.repeat(np.arange(len(texts)), [len(edges) - 1 for edges in bounds])
    return vstack(counts, format="csr"), np.concatenate(list(map(np.diff, bounds))), owners


def _deviations(vectors: Floats, texts: Sequence[Text]) -> Floats:
    """Each window less its author's mean, for authors of several works, weighted by genre."""
    rows: dict[str, list[int]] = defaultdict(list)
    for row, text in enumerate(texts):
        rows[text.author].append(row)
    groups = [group for group in rows.values() if len({texts[row] for row in group}) > 1]
    sizes = Counter(texts[row].genre for group in groups for row in group)
    deviations = []
    for group in groups:
        genre = texts[group[0]].genre
        weight = (1 + 3 * (genre in STUDENT_GENRES)) / sizes[genre] * len(group) / (len(group) - 1)
        deviations.append((vectors[group] - vectors[group].mean(axis=0)) * np.float32(weight**0.5))
    return np.concatenate(deviations)
