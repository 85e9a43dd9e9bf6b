"""Burrows's Delta (2002) and Cosine Delta (Smith and Aldridge 2011), on the most frequent words."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import pdist, squareform

from handshift.languages.generic.tokens import Tokens
from handshift.models.archive import Floats


def word_frequencies(texts: Sequence[Tokens], most: int) -> tuple[list[str], Floats]:
    """The corpus's most frequent words, and each one's share of each text: (texts, words)."""
    tallies, totals, spellings = [], Counter[str](), dict[str, str]()
    for text in texts:
        counts = zip(text.forms, (text.frequencies * text.is_word).tolist(), strict=True)
        tallies.append({form: count for form, count in counts if count})
        totals.update(tallies[-1])
        spellings.update(zip(text.forms, text.spellings, strict=True))
    words = sorted(totals, key=lambda form: (-totals[form], form))[:most]
    table = np.array([[tally.get(word, 0) for word in words] for tally in tallies], np.float64)
    sizes = np.array([sum(tally.values()) for tally in tallies])
    return [spellings[word] for word in words], table / sizes[:, None]


def z_scores(frequencies: Floats) -> Floats:
    """By the sample's standard deviation, as R has it. A word that never varies scores 0."""
    spread = frequencies.std(axis=0, ddof=1)
    scores: Floats = (frequencies - frequencies.mean(axis=0)) / np.where(
        spread > 1e-12, spread, np.inf
    )
    return scores


def burrows_delta(scores: Floats) -> Floats:
    distances: Floats = squareform(pdist(scores, "cityblock")) / scores.shape[1]
    return distances


def cosine_distances(vectors: Floats) -> Floats:
    """One less the cosine. Of z-scores, this is Cosine Delta."""
    products = (vectors @ vectors.T).astype(np.float64)
    lengths = np.sqrt(products.diagonal()).clip(1e-12)
    distances: Floats = (1 - (products + products.T) / 2 / np.outer(lengths, lengths)).clip(0, 2)
    np.fill_diagonal(distances, 0)
    return distances
