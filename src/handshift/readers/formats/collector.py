"""Runs of formatted text gathered into drafts, in the same way for every marked-up format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import NamedTuple

from handshift.readers.formats.anchors import anchors_in_row, tracked_in
from handshift.readers.formats.line_breaks import DISPLAY, Run, paragraphs_in
from handshift.readers.formats.looks import BLACK, RIGHT_TO_LEFT, WHITE, Look, as_drawn, blends
from handshift.readers.formats.pictures import UNCROPPED, Crop, Pictures
from handshift.readers.formats.plain import unwrap
from handshift.readers.formats.swapped_letters import swapped_letters
from handshift.readers.layout import cues, references, verse
from handshift.readers.layout.drafts import (
    LOWER,
    NOTE_MARK,
    RAISE,
    Anchor,
    Draft,
    DraftRevision,
    Extraction,
    Opening,
)
from handshift.readers.layout.revisions import printing
from handshift.readers.source import limits

# These stand for spaces too thin to see, until their paragraph ends.
_THIN, _SQUEEZED = "\x11", "\x12"
_THIN_IN_WORD = re.compile(f"(?<=\\w)[{_THIN}{_SQUEEZED}]+(?=\\w)")
_SPACES = " \xa0"
_THINNEST = 0.1  # Of the type's size. An ordinary space is a quarter.
_MIRRORED = str.maketrans("()[]{}<>«»" + RAISE + LOWER, ")(][}{><»«" + LOWER + RAISE)
_OUTSIDE = ("margin", "boilerplate")
_PASSAGE, _FAINT_PASSAGE = 150, 50  # Words.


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
    is_backward: bool = False
    last: Run = ("", Look())  # The latest run that shows.
    attached: list[Draft] = field(default_factory=list)
    anchors: list[tuple[DraftRevision, bool, int]] = field(default_factory=list)  # After runs.
    leading: list[Anchor] = field(default_factory=list)  # Before the first draft.


class Collector:
    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._missed: list[str] = []
        self._pictures = Pictures()
        self._margins: dict[str, Draft] = {}
        self._stories = [_Story()]
        self._hidden: list[list[str]] = []
        self._faint: set[int] = set()  # Places in `_hidden` of what has its room on the page.
        self._hiding = False
        self._opens: list[Opening] = []
        self._characters = self._words = self._paragraphs = self._thin_spaces = 0

    def write(self, text: str, look: Look) -> None:
        """Add to the current paragraph. A line feed in `text` is a line break."""
        story = self._stories[-1]
        self._count(text)
        if look.picture_font:
            text = as_drawn(text, look.picture_font)
        if look.ink and not look.ground and _is_white_in_word(text, look, story.last):
            look = look._replace(ground=WHITE)
        blank = text.isspace()
        if look.unseen and not blank:
            if not self._hiding:
                self._hidden.append([])
            self._hidden[-1].append(text)
            self._hiding = True
            if not (look.hidden or look.veiled or look.faded):
                self._faint.add(len(self._hidden) - 1)
            # White letters take up room, and are typed in place of spaces to defeat matching.
            no_gap = text in '"“”' or _is_thin(text, look, story.last)
            story.runs.append(("" if no_gap else " ", look))
        elif blank:
            if self._hiding:
                self._hidden[-1].append(text)
            if (
                look is not story.last[1]
                and not text.strip(_SPACES)
                and _is_thin(text, look, story.last)
            ):
                text = _SQUEEZED if look.spacing < 0 else _THIN
            elif look.unseen:
                text = "" if look.hidden else " "
            else:
                self._hiding, story.last = False, (text, story.last[1])
            story.runs.append((text, look))
        elif text:
            self._hiding, story.has_words, story.last = False, True, (text, look)
            story.is_backward |= look.overridden
            story.runs.append((RAISE + text + LOWER if look.raised else text, look))

    def _count(self, text: str) -> None:
        self._characters += len(text)
        self._words += text.lstrip().count(" ")
        if self._characters > limits.CHARACTERS or self._words > limits.WORDS:
            limits.check(self._characters, limits.CHARACTERS, "characters")
            limits.check(self._words, limits.WORDS, "words")

    def open_section(self, opening: Opening) -> None:
        """Start a section at the next paragraph to end."""
        self._opens.append(opening)

    def start_revision(self, revision: DraftRevision) -> None:
        """A tracked change or a comment starts here. One that is never ended covers no text."""
        story = self._stories[-1]
        revision.opens_paragraph = not story.has_words
        story.anchors.append((revision, False, len(story.runs)))

    def end_revision(self, revision: DraftRevision) -> None:
        story = self._stories[-1]
        story.anchors.append((revision, True, len(story.runs)))

    def end_paragraph(self, layout: Layout) -> None:
        story = self._stories[-1]
        self._hiding = False
        if story.has_words:
            for draft in paragraphs_in(_as_shown(story.runs) if story.is_backward else story.runs):
                if _THIN in draft.text or _SQUEEZED in draft.text:
                    self._close_up(draft)
                draft.role, draft.indent, draft.centred, draft.listed, draft.level = layout
                draft.opens, self._opens = tuple(self._opens), []
                story.drafts.append(draft)
                self._paragraphs += 1
            limits.check(self._paragraphs, limits.PARAGRAPHS, "paragraphs")
        if story.anchors:
            _drop_anchors(story)
        story.drafts += story.attached
        story.runs, story.attached, story.has_words = [], [], False
        story.is_backward, story.last = False, ("", story.last[1])

    def _close_up(self, draft: Draft) -> None:
        """Converters from PDF squeeze the space at each line's end, which still parts two words."""
        text = draft.text
        if 5 * text.count(_SQUEEZED) < text.count(" ") or text.count(_SQUEEZED) == 1:
            text = text.replace(_SQUEEZED, " ")
        text, count = _THIN_IN_WORD.subn("", text)
        draft.text = text.replace(_THIN, " ").replace(_SQUEEZED, " ")
        self._thin_spaces += count

    def begin_story(self) -> None:
        self._stories.append(_Story())
        limits.check_nesting(len(self._stories))

    def end_story(self) -> list[Draft]:
        self.end_paragraph(Layout())
        story = self._stories.pop()
        if story.leading and story.drafts:
            back = len(printing(story.drafts[0].text))
            story.drafts[0].anchors += (each._replace(back=back) for each in story.leading)
        elif story.leading and self._stories:
            outer = self._stories[-1]
            outer.anchors += (
                (each.revision, each.is_end, len(outer.runs)) for each in story.leading
            )
        return story.drafts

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

    def add_picture(self, data: bytes | None, crop: Crop = UNCROPPED) -> None:
        """Place the text that a picture shows, as a box. None is a picture that cannot be had."""
        drafts = self._pictures.read(data, crop)
        for draft in drafts:
            self._count(draft.text)
        self.add_box(drafts)

    def add_margin(self, drafts: list[Draft]) -> None:
        """Keep a header or a footer for the end, each paragraph once. A page number is no text."""
        for draft in drafts:
            if any(map(str.isalpha, draft.text)):
                margin = Draft(draft.text, "margin", anchors=draft.anchors)
                self._margins.setdefault(draft.text.strip(), margin)

    def add_row(self, cells: list[list[Draft]]) -> None:
        story = self._stories[-1]
        if story.anchors and not story.has_words:
            _drop_anchors(story)
        story.drafts += _as_row(cells, is_form=len(cells) == 1)

    def add_file(self, extraction: Extraction) -> None:
        """Place what another reader found in a file that is embedded in this one."""
        for draft in extraction.drafts:
            self._count(draft.text)
            draft.anchors = []
        if extraction.tracked and extraction.drafts:
            revisions, text = extraction.tracked
            for each in revisions:
                ends = (False, len(text) - each.start), (True, len(text) - each.end)
                extraction.drafts[-1].anchors += (Anchor(each, *end) for end in ends)
        self._stories[-1].drafts += extraction.drafts
        self._hidden += [[text] for text in extraction.hidden]
        self.warnings += extraction.warnings
        self._missed += extraction.missed

    def finish(self) -> Extraction:
        hidden = ["".join(pieces) for pieces in self._hidden]
        drafts = self.end_story()
        tracked = tracked_in([*drafts, *self._margins.values()])
        drafts = [*verse.pool_lines(unwrap(drafts)), *self._margins.values()]
        warnings = self.warnings + self._pictures.warnings
        if self._thin_spaces > 1:
            warnings.append(
                f"{self._thin_spaces:,} spaces too thin to see were taken out of words."
            )
        missed = [*self._missed, *self._pictures.missed(), *swapped_letters(drafts)]
        missed += _much_outside(drafts)
        # That such text cannot be seen is a guess, which a shape behind it would make wrong.
        if sum(hidden[place].strip().count(" ") for place in self._faint) >= _FAINT_PASSAGE:
            missed.append(
                "A passage seems too faint or too small to see, so it was not read. "
                "Open the file to look."
            )
        return Extraction(
            drafts,
            hidden,
            list(dict.fromkeys(warnings)),
            missed=list(dict.fromkeys(missed)),
            tracked=tracked,
        )


