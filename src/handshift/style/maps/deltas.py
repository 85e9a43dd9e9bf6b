"""Burrows's Delta (2002) and Cosine Delta (Smith and Aldridge 2011), on the most frequent words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy.spatial.distance import pdist, squareform

from handshift.languages.generic.tokens import Tokens
from handshift.models.archive import Floats, Integers


def word_frequencies(
    texts: Sequence[Tokens], most: int, culling: float = 0, characters: int | None = None
) -> tuple[list[str], Floats]:
    """The corpus's most frequent words, and each one's share of each text: (texts, words).

    With `characters`, n-grams of that size stand for the words, and `_` shows a space.
    """
    places: dict[str, int] = defaultdict(count().__next__)
    tallies, spellings = [], dict[str, str]()
    for text in texts:
        tally = _ngram_counts(text, characters) if characters else _word_counts(text)
        ids = np.fromiter(map(places.__getitem__, tally), np.int32)
        tallies.append((ids, np.fromiter(tally.values(), np.int32)))
        if not characters:
            spellings.update(zip(text.forms, text.spellings, strict=True))
    forms, (totals, spread) = list(places), np.zeros((2, len(places)), np.int64)
    for ids, counts in tallies:
        totals[ids] += counts
        spread[ids] += 1
    kept = survivors(spread, len(texts), culling).tolist()
    chosen = sorted(kept, key=lambda each: (-totals[each], forms[each]))[:most]
    table = [np.bincount(ids, counts, len(forms))[chosen] / counts.sum() for ids, counts in tallies]
    return [spellings.get(forms[each], forms[each]) for each in chosen], np.stack(table)


def survivors(spread: Integers, texts: int, culling: float) -> Integers:
    """Hoover's culling: the words that are in at least so many per cent of the texts.

    `spread` is the number of texts that have each word.
    """
    return np.flatnonzero(100 * spread >= culling * texts)


def _word_counts(text: Tokens) -> dict[str, int]:
    counts = zip(text.forms, (text.frequencies * text.is_word).tolist(), strict=True)
    return {form: times for form, times in counts if times}


def _ngram_counts(text: Tokens, size: int) -> dict[str, int]:
    """As in stylo, they run through the words joined by spaces, so they have no punctuation."""
    line = "_".join(map(text.forms.__getitem__, text.ids[text.is_word[text.ids]].tolist()))
    return Counter(line[at : at + size] for at in range(len(line) - size + 1))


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
