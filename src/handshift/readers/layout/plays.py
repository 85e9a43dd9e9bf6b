"""Plays: speakers' names and stage directions are parted from the speeches.

A speech stays one paragraph. A direction that falls inside it is placed after it, as a note is.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from handshift.readers.layout import cues, divisions, verse
from handshift.readers.layout.drafts import Draft
from handshift.readers.layout.speakers import Cast, Cue, find_cast
from handshift.text.document import BODY, SPEAKER, STAGE

_MOVES = r"(?:Enter|Re-?enter|Exit|Exeunt|Mane[nt]+|ENTER|EXIT|EXEUNT)\b"
_DIRECTION = re.compile(
    rf"[\s_]*(?:{_MOVES}|(?:Flourish|Alarums?|Sennet|Hautboys|Thunder and [Ll]ightning)[.,:]"
    r"|(?:SCENE|Scene|TIME|PLACE)_?[.:—-]|(?:ACT.DROP|CURTAIN|Curtain|FINIS|THE END)\W*$)"
)
# An opening bracket alone runs to the end of its line, as old editions print "[Exit."
_ASIDE = re.compile(
    r"_?\[[^\[\]]{1,2000}\]_?\.?|\[[^\[\]\n]*$|_?\([^()]{1,1000}\)_?\.?"
    r"|(?:(?<=[.!?] )|(?<=  ))_?(?:Exit|Exeunt)\b[^\n]{0,60}$",
    re.MULTILINE,
)
_ITALIC = re.compile(r"_[^_]+_\.?")
_CAST_LIST = re.compile(
    r"[\W_]*(?:the )?(?:dramatis person(?:ae|æ)|(?:persons|characters)(?: (?:of|in) the \w+"
    r"| represented)?|cast|personen|personnages|acteurs|personajes|personas|personaggi|osoby"
    r"|действующие лица)[\W_]*",
    re.IGNORECASE,
)
_LONGEST_SETTING = 40


def mark_plays(drafts: list[Draft]) -> list[Draft]:
    """The drafts, divided into speakers, speeches and directions if they are a play's."""
    if any(draft.role == SPEAKER for draft in drafts):
        return _keep_speeches(drafts)
    cast = find_cast([draft.text.split("\n") for draft in drafts if not draft.role])
    if cast is None:
        return drafts
    pieces = [piece for draft in drafts for piece in _divide(draft, cast)]
    _mark_settings(pieces)
    _mark_cast_list(pieces)
    named_asides = sum(
        one.role == SPEAKER and two.text.lstrip("_").startswith("(")
        for one, two in pairwise(pieces)
    )
    parenthesised = named_asides > sum(piece.role == SPEAKER for piece in pieces) / 50
    parted = (part for piece in _keep_speeches(pieces) for part in _part(piece, parenthesised))
    return list(parted)


def _keep_speeches(drafts: list[Draft]) -> list[Draft]:
    """What follows a speaker's name is prose, however short or however it is set."""
    speaking = False
    for draft in drafts:
        if draft.role is None and speaking:
            label = divisions.label_of(text := draft.text.strip())
            heads = divisions.is_break(text) or (label and divisions.is_heading(text, label))
            draft.role = "heading" if heads else BODY
        if draft.role in (SPEAKER, "heading"):
            speaking = draft.role == SPEAKER or (
                speaking and divisions.is_break(draft.text.strip())
            )
    return drafts


def _divide(draft: Draft, cast: Cast) -> Iterator[Draft]:
    """A draft cut at each line that is a heading, opens with a cue, or is a direction."""
    if draft.role:
        yield draft
        return
    pieces: list[tuple[str | None, list[str]]] = []
    bracket_open = False
    for number, line in enumerate(draft.text.strip("\n").split("\n")):
        text = line.strip()
        after_name = bool(pieces) and pieces[-1][0] == SPEAKER
        label = divisions.label_of(text)
        if label and label.word and label.number and divisions.is_heading(text, label):
            pieces.append(("heading", [text]))
        elif not (after_name or bracket_open) and (cue := cast.cue(line, number == 0)):
            pieces += _opened_by(cue, line)
        elif _DIRECTION.match(text) and (not pieces or _stands_apart(text, pieces[-1][1][-1])):
            pieces.append((STAGE, [text]))
        elif not pieces or after_name or _is_finished(*pieces[-1]):
            pieces.append((None, [text]))
        else:
            pieces[-1][1].append(text)
        bracket_open = text.rfind("[") > text.rfind("]") and not cues.ends_sentence(text)
    for number, (role, lines) in enumerate(pieces):
        for stanza in verse.stanzas(lines):
            opens = () if number or stanza[0] is not lines[0] else draft.opens
            yield replace(draft, text="\n".join(stanza), role=role, opens=opens)


