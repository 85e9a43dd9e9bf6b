"""What the learned method knows about each paragraph.

Everything is a sum over tokens, so the profile of several paragraphs is the sum of theirs.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from handshift.languages.english.classes import PRONOUNS, has_tag
from handshift.languages.english.tokens import TokenCoder
from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays, unpack_words
from handshift.models.convolution import hidden_states
from handshift.style.features import IS_NAME
from handshift.style.prose import Prose
from handshift.style.supervised.masking import WORD_ROWS, Vocabulary, mask, plain_form

FORMAT = ("style encoder", 1)
WEIGHTS = DATA / "style-encoder.npz"
# Exact habits, such as a favourite word or phrase, that are too rare for a vector to hold.
HABIT_KINDS = ("words", "word pairs", "tag triples")
HABIT_BUCKETS = 1 << 18
# Tokens, then those that are quoted, first person, past tense and names: the marks of a change of
# mode, such as from narration to dialogue, which is no change of author.
COUNTS = 5
_FIRST_PERSON = frozenset(PRONOUNS["first_person"].split())
_IS_PAST = has_tag("VBD")


@dataclass(frozen=True)
class Profiles:
    """A row a paragraph in each of `vectors`, `counts` and `habits`."""

    vectors: Floats
    counts: Floats
    habits: csr_array

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def tokens(self) -> Floats:
        return self.counts[:, 0]

    @property
    def marks_of_mode(self) -> Floats:
        return self.counts[:, 1:]

    def take(self, rows: Integers) -> "Profiles":
        return Profiles(self.vectors[rows], self.counts[rows], self.habits[rows])

    def merged(self, starts: Integers) -> "Profiles":
        """The profiles of the runs of paragraphs that begin at `starts`."""
        joined = joined_rows(self.habits.copy(), starts)
        joined.sum_duplicates()
        return Profiles(
            np.add.reduceat(self.vectors, starts), np.add.reduceat(self.counts, starts), joined
        )


def joined_rows(counts: csr_array, starts: Integers) -> csr_array:
    """Each run of rows as one, sharing their memory. A column may then stand twice in a row."""
    bounds = counts.indptr[np.append(starts, counts.shape[0])]
    return csr_array((counts.data, counts.indices, bounds), (len(starts), counts.shape[1]))


class Encoder:
    """Trained weights, with the vocabulary that they were trained on."""

    def __init__(self, weights: Arrays) -> None:
        self.weights = weights
        vocabulary = Vocabulary.of(unpack_words(weights["nouns"]), unpack_words(weights["others"]))
        self.spellings = TokenCoder(
            lambda token: (*vocabulary.spelling(token), plain_form(token) in _FIRST_PERSON)
        )


@cache
def shipped_encoder() -> Encoder:
    return Encoder(load_arrays(WEIGHTS, *FORMAT))


def profile(prose: Prose, encoder: Encoder) -> Profiles:
    weights = encoder.weights
    spellings = encoder.spellings(prose.tokens)
    codes = mask(spellings[:, :-1], prose.tags, prose.is_quoted)
    paragraphs, tokens = len(prose.bounds) - 1, np.diff(prose.bounds)
    owners = np.repeat(np.arange(paragraphs), tokens)
    pooled = np.zeros((paragraphs, len(weights["widen_bias"])), np.float32)
    # max(x + bias, 0) is max(x, -bias) + bias, so the bias is added once a paragraph.
    floor, offset = -weights["widen_bias"], weights["widen_bias"] - weights["centre"]
    for start, states in hidden_states(codes, weights):
        detected = states @ weights["widen"]
        present = owners[start : start + len(states)]
        rows = np.unique(present)
        members = (rows[:, None] == present).astype(np.float32)
        pooled[rows] += members @ np.maximum(detected, floor, out=detected)
    vectors = (pooled + np.outer(tokens, offset).astype(np.float32)) @ weights["project"]
    marks = (prose.is_quoted, spellings[:, -1], _IS_PAST[prose.tags], IS_NAME[prose.tags])
    counts = np.column_stack([tokens, *map(prose.totals, marks)]).astype(np.float32)
    vectors += tally(codes, prose.bounds, len(weights["direct"])) @ weights["direct"]
    habits = tally(habit_columns(codes), prose.bounds, len(HABIT_KINDS) * HABIT_BUCKETS)
    habits.sum_duplicates()
    return Profiles(vectors, counts, habits)


def tally(columns: Integers, bounds: Integers, width: int) -> csr_array:
    """How often each column occurs in each paragraph; `columns` has a row a token."""
    ones = np.ones(columns.size, np.float32)
    rows = (columns.shape[1] * bounds).astype(np.int32)
    return csr_array((ones, columns.ravel(), rows), (len(bounds) - 1, width))


def habit_columns(codes: Integers) -> Integers:
    """The hashed habit of each kind that ends at each token: (..., tokens, kinds)."""
    word, tag, outline, _ = np.moveaxis(codes.astype(np.int64), -1, 0)
    # A masked word's ending would let two paragraphs match on a topic noun.
    shown = np.where(word >= WORD_ROWS, word, tag)

    def before(values: Integers, steps: int) -> Integers:
        return np.roll(values, steps, axis=-1)

    keys = (
        shown * 8191 + outline,
        shown * 8191 + before(shown, 1),
        (tag * 127 + before(tag, 1)) * 127 + before(tag, 2),
    )
    return np.stack(
        [
            (key * 2654435761 >> 7) % HABIT_BUCKETS + kind * HABIT_BUCKETS
            for kind, key in enumerate(keys)
        ],
        axis=-1,
    ).astype(np.int32)
