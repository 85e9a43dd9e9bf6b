"""From a document to a verdict: choose the prose, group it, and explain the groups."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from handshift.errors import HandshiftError
from handshift.models.archive import DATA, Floats, fingerprint
from handshift.style import answer
from handshift.style.books import text as book_text
from handshift.style.explain.reasons import explain, quotation_notes
from handshift.style.kinds import excuse_kinds, paragraph_kinds
from handshift.style.prose import Prose
from handshift.style.result import Authorship
from handshift.style.segment.method import Grouping, Method
from handshift.style.selection import Selection, select_prose
from handshift.style.settings import Settings
from handshift.text.document import Document

FEWEST_WORDS = 150
NO_POWER = (
    "Style alone says too little about a text like this one. In texts of its length and kind, a "
    "passage by someone else stands out hardly more often than one by the writer. Other work by "
    "the same writer would help: Handshift can compare this text with it."
)
_OUTVOTED = (
    "A passage reads as another hand, but it is the smaller part of its section. Leave out "
    "`--by section` to see it."
)


def analyse(document: Document, settings: Settings, method: Method[Any]) -> Authorship:
    selection = select_prose(document, settings.everything)
    models = fingerprint(DATA / "tagger.npz", DATA / "words.npz", *method.weights)
    reason = _why_undecided(selection, settings)
    if not reason and settings.by == "section" and len(document.chapters) < 2:
        reason = answer.NO_SECTIONS
    undecided = answer.undecided(
        document, settings, answer.signature(document, settings, models), reason
    )
    if undecided.reason:
        return undecided
    grouping, excuses = _group_fairly(document, selection, settings, method)
    if settings.decides and not grouping.has_power:
        return replace(undecided, reason=NO_POWER)
    if method.excuses_kinds and not settings.decides and (grouping.probability or 0) > 0.5:
        # A flag that would have been withdrawn must neither back the user's verdict nor oppose it.
        unaided = replace(settings, expect="any", author_count=None)
        fair, excuses = _group_fairly(document, selection, unaided, method)
        grouping = replace(grouping, probability=fair.probability)
    notes = [*method.notes, *excuses, *_setting_notes(selection, grouping, settings)]
    if settings.by == "section":
        grouping, outvoted = _by_section(document, selection, grouping, settings)
        notes += outvoted
    return _decided(undecided, selection, grouping, notes)


def label_paragraphs(document: Document, settings: Settings, method: Method[Any]) -> list[int]:
    """Only each paragraph's group, as a benchmark wants it. Undecided is one group."""
    selection = select_prose(document, settings.everything)
    if not (settings.decides and _why_undecided(selection, settings)):
        grouping = _group_fairly(document, selection, settings, method)[0]
        if grouping.has_power or not settings.decides:
            return list(map(int, grouping.labels))
    return [0] * len(selection.places)


def _by_section(
    document: Document, selection: Selection, grouping: Grouping, settings: Settings
) -> tuple[Grouping, list[str]]:
    """One group for each section, and a note if that leaves nothing of a flag."""
    labels = answer.by_section(document, selection.places, grouping.labels, selection.prose.words)
    if settings.decides and np.ptp(grouping.labels) and not np.ptp(labels):
        # The probability was that of a passage, and says nothing of whole sections.
        return replace(grouping, labels=labels, confidence=None, probability=None), [_OUTVOTED]
    confidence = grouping.confidence
    if confidence is not None:
        confidence = np.where(labels == grouping.labels, confidence, 1 - confidence)
    return replace(grouping, labels=labels, confidence=confidence), []


def _group_fairly(
    document: Document, selection: Selection, settings: Settings, method: Method[Any]
) -> tuple[Grouping, list[str]]:
    """The grouping, and a note if its flag rested on a kind of paragraph and was withdrawn."""
    regroup = partial(group, settings=settings, method=method, name=document.file or "The text")
    grouping = regroup(selection.prose)
    if not (method.excuses_kinds and settings.decides and len(set(grouping.labels)) > 1):
        return grouping, []
    return excuse_kinds(grouping, selection.prose, paragraph_kinds(document, selection), regroup)


def group(prose: Prose, settings: Settings, method: Method[Any], name: str) -> Grouping:
    count = np.count_nonzero(np.diff(prose.bounds))
    if method.most_paragraphs and count > method.most_paragraphs:
        raise HandshiftError(
            f"{name}: has {count:,} paragraphs, and the method {settings.method} takes at most "
            f"{method.most_paragraphs:,}. Use the default method."
        )
    return method.group(prose, settings)


def _decided(
    undecided: Authorship, selection: Selection, grouping: Grouping, notes: Sequence[str]
) -> Authorship:
    prose, authors = selection.prose, answer.numbered(grouping.labels)
    style = _main_axis(grouping.vectors, np.diff(prose.bounds).astype(np.float64))
    places, reasons = selection.places, explain(prose, authors)
    result = replace(
        answer.decided(
            undecided, places, authors, prose.words, grouping.confidence, style, reasons
        ),
        language="en",
        false_alarm_rate=grouping.false_alarm_rate,
        miss_rate=None if grouping.miss_rate is None else round(grouping.miss_rate, 2),
        notes=(*notes, *undecided.notes, *quotation_notes(prose, authors)),
    )
    return answer.with_probability(result, grouping.probability)


def _why_undecided(selection: Selection, settings: Settings) -> str | None:
    words = selection.prose.words
    if selection.places and selection.foreign == len(selection.places):
        return (
            "The text is not English. In other languages, only the method for books applies, and "
            f"it needs at least {book_text.FEWEST_WORDS:,} words."
        )
    if words.sum() < FEWEST_WORDS:
        return (
            f"Too little text: {words.sum():.0f} words of the author's own prose, and at least "
            f"{FEWEST_WORDS} are needed. If you have other work by the same writer, "
            "Handshift can verify this text against it."
        )
    needed = max(2, settings.author_count or 0)
    if (found := np.count_nonzero(words)) < needed:
        return f"Too few paragraphs to compare: {found}, and at least {needed} are needed."
    return None


def _setting_notes(selection: Selection, grouping: Grouping, settings: Settings) -> list[str]:
    notes = answer.setting_notes(settings, selection.foreign)
    if settings.decides and grouping.probability is None and grouping.false_alarm_rate is None:
        notes.append(
            "This model was trained without one-author documents, so it gives no probability and "
            "no false-alarm rate applies."
        )
    return notes


def _main_axis(sums: Floats, tokens: Floats) -> Floats:
    """Each paragraph's place on the first principal component, short ones drawn to the middle."""
    centred = sums - np.outer(tokens, sums.sum(axis=0) / tokens.sum())
    shrunk = centred / (tokens[:, None] + 50)
    places = shrunk @ np.linalg.svd(shrunk, full_matrices=False).Vh[0]
    scaled: Floats = places * np.sign(places[np.abs(places).argmax()]) / max(places.std(), 1e-6)
    return scaled
