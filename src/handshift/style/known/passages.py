"""The run of paragraphs that is least like the known writer, and whether it is beyond chance.

Every run is weighed against the rest of its text: by how each compares with the known writing, and
by how the two compare with each other.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.known.calibration import LEVELS
from handshift.style.known.evidence import nearest_in_cohort
from handshift.style.known.likeness import AuthorModel, Measured

#: Neither a run nor the rest of the text is judged on fewer tokens.
FEWEST_TOKENS = 80
#: A longer text has its paragraphs joined into this many units.
MOST_UNITS = 60


class Runs(NamedTuple):
    """`members` is (runs, units), and `features` (runs, features)."""

    members: Floats
    features: Floats


class Finding(NamedTuple):
    """`chances` is each unit's probability of lying in the run, if there is one."""

    members: Floats
    chances: Floats
    probability: float
    is_flagged: bool


def describe_runs(
    vectors: Floats, tokens: Integers, known: Sequence[Measured], model: AuthorModel
) -> Runs:
    """`vectors` and `tokens` have a row for each unit of the text, in order."""
    count, sizes = len(tokens), np.sqrt(tokens).astype(np.float32)
    starts, stops = np.triu_indices(count + 1, 1)
    inside = (np.arange(count) >= starts[:, None]) & (np.arange(count) < stops[:, None])
    inside = inside[np.minimum(inside @ tokens, ~inside @ tokens) >= FEWEST_TOKENS]
    known_tokens = np.array([each.style.tokens for each in known])
    weights = np.sqrt(known_tokens / known_tokens.sum()).astype(np.float32)
    writer = weights @ np.stack([each.style.vector for each in known])
    coherence = (writer @ writer - 1) / max(weights.sum() ** 2 - 1, 1e-3)
    to_writer = vectors @ writer / np.linalg.norm(writer)
    among, cohort = vectors @ vectors.T, model.cohort_similarity(vectors)
    run, rest = (
        (blend := side * sizes) / np.sqrt(((blend @ among) * blend).sum(axis=1))[:, None]
        for side in (inside, ~inside)
    )
    ours, theirs = np.sqrt(inside @ tokens / 400), np.sqrt(~inside @ tokens / 800)
    ours, theirs = ours.clip(max=2.2), theirs.clip(max=2.2)
    known_size = min(float(np.log(known_tokens.sum() / 2500)), 2.0)
    measures = [
        run @ to_writer,
        rest @ to_writer,
        ((run @ among) * rest).sum(axis=1),
        nearest_in_cohort(run @ cohort),
        nearest_in_cohort(rest @ cohort),
        np.full(len(run), coherence),
    ]
    columns = [30 * measure * scale for measure in measures for scale in (1, ours, ours / theirs)]
    columns += [ours, ours**2, theirs, ours * known_size, ours * (len(known) == 1)]
    columns += [inside[:, -1], inside.sum(axis=1) == 1]
    columns += [np.ones(len(run)), np.full(len(run), np.log(max(len(run), 1)))]
    return Runs(inside, np.column_stack(columns))


def find_run(runs: Runs, arrays: Arrays, rate: float) -> Finding | None:
    """None for a text that is too short to divide."""
    if not len(runs.members):
        return None
    logits = runs.features @ arrays["passages.weights"]
    evidence = np.logaddexp.reduce(logits)
    chances = np.exp(logits - evidence) @ runs.members
    # The run that agrees best with all the likely ones has steadier edges than the likeliest.
    best = (runs.members @ (chances - 0.5)).argmax()
    threshold = np.interp(rate, LEVELS, arrays["passages.thresholds"])
    probability = float(np.exp(-np.logaddexp(0, -evidence)))
    return Finding(runs.members[best], chances, probability, bool(evidence > threshold))


def unit_bounds(tokens: Integers) -> Integers:
    """The first paragraph of each unit, and then the number of paragraphs."""
    if len(tokens) <= MOST_UNITS:
        return np.arange(len(tokens) + 1)
    shares = np.linspace(0, tokens.sum(), MOST_UNITS + 1)
    return np.unique(np.append(0, tokens.cumsum()).searchsorted(shares))
