"""Line breaks inside a paragraph, which people often type in place of a new paragraph."""

from collections.abc import Iterator
from typing import NamedTuple

from handshift.readers.formats.looks import Look
from handshift.readers.layout import cues, references
from handshift.readers.layout.drafts import Draft

Run = tuple[str, Look]

DISPLAY = "\ufffc"  # Where a displayed formula stood. Cleaning removes it.
_LONG_LINE = 200  # Characters. No program wraps lines at this width.


class _Line(NamedTuple):
    runs: list[Run]
    draft: Draft


def paragraphs_in(runs: list[Run]) -> Iterator[Draft]:
    """The paragraphs that a reader of the page would see in one of the file's."""
    if not any("\n" in text for text, _ in runs):
        yield _as_draft(runs)
        return
    gathered: list[Run] = []
    before: Draft | None = None
    for line in _lines(runs):
        blank = not line.draft.text.strip()
        if before and (blank or _starts_paragraph(before, line.draft)):
            yield _as_draft(gathered[:-1])
            gathered = []
        before = None if blank else line.draft
        if not blank:
            gathered += [*line.runs, ("\n", Look())]
    if gathered:
        yield _as_draft(gathered[:-1])


def _lines(runs: list[Run]) -> Iterator[_Line]:
    line: list[Run] = []
    for text, look in runs:
        *ended, rest = text.split("\n")
        for piece in ended:
            line.append((piece, look))
            yield _Line(line, _as_draft(line))
            line = []
        line.append((rest, look))
    yield _Line(line, _as_draft(line))


def _starts_paragraph(before: Draft, line: Draft) -> bool:
    above, below = before.text.strip(), line.text.strip()
    if above.endswith(DISPLAY) or below.startswith(DISPLAY):
        return False
    if line.text.startswith("\t") or references.list_under(above) or references.list_under(below):
        return True
    finished = cues.ends_sentence(above)
    if before.bold != line.bold and (finished or cues.LABEL.match(below)):
        return True
    if cues.starts_mid_sentence(below) and not cues.IDEOGRAPH.match(below):
        return False
    if before.bold != line.bold or (before.size != line.size and before.size and line.size):
        return finished or before.bold or before.size > line.size
    if len(above) > _LONG_LINE:
        return finished
    if references.is_entry(below):
        return finished or references.is_entry(above)
    return len(below) > _LONG_LINE and not above.endswith(",")


def _as_draft(runs: list[Run]) -> Draft:
    """With the look that most of its letters have."""
    if len(runs) == 1:
        text, usual = runs[0]
        return Draft(text, size=usual.size, bold=usual.bold, monospace=usual.monospace)
    letters: dict[Look, int] = {Look(): 0}
    for text, look in runs:
        letters[look] = letters.get(look, 0) + len(text.strip())
    usual = max(letters, key=letters.__getitem__)
    bold = sum(count for look, count in letters.items() if look.bold) > 0.9 * sum(letters.values())
    text = "".join(text for text, _ in runs)
    return Draft(text, size=usual.size, bold=bold, monospace=usual.monospace)
