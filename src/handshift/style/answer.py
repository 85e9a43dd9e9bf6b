"""Putting a method's findings into an `Authorship`, in the same way for essays and books."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.result import AttributedParagraph, AttributedSection, Authorship, Group
from handshift.style.settings import Settings
from handshift.text.document import PASSAGE, Document, Section
from handshift.version import __version__

NO_SECTIONS = (
    "The text has no chapters or other headed sections to compare. Leave out `--by section`, or "
    "see what was recognised with `handshift read`."
)
_MOST_LISTED = 8
_AGAINST = {
    "one-author": "By style alone, the text reads as more than one hand.",
    "several-authors": "By style alone, no second hand was found.",
}


def undecided(
    document: Document, settings: Settings, signature: str, reason: str | None
) -> Authorship:
    paragraphs = tuple(
        AttributedParagraph(each.text, each.start, each.end, each.page, each.role, None, None, None)
        for each in document.paragraphs
    )
    method, expect = settings.method, settings.expect
    notes = tuple(_role_notes(document, settings))
    return Authorship(
        document, method, expect, signature, "undecided", reason, None, None, paragraphs, (), notes
    )


def decided(
    blank: Authorship,
    places: Sequence[int],
    authors: Integers,
    words: Floats | Integers,
    confidence: Floats | None,
    style: Floats,
    reasons: Mapping[int, tuple[str, ...]],
) -> Authorship:
    """The arrays have a row for each paragraph that was analysed, and `places` says which."""
    paragraphs = list(blank.paragraphs)
    for row, place in enumerate(places):
        paragraphs[place] = replace(
            paragraphs[place],
            author=int(authors[row]),
            confidence=None if confidence is None else rounded(confidence[row]),
            style=round(float(style[row]), 2) or 0.0,
        )
    totals = np.bincount(authors, words)
    groups = tuple(Group(each, int(totals[each]), reasons[each]) for each in range(1, len(totals)))
    starts = [paragraphs[place].start for place in places]
    sections = []
    for section, within in listed_sections(blank.document):
        rows = slice(*np.searchsorted(starts, [section.start, section.end]))
        if not (total := words[rows].sum()):
            continue
        author = int(np.bincount(authors[rows], words[rows]).argmax())
        own = words[rows] * (authors[rows] == author)
        sure = None if confidence is None else rounded(confidence[rows] @ own / own.sum())
        title, kind, start, end = section.title, section.kind, section.start, section.end
        share = round(float(own.sum() / total), 3)
        sections.append(
            AttributedSection(title, within, kind, start, end, int(total), author, share, sure)
        )
    return replace(
        blank,
        verdict="several-authors" if len(groups) > 1 else "one-author",
        paragraphs=tuple(paragraphs),
        groups=groups,
        sections=tuple(sections),
    )


def with_probability(result: Authorship, probability: float | None) -> Authorship:
    """The result with its probability, or with a note if that is against the user's verdict."""
    if probability is None:
        return result
    if (probability > 0.5) != (result.verdict == "several-authors"):
        return replace(result, notes=(*result.notes, _AGAINST[result.verdict]))
    return replace(result, probability=rounded(probability))


def listed_sections(document: Document) -> list[tuple[Section, str]]:
    """The chapters or, failing those, the passages, each with the titles of what it lies in."""
    chosen = set(document.chapters) or {s for s in document.sections if s.kind == PASSAGE}
    listed, around = [], list[Section]()
    for section in document.sections:
        around = [each for each in around if each.end > section.start]
        if section in chosen:
            outer = (each for each in around if (each.start, each.end) != (0, len(document.text)))
            listed.append((section, ", ".join(each.title for each in outer)))
        around.append(section)
    return listed


def by_section(
    document: Document, places: Sequence[int], labels: Integers, words: Floats
) -> Integers:
    """Every paragraph of a chapter gets the label that most of the chapter's words have."""
    starts, voted = [document.paragraphs[place].start for place in places], labels.copy()
    for section in document.chapters:
        rows = slice(*np.searchsorted(starts, [section.start, section.end]))
        if len(labels[rows]):
            voted[rows] = np.bincount(labels[rows], words[rows] + 1e-6).argmax()
    return voted


def numbered(labels: Integers) -> Integers:
    """Authors count from 1, by first appearance."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels.tolist()), 1)}
    return np.array([numbers[label] for label in labels.tolist()])


def rounded(probability: float) -> float:
    """Three places, and never a claim of certainty. What is over one half stays over it."""
    return min(max(round(float(probability), 3), 0.501 if probability > 0.5 else 0.001), 0.999)


def setting_notes(settings: Settings, foreign: int) -> list[str]:
    notes = []
    if not settings.decides and settings.method != "brooke":
        notes.append("The verdict follows from the options given, so it is no evidence itself.")
    if foreign:
        notes.append(f"{foreign} paragraph(s) are not English prose and did not count.")
    return notes


def _role_notes(document: Document, settings: Settings) -> list[str]:
    if settings.everything or not (doubtful := document.doubtful_roles):
        return []
    shown = ", ".join(str(place + 1) for place in doubtful[:_MOST_LISTED])
    more = f" and {len(doubtful) - _MOST_LISTED} more" * (len(doubtful) > _MOST_LISTED)
    return [
        f"It is unclear whether paragraph{'s' * (len(doubtful) > 1)} {shown}{more} should count as "
        "the writer's own prose. A quotation that is read as prose can look like a second hand, "
        "and prose that is left out is not tested."
    ]


def signature(document: Document, settings: Settings, models: str) -> str:
    method_settings = (
        {"distance": settings.distance}
        if settings.method == "brooke"
        else {"authors": settings.author_count or "auto", "rate": settings.false_alarm_rate}
    )
    text = document.text.encode("utf-8", "surrogatepass")
    fields = {
        "handshift": __version__,
        "method": settings.method,
        "expect": settings.expect,
        **method_settings,
        **({"by": settings.by} if settings.by == "section" else {}),
        "text": "everything" if settings.everything else "body",
        "models": models,
        "input": sha256(text).hexdigest()[:16],
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items())