def _opened_by(cue: Cue, line: str) -> list[tuple[str | None, list[str]]]:
    pieces: list[tuple[str | None, list[str]]] = [(SPEAKER, [cue.name])]
    speech = line[cue.end :].strip()
    if cue.aside.startswith(("(", "[")):
        speech = f"{cue.aside} {speech}"
    elif cue.aside:
        pieces.append((STAGE, [cue.aside.strip("_") + "."]))
    return [*pieces, (None, [speech])] if speech else pieces


def _stands_apart(direction: str, before: str) -> bool:
    """A line of verse may open with "Enter" too."""
    return cues.ends_sentence(before) and not direction.endswith((",", ";", "?", "!"))


def _is_finished(role: str | None, lines: list[str]) -> bool:
    return role == "heading" or (
        role == STAGE and cues.ends_sentence(lines[-1]) and len(lines[-1]) < 55
    )


def _mark_settings(pieces: list[Draft]) -> None:
    """What stands between a scene's heading and its first speaker, unless it is a song."""
    settings: list[list[Draft]] = []
    pending: list[Draft] | None = None
    for piece in pieces:
        if piece.role == "heading":
            label = divisions.label_of(piece.text.strip())
            pending = [] if label and label.kind in ("act", "scene") else None
        elif pending is not None and piece.role == SPEAKER:
            settings.append(pending)
            pending = None
        elif pending is not None and piece.role is None:
            pending.append(piece)
    habitual = 2 * sum(map(bool, settings)) > len(settings)
    for setting in settings:
        brief = sum(cues.length(piece.text) for piece in setting) <= _LONGEST_SETTING
        for piece in setting:
            sung = not brief and verse.is_verse(piece.text.split("\n"))
            piece.role = STAGE if (brief or habitual) and not sung else BODY


def _mark_cast_list(pieces: list[Draft]) -> None:
    heads = (n for n, each in enumerate(pieces) if _CAST_LIST.fullmatch(each.text.split("\n")[0]))
    start = next(heads, len(pieces))
    for end in range(start + 1, min(start + 150, len(pieces))):
        label = divisions.label_of(pieces[end].text.strip())
        if label and label.word and label.kind != "section":
            for piece in pieces[start:end]:
                piece.role = STAGE
            return


def _part(piece: Draft, parenthesised: bool) -> Iterator[Draft]:
    """A speech without its directions. Parentheses hold one only where the edition says so."""
    text = piece.text.strip()
    if piece.role not in (None, BODY) or not any(mark in text for mark in ("[", "(", "_", "Ex")):
        yield piece
        return
    if _ITALIC.fullmatch(text) and piece.role and text.count(" ") > 1:
        yield replace(piece, role=STAGE)
        return
    before: list[str] = []
    after: list[str] = []

    def take(found: re.Match[str]) -> str:
        aside = found[0]
        if aside.lstrip("_").startswith("("):
            whole = aside[1:2].isupper() and aside.endswith(".)")
            if not (parenthesised or whole or "_" in aside[:2] or aside == text):
                return aside
        elif not any(map(str.isalpha, aside[:40])):
            return aside  # A note's marker.
        leads = found.start() <= sum(len(each) + 2 for each in before)
        (before if leads else after).append(aside)
        spoken = text[: found.start()].rstrip()
        return "." if aside.endswith(".") and aside[-2] in ")]_" and spoken[-1:].isalpha() else ""

    speech = _ASIDE.sub(take, text).strip()
    has_words = any(map(str.isalnum, speech))
    if piece.role is None and has_words:  # A preface keeps its brackets.
        yield piece
        return
    parts = [(each, STAGE) for each in before] + [(speech, BODY)] * has_words
    for number, (part, role) in enumerate(
        parts + [(each, STAGE) for each in after] or [(text, BODY)]
    ):
        yield replace(piece, text=part, role=role, opens=() if number else piece.opens)
