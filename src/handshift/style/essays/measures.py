"""Everything that the essay method measures, a row a paragraph. Rows add up when joined."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from handshift.models.archive import Floats, Integers
from handshift.style.features import Features
from handshift.style.prose import Prose
from handshift.style.supervised.profiles import Encoder, Profiles, joined_rows, profile


@dataclass(frozen=True)
class Measures:
    """The encoder's `profiles`, and the `counts` of the lenses' features."""

    profiles: Profiles
    counts: csr_array
    words: Floats

    @classmethod
    def of(cls, prose: Prose, features: Features, encoder: Encoder) -> "Measures":
        return cls(profile(prose, encoder), features.count(prose), prose.words)

    @classmethod
    def stacked(cls, parts: Sequence["Measures"]) -> "Measures":
        """Several texts end to end."""
        profiles = Profiles(
            np.vstack([each.profiles.vectors for each in parts]),
            np.vstack([each.profiles.counts for each in parts]),
            vstack([each.profiles.habits for each in parts], format="csr"),
        )
        counts = vstack([each.counts for each in parts], format="csr")
        return cls(profiles, counts, np.concatenate([each.words for each in parts]))

    def __len__(self) -> int:
        return len(self.words)

    def take(self, rows: Integers) -> "Measures":
        return Measures(self.profiles.take(rows), self.counts[rows], self.words[rows])

    def merged(self, starts: Integers) -> "Measures":
        """The measures of the runs of paragraphs that begin at `starts`."""
        if len(starts) == len(self):
            return self
        counts = joined_rows(self.counts, starts)  # `toarray` adds up the repeated columns.
        return Measures(self.profiles.merged(starts), counts, np.add.reduceat(self.words, starts))
