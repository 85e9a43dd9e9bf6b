"""Rolling attribution: which of some known writers each stretch of a text is nearest to."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from handshift.languages.generic.tokens import Tokens
from handshift.models.archive import Floats, Integers
from handshift.style.represent.book_space import BookSpace
from handshift.style.segment.rolling.paths import best_path, forward_backward
from handshift.style.segment.rolling.search import Search
from handshift.style.segment.rolling.units import mean_products
from handshift.style.segment.rolling.verdict import Hands

#: A candidate needs this many words.
FEWEST_WORDS = 2_000
#: Cosines with a writer's other books lie around 0.5, and those with a stranger's around 0.
NONE_OF_THESE = 0.15
_USUAL_LEAD, _INDEPENDENCE = 0.3, 0.3
_RUN_WORDS, _MEDIAN_OF_MEAN = 8, 0.7


def name_hands(
    search: Search, vectors: Floats, candidates: Sequence[Sequence[Tokens]], space: BookSpace
) -> Hands:
    """A label is a candidate's position, or the number of candidates for none of them.

    Without a trained space there is no stranger to measure against, and the nearest is taken.
    """
    halves = np.stack([_halves(works, space) for works in candidates])
    sizes = search.sizes
    vectors = vectors / sizes[:, None]
    if not space.is_trained:
        centre = halves.mean(axis=(0, 1))
        halves, vectors = halves - centre, vectors - centre
    profiles = halves.mean(axis=1)
    # What two halves share is the writer. The rest of a short sample's length is chance.
    lengths = np.maximum((halves[:, 0] * halves[:, 1]).sum(axis=1), (profiles**2).sum(axis=1) / 5)
    products = (vectors @ vectors.T) * np.outer(sizes, sizes)
    own = mean_products(products, sizes, search.segments).diagonal().mean()
    own = max(own, (vectors**2).sum(axis=1).mean() / 100)
    cosines = vectors @ profiles.T / np.sqrt(lengths * own).clip(1e-9)
    if space.is_trained:
        cosines = np.column_stack([cosines, np.full(len(cosines), NONE_OF_THESE)])
    steps = np.diff(cosines - cosines.mean(axis=1, keepdims=True), axis=0)
    # The median, since a few steps are changes of hand.
    scatter = (
        np.median((steps**2).sum(axis=1))
        / _MEDIAN_OF_MEAN
        / (cosines.shape[1] - 1)
        / 2
        * sizes.mean()
    )
    evidence = _INDEPENDENCE * cosines * sizes[:, None] * _USUAL_LEAD / max(scatter, 1e-9)
    labels = best_path(evidence, search.costs)
    confidence = forward_backward(evidence, search.costs)[np.arange(len(labels)), labels]
    return Hands(labels, confidence)


def shared_share(one: Tokens, other: Tokens) -> float:
    """The share of the shorter text's runs of words that the longer one has too."""
    few, many = sorted((_runs(one), _runs(other)), key=len)
    return float(np.isin(few, many, assume_unique=True).mean()) if len(few) else 0.0


def _runs(tokens: Tokens) -> Integers:
    """Hashes of one in sixteen runs. Any text that has a run samples it or not alike."""
    hashes = np.array([crc32(form.encode()) for form in tokens.forms], np.uint64)
    runs = words = hashes[tokens.ids[tokens.is_word[tokens.ids]]]
    for length in range(1, _RUN_WORDS):
        runs = runs[:-1] * np.uint64(2654435761) + words[length:]
    return np.unique(runs[runs % 16 == 0])


def _halves(works: Sequence[Tokens], space: BookSpace) -> Floats:
    """The mean vector of the works' odd blocks, and that of their even ones."""
    sums, blocks = np.zeros((2, len(space.keys)), np.float32), np.zeros(2)
    for work in works:
        counts = space.count(work)
        for half in (0, 1):
            rows = counts[int(blocks.sum() + half) % 2 :: 2]
            sums[half] += rows.sum(axis=0)
        blocks += np.bincount((int(blocks.sum()) + np.arange(counts.shape[0])) % 2, minlength=2)
    means: Floats = space.vectors(sums, blocks) / blocks[:, None].clip(1)
    return means
