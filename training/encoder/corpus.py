"""The training text of the learned method: tagged once, cached, and cut into passages.

A passage is about a page of one work. Passages are compared by topic, so that training can set an
author against those who write about the same things.
"""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import count, pairwise
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from handshift.models.archive import DATA, Arrays, Floats, Integers, pack_words, unpack_words
from handshift.style.prose import read_prose
from handshift.style.supervised.masking import IS_NOUN
from training.datasets import CACHE, Work, read_works

PASSAGE_TOKENS = 1200
MACHINE = "chatgpt"
# The share of a genre's authors that the representation never sees.
HELD_BACK = {"blogs": 0.12, "stories": 0.12, "students": 0.45}
OTHER_HELD_BACK = 0.25
_RUN_TOGETHER = re.compile(r"""(?<=[a-z][.?!])("?)(?="?[A-Z])""")


PASSAGE = np.dtype([("start", np.int64), ("end", np.int64), ("work", np.int64)])
WORK = np.dtype([*PASSAGE.descr[:2], ("genre", np.int64), ("author", np.int64), ("is_held", bool)])


@dataclass(frozen=True)
class StyleCorpus:
    """All text end to end. `starts` are the paragraphs' first tokens; spans are in tokens too."""

    forms: list[str]
    genres: list[str]
    types: Integers
    tags: Integers
    is_quoted: np.ndarray
    starts: Integers
    passages: np.ndarray
    works: np.ndarray
    topics: Floats

    @cached_property
    def passage_works(self) -> np.ndarray:
        return self.works[self.passages["work"]]

    def without(self, genre: str) -> "StyleCorpus":
        """No passage of this genre can be drawn."""
        number, works = self.genres.index(genre), self.works.copy()
        passages = self.passage_works["genre"] != number
        works["genre"] -= works["genre"] > number
        return replace(
            self,
            genres=[each for each in self.genres if each != genre],
            works=works,
            passages=self.passages[passages],
            topics=self.topics[passages],
        )

    def passages_of(self, genre: str, *, held_back: bool) -> Integers:
        genres, is_held = self.passage_works["genre"], self.passage_works["is_held"]
        return np.flatnonzero((genres == self.genres.index(genre)) & (is_held == held_back))

    def nearest_in_topic(self, passage: int, among: Integers, wanted: int) -> Integers:
        return among[np.argsort(-(self.topics[among] @ self.topics[passage]))[:wanted]]


def load_style_corpus(corpora: list[Path]) -> StyleCorpus:
    inputs = sha256(b"".join(path.read_bytes() for path in [*corpora, DATA / "tagger.npz"]))
    cached = CACHE / f"style-passages-{inputs.hexdigest()[:12]}.npz"
    if not cached.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        np.savez(cached, **_build([split_works(path) for path in corpora]))
    arrays = dict(np.load(cached))
    return StyleCorpus(unpack_words(arrays.pop("forms")), arrays.pop("genres").tolist(), **arrays)


def split_works(path: Path) -> tuple[list[Work], list[Work]]:
    """A corpus's train split, as the works that teach the representation and those held back."""
    works = [_respaced(work) if work.genre == "stories" else work for work in read_works(path)]
    authors = sorted({work.author for work in works} - {MACHINE})
    share = HELD_BACK.get(works[0].genre, OTHER_HELD_BACK)
    held = set(random.Random(0).sample(authors, round(share * len(authors))))
    # The machine's essay on a prompt goes wherever the student's went.
    prompts = {work.title for work in works if work.author in held}
    sides: tuple[list[Work], list[Work]] = [], []
    for work in works:
        sides[work.title in prompts if work.author == MACHINE else work.author in held].append(work)
    return sides


def _respaced(work: Work) -> Work:
    """The stories' source lost the spaces between sentences."""
    return replace(work, paragraphs=[_RUN_TOGETHER.sub(r"\1 ", text) for text in work.paragraphs])


def _build(corpora: list[tuple[list[Work], list[Work]]]) -> Arrays:
    forms: dict[str, int] = defaultdict(count().__next__)
    authors: dict[tuple[str, str], int] = defaultdict(count().__next__)
    types, tags, quoted, starts, passages, works = [], [], [], [], [], []
    done = 0
    for genre, sides in enumerate(corpora):
        for work, is_held in ((work, held) for held, side in enumerate(sides) for work in side):
            prose = read_prose(work.paragraphs)
            if len(prose.tokens) < 100:
                continue
            types.append(np.fromiter(map(forms.__getitem__, prose.tokens), np.int32))
            tags.append(prose.tags)
            quoted.append(prose.is_quoted)
            starts.append(done + np.unique(prose.bounds)[:-1])
            if work.genre == "blogs":  # Each of their paragraphs is a post of its own.
                cuts = np.unique(prose.bounds)
            else:
                cuts = np.linspace(0, len(prose.tokens), 2 + len(prose.tokens) // PASSAGE_TOKENS)
            cuts = done + cuts.astype(int)
            passages += [(a, b, len(works)) for a, b in pairwise(cuts) if b - a >= 100]
            author = -1 if work.author == MACHINE else authors[work.genre, work.author]
            works.append((done, done + len(prose.tokens), genre, author, is_held))
            done += len(prose.tokens)
    arrays = {
        "forms": pack_words(list(forms)),
        "genres": np.array([taught[0].genre for taught, _ in corpora]),
        "types": np.concatenate(types),
        "tags": np.concatenate(tags),
        "is_quoted": np.concatenate(quoted),
        "starts": np.concatenate(starts),
        "passages": np.array(passages, PASSAGE),
        "works": np.array(works, WORK),
    }
    return arrays | {"topics": _topics(arrays["types"], arrays["tags"], arrays["passages"])}


def _topics(types: Integers, tags: Integers, passages: np.ndarray) -> Floats:
    nouns = [np.unique(types[start:end][IS_NOUN[tags[start:end]]]) for start, end, _ in passages]
    columns = np.concatenate(nouns)
    rows = np.cumsum([0, *map(len, nouns)])
    counts = csr_array((np.ones(len(columns), np.float32), columns, rows))
    shared = counts[:, np.flatnonzero(counts.sum(axis=0) > 4)]
    return topic_vectors(TfidfTransformer().fit_transform(shared))


def topic_vectors(weighted_words: csr_array) -> Floats:
    return normalize(TruncatedSVD(64, n_iter=3, random_state=0).fit_transform(weighted_words))
