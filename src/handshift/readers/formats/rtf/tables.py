"""The character set, fonts, colours and styles that an RTF file lists in its header."""

import codecs
import re
from typing import NamedTuple

from handshift.readers.formats.looks import CLEAR, FAINTEST, Colour, Settings, in_font
from handshift.readers.formats.style_names import named_by_style

_CHARSETS = {
    0: "cp1252", 2: "latin-1", 77: "mac_roman", 78: "shift_jis", 79: "euc_kr", 80: "gb18030",
    81: "big5", 84: "mac_arabic", 85: "mac_greek", 86: "mac_turkish", 88: "mac_latin2",
    89: "mac_cyrillic", 128: "cp932", 129: "cp949", 130: "johab", 134: "gb18030", 136: "cp950",
    161: "cp1253", 162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257",
    204: "cp1251", 222: "cp874", 238: "cp1250", 254: "cp437", 255: "cp850",
}  # fmt: skip
_CODE_PAGES = {
    10000: "mac_roman", 10006: "mac_greek", 10007: "mac_cyrillic", 10029: "mac_latin2",
    10079: "mac_iceland", 10081: "mac_turkish", 65001: "utf-8",
}  # fmt: skip
_SYSTEMS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_SYMBOLS = 2
_HEADER_BYTES = 300_000
_BRACE = re.compile(r"\\.|[{}]")
_ASIDE = re.compile(r"\{\\\*[^{}]*\}")
_WORD = re.compile(r"\\([a-z]+)(-?\d{1,9})? ?")


class Font(NamedTuple):
    encoding: str
    settings: Settings


class Tables:
    """A colour is None where it is chosen to stand out, or cannot be known."""

    def __init__(self, data: bytes) -> None:
        header = data[:_HEADER_BYTES].translate(None, b"\r\n").decode("latin-1")
        opening = _words(header.partition("{\\fonttbl")[0][:1000])
        system = next((_SYSTEMS[word] for word in _SYSTEMS if word in opening), "cp1252")
        self.encoding = _code_page(opening.get("ansicpg", 0)) or system
        self.fonts = self._fonts(_entries(header, "fonttbl"), "cocoartf" in opening)
        self.default_font = self.fonts.get(
            opening.get("deff", -1), Font(self.encoding, in_font(""))
        )
        self.styles = {
            words["s"]: named_by_style(name)
            for words, name in _entries(header, "stylesheet")
            if "s" in words
        }
        self.colours = [_colour(words) for words, _ in _entries(header, "colortbl")]
        extended = _group(header, r"*\expandedcolortbl").split(";")
        for number, entry in enumerate(extended[: len(self.colours)]):
            self.colours[number] = _as_apple_shows(self.colours[number], entry)

    def colour(self, number: int) -> Colour | None:
        return self.colours[number] if 0 <= number < len(self.colours) else None

    def _fonts(self, entries: list[tuple[dict[str, int], str]], apple: bool) -> dict[int, Font]:
        # Small programs write \fcharset0 for every font, and mean the document's own set.
        heeded = apple or any(words.get("fcharset", 0) not in (0, _SYMBOLS) for words, _ in entries)
        fonts = {}
        for words, name in entries:
            charset = words.get("fcharset", -1)
            encoding = _CHARSETS.get(charset) if charset or heeded else None
            encoding = _code_page(words.get("cpg", 0)) or encoding or self.encoding
            settings = in_font(name)
            if charset not in (_SYMBOLS, -1):
                settings = settings | {"picture_font": ""}
            fonts[words.get("f", -2)] = Font(encoding, settings)
        return fonts


def _group(header: str, name: str) -> str:
    """What stands inside the braces that this control word opens."""
    inside = header.partition("{\\" + name)[2]
    depth = 1
    for brace in _BRACE.finditer(inside):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return inside[: brace.start()]
    return inside


def _entries(header: str, table: str) -> list[tuple[dict[str, int], str]]:
    """The control words and the name of each entry in a table."""
    entries = _ASIDE.sub("", _group(header, table)).split(";")[:-1]
    return [(_words(entry), _WORD.sub("", entry).strip("{} ")[:100]) for entry in entries]


def _words(text: str) -> dict[str, int]:
    return {word: int(number or 0) for word, number in _WORD.findall(text)}


def _code_page(number: int) -> str | None:
    try:
        return _CODE_PAGES.get(number) or codecs.lookup(f"cp{number}").name
    except LookupError:
        return None


def _colour(words: dict[str, int]) -> Colour | None:
    return tuple(words.get(each, 0) for each in ("red", "green", "blue")) if words else None


def _as_apple_shows(colour: Colour | None, entry: str) -> Colour | None:
    """TextEdit and Pages keep opacity in a second table, and name colours that follow dark mode."""
    if "\\cname" in entry:
        return None
    parts = [int(number or 0) for word, number in _WORD.findall(entry) if word == "c"]
    channels = 1 if "gray" in entry else 4 if "cmyk" in entry else 3
    opacity = parts[channels] / 100_000 if len(parts) > channels else 1
    return CLEAR if opacity < FAINTEST else colour if opacity > 0.8 else None
