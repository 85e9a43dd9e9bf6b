"""Where sentences start, in any script. A single line break may be a wrap, and ends nothing."""

from functools import cache

import numpy as np

from handshift.text import words as bits
from handshift.text.words import Keys, Mask, Words, split_words

_ABBREVIATIONS = (
    "mr mrs ms dr prof st sr jr vs cf fig vol pp gen gov sen rep lt col sgt capt rev mt"
)


def sentence_starts(words: Words) -> Mask:
    """Whether each word opens a sentence."""
    gaps = words.gaps
    stopped = (gaps & (bits.STOP | bits.SPACE | bits.PAUSE)) == (bits.STOP | bits.SPACE)
    opens: Mask = stopped & ((words.initials & bits.LOWER) == 0)
    after = np.flatnonzero(opens[1:])
    is_initial = (words.ends[after] - words.starts[after] == 1) & (
        (words.initials[after] & bits.UPPER) != 0
    )
    is_abbreviation = (words.keys[after, None] == _abbreviation_keys()).any(axis=1)
    opens[after[is_initial | is_abbreviation] + 1] = False
    opens |= (gaps & (bits.WIDE_STOP | bits.BLANK_LINE)) != 0
    opens[:1] = True
    return opens


@cache
def _abbreviation_keys() -> Keys:
    return split_words(_ABBREVIATIONS).keys
