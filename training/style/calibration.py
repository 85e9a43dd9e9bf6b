"""Calibrate the judge on documents made of works that neither it nor the encoder has seen."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.linear_model import LogisticRegression

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.segment.learned.calibration import (
    placement_evidence,
    register_shares,
    threshold,
    verdict_evidence,
)
from handshift.style.segment.learned.method import judge_document
from handshift.style.segment.learned.similarity import directions
from handshift.style.segment.partition import best_groups, best_insertion
from training.style.documents import Mixer

RATES = np.array([0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5])
BAND_EDGES = np.array([400, 800, 1600, 4000, 15_000])
# A few dozen book and news authors only estimate the rate, so thresholds aim below it.
AIM = 0.8
# Each has thresholds of its own. The other genres are everyday writing, and share theirs.
DISTINCT_GENRES = ("books", "news", "students")


def in_right_group(truth: Integers, labels: Integers) -> Floats:
    """Whether each paragraph's group is the one that best matches its author, one to one."""
    shared = np.zeros((labels.max() + 1, truth.max() + 1))
    np.add.at(shared, (labels, truth), 1)
    matched = np.zeros_like(shared)
    matched[linear_sum_assignment(shared, maximize=True)] = 1
    return matched[labels, truth]


def calibrate(mixer: Mixer, weights: Arrays, documents: int) -> Arrays:
    shelf, chance = mixer.shelf, np.random.default_rng(0)
    verdicts, styles, placements, rightly_placed = [], [], [], []
    for number in range(documents):
        document = mixer.document("single" if number % 2 else "")
        is_insertion = document.kind == "insertion" and chance.random() < 0.4
        profiles = shelf.profiles.take(document.rows)
        found = judge_document(profiles, weights, "insertion" if is_insertion else "any")
        styles.append(profiles.vectors.sum(axis=0))
        words = shelf.words[document.rows].sum()
        verdicts.append((found.score, words, document.kind != "single", document.genre))
        if document.kind != "single":
            split = (best_insertion if is_insertion else best_groups)(found.same)
            sample = chance.permutation(len(document.rows))[:20]
            placements.append(placement_evidence(found.same, split, found.units)[sample])
            rightly_placed.append(in_right_group(document.authors, split[found.units])[sample])
    scores, words, is_mixed, genres = map(np.array, zip(*verdicts, strict=True))
    evidence = np.array(list(map(verdict_evidence, scores, words)))
    verdict_weights = _logistic(evidence, is_mixed, "balanced")
    log_odds, alone = evidence @ verdict_weights, ~is_mixed
    return {
        "verdict_weights": verdict_weights,
        "placement_weights": _logistic(np.vstack(placements), np.concatenate(rightly_placed), None),
    } | _thresholds(log_odds[alone], words[alone], np.array(styles)[alone], genres[alone])


def _thresholds(log_odds: Floats, words: Floats, styles: Floats, genres: np.ndarray) -> Arrays:
    """From one-author documents, a bar for each register, band of length and rate."""
    kinds = np.where(np.isin(genres, DISTINCT_GENRES), genres, "everyday")
    centres = [directions(styles[kinds == kind]).mean(axis=0) for kind in np.unique(kinds)]
    registers = directions(np.array(centres))
    shares, bands = register_shares(styles, registers), np.searchsorted(BAND_EDGES, words)
    in_band = bands == np.unique(bands)[:, None]
    # Every document counts a little, so a register that is rare at some length borrows the others'.
    say = shares.T[:, None] * in_band + 20 * in_band / np.sum(in_band, axis=1, keepdims=True)
    bars = np.apply_along_axis(
        lambda row: np.quantile(log_odds, 1 - AIM * RATES, weights=row, method="inverted_cdf"),
        2,
        say,
    )
    # Long texts come from few authors, whom the judge has met. So no bar falls with length, and
    # whole books, which are longer than any text here, take the strictest of any long register.
    bars = np.maximum.accumulate(bars, axis=1)
    is_long = np.isin(np.unique(kinds), kinds[in_band[-2:].any(axis=0)])
    bars[is_long, -1] = bars[is_long, -1].max(axis=0)
    lengths = np.array([np.median(words[band]) for band in in_band])
    table = {"rates": RATES, "registers": registers, "lengths": lengths, "thresholds": bars}
    # A text's bar is a blend of the registers', so a genre may still be over the rate.
    for register, kind in enumerate(np.unique(kinds)):
        own = np.flatnonzero(kinds == kind)
        for column, rate in enumerate(RATES):
            excess = log_odds[own] - [threshold(styles[at], words[at], rate, table) for at in own]
            raised_by = np.quantile(excess / shares[own, register].clip(0.5), 1 - rate)
            bars[register, :, column] += max(0, raised_by)
    # A stricter rate never has a lower bar.
    bars[...] = np.maximum.accumulate(bars[..., ::-1], axis=2)[..., ::-1]
    return table


def _logistic(evidence: Floats, outcomes: Floats, balance: str | None) -> Floats:
    model = LogisticRegression(C=100, fit_intercept=False, class_weight=balance, max_iter=500)
    return model.fit(evidence, outcomes).coef_[0]
