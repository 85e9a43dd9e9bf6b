"""Tokens as the words that a reader sees."""

from collections.abc import Sequence
from itertools import pairwise

_CLITICS = frozenset(("n't", "'t", "'s", "'re", "'ve", "'ll", "'d", "'m"))


def display_words(tokens: Sequence[str]) -> list[str]:
    """Without their spaces, and with contractions whole: `ca` and `n't` become `can't`."""
    edges = pairwise([*word_starts(tokens), len(tokens)])
    return ["".join(tokens[start:end]).strip() for start, end in edges]


def word_starts(tokens: Sequence[str]) -> list[int]:
    """The first token of each of the `display_words`."""
    return [
        at
        for at, token in enumerate(tokens)
        if not (at and token.lower() in _CLITICS and tokens[at - 1][-1].isalnum())
    ]
