"""From the best groupings of a long text to a verdict, a number of hands, and confidences."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache

import numpy as np

from handshift.languages.generic.tokens import Tokens, is_unspaced
from handshift.models.archive import DATA, Floats, Integers, load_arrays
from handshift.models.perceptron import sigmoid
from handshift.style.represent.book_space import DRAMA, LANGUAGES
from handshift.style.segment.rolling.contrast import Allowance, Pairs, pair_groups
from handshift.style.segment.rolling.count import (
    agrees,
    count_log_odds,
    count_probabilities,
    supported_count,
)
from handshift.style.segment.rolling.paths import forward_backward
from handshift.style.segment.rolling.search import Search
from handshift.style.settings import Settings

FORMAT = ("book calibration", 2)
WEIGHTS = DATA / "book-calibration.npz"
#: Each has a calibration of its own.
ENGLISH, PLAYS, TRAINED, UNTRAINED, UNSPACED = FAMILIES = (
    "english",
    "plays",
    "trained",
    "untrained",
    "unspaced",
)
RATES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
#: Chosen on training authors whom the space had not seen. Outside English the spaces come from few
#: authors, and cannot afford an allowance for a change of subject.
_ALLOWANCES = {
    ENGLISH: Allowance(0.9, 0.23, 0.05),
    **dict.fromkeys((PLAYS, TRAINED), Allowance(1.2, 0, 0.03)),
    **dict.fromkeys((UNTRAINED, UNSPACED), Allowance(0.8, 0, 0.01)),
}


@dataclass(frozen=True, eq=False)
class Calibration:
    """A text by one writer that has each of `lengths`, in blocks, seldom scores above `usual`.

    `margins` has how far above that each of RATES lies, in units of that length's `spreads`, and
    `slope` is the log-odds that one such unit is worth. `count_thresholds` has a value for each of
    RATES too. The weights are those of `pair_measures` and `confidence_of`.
    """

    family: str
    lengths: Floats
    usual: Floats
    spreads: Floats
    margins: Floats
    slope: Floats
    count_weights: Floats
    count_thresholds: Floats
    confidence_weights: Floats

    def threshold(self, rate: float, blocks: int) -> float:
        usual, spread = self._at(blocks)
        return usual + spread * _at_rate(rate, self.margins)

    def probability(self, score: float, rate: float, blocks: int) -> float:
        """Of several hands. The rate sets the prior odds, so that the threshold gives one half."""
        margin = (score - self.threshold(rate, blocks)) / self._at(blocks)[1]
        return float(sigmoid(self.slope * margin))

    def count_threshold(self, rate: float) -> float:
        return _at_rate(rate, self.count_thresholds)

    def _at(self, blocks: int) -> list[float]:
        tables = self.usual, self.spreads
        return [float(np.interp(np.log(blocks), np.log(self.lengths), each)) for each in tables]


def _at_rate(rate: float, values: Floats) -> float:
    return float(np.interp(np.log(rate), np.log(RATES), values))


@dataclass(frozen=True, eq=False)
class Hands:
    """A label and a confidence for each unit, and the evidence that there are several hands."""

    labels: Integers
    confidence: Floats
    score: float | None = None
    threshold: float | None = None
    probability: float | None = None


def family_of(variety: str, tokens: Tokens) -> str:
    if variety in LANGUAGES or variety == DRAMA:
        return {"en": ENGLISH, DRAMA: PLAYS}.get(variety, TRAINED)
    unspaced = tokens.frequencies[[is_unspaced(form[0]) for form in tokens.forms]].sum()
    return UNSPACED if 2 * unspaced > tokens.words.sum() else UNTRAINED


@cache
def shipped_calibration(family: str) -> Calibration:
    arrays = load_arrays(WEIGHTS, *FORMAT)
    return Calibration(family, *(arrays[f"{family}_{f.name}"] for f in fields(Calibration)[1:]))


def find_hands(search: Search, settings: Settings, calibration: Calibration) -> Hands:
    groupings = search.groupings(settings.author_count or 0)
    if not groupings:
        return Hands(np.zeros(len(search.units), np.intp), np.ones(len(search.units)))
    pairs = {count: pair_groups(search.units, labels) for count, labels in groupings.items()}
    return judge(search, groupings, pairs, settings, calibration)


def judge(
    search: Search,
    groupings: Mapping[int, Integers],
    pairs: Mapping[int, Pairs],
    settings: Settings,
    calibration: Calibration,
) -> Hands:
    """The verdict on the groupings that the search found."""
    rate, blocks = settings.false_alarm_rate, int(search.sizes.sum())
    score = score_of(pairs, calibration.family)
    probability = calibration.probability(score, rate, blocks)
    agreement: Floats = np.ones(len(search.units))
    if settings.expect == "insertion":
        labels = search.best_passage()
    elif (settings.author_count or 0) > 1:
        labels = groupings[min(settings.author_count or 0, max(groupings))]
    else:
        log_odds = count_log_odds(pairs, calibration.count_weights)
        labels, agreement = counted(search, groupings, log_odds, calibration.count_threshold(rate))
    measures = confidence_measures(search, labels, agreement)
    confidence = confidence_of(measures, calibration.confidence_weights)
    if not settings.decides and settings.author_count != 1:
        return Hands(labels, confidence, score, None, probability)
    is_main = labels == np.bincount(labels, search.sizes).argmax()
    threshold = calibration.threshold(rate, blocks) if settings.decides else None
    if threshold is not None and score > threshold:
        # Had there been one author, only the main group would be right.
        confidence = probability * confidence + (1 - probability) * is_main
    else:
        labels = np.zeros_like(labels)
        confidence = 1 - probability * np.where(is_main, 1 - confidence, confidence)
    return Hands(labels, confidence, score, threshold, probability)


def score_of(pairs: Mapping[int, Pairs], family: str) -> float:
    """The mean contrast between the groups, in the grouping for which that is highest."""
    allowance = _ALLOWANCES[family]
    return max(float(np.average(p.contrasts(allowance), weights=p.shares)) for p in pairs.values())


def counted(
    search: Search,
    groupings: Mapping[int, Integers],
    log_odds: Mapping[int, float],
    threshold: float,
) -> tuple[Integers, Floats]:
    """The labels for the supported count, and the probability that the true count keeps each."""
    labels = search.resegmented(groupings[supported_count(log_odds, threshold)])
    agreement = np.zeros(len(labels))
    for count, probability in count_probabilities(log_odds).items():
        agreement += probability * agrees(labels, groupings[count], search.sizes)
    return labels, agreement


def confidence_measures(search: Search, labels: Integers, agreement: Floats) -> Floats:
    """(units, 2): the log-odds of each label if the count is right, and those of `agreement`."""
    placed = forward_backward(search.evidence(labels), search.costs)[np.arange(len(labels)), labels]
    probabilities = np.column_stack([placed, agreement]).clip(1e-6, 1 - 1e-6)
    log_odds: Floats = np.log(probabilities / (1 - probabilities))
    return log_odds


def confidence_of(measures: Floats, weights: Floats) -> Floats:
    """A label must survive both doubts. `weights` has a slope and then an intercept for each."""
    found: Floats = sigmoid(measures * weights[:2] + weights[2:]).prod(axis=1)
    return found
