"""From any format's drafts to a Document."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from handshift.readers.layout import notes
from handshift.readers.layout.drafts import NOTE_MARK, RAISE, Draft, Extraction, Opening
from handshift.readers.layout.gutenberg import mark_gutenberg
from handshift.readers.layout.plays import mark_plays
from handshift.readers.layout.revisions import place_revisions
from handshift.readers.layout.roles import assign_roles
from handshift.readers.layout.sections import find_sections
from handshift.readers.source import limits
from handshift.text.document import BODY, Block, Document
from handshift.text.invisible import as_displayed

# Zero-width characters and soft hyphens are not here: they stay, to be reported as disguises.
_ODD = re.compile(
    "[\x00-\x08\x0e\x0f\x11-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufb00-\ufb06\ufffc\ufffe]"
)
_SHOWN_OF_HIDDEN = 200
# How UTF-8 looks in a Western code page: â€™ for ’, and Ã© for é.
_MOJIBAKE = re.compile("â€\\S|(?<=[a-z])Ã[¡-¿]")


def assemble(extraction: Extraction, name: str | None) -> Document:
    limits.check(len(extraction.drafts), limits.PARAGRAPHS, "paragraphs")
    mark_gutenberg(extraction.drafts)
    drafts = _cleaned(mark_plays(extraction.drafts))
    limits.check(len(drafts), limits.PARAGRAPHS, "paragraphs")
    assign_roles(drafts)
    notes.drop_typed_markers(drafts)
    blocks = [Block(draft.text, draft.role or BODY, draft.page) for draft in drafts]
    document = Document.from_blocks(blocks, name, _warnings(extraction, drafts))
    return replace(
        document,
        sections=find_sections(drafts, document.paragraphs),
        properties=extraction.properties,
        doubtful_roles=tuple(place for place, draft in enumerate(drafts) if draft.is_doubtful),
        missed=tuple(extraction.missed),
        revisions=place_revisions(extraction.tracked, document.text) if extraction.tracked else (),
        doubtful_pages=tuple(sorted(set(extraction.doubtful_pages))),
        note_marks=tuple(
            paragraph.end - back
            for draft, paragraph in zip(drafts, document.paragraphs, strict=True)
            for back in draft.note_marks
            if back < len(draft.text)
        ),
    )


def _cleaned(drafts: list[Draft]) -> list[Draft]:
    kept = []
    opens: tuple[Opening, ...] = ()
    for draft in drafts:
        draft.text = _clean_but_for_marks(draft.text)
        if NOTE_MARK in draft.text:
            notes.take_marks(draft, draft.text)
        if draft.opens:
            opens += tuple(each._replace(title=clean(each.title)) for each in draft.opens)
        if draft.text.strip("\u200b\ufeff "):
            draft.opens, opens = opens, ()
            kept.append(draft)
    return kept


def clean(text: str) -> str:
    """One line with single spaces, composed accents, and no ligatures or control characters."""
    return " ".join(_clean_but_for_marks(text).replace(NOTE_MARK, "").split())


def _clean_but_for_marks(text: str) -> str:
    if text.isascii() and text.isprintable() and "  " not in text:  # As most are.
        return text.strip()
    if RAISE in text:
        text = notes.drop_raised_markers(text)
    text = as_displayed(_ODD.sub(_plain_form, text).lstrip("\ufeff"))
    return unicodedata.normalize("NFC", text)


def _plain_form(match: re.Match[str]) -> str:
    kind = unicodedata.category(match[0])
    if kind == "Ll":
        return unicodedata.normalize("NFKC", match[0])
    if "\x80" <= match[0] <= "\x9f":  # Windows punctuation that was once taken for Latin-1.
        return match[0].encode("latin-1").decode("cp1252", "ignore")
    return "\ufffd" if kind == "Cs" else ""


def _warnings(extraction: Extraction, drafts: list[Draft]) -> Iterator[str]:
    yield from extraction.warnings
    yield from extraction.missed
    if hidden := [text for text in map(clean, extraction.hidden) if text]:
        whole = " … ".join(hidden)
        shown = whole if len(whole) <= _SHOWN_OF_HIDDEN else whole[:_SHOWN_OF_HIDDEN] + "…"
        words = sum(text.count(" ") + 1 for text in hidden)
        yield f"Hidden or white text was left out ({_counted(words, 'word')}): “{shown}”"
    if lost := sum(draft.text.count("\ufffd") for draft in drafts):
        yield f"{_counted(lost, 'character')} could not be decoded, shown as \ufffd."
    suspect = (draft.text for draft in drafts if "Ã" in draft.text or "â€" in draft.text)
    if garbled := next(filter(None, map(_MOJIBAKE.search, suspect)), None):
        yield (
            f"Some characters look wrongly decoded, such as {garbled[0]}. "
            "If this is a text file, its encoding may be UTF-8. Save it again as that."
        )


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
