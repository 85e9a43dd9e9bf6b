"""From the anchors in drafts to the places of tracked changes and comments."""

from collections.abc import Iterator
from itertools import accumulate

from handshift.readers.layout.drafts import Anchor, Draft, Tracked
from handshift.readers.layout.revisions import printing


def tracked_in(drafts: list[Draft]) -> Tracked | None:
    if not any(draft.anchors for draft in drafts):
        return None
    texts = [printing(draft.text) for draft in drafts]
    revisions = []
    for draft, end in zip(drafts, accumulate(map(len, texts)), strict=True):
        for revision, is_end, back in draft.anchors:
            if is_end:
                revision.end = end - back
            elif revision.kind:
                revision.start = end - back
                revisions.append(revision)
    for revision in revisions:
        revision.end = max(revision.start, revision.end)
    return Tracked(revisions, "".join(texts))


def anchors_in_row(cells: list[list[Draft]]) -> Iterator[Anchor]:
    after = 0
    for cell in reversed(cells):
        for draft in reversed(cell):
            yield from (each._replace(back=each.back + after) for each in draft.anchors)
            after += len(printing(draft.text))
        after += len("|")
