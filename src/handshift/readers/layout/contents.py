"""Tables of contents that were typed, and so look like a run of headings with nothing under them.

An entry gives itself away by coming again later, as the heading that it points to.
"""

import re

from handshift.readers.layout import cues
from handshift.readers.layout.divisions import DEPTH, NUMERAL, Label
from handshift.readers.layout.drafts import Draft

HEADING = re.compile(
    r"[\W_]{0,3}(?:(?:table of )?contents(?: of .{1,30})?|(?:list of )?illustrations"
    r"|inhalt(?:sverzeichnis)?|table(?: des matières)?|sommaire|[íi]ndice|spis (?:treści|rzeczy)"
    r"|содержание|оглавление|inhoud(?:sopgave)?|目[录錄次])[\W_]{0,3}",
    re.IGNORECASE,
)
_PAGE_NUMBER = re.compile(r"(?<=\D)[ .,·…]+(?:\d{1,4}|[ivx]{1,5})$")
_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_ENTRY = 80
_MOST_STRAY_LINES = 3


def mark_contents(drafts: list[Draft], labels: list[Label | None]) -> None:
    last_place: dict[str, int] = {}
    end = 0
    for index, draft in enumerate(drafts):
        if index < end or draft.role not in (None, "heading", "title"):
            continue
        announced = len(draft.text) < 50 and bool(HEADING.fullmatch(draft.text))
        if not (announced or (labels[index] and _starts_bare_run(drafts, labels, index))):
            continue
        last_place = last_place or {
            key: place for place, pair in enumerate(zip(drafts, labels, strict=True))
            for key in _keys(*pair)
        }  # fmt: skip
        end = _end_of_entries(drafts, labels, index + announced, last_place)
        if end > index + 1:
            for entry in drafts[index:end]:
                entry.role = "contents"


def _starts_bare_run(drafts: list[Draft], labels: list[Label | None], index: int) -> bool:
    """Three chapter headings in a row."""
    run = labels[index : index + 3]
    named = all(label and label.word and label.number for label in run)
    if len(run) < 3 or not named or not all(len(d.text) < 200 for d in drafts[index : index + 3]):
        return False
    return len({label.kind for label in run if label}) < 3 and run[1] != run[2] and (
        run[1] is not None and run[2] is not None and run[1].kind == run[2].kind
    )  # fmt: skip


def _keys(draft: Draft, label: Label | None) -> list[str]:
    """What an entry and its heading have in common: a number, or a title."""
    keys = []
    if label and label.number:
        keys.append(f"{'chapter' if label.kind == NUMERAL else label.kind} {label.number}")
    if len(draft.text) < 200:
        title = label.rest if label and label.number else draft.text
        keys.append(_NOT_LETTERS.sub("", _PAGE_NUMBER.sub("", title)).lower())
    return [key for key in keys if key]


def _end_of_entries(
    drafts: list[Draft], labels: list[Label | None], start: int, last_place: dict[str, int]
) -> int:
    end = start
    seen: set[str] = set()
    outermost = DEPTH["chapter"]
    for index in range(start, len(drafts)):
        draft, label = drafts[index], labels[index]
        keys = _keys(draft, label)
        depth = min(DEPTH[label.kind], DEPTH["scene"]) if label and label.number else -1
        depth = DEPTH["chapter"] if label and label.kind == NUMERAL else depth
        # The text has begun when an entry comes again; but each part may have its chapter 1.
        if (keys and keys[0] in seen and depth <= outermost) or index - end > _MOST_STRAY_LINES:
            break
        if not label and cues.length(draft.text) > _LONGEST_ENTRY:
            break
        paged = not (label and not label.rest) and _PAGE_NUMBER.search(draft.text[-30:])
        if draft.role == "contents" or paged or any(last_place[key] > index for key in keys):
            seen.update(keys[:1])
            outermost = min(outermost, depth) if depth >= 0 else outermost
            end = index + 1
    return end
