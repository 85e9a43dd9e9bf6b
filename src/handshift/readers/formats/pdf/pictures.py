"""Text that a page shows and does not store: scans, pictures, outlines and typed annotations.

The page is drawn, the text that it stores is painted out, and what is left is judged as a picture.
"""

from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium

from handshift.readers.formats.pdf.content.shapes import area, shapes_of
from handshift.readers.formats.pdf.page import Page
from handshift.readers.formats.pictures import MOST_PIXELS, Pictures
from handshift.readers.layout.drafts import Draft

if TYPE_CHECKING:
    from PIL.Image import Image

_LEAST_AREA = 8000  # Square points: 30 words in small type.
_FEWEST_STROKES = 2500  # Those of about 30 words in outline.
_WITH_TEXT = (pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_STAMP, pdfium.FPDF_ANNOT_WIDGET)


def read_pictures(source: pypdfium2.PdfPage, page: Page, pictures: Pictures) -> list[Draft]:
    shapes = shapes_of(source)
    pictured = sum(map(area, shapes.images))
    is_covered = pictured > area(page.box) / 2
    if is_covered and _is_full(page):
        return []  # A scan that has been through OCR, or a page of text on a decorative ground.
    if pictured < _LEAST_AREA and shapes.strokes < _FEWEST_STROKES and not _is_annotated(source):
        return []
    if shapes.pixels > MOST_PIXELS:
        return pictures.read(None)
    drafts = pictures.read_drawn(partial(_without_text, source), page.number)
    for draft in () if is_covered else drafts:
        draft.role = "table"
    return drafts


def _is_full(page: Page) -> bool:
    """Whether its own text leaves no room for more in a picture."""
    _, one_end, _, other_end = page.box
    levels = sorted([one_end, other_end, *(line.baseline for line in page.lines)])
    widest_gap = max(second - first for first, second in pairwise(levels))
    inked = sum(line.width * line.size for line in page.lines)
    return inked > area(page.box) / 5 and widest_gap < abs(other_end - one_end) / 5


def _is_annotated(source: pypdfium2.PdfPage) -> bool:
    for index in range(pdfium.FPDFPage_GetAnnotCount(source.raw)):
        annotation = pdfium.FPDFPage_GetAnnot(source.raw, index)
        kind = pdfium.FPDFAnnot_GetSubtype(annotation)
        pdfium.FPDFPage_CloseAnnot(annotation)
        if kind in _WITH_TEXT:
            return True
    return False


def _without_text(source: pypdfium2.PdfPage, side: int) -> "Image":
    width, height = source.get_size()
    bitmap = source.render(
        side / max(min(width, height), max(width, height) / 4, 1), grayscale=True
    )
    image: Image = bitmap.to_pil().convert("L")
    place, text = bitmap.get_posconv(source).to_bitmap, source.get_textpage()
    for index in range(text.count_rects()):
        box = text.get_rect(index)
        (left, right), (top, bottom) = map(
            sorted, zip(place(*box[:2]), place(*box[2:]), strict=True)
        )
        image.paste(255, (left - 1, top - 1, right + 1, bottom + 1))
    return image
