"""From linked words to an edit script.

The longest chain of links that is in order on both sides stays put, and whatever else is linked
has moved. Words without a link were added or deleted.
"""

from collections.abc import Sequence
from typing import NamedTuple

from handshift.reuse.compare.backbone import longest_rising
from handshift.reuse.compare.excerpt import Excerpt
from handshift.reuse.result import Edit, EditKind
from handshift.text.words import PAUSE, SPACE, STOP, SYMBOL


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
    in_place = longest_rising([link.source.start for link in links])
    deletions = unlinked_runs(len(source), [link.source for link in links])[::-1]
    joins = _separators(source), _separators(reused)
    steps: list[Step] = []
    written = 0

    def catch_up(source_start: int, reused_start: int) -> None:
        while deletions and deletions[-1].start < source_start:
            steps.append(Step("delete", deletions.pop(), range(0)))
        if written < reused_start:
            steps.append(Step("add", range(0), range(written, reused_start)))

    for number, (old, new) in enumerate(links):
        catch_up(old.start if number in in_place else 0, new.start)
        written = new.stop
        same = source.forms[old.start : old.stop] == reused.forms[new.start : new.stop]
        kind: EditKind = "replace" if not same else "keep" if number in in_place else "reorder"
        last = steps[-1] if steps else None
        if (
            same
            and last
            and (last.kind, last.source.stop) == (kind, old.start)
            and joins[0][old.start] == joins[1][new.start]
        ):
            old, new = range(last.source.start, old.stop), range(last.reused.start, new.stop)
            steps.pop()
        steps.append(Step(kind, old, new))
    catch_up(len(source), len(reused))
    return steps


def as_edit(step: Step, source: Excerpt, reused: Excerpt) -> Edit:
    return Edit(
        step.kind,
        source.words.span(step.source.start, step.source.stop) if step.source else None,
        reused.words.span(step.reused.start, step.reused.stop) if step.reused else None,
    )


def _separators(excerpt: Excerpt) -> list[int]:
    """What stands before each word. A run ends where this differs, so its sides read alike."""
    gaps = excerpt.words.gaps
    return list(((gaps & SPACE) + 2 * (gaps & (STOP | PAUSE | SYMBOL) != 0)).tolist())


def unlinked_runs(count: int, linked: list[range]) -> list[range]:
    runs, done = [], 0
    for part in sorted([*linked, range(count, count)], key=lambda part: part.start):
        if done < part.start:
            runs.append(range(done, part.start))
        done = part.stop
    return runs
