"""A document as every analysis sees it, whatever format it was saved in."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from handshift.summaries import short_repr

BODY = "body"
PARAGRAPH_BREAK = "\n\n"


class Block(NamedTuple):
    """A paragraph before it has a place in a document."""

    text: str
    role: str = BODY
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Paragraph:
    """`document.text[start:end] == text`.

    `role` is an open set: `body` is the author's own prose; the others include `title`, `heading`,
    `quotation`, `reference`, `note`, `table`, `caption` and `code`. `page` counts from 1.
    """

    text: str
    start: int
    end: int
    role: str = BODY
    page: int | None = None

    __repr__ = short_repr


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its paragraphs. `warnings` says what a reader should know, such as hidden text."""

    text: str
    paragraphs: tuple[Paragraph, ...]
    file: str | None = None
    warnings: tuple[str, ...] = ()

    __repr__ = short_repr

    @classmethod
    def from_blocks(
        cls, blocks: Iterable[Block], file: str | None = None, warnings: Iterable[str] = ()
    ) -> "Document":
        """Join the blocks with blank lines. Every block becomes a paragraph, even an empty one."""
        paragraphs = []
        start = 0
        for text, role, page in blocks:
            paragraphs.append(Paragraph(text, start, start + len(text), role, page))
            start += len(text) + len(PARAGRAPH_BREAK)
        whole = PARAGRAPH_BREAK.join(paragraph.text for paragraph in paragraphs)
        return cls(whole, tuple(paragraphs), file, tuple(warnings))

    @property
    def body(self) -> tuple[Paragraph, ...]:
        """The paragraphs of the author's own prose."""
        return tuple(paragraph for paragraph in self.paragraphs if paragraph.role == BODY)
