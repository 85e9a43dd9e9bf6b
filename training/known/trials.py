"""Comparisons with known answers, drawn as users would make them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from handshift.models.archive import Floats
from handshift.style.known.comparison import (
    FEWEST_OTHERS,
    FEWEST_STUDENTS,
    MOST_OTHERS,
    Comparison,
    Regime,
    Setting,
    against_others,
    calibrated_by,
    in_class,
    in_lineup,
)
from training.known.shelves import Shelf

VERIFICATIONS, LINEUPS, CLASSES = 120, 80, 14
_KNOWN_TEXTS = (1, 1, 2, 2, 3, 3, 4, 5, 8, 20)
_POPULATIONS = (4, 6, 8, 12, 12, 16, MOST_OTHERS)
_FEW_WRITERS = 3
_CLASS_SIZES = (FEWEST_STUDENTS, 10, 20, 30, 30, 40)


#: A `fair` stranger is like the rivals. Otherwise one side or the other was chosen to mislead.
Design = Literal["fair", "near subject", "same subject", "few rivals", "unlike rivals"]


class Case(NamedTuple):
    """A comparison for each candidate. If the writer is among them, the first is theirs."""

    comparisons: Sequence[Comparison]
    has_writer: bool
    design: Design = "fair"


class Trial(NamedTuple):
    """A case as it was measured, with a row a candidate in each array. `is_seen` is the shelf's."""

    corpus: str
    is_seen: bool
    setting: Setting
    regime: Regime
    has_writer: bool
    design: Design
    score: Floats
    quality: Floats
    particulars: Floats
    confounds: Floats


def trials(shelf: Shelf, draw: Random) -> Iterator[Trial]:
    """A corpus that is left out whole stands for all the kinds that training lacks."""
    rounds = (1 if shelf.is_seen else 2) * bool(shelf.questioned)
    plan = (_verification, VERIFICATIONS), (_lineup, LINEUPS), (_class, CLASSES)
    cases = (
        each for how, count in plan for _ in range(rounds * count) for each in how(shelf, draw)
    )
    for comparisons, *truth in cases:
        rows = (
            (each.score, each.quality, each.particulars, each.confounds) for each in comparisons
        )
        measures = map(np.array, zip(*rows, strict=True))
        first = comparisons[0]
        yield Trial(shelf.genre, shelf.is_seen, first.setting, first.regime, *truth, *measures)


def measures_of(trials: Sequence[Trial], regime: Regime) -> Floats:
    """What a regime's calibration reads, with a row for each candidate of each trial."""
    return np.concatenate(
        [calibrated_by(regime, each.quality, each.particulars) for each in trials]
    )


def _verification(shelf: Shelf, draw: Random) -> Iterator[Case]:
    """The writer and three strangers: on the same prompt, near in subject too, and nearest."""
    row = draw.choice(shelf.questioned)
    known = _some(_works_of(shelf, row, draw), draw.choice(_KNOWN_TEXTS), draw)
    if not (strangers := shelf.strangers(row)):
        return
    anyone = sorted({each for own in known[:3] for each in shelf.strangers(own)} or strangers)
    ghosts: dict[Design, int] = {
        "fair": draw.choice(strangers),
        "near subject": max(strangers, key=shelf.topics[[row, *known]].sum(axis=0).item),
        "same subject": max(anyone, key=shelf.topics[known].sum(axis=0).item),
    }
    pool = shelf.strangers(row, *ghosts.values())
    # A population by very few people makes any two others look alike.
    if draw.random() < 0.25:
        count = draw.randint(2, _FEW_WRITERS)
        few = _some(sorted({shelf.texts[each].author for each in pool}), count, draw)
        pool = [each for each in pool if shelf.texts[each].author in few]
    others = _some(pool, draw.choice(_POPULATIONS), draw)
    are_few = len({shelf.texts[each].author for each in others}) <= _FEW_WRITERS

    def compared(asked: int, population: list[int]) -> list[Comparison]:
        return [against_others(shelf.scorer([asked, *known, *population]), len(known))]

    for population in [[]] * bool(shelf.space) + [others] * (len(others) >= FEWEST_OTHERS):
        yield Case(compared(row, population), True)
        for design, ghost in ghosts.items():
            is_flattered = population and are_few and design != "fair"
            yield Case(compared(ghost, population), False, "few rivals" if is_flattered else design)
    if shelf.unlike and draw.random() < 0.6:
        unlike = _some(draw.choice(shelf.unlike), draw.choice(_POPULATIONS), draw)
        for asked in (row, ghosts["near subject"]) if len(unlike) >= FEWEST_OTHERS else ():
            yield Case(compared(asked, unlike), asked == row, "unlike rivals")


def _lineup(shelf: Shelf, draw: Random) -> Iterator[Case]:
    """Each is drawn with its writer and without.

    It is then drawn with the rival who is nearest in subject, and with rivals of another kind.
    """
    row = draw.choice(shelf.questioned)
    pool = [rows for author, rows in shelf.by_author.items() if author != shelf.texts[row].author]
    if len(rivals := _some(pool, 30, draw)) < 2:
        return
    count, most = draw.choice((2, 2, 3, 5, 8)), draw.choice((1, 2, 3, 3, 5, 8, 20))
    nearest = max(rivals, key=lambda rows: shelf.topics[row, rows].mean())
    lineups: list[tuple[list[Sequence[int]], bool, Design]] = [
        ([_works_of(shelf, row, draw), *rivals[1:]], True, "fair"),
        (rivals, False, "fair"),
        ([nearest, *(each for each in rivals if each is not nearest)], False, "near subject"),
    ]
    if shelf.unlike and draw.random() < 0.5:
        unlike = draw.choice(shelf.unlike)
        others = [unlike[first :: count - 1] for first in range(min(count - 1, len(unlike)))]
        lineups.append(([rivals[0], *others], False, "unlike rivals"))
    for candidates, has_writer, design in lineups:
        works = [_some(own, most, draw) for own in candidates[:count]]
        sizes = list(map(len, works))
        if shelf.space or sum(sizes) - max(sizes) > 1:
            yield Case(in_lineup(shelf.scorer([row, *chain(*works)]), sizes), has_writer, design)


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
