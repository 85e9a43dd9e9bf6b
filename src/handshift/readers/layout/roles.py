"""Which paragraphs are the author's own prose.

What the file declares is believed, unless it would leave the essay out. The rest is judged by
wording and looks, and a paragraph stays in the body without clear evidence against it.
"""

import re
from collections import Counter
from itertools import groupby, pairwise

from handshift.readers.layout import cues, notes, references
from handshift.readers.layout.chapters import mark_chapters
from handshift.readers.layout.drafts import Draft
from handshift.readers.layout.headings import mark_headings, mark_title_block
from handshift.text.document import BODY

_CONTENTS_LINE = re.compile(r"(?:[.·…_] ?){4}(?:\d{1,4}|[ivx]{1,6})$")
_WORD_COUNT = re.compile(r"[(\[]?(?:word ?count\b.{0,30}|[\d,]{2,7} words\W*)$", re.IGNORECASE)
_KEYWORDS = re.compile(r"(?:key ?words|index terms) ?[:—–-]", re.IGNORECASE)
_UNDER_TABLE = re.compile(r"(?:Notes?|Sources?)[.:] ")
_LEAST_INDENT = 10
_LONGEST_QUOTATION = 5  # Long paragraphs in a row; more are a part of the essay, set differently.


def assign_roles(drafts: list[Draft]) -> None:
    """Set the role of every draft that is not body."""
    _free_prose(drafts)
    for draft in drafts:
        draft.role = draft.role or _role_by_wording(draft)
    references.mark_lists(drafts)
    unheaded = [draft for draft in drafts if not draft.role]
    mark_chapters(drafts)
    chaptered = [draft for draft in unheaded if draft.role]
    _mark_notes(drafts)
    _mark_list_items(drafts)
    _mark_code(drafts)
    guessed = chaptered + [draft for draft in drafts if not draft.role]
    mark_title_block(drafts)
    _mark_quotations(drafts)
    mark_headings(drafts)
    _mark_captions(drafts)
    # A few words on their own are no title of anything.
    if all(draft.role not in (None, BODY) for draft in drafts):
        for draft in guessed:
            draft.role = BODY


def _free_prose(drafts: list[Draft]) -> None:
    """Undo styles that were used for their looks: an essay in a table, or in a heading's style."""
    if not any(draft.role for draft in drafts):
        return
    prose: dict[str | None, list[Draft]] = {}
    for draft in drafts:
        if draft.role in ("heading", "title") and cues.length(draft.text) > 40:
            draft.role = None
        if cues.is_prose(draft.text):
            prose.setdefault(None if draft.role == BODY else draft.role, []).append(draft)
    amount = Counter({role: sum(len(each.text) for each in prose[role]) for role in prose})
    for role in ("table", "code", "quotation"):
        if role == "table":
            misused = amount[role] > 2 * amount[None]
        else:
            misused = not amount[None] and len(prose.get(role, ())) > 2
        for draft in drafts if misused else ():
            sentence = cues.ends_sentence(draft.text) and " | " not in draft.text
            if draft.role == role and (sentence or cues.is_prose(draft.text)):
                draft.role = None


def _role_by_wording(draft: Draft) -> str | None:
    text = draft.text
    if cues.CAPTION.match(text) and cues.length(text) <= 80:
        return "caption"
    if text.startswith("[^") and notes.opens_note(text):  # Even under "References".
        return "note"
    if len(text) > 300:
        return None
    if _CONTENTS_LINE.search(text[-20:]):
        return "contents"
    if _WORD_COUNT.match(text):
        return "note"
    return "title" if _KEYWORDS.match(text) else None


def _mark_notes(drafts: list[Draft]) -> None:
    """Paragraphs that open with a note's label, unless the essay's own paragraphs are numbered."""
    labelled = [draft for draft in drafts if not draft.role and notes.opens_note(draft.text)]
    unknown = sum(len(draft.text) for draft in drafts if not draft.role)
    if sum(len(draft.text) for draft in labelled) < 0.6 * unknown:
        for draft in labelled:
            draft.role = "note"


def _mark_list_items(drafts: list[Draft]) -> None:
    """Take bullets and numbers off, as word processors keep them outside the text."""
    open_drafts = [draft for draft in drafts if not draft.role]
    numbered = [(each, match) for each in open_drafts if (match := cues.NUMBERED.match(each.text))]
    markers = [(each, match) for each in open_drafts if (match := cues.BULLET.match(each.text))]
    for first, second in pairwise(numbered):
        if int(second[1][1]) == int(first[1][1]) + 1:
            markers += [pair for pair in (first, second) if cues.is_punctuated(pair[0].text)]
    for draft, match in markers:
        draft.text, draft.listed = match.string[match.end() :] or match.string, True
    for draft in open_drafts:
        if draft.listed and not draft.bold and cues.length(draft.text) < 12:
            draft.role = None if cues.is_punctuated(draft.text) else "list"


def _mark_code(drafts: list[Draft]) -> None:
    typewritten = sum(len(draft.text) * (1 if draft.monospace else -1) for draft in drafts) > 0
    for draft in drafts:
        if not draft.role:
            set_apart = draft.monospace and not typewritten and not cues.is_prose(draft.text)
            if set_apart or cues.is_code(draft.text):
                draft.role = "code"


def _mark_quotations(drafts: list[Draft]) -> None:
    candidates = [draft for draft in drafts if not draft.role and not draft.listed]
    margin = _margin(candidates)
    for indented, group in groupby(
        drafts,
        lambda each: not (each.role or each.listed) and each.indent >= margin + _LEAST_INDENT,
    ):
        run = list(group)
        if indented and sum(len(draft.text) > 250 for draft in run) <= _LONGEST_QUOTATION:
            for draft in run:
                if len(run) > 1 or cues.is_punctuated(draft.text) or cues.is_prose(draft.text):
                    draft.role = "quotation"
    typed = Counter(draft.typed_indent for draft in candidates)
    usual = max(typed, key=lambda indent: (typed[indent], indent), default=0)
    rare = typed[0] >= 0.7 * len(candidates)
    for before, draft in pairwise(each for each in drafts if each.role != "note"):
        if draft.role or draft.listed:
            continue
        introduced, cited = before.text.endswith(":"), cues.ends_with_source(draft.text)
        indented = draft.typed_indent >= usual + _LEAST_INDENT
        if (introduced and cited) or (
            indented and (introduced or cited or (rare and before.role != "title"))
        ):
            draft.role = "quotation"


def _margin(drafts: list[Draft]) -> float:
    """The least indent that a fair part of the text has."""
    remaining = sum(len(draft.text) for draft in drafts) / 10
    for draft in sorted(drafts, key=lambda each: each.indent):
        if (remaining := remaining - len(draft.text)) < 0:
            return draft.indent
    return 0


def _mark_captions(drafts: list[Draft]) -> None:
    """The title under a bare "Table 1", and the source or note under a table."""
    for before, draft in pairwise(drafts):
        if before.role in ("caption", "table") and draft.role in (None, "heading"):
            titled = cues.CAPTION.match(before.text) and cues.length(before.text) <= 2
            if _UNDER_TABLE.match(draft.text) or (titled and not cues.is_prose(draft.text)):
                draft.role = "caption"
