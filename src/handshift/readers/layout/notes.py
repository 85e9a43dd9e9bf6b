"""Note markers. They leave the prose, so that it reads the same whichever way they were saved."""

import re
from itertools import pairwise

from handshift.readers.layout.drafts import LOWER, NOTE_MARK, RAISE, Draft

_RAISED = re.compile(f"{RAISE}([^{RAISE}{LOWER}]*){LOWER}")
_MARK = re.compile(r"\s*[\[(]?(?:\d{1,3}(?:[,–-] ?\d{1,3})*|[*†‡§]+|[ivx]{1,5})[\])]?,?\s*")
_TAKES_A_POWER = re.compile(r"(?<![\w'’.,])(?:[^\W\d]|[cdkm]m|ft|mc|\d{1,2})$")
_TYPED = re.compile(r"\[\^?([\w-]{1,40})\]|([⁰¹²³⁴-⁹]+)")
_LABEL = re.compile(r"\[\^?([\w-]{1,40})\]|([⁰¹²³⁴-⁹]+|\d{1,3}\b)")
_OPENS_NOTE = re.compile(r"\[(?:\^[\w-]+|\d{1,3})\]:? |\[Footnote|[⁰¹²³⁴-⁹]+ ?\w")
_FLATTENED = re.compile(r"([.!?](?<=[a-z)][a-z)”\"].)[”\"]?)(\d{1,3})(?= [A-Z“\"]|$)")
_ABBREVIATION = re.compile(r"(?i)\b(?:no|vol|fig|pp|ch|chap|sec|sect|art|para|eq|op|ver|rs)$")
_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def drop_raised_markers(text: str) -> str:
    """Put a mark for each superscript that points to a note. The 2 of m² stays, as does a label."""
    text = text.replace(LOWER + RAISE, "").lstrip()

    def replace(match: re.Match[str]) -> str:
        raised, start = match[1], match.start()
        if not _MARK.fullmatch(raised):
            return raised
        if start == 0:
            return raised.translate(_SUPERSCRIPTS) + " "
        if raised.isdigit() and _TAKES_A_POWER.search(text, max(0, start - 2), start):
            return raised.translate(_SUPERSCRIPTS)
        return NOTE_MARK + " " * raised[-1].isspace()

    return _RAISED.sub(replace, text)


def take_marks(draft: Draft, text: str) -> None:
    """Give the draft this text, with the places of its marks kept apart."""
    pieces: list[str] = []
    places = []
    length, spaced = 0, True
    for piece in text.split(NOTE_MARK):
        if piece := piece.lstrip() if spaced else piece:
            pieces.append(piece)
            length, spaced = length + len(piece), piece.endswith(" ")
        places.append(length - spaced)
    draft.text = "".join(pieces).rstrip()
    draft.note_marks = tuple({len(draft.text) - at: None for at in places[:-1] if at > 0})


def _with_marks(draft: Draft) -> str:
    cuts = [max(len(draft.text) - back, 0) for back in draft.note_marks]
    return NOTE_MARK.join(draft.text[a:b] for a, b in pairwise([0, *cuts, len(draft.text)]))


def opens_note(text: str) -> bool:
    return bool(_OPENS_NOTE.match(text))


def drop_typed_markers(drafts: list[Draft]) -> None:
    """Remove [1], [^1] and ¹ where a note has that label. Without one, [1] is a citation."""
    noted = _labels(drafts, "note")
    labels = noted - _labels(drafts, "reference") | {f"[^{label}]" for label in noted}
    prose = [draft for draft in drafts if draft.role not in ("note", "reference", "code")]
    _drop_flattened_markers(prose)
    if not labels:
        return

    def replace(match: re.Match[str]) -> str:
        start = match.start()
        power = match[2] and _TAKES_A_POWER.search(match.string, max(0, start - 2), start)
        known = match[0] in labels or (match[1] or match[2].translate(_DIGITS)) in labels
        return NOTE_MARK if known and not power else match[0]

    for draft in prose:
        if _TYPED.search(draft.text):
            marked = _TYPED.sub(replace, _with_marks(draft)).replace(" " + NOTE_MARK, NOTE_MARK)
            if marked.strip(" " + NOTE_MARK):
                take_marks(draft, marked)


def _labels(drafts: list[Draft], role: str) -> set[str]:
    found = (_LABEL.match(draft.text) for draft in drafts if draft.role == role)
    return {match[1] or match[2] for match in found if match}


def _drop_flattened_markers(drafts: list[Draft]) -> None:
    """Saved as plain text, superscripts become digits stuck to a full stop, counting from 1."""
    expected = 1

    def replace(match: re.Match[str]) -> str:
        nonlocal expected
        before = match.string[max(0, match.start() - 6) : match.start()]
        if match[2] != str(expected) or _ABBREVIATION.search(before):
            return match[0]
        expected += 1
        return match[1] + NOTE_MARK

    for draft in drafts:
        number = str(expected)
        if number in draft.text and any(mark + number in draft.text for mark in '.!?”"'):
            take_marks(draft, _FLATTENED.sub(replace, _with_marks(draft)))
