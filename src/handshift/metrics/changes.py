"""PAN's measure for style change detection."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise


def changes_between(authors: Iterable[Hashable]) -> list[int]:
    """1 at each boundary where the author changes, else 0."""
    return [int(before != after) for before, after in pairwise(authors)]


def pooled_macro_f1(truth: Iterable[Sequence[int]], predicted: Iterable[Sequence[int]]) -> float:
    """Pool the boundaries of all documents, then average F1 over "change" and "no change".

    As in PAN's evaluator, a class that neither side uses scores 0.
    """
    outcomes: Counter[tuple[int, int]] = Counter()
    for true_changes, predicted_changes in zip(truth, predicted, strict=True):
        outcomes.update(zip(true_changes, predicted_changes, strict=True))
    wrong = outcomes[0, 1] + outcomes[1, 0]
    hits = outcomes[0, 0], outcomes[1, 1]
    return sum(2 * right / (2 * right + wrong) for right in hits if right) / 2
