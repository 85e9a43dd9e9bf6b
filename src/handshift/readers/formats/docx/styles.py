"""Word's formatting: defaults, then styles and those they are based on, then direct formatting."""

from collections.abc import Iterable
from string import hexdigits

from handshift.readers.formats.docx.colours import Theme, named
from handshift.readers.formats.lengths import points
from handshift.readers.formats.looks import OFF_THE_PAGE, Settings, in_font
from handshift.readers.formats.style_names import named_by_style
from handshift.readers.source.markup import Element, attributes, local_name

_LONGEST_CHAIN = 20
OFF = ("0", "false", "off")
_TOGGLES = {"b": "bold", "vanish": "hidden"}
_USED = frozenset(
    "pStyle rStyle b vanish sz w vertAlign rFonts color textFill shd highlight jc numPr "  # noqa: SIM905
    "outlineLvl ind framePr rPr spacing".split()
)
# The parts of a table that its style may set apart, from the weakest to the strongest, each with
# the switch that turns it on, and that switch's bit in older files.
_PARTS = {
    "wholeTable": ("", 0), "band1Vert": ("noVBand", 0x400), "band2Vert": ("noVBand", 0x400),
    "band1Horz": ("noHBand", 0x200), "band2Horz": ("noHBand", 0x200),
    "firstCol": ("firstColumn", 0x80), "lastCol": ("lastColumn", 0x100),
    "firstRow": ("firstRow", 0x20), "lastRow": ("lastRow", 0x40),
    "nwCell": ("firstRow", 0x20), "neCell": ("firstRow", 0x20),
    "swCell": ("lastRow", 0x40), "seCell": ("lastRow", 0x40),
}  # fmt: skip

#: The colours that a table gives to each of its parts.
Banding = dict[str, Settings]


class Styles:
    """`ink` is the default colour, kept apart from other defaults as a table's overrules it."""

    def __init__(self, root: Element | None, theme: Theme) -> None:
        self.theme = theme
        self.ink = None
        self._definitions: dict[str, Element] = {}
        self._resolved: dict[str, Settings] = {}
        self._defaults: Settings = {}
        self._normal = ""
        if root is None:
            return
        for defaults in root.iterfind("{*}docDefaults/*/*"):
            self._defaults |= _declared(self.theme, defaults)
        self.ink = self._defaults.pop("ink", None)
        for style in root.iterfind("{*}style"):
            about = attributes(style)
            self._definitions[about.get("styleId", "")] = style
            if about.get("type") == "paragraph" and about.get("default") in ("1", "true", "on"):
                self._normal = about.get("styleId", "")

    def of_paragraph(self, settings: Element | None) -> Settings:
        direct = _declared(self.theme, settings)
        found = self._defaults | self._named(direct.get("style", self._normal)) | direct
        if found.get("level") and not found.get("role"):
            found["role"] = "heading"
        return found

    def of_run(self, settings: Element, paragraph: Settings) -> Settings:
        direct = _declared(self.theme, settings)
        if "style" not in direct:
            return direct
        styled = self._named(direct["style"])
        # Bold in both a paragraph's style and a run's is not bold, and so for hidden.
        undone = {key: False for key in _TOGGLES.values() if styled.get(key) and paragraph.get(key)}
        return styled | undone | direct

    def of_table(self, table: Element) -> Banding:
        chain: list[Element] = []
        link = table.find("{*}tblPr/{*}tblStyle")
        while link is not None and len(chain) < _LONGEST_CHAIN:
            if (style := self._definitions.get(attributes(link).get("val", ""))) is None:
                break
            chain.insert(0, style)
            link = style.find("{*}basedOn")
        found: Banding = {name: {} for name in _PARTS}
        for style in chain:
            for part in (style, *style.iterchildren("{*}tblStylePr")):
                name = "wholeTable" if part is style else attributes(part).get("type", "")
                found.get(name, {}).update(self._colours(part))
        found["wholeTable"] |= self._colours(table.iterchildren("{*}tblPr"))
        switches = table.find("{*}tblPr/{*}tblLook")
        about = {} if switches is None else attributes(switches)
        digits = about.get("val", "")
        bits = int(digits, 16) if digits and not digits.strip(hexdigits) else 0x4A0
        return {
            name: found[name]
            for name, (switch, bit) in _PARTS.items()
            if not bit or (about.get(switch, str(bits & bit)) in OFF) == switch.startswith("no")
        }

    def of_cell(
        self, cell: Element, table: Banding, row: tuple[int, int], column: tuple[int, int]
    ) -> Settings:
        """`row` and `column` are the cell's place, and how many there are."""
        ends = [
            "first" if place == 0 and f"first{kind}" in table
            else "last" if place == count - 1 and f"last{kind}" in table
            else ""
            for (place, count), kind in ((row, "Row"), (column, "Col"))
        ]  # fmt: skip
        parts = {
            "wholeTable",
            f"{ends[0]}Row" if ends[0] else f"band{(row[0] - ('firstRow' in table)) % 2 + 1}Horz",
            f"{ends[1]}Col"
            if ends[1]
            else f"band{(column[0] - ('firstCol' in table)) % 2 + 1}Vert",
            {"first": "n", "last": "s", "": ""}[ends[0]]
            + {"first": "w", "last": "e", "": ""}[ends[1]]
            + "Cell",
        }
        found = {key: table[name][key] for name in table if name in parts for key in table[name]}
        if cell.find("{*}tcPr/{*}shd") is not None:  # Even one that has no colour.
            found.pop("ground", None)
            found |= self._colours(cell.iterchildren("{*}tcPr"))
        return found

    def _colours(self, groups: Iterable[Element]) -> Settings:
        settings = (each for group in groups for each in _declared(self.theme, group).items())
        return {name: value for name, value in settings if name in ("ink", "ground")}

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
                    own |= _declared(self.theme, child)
            self._resolved[identifier] = own | named_by_style(name)
        return self._resolved[identifier]


def _declared(theme: Theme, settings: Element | None) -> Settings:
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
                found[_TOGGLES[tag]] = value not in OFF
            case "w":
                found["stretch"] = points(value, bare=0.01, percent=0.01) or 1
            case "spacing" if value:  # A paragraph's has other attributes.
                found["spacing"] = points(value, bare=0.05)
            case "vertAlign":
                found["raised"] = value == "superscript"
            case "color":
                found.setdefault("ink", theme.colour(about, "val", "themeColor"))
            case "textFill":
                found["ink"] = theme.ink(child)
            case "shd" if value != "nil":
                found = theme.shading(about) | found  # A highlight is painted over shading.
            case "highlight" if value != "none":
                found["ground"] = named(value)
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
