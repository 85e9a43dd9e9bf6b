"""Whether prose is English enough for our tagger and models, paragraph by paragraph.

English spends about one word in three on a few dozen function words. No other language comes near
that on this list, and counting them costs far less than loading a language identifier.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from handshift.text.disguises import undo_disguises

_FUNCTION_WORD = re.compile(
    r"\b(?:the|and|of|to|a|in|is|was|that|it|with|for|you|your|he|she|they|them|this|have|has|had"
    r"|be|been|are|were|but|not|his|her|their|from|which|would|will|can|my|we|our|at|by|or|i|as"
    r"|on|what|when|there|said)\b"
)
# Function words per character. English prose has 0.05 to 0.09, its nearest neighbours up to 0.025.
_DOCUMENT_FLOOR, _PARAGRAPH_FLOOR = 0.03, 0.012
_JUDGED_CHARACTERS = 160


def foreign_paragraphs(paragraphs: Sequence[str]) -> NDArray[np.bool_]:
    """Which paragraphs are not English: all of them, if the text as a whole is not."""
    plain = [undo_disguises(paragraph[:2000]).lower() for paragraph in paragraphs]
    characters = np.array([len(text) for text in plain])
    hits = np.array([len(_FUNCTION_WORD.findall(text)) for text in plain])
    is_foreign = (characters >= _JUDGED_CHARACTERS) & (hits < _PARAGRAPH_FLOOR * characters)
    english = characters[~is_foreign].sum()
    if characters.sum() >= _JUDGED_CHARACTERS and (
        2 * english < characters.sum() or hits[~is_foreign].sum() < _DOCUMENT_FLOOR * english
    ):
        is_foreign[:] = True
    return is_foreign
