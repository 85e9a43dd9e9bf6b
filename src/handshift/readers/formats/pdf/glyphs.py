"""What PDFium knows of the characters on a page: where they are, and how they look."""

import ctypes
import math
import re
from functools import cached_property
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from handshift.readers.formats.collector import is_monospace
from handshift.readers.source import limits

Box = tuple[float, float, float, float]

_BOLD = re.compile(r"bold|black|heavy|demi|-medi\b|cmbx|sfbx", re.IGNORECASE)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_WHITE = 240


class Type(NamedTuple):
    size: float
    turns: int  # Quarter turns from the horizontal; -1 for a slant, as in a watermark.
    bold: bool
    monospace: bool


class Glyphs:
    """Positions are given as if the text ran from left to right and down an upright page."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._text_page = page.get_textpage()
        self._raw = self._text_page.raw
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._colour = [ctypes.c_uint() for _ in range(4)]
        self._font = ctypes.create_string_buffer(128)
        self.text = self._characters()
        spread = range(0, len(self.text), len(self.text) // 15 + 1)
        turns = [self.type_at(at).turns for at in spread if not self.text[at].isspace()]
        self.turns = max(turns, key=turns.count, default=0)
        self.right_to_left = len(_RIGHT_TO_LEFT.findall(self.text)) > len(self.text) / 2

    def _characters(self) -> str:
        """One character for each of PDFium's indices."""
        count = self._text_page.count_chars()
        limits.check(count, limits.PAGE_CHARACTERS, "characters on a page", limits.SAVE_AS_TEXT)
        text: str = self._text_page.get_text_range()
        if len(text) == count:
            return text
        codes = (pdfium.FPDFText_GetUnicode(self._raw, at) for at in range(count))
        return "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", "\ufffe")

    def extent(self, first: int, last: int) -> tuple[float, float]:
        """The left and right ends of the characters from `first` to `last`."""
        one, other = self._upright(self._bounds(first)), self._upright(self._bounds(last))
        return min(one[0], other[0]), max(one[2], other[2])

    def baseline(self, at: int) -> float:
        pdfium.FPDFText_GetCharOrigin(self._raw, at, self._x, self._y)
        x, y = self._x.value, self._y.value
        return (-y, x, y, -x)[max(self.turns, 0)]

    @property
    def page_box(self) -> Box:
        return self._upright(self._page.get_bbox())

    def size(self, at: int) -> float:
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._raw, at, matrix)
        nominal: float = pdfium.FPDFText_GetFontSize(self._raw, at)
        return abs(nominal) * math.hypot(matrix.c, matrix.d)

    def type_at(self, at: int) -> Type:
        size, matrix = self.size(at), self._matrix
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        if not math.isfinite(size + turns):
            return Type(0, -1, False, False)
        self._font.value = b""
        pdfium.FPDFText_GetFontInfo(self._raw, at, self._font, len(self._font), None)
        font = self._font.value.decode("latin-1")
        return Type(
            round(size, 1),
            round(turns) % 4 if abs(turns - round(turns)) < 0.1 else -1,
            bool(_BOLD.search(font)),
            is_monospace(font),
        )

    def is_drawn(self, at: int) -> bool:
        """Whether a space is in the file, and not one that PDFium inferred from a gap."""
        return not pdfium.FPDFText_IsGenerated(self._raw, at)

    def is_white_on_white(self, at: int) -> bool:
        red, green, blue, _ = self._colour
        if not pdfium.FPDFText_GetFillColor(self._raw, at, *self._colour):
            return False
        if min(red.value, green.value, blue.value) < _WHITE:
            return False
        left, bottom, right, top = self._bounds(at)
        x, y = (left + right) / 2, (bottom + top) / 2
        return not any(box[0] <= x <= box[2] and box[1] <= y <= box[3] for box in self._grounds)

    def is_picture(self) -> bool:
        width, height = self._page.get_size()
        pictures = self._page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])
        boxes = (picture.get_bounds() for picture in pictures)
        return bool(
            sum((box[2] - box[0]) * (box[3] - box[1]) for box in boxes) > width * height / 2
        )

    @cached_property
    def _grounds(self) -> list[Box]:
        """The largest things painted on the page, against which white text may be seen."""
        boxes = []
        for shape in self._page.get_objects(max_depth=1):
            if shape.type == pdfium.FPDF_PAGEOBJ_PATH:
                pdfium.FPDFPageObj_GetFillColor(shape.raw, *self._colour)
                filled, stroked = ctypes.c_int(), ctypes.c_int()
                pdfium.FPDFPath_GetDrawMode(shape.raw, filled, stroked)
                if not filled.value or min(each.value for each in self._colour[:3]) >= _WHITE:
                    continue
            if shape.type != pdfium.FPDF_PAGEOBJ_TEXT:
                boxes.append(shape.get_bounds())
        return sorted(boxes, key=lambda box: (box[0] - box[2]) * (box[3] - box[1]))[:100]

    def _bounds(self, at: int) -> Box:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._raw, at, box)
        return box.left, box.bottom, box.right, box.top

    def _upright(self, box: Box) -> Box:
        """Left, top, right and bottom, measured down the page as it is read."""
        left, bottom, right, top = box
        if self.turns <= 0:
            box = left, -top, right, -bottom
        else:
            box = (
                (bottom, left, top, right),
                (-right, bottom, -left, top),
                (-top, -right, -bottom, -left),
            )[self.turns - 1]
        return (-box[2], box[1], -box[0], box[3]) if self.right_to_left else box
