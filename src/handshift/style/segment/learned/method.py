"""The default method: profile the paragraphs, judge their similarities, and group them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays
from handshift.models.perceptron import sigmoid
from handshift.style.prose import Prose
from handshift.style.represent.profiles import Profiles, profile, shipped_encoder
from handshift.style.result import Expect
from handshift.style.segment.learned import calibration
from handshift.style.segment.learned.judge import SUPPOSITIONS, judge
from handshift.style.segment.learned.similarity import pair_channels
from handshift.style.segment.learned.units import unit_starts
from handshift.style.segment.method import Grouping, Method
from handshift.style.segment.partition import best_groups, best_insertion, without_doubtful_groups
from handshift.style.settings import Settings

FORMAT = ("style judge", 1)


@dataclass(frozen=True)
class Judgement:
    """`units` is each paragraph's unit. `same` is the chance that two units share an author."""

    units: Integers
    score: float
    same: Floats


def judge_document(
    profiles: Profiles, weights: Arrays, expect: Expect = "any", fewest_units: int = 2
) -> Judgement:
    starts = unit_starts(profiles.vectors, profiles.counts[:, 0], fewest_units)
    several, same = judge(pair_channels(profiles.merged(starts), weights["axes"])[None], weights)
    chances = sigmoid(same[0, :, :, SUPPOSITIONS.index(expect)])
    np.fill_diagonal(chances, 1)
    units = np.searchsorted(starts, np.arange(len(profiles)), "right") - 1
    return Judgement(units, float(several[0]), chances)


def represent(prose: Prose) -> tuple[Profiles, float]:
    return profile(prose, shipped_encoder()), max(1, prose.words.sum())


def search(measured: tuple[Profiles, float], settings: Settings) -> Grouping:
    (profiles, words), model = measured, _shipped()
    is_insertion = settings.expect == "insertion"
    count = settings.author_count and min(settings.author_count, len(profiles))
    found = judge_document(profiles, model, settings.expect, max(2, count or 0))
    same = found.same
    split = (
        best_insertion(same) if is_insertion else best_groups(same, None if count == 1 else count)
    )
    if settings.decides:
        split = without_doubtful_groups(same, split)
    labels = split[found.units]
    evidence = calibration.placement_evidence(same, split, found.units)
    confidence = sigmoid(evidence @ model["placement_weights"])
    log_odds = calibration.log_odds_of_several(found.score, words, model)
    probability = float(sigmoid(np.array(log_odds)))
    rate = settings.false_alarm_rate if settings.decides else None
    if rate or count == 1:
        is_main = labels == np.bincount(labels, profiles.counts[:, 0]).argmax()
        style = profiles.vectors.sum(axis=0)
        if rate and log_odds > calibration.threshold(style, words, rate, model):
            # Had there been one author, only the main group would be right.
            confidence = probability * confidence + (1 - probability) * is_main
        else:
            labels = np.zeros_like(labels)
            confidence = 1 - probability * np.where(is_main, 1 - confidence, confidence)
    return Grouping(labels, profiles.vectors, confidence, probability, rate)


LEARNED = Method(represent, search, (DATA / "style-encoder.npz", DATA / "style-judge.npz"))


@cache
def _shipped() -> Arrays:
    return load_arrays(DATA / "style-judge.npz", *FORMAT)
