"""One page's elements, walked in order and written to a collector."""

import re
from collections.abc import Mapping, Sequence

from handshift.readers.formats.collector import Collector, Layout
from handshift.readers.formats.html import css, tags
from handshift.readers.formats.html.cascade import Cascade, Linked
from handshift.readers.formats.looks import BLACK, Look, Settings
from handshift.readers.layout.drafts import Draft, Opening
from handshift.readers.source import limits
from handshift.readers.source.markup import Element, text_in
from handshift.text.document import PASSAGE, SPEAKER, STAGE

_SPACE = re.compile(r"[\t\r\n\f][ \t\r\n\f]*| [ \t\r\n\f]+")
_LONGEST_PAGE_NUMBER = 20


class PageReader:
    """`openings` are the sections that start at each id. Those at "" start with the page."""

    def __init__(
        self,
        collector: Collector,
        openings: Mapping[str, Sequence[Opening]] | None = None,
        *,
        whole_book: bool = False,
    ) -> None:
        self._collector = collector
        self._openings = dict(openings or {})
        self._whole_book = whole_book
        self._around_main: set[Element] = set()
        self._rows: list[list[list[Draft]] | None] = []

    def read_page(self, root: Element, linked: Linked | None = None) -> None:
        self._cascade = Cascade(root, linked)
        if not self._whole_book and (main := root.find(".//main")) is not None:
            self._around_main = set(main.iterancestors())
        # A style sheet that is not fetched may well give white text a dark ground.
        look = Look(ink=BLACK) if self._cascade.is_complete else Look(ground=None)
        self._open("")
        self._read(root, look, Layout(), {}, 0)

    def _open(self, place: str) -> None:
        for opening in self._openings.pop(place, ()):
            self._collector.open_section(opening)

    def _read(
        self, element: Element, look: Look, outer: Layout, inherited: css.Declared, depth: int
    ) -> None:
        limits.check_nesting(depth)
        tag, collector = element.tag, self._collector
        if tag == "br":
            collector.write("\n", look)
        if tag in tags.SKIPPED or (tag == "a" and tags.leads_back(element)):
            return
        found = tags.LOOKS.get(tag, {})
        if declared := self._cascade.declared(element):
            inherited = css.variables(declared, inherited)
            found = found | css.settings(declared, inherited, look)
        look = look.updated(found) if found else look
        name = tags.named(element) if element.keys() else None
        block = tag in tags.BLOCKS and not (tag != "p" and self._is_line(element))
        if block:
            collector.end_paragraph(outer)
        if self._openings:
            self._open(element.get("id") or element.get("name") or "")
        if name == tags.PAGE_NUMBER and len(text_in(element).strip()) < _LONGEST_PAGE_NUMBER:
            return
        if name == tags.MARKER or (tag == "a" and tags.points_to_note(element)):
            look = look._replace(raised=True)
        if not block:
            self._inline(element, name, look, outer, inherited, depth)
            return
        layout = self._layout(element, name, found, outer)
        cells = self._rows[-1] if self._rows and tag in ("td", "th") else None
        if tag == "tr":
            self._rows.append(None if tags.is_speech(element) else [])
        elif tag == "hr":
            collector.open_section(Opening("", 0, PASSAGE))
        elif cells is not None:
            collector.begin_story()
        self._inside(element, look, layout, inherited, depth)
        if (first := found.get("first", 0)) < 0:
            layout = layout._replace(indent=layout.indent + first)
        collector.end_paragraph(layout)
        if tag == "tr" and (row := self._rows.pop()):
            collector.add_row(row)
        elif cells is not None:
            cells.append(collector.end_story())

    def _inline(
        self,
        element: Element,
        name: str | None,
        look: Look,
        layout: Layout,
        inherited: css.Declared,
        depth: int,
    ) -> None:
        displayed = element.tag == "math" and element.get("display") == "block"
        if displayed or (name in (STAGE, "note") and len(text_in(element)) > 5):
            with self._collector.story() as drafts:
                self._inside(element, look, layout, inherited, depth)
            self._collector.add_aside(drafts, "code" if displayed else name or "")
            return
        self._inside(element, look, layout, inherited, depth)
        if element.tag in tags.BLOCKS:
            self._collector.write("\n", look)

    def _inside(
        self, element: Element, look: Look, layout: Layout, inherited: css.Declared, depth: int
    ) -> None:
        self._write(element.text, look)
        for child in element:
            self._read(child, look, layout, inherited, depth + 1)
            self._write(child.tail, look)

    def _write(self, text: str | None, look: Look) -> None:
        if text:
            limits.check(len(text), limits.CHARACTERS, "characters")
            self._collector.write(_SPACE.sub(" ", text), look)

    @staticmethod
    def _is_line(element: Element) -> bool:
        parent = element.getparent()
        return element.tag == "div" and parent is not None and tags.named(parent) == tags.STANZA

    def _layout(self, element: Element, name: str | None, found: Settings, outer: Layout) -> Layout:
        tag = element.tag
        role = tags.ROLES.get(tag)
        if element not in self._around_main and tag not in ("body", "main"):
            if element.get("title") in ("header", "footer"):  # As LibreOffice writes them.
                role = "margin"
            if name not in (tags.PAGE_NUMBER, tags.MARKER, tags.STANZA):
                role = name if name == SPEAKER else role or name
            if self._around_main and element.getparent() in self._around_main and tag != "header":
                role = role or "boilerplate"
        if outer.role in ("boilerplate", "note") and role != "heading":
            role = outer.role
        indent = outer.indent + found.get("margin-left", 0) + found.get("padding-left", 0)
        centred, listed = found.get("centred", outer.centred), outer.listed or tag == "li"
        return Layout(role or outer.role, indent, centred, listed, tags.LEVELS.get(tag, 0))
