"""From linked words to an edit script.

The longest chain of links that is in order on both sides stays put, and whatever else is linked
has moved. Words without a link were added or deleted.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from handshift.reuse.compare.backbone import longest_rising
from handshift.reuse.compare.excerpt import Excerpt
from handshift.reuse.result import Edit, EditKind
from handshift.text.words import PAUSE, SPACE, STOP, SYMBOL, Indices


class Link(NamedTuple):
    """Neighbouring words that stand for each other; usually one on each side."""

    source: range
    reused: range


class Step(NamedTuple):
    """An edit in word numbers. The side that it lacks is empty."""

    kind: EditKind
    source: range
    reused: range


def edit_steps(source: Excerpt, reused: Excerpt, links: Sequence[Link]) -> list[Step]:
    """The script in the order of the reused words, given links in that order."""
    deletions = unlinked_runs(len(source), [link.source for link in links])[::-1]
    steps: list[Step] = []
    written = 0

    def catch_up(source_start: int, reused_start: int) -> None:
        while deletions and deletions[-1].start < source_start:
            steps.append(Step("delete", deletions.pop(), range(0)))
        if written < reused_start:
            steps.append(Step("add", range(0), range(written, reused_start)))

    for step, is_in_place in _linked_steps(source, reused, links):
        catch_up(step.source.start if is_in_place else 0, step.reused.start)
        written = step.reused.stop
        steps.append(step)
    catch_up(len(source), len(reused))
    return steps


def _linked_steps(
    source: Excerpt, reused: Excerpt, links: Sequence[Link]
) -> Iterator[tuple[Step, bool]]:
    """A step for each replacement and each run of equal words, and whether it stays in place."""
    rows = np.array([link.source.start for link in links], np.intp)
    columns = np.array([link.reused.start for link in links], np.intp)
    in_place = np.zeros(len(links), bool)
    in_place[list(longest_rising(rows.tolist()))] = True
    before, after = source.forms, reused.forms
    same = np.array([before[a.start : a.stop] == after[b.start : b.stop] for a, b in links], bool)
    goes_on = (
        same[:-1] & same[1:] & (in_place[:-1] == in_place[1:])
        & (np.diff(rows) == 1) & (np.diff(columns) == 1)
        & (_separators(source)[rows[1:]] == _separators(reused)[columns[1:]])
    )  # fmt: skip
    bounds = [0, *((~goes_on).nonzero()[0] + 1).tolist(), len(links)] if links else []
    for first, stop in pairwise(bounds):
        old, new = (
            range(a.start, b.stop) for a, b in zip(links[first], links[stop - 1], strict=True)
        )
        kind: EditKind = "replace" if not same[first] else "keep" if in_place[first] else "reorder"
        yield Step(kind, old, new), bool(in_place[first])


def as_edit(step: Step, source: Excerpt, reused: Excerpt) -> Edit:
    return Edit(
        step.kind,
        source.words.span(step.source.start, step.source.stop) if step.source else None,
        reused.words.span(step.reused.start, step.reused.stop) if step.reused else None,
    )


def links_of(edits: Iterable[Edit], source: Excerpt, reused: Excerpt) -> list[Link]:
    """Those links of a longer passage's script that lie inside a part of it."""
    links = []
    for edit in edits:
        if edit.source and edit.reused:
            old = range(len(source))[source.words.within(edit.source)]
            new = range(len(reused))[reused.words.within(edit.reused)]
            if edit.kind == "replace":
                links += [Link(old, new)] if old and new else []
                continue
            # A run may be cut by the part's start, and then it is its end that both sides have.
            size, is_cut = min(len(old), len(new)), edit.reused.start < reused.span.start
            first = (old.stop - size, new.stop - size) if is_cut else (old.start, new.start)
            links += [
                Link(
                    range(first[0] + at, first[0] + at + 1), range(first[1] + at, first[1] + at + 1)
                )
                for at in range(size)
            ]
    return links


def _separators(excerpt: Excerpt) -> Indices:
    """What stands before each word. A run ends where this differs, so its sides read alike."""
    gaps = excerpt.words.gaps
    return np.asarray((gaps & SPACE) + 2 * (gaps & (STOP | PAUSE | SYMBOL) != 0))


def unlinked_runs(count: int, linked: list[range]) -> list[range]:
    runs, done = [], 0
    for part in sorted([*linked, range(count, count)], key=lambda part: part.start):
        if done < part.start:
            runs.append(range(done, part.start))
        done = part.stop
    return runs
