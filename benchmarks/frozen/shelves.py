"""The `dev` texts of each kind, and the cases that are drawn from them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from handshift.api.shared_text import Body
from handshift.text.document import Block, Document
from training.datasets import Work, corpus_path, read_works

#: Of a long work, this many words from each of up to three places stand for it.
STRETCH_WORDS, STRETCHES = 2000, 3
FEWEST_WORDS, MOST_WORKS = 200, 12


def document(paragraphs: list[str]) -> Document:
    return Document.from_blocks(map(Block, paragraphs))


def words(paragraphs: list[str]) -> int:
    return sum(each.count(" ") + 1 for each in paragraphs)


@dataclass(frozen=True)
class Shelf:
    """Texts are known by their rows. Stretches of one work have its title."""

    kind: str
    texts: list[Work]

    @cached_property
    def by_author(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, text in enumerate(self.texts):
            rows[text.author].append(row)
        return rows

    @cached_property
    def bodies(self) -> list[Body]:
        return [Body(document(text.paragraphs), f"{row}") for row, text in enumerate(self.texts)]

    @cached_property
    def _topics(self) -> np.ndarray:
        vectoriser = TfidfVectorizer(stop_words="english", sublinear_tf=True)
        table = vectoriser.fit_transform(" ".join(text.paragraphs) for text in self.texts)
        return (table @ table.T).toarray()

    def other_works(self, row: int) -> list[int]:
        ours = self.texts[row]
        return [
            each for each in self.by_author[ours.author] if self.texts[each].title != ours.title
        ]

    def strangers(self, row: int, but: int | None = None) -> list[int]:
        """Other people's texts, on the same prompt if there is one."""
        authors = {self.texts[each].author for each in (row, row if but is None else but)}
        alike = (n for n, text in enumerate(self.texts) if text.prompt == self.texts[row].prompt)
        return [each for each in alike if self.texts[each].author not in authors]

    def ghostwriter(self, row: int, known: list[int], draw: Random) -> int:
        """A stranger on the same prompt or, without one, the nearest in subject to the writer."""
        others = self.strangers(row)
        if self.texts[row].prompt:
            return draw.choice(others)
        return others[int(self._topics[np.ix_([row, *known], others)].sum(axis=0).argmax())]

    def nearest_to(self, known: list[int], population: list[int]) -> int:
        """The text nearest in subject to the known ones, on any prompt, by none of these."""
        taken = {self.texts[row].author for row in (*known, *population)}
        is_other = [text.author not in taken for text in self.texts]
        return int((self._topics[known].sum(axis=0) * is_other).argmax())

    def questioned(self, fewest_known: int) -> list[int]:
        rows = range(len(self.texts))
        return [r for r in rows if len(self.other_works(r)) >= fewest_known and self.strangers(r)]


@cache
def shelf(kind: str) -> Shelf:
    by_author = defaultdict(list)
    for number, work in enumerate(read_works(corpus_path(kind), "dev")):
        if words(work.paragraphs) >= FEWEST_WORDS:
            by_author[work.author].append(replace(work, title=f"{number}"))
    works = (work for own in by_author.values() for work in own[:MOST_WORKS])
    return Shelf(kind, [text for work in works for text in _stretches(work)])


def _stretches(work: Work) -> list[Work]:
    ends = np.cumsum([each.count(" ") + 1 for each in work.paragraphs])
    if ends[-1] < 2 * STRETCHES * STRETCH_WORDS:
        return [work]
    starts = ends[-1] * (np.arange(STRETCHES) + 0.5) / STRETCHES - STRETCH_WORDS / 2
    bounds = zip(ends.searchsorted(starts), ends.searchsorted(starts + STRETCH_WORDS), strict=True)
    return [replace(work, paragraphs=work.paragraphs[a : b + 1]) for a, b in bounds]
