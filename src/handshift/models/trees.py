"""Gradient-boosted trees as plain arrays: fitted by scikit-learn, applied without it."""

from typing import Any

import numpy as np

from handshift.models.archive import Arrays, Floats

_ROWS_AT_ONCE = 2048


def tree_arrays(*classifiers: Any) -> Arrays:
    """The mean of two-class HistGradientBoostingClassifiers. A leaf's children are itself."""
    # scikit-learn has no public export for these; a test checks ours against its predictions.
    trees = [predictor.nodes for each in classifiers for (predictor,) in each._predictors]
    sizes = [len(tree) for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    nodes = np.concatenate(trees)
    children = np.column_stack([nodes["left"], nodes["right"]]) + roots.repeat(sizes)[:, None]
    is_leaf = nodes["is_leaf"].astype(bool)
    children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
    return {
        "tree_roots": roots,
        "tree_children": children.astype(np.int32),
        "tree_features": nodes["feature_idx"].astype(np.int32),
        "tree_thresholds": nodes["num_threshold"],
        "tree_missing_go_right": nodes["missing_go_to_left"] == 0,
        "tree_values": nodes["value"] / len(classifiers),
        "tree_depth": nodes["depth"].max(),
        "tree_baseline": np.mean(
            [each._baseline_prediction.ravel() for each in classifiers], axis=0
        ),
    }


def tree_log_odds(trees: Arrays, inputs: Floats) -> Floats:
    """Walks all trees for a block of rows at once."""
    log_odds = np.empty(len(inputs))
    for start in range(0, len(inputs), _ROWS_AT_ONCE):
        rows = inputs[start : start + _ROWS_AT_ONCE]
        nodes = np.tile(trees["tree_roots"], (len(rows), 1))
        for _ in range(trees["tree_depth"]):
            values = np.take_along_axis(rows, trees["tree_features"][nodes], axis=1)
            is_missing_right = np.isnan(values) & trees["tree_missing_go_right"][nodes]
            goes_right = (values > trees["tree_thresholds"][nodes]) | is_missing_right
            nodes = trees["tree_children"][nodes, goes_right.astype(np.intp)]
        log_odds[start : start + len(rows)] = trees["tree_values"][nodes].sum(axis=1)
    return log_odds + float(trees["tree_baseline"][0])
