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


def guided_method(known: Sequence[Writing]) -> Method[Units]:
    """Label 0 is the part that is more like the known writing, and 1 the rest."""

    def search(units: Units, settings: Settings) -> Grouping:
        model = shipped_model()
        writer, rate = model.measure(known), settings.false_alarm_rate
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
        confidence = np.where(labels, chances, 1 - chances)[units.owners]
        sums = units.vectors[units.owners] * units.paragraph_tokens[:, None].astype(np.float32)
        decided = (probability, rate) if settings.decides else (None, None)
        return Grouping(labels[units.owners], sums, confidence, *decided)

    return Method(_measure, search, (SPACE_WEIGHTS, WEIGHTS))


def _measure(prose: Prose) -> Units:
    space, tokens = shipped_model().space, np.diff(prose.bounds)
    firsts = unit_bounds(tokens)
    edges = prose.bounds[firsts]
    vectors = space.vectors(space.habits.tally(space.habits.columns(prose), edges), np.diff(edges))
    return Units(vectors, np.diff(edges), tokens, np.arange(len(vectors)).repeat(np.diff(firsts)))
