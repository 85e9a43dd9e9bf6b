"""The zip of XML files that a docx or an odt is."""

import io
import zipfile
import zlib
from functools import lru_cache
from typing import TypeAlias

from lxml import etree

from handshift.readers.source import limits
from handshift.readers.source.limits import UnreadableError

Element: TypeAlias = etree._Element

_MOST_ENTRIES = 20_000
# zipfile answers a damaged archive with any of these.
_ZIP_ERRORS = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError,
)  # fmt: skip


class Package:
    """Unpacks only the parts that are asked for, within one budget of bytes and tags."""

    def __init__(self, data: bytes, kind: str) -> None:
        self._kind = kind
        self._bytes = self._tags = 0
        limits.check(data.count(b"PK\x01\x02"), _MOST_ENTRIES, "files inside it")
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS as error:
            raise limits.damaged(kind) from error

    def part(self, name: str) -> Element | None:
        """The root of an XML part, or None if there is no such part."""
        try:
            entry = self._archive.getinfo(name)
        except KeyError:
            return None
        self._bytes += entry.file_size
        limits.check(self._bytes, limits.UNPACKED_BYTES, "bytes unpacked", limits.SAVE_AS_TEXT)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise limits.damaged(self._kind)  # zipfile unpacks other methods without a bound.
        try:
            with self._archive.open(entry) as stream:
                content = stream.read(entry.file_size + 1)
        except _ZIP_ERRORS as error:
            raise limits.damaged(self._kind) from error
        self._tags += content.count(b"<")
        limits.check(self._tags, limits.TAGS, "tags", limits.SAVE_AS_TEXT)
        return self._parse(content)

    def _parse(self, content: bytes) -> Element:
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(content, parser)
        except etree.XMLSyntaxError as error:
            if "depth" in str(error):
                limits.check_nesting(limits.NESTING + 1)
            if "too long" in str(error) or "XML_PARSE_HUGE" in str(error):
                limits.check(len(content), 10_000_000, "bytes in one run of text")
            raise limits.damaged(self._kind) from error
        if root.getroottree().docinfo.internalDTD is not None:
            raise UnreadableError("declares XML entities, which are not read. Save a new copy.")
        limits.check(sum(1 for _ in root.iter("{*}p")), limits.PARAGRAPHS, "paragraphs")
        return root


@lru_cache(maxsize=1024)
def local_name(qualified: str) -> str:
    """A tag without its namespace, which differs between the editions of a format."""
    return qualified.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local_name(str(name)): str(value) for name, value in element.items()}
