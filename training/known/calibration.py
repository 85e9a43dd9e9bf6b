"""Fitting a calibration to trials."""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from handshift.models.archive import Floats
from handshift.style.known.calibration import LEVELS, Calibration
from handshift.style.settings import DEFAULT_RATE
from training.datasets import STUDENT_GENRES
from training.known.trials import Trials

#: How much a group of trials counts beside one of students' texts of a familiar kind.
OTHER_GENRE_WEIGHT, UNFAMILIAR_WEIGHT = 0.3, 0.5
#: Whole essays are what users mostly bring.
STANDARD_WEIGHT = 6
_MIDDLE_PENALTY, _SPREAD_PENALTY, _TAIL_PENALTY = 0.003, 0.01, 0.002


def fit_calibration(trials: Trials) -> Calibration:
    groups = np.unique(
        np.char.add(trials.genre, trials.is_unfamiliar.astype(str)), return_inverse=True
    )[1]
    sides = 2 * groups + trials.is_own
    weights = np.where(np.isin(trials.genre, STUDENT_GENRES), 1, OTHER_GENRE_WEIGHT)
    weights = weights * np.where(trials.is_unfamiliar, UNFAMILIAR_WEIGHT, 1)
    emphasis = np.where(trials.is_standard, STANDARD_WEIGHT, 1)
    weights *= emphasis / np.bincount(sides, emphasis)[sides]
    weights /= weights.mean()

    bounds = np.quantile(trials.circumstances, [0.001, 0.999], axis=0)
    known = trials.circumstances.clip(*bounds)
    term_weights = _term_weights(trials, groups, weights)
    score = trials.terms @ term_weights
    fits = [
        _distribution(known[side], score[side], weights[side], is_own)
        for side, is_own in ((trials.is_own, True), (~trials.is_own, False))
    ]
    middle, spread, quantiles = map(np.array, zip(*fits, strict=True))
    calibration = Calibration(term_weights, bounds, middle, spread, quantiles, np.zeros(4))
    inputs = calibration.judge(trials.evidence).ratio_terms(score)
    ratio = LogisticRegression(fit_intercept=False).fit(inputs, trials.is_own, weights)
    return replace(calibration, ratio_weights=ratio.coef_[0])


def _term_weights(trials: Trials, groups: np.ndarray, weights: Floats) -> Floats:
    """What tells writers apart within a genre, at a given amount of text."""
    inputs = np.column_stack(
        [trials.terms, trials.circumstances[:, :4], np.eye(groups.max() + 1)[groups]]
    )
    scale = inputs.std(axis=0) + 1e-9
    fit = LogisticRegression(solver="newton-cholesky").fit(inputs / scale, trials.is_own, weights)
    found = (fit.coef_[0] / scale)[: trials.terms.shape[1]]
    return found / found[0]


def _distribution(
    known: Floats, score: Floats, weights: Floats, is_own: bool
) -> tuple[Floats, Floats, Floats]:
    """The coefficients of the middle and of the log spread, and the standardised quantiles."""
    inputs = np.column_stack([np.ones(len(known)), known])
    sizes = np.ones(len(score))
    for _ in range(2):
        middle = _ridge(known, score, weights / sizes**2, _MIDDLE_PENALTY)
        errors = np.abs(score - inputs @ middle)
        spread = _ridge(known, np.log(errors + 0.3 * errors.mean()), weights, _SPREAD_PENALTY)
        sizes = np.exp(inputs @ spread)
    if is_own:
        middle = middle + _tail_shift(known, score - inputs @ middle, sizes, weights)
    standard = (score - inputs @ middle) / sizes
    return middle, spread, np.quantile(standard, LEVELS, weights=weights, method="inverted_cdf")


def _tail_shift(known: Floats, errors: Floats, sizes: Floats, weights: Floats) -> Floats:
    """What to add to the middle so that the default rate holds in all circumstances.

    Some kinds of text have a longer lower tail than their spread suggests. This is a quantile
    regression, solved by reweighted least squares.
    """
    inputs = np.column_stack([np.ones(len(known)), known])
    tail = np.quantile(errors / sizes, DEFAULT_RATE, weights=weights, method="inverted_cdf")
    gaps, shift = errors - tail * sizes, np.zeros(inputs.shape[1])
    for _ in range(40):
        left = (gaps - inputs @ shift) / sizes
        slopes = np.where(left < 0, 1 - DEFAULT_RATE, DEFAULT_RATE) / np.abs(left).clip(0.05)
        shift = _ridge(known, gaps, weights * slopes / sizes**2, _TAIL_PENALTY)
    return shift


def _ridge(inputs: Floats, targets: Floats, weights: Floats, penalty: float) -> Floats:
    """The intercept, then a coefficient a column, penalised as if columns had a spread of 1."""
    weights = weights / weights.sum()
    centre, level = weights @ inputs, weights @ targets
    weighted = (inputs - centre).T * weights
    penalties = np.diag(penalty * inputs.var(axis=0) + 1e-12)
    slopes = np.linalg.solve(weighted @ (inputs - centre) + penalties, weighted @ (targets - level))
    return np.append(level - centre @ slopes, slopes)
