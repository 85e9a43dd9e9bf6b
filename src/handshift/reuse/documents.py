"""Reuse in a document: its passages from many sources, what is quoted, and the shares."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from handshift.reuse.alignment import describe, locate
from handshift.reuse.prepared import Prepared
from handshift.reuse.quoting import judge_quoting, quoted_words
from handshift.reuse.result import Match, Passage, Reuse
from handshift.text.disguises import find_disguises
from handshift.text.document import Document, Span


def find_reuse(
    document: Document, sources: Iterable[Document], *, everything: bool = False
) -> Reuse:
    """The passages of `document` that come from `sources`.

    Reference lists are left out on both sides unless `everything` is set.
    """
    prepared = prepare_document(document, everything=everything)
    found = [
        (source, match)
        for source in sources
        for match in locate(prepare_document(source, everything=everything), prepared)
    ]
    return assemble(document, found, everything=everything)


def prepare_document(
    document: Document, ignore: Iterable[Span] = (), *, everything: bool = False
) -> Prepared:
    references = (
        Span(paragraph.start, paragraph.end)
        for paragraph in document.paragraphs
        if paragraph.role == "reference" and not everything
    )
    return Prepared(document.text, [*ignore, *references])


def assemble(
    document: Document,
    found: Sequence[tuple[Document, Match]],
    ignore: Iterable[Span] = (),
    *,
    everything: bool = False,
) -> Reuse:
    """Compare each match with its source. A word that several sources share is counted once."""
    prepared = prepare_document(document, ignore, everything=everything)
    quotations = quoted_words(document, prepared.words)
    reused, quoted = np.zeros((2, len(prepared)), bool)
    passages: list[Passage] = []
    by_source: dict[int, tuple[Document, list[Match]]] = {}
    for source, match in found:
        by_source.setdefault(id(source), (source, []))[1].append(match)
    for source, matches in by_source.values():
        prepared_source = prepare_document(source, everything=everything)
        source_quotations = quoted_words(source, prepared_source.words)
        for match in matches:
            passage = describe(prepared_source, prepared, match)
            part = prepared.words.within(match.reused)
            marked = judge_quoting(passage, prepared.words, quotations,
                                   prepared_source.words, source_quotations)  # fmt: skip
            quoted[part] |= marked
            reused[part] |= ~marked
            passages.append(replace(passage, matched_file=source.file, quoted=bool(marked.all())))
    passages.sort(key=lambda passage: (passage.reused, passage.matched_file or ""))
    total = max(1, len(prepared))
    return Reuse(
        document,
        tuple(passages),
        reused_share=int((reused & ~quoted).sum()) / total,
        quoted_share=int(quoted.sum()) / total,
        disguises=tuple(find_disguises(document.text)),
    )
