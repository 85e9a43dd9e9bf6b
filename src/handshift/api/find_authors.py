"""`find_authors`: who wrote which part of a document."""

import os
from collections.abc import Mapping
from pathlib import Path

from handshift.api.documents import Text, Texts, as_document
from handshift.api.options import check_combination
from handshift.defaults import STYLE_RATE
from handshift.style.methods import analyse
from handshift.style.result import Authorship, Expect, MethodName
from handshift.style.settings import By, Distance, Settings


def find_authors(
    document_or_text: Text,
    *,
    method: MethodName = "learned",
    expect: Expect = "any",
    author_count: int | None = None,
    false_alarm_rate: float = STYLE_RATE,
    model: str | os.PathLike[str] | None = None,
    everything: bool = False,
    distance: Distance = "corrected",
    known: Texts | None = None,
    by: By = "paragraph",
    candidates: Mapping[str, Texts] | None = None,
) -> Authorship:
    """Group a document's paragraphs by author, from style alone.

    Args:
        document_or_text: The text. Offsets are into the result's `document.text`.
        method: `learned` hands a long text, or one that is not English, over to `rolling`. `brooke`
            is Brooke and Hirst's (2012).
        expect: `insertion` for exactly one passage by a second author, `several` for two authors or
            more, or `any`.
        author_count: The number of authors, if it is known.
        false_alarm_rate: The share of one-author documents that may be called `several-authors`.
        model: A file from `train`.
        everything: Also analyse headings, quotations, references and the like.
        distance: Selects the ablations of the method `brooke`.
        known: Texts by one writer. The parts that read unlike them form a group of their own.
        by: `section` gives each chapter or scene one author.
        candidates: Works by each writer who may have had a hand in a long text, by their name. The
            hands are named after them.

    Example:
        >>> essay = handshift.read("examples/two-authors.docx")
        >>> result = handshift.find_authors(essay, author_count=2)
        >>> [row["author"] for row in result.records("groups")]
        [1, 2]
    """
    settings = Settings(method, expect, author_count, false_alarm_rate, everything, distance, by)
    check_combination(settings, model, known, candidates)
    document = as_document(document_or_text)
    if candidates is not None:
        from handshift.api.name_hands import name_hands, read_works

        return name_hands(document, read_works(candidates), settings)
    if known is not None:
        from handshift.api.find_known import find_known
        from handshift.api.shared_text import bodies

        return find_known(document, bodies(known, "known text"), settings)
    return analyse(document, settings, Path(model) if model else None)
