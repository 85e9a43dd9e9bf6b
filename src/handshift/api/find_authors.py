"""`find_authors`: who wrote which part of a document."""

import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from handshift.api.documents import as_document
from handshift.models.archive import load_arrays
from handshift.parallel.threads import one_thread
from handshift.style import analysis
from handshift.style.prose import read_prose
from handshift.style.result import Authorship, Expect, MethodName
from handshift.style.segment.method import Method
from handshift.style.settings import DEFAULT_RATE, Distance, Settings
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
) -> Authorship:
    """Group a document's paragraphs by author, from style alone.

    `expect` is `insertion` for exactly one passage by a second author and `several` for two authors
    or more. `model` is a file from `handshift train`. `everything` also analyses headings,
    quotations, references and the like. `distance` selects the ablations of the method `brooke`.
    With `known` texts by one writer, the parts that read unlike them form a group of their own.
    A string is the text itself, not a path; offsets are into the result's `document.text`.
    """
    settings = Settings(method, expect, author_count, false_alarm_rate, everything, distance)
    if known is not None:
        from handshift.api.find_known import check_known_settings, find_known
        from handshift.api.shared_text import bodies

        check_known_settings(settings, model)
        return find_known(as_document(document_or_text), bodies(known, "known text"), settings)
    return analyse(as_document(document_or_text), settings, None if model is None else Path(model))


@one_thread
def analyse(document: Document, settings: Settings, model: Path | None = None) -> Authorship:
    return analysis.analyse(document, settings, choose_method(settings, model))


@one_thread
def label_units(
    units: Sequence[str], settings: Settings, model: Path | None = None, name: str = "The text"
) -> list[int]:
    """A group for every unit of a benchmark problem, however short."""
    method = choose_method(settings, model)
    if model:  # It was trained on every word of such units.
        prose = read_prose(units, everything=True)
        return list(map(int, analysis.group(prose, settings, method, name).labels))
    document = Document.from_blocks(map(Block, units), name)
    return analysis.label_paragraphs(document, settings, method)


def choose_method(settings: Settings, model: Path | None = None) -> Method[Any]:
    """Each is imported only when it is chosen."""
    if settings.method == "brooke":
        from handshift.style.segment.brooke import BROOKE

        if model:
            raise ValueError("the method brooke takes no model")
        return BROOKE
    if model:
        return _stored_method(model, model.stat().st_mtime_ns if model.is_file() else 0)
    from handshift.style.segment.learned.method import LEARNED

    return LEARNED


@lru_cache(maxsize=2)
def _stored_method(path: Path, _modified: int) -> Method[Any]:
    from handshift.style.segment.adapted.method import FORMAT, adapted_method

    return adapted_method(load_arrays(path, *FORMAT), path)
