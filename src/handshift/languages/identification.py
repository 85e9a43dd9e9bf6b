"""Whether prose is English enough for our tagger and models, paragraph by paragraph.

A few function words that no other language has settle most paragraphs, which spares loading a
language identifier. Their absence proves nothing, since dense or technical English has few.
"""

import re
from collections.abc import Sequence
from itertools import islice
from math import ceil

import numpy as np
from numpy.typing import NDArray

from handshift.text.disguises import undo_disguises

_ENGLISH_ONLY = re.compile(
    r"\b(?:the|and|that|it|with|you|your|she|they|them|this|were|not|his|their|from|which|would"
    r"|our|what|when|there|said|have|been|but|can)\b"
)
_CHARACTERS_A_WORD = 200
_FEWEST_CHARACTERS, _MOST_CHARACTERS = 160, 2000


def foreign_paragraphs(paragraphs: Sequence[str]) -> NDArray[np.bool_]:
    """Which paragraphs are not English: all of them, if most of the text is not."""
    plain = [undo_disguises(paragraph[:_MOST_CHARACTERS]) for paragraph in paragraphs]
    is_foreign = np.array(list(map(_is_foreign, plain)), bool)
    # Paragraphs too short to judge alone may be all that there is.
    rest = " ".join(text for text, foreign in zip(plain, is_foreign, strict=True) if not foreign)
    if 2 * len(rest) < sum(map(len, plain)) or _is_foreign(rest[: 10 * _MOST_CHARACTERS]):
        is_foreign[:] = True
    return is_foreign


def language_of(paragraphs: Sequence[str]) -> str:
    """The ISO 639 code of the language that most of the text is in."""
    if not foreign_paragraphs(paragraphs).all() or not paragraphs:
        return "en"
    import py3langid

    text = undo_disguises(" ".join(paragraphs)[: 5 * _MOST_CHARACTERS]).lower()
    return next(str(code) for code, _ in py3langid.rank(text) if code != "en")


def _is_foreign(text: str) -> bool:
    if len(text) < _FEWEST_CHARACTERS:
        return False
    lowered = text.lower()
    needed = ceil(len(text) / _CHARACTERS_A_WORD)
    if len(list(islice(_ENGLISH_ONLY.finditer(lowered), needed))) == needed:
        return False
    import py3langid

    return bool(py3langid.classify(lowered)[0] != "en")
