"""Learning to pick a text's writer from several candidates, or to pick no one."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Arrays, Floats
from handshift.style.known.attribution import NONE_PRIOR, describe_lineup
from handshift.style.known.likeness import Measured
from training.datasets import STUDENT_GENRES
from training.known.choice import fit_choice
from training.known.texts import Text

CASES = 250
_OTHER_GENRE_SAY, _PENALTY = 0.5, 1e-4


class Lineup(NamedTuple):
    """`features` has a row a candidate. The writer, if present, is the first."""

    genre: str
    features: Floats
    has_writer: bool


def lineups(texts: Sequence[Text], measured: Sequence[Measured]) -> Iterator[Lineup]:
    """The texts are of one genre, by authors that the model never saw."""
    chance, by_author = random.Random(0), defaultdict(list)
    for row, text in enumerate(texts):
        by_author[text.author].append(row)
    cases = [row for rows in by_author.values() if len(rows) > 1 for row in rows]
    for asked in chance.choices(cases, k=CASES) if cases and len(by_author) > 2 else ():
        writer, prompt = texts[asked].author, texts[asked].prompt
        has_writer, size = chance.random() > NONE_PRIOR, chance.choice([1, 2, 3, 5, 5, 8])
        others = [name for name in by_author if name != writer]
        names = ([writer] * has_writer + chance.sample(others, min(size, len(others))))[:size]
        # Half the time, rivals may be known by their own answer to the same prompt.
        most, shares_prompt = chance.choice([1, 2, 3, 3, 5]), chance.random() < 0.5
        works = []
        for name in names:
            rows = [row for row in by_author[name] if row != asked]
            if not shares_prompt:
                rows = [row for row in rows if texts[row].prompt != prompt] or rows
            works.append([measured[row] for row in chance.sample(rows, min(most, len(rows)))])
        yield Lineup(texts[asked].genre, describe_lineup(measured[asked], works), has_writer)


def fit_lineups(examples: Sequence[Lineup]) -> Arrays:
    """The prior odds are an offset, so that the weights give log likelihood ratios."""
    sizes = np.array([len(each.features) for each in examples])
    weights = fit_choice(
        [each.features for each in examples],
        [(np.arange(len(each.features)) == 0) & each.has_writer for each in examples],
        np.array([1 if each.genre in STUDENT_GENRES else _OTHER_GENRE_SAY for each in examples]),
        _PENALTY,
        np.log((1 - NONE_PRIOR) / NONE_PRIOR / sizes),
    )
    return {"lineups.weights": weights}
