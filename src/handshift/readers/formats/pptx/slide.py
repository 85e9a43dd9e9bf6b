"""The shapes of one slide, or of its notes, written to a collector."""

from collections.abc import Iterator

from handshift.readers.formats.collector import Collector, Layout
from handshift.readers.formats.docx.formulas import linear
from handshift.readers.formats.docx.relationships import Relationships
from handshift.readers.formats.looks import Look
from handshift.readers.formats.pptx.looks import Palette, number
from handshift.readers.source.markup import Element, attributes, local_name
from handshift.readers.source.package import Package

#: By the kind of placeholder. Any other holds the slide's content.
_LAYOUTS = {
    "title": Layout("heading", level=1),
    **dict.fromkeys(("ctrTitle", "subTitle"), Layout("title")),
    **dict.fromkeys(("ftr", "hdr", "dt"), Layout("margin")),
}


class SlideReader:
    """`size` is the slide's width and height, or None for a page of notes."""

    def __init__(
        self,
        collector: Collector,
        package: Package,
        related: Relationships,
        palette: Palette,
        size: tuple[int, int] | None = None,
    ) -> None:
        self._collector, self._package, self._related = collector, package, related
        self._palette, self._size = palette, size

    def read(self, sheet: Element) -> None:
        for shape in sorted(_shapes(sheet), key=_precedence):
            kind = _placeholder(shape)
            if kind != "sldNum":
                is_content = kind is not None and self._size is not None
                layout = _LAYOUTS.get(kind or "", Layout(listed=is_content))
                self._shape(shape, Look(veiled=self._is_outside(shape)), layout)

    def read_design(self, sheet: Element) -> None:
        """What a layout or a master shows on its slides. Its placeholders are only prompts."""
        for shape in _shapes(sheet):
            if _placeholder(shape) is None:
                self._shape(shape, Look(veiled=self._is_outside(shape)), Layout("margin"))

    def _shape(self, shape: Element, outer: Look, layout: Layout) -> None:
        collector, look = self._collector, self._palette.of_shape(shape, outer)
        if local_name(shape.tag) == "grpSp":
            for each in _chosen(shape):
                self._shape(each, look, layout)
        self._paragraphs(shape.iterfind("{*}txBody/{*}p"), look, layout)
        for row in shape.iterfind("{*}graphic/*/{*}tbl/{*}tr"):
            cells = []
            for cell in row.iterfind("{*}tc"):
                with collector.story() as drafts:
                    self._paragraphs(cell.iterfind("{*}txBody/{*}p"), look, Layout())
                cells.append(drafts)
            collector.add_row(cells)
        for diagram in shape.iterfind("{*}graphic/*/{*}relIds"):  # SmartArt.
            part = self._package.part(self._related.target(attributes(diagram).get("dm", "")))
            if part is not None:
                self._paragraphs(part.iterfind("*/{*}pt/{*}t/{*}p"), look, Layout(listed=True))

    def _paragraphs(self, paragraphs: Iterator[Element], look: Look, layout: Layout) -> None:
        for paragraph in paragraphs:
            for run in _chosen(paragraph):
                tag = local_name(run.tag)
                if tag == "br":
                    self._collector.write("\n", look)
                elif tag in ("r", "fld", "m") and run.get("type") != "slidenum":
                    text = linear(run).replace("_x000B_", "\n")
                    self._collector.write(text, self._palette.of_run(run, look))
            bullets = paragraph.find("{*}pPr/{*}buChar"), paragraph.find("{*}pPr/{*}buAutoNum")
            is_item = any(each is not None for each in bullets)
            self._collector.end_paragraph(layout._replace(listed=layout.listed or is_item))

    def _is_outside(self, shape: Element) -> bool:
        left, top, width, height = _box(shape)
        if not (self._size and all(self._size) and width and height):
            return False
        return left >= self._size[0] or top >= self._size[1] or min(left + width, top + height) <= 0


def picture_area(sheet: Element) -> int:
    boxes = (_box(shape) for shape in _shapes(sheet) if local_name(shape.tag) == "pic")
    return sum(width * height for _, _, width, height in boxes)


def _shapes(sheet: Element) -> Iterator[Element]:
    for tree in sheet.iterfind("{*}cSld/{*}spTree"):
        yield from _chosen(tree)


def _chosen(parent: Element) -> Iterator[Element]:
    """Its children. Of alternatives the first is taken, as the other is often its picture."""
    for each in parent:
        if local_name(each.tag) != "AlternateContent":
            yield each
        elif len(each):
            yield from _chosen(each[0])


def _placeholder(shape: Element) -> str | None:
    found = shape.find("*/{*}nvPr/{*}ph")
    return None if found is None else found.get("type", "obj")


def _precedence(shape: Element) -> int:
    """A title comes first and a footer last, in whatever order they were drawn."""
    kind = _placeholder(shape)
    return 0 if kind in ("title", "ctrTitle") else 2 if kind in ("ftr", "hdr", "dt") else 1


def _box(shape: Element) -> tuple[int, int, int, int]:
    corner, size = shape.find("*/{*}xfrm/{*}off"), shape.find("*/{*}xfrm/{*}ext")
    return number(corner, "x"), number(corner, "y"), number(size, "cx"), number(size, "cy")
