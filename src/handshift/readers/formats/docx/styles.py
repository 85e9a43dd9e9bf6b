"""Word's formatting: defaults, then styles and those they are based on, then direct formatting."""

from handshift.readers.formats.lengths import points
from handshift.readers.formats.looks import (
    CLEAR,
    FAINTEST,
    NARROWEST,
    OFF_THE_PAGE,
    WHITE,
    Colour,
    Look,
    Settings,
    colour_of,
    in_font,
)
from handshift.readers.formats.style_names import named_by_style
from handshift.readers.source.markup import Element, attributes, local_name

_LONGEST_CHAIN = 20
_OFF = ("0", "false", "off")
_TOGGLES = {"b": "bold", "vanish": "hidden"}
_USED = frozenset(
    "pStyle rStyle b vanish sz w vertAlign rFonts color textFill shd highlight jc numPr "  # noqa: SIM905
    "outlineLvl ind framePr rPr".split()
)
_WHITES = ("bg1", "lt1", "white", "background1", "light1")
_HIGHLIGHTS = {
    "black": "000000", "blue": "0000FF", "cyan": "00FFFF", "green": "00FF00", "magenta": "FF00FF",
    "red": "FF0000", "yellow": "FFFF00", "white": "FFFFFF", "darkBlue": "000080",
    "darkCyan": "008080", "darkGreen": "008000", "darkMagenta": "800080", "darkRed": "800000",
    "darkYellow": "808000", "darkGray": "808080", "lightGray": "C0C0C0",
}  # fmt: skip


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._definitions: dict[str, Element] = {}
        self._resolved: dict[str, Settings] = {}
        self._defaults: Settings = {}
        self._normal = ""
        if root is None:
            return
        for defaults in root.iterfind("{*}docDefaults/*/*"):
            self._defaults |= declared(defaults)
        for style in root.iterfind("{*}style"):
            about = attributes(style)
            self._definitions[about.get("styleId", "")] = style
            if about.get("type") == "paragraph" and about.get("default") in ("1", "true", "on"):
                self._normal = about.get("styleId", "")

    def of_paragraph(self, settings: Element | None) -> Settings:
        direct = declared(settings)
        found = self._defaults | self._named(direct.get("style", self._normal)) | direct
        if found.get("level") and not found.get("role"):
            found["role"] = "heading"
        return found

    def of_run(self, settings: Element, paragraph: Settings) -> Settings:
        direct = declared(settings)
        if "style" not in direct:
            return direct
        named = self._named(direct["style"])
        # Bold in both a paragraph's style and a run's is not bold, and so for hidden.
        undone = {key: False for key in _TOGGLES.values() if named.get(key) and paragraph.get(key)}
        return named | undone | direct

    def of_table(self, table: Element) -> Settings:
        """A table's style may shade some of its cells, and white there is a header row's."""
        style = table.find("{*}tblPr/{*}tblStyle")
        plain = style is None or attributes(style).get("val") in ("TableGrid", "TableNormal")
        return declared(table.find("{*}tblPr")) if plain else {"ground": None}

    def _named(self, identifier: str, depth: int = 0) -> Settings:
        if identifier not in self._resolved:
            style = self._definitions.get(identifier)
            own: Settings = {}
            name = identifier
            for child in () if style is None else style:
                tag, value = local_name(child.tag), attributes(child).get("val", "")
                if tag == "name":
                    name = value
                elif tag == "basedOn" and depth < _LONGEST_CHAIN:
                    own = self._named(value, depth + 1) | own
                elif tag in ("pPr", "rPr"):
                    own |= declared(child)
            self._resolved[identifier] = own | named_by_style(name)
        return self._resolved[identifier]


