"""Fitting a choice among several options and "none": a conditional logit."""

from collections.abc import Sequence

import numpy as np

from handshift.models.archive import Floats

_MOST_STEPS = 40


def fit_choice(
    options: Sequence[Floats],
    is_right: Sequence[np.ndarray],
    say: Floats,
    penalty: float,
    offsets: Floats | None = None,
) -> Floats:
    """Weights for the options' features, by Newton's method. "None" has a logit of 0.

    Each case has a row of features an option, a `say` in the loss, and an offset to all its logits.
    """
    features, right = np.concatenate(options), np.concatenate(is_right)
    sizes = list(map(len, options))
    owners, firsts = np.arange(len(sizes)).repeat(sizes), np.cumsum([0, *sizes[:-1]])
    say, shift = say / say.sum(), 0 if offsets is None else offsets[owners]
    ridge = penalty * np.diag(features.var(axis=0) + 1e-6)

    def cost(weights: Floats) -> tuple[float, Floats]:
        logits = (features @ weights + shift).clip(max=60)
        totals = 1 + np.bincount(owners, odds := np.exp(logits))
        loss = say @ np.log(totals) - say[owners[right]] @ logits[right]
        return loss + weights @ ridge @ weights / 2, odds / totals[owners]

    weights = np.zeros(features.shape[1])
    loss, chances = cost(weights)
    for _ in range(_MOST_STEPS):
        slope = (say[owners] * (chances - right)) @ features + ridge @ weights
        expected = np.add.reduceat(weighted := features * chances[:, None], firsts)
        curve = (weighted.T * say[owners]) @ features - (expected.T * say) @ expected + ridge
        step = np.linalg.solve(curve, slope)
        if step @ slope < 1e-6:
            break
        while (tried := cost(weights - step))[0] > loss:
            step /= 2
        weights, (loss, chances) = weights - step, tried
    return weights
