"""Fit a model to a user's labelled problems.

Linear models and a learned metric score each boundary; boosted trees and a perceptron weigh those
scores with similarities and the neighbouring boundaries. Whatever a later stage learns from is
predicted for documents that the earlier stage did not see. Each model is its folds' mean, but for
the metric, whose directions cannot be averaged.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import logit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from handshift.errors import HandshiftError
from handshift.metrics.changes import pooled_macro_f1
from handshift.models.archive import Arrays, Floats, Integers
from handshift.models.trees import tree_arrays
from handshift.progress import Track, untracked
from handshift.style.prose import read_prose
from handshift.style.supervised.boundaries import dense_view, left_units, standardised
from handshift.style.supervised.columns import LATEST, Columns
from handshift.style.supervised.cues import Cues, gather_cues
from handshift.style.supervised.method import ENCODER, document_evidence
from handshift.style.supervised.metric import RANKS, fit_metric, metric_similarity
from handshift.style.supervised.profiles import shipped_encoder

FOLDS = 4
TOPICS = 96
FEWEST_OF_A_KIND = 10

Labelled = tuple[Sequence[str], Sequence[int]]


def adapt(
    problems: Sequence[Labelled], name: str, track: Track = untracked
) -> tuple[Arrays, float]:
    """From each problem's units and changes: the model, and its cross-validated macro F1."""
    cues, changes = _read(track(problems, "Reading", len(problems)), name)
    left = left_units(cues.documents)
    owners = cues.documents[left]
    folds = _folds(owners, changes)
    model = _statistics(cues) | {"representation": np.array(LATEST)}
    columns = Columns(cues, model)
    linear_scores = []
    for number, inputs in enumerate(columns.linear_inputs()):
        scores, fitted = _cross_fit(_linear, inputs, changes, folds, untracked)
        linear_scores.append(scores)
        model[f"linear{number}"] = np.mean([[*m.coef_[0], *m.intercept_] for m in fitted], axis=0)
    by_metric, model["metric"] = _metric(dense_view(columns.views), left, changes, folds)
    features = columns.features([*linear_scores, by_metric])
    features[:, np.isnan(features).all(axis=0)] = 0
    model["feature_centre"] = np.nanmean(features, axis=0)
    model["feature_spread"] = np.nanstd(features, axis=0) + 1e-4
    by_trees, trees = _cross_fit(_boosted, features, changes, folds, track)
    by_perceptron, perceptrons = _cross_fit(
        _perceptron, standardised(features, model), changes, folds, untracked
    )
    model |= tree_arrays(*trees) | _mean_perceptron(perceptrons)
    log_odds = (by_trees + by_perceptron) / 2
    thresholds = np.quantile(log_odds, np.linspace(0.01, 0.99, 99))
    score, threshold = max(
        (pooled_macro_f1([changes.tolist()], [(log_odds > threshold).tolist()]), threshold)
        for threshold in thresholds
    )
    model["change_threshold"] = np.array(threshold)
    similarity = features[:, list(columns.views).index("style")]
    model["return_likeness"] = np.array(np.median(similarity[changes == 0]))
    model |= {ENCODER + name: array for name, array in shipped_encoder().weights.items()}
    return model | _verdict(log_odds, changes, owners), score


def _read(problems: Iterable[Labelled], name: str) -> tuple[Cues, Integers]:
    parts, changes = [], []
    for units, labelled in problems:
        prose = read_prose(units, everything=True)
        segments = np.cumsum([0, *labelled])[np.diff(prose.bounds) > 0]
        if len(segments) > 1:
            parts.append(gather_cues(prose.without_empty(), shipped_encoder()))
            changes.append((np.diff(segments) > 0).astype(np.intp))
    changing, steady = sum(each.any() for each in changes), sum(not each.all() for each in changes)
    if min(changing, steady) < FEWEST_OF_A_KIND:
        raise HandshiftError(
            f"{name}: too little to learn from: {changing} problems have a change of author and "
            f"{steady} a boundary without one. Give at least {FEWEST_OF_A_KIND} of each."
        )
    return Cues.joined(parts), np.concatenate(changes)


def _folds(owners: Integers, changes: Integers) -> Integers:
    """Each boundary's fold. Documents stay whole, and are dealt out in order of their changes."""
    share = np.bincount(owners, changes) / np.bincount(owners)
    return (np.argsort(np.argsort(share, kind="stable")) % FOLDS)[owners]


