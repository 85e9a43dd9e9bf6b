"""Whether texts are demonstrably of a kind that a space was trained on.

A text's profile is its length and how near in kind it is to each corpus of the cohort. Each corpus
has a normal distribution of profiles, and texts are of its kind if they are typical of it.
"""

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.tunables import MOST_MISFIT

_FEWEST_TEXTS, _NEAREST = 20, 7
#: The least variance of a cosine, and the scale that gives a length's logarithm about as much.
_NOISE, _LENGTH_SCALE = 2e-5, 0.03


class Corpora:
    """The normal distribution of each corpus's profiles, fitted to the cohort.

    `among` has the cosines in kind between the cohort's texts, and `members` a column a corpus.
    """

    def __init__(
        self, among: Floats, tokens: Integers, members: Integers, is_broad: Integers
    ) -> None:
        is_kept = members.sum(axis=0) >= _FEWEST_TEXTS
        self._members, self._is_broad = members.T[is_kept] > 0, is_broad[is_kept] > 0
        others = np.where(np.eye(len(among), dtype=bool), np.nan, among)
        profiles = zip(self._profiles(others, tokens), self._members, strict=True)
        own = [each[rows] for each, rows in profiles]
        self._means = np.array([each.mean(axis=0) for each in own])
        covariances = np.array([np.cov(each.T) + _NOISE * np.eye(each.shape[1]) for each in own])
        self._precisions = np.linalg.inv(covariances)
        self._breadths = np.linalg.slogdet(covariances).logabsdet / self._means.shape[1]

    def misfit(self, to_cohort: Floats, tokens: Integers) -> Floats:
        """(texts, 2, corpora): each text's cost under each corpus, and how untypical it is of it.

        The second is the squared Mahalanobis distance for each dimension, which is about 1 for the
        corpus's own texts. Nothing is typical of a broad corpus.
        """
        gaps = self._profiles(to_cohort, tokens) - self._means[:, None]
        distances = ((gaps @ self._precisions) * gaps).mean(axis=2).T
        untypical = np.where(self._is_broad, np.inf, distances)
        return np.stack([distances + self._breadths, untypical], axis=1)

    def _profiles(self, to_cohort: Floats, tokens: Integers) -> Floats:
        """(corpora, texts, measures). A cosine that is NaN is left out."""
        parts = [to_cohort[:, rows] for rows in self._members]
        shared = [*(np.nanmean(each, axis=1) for each in parts), _LENGTH_SCALE * np.log(tokens)]
        # The very nearest text is passed over, since it may be by the same writer.
        nearest = (-np.sort(-each)[:, 1 : 1 + _NEAREST].mean(axis=1) for each in parts)
        return np.array([np.column_stack([*shared, each]) for each in nearest])


def is_familiar(misfit: Floats) -> bool:
    """Whether some texts together are typical of the corpus that explains them best."""
    costs, distances = misfit.mean(axis=0)
    return bool(distances[costs.argmin()] < MOST_MISFIT)
