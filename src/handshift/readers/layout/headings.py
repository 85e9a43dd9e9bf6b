"""The title block and headings of a document that does not declare them.

The danger is a short line of prose: dialogue, verse, or a sentence typed without its full stop.
So a line in sentence case is a heading only where the rest of the document has no such habits.
"""

import re
from collections import Counter

from handshift.readers.layout import cues, divisions, references
from handshift.readers.layout.drafts import Draft

_SECTION = re.compile(
    r"(?:(?i:chapter|part|book|section|article|appendix|volume|act|scene|глава|статья) "
    r"(?:\d+|[IVXLC]+|[A-Z]|(?i:one|two|three|four|five|six|seven|eight|nine|ten))"
    r"(?:$|[.:]| [^a-z])"
    r"|[IVXLC]+\.?$|\d{1,2}(?:\.\d{1,2})+\.? [^\W\da-z]|第\w{1,5}[章节条]"
    r"|(?i:abstract|introduction|preface|summary|conclusions?|discussion)[.:]?$)"
)
_NUMBER = re.compile(r"(?:\d{1,2}|[IVX]{1,4})[.)] (?![a-z])")
_FIELD = re.compile(r"[A-Z][\w.’']*(?: [\w.’']+){0,2}: \S")
_SPEECH = tuple("\"“‘'«—–-「")
_LETTER = re.compile(r"[^\W\d_]")
_OUTSIDE_THE_TEXT = ("boilerplate", "margin", "note", "table", "caption", "contents")
_LONGEST = 16
_LONGEST_TITLE_BLOCK = 30


def mark_title_block(drafts: list[Draft]) -> None:
    """Mark what stands before the first sentence: title, author, course, date."""
    size = _body_size(drafts)
    block: list[Draft] = []
    for draft in drafts:
        if draft.role in _OUTSIDE_THE_TEXT:
            continue
        if draft.role not in (None, "title", "heading") or len(block) == _LONGEST_TITLE_BLOCK:
            break
        if not draft.role and not _fits_title_block(draft, size, first=not block):
            break
        block.append(draft)
    for index, draft in enumerate(block):
        if not draft.role or (index == 0 and not _is_never_title(draft)):
            opens_text = index > 0 and draft is block[-1] and draft.bold and not draft.centred
            draft.role = (
                "heading"
                if opens_text or _SECTION.match(draft.text) or _NUMBER.match(draft.text)
                else "title"
            )


def _is_never_title(heading: Draft) -> bool:
    label = divisions.label_of(heading.text)
    return bool(label and (label.number or not label.rest)) or bool(
        heading.opens or references.list_under(heading.text)
    )


def mark_headings(drafts: list[Draft]) -> None:
    text = [draft for draft in drafts if draft.role not in ("note", "margin")]
    unknown = [draft for draft in text if not draft.role]
    long = [draft for draft in unknown if cues.length(draft.text[:200]) > _LONGEST]
    short = [draft for draft in unknown if cues.length(draft.text[:200]) <= _LONGEST]
    careful = sum(cues.is_punctuated(draft.text) for draft in long) >= 0.8 * len(long)
    terse = (
        sum(draft.text.endswith((".", "!", '"', "”", "’")) for draft in short) > 1 + len(long) / 5
    )
    size = _body_size(drafts)
    mostly_bold = 2 * sum(draft.bold for draft in long) > len(long)
    for index, draft in enumerate(text):
        if draft.role or len(draft.text) > 200:
            continue
        before = text[index - 1] if index else None
        after = text[index + 1] if index + 1 < len(text) else None
        stands_out = (draft.bold and not mostly_bold) or draft.size > 1.12 * size > 0
        if cues.is_figures(draft.text):
            draft.role = "table"
        elif _is_plainly_heading(draft, stands_out) or (
            careful and _stands_alone(draft, before, after) and _is_label(draft.text, terse)
        ):
            draft.role = "heading"


def _body_size(drafts: list[Draft]) -> float:
    sizes: Counter[float] = Counter()
    for draft in drafts:
        if not draft.role:
            sizes[draft.size] += len(draft.text)
    return sizes.most_common(1)[0][0] if sizes else 0


def _fits_title_block(draft: Draft, size: float, first: bool) -> bool:
    text = draft.text
    words = cues.length(text[:600])
    if words > 45:
        return False
    if draft.centred or draft.size > 1.12 * size > 0 or (draft.bold and words <= 25):
        return True
    if text.startswith(_SPEECH) and not cues.is_title_case(text):
        return False
    if not cues.is_punctuated(text):
        return words <= _LONGEST or cues.capitalised_share(text) > 0.4 or (first and words <= 22)
    if text.endswith("?"):
        return first and words <= 22 and ". " not in text
    return (words > 1 and cues.is_title_case(text)) or (words <= 8 and bool(_FIELD.match(text)))


def _is_plainly_heading(draft: Draft, stands_out: bool) -> bool:
    text = draft.text
    words = cues.length(text)
    if not _LETTER.search(text):
        return not text.startswith(_SPEECH[:5])
    if stands_out:
        return words <= _LONGEST or not text.endswith(".")
    if words > _LONGEST or draft.listed:
        return False
    if _SECTION.match(text):
        return not text.endswith(".") or cues.capitalised_share(text) > 0.85 or words <= 2
    if text.startswith(_SPEECH):
        return draft.centred and not cues.ends_sentence(text)
    if not cues.is_punctuated(text):
        numbered = _NUMBER.match(text) and words <= 10
        return draft.centred or bool(numbered) or cues.is_title_case(text)
    titled = text.endswith(":") or (words > 2 and text.endswith("?")) or _NUMBER.match(text)
    return bool(titled) and cues.is_title_case(text)


def _stands_alone(draft: Draft, before: Draft | None, after: Draft | None) -> bool:
    """Whether it lies between a finished passage and the start of another."""
    if draft.listed or after is None or after.text[0].islower():
        return False
    opens = (
        after.role
        or len(after.text) > 100
        or cues.ends_sentence(after.text)
        or _SECTION.match(after.text)
    )
    return bool(opens) and (before is None or bool(before.role) or cues.ends_sentence(before.text))


def _is_label(text: str, terse: bool) -> bool:
    text = text[match.end() :] if (match := _NUMBER.match(text)) else text
    if cues.length(text) > 12 or text.startswith(_SPEECH) or text[0].islower() or ". " in text:
        return False
    return not cues.is_punctuated(text) or (text.endswith("?") and not terse)
