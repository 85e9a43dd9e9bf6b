"""The zip of XML files that a docx, a pptx, an odt or an EPUB is."""

import posixpath
from dataclasses import dataclass
from urllib.parse import unquote

from handshift.readers.source import limits
from handshift.readers.source.markup import Element, parse_xml
from handshift.zips import Zip, ZipError


@dataclass(slots=True)
class _Spent:
    size: int = 0
    tags: int = 0
    entries: int = 0


class Package:
    """Unpacks only the parts that are asked for, within one budget of bytes and tags.

    A package `inside` another draws on the outer one's budget.
    """

    def __init__(self, data: bytes, kind: str, inside: "Package | None" = None) -> None:
        self._kind = kind
        self._spent: _Spent = inside._spent if inside else _Spent()
        try:
            self._archive = Zip(data, limits.PARTS - self._spent.entries)
        except ZipError as error:
            if error.fault == "too many":
                raise limits.too_large(limits.PARTS, "files inside it") from error
            raise limits.damaged(kind) from error
        self._spent.entries += len(self._archive.entries)
        self._entries = {_folded(each.filename): each for each in self._archive.entries}

    def __contains__(self, name: str) -> bool:
        return _folded(name) in self._entries

    def content(self, name: str) -> bytes | None:
        """A part's bytes, or None if there is no such part."""
        entry = self._entries.get(_folded(name))
        if entry is None:
            return None
        spent = self._spent
        spent.size += entry.file_size
        limits.check(spent.size, limits.UNPACKED_BYTES, "bytes unpacked", limits.SAVE_AS_TEXT)
        try:
            content = self._archive.read(entry)
        except ZipError as error:
            raise limits.damaged(self._kind) from error
        spent.tags += content.count(b"<")
        limits.check(spent.tags, limits.TAGS, "tags", limits.SAVE_AS_TEXT)
        return content

    def part(self, name: str) -> Element | None:
        """The root of an XML part, or None if there is no such part."""
        content = self.content(name)
        return None if content is None else parse_xml(content, self._kind)


def resolve(part: str, address: str) -> str:
    """The name of the part that an address in `part` leads to."""
    path = posixpath.join(posixpath.dirname(part), address.partition("#")[0])
    return _folded(posixpath.normpath(path).lstrip("/"))


def _folded(name: str) -> str:
    """Programs differ in the case, the slashes and the escapes that they give one part's name."""
    return unquote(name).replace("\\", "/").lower()
