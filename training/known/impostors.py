"""Trials for the method that needs no model: novels in five languages, and students' English."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from handshift.style.known.evidence import FEWEST_OTHERS, weigh
from handshift.style.known.likeness import Likeness
from handshift.style.known.writing import Writing
from training.datasets import Work, read_works
from training.known.trials import Trials

NOVEL_GENRES = tuple(f"novels-{code}" for code in ("de", "es", "fr", "pl", "ru"))
#: Any code but English's keeps the author model out of it.
NO_MODEL = "xx"
STRETCH_WORDS = (400, 1000, 2500, 6000)


class Shelf:
    """A corpus's works, as Writings of the length asked for, each measured once."""

    def __init__(self, path: Path, split: str = "train", language: str = NO_MODEL) -> None:
        self.works = [work for work in read_works(path, split) if _words(work) >= 150]
        self.genre, self._language = path.name.split(".")[0], language
        self._cut: dict[tuple[int, int], Writing] = {}
        self.by_author: dict[str, list[int]] = {}
        for row, work in enumerate(self.works):
            self.by_author.setdefault(work.author, []).append(row)
        self.repeaters = [rows for rows in self.by_author.values() if len(rows) > 1]

    def writing(self, row: int, words: int) -> Writing:
        work = self.works[row]
        if (key := (row, min(words, _words(work)))) not in self._cut:
            self._cut[key] = Writing(work.title, stretch(work.paragraphs, words), self._language)
        return self._cut[key]

    def strangers(self, row: int) -> list[int]:
        """Other people's works on the same prompt."""
        ours = self.works[row]
        return [
            other
            for other, work in enumerate(self.works)
            if work.author != ours.author and work.prompt == ours.prompt
        ]


def impostor_trials(shelf: Shelf, count: int) -> Iterator[Trials]:
    """The space depends on the texts in it, so every trial has its own."""
    chance = random.Random(0)
    for _ in range(count):
        rows = chance.choice(shelf.repeaters)
        own, *known = chance.sample(rows, min(len(rows), 1 + chance.choice([1, 2, 3, 5])))
        others = shelf.strangers(own)
        if not others:
            continue
        stranger = chance.choice(others)
        rest = [r for r in others if shelf.works[r].author != shelf.works[stranger].author]
        rest = chance.sample(rest, min(len(rest), chance.choice([4, 6, 10, 16, 30])))
        if len(rest) < FEWEST_OTHERS:
            continue
        asked_words, known_words = chance.choices(STRETCH_WORDS, [2, 3, 2, 1], k=2)
        texts = [shelf.writing(row, known_words) for row in known]
        texts += [shelf.writing(row, asked_words) for row in rest]
        places = np.split(np.arange(1 + len(texts)), [1, 1 + len(known)])
        first, second = (
            weigh(Likeness.local([shelf.writing(row, asked_words), *texts]), *places)
            for row in (own, stranger)
        )
        both = first._replace(
            terms=np.vstack([first.terms, second.terms]),
            circumstances=np.vstack([first.circumstances, second.circumstances]),
        )
        yield Trials.of(both, shelf.genre, len(known) > 1 and len(rest) >= 10, False)


def stretch(paragraphs: Sequence[str], words: int) -> list[str]:
    """About so many words from the middle."""
    ends = np.cumsum([paragraph.count(" ") + 1 for paragraph in paragraphs])
    start, stop = np.searchsorted(ends, [(ends[-1] - words) / 2, (ends[-1] + words) / 2])
    return list(paragraphs[start : stop + 1])


def _words(work: Work) -> int:
    return sum(paragraph.count(" ") + 1 for paragraph in work.paragraphs)
