"""Translated passages, found and compared sentence by sentence."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.edits import Link, Step, as_edit, unlinked_runs
from handshift.reuse.embeddings import embed, encoder
from handshift.reuse.excerpt import Excerpt
from handshift.reuse.prepared import Prepared
from handshift.reuse.result import Comparison
from handshift.reuse.runs import Box, overlap
from handshift.text.document import Span
from handshift.text.words import LINE, LOWER, PAUSE, STOP

#: Cosines: below the first, sentences are not linked; above the second, a link counts for a
#: passage, and below it, against. Sentences on one topic often lie between the two.
LEAST_COSINE, TRANSLATION_COSINE = 0.5, 0.72
#: The sum, over a passage's words, of their sentence's cosine above `TRANSLATION_COSINE`.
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
    chains: list[list[tuple[Link, float]]] = []
    for link, cosine in _sentence_links(old, new):
        last = chains[-1][-1][0] if chains else None
        if not last or (
            overlap(last.source, link.source) < -_SOURCE_GAP
            or overlap(last.reused, link.reused) < -_REUSED_GAP
        ):
            chains.append([])
        words = min(len(old.words(link.source)), len(new.words(link.reused)), _MOST_WORDS)
        chains[-1].append((link, words * (cosine - TRANSLATION_COSINE)))
    for chain in chains:
        sure = [number for number, (_, evidence) in enumerate(chain) if evidence > 0]
        if sum(chain[number][1] for number in sure) < LEAST_EVIDENCE:
            continue
        links = [link for link, _ in chain[sure[0] : sure[-1] + 1]]
        original = range(min(k.source.start for k in links), max(k.source.stop for k in links))
        reused = new.words(range(links[0].reused.start, links[-1].reused.stop))
        part = slice(reused.start, reused.stop)
        is_function_word = ~suspicious.is_keyword[part]
        if common[part][is_function_word].sum() <= _SAME_LANGUAGE * is_function_word.sum():
            yield Box(old.words(original), reused)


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


def _sentence_links(old: _Sentences, new: _Sentences) -> list[tuple[Link, float]]:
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
