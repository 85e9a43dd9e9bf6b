"""Words that stand on one line."""

import re
from dataclasses import dataclass

from handshift.readers.formats.pdf.content.words import Word

_SPELLED = re.compile(r"[^\W\d_]{3}|[a-z]{2}[.!?]|\d\.$")
_OPERATORS = frozenset(
    ("sin", "cos", "tan", "log", "exp", "max", "min", "lim", "det", "sup", "inf")
)


@dataclass(slots=True)
class Row:
    """`tall` says that a formula reaches above or below it, which may push the lines apart."""

    words: list[Word]
    left: float
    right: float
    baseline: float
    size: float
    tall: bool = False
    numbered: bool = False

    @classmethod
    def of(cls, words: list[Word]) -> "Row":
        main = max(words, key=lambda word: (word.right - word.left) * word.size)
        left, right = min([word.left for word in words]), max([word.right for word in words])
        return cls(words, left, right, main.baseline, max(main.size, 1))

    @property
    def is_scrap(self) -> bool:
        """Whether it may be a part of a formula: it has no word of prose."""
        return not any(
            _SPELLED.search(word.text)
            and not (word.run.font.mathematical or word.text in _OPERATORS)
            and word.size > 0.85 * self.size
            for word in self.words
        )

    def take(self, other: "Row", first: bool = False) -> None:
        self.words = other.words + self.words if first else self.words + other.words
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.tall |= other.tall or abs(other.baseline - self.baseline) > 0.3 * self.size
