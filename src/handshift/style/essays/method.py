"""The default method: measure the paragraphs, judge their similarities, and group them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays
from handshift.models.perceptron import sigmoid
from handshift.style.calibration import flag_probability
from handshift.style.essays.judge import SUPPOSITIONS, judge
from handshift.style.essays.lenses import Lenses
from handshift.style.essays.measures import Measures
from handshift.style.essays.placement import placement_evidence
from handshift.style.essays.similarity import pair_channels
from handshift.style.essays.thresholds import References, text_traits
from handshift.style.essays.units import unit_starts
from handshift.style.essays.verdict import Evidence, log_odds_of_several, verdict_evidence
from handshift.style.prose import Prose
from handshift.style.result import Expect
from handshift.style.segment.method import Grouping, Method
from handshift.style.segment.partition import best_groups, best_insertion, without_doubtful_groups
from handshift.style.settings import Settings
from handshift.style.supervised.profiles import WEIGHTS as ENCODER_WEIGHTS
from handshift.style.supervised.profiles import shipped_encoder

FORMAT = ("style judge", 3)
WEIGHTS = DATA / "style-judge.npz"
#: The judge's file also holds the lenses, under names that begin so.
SPACE = "space_"


class Judgement(NamedTuple):
    """`units` is each paragraph's unit. `same` is the chance that two units share an author.

    `breaks` is the log-odds of each of the judge's BREAKS.
    """

    units: Integers
    breaks: Floats
    same: Floats


def judge_document(
    measures: Measures,
    space: Lenses,
    weights: Arrays,
    expect: Expect = "any",
    fewest_units: int = 2,
) -> Judgement:
    starts = unit_starts(measures.profiles.vectors, measures.profiles.tokens, fewest_units)
    channels = pair_channels(measures.merged(starts), space, weights)
    breaks, same = judge(channels[None], weights)
    shared = sigmoid(same[0, :, :, SUPPOSITIONS.index(expect)])
    np.fill_diagonal(shared, 1)
    units = np.searchsorted(starts, np.arange(len(measures)), "right") - 1
    return Judgement(units, breaks[0], shared)


def best_split(same: Floats, settings: Settings, count: int | None = None) -> Integers:
    """A group for each unit, supposing that there are at least two."""
    if settings.expect == "insertion":
        return best_insertion(same)
    split = best_groups(same, None if count == 1 else count)
    return without_doubtful_groups(same, split) if settings.decides else split


def unaided_evidence(measures: Measures, space: Lenses, weights: Arrays) -> Evidence:
    """The evidence for the verdict when nothing has been said beforehand."""
    found = judge_document(measures, space, weights)
    labels = best_split(found.same, Settings())[found.units]
    return verdict_evidence(found.breaks, measures, labels, space)


def represent(prose: Prose) -> Measures:
    return Measures.of(prose, shipped_judge()[0].features, shipped_encoder())


def search(measures: Measures, settings: Settings) -> Grouping:
    space, model = shipped_judge()
    count = settings.author_count and min(settings.author_count, len(measures))
    found = judge_document(measures, space, model, settings.expect, max(2, count or 0))
    split = best_split(found.same, settings, count)
    labels = split[found.units]
    placement = placement_evidence(found.same, split, found.units)
    confidence = sigmoid(placement @ model["placement_weights"])
    if settings.decides:
        evidence = verdict_evidence(found.breaks, measures, labels, space)
    else:  # What the user expects is no evidence, so it must not move the probability.
        evidence = unaided_evidence(measures, space, model)
    score = log_odds_of_several(evidence.features, model["verdict_weights"])
    references = References.near(text_traits(measures, model["axes"]), model)
    rate = settings.false_alarm_rate
    threshold = references.threshold(rate, evidence.register)
    probability = flag_probability(float(score), threshold)
    if settings.decides or count == 1:
        is_main = labels == np.bincount(labels, measures.profiles.tokens).argmax()
        if settings.decides and probability > 0.5:
            # Had there been one author, only the main group would be right.
            confidence = probability * confidence + (1 - probability) * is_main
        else:
            labels = np.zeros_like(labels)
            confidence = 1 - probability * np.where(is_main, 1 - confidence, confidence)
    has_power = references.has_power
    return Grouping(
        labels,
        measures.profiles.vectors,
        confidence,
        probability if has_power else None,
        rate if settings.decides else None,
        references.miss_rate(threshold) if settings.decides else None,
        has_power,
    )


LEARNED = Method(represent, search, (ENCODER_WEIGHTS, WEIGHTS), excuses_kinds=True)


@cache
def shipped_judge() -> tuple[Lenses, Arrays]:
    arrays = load_arrays(WEIGHTS, *FORMAT)
    space = {name.removeprefix(SPACE): arrays[name] for name in arrays if name.startswith(SPACE)}
    return Lenses.of(space), arrays | {"habit_weights": shipped_encoder().weights["habit_weights"]}
