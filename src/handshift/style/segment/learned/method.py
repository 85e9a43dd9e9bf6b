"""The default method: measure the paragraphs, judge their similarities, and group them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays
from handshift.models.perceptron import sigmoid
from handshift.style.prose import Prose
from handshift.style.represent.passage_space import PassageSpace
from handshift.style.result import Expect
from handshift.style.segment.learned import calibration
from handshift.style.segment.learned.judge import SUPPOSITIONS, judge
from handshift.style.segment.learned.measures import Measures
from handshift.style.segment.learned.similarity import pair_channels
from handshift.style.segment.learned.units import unit_starts
from handshift.style.segment.method import Grouping, Method
from handshift.style.segment.partition import best_groups, best_insertion, without_doubtful_groups
from handshift.style.settings import Settings

FORMAT = ("style judge", 2)
WEIGHTS = DATA / "style-judge.npz"
#: The judge's file also holds its passage space and its earlier self, under names that begin so.
SPACE, BREAKS = "space_", "breaks_"


@dataclass(frozen=True)
class Judgement:
    """`units` is each paragraph's unit. `same` is the chance that two units share an author."""

    units: Integers
    score: float
    same: Floats
    channels: Floats


def judge_document(
    measures: Measures,
    space: PassageSpace,
    weights: Arrays,
    expect: Expect = "any",
    fewest_units: int = 2,
) -> Judgement:
    starts = unit_starts(measures.profiles.vectors, measures.profiles.tokens, fewest_units)
    channels = pair_channels(measures.merged(starts), space, weights["axes"])
    several, same = judge(channels[None], weights)
    chances = sigmoid(same[0, :, :, SUPPOSITIONS.index(expect)])
    np.fill_diagonal(chances, 1)
    units = np.searchsorted(starts, np.arange(len(measures)), "right") - 1
    return Judgement(units, float(several[0]), chances, channels)


def break_score(found: Judgement, weights: Arrays) -> float:
    """The score of the judge as it was before it met any writer's own passage."""
    earlier = _part(weights, BREAKS)
    return float(judge(found.channels[None, ..., : len(earlier["centre"])], earlier)[0][0])


def represent(prose: Prose) -> Measures:
    return Measures.of(prose, shipped_judge()[0].habits)


def search(measures: Measures, settings: Settings) -> Grouping:
    space, model = shipped_judge()
    is_insertion = settings.expect == "insertion"
    count = settings.author_count and min(settings.author_count, len(measures))
    found = judge_document(measures, space, model, settings.expect, max(2, count or 0))
    same = found.same
    split = (
        best_insertion(same) if is_insertion else best_groups(same, None if count == 1 else count)
    )
    if settings.decides:
        split = without_doubtful_groups(same, split)
    labels = split[found.units]
    evidence = calibration.placement_evidence(same, split, found.units)
    confidence = sigmoid(evidence @ model["placement_weights"])
    log_odds = calibration.log_odds_of_several(found.score, measures.words.sum(), model)
    probability = float(sigmoid(np.array(log_odds)))
    rate = settings.false_alarm_rate if settings.decides else None
    bar = None
    if rate:
        bar = calibration.bar_for(calibration.text_traits(measures, model["axes"]), rate, model)
    if bar or count == 1:
        is_main = labels == np.bincount(labels, measures.profiles.tokens).argmax()
        if bar and bar.is_cleared(found.score, lambda: break_score(found, model)):
            # Had there been one author, only the main group would be right.
            confidence = probability * confidence + (1 - probability) * is_main
        else:
            labels = np.zeros_like(labels)
            confidence = 1 - probability * np.where(is_main, 1 - confidence, confidence)
    miss_rate = bar.miss_rate if bar else None
    return Grouping(labels, measures.profiles.vectors, confidence, probability, rate, miss_rate)


LEARNED = Method(represent, search, (DATA / "style-encoder.npz", WEIGHTS), excuses_kinds=True)


@cache
def shipped_judge() -> tuple[PassageSpace, Arrays]:
    arrays = load_arrays(WEIGHTS, *FORMAT)
    return PassageSpace.of(_part(arrays, SPACE)), arrays


def _part(arrays: Arrays, prefix: str) -> Arrays:
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}
