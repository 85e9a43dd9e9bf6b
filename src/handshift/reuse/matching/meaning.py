"""A text's sentences as vectors: the sum of their content words' vectors, weighted by rarity."""

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.matching.vectors import english_words
from handshift.text.words import Indices, Mask, Words

#: Words commoner than this, about one in 300, say nothing of what a sentence is about.
CONTENT_RARITY = 5.7
#: A longer sentence is cut into equal pieces. Some writers use no full stops.
LONGEST_SENTENCE = 60
_FULL_WEIGHT_RARITY = 10.0
_SENTENCES_AT_ONCE = 32


class Meaning:
    """Sentence `n` has words `bounds[n]` to `bounds[n + 1]`, and likewise in `content_bounds`."""

    def __init__(self, words: Words, opens_sentence: Mask, rarity: Floats) -> None:
        self.bounds = _bounds(opens_sentence)
        self.sizes: Indices = self.bounds[1:] - self.bounds[:-1]
        #: The content words: their places, their rows of the word vectors, and their sentences.
        self.content: Indices = (rarity >= CONTENT_RARITY).nonzero()[0]
        self.rows = english_words().rows_of(words).take(self.content)
        self.content_bounds: Indices = self.content.searchsorted(self.bounds)
        self.owners = np.arange(len(self)).repeat(np.diff(self.content_bounds))
        weights = np.minimum(rarity.take(self.content), _FULL_WEIGHT_RARITY) - CONTENT_RARITY + 1
        self.vectors = unit(self._sums(weights))

    def __len__(self) -> int:
        return len(self.sizes)

    def words(self, sentences: range) -> range:
        return range(self.bounds[sentences.start], self.bounds[sentences.stop])

    def _sums(self, weights: Floats) -> Floats:
        """By products of small matrices, which are several times quicker than `add.reduceat`."""
        table = english_words().vectors
        sums = np.empty((len(self), table.shape[1]), np.float32)
        for first in range(0, len(self), _SENTENCES_AT_ONCE):
            stop = min(first + _SENTENCES_AT_ONCE, len(self))
            part = slice(self.content_bounds[first], self.content_bounds[stop])
            members = (self.owners[part] == np.arange(first, stop)[:, None]) * weights[part]
            sums[first:stop] = members @ table.take(self.rows[part], axis=0)
        return sums


def unit(vectors: Floats) -> Floats:
    """Each row at length 1. A row of zeros stays as it is."""
    return np.asarray(vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + 1e-9)[:, None])


def _bounds(opens_sentence: Mask) -> Indices:
    bounds = np.append(opens_sentence.nonzero()[0], len(opens_sentence))
    sizes = bounds[1:] - bounds[:-1]
    cuts = [
        np.linspace(*bounds[at : at + 2], -(-sizes[at] // LONGEST_SENTENCE), False, dtype=np.intp)
        for at in (sizes > LONGEST_SENTENCE).nonzero()[0].tolist()
    ]
    return np.unique(np.concatenate([bounds, *cuts])) if cuts else bounds