def _drop_anchors(story: _Story) -> None:
    """Give the latest draft the anchors that stand in it, or after it."""
    before = [0, *accumulate(len(printing(text)) for text, _ in story.runs)]
    (story.drafts[-1].anchors if story.drafts else story.leading).extend(
        Anchor(revision, is_end, (before[-1] - before[runs]) * story.has_words)
        for revision, is_end, runs in story.anchors
    )
    story.anchors = []


def _is_thin(text: str, look: Look, last: Run) -> bool:
    """Whether it leaves no gap that would show in the type before it."""
    return look.width(text) < _THINNEST * min(last[1].size or 12, 12)


def _is_white_in_word(text: str, look: Look, last: Run) -> bool:
    """Where the ground is unknown, dark letters that touch a few white ones show it to be light."""
    before, ink = last[0], last[1].ink or BLACK
    touching = bool(before[-1:].strip()) and len(text) < 4
    return touching and max(ink, default=255) < 128 and blends(look.ink or BLACK, WHITE)


def _as_shown(runs: list[Run]) -> list[Run]:
    """The runs in the order in which the eye meets them, where their direction is overridden."""
    shown: list[Run] = []
    for backward, group in groupby(runs, lambda run: run[1].overridden and run[1].leftward):
        part = list(group)
        if backward and not any(RIGHT_TO_LEFT.search(text) for text, _ in part):
            lines: list[list[Run]] = [[]]
            for text, look in part:
                if text == "\n":
                    lines += [[(text, look)], []]
                else:
                    lines[-1].append((text[::-1].translate(_MIRRORED), look))
            part = [run for line in lines for run in reversed(line)]
        shown += part
    return shown


