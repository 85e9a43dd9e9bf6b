"""A stranger's passage beside its control: the host's own passage from another work.

Both break the text in the same place, so only the difference between their rates is authorship.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.measure import print_table
from handshift.style.methods import label_units
from handshift.style.settings import Settings
from training.datasets import Work, corpus_path, read_works

TRIALS = 200
HOST_PARAGRAPHS, GUEST_PARAGRAPHS = (6, 14), (2, 5)
#: Each set's corpus, and the fewest words in a paragraph: 0 keeps the paragraphs as written.
SETS = {
    "Second-language students' essays": ("use", 0),
    "University papers": ("micusp", 0),
    "Second-language pupils' exams": ("seeflex", 0),
    "News, as written": ("news", 0),
    "News, in paragraphs of 50 words or more": ("news", 50),
    "Blog posts, in paragraphs of 80 words or more": ("blogs", 80),
    "Books, in paragraphs of 50 words or more": ("books", 50),
}


@dataclass(frozen=True)
class Splice:
    paragraphs: list[str]
    inserted: range


@dataclass(frozen=True)
class Trial:
    """One host five ways. `nearest` is by the stranger nearest in topic, `anyone` by any other.

    `own` is from any other work of the host's, and `own_nearest` from the one nearest in topic.
    """

    untouched: list[str]
    own: Splice
    nearest: Splice
    anyone: Splice
    own_nearest: Splice


def trials(genre: str, fewest_words: int) -> Iterator[Trial]:
    chance, spare = Random(0), Random(1)
    works = [work for work in _dev_works(genre, fewest_words) if len(work.paragraphs) >= 2]
    topics = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(
        " ".join(work.paragraphs) for work in works
    )
    authors = np.array([work.author for work in works])
    hosts = [
        number
        for number, work in enumerate(works)
        if len(work.paragraphs) >= HOST_PARAGRAPHS[0] and (authors == work.author).sum() > 1
    ]
    for number in chance.choices(hosts, k=TRIALS):
        is_own = authors == authors[number]
        nearness = (topics @ topics[number].T).toarray().ravel()
        others = [each for each in np.flatnonzero(is_own) if each != number]
        guests = [
            works[chance.choice(others)],
            works[np.where(is_own, -1, nearness).argmax()],
            works[chance.choice(np.flatnonzero(~is_own))],
        ]
        host = _stretch(works[number], chance.randint(*HOST_PARAGRAPHS), chance)
        size = min(chance.randint(*GUEST_PARAGRAPHS), (len(host) - 1) // 2)
        size = min(size, *(len(guest.paragraphs) for guest in guests))
        kept, start = host[:-size], chance.randint(1, len(host) - size)
        passages = [_stretch(guest, size, chance) for guest in guests]
        passages.append(_stretch(works[max(others, key=nearness.__getitem__)], size, spare))
        inserted = range(start, start + size)
        yield Trial(host, *(Splice([*kept[:start], *p, *kept[start:]], inserted) for p in passages))


def _dev_works(genre: str, fewest_words: int) -> Iterator[Work]:
    for work in read_works(corpus_path(genre), "dev"):
        # A blogger's "paragraphs" are posts, whose own breaks are lost.
        posts = (re.split(r"(?<=[.?!])\s+", post) for post in work.paragraphs)
        for pieces in posts if genre == "blogs" else [work.paragraphs]:
            yield replace(work, paragraphs=_joined(pieces, fewest_words))


def _joined(pieces: list[str], fewest_words: int) -> list[str]:
    paragraphs, pending = [], ""
    for piece in pieces:
        pending = f"{pending} {piece}".lstrip()
        if len(pending.split()) >= fewest_words:
            paragraphs.append(pending)
            pending = ""
    return paragraphs


def _stretch(work: Work, paragraphs: int, chance: Random) -> list[str]:
    start = chance.randint(0, max(0, len(work.paragraphs) - paragraphs))
    return work.paragraphs[start : start + paragraphs]


def is_flagged(paragraphs: list[str]) -> bool:
    return len(set(label_units(paragraphs, Settings()))) > 1


def is_located(splice: Splice) -> bool:
    is_inserted = np.isin(np.arange(len(splice.paragraphs)), splice.inserted)
    return sets_apart(label_units(splice.paragraphs, Settings()), is_inserted)


def sets_apart(labels: list[int], is_inserted: np.ndarray) -> bool:
    """At least half of the passage, and at most half of the host, is outside the largest group."""
    outside = np.array(labels) != np.bincount(labels).argmax()
    return bool(outside[is_inserted].mean() >= 0.5 >= outside[~is_inserted].mean())


def run() -> dict[str, Any]:
    rates = {
        label: np.mean(
            [
                (
                    is_located(trial.nearest),
                    is_flagged(trial.own.paragraphs),
                    is_flagged(trial.untouched),
                    is_located(trial.anyone),
                    is_flagged(trial.own_nearest.paragraphs),
                )
                for trial in trials(*source)
            ],
            axis=0,
        )
        for label, source in SETS.items()
    }
    print_table(
        [
            "Kind of text",
            "A stranger's passage, located",
            "The writer's own, flagged",
            "Untouched, flagged",
            "A stranger's on any subject, located",
            "The writer's own on the nearest subject, flagged",
        ],
        ([label, *(f"{rate:.1%}" for rate in row)] for label, row in rates.items()),
    )
    names = "strangers_located", "own_passages_flagged", "untouched_flagged"
    return {
        name: {label: round(row[column], 3) for label, row in rates.items()}
        for column, name in enumerate(names)
    }
