"""Comparisons with known answers, drawn as users would make them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats
from handshift.style.known.comparison import (
    FEWEST_OTHERS,
    FEWEST_STUDENTS,
    MOST_OTHERS,
    Comparison,
    against_others,
    in_class,
    in_lineup,
)
from training.known.shelves import Shelf

VERIFICATIONS, LINEUPS, CLASSES = 120, 80, 14
_KNOWN_TEXTS = (1, 1, 2, 2, 3, 3, 4, 5, 8, 20)
_POPULATIONS = (4, 6, 8, 12, 12, 16, MOST_OTHERS)
_CLASS_SIZES = (FEWEST_STUDENTS, 10, 20, 30, 30, 40)


class Case(NamedTuple):
    """A comparison for each candidate. If the writer is among them, the first is theirs."""

    comparisons: Sequence[Comparison]
    has_writer: bool


class Trial(NamedTuple):
    """A case as it was measured, with a row a candidate in each array. `is_seen` is the shelf's."""

    corpus: str
    is_seen: bool
    setting: str
    has_writer: bool
    score: Floats
    quality: Floats
    novelty: Floats
    gaps: Floats


def trials(shelf: Shelf, draw: Random) -> Iterator[Trial]:
    """A corpus that is left out whole stands for all the kinds that training lacks."""
    rounds = (1 if shelf.is_seen else 2) * bool(shelf.questioned)
    plan = (_verification, VERIFICATIONS), (_lineup, LINEUPS), (_class, CLASSES)
    cases = (
        each for how, count in plan for _ in range(rounds * count) for each in how(shelf, draw)
    )
    for comparisons, has_writer in cases:
        rows = ((each.score, each.quality, each.novelty, each.gaps) for each in comparisons)
        measures = map(np.array, zip(*rows, strict=True))
        yield Trial(shelf.genre, shelf.is_seen, comparisons[0].setting, has_writer, *measures)


def _verification(shelf: Shelf, draw: Random) -> Iterator[Case]:
    """A stranger writes on the same prompt, and may be the nearest in subject too."""
    row = draw.choice(shelf.questioned)
    known = _some(_works_of(shelf, row, draw), draw.choice(_KNOWN_TEXTS), draw)
    strangers = shelf.strangers(row)
    if draw.random() < (0.25 if shelf.texts[row].prompt else 0.6):
        strangers = shelf.strangers(draw.choice([row] * 4 + known[:1]))
        nearest = np.argsort(-shelf.topics[[row, *known]][:, strangers].mean(axis=0))[:2]
        strangers = [strangers[each] for each in nearest]
    if not strangers:
        return
    ghost = draw.choice(strangers)
    pool = shelf.strangers(row, ghost)
    # A population by very few people makes any two others look alike.
    if draw.random() < 0.25:
        few = _some(sorted({shelf.texts[each].author for each in pool}), draw.randint(2, 3), draw)
        pool = [each for each in pool if shelf.texts[each].author in few]
    if shelf.unlike and draw.random() < 0.1:
        pool = draw.choice(shelf.unlike)
    others = _some(pool, draw.choice(_POPULATIONS), draw)
    for population in [[]] * bool(shelf.space) + [others] * (len(others) >= FEWEST_OTHERS):
        for asked in (row, ghost):
            scorer = shelf.scorer([asked, *known, *population])
            yield Case([against_others(scorer, len(known))], asked == row)


def _lineup(shelf: Shelf, draw: Random) -> Iterator[Case]:
    """Each is drawn with its writer and without.

    In some, one rival is the nearest in subject. The others may then be of another kind.
    """
    row = draw.choice(shelf.questioned)
    pool = [rows for author, rows in shelf.by_author.items() if author != shelf.texts[row].author]
    if len(rivals := _some(pool, 30, draw)) < 2:
        return
    count, most = draw.choice((2, 2, 3, 5, 8)), draw.choice((1, 2, 3, 3, 5, 8, 20))
    if draw.random() < (0.2 if shelf.texts[row].prompt else 0.5):
        nearest = max(rivals, key=lambda rows: shelf.topics[row, rows].mean())
        rivals.remove(nearest)
        if shelf.unlike and draw.random() < 0.3:
            unlike = draw.choice(shelf.unlike)
            rivals = [unlike[first :: count - 1] for first in range(min(count - 1, len(unlike)))]
        rivals.insert(0, nearest)
    for has_writer in (True, False):
        works = (
            [_works_of(shelf, row, draw), *rivals[draw.randrange(2) :]] if has_writer else rivals
        )
        works = [_some(own, most, draw) for own in works[:count]]
        sizes = list(map(len, works))
        if shelf.space or sum(sizes) - max(sizes) > 1:
            yield Case(in_lineup(shelf.scorer([row, *chain(*works)]), sizes), has_writer)


def _class(shelf: Shelf, draw: Random) -> Iterator[Case]:
    """Most answer one prompt. Some classes have corrected essays, or little earlier work."""
    texts, is_corrected = shelf.texts, draw.random() < 0.3
    popularity = {prompt: len(rows) * draw.random() for prompt, rows in shelf.by_prompt.items()}
    rows = draw.sample(shelf.questioned, len(shelf.questioned))
    rows.sort(key=lambda r: (popularity[texts[r].prompt], texts[r].is_corrected == is_corrected))
    latest = sorted({texts[row].author: row for row in rows}.values())
    chosen = _some(latest, min(len(latest) * 4 // 5, draw.choice(_CLASS_SIZES)), draw)
    if len(chosen) < FEWEST_STUDENTS:
        return
    bought, essays = draw.uniform(0, 0.4), []
    for row in chosen:
        ghosts = shelf.strangers(row, *chosen) if draw.random() < bought else []
        essays.append(draw.choice([each for each in ghosts if each not in essays] or [row]))
    most = draw.choice((1, 2, 3, 4, 4, 5))
    works = [
        _some(shelf.other_works(r), draw.randint(max(1, most - 2), most), draw) for r in chosen
    ]
    if draw.random() < 0.2:
        with_work = draw.randint(FEWEST_STUDENTS, len(works))
        works[with_work:] = [[]] * len(works[with_work:])
    found = in_class(shelf.scorer([*essays, *chain(*works)]), list(map(len, works)))
    for each, essay, row in zip(found, essays, chosen, strict=True):
        if each:
            yield Case([each], essay == row)


def _works_of(shelf: Shelf, row: int, draw: Random) -> list[int]:
    """The writer's other works. Some writers keep to the few that are nearest in subject."""
    works = shelf.other_works(row)
    if draw.random() < 0.8:
        return works
    return sorted(works, key=lambda each: -shelf.topics[row, each])[:3]


def _some(items: Sequence, count: int, draw: Random) -> list:
    return draw.sample(items, min(count, len(items)))
