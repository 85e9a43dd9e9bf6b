"""Runs of formatted text gathered into drafts, in the same way for every marked-up format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from handshift.readers.formats.line_breaks import DISPLAY, Run, paragraphs_in
from handshift.readers.formats.looks import Look, as_drawn
from handshift.readers.formats.plain import unwrap
from handshift.readers.layout import cues, references, verse
from handshift.readers.layout.drafts import LOWER, NOTE_MARK, RAISE, Draft, Extraction, Opening
from handshift.readers.source import limits


class Layout(NamedTuple):
    """How a paragraph is set. `indent` is in points, and leaves out a first line's own."""

    role: str | None = None
    indent: float = 0
    centred: bool = False
    listed: bool = False
    level: int = 0


@dataclass(slots=True)
class _Story:
    """A run of paragraphs being read: the main text, or a cell or note inside it."""

    drafts: list[Draft] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    has_words: bool = False
    attached: list[Draft] = field(default_factory=list)


class Collector:
    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._stories = [_Story()]
        self._hidden: list[list[str]] = []
        self._hiding = False
        self._opens: list[Opening] = []
        self._characters = self._words = self._paragraphs = 0

    def write(self, text: str, look: Look) -> None:
        """Add to the current paragraph. A line feed in `text` is a line break."""
        story = self._stories[-1]
        self._count(text)
        if look.picture_font:
            text = as_drawn(text, look.picture_font)
        if look.unseen:
            if not self._hiding:
                self._hidden.append([])
            self._hidden[-1].append(text)
            self._hiding = True
            # White letters take up room, and are typed in place of spaces to defeat matching.
            story.runs.append(("" if look.hidden or text in '"“”' else " ", look))
        elif text:
            self._hiding = False
            blank = text.isspace()
            story.runs.append((RAISE + text + LOWER if look.raised and not blank else text, look))
            story.has_words |= not blank

    def _count(self, text: str) -> None:
        self._characters += len(text)
        self._words += text.lstrip().count(" ")
        if self._characters > limits.CHARACTERS or self._words > limits.WORDS:
            limits.check(self._characters, limits.CHARACTERS, "characters")
            limits.check(self._words, limits.WORDS, "words")

    def open_section(self, opening: Opening) -> None:
        """Start a section at the next paragraph to end."""
        self._opens.append(opening)

    def end_paragraph(self, layout: Layout) -> None:
        story = self._stories[-1]
        self._hiding = False
        if story.has_words:
            for draft in paragraphs_in(story.runs):
                draft.role, draft.indent, draft.centred, draft.listed, draft.level = layout
                draft.opens, self._opens = tuple(self._opens), []
                story.drafts.append(draft)
                self._paragraphs += 1
            limits.check(self._paragraphs, limits.PARAGRAPHS, "paragraphs")
        story.drafts += story.attached
        story.runs, story.attached, story.has_words = [], [], False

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

    def since(self, count: int) -> list[Draft]:
        """The paragraphs that have ended since there were `count` of them."""
        return self._stories[-1].drafts[count:]

    def take_since(self, count: int) -> list[Draft]:
        """Take back the latest paragraphs, in a format that names a cell only at its end."""
        drafts = self._stories[-1].drafts
        taken, drafts[count:] = drafts[count:], []
        return taken

    def add_aside(self, drafts: list[Draft], role: str) -> None:
        """Place what interrupts the current paragraph after it, or before if none has begun."""
        story = self._stories[-1]
        for draft in drafts:
            draft.role = role
        (story.attached if story.has_words else story.drafts).extend(drafts)
        story.runs.append((NOTE_MARK if role == "note" else DISPLAY, Look()))

    def add_box(self, drafts: list[Draft]) -> None:
        """Place a text box after the current paragraph."""
        self._stories[-1].attached += _as_row([drafts])

    def add_row(self, cells: list[list[Draft]]) -> None:
        self._stories[-1].drafts += _as_row(cells)

    def add_file(self, extraction: Extraction) -> None:
        """Place what another reader found in a file that is embedded in this one."""
        for draft in extraction.drafts:
            self._count(draft.text)
        self._stories[-1].drafts += extraction.drafts
        self._hidden += [[text] for text in extraction.hidden]
        self.warnings += extraction.warnings

    def finish(self) -> Extraction:
        hidden = ["".join(pieces) for pieces in self._hidden]
        drafts = verse.pool_lines(unwrap(self.end_story()))
        return Extraction(drafts, hidden, list(dict.fromkeys(self.warnings)))


def _as_row(cells: list[list[Draft]]) -> list[Draft]:
    """A row as one paragraph, unless it holds prose, as when a table only lays out the page."""
    drafts = [draft for cell in cells for draft in cell]
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and references.list_under(drafts[0].text.strip()):
        return drafts
    for cell in filled:
        references.mark_cell(cell)
    prose = [
        [draft for draft in cell if not draft.role and cues.is_prose(draft.text)] for cell in cells
    ]
    if any(prose) or any(draft.role for draft in drafts):
        for cell, passages in zip(cells, prose, strict=True):
            if len(passages) < 2 or sum(cues.length(draft.text) for draft in passages) < 150:
                for draft in cell:
                    draft.role = draft.role or "table"
        return drafts
    text = " | ".join(" ".join(draft.text for draft in cell) for cell in cells)
    opens = tuple(opening for draft in drafts for opening in draft.opens)
    return [Draft(text, "table", opens=opens)] if drafts else []
