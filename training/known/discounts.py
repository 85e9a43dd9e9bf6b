"""Fitting how much of a score each confound may explain.

The discounts confirm as many writers as they can while few strangers pass in any one corpus and
design, since a user's texts are of one kind, and an average over kinds does not protect them.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.calibration import Calibration
from handshift.style.known.attribution import ATTRIBUTED, NONE_PRIOR
from handshift.style.known.comparison import discount_name, is_blind
from handshift.style.known.verification import SAME_AUTHOR_RATIO
from training.known.trials import Trial, measures_of

#: The share of a group's strangers that may be confirmed, and that may be named in a lineup. These
#: leave a margin under the 5% and 10% that are promised, for kinds that training lacks.
MOST_CONFIRMED, MOST_NAMED = 0.02, 0.04
#: What it costs to go over, for each trial, and what a slope costs that is far from 1.
_EXCESS_COST, _SLOPE_COST = 0.5, 2e-4
#: About how much a stranger's score rises with each unit of subject that they share.
_LEAST_SLOPE = 0.4
#: In nats: the width of the step from failing to passing.
_SOFTNESS = 0.3
#: A group counts as if it had so many more trials, none of which passed.
_PRIOR_TRIALS = 15
#: The search starts with the allowances at each of these quantiles of the writers' own confounds.
_STARTS = 0.5, 0.75, 0.9
#: Allowances are searched for on this scale, on which they move about as freely as slopes.
_ALLOWANCE_SCALE = 10


class _Claim(NamedTuple):
    """A trial's likeliest candidate. `margin` is how far its log ratio passes a claim's."""

    trial: Trial
    margin: float
    slope: float
    confounds: Floats


def group_of(trial: Trial) -> str:
    space = "none" if trial.regime == "untrained" else trial.is_seen
    return f"{trial.corpus} {space} {trial.setting} {trial.design} {trial.has_writer}"


def fit_discounts(
    trials: Sequence[Trial], calibration: Calibration, totals: Mapping[str, int]
) -> Arrays:
    """The trials are of one regime. `totals` counts each group's, whichever regime they fell in."""
    expected = calibration.expect(measures_of(trials, trials[0].regime))
    ratios = expected.log_ratio(np.concatenate([each.score for each in trials]))
    bounds = np.cumsum([len(each.score) for each in trials])[:-1]
    claims = defaultdict(list)
    for trial, own, slopes in zip(
        trials, np.split(ratios, bounds), np.split(expected.slope, bounds), strict=True
    ):
        if not is_blind(trial.regime, trial.setting):
            best = own.argmax()
            # Naming a rival of the writer is no gain.
            margin = -np.inf if trial.has_writer and best else own[best] - _needed(trial, own)
            claim = _Claim(trial, margin, slopes[best], trial.confounds[best])
            claims[discount_name(trial.regime, trial.setting)].append(claim)
    return {name: _fit_hinges(each, totals) for name, each in claims.items()}


def _needed(trial: Trial, ratios: Floats) -> float:
    """The log ratio at which the likeliest candidate is confirmed or named."""
    if trial.setting != "lineup":
        return float(np.log(SAME_AUTHOR_RATIO))
    none = np.log(len(ratios) * NONE_PRIOR / (1 - NONE_PRIOR))
    return float(logsumexp([none, *np.sort(ratios)[:-1]]) + np.log(ATTRIBUTED / (1 - ATTRIBUTED)))


def _fit_hinges(claims: Sequence[_Claim], totals: Mapping[str, int]) -> Floats:
    trials, *columns = zip(*claims, strict=True)
    margins, steepness, confounds = map(np.array, columns)
    keys = list(map(group_of, trials))
    names, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    sizes = np.array([totals[name] for name in names]) + _PRIOR_TRIALS
    is_wanted = np.array([t.has_writer and t.design == "fair" for t in trials])
    gains = sizes * is_wanted[firsts] / (sizes @ is_wanted[firsts])
    costs = _EXCESS_COST * sizes * np.array([not trials[row].has_writer for row in firsts])
    ceiling = MOST_NAMED if trials[0].setting == "lineup" else MOST_CONFIRMED
    close: Integers = np.flatnonzero(margins > -5 * _SOFTNESS)

    def loss(hinges: Floats) -> tuple[float, Floats]:
        """With its gradient."""
        slopes, allowances = np.split(hinges, 2)
        past = (confounds[close] - allowances / _ALLOWANCE_SCALE).clip(0)
        passes = expit((margins[close] - steepness[close] * (past @ slopes)) / _SOFTNESS)
        rates = np.bincount(groups[close], passes, len(sizes)) / sizes
        excess = (rates - ceiling).clip(0)
        by_rate = ((gains - 2 * costs * excess) / sizes)[groups[close]]
        by_discount = by_rate * passes * (1 - passes) * steepness[close] / _SOFTNESS
        value = costs @ excess**2 - gains @ rates + _SLOPE_COST * np.square(slopes - 1).sum()
        return value, np.append(
            by_discount @ past + 2 * _SLOPE_COST * (slopes - 1),
            -(by_discount @ (past > 0)) * slopes / _ALLOWANCE_SCALE,
        )

    count = confounds.shape[1]
    # A confound that the trials happen not to need still counts where few writers have so much.
    highest = _ALLOWANCE_SCALE * np.quantile(confounds[is_wanted], _STARTS[-1], axis=0)
    bounds = [(_LEAST_SLOPE, None)] * count + [(None, each) for each in highest]
    fits = (
        minimize(loss, np.append(np.ones(count), _ALLOWANCE_SCALE * start), jac=True, bounds=bounds)
        for start in np.quantile(confounds[is_wanted], _STARTS, axis=0)
    )
    return min(fits, key=lambda fit: fit.fun).x.reshape(2, count) / [[1], [_ALLOWANCE_SCALE]]
