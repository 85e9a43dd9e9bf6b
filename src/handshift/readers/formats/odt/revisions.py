"""OpenDocument's tracked changes and comments."""

from collections.abc import Iterator

from handshift.readers.formats.properties import draft_revision
from handshift.readers.layout.drafts import DraftRevision
from handshift.readers.source.markup import Element, attributes, local_name
from handshift.text.document import COMMENT, DELETION, INSERTION, MOVE

_GAPS = ("p", "h", "s", "tab", "line-break")
_NO_TEXT = ("change-info", "creator", "creator-initials", "sender-initials", "date", "annotation")


def tracked_changes(text: Element) -> dict[str, DraftRevision]:
    """By their ids. A move is stored as a deletion and an insertion, and given as one revision."""
    changes: dict[str, DraftRevision] = {}
    for region in text.iterfind("{*}tracked-changes/{*}changed-region"):
        for change in region.iterchildren("{*}insertion", "{*}deletion"):
            is_move = change.find("{*}change-info/{*}move-id") is not None
            if local_name(change.tag) == "insertion":
                found = _signed(change, "{*}change-info/", MOVE if is_move else INSERTION, "")
            elif not is_move:
                found = _signed(change, "{*}change-info/", DELETION, "".join(_pieces(change)))
            else:
                continue
            changes.setdefault(attributes(region).get("id", ""), found)
    return changes


def comment(annotation: Element) -> DraftRevision:
    return _signed(annotation, "", COMMENT, "".join(_pieces(annotation)))


def _signed(element: Element, path: str, kind: str, text: str) -> DraftRevision:
    author, date = (element.findtext(f"{path}{{*}}{tag}") or "" for tag in ("creator", "date"))
    return draft_revision(kind, author, date, text)


def _pieces(parent: Element) -> Iterator[str]:
    for child in parent:
        if (tag := local_name(child.tag)) not in _NO_TEXT:
            yield " " * (tag in _GAPS) + (child.text or "")
            yield from _pieces(child)
        yield child.tail or ""
