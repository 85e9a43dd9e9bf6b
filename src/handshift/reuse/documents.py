"""Reuse in a document: its passages from many sources, what is quoted, and the shares."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from handshift.reuse.locate.alignment import describe
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.quoting import Quoting, marked_words, split_at_quotations
from handshift.reuse.result import Match, Passage, Reuse
from handshift.spans import Span
from handshift.text.disguises import find_disguises
from handshift.text.document import Document

#: Two honest documents share these: the works they cite, a licence, a site's menus.
LEFT_OUT_ROLES = frozenset({"reference", "boilerplate", "margin", "contents"})


def prepare_document(
    document: Document, ignore: Iterable[Span] = (), *, everything: bool = False
) -> Prepared:
    left_out = (
        Span(paragraph.start, paragraph.end)
        for paragraph in document.paragraphs
        if paragraph.role in LEFT_OUT_ROLES and not everything
    )
    return Prepared(document.text, [*ignore, *left_out])


def assemble(
    document: Document,
    found: Sequence[tuple[Document, Match]],
    ignore: Iterable[Span] = (),
    *,
    everything: bool = False,
) -> Reuse:
    """Compare each match with its source. A word that several sources share is counted once."""
    disguises = tuple(find_disguises(document.text))
    if not found:
        return Reuse(document, (), 0.0, 0.0, disguises)
    writer = Quoting.of(document, prepare_document(document, ignore, everything=everything))
    by_source: dict[int, tuple[Document, list[Match]]] = {}
    for source, match in found:
        by_source.setdefault(id(source), (source, []))[1].append(match)
    reused, quoted = np.zeros((2, len(writer.text)), bool)
    passages = []
    for source, matches in by_source.values():
        original = Quoting.of(source, prepare_document(source, everything=everything))
        for passage in _passages(matches, original, writer):
            part = writer.text.words.within(passage.reused)
            marked = marked_words(passage, original, writer)
            quoted[part] |= marked
            reused[part] |= ~marked
            is_quoted = bool(marked.any() and marked.all())
            passages.append(replace(passage, matched_file=source.file, quoted=is_quoted))
    passages.sort(key=lambda passage: (passage.reused, passage.matched_file or ""))
    total = max(1, len(writer.text))
    shares = int((reused & ~quoted).sum()) / total, int(quoted.sum()) / total
    return Reuse(document, tuple(passages), *shares, disguises)


def _passages(matches: list[Match], source: Quoting, writer: Quoting) -> Iterator[Passage]:
    for match in matches:
        passage = describe(source.text, writer.text, match)
        parts = split_at_quotations(passage, source, writer)
        yield from [describe(source.text, writer.text, part) for part in parts] or [passage]
