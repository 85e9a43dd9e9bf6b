"""What a format's reader hands on: paragraphs, with what the file says about them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from handshift.text.document import Properties

# A superscript stands between these two until it is known whether it marks a note.
RAISE, LOWER = "\x0e", "\x0f"
NOTE_MARK = "\x10"  # Stands where a note's marker was.
SMALLEST_LEGIBLE = 2.5  # Points. Smaller type counts as hidden.


class Opening(NamedTuple):
    """A section that the markup starts, heading or no heading. `kind` is empty where unsaid."""

    title: str
    level: int
    kind: str = ""


@dataclass(slots=True)
class DraftRevision:
    """A tracked change or a comment. `text` is what was deleted, or the comment.

    `start` and `end` count the printing characters before it, and are -1 until they are known.
    One that never gets a `kind` is left out.
    """

    kind: str
    author: str | None
    date: str | None
    text: str = ""
    start: int = -1
    end: int = -1
    opens_paragraph: bool = False


class Anchor(NamedTuple):
    """One end of a revision, so many printing characters `back` from the end of a draft."""

    revision: DraftRevision
    is_end: bool
    back: int


class Tracked(NamedTuple):
    """A file's revisions, and the printing characters that their places count."""

    revisions: Sequence[DraftRevision]
    text: str


@dataclass(slots=True)
class Draft:
    """A paragraph. `role` is what the file claims, or None; lengths are in points.

    `indent` moves the whole paragraph. `typed_indent` stands before a paragraph typed as one long
    line, and so may mean either a block quotation or a first line. `size` is 0 where unknown, and
    so is a heading's `level`, which is 1 for the outermost.
    """

    text: str
    role: str | None = None
    page: int | None = None
    indent: float = 0
    typed_indent: float = 0
    size: float = 0
    bold: bool = False
    centred: bool = False
    monospace: bool = False
    listed: bool = False
    level: int = 0
    opens: tuple[Opening, ...] = ()
    #: Where notes' markers stood, counted back from the end, as a bullet may yet be taken off.
    note_marks: tuple[int, ...] = ()
    #: Whether it has a right margin of its own. Only a page can show that.
    narrowed: bool | None = None
    #: Whether the role that layout gave it is a weak guess.
    is_doubtful: bool = False
    anchors: list[Anchor] = field(default_factory=list)


class Extraction(NamedTuple):
    """`hidden` holds the stretches of text that a person looking at the page would not see.

    A reader that gives `doubtful_pages` also names them, with the cause, in `warnings`.
    """

    drafts: list[Draft]
    hidden: Sequence[str] = ()
    warnings: Sequence[str] = ()
    doubtful_pages: Sequence[int] = ()
    properties: Properties | None = None
    #: A sentence for each part that a person would see and that could not be read, with its remedy.
    missed: Sequence[str] = ()
    tracked: Tracked | None = None
