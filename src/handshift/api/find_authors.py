"""`find_authors`: who wrote which part of a document."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from handshift.api.documents import as_document
from handshift.models.archive import load_arrays
from handshift.parallel.threads import one_thread
from handshift.style import analysis
from handshift.style.book_text import FEWEST_WORDS, BookText, read_book
from handshift.style.handover import handing_over
from handshift.style.prose import read_prose
from handshift.style.result import Authorship, Expect, MethodName
from handshift.style.segment.method import Method
from handshift.style.settings import DEFAULT_RATE, By, Distance, Settings
from handshift.text.document import Block, Document


def find_authors(
    document_or_text: Document | str,
    *,
    method: MethodName = "learned",
    expect: Expect = "any",
    author_count: int | None = None,
    false_alarm_rate: float = DEFAULT_RATE,
    model: str | os.PathLike[str] | None = None,
    everything: bool = False,
    distance: Distance = "corrected",
    known: Document | str | Iterable[Document | str] | None = None,
    by: By = "paragraph",
    candidates: Mapping[str, Document | str | Iterable[Document | str]] | None = None,
) -> Authorship:
    """Group a document's paragraphs by author, from style alone.

    The default method hands a long text, or one that is not English, over to `rolling`.
    `expect` is `insertion` for exactly one passage by a second author and `several` for two authors
    or more. `model` is a file from `handshift train`. `everything` also analyses headings,
    quotations, references and the like. `distance` selects the ablations of the method `brooke`.
    With `known` texts by one writer, the parts that read unlike them form a group of their own.
    `by="section"` gives each chapter or scene one author. `candidates` has works by each writer who
    may have had a hand in a long text, and names the hands after them.
    A string is the text itself, not a path; offsets are into the result's `document.text`.
    """
    settings = Settings(method, expect, author_count, false_alarm_rate, everything, distance, by)
    if candidates is not None:
        from handshift.api.name_hands import check_candidate_settings, name_hands, read_works

        check_candidate_settings(settings, model, known)
        return name_hands(as_document(document_or_text), read_works(candidates), settings)
    if known is not None:
        from handshift.api.find_known import check_known_settings, find_known
        from handshift.api.shared_text import bodies

        check_known_settings(settings, model)
        return find_known(as_document(document_or_text), bodies(known, "known text"), settings)
    return analyse(as_document(document_or_text), settings, None if model is None else Path(model))


@one_thread
def analyse(document: Document, settings: Settings, model: Path | None = None) -> Authorship:
    if settings.method == "rolling" and not model:
        return _as_book(document, settings)
    method = choose_method(settings, model)
    if model or settings.method == "brooke" or len(document.text) < FEWEST_WORDS:
        return analysis.analyse(document, settings, method)
    return handing_over(
        document,
        settings,
        lambda settings: analysis.analyse(document, settings, method),
        lambda settings, book: _as_book(document, settings, book),
    )


def _as_book(document: Document, settings: Settings, book: BookText | None = None) -> Authorship:
    from handshift.style.books import analyse_book

    return analyse_book(document, book or read_book(document, settings.everything), settings)


@one_thread
def label_units(
    units: Sequence[str], settings: Settings, model: Path | None = None, name: str = "The text"
) -> list[int]:
    """A group for every unit of a benchmark problem, however short."""
    method = choose_method(settings, model)
    if settings.method == "rolling":
        result = _as_book(Document.from_blocks(map(Block, units), name), settings)
        return [(each.author or 1) - 1 for each in result.paragraphs]
    if model:  # It was trained on every word of such units.
        prose = read_prose(units, everything=True)
        return list(map(int, analysis.group(prose, settings, method, name).labels))
    document = Document.from_blocks(map(Block, units), name)
    return analysis.label_paragraphs(document, settings, method)


def choose_method(settings: Settings, model: Path | None = None) -> Method[Any]:
    """Each is imported only when it is chosen."""
    if model and settings.method != "learned":
        raise ValueError(f"the method {settings.method} takes no model")
    if settings.method == "brooke":
        from handshift.style.segment.brooke import BROOKE

        return BROOKE
    if model:
        return _stored_method(model, model.stat().st_mtime_ns if model.is_file() else 0)
    from handshift.style.segment.learned.method import LEARNED

    return LEARNED


@lru_cache(maxsize=2)
def _stored_method(path: Path, _modified: int) -> Method[Any]:
    from handshift.style.segment.adapted.method import FORMAT, adapted_method

    return adapted_method(load_arrays(path, *FORMAT), path)
