"""Word documents, read as they would print with every tracked change accepted."""

import posixpath
from dataclasses import dataclass

from handshift.readers.formats.collector import Collector, Layout, Look, role_of_field
from handshift.readers.formats.docx.styles import Styles, declared, is_coloured
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.package import Element, Package, attributes, local_name

_SKIPPED = frozenset(
    ("del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "trPr", "sectPr")
)
_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "softHyphen": "\xad",
}
_EMBEDDED = "Part of it is another file embedded in it, which was not read. Save it again in Word."


def extract(data: bytes) -> Extraction:
    package = Package(data, ".docx")
    main = _targets(package, "").get("officeDocument", "word/document.xml")
    root = package.part(main)
    if root is None or local_name(root.tag) != "document":
        raise UnreadableError("no Word document is inside it. Open it and save it as .docx.")
    related = _targets(package, main)
    parts = {
        kind: package.part(related[kind]) if kind in related else None
        for kind in ("styles", "footnotes", "endnotes")
    }
    reader = _Reader(
        Styles(parts.pop("styles")), [each for each in parts.values() if each is not None]
    )
    page = root.find("{*}background")
    reader.read(
        root, Look(shaded=page is not None and is_coloured(attributes(page).get("color", "")))
    )
    return reader.collector.finish(() if root.find(".//{*}altChunk") is None else (_EMBEDDED,))


def _targets(package: Package, part: str) -> dict[str, str]:
    """The parts that `part` refers to, by kind."""
    folder, name = posixpath.split(part)
    relationships = package.part(posixpath.join(folder, "_rels", f"{name}.rels"))
    return {
        posixpath.basename(each.get("Type", "")): posixpath.normpath(
            posixpath.join(folder, each.get("Target", ""))
        ).lstrip("/")
        for each in (() if relationships is None else relationships)
    }


@dataclass(slots=True)
class _Field:
    """A citation, list or cross-reference that Word keeps up to date. Only its result is text."""

    instruction: str = ""
    showing: bool = False
    role: str | None = None


class _Reader:
    def __init__(self, styles: Styles, notes: list[Element]) -> None:
        self.collector = Collector()
        self._styles = styles
        self._notes = {
            (local_name(note.tag), attributes(note).get("id")): note
            for part in notes
            for note in part
        }
        self._fields: list[_Field] = []
        self._field_role: str | None = None

    def read(self, parent: Element, look: Look) -> None:
        for element in parent:
            tag = local_name(element.tag)
            if tag == "t":
                self._write(element.text or "", look)
            elif tag == "r":
                self.read(element, look.updated(self._styles.of_run(element.find("{*}rPr"))))
            elif tag == "p":
                self._paragraph(element, look)
            elif tag in _CHARACTERS:
                self._write(_CHARACTERS[tag], look)
            elif tag == "tbl":
                # A table's style may shade its cells; white there is most likely a header row.
                style = element.find("{*}tblPr/{*}tblStyle")
                plain = style is None or attributes(style).get("val") in (
                    "TableGrid",
                    "TableNormal",
                )
                self.read(element, look._replace(shaded=look.shaded or not plain))
            elif tag == "tr":
                self._row(element, look)
            elif tag in ("fldChar", "instrText"):
                self._field(element)
            elif tag in ("footnoteReference", "endnoteReference"):
                self._note(element)
            elif tag == "txbxContent":
                with self.collector.story() as box:
                    self.read(element, Look(shaded=True))
                self.collector.add_box(box)
            elif tag == "oMathPara":
                self._field_role = "code"
                self.read(element, look)
            elif tag not in _SKIPPED and not (tag == "sdt" and _is_placeholder(element)):
                self.read(element, look)

    def _write(self, text: str, look: Look) -> None:
        if not self._fields:
            self.collector.write(text, look)
        elif self._fields[-1].showing:
            self._field_role = self._fields[0].role or self._fields[-1].role
            self.collector.write(text, look)

    def _paragraph(self, paragraph: Element, look: Look) -> None:
        settings = paragraph.find("{*}pPr")
        found = self._styles.of_paragraph(settings)
        self.read(paragraph, look.updated(found))
        if settings is not None and any(
            local_name(change.tag) in ("del", "moveFrom")
            for change in settings.iterfind("{*}rPr/*")
        ):
            return  # Its paragraph mark was deleted, so what is left joins the next paragraph.
        role, self._field_role = self._field_role or found.get("role"), None
        indent = found.get("left", 0) - found.get("hanging", 0)
        self.collector.end_paragraph(
            Layout(role, indent, found.get("centred", False), found.get("listed", False))
        )

    def _row(self, row: Element, look: Look) -> None:
        if row.find("{*}trPr/{*}del") is not None:
            return
        cells = []
        for cell in _cells(row):
            with self.collector.story() as drafts:
                self.read(cell, look.updated(declared(cell.find("{*}tcPr"))))
            cells.append(drafts)
        self.collector.add_row(cells)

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
        elif len(self._fields[-1].instruction) < 100:
            self._fields[-1].instruction += element.text or ""

    def _note(self, reference: Element) -> None:
        kind = local_name(reference.tag).removesuffix("Reference")
        # Each note is read once, so that one which cites itself cannot loop.
        note = self._notes.pop((kind, attributes(reference).get("id")), None)
        if note is not None:
            inside = _Reader(self._styles, [])
            inside.collector = self.collector
            with self.collector.story() as drafts:
                inside.read(note, Look())
            self.collector.add_note(drafts)


def _cells(parent: Element) -> list[Element]:
    """A row's cells, some of which may be inside content controls."""
    return [
        cell
        for child in parent
        for cell in ([child] if local_name(child.tag) == "tc" else _cells(child))
    ]


def _is_placeholder(control: Element) -> bool:
    return control.find("{*}sdtPr/{*}showingPlcHdr") is not None
