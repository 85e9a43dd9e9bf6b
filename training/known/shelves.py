"""Held-out texts, each with a space that never saw its writer, or its whole corpus."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from random import Random

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.cohort import Cohort, Embedding
from handshift.style.features import NO_LEXICON, Features, Tally
from handshift.style.prose import rough_tags
from handshift.style.scoring import Scorer
from training.known.space import fit_space
from training.known.texts import Text

FOLDS = 3
_UNLIKE_TEXTS, _MOST_UNTRAINED = 30, 600


@dataclass(frozen=True, eq=False)
class Shelf:
    """The texts of one corpus, by their rows.

    `tallies` go on past them with texts of other kinds, and `unlike` has the rows of each kind.
    """

    genre: str
    texts: Sequence[Text]
    tallies: Sequence[Tally]
    unlike: Sequence[range]
    space: Cohort | None
    #: Whether the space has seen other writers of this corpus.
    is_seen: bool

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
    def by_prompt(self) -> dict[str | None, Integers]:
        rows = defaultdict(list)
        for row, text in enumerate(self.texts):
            rows[text.prompt] += [row] * (not text.is_corrected)
        return {prompt: np.array(each, int) for prompt, each in rows.items()}

    @cached_property
    def writers(self) -> Integers:
        return np.unique([text.author for text in self.texts], return_inverse=True)[1]

    @cached_property
    def topics(self) -> Floats:
        return topic_similarity(self.texts)

    def other_works(self, row: int) -> list[int]:
        ours = self.texts[row]
        return [each for each in self.by_author[ours.author] if self.texts[each].work != ours.work]

    def strangers(self, *rows: int) -> list[int]:
        """Texts on the first one's prompt by none of these writers."""
        alike = self.by_prompt[self.texts[rows[0]].prompt]
        return alike[~np.isin(self.writers[alike], self.writers[list(rows)])].tolist()


def topic_similarity(texts: Sequence[Text]) -> Floats:
    """The cosine between each two texts' long words."""
    words = ([token.strip().lower() for token in t.prose.tokens if token[5:]] for t in texts)
    table = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(words)
    return (table @ table.T).toarray()


def trained_shelves(
    texts: Sequence[Text], features: Features, tallies: Mapping[Text, Tally]
) -> Iterator[tuple[Shelf, Arrays]]:
    """For one language: each third of the authors, and then each corpus. With each, its space."""
    genres = list(dict.fromkeys(text.genre for text in texts))
    # The folds are even, since some languages have only a few authors.
    fold_of = dict(zip(sorted({text.author for text in texts}), cycle(range(FOLDS))))
    folds = [([t for t in texts if fold_of[t.author] == fold], True) for fold in range(FOLDS)]
    corpora = [([t for t in texts if t.genre == genre], False) for genre in genres if genres[1:]]
    for held, is_seen in folds + corpora:
        left_out = set(held)
        seen = [text for text in texts if text not in left_out]
        arrays = fit_space(features, seen, [tallies[text] for text in seen])
        space = Cohort.of(arrays)
        for genre in dict.fromkeys(text.genre for text in held):
            own = [text for text in held if text.genre == genre]
            others = held if is_seen else texts
            yield _shelf(own, others, tallies.__getitem__, space, is_seen), arrays


def untrained_shelves(texts: Sequence[Text]) -> Iterator[Shelf]:
    """Each corpus of one language, as if the language had neither a space nor a tagger."""

    def tally(text: Text) -> Tally:
        return Tally.of(replace(text.prose, tags=rough_tags(text.prose.tokens)), NO_LEXICON)

    for genre in dict.fromkeys(text.genre for text in texts):
        own = [text for text in texts if text.genre == genre][:_MOST_UNTRAINED]
        yield _shelf(own, texts, tally, None, False)


def _shelf(
    own: Sequence[Text],
    others: Sequence[Text],
    tally: Callable[[Text], Tally],
    space: Cohort | None,
    is_seen: bool,
) -> Shelf:
    measured, unlike = list(own), []
    for genre in dict.fromkeys(text.genre for text in others if text.genre != own[0].genre):
        pool = [text for text in others if text.genre == genre]
        measured += (some := Random(0).sample(pool, min(_UNLIKE_TEXTS, len(pool))))
        unlike.append(range(len(measured) - len(some), len(measured)))
    return Shelf(own[0].genre, own, list(map(tally, measured)), unlike, space, is_seen)
