"""Held-out texts, each with a space that never saw its writer, or its whole corpus."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from zlib import crc32

from sklearn.feature_extraction.text import TfidfVectorizer

from handshift.models.archive import Floats
from handshift.style.features import NO_LEXICON, Features, Tally
from handshift.style.scoring import Scorer
from handshift.style.space import Embedding, StyleSpace
from training.known.space import fit_space
from training.known.texts import POSTS, Text, language_of_corpus

FOLDS = 3
_UNLIKE_TEXTS = 30


@dataclass(frozen=True, eq=False)
class Shelf:
    """The texts of one corpus, by their rows.

    `tallies` go on past them with texts of other kinds, and `unlike` has the rows of each kind.
    """

    genre: str
    texts: Sequence[Text]
    tallies: Sequence[Tally]
    unlike: Sequence[range]
    space: StyleSpace | None
    #: Whether the space has seen other writers of this corpus.
    is_familiar: bool

    def scorer(self, rows: Sequence[int]) -> Scorer:
        if self.space:
            return Scorer.trained([self.embeddings[row] for row in rows], self.space)
        return Scorer.untrained([self.tallies[row] for row in rows])

    @cached_property
    def embeddings(self) -> list[Embedding]:
        assert self.space
        return self.space.embed(self.tallies)

    @cached_property
    def questioned(self) -> list[int]:
        """The texts whose writer has another work."""
        return [row for row in range(len(self.texts)) if self.other_works(row)]

    @cached_property
    def by_author(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, text in enumerate(self.texts):
            rows[text.author] += [row] * (not text.is_corrected)
        return rows

    @cached_property
    def by_prompt(self) -> dict[str | None, list[int]]:
        rows = defaultdict(list)
        for row, text in enumerate(self.texts):
            rows[text.prompt] += [row] * (not text.is_corrected)
        return rows

    @cached_property
    def topics(self) -> Floats:
        return topic_similarity(self.texts)

    def other_works(self, row: int) -> list[int]:
        ours = self.texts[row]
        return [each for each in self.by_author[ours.author] if self.texts[each].work != ours.work]

    def strangers(self, *rows: int) -> list[int]:
        """Texts on the first one's prompt by none of these writers."""
        writers, prompt = {self.texts[row].author for row in rows}, self.texts[rows[0]].prompt
        return [each for each in self.by_prompt[prompt] if self.texts[each].author not in writers]


def topic_similarity(texts: Sequence[Text]) -> Floats:
    """The cosine between each two texts' long words."""
    words = ([token.strip().lower() for token in t.prose.tokens if token[5:]] for t in texts)
    table = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(words)
    return (table @ table.T).toarray()


def fold_of(text: Text) -> int:
    return crc32(text.author.encode()) % FOLDS


def shelves(texts: Sequence[Text], features: Features, is_shipped: bool) -> Iterator[Shelf]:
    """For the texts of one language. Outside English, each is also measured with no space."""
    tallies = {text: Tally.of(text.prose, features.lexicon) for text in texts}
    genres = list(dict.fromkeys(text.genre for text in texts))

    def space_without(held: Sequence[Text]) -> StyleSpace:
        left_out = set(held)
        seen = [text for text in texts if text not in left_out]
        return StyleSpace.of(fit_space(features, seen, [tallies[text] for text in seen]))

    def shelf(genre: str, held: Sequence[Text], space: StyleSpace | None, familiar: bool) -> Shelf:
        own = [text for text in held if text.genre == genre]
        measured, unlike = list(own), []
        for other in (each for each in genres if each != genre):
            pool = [text for text in held if text.genre == other]
            pool = pool or [text for text in texts if text.genre == other]
            measured += (some := Random(0).sample(pool, min(_UNLIKE_TEXTS, len(pool))))
            unlike.append(range(len(measured) - len(some), len(measured)))
        counted = [tallies[t] if space else Tally.of(t.prose, NO_LEXICON) for t in measured]
        return Shelf(genre, own, counted, unlike, space, familiar)

    for fold in range(FOLDS if is_shipped else 0):
        space = space_without(held := [text for text in texts if fold_of(text) == fold])
        yield from (shelf(genre, held, space, True) for genre in genres)
    for genre in (each for each in genres if each != POSTS):
        held = [text for text in texts if text.genre == genre]
        if is_shipped and len(genres) > 1:
            yield shelf(genre, held, space_without(held), False)
        if language_of_corpus(genre) != "en":
            yield shelf(genre, held, None, False)
