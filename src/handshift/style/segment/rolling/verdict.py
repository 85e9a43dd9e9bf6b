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
    ENGLISH: Allowance(0.9, 0.23, 0.05),
    TRAINED: Allowance(1.2, 0, 0.03),
    UNTRAINED: Allowance(0.8, 0, 0.01),
}
#: A text that is flagged needs less to show a further hand, and this is the width of the doubt.
_FOR_COUNT, _DOUBT = Allowance(0.15, 0.15, 0.01), 0.1
_CLEAR_GAIN, _NEXT_COUNTS = 0.25, 3
#: Hands are placed from a unit's own words alone, but whole scenes can mislead.
_TEMPERING = 0.5


@dataclass(frozen=True, eq=False)
class Calibration:
    """A text by one writer that has each of `lengths`, in blocks, seldom scores above `usual`.

    `margins` has how far above that each of RATES lies, in units of that length's `spreads`, and
    `odds` turns a margin into log-odds.
    Once a text is flagged, two groups whose contrast is above `further` are likely two hands.
    """

    family: str
    lengths: Floats
    usual: Floats
    spreads: Floats
    margins: Floats
    odds: Floats
    further: float

    def threshold(self, rate: float, blocks: int) -> float:
        usual, spread = self._at(blocks)
        return usual + spread * float(np.interp(np.log(rate), np.log(RATES), self.margins))

    def probability(self, score: float, blocks: int) -> float:
        usual, spread = self._at(blocks)
        return float(sigmoid(self.odds @ [1, (score - usual) / spread]))

    def _at(self, blocks: int) -> list[float]:
        tables = self.usual, self.spreads
        return [float(np.interp(np.log(blocks), np.log(self.lengths), each)) for each in tables]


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
    lengths, usual, spreads, margins, odds, further = (
        arrays[f"{family}_{name}"]
        for name in ("lengths", "usual", "spreads", "margins", "odds", "further")
    )
    return Calibration(family, lengths, usual, spreads, margins, odds, float(further))


def find_hands(search: Search, settings: Settings, calibration: Calibration) -> Hands:
    groupings = search.groupings(settings.author_count or 0)
    if not groupings:
        return Hands(np.zeros(len(search.units), np.intp), np.ones(len(search.units)))
    pairs = {count: pair_groups(search.units, labels) for count, labels in groupings.items()}
    score = score_of(pairs, calibration.family)
    probability = calibration.probability(score, blocks := int(search.sizes.sum()))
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
    threshold = (
        calibration.threshold(settings.false_alarm_rate, blocks) if settings.decides else None
    )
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
    """The grouping that parts the most words that are likely to be by different hands.

    Any book's single chapters differ, so cutting it to pieces can gain more than the truth does. A
    clear division in two or three stands, unless one of the next few counts improves on it.
    """
    gains = {
        count: float(each.shares @ np.tanh((each.contrasts(_FOR_COUNT) - bar) / _DOUBT))
        for count, each in sorted(pairs.items())
    }
    for few in (2, 3):
        nearby = [gain for count, gain in gains.items() if count <= few + _NEXT_COUNTS]
        if gains.get(few, 0) >= max([_CLEAR_GAIN, *nearby]):
            return few
    return max(gains, key=gains.__getitem__)


def placement(search: Search, labels: Integers) -> Floats:
    """The probability of each unit's own hand, if the hands are right."""
    found = chances(_TEMPERING * search.evidence(labels), _TEMPERING * search.costs)
    return found[np.arange(len(labels)), labels]
