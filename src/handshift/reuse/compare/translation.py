"""Translated passages, found and compared sentence by sentence."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.compare.edits import Link, Step, as_edit, unlinked_runs
from handshift.reuse.compare.excerpt import Excerpt
from handshift.reuse.matching.embeddings import embed, encoder
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box, overlap
from handshift.reuse.result import Comparison
from handshift.spans import Span
from handshift.text.words import LINE, LOWER, PAUSE, STOP

Scored = tuple[Link, float]

#: Below this cosine, sentences are not linked.
LEAST_COSINE = 0.5
#: What a shared topic can give one sentence, and sentences that follow each other in both texts.
COSINE_ALONE, COSINE_IN_STEP = 0.72, 0.64
#: What a passage needs, in words times cosine above those.
LEAST_EVIDENCE = 2.0
#: One sentence gives no more than this many words' worth, however long it is.
_MOST_WORDS = 25
#: How many sentences a passage may skip in the source, and in the translation.
_SOURCE_GAP, _REUSED_GAP = 3, 1
_RIVALS, _BATCH = 3, 512
_SAME_LANGUAGE = 0.6
_WRAPPED_LINE = range(45, 101)


class _Sentences:
    def __init__(self, excerpt: Excerpt) -> None:
        words = excerpt.words
        opens = excerpt.opens_sentence.copy()
        # A heading or a list item ends with its line; a hard-wrapped line goes on.
        lines = np.flatnonzero(words.gaps & LINE)
        widths = np.diff(words.starts[lines], prepend=words.starts[:1])
        is_wrap = np.isin(widths, _WRAPPED_LINE) & (words.gaps[lines] & (STOP | PAUSE) == 0)
        opens[lines[~is_wrap & (words.initials[lines] & LOWER == 0)]] = True
        self.bounds = np.append(np.flatnonzero(opens), len(words))
        self.sizes = np.diff(self.bounds)
        self.vectors = embed([excerpt.plain_text(range(*pair)) for pair in pairwise(self.bounds)])

    def words(self, sentences: range) -> range:
        return range(self.bounds[sentences.start], self.bounds[sentences.stop])

    def vector(self, sentences: range) -> Floats:
        part = slice(sentences.start, sentences.stop)
        total = self.sizes[part] @ self.vectors[part]
        return np.asarray(total / np.linalg.norm(total))


def translated_boxes(source: Prepared, suspicious: Prepared) -> Iterator[Box]:
    """Runs of linked sentences that are close in both texts, and in different languages."""
    encoder()
    if not len(source) or not len(suspicious):
        return
    old, new = (_Sentences(Excerpt(text, Span(0, len(text.text)))) for text in (source, suspicious))
    common = np.isin(suspicious.words.keys, source.words.keys)
    for chain in _chains(_sentence_links(old, new)):
        evidence = _evidence(chain, old, new)
        sure = np.flatnonzero(evidence > 0)
        if evidence[sure].sum() < LEAST_EVIDENCE:
            continue
        links = [link for link, _ in chain[sure[0] : sure[-1] + 1]]
        original = range(min(k.source.start for k in links), max(k.source.stop for k in links))
        reused = new.words(range(links[0].reused.start, links[-1].reused.stop))
        part = slice(reused.start, reused.stop)
        is_function_word = ~suspicious.is_keyword[part]
        if common[part][is_function_word].sum() <= _SAME_LANGUAGE * is_function_word.sum():
            yield Box(old.words(original), reused)


def _chains(links: list[Scored]) -> list[list[Scored]]:
    chains: list[list[Scored]] = []
    for scored in links:
        gaps = [-shared for shared in map(overlap, chains[-1][-1][0], scored[0])] if chains else []
        if not gaps or gaps[0] > _SOURCE_GAP or gaps[1] > _REUSED_GAP:
            chains.append([])
        chains[-1].append(scored)
    return chains


def _evidence(chain: list[Scored], old: _Sentences, new: _Sentences) -> Floats:
    """Each link's words, times how far its cosine passes what a shared topic would give."""
    links, cosines = zip(*chain, strict=True)
    follows = [
        (one.source.stop, one.reused.stop) == (other.source.start, other.reused.start)
        for one, other in pairwise(links)
    ]
    in_step = np.array([False, *follows]) | np.array([*follows, False])
    sizes = [min(len(old.words(k.source)), len(new.words(k.reused)), _MOST_WORDS) for k in links]
    return np.asarray(sizes * (cosines - np.where(in_step, COSINE_IN_STEP, COSINE_ALONE)))


def compare_translation(source: Excerpt, reused: Excerpt) -> Comparison:
    """Linked sentences are replacements; the rest were added or deleted."""
    encoder()
    links, total = [], 0.0
    if len(source) and len(reused):
        old, new = _Sentences(source), _Sentences(reused)
        for link, cosine in _sentence_links(old, new):
            links.append(Link(old.words(link.source), new.words(link.reused)))
            total += cosine * len(links[-1].reused)
    steps = [Step("replace", *link) for link in links]
    steps += [
        Step("add", range(0), run) for run in unlinked_runs(len(reused), [k.reused for k in links])
    ]
    steps.sort(key=lambda step: step.reused.start)
    steps += [
        Step("delete", run, range(0))
        for run in unlinked_runs(len(source), [k.source for k in links])
    ]
    edits = tuple(as_edit(step, source, reused) for step in steps)
    return Comparison(edits, disguises=reused.disguises(), similarity=total / max(1, len(reused)))


def _sentence_links(old: _Sentences, new: _Sentences) -> list[Scored]:
    """One to one, likeliest first; then a free neighbour joins a link that it improves."""
    choices = []
    for first in range(0, len(new.vectors), _BATCH):
        cosines = new.vectors[first : first + _BATCH] @ old.vectors.T
        nearest = np.argpartition(-cosines, min(_RIVALS, len(old.vectors)) - 1)[:, :_RIVALS]
        for row, columns in enumerate(nearest.tolist()):
            choices += [(-float(cosines[row, column]), first + row, column) for column in columns]
    free = [set(range(len(side.vectors))) for side in (old, new)]
    links = []
    for cosine, row, column in sorted(choices):
        if -cosine >= LEAST_COSINE and column in free[0] and row in free[1]:
            free[0].remove(column)
            free[1].remove(row)
            links.append(Link(range(column, column + 1), range(row, row + 1)))

    def cosine_of(link: Link) -> float:
        return min(1.0, float(old.vector(link.source) @ new.vector(link.reused)))

    for number in range(len(links)):
        for side, step in ((0, -1), (0, 1), (1, -1), (1, 1)):
            parts = list(links[number])
            start, stop = parts[side].start, parts[side].stop
            neighbour = start - 1 if step < 0 else stop
            parts[side] = range(min(start, neighbour), max(stop, neighbour + 1))
            if (
                neighbour in free[side]
                and cosine_of(Link(*parts)) > cosine_of(links[number]) + 0.02
            ):
                free[side].remove(neighbour)
                links[number] = Link(*parts)
    return [(link, cosine_of(link)) for link in sorted(links, key=lambda link: link.reused.start)]
