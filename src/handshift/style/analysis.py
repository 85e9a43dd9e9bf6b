"""From a document to a verdict: choose the prose, group it, and explain the groups."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

import numpy as np

from handshift.errors import HandshiftError
from handshift.models.archive import DATA, Floats, fingerprint
from handshift.style.explain.reasons import explain, quotation_notes
from handshift.style.prose import Prose
from handshift.style.result import AttributedParagraph, Authorship, Group
from handshift.style.segment.method import Grouping, Method
from handshift.style.selection import Selection, select_prose
from handshift.style.settings import Settings
from handshift.text.document import Document, Paragraph
from handshift.version import __version__

FEWEST_WORDS = 150


def analyse(document: Document, settings: Settings, method: Method[Any]) -> Authorship:
    selection = select_prose(document, settings.everything)
    undecided = Authorship(
        document=document,
        method=settings.method,
        expect=settings.expect,
        signature=_signature(document, settings, method),
        verdict="undecided",
        reason=_why_undecided(selection, settings),
        probability=None,
        false_alarm_rate=None,
        paragraphs=tuple(map(_unattributed, document.paragraphs)),
        groups=(),
        notes=(),
    )
    if undecided.reason:
        return undecided
    grouping = group(selection.prose, settings, method, document.file or "The text")
    notes = (*method.notes, *_setting_notes(selection, grouping, settings))
    return _decided(undecided, selection, grouping, notes)


def label_paragraphs(document: Document, settings: Settings, method: Method[Any]) -> list[int]:
    """Only each paragraph's group, as a benchmark wants it. Undecided is one group."""
    selection = select_prose(document, settings.everything)
    if settings.decides and _why_undecided(selection, settings):
        return [0] * len(selection.places)
    grouping = group(selection.prose, settings, method, document.file or "The text")
    return list(map(int, grouping.labels))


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
    prose = selection.prose
    numbers = {label: number for number, label in enumerate(dict.fromkeys(grouping.labels), 1)}
    authors = np.array([numbers[label] for label in grouping.labels])
    style = _main_axis(grouping.vectors, np.diff(prose.bounds).astype(np.float64))
    paragraphs = list(undecided.paragraphs)
    for row, place in enumerate(selection.places):
        paragraphs[place] = replace(
            paragraphs[place],
            author=int(authors[row]),
            confidence=None if grouping.confidence is None else _rounded(grouping.confidence[row]),
            style=round(float(style[row]), 2) or 0.0,
        )
    words, reasons = np.bincount(authors, prose.words), explain(prose, authors)
    return replace(
        undecided,
        verdict="several-authors" if len(numbers) > 1 else "one-author",
        probability=None if grouping.probability is None else _rounded(grouping.probability),
        false_alarm_rate=grouping.false_alarm_rate,
        miss_rate=None if grouping.miss_rate is None else round(grouping.miss_rate, 2),
        paragraphs=tuple(paragraphs),
        groups=tuple(Group(each, int(words[each]), reasons[each]) for each in numbers.values()),
        notes=(*notes, *quotation_notes(prose, authors)),
    )


def _why_undecided(selection: Selection, settings: Settings) -> str | None:
    words = selection.prose.words
    if selection.places and selection.foreign == len(selection.places):
        return "The text is not English, and style is analysed in English only."
    if words.sum() < FEWEST_WORDS:
        return (
            f"Too little text: {words.sum():.0f} words of the author's own prose, and at least "
            f"{FEWEST_WORDS} are needed. If you have other work by the same writer, "
            "`handshift verify` can compare the two."
        )
    needed = max(2, settings.author_count or 0)
    if (found := np.count_nonzero(words)) < needed:
        return f"Too few paragraphs to compare: {found}, and at least {needed} are needed."
    return None


def _setting_notes(selection: Selection, grouping: Grouping, settings: Settings) -> list[str]:
    notes = []
    if not settings.decides and settings.method != "brooke":
        notes.append("The verdict follows from the options given, so it is no evidence itself.")
    elif settings.decides and grouping.probability is None:
        notes.append(
            "This model was trained without one-author documents, so it gives no probability and "
            "no false-alarm rate applies."
        )
    if selection.foreign:
        notes.append(f"{selection.foreign} paragraph(s) are not English prose and did not count.")
    return notes


def _main_axis(sums: Floats, tokens: Floats) -> Floats:
    """Each paragraph's place on the first principal component, short ones drawn to the middle."""
    centred = sums - np.outer(tokens, sums.sum(axis=0) / tokens.sum())
    shrunk = centred / (tokens[:, None] + 50)
    places = shrunk @ np.linalg.svd(shrunk, full_matrices=False).Vh[0]
    scaled: Floats = places * np.sign(places[np.abs(places).argmax()]) / max(places.std(), 1e-6)
    return scaled


def _rounded(probability: float) -> float:
    """Three places, and never a claim of certainty."""
    return min(max(round(float(probability), 3), 0.001), 0.999)


def _unattributed(paragraph: Paragraph) -> AttributedParagraph:
    text, start, end = paragraph.text, paragraph.start, paragraph.end
    return AttributedParagraph(text, start, end, paragraph.page, paragraph.role, None, None, None)


def _signature(document: Document, settings: Settings, method: Method[Any]) -> str:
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
        "text": "everything" if settings.everything else "body",
        "models": fingerprint(DATA / "tagger.npz", DATA / "words.npz", *method.weights),
        "input": sha256(text).hexdigest()[:16],
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items())
