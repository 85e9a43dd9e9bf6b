"""Grouping paragraphs with a writer's known work as the guide."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.calibration import WEIGHTS, shipped_arrays
from handshift.style.cohort import Cohort, english_cohort, weights_of
from handshift.style.essays.measures import Measures
from handshift.style.essays.method import LEARNED, judge_document, represent, shipped_judge
from handshift.style.essays.passages import (
    Comparison,
    Mask,
    View,
    describe_runs,
    find_run,
    unit_bounds,
)
from handshift.style.essays.thresholds import References, text_traits
from handshift.style.essays.verdict import Sides
from handshift.style.familiarity import is_familiar
from handshift.style.known.writing import ENGLISH, Writing, embedded
from handshift.style.prose import Prose
from handshift.style.segment.method import Grouping, Method
from handshift.style.settings import LOWEST_RATE, Settings
from handshift.style.space import unit
from handshift.style.tunables import UNFAMILIAR_SHARE

MOST_PASSAGES = 4
#: The share of the rate at which the essay method may confirm a likely passage.
_CONFIRMING_SHARE = 0.25
#: The lenses were fitted on no more tokens than this.
_LONGEST_WINDOW = 1800


class Works(NamedTuple):
    """A row a known text: its vector in the style space and through the writer's lens."""

    author: Floats
    passage: Floats
    tokens: Integers


class Units(NamedTuple):
    """A row a unit. `vectors` are in the style space, and `cohort` their cosines to its cohort."""

    measures: Measures
    vectors: Floats
    cohort: Floats

    def take(self, rows: Integers) -> "Units":
        return Units(self.measures.take(rows), self.vectors[rows], self.cohort[rows])


class Guide:
    """A method for one document. Label 1 is what reads unlike the known writing."""

    def __init__(self, known: Sequence[Writing]) -> None:
        self._known = known
        weights = weights_of(ENGLISH), WEIGHTS, *LEARNED.weights
        self.method = Method(_measure, self._search, weights)
        #: Authors are numbered by first appearance, so this tells which number is the writer's.
        self.opens_with_stranger = False

    def _search(self, measured: tuple[Units, Integers, Floats], settings: Settings) -> Grouping:
        (units, owners, sums), known = measured, embedded(self._known, english_cohort())
        works = Works(
            np.stack([each.vector for each in known]),
            np.stack([passage_vector(each.prose) for each in self._known]),
            np.array([each.tally.tokens for each in known]),
        )
        rate = settings.false_alarm_rate
        is_new = not is_familiar(np.stack([each.misfit for each in known]))
        labels, probabilities = np.zeros(len(units.vectors), int), np.zeros(len(units.vectors))
        probability = None
        for _ in range(1 if settings.expect == "insertion" else MOST_PASSAGES):
            if len(left := np.flatnonzero(labels == 0)) < 2:
                break
            rest = units.take(left)
            compared = compare(rest, works)
            share = 1 - is_new * compared.author_view.variation * (1 - UNFAMILIAR_SHARE)
            if (found := find_run(describe_runs(compared), shipped_arrays(), share * rate)) is None:
                break
            caution = _caution(rest.measures, found.members)
            found = found._replace(threshold=found.threshold + caution)
            is_first = probability is None
            is_close = is_first and settings.decides and 0 < found.evidence <= found.threshold
            if is_close and _is_plain_break(units.measures, settings, share * rate):
                found = found._replace(threshold=0)
            probability = found.probability if is_first else probability
            is_demanded = is_first and settings.expect != "any"
            weight = 1 if is_demanded else found.probability
            if is_first or found.is_flagged:
                probabilities[left] = np.maximum(probabilities[left], weight * found.probabilities)
            if not (found.is_flagged or is_demanded):
                break
            labels[left[found.members]] = 1
        self.opens_with_stranger = bool(labels[0])
        confidence = np.where(labels, probabilities, 1 - probabilities)[owners]
        decided = (probability, rate) if settings.decides else (None, None)
        return Grouping(labels[owners], sums, confidence, *decided)


def _caution(measures: Measures, is_inside: Mask) -> float:
    """The judge's odds are among the evidence, so its caution about register applies here too."""
    space, model = shipped_judge()
    register = Sides.of(measures, is_inside, space).register
    return max(0, References.near(text_traits(measures, model["axes"]), model).caution(register))


def _is_plain_break(measures: Measures, settings: Settings, rate: float) -> bool:
    rate = max(LOWEST_RATE, _CONFIRMING_SHARE * rate)
    return bool(np.ptp(LEARNED.search(measures, replace(settings, false_alarm_rate=rate)).labels))


def compare(units: Units, works: Works) -> Comparison:
    space, judge = shipped_judge()
    measures = units.measures
    tokens = measures.profiles.tokens.astype(np.intp)
    found = judge_document(measures, space, judge, "insertion")
    return Comparison(
        tokens,
        works.tokens,
        View.of(units.vectors, works.author, works.tokens),
        View.of(unit(space.writer.embed(measures.counts, tokens)), works.passage, works.tokens),
        units.cohort,
        found.same[np.ix_(found.units, found.units)],
        found.breaks,
    )


def passage_vector(prose: Prose) -> Floats:
    """A whole text through the writer's lens."""
    space, windows = shipped_judge()[0], max(1, ceil(len(prose.tokens) / _LONGEST_WINDOW))
    edges = len(prose.tokens) * np.arange(windows + 1) // windows
    counts = space.features.tally(space.features.columns(prose), edges)
    return unit(unit(space.writer.embed(counts, np.diff(edges))).sum(axis=0))


def author_vectors(prose: Prose, edges: Integers, cohort: Cohort) -> tuple[Floats, Floats]:
    """Of the text between each two token offsets, and their cosines to the cohort."""
    space = cohort.space
    counts = space.features.tally(space.features.columns(prose), edges)
    vectors = unit(space.embed(counts, np.diff(edges)))
    return vectors, vectors @ cohort.vectors.T


def _measure(prose: Prose) -> tuple[Units, Integers, Floats]:
    """The units, each paragraph's unit, and each paragraph's style for the plot."""
    measures, firsts = represent(prose), unit_bounds(np.diff(prose.bounds))
    placed = author_vectors(prose, prose.bounds[firsts], english_cohort())
    owners = np.arange(len(firsts) - 1).repeat(np.diff(firsts))
    return Units(measures.merged(firsts[:-1]), *placed), owners, measures.profiles.vectors
