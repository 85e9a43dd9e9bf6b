"""`find_authors`: who wrote which part of a document."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from handshift.api.documents import as_document
from handshift.style.methods import analyse
from handshift.style.result import Authorship, Expect, MethodName
from handshift.style.settings import DEFAULT_RATE, By, Distance, Settings
from handshift.text.document import Document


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
