"""Letters that a PDF does not store as themselves: loose accents, TeX's codes and ligatures."""

import re

from handshift.readers.formats.pdf.content.glyphs import Glyphs

_COMBINING = "\u0300\u0301\u0302\u0303\u0308\u030b\u030a\u030c\u0306\u0304\u0307\u0327\u0328"
_ACCENTS = dict(zip("`´ˆ˜¨˝˚ˇ˘¯˙¸˛^~ˉ", _COMBINING + "\u0302\u0303\u0304", strict=True))
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_DOTTED = {"ı": "i", "ȷ": "j"}
_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_QUOTES = {"'": "’", "`": "‘"}
# TeX's two text encodings, where they differ from Latin-1.
_T1 = {
    **dict(zip(map(chr, range(0x1B)), "`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—\u200c‰ıȷ", strict=True)),
    **dict(zip("\x1b\x1c\x1d\x1e\x1f", _LIGATURES, strict=True)),
    **dict(zip(map(chr, range(0x80, 0xA0)), "ĂĄĆČĎĚĘĞ•ĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§", strict=True)),
    **dict(zip(map(chr, range(0xA0, 0xC0)), "ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£", strict=True)),
    **{"\x7f": "-", "×": "Œ", "÷": "œ", "ÿ": "ß"},
    **_QUOTES,
}
_OT1 = {
    **dict(zip("\x0b\x0c\x0d\x0e\x0f", _LIGATURES, strict=True)),
    **dict(zip(map(chr, range(0x10, 0x20)), "ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ", strict=True)),
    **{'"': "”", "\\": "“", "{": "–", "|": "—", "\x7f": "¨"},
    **_QUOTES,
}
_CODE = re.compile("[\x00-\x1f\"'`\\\\{|\x7f-\xbf×÷ÿ]")
_OT1_LIGATURE = re.compile("[\x0b\x0c\x0e][a-z]")
_SPACE_IN_WORDS = re.compile(r"(?<=\w)[ \xa0\u2000-\u200a\u202f](?=\w)")
_T1_LIGATURE = re.compile("[\x1b-\x1e][a-z]")


def corrected_letters(glyphs: Glyphs) -> dict[int, str]:
    """What to read at each index where PDFium's character is not the letter on the page."""
    text = glyphs.text
    letters = {}
    table = _OT1 if len(_OT1_LIGATURE.findall(text)) > len(_T1_LIGATURE.findall(text)) else _T1
    for match in _CODE.finditer(text):
        at = match.start()
        if match[0] in table and glyphs.is_unmapped(at) and not glyphs.run(at).font.name:
            letters[at] = table[match[0]]
    coded = [at for at, letter in letters.items() if letter in _ACCENTS]
    for at in {*coded, *(match.start() for match in _ACCENT.finditer(text))}:
        accent = _ACCENTS.get(letters.get(at, text[at]))
        if accent and (base := _letter_under(glyphs, at)) is not None:
            letter = letters.get(base, text[base])
            letters[at], letters[base] = "", _DOTTED.get(letter, letter) + accent
    return letters | dict.fromkeys(_thin_spaces(glyphs), "")


def _thin_spaces(glyphs: Glyphs) -> list[int]:
    """Spaces within words that leave no gap. Few pages have any, so a sample is tried first."""

    def is_thin(at: int) -> bool:
        before, after = glyphs.box(at - 1), glyphs.box(at + 1)
        height = before[3] - before[1]
        level = abs(after[1] - before[1]) < 0.1 * height
        touching = level and -0.03 * height < after[0] - before[2] < 0.08 * height
        return touching and not glyphs.run(at - 1).unpainted and glyphs.is_drawn(at)

    text = glyphs.text
    sample = (_SPACE_IN_WORDS.search(text, at, at + 60) for at in range(0, len(text), 61))
    if sum(is_thin(match.start()) for match in sample if match) < 2 or glyphs.turns:
        return []
    return [match.start() for match in _SPACE_IN_WORDS.finditer(text) if is_thin(match.start())]


def _letter_under(glyphs: Glyphs, at: int) -> int | None:
    """PDFium moves the raised accent of a capital to elsewhere in its line."""
    text, run = glyphs.text, glyphs.run(at)
    left, _, right, _ = glyphs.upright(glyphs.box(at))
    reach = 2 if text[at].isascii() else 120
    for distance in range(1, reach):
        for index in (at + distance, at - distance):
            if not 0 <= index < len(text) or text[index] in _ACCENTS:
                continue
            if text[index].isalpha() or text[index] in "\x10\x19":
                box = glyphs.upright(glyphs.box(index))
                level = abs(glyphs.run(index).baseline - run.baseline) < 0.5 * run.size
                if level and box[0] < (left + right) / 2 < box[2]:
                    return index
    return None
