"""Fitting the author space: what is usual, which habits last, and how one writer's works differ."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.utils.extmath import randomized_svd

from handshift.models.archive import Arrays, Floats, Integers, pack_words
from handshift.style.represent.author_space import departures, unit, window_bounds
from handshift.style.represent.habits import Habits
from training.datasets import STUDENT_GENRES
from training.known.texts import Text, text_shares

DIRECTIONS = 432
#: Even a habit that no writer was seen to keep has this much reliability.
LEAST_RELIABILITY = 0.045
_RELIABILITY_POWER, _SPREAD_POWER = 0.6, 0.35


@dataclass(frozen=True)
class Windows:
    """A row for every window of every text."""

    habits: Habits
    texts: list[Text]
    counts: csr_array
    tokens: Integers

    @classmethod
    def of(cls, texts: Sequence[Text], habits: Habits) -> "Windows":
        bounds = [np.array(window_bounds(len(text.prose.tokens))) for text in texts]
        pairs = list(zip(texts, bounds, strict=True))
        counts = [habits.tally(habits.columns(text.prose), edges) for text, edges in pairs]
        owners = [text for text, edges in pairs for _ in edges[1:]]
        tokens = np.concatenate(list(map(np.diff, bounds)))
        table = vstack(counts, format="csr")
        table.sum_duplicates()
        return cls(habits, owners, table, tokens)

    def only(self, texts: Iterable[Text]) -> "Windows":
        wanted = set(texts)
        rows = np.flatnonzero([text in wanted for text in self.texts])
        owners = [self.texts[row] for row in rows]
        return Windows(self.habits, owners, self.counts[rows], self.tokens[rows])


def fit_space(windows: Windows, directions: int = DIRECTIONS) -> Arrays:
    """The arrays of `AuthorSpace.of`. Any subset of the authors will do, for cross-fitting."""
    sizes = Counter(windows.texts)
    share_of = dict(zip(sizes, text_shares(list(sizes)), strict=True))
    shares = np.array([share_of[text] / sizes[text] for text in windows.texts], np.float32)
    rates = ((shares / windows.tokens) @ windows.counts).astype(np.float32)
    found = departures(windows.counts, windows.tokens, rates)
    centre = shares @ found
    found -= centre
    spread = np.sqrt(np.einsum("i,ij,ij->j", shares, found, found))
    weights = (spread + np.quantile(spread, 0.1) + 1e-9) ** -_SPREAD_POWER
    reliability = _reliability(unit(found * weights), windows.texts)
    weights *= (reliability.clip(0) + LEAST_RELIABILITY) ** _RELIABILITY_POWER
    found *= weights
    deviations = _deviations(unit(found), windows.texts)
    directions = min(directions, len(deviations) // 2)
    _, lengths, drift = randomized_svd(
        deviations, directions, n_oversamples=144, n_iter=2, random_state=0
    )
    step = np.abs(drift).max(axis=0, keepdims=True).clip(1e-9) / 127
    return {
        "words": pack_words(windows.habits.lexicon.words),
        "keys": windows.habits.keys,
        "rates": rates,
        "centre": centre,
        "weights": weights.astype(np.float32),
        "drift": np.round(drift / step).astype(np.int8),
        "drift_step": step,
        "shrinkage": (1 - lengths[-1] / lengths).astype(np.float32),
    }


def _reliability(vectors: Floats, texts: Sequence[Text]) -> Floats:
    """Each habit's correlation between a writer's works, once the prompt is allowed for."""
    for rows in _groups((text.genre, text.prompt) for text in texts):
        vectors[rows] -= vectors[rows].mean(axis=0)
    shared, total = np.zeros((2, vectors.shape[1]), np.float32)
    for rows in _groups(text.author for text in texts):
        firsts = list({texts[row]: row for row in reversed(rows)}.values())
        if len(firsts) > 1:
            weight = 1 if texts[rows[0]].genre in STUDENT_GENRES else 0.3
            squares = (vectors[firsts] ** 2).sum(axis=0)
            shared += weight * (vectors[firsts].sum(axis=0) ** 2 - squares) / (len(firsts) - 1)
            total += weight * squares
    return shared / (total + 1e-9)


def _deviations(vectors: Floats, texts: Sequence[Text]) -> Floats:
    """Each window less its author's mean, for authors of several works, weighted by genre."""
    authors = _groups(text.author for text in texts)
    groups = [rows for rows in authors if len({texts[row] for row in rows}) > 1]
    sizes = Counter(texts[row].genre for group in groups for row in group)
    deviations = []
    for group in groups:
        genre = texts[group[0]].genre
        weight = (1 + 3 * (genre in STUDENT_GENRES)) / sizes[genre] * len(group) / (len(group) - 1)
        deviations.append((vectors[group] - vectors[group].mean(axis=0)) * np.float32(weight**0.5))
    return np.concatenate(deviations)


def _groups(keys: Iterable[Hashable]) -> list[list[int]]:
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return list(rows.values())
