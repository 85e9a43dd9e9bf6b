"""A stored document: whose it is, where it came from, and its text as it was read."""

import json
import zlib
from dataclasses import asdict, astuple, dataclass, field
from typing import NamedTuple

import numpy as np

from handshift.errors import HandshiftError
from handshift.reuse.documents import prepare_document
from handshift.reuse.matching.fingerprints import Fingerprints, fingerprint, scheme
from handshift.store.database import Database
from handshift.text.document import Document, Paragraph, Properties, Section


class Student(NamedTuple):
    #: The same in every download that has this student, such as `canvas:340930`.
    key: str
    name: str
    #: Differs from one assignment to the next. Empty where the names do not tell.
    assignment: str = ""


class Packed(NamedTuple):
    """A document in the form in which it is stored and sent to workers."""

    name: str
    content: bytes

    def unpack(self) -> Document:
        stored = json.loads(zlib.decompress(self.content))
        text, properties = stored["text"], stored.get("properties")
        return Document(
            text,
            tuple(
                Paragraph(text[start:end], start, end, role, page)
                for start, end, role, page in stored["paragraphs"]
            ),
            self.name,
            tuple(stored["warnings"]),
            # Version 1 stored none of these.
            tuple(Section(*section) for section in stored.get("sections", ())),
            Properties(**properties) if properties else None,
            tuple(stored.get("doubtful_pages", ())),
        )


class Content(NamedTuple):
    """All that is stored of a document's text."""

    packed: bytes
    fingerprints: bytes
    words: int

    @classmethod
    def of(cls, document: Document) -> "Content":
        stored = {
            "text": document.text,
            "paragraphs": [(p.start, p.end, p.role, p.page) for p in document.paragraphs],
            "warnings": document.warnings,
            "sections": [astuple(section) for section in document.sections],
            "properties": document.properties and asdict(document.properties),
            "doubtful_pages": document.doubtful_pages,
        }
        words = prepare_document(document).words
        packed = zlib.compress(json.dumps(stored).encode())
        return cls(packed, fingerprint(words).astype("<u4").tobytes(), len(words))


@dataclass(frozen=True, slots=True)
class Entry:
    """`name` is the path as the user gave it, and `path` the real one. Neither need be unique."""

    database: Database = field(repr=False)
    id: int
    path: str
    name: str
    #: The SHA-256 of the file.
    digest: str
    student: Student | None
    #: The day, as in `2026-04-17`. Version 1 did not record it.
    added: str | None
    #: Whether it stays whatever becomes of its file.
    kept: bool
    words: int | None
    reader: str
    scheme: str

    def packed(self) -> Packed:
        return Packed(self.name, self._stored("content"))

    def document(self) -> Document:
        with self.database.explaining_errors():
            return self.packed().unpack()

    def fingerprints(self) -> Fingerprints:
        if self.scheme != scheme():
            return fingerprint(prepare_document(self.document()).words)
        with self.database.explaining_errors():
            return np.frombuffer(self._stored("fingerprints"), "<u4")

    def _stored(self, column: str) -> bytes:
        value = self.database.value(f"SELECT {column} FROM contents WHERE id = ?", self.id)
        if value is None:
            raise HandshiftError(f"{self.name}: another run took it out of the index. Run again.")
        return bytes(value)
