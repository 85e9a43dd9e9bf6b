"""The formatting that holds between a pair of braces, and the control words that change it."""

from dataclasses import dataclass

from handshift.readers.formats.collector import Layout
from handshift.readers.formats.looks import WHITE, Colour, Look
from handshift.readers.formats.rtf.tables import Font, Tables
from handshift.text.document import DELETION, INSERTION, MOVE

_SWITCHES = {b"b": "bold", b"v": "hidden", b"super": "raised"}
#: The control words that `Group.apply` knows.
FORMATTING = frozenset(
    b"pard plain b v super nosupersub sub fs f cf cb highlight chcbpat cbpat charscalex deleted "
    b"expnd expndtw mvf s outlinelevel ql qr qj qc ls li fi intbl uc dropcapli revised mvt "
    b"revauth revdttm revauthdel revdttmdel mvauth mvdate".split()
)


@dataclass(slots=True)
class Group:
    look: Look
    layout: Layout
    encoding: str
    left: float = 0
    first: float = 0
    fallback: int = 1  # How many plain characters stand in for each Unicode one.
    in_table: bool = False
    shading: Colour | None = None  # The paragraph's.
    highlight: Colour | None = None
    drop_cap: bool = False
    deleted: bool = False
    #: The kind of tracked change, if any, and for each kind its author's number and its time.
    change: str = ""
    changed_by: tuple[int, int] = (0, 0)
    deleted_by: tuple[int, int] = (0, 0)
    field_role: str | None = None
    instruction: bool = False
    story: bytes | None = None

    def set_font(self, font: Font) -> None:
        self.encoding, self.look = font.encoding, self.look.updated(font.settings)

    def apply(self, word: bytes, number: int | None, tables: Tables) -> None:
        value = number or 0
        match word:
            case b"f":
                self.set_font(tables.fonts.get(value, tables.default_font))
            case b"fs":
                self.look = self.look._replace(size=value / 2)
            case b"pard":
                self.layout, self.left, self.first, self.shading = Layout(), 0, 0, None
                self.in_table = self.drop_cap = False
            case b"plain":
                self.look, self.deleted, self.highlight = Look(12), False, None
                self.change = ""
                self.set_font(tables.default_font)
            case b"b" | b"v" | b"super":
                self.look = self.look.updated({_SWITCHES[word]: number != 0})
            case b"nosupersub" | b"sub":
                self.look = self.look._replace(raised=False)
            case b"charscalex":
                self.look = self.look._replace(stretch=value / 100 or 1)
            case b"expnd" | b"expndtw":
                self.look = self.look._replace(spacing=value / (4 if word == b"expnd" else 20))
            case b"cf":
                self.look = self.look._replace(ink=tables.colour(value) if value else None)
            case b"cb" | b"highlight" | b"chcbpat":
                self.highlight = tables.colour(value) if value else None
            case b"cbpat":
                self.shading = tables.colour(value) if value else None
            case b"deleted" | b"mvf":
                self.deleted = number != 0
                self.change = DELETION if self.deleted and word == b"deleted" else ""
            case b"revised" | b"mvt" if not self.deleted:
                self.change = "" if number == 0 else MOVE if word == b"mvt" else INSERTION
            case b"revauth" | b"mvauth":
                self.changed_by = value, self.changed_by[1]
            case b"revdttm" | b"mvdate":
                self.changed_by = self.changed_by[0], value
            case b"revauthdel":
                self.deleted_by = value, self.deleted_by[1]
            case b"revdttmdel":
                self.deleted_by = self.deleted_by[0], value
            case b"s":
                named = tables.styles.get(value, {})
                self.layout = self.layout._replace(
                    role=named.get("role"), level=named.get("level", 0)
                )
            case b"outlinelevel" if 0 <= value < 9 and not self.layout.role:
                self.layout = self.layout._replace(role="heading", level=value + 1)
            case b"ql" | b"qr" | b"qj" | b"qc":
                self.layout = self.layout._replace(centred=word == b"qc")
            case b"ls":
                self.layout = self.layout._replace(listed=value > 0)
            case b"li":
                self.left = value / 20
            case b"fi":
                self.first = value / 20
            case b"intbl":
                self.in_table = True
            case b"dropcapli":
                self.drop_cap = value > 0
            case b"uc":
                self.fallback = max(value, 0)

    def shown(self, backdrop: Colour | None) -> Look:
        """The look on its ground. `backdrop` is that of the page, cell or box, if it is known."""
        if not self.look.ink:
            return self.look
        # TextEdit writes a white highlight for none.
        highlight = self.highlight if self.highlight != WHITE else None
        return self.look._replace(ground=highlight or self.shading or backdrop)
