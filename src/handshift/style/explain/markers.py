"""The reasons for the hands of a long text, in any language."""

from itertools import compress, pairwise

import numpy as np

from handshift.languages.generic.tokens import SENTENCE_ENDS, Tokens
from handshift.models.archive import Integers
from handshift.style.explain.differences import differences
from handshift.style.explain.words import display_words

_STRETCH_TOKENS = 1000
# These tokens have lost the apostrophe before them.
_ENGLISH_ENDINGS = ("t", "s", "d", "m", "ll", "re", "ve")


def marker_reasons(tokens: Tokens, authors: Integers, language: str) -> dict[int, tuple[str, ...]]:
    """`authors` has a number for each paragraph."""
    if not np.ptp(authors):
        return {int(authors[0]): ()}
    shown = [
        form if not is_word
        else f"'{word}" if language == "en" and word in _ENGLISH_ENDINGS
        else word.capitalize() if is_name
        else word
        for form, word, is_word, is_name in zip(
            tokens.forms, tokens.spellings, tokens.is_word, tokens.is_name, strict=True
        )
    ]  # fmt: skip
    of_token = np.repeat(authors, np.diff(tokens.bounds))
    # Stretches end with a sentence, or where the hand changes.
    ends = np.flatnonzero(np.isin(tokens.forms, SENTENCE_ENDS)[tokens.ids[:-1]]) + 1
    starts = np.union1d(
        ends[np.diff(ends // _STRETCH_TOKENS, prepend=0) > 0],
        np.flatnonzero(np.diff(of_token, prepend=-1)),
    )
    text = np.array(shown, object)[tokens.ids].tolist()
    stretches = [display_words(text[a:b]) for a, b in pairwise([*starts, len(text)])]
    markers = set(compress(shown, tokens.is_word & ~tokens.is_name))
    if language == "en":  # Other single letters are pieces of words, as in "o'clock".
        markers = {word for word in markers if word == "a" or (word[1:] and word[0] != "'")}
    found = differences(stretches, of_token[starts], markers, language)
    return {author: found.get(author, ()) for author in np.unique(authors).tolist()}
