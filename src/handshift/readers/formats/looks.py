"""How a run of text appears, and whether a person looking at the page would see it."""

import math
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
# The least opacity, or difference from the ground, that shows in a line of text. On white,
# CCCCCC shows and D9D9D9 does not.
FAINTEST = 0.16
OFF_THE_PAGE = 600  # Points. Text moved so far up or to the left cannot be seen.
_NARROWEST = 0.1  # Of a letter's proper width.
_LARGE = 24  # Points. Such type, as in a watermark, shows with a third of the contrast.

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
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
    which is too faint to read. `stretch` multiplies a letter's width, and `spacing` adds points to
    it. Text that is `leftward` and `overridden` is drawn from right to left, whatever its script.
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
    stretch: float = 1
    spacing: float = 0
    leftward: bool = False
    overridden: bool = False

    def updated(self, settings: Mapping[str, Any]) -> "Look":
        """This look, changed by those of the settings that concern it."""
        changes = {name: value for name, value in settings.items() if name in _FIELDS}
        return self._replace(**changes) if changes else self

    @property
    def unseen(self) -> bool:
        if self.hidden or self.veiled or self.faded or 0 < self.size < SMALLEST_LEGIBLE:
            return True
        if self.ink and self.ground and blends(self.ink, self.ground, self.size):
            return True
        return self.ink == CLEAR or self.stretch < _NARROWEST

    def width(self, text: str) -> float:
        """About how many points the text takes. A space is a quarter of the size, a letter half."""
        each = (self.size or 12) * self.stretch / (4 if text.isspace() else 2) + self.spacing
        return 0 if self.hidden else each * len(text)


_FIELDS = frozenset(Look._fields)


@lru_cache(maxsize=256)
def blends(ink: Colour, ground: Colour, size: float = 0) -> bool:
    """Whether letters of this size are lost in their ground, in any format.

    The distance is taken in YCbCr, where hue counts a quarter, since the eye resolves fine detail
    by brightness. A ratio of luminances would lose yellow on white and red on green, which show.
    """
    red, green, blue = ((one - other) / 255 for one, other in zip(ink, ground, strict=True))
    luma = 0.299 * red + 0.587 * green + 0.114 * blue
    distance = math.hypot(luma, (blue - luma) / 1.772 / 4, (red - luma) / 1.402 / 4)
    return distance < FAINTEST / (3 if size >= _LARGE else 1)


def mixed(colour: Colour, ground: Colour, opacity: float) -> Colour:
    """How a translucent colour shows on a ground."""
    pairs = zip(colour, ground, strict=True)
    return tuple(round(other + (one - other) * min(max(opacity, 0), 1)) for one, other in pairs)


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
