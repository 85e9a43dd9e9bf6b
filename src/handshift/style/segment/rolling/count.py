"""How many hands a flagged text has: the most that all differ from each other.

A grouping is judged by its weakest pair of groups, since one hand too many leaves two groups by one
writer. Logistic regression turns that pair's measures into the log-odds that the text has at least
so many hands. Training sets the threshold on the highest log-odds that any grouping with too many
hands reaches, which allows for the number of pairs and for the search.
"""

from collections.abc import Mapping

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.models.perceptron import sigmoid
from handshift.style.segment.rolling.contrast import Pairs
from handshift.style.segment.rolling.units import members_of

#: An unbiased distance can be 0, which has no logarithm.
_LEAST_DISTANCE = 0.05


def pair_measures(pairs: Pairs) -> Floats:
    """(pairs, measures): the pair's log distance first, and `strangers` and a constant last.

    The mean distance, and that from each group to its nearest, show whether a pair is as far apart
    as the text's other hands are.
    """
    table = np.full((pairs.hands, pairs.hands), np.inf)
    table[np.triu_indices(pairs.hands, 1)] = pairs.distances
    nearest = np.minimum(table, table.T).min(axis=1).mean()
    mean = np.average(pairs.distances, weights=pairs.shares)
    distances = (np.log(each + _LEAST_DISTANCE) for each in (pairs.distances, mean, nearest))
    sizes = pairs.smallness, np.log(pairs.blocks), np.log(pairs.hands)
    return np.column_stack(np.broadcast_arrays(*distances, *sizes, pairs.strangers, 1.0))


def count_log_odds(pairs: Mapping[int, Pairs], weights: Floats) -> dict[int, float]:
    """For each count above two, that of its grouping's weakest pair."""
    return {n: float((pair_measures(each) @ weights).min()) for n, each in pairs.items() if n > 2}


def supported_count(log_odds: Mapping[int, float], threshold: float) -> int:
    return max((count for count, each in log_odds.items() if each > threshold), default=2)


def count_probabilities(log_odds: Mapping[int, float]) -> dict[int, float]:
    """The probability of each count, given that there are several hands."""
    found, of_more = {}, 0.0
    for count in sorted(log_odds, reverse=True):
        at_least = max(of_more, float(sigmoid(np.array(log_odds[count]))))
        found[count], of_more = at_least - of_more, at_least
    return found | {2: 1 - of_more}


def agrees(labels: Integers, others: Integers, sizes: Floats) -> Floats:
    """1 for a unit whose groups in two groupings each overlap the other the most, or else 0."""
    overlaps = (members_of(labels).T * sizes) @ members_of(others)
    is_match = overlaps.argmax(axis=1)[labels] == others
    found: Floats = 1.0 * (is_match & (overlaps.argmax(axis=0)[others] == labels))
    return found
