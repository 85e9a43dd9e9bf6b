"""The paragraphs, tables and fields of Word's main text, or of a note or a text box."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from handshift.readers.formats.collector import Collector, Layout
from handshift.readers.formats.docx.formulas import linear
from handshift.readers.formats.docx.relationships import Relationships
from handshift.readers.formats.docx.revisions import Comments, revision_of, words_in
from handshift.readers.formats.docx.styles import OFF, Styles
from handshift.readers.formats.lengths import points
from handshift.readers.formats.looks import Look, Settings, as_drawn, in_font
from handshift.readers.formats.pictures import Loader
from handshift.readers.formats.style_names import role_of_field
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source.markup import Element, attributes, local_name
from handshift.text.document import DELETION, INSERTION, MOVE

_SKIPPED = frozenset(
    "moveFrom rt pPr rPr sdtPr sdtEndPr tblPr tblGrid tcPr trPr sectPr "  # noqa: SIM905
    "proofErr bookmarkStart bookmarkEnd background".split()
)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\xad"}
_GALLERIES = {"Table of Contents": "contents", "Cover Pages": "title"}
_CODE = re.compile(r"0*(?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4}")
_LONGEST_INSTRUCTION = 100
_EQUATION = re.compile(r"\s*eq\s", re.IGNORECASE)
_SWITCH = re.compile(r"\\[a-z*]+\d*", re.IGNORECASE)
_OFFICE = ("http://schemas.microsoft.com/", "http://schemas.openxmlformats.org/", "urn:schemas-")


class Parts(NamedTuple):
    """What the stories of one file share.

    `notes` are by kind and id. `embedded` reads the file that a relationship leads to,
    `opened` has the names of the diagrams that have been read, and `layered` says of a part's root
    whether it has several drawings.
    """

    styles: Styles
    page: Look
    notes: dict[tuple[str, str], tuple[Element, Relationships]]
    embedded: Callable[[Relationships, str], Extraction]
    picture: Loader
    opened: set[str]
    layered: dict[Element, bool]
    comments: Comments


@dataclass(slots=True)
class _Field:
    """A citation, list or cross-reference that Word keeps up to date. Only its result is text."""

    instruction: str = ""
    showing: bool = False
    role: str | None = None


class StoryReader:
    def __init__(self, collector: Collector, parts: Parts, related: Relationships) -> None:
        self._related = related
        self._collector = collector
        self._parts = parts
        self._fields: list[_Field] = []
        self._field_role: str | None = None
        self._paragraph_settings: Settings = {}

    def read_on_page(self, part: Element) -> None:
        """A note or a header. The latter may lie on a banner."""
        page = self._parts.page
        self.read(part, page._replace(ground=None) if _drawings(part, 1) else page)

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
                self._table(element, look)
            case "ins" | "moveTo":
                revision = revision_of(element, INSERTION if tag == "ins" else MOVE)
                self._collector.start_revision(revision)
                self.read(element, look)
                self._collector.end_revision(revision)
            case "del":
                self._deletion(element, element)
            case "commentRangeStart" | "commentRangeEnd" | "commentReference":
                self._parts.comments.place(element)
            case "bdo":
                leftward = attributes(element).get("val") == "rtl"
                self.read(element, look._replace(overridden=True, leftward=leftward))
            case "AlternateContent":
                for choice in islice(filter(_is_understood, element), 1):
                    self.read(choice, look)
            case "fldChar" | "instrText":
                self._field(element, look)
            case "fldSimple":
                instruction = attributes(element).get("instr", "")
                self._field_role = role_of_field(instruction) or self._field_role
                self._write("" if len(element) else _equation(instruction), look)
                self.read(element, look)
            case "footnoteReference" | "endnoteReference":
                # Each note is read once, so that one which cites itself cannot loop.
                key = tag.removesuffix("Reference"), attributes(element).get("id", "")
                if (note := self._parts.notes.pop(key, None)) is not None:
                    with self._collector.story() as drafts:
                        StoryReader(self._collector, self._parts, note[1]).read_on_page(note[0])
                    self._collector.add_aside(drafts, "note")
            case "txbxContent" | "txBody":
                self._box([element], self._box_look(element, look), self._related)
            case "textpath":  # WordArt, and watermarks.
                with self._collector.story() as drafts:
                    self._collector.write(element.get("string", ""), Look(hidden=look.hidden))
                self._collector.add_box(drafts)
            case "blip" | "imagedata" | "relIds" | "chart" if not look.hidden:
                self._drawing(element, tag)
            case "oMath" if not _is_alone(element):
                self._write(linear(element), look)
            case "oMath" | "oMathPara":
                with self._collector.story() as drafts:
                    self._write(linear(element), look)
                self._collector.add_aside(drafts, "code")
            case "altChunk" | "subDoc":
                identifier = attributes(element).get("id", "")
                self._collector.add_file(self._parts.embedded(self._related, identifier))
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

    def _deletion(self, mark: Element, content: Element) -> None:
        if text := words_in(content):
            self._collector.start_revision(revision_of(mark, DELETION, text))
        for reference in content.iter("{*}commentReference"):
            self._parts.comments.place(reference)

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

    def _box(self, contents: list[Element], look: Look, related: Relationships) -> None:
        with self._collector.story() as drafts:
            for content in contents:
                StoryReader(self._collector, self._parts, related).read(content, look)
        self._collector.add_box(drafts)

    def _box_look(self, content: Element, anchor: Look) -> Look:
        """One with no fill shows the page, unless there is another drawing that it may lie on."""
        frame = next(content.iterancestors("{*}anchor", "{*}inline"), None)
        about = None if frame is None else frame.find("{*}docPr")
        hidden = anchor.hidden or (about is not None and about.get("hidden", "0") not in OFF)
        layered, root = self._parts.layered, content.getroottree().getroot()
        if root not in layered:
            layered[root] = _drawings(root, 2)
        look = Look(hidden=hidden, ground=None if layered[root] else anchor.ground)
        return look.updated(self._parts.styles.theme.box(content))

    def _drawing(self, element: Element, tag: str) -> None:
        """A picture, SmartArt or a chart, each of which is a part of its own."""
        package, about = self._related.package, attributes(element)
        name = self._related.target(about.get("embed") or about.get("dm") or about.get("id", ""))
        if tag in ("blip", "imagedata"):
            is_linked = not name and "link" in about
            cut = next(element.itersiblings("{*}srcRect"), element)
            crop = tuple(
                min(max(points(cut.get(side, ""), bare=1e-5, percent=0.01), 0), 1)
                for side in "ltrb"
            )
            self._collector.add_picture(None if is_linked else self._parts.picture(name), crop)
        elif name not in self._parts.opened and (part := package.part(name)) is not None:
            self._parts.opened.add(name)
            texts = [*part.iterfind("{*}ptLst/{*}pt/{*}t"), *part.iter("{*}rich")]
            self._box(texts, Look(ground=None), Relationships(package, name))

    def _table(self, table: Element, look: Look) -> None:
        styles = self._parts.styles
        banding = styles.of_table(table)
        rows = []
        for row in _within(table, "tr"):
            if (mark := row.find("{*}trPr/{*}del")) is None:
                rows.append(row)
            else:
                self._deletion(mark, row)
        for down, row in enumerate(rows):
            cells, read = list(_within(row, "tc")), []
            for across, cell in enumerate(cells):
                found = styles.of_cell(cell, banding, (down, len(rows)), (across, len(cells)))
                with self._collector.story() as drafts:
                    self.read(cell, look.updated(found))
                read.append(drafts)
            self._collector.add_row(read)

    def _control(self, control: Element, look: Look) -> None:
        """A content control, which holds a cover page, a generated list, or any other text."""
        about = {
            local_name(each.tag): attributes(each).get("val", "")
            for each in control.iterfind("{*}sdtPr//*")
        }
        if about.get("showingPlcHdr", "0") not in OFF:
            with self._collector.story() as drafts:
                self.read(control, look)
            self._collector.add_aside(drafts, "boilerplate")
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

    def _field(self, element: Element, look: Look) -> None:
        kind = attributes(element).get("fldCharType")
        if kind == "begin":
            self._fields.append(_Field())
        elif not self._fields:
            return
        elif kind == "end":
            if not (field := self._fields.pop()).showing:
                self._write(_equation(field.instruction), look)
        elif kind == "separate":
            field = self._fields[-1]
            field.showing = len(self._fields) == 1 or self._fields[-2].showing
            field.role = role_of_field(field.instruction)
        else:
            field = self._fields[-1]
            longest = (
                100 * _LONGEST_INSTRUCTION
                if _EQUATION.match(field.instruction)
                else _LONGEST_INSTRUCTION
            )
            if len(field.instruction) < longest:
                field.instruction += element.text or ""


def _within(parent: Element, tag: str) -> Iterator[Element]:
    """A table's rows or a row's cells, some of which may be inside content controls."""
    for child in parent:
        yield from [child] if local_name(child.tag) == tag else _within(child, tag)


def _is_understood(choice: Element) -> bool:
    """Whether Word shows this form of something that is stored in several."""
    needs = (choice.nsmap.get(prefix, _OFFICE[0]) for prefix in choice.get("Requires", "").split())
    return all(each.startswith(_OFFICE) for each in needs)


def _drawings(part: Element, least: int) -> bool:
    """Whether it has at least so many shapes and pictures, not counting their older forms."""
    shapes = part.iter("{*}wsp", "{*}pic", "{*}shape", "{*}rect", "{*}roundrect", "{*}oval")
    shown = (each for each in shapes if next(each.iterancestors("{*}Fallback"), None) is None)
    return len(list(islice(shown, least))) == least


def _equation(instruction: str) -> str:
    """An EQ field has no result: Word draws its instruction, so any words can be put in one."""
    found = _EQUATION.match(instruction)
    return _SWITCH.sub("", instruction[found.end() :]).strip() if found else ""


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
