"""The bullets and labels of list items, which word processors keep outside the text."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from handshift.readers.layout import cues
from handshift.readers.layout.drafts import Draft

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_NEXT_ROMAN = dict(pairwise(_ROMAN))


class Marker(NamedTuple):
    """`end` is where the text starts after it. `counts` says that it is one of a series."""

    end: int = 0
    is_bullet: bool = False
    counts: bool = False


def find_markers(drafts: Sequence[Draft]) -> list[Marker]:
    """A marker for each draft. Numbers, letters and numerals count apart, so lists may nest."""
    markers = [Marker()] * len(drafts)
    awaited: dict[str, int] = {}
    for place, draft in enumerate(drafts):
        if not (found := cues.MARKER.match(draft.text)) or found.end() == len(draft.text):
            continue
        label = found[1]
        before = awaited.pop(label, None)
        markers[place] = Marker(found.end(), not label, before is not None)
        if before is not None:
            markers[before] = markers[before]._replace(counts=True)
        if label:
            awaited.update(dict.fromkeys(_successors(label), place))
    return markers


def _successors(label: str) -> list[str]:
    if label.isdecimal():
        return [str(int(label) + 1)]
    return [_NEXT_ROMAN.get(label, ""), chr(ord(label) + 1) if len(label) == 1 else ""]


def settle_item(draft: Draft, marker: Marker) -> None:
    """Take the marker off a paragraph of the body, and set it aside if it is a mere entry."""
    if marker.is_bullet or marker.counts:
        draft.text, draft.listed = draft.text[marker.end :], True
    if draft.listed and cues.length(draft.text) < cues.SHORTEST_CLAUSE:
        draft.role = None if cues.is_punctuated(draft.text) else "list"
