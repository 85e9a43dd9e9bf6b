"""What the wording of a line or paragraph says about it, in any format."""

import re

_CLOSERS = "\"'”’»)]*_ 」』）\x10\ufffc"
_STOPS = (".", "!", "?", "…", ":", "。", "！", "？", "：", "۔", "؟", "।")
_PAUSES = (",", ";", "—", "–", "-", "，", "；", "、", "،", "؛", '"', "”", "’", "'", "»", "」")
_OPENERS = "\"'“‘«([*_"
_MARKER_AT_END = re.compile(r"(?:\x0e[^\x0e]*\x0f|\[\^?\w{1,4}\]|[⁰¹²³⁴-⁹]+|\x10)$")
_CITED_AFTER_STOP = re.compile(r"[.!?…][\"”’']? \([^()]{1,100}\)$")
_MINOR_WORDS = frozenset(
    "a about after against among an and are as at be before between by de der for from in into is "  # noqa: SIM905
    "its nor of on or over the through to toward towards under up upon v van versus via von vs "
    "with within without".split()
)
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_LEADERS = re.compile(r"(?:[.·…_] ?){4}(?:\d{1,4}|[ivx]{1,6})$")
_DIGIT = re.compile("[0-9]")
_CODE = re.compile(r"[{}]|[=!<>+]=|\w\(\)|\);|\w = |\w_\w|\w\.\w+\(|->|</\w")

SHORTEST_CLAUSE = 12  # Words. Fewer may be a mere label or entry.
IDEOGRAPH = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
BULLET = re.compile(r"[•◦▪▫●○■‣⁃·➢✓\uf000-\uf0ff]\s*|[*+-]\s+(?=[^\s*+-])")
LABEL = re.compile(r"\(?(\d{1,3}|[a-z]|[ivx]{2,4})[.)]\s+")
MARKER = re.compile(f"{BULLET.pattern}|{LABEL.pattern}")
CAPTION = re.compile(
    r"(?i:table|figure|fig\.?|chart|graph|diagram|exhibit|illustration|image|listing|map|plate)"
    r" ?(?:[A-Z]\.?)?(?:\d+(?:[.-]\d+)*[a-z]?|[IVX]+\b)(?:$|[.:](?!\d)| ?[—–|]| - | (?=[A-Z]))"
    r"|\[Illustration"
)


def length(text: str) -> int:
    """The number of words, or about as much Chinese or Japanese."""
    words = text.count(" ") + 1
    return words if text.isascii() else words + len(IDEOGRAPH.findall(text)) * 3 // 5


def ends_sentence(text: str) -> bool:
    if text.endswith(".") or text[-1:].isalpha():
        return text.endswith(".")
    ending = text[-110:]
    if ending.endswith(("]", "\x0f", "\x10")) or ending[-1:] in "⁰¹²³⁴⁵⁶⁷⁸⁹":
        ending = _MARKER_AT_END.sub("", ending)
    return ending.rstrip(_CLOSERS).endswith(_STOPS) or ends_with_source(ending)


def ends_with_source(text: str) -> bool:
    """Whether a citation follows the last full stop, as it does in a block quotation."""
    return text.endswith(")") and bool(_CITED_AFTER_STOP.search(text[-110:]))


def ends_with_leaders(text: str) -> bool:
    """Whether dots lead to a page's number, as in a table of contents."""
    return text[-1:] in "0123456789ivx" and bool(_LEADERS.search(text[-20:]))


def is_punctuated(text: str) -> bool:
    return text.endswith(_PAUSES) or ends_sentence(text)


def starts_mid_sentence(text: str) -> bool:
    """Whether it starts with a small letter, or with one from a script that has no capitals."""
    first = text.lstrip(_OPENERS)[:1]
    return first.isalpha() and not first.isupper()


def capitalised_share(text: str) -> float:
    words = [word for word in _WORD.findall(text) if word not in _MINOR_WORDS]
    return sum(word[0].isupper() for word in words) / len(words) if words else 0


def is_title_case(text: str) -> bool:
    return len(text) < 250 and not starts_mid_sentence(text) and capitalised_share(text) > 0.85


def is_prose(text: str) -> bool:
    """Whether it is long enough to be running text, and made of words."""
    sample = text[:600]
    return length(sample) >= 20 and not is_code(sample) and not is_figures(sample)


def is_code(text: str) -> bool:
    if not ("=" in text or "{" in text or ");" in text):
        return False
    return len(_CODE.findall(text)) >= max(1.5, length(text) / 6)


def is_figures(text: str) -> bool:
    """Whether numbers make up so much of it that it must be a row of a table."""
    if not _DIGIT.search(text):
        return False
    cells = text.split()
    numbers = sum(cell.lstrip("$£€(<>~+-−")[:1].isdigit() for cell in cells)
    return numbers >= max(2, 0.4 * len(cells)) and not ends_sentence(text)
