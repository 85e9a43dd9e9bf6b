"""Which words stand for each other.

Long exact runs are linked as they stand, those that keep the order first. The model links the rest,
a tile at a time, so that the work grows with the passages and not with their product. Last, words
in the same slot are linked. No word is said to have moved if all could have stayed in place.
"""

from collections.abc import Iterable

import numpy as np

from handshift.reuse.compare.backbone import needs_no_move, runs_in_order
from handshift.reuse.compare.edits import Link, edit_steps
from handshift.reuse.compare.excerpt import Excerpt
from handshift.reuse.compare.link_features import LinkGrid, Pairs
from handshift.reuse.compare.link_model import shipped_link_model
from handshift.reuse.compare.links import Links
from handshift.reuse.compare.tiles import tiles
from handshift.reuse.matching.runs import Box, exact_runs, overlap

SURE_RUN = 8
#: Passages with up to this many pairs of words go to the model whole.
MOST_PAIRS = 40_000
#: In a passage with more words than this, a short run is sure too if it closely follows another.
_CHAPTER_WORDS, _CLOSE_WORDS = 2000, 3


def link_words(source: Excerpt, reused: Excerpt) -> list[Link]:
    """Links in the order of the reused words. No word is in two."""
    keys = source.words.keys, reused.words.keys
    if np.array_equal(*keys):
        return [Link(range(at, at + 1), range(at, at + 1)) for at in range(len(source))]
    in_order = runs_in_order(*keys)
    links = _likeliest_links(source, reused, in_order)
    if needs_no_move(*keys) and _moves_a_word(source, reused, links):
        plain = Links(source, reused)
        plain.add_runs(in_order)
        plain.fill_slots()
        return plain.in_order()
    return links


def _likeliest_links(source: Excerpt, reused: Excerpt, in_order: list[Box]) -> list[Link]:
    links = Links(source, reused)
    links.add_runs(_sure(in_order, len(reused) > _CHAPTER_WORDS))
    anywhere = exact_runs(source.words.keys, reused.words.keys, SURE_RUN)
    for run in sorted(anywhere, key=lambda run: -len(run.reused)):
        if 2 * links.by_source[run.source.start : run.source.stop].count(None) > len(run.source):
            links.add_runs([run])
    if len(source) * len(reused) <= MOST_PAIRS:
        has_open_words = not all(links.by_source) and not all(links.by_reused)
        parts: Iterable[Pairs] = [(np.arange(len(source)), np.arange(len(reused)))] * has_open_words
    else:
        links.fill_even_gaps()
        parts = tiles(source, reused, links)
    for rows, columns in parts:
        model = shipped_link_model()
        beliefs = model.beliefs(LinkGrid(source, rows, reused, columns, model.paraphrases))
        links.add_likeliest(beliefs, rows, columns)
    links.fill_slots()
    return links.in_order()


def _sure(runs: list[Box], is_long: bool) -> list[Box]:
    """The runs that are long enough, alone or together with their close neighbours."""
    chains: list[list[Box]] = []
    for run in runs:
        if not (is_long and chains and min(map(overlap, chains[-1][-1], run)) >= -_CLOSE_WORDS):
            chains.append([])
        chains[-1].append(run)
    return [
        run
        for chain in chains
        if sum(len(run.reused) for run in chain) >= SURE_RUN
        for run in chain
    ]


def _moves_a_word(source: Excerpt, reused: Excerpt, links: list[Link]) -> bool:
    starts = [link.source.start for link in links]
    if starts == sorted(starts):
        return False
    return any(step.kind == "reorder" for step in edit_steps(source, reused, links))
