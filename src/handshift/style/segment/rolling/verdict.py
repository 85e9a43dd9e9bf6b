"""From the best groupings of a long text to a verdict, a number of hands, and confidences."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from handshift.models.archive import DATA, Floats, Integers, load_arrays
from handshift.models.perceptron import sigmoid
from handshift.style.represent.book_space import LANGUAGES
from handshift.style.segment.rolling.contrast import Allowance, Pairs, pair_groups
from handshift.style.segment.rolling.paths import chances
from handshift.style.segment.rolling.search import Search
from handshift.style.settings import Settings

FORMAT = ("book calibration", 1)
WEIGHTS = DATA / "book-calibration.npz"
#: Each has a calibration of its own.
ENGLISH, TRAINED, UNTRAINED = FAMILIES = ("english", "trained", "untrained")
RATES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
#: Chosen on training authors whom the space had not seen. Outside English the spaces come from few
#: authors, and cannot afford an allowance for a change of subject.
_FOR_VERDICT = {
    ENGLISH: Allowance(0.6, 0.2, 0.05),
    TRAINED: Allowance(0.7, 0, 0.03),
    UNTRAINED: Allowance(0.6, 0, 0.02),
}
#: A text that is flagged needs less to show a further hand, and this is the width of the doubt.
_FOR_COUNT, _DOUBT = Allowance(0.15, 0.15, 0.01), 0.1
#: Hands are placed from a unit's own words alone, but whole scenes can mislead.
_TEMPERING = 0.5


@dataclass(frozen=True, eq=False)
class Calibration:
    """`thresholds` has a score for each of RATES. `odds` turns a score into log-odds.

    Once a text is flagged, two groups whose contrast is above `further` are likely two hands.
    """

    family: str
    thresholds: Floats
    odds: Floats
    further: float

    def threshold(self, rate: float) -> float:
        return float(np.interp(np.log(rate), np.log(RATES), self.thresholds))

    def probability(self, score: float) -> float:
        return float(sigmoid(self.odds @ [1, score]))


@dataclass(frozen=True, eq=False)
class Hands:
    """A label and a confidence for each unit, and the evidence that there are several hands."""

    labels: Integers
    confidence: Floats
    score: float | None = None
    threshold: float | None = None
    probability: float | None = None


def family_of(language: str) -> str:
    return ENGLISH if language == "en" else TRAINED if language in LANGUAGES else UNTRAINED


@cache
def shipped_calibration(family: str) -> Calibration:
    arrays = load_arrays(WEIGHTS, *FORMAT)
    thresholds, odds, further = (arrays[f"{family}_{n}"] for n in ("thresholds", "odds", "further"))
    return Calibration(family, thresholds, odds, float(further))


def find_hands(search: Search, settings: Settings, calibration: Calibration) -> Hands:
    groupings = search.groupings(settings.author_count or 0)
    if not groupings:
        return Hands(np.zeros(len(search.units), np.intp), np.ones(len(search.units)))
    pairs = {count: pair_groups(search.units, labels) for count, labels in groupings.items()}
    score = score_of(pairs, calibration.family)
    probability = calibration.probability(score)
    if settings.expect == "insertion":
        labels = search.best_passage()
    elif (settings.author_count or 0) > 1:
        labels = groupings[min(settings.author_count or 0, max(groupings))]
    else:
        labels = search.mended(groupings[likeliest_count(pairs, calibration.further)])
    confidence = placement(search, labels)
    found = Hands(labels, confidence, score, None, probability)
    if not settings.decides and settings.author_count != 1:
        return found
    is_main = labels == np.bincount(labels, search.sizes).argmax()
    threshold = calibration.threshold(settings.false_alarm_rate) if settings.decides else None
    if threshold is not None and score > threshold:
        # Had there been one author, only the main group would be right.
        confidence = probability * confidence + (1 - probability) * is_main
    else:
        labels = np.zeros_like(labels)
        confidence = 1 - probability * np.where(is_main, 1 - confidence, confidence)
    return replace(found, labels=labels, confidence=confidence, threshold=threshold)


def score_of(pairs: dict[int, Pairs], family: str) -> float:
    """The mean contrast between the groups, in the grouping for which that is highest."""
    allowance = _FOR_VERDICT[family]
    return max(float(np.average(p.contrasts(allowance), weights=p.shares)) for p in pairs.values())


def likeliest_count(pairs: dict[int, Pairs], bar: float) -> int:
    """The grouping that parts the most words that are likely to be by different hands."""

    def gain(each: Pairs) -> float:
        return float(each.shares @ np.tanh((each.contrasts(_FOR_COUNT) - bar) / _DOUBT))

    return max(pairs.values(), key=gain).hands


def placement(search: Search, labels: Integers) -> Floats:
    """The probability of each unit's own hand, if the hands are right."""
    found = chances(_TEMPERING * search.evidence(labels), _TEMPERING * search.costs)
    return found[np.arange(len(labels)), labels]
