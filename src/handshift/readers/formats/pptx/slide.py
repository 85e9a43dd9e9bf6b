"""The shapes of one slide, or of its notes, written to a collector."""

from collections.abc import Iterator

from handshift.readers.formats.collector import Collector, Layout
from handshift.readers.formats.docx.formulas import linear
from handshift.readers.formats.docx.relationships import Relationships
from handshift.readers.formats.looks import Look
from handshift.readers.formats.pictures import Loader
from handshift.readers.formats.pptx.looks import Palette, number
from handshift.readers.source.markup import Element, attributes, local_name

_MARGIN = Layout("margin")
_FOOTERS = ("ftr", "hdr", "dt", "sldNum")
#: By the kind of placeholder. Any other holds the slide's content.
_LAYOUTS = {
    "title": Layout("heading", level=1),
    **dict.fromkeys(("ctrTitle", "subTitle"), Layout("title")),
    **dict.fromkeys(_FOOTERS, _MARGIN),
}
#: SmartArt and charts are parts of their own.
_DRAWINGS = {
    "relIds": ("*/{*}pt/{*}t/{*}p", Layout(listed=True)),
    "chart": (".//{*}rich/{*}p", Layout("caption")),
}


class SlideReader:
    """`size` is the slide's width and height. Notes have no `palette`, as their pane shows all."""

    def __init__(
        self,
        collector: Collector,
        picture: Loader,
        related: Relationships,
        palette: Palette | None = None,
        size: tuple[int, int] = (0, 0),
    ) -> None:
        self._collector, self._picture, self._related = collector, picture, related
        self._palette, self._size = palette, size

    def read(self, sheet: Element) -> None:
        for shape in sorted(_shapes(sheet), key=_precedence):
            kind = _placeholder(shape)
            layout = _LAYOUTS.get(kind or "", Layout(listed=bool(kind and self._palette)))
            # A box beside the slide shows in the editor, and its text may run on to the slide.
            self._shape(shape, Look(), _MARGIN if self._is_outside(shape) else layout)
        self._pictures(sheet)

    def read_design(self, sheet: Element) -> None:
        """What a layout or a master shows on its slides. Its placeholders are only prompts."""
        for shape in _shapes(sheet):
            if _placeholder(shape) is None:
                self._shape(shape, Look(veiled=self._is_outside(shape)), _MARGIN)
        self._pictures(sheet)

    def _pictures(self, sheet: Element) -> None:
        """Also those that fill a shape or the background, or stand for an embedded file."""
        # A text box with a formula has a picture of itself, for older programs.
        stand_ins = {
            blip
            for each in sheet.iter("{*}AlternateContent")
            if each.find("{*}Choice//{*}oMath") is not None
            for blip in each.iterfind("{*}Fallback/{*}sp//{*}blip")
        }
        for blip in (each for each in sheet.iter("{*}blip") if each not in stand_ins):
            name = self._related.target(attributes(blip).get("embed", ""))
            cut = next(blip.itersiblings("{*}srcRect"), None)
            crop = tuple(min(max(number(cut, side) / 1e5, 0), 1) for side in "ltrb")
            is_linked = not name and "link" in attributes(blip)
            self._collector.add_picture(None if is_linked else self._picture(name), crop)
        self._collector.end_paragraph(Layout())

    def _shape(self, shape: Element, outer: Look, layout: Layout) -> None:
        collector = self._collector
        look = self._palette.of_shape(shape, outer) if self._palette else outer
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
        for drawing in shape.iterfind("{*}graphic/*/*"):
            about = attributes(drawing)
            kind, name = local_name(drawing.tag), about.get("dm") or about.get("id", "")
            if kind in _DRAWINGS:
                path, inner = _DRAWINGS[kind]
                if (part := self._related.package.part(self._related.target(name))) is not None:
                    self._paragraphs(part.iterfind(path), look, inner)

    def _paragraphs(self, paragraphs: Iterator[Element], look: Look, layout: Layout) -> None:
        palette, in_title = self._palette, layout in (_LAYOUTS["title"], _LAYOUTS["ctrTitle"])
        for paragraph in paragraphs:
            for run in _chosen(paragraph):
                tag = local_name(run.tag)
                if tag == "br":
                    self._collector.write("\n", look)
                elif tag in ("r", "fld", "m") and run.get("type") != "slidenum":
                    text = linear(run).replace("_x000B_", "\n")
                    shown = palette.of_run(run, look, in_title) if palette else look
                    self._collector.write(text, shown)
            bullets = paragraph.find("{*}pPr/{*}buChar"), paragraph.find("{*}pPr/{*}buAutoNum")
            is_item = any(each is not None for each in bullets)
            self._collector.end_paragraph(layout._replace(listed=layout.listed or is_item))

    def _is_outside(self, shape: Element) -> bool:
        left, top, width, height = _box(shape)
        if not (all(self._size) and width and height):
            return False
        return left >= self._size[0] or top >= self._size[1] or min(left + width, top + height) <= 0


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
    return 0 if kind in ("title", "ctrTitle") else 2 if kind in _FOOTERS else 1


def _box(shape: Element) -> tuple[int, int, int, int]:
    corner, size = shape.find("*/{*}xfrm/{*}off"), shape.find("*/{*}xfrm/{*}ext")
    return number(corner, "x"), number(corner, "y"), number(size, "cx"), number(size, "cy")
