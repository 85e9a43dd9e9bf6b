"""From overlapping candidates and exact runs to passages that do not overlap."""

from collections.abc import Iterable
from typing import NamedTuple

from handshift.reuse.matching.runs import Box, overlap
from handshift.reuse.result import PassageKind

#: Pieces no farther apart than this, in both texts, are one passage.
LONGEST_GAP = 20


class Found(NamedTuple):
    box: Box
    kind: PassageKind


def without_overlaps(best_first: Iterable[Found], length: int) -> list[Found]:
    """Keep what is not mostly taken already, joining what meets in both texts."""
    taken = bytearray(length)
    kept = []
    for found in best_first:
        words = found.box.reused
        if found.kind == "verbatim" or 2 * taken.count(1, words.start, words.stop) < len(words):
            taken[words.start : words.stop] = b"\1" * len(words)
            kept.append(found)
    passages: list[Found] = []
    for found in sorted(kept, key=lambda found: (found.box.reused.start, -found.box.reused.stop)):
        last = passages[-1] if passages else None
        if last and found.box.reused.stop <= last.box.reused.stop:
            continue
        if last and _continues(last, found):
            box = Box(*map(_hull, last.box, found.box))
            passages[-1] = Found(
                box, "summary" if "summary" in (last.kind, found.kind) else "edited"
            )
        elif last and overlap(last.box.reused, found.box.reused) > 0:
            passages[-1:] = _parted(last, found)
        else:
            passages.append(found)
    return passages


def _continues(one: Found, other: Found) -> bool:
    source, reused = map(overlap, one.box, other.box)
    if one.kind == other.kind == "verbatim":
        # The same words copied twice are two passages.
        return 0 >= source >= -LONGEST_GAP and reused >= -LONGEST_GAP
    if "summary" in (one.kind, other.kind) and one.kind != other.kind:
        return reused > 0 and source > 0
    return min(source, reused) >= -LONGEST_GAP


def _hull(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))


def _parted(first: Found, second: Found) -> list[Found]:
    """Give the words that two neighbours share to one of them; an exact run keeps its own."""
    old, new = first.box.reused, second.box.reused
    if second.kind == "verbatim" and first.kind != "verbatim":
        return [first._replace(box=Box(first.box.source, range(old.start, new.start))), second]
    shared = old.stop - new.start
    source = second.box.source[shared:] if second.kind == "verbatim" else second.box.source
    return [first, second._replace(box=Box(source, new[shared:]))]
