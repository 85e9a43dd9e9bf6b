"""Brooke and Hirst's section 3: group paragraphs so that the groups lie as far apart as can be.

Paragraphs come as `sums`, their standardised features summed over their tokens, and `tokens`,
their lengths. A span's sum is then the difference of two prefix sums, and every end for one start
is scored in one step.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.settings import Distance

# The distance between groups a and b after each move: (start, ends, each group's gain, a, b).
_PairDistance = Callable[[int, Integers, Floats, int, int], Floats]

BASIC_SPAN = 50
MAX_AUTHORS = 4


def expected_distance(tokens_a: Floats, tokens_b: Floats) -> Floats:
    """How far apart chance alone puts the means of two spans of these lengths."""
    return np.sqrt(2 / np.pi * (BASIC_SPAN / tokens_a + BASIC_SPAN / tokens_b))


def find_insertion(sums: Floats, tokens: Integers, distance: Distance = "corrected") -> Integers:
    """1 for the paragraphs of the span that lies farthest from all the rest, 0 elsewhere."""
    labels = np.zeros(len(tokens), np.intp)
    _, start, end, _ = _Search(sums, tokens, distance).best_move(labels, 2)
    labels[start:end] = 1
    return labels


def find_groups(
    sums: Floats, tokens: Integers, distance: Distance = "corrected", authors: int = MAX_AUTHORS
) -> Integers:
    """From one group, keep making the move of a span that most raises the mean distance."""
    search = _Search(sums, tokens, distance)
    labels = np.zeros(len(tokens), np.intp)
    reached = -np.inf
    while True:
        score, start, end, target = search.best_move(labels, authors)
        if score <= reached + 1e-9:
            return labels
        labels[start:end], reached = target, score


class _Search:
    """Scores moves. A move gives a span of one group's consecutive paragraphs to another group."""

    def __init__(self, sums: Floats, tokens: Integers, distance: Distance) -> None:
        self.distance = distance
        self.values = np.column_stack([tokens, sums])
        self.prefix = _prefix_sums(self.values)
        if distance == "paragraphs":
            from scipy.spatial.distance import cdist

            means = sums / tokens[:, None]
            self.apart = cdist(means, means, "cityblock")
            self.apart_prefix = _prefix_sums(_prefix_sums(self.apart).T)

    def best_move(self, labels: Integers, authors: int) -> tuple[float, int, int, int]:
        """The best (mean distance, start, end, target group)."""
        members = np.eye(authors)[labels]
        sizes = members.sum(axis=0)
        # Empty groups are interchangeable, so one of them is enough.
        groups = [*np.flatnonzero(sizes).tolist(), *np.flatnonzero(sizes == 0)[:1].tolist()]
        score = (
            self._by_paragraph(members)
            if self.distance == "paragraphs"
            else self._by_group(members)
        )
        run_ends = np.append(np.flatnonzero(np.diff(labels)) + 1, len(labels))
        best = (-np.inf, 0, 0, 0)
        for start, source in enumerate(labels.tolist()):
            ends = np.arange(start + 1, run_ends[np.searchsorted(run_ends, start, "right")] + 1)
            for target in groups:
                if target == source:
                    continue
                gain = np.zeros(authors)
                gain[[source, target]] = -1, 1
                filled = sizes[:, None] + gain[:, None] * (ends - start) > 0
                total, pairs = np.zeros((2, len(ends)))
                with np.errstate(divide="ignore", invalid="ignore"):
                    for a, b in combinations(groups, 2):
                        both = filled[a] & filled[b]
                        total += np.where(both, score(start, ends, gain, a, b), 0)
                        pairs += both
                    means = np.where(pairs > 0, total / pairs, -np.inf)
                if means.max() > best[0]:
                    best = (float(means.max()), start, int(ends[means.argmax()]), target)
        return best

    def _by_group(self, members: Floats) -> _PairDistance:
        totals = members.T @ self.values

        def distance(start: int, ends: Integers, gain: Floats, a: int, b: int) -> Floats:
            moved = self.prefix[ends] - self.prefix[start]
            first, second = totals[a] + gain[a] * moved, totals[b] + gain[b] * moved
            gaps = first[:, 1:] / first[:, :1] - second[:, 1:] / second[:, :1]
            city_block: Floats = np.abs(gaps).sum(axis=1)
            if self.distance == "corrected":
                return city_block / expected_distance(first[:, 0], second[:, 0])
            return city_block

        return distance

    def _by_paragraph(self, members: Floats) -> _PairDistance:
        sizes = members.sum(axis=0)
        between = members.T @ self.apart @ members
        to_group = _prefix_sums(self.apart @ members)
        square = self.apart_prefix

        def distance(start: int, ends: Integers, gain: Floats, a: int, b: int) -> Floats:
            moved = to_group[ends] - to_group[start]
            within = square[ends, ends] - 2 * square[start, ends] + square[start, start]
            total = between[a, b] + gain[a] * moved[:, b] + gain[b] * moved[:, a]
            pairs = (sizes[a] + gain[a] * (ends - start)) * (sizes[b] + gain[b] * (ends - start))
            mean: Floats = (total + gain[a] * gain[b] * within) / pairs
            return mean

        return distance


def _prefix_sums(values: Floats) -> Floats:
    return np.concatenate([np.zeros_like(values[:1]), values.cumsum(axis=0)])
