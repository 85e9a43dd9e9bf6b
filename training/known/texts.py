"""The texts that the author model learns from, and the habits that are worth counting in them."""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from handshift.models.archive import Floats
from handshift.style.prose import Prose, read_prose
from handshift.style.represent.habits import (
    NO_HABIT,
    VIEWS,
    Habits,
    Lexicon,
    habit_keys,
    view_of,
)
from training.datasets import STUDENT_GENRES, Work, corpus_path, read_works

FEWEST_WORDS, MOST_WORDS = 60, 4500
MOST_AUTHORS, MOST_WORKS = 450, 16
#: A corpus of posts has one line an author, and each "paragraph" is a work of its own.
POSTS, FEWEST_POST_WORDS, POSTS_EACH = "blogs", 220, 5
LEXICON_WORDS = 30_000


@dataclass(frozen=True, eq=False)
class Text:
    genre: str
    author: str
    prompt: str | None
    prose: Prose


def read_texts(path: Path, split: str = "train") -> list[Text]:
    """A fixed sample of a corpus, with long works cut to a stretch from their middle."""
    by_author: dict[str, list[Work]] = defaultdict(list)
    for work in _works(path, split):
        by_author[work.author].append(work)
    reserved = _reserved_surnames() if split == "train" else set()
    authors = [name for name in by_author if name.split()[-1] not in reserved][:MOST_AUTHORS]
    texts = []
    for author in authors:
        works = by_author[author]
        for work in random.Random(0).sample(works, min(len(works), MOST_WORKS)):
            prose = read_prose(_middle(work.paragraphs))
            if prose.is_word.sum() >= FEWEST_WORDS:
                prose = replace(prose, typed=(), tokens=list(map(sys.intern, prose.tokens)))
                texts.append(Text(work.genre, f"{work.genre}/{author}", work.prompt, prose))
    return texts


def _works(path: Path, split: str) -> Iterator[Work]:
    for work in read_works(path, split):
        if work.genre != POSTS:
            yield work
            continue
        posts = [post for post in work.paragraphs if post.count(" ") >= FEWEST_POST_WORDS]
        if len(posts) >= POSTS_EACH:
            chosen = random.Random(0).sample(posts, POSTS_EACH)
            yield from (replace(work, paragraphs=[post]) for post in chosen)


def _reserved_surnames() -> set[str]:
    """Novelists who are for measuring in one corpus are not learned from in another."""
    path = corpus_path("novels-en")
    return {work.author for work in read_works(path, "dev")} if path.exists() else set()


def _middle(paragraphs: list[str]) -> list[str]:
    ends = np.cumsum([paragraph.count(" ") + 1 for paragraph in paragraphs])
    start = int(np.searchsorted(ends, (ends[-1] - MOST_WORDS) / 2))
    return paragraphs[start : int(np.searchsorted(ends, (ends[-1] + MOST_WORDS) / 2)) + 1]


def text_shares(texts: Sequence[Text]) -> Floats:
    """Each text's say in what is usual: every genre has as much, and students' four times that."""
    sizes = Counter(text.genre for text in texts)
    shares = np.array([(1 + 3 * (t.genre in STUDENT_GENRES)) / sizes[t.genre] for t in texts])
    return shares / shares.sum()


def choose_habits(texts: Sequence[Text]) -> Habits:
    """The habits of each view that the most texts have."""
    shares = text_shares(texts)
    users: dict[str, float] = defaultdict(float)
    for text, share in zip(texts, shares.tolist(), strict=True):
        for word in _forms(text.prose.tokens):
            users[word] += share
    lexicon = Lexicon(sorted(users, key=lambda word: (-users[word], word))[:LEXICON_WORDS])
    found = [np.unique(habit_keys(text.prose, lexicon)) for text in texts]
    keys, rows = np.unique(np.concatenate(found), return_inverse=True)
    spread = np.bincount(rows, np.repeat(shares, list(map(len, found))))
    ranked = keys[np.argsort(-spread, kind="stable")]
    ranked = ranked[ranked != NO_HABIT]
    kept = [ranked[view_of(ranked) == view][:size] for view, size in enumerate(VIEWS.values())]
    return Habits(lexicon, np.sort(np.concatenate(kept)))


def _forms(tokens: Iterable[str]) -> set[str]:
    return {token.strip().lower() for token in set(tokens)}
