"""PDF, which stores where glyphs go and nothing of paragraphs.

Lines are built from the positions of words, in the order in which they are drawn. Running headers
and footnotes are set apart, columns are found, and the lines that remain are read as one flow.
"""

import re
import threading
import zlib
from collections import Counter
from collections.abc import Iterator

import pypdfium2

from handshift.readers.formats.pdf.columns import place_in_columns
from handshift.readers.formats.pdf.furniture import mark_footnotes, mark_margins, mark_tables
from handshift.readers.formats.pdf.pages import Page, read_page
from handshift.readers.formats.pdf.spacing import flow_lines
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import Draft, Extraction
from handshift.readers.layout.flow import Line, as_draft, group_lines
from handshift.readers.layout.hyphens import LineJoiner
from handshift.readers.source import limits
from handshift.readers.source.identification import password_protected
from handshift.readers.source.limits import UnreadableError

_OCR = "Run OCR first (for example: ocrmypdf in.pdf out.pdf)."
_PACKED_STREAM = re.compile(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
_PICTURE = re.compile(rb"/Subtype\s*/Image")
_ONE_AT_A_TIME = threading.Lock()  # PDFium crashes if two threads call it at once.
_SAMPLED_PAGES = 30
_LONGEST_FLOAT = 40


def extract(data: bytes) -> Extraction:
    _check_unpacked_size(data)
    try:
        with _ONE_AT_A_TIME, pypdfium2.PdfDocument(data) as document:
            pages = _read_pages(document)
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise password_protected() from error
        raise limits.damaged(".pdf") from error
    size = _body_size(pages)
    mark_margins(pages, size)
    _check_text_layer(pages)
    place_in_columns(pages, size)
    mark_footnotes(pages, size)
    mark_tables(pages)
    hidden = [text for page in pages for text in page.hidden]
    return Extraction(_drafts(pages), hidden, tuple(_warnings(pages)))


def _check_unpacked_size(data: bytes) -> None:
    """PDFium unpacks a stream whole, however large. Pictures are never unpacked here or there."""
    total = end = 0
    while match := _PACKED_STREAM.search(data, end):
        start = match.end()
        end = found if (found := data.find(b"endstream", start)) > 0 else len(data)
        if _PICTURE.search(data[max(start - 1000, 0) : start].rpartition(b" obj")[2]):
            continue
        content = data[start:end]
        try:
            for _ in range(4):  # A stream may be packed more than once.
                content = zlib.decompressobj().decompress(content, limits.UNPACKED_BYTES + 1)
                total += len(content)
                drawn = content.count(b"Tj") + content.count(b"TJ")
                limits.check(
                    drawn, limits.PAGE_CHARACTERS, "characters on a page", limits.SAVE_AS_TEXT
                )
                limits.check(
                    len(content),
                    limits.UNPACKED_BYTES,
                    "bytes unpacked in one part",
                    limits.SAVE_AS_TEXT,
                )
                limits.check(
                    total, limits.PDF_UNPACKED_BYTES, "bytes unpacked", limits.SAVE_AS_TEXT
                )
        except zlib.error:
            continue


def _read_pages(document: pypdfium2.PdfDocument) -> list[Page]:
    count = len(document)
    limits.check(count, limits.PAGES, "pages")
    pages: dict[int, Page] = {}
    words = 0
    # Pages from all over the file come first, so that one far too long is refused early.
    step = max(count // _SAMPLED_PAGES, 1)
    for index in sorted(range(count), key=lambda each: each % step):
        pages[index] = read_page(document, index)
        words += sum(line.text.count(" ") + 1 for line in pages[index].lines)
        expected = words * count / max(len(pages), min(count, _SAMPLED_PAGES))
        limits.check(expected, limits.WORDS, "words")
    return [pages[index] for index in range(count)]


def _body_size(pages: list[Page]) -> float:
    """The size of the running text. Notes may hold more words, but they are set smaller."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[line.size] += len(line.text) * round(min(line.size, 14) ** 2)
    least = max(sizes.values(), default=0) / 3
    return max((size for size, weight in sizes.items() if weight >= least), default=12)


def _check_text_layer(pages: list[Page]) -> None:
    text = "".join(line.text for page in pages for line in page.lines if not line.role)
    if len(text) < 20 * len(pages) and any(page.is_picture for page in pages):
        raise UnreadableError(f"no text layer; it looks like a scan. {_OCR}")
    if sum(page.unmapped for page in pages) > 0.3 * len(text):
        raise UnreadableError(
            "its fonts do not say which letters they draw. Use the original document, or run OCR "
            "(for example: ocrmypdf --force-ocr in.pdf out.pdf)."
        )


def _warnings(pages: list[Page]) -> Iterator[str]:
    if numbers := [str(page.number) for page in pages if page.is_picture]:
        listed = ", ".join(numbers[:10]) + (" …" if len(numbers) > 10 else "")
        yield f"Pages that are pictures were not read: {listed}. {_OCR}"
    if any(page.right_to_left for page in pages):
        yield "Right-to-left text in a PDF may come out with letters swapped. Use the original."


def _drafts(pages: list[Page]) -> list[Draft]:
    """The paragraphs of the flow, with each note or header after the paragraph that it follows."""
    lines = flow_lines(pages)
    running = [line for line in lines if line.role not in ("note", "margin")]
    notes = [line for line in lines if line.role == "note"]
    margins = [line for line in lines if line.role == "margin"]
    groups = [*_rejoin(list(group_lines(running))), *group_lines(notes), *group_lines(margins)]
    places = {id(line): place for place, line in enumerate(lines)}
    joiner = LineJoiner([line.text for line in running + notes])
    return [
        as_draft(group, joiner) for group in sorted(groups, key=lambda each: places[id(each[0])])
    ]


def _rejoin(groups: list[list[Line]]) -> list[list[Line]]:
    """Mend a sentence that a floating table or figure interrupts."""
    kept: list[list[Line]] = []
    broken: list[Line] = []
    since, floated = 0, False
    for group in groups:
        first, last = group[0], group[-1]
        same_type = bool(broken) and abs(first.size - broken[-1].size) < 0.3 and not first.role
        aside = bool(first.role or cues.CAPTION.match(first.text))
        if same_type and floated and first.text[0].islower() and first.indent < first.size:
            broken += group
            group = broken
        else:
            kept.append(group)
            since, floated = since + 1, floated or aside or not same_type
            if broken and since < _LONGEST_FLOAT and (aside or not same_type):
                continue
        unfinished = len(group) > 1 and not (last.ended or aside) and last.space < 6 * last.size
        broken, since, floated = group if unfinished else [], 0, False
    return kept
