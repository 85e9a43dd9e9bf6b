"""How a run of text appears, and whether a person looking at the page would see it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from handshift.readers.layout.drafts import SMALLEST_LEGIBLE

Colour = tuple[int, ...]  # Red, green and blue, from 0 to 255.
Settings = dict[str, Any]

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
CLEAR: Colour = ()
FAINTEST = 0.06  # The least opacity, or difference from the ground, that can be read.
OFF_THE_PAGE = 600  # Points. Text moved so far up or to the left cannot be seen.
NARROWEST = 10  # Per cent of a letter's proper width.

_MONOSPACE = re.compile(
    r"mono(?!type)|nimbusmon|courier|consol|menlo|monaco|cmtt|sftt", re.IGNORECASE
)
_HEXADECIMAL = re.compile(r"#?([0-9a-fA-F]{6})")
# The Symbol font draws these where other fonts draw the characters from 0x40 and from 0xA1.
_SYMBOL = {
    **dict(enumerate("≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x40)),
    **dict(enumerate("ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊", 0xA1)),
    **{0x22: "∀", 0x24: "∃", 0x27: "∋", 0x2A: "∗", 0x2D: "−", 0xE5: "∑", 0xF2: "∫"},
}
# Those that Word's AutoCorrect and bullets put in.
_WINGDINGS = {
    0x4A: "☺", 0x4B: "😐", 0x4C: "☹", 0xA7: "▪", 0xD8: "➢", 0xDF: "←", 0xE0: "→", 0xE7: "←",
    0xE8: "→", 0xF3: "⇔", 0xFC: "✓",
}  # fmt: skip
_PRIVATE = 0xF000  # Word keeps a symbol font's characters from this code point on.
_PICTURE_FONTS = {
    name: {
        base + code: table.get(code, chr(code)) for code in range(32, 256) for base in (0, _PRIVATE)
    }
    for name, table in (("symbol", _SYMBOL), ("wingdings", _WINGDINGS))
}


class Look(NamedTuple):
    """`size` is in points, and 0 where unknown.

    An `ink` of None is chosen to stand out, and a `ground` of None is unknown, as a picture is.
    `hidden` text takes no room on the page. `veiled` text leaves a gap, and so does `faded` text,
    which is too faint or too narrow to read.
    """

    size: float = 0
    bold: bool = False
    raised: bool = False
    monospace: bool = False
    picture_font: str = ""
    hidden: bool = False
    veiled: bool = False
    faded: bool = False
    ink: Colour | None = None
    ground: Colour | None = WHITE

    def updated(self, settings: Mapping[str, Any]) -> "Look":
        """This look, changed by those of the settings that concern it."""
        changes = {name: value for name, value in settings.items() if name in _FIELDS}
        return self._replace(**changes) if changes else self

    @property
    def unseen(self) -> bool:
        if self.hidden or self.veiled or self.faded or 0 < self.size < SMALLEST_LEGIBLE:
            return True
        if self.ink and self.ground:
            return blends(self.ink, self.ground)
        return self.ink == CLEAR


_FIELDS = frozenset(Look._fields)


@lru_cache(maxsize=256)
def blends(ink: Colour, ground: Colour) -> bool:
    return all(abs(one - other) < 255 * FAINTEST for one, other in zip(ink, ground, strict=True))


def colour_of(digits: str) -> Colour | None:
    """The colour that six hexadecimal digits stand for. Words such as "auto" give None."""
    found = _HEXADECIMAL.fullmatch(digits)
    return tuple(bytes.fromhex(found[1])) if found else None


def is_monospace(font: str) -> bool:
    return bool(_MONOSPACE.search(font))


@lru_cache(maxsize=256)
def in_font(font: str) -> Settings:
    name = font.strip("'\" ").lower().removesuffix(" mt")
    return {"monospace": is_monospace(font), "picture_font": name if name in _PICTURE_FONTS else ""}


def as_drawn(text: str, picture_font: str) -> str:
    """The characters that a font such as Symbol shows: α for a."""
    return text.translate(_PICTURE_FONTS[picture_font])
