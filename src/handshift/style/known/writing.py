"""One text as it is compared with others: its writer's own prose, measured once and on demand."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from math import ceil

import numpy as np

from handshift.languages.english.tokens import level, tokenize
from handshift.languages.identification import foreign_paragraphs, language_of
from handshift.style.known.result import Sample
from handshift.style.prose import Prose, read_prose
from handshift.style.represent.grams import Tally, count_grams
from handshift.text.disguises import undo_disguises
from handshift.text.words import split_words

ENGLISH = "en"
#: Of a longer text, stretches spread evenly through it are read. More words would add nothing but
#: time, and the calibration has not seen them.
MOST_WORDS = 6000
_STRETCH_WORDS = 500
_CHARACTERS_A_WORD = 5.6


class Writing:
    """`language` is found from the text unless it is given."""

    def __init__(
        self,
        name: str,
        paragraphs: Sequence[str],
        language: str | None = None,
        most_words: int | None = MOST_WORDS,
    ) -> None:
        self.name = name
        self.paragraphs = _spread(paragraphs, most_words) if most_words else paragraphs
        self.is_sampled = self.paragraphs is not paragraphs
        self.language = language or language_of(self.paragraphs)

    @cached_property
    def prose(self) -> Prose:
        """For English only. Paragraphs in another language are empty."""
        pairs = zip(self.paragraphs, foreign_paragraphs(self.paragraphs), strict=True)
        return read_prose(["" if is_foreign else text for text, is_foreign in pairs])

    @cached_property
    def tokens(self) -> list[str]:
        """Words and punctuation, each with the space before it."""
        if self.language == ENGLISH:
            return self.prose.tokens
        return tokenize(" " + level(" ".join(self._undisguised)))

    @cached_property
    def words(self) -> int:
        if self.language == ENGLISH:
            return int(self.prose.is_word.sum())
        return len(split_words("\n\n".join(self.paragraphs)))

    @cached_property
    def grams(self) -> tuple[Tally, ...]:
        return count_grams([level(paragraph) for paragraph in self._undisguised])

    @cached_property
    def digest(self) -> bytes:
        return sha256("\n".join(self.paragraphs).encode("utf-8", "surrogatepass")).digest()

    @property
    def _undisguised(self) -> list[str]:
        return list(map(undo_disguises, self.paragraphs))

    def parts(self, count: int) -> list["Writing"]:
        """So many consecutive stretches of equal length."""
        text = "\n".join(self.paragraphs)
        cuts = pairwise(len(text) * part // count for part in range(count + 1))
        return [Writing(self.name, _whole_pieces(text[a:b]), self.language) for a, b in cuts]

    def sample(self, similarity: float | None = None) -> Sample:
        return Sample(self.name, self.words, None if similarity is None else round(similarity, 4))


def _spread(paragraphs: Sequence[str], most_words: int) -> Sequence[str]:
    length, wanted = sum(map(len, paragraphs)), int(most_words * _CHARACTERS_A_WORD)
    if length <= wanted:
        return paragraphs
    text, count = "\n".join(paragraphs), ceil(most_words / _STRETCH_WORDS)
    size = wanted // count
    stretches = (text[at : at + size] for at in np.linspace(0, len(text) - size, count, dtype=int))
    return [piece for stretch in stretches for piece in _whole_pieces(stretch)]


def _whole_pieces(stretch: str) -> list[str]:
    """A stretch's paragraphs, without the broken sentence at each end."""
    margin = len(stretch) // 4
    first, last = stretch.find(". ", 0, margin), stretch.rfind(". ", -margin)
    start, stop = (first + 2 if first >= 0 else 0), (last + 1 if last >= 0 else None)
    return [piece for piece in stretch[start:stop].split("\n") if piece]
