"""A book's headings, which are known by their wording and their numbering however they are set."""

from collections import Counter
from itertools import pairwise

from handshift.readers.layout import cues, divisions
from handshift.readers.layout.contents import mark_contents
from handshift.readers.layout.divisions import Label
from handshift.readers.layout.drafts import Draft

_SPEECH = tuple("\"“‘'«„—–-「")
_SHORTEST_CHAPTER = 1500  # Characters between two numbered lines. Less, and they are a list.
_LONGEST_TITLE = 40


def mark_chapters(drafts: list[Draft]) -> None:
    labels = [
        divisions.label_of(draft.text) if draft.role in (None, "heading", "title") else None
        for draft in drafts
    ]
    mark_contents(drafts, labels)
    labelled = [
        (index, label)
        for index, label in enumerate(labels)
        if label and drafts[index].role != "contents"
    ]
    for index, label in labelled:
        draft = drafts[index]
        if not (draft.role or draft.listed) and divisions.is_heading(draft.text, label):
            draft.role = "heading"
    _mark_series(drafts, labelled)
    bare = [
        index
        for index, label in labelled
        if drafts[index].role == "heading" and label.number and not label.rest.strip(" ._*")
    ]
    _mark_titles(drafts, [i + 1 for i in bare if i + 1 < len(drafts) and not labels[i + 1]])


def _mark_series(drafts: list[Draft], labelled: list[tuple[int, Label]]) -> None:
    """Short lines that count upwards through the text, a chapter's length apart."""
    series: dict[str, list[tuple[int, int]]] = {}
    for index, label in labelled:
        short = cues.length(drafts[index].text) <= (_LONGEST_TITLE if label.word else 14)
        if short and label.number.isdecimal() and not label.rest.lstrip()[:1].islower():
            series.setdefault(label.word, []).append((index, int(label.number)))
    for members in series.values():
        steps = [
            (first, second)
            for (first, number), (second, following) in pairwise(members)
            if following == number + 1
            and sum(len(draft.text) for draft in drafts[first:second]) > _SHORTEST_CHAPTER
        ]
        for step in steps if len(steps) >= max(2, len(members) / 2) else ():
            for index in step:
                drafts[index].role = drafts[index].role or "heading"


def _mark_titles(drafts: list[Draft], places: list[int]) -> None:
    """The title on the line after "Chapter I". It may be a sentence if every chapter has one."""
    short = [
        draft
        for draft in (drafts[place] for place in places)
        if not draft.role
        and cues.length(draft.text) <= _LONGEST_TITLE
        and (draft.text.isupper() or not draft.text.startswith(_SPEECH))
    ]
    single = Counter(". " not in draft.text and len(draft.text) < 150 for draft in short)
    habitual = single[True] >= max(5, 0.85 * len(places))
    for draft in short:
        if (
            habitual
            or draft.text.isupper()
            or (" " in draft.text and cues.is_title_case(draft.text))
        ):
            draft.role = "heading"
