"""Runs of formatted text gathered into drafts, in the same way for every marked-up format."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from handshift.readers.formats.plain import unwrap
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import LOWER, RAISE, SMALLEST_LEGIBLE, Draft, Extraction
from handshift.readers.source import limits

_STYLE_ROLES = {
    "contents": r"toc ?\d|contents \d|table of (?:figures|authorities)|index \d",
    "reference": r"bibliograph.*|references?(?: (?:list|entry|item))?|works cited|end ?note bibl.*",
    "heading": r"heading.*|.* heading",
    "title": r"(?:sub)?title|authors?|date|byline",
    "quotation": r"(?:intense |block ?|long )?quot(?:e|ations?)|block text|epigraph|extract",
    "caption": r"(?:.* )?caption",
    "note": r"(?:foot|end)note(?: text)?",
    "code": r"(?:source )?code(?: block)?|html preformatted|preformatted text|verbatim",
}
_REFERENCE_FIELD = re.compile(
    r"\s*(?:BIBLIOGRAPHY|(?:ADDIN )?(?:ZOTERO_BIBL|EN\.REFLIST|Mendeley Bib))"
)
_MONOSPACE = re.compile(
    r"mono(?!type)|nimbusmon|courier|consol|menlo|monaco|cmtt|sftt", re.IGNORECASE
)
_NEW_PARAGRAPH = re.compile(r"\n\s*\n|\n\t")
_LONG_LINE = 200


class Look(NamedTuple):
    """How a run of text appears. `size` is in points, and 0 where unknown."""

    size: float = 0
    bold: bool = False
    raised: bool = False
    monospace: bool = False
    hidden: bool = False
    white: bool = False
    shaded: bool = False  # White on a coloured ground can be seen.

    def updated(self, properties: Mapping[str, Any]) -> "Look":
        """This look, changed by those of the properties that concern it."""
        changes = {name: properties[name] for name in self._fields if name in properties}
        return self._replace(**changes) if changes else self


class Layout(NamedTuple):
    """How a paragraph is set. `indent` is in points, and leaves out a first line's own."""

    role: str | None = None
    indent: float = 0
    centred: bool = False
    listed: bool = False


@dataclass(slots=True)
class _Story:
    """A run of paragraphs being read: the main text, or a cell or note inside it."""

    drafts: list[Draft] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    looks: Counter[Look] = field(default_factory=Counter)
    attached: list[Draft] = field(default_factory=list)


def role_of_style(name: str) -> str | None:
    matching = (role for role, names in _STYLE_ROLES.items() if re.fullmatch(names, name.lower()))
    return next(matching, None)


def role_of_field(instruction: str) -> str | None:
    """The role of what Word, Zotero, Mendeley or EndNote generates for this instruction."""
    if _REFERENCE_FIELD.match(instruction):
        return "reference"
    return "contents" if instruction.lstrip().startswith(("TOC ", "INDEX ")) else None


def is_monospace(font: str) -> bool:
    return bool(_MONOSPACE.search(font))


def is_white(colour: str) -> bool:
    """Whether a colour in six hexadecimal digits cannot be told from the paper."""
    return bool(re.fullmatch(r"#?(?:[fF][0-9a-fA-F]){3}", colour))


