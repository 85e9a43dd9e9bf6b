"""What an index keeps of a text.

A fingerprint stands for two neighbouring content words, in either order and without their endings,
so that many of a passage's fingerprints survive paraphrase.
"""

import numpy as np
from numpy.typing import NDArray

from handshift.reuse.rarity import word_rarity
from handshift.text.words import Words

Fingerprints = NDArray[np.uint32]

#: Words commoner than this, about one in 400, are passed over.
CONTENT_RARITY = 6.0


def fingerprint(words: Words) -> Fingerprints:
    """A text's fingerprints, in order."""
    # Both tables, so that a passage gives the same fingerprints whatever language surrounds it.
    rarity = np.minimum(word_rarity(words, True).nats, word_rarity(words, False).nats)
    stems = words.stems[rarity > CONTENT_RARITY]
    return ((stems[:-1] + stems[1:]) >> np.uint64(32)).astype(np.uint32)
