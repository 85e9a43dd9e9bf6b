"""From a document to a verdict: choose the prose, group it, and explain the groups."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import numpy as np

import handshift
from handshift.models.archive import DATA, Floats, fingerprint
from handshift.style.grouping import Grouping, group_paragraphs
from handshift.style.language import foreign_paragraphs
from handshift.style.prose import Prose, read_prose
from handshift.style.reasons import explain, quotation_notes
from handshift.style.result import AttributedParagraph, Authorship, Expect, Group, Method
from handshift.style.settings import DEFAULT_RATE, Distance, Settings
from handshift.text.document import BODY, Block, Document, Paragraph

FEWEST_WORDS = 150


def find_authors(
    document_or_text: Document | str,
    *,
    method: Method = "learned",
    expect: Expect = "any",
    author_count: int | None = None,
    false_alarm_rate: float = DEFAULT_RATE,
    model: str | os.PathLike[str] | None = None,
    everything: bool = False,
    distance: Distance = "corrected",
) -> Authorship:
    """Group a document's paragraphs by author, from style alone.

    `expect` is `insertion` for exactly one passage by a second author and `several` for two authors
    or more. `model` is a file from `handshift train`. `everything` also analyses headings,
    quotations, references and the like. `distance` selects the ablations of the method `brooke`.
    A string is the text itself, not a path; offsets are into the result's `document.text`.
    """
    path = None if model is None else Path(model)
    settings = Settings(method, expect, author_count, false_alarm_rate, path, everything, distance)
    return analyse(as_document(document_or_text), settings)


def as_document(document_or_text: Document | str) -> Document:
    if isinstance(document_or_text, Document):
        return document_or_text
    if not isinstance(document_or_text, str):
        raise TypeError("expected a Document or its text; for a file, call handshift.read(path)")
    from handshift.readers import read_text

    return read_text(document_or_text)


@dataclass(frozen=True)
class Selection:
    """The paragraphs to analyse, by position in the document, and the author's words in them."""

    places: list[int]
    prose: Prose
    foreign: int


def select_prose(document: Document, everything: bool) -> Selection:
    paragraphs = document.paragraphs
    places = [place for place, each in enumerate(paragraphs) if everything or each.role == BODY]
    texts = [paragraphs[place].text for place in places]
    is_foreign = foreign_paragraphs(texts)
    english = ["" if foreign else text for text, foreign in zip(texts, is_foreign, strict=True)]
    return Selection(places, read_prose(english, everything=everything), int(is_foreign.sum()))


def analyse(document: Document, settings: Settings) -> Authorship:
    if settings.model:
        from handshift.style.adapted import load_model

        load_model(settings.model)  # A bad model is an error even if the text is undecided.
    selection = select_prose(document, settings.everything)
    undecided = Authorship(
        document=document,
        method=settings.method,
        expect=settings.expect,
        signature=_signature(document, settings),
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
    grouping = group_paragraphs(selection.prose, settings, document.file or "The text")
    return _decided(undecided, selection, grouping, settings)


def label_units(units: Sequence[str], settings: Settings, name: str = "The text") -> list[int]:
    """A group for every unit of a benchmark problem, however short. Undecided is one group."""
    if settings.model:
        prose = read_prose(units, everything=True)
    else:
        selection = select_prose(Document.from_blocks(map(Block, units)), settings.everything)
        if settings.decides and _why_undecided(selection, settings):
            return [0] * len(units)
        prose = selection.prose
    return [int(label) for label in group_paragraphs(prose, settings, name).labels]


def _decided(
    undecided: Authorship, selection: Selection, grouping: Grouping, settings: Settings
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
        paragraphs=tuple(paragraphs),
        groups=tuple(Group(each, int(words[each]), reasons[each]) for each in numbers.values()),
        notes=(*_setting_notes(selection, grouping, settings), *quotation_notes(prose, authors)),
    )


def _why_undecided(selection: Selection, settings: Settings) -> str | None:
    words = selection.prose.words
    if selection.places and selection.foreign == len(selection.places):
        return "The text is not English, and style is analysed in English only."
    if words.sum() < FEWEST_WORDS:
        return (
            f"Too little text: {words.sum():.0f} words of the author's own prose, and at least "
            f"{FEWEST_WORDS} are needed."
        )
    needed = max(2, settings.author_count or 0)
    if (found := np.count_nonzero(words)) < needed:
        return f"Too few paragraphs to compare: {found}, and at least {needed} are needed."
    return None


def _setting_notes(selection: Selection, grouping: Grouping, settings: Settings) -> list[str]:
    notes = []
    if settings.method == "brooke":
        notes.append(
            'Brooke and Hirst\'s method cannot answer "one author": it splits every document, so '
            "this split is no evidence of a second one."
        )
    elif not settings.decides:
        notes.append("The verdict follows from the options given, so it is no evidence itself.")
    elif grouping.probability is None:
        notes.append(
            "This model was trained without one-author documents, so it gives no probability and "
            "no false-alarm rate applies."
        )
    if settings.model:
        notes.append("A trained model may also respond to a change of topic.")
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


def _signature(document: Document, settings: Settings) -> str:
    files = [DATA / "tagger.npz", DATA / "words.npz"]
    if settings.method == "learned":
        shipped = [DATA / "style-encoder.npz", DATA / "style-judge.npz"]
        files += [settings.model] if settings.model else shipped
    method_settings = (
        {"distance": settings.distance}
        if settings.method == "brooke"
        else {"authors": settings.author_count or "auto", "rate": settings.false_alarm_rate}
    )
    text = document.text.encode("utf-8", "surrogatepass")
    fields = {
        "handshift": handshift.__version__,
        "method": settings.method,
        "expect": settings.expect,
        **method_settings,
        "text": "everything" if settings.everything else "body",
        "models": fingerprint(*files),
        "input": sha256(text).hexdigest()[:16],
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items())
