"""One text as it is compared with others: its writer's own prose, measured once and on demand."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from math import ceil

import numpy as np

from handshift.languages.identification import foreign_paragraphs, language_of, same_language
from handshift.style.cohort import Cohort, Embedding, shipped_cohort
from handshift.style.features import NO_LEXICON, Tally
from handshift.style.known.result import Sample
from handshift.style.prose import Prose, read_prose
from handshift.style.scoring import Scorer

ENGLISH = "en"
#: Of a longer text, stretches spread evenly through it are read. More words would add nothing but
#: time, and the calibration has not seen them.
MOST_WORDS = 6000
_STRETCH_WORDS = 500
_CHARACTERS_A_WORD = 5.6
#: A lexicon from novels has over a quarter of even a technical text's words of this length.
_LONG_WORD, _KNOWN_SHARE = 5, 0.15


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
        self.embeddings: dict[Cohort, Embedding] = {}

    @cached_property
    def prose(self) -> Prose:
        """In an English text, paragraphs in another language are empty."""
        if self.language != ENGLISH:
            return read_prose(self.paragraphs, is_english=False)
        pairs = zip(self.paragraphs, foreign_paragraphs(self.paragraphs), strict=True)
        return read_prose(["" if is_foreign else text for text, is_foreign in pairs])

    @cached_property
    def words(self) -> int:
        return int(self.prose.is_word.sum())

    @cached_property
    def digest(self) -> bytes:
        return sha256("\n".join(self.paragraphs).encode("utf-8", "surrogatepass")).digest()

    def shares_language(self, other: "Writing") -> bool:
        """A language that the identifier lacks gets the name of one neighbour or another."""
        if self.language == other.language:
            return True
        is_sure = self._fits_lexicon or other._fits_lexicon
        return not is_sure and same_language(self.paragraphs, other.paragraphs)

    @cached_property
    def _fits_lexicon(self) -> bool:
        """Whether its language has a space, which knows many of its long words.

        Short ones would match in any language. A close dialect can pass too.
        """
        cohort = shipped_cohort(self.language)
        known = set(cohort.space.features.lexicon.words if cohort else ())
        words = (token.strip().lower() for token in self.prose.tokens)
        are_known = [word in known for word in words if len(word) >= _LONG_WORD]
        return sum(are_known) > _KNOWN_SHARE * len(are_known)

    def parts(self, count: int) -> list["Writing"]:
        """So many consecutive stretches of equal length."""
        text = "\n".join(self.paragraphs)
        cuts = pairwise(len(text) * part // count for part in range(count + 1))
        return [Writing(self.name, _whole_pieces(text[a:b]), self.language) for a, b in cuts]

    def sample(self, similarity: float | None = None) -> Sample:
        return Sample(self.name, self.words, None if similarity is None else round(similarity, 4))


def scorer_of(writings: Sequence[Writing]) -> Scorer:
    """For the language of the first."""
    if cohort := shipped_cohort(writings[0].language):
        return Scorer.trained(embedded(writings, cohort), cohort)
    return Scorer.untrained([Tally.of(each.prose, NO_LEXICON) for each in writings])


def embedded(writings: Sequence[Writing], cohort: Cohort) -> list[Embedding]:
    """Those that are new are measured together, which is several times faster."""
    if new := [each for each in writings if cohort not in each.embeddings]:
        tallies = [Tally.of(each.prose, cohort.space.features.lexicon) for each in new]
        for each, embedding in zip(new, cohort.embed(tallies), strict=True):
            each.embeddings[cohort] = embedding
    return [each.embeddings[cohort] for each in writings]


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
