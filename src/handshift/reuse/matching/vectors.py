"""What is known of English words: a vector for each one's meaning, its lemma and its synonyms."""

from functools import cache, cached_property

import numpy as np

from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays, unpack_words
from handshift.text.words import Indices, Keys, split_words

VECTORS = DATA / "word-vectors.npz"
VECTORS_FORMAT = ("table of word vectors", 1)
#: Words that the table lacks share out this many random vectors, by their stems.
_SPARE_ROWS = 4096
_SLOT_BITS = 22


class English:
    """Row 0 of each array stands for any word that is not in `rows`."""

    def __init__(self, arrays: Arrays) -> None:
        self._words = unpack_words(arrays["words"])
        vectors = arrays["vectors"].astype(np.float32)
        spare = np.random.RandomState(0).choice(
            np.array([-1, 1], np.float32), (_SPARE_ROWS, len(vectors.T))
        )
        vectors = np.vstack([vectors, spare])
        #: Of length 1, but for row 0.
        self.vectors: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1)
        self.lemmas: Integers = arrays["lemmas"]
        self.synonyms: Integers = arrays["synonyms"]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self._words, 1)}

    def rows_of(self, keys: Keys, stems: Keys) -> Indices:
        """A row for every word, so that a name or a rare word still matches itself."""
        rows = self._rows_by_slot.take(_slots(keys)).astype(np.intp)
        unknown = (self._keys.take(rows) != keys).nonzero()[0]
        rows[unknown] = len(self.lemmas) + stems[unknown] % np.uint64(_SPARE_ROWS)
        return rows

    @cached_property
    def _keys(self) -> Keys:
        return split_words(" ".join(["0", *self._words])).keys

    @cached_property
    def _rows_by_slot(self) -> Integers:
        """Where two words want one slot, the commoner has it."""
        table = np.zeros(1 << _SLOT_BITS, np.uint16)
        table[_slots(self._keys)[::-1]] = np.arange(len(self._keys))[::-1]
        return table


@cache
def english_words() -> English:
    return English(load_arrays(VECTORS, *VECTORS_FORMAT))


def _slots(keys: Keys) -> Indices:
    return (keys >> np.uint64(64 - _SLOT_BITS)).view(np.intp)
