"""A text's sentences as vectors: the sum of their content words' vectors, weighted by rarity."""

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.matching.keys import ranges
from handshift.reuse.matching.vectors import english_words
from handshift.text.words import Indices, Mask, Words

#: Words commoner than this, about one in 300, say nothing of what a sentence is about.
CONTENT_RARITY = 5.7
#: A longer sentence is cut into equal pieces. Some writers use no full stops.
LONGEST_SENTENCE = 60
_FULL_WEIGHT_RARITY = 10.0


class Meaning:
    """Sentence `n` has words `bounds[n]` to `bounds[n + 1]`, and likewise in `content_bounds`."""

    def __init__(self, words: Words, opens_sentence: Mask, rarity: Floats) -> None:
        from scipy.sparse import csr_array  # Slow to import, and only rewording needs it.

        self.bounds = _bounds(opens_sentence)
        self.sizes: Indices = self.bounds[1:] - self.bounds[:-1]
        #: Each word's sentence.
        self.numbers: Indices = np.arange(len(self.sizes)).repeat(self.sizes)
        #: The content words: their places, and their rows of the word vectors.
        self.content: Indices = (rarity >= CONTENT_RARITY).nonzero()[0]
        english = english_words()
        self.rows = english.rows_of(words.keys[self.content], words.stems[self.content])
        self.content_bounds: Indices = self.content.searchsorted(self.bounds)
        weights = np.minimum(rarity[self.content], _FULL_WEIGHT_RARITY) - (CONTENT_RARITY - 1)
        shape = len(self.sizes), len(english.vectors)
        members = csr_array((weights, self.rows, self.content_bounds), shape)
        self.vectors = unit(members @ english.vectors)

    def __len__(self) -> int:
        return len(self.sizes)

    def words(self, sentences: range) -> range:
        return range(self.bounds[sentences.start], self.bounds[sentences.stop])


def unit(vectors: Floats) -> Floats:
    """Each row at length 1. A row of zeros stays as it is."""
    return np.asarray(vectors / np.sqrt(np.vecdot(vectors, vectors) + 1e-9)[:, None])


def _bounds(opens_sentence: Mask) -> Indices:
    bounds = np.concatenate([opens_sentence, [True]]).nonzero()[0]
    sizes = bounds[1:] - bounds[:-1]
    if sizes.max(initial=0) <= LONGEST_SENTENCE:
        return bounds
    pieces = -(-sizes // LONGEST_SENTENCE)
    cuts, owners = ranges(np.zeros_like(pieces), pieces)
    return np.concatenate([bounds[owners] + cuts * sizes[owners] // pieces[owners], bounds[-1:]])
