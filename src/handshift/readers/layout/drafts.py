"""What a format's reader hands on: paragraphs, with what the file says about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# A superscript stands between these two until it is known whether it marks a note.
RAISE, LOWER = "\x0e", "\x0f"
SMALLEST_LEGIBLE = 2.5  # Points. Smaller type counts as hidden.


@dataclass(slots=True)
class Draft:
    """A paragraph. `role` is None where the file does not say; lengths are in points.

    `indent` moves the whole paragraph. `typed_indent` stands before a paragraph typed as one long
    line, and so may mean either a block quotation or a first line. `size` is 0 where unknown.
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


class Extraction(NamedTuple):
    """`hidden` holds the stretches of text that a person looking at the page would not see."""

    drafts: list[Draft]
    hidden: Sequence[str] = ()
    warnings: Sequence[str] = ()
