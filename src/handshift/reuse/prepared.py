"""A text tokenised once, to be aligned with any number of others."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from handshift.reuse.rarity import KEYWORD_RARITY, word_rarity
from handshift.text.document import Span
from handshift.text.sentences import sentence_starts
from handshift.text.words import Mask, Words, split_words


class Prepared:
    """`words`, with each one's `rarity` in nats. What lies in `ignored` spans is not there."""

    def __init__(self, text: str, ignored: Iterable[Span] = ()) -> None:
        self.text = text
        self.words: Words = split_words(_blanked(text, ignored))
        self.rarity: NDArray[np.float32]
        self.rarity, self.english = word_rarity(self.words)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def opens_sentence(self) -> Mask:
        return sentence_starts(self.words)

    @property
    def is_keyword(self) -> Mask:
        return self.rarity >= KEYWORD_RARITY


def prepare(text: str | Prepared) -> Prepared:
    return text if isinstance(text, Prepared) else Prepared(text)


def _blanked(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for span in sorted(spans):
        start, end = max(span.start, done), max(span.end, done)
        pieces += [text[done:start], "\n" * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])
