"""The author space for short passages, in which a shared subject counts for little.

Two strangers on one subject share more habits than one writer does on two. So the directions that
such strangers share are shrunk, and each habit is weighted by how much more it recurs in a
writer's other works than in theirs. Nouns and names are masked in every habit.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from handshift.models.archive import Arrays, Floats, Integers, unpack_words
from handshift.style.represent.author_space import departures
from handshift.style.represent.habits import Habits, Lexicon

#: Passages are compared by the writer's habits, by all habits, and by the subject's directions.
ASPECTS = 3


@dataclass(frozen=True, eq=False)
class PassageSpace:
    """`subjects` is (directions, habits), with a `shrinkage` each. The rest go by habit."""

    habits: Habits
    rates: Floats
    centre: Floats
    subjects: Floats
    shrinkage: Floats
    weights: Floats

    @classmethod
    def of(cls, arrays: Arrays) -> "PassageSpace":
        habits = Habits(Lexicon(unpack_words(arrays["words"])), arrays["keys"])
        names = "rates", "centre", "subjects", "shrinkage", "weights"
        return cls(habits, *(arrays[name] for name in names))

    def aspects(self, counts: csr_array, tokens: Integers) -> tuple[Floats, Floats, Floats]:
        """A row a passage in each of the ASPECTS."""
        found = departures(counts, tokens, self.rates)
        found -= self.centre
        subject = found @ self.subjects.T
        found -= (subject * self.shrinkage) @ self.subjects
        return found * self.weights, found, subject

    def cosines(self, counts: csr_array, tokens: Integers) -> Floats:
        """Between every two passages: (ASPECTS, passages, passages)."""
        return cosines_of(np.stack([each @ each.T for each in self.aspects(counts, tokens)]))


def cosines_of(products: Floats) -> Floats:
    """From tables of dot products, (tables, n, n)."""
    lengths = np.sqrt(np.einsum("kii->ki", products).clip(0)) + 1e-6
    cosines: Floats = products / lengths[:, :, None] / lengths[:, None, :]
    return cosines
