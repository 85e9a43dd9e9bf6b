"""Calibrate the judge on documents made of works that neither it nor the encoder has seen."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.linear_model import LogisticRegression

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.calibration import placement_evidence, verdict_evidence
from handshift.style.learned import judge_document
from handshift.style.partition import best_groups, best_insertion
from training.style_documents import Mixer

RATES = np.array([0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5])
BAND_EDGES = np.array([400, 800, 1600, 4000, 15_000])
# A few dozen book and news authors only estimate the rate, so thresholds aim below it; and no one
# genre may take much more than its share of the false alarms.
AIM, WORST_GENRE = 0.8, 1.4


def in_right_group(truth: Integers, labels: Integers) -> Floats:
    """Whether each paragraph's group is the one that best matches its author, one to one."""
    shared = np.zeros((labels.max() + 1, truth.max() + 1))
    np.add.at(shared, (labels, truth), 1)
    matched = np.zeros_like(shared)
    matched[linear_sum_assignment(shared, maximize=True)] = 1
    return matched[labels, truth]


def calibrate(mixer: Mixer, weights: Arrays, documents: int) -> Arrays:
    shelf, chance = mixer.shelf, np.random.default_rng(0)
    verdicts, placements, rightly_placed = [], [], []
    for number in range(documents):
        document = mixer.document("single" if number % 2 else "")
        is_insertion = document.kind == "insertion" and chance.random() < 0.4
        found = judge_document(
            shelf.profiles.take(document.rows), weights, is_insertion=is_insertion
        )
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
    log_odds, bands = evidence @ verdict_weights, np.searchsorted(BAND_EDGES, words)
    singles = [~is_mixed & (bands == band) for band in np.unique(bands[~is_mixed])]
    return {
        "verdict_weights": verdict_weights,
        "placement_weights": _logistic(np.vstack(placements), np.concatenate(rightly_placed), None),
        "rates": RATES,
        "lengths": np.array([np.median(words[band]) for band in singles]),
        "thresholds": np.array([_thresholds(log_odds[band], genres[band]) for band in singles]),
    }


def _thresholds(log_odds: Floats, genres: np.ndarray) -> Floats:
    by_genre = (log_odds[genres == genre] for genre in np.unique(genres))
    bars = [np.quantile(each, 1 - WORST_GENRE * RATES) for each in by_genre if len(each) >= 200]
    return np.max([np.quantile(log_odds, 1 - AIM * RATES), *bars], axis=0)


def _logistic(evidence: Floats, outcomes: Floats, balance: str | None) -> Floats:
    model = LogisticRegression(C=100, fit_intercept=False, class_weight=balance, max_iter=500)
    return model.fit(evidence, outcomes).coef_[0]