def _statistics(cues: Cues) -> Arrays:
    def rarity(counts: csr_array) -> Floats:
        users = np.bincount(counts.indices, minlength=counts.shape[1])
        return np.asarray(np.log((counts.shape[0] + 1) / (users + 0.5)), np.float32)

    word_rarity = rarity(cues.words)
    words = normalize(cues.words @ diags_array(word_rarity))
    _, _, topics = randomized_svd(words, TOPICS + 1, n_iter=3, random_state=0)
    return {
        "word_rarity": word_rarity,
        "letter_rarity": rarity(cues.letters),
        "topics": np.ascontiguousarray(topics[1:].T, np.float32),  # The first is mere frequency.
        "style_centre": cues.vectors.sum(axis=0) / cues.tokens.sum(),
        "surface_centre": cues.surface.mean(axis=0),
        "surface_spread": cues.surface.std(axis=0) + 1e-4,
    }


def _metric(
    vectors: Floats, left: Integers, changes: Integers, folds: Integers
) -> tuple[Floats, Floats]:
    """Similarities by metrics that did not see the document, and the metric of all documents."""
    similarity = np.zeros((len(left), len(RANKS)))
    for fold in range(FOLDS):
        seen = folds != fold
        metric = fit_metric(vectors, left[seen], changes[seen])
        similarity[~seen] = metric_similarity(vectors, left[~seen], metric)
    return similarity, fit_metric(vectors, left, changes)


def _linear(rows: int) -> LogisticRegression:
    """Halving every row's weight doubles the penalty, whose own option scikit-learn renames."""
    return LogisticRegression(solver="newton-cg", class_weight={0: 0.5, 1: 0.5})


def _boosted(rows: int) -> HistGradientBoostingClassifier:
    """Many rows bear larger trees and longer strides, which keeps training within minutes."""
    rate, trees, leaves = (0.07, 180, 15) if rows < 20_000 else (0.11, 110, 31)
    return HistGradientBoostingClassifier(
        learning_rate=rate,
        max_iter=trees,
        max_leaf_nodes=leaves,
        max_depth=8,
        min_samples_leaf=int(np.clip(rows // 100, 3, 40)),
        l2_regularization=10,
        max_features=0.25,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    )


def _perceptron(rows: int) -> MLPClassifier:
    """About as many steps, and as firm a hold on the weights, however many rows there are."""
    return MLPClassifier(
        (64,),
        alpha=min(3.0, 28_000 / rows),
        batch_size=min(128, rows // 4),
        max_iter=int(np.clip(280_000 // rows, 10, 60)),
        random_state=0,
    )


def _mean_perceptron(fitted: list[MLPClassifier]) -> Arrays:
    """Their hidden layers side by side."""
    return {
        "change.weight0": np.hstack([each.coefs_[0] for each in fitted]),
        "change.bias0": np.hstack([each.intercepts_[0] for each in fitted]),
        "change.weight1": np.vstack([each.coefs_[1] for each in fitted]) / len(fitted),
        "change.bias1": np.mean([each.intercepts_[1] for each in fitted], axis=0),
    }


def _cross_fit(
    build: Callable[[int], Any], inputs: Any, changes: Integers, folds: Integers, track: Track
) -> tuple[Floats, list[Any]]:
    """Each boundary's score from a model that did not see its document, and those models."""
    scores, fitted = np.zeros(len(changes)), []
    for fold in track(range(FOLDS), "Growing trees", FOLDS):
        seen, unseen = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        # Stopping the perceptron early is what keeps it from learning the rows by heart.
        stops_early = warnings.catch_warnings(action="ignore", category=ConvergenceWarning)
        # On a busy machine the trees' threads wait on each other, and seconds become minutes.
        with stops_early, threadpool_limits(1):
            fitted.append(build(len(changes)).fit(inputs[seen], changes[seen]))
            chances = fitted[-1].predict_proba(inputs[unseen])[:, 1].astype(np.float64)
        scores[unseen] = logit(chances.clip(1e-7, 1 - 1e-7))
    return scores, fitted


def _verdict(log_odds: Floats, changes: Integers, owners: Integers) -> Arrays:
    """A calibrated verdict, if there are one-author documents to calibrate it on."""
    is_mixed = np.bincount(owners, changes) > 0
    if (~is_mixed).sum() < FEWEST_OF_A_KIND:
        return {}
    by_document = np.split(log_odds, np.flatnonzero(np.diff(owners)) + 1)
    evidence = np.array([document_evidence(each) for each in by_document])
    weights = (
        LogisticRegression(fit_intercept=False, class_weight="balanced")
        .fit(evidence, is_mixed)
        .coef_[0]
    )
    return {"verdict_weights": weights, "one_author_scores": np.sort(evidence[~is_mixed] @ weights)}
