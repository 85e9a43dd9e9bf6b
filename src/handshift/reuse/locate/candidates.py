"""Candidate passages: generous, and with rough edges."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.locate.evidence import REUSED, SOURCE, Evidence, Row, Window
from handshift.reuse.locate.seeds import Grid, Seeds
from handshift.reuse.matching.keys import running_totals
from handshift.reuse.matching.runs import Box
from handshift.text.words import Indices

BLOCK_WORDS, LEAST_WEIGHT, LEAST_ODDS = 16, 5.0, 13.0
SUMMARY_BLOCK_WORDS, LEAST_SUMMARY_WEIGHT, LEAST_SUMMARY_ODDS = 40, 16.0, 20.0
#: A source up to this long is searched for summaries as a whole.
WHOLE_SOURCE_WORDS = 3000
#: Longer sources are searched by section, and need more seeds, since some section always has a few.
_SECTION_WORDS, _LEAST_SECTION_WEIGHT = 400, 25.0
_SHORTEST_SUMMARY, _LONG_PASSAGE, _LEAST_COMPRESSION = 30, 40, 1.5


class Candidate(NamedTuple):
    box: Box
    window: Window
    #: For each reused word, the log odds that it comes from the box's source.
    odds: Floats
    is_summary: bool


def evidence_for(candidates: Sequence[Candidate]) -> tuple[Evidence, list[Indices]]:
    """With the candidates' boxes as a stretch on each side."""
    evidence = Evidence([each.window for each in candidates])
    sides = zip(*(each.box for each in candidates), strict=True)
    return evidence, list(map(Row.stretch, evidence.rows, sides))


def local_candidates(pairs: Iterable[Seeds]) -> Iterator[Candidate]:
    """Passages of like length. Each side is fitted to the other in turn."""
    grids = [Grid(seeds, BLOCK_WORDS, BLOCK_WORDS, LEAST_WEIGHT) for seeds in pairs]
    for turn, evidence, (old, new) in _turns(grids):
        reused, first_odds = _best_stretch(evidence.rows[REUSED], evidence.odds(REUSED, old), new)
        source, _ = _best_stretch(evidence.rows[SOURCE], evidence.odds(SOURCE, reused), old)
        odds = evidence.odds(REUSED, source)
        reused, totals = _best_stretch(evidence.rows[REUSED], odds, new)
        boxes = map(Box, *map(Row.words, evidence.rows, (source, reused)))
        for (grid, seeded, window), box, (start, stop), first, total in zip(
            turn, boxes, reused.tolist(), first_odds, totals, strict=True
        ):
            grid.claim((box if first >= LEAST_ODDS / 2 else seeded).reused)
            if first >= LEAST_ODDS / 2 and total >= LEAST_ODDS:
                yield Candidate(box, window, odds[start:stop], is_summary=False)


def summary_candidates(pairs: Iterable[tuple[Seeds, Iterable[Box]]]) -> Iterator[Candidate]:
    """Passages that draw on a much longer stretch of the source than a pair's local ones do."""
    for turn, evidence, (old, new) in _turns([_summary_grid(*pair) for pair in pairs]):
        row, odds = evidence.rows[REUSED], evidence.odds(REUSED, old)
        reused, totals = _best_stretch(row, odds, new)
        for (grid, seeded, window), words, (start, stop), total in zip(
            turn, row.words(reused), reused.tolist(), totals, strict=True
        ):
            grid.claim(words if total >= LEAST_SUMMARY_ODDS else seeded.reused)
            fits = _SHORTEST_SUMMARY <= len(words) <= len(seeded.source) / _LEAST_COMPRESSION
            if fits and total >= LEAST_SUMMARY_ODDS:
                yield Candidate(Box(seeded.source, words), window, odds[start:stop], True)


def _summary_grid(seeds: Seeds, local: Iterable[Box]) -> Grid:
    taken, length = [box for box in local if len(box.reused) >= _LONG_PASSAGE], len(seeds.texts[0])
    if length <= WHOLE_SOURCE_WORDS:
        return Grid(seeds, SUMMARY_BLOCK_WORDS, length, LEAST_SUMMARY_WEIGHT, taken)
    return Grid(seeds, SUMMARY_BLOCK_WORDS, _SECTION_WORDS, _LEAST_SECTION_WEIGHT, taken)


def _turns(
    grids: list[Grid],
) -> Iterator[tuple[list[tuple[Grid, Box, Window]], Evidence, list[Indices]]]:
    """The best box that each grid has left, again and again. It depends on what was claimed."""
    while turn := [(g, box, Window.around(g.seeds, box)) for g in grids if (box := g.best_box())]:
        grids = [grid for grid, _, _ in turn]
        evidence = Evidence([window for _, _, window in turn])
        sides = zip(*(box for _, box, _ in turn), strict=True)
        yield turn, evidence, list(map(Row.stretch, evidence.rows, sides))


def _best_stretch(row: Row, odds: Floats, near: Indices) -> tuple[Indices, list[float]]:
    """In each window, the words touching `near` whose log odds have the highest sum; that sum."""
    steps = odds.copy()
    # Each blank costs more than any window gains, so no stretch reaches back across one.
    steps[row.whole[:, 1]] = -4 * row.sizes.max()
    totals = running_totals(steps)[:-1]
    may_start = row.mask(np.column_stack([row.whole[:, 0], near[:, 1]]))
    depths = np.maximum.accumulate(np.where(may_start, -totals, -np.inf))
    gains = totals + depths
    gains[row.mask(np.column_stack([row.whole[:, 0], near[:, 0]]))] = gains[near[:, 0]] = -np.inf
    is_best = gains == np.maximum.reduceat(gains, row.whole[:, 0]).repeat(row.sizes)
    best = is_best.nonzero()[0]
    stops = best[best.searchsorted(row.whole[:, 0])]
    starts = depths.searchsorted(depths[stops - 1])
    return np.column_stack([starts, stops]), (totals[stops] - totals[starts]).tolist()