def _much_outside(drafts: list[Draft]) -> list[str]:
    texts = [draft.text for draft in drafts if draft.role in _OUTSIDE]
    outside = sum(cues.length(text) for text in texts if cues.is_prose(text))
    if outside < _PASSAGE or 4 * outside < sum(cues.length(draft.text) for draft in drafts):
        return []
    return [
        "Much of its prose stands outside the main text, as in a header or a footer. That part is "
        "searched for reuse, but was not read as the writer's own. Open the file to see why."
    ]


def _as_row(cells: list[list[Draft]], *, is_form: bool = False) -> list[Draft]:
    """A row as one paragraph, unless it holds prose, as when a table only lays out the page.

    Sentences in a form's box, which is as wide as its table, are left for layout to judge.
    """
    drafts = [draft for cell in cells for draft in cell]
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and references.list_under(drafts[0].text.strip()):
        return drafts
    for cell in filled:
        references.mark_cell(cell)
    prose = [
        [draft for draft in cell if not draft.role and cues.is_prose(draft.text)] for cell in cells
    ]
    if is_form and (any(prose) or any(draft.text.rstrip().endswith(".") for draft in drafts)):
        return drafts
    if any(prose) or any(draft.role for draft in drafts):
        for cell, passages in zip(cells, prose, strict=True):
            if len(passages) < 2 or sum(cues.length(draft.text) for draft in passages) < _PASSAGE:
                for draft in cell:
                    draft.role = draft.role or "table"
        return drafts
    text = " | ".join(" ".join(draft.text for draft in cell) for cell in cells)
    opens = tuple(opening for draft in drafts for opening in draft.opens)
    anchors = list(anchors_in_row(cells)) if any(draft.anchors for draft in drafts) else []
    return [Draft(text, "table", opens=opens, anchors=anchors)] if drafts else []
