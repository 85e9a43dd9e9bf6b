"""The fonts, colours and styles that an RTF file lists in its header."""

import codecs
import re

from handshift.readers.formats.collector import is_monospace, role_of_style

_CODE_PAGES = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gb18030", 136: "cp950", 161: "cp1253",
    162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251",
    222: "cp874", 238: "cp1250",
}  # fmt: skip
_HEADER_BYTES = 300_000
_FONT = re.compile(r"\\f(\d{1,9})[^;]{0,40}?\\fcharset(\d{1,3})([^;]{0,200});")
_STYLE = re.compile(r"\{(?:\\[a-z]+\d* ?){0,30}?\\s(\d{1,9})\b[^;]{0,2000}? ([^;\\{}]{1,60});")
_COLOURS = re.compile(r"\{\\colortbl([^{}]{0,100000})")
_WHITE = re.compile(r"(?:\\(?:red|green|blue)2[45]\d ?){3}")


class Tables:
    def __init__(self, data: bytes) -> None:
        header = data[:_HEADER_BYTES].translate(None, b"\r\n").decode("latin-1")
        self.encoding = _encoding(header[:500])
        self.fonts = {
            int(number): (_CODE_PAGES.get(int(charset), self.encoding), is_monospace(name))
            for number, charset, name in _FONT.findall(header)
        }
        self.roles = {int(number): role_of_style(name) for number, name in _STYLE.findall(header)}
        colours = match[1].split(";") if (match := _COLOURS.search(header)) else []
        self.whites = {number for number, colour in enumerate(colours) if _WHITE.search(colour)}


def _encoding(opening: str) -> str:
    match = re.search(r"\\ansicpg(\d{3,5})", opening)
    try:
        return codecs.lookup(f"cp{match[1]}").name if match else "cp1252"
    except LookupError:
        return "cp1252"
