"""The training texts, measured once and ready to be mixed into documents.

Authors fall into folds. A fold's documents are judged through lenses that were fitted without
its authors, as a user's would be. The first fold calibrates, and never trains the judge.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

from handshift.models.archive import Integers
from handshift.style.features import VIEWS, Features, view_of
from handshift.style.supervised.profiles import Encoder, Profiles, profile
from training.known.texts import choose_features
from training.style.texts import Text

FOLDS, CALIBRATION_FOLD = 4, 0
#: Genres with too few unseen authors to share out. Their works, not their authors, are split.
SCARCE = ("books", "news", "students", "stories")
#: These views show nouns, and so the subject.
UNMASKED_VIEWS = ("word", "word pair")


@dataclass(frozen=True, eq=False)
class Source:
    """One text, with a row a paragraph. It has no `profiles` if the encoder knows its author."""

    genre: str
    author: str
    title: str
    tokens: Integers
    words: Integers
    counts: csr_array
    profiles: Profiles | None
    topic: csr_array

    def fits_space(self, fold: int) -> bool:
        if self.genre in SCARCE:
            return self.profiles is None
        return _fold_of(self.author) != fold

    def can_be_guest(self, fold: int) -> bool:
        return self.profiles is not None and not self.fits_space(fold)

    def can_be_host(self, fold: int) -> bool:
        calibrates = crc32(self.title.encode()) % 3 == 0
        is_on_side = self.genre not in SCARCE or calibrates == (fold == CALIBRATION_FOLD)
        return self.can_be_guest(fold) and is_on_side


def _fold_of(author: str) -> int:
    return crc32(author.encode()) % FOLDS


def masked_features(texts: Sequence[Text]) -> Features:
    chosen = choose_features(texts[::2])
    unmasked = [list(VIEWS).index(view) for view in UNMASKED_VIEWS]
    return Features(chosen.lexicon, chosen.keys[~np.isin(view_of(chosen.keys), unmasked)])


def measure_sources(texts: Sequence[Text], features: Features, encoder: Encoder) -> list[Source]:
    """`texts` has each genre's together. Topics can be compared within a genre only."""
    sources = []
    for genre, group in groupby(texts, lambda text: text.genre):
        alike = list(group)
        subjects = TfidfVectorizer(stop_words="english", sublinear_tf=True, dtype=np.float32)
        topics = csr_array(subjects.fit_transform(" ".join(text.prose.typed) for text in alike))
        for row, text in enumerate(alike):
            prose, counts = text.prose, features.count(text.prose)
            counts.sum_duplicates()
            sources.append(
                Source(
                    genre,
                    text.author,
                    text.title,
                    np.diff(prose.bounds),
                    prose.words,
                    counts,
                    None if text.is_known_to_encoder else profile(prose, encoder),
                    topics[[row]],
                )
            )
    return sources
