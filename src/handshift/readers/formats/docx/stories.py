"""The paragraphs, tables and fields of Word's main text, or of a note or a text box."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from handshift.readers.formats.collector import Collector, Layout
from handshift.readers.formats.docx.formulas import linear
from handshift.readers.formats.docx.styles import Styles, box_look, declared
from handshift.readers.formats.looks import Look, Settings, as_drawn, in_font
from handshift.readers.formats.style_names import role_of_field
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source.markup import Element, attributes, local_name

_SKIPPED = frozenset(
    "del moveFrom Fallback rt pPr rPr sdtPr sdtEndPr tblPr tblGrid tcPr trPr sectPr spPr "  # noqa: SIM905
    "proofErr bookmarkStart bookmarkEnd background".split()
)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\xad"}
_GALLERIES = {"Table of Contents": "contents", "Cover Pages": "title"}
_CODE = re.compile(r"0*(?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4}")
_LONGEST_INSTRUCTION = 100


class Parts(NamedTuple):
    """`notes` are by kind and id. `embedded` reads the file that a relationship leads to."""

    styles: Styles
    notes: dict[tuple[str, str], Element]
    embedded: Callable[[str], Extraction]


@dataclass(slots=True)
class _Field:
    """A citation, list or cross-reference that Word keeps up to date. Only its result is text."""

    instruction: str = ""
    showing: bool = False
    role: str | None = None


class StoryReader:
    def __init__(self, collector: Collector, parts: Parts) -> None:
        self._collector = collector
        self._parts = parts
        self._fields: list[_Field] = []
        self._field_role: str | None = None
        self._paragraph_settings: Settings = {}

    def read(self, parent: Element, look: Look) -> None:
        for element in parent:
            tag = local_name(element.tag)
            if tag == "t":
                self._write(element.text or "", look)
            elif tag == "r":
                self.read(element, self._run_look(element, look))
            elif tag == "p":
                self._paragraph(element, look)
            elif tag in _CHARACTERS:
                self._write(_CHARACTERS[tag], look)
            elif tag not in _SKIPPED:
                self._other(element, tag, look)

    def _other(self, element: Element, tag: str, look: Look) -> None:
        match tag:
            case "br":
                self._write("\n\n" if attributes(element).get("type") == "page" else "\n", look)
            case "sym" | "symEx":
                self._write(_symbol(element), look._replace(picture_font=""))
            case "tbl":
                self.read(element, look.updated(self._parts.styles.of_table(element)))
            case "tr":
                self._row(element, look)
            case "fldChar" | "instrText":
                self._field(element)
            case "fldSimple":
                role = role_of_field(attributes(element).get("instr", ""))
                self._field_role = role or self._field_role
                self.read(element, look)
            case "footnoteReference" | "endnoteReference":
                # Each note is read once, so that one which cites itself cannot loop.
                key = tag.removesuffix("Reference"), attributes(element).get("id", "")
                if (note := self._parts.notes.pop(key, None)) is not None:
                    with self._collector.story() as drafts:
                        StoryReader(self._collector, self._parts).read(note, Look(ground=None))
                    self._collector.add_aside(drafts, "note")
            case "txbxContent" | "txBody":
                with self._collector.story() as drafts:
                    StoryReader(self._collector, self._parts).read(element, box_look(element, look))
                self._collector.add_box(drafts)
            case "oMath" if not _is_alone(element):
                self._write(linear(element), look)
            case "oMath" | "oMathPara":
                with self._collector.story() as drafts:
                    self._write(linear(element), look)
                self._collector.add_aside(drafts, "code")
            case "altChunk" | "subDoc":
                self._collector.add_file(self._parts.embedded(attributes(element).get("id", "")))
            case "sdt":
                self._control(element, look)
            case _:
                self.read(element, look)

    def _write(self, text: str, look: Look) -> None:
        if not self._fields:
            self._collector.write(text, look)
        elif self._fields[-1].showing:
            self._field_role = self._fields[0].role or self._fields[-1].role or self._field_role
            self._collector.write(text, look)

    def _run_look(self, run: Element, look: Look) -> Look:
        if not len(run) or local_name(run[0].tag) != "rPr":
            return look
        return look.updated(self._parts.styles.of_run(run[0], self._paragraph_settings))

    def _paragraph(self, paragraph: Element, look: Look) -> None:
        settings = next(paragraph.iterchildren("{*}pPr"), None)
        found = self._paragraph_settings = self._parts.styles.of_paragraph(settings)
        self.read(paragraph, look.updated(found))
        if self._fields:  # A field that is never closed must not swallow the rest.
            self._fields[-1].showing = True
        if found.get("runs_on"):
            return
        role, self._field_role = self._field_role or found.get("role"), None
        indent = found.get("left", 0) - found.get("hanging", 0)
        centred, listed = found.get("centred", False), found.get("listed", False)
        self._collector.end_paragraph(Layout(role, indent, centred, listed, found.get("level", 0)))

    def _row(self, row: Element, look: Look) -> None:
        if row.find("{*}trPr/{*}del") is not None:
            return
        cells = []
        for cell in _cells(row):
            with self._collector.story() as drafts:
                self.read(cell, look.updated(declared(next(cell.iterchildren("{*}tcPr"), None))))
            cells.append(drafts)
        self._collector.add_row(cells)

    def _control(self, control: Element, look: Look) -> None:
        """A content control, which holds a cover page, a generated list, or any other text."""
        about = {
            local_name(each.tag): attributes(each).get("val", "")
            for each in control.iterfind("{*}sdtPr//*")
        }
        if about.get("showingPlcHdr", "0") not in ("0", "false"):
            return
        count = self._collector.count
        self.read(control, look)
        drafts = self._collector.since(count)
        cited = "bibliography" in about or "bibliography" in about.get("tag", "").lower()
        role = "reference" if cited else _GALLERIES.get(about.get("docPartGallery", ""))
        for draft in drafts if role else ():
            # People go on typing inside a cover page or a table of contents.
            if not draft.role and (cited or not cues.ends_sentence(draft.text.strip())):
                draft.role = role

    def _field(self, element: Element) -> None:
        kind = attributes(element).get("fldCharType")
        if kind == "begin":
            self._fields.append(_Field())
        elif not self._fields:
            return
        elif kind == "end":
            self._fields.pop()
        elif kind == "separate":
            field = self._fields[-1]
            field.showing = len(self._fields) == 1 or self._fields[-2].showing
            field.role = role_of_field(field.instruction)
        elif len(self._fields[-1].instruction) < _LONGEST_INSTRUCTION:
            self._fields[-1].instruction += element.text or ""


def _cells(parent: Element) -> Iterator[Element]:
    """A row's cells, some of which may be inside content controls."""
    for child in parent:
        yield from [child] if local_name(child.tag) == "tc" else _cells(child)


def _symbol(element: Element) -> str:
    """A character from Insert Symbol, or an emoji."""
    about = attributes(element)
    if not _CODE.fullmatch(code := about.get("char", "")):
        return ""
    font = in_font(about.get("font", ""))["picture_font"]
    return as_drawn(chr(int(code, 16)), font) if font else chr(int(code, 16))


def _is_alone(formula: Element) -> bool:
    """Whether its paragraph has no other text, which is how Google Docs displays a formula."""
    neighbours = (formula.itersiblings(preceding=way) for way in (True, False))
    return not any(text.strip() for side in neighbours for each in side for text in each.itertext())
