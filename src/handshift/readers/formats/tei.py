"""TEI novels, poems and plays: the text's body, as its editor would have it read.

The header, front and back matter, notes, variants and page furniture are left out.
"""

import re
from collections.abc import Iterator

from handshift.readers.layout import cues, references, verse
from handshift.readers.layout.drafts import Draft, Extraction, Opening
from handshift.readers.source import limits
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
_UNEDITED = ("sic", "orig", "abbr", "am")
_DIVISION = re.compile(r"div\d?")
_BREAK_UNITS = ("subchapter", "section", "subsection", "tb", "break")
_GLUE = "\0"  # XML cannot hold it. It marks where a word runs on over a line or a page.
_GLUED = re.compile(r"[-¬\xad]? ?\0[\0 ]*")
_SPACE = re.compile(r"\s+")


def extract(data: bytes) -> Extraction:
    limits.check(len(data), limits.UNPACKED_BYTES, "bytes of text")
    limits.check(data.count(b"<"), limits.TAGS, "tags", limits.SAVE_AS_TEXT)
    root = parse_xml(data, "TEI")
    if root.find(".//{*}body") is None:
        raise UnreadableError("a TEI file with no <body>. Give the file that holds the text.")
    if root.find(".//{http://www.w3.org/2001/XInclude}include[@href]") is not None:
        raise UnreadableError("made of other files by XInclude. Save them joined as one file.")
    # With no heads at all, headings were most likely typed as paragraphs, and are guessed.
    reader = _Reader(None if root.find(".//{*}body//{*}head") is None else BODY)
    reader.read(root, reader.prose, 0)
    limits.check_text(" ".join(draft.text for draft in reader.drafts))
    _open_apparatus(reader.drafts)
    return Extraction(reader.drafts)


def _open_apparatus(drafts: list[Draft]) -> None:
    """Converters write captions and references as plain paragraphs, which are judged as usual."""
    in_list = False
    for draft in drafts:
        if draft.role == "heading":
            in_list = references.list_under(draft.text.strip()) is not None
        elif draft.role == BODY and (in_list or cues.CAPTION.match(draft.text)):
            draft.role = None


class _Reader:
    def __init__(self, prose: str | None) -> None:
        self.prose = prose
        self.drafts: list[Draft] = []
        self._pieces: list[str] = []
        self._has_words = False
        self._directions: list[Draft] = []
        self._opens: list[Opening] = []

    def read(self, parent: Element, role: str | None, level: int) -> None:
        self._write(parent.text)
        chosen = _reading(parent)
        for element in parent:
            tag = local_name(element.tag)
            if tag not in _LEFT_OUT and (chosen is None or element is chosen):
                self._element(element, tag, role, level)
            self._write(element.tail)

    def _element(self, element: Element, tag: str, role: str | None, level: int) -> None:
        if _DIVISION.fullmatch(tag) or tag == "TEI" or (tag == "text" and _is_grouped(element)):
            self._division(element, role, level + 1)
        elif tag == "stage":
            direction = Draft(_text_of(element), STAGE)
            (self._directions.append if self._has_words else self._add)(direction)
        elif tag in _BLOCKS and not (tag in _INLINE_IN_PROSE and _is_inline(element)):
            self._end_paragraph(role)
            inner = _ROLES.get(tag, role)
            self.read(element, inner, level)
            self._end_paragraph(inner)
        elif tag == "milestone" and element.get("unit") in _BREAK_UNITS and not self._has_words:
            self._opens.append(Opening("", level + 1, PASSAGE))
        elif tag in ("lb", "pb", "cb"):
            self._pieces.append(_GLUE if element.get("break") == "no" else " " * (tag == "lb"))
        elif tag == "pc" and (element.text or "") in tuple(",.;:!?)”’»"):
            while self._pieces and not self._pieces[-1].strip(" "):
                self._pieces.pop()  # Indentation between tokens.
            self._write(element.text)
        elif tag != "ref" or not (element.text or "").strip("[]*† ").isdecimal():
            self.read(element, role, level)
            self._pieces.append({"l": "\n", "cell": " ", "space": " "}.get(tag, ""))

    def _division(self, division: Element, role: str | None, level: int) -> None:
        name = re.sub(r"[\W_]", "", division.get("type", "").lower())
        if name in _EDITORIAL:
            return
        self._end_paragraph(role)
        title = " ".join(map(_text_of, division.iterfind("{*}head")))
        if local_name(division.tag) in ("TEI", "text"):
            about = division.find("{*}teiHeader//{*}title")
            title, name = "" if about is None else _text_of(about), "part"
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

    def _write(self, text: str | None) -> None:
        if text:
            self._pieces.append(_SPACE.sub(" ", text))
            self._has_words = self._has_words or not text.isspace()

    def _end_paragraph(self, role: str | None) -> None:
        if self._has_words:
            text = "".join(self._pieces)
            text = _GLUED.sub("", text) if _GLUE in text else text
            for stanza in verse.stanzas([line.strip() for line in text.split("\n")]):
                self._add(Draft("\n".join(stanza), role))
        self.drafts += self._directions
        self._pieces, self._directions, self._has_words = [], [], False

    def _add(self, draft: Draft) -> None:
        draft.opens, self._opens = tuple(self._opens), []
        self.drafts.append(draft)


def _reading(parent: Element) -> Element | None:
    """The one alternative to read, where an editor offers several."""
    tag = local_name(parent.tag)
    if tag == "choice":
        edited = (each for each in parent if local_name(each.tag) not in _UNEDITED)
        return next(edited, next(iter(parent), None))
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


def _text_of(element: Element) -> str:
    reader = _Reader(BODY)
    reader.read(element, BODY, 0)
    reader._end_paragraph(BODY)
    return " ".join(" ".join(draft.text for draft in reader.drafts).split())
