"""OpenDocument text, read as it would print with every tracked change accepted."""

from typing import Any

from handshift.readers.formats.collector import (
    Collector,
    Layout,
    Look,
    is_monospace,
    is_white,
    role_of_field,
    role_of_style,
)
from handshift.readers.formats.lengths import points
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source.identification import password_protected
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.package import Element, Package, attributes, local_name

_SKIPPED = frozenset(
    ("tracked-changes", "annotation", "ruby-text", "desc", "binary-data", "number", "placeholder",
     "table-of-content-source", "bibliography-source", "script")
)  # fmt: skip
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SECTION_ROLES = {
    "bibliography": "reference",
    "table-of-content": "contents",
    "illustration-index": "contents",
    "table-index": "contents",
    "alphabetical-index": "contents",
}
_SPACES = str.maketrans("\n\r\t", "   ")
_LONGEST_CHAIN = 20


def extract(data: bytes) -> Extraction:
    package = Package(data, ".odt")
    manifest = package.part("META-INF/manifest.xml")
    if manifest is not None and manifest.find(".//{*}encryption-data") is not None:
        raise password_protected()
    content = package.part("content.xml")
    text = None if content is None else content.find("{*}body/{*}text")
    if content is None or text is None:
        raise UnreadableError("no text document is inside it. Open it and save it as .odt.")
    shared = package.part("styles.xml")
    reader = _Reader([content] if shared is None else [shared, content])
    page = None if shared is None else shared.find(".//{*}page-layout-properties")
    reader.read(text, Look() if page is None else Look().updated(_declared(page)), Layout())
    return reader.collector.finish()


class _Reader:
    def __init__(self, roots: list[Element]) -> None:
        self.collector = Collector()
        self._definitions = {
            attributes(style).get("name", ""): style
            for root in roots
            for style in root.iterfind("*/{*}style")
        }
        self._resolved: dict[str, dict[str, Any]] = {}
        # Some programs leave deleted text in place between two marks.
        self._deletions = {
            attributes(region).get("id")
            for region in roots[-1].iterfind(".//{*}changed-region")
            if region.find("{*}deletion") is not None
        }
        self._deleting = False

    def read(self, parent: Element, look: Look, layout: Layout, inline: bool = False) -> None:
        if inline and parent.text and not self._deleting:
            self.collector.write(parent.text.translate(_SPACES), look)
        for element in parent:
            tag = local_name(element.tag)
            if tag in _CHARACTERS:
                self.collector.write("" if self._deleting else _CHARACTERS[tag], look)
            elif tag not in _SKIPPED:
                self._element(element, tag, look, layout, inline)
            if inline and element.tail and not self._deleting:
                self.collector.write(element.tail.translate(_SPACES), look)

    def _element(
        self, element: Element, tag: str, look: Look, layout: Layout, inline: bool
    ) -> None:
        about = attributes(element)
        found = self._style(about.get("style-name", ""))
        look = look.updated(found)
        if about.get("display") == "none" or tag == "hidden-text":
            look = look._replace(hidden=True)
        if tag in ("p", "h"):
            self.read(element, look, layout, inline=True)
            role = "heading" if tag == "h" else found.get("role")
            role = role if role == "heading" else layout.role or role
            indent = found.get("left", 0) + min(found.get("first", 0), 0)
            if not self._deleting:
                self.collector.end_paragraph(
                    Layout(role, indent, found.get("centred", False), layout.listed)
                )
        elif tag in ("change-start", "change-end"):
            if about.get("change-id") in self._deletions:
                self._deleting = tag == "change-start"
        elif tag == "table-row":
            cells = []
            for cell in element:
                with self.collector.story() as drafts:
                    style = self._style(attributes(cell).get("style-name", ""))
                    self.read(cell, look.updated(style), Layout())
                cells.append(drafts)
            self.collector.add_row(cells)
        elif tag in ("note", "frame", "custom-shape"):
            with self.collector.story() as drafts:
                self.read(element, Look(shaded=tag != "note"), Layout())
            (self.collector.add_note if tag == "note" else self.collector.add_box)(drafts)
        else:
            role = _SECTION_ROLES.get(tag) or role_of_field(about.get("name", "")) or layout.role
            self.read(element, look, Layout(role, listed=layout.listed or tag == "list"), inline)

    def _style(self, name: str, depth: int = 0) -> dict[str, Any]:
        if name not in self._resolved:
            style = self._definitions.get(name)
            found: dict[str, Any] = {}
            if style is not None and depth < _LONGEST_CHAIN:
                parent = attributes(style).get("parent-style-name", "")
                found |= self._style(parent, depth + 1)
                for settings in style:
                    found |= _declared(settings)
            if role := role_of_style(name.replace("_20_", " ")):
                found["role"] = role
            self._resolved[name] = found
        return self._resolved[name]


def _declared(settings: Element) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in attributes(settings).items():
        match name:
            case "font-weight":
                found["bold"] = value in ("bold", "600", "700", "800", "900")
            case "font-size" if size := points(value):
                found["size"] = size
            case "font-name":
                found["monospace"] = is_monospace(value)
            case "text-position":
                found["raised"] = value.startswith("super") or points(value, percent=1) > 0
            case "display":
                found["hidden"] = value == "none"
            case "color":
                found["white"] = is_white(value)
            case "background-color" if value.startswith("#") and not is_white(value):
                found["shaded"] = True
            case "text-align":
                found["centred"] = value == "center"
            case "margin-left":
                found["left"] = points(value)
            case "text-indent":
                found["first"] = points(value)
    return found
