"""Fitting the ceiling that the confounds put on a likelihood ratio.

It confirms as many writers as it can while few strangers pass in any one corpus and design, since a
user's texts are of one kind, and an average over kinds does not protect them. So this is logistic
regression in which a group of strangers counts for more as long as too many of them pass.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax

from handshift.models.archive import Arrays, Floats
from handshift.style.calibration import Calibration, within
from handshift.style.known.comparison import ceiling_name, is_blind
from handshift.style.known.verification import SAME_AUTHOR_RATIO
from handshift.style.scoring import Confounds
from handshift.style.tunables import ATTRIBUTED, NONE_PRIOR
from training.known.trials import Trial, measures_of

#: The share of a group's strangers that may be confirmed, and that may be named in a lineup. These
#: leave a margin under the 5% and 10% that are promised, for kinds that training lacks.
MOST_CONFIRMED, MOST_NAMED = 0.01, 0.03
#: The share that may be named in a lineup of a familiar kind, which needs less of a margin.
MOST_NAMED_IF_FAMILIAR = 0.05
#: The share that may pass beside rivals of another kind, which carries over least well.
MOST_BY_KIND = 0.005
#: Each of these confounds is limited to what this share of the writers with fair rivals had. The
#: second share is for a population in a new kind, where rivals of a near kind are hardest to see.
_OF_RIVALS, _APT_SHARE, _APT_NEW_SHARE = ("known_kind", "rivals_apart", "other_length"), 0.99, 0.9
#: A population or class of a new kind has fixed limits too. Reporters keep to a subject, so a fit
#: would let a text be far nearer in subject than the rivals are, and strangers would pass.
_SUBJECT_LIMITS = {"rare_subject": 0.5, "nearest_rare_subject": 0.3}
#: Without a cohort, rivals by few people flatter every stranger, but are near to each other too.
_UNTRAINED_LIMITS = {"rivals_nearer": 0}
_BOUNDS, _PENALTY = 4, 2e-3
#: A group's weight is revised so many times, and its logarithm stays under the second figure.
_ROUNDS, _MOST_WEIGHT = 40, 4
#: In nats: the width of the step from failing to passing.
_SOFTNESS = 0.3
#: A group counts as if it had so many more trials, none of which passed.
_PRIOR_TRIALS = 15


class Claim(NamedTuple):
    """A trial's likeliest candidate, whose ratio reaches the one that is `needed` to name them."""

    trial: Trial
    needed: float
    measures: Floats


def group_of(trial: Trial) -> str:
    space = "none" if trial.regime == "untrained" else trial.is_seen
    return f"{trial.corpus} {space} {trial.setting} {trial.design} {trial.has_writer}"


def fit_ceilings(
    trials: Sequence[Trial], calibration: Calibration, totals: Mapping[str, int]
) -> Arrays:
    """The trials are of one regime. `totals` counts each group's, whichever regime they fell in."""
    expected = calibration.expect(measures_of(trials, trials[0].regime))
    ratios = expected.log_ratio(np.concatenate([each.score for each in trials]))
    bounds = np.cumsum([len(each.score) for each in trials])[:-1]
    claims = defaultdict(list)
    for trial, own in zip(trials, np.split(ratios, bounds), strict=True):
        best, needed = own.argmax(), _needed(trial, own)
        # Naming a rival of the writer is no gain, and nor is confirming them by unlike rivals.
        is_idle = trial.has_writer and (best or trial.design != "fair")
        if own[best] > needed and not (is_idle or is_blind(trial.regime, trial.setting)):
            measures = np.append(own[best], trial.confounds[best])
            claims[ceiling_name(trial.regime, trial.setting)].append(Claim(trial, needed, measures))
    return {
        f"{name}.{part}": array
        for name, each in claims.items()
        for part, array in fit_ceiling(each, totals).items()
    }


