"""Where TEI's words are apart. Its white space may be a space, or only the file's indentation."""

import re

from handshift.readers.source.markup import Element, local_name

_SPACE = re.compile(r"\s+")
_TOKENS = ("{*}w", "{*}pc")
_OPENERS, _CLOSERS = frozenset("([{“‘„¿¡"), frozenset(",.;:!?)]}”’»…")
_HYPHENS = "-‐¬\xad⸗"
# Before `break` was in the guidelines, projects said it with these.
_WITHIN_A_WORD = ("inWord", "worddiv", "nobreak")


class Line:
    """The text of a paragraph as it is gathered. A line feed ends a line of verse."""

    def __init__(self) -> None:
        self.has_words = False
        self._pieces: list[str] = []
        self._is_joined = False

    def write(self, text: str) -> None:
        text = " " if text.isspace() else _SPACE.sub(" ", text)
        if text := text.lstrip() if self._is_joined else text:
            self._pieces.append(text)
            self._is_joined = False
            self.has_words = self.has_words or text != " "

    def end_verse(self) -> None:
        if not self._is_joined:
            self._pieces.append("\n")

    def join(self, dropped: str = "") -> None:
        """Leave no space between what came last and what comes next, nor one of `dropped`."""
        while self._pieces and not self._pieces[-1].strip(" "):
            self._pieces.pop()
        if self._pieces and not self._is_joined:
            last = self._pieces[-1].rstrip(" ")
            self._pieces[-1] = last[:-1] if last[-1] in dropped else last
        self._is_joined = True

    def milestone(self, element: Element, tag: str) -> None:
        """The start of a line, a page or the like, which may fall within a word."""
        if element.get("break") == "no" or element.get("type") in _WITHIN_A_WORD:
            self.join(_HYPHENS)
        elif element.get("break") == "yes" or (tag == "lb" and element.get("break") is None):
            self.write(" ")

    def text(self) -> str:
        return "".join(self._pieces)


def joins(token: Element, tag: str) -> tuple[bool, bool]:
    """Whether a word or a mark touches what is before it, and what is after it."""
    side, mark = token.get("join"), (token.text or "").strip() if tag == "pc" else ""
    closes = bool(mark) and _CLOSERS.issuperset(mark) and side not in ("no", "right")
    opens = mark in _OPENERS and side is None
    return closes or side in ("left", "both", "overlap"), opens or side in ("right", "both")


def spells_out_spaces(block: Element) -> bool:
    """Whether its words are parted by `<c> </c>`, as in the Folger's editions."""
    spaces = (each for each in block.iter("{*}c") if not (each.text or "").strip())
    beside = (each for space in spaces for each in (space.getprevious(), space.getnext()))
    return any(each is not None and local_name(each.tag) in ("w", "pc") for each in beside)


def implies_spaces(root: Element) -> bool:
    """Whether its words have nothing between them, and are apart unless `join` says otherwise."""
    is_said = any(token.get("join") for token in root.iter(*_TOKENS))
    return is_said and not any(
        word.tail and word.getnext() is not None for word in root.iter("{*}w")
    )
