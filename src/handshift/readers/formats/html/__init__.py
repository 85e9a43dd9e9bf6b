"""Web pages. Nothing is fetched, so only the styles inside the page itself are seen."""

import re
from itertools import islice
from typing import Any

from lxml import etree

from handshift.readers.formats import plain
from handshift.readers.formats.collector import Collector, Layout, Look
from handshift.readers.formats.html import css
from handshift.readers.layout.drafts import Draft, Extraction
from handshift.readers.source import limits
from handshift.readers.source.decoding import decode
from handshift.readers.source.package import Element

_SKIPPED = frozenset(
    "title script style template noscript svg iframe object select button textarea del rt rp "  # noqa: SIM905
    "annotation".split()
)
_TAG_ROLES = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary"), "heading"),
    **dict.fromkeys(("nav", "footer", "dialog", "menu"), "boilerplate"),
    **dict.fromkeys(("caption", "figcaption"), "caption"),
    "blockquote": "quotation",
    "pre": "code",
    "aside": "note",
}
_BLOCKS = {
    *_TAG_ROLES,
    *"address article body center dd details div dl dt fieldset figure form header hr li main ol p "  # noqa: SIM905
    "section table td th tr ul".split(),
}
_NAMED_ROLES = {
    "note": r"(?:doc-|sd)?(?:foot|end)notes?\d*|mso(?:foot|end)notetext",
    "reference": r"(?:doc-|mso)?bibliography|references|csl-entry|works-cited",
    "quotation": r"(?:mso(?:intense)?|block|pull)-?quote|epigraph",
    "caption": r"(?:mso|wp-)?caption",
    "title": r"byline|msotitle",
    "contents": r"toc|msotoc\d",
    "boilerplate": r"navigation|navbar|sidebar|banner|contentinfo|comments|footer|pg-boilerplate",
}
_NAMED = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _NAMED_ROLES.items()))
_TAG_LOOKS: dict[str, dict[str, Any]] = {
    "b": {"bold": True}, "strong": {"bold": True}, "sup": {"raised": True},
    "code": {"monospace": True}, "center": {"centred": True},
}  # fmt: skip
_ATTRIBUTES = {"align": "text-align", "color": "color", "bgcolor": "background"}
_NOTE_LINK = re.compile(r"\[?\d{1,3}\]?|[*†‡]+")
_SPACE = re.compile(r"[ \t\r\n\f]+")


def extract(data: bytes, encoding: str | None = None) -> Extraction:
    return extract_markup(decode(data, encoding))


def extract_markup(markup: str) -> Extraction:
    limits.check(markup.count("<"), limits.TAGS, "tags", limits.SAVE_AS_TEXT)
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    # Parsers drop or misplace whatever follows these end tags, where a browser shows it.
    markup = re.sub(r"(?i)</(?:body|html)>", "", markup)
    root = etree.fromstring(markup.encode("utf-8", "replace") + b"<p>", parser)
    if root is None:
        return Extraction([])
    # Plain text is often put on the web inside one <pre>.
    shown = sum(len(text) for text in root.itertext())
    for block in islice(root.iter("pre"), 3):
        if len(text := "".join(map(str, block.itertext()))) > 0.8 * shown > 1000:
            return plain.extract_text(text)
    reader = _Reader(root)
    reader.read(root, reader.page, Layout(), 0)
    return reader.collector.finish()


class _Reader:
    def __init__(self, root: Element) -> None:
        self.collector = Collector()
        sheets = [style.text or "" for style in root.iter("style")]
        self._rules = css.rules_of("\n".join(sheets))
        # A style sheet that is not fetched may well give white text a dark ground.
        self.page = Look(shaded=root.find(".//link[@rel='stylesheet']") is not None)
        main = root.find(".//main")
        self._around_main = set() if main is None else set(main.iterancestors())
        self._rows: list[list[list[Draft]]] = []

    def read(self, element: Element, look: Look, outer: Layout, depth: int) -> None:
        limits.check_nesting(depth)
        tag = element.tag
        if tag == "br":
            self.collector.write("\n", look)
        if tag in _SKIPPED or (tag == "a" and _leads_back(element)):
            return
        found = self._properties(element)
        look, layout = look.updated(found), outer
        if tag in _BLOCKS:
            self.collector.end_paragraph(outer)
            layout = self._layout(element, found, outer)
        elif tag == "a" and _points_to_note(element):
            look = look._replace(raised=True)
        cell = tag in ("td", "th") and bool(self._rows)
        if tag == "tr":
            self._rows.append([])
        elif cell:
            self.collector.begin_story()
        self._write(element.text, look)
        for child in element:
            self.read(child, look, layout, depth + 1)
            self._write(child.tail, look)
        if tag in _BLOCKS:
            indent = layout.indent + min(found.get("first", 0), 0)
            self.collector.end_paragraph(layout._replace(indent=indent))
        if tag == "tr":
            self.collector.add_row(self._rows.pop())
        elif cell:
            self._rows[-1].append(self.collector.end_story())

    def _write(self, text: str | None, look: Look) -> None:
        if text:
            limits.check(len(text), limits.CHARACTERS, "characters")
            self.collector.write(_SPACE.sub(" ", text), look)

    def _properties(self, element: Element) -> dict[str, Any]:
        tag = element.tag
        found = _TAG_LOOKS.get(tag, {}) | self._rules.get(tag, {})
        if not element.attrib:
            return found
        for name in element.get("class", "").lower().split():
            found |= self._rules.get(f".{name}", {}) | self._rules.get(f"{tag}.{name}", {})
        found |= self._rules.get("#" + element.get("id", "").lower(), {})
        for attribute, name in _ATTRIBUTES.items():
            if value := element.get(attribute):
                found |= css.declared(f"{name}:{value}")
        if element.get("hidden") is not None:
            found["hidden"] = True
        return found | css.declared(element.get("style", ""))

    def _layout(self, element: Element, found: dict[str, Any], outer: Layout) -> Layout:
        role = _TAG_ROLES.get(element.tag)
        if element not in self._around_main and element.tag not in ("body", "main"):
            names = " ".join(element.get(each, "") for each in ("class", "id", "role"))
            matches = (_NAMED.fullmatch(name) for name in names.lower().split())
            if element.get("title") in ("header", "footer"):  # As LibreOffice writes them.
                role = "margin"
            role = role or next((match.lastgroup for match in matches if match), None)
            if element.getparent() in self._around_main and element.tag != "header":
                role = role or "boilerplate"
        if outer.role in ("boilerplate", "note") and role != "heading":
            role = outer.role
        indent = outer.indent + found.get("margin-left", 0) + found.get("padding-left", 0)
        listed = outer.listed or element.tag == "li"
        return Layout(role or outer.role, indent, found.get("centred", outer.centred), listed)


def _points_to_note(link: Element) -> bool:
    return link.get("href", "").startswith("#") and bool(_NOTE_LINK.fullmatch(_label(link)))


def _leads_back(link: Element) -> bool:
    return _label(link).rstrip("\ufe0e") in ("↩", "¶", "^")


def _label(link: Element) -> str:
    return "".join(map(str, islice(link.itertext(), 4))).strip()
