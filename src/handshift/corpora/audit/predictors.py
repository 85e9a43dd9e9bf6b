"""How much of a style change corpus can be solved without looking at style.

Each cue gives a few numbers per boundary to a logistic regression, which is tested on problems that
it has not seen. Names count by which they are, not by how many: their rate is a matter of style.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from handshift.corpora import cues
from handshift.corpora.audit.result import Predictor, TopicSimilarity
from handshift.metrics.changes import pooled_macro_f1
from handshift.metrics.verification import auc
from handshift.models.archive import Floats, Integers

CUES = ("names", "content_words", "dialogue")
FOLDS = 5
REACH = 3
"""How many units on each side of a boundary are compared."""
NEIGHBOURS = 0
"""The column of the cosines that compares the two units at a boundary."""
STANDARD_ERRORS = 4
"""A difference has to be this far from nothing before it is called a finding."""

Labelled = tuple[Sequence[str], Sequence[int]]


def measure_cues(
    problems: Sequence[Labelled],
) -> tuple[dict[str, Predictor | None], TopicSimilarity]:
    """The predictors and the similarities, from each problem's units and changes."""
    units = [unit for each, _ in problems for unit in each]
    owner = np.repeat(np.arange(len(problems)), [len(each) for each, _ in problems])
    before = np.flatnonzero(owner[:-1] == owner[1:])
    changes = np.array([change for _, each in problems for change in each], int)
    if not len(changes):
        return dict.fromkeys(CUES), TopicSimilarity(None, None, None, None, False, False)
    names = cues.proper_names(units)
    vectors = cues.content_vectors(units, names)
    content = _cosines(vectors, owner, before)
    dialogue = np.array([cues.dialogue_share(unit) for unit in units])
    left, right = dialogue[before], dialogue[before + 1]
    features = (
        _overlap(_cosines(cues.name_vectors(units, names), owner, before)),
        _overlap(content),
        np.column_stack([abs(left - right), (left > 0) != (right > 0), np.minimum(left, right)]),
    )
    predictors = (_cross_validated(each, changes, owner[before]) for each in features)
    runs = np.zeros(len(units), int)
    runs[before + 1] = changes
    similarity = _similarity(content, changes, runs.cumsum(), before, _unrelated(vectors, owner))
    return dict(zip(CUES, predictors, strict=True)), similarity


def _steps() -> Iterator[tuple[int, int]]:
    """How far back and forward from a boundary a pair of units lies, the neighbours first."""
    return ((back, forward) for back in range(REACH) for forward in range(1, REACH + 1))


def _cosines(vectors: sparse.csr_matrix, owner: Integers, before: Integers) -> Floats:
    """(boundaries, steps); NaN where a unit would lie in another problem."""
    by_distance = {}
    for distance in range(1, min(2 * REACH, len(owner))):
        products = vectors[:-distance].multiply(vectors[distance:]).sum(axis=1)
        same_problem = owner[:-distance] == owner[distance:]
        by_distance[distance] = np.where(same_problem, np.asarray(products).ravel(), np.nan)
    cosines = np.full((len(before), REACH**2), np.nan)
    for column, (back, forward) in enumerate(_steps()):
        inside = (before >= back) & (before + forward < len(owner))
        if inside.any():
            cosines[inside, column] = by_distance[back + forward][before[inside] - back]
    return cosines


def _unrelated(vectors: sparse.csr_matrix, owner: Integers) -> float | None:
    """The mean cosine over all pairs of units that lie in different problems."""
    membership = sparse.csr_matrix((np.ones(len(owner)), (owner, np.arange(len(owner)))))
    sums = membership @ vectors
    pairs = len(owner) ** 2 - np.square(np.bincount(owner)).sum()
    total = np.square(sums.sum(axis=0)).sum() - sums.multiply(sums).sum()
    return max(0.0, float(total / pairs)) if pairs else None


def _overlap(cosines: Floats) -> Floats:
    return np.sqrt(np.column_stack([cosines[:, NEIGHBOURS], np.nanmean(cosines, axis=1)]))


def _cross_validated(features: Floats, changes: Integers, problems: Integers) -> Predictor | None:
    """None unless every fold has both classes to learn from."""
    folds = problems % FOLDS
    scaled = StandardScaler().fit_transform(features.astype(float))
    calls, areas = np.zeros(len(changes), int), []
    # With ties broken at random, a cue that says nothing scores 0.5 whatever the class balance.
    tie_breaks = np.random.default_rng(0).uniform(0, 1e-9, len(changes))
    for fold in np.unique(folds):
        known, unseen = folds != fold, folds == fold
        if len(set(changes[known])) < 2:
            return None
        model = LogisticRegression().fit(scaled[known], changes[known])
        scores = model.decision_function(scaled)
        ranked = scores + tie_breaks
        calls[unseen] = ranked[unseen] > _best_threshold(ranked[known], changes[known])
        if (area := auc(changes[unseen], scores[unseen])) is not None:
            areas.append(area)
    macro_f1 = pooled_macro_f1([changes.tolist()], [calls.tolist()])
    return Predictor(macro_f1, float(np.mean(areas))) if areas else None


def _best_threshold(scores: Floats, changes: Integers) -> float:
    values, ranks = np.unique(scores, return_inverse=True)
    missed, rightly_quiet = (np.bincount(ranks, each).cumsum() for each in (changes, 1 - changes))
    found, false_alarms = missed[-1] - missed, rightly_quiet[-1] - rightly_quiet
    wrong = missed + false_alarms
    macro_f1 = found / (2 * found + wrong) + rightly_quiet / (2 * rightly_quiet + wrong)
    best = macro_f1.argmax()
    return float(values[best : best + 2].mean())


def _similarity(
    cosines: Floats, changes: Integers, runs: Integers, before: Integers, unrelated: float | None
) -> TopicSimilarity:
    at_change, at_no_change = cosines[changes == 1, NEIGHBOURS], cosines[changes == 0, NEIGHBOURS]
    others = cosines.copy()
    others[:, NEIGHBOURS] = np.nan
    for column, (back, forward) in enumerate(_steps()):
        spanned = runs.take(before + forward, mode="clip") - runs.take(before - back, mode="clip")
        others[(changes == 0) | (spanned != 1), column] = np.nan
    comparable = ~np.isnan(others).all(axis=1)
    seam, beside_seam = cosines[comparable, NEIGHBOURS], np.nanmean(others[comparable], axis=1)
    interrupted = (
        unrelated is not None
        and _clearly_above(at_no_change, at_change)
        and bool(at_change.mean() < (at_no_change.mean() + unrelated) / 2)
    )
    return TopicSimilarity(
        _mean(at_change), _mean(at_no_change), _mean(seam), _mean(beside_seam),
        ordered=_clearly_above(seam, beside_seam), inverted=_clearly_above(at_change, at_no_change),
        unrelated=unrelated, interrupted=interrupted,
    )  # fmt: skip


def _mean(values: Floats) -> float | None:
    return float(values.mean()) if len(values) else None


def _clearly_above(one: Floats, other: Floats) -> bool:
    """By a quarter or more, and beyond chance."""
    if min(len(one), len(other)) < 20:
        return False
    error = np.sqrt(one.var() / len(one) + other.var() / len(other))
    return bool(one.mean() - other.mean() > max(STANDARD_ERRORS * error, other.mean() / 4))
