"""OpenDocument's formatting: a family's defaults, then a style's parents, then the style."""

import re

from handshift.readers.formats.lengths import points
from handshift.readers.formats.looks import (
    CLEAR,
    FAINTEST,
    OFF_THE_PAGE,
    Settings,
    colour_of,
    in_font,
)
from handshift.readers.formats.style_names import named_by_style
from handshift.readers.source.markup import Element, attributes

_LONGEST_CHAIN = 20
_NUMBERED_FONT = re.compile(r"(?<=\D)\d$")  # Symbol1 is a second face of Symbol.


class Styles:
    """Styles of different families, such as `paragraph` and `text`, may share a name."""

    def __init__(self, shared: Element | None, content: Element) -> None:
        self._definitions: dict[tuple[str, str], Element] = {}
        self._resolved: dict[tuple[str, str], Settings] = {}
        self.page: Settings = {}
        for root in (shared, content):
            for style in () if root is None else root.iterfind("*/{*}style"):
                about = attributes(style)
                self._definitions[about.get("family", ""), about.get("name", "")] = style
        if shared is None:
            return
        for default in shared.iterfind("*/{*}default-style"):
            if attributes(default).get("family") == "paragraph":
                self.page = {"size": _declared(default).get("size", 0)}
        grounds = {_declared(each).get("ground", "") for each in shared.iter("{*}page-layout")}
        fills = (each for key, each in self._definitions.items() if key[0] == "drawing-page")
        grounds |= {_declared(each).get("ground", "") for each in fills}
        if grounds := grounds - {""}:
            self.page["ground"] = grounds.pop() if len(grounds) == 1 else None

    def named(self, family: str, name: str, depth: int = 0) -> Settings:
        key = family, name
        if key not in self._resolved:
            style = self._definitions.get(key, self._definitions.get(("", name)))
            found: Settings = {}
            if style is not None and depth < _LONGEST_CHAIN:
                parent = attributes(style).get("parent-style-name", "")
                found = self.named(family, parent, depth + 1) | (own := _declared(style))
                if "size" in own:
                    found.pop("scale", None)
                elif "scale" in own and "size" in found:
                    found["size"] *= found.pop("scale")
            if family == "paragraph":
                found |= named_by_style(name.replace("_20_", " "))
            self._resolved[key] = found
        return self._resolved[key]


def _declared(style: Element) -> Settings:
    found: Settings = {}
    settings = {name: value for each in style for name, value in attributes(each).items()}
    for name, value in settings.items():
        match name:
            case "font-weight":
                found["bold"] = value in ("bold", "600", "700", "800", "900")
            case "font-size" if size := points(value):
                found["size"] = size
            case "font-size" if scale := points(value, percent=0.01):
                found["scale"] = scale
            case "font-name" | "font-family":
                found |= in_font(_NUMBERED_FONT.sub("", value))
            case "text-position":
                found["raised"] = value.startswith("super") or points(value, percent=1) > 0
            case "display":
                found["hidden"] = value == "none"
            case "text-scale":
                found["stretch"] = points(value, percent=0.01) or 1
            case "letter-spacing":
                found["spacing"] = points(value)
            case "color":
                found["ink"] = colour_of(value)
            case "background-color" if colour := colour_of(value):
                found["ground"] = colour
            case "text-align":
                found["centred"] = value == "center"
            case "margin-left":
                found["left"] = points(value)
                found["veiled"] = found["left"] <= -OFF_THE_PAGE
            case "text-indent":
                found["first"] = points(value)
    if settings.get("use-window-font-color") == "true":
        found["ink"] = None  # Writer stores an opacity of 0% with this, which means nothing.
    elif "color" in settings and points(settings.get("opacity", "100%"), percent=0.01) < FAINTEST:
        found["ink"] = CLEAR
    if settings.get("fill", "none") != "none":
        solid = settings["fill"] == "solid"
        found["ground"] = colour_of(settings.get("fill-color", "")) if solid else None
    return found
