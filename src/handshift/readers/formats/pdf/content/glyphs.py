"""What PDFium knows of the characters on a page: where they are, and how they look."""

import math
import re
from ctypes import c_double, c_float, c_uint, c_void_p, create_string_buffer
from functools import lru_cache
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from handshift.readers.formats.looks import RIGHT_TO_LEFT, Colour, is_monospace
from handshift.readers.formats.pdf.content import calls
from handshift.readers.formats.pdf.content.shapes import CLEAREST, shapes_of
from handshift.readers.formats.pdf.page import Box
from handshift.readers.layout.drafts import SMALLEST_LEGIBLE
from handshift.readers.source import limits

_BOLD = re.compile(r"bold|black|heavy|demi|-medi|cmb\d|cmbx|ssbx|sfbx|sfsx|libertine\w?[BZ]", re.I)
_TYPEWRITER = re.compile(r"cm(?:i|sl)tt|t1?xtt|sf[is]t\d|typewriter|code|lettergothic", re.I)
_MATHEMATICS = re.compile(r"math|cm(?:mi|b?sy|ex)|ms[ab]m|[tp]x(?:mi|sy|ex)|mt2?(?:mi|sy|ex)", re.I)
NARROWEST_SPACE = 0.14  # Of the type size. PDFium misses a space that is made by spacing letters.
_OUTLINED = (1, 2, 5, 6)
_UNPAINTED = (3, 7)


class Font(NamedTuple):
    name: str  # Empty for a Type 3 font.
    bold: bool
    monospace: bool
    mathematical: bool


class Run(NamedTuple):
    """What the characters of one text object share."""

    baseline: float
    size: float
    font: Font
    turns: int  # Quarter turns from the horizontal; -1 for a slant, as in a watermark.
    colour: Colour
    unseen: bool
    unpainted: bool
    order: int
    mark: int  # Its number in the structure tree, or -1.
    enclosed: bool


