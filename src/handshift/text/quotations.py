"""Quotations and citations inside a paragraph.

Straight and curly marks are read alike, by what stands around them, so that a text gives the same
spans however it was typed. A mark that is never closed quotes nothing: guessing its end would
hide the author's own prose.
"""

import re

from handshift.spans import Span

_MARK = re.compile("[\"'“”„‘’‚«»‹›「」『』]")
_FAMILY = dict.fromkeys('"“”„', '"') | dict.fromkeys("'‘’‚", "'") | dict.fromkeys("«»", "«")
_FAMILY |= dict.fromkeys("‹›", "‹")
_BRACKET_LIKE = {"「": "」", "『": "』"}
_BEFORE_OPENING = "([{-–—:_*\"“'‘"
_ELISION = re.compile(r"(?:\d\ds?|tis|twas|twill|twere|em|til|cause|bout|n)\b", re.IGNORECASE)
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_CITATION = re.compile(
    rf"""\ ?(?:
        \( (?=[^()]{{0,200}}\)) (?:see\ (?:also\ )?|cf\.\ |e\.g\.,?\ )?
           (?: (?:(?:van|von|de|der)\ )*[A-Z][^()]*?(?:\b{_YEAR}\b|\bn\.d\.|\bpp?\.\ ?\d)[^()]*
             | [A-Z][\w'’-]+(?:,?\ (?:and\ |&\ )?[A-Z][\w'’-]+|\ et\ al\.?){{0,3}}
               ,?\ \d+(?:[-–]\d+)?
             | {_YEAR}(?:[,:]\ ?(?:pp?\.\ ?)?\d+(?:[-–]\d+)?)?
             | (?:pp?\.\ ?\d|[Ii]bid)[^()]* ) \)
      | \[\^?\d{{1,3}}(?:[,;–-]\ ?\d{{1,3}}){{0,20}}\]
    )""",
    re.VERBOSE,
)


def quotation_spans(paragraph: str) -> list[Span]:
    """The outermost quotations of one paragraph, marks included, in order."""
    closed: list[Span] = []
    opened: dict[str, int] = {}
    for match in _MARK.finditer(paragraph):
        mark, at = match.group(), match.start()
        family = _FAMILY.get(mark) or _BRACKET_LIKE.get(mark, mark)
        before, after = paragraph[at - 1 : at], paragraph[at + 1 : at + 2]
        if family in opened and _closes(mark, paragraph[opened[family]], before, after):
            start = opened.pop(family)
            while closed and closed[-1].start > start:
                closed.pop()
            opened = {other: place for other, place in opened.items() if place < start}
            closed.append(Span(start, at + 1))
        elif _opens(mark, before, after) and not (
            family == "'" and _ELISION.match(paragraph, at + 1)
        ):
            opened[family] = at
    return closed


def citation_spans(paragraph: str) -> list[Span]:
    """Citations such as (Austen, 1813, p. 4), (Austen 4) and [12], with the space before each."""
    if "(" not in paragraph and "[" not in paragraph:  # The pattern would try every character.
        return []
    return [Span(*match.span()) for match in _CITATION.finditer(paragraph)]


def _opens(mark: str, before: str, after: str) -> bool:
    if mark in "“„«‹「『":
        return True
    after_gap = not before.strip() or before in _BEFORE_OPENING or (mark == '"' and before in ".,")
    # German, Danish and Swedish open with the marks that close in French and English.
    return mark in "\"'‘‚»›”" and after_gap and bool(after.strip())


def _closes(mark: str, opening: str, before: str, after: str) -> bool:
    if mark in "”»›」』" or opening + mark in ("»«", "›‹"):
        return True
    if mark in "'’" or opening + mark == "‚‘":
        return bool(before.strip()) and not after.isalnum()
    return mark in '"“' and not (not before.strip() and bool(after.strip()))
