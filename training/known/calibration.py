"""Fitting the calibrations to trials: which texts are familiar, and a network for each regime."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import get_args

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor

from handshift.models.archive import Arrays, Floats
from handshift.style.calibration import (
    LEVELS,
    OTHERS,
    OWN,
    SCORE_SCALE,
    Calibration,
    Expectation,
    within,
)
from handshift.style.known.comparison import GENERAL_MEASURES, Regime, is_too_wide, regime_of
from handshift.style.settings import DEFAULT_RATE
from training.datasets import SPACE_CORPORA
from training.known.texts import SAY
from training.known.trials import Trial
from training.perceptron import fit_perceptron

#: A trial from a corpus that its space never saw counts so many times, since users bring new kinds.
_UNSEEN_SAY = 3
#: A ratio that the gaps will set aside hardly matters, but its sign limits the threshold.
_UNPROVEN_SAY = 0.1
#: What a misplaced middle costs, and each side's misplaced tail, beside the loss of the ratio.
_MIDDLE_COST, _TAIL_COSTS = 0.15, (6.0, 3.0)
#: The measures of `Embedding.novelty` that each test of familiarity reads.
_TESTS = [0, 3], [0, 1, 2, 3]
#: This spans so many periods and genres that its texts are no rivals of any one book's own kind.
BROAD = "books"
_HIDDEN, _EPOCHS = 32, 14


def fit_calibrations(trials: Sequence[Trial]) -> Arrays:
    trained = [each for each in trials if each.novelty.size]
    arrays = {"familiarity": _familiarity(trained)}
    # New kinds may resemble any, so their calibration learns from all.
    lessons = {
        "familiar": [t for t in trained if regime_of(t.novelty[0], arrays) == "familiar"],
        "unfamiliar": trained,
        "untrained": [each for each in trials if not each.novelty.size],
    }
    for regime in get_args(Regime):
        arrays |= _fit(lessons[regime], regime)
    return arrays


def _familiarity(trials: Sequence[Trial]) -> Floats:
    """A row of weights for each test, on the measures of novelty and a constant.

    A corpus that is left out may pass one fitted test or the other, but few of its texts pass both.
    The last test is that most of the neighbours are from other corpora than BROAD.
    """
    novelty, is_seen = np.array([t.novelty[0] for t in trials]), [t.is_seen for t in trials]
    say = _shares([(each.corpus, each.is_seen) for each in trials])
    weights = np.zeros((len(_TESTS) + 1, novelty.shape[1] + 1))
    for row, columns in zip(weights, _TESTS, strict=False):
        model = LogisticRegression(C=100, max_iter=1000).fit(novelty[:, columns], is_seen, say)
        row[[*columns, -1]] = np.append(model.coef_, model.intercept_)
    weights[-1, -1 - len(SPACE_CORPORA) :] = *(-(each == BROAD) for each in SPACE_CORPORA), 0.5
    return weights


def _fit(trials: Sequence[Trial], regime: Regime) -> Arrays:
    """The ratios are fitted as a choice among the candidates and "none", at even odds."""
    quality = np.concatenate([each.quality for each in trials])
    bounds = np.quantile(quality, [0.002, 0.998], axis=0)
    bounds = bounds if regime == "familiar" else bounds[:, :GENERAL_MEASURES]
    scores = np.concatenate([each.score for each in trials])
    sizes = np.array([len(each.score) for each in trials])
    firsts, sides = sizes.cumsum() - sizes, np.full(len(scores), OTHERS)
    sides[firsts[[each.has_writer for each in trials]]] = OWN
    say = _shares([(each.corpus, each.setting, each.has_writer) for each in trials])
    say *= [SAY.get(t.corpus, 1) for t in trials] if regime == "familiar" else _unseen_say(trials)
    is_aside = [t.setting != "cohort" and is_too_wide(t.gaps[0], regime) for t in trials]
    ratio_say = np.where(is_aside, _UNPROVEN_SAY, 1)
    says = np.array([say * ratio_say, say]) / say.mean()
    loss = _loss(*map(torch.from_numpy, (scores, sides, firsts, sizes, says)))
    inputs = within(quality, bounds).astype(np.float32)
    arrays = {f"{regime}.bounds": bounds} | fit_perceptron(
        regime, inputs, [_HIDDEN, 6], loss, len(trials), epochs=_EPOCHS, batch_size=256, decay=0.1
    )
    expected = Calibration(arrays, regime).expect(quality)
    standard, shares = (scores[:, None] - expected.middle) / expected.spread, say.repeat(sizes)
    quantiles = [
        np.quantile(standard[rows, side], LEVELS, weights=shares[rows], method="inverted_cdf")
        for side in (OWN, OTHERS)
        for rows in [sides == side]
    ]
    return arrays | {f"{regime}.quantiles": np.array(quantiles)}


def _loss(
    scores: Tensor, sides: Tensor, firsts: Tensor, sizes: Tensor, says: Tensor
) -> Callable[[Callable[[Tensor], Tensor], Tensor], Tensor]:
    """A spread is fitted as the way from the middle to the tail that faces the other side."""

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
        pinball = torch.maximum(DEFAULT_RATE * margins, (DEFAULT_RATE - 1) * margins)
        ranges = _MIDDLE_COST * errors.abs() + torch.tensor(_TAIL_COSTS)[side] * pinball
        ranges = ranges / SCORE_SCALE / torch.where(side == OWN, 1, counts[cases])
        return (says[0, batch] @ choices + says[1, batch][cases] @ ranges) / len(batch)

    return loss


def _shares(keys: Sequence[tuple]) -> Floats:
    """Equal in total for each key, and 1 on average. A key with few trials counts for less."""
    sizes = Counter(keys)
    shares = 1 / np.array([sizes[key] + 50 for key in keys])
    return shares / shares.mean()


def _unseen_say(trials: Sequence[Trial]) -> Floats:
    return np.array([1 if each.is_seen else _UNSEEN_SAY for each in trials], float)
