"""Comparisons with known answers, drawn as users would make them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from handshift.style.known.comparison import (
    FEWEST_OTHERS,
    FEWEST_STUDENTS,
    MOST_OTHERS,
    Comparison,
    against_others,
    in_class,
    in_lineup,
)
from handshift.style.scoring import Evidence
from training.known.shelves import Shelf

VERIFICATIONS, LINEUPS, CLASSES = 120, 80, 14
_KNOWN_TEXTS = (1, 1, 2, 2, 3, 3, 4, 5, 8, 20)
_POPULATIONS = (4, 6, 8, 12, 12, 16, MOST_OTHERS)
_CLASS_SIZES = (FEWEST_STUDENTS, 10, 20, 30, 30, 40)

Answers = Iterator[tuple[Comparison, bool]]


class Trial(NamedTuple):
    calibration: str
    genre: str
    is_familiar: bool
    is_own: bool
    kind_gap: float
    evidence: Evidence


def trials(shelf: Shelf, draw: Random) -> Iterator[Trial]:
    """A corpus that is left out whole stands for all the kinds that training lacks."""
    if not shelf.questioned:
        return
    more = 1 if shelf.is_familiar else 2
    drawn = chain(
        *(_verification(shelf, draw) for _ in range(more * VERIFICATIONS)),
        *(_lineup(shelf, draw) for _ in range(more * LINEUPS)),
        *(_class(shelf, draw) for _ in range(more * CLASSES)),
    )
    for each, is_own in drawn:
        gap = each.kind_gap
        yield Trial(each.calibration, shelf.genre, shelf.is_familiar, is_own, gap, each.evidence)


def _verification(shelf: Shelf, draw: Random) -> Answers:
    """A stranger writes on the same prompt, and half the time on the known texts' subject."""
    row = draw.choice(shelf.questioned)
    known = _some(shelf.other_works(row), draw.choice(_KNOWN_TEXTS), draw)
    if not (strangers := shelf.strangers(row)):
        return
    if draw.random() < 0.5:
        strangers = sorted(strangers, key=lambda each: -shelf.topics[each, known].mean())[:3]
    ghost = draw.choice(strangers)
    pool = shelf.strangers(row, ghost)
    # With no cohort beside it, a population by very few people makes any two others look alike.
    if not shelf.space and draw.random() < 0.4:
        few = _some(sorted({shelf.texts[each].author for each in pool}), draw.randint(2, 3), draw)
        pool = [each for each in pool if shelf.texts[each].author in few]
    if shelf.unlike and draw.random() < 0.1:
        pool = draw.choice(shelf.unlike)
    others = _some(pool, draw.choice(_POPULATIONS), draw)
    for population in [[]] * bool(shelf.space) + [others] * (len(others) >= FEWEST_OTHERS):
        for asked in (row, ghost):
            scorer = shelf.scorer([asked, *known, *population])
            yield against_others(scorer, len(known)), asked == row


def _lineup(shelf: Shelf, draw: Random) -> Answers:
    row = draw.choice(shelf.questioned)
    pool = [rows for author, rows in shelf.by_author.items() if author != shelf.texts[row].author]
    works, is_present = _some(pool, draw.choice((2, 2, 3, 5, 8)), draw), draw.random() < 0.6
    most = draw.choice((1, 2, 3, 3, 5, 8))
    works = [shelf.other_works(row), *works[1:]] if is_present else works
    works = [_some(own, most, draw) for own in works]
    sizes = list(map(len, works))
    if len(works) > 1 and (shelf.space or sum(sizes) - max(sizes) > 1):
        for place, each in enumerate(in_lineup(shelf.scorer([row, *chain(*works)]), sizes)):
            yield each, is_present and place == 0


def _class(shelf: Shelf, draw: Random) -> Answers:
    """Most answer one prompt. Some classes have corrected essays, or little earlier work."""
    texts, is_corrected = shelf.texts, draw.random() < 0.3
    popularity = {prompt: len(rows) * draw.random() for prompt, rows in shelf.by_prompt.items()}
    rows = draw.sample(shelf.questioned, len(shelf.questioned))
    rows.sort(key=lambda r: (popularity[texts[r].prompt], texts[r].is_corrected == is_corrected))
    latest = sorted({texts[row].author: row for row in rows}.values())
    chosen = _some(latest, min(len(latest) * 4 // 5, draw.choice(_CLASS_SIZES)), draw)
    if len(chosen) < FEWEST_STUDENTS:
        return
    enrolled, bought, essays = {texts[row].author for row in chosen}, draw.uniform(0, 0.4), []
    for row in chosen:
        ghosts = [r for r in shelf.strangers(row) if texts[r].author not in enrolled]
        ghosts = [each for each in ghosts if each not in essays]
        essays.append(draw.choice(ghosts) if ghosts and draw.random() < bought else row)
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
            yield each, essay == row


def _some(items: Sequence, count: int, draw: Random) -> list:
    return draw.sample(items, min(count, len(items)))
