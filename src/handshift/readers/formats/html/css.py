"""As much of CSS as tells an indent, a heading or hidden text: rules for a tag, class or id."""

import re
from typing import Any

from handshift.readers.formats.collector import is_monospace, is_white
from handshift.readers.formats.lengths import points

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_WHITE = re.compile(r"white$|#f{3}$|rgba?\((?:2[45]\d[, ]*){3}")
_NO_GROUND = ("none", "transparent", "inherit", "initial", "unset", "")


def rules_of(sheet: str) -> dict[str, dict[str, Any]]:
    """Properties by selector. Rules inside @media and the like apply only at times: left out."""
    rules: dict[str, dict[str, Any]] = {}
    depth, selectors = 0, ""
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", _COMMENT.sub("", sheet)):
        if brace == "{":
            selectors, depth = text if depth == 0 else "", depth + 1
            continue
        if depth == 1 and (found := declared(text)):
            for selector in selectors.rpartition(";")[2].lower().split(","):
                rules.setdefault(selector.strip(), {}).update(found)
        depth, selectors = max(depth - 1, 0), ""
    return rules


def declared(declarations: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for declaration in declarations.lower().split(";"):
        name, _, value = (part.strip() for part in declaration.partition(":"))
        value = value.removesuffix("!important").strip()
        match name:
            case "display" | "visibility":
                found["hidden"] = value in ("none", "hidden")
            case "color":
                found["white"] = _is_white(value)
            case "background" | "background-color" | "background-image":
                if value not in _NO_GROUND and not _is_white(value):
                    found["shaded"] = True
            case "font-weight":
                found["bold"] = value in ("bold", "bolder", "600", "700", "800", "900")
            case "font-size" if value in ("0", "0px", "0pt"):
                found["size"] = 0.1
            case "font-size" if size := points(value, percent=0.12):
                found["size"] = size
            case "font-family":
                found["monospace"] = is_monospace(value.partition(",")[0])
            case "vertical-align":
                found["raised"] = value == "super"
            case "text-align":
                found["centred"] = value == "center"
            case "margin-left" | "padding-left":
                found[name] = points(value, percent=5)
            case "margin" | "padding" if sides := value.split():
                left = sides[3 if len(sides) > 3 else min(len(sides) - 1, 1)]
                found[f"{name}-left"] = points(left, percent=5)
            case "text-indent":
                found["first"] = points(value)
    return found


def _is_white(colour: str) -> bool:
    return is_white(colour) or bool(_WHITE.match(colour))
