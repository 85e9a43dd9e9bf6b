"""Units as sparse vectors, whose product is their tf-idf cosine.

The features are letter n-grams, which match across inflections and spellings. In English a word
also matches the other text's words that are synonyms or near in meaning, as in a soft cosine.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, eye_array, hstack

from handshift.models.archive import Floats, Integers
from handshift.reuse.compare.relations import pairs_of
from handshift.reuse.matching.meaning import CONTENT_RARITY
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.vectors import english_words
from handshift.reuse.parallels.units import Units
from handshift.text.words import Indices

#: Rarity is judged as if the texts had this many more units, or short texts would have none.
_PRIOR_UNITS = 100
#: Two words begin to count as one at the first cosine, and do so fully at the second.
NEAR, SAME = 0.5, 0.75
#: A rare word's meaning counts as so many n-grams.
MEANING_WEIGHT = 5.0
#: Commoner words count for less, since their vectors are near to one another whatever they mean.
_FULL_WEIGHT_RARITY = 10.0
_WORDS_AT_A_TIME = 512


def unit_vectors(
    texts: tuple[Prepared, Prepared], units: list[Units], *, by_meaning: bool
) -> list[csr_array]:
    """A row for each unit of the two texts."""
    vectors = _ngrams(units)
    squares = [(each * each).sum(axis=1) for each in vectors]
    if by_meaning:
        ours, theirs = words = _content_words(texts, units)
        squares = [a + (b * b).sum(axis=1) for a, b in zip(squares, words, strict=True)]
        near = _nearness(np.unique(ours.indices), np.unique(theirs.indices), ours.shape[1])
        vectors = [hstack(pair, "csr") for pair in zip(vectors, (ours @ near, theirs), strict=True)]
    # Halfway to the usual length, so that a heading or a "Yes, sir" cannot match perfectly.
    usual = max(1.0, np.concatenate(squares).mean())
    for each, square in zip(vectors, squares, strict=True):
        each.data /= np.sqrt((square + usual) / 2).repeat(np.diff(each.indptr))
    return vectors


def _ngrams(units: list[Units]) -> list[csr_array]:
    distinct, columns = np.unique(np.concatenate([e.ngrams for e in units]), return_inverse=True)
    parts = zip(units, np.split(columns, [len(units[0].ngrams)]), strict=True)
    return _weighted(
        [_members(each.owners, own, (each.size, len(distinct))) for each, own in parts]
    )


def _content_words(texts: tuple[Prepared, Prepared], units: list[Units]) -> list[csr_array]:
    """A column for each row of the English word vectors."""
    english, members = english_words(), []
    rarity = np.zeros(len(english.lemmas))
    for text, own in zip(texts, units, strict=True):
        rows = english.rows_of(text.words.keys, text.words.stems)
        content = np.flatnonzero((text.rarity > CONTENT_RARITY) & (rows < len(rarity)))
        rarity[rows[content]] = text.rarity[content]
        owners = own.bounds.searchsorted(content, "right") - 1
        members.append(_members(owners, rows[content], (own.size, len(rarity))))
    scales = np.interp(rarity, (CONTENT_RARITY, _FULL_WEIGHT_RARITY), (0, MEANING_WEIGHT**0.5))
    return _weighted(members, scales)


def _members(rows: Integers, columns: Integers, shape: tuple[int, int]) -> csr_array:
    """Ones, however often a unit has a feature."""
    places = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(rows), bool), places), shape).astype(np.float32)


def _weighted(members: list[csr_array], scales: ArrayLike = 1.0) -> list[csr_array]:
    """A feature that two units share adds its inverse document frequency to their product."""
    holders = sum(each.sum(axis=0) for each in members)
    total = _PRIOR_UNITS + sum(each.shape[0] for each in members)
    weights = np.sqrt(np.log(total / np.maximum(holders, 1))) * scales
    for each in members:
        each.data *= weights[each.indices]
    return members


def _nearness(ours: Indices, theirs: Indices, size: int) -> csr_array:
    """From 0 to 1, between two vocabularies, which can be no larger than the table of vectors."""
    vectors, lemmas = english_words().vectors, english_words().lemmas
    others = vectors[theirs].T
    parts: list[tuple[Floats, Indices, Indices]] = []
    for some in np.array_split(ours, 1 + len(ours) // _WORDS_AT_A_TIME):
        cosines = vectors[some] @ others
        # The vectors miss many synonyms. They still say whether a listed one has a usual sense.
        cosines[_synonyms()[lemmas[some]][:, lemmas[theirs]].nonzero()] += NEAR
        rows, columns = np.divmod(np.flatnonzero(cosines > NEAR), max(1, len(theirs)))
        weights = np.minimum((cosines[rows, columns] - NEAR) / (SAME - NEAR), 1)
        parts.append((weights, some[rows], theirs[columns]))
    weights, rows, columns = map(np.concatenate, zip(*parts, strict=True))
    return csr_array((weights, (rows.astype(np.int32), columns.astype(np.int32))), (size, size))


@cache
def _synonyms() -> csr_array:
    """Between lemmas. Each is its own synonym, so that "fled" matches "flee"."""
    size = len(english_words().lemmas)
    return _members(*pairs_of(english_words().synonyms), (size, size)) + eye_array(size)
