"""Fitting the passage space: what strangers on one subject share, and what one writer keeps."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.utils.extmath import randomized_svd

from handshift.models.archive import Arrays, Floats, Integers, pack_words
from handshift.style.represent.author_space import departures, unit
from handshift.style.represent.habits import Habits, view_of
from training.style.sources import Source

PASSAGE_TOKENS = 600
DIRECTIONS = 32
NEAREST_STRANGERS = 8
GENRE_SAY = {"use": 4, "micusp": 3, "blogs": 3, "seeflex": 2, "news": 2, "books": 1.5}
#: How far a habit's weight is its own, and not that of its view's habits of like frequency.
TRUST = 0.7


def fit_passage_space(sources: Sequence[Source], habits: Habits) -> Arrays:
    """The arrays of `PassageSpace.of`."""
    counts, tokens, owners = _passages(sources)
    own, strangers = _partners([sources[owner] for owner in owners], owners)
    genres = [sources[owner].genre for owner in owners]
    sizes = Counter(genres)
    say = np.array([GENRE_SAY.get(genre, 1) / sizes[genre] for genre in genres], np.float32)
    say *= own.sum(axis=1) > 0
    say /= say.sum()
    rates = ((say / tokens) @ counts).astype(np.float32)
    found = departures(counts, tokens, rates)
    centre = say @ found
    found = unit(found - centre)
    shared = (strangers @ found) * np.sqrt(say)[:, None]
    _, spreads, subjects = randomized_svd(shared, DIRECTIONS, n_iter=2, random_state=0)
    shrinkage = 1 - (0.8 * spreads[-1] / spreads) ** 2
    found = unit(found - (found @ subjects.T * shrinkage) @ subjects)
    variance = np.einsum("i,ij,ij->j", say, found, found) + 1e-6
    kept = np.einsum("i,ij,ij->j", say, found, (own - strangers) @ found) / variance
    kept = TRUST * kept + (1 - TRUST) * _band_means(kept, variance, view_of(habits.keys))
    return {
        "words": pack_words(habits.lexicon.words),
        "keys": habits.keys,
        "rates": rates,
        "centre": centre,
        "subjects": subjects,
        "shrinkage": shrinkage,
        "weights": np.sqrt(kept.clip(0)).astype(np.float32),
    }


def _passages(sources: Sequence[Source]) -> tuple[csr_array, Integers, Integers]:
    """Each text in runs of whole paragraphs: their counts, their tokens, and their text."""
    counts, tokens = [], []
    for source in sources:
        ends = source.tokens.cumsum()
        runs = max(1, round(ends[-1] / PASSAGE_TOKENS))
        middles = (ends - source.tokens / 2) * runs // ends[-1]
        members = np.unique(middles)[:, None] == middles
        counts.append(csr_array(members.astype(np.float32)) @ source.habits)
        tokens.append(members @ source.tokens)
    owners = np.repeat(np.arange(len(sources)), list(map(len, tokens)))
    return vstack(counts, format="csr"), np.concatenate(tokens), owners


def _partners(passages: Sequence[Source], texts: Integers) -> tuple[csr_array, csr_array]:
    """Matrices that average each passage's own writer's other works, and its nearest strangers."""
    genres = np.array([each.genre for each in passages])
    authors = np.unique([each.author for each in passages], return_inverse=True)[1]
    own, strangers = np.zeros((2, len(passages), len(passages)), bool)
    for genre in np.unique(genres):
        rows = np.flatnonzero(genres == genre)
        topics = vstack([passages[row].topic for row in rows])
        is_own = authors[rows, None] == authors[rows]
        nearness = np.where(is_own, -1, (topics @ topics.T).toarray())
        own[np.ix_(rows, rows)] = is_own & (texts[rows, None] != texts[rows])
        strangers[rows[:, None], rows[np.argsort(-nearness)[:, :NEAREST_STRANGERS]]] = True
    return _averaging(own), _averaging(strangers)


def _averaging(members: np.ndarray) -> csr_array:
    shares = (1 / members.sum(axis=1, keepdims=True).clip(1)).astype(np.float32)
    return csr_array(csr_array(members).multiply(shares))


def _band_means(values: Floats, variance: Floats, views: Integers) -> Floats:
    means = np.zeros_like(values)
    for view in np.unique(views):
        ranked = np.flatnonzero(views == view)[np.argsort(variance[views == view])]
        for band in np.array_split(ranked, np.clip(len(ranked) // 25, 1, 8)):
            means[band] = values[band].mean()
    return means
