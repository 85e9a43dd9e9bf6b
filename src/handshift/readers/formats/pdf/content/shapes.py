"""What is painted on a page besides text: rules, pictures, and grounds that show or hide words."""

import math
from collections import defaultdict
from ctypes import c_float, c_int, c_uint, c_void_p
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from handshift.readers.formats.looks import WHITE, Colour, blends, mixed
from handshift.readers.formats.pdf.content import calls
from handshift.readers.formats.pdf.page import Box

CLEAREST = 12  # Of 255. What has less opacity changes nothing on any ground.
_THICKEST_RULE = 3.5
_MOST_SHAPES = 3000  # A plot may have a million.
_MOST_PAINTS = 400
_LONGEST_GRID = 200
_BAND = 24


class _Paint(NamedTuple):
    box: Box
    order: int
    colour: Colour | None  # None where it is not one flat colour.
    covers: bool = False


class Shapes:
    """Boxes are left, bottom, right and top, in the page's own coordinates.

    `order` gives each text object's place in the painting. `enclosed` holds those of an embedded
    drawing, and `faded` those of a form that is painted with no opacity. `pixels` counts
    those of the images, and `strokes` those of the filled paths, as letters may be drawn so.
    """

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self.rules: list[Box] = []
        self.dots: list[Box] = []
        self.pictures: list[Box] = []
        self.images: list[Box] = []
        self.order: dict[int, int] = {}
        self.enclosed: set[int] = set()
        self.faded: set[int] = set()
        self._paints: list[_Paint] = []
        self._floats, self._colour = calls.Results(c_float, 6), calls.Results(c_uint, 4)
        self._mode = calls.Results(c_int, 2)
        self._shapes = self.pixels = self.strokes = 0
        self._page = page.get_bbox()
        raw, count = calls.handle(page.raw), pdfium.FPDFPage_CountObjects(page.raw)
        self._read([calls.page_object(raw, at) for at in range(count)], pypdfium2.PdfMatrix())

    def hides(self, x: float, y: float, colour: Colour, order: int, size: float) -> bool:
        """Whether text at this point has the colour of its ground, or is painted over."""
        ground: Colour | None = WHITE
        for box, painted, paint, covers in self._bands.get(y // _BAND, ()):
            if box[0] <= x <= box[2] and box[1] <= y <= box[3]:
                if painted <= order:
                    ground = paint
                elif covers:
                    return True
        return ground is not None and _is_lost(colour, ground, size)

    def has_image_at(self, x: float, y: float) -> bool:
        return any(box[0] <= x <= box[2] and box[1] <= y <= box[3] for box in self.images)

    def is_clipped_away(self, shape: c_void_p) -> bool:
        clip = c_void_p(calls.object_clip(shape))
        for path in range(min(calls.clip_paths(clip), 4)):
            if 0 < (count := calls.clip_length(clip, path)) <= 6:
                corners = [self._point(calls.clip_segment(clip, path, at)) for at in range(count)]
                xs, ys = zip(*corners, strict=True)
                left, bottom, right, top = self._bounds(shape)
                across = min(right, max(xs)) - max(left, min(xs))
                down = min(top, max(ys)) - max(bottom, min(ys))
                if across < 0.02 * (right - left) or down < 0.02 * (top - bottom):
                    return True
        return False

    @cached_property
    def _bands(self) -> dict[float, list[_Paint]]:
        """The paints at each height, in the order of painting."""
        largest = sorted(self._paints, key=lambda paint: -area(paint.box))[:_MOST_PAINTS]
        bands: defaultdict[float, list[_Paint]] = defaultdict(list)
        for paint in sorted(largest, key=lambda paint: paint.order):
            bottom, top = max(paint.box[1], self._page[1]), min(paint.box[3], self._page[3])
            first = int(bottom // _BAND)
            for band in range(first, min(int(top // _BAND) + 1, first + 600)):
                bands[band].append(paint)
        return bands

    def _read(self, objects: list[int], matrix: pypdfium2.PdfMatrix) -> None:
        for address in objects:
            kind = calls.object_type(shape := c_void_p(address))
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                self.order[address] = len(self.order)
                continue
            self._shapes += 1
            if kind == pdfium.FPDF_PAGEOBJ_IMAGE and calls.image_size(
                shape, *self._colour.places[:2]
            ):
                self.pixels += self._colour.values[0] * self._colour.values[1]
            if self._shapes > _MOST_SHAPES and kind != pdfium.FPDF_PAGEOBJ_FORM:
                continue
            box: Box = matrix.on_rect(*self._bounds(shape))
            if not math.isfinite(sum(box)):
                continue
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                self._read_form(shape, box, matrix)
            elif kind == pdfium.FPDF_PAGEOBJ_PATH:
                self._read_path(shape, box, matrix)
            elif _is_thin(box):
                self.rules.append(box)
            else:
                self.images.append(box)
                self.pictures.append(box)
                self._paints.append(_Paint(box, len(self.order), None))

    def _read_form(self, form: c_void_p, box: Box, matrix: pypdfium2.PdfMatrix) -> None:
        texts, shapes, paints = len(self.order), self._shapes, len(self._paints)
        opacity = self._fill(form)[3]
        objects = [calls.form_object(form, at) for at in range(calls.form_length(form))]
        self._read(objects, self._matrix(form).multiply(matrix))
        inside = list(islice(reversed(self.order), len(self.order) - texts))
        if calls.is_translucent(form):
            self._paints[paints:] = [each._replace(covers=False) for each in self._paints[paints:]]
        if opacity < CLEAREST:
            self.faded.update(inside)
        if self._shapes > shapes + 3 and area(box) < area(self._page) / 2.5:
            self.enclosed.update(inside)
            self.pictures.append(box)

    def _read_path(self, path: c_void_p, box: Box, matrix: pypdfium2.PdfMatrix) -> None:
        calls.path_mode(path, *self._mode.places)
        filled, stroked = self._mode.values
        *colour, opacity = self._fill(path)
        inked = stroked or (filled and min(colour) < 240)
        width, height = box[2] - box[0], box[3] - box[1]
        if inked and 2 < width < 7 and abs(width - height) < 0.3:
            self.dots.append(box)
        count = calls.path_length(path)
        self.strokes += count if filled and count > 5 else 0
        if _is_thin(box):
            self.rules += [box] * bool(inked)
            return
        edges = self._edges(path, count, matrix) if count <= _LONGEST_GRID else []
        upright = bool(edges) and all(min(e[2] - e[0], e[3] - e[1]) < 0.5 for e in edges)
        if inked:
            self.pictures.append(box)
        if upright and stroked:
            self.rules += edges
        if not filled or opacity < CLEAREST:
            return
        clipped = calls.clip_paths(c_void_p(calls.object_clip(path))) > 0
        if upright and count <= 5 and not (clipped or calls.is_translucent(path)):
            self._paints.append(_Paint(box, len(self.order), tuple(colour), covers=True))
        elif not blends(mixed(tuple(colour), WHITE, opacity / 255), WHITE):
            self._paints.append(_Paint(box, len(self.order), None))

    def _edges(self, path: c_void_p, count: int, matrix: pypdfium2.PdfMatrix) -> list[Box]:
        """The box round each straight stroke of a path that has no curves."""
        segments = [calls.path_segment(path, at) for at in range(count)]
        kinds = [calls.segment_type(c_void_p(segment)) for segment in segments]
        if pdfium.FPDF_SEGMENT_BEZIERTO in kinds:
            return []
        placed = self._matrix(path).multiply(matrix)
        points = [placed.on_point(*self._point(segment)) for segment in segments]
        return [
            (min(one[0], two[0]), min(one[1], two[1]), max(one[0], two[0]), max(one[1], two[1]))
            for (one, two), kind in zip(pairwise(points), kinds[1:], strict=True)
            if kind == pdfium.FPDF_SEGMENT_LINETO and math.isfinite(sum(one + two))
        ]

    def _point(self, segment: int) -> tuple[float, float]:
        calls.segment_point(c_void_p(segment), *self._floats.places[:2])
        return self._floats.values[0], self._floats.values[1]

    def _bounds(self, shape: c_void_p) -> Box:
        calls.object_bounds(shape, *self._floats.places[:4])
        left, bottom, right, top = self._floats.values[:4]
        return left, bottom, right, top

    def _matrix(self, shape: c_void_p) -> pypdfium2.PdfMatrix:
        calls.object_matrix(shape, self._floats.places[0])
        return pypdfium2.PdfMatrix(*self._floats.values)

    def _fill(self, shape: c_void_p) -> Colour:
        known = calls.object_colour(shape, *self._colour.places)
        return tuple(self._colour.values) if known else (0, 0, 0, 255)


@lru_cache(maxsize=1)
def shapes_of(page: pypdfium2.PdfPage) -> Shapes:
    """They are found once, for a page's text and then for its pictures."""
    return Shapes(page)


@lru_cache(maxsize=256)
def _is_lost(colour: Colour, ground: Colour, size: float) -> bool:
    return blends(mixed(colour[:3], ground, colour[3] / 255), ground, size)


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _is_thin(box: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) <= _THICKEST_RULE
