"""Grouping paragraphs with a writer's known work as the guide."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.known.likeness import WEIGHTS, shipped_model
from handshift.style.known.passages import describe_runs, find_run, unit_bounds
from handshift.style.known.writing import Writing
from handshift.style.prose import Prose
from handshift.style.represent.author_space import WEIGHTS as SPACE_WEIGHTS
from handshift.style.segment.method import Grouping, Method
from handshift.style.settings import Settings

MOST_PASSAGES = 4


class Units(NamedTuple):
    """A row a unit, but `paragraph_tokens` and `owners`, which give each paragraph's unit."""

    vectors: Floats
    tokens: Integers
    paragraph_tokens: Integers
    owners: Integers


class Guide:
    """A method for one document. Label 1 is what reads unlike the known writing."""

    def __init__(self, known: Sequence[Writing]) -> None:
        self._known = known
        self.method = Method(_measure, self._search, (SPACE_WEIGHTS, WEIGHTS))
        #: Authors are numbered by first appearance, so this tells which number is the writer's.
        self.opens_with_stranger = False

    def _search(self, units: Units, settings: Settings) -> Grouping:
        model = shipped_model()
        writer, rate = model.measure(self._known), settings.false_alarm_rate
        labels, chances = np.zeros(len(units.tokens), int), np.zeros(len(units.tokens))
        probability = None
        for _ in range(1 if settings.expect == "insertion" else MOST_PASSAGES):
            left = np.flatnonzero(labels == 0)
            runs = describe_runs(units.vectors[left], units.tokens[left], writer, model)
            if (found := find_run(runs, model.arrays, rate)) is None:
                break
            is_first = probability is None
            probability = found.probability if is_first else probability
            is_demanded = is_first and settings.expect != "any"
            weight = 1 if is_demanded else found.probability
            if is_first or found.is_flagged:
                chances[left] = np.maximum(chances[left], weight * found.chances)
            if not (found.is_flagged or is_demanded):
                break
            labels[left[found.members > 0]] = 1
        self.opens_with_stranger = bool(labels[0])
        confidence = np.where(labels, chances, 1 - chances)[units.owners]
        sums = units.vectors[units.owners] * units.paragraph_tokens[:, None].astype(np.float32)
        decided = (probability, rate) if settings.decides else (None, None)
        return Grouping(labels[units.owners], sums, confidence, *decided)


def _measure(prose: Prose) -> Units:
    space, tokens = shipped_model().space, np.diff(prose.bounds)
    firsts = unit_bounds(tokens)
    edges = prose.bounds[firsts]
    vectors = space.vectors(space.habits.tally(space.habits.columns(prose), edges), np.diff(edges))
    return Units(vectors, np.diff(edges), tokens, np.arange(len(vectors)).repeat(np.diff(firsts)))
