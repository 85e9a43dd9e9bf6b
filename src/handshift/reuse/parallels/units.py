"""Texts cut into units of a clause or two, and the letter n-grams that each unit has.

Both are measured in bits of the texts' own script, so that a unit of Chinese says about as much as
a unit of Greek.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handshift.text.words import LINE, SPACE, STOP, Indices, Keys, Words, ngram_keys

#: A letter of an alphabet has about 4 bits, and a Chinese character about 9.
NGRAM_BITS = 17
_FEWEST_BITS_A_LETTER = 4.0
#: A unit ends at the first mark after this much: about 45 letters of an alphabet. A full stop or a
#: line's end will do after half as much, and a stretch of over twice as much with no such mark is
#: cut into units of the usual length.
UNIT_BITS, _USUAL = 200, 1.2


class Units(NamedTuple):
    """Unit `n` has the words from `bounds[n]` to `bounds[n + 1]`."""

    bounds: Indices
    #: The key of every n-gram in the text, and the unit that it lies in.
    ngrams: Keys
    owners: Indices

    @property
    def size(self) -> int:
        return len(self.bounds) - 1

    def words(self, first: int, last: int) -> range:
        """The words of these two units, and of those between them."""
        return range(self.bounds[first], self.bounds[last + 1])


def cut_into_units(*texts: Words) -> list[Units]:
    """Of texts that are to be compared, none of them empty."""
    spelt = [words.letters() for words in texts]
    counts = np.bincount(np.concatenate([letters for letters, _ in spelt]))
    shares = counts[counts > 0] / counts.sum()
    bits = max(_FEWEST_BITS_A_LETTER, -float(shares @ np.log2(shares)))
    length = max(2, round(NGRAM_BITS / bits))
    found = []
    for words, (letters, word_of) in zip(texts, spelt, strict=True):
        firsts = word_of.searchsorted(np.arange(len(words) + 1))
        bounds = _bounds(words, firsts * bits / UNIT_BITS)
        # Whatever divides two words is one space, so that lines and punctuation change no n-gram.
        divided = np.flatnonzero(words.gaps)
        letters = np.insert(letters, firsts[divided], ord(" "))
        word_of = np.insert(word_of, firsts[divided], divided)
        ngrams = ngram_keys(letters.astype(np.uint64), length)
        unit_of = np.arange(len(bounds) - 1).repeat(np.diff(bounds))
        found.append(Units(bounds, ngrams, unit_of[word_of[1 : 1 + len(ngrams)]]))
    return found


def _bounds(words: Words, places: NDArray[np.float64]) -> Indices:
    """`places` has the start of each word and the end of the last, in units of `UNIT_BITS`."""
    marked = np.flatnonzero(words.gaps > SPACE)
    needed = np.where(words.gaps[marked] & (STOP | LINE), 0.5, 1.0)
    cuts, last = [0], 0.0
    for word, place, least in zip(
        *(e.tolist() for e in (marked, places[marked], needed)), strict=True
    ):
        if place - last >= least:
            cuts.append(word)
            last = place
    bounds = np.array([*cuts, len(words)])
    long = np.flatnonzero(np.diff(places[bounds]) > 2)
    inner = [
        places.searchsorted(np.linspace(start, end, round((end - start) / _USUAL), endpoint=False))
        for start, end in zip(places[bounds[long]], places[bounds[long + 1]], strict=True)
    ]
    return np.unique(np.concatenate([bounds, *inner]))