class Glyphs:
    """Positions are given as if the text ran from left to right and down an upright page."""

    def __init__(self, page: pypdfium2.PdfPage, tagged: bool) -> None:
        self._text_page = page.get_textpage()
        self._raw = calls.handle(self._text_page.raw)
        self._floats, self._point = calls.Results(c_float, 6), calls.Results(c_double, 2)
        self._colour = calls.Results(c_uint, 4)
        self._name = create_string_buffer(128)
        self._runs: dict[int | None, Run] = {}
        self._tagged = tagged
        self._edges: Box = page.get_bbox()
        self.text = self._characters()
        self.shapes = shapes_of(page)
        self.right_to_left = len(RIGHT_TO_LEFT.findall(self.text)) > len(self.text) / 2
        spread = range(0, len(self.text), len(self.text) // 15 + 1)
        turns = [self._type(at)[1] for at in spread if not self.text[at].isspace()]
        self.turns = max(turns, key=turns.count, default=0)
        self.page_box = self.upright(self._edges)

    def _characters(self) -> str:
        """One character for each of PDFium's indices, which count a surrogate pair as two."""
        count = self._text_page.count_chars()
        limits.check(count, limits.PAGE_CHARACTERS, "characters on a page", limits.SAVE_AS_TEXT)
        text: str = self._text_page.get_text_range()
        if len(text) == count:
            return text
        codes = (calls.char_unicode(self._raw, at) for at in range(count))
        return "".join([chr(min(code, 0x10FFFF)) for code in codes]).replace("\x02", "\ufffe")

    def run(self, at: int) -> Run:
        address = calls.char_object(self._raw, at)
        if (run := self._runs.get(address)) is None:
            run = self._runs[address] = self._read_run(at, address)
        return run

    def is_uniform(self, first: Run, start: int, end: int) -> bool:
        """Whether these characters all look like the first, and no gap parts them.

        Browsers make an object of every glyph, and to read each one's run would take twice as long.
        """
        raw, colour, edges = self._raw, self._colour, self._floats.values
        if self._runs.get(calls.char_object(raw, end - 1)) is first:
            return True
        _, bottom, right, top = self.box(start)
        ink, mode = list(first.colour), calls.text_mode(c_void_p(calls.char_object(raw, start)))
        for at in range(start + 1, end):
            calls.char_colour(raw, at, *colour.places)
            calls.char_box(raw, at, self._floats.places[0])
            painted = calls.text_mode(c_void_p(calls.char_object(raw, at)))
            if colour.values[:] != ink or painted != mode or edges[1] != top or edges[3] != bottom:
                return False
            if edges[0] - right > NARROWEST_SPACE * first.size:
                return False
            right = edges[2]
        return True

    def box(self, at: int) -> Box:
        """Left, bottom, right and top in the page's own coordinates."""
        calls.char_box(self._raw, at, self._floats.places[0])
        left, top, right, bottom = self._floats.values[:4]
        return left, bottom, right, top

    def colour(self, at: int) -> Colour:
        """Red, green, blue and opacity."""
        known = calls.char_colour(self._raw, at, *self._colour.places)
        return tuple(self._colour.values[:]) if known else (0, 0, 0, 255)

    def is_seen(self, run: Run, box: Box) -> bool:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        left, bottom, right, top = self._edges
        if run.unseen or not (left <= x <= right and bottom <= y <= top):
            return False
        if run.unpainted:  # OCR lays such text over the picture of a page.
            return self.shapes.has_image_at(x, y)
        return not self.shapes.hides(x, y, run.colour, run.order, run.size)

    def is_drawn(self, at: int) -> bool:
        """Whether a space is in the file, and not one that PDFium inferred from a gap."""
        return not pdfium.FPDFText_IsGenerated(self._text_page.raw, at)

    def is_unmapped(self, at: int) -> bool:
        """Whether the font does not say which letter this is, so that it is only a code."""
        return bool(pdfium.FPDFText_HasUnicodeMapError(self._text_page.raw, at) == 1)

    def upright(self, box: Box) -> Box:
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

    def _type(self, at: int) -> tuple[float, int]:
        """The size and the quarter turns."""
        calls.char_matrix(self._raw, at, self._floats.places[0])
        a, b, c, d = self._floats.values[:4]
        width = math.hypot(a, b)
        size = abs(calls.char_size(self._raw, at) * (a * d - b * c)) / (width or 1)
        turns = math.atan2(b, a) / (math.pi / 2)
        if not math.isfinite(size + turns) or width < 0.05 * math.hypot(c, d):
            return 0, -1
        return size, round(turns) % 4 if abs(turns - round(turns)) < 0.1 else -1

    def _read_run(self, at: int, address: int | None) -> Run:
        shape, shapes = c_void_p(address), self.shapes
        size, turns = self._type(at)
        self._name.value = b""
        calls.char_font(self._raw, at, self._name, len(self._name), None)
        font = _font(self._name.value)
        if size < SMALLEST_LEGIBLE and not font.name:
            size = self._measured_size(at)
        calls.char_origin(self._raw, at, *self._point.places)
        x, y = self._point.values[:]
        if not math.isfinite(x + y):
            x = y = size = 0
        colour, mode = self.colour(at), calls.text_mode(shape)
        outlined = mode in _OUTLINED and (mode % 4 == 1 or min(colour[:3]) >= 240 or not colour[3])
        if outlined and calls.object_outline(shape, *self._colour.places):
            colour = tuple(self._colour.values)
        unpainted = mode in _UNPAINTED
        faded = (colour[3] < CLEAREST and not unpainted) or address in shapes.faded
        return Run(
            (-y, x, y, -x)[max(self.turns, 0)],
            round(size, 1),
            font,
            turns,
            colour,
            size < SMALLEST_LEGIBLE or faded or shapes.is_clipped_away(shape),
            unpainted or colour[3] == 0,
            shapes.order.get(address or 0, 0),
            calls.object_mark(shape) if self._tagged else -1,
            address in shapes.enclosed,
        )

    def _measured_size(self, at: int) -> float:
        """A bitmap font may be drawn at any nominal size. Its tall letters are 0.7 of the real."""
        near = range(at, min(at + 25, len(self.text)))
        boxes = [self.box(each) for each in near if self.text[each].isalnum()] or [self.box(at)]
        heights = sorted(box[3] - box[1] for box in boxes)
        size = heights[len(heights) * 5 // 6] / 0.7
        return round(size) if math.isfinite(size) else 0


@lru_cache(maxsize=256)
def _font(stored: bytes) -> Font:
    name = stored.decode("latin-1").rpartition("+")[2]
    monospace = is_monospace(name) or bool(_TYPEWRITER.search(name.replace("Unicode", "")))
    return Font(name, bool(_BOLD.search(name)), monospace, bool(_MATHEMATICS.search(name)))
