"""What an index keeps of a text.

A fingerprint stands for two neighbouring content words, in either order and without their endings,
so that many of a passage's fingerprints survive paraphrase.
"""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from handshift.reuse.matching.rarity import least_rarity
from handshift.spans import Span
from handshift.text.words import Words, split_words

Fingerprints = NDArray[np.uint32]

#: Words commoner than this, about one in 400, are passed over.
CONTENT_RARITY = 6.0

# A little of everything that `split_words` folds, stems or cuts.
_SAMPLE = (
    "The Vniuerse hath iudged ſuch lovely, unjustifiable ﬁshermen's co-operation in 1,851 naïve "
    "modern villages; we were walking, and she waves. Größere Lаwyers, οἱ ἄνθρωποι, книги, كِتاب. "
    "Bro\u202cken lan\U000e0020terns, hid\u3164den wi\u200andows and na\u200arrow gaps."
)


def fingerprint(words: Words, ignore: Iterable[Span] = ()) -> Fingerprints:
    """A text's fingerprints, in order."""
    # Both tables, so that a passage gives the same fingerprints whatever language surrounds it.
    kept = least_rarity(words) > CONTENT_RARITY
    for span in ignore:
        kept[words.within(span)] = False
    stems = words.stems[kept]
    return ((stems[:-1] + stems[1:]) >> np.uint64(32)).astype(np.uint32)


@cache
def scheme() -> str:
    """Changes when words are cut or hashed in another way, and stored fingerprints go stale."""
    return sha256(fingerprint(split_words(_SAMPLE)).astype("<u4").tobytes()).hexdigest()[:8]
