"""Word's formatting: defaults, then styles and those they are based on, then direct formatting."""

from typing import Any

from handshift.readers.formats.collector import is_monospace, is_white, role_of_style
from handshift.readers.formats.lengths import points
from handshift.readers.source.package import Element, attributes, local_name

Properties = dict[str, Any]

_LONGEST_CHAIN = 20


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._definitions: dict[str, Element] = {}
        self._resolved: dict[str, Properties] = {}
        self._defaults: Properties = {}
        self._normal = ""
        if root is None:
            return
        for defaults in root.iterfind("{*}docDefaults/*/*"):
            self._defaults |= declared(defaults)
        for style in root.iterfind("{*}style"):
            about = attributes(style)
            self._definitions[about.get("styleId", "")] = style
            if about.get("type") == "paragraph" and about.get("default") in ("1", "true"):
                self._normal = about.get("styleId", "")

    def of_paragraph(self, settings: Element | None) -> Properties:
        direct = declared(settings)
        return self._defaults | self._named(direct.get("style", self._normal)) | direct

    def of_run(self, settings: Element | None) -> Properties:
        direct = declared(settings)
        return self._named(direct["style"]) | direct if "style" in direct else direct

    def _named(self, identifier: str, depth: int = 0) -> Properties:
        if identifier not in self._resolved:
            style = self._definitions.get(identifier)
            own: Properties = {}
            name = identifier
            for child in () if style is None else style:
                tag, value = local_name(child.tag), attributes(child).get("val", "")
                if tag == "name":
                    name = value
                elif tag == "basedOn" and depth < _LONGEST_CHAIN:
                    own = self._named(value, depth + 1) | own
                elif tag in ("pPr", "rPr"):
                    own |= declared(child)
            role = role_of_style(name)
            self._resolved[identifier] = own | {"role": role} if role else own
        return self._resolved[identifier]


def declared(settings: Element | None) -> Properties:
    """The properties that we use, from a paragraph's, run's or cell's settings."""
    found: Properties = {}
    for child in () if settings is None else settings:
        tag = local_name(child.tag)
        about = attributes(child)
        value = about.get("val", "")
        match tag:
            case "pStyle" | "rStyle":
                found["style"] = value
            case "b" | "vanish":
                found["bold" if tag == "b" else "hidden"] = value not in ("0", "false", "off")
            case "sz":
                found["size"] = points(value, bare=0.5)
            case "vertAlign":
                found["raised"] = value == "superscript"
            case "rFonts" if "ascii" in about:
                found["monospace"] = is_monospace(about["ascii"])
            case "color":
                found["white"] = is_white(value)
            case "shd" if is_coloured(about.get("fill", "")):
                found["shaded"] = True
            case "highlight" if value not in ("none", "white"):
                found["shaded"] = True
            case "jc":
                found["centred"] = value == "center"
            case "numPr":
                found["listed"] = all(
                    attributes(each).get("val") != "0" for each in child.iterfind("{*}numId")
                )
            case "outlineLvl" if value != "9":
                found["role"] = "heading"
            case "ind":
                if left := about.get("left", about.get("start")):
                    found["left"] = points(left, bare=0.05)
                if "hanging" in about or "firstLine" in about:
                    found["hanging"] = max(
                        points(about.get("hanging", ""), bare=0.05),
                        -points(about.get("firstLine", ""), bare=0.05),
                    )
    return found


def is_coloured(fill: str) -> bool:
    return len(fill) == 6 and not is_white(fill)
