"""TEI novels, poems and plays: the text's body, as its editor would have it read.

The header, front and back matter, notes, variants and page furniture are left out.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handshift.readers.formats.bylines import tei_properties
from handshift.readers.formats.tei import spacing
from handshift.readers.formats.tei.markers import note_markers
from handshift.readers.layout import cues, references, verse
from handshift.readers.layout.drafts import Draft, Extraction, Opening
from handshift.readers.source import limits
from handshift.readers.source.entities import EXTERNAL
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.markup import Element, local_name, parse_xml
from handshift.text.document import BODY, PASSAGE, SPEAKER, STAGE

_LEFT_OUT = frozenset(
    "teiHeader facsimile sourceDoc standOff front back note noteGrp fw figure figDesc desc del "  # noqa: SIM905
    "surplus gap castList listPerson listBibl listWit listApp witDetail index interpGrp spanGrp "
    "linkGrp fs metamark formula certainty binaryObject".split()
)
_EDITORIAL = frozenset(
    "titlepage liminal notes footnotes endnotes editorial commentary apparatus contents toc index "  # noqa: SIM905
    "colophon imprint imprimatur advertisement errata glossary bibliography dramatispersonae "
    "castlist".split()
)
_ROLES = {
    **dict.fromkeys(("trailer", "byline", "docAuthor", "docDate", "argument"), "title"),
    **dict.fromkeys(("epigraph", "cit", "quote"), "quotation"),
    **{"head": "heading", "label": "heading", "speaker": SPEAKER, "set": STAGE, "row": "table"},
}
_BLOCKS = {*_ROLES, *"p ab lg sp item u opener closer postscript body".split()}  # noqa: SIM905
_INLINE_IN_PROSE = ("quote", "cit", "label")
_KINDS = {
    **dict.fromkeys(("part", "book", "volume", "group"), "part"),
    **dict.fromkeys(("chapter", "canto", "letter", "prologue", "epilogue"), "chapter"),
    **{"act": "act", "scene": "scene", "configuration": "scene"},
}
#: Within a choice, the first of the lowest rank is read. What the editor made of it has rank 0.
_RANKS = {
    **dict.fromkeys(("sic", "orig", "abbr", "am"), 1),
    **dict.fromkeys((*_LEFT_OUT, "lb", "pb"), 2),
}
_DIVISION = re.compile(r"div\d?")
_BREAK_UNITS = ("subchapter", "section", "subsection", "tb", "break")
_MILESTONES = ("lb", "pb", "cb", "gb", "milestone")
#: White space directly inside these is only the file's indentation.
_UNSPACED = ("choice", "subst", "app", "rdgGrp", "w")


class _Edition(NamedTuple):
    """What is known of the file as a whole."""

    markers: set[Element]
    implies_spaces: bool
    spells_out_spaces: bool


def extract(data: bytes) -> Extraction:
    limits.check(len(data), limits.UNPACKED_BYTES, "bytes of text")
    limits.check(data.count(b"<"), limits.TAGS, "tags", limits.SAVE_AS_TEXT)
    root = parse_xml(data, "TEI")
    if root.find(".//{*}body") is None:
        raise UnreadableError("a TEI file with no <body>. Give the file that holds the text.")
    if root.find(".//{http://www.w3.org/2001/XInclude}include[@href]") is not None:
        raise UnreadableError("made of other files by XInclude. Save them joined as one file.")
    reader = _Reader(
        _Edition(note_markers(root), spacing.implies_spaces(root), spacing.spells_out_spaces(root))
    )
    # With no heads at all, headings were most likely typed as paragraphs, and are guessed.
    reader.read(root, None if root.find(".//{*}body//{*}head") is None else BODY, 0)
    limits.check_text(" ".join(draft.text for draft in reader.drafts))
    _open_apparatus(reader.drafts)
    extraction = Extraction(reader.drafts, properties=tei_properties(root))
    if not reader.elsewhere:
        return extraction
    names = ", ".join(f"&{name};" for name in [*dict.fromkeys(reader.elsewhere)][:5])
    cause = f"text in other files ({names}) is never opened. Save them joined as one file."
    if not reader.drafts:
        raise UnreadableError(cause)
    return extraction._replace(missed=[f"Its {cause}"])


def _open_apparatus(drafts: list[Draft]) -> None:
    """Converters write captions and references as plain paragraphs, which are judged as usual."""
    in_list = False
    for draft in drafts:
        if draft.role == "heading":
            in_list = references.list_under(draft.text.strip()) is not None
        elif draft.role == BODY and (in_list or cues.CAPTION.match(draft.text)):
            draft.role = None


class _Reader:
    def __init__(self, edition: _Edition) -> None:
        self.drafts: list[Draft] = []
        self.elsewhere: list[str] = []
        self._edition = edition
        self._line = spacing.Line()
        self._spells_out_spaces = False
        self._directions: list[Draft] = []
        self._opens: list[Opening] = []

    def read(self, parent: Element, role: str | None, level: int) -> None:
        name = local_name(parent.tag)
        self._write(parent.text, name)
        chosen = _reading(parent, name)
        for element in parent:
            tag = local_name(element.tag)
            is_read = tag not in _LEFT_OUT or (name, tag) == ("restore", "del")
            if is_read and (chosen is None or element is chosen):
                self._element(element, tag, role, level)
            self._write(element.tail, name)

    def _element(self, element: Element, tag: str, role: str | None, level: int) -> None:
        if _DIVISION.fullmatch(tag) or tag == "TEI" or (tag == "text" and _is_grouped(element)):
            self._division(element, role, level + 1)
        elif tag == "stage":
            direction = Draft(self._text_of(element), STAGE)
            (self._directions.append if self._line.has_words else self._add)(direction)
        elif tag in _BLOCKS and not (tag in _INLINE_IN_PROSE and _is_inline(element)):
            self._end_paragraph(role)
            self._block(element, _ROLES.get(tag, role), level)
        elif tag in _MILESTONES:
            if element.get("unit") in _BREAK_UNITS and not self._line.has_words:
                self._opens.append(Opening("", level + 1, PASSAGE))
            elif element.get("unit") == "para":  # Perseus's start of a paragraph.
                self._end_paragraph(role)
            self._line.milestone(element, tag)
        elif tag in ("w", "pc"):
            self._token(element, tag, role, level)
        elif tag == "c" and not len(element):
            self._line.write(element.text or " ")
        elif tag == EXTERNAL:
            self.elsewhere.append(element.get("n", ""))
        elif element not in self._edition.markers:
            self.read(element, role, level)
            if tag == "l":
                self._line.end_verse()
            elif tag in ("cell", "space"):
                self._line.write(" ")

    def _block(self, block: Element, role: str | None, level: int) -> None:
        outer = self._spells_out_spaces
        self._spells_out_spaces = self._edition.spells_out_spaces and spacing.spells_out_spaces(
            block
        )
        self.read(block, role, level)
        self._end_paragraph(role)
        self._spells_out_spaces = outer

    def _token(self, token: Element, tag: str, role: str | None, level: int) -> None:
        left, right = spacing.joins(token, tag)
        if left and not self._spells_out_spaces:
            self._line.join()
        elif self._edition.implies_spaces:
            self._line.write(" ")
        self.read(token, role, level)
        if right and not self._spells_out_spaces:
            self._line.join()

    def _division(self, division: Element, role: str | None, level: int) -> None:
        name = re.sub(r"[\W_]", "", division.get("type", "").lower())
        if name in _EDITORIAL:
            return
        self._end_paragraph(role)
        title = " ".join(map(self._text_of, division.iterfind("{*}head")))
        if local_name(division.tag) in ("TEI", "text"):
            about = division.find("{*}teiHeader//{*}title")
            title, name = "" if about is None else self._text_of(about), "part"
        kind = _KINDS.get(name, "")
        if not title and kind:
            title = f"{name.title()} {division.get('n', '')}".strip()
        # A letter inside a novel's paragraph or chapter is not a division of the novel.
        quoted = next(division.iterancestors("{*}floatingText", "{*}quote", "{*}q"), None)
        if quoted is None:
            self._opens.append(Opening(title, level, kind if title else PASSAGE))
        waiting = len(self.drafts)
        self.read(division, role, level)
        self._end_paragraph(role)
        if quoted is None and len(self.drafts) == waiting:
            self._opens = [each for each in self._opens if each.level < level]

    def _write(self, text: str | None, parent: str) -> None:
        if text and not (
            text.isspace() and (parent in _UNSPACED or (self._spells_out_spaces and "\n" in text))
        ):
            self._line.write(text)

    def _end_paragraph(self, role: str | None) -> None:
        if self._line.has_words:
            for stanza in verse.stanzas([line.strip() for line in self._line.text().split("\n")]):
                self._add(Draft("\n".join(stanza), role))
        self.drafts += self._directions
        self._line, self._directions = spacing.Line(), []

    def _text_of(self, element: Element) -> str:
        reader = _Reader(self._edition)
        reader._block(element, BODY, 0)
        self.elsewhere += reader.elsewhere
        return " ".join(" ".join(draft.text for draft in reader.drafts).split())

    def _add(self, draft: Draft) -> None:
        draft.opens, self._opens = tuple(self._opens), []
        self.drafts.append(draft)


def _reading(parent: Element, tag: str) -> Element | None:
    """The one alternative to read, where an editor offers several."""
    if tag == "choice":
        return min(parent, key=lambda each: _RANKS.get(local_name(each.tag), 0), default=None)
    if tag in ("app", "rdgGrp"):
        return next(_readings(parent), parent)
    return None


def _readings(apparatus: Element) -> Iterator[Element]:
    for path in ("{*}lem", "{*}rdgGrp[{*}lem]", "{*}rdg", "{*}rdgGrp"):
        yield from apparatus.iterfind(path)


def _is_grouped(text: Element) -> bool:
    parent = text.getparent()
    return parent is not None and local_name(parent.tag) == "group"


def _is_inline(element: Element) -> bool:
    """Whether it is a few words within a paragraph or a line, and not a block of its own."""
    within = next(element.iterancestors("{*}p", "{*}l", "{*}ab", "{*}head", "{*}item"), None)
    return within is not None and next(element.iter("{*}p", "{*}l"), None) is None
