"""How a slide's text appears. A colour that cannot be worked out is taken to be visible."""

from handshift.readers.formats.docx.colours import Theme
from handshift.readers.formats.looks import CLEAR, FAINTEST, Colour, Look, in_font
from handshift.readers.source.markup import Element, attributes, local_name

_WHOLE = 100_000  # Shares are in thousandths of a per cent.
_FILLS = ("solidFill", "gradFill", "blipFill", "pattFill", "grpFill")
_SMALL = 6  # Points. Larger sizes are left out, since on a slide they tell no heading from prose.


class Palette(Theme):
    """The colours of one slide. `sheets` are the slide, its layout and its master."""

    def __init__(self, sheets: list[Element], theme: Element | None) -> None:
        super().__init__(lambda: theme)
        paths = "*/{*}overrideClrMapping", "{*}clrMap"
        maps = (found for each in sheets for path in paths for found in each.iterfind(path))
        self._names = next(map(attributes, maps), {})
        self._background = None
        # Whatever is drawn may lie under the text.
        shapes = (shape for each in sheets for shape in each.iter("{*}spPr", "{*}graphic"))
        if not any(map(_is_drawn, shapes)):
            found = (fill for each in sheets for fill in each.iterfind("{*}cSld/{*}bg/*"))
            if (fill := next(found, None)) is not None:
                is_plain = fill.get("idx") == "1001"  # The first of the theme's backgrounds.
                self._background = self._colour(fill if is_plain else fill.find("{*}solidFill"))

    def of_shape(self, shape: Element, outer: Look) -> Look:
        fill = shape.find("{*}spPr/{*}solidFill")
        name = shape.find("*/{*}cNvPr")
        return outer._replace(
            ground=self._background if fill is None else self._colour(fill),
            hidden=outer.hidden or (name is not None and name.get("hidden") in ("1", "true")),
        )

    def of_run(self, run: Element, look: Look, in_title: bool) -> Look:
        if (set_as := run.find("{*}rPr")) is None:
            return look
        if (font := set_as.find("{*}latin")) is not None:
            look = look.updated(in_font(font.get("typeface", "")))
        ink = self._colour(set_as.find("{*}solidFill"))
        is_faint = number(set_as.find("{*}solidFill/*/{*}alpha"), "val", _WHOLE) < FAINTEST * _WHOLE
        if is_faint or set_as.find("{*}noFill") is not None:
            ink = CLEAR
        is_set_off = any(
            set_as.find(path) is not None for path in ("{*}ln/{*}solidFill", "{*}highlight")
        )
        size = number(set_as, "sz") / 100
        # A size that is not kept counts as 12 points, and the spacing is scaled to that.
        scale = 1 if 0 < size < _SMALL else 12 / (size or (24 if in_title else 12))
        return look._replace(
            ink=None if is_set_off else ink,
            size=size if 0 < size < _SMALL else 0,
            spacing=number(set_as, "spc") / 100 * scale,
            raised=number(set_as, "baseline") > 0,
        )

    def _colour(self, fill: Element | None) -> Colour | None:
        return None if fill is None or not len(fill) else self.drawn(fill[0])

    def _at(self, name: str) -> Colour | None:
        return super()._at(self._names.get(name, name))


def _is_drawn(properties: Element) -> bool:
    shape = properties.getparent()
    assert shape is not None
    if local_name(shape.tag) != "sp" or shape.find("{*}style") is not None:
        return True
    return any(local_name(each.tag) in _FILLS for each in properties)


def number(element: Element | None, name: str, default: int = 0) -> int:
    value = "" if element is None else element.get(name, "")
    return int(value) if value.removeprefix("-").isdecimal() and len(value) < 18 else default
