"""Which words stand for each other.

Long exact runs are linked as they stand. The model links the rest, a tile at a time, so that the
work grows with the passages and not with their product. Last, words in the same slot are linked.
"""

from collections.abc import Iterable

import numpy as np

from handshift.reuse.compare.edits import Link
from handshift.reuse.compare.excerpt import Excerpt
from handshift.reuse.compare.link_features import LinkGrid, Pairs
from handshift.reuse.compare.link_model import shipped_link_model
from handshift.reuse.compare.links import Links
from handshift.reuse.compare.tiles import tiles
from handshift.reuse.matching.runs import exact_runs

SURE_RUN = 8
#: Passages with up to this many pairs of words go to the model whole.
MOST_PAIRS = 40_000


def link_words(source: Excerpt, reused: Excerpt) -> list[Link]:
    """Links in the order of the reused words. No word is in two."""
    if np.array_equal(source.words.keys, reused.words.keys):
        return [Link(range(at, at + 1), range(at, at + 1)) for at in range(len(source))]
    links = Links(source, reused)
    runs = exact_runs(source.words.keys, reused.words.keys, SURE_RUN)
    for run in sorted(runs, key=lambda run: -len(run.reused)):
        if 2 * sum(links.by_source[at] is None for at in run.source) > len(run.source):
            for old, new in zip(*run, strict=True):
                links.add(old, new)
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