class Collector:
    def __init__(self) -> None:
        self._stories = [_Story()]
        self._hidden: list[list[str]] = []
        self._hiding = False
        self._characters = self._words = self._paragraphs = 0

    def write(self, text: str, look: Look) -> None:
        """Add to the current paragraph. A line feed in `text` is a line break."""
        story = self._stories[-1]
        self._characters += len(text)
        self._words += text.lstrip().count(" ")
        if self._characters > limits.CHARACTERS or self._words > limits.WORDS:
            limits.check(self._characters, limits.CHARACTERS, "characters")
            limits.check(self._words, limits.WORDS, "words")
        if look.hidden or 0 < look.size < SMALLEST_LEGIBLE or (look.white and not look.shaded):
            if not self._hiding:
                self._hidden.append([])
            self._hidden[-1].append(text)
            self._hiding = True
            # White letters take up room, and are typed in place of spaces to defeat matching.
            story.pieces.append("" if look.hidden or text in '"“”' else " ")
        elif text:
            self._hiding = False
            story.pieces.append(RAISE + text + LOWER if look.raised else text)
            story.looks[look] += 0 if text.isspace() else len(text)

    def end_paragraph(self, layout: Layout) -> None:
        story = self._stories[-1]
        self._hiding = False
        if total := story.looks.total():
            usual = max(story.looks, key=story.looks.__getitem__)
            bold = sum(count for look, count in story.looks.items() if look.bold) > 0.9 * total
            for text in _paragraphs_in("".join(story.pieces)):
                self._paragraphs += 1
                story.drafts.append(
                    Draft(
                        text,
                        size=usual.size,
                        bold=bold,
                        monospace=usual.monospace,
                        **layout._asdict(),
                    )
                )
            limits.check(self._paragraphs, limits.PARAGRAPHS, "paragraphs")
        story.drafts += story.attached
        story.pieces.clear()
        story.looks.clear()
        story.attached.clear()

    def begin_story(self) -> None:
        self._stories.append(_Story())
        limits.check_nesting(len(self._stories))

    def end_story(self) -> list[Draft]:
        self.end_paragraph(Layout())
        return self._stories.pop().drafts

    @contextmanager
    def story(self) -> Iterator[list[Draft]]:
        """Gather paragraphs apart from the one being read, into the list that is yielded."""
        self.begin_story()
        yield self._stories[-1].drafts
        self.end_story()

    @property
    def count(self) -> int:
        return len(self._stories[-1].drafts)

    def take_since(self, count: int) -> list[Draft]:
        """Take back the latest paragraphs, in a format that names a cell only at its end."""
        drafts = self._stories[-1].drafts
        taken, drafts[count:] = drafts[count:], []
        return taken

    def add_note(self, drafts: list[Draft]) -> None:
        """Place a note after the current paragraph."""
        for draft in drafts:
            draft.role = "note"
        self._stories[-1].attached += drafts

    def add_box(self, drafts: list[Draft]) -> None:
        """Place a text box after the current paragraph."""
        self._stories[-1].attached += _as_row([drafts])

    def add_row(self, cells: list[list[Draft]]) -> None:
        self._stories[-1].drafts += _as_row(cells)

    def finish(self, warnings: tuple[str, ...] = ()) -> Extraction:
        hidden = ["".join(pieces) for pieces in self._hidden]
        return Extraction(unwrap(self.end_story()), hidden, warnings)


def _paragraphs_in(text: str) -> Iterator[str]:
    """Line breaks start paragraphs when they are doubled, indented, or all follow long lines."""
    for part in _NEW_PARAGRAPH.split(text):
        lines = part.strip(" \n").split("\n")
        finished = sum(
            len(line) > _LONG_LINE and cues.ends_sentence(line.strip()) for line in lines
        )
        yield from (line for line in (lines if finished > 2 else [part]) if line.strip())


def _as_row(cells: list[list[Draft]]) -> list[Draft]:
    """A row as one paragraph, unless it holds prose, as when a table only lays out the page."""
    prose = [
        [draft for draft in cell if not draft.role and cues.is_prose(draft.text)] for cell in cells
    ]
    drafts = [draft for cell in cells for draft in cell]
    if any(prose) or any(draft.role for draft in drafts):
        for cell, passages in zip(cells, prose, strict=True):
            if len(passages) < 2 or sum(cues.length(draft.text) for draft in passages) < 150:
                for draft in cell:
                    draft.role = draft.role or "table"
        return drafts
    text = " | ".join(" ".join(draft.text for draft in cell) for cell in cells)
    return [Draft(text, "table")] if drafts else []
