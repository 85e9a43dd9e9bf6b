"""BCubed (Bagga and Baldwin 1998): how well one grouping of items matches another."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple


class BCubed(NamedTuple):
    precision: float
    recall: float
    f: float


def bcubed(truth: Sequence[Hashable], predicted: Sequence[Hashable]) -> BCubed:
    """The scores of one document. Only the grouping matters, not what the groups are called."""
    if len(truth) != len(predicted) or not len(truth):
        raise ValueError(f"BCubed needs one label per item: got {len(truth)} and {len(predicted)}")
    true_sizes, predicted_sizes = Counter(truth), Counter(predicted)
    shared = Counter(zip(truth, predicted, strict=True)).items()
    precision = sum(size**2 / predicted_sizes[group] for (_, group), size in shared) / len(truth)
    recall = sum(size**2 / true_sizes[group] for (group, _), size in shared) / len(truth)
    return BCubed(precision, recall, 2 * precision * recall / (precision + recall))


def mean_bcubed(scores: Iterable[BCubed]) -> BCubed:
    """Each score averaged over documents, F included, as in Brooke and Hirst's Table 1."""
    return BCubed(*(fmean(column) for column in zip(*scores, strict=True)))
