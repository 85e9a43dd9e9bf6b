"""Fitting the calibrations to trials: a network for each regime, and its ceilings."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import get_args

import numpy as np
import torch
from torch import Tensor

from handshift.defaults import STYLE_RATE
from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.calibration import (
    LEVELS,
    OTHERS,
    OWN,
    SCORE_SCALE,
    Calibration,
    Expectation,
    within,
)
from handshift.style.known.comparison import Regime
from training.known.ceilings import fit_ceilings, group_of
from training.known.texts import SAY
from training.known.trials import Trial, measures_of
from training.perceptron import fit_perceptron

#: A trial from a corpus that its space never saw counts so many times, since users bring new kinds.
_UNSEEN_SAY = 3
#: What a misplaced middle costs, and each side's misplaced tail, beside the loss of the ratio.
_MIDDLE_COST, _TAIL_COSTS = 0.15, (6.0, 3.0)
_HIDDEN, _EPOCHS = 32, 40
#: Beside a population of a new kind, the threshold aims at this share of the rate. It was chosen on
#: `train` with corpora left out, where classes kept the rate on average without such a margin.
_NEW_KIND_SHARE = 0.7


def fit_calibrations(trials: Sequence[Trial]) -> Arrays:
    arrays: Arrays = {}
    totals = Counter(map(group_of, trials))
    for regime in get_args(Regime):
        own = [each for each in trials if each.regime == regime]
        # New kinds may resemble any, so their network learns from the familiar ones too.
        further = [each for each in trials if (regime, each.regime) == ("unfamiliar", "familiar")]
        arrays |= _fit([*own, *further], regime)
        calibration = Calibration(arrays, regime)
        arrays |= fit_ceilings(own, calibration, totals)
        for setting in sorted({each.setting for each in own}):
            alike = [each for each in own if each.setting == setting]
            arrays[f"{regime}.{setting}.quantiles"] = fit_quantiles(alike, calibration)
    return arrays


def _fit(trials: Sequence[Trial], regime: Regime) -> Arrays:
    """The ratios are fitted as a choice among the candidates and "none", at even odds.

    They are those against a fair stranger, and the ceilings allow for the others.
    """
    trials = [each for each in trials if each.design == "fair" or each.has_writer]
    quality = measures_of(trials, regime)
    bounds = np.quantile(quality, [0.002, 0.998], axis=0)
    (scores, sides, sizes), say = _scores(trials), _says(trials, regime)
    ratio_say = np.array([each.design == "fair" for each in trials])
    says = np.array([say * ratio_say, say]) / say.mean()
    loss = _loss(*map(torch.from_numpy, (scores, sides, sizes, says)))
    inputs = within(quality, bounds).astype(np.float32)
    return {f"{regime}.bounds": bounds} | fit_perceptron(
        regime, inputs, [_HIDDEN, 6], loss, len(trials), epochs=_EPOCHS, batch_size=256, decay=0.1
    )


def fit_quantiles(trials: Sequence[Trial], calibration: Calibration) -> Floats:
    """Of one regime's and one setting's standardised scores, with a row for OWN and for OTHERS.

    Rivals of another kind lift a writer's score, so only fair trials count. Beside a population of
    a new kind, OWN is taken below its LEVELS, as a margin.
    """
    trials = [each for each in trials if each.design == "fair"]
    regime, setting = trials[0].regime, trials[0].setting
    scores, sides, sizes = _scores(trials)
    expected = calibration.expect(measures_of(trials, regime))
    standard = (scores[:, None] - expected.middle) / expected.spread
    says, levels = _says(trials, regime).repeat(sizes), np.array([LEVELS, LEVELS])
    if regime != "familiar" and setting == "population":
        levels[OWN, :-1] *= _NEW_KIND_SHARE  # The last level is the top of the usual range.
    return np.array([
        np.quantile(standard[rows, side], levels[side], weights=says[rows], method="inverted_cdf")
        for side in (OWN, OTHERS)
        for rows in [sides == side]
    ])  # fmt: skip


def _scores(trials: Sequence[Trial]) -> tuple[Floats, Integers, Integers]:
    """Every candidate's score, whether it is OWN or OTHERS, and how many each trial has."""
    scores = np.concatenate([each.score for each in trials])
    sizes, sides = np.array([len(each.score) for each in trials]), np.full(len(scores), OTHERS)
    sides[(sizes.cumsum() - sizes)[[each.has_writer for each in trials]]] = OWN
    return scores, sides, sizes


def _loss(
    scores: Tensor, sides: Tensor, sizes: Tensor, says: Tensor
) -> Callable[[Callable[[Tensor], Tensor], Tensor], Tensor]:
    """A spread is fitted as the way from the middle to the tail that faces the other side."""
    firsts = sizes.cumsum(0) - sizes

    def loss(outputs: Callable[[Tensor], Tensor], batch: Tensor) -> Tensor:
        counts = sizes[batch]
        cases = torch.repeat_interleave(counts)
        rows = (firsts[batch] - counts.cumsum(0) + counts)[cases] + torch.arange(len(cases))
        expected, side = Expectation.of(outputs(rows), torch), sides[rows]
        logits = expected.log_ratio(scores[rows]) - counts[cases].log()
        totals = torch.ones(len(batch), dtype=torch.float64).index_add(0, cases, logits.exp())
        choices = totals.log().index_add(0, cases, -logits * (side == OWN))
        middle, spread = (each.gather(1, side[:, None])[:, 0] for each in expected[2:])
        errors = scores[rows] - middle
        margins = spread + torch.where(side == OWN, errors, -errors)
        pinball = torch.maximum(STYLE_RATE * margins, (STYLE_RATE - 1) * margins)
        ranges = _MIDDLE_COST * errors.abs() + torch.tensor(_TAIL_COSTS)[side] * pinball
        ranges = ranges / SCORE_SCALE / torch.where(side == OWN, 1, counts[cases])
        return (says[0, batch] @ choices + says[1, batch][cases] @ ranges) / len(batch)

    return loss


def _says(trials: Sequence[Trial], regime: Regime) -> Floats:
    """Each trial's weight. A corpus's total hardly depends on its number of trials."""
    keys = [(each.corpus, each.setting, each.has_writer) for each in trials]
    sizes, unseen_say = Counter(keys), 1 if regime == "familiar" else _UNSEEN_SAY
    shares = 1 / np.array([sizes[key] + 50 for key in keys])
    says = [SAY.get(each.corpus, 1) * (1 if each.is_seen else unseen_say) for each in trials]
    return shares / shares.mean() * says
