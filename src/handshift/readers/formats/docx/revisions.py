"""Word's tracked changes and comments."""

from contextlib import suppress
from functools import cached_property

from handshift.readers.formats.collector import Collector
from handshift.readers.formats.docx.relationships import Relationships
from handshift.readers.formats.properties import draft_revision
from handshift.readers.layout.drafts import DraftRevision
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.markup import Element, attributes, local_name
from handshift.text.document import COMMENT

_GAPS = ("p", "tab", "br", "cr")


def revision_of(element: Element, kind: str, text: str = "") -> DraftRevision:
    about = attributes(element)
    return draft_revision(kind, about.get("author", ""), about.get("date", ""), text)


def words_in(element: Element) -> str:
    """The text of a deletion or a comment."""
    pieces = element.iter("{*}t", "{*}delText", *("{*}" + tag for tag in _GAPS))
    return "".join(" " if local_name(each.tag) in _GAPS else each.text or "" for each in pieces)


class Comments:
    """Each is placed once: on its range, or where its reference stands if it has none."""

    def __init__(self, related: Relationships, collector: Collector) -> None:
        self._related = related
        self._collector = collector
        self._open: dict[str, DraftRevision] = {}

    def place(self, mark: Element) -> None:
        identifier = attributes(mark).get("id", "")
        if (comment := self._unplaced.pop(identifier, None)) is not None:
            self._open[identifier] = revision_of(comment, COMMENT, words_in(comment))
            self._collector.start_revision(self._open[identifier])
        if local_name(mark.tag) != "commentRangeStart" and identifier in self._open:
            self._collector.end_revision(self._open.pop(identifier))

    @cached_property
    def _unplaced(self) -> dict[str, Element]:
        with suppress(UnreadableError):  # Damage here is no reason to refuse the text.
            if (part := self._related.part("comments")) is not None:
                return {attributes(each).get("id", ""): each for each in part}
        return {}
