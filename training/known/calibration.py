"""Fitting a calibration to trials."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from handshift.models.archive import Floats
from handshift.style.calibration import LEVELS, Calibration
from handshift.style.scoring import Evidence
from handshift.style.settings import DEFAULT_RATE

_PENALTY = 0.003
_TAIL_STEPS = 40


def fit_calibration(evidence: Evidence, is_own: NDArray[np.bool_], say: Floats) -> Calibration:
    """The ratio is fitted as if the two answers were equally likely."""
    say = say / np.where(is_own, say[is_own].sum(), say[~is_own].sum()) * len(say) / 2
    bounds = np.quantile(evidence.quality, [0.001, 0.999], axis=0)
    quality, score = evidence.quality.clip(*bounds), evidence.score
    sides = (is_own, DEFAULT_RATE), (~is_own, 1 - DEFAULT_RATE)
    fits = [_distribution(quality[side], score[side], say[side], tail) for side, tail in sides]
    middle, spread, quantiles = map(np.array, zip(*fits, strict=True))
    calibration = Calibration(bounds, middle, spread, quantiles, np.zeros(4))
    inputs = calibration.judge(evidence).ratio_terms(score)
    ratio = LogisticRegression(fit_intercept=False).fit(inputs, is_own, say)
    return replace(calibration, ratio_weights=ratio.coef_[0])


def _distribution(quality: Floats, score: Floats, say: Floats, tail: float) -> tuple[Floats, ...]:
    """The coefficients of the middle and of the log spread, and the standardised quantiles.

    Scores are skewed, so the middle is then moved until the `tail` quantile, which faces the other
    answer's scores, holds at any quality. That is a quantile regression by reweighting.
    """
    inputs = np.column_stack([np.ones(len(quality)), quality])
    sizes = np.ones(len(score))
    for _ in range(2):
        middle = _ridge(quality, score, say / sizes**2)
        errors = np.abs(score - inputs @ middle)
        spread = _ridge(quality, np.log(errors + 0.3 * errors.mean()), say)
        sizes = np.exp(inputs @ spread)
    standard = (score - inputs @ middle) / sizes
    targets = score - sizes * np.quantile(standard, tail, weights=say, method="inverted_cdf")
    for _ in range(_TAIL_STEPS):
        errors = (targets - inputs @ middle) / sizes
        slopes = np.where(errors < 0, 1 - tail, tail) / np.abs(errors).clip(0.05)
        middle = _ridge(quality, targets, say * slopes / sizes**2)
    standard = (score - inputs @ middle) / sizes
    return middle, spread, np.quantile(standard, LEVELS, weights=say, method="inverted_cdf")


def _ridge(inputs: Floats, targets: Floats, weights: Floats) -> Floats:
    """The intercept, then a coefficient a column, penalised as if columns had a spread of 1."""
    weights = weights / weights.sum()
    centre, level = weights @ inputs, weights @ targets
    weighted = (inputs - centre).T * weights
    penalties = np.diag(_PENALTY * inputs.var(axis=0) + 1e-12)
    slopes = np.linalg.solve(weighted @ (inputs - centre) + penalties, weighted @ (targets - level))
    return np.append(level - centre @ slopes, slopes)
