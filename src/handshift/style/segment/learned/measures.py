"""Everything that the essay method measures, a row a paragraph. Rows add up when joined."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from handshift.models.archive import Floats, Integers
from handshift.style.prose import Prose
from handshift.style.represent.habits import Habits
from handshift.style.represent.profiles import Profiles, joined_rows, profile, shipped_encoder


@dataclass(frozen=True)
class Measures:
    """The encoder's `profiles`, and the `habits` that the passage space counts."""

    profiles: Profiles
    habits: csr_array
    words: Floats

    @classmethod
    def of(cls, prose: Prose, habits: Habits) -> "Measures":
        return cls(profile(prose, shipped_encoder()), habits.count(prose), prose.words)

    def __len__(self) -> int:
        return len(self.words)

    def take(self, rows: Integers) -> "Measures":
        return Measures(self.profiles.take(rows), self.habits[rows], self.words[rows])

    def merged(self, starts: Integers) -> "Measures":
        """The measures of the runs of paragraphs that begin at `starts`."""
        if len(starts) == len(self):
            return self
        habits = joined_rows(self.habits, starts)  # `toarray` adds up the repeated columns.
        return Measures(self.profiles.merged(starts), habits, np.add.reduceat(self.words, starts))
