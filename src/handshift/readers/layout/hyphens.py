"""Joining lines, and telling the hyphen of "thor-oughly" from that of "long-term"."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from handshift.readers.layout.cues import IDEOGRAPH

_HYPHENS = ("-", "‐", "\xad")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]+")
_HEAD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-‐]$")
_SUSPENDED = re.compile(r"(?:and|or|to) [^\s-]+-\w")
_ENDINGS = frozenset(
    "able age al ally ance ed er ers es est ful hood ing ings ish ism ist ists less like ly man "  # noqa: SIM905
    "men ment ments ness ship sion some tion tional tions ward wards wise".split()
)
_BEGINNINGS = frozenset(("com", "con", "dis", "fore", "im", "mis", "un"))
# Writers differ on a hyphen after these, so a break there says nothing about the program.
_PREFIXES = frozenset(("anti", "co", "de", "e", "multi", "non", "post", "pre", "re", "semi", "sub"))
# A compound written solid by mistake is this much rarer than its rarer part, or rarer still.
_SOLID_SHARE = 0.003


class LineJoiner:
    """Joins the lines of one document, using its own spellings before those of English at large."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    def join(self, lines: Iterable[str]) -> str:
        parts: list[str] = []
        for line in lines:
            if parts and (parts[-1][-1] >= "\xad" or parts[-1][-1] in "-/" or line[0] in "—–-"):
                parts[-1] = self._ending(parts[-1], line)
            elif parts:
                parts.append(" ")
            parts.append(line)
        return "".join(parts)

    def _ending(self, line: str, following: str) -> str:
        """The line as it must stand before the next: with a space, without, or less its hyphen."""
        last, attached = line[-1], bool(line.rstrip("-‐–—/")[-1:].strip())
        if last == "\xad":
            return line[:-1]
        if halves := _halves(line, following):
            if _SUSPENDED.match(following):
                return line + " "
            return line[:-1] if self._is_one_word(*halves) else line
        if last in "-‐–—/":
            return line if attached else line + " "
        if following.startswith(("—", "–", "--")):
            return line if following.lstrip("—–-")[:1].strip() else line + " "
        unspaced = IDEOGRAPH.match(last) and not (last.isalpha() and following[0].isascii())
        return line if unspaced else line + " "

    def _is_one_word(self, head: str, tail: str) -> bool:
        if tail[0].isupper() != (head.isupper() and len(head) > 1) or len(head) == 1:
            return False
        head, tail = head.lower(), tail.lower()
        solid, hyphenated = self._spellings[head + tail], self._spellings[f"{head}-{tail}"]
        if solid or hyphenated or head + tail == "cannot":  # The counts have it as two words.
            return solid >= hyphenated
        return self._hyphenates and self._looks_solid(head, tail)

    def _looks_solid(self, head: str, tail: str) -> bool:
        whole, *parts = (self._counts[word] for word in (head + tail, head, tail))
        return head in _BEGINNINGS or tail in _ENDINGS or whole >= _SOLID_SHARE * min(parts)

    @cached_property
    def _broken(self) -> list[tuple[str, str]]:
        pairs = (_halves(line, following) for line, following in pairwise(self._lines))
        return [(pair[0].lower(), pair[1].lower()) for pair in pairs if pair]

    @cached_property
    def _spellings(self) -> Counter[str]:
        spellings = Counter(_WORD.findall("\n".join(self._lines).lower()))
        for word in [word for word in spellings if word.count("-") > 1]:
            spellings.update("-".join(pair) for pair in pairwise(word.split("-")))
        return spellings

    @cached_property
    def _counts(self) -> Counter[str]:
        from handshift.languages.english.lexicon import web_counts

        words = sorted({word for head, tail in self._broken for word in (head, tail, head + tail)})
        return Counter(dict(zip(words, map(int, web_counts(words)), strict=True)))

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the program that set these lines breaks words. Most break only compounds."""
        counts = self._counts
        telling = [(head, tail) for head, tail in self._broken if head not in _PREFIXES]
        sure = sum(
            bool(self._spellings[head + tail])
            or counts[head + tail] > min(counts[head], counts[tail]) / 3
            for head, tail in telling
        )
        likely = sum(self._looks_solid(head, tail) for head, tail in telling)
        return sure > len(telling) / 4 or likely > max(1, len(telling) / 2)


def _halves(line: str, following: str) -> tuple[str, str] | None:
    head = _HEAD.search(line[-40:]) if line.endswith(_HYPHENS) else None
    tail = _LETTERS.match(following) if head else None
    return (head[1], tail[0]) if head and tail else None
