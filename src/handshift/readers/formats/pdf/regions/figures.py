"""Pictures: the labels in them, their captions, and the room that they take from the text."""

import re

from handshift.readers.formats.pdf.content.shapes import area
from handshift.readers.formats.pdf.page import (
    Box,
    Page,
    PageLine,
    downward,
    in_columns,
    mark,
    wrapped_pairs,
)
from handshift.readers.layout import cues

_ALGORITHM = re.compile(r"(?:Algorithm|Scheme|Box) \d+(?:[.:]|$| [A-Z])")
_LONGEST_CAPTION = 25
_LONGEST_LABEL = 7
_MOST_FLOATS = 40  # On one page.


def mark_labels(page: Page, size: float) -> None:
    """The words that are drawn in a picture. Prose on a shaded ground is none of them."""
    lines = page.unmarked
    pictures = [
        box
        for box in page.pictures
        if area(box) < area(page.box) / 2 and box[3] - box[1] > 3 * size
    ]
    if not pictures:
        return
    wrapped = {line for pair in wrapped_pairs(lines) for line in pair if line.size > 0.9 * size}
    for left, top, right, bottom in pictures:
        inside = [
            line
            for line in lines
            if left < (line.left + line.right) / 2 < right and top < line.baseline < bottom
        ]
        if any(line in wrapped for line in inside):
            continue
        for line in inside:
            label = cues.length(line.text) < _LONGEST_LABEL and not line.ended
            if (line.enclosed or label) and not (line.monospace or _opens_caption(line)):
                line.role = "figure"


def _opens_caption(line: PageLine) -> bool:
    return bool(cues.CAPTION.match(line.text) or _ALGORITHM.match(line.text))


def mark_captions(page: Page, size: float, pitch: float) -> None:
    lines = downward(page.unmarked)
    for index, line in enumerate(lines):
        if (
            line.role
            or not _opens_caption(line)
            or _is_in_paragraph(line, lines[max(index - 60, 0) : index], pitch)
        ):
            continue
        caption = [line]
        below = lines[index + 1 : index + 150]
        for other in below:
            last = caption[-1]
            if other.baseline - last.baseline > 3 * size or len(caption) > _LONGEST_CAPTION:
                break
            if other.role or other.column != line.column:
                continue
            level = other.baseline - last.baseline < 0.3 * size
            if (
                level and len(caption) == 1 and len(line.text) < 14 and other.left > line.right
            ) or (
                level
                and 0 < other.left - last.right < (4 if other.share < 0.3 else 1.5) * size
                and (other.share < 0.3 or other.size < 0.95 * size)
            ):
                caption.append(other)
            elif not level and any(each.overlaps(other) for each in caption):
                if _heads_a_row(other, below) or not _goes_on(caption, other, size, pitch):
                    break
                caption.append(other)
        mark(caption, "caption")


def _heads_a_row(line: PageLine, lines: list[PageLine]) -> bool:
    """Whether it is the first cell of a table under the caption."""
    return line.share < 0.5 and any(
        each.column == line.column
        and abs(each.baseline - line.baseline) < 0.5
        and each is not line
        and each.share < 0.5
        for each in lines[:40]
    )


def _is_in_paragraph(line: PageLine, above: list[PageLine], pitch: float) -> bool:
    """A line may start with "Figure 2." because a sentence ends so."""
    before = next((each for each in reversed(above) if each.overlaps(line)), None)
    if before is None or before.role or abs(before.size - line.size) > 0.3:
        return False
    close = line.baseline - before.baseline < 1.1 * pitch
    return close and not before.ended and before.share > 0.8 and before.bold == line.bold


def _goes_on(caption: list[PageLine], line: PageLine, size: float, pitch: float) -> bool:
    first, last = caption[0], caption[-1]
    step = line.baseline - last.baseline
    usual = last.baseline - caption[-2].baseline if len(caption) > 1 else 0
    if step > (usual + 0.2 * size if usual > 0 else max(1.08 * pitch, 1.3 * last.size)):
        return False
    if last.size < 0.95 * size:
        return line.size < 0.95 * size and (len(caption) == 1 or line.size < last.size + 0.3)
    if abs(line.size - last.size) > 0.3:
        return False
    width = max(each.right for each in caption) - min(each.left for each in caption)
    beside_text = first.share < 0.5 and line.width < width + 3 * size and not last.ended
    full = last.space + last.indent < line.lead + 2 * size or last.space < line.lead + size
    if line.continues and not last.ended:
        return line.width < width + 6 * size
    return beside_text or (full and (not last.ended or line.left < first.left + 1 or usual > 0))


def inset_beside_pictures(page: Page, size: float) -> None:
    """Narrow the column for the lines that flow round a picture or a table."""
    asides = [line for line in page.lines if line.role in ("caption", "figure", "table")]
    boxes = [box for box in page.pictures if box[3] - box[1] > 2 * size]
    boxes += [(each.left, each.baseline - size, each.right, each.baseline) for each in asides[:80]]
    for column in in_columns(page.unmarked) if boxes else ():
        edges = column[0].column
        for box in boxes:
            if box[2] > edges[0] + size and box[0] < edges[1] - size:
                _inset(column, box, size)


def _inset(column: list[PageLine], box: Box, size: float) -> None:
    left, top, right, bottom = box
    near = [each for each in column if top - 1.5 * size < each.baseline < bottom + 5 * size]
    level = [each for each in near if top < each.baseline - 0.3 * size < bottom]
    if not level or max(line.width for line in level) < 5 * size:
        return
    if all(line.left > right - 1 for line in level):
        edge = min(line.left for line in near if line.left > right - 1)
        for line in near if edge < right + 6 * size else ():
            if line.left > edge - 1:
                line.inset = (max(line.inset[0], edge - line.column[0]), line.inset[1])
    elif all(line.right < left + 1 for line in level):
        edge = max(left - 3 * size, *(line.right for line in near if line.right < left + 1))
        for line, following in zip(near, [*near[1:], None], strict=False):
            runs_on = not line.ended or (following and following.right < edge + 1)
            if line.right < edge + 1 and (line in level or runs_on or line.right > edge - 1):
                taken = line.column[1] - edge
                line.inset = (line.inset[0], min(line.inset[1] or taken, taken))


def mark_rest_of_floats(page: Page) -> None:
    """Whatever lies between a caption and the prose is the figure or table that it names."""
    lines = [line for line in page.lines if line.role not in ("margin", "note")]
    for caption in [line for line in lines if line.role == "caption" and line.opens][:_MOST_FLOATS]:
        left, right = caption.column
        column = downward(
            each for each in lines if each is caption or (each.right > left and each.left < right)
        )
        at, word = column.index(caption), caption.text[:3].lower()
        role = {"tab": "table", "alg": "code", "lis": "code"}.get(word, "figure")
        if role != "figure" and _claim(column[at + 1 :], caption, role, 3.5):
            continue
        _claim(column[:at][::-1], caption, role, 30 if role == "figure" else 3.5)


def _claim(lines: list[PageLine], caption: PageLine, role: str, reach: float) -> bool:
    last, found = caption, False
    for line in lines:
        if line.role == "caption" and not (found or line.opens):
            last = line
            continue
        flush = line.indent < 1 and (line.bold or line.size > 1.1 * caption.size)
        heading = flush and not line.role and not line.pieced and (found or role == "figure")
        far = (
            abs(line.baseline - last.baseline)
            > (min(reach, 2.2) if found and role != "figure" else reach) * caption.size
        )
        if line.prose or line.role == "caption" or heading or far or any(line.inset):
            break
        line.role, last, found = line.role or role, line, True
    return found
