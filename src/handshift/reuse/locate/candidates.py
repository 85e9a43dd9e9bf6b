"""Candidate passages: generous, and with rough edges."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handshift.reuse.locate.evidence import REUSED, SOURCE, Window
from handshift.reuse.locate.seeds import Grid, Seeds
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box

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
    is_summary: bool


def local_candidates(source: Prepared, suspicious: Prepared, seeds: Seeds) -> Iterator[Candidate]:
    """Passages of like length. Each side is fitted to the other in turn."""
    grid = Grid(seeds, BLOCK_WORDS, BLOCK_WORDS, LEAST_WEIGHT)
    for box in grid.boxes():
        window = Window(source, suspicious, box)
        reused, odds = window.best_stretch(REUSED, box.source, box.reused)
        if odds < LEAST_ODDS / 2:
            grid.claim(box.reused)
            continue
        original, _ = window.best_stretch(SOURCE, reused, box.source)
        reused, odds = window.best_stretch(REUSED, original, box.reused)
        grid.claim(reused)
        if odds >= LEAST_ODDS:
            yield Candidate(Box(original, reused), window, is_summary=False)


def summary_candidates(
    source: Prepared, suspicious: Prepared, seeds: Seeds, local: Iterable[Box]
) -> Iterator[Candidate]:
    """Passages that draw on a much longer stretch of the source than `local` candidates do."""
    seeds = seeds.without(box for box in local if len(box.reused) >= _LONG_PASSAGE)
    if len(source) <= WHOLE_SOURCE_WORDS:
        grid = Grid(seeds, SUMMARY_BLOCK_WORDS, len(source), LEAST_SUMMARY_WEIGHT)
    else:
        grid = Grid(seeds, SUMMARY_BLOCK_WORDS, _SECTION_WORDS, _LEAST_SECTION_WEIGHT)
    for box in grid.boxes():
        window = Window(source, suspicious, box)
        reused, odds = window.best_stretch(REUSED, box.source, box.reused)
        grid.claim(reused if odds >= LEAST_SUMMARY_ODDS else box.reused)
        fits = _SHORTEST_SUMMARY <= len(reused) <= len(box.source) / _LEAST_COMPRESSION
        if fits and odds >= LEAST_SUMMARY_ODDS:
            yield Candidate(Box(box.source, reused), window, is_summary=True)
