"""Passages from a source that repeats itself.

Seeds and exact runs try only a phrase's first few places in the source. So a copy of a refrain that
is sung forty times is traced to its first few singings, as if the rest had been added or moved.
"""

from handshift.reuse.compare.backbone import runs_in_order
from handshift.reuse.locate.selection import Found
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box

#: A passage is tried if it is this much longer than its source, which then must have this share.
_LEAST_GROWTH, _LEAST_IN_ORDER = 1.1, 0.7
_SHORTEST_RUN = 3


def with_repeats(found: Found, source: Prepared, suspicious: Prepared) -> Found:
    """The passage with as much more of its source as it follows in order."""
    old, new = found.box
    if found.kind != "edited" or len(new) < _LEAST_GROWTH * len(old):
        return found
    ahead = source.words.keys[old.start : old.start + len(new)]
    boxes = runs_in_order(ahead, suspicious.words.keys[new.start : new.stop])
    runs = [box.source for box in boxes if len(box.source) >= _SHORTEST_RUN]
    beyond = sum(len(run) for run in runs if run.stop > len(old))
    if not beyond or beyond < _LEAST_IN_ORDER * (len(new) - len(old)):
        return found
    return found._replace(box=Box(range(old.start, old.start + runs[-1].stop), new))
