"""Grouping paragraphs with a writer's known work as the guide."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.known.likeness import WEIGHTS, AuthorModel, shipped_model
from handshift.style.known.passages import Comparison, View, describe_runs, find_run, unit_bounds
from handshift.style.known.writing import Writing
from handshift.style.prose import Prose
from handshift.style.represent.author_space import WEIGHTS as SPACE_WEIGHTS
from handshift.style.represent.author_space import unit, window_bounds
from handshift.style.segment.learned.measures import Measures
from handshift.style.segment.learned.method import LEARNED, judge_document, represent, shipped_judge
from handshift.style.segment.method import Grouping, Method
from handshift.style.settings import LOWEST_RATE, Settings

MOST_PASSAGES = 4
#: The share of the rate at which the essay method may confirm a likely passage.
_CONFIRMING_SHARE = 0.25


class Works(NamedTuple):
    """A row a known text: its vector in the author space and in the passage space."""

    author: Floats
    passage: Floats
    tokens: Integers


class Units(NamedTuple):
    """A row a unit. `vectors` are in the author space, and `cohort` their cosines to its cohort."""

    measures: Measures
    vectors: Floats
    cohort: Floats

    def take(self, rows: Integers) -> "Units":
        return Units(self.measures.take(rows), self.vectors[rows], self.cohort[rows])


class Guide:
    """A method for one document. Label 1 is what reads unlike the known writing."""

    def __init__(self, known: Sequence[Writing]) -> None:
        self._known = known
        self.method = Method(_measure, self._search, (SPACE_WEIGHTS, WEIGHTS, *LEARNED.weights))
        #: Authors are numbered by first appearance, so this tells which number is the writer's.
        self.opens_with_stranger = False

    def _search(self, measured: tuple[Units, Integers, Floats], settings: Settings) -> Grouping:
        model, (units, owners, sums) = shipped_model(), measured
        styles = [each.style for each in model.measure(self._known)]
        works = Works(
            np.stack([style.vector for style in styles]),
            np.stack([passage_vector(each.prose) for each in self._known]),
            np.array([style.tokens for style in styles]),
        )
        rate = settings.false_alarm_rate
        labels, chances = np.zeros(len(units.vectors), int), np.zeros(len(units.vectors))
        probability = None
        for _ in range(1 if settings.expect == "insertion" else MOST_PASSAGES):
            if len(left := np.flatnonzero(labels == 0)) < 2:
                break
            runs = describe_runs(compare(units.take(left), works))
            if (found := find_run(runs, model.arrays, rate)) is None:
                break
            is_first = probability is None
            if is_first and settings.decides and found.probability > 0.5 and not found.is_flagged:
                found = found._replace(is_flagged=_is_plain_break(units.measures, settings))
            probability = found.probability if is_first else probability
            is_demanded = is_first and settings.expect != "any"
            weight = 1 if is_demanded else found.probability
            if is_first or found.is_flagged:
                chances[left] = np.maximum(chances[left], weight * found.chances)
            if not (found.is_flagged or is_demanded):
                break
            labels[left[found.members]] = 1
        self.opens_with_stranger = bool(labels[0])
        confidence = np.where(labels, chances, 1 - chances)[owners]
        decided = (probability, rate) if settings.decides else (None, None)
        return Grouping(labels[owners], sums, confidence, *decided)


def _is_plain_break(measures: Measures, settings: Settings) -> bool:
    rate = max(LOWEST_RATE, _CONFIRMING_SHARE * settings.false_alarm_rate)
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
        View.of(unit(space.aspects(measures.habits, tokens)[0]), works.passage, works.tokens),
        units.cohort,
        found.same[np.ix_(found.units, found.units)],
        found.breaks,
    )


def passage_vector(prose: Prose) -> Floats:
    """A whole text in the passage space, by the habits that a writer keeps."""
    space, edges = shipped_judge()[0], np.array(window_bounds(len(prose.tokens)))
    counts = space.habits.tally(space.habits.columns(prose), edges)
    return unit(unit(space.aspects(counts, np.diff(edges))[0]).sum(axis=0))


def author_vectors(prose: Prose, edges: Integers, model: AuthorModel) -> tuple[Floats, Floats]:
    """Of the text between each two token offsets, and their cosines to the cohort."""
    habits = model.space.habits
    vectors = model.space.vectors(habits.tally(habits.columns(prose), edges), np.diff(edges))
    return vectors, model.cohort_similarity(vectors)


def _measure(prose: Prose) -> tuple[Units, Integers, Floats]:
    """The units, each paragraph's unit, and each paragraph's style for the plot."""
    measures, firsts = represent(prose), unit_bounds(np.diff(prose.bounds))
    placed = author_vectors(prose, prose.bounds[firsts], shipped_model())
    owners = np.arange(len(firsts) - 1).repeat(np.diff(firsts))
    return Units(measures.merged(firsts[:-1]), *placed), owners, measures.profiles.vectors
