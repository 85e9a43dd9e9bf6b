"""The run of paragraphs that is least like the known writer, and whether it is beyond chance.

Every run is weighed against the rest of its text: by how each compares with the known writing, by
how the two compare with each other, and by what the essay method makes of that split.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.calibration import Null, flag_probability

#: Neither a run nor the rest of the text is judged on fewer tokens.
FEWEST_TOKENS = 80
#: A longer text has its paragraphs joined into this many units.
MOST_UNITS = 60
_NEAREST_IN_COHORT = 25
Mask = NDArray[np.bool_]


class View(NamedTuple):
    """Cosines in one space: among a text's units, from each to the writer, and among the known."""

    among: Floats
    to_writer: Floats
    coherence: float

    @classmethod
    def of(cls, units: Floats, known: Floats, known_tokens: Integers) -> "View":
        weights = np.sqrt(known_tokens / known_tokens.sum()).astype(np.float32)
        writer = weights @ known
        coherence = (writer @ writer - 1) / (weights.sum() ** 2 - 1) if len(known) > 1 else 0
        return cls(units @ units.T, units @ writer / np.linalg.norm(writer), float(coherence))

    @property
    def variation(self) -> float:
        """From 0, where the known texts are very alike, to 1. One text alone gives 1."""
        return float(np.interp(self.coherence, [0.05, 0.3], [1, 0]))


class Comparison(NamedTuple):
    """All that is known of a text's units. `cohort` is their cosines to the style space's."""

    tokens: Integers
    known_tokens: Integers
    author_view: View
    passage_view: View
    cohort: Floats
    #: The essay method's chance that two units share an author, and its log-odds of each break.
    same: Floats
    breaks: Floats


class Runs(NamedTuple):
    """`members` is (runs, units), and `features` (runs, features)."""

    members: Mask
    features: Floats


class Finding(NamedTuple):
    """`probabilities` is each unit's probability of lying in the run, if there is one."""

    members: Mask
    probabilities: Floats
    #: The log-odds of a stranger's passage, and those from which it is flagged.
    evidence: float
    threshold: float

    @property
    def probability(self) -> float:
        return flag_probability(self.evidence, self.threshold)

    @property
    def is_flagged(self) -> bool:
        return self.probability > 0.5


def describe_runs(text: Comparison) -> Runs:
    tokens, count = text.tokens, len(text.tokens)
    starts, stops = np.triu_indices(count + 1, 1)
    inside = (np.arange(count) >= starts[:, None]) & (np.arange(count) < stops[:, None])
    inside = inside[np.minimum(inside @ tokens, ~inside @ tokens) >= FEWEST_TOKENS]
    ones = np.ones(len(inside))
    measures = []
    for view in (text.passage_view, text.author_view):
        run, rest = (_blend(side, tokens, view.among) for side in (inside, ~inside))
        between = ((run @ view.among) * rest).sum(axis=1)
        measures += [run @ view.to_writer, rest @ view.to_writer, between, view.coherence * ones]
    measures += [
        np.sort(side @ text.cohort)[:, -_NEAREST_IN_COHORT:].mean(axis=1) for side in (run, rest)
    ]
    ours, theirs = np.sqrt(inside @ tokens / 400), np.sqrt(~inside @ tokens / 800)
    ours, theirs = ours.clip(max=2.2), theirs.clip(max=2.2)
    known_size = min(float(np.log(text.known_tokens.sum() / 2500)), 2.0)
    columns = [30 * measure * scale for measure in measures for scale in (1, ours)]
    columns += [30 * measures[row] * ours * known_size for row in (0, 4)]
    # Where a writer's texts are less alike, a smaller difference means as much.
    varied = text.author_view.variation if len(text.known_tokens) > 1 else 0.5
    columns += [30 * measures[row] * ours * varied for row in (0, 1, 2, 4, 5, 6, 8, 9)]
    columns += [varied * ones, varied * ours]
    columns += [ours, ours**2, theirs, ours * known_size, ours * (len(text.known_tokens) == 1)]
    columns += [inside[:, -1], inside.sum(axis=1) == 1, ones, np.log(max(len(ones), 1)) * ones]
    columns += [odds * scale * ones for odds in text.breaks for scale in (1, varied)]
    columns += _agreement(inside, text.same)
    return Runs(inside, np.column_stack(columns))


def _blend(members: Mask, tokens: Integers, among: Floats) -> Floats:
    """Each unit's part in a vector of length 1 for each run."""
    parts = members * np.sqrt(tokens).astype(np.float32)
    blend: Floats = parts / np.sqrt(((parts @ among) * parts).sum(axis=1))[:, None]
    return blend


def _agreement(inside: Mask, same: Floats) -> list[Floats]:
    """The essay method's mean log-odds of one author across each split, and within its sides."""
    pairs = 1 - np.eye(len(same))
    log_odds = np.log((same + 0.01) / (1.01 - same)) * pairs
    return [
        ((first @ log_odds) * second).sum(axis=1) / ((first @ pairs) * second).sum(axis=1).clip(1)
        for first, second in ((inside, ~inside), (inside, inside), (~inside, ~inside))
    ]


def run_logits(runs: Runs, weights: Floats) -> Floats:
    """Each run's log-odds of being a stranger's, against one writer's having written everything.

    The second row of `weights` is for a passage from the writer's other work, which breaks the
    text too, and so explains a break away.
    """
    stranger, own = weights @ runs.features.T
    logits: Floats = stranger - np.logaddexp(0, np.logaddexp.reduce(own))
    return logits


def find_run(runs: Runs, arrays: Arrays, rate: float) -> Finding | None:
    """None for a text that is too short to divide."""
    if not len(runs.members):
        return None
    logits = run_logits(runs, arrays["passages.weights"])
    evidence = np.logaddexp.reduce(logits)
    probabilities = np.exp(logits - evidence) @ runs.members
    # The run that agrees best with all the likely ones has steadier edges than the likeliest.
    best = (runs.members @ (probabilities - 0.5)).argmax()
    threshold = Null(arrays["passages.thresholds"]).threshold(rate)
    return Finding(runs.members[best], probabilities, float(evidence), threshold)


def unit_bounds(tokens: Integers) -> Integers:
    """The first paragraph of each unit, and then the number of paragraphs."""
    if len(tokens) <= MOST_UNITS:
        return np.arange(len(tokens) + 1)
    shares = np.linspace(0, tokens.sum(), MOST_UNITS + 1)
    return np.unique(np.append(0, tokens.cumsum()).searchsorted(shares))
