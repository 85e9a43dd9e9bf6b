"""The texts that a style space learns from."""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from handshift.models.archive import Floats
from handshift.style.features import Features, Lexicon, Tally
from handshift.style.prose import Prose, read_prose
from training.datasets import Work, corpus_path, read_works

#: Each corpus's say in its language's space. Students' essays are what users mostly bring.
SAY = {"use": 3, "seeflex": 2, "micusp": 2, "blogs": 2, "books": 1.5, "cows": 3}
FEWEST_WORDS, MOST_WORKS = 120, 16
#: A long work is stood for by up to so many stretches, each of one of these lengths.
STRETCHES, STRETCH_WORDS = 3, (500, 1000, 2000, 2000, 5000)
#: A corpus of posts has one line an author, and each "paragraph" is a work of its own.
POSTS, FEWEST_POST_WORDS, POSTS_EACH, MOST_BLOGS = "blogs", 220, 4, 500


@dataclass(frozen=True, eq=False)
class Text:
    """Stretches of one work, and a teacher's version of it, have one `work`."""

    genre: str
    author: str
    work: int
    prompt: str | None
    prose: Prose
    is_corrected: bool = False


def language_of_corpus(genre: str) -> str:
    return "es" if genre == "cows" else genre.partition("novels-")[2] or "en"


def read_texts(path: Path) -> list[Text]:
    """A fixed sample of a corpus's `train` authors."""
    by_author: dict[str, list[Work]] = defaultdict(list)
    # Some posts are filed under two writers, and would pass for strangers who write alike.
    for work in {tuple(each.paragraphs): each for each in _works(path)}.values():
        by_author[work.author].append(work)
    reserved, chance, texts = _reserved_surnames(), random.Random(0), []
    for author in (name for name in by_author if name.split()[-1] not in reserved):
        for number, work in enumerate(by_author[author][:MOST_WORKS]):
            is_english = language_of_corpus(work.genre) == "en"
            for paragraphs in (
                *_stretches(work.paragraphs, chance),
                *filter(None, [work.corrected]),
            ):
                prose = read_prose(paragraphs, is_english=is_english)
                if prose.is_word.sum() >= FEWEST_WORDS:
                    prose = replace(prose, typed=(), tokens=list(map(sys.intern, prose.tokens)))
                    whose = work.genre, f"{work.genre}/{author}", number, work.prompt
                    texts.append(Text(*whose, prose, paragraphs is work.corrected))
    return texts


def text_shares(texts: Sequence[Text]) -> Floats:
    """Each text's say in what is usual."""
    sizes = Counter(text.genre for text in texts)
    shares = np.array([SAY.get(t.genre, 1) / sizes[t.genre] for t in texts], np.float32)
    return shares / shares.sum()


def choose_features(texts: Sequence[Text], is_tagged: bool = True) -> Features:
    proses, shares = [text.prose for text in texts], text_shares(texts)
    lexicon = Lexicon.of(proses, shares.tolist(), is_tagged)
    return Features.of(lexicon, [Tally.of(each, lexicon) for each in proses], shares)


def _works(path: Path) -> Iterator[Work]:
    blogs = 0
    for work in read_works(path):
        if work.genre != POSTS:
            yield work
            continue
        posts = [post for post in work.paragraphs if FEWEST_POST_WORDS <= post.count(" ") < 1500]
        if len(posts) >= POSTS_EACH:
            chosen = random.Random(0).sample(posts, POSTS_EACH)
            yield from (replace(work, paragraphs=[post]) for post in chosen)
            if (blogs := blogs + 1) == MOST_BLOGS:
                return


def _reserved_surnames() -> set[str]:
    """Novelists who are for measuring in one corpus are not learned from in another."""
    path = corpus_path("novels-en")
    return {work.author for work in read_works(path, "dev")} if path.exists() else set()


def _stretches(paragraphs: list[str], chance: random.Random) -> list[list[str]]:
    ends = np.cumsum([paragraph.count(" ") + 1 for paragraph in paragraphs])
    if ends[-1] <= max(STRETCH_WORDS):
        return [paragraphs]
    count = min(STRETCHES, ends[-1] // max(STRETCH_WORDS))
    middles = ends[-1] * (np.arange(count) + 0.5) / count
    halves = np.array(chance.choices(STRETCH_WORDS, k=count)) / 2
    bounds = zip(
        ends.searchsorted(middles - halves), ends.searchsorted(middles + halves), strict=True
    )
    return [paragraphs[start : stop + 1] for start, stop in bounds]
