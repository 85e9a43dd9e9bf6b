"""Rich Text Format.

Libraries that strip RTF to plain text lose indents, styles, notes and tracked changes, which are
what tell a quotation from prose, so the control words are followed here.
"""

import re
from binascii import unhexlify
from dataclasses import replace

from handshift.readers.formats.collector import Collector, Layout
from handshift.readers.formats.looks import WHITE, Colour, Look
from handshift.readers.formats.rtf.groups import FORMATTING, Group
from handshift.readers.formats.rtf.revisions import GROUPS, Revisions
from handshift.readers.formats.rtf.tables import Tables
from handshift.readers.formats.style_names import role_of_field
from handshift.readers.layout.drafts import Draft, Extraction
from handshift.readers.source import limits

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2})+|[^\\{}]+)|(\\?[^'])", re.DOTALL
)
_SKIPPED = frozenset(
    b"fonttbl colortbl stylesheet info pict objdata "
    b"listtext pntext listtable revtbl nonshppict nonesttables shprslt sp "
    b"annotation xe tc NeXTGraphic mmathPict mdPr mfPr mnaryPr maccPr mradPr mmPr "
    b"moMathParaPr".split()
)
_READ_THOUGH_OPTIONAL = frozenset(
    b"footnote fldinst shpinst nesttableprops ud do moMath moMathPara".split()
)
_CHARACTERS = {
    b"tab": "\t", b"line": "\n", b"page": "\n\n", b"column": "\n", b"emdash": "—", b"endash": "–",
    b"lquote": "‘", b"rquote": "’", b"ldblquote": "“", b"rdblquote": "”", b"bullet": "•",
    b"emspace": " ", b"enspace": " ", b"qmspace": " ", b"zwj": "\u200d", b"zwnj": "\u200c",
    b"zwbo": "\u200b", b"\\~": " ", b"\\_": "-", b"\\-": "\xad", b"\\\t": "\t",
}  # fmt: skip
_SEPARATORS = str.maketrans({"\u2028": "\n", "\u2029": "\n\n", "\f": "\n\n"})
_ASIDES = {b"footnote": "note", b"moMathPara": "code"}
_MARGINS = tuple(
    edge + pages for edge in (b"header", b"footer") for pages in (b"", b"l", b"r", b"f")
)
_BOXES = (b"shptxt", b"dptxbxtext")
_STORIES = (*_ASIDES, *_MARGINS, *_BOXES)
# A picture's settings, which may be in groups, and then its length in bytes or its digits.
_PICTURE = re.compile(
    rb"(?:\s|\\(?!bin)[a-z]+-?\d*|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+"
    rb"(?:\\bin(\d{1,9}) ?|([\s0-9a-fA-F]*+))"
)
_ENDS_PARAGRAPH = (b"par", b"sect", b"nestcell", b"\\\n", b"\\\r")
_STRUCTURE = {*_STORIES, *_ENDS_PARAGRAPH, *b"cell row trowd clcbpat cellx field fldinst".split()}


def extract(data: bytes) -> Extraction:
    limits.check(sum(map(data.count, b"\\{")), limits.RTF_CODES, "codes", limits.SAVE_AS_TEXT)
    return _Reader(data).read()


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._tables = Tables(data)
        self._collector = Collector()
        self._revisions = Revisions(self._collector, self._tables.encoding)
        self._groups = [Group(Look(12), Layout(), "")]
        self._groups[0].set_font(self._tables.default_font)
        self._undecoded = bytearray()
        self._unicode = bytearray()
        self._to_skip = 0
        self._field_role: str | None = None
        self._row: list[list[Draft]] = []
        self._shadings: list[Colour | None] = [None]  # Of the row's cells, and of the next.
        self._cell_starts = self._open_stories = 0
        self._page = None if b"\\viewbksp1" in data[:300_000] else WHITE
        # The first page and the left pages have margins of their own only if a switch is on.
        switches = {b"f": b"\\titlepg", b"l": b"\\facingp"}
        unused = [pages for pages, switch in switches.items() if switch not in data]
        self._skipped = _SKIPPED | {each for each in _MARGINS if each[6:] in unused}

    def read(self) -> Extraction:
        position = self._data.index(b"{")
        skipping = 0  # The depth inside a group that holds no text of the document's.
        optional = substitute = False
        is_unshown, skipped = False, (b"", 0)  # The group's word, and where its content starts.
        while token := _TOKEN.search(self._data, position):
            position = token.end()
            word, number, text, symbol = token.groups()
            if word == b"pict" and not (skipping and is_unshown):
                position = self._picture(position)
            if word == b"bin":
                position += max(int(number or 0), 0)
            elif skipping:
                skipping += (symbol == b"{") - (symbol == b"}")
                if not skipping and skipped[0] in GROUPS:
                    self._revisions.take(skipped[0], self._data[skipped[1] : token.start()])
                if not skipping and self._close():
                    break
            elif text:
                self._text(text)
                optional = optional and text.isspace()
                continue
            elif word in self._skipped or (optional and word and word not in _READ_THOUGH_OPTIONAL):
                # A picture may be a shape's property. In the others, it is a stand-in or unused.
                skipping, is_unshown = 1, word in self._skipped and word != b"sp"
                skipped = word, position
                if word == b"NeXTGraphic":  # One character follows, to stand for the picture.
                    self._groups[-2].deleted = len(self._groups) > 3
            elif word == b"u":
                self._character(int(number or 0))
            elif word == b"upr":  # The same text comes twice, first without Unicode.
                substitute = True
            elif symbol == b"{":
                self._flush()
                self._groups.append(replace(self._groups[-1], story=None))
                limits.check_nesting(len(self._groups))
                skipping, substitute, self._to_skip = int(substitute), False, 0
                skipped = b"", 0
            elif symbol != b"}":
                self._control(word or symbol, number)
            elif self._close():
                break
            optional = symbol == b"\\*"
        else:
            raise limits.damaged(".rtf")
        self._end_row()  # One that was never ended.
        return self._collector.finish()

    def _picture(self, start: int) -> int:
        """Read the picture that starts here, and say where it ends."""
        found = _PICTURE.match(self._data, start)
        assert found
        end = found.end() + int(found[1] or 0)
        digits = b"".join((found[2] or b"").split())
        stored = unhexlify(digits[: len(digits) // 2 * 2]) or self._data[found.end() : end]
        if not (self._groups[-1].look.hidden or self._groups[-1].deleted):
            self._collector.add_picture(stored)
        return end

    def _close(self) -> bool:
        """End a group, and say whether it was the whole document."""
        self._flush()
        self._to_skip = 0
        group = self._groups[-1]
        if group.story or len(self._groups) == 2:
            self._end_paragraph()
        if group.story:
            self._open_stories -= 1
            drafts = self._collector.end_story()
            if group.story in _ASIDES:
                self._collector.add_aside(drafts, _ASIDES[group.story])
            elif group.story in _MARGINS:
                self._collector.add_margin(drafts)
            else:
                self._collector.add_box(drafts)
        self._groups.pop()
        return len(self._groups) == 1

    def _text(self, text: bytes) -> None:
        if text.startswith(b"\\'"):
            text = bytes.fromhex(text.replace(b"\\'", b"").decode())
        else:
            text = text.translate(None, b"\r\n")
        text, self._to_skip = text[self._to_skip :], max(self._to_skip - len(text), 0)
        if text and self._unicode:
            self._flush()
        self._undecoded += text

    def _character(self, code: int) -> None:
        if self._undecoded:
            self._flush()
        if 0xFFFF < code <= 0x10FFFF:
            self._unicode += chr(code).encode("utf-16-be")
        else:
            self._unicode += (code & 0xFFFF).to_bytes(2)
        self._to_skip = self._groups[-1].fallback

    def _flush(self) -> None:
        """Write what is waiting: a character may span several tokens, so none is decoded alone."""
        if self._undecoded:
            self._write(self._undecoded.decode(self._groups[-1].encoding, "replace"))
            self._undecoded.clear()
        if self._unicode:
            self._write(self._unicode.decode("utf-16-be", "replace").translate(_SEPARATORS))
            self._unicode.clear()

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.instruction:
            for outer in self._groups:
                if outer.field_role == "":
                    outer.field_role = role_of_field(text) or ""
            return
        revision = self._revisions.start(group, text) if group.change else None
        if not group.deleted:
            self._field_role = group.field_role or self._field_role
            self._collector.write(text, group.shown(self._backdrop() if group.look.ink else None))
        if revision:
            self._collector.end_revision(revision)

    def _backdrop(self) -> Colour | None:
        if self._open_stories:
            is_note = all(each.story in (None, *_ASIDES) for each in self._groups)
            return self._page if is_note and not self._groups[-1].in_table else None
        if not self._groups[-1].in_table or not any(self._shadings):
            return self._page
        if len(self._row) >= len(self._shadings) - 1:  # The row is described only at its end.
            return None
        return self._shadings[len(self._row)] or self._page

    def _control(self, word: bytes, number: bytes | None) -> None:
        if word in FORMATTING:
            self._flush()
            self._groups[-1].apply(word, int(number) if number else None, self._tables)
        elif word in (b"\\\\", b"\\{", b"\\}"):  # It may be the second byte of a character.
            self._text(word[1:])
        elif word in _CHARACTERS:
            if self._to_skip:
                self._to_skip -= 1
                return
            self._flush()
            self._write(_CHARACTERS[word])
        elif word in _STRUCTURE:
            self._flush()
            self._to_skip = 0
            self._structure(word, int(number or 0))

    def _structure(self, word: bytes, number: int) -> None:
        group = self._groups[-1]
        if word in _ENDS_PARAGRAPH:
            if not (group.deleted or group.drop_cap):
                self._end_paragraph()
        elif word in _STORIES:
            if not group.story:
                self._collector.begin_story()
                self._open_stories += 1
                group.story, group.look = word, Look()
        elif word == b"field":
            group.field_role = group.field_role or ""
        elif word == b"fldinst":
            group.instruction = True
        elif word == b"trowd":
            self._shadings = [None]
        elif word == b"clcbpat":
            self._shadings[-1] = self._tables.colour(number)
        elif word == b"cellx":
            self._shadings.append(None)
        elif self._open_stories:  # A table in a note or a box is read as its paragraphs.
            self._end_paragraph()
        elif word == b"cell":
            start = self._cell_starts
            self._end_paragraph()
            self._cell_starts = start
            self._row.append(self._collector.take_since(self._cell_starts))
        else:
            self._end_row()

    def _end_row(self) -> None:
        self._collector.add_row(self._row)
        self._row, self._cell_starts = [], self._collector.count

    def _end_paragraph(self) -> None:
        group = self._groups[-1]
        role, self._field_role = self._field_role or group.layout.role, None
        indent = group.left + min(group.first, 0)
        self._collector.end_paragraph(group.layout._replace(role=role, indent=indent))
        if not (self._open_stories or group.in_table or self._row):
            self._cell_starts = self._collector.count
