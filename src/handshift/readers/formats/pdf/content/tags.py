"""The structure tree of a tagged PDF, which says what each run of text belongs to.

PDFium shows the tree a page at a time, but an element keeps its place among its parent's children.
So the path of those places names a paragraph even when it runs on to another page.
"""

import re
from ctypes import c_void_p, create_string_buffer

import pypdfium2
import pypdfium2.raw as pdfium

from handshift.readers.formats.pdf.content import calls
from handshift.readers.formats.pdf.page import Path, Tag

_ROLES = {
    "BibEntry": "reference",
    "BlockQuote": "quotation",
    "Caption": "caption",
    "Endnote": "note",
    "FENote": "note",
    "Footnote": "note",
    "Note": "note",
    "TOC": "contents",
    "Title": "title",
}
_HEADING = re.compile(r"H([1-6]?)")
_BLOCKS = frozenset(("P", "Div", "LI", "TD", "TH", "TOCI", "Sect", "Figure", *_ROLES))
_DEEPEST = 60


class Structure:
    def __init__(self) -> None:
        self._name = create_string_buffer(64)
        self._starts: dict[Path, int] = {}  # Where the last page's children began.
        self._tags: dict[int, Tag] = {}
        self._wanted: set[int] = set()

    def tags(self, page: pypdfium2.PdfPage, marks: set[int]) -> dict[int, Tag]:
        """The tag of each of these marks that the tree has."""
        self._tags, self._wanted = {}, marks - {-1}
        if self._wanted and (tree := pdfium.FPDF_StructTree_GetForPage(page.raw)):
            try:
                for index in range(pdfium.FPDF_StructTree_CountChildren(tree)):
                    if child := pdfium.FPDF_StructTree_GetChildAtIndex(tree, index):
                        self._read(calls.handle(child), (index,), Tag())
            finally:
                pdfium.FPDF_StructTree_Close(tree)
        return self._tags

    def _read(self, element: c_void_p, path: Path, tag: Tag) -> None:
        count = calls.element_length(element)
        tag = self._within(tag, element, path, count)
        start = self._starts.pop(path, 0)
        for step in range(count if len(path) < _DEEPEST else 0):
            if not self._wanted:
                break
            index = (start + step) % count
            if child := calls.element_child(element, index):
                self._starts.setdefault(path, index)
                self._read(c_void_p(child), (*path, index), tag)
            elif (mark := calls.element_mark(element, index)) in self._wanted:
                self._wanted.remove(mark)
                self._tags[mark] = tag

    def _within(self, outer: Tag, element: c_void_p, path: Path, children: int) -> Tag:
        length = calls.element_type(element, self._name, len(self._name))
        kind = (
            self._name.raw[: length - 2].decode("utf-16-le", "replace") if 2 < length <= 64 else ""
        )
        if kind == "TR" and children > 1:  # A lone cell is a frame round ordinary text.
            return Tag(path, "table", row=path)
        if kind in ("TD", "TH") and outer.row:
            return outer._replace(block=path, cell=path)
        if outer.role in ("table", "note", "contents"):
            return outer._replace(block=path) if kind in _BLOCKS else outer
        if heading := _HEADING.fullmatch(kind):
            return Tag(path, "heading", int(heading[1] or 0))
        if kind in _BLOCKS:
            return Tag(path, _ROLES.get(kind, outer.role), outer.level)
        return outer
