"""Word's colours, which may be given outright or by their place in the document's theme."""

import colorsys
from collections.abc import Callable
from functools import cached_property

from handshift.readers.formats.lengths import points
from handshift.readers.formats.looks import (
    BLACK,
    CLEAR,
    FAINTEST,
    WHITE,
    Colour,
    Settings,
    colour_of,
    mixed,
)
from handshift.readers.source.markup import Element, attributes, local_name

_NAMED = {
    "black": "000000", "blue": "0000FF", "cyan": "00FFFF", "green": "00FF00", "magenta": "FF00FF",
    "red": "FF0000", "yellow": "FFFF00", "white": "FFFFFF", "darkBlue": "000080",
    "darkCyan": "008080", "darkGreen": "008000", "darkMagenta": "800080", "darkRed": "800000",
    "darkYellow": "808000", "darkGray": "808080", "lightGray": "C0C0C0",
}  # fmt: skip
_ALIASES = {
    "lt1": "bg1 background1 light1", "dk1": "tx1 text1 dark1", "lt2": "bg2 background2 light2",
    "dk2": "tx2 text2 dark2", "hlink": "hyperlink", "folHlink": "followedHyperlink",
}  # fmt: skip
_PLACES = {alias: place for place, aliases in _ALIASES.items() for alias in aliases.split()}


def named(value: str) -> Colour | None:
    return colour_of(_NAMED.get(value, value))


class Theme:
    """`part` gives its root, which is parsed only if a colour is taken from it."""

    def __init__(self, part: Callable[[], Element | None]) -> None:
        self._part = part

    @cached_property
    def _colours(self) -> dict[str, Colour | None]:
        colours: dict[str, Colour | None] = {"lt1": WHITE, "dk1": BLACK}
        for colour in () if (root := self._part()) is None else root.iterfind("*/{*}clrScheme/*/*"):
            place = local_name(next(colour.iterancestors()).tag)
            colours[place] = colour_of(colour.get("lastClr") or colour.get("val", ""))
        return colours

    def colour(self, about: dict[str, str], plain: str, themed: str) -> Colour | None:
        """The colour that a pair of attributes gives. The theme's overrules the plain one."""
        colour = self._at(about.get(themed, ""))
        if not colour:
            return named(about.get(plain, ""))
        prefix = themed.removesuffix("Color")
        for suffix, end in (("Tint", WHITE), ("Shade", BLACK)):
            if amount := colour_of(about.get(prefix + suffix, "") * 3):
                return mixed(colour, end, amount[0] / 255)
        return colour

    def shading(self, about: dict[str, str]) -> Settings:
        """A pattern lays one colour over another, and an automatic one is black over white."""
        fill, pattern = self.colour(about, "fill", "themeFill"), about.get("val", "clear")
        if pattern == "clear":
            return {"ground": fill} if fill else {}
        share = 1 if pattern == "solid" else points(pattern.removeprefix("pct"), bare=0.01)
        over = self.colour(about, "color", "themeColor") or BLACK
        return {"ground": mixed(over, fill or WHITE, share) if share else None}

    def drawn(self, element: Element) -> Colour | None:
        """A colour as shapes and effects give it, or None if it is changed in an unknown way."""
        about = attributes(element)
        colour = self._at(about.get("val", "")) or named(about.get("lastClr", about.get("val", "")))
        changes = {local_name(each.tag): _share(each) for each in element}
        if not colour or changes.keys() - {"lumMod", "lumOff"}:
            return None
        hue, light, saturation = colorsys.rgb_to_hls(*(each / 255 for each in colour))
        light = min(max(light * changes.get("lumMod", 1) + changes.get("lumOff", 0), 0), 1)
        return tuple(round(255 * each) for each in colorsys.hls_to_rgb(hue, light, saturation))

    def ink(self, fill: Element) -> Colour | None:
        """The fill of letters, which overrules their colour. Unfilled ones may have an outline."""
        outlines = fill.itersiblings("{*}textOutline", preceding=True)
        if any(each.find("{*}solidFill") is not None for each in outlines):
            return None
        colour = fill.find("{*}solidFill/*")
        if colour is None:
            return None if fill.find("{*}noFill") is None else CLEAR
        # Here, unlike elsewhere in Office, alpha is transparency.
        clear = any(_share(each) > 1 - FAINTEST for each in colour.iterchildren("{*}alpha"))
        return CLEAR if clear else self.drawn(colour)

    def box(self, content: Element) -> Settings:
        """The ground that a text box's own shape gives it, if that has a fill."""
        shape = next(content.iterancestors("{*}wsp", "{*}sp", "{*}textbox"), None)
        if shape is None:
            return {}
        if local_name(shape.tag) == "textbox":  # In VML, the older way to draw.
            shape = next(shape.iterancestors())
            if shape.get("filled", "t").startswith("f"):
                return {}
            colour = named(shape.get("fillcolor", "white").partition(" ")[0])
            return {"ground": colour if shape.find("{*}fill") is None else None}
        if shape.find("{*}spPr/{*}noFill") is not None:
            return {}
        fill = shape.find("{*}spPr/{*}solidFill/*")
        return {"ground": None if fill is None else self.drawn(fill)}

    def _at(self, name: str) -> Colour | None:
        return self._colours.get(_PLACES.get(name, name)) if name else None


def _share(element: Element) -> float:
    return points(attributes(element).get("val", ""), bare=1e-5, percent=0.01)
