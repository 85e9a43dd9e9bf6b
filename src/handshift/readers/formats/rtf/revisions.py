"""RTF's tracked changes and comments."""

import re

from handshift.readers.formats.collector import Collector
from handshift.readers.formats.properties import draft_revision
from handshift.readers.formats.rtf.groups import Group
from handshift.readers.layout.drafts import DraftRevision
from handshift.text.document import COMMENT, DELETION

#: The groups that hold no text of the document's, and that `Revisions.take` wants.
GROUPS = frozenset(b"revtbl atrfstart atrfend atnauthor annotation".split())
_CODE = re.compile(
    rb"\{\\\*[^{}]*\}|\\u(-?\d{1,5}) ?(?:\\'..|[^\\{}])?|((?:\\'[0-9a-fA-F]{2})+|[^\\{}\r\n]+)"
    rb"|\\([a-zA-Z]{1,32})(?:-?\d{1,10})? ?"
)
_FIELD = re.compile(rb"\\(atnref|atndate) (-?\d{1,10})")


class Revisions:
    def __init__(self, collector: Collector, encoding: str) -> None:
        self._collector, self._encoding = collector, encoding
        self._names: list[str] = []
        self._commenter = ""
        self._ranges: dict[bytes, DraftRevision] = {}

    def take(self, word: bytes, content: bytes) -> None:
        """A comment's range comes first, then its author, and then the comment."""
        if word == b"revtbl":
            self._names = self._plain(content).split(";")
        elif word == b"atnauthor":
            self._commenter = self._plain(content)
        elif word == b"atrfstart":
            self._ranges[content.strip()] = blank = DraftRevision("", None, None)
            self._collector.start_revision(blank)
        elif word == b"atrfend":
            if content.strip() in self._ranges:
                self._collector.end_revision(self._ranges[content.strip()])
        else:
            fields = dict(_FIELD.findall(content))
            date = _date(int(fields.get(b"atndate", 0)))
            found = draft_revision(COMMENT, self._commenter, date, self._plain(content))
            if fields.get(b"atnref") in self._ranges:
                blank = self._ranges.pop(fields[b"atnref"])
                blank.kind, blank.author, blank.date = found.kind, found.author, found.date
                blank.text = found.text
            else:
                self._collector.start_revision(found)

    def start(self, group: Group, text: str) -> DraftRevision:
        """The change that this text of a group is part of."""
        is_deleted = group.change == DELETION
        number, time = group.deleted_by if is_deleted else group.changed_by
        name = self._names[number] if 0 <= number < len(self._names) else ""
        revision = draft_revision(group.change, name, _date(time), text * is_deleted)
        self._collector.start_revision(revision)
        return revision

    def _plain(self, content: bytes) -> str:
        text = "".join(
            chr(int(code) & 0xFFFF)
            if code
            else _unescaped(plain).decode(self._encoding, "replace")
            + " " * (word in (b"par", b"line", b"tab"))
            for code, plain, word in _CODE.findall(content)
        )
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(text: bytes) -> bytes:
    return bytes.fromhex(text.replace(b"\\'", b"").decode()) if text.startswith(b"\\") else text


def _date(packed: int) -> str:
    """Word packs the minute, the hour, the day, the month and the year into one number."""
    day = f"{1900 + (packed >> 20 & 511)}-{packed >> 16 & 15:02}-{packed >> 11 & 31:02}"
    return f"{day}T{packed >> 6 & 31:02}:{packed & 63:02}"
