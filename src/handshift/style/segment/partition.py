"""From the chance that each two units share an author to the best grouping.

The best grouping is the one with the highest expected BCubed F, which needs no threshold and no
penalty for a further author.
"""

import numpy as np

from handshift.models.archive import Floats, Integers

MOST_AUTHORS = 8
# On calibration documents this halves how often too many authors are named, at no cost in BCubed.
DOUBT = 0.25


def expected_scores(same: Floats, labels: Integers) -> Floats:
    """The expected BCubed F of each grouping in `labels`, which is (groupings, units)."""
    together = labels[:, :, None] == labels[:, None, :]
    right = np.einsum("gij,ij->gi", together, same)
    precision = (right / together.sum(axis=2)).mean(axis=1)
    recall = (right / same.sum(axis=1)).mean(axis=1)
    scores: Floats = 2 * precision * recall / (precision + recall)
    return scores


def best_insertion(same: Floats) -> Integers:
    """1 for the units of one passage, 0 for the rest."""
    count = len(same)
    starts, ends = np.triu_indices(count + 1, 1)
    places = np.arange(count)
    # A passage at the very start splits the text just as its complement at the end does.
    spans = ((starts[:, None] <= places) & (places < ends[:, None]))[starts > 0].astype(np.int8)
    best: Integers = spans[expected_scores(same, spans).argmax()]
    return best


def best_groups(same: Floats, authors: int | None = None) -> Integers:
    """The best grouping into `authors` groups, or into any number from two up."""
    levels = _agglomerate(same)
    if authors is not None:
        return _improve(same, levels[authors])
    candidates = np.array([levels[size] for size in range(2, min(MOST_AUTHORS, len(same)) + 1)])
    promising = candidates[np.argsort(-expected_scores(same, candidates))[:2]]
    improved = np.array([_improve(same, labels) for labels in promising])
    best: Integers = improved[expected_scores(same, improved).argmax()]
    return best


def without_doubtful_groups(same: Floats, labels: Integers) -> Integers:
    """Join groups that may well share an author, down to two. The verdict vouches for those."""
    while len(groups := np.unique(labels)) > 2:
        members = (labels[:, None] == groups) / np.bincount(labels)[groups]
        between = np.triu(members.T @ same @ members, 1)
        if between.max() <= DOUBT:
            break
        kept, absorbed = groups[list(divmod(int(between.argmax()), len(groups)))]
        labels = np.where(labels == absorbed, kept, labels)
    return labels


def _agglomerate(same: Floats) -> dict[int, Integers]:
    """Average linkage: the grouping at each number of groups."""
    labels, sizes, totals = np.arange(len(same)), np.ones(len(same)), same.astype(np.float64)
    np.fill_diagonal(totals, -np.inf)
    levels: dict[int, Integers] = {len(same): labels}
    for remaining in range(len(same) - 1, 0, -1):
        kept, absorbed = divmod(int((totals / np.outer(sizes, sizes)).argmax()), len(same))
        totals[kept] += totals[absorbed]
        totals[:, kept] += totals[:, absorbed]
        totals[absorbed] = totals[:, absorbed] = -np.inf
        sizes[kept] += sizes[absorbed]
        labels = levels[remaining] = np.where(labels == absorbed, kept, labels)
    return levels


def _improve(same: Floats, labels: Integers) -> Integers:
    """Move one unit at a time while that helps, emptying no group."""
    while True:
        sizes = np.bincount(labels)
        groups, movable = np.flatnonzero(sizes), np.flatnonzero(sizes[labels] > 1)
        moves = np.tile(labels, (1 + len(movable) * len(groups), 1))
        moves[np.arange(1, len(moves)), movable.repeat(len(groups))] = np.tile(groups, len(movable))
        scores = expected_scores(same, moves)
        if scores.max() <= scores[0] + 1e-6:
            return labels
        labels = moves[scores.argmax()]
