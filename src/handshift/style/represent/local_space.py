"""A space made from the texts at hand, for a language that no model was trained on.

This is Cosine Delta (Smith and Aldridge) over runs of characters and words. A text is described by
how it departs from the others, so all the texts to be compared must be given together.
"""

from collections.abc import Sequence

import numpy as np

from handshift.models.archive import Floats
from handshift.style.represent.author_space import departures, unit
from handshift.style.represent.grams import Tally, gram_table

#: For each view of `grams`, how many keys count, and the view's share of a cosine.
SIZES, SHARES = (4000, 800, 1200), (0.4, 0.4, 0.2)
#: A direction of drift is halved when it holds as much as this many whole texts.
_DRIFT_PRIOR = 0.5


def local_vectors(
    texts: Sequence[Sequence[Tally]], sizes: Sequence[int] = SIZES, spread_power: float = 0.25
) -> Floats:
    """Unit vectors (texts, keys), from each text's `count_grams`.

    A `spread_power` of 1 gives every key the same say, as Delta does; 0 leaves counts as they are.
    """
    views = []
    for tallies, size, share in zip(zip(*texts, strict=True), sizes, SHARES, strict=True):
        counts = gram_table(tallies, size).toarray()
        totals = np.array([max(tally.counts.sum(), 1) for tally in tallies])
        found = departures(counts, totals, (counts / totals[:, None]).mean(0).astype(np.float32))
        found -= found.mean(axis=0)
        found /= (found.std(axis=0) + 1e-9) ** spread_power
        views.append(unit(found) * share**0.5)
    return unit(np.hstack(views))


def without_drift(similarity: Floats, groups: Sequence[Sequence[int]]) -> Floats:
    """Cosines again, after shrinking the directions in which each group's texts differ."""
    groups = [list(group) for group in groups if len(group) > 1]
    if not groups:
        return similarity
    along = np.concatenate([similarity[g] - similarity[g].mean(axis=0) for g in groups])
    among = np.hstack([along[:, g] - along[:, g].mean(axis=1, keepdims=True) for g in groups])
    left = similarity - along.T @ np.linalg.solve(among + _DRIFT_PRIOR * np.eye(len(among)), along)
    lengths = np.sqrt(left.diagonal().clip(1e-9))
    cosines: Floats = left / lengths / lengths[:, None]
    return cosines
