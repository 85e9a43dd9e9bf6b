"""The texts that the judge learns from, each tagged once.

The judge must meet the encoder's vectors as a user's file would, so its documents are made of
authors whom the encoder never saw. The other authors only help to fit the lenses.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from handshift.style.prose import Prose, read_prose
from training.datasets import GENRES, Work, read_works
from training.encoder.corpus import MACHINE, split_works

#: The most words taken from one text, and the most texts from one author.
ALLOWANCE = {"books": (14_000, 4), "news": (1000, 100), "blogs": (1200, 6)}
LENS_ALLOWANCE = {"books": (1200, 5), "news": (1000, 20)}
USUAL_ALLOWANCE = (2200, 1000)
FEWEST_WORDS = 120
WHOLE_BLOGS = 500
# Where a corpus has lost the author's paragraphs, any sentence may end one.
UNPARAGRAPHED = ("blogs", "students")
_SENTENCE_END = re.compile(r"""(?<=[.?!])(?<!\bMr\.)(?<!\bMrs\.)\s+(?=[A-Za-z"])""")


@dataclass(frozen=True)
class Text:
    """One work, or one post of a blog."""

    genre: str
    author: str
    title: str
    prose: Prose
    is_known_to_encoder: bool


def load_texts(corpora: list[Path]) -> Iterator[Text]:
    chance = Random(0)
    for path in corpora:
        genre = path.name.split(".")[0]
        known, unknown = split_works(path) if genre in GENRES else ([], list(read_works(path)))
        yield from _sampled(unknown, ALLOWANCE.get(genre, USUAL_ALLOWANCE), False, chance)
        if genre in LENS_ALLOWANCE:
            yield from _sampled(known, LENS_ALLOWANCE[genre], True, chance)


def whole_blogs(corpora: list[Path]) -> Iterator[Prose]:
    """All the posts of bloggers whom the encoder never saw, with a post as a paragraph."""
    for path in corpora:
        works = split_works(path)[1] if path.name.split(".")[0] == "blogs" else []
        for work in works[:WHOLE_BLOGS]:
            prose = read_prose(work.paragraphs).without_empty()
            if len(prose.typed) >= 2:
                yield prose


def _sampled(
    works: list[Work], allowance: tuple[int, int], is_known: bool, chance: Random
) -> Iterator[Text]:
    most_words, most_texts = allowance
    by_author = defaultdict(list)
    for work in works:
        for pieces in (
            [[post] for post in work.paragraphs] if work.genre == "blogs" else [work.paragraphs]
        ):
            if _words(pieces) >= FEWEST_WORDS:
                by_author[work.author].append((work, pieces))
    for author, own in by_author.items():
        # Long posts first, or few documents could be made of one post.
        own.sort(key=lambda each: -min(_words(each[1]), 600) * chance.uniform(0.7, 1))
        for work, pieces in own if author == MACHINE else own[:most_texts]:
            if work.genre in UNPARAGRAPHED and len(pieces) <= 2:
                pieces = _paragraphed(pieces, chance)
            prose = read_prose(_stretch(pieces, most_words, chance)).without_empty()
            if prose.words.sum() >= FEWEST_WORDS:
                yield Text(work.genre, author, work.title, prose, is_known)


def _paragraphed(pieces: list[str], chance: Random) -> list[str]:
    paragraphs, wanted = [""], chance.lognormvariate(3.9, 0.6)
    for sentence in (each for piece in pieces for each in _SENTENCE_END.split(piece)):
        if _words(paragraphs[-1:]) >= wanted:
            paragraphs.append("")
            wanted = chance.lognormvariate(3.9, 0.6)
        paragraphs[-1] = f"{paragraphs[-1]} {sentence}".lstrip()
    return paragraphs


def _stretch(paragraphs: list[str], most_words: int, chance: Random) -> list[str]:
    """Consecutive paragraphs. Openings and endings are favoured, since they differ in kind."""
    count = max(1, len(paragraphs) * most_words // _words(paragraphs))
    spare = max(0, len(paragraphs) - count)
    start = chance.randint(0, spare)
    if spare < 3 * count:
        start = chance.choice((0, start, spare))
    return paragraphs[start : start + count]


def _words(paragraphs: list[str]) -> int:
    return sum(paragraph.count(" ") + 1 for paragraph in paragraphs)