def _needed(trial: Trial, ratios: Floats) -> float:
    """The log ratio at which the likeliest candidate is confirmed or named."""
    if trial.setting != "lineup":
        return float(np.log(SAME_AUTHOR_RATIO))
    none = np.log(len(ratios) * NONE_PRIOR / (1 - NONE_PRIOR))
    return float(logsumexp([none, *np.sort(ratios)[:-1]]) + np.log(ATTRIBUTED / (1 - ATTRIBUTED)))


def fit_ceiling(claims: Sequence[Claim], totals: Mapping[str, int]) -> Arrays:
    """The arguments of `ratio_ceiling`."""
    limits = _limits(claims)
    claims = [each for each in claims if (each.measures <= limits).all()]
    trials, *columns = zip(*claims, strict=True)
    needed, measures = map(np.array, columns)
    extent = np.quantile(measures, [0.002, 0.998], axis=0)
    places = within(measures, extent)
    mean, scale = places.mean(axis=0), places.std(axis=0) + 1e-3
    inputs = np.column_stack([(places - mean) / scale, np.ones(len(claims))])
    keys = list(map(group_of, trials))
    names, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    sizes = np.array([totals[name] for name in names]) + _PRIOR_TRIALS
    is_writer = np.array([each.has_writer for each in trials])
    named = MOST_NAMED_IF_FAMILIAR if trials[0].regime == "familiar" else MOST_NAMED
    usual = named if trials[0].setting == "lineup" else MOST_CONFIRMED
    most = np.where([trials[row].design == "unlike rivals" for row in firsts], MOST_BY_KIND, usual)

    def margins(weights: Floats) -> Floats:
        return -logsumexp(-inputs @ weights.reshape(-1, _BOUNDS), axis=1) - needed

    def loss(flat: Floats, say: Floats) -> tuple[float, Floats]:
        """With its gradient."""
        weights, found = flat.reshape(-1, _BOUNDS), margins(flat)
        slopes = np.vstack([weights[:-1], np.zeros(_BOUNDS)])
        errors = (say * (expit(found) - is_writer))[:, None] * softmax(-inputs @ weights, axis=1)
        value = say @ (np.logaddexp(0, found) - is_writer * found) + _PENALTY * (slopes**2).sum()
        return value, (inputs.T @ errors + 2 * _PENALTY * slopes).ravel()

    flat = np.random.default_rng(0).normal(0, 0.2, inputs.shape[1] * _BOUNDS)
    log_weights = np.zeros(len(names))
    for _ in range(_ROUNDS):
        say = softmax(log_weights[groups])
        flat = minimize(loss, flat, say, "L-BFGS-B", jac=True, options={"maxiter": 20}).x
        passed = np.bincount(groups, expit(margins(flat) / _SOFTNESS) * ~is_writer) / sizes
        log_weights = (log_weights + (passed / most - 1).clip(max=1) / 2).clip(0, _MOST_WEIGHT)
    *slopes, intercepts = flat.reshape(-1, _BOUNDS)
    unscaled = np.array(slopes) / scale[:, None]
    bounds = np.vstack([unscaled, intercepts - mean @ unscaled])
    return {"limits": limits, "extent": extent, "bounds": bounds}


def _limits(claims: Sequence[Claim]) -> Floats:
    """For each measure. The last measures are the `Confounds`."""
    first = claims[0].trial
    is_new = first.regime != "familiar" and first.setting != "lineup"
    apt = [e.measures for e in claims if e.trial.has_writer and e.trial.setting != "class"]
    quantiles = np.quantile(apt, _APT_NEW_SHARE if is_new else _APT_SHARE, axis=0)
    others, highest = np.split(quantiles, [-len(Confounds._fields)])
    limits = {name: highest[Confounds._fields.index(name)] for name in _OF_RIVALS}
    if is_new:
        limits |= _SUBJECT_LIMITS | (_UNTRAINED_LIMITS if first.regime == "untrained" else {})
    return np.array([np.inf] * len(others) + [limits.get(e, np.inf) for e in Confounds._fields])
