"""The thresholds and weights of the verdict, the count and the confidences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from handshift.models.archive import Floats, Integers
from handshift.style.segment.rolling.contrast import Pairs, pair_groups
from handshift.style.segment.rolling.count import agrees, count_log_odds, pair_measures
from handshift.style.segment.rolling.search import Search
from handshift.style.segment.rolling.verdict import (
    ENGLISH,
    PLAYS,
    RATES,
    Calibration,
    confidence_measures,
    confidence_of,
    counted,
    score_of,
)
from handshift.style.settings import DEFAULT_RATE
from training.books.cases import ONE, OWN_OTHER, Case

#: In blocks. A band has too few texts for its own tail, so it only places a shared one.
_BANDS, _USUAL_SHARE, _FEWEST_IN_BAND = (38, 62, 110, 200, 360), 0.85, 10
_ROUNDS = 5


@dataclass(frozen=True, eq=False)
class Searched:
    """A case's groupings by their number of hands. `writers` has each unit's true one."""

    kind: str
    writers: Integers
    search: Search
    groupings: dict[int, Integers]
    pairs: dict[int, Pairs]

    @property
    def blocks(self) -> int:
        return int(self.search.sizes.sum())

    @property
    def count(self) -> int:
        return int(self.writers.max()) + 1


def search_cases(cases: Iterable[Case]) -> Iterator[Searched]:
    for case in cases:
        search = Search(case.units)
        if groupings := search.groupings():
            writers = np.unique(case.hands * (case.kind != OWN_OTHER), return_inverse=True)[1]
            pairs = {count: pair_groups(case.units, labels) for count, labels in groupings.items()}
            yield Searched(case.kind, writers, search, groupings, pairs)


def calibrate(family: str, searched: Sequence[Searched]) -> Calibration:
    found = _fit_verdict(family, searched)
    flagged = [
        each
        for each in searched
        if score_of(each.pairs, family) > found.threshold(DEFAULT_RATE, each.blocks)
    ]
    weights, thresholds = _fit_count(flagged, with_names=family == ENGLISH)
    found = replace(found, count_weights=weights, count_thresholds=thresholds)
    shared = [each for each in searched if each.count > 1]
    return replace(found, confidence_weights=_fit_confidence(shared, found))


def _fit_verdict(family: str, searched: Sequence[Searched]) -> Calibration:
    kinds = np.array([each.kind for each in searched])
    scores = np.array([score_of(each.pairs, family) for each in searched])
    lengths = np.log([each.blocks for each in searched])
    # Each printer spelled differently, so two plays by one writer must not pass for two writers.
    is_null = kinds == (OWN_OTHER if family == PLAYS else ONE)
    bands = np.digitize(np.exp(lengths), _BANDS)
    rows = [is_null & (bands == band) for band in np.unique(bands)]
    rows = [each for each in rows if each.sum() >= _FEWEST_IN_BAND]
    middles = np.array([lengths[each].mean() for each in rows])
    usual = np.array([np.quantile(scores[each], _USUAL_SHARE) for each in rows])
    spreads = usual - [np.median(scores[each]) for each in rows]
    # Whole novels come from a dozen authors, who vary less than novelists at large do.
    spreads = spreads.clip(np.median(spreads))
    scores = (scores - np.interp(lengths, middles, usual)) / np.interp(lengths, middles, spreads)
    is_clear = is_null | [each.count > 1 for each in searched]
    odds = LogisticRegression(C=100, class_weight="balanced")
    slope = np.array(odds.fit(scores[is_clear, None], ~is_null[is_clear]).coef_[0, 0])
    margins, unfitted = np.quantile(scores[is_null], 1 - np.array(RATES)), np.zeros((3, 0))
    return Calibration(family, np.exp(middles), usual, spreads, margins, slope, *unfitted)


def _fit_count(flagged: Sequence[Searched], *, with_names: bool) -> tuple[Floats, Floats]:
    """The weights, and the threshold at which each of RATES of the texts get a hand too many.

    Which pair is a grouping's weakest depends on the weights, so the two are found in turn.
    """
    rows = [(each, count) for each in flagged for count in each.pairs if count > 2]
    measures = [pair_measures(each.pairs[count]) for each, count in rows]
    for table in measures:
        # As in the verdict, only English can afford an allowance for different people.
        table[:, -2] *= with_names
    is_supported = [count <= each.count for each, count in rows]
    weights = np.eye(measures[0].shape[1])[0]
    for _ in range(_ROUNDS):
        weakest = np.array([each[(each @ weights).argmin()] for each in measures])
        model = LogisticRegression(C=100, max_iter=1000).fit(weakest[:, :-1], is_supported)
        weights = np.append(model.coef_, model.intercept_)
    highest = []
    for each in flagged:
        log_odds = count_log_odds(each.pairs, weights)
        if too_many := [value for count, value in log_odds.items() if count > each.count]:
            highest.append(max(too_many))
    return weights, np.quantile(highest, 1 - np.array(RATES))


def _fit_confidence(shared: Sequence[Searched], calibration: Calibration) -> Floats:
    """Every text counts alike, whatever its length."""
    measures, is_right, shares = [], [], []
    threshold = calibration.count_threshold(DEFAULT_RATE)
    for each in shared:
        log_odds = count_log_odds(each.pairs, calibration.count_weights)
        labels, agreement = counted(each.search, each.groupings, log_odds, threshold)
        measures.append(confidence_measures(each.search, labels, agreement))
        is_right.append(agrees(labels, each.writers, each.search.sizes))
        shares.append(each.search.sizes / each.blocks)
    rows, truth, weights = map(np.concatenate, (measures, is_right, shares))

    def loss(tried: Floats) -> float:
        confidence = confidence_of(rows, tried).clip(1e-9, 1 - 1e-9)
        return float(-weights @ np.log(np.where(truth, confidence, 1 - confidence)))

    fitted: Floats = minimize(loss, np.array([0.5, 1, 0, 0]), method="L-BFGS-B").x
    return fitted