def declared(settings: Element | None) -> Settings:
    """What we use of a paragraph's, a run's or a cell's settings."""
    found: Settings = {}
    for child in () if settings is None else settings:
        tag = local_name(child.tag)
        if tag not in _USED:
            continue
        about = attributes(child)
        value = about.get("val", "")
        match tag:
            case "rFonts" if "ascii" in about or "asciiTheme" in about:
                found |= in_font(about.get("ascii", ""))
            case "sz":
                found["size"] = points(value, bare=0.5)
            case "pStyle" | "rStyle":
                found["style"] = value
            case "b" | "vanish":
                found[_TOGGLES[tag]] = value not in _OFF
            case "w":
                found["faded"] = 0 < points(value, bare=1, percent=1) < NARROWEST
            case "vertAlign":
                found["raised"] = value == "superscript"
            case "color":
                white = about.get("themeColor") in _WHITES and "themeShade" not in about
                found.setdefault("ink", WHITE if white else colour_of(value))
            case "textFill":
                found |= _fill(child)
            case "shd" if value != "nil":
                found = _shading(about) | found  # A highlight is painted over shading.
            case "highlight" if value != "none":
                found["ground"] = colour_of(_HIGHLIGHTS.get(value, ""))
            case "jc":
                found["centred"] = value == "center"
            case "numPr":
                numbers = child.iterchildren("{*}numId")
                found["listed"] = all(attributes(each).get("val") != "0" for each in numbers)
            case "outlineLvl":
                found["level"] = int(value) + 1 if value in tuple("012345678") else 0
            case "ind":
                found |= _indents(about)
            case "framePr" if about.get("dropCap") in ("drop", "margin"):
                found["runs_on"] = True
            case "rPr" if next(child.iterchildren("{*}del", "{*}moveFrom"), None) is not None:
                found["runs_on"] = True  # The paragraph's mark was deleted.
    return found


def page_look(document: Element) -> Look:
    page = document.find("{*}background")
    colour = None if page is None else colour_of(attributes(page).get("color", ""))
    # Word shows a page's colour only if a setting says so, so black on a dark page may be seen.
    return Look(ground=colour if sum(colour) > 384 else None) if colour else Look()


def box_look(content: Element, anchor: Look) -> Look:
    """A text box with no fill of its own may lie on a picture or another shape."""
    shape = next(content.iterancestors("{*}wsp"), None)
    fill = None if shape is None else shape.find("{*}spPr/{*}solidFill/*")
    frame = next(content.iterancestors("{*}anchor", "{*}inline"), None)
    about = None if frame is None else frame.find("{*}docPr")
    hidden = anchor.hidden or (about is not None and about.get("hidden", "0") not in _OFF)
    return Look(hidden=hidden, ground=None if fill is None else _drawing_colour(fill))


def _indents(about: dict[str, str]) -> Settings:
    found: Settings = {}
    if left := about.get("left", about.get("start")):
        found["left"] = points(left, bare=0.05)
        found["veiled"] = found["left"] <= -OFF_THE_PAGE
    first = about.get("firstLine", about.get("first-line"))  # TextEdit spells it so.
    if "hanging" in about:
        found["hanging"] = max(points(about["hanging"], bare=0.05), 0)
    elif first is not None:
        found["hanging"] = max(-points(first, bare=0.05), 0)
    return found


def _shading(about: dict[str, str]) -> Settings:
    pattern = about.get("val", "clear")
    if pattern != "clear":
        return {"ground": colour_of(about.get("color", "")) if pattern == "solid" else None}
    colour = colour_of(about.get("fill", ""))
    return {"ground": colour} if colour else {}


def _fill(fill: Element) -> Settings:
    """The fill of the letters, which overrules their colour. Unfilled ones may have an outline."""
    outlines = fill.itersiblings("{*}textOutline", preceding=True)
    if any(each.find("{*}solidFill") is not None for each in outlines):
        return {"ink": None}
    colour = fill.find("{*}solidFill/*")
    if colour is None:
        return {"ink": None if fill.find("{*}noFill") is None else CLEAR}
    # Here, unlike elsewhere in Office, alpha is transparency, in thousandths of one per cent.
    alphas = (attributes(each).get("val", "") for each in colour.iterchildren("{*}alpha"))
    if any(points(alpha, bare=1e-5) > 1 - FAINTEST for alpha in alphas):
        return {"ink": CLEAR}
    return {"ink": _drawing_colour(colour)}


def _drawing_colour(colour: Element) -> Colour | None:
    if len(colour):  # It is lightened, darkened or translucent.
        return None
    value = attributes(colour).get("val", "")
    return WHITE if value in _WHITES else colour_of(value)
