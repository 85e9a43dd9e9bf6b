"""Rich Text Format.

Libraries that strip RTF to plain text lose indents, styles, notes and tracked changes, which are
what tell a quotation from prose, so the control words are followed here.
"""

import re
from dataclasses import dataclass, replace

from handshift.readers.formats.collector import Collector, Layout, Look, role_of_field
from handshift.readers.formats.rtf.tables import Tables
from handshift.readers.layout.drafts import Draft, Extraction
from handshift.readers.source import limits

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2})+|[^\\{}]+)|(\\?[^'])", re.DOTALL
)
_SKIPPED = frozenset(
    b"fonttbl colortbl stylesheet info pict objdata header headerl headerr headerf footer footerl "
    b"footerr footerf listtext pntext listtable revtbl nonshppict nonesttables shprslt sp "
    b"annotation xe tc".split()
)
_READ_THOUGH_OPTIONAL = frozenset((b"footnote", b"fldinst", b"shpinst", b"nesttableprops"))
_CHARACTERS = {
    b"tab": "\t", b"line": "\n", b"emdash": "—", b"endash": "–", b"lquote": "‘", b"rquote": "’",
    b"ldblquote": "“", b"rdblquote": "”", b"bullet": "•", b"emspace": " ", b"enspace": " ",
    b"\\~": " ", b"\\_": "-", b"\\-": "\xad", b"\\\\": "\\", b"\\{": "{", b"\\}": "}",
}  # fmt: skip
_SWITCHES = {b"b": "bold", b"v": "hidden", b"super": "raised"}


@dataclass(slots=True)
class _Group:
    """What holds between a pair of braces."""

    look: Look
    layout: Layout
    encoding: str
    left: float = 0
    first: float = 0
    fallback: int = 1  # How many plain characters stand in for each Unicode one.
    in_table: bool = False
    shaded: bool = False
    deleted: bool = False
    field_role: str | None = None
    instruction: bool = False
    story: bytes | None = None


def extract(data: bytes) -> Extraction:
    limits.check(sum(map(data.count, b"\\{")), limits.RTF_CODES, "codes", limits.SAVE_AS_TEXT)
    return _Reader(data).read()


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._tables = Tables(data)
        self._collector = Collector()
        self._groups = [_Group(Look(12), Layout(), self._tables.encoding)]
        self._undecoded = bytearray()
        self._unicode: list[int] = []
        self._to_skip = 0
        self._field_role: str | None = None
        self._row: list[list[Draft]] = []
        self._cell_starts = 0

    def read(self) -> Extraction:
        position = self._data.index(b"{")
        skipping = 0  # The depth inside a group that holds no text of the document's.
        optional = False
        while token := _TOKEN.search(self._data, position):
            position = token.end()
            word, number, text, symbol = token.groups()
            if word == b"bin":
                position += max(int(number or 0), 0)
            elif skipping:
                skipping += (symbol == b"{") - (symbol == b"}")
                if not skipping and self._close():
                    break
            elif text:
                self._text(text)
            elif word in _SKIPPED or (optional and word and word not in _READ_THOUGH_OPTIONAL):
                skipping = 1
            elif word == b"u":
                self._character(int(number or 0))
            elif symbol == b"{":
                self._flush()
                self._groups.append(replace(self._groups[-1], story=None))
                limits.check_nesting(len(self._groups))
            elif symbol != b"}":
                self._flush()
                self._control(word or symbol, int(number) if number else None)
            elif self._close():
                break
            optional = symbol == b"\\*"
        else:
            raise limits.damaged(".rtf")
        return self._collector.finish()

    def _close(self) -> bool:
        """End a group, and say whether it was the whole document."""
        self._flush()
        self._to_skip = 0
        story = self._groups[-1].story
        if story or len(self._groups) == 2:
            self._end_paragraph()
        if story:
            add = self._collector.add_note if story == b"footnote" else self._collector.add_box
            add(self._collector.end_story())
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
        self._unicode += (code & 0xFFFF).to_bytes(2)
        self._to_skip = self._groups[-1].fallback

    def _flush(self) -> None:
        """Write what is waiting: a character may span several tokens, so none is decoded alone."""
        if self._undecoded:
            self._write(self._undecoded.decode(self._groups[-1].encoding, "replace"))
            self._undecoded.clear()
        if self._unicode:
            self._write(bytes(self._unicode).decode("utf-16-be", "replace"))
            self._unicode.clear()

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.instruction:
            for outer in self._groups:
                if outer.field_role == "":
                    outer.field_role = role_of_field(text) or ""
        elif not group.deleted:
            self._field_role = group.field_role or self._field_role
            shaded = group.shaded or group.in_table
            self._collector.write(text, group.look._replace(shaded=True) if shaded else group.look)

    def _control(self, word: bytes, number: int | None) -> None:
        group = self._groups[-1]
        if word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word in (b"par", b"sect", b"nestcell", b"\\\n", b"\\\r"):
            if not group.deleted:
                self._end_paragraph()
        elif word == b"cell":
            self._end_paragraph()
            self._row.append(self._collector.take_since(self._cell_starts))
        elif word == b"row":
            self._collector.add_row(self._row)
            self._row, self._cell_starts = [], self._collector.count
        elif word in (b"footnote", b"shptxt") and not group.story:
            self._collector.begin_story()
            group.story, group.look = word, Look(shaded=word == b"shptxt")
        elif word == b"field":
            group.field_role = group.field_role or ""
        elif word == b"fldinst":
            group.instruction = True
        else:
            self._format(group, word, number)

    def _format(self, group: _Group, word: bytes, number: int | None) -> None:
        value = number or 0
        match word:
            case b"pard":
                group.layout, group.left, group.first = Layout(), 0, 0
                group.in_table = group.shaded = False
            case b"plain":
                group.look, group.deleted = Look(12), False
                group.encoding = self._tables.encoding
            case b"b" | b"v" | b"super":
                group.look = group.look.updated({_SWITCHES[word]: number != 0})
            case b"nosupersub" | b"sub":
                group.look = group.look._replace(raised=False)
            case b"fs":
                group.look = group.look._replace(size=value / 2)
            case b"f" if value in self._tables.fonts:
                group.encoding, monospace = self._tables.fonts[value]
                group.look = group.look._replace(monospace=monospace)
            case b"cf":
                group.look = group.look._replace(white=value in self._tables.whites)
            case b"cb" | b"highlight" | b"chcbpat" | b"cbpat":
                group.shaded = value > 0 and value not in self._tables.whites
            case b"deleted" | b"mvf":
                group.deleted = number != 0
            case b"s":
                group.layout = group.layout._replace(role=self._tables.roles.get(value))
            case b"ql" | b"qr" | b"qj" | b"qc":
                group.layout = group.layout._replace(centred=word == b"qc")
            case b"ls":
                group.layout = group.layout._replace(listed=value > 0)
            case b"li":
                group.left = value / 20
            case b"fi":
                group.first = value / 20
            case b"intbl":
                group.in_table = True
            case b"uc":
                group.fallback = max(value, 0)

    def _end_paragraph(self) -> None:
        group = self._groups[-1]
        role, self._field_role = self._field_role or group.layout.role, None
        indent = group.left + min(group.first, 0)
        self._collector.end_paragraph(group.layout._replace(role=role, indent=indent))
        if not group.in_table and not any(each.story for each in self._groups):
            self._cell_starts = self._collector.count
