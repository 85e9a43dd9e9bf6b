"""Quotations between marks, and citations.

Straight, curly and TeX's marks are read alike, by what stands around them, so that a text gives the
same spans however it was typed. A mark that is never closed quotes nothing: guessing its end would
hide the author's own prose.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from handshift.spans import Span
from handshift.text.document import Paragraph

#: In characters, of a quotation that does not open each paragraph again. Marks further apart are
#: more likely two slips, and would excuse all that lies between them.
LONGEST_UNMARKED_RUN = 2_000

_NO_APOSTROPHE = r"(?<![^\W\d_].(?=[^\W\d_]))"
_PATTERNS = {
    **{each: each for each in '"“”„‚«»‹›「」『』'},
    **{each: f"{each}{_NO_APOSTROPHE}(?:{each}(?!{each}))?" for each in "'’"},
    **{each: f"{each}{_NO_APOSTROPHE}{each}?" for each in "`´"},
    "‘": "‘‘?",
    ",": r",,(?<!\S,,)(?=\w)",
}
_MARK = re.compile("|".join(_PATTERNS.values()))
# A search for each kind that a text has is quicker than one for them all.
_FINDERS = {each: re.compile(pattern).finditer for each, pattern in _PATTERNS.items()}
_TYPED_FOR = {"``": "“", "‘‘": "“", "''": '"', "´´": '"', "’’": "”", ",,": "„", "`": "‘", "´": "'"}
_FAMILY = dict.fromkeys('"“”„', '"') | dict.fromkeys("'‘’‚", "'") | dict.fromkeys("«»", "«")
_FAMILY |= dict.fromkeys("‹›", "‹")
_FAMILY |= dict.fromkeys("「」", "「") | dict.fromkeys("『』", "『")
_BEFORE_OPENING = "([{-–—:_*\"“'‘`"
_SURE_OPENING = re.compile(r"""(?<![^\s(\[:–—-])["'´]+(?:[\w(\[…]|\.\ ?\.)""")
_END_OF_RUN = re.compile(r"(?<=[^\w'’´`]).|.(?: ?[^\w ]|$)")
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


class _Opening(NamedTuple):
    """A mark that is still open.

    Once another has opened or its paragraph has ended, it `is_remote`, and may have been a slip.
    Then it counts only if it `is_sure` to be an opening mark, and meets a sure closing one.
    """

    at: int
    mark: str
    is_sure: bool
    is_remote: bool = False


def quotation_spans(paragraph: str) -> list[Span]:
    """The outermost quotations of one paragraph, marks included, in order."""
    return _scan(paragraph)[0]


def quotations_in(paragraphs: Iterable[Paragraph]) -> list[list[Span]]:
    """The outermost quotations of running text, each as a span in every paragraph that it reaches.

    One of several paragraphs is closed only in the last. It opens them all, or only the first.
    """
    found: list[list[Span]] = []
    running: list[Span] = []
    mark, each_reopens, limit = "", False, 0
    for paragraph in paragraphs:
        text, start = paragraph.text, paragraph.start
        spans, unclosed = _scan(text)
        reopens = False
        if running:
            first = _MARK.match(text)
            family = first and _FAMILY[_TYPED_FOR.get(first[0], first[0])]
            reopens = each_reopens and family == _FAMILY[mark]
            if reopens or (start < limit and paragraph.role not in ("heading", "reference")):
                closed, left = (spans, unclosed) if reopens else _scan(text, mark)
                is_closed = closed and closed[0].start == (0 if reopens else -1)
                if is_closed and (reopens or _ends_run(text, closed[0].end, limit - start)):
                    while found and found[-1][0].start > running[0].start:
                        found.pop()
                    found.append([*running, Span(start, start + closed[0].end)])
                    running, spans, unclosed = [], closed[1:], left
                elif is_closed:
                    running = []
            else:
                running = []
        found += [[Span(start + span.start, start + span.end)] for span in spans]
        if unclosed and not (running and reopens and unclosed.at == 0):
            running = [Span(start + unclosed.at, paragraph.end)]
            mark, each_reopens = unclosed.mark, True
            # A citation shows where a closing mark was forgotten.
            is_over = citation_spans(text[unclosed.at :])
            limit = 0 if is_over else running[0].start + LONGEST_UNMARKED_RUN
        elif running:
            running.append(Span(start, paragraph.end))
            each_reopens = reopens
    return found


def _ends_run(paragraph: str, end: int, room: int) -> bool:
    """Whether a mark closes in time, and with a clause or before a citation, as few slips do."""
    return end <= room and bool(_END_OF_RUN.match(paragraph, end - 1))


def _scan(paragraph: str, carried: str = "") -> tuple[list[Span], _Opening | None]:
    """The closed quotations, and the one left open. A `carried` mark opened one at -1."""
    closed: list[Span] = []
    marks = [mark for each in _FINDERS if each in paragraph for mark in _FINDERS[each](paragraph)]
    if not marks:
        return closed, None
    opened = {_FAMILY[carried]: [_Opening(-1, carried, True, True)]} if carried else {}
    for match in sorted(marks, key=re.Match.start):
        at, end = match.span()
        before, after = paragraph[at - 1 : at], paragraph[end : end + 1]
        mark = _TYPED_FOR.get(typed := match[0], typed)
        if typed in ("''", "’’") and opened.get("'") and not opened.get('"'):
            mark = typed[0]  # Two single marks that close together.
            del opened["'"][max(1, len(opened["'"]) - 1) :]
        family = _FAMILY[mark]
        stack = opened.setdefault(family, [])
        if stack and typed[0] == "`" == paragraph[max(stack[-1].at, 0)] and before.strip():
            stack.pop()  # Between backticks is code.
        elif (
            stack
            and _closes(mark, stack[-1].mark, before, after)
            and (not stack[-1].is_remote or _surely_closes(mark, before, paragraph[end : end + 2]))
        ):
            start = stack.pop().at
            while closed and closed[-1].start > start:
                closed.pop()
            for others in opened.values():
                while others and others[-1].at > start:
                    others.pop()
            closed.append(Span(start, end))
        elif _opens(mark, before, after) and not (family == "'" and _ELISION.match(paragraph, end)):
            if stack and (outer := stack.pop()).is_sure:
                stack.append(outer._replace(is_remote=True))
            is_sure = mark not in "\"'" or bool(_SURE_OPENING.match(paragraph, at))
            stack.append(_Opening(at, mark, is_sure))
    if not any(opened.values()):
        return closed, None
    # A single mark is the likeliest to be something else, such as an apostrophe.
    left_open = (stack[-1] for stack in opened.values() if stack and stack[-1].is_sure)
    return closed, min(left_open, key=lambda it: (_FAMILY[it.mark] == "'", it.at), default=None)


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


def _surely_closes(mark: str, before: str, following: str) -> bool:
    """Whether it could not as well open, nor stand for inches or an apostrophe."""
    if mark in "」』" or following == " (":
        return True
    if following[:1].isalnum() or (not before.strip() and mark not in "»›"):
        return False
    return not (before.isalnum() if mark in "'’" else before.isdigit() and mark == '"')
