"""The text of authors that the representation never saw, ready to be mixed into documents.

Each work is paragraphed in several ways and read as a user's file would be. A document is then
only a list of rows in one table of profiles, so that hundreds of thousands are cheap.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import vstack
from sklearn.feature_extraction.text import TfidfVectorizer

from handshift.models.archive import Floats
from handshift.style.prose import read_prose
from handshift.style.represent.profiles import Profiles, profile, shipped_encoder
from training.datasets import Work
from training.style.corpus import MACHINE, split_works, topic_vectors

# The fewest words in a paragraph: 0 keeps the author's own paragraphs, however short.
LAYOUTS = (0, 40, 70)
# Where a corpus has lost the author's paragraphs, any sentence may end one.
UNPARAGRAPHED = ("blogs", "students")
SECTION_PARAGRAPHS = 16
_SENTENCE_END = re.compile(r"""(?<=[.?!])(?<!\bMr\.)(?<!\bMrs\.)\s+(?=[A-Za-z"])""")


@dataclass(frozen=True)
class Section:
    """A place to start reading: its rows, those of its whole text, and all of its author's."""

    rows: range
    text: range
    voice: range
    author: str
    genre: str
    layout: int
    is_for_calibration: bool


@dataclass(frozen=True)
class Shelf:
    """`profiles` and `words` have a row a paragraph, `topics` a row a section."""

    profiles: Profiles
    words: Floats
    sections: list[Section]
    topics: Floats


def load_shelf(corpora: list[Path]) -> Shelf:
    """A third of the works are kept for calibration, and never train the judge."""
    works = [work for path in corpora for work in split_works(path)[1]]
    prompts = {work.title: number for number, work in enumerate(works) if work.genre == "students"}

    def voice_of(numbered: tuple[int, Work]) -> tuple[str, str, bool, int]:
        number, work = numbered
        group = prompts[work.title] // 2 if work.genre == "students" else number
        return work.genre, work.author, group % 3 == 0, number * (work.author == MACHINE)

    chance = Random(0)
    profiles, words, sections, samples = [], [], [], []
    done = 0
    for (genre, author, calibrates, _), own in groupby(
        sorted(enumerate(works), key=voice_of), voice_of
    ):
        own_works = [work for _, work in own]
        # These genres have authors enough to give each a single layout, which saves time.
        for layout in [chance.choice(LAYOUTS)] if genre in ("blogs", "stories") else LAYOUTS:
            texts = (
                text for work in own_works for text in paragraphed(work, layout, chance) if text
            )
            read = [prose.without_empty() for prose in map(read_prose, texts) if prose.tokens]
            voice = range(done, done + sum(len(prose.typed) for prose in read))
            for prose in read:
                text = prose.typed
                profiles.append(profile(prose, shipped_encoder()))
                words.append(prose.words)
                rows = range(done, done + len(text))
                step = SECTION_PARAGRAPHS if len(text) > 2 * SECTION_PARAGRAPHS else len(text)
                for first in range(0, len(text), step):
                    part = rows[first : first + step]
                    sections.append(Section(part, rows, voice, author, genre, layout, calibrates))
                    samples.append(" ".join(text[first : first + step]))
                done += len(text)
    table = Profiles(
        np.concatenate([each.vectors for each in profiles]),
        np.concatenate([each.counts for each in profiles]),
        vstack([each.habits for each in profiles], format="csr"),
    )
    subjects = TfidfVectorizer(stop_words="english", min_df=4, binary=True, dtype=np.float32)
    topics = topic_vectors(subjects.fit_transform(samples))
    return Shelf(table, np.concatenate(words), sections, topics)


def paragraphed(work: Work, fewest_words: int, chance: Random) -> Iterator[list[str]]:
    """The work's texts (a blog has many), each as paragraphs of at least so many words."""
    texts = [[post] for post in work.paragraphs] if work.genre == "blogs" else [work.paragraphs]
    for pieces in texts:
        is_natural = fewest_words == 0 and work.genre == "students" and len(pieces) > 2
        is_cut = work.genre in UNPARAGRAPHED and not is_natural
        if is_cut:
            pieces = [sentence for piece in pieces for sentence in _SENTENCE_END.split(piece)]
        paragraphs, pending, wanted = [], "", 0.0
        for piece in pieces:
            if not pending:
                wanted = fewest_words * chance.uniform(1, 1.25) or is_cut * chance.lognormvariate(
                    3.9, 0.8
                )
            pending = f"{pending} {piece}".lstrip()
            if pending.count(" ") + 1 >= wanted:
                paragraphs.append(pending)
                pending = ""
        yield paragraphs
