"""Trees of texts: Ward's dendrogram, and the branches that most of many such trees agree on."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from handshift.models.archive import Floats
from handshift.style.maps.result import Tree

NEIGHBOURS = 3


def dendrogram(distances: Floats) -> Tree:
    """Ward's method on the distances as they are, which R calls `ward.D` and stylo uses."""
    nodes = [Tree((text,)) for text in range(len(distances))]
    for first, second, height, _ in linkage(np.sqrt(squareform(distances, checks=False)), "ward"):
        left, right = sorted((nodes[int(first)], nodes[int(second)]), key=lambda n: min(n.texts))
        nodes.append(Tree(left.texts + right.texts, (left, right), height=float(height**2)))
    return nodes[-1]


def consensus(trees: Sequence[Tree]) -> Tree:
    """The branches that more than half of the trees have. No two of those can conflict."""
    votes = Counter(frozenset(node.texts) for tree in trees for node in tree.nodes())
    built: list[Tree] = []
    for texts in sorted((each for each, count in votes.items() if 2 * count > len(trees)), key=len):
        inside = sorted((n for n in built if n.texts[0] in texts), key=lambda n: min(n.texts))
        order = tuple(text for node in inside for text in node.texts) or tuple(texts)
        height = 1 + max((node.height for node in inside), default=-1)
        built = [node for node in built if node.texts[0] not in texts]
        built.append(Tree(order, tuple(inside), height, votes[texts] / len(trees)))
    return built[0]


def neighbour_weights(tables: Sequence[Floats]) -> Floats:
    """Each text gives 3, 2 and 1 to its nearest three (Eder 2017). The mean over the tables."""
    count = len(tables[0])
    nearest, weights = min(NEIGHBOURS, count - 1), np.zeros((count, count))
    for table in tables:
        ranked = np.argsort(table + np.diag(np.full(count, np.inf)), axis=1, kind="stable")
        weights[np.arange(count)[:, None], ranked[:, :nearest]] += NEIGHBOURS - np.arange(nearest)
    return (weights + weights.T) / len(tables)
