"""Signs that a page was misread, and the warning that names it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from handshift.readers.formats.pdf.page import Page
from handshift.readers.formats.pdf.spacing import Running
from handshift.readers.layout import references

_MOST_LISTED = 10


def note_doubts(pages: list[Page], paragraphs: list[list[Running]]) -> None:
    def doubt(line: Running, cause: str) -> None:
        pages[(line.line.page or 1) - 1].doubts.add(cause)

    listed = False
    for before, paragraph in pairwise([[], *paragraphs]):
        first = paragraph[0]
        if len(paragraph) == 1 and not first.source.prose and not first.line.ended:
            listed = bool(references.list_under(first.line.text)) or (
                listed and not first.line.bold
            )
        if listed:
            continue
        if before and _is_broken(before, paragraph):
            doubt(first, "a sentence seems to be broken in two")
        if sum(each.source.pieced and not each.source.prose for each in paragraph) > 1:
            doubt(first, "text that stands side by side may be mixed up")


def _is_broken(before: list[Running], paragraph: list[Running]) -> bool:
    last, first = before[-1].source, paragraph[0].source
    if last.tag and first.tag and last.is_just_above(first, 5):
        return False
    if last.prose and len(before) > 1 and not last.ended and last.space < 3 * last.size:
        return not last.text.endswith((";", ",", ")")) and not paragraph[0].past
    opens_small = first.text[0].islower() and first.prose and len(paragraph) > 1
    return (
        opens_small
        and first.indent < first.size
        and not last.is_just_above(first)
        and not paragraph[0].past
    )


def listed_pages(numbers: list[int]) -> str:
    shown = ", ".join(map(str, numbers[:_MOST_LISTED]))
    return shown + (f" and {len(numbers) - _MOST_LISTED} more" if numbers[_MOST_LISTED:] else "")


def doubt_warnings(pages: list[Page]) -> Iterator[str]:
    numbers: defaultdict[str, list[int]] = defaultdict(list)
    for page in pages:
        for cause in sorted(page.doubts):
            numbers[cause].append(page.number)
    for cause, found in numbers.items():
        yield (
            f"Page{'s' * (len(found) > 1)} {listed_pages(found)} may have been misread: {cause}. "
            "Compare the text with the PDF, or use the original document."
        )
