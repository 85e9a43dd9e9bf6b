"""Reuse in a document: its passages from many sources, what is quoted, and the shares."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from handshift.reuse.citing import Citations
from handshift.reuse.locate.alignment import describe, describe_parts
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.quoting import Quoting, marked_words, split_at_quotations
from handshift.reuse.result import Match, Passage, Reuse
from handshift.reuse.shares import Cover, shares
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
    min_words: int = 0,
) -> Reuse:
    """Compare each match with its source. Passages of under `min_words` words are left out."""
    disguises = tuple(find_disguises(document.text))
    if not found:
        return Reuse(document, (), 0.0, 0.0, disguises)
    text = prepare_document(document, ignore, everything=everything)
    described = describe_matches(document, text, without_weaker(found), everything=everything)
    kept = [(passage, cover) for passage, cover in described if cover.words >= min_words]
    share = shares(len(text), ((passage.kind, cover) for passage, cover in kept))
    passages = tuple(passage for passage, _ in kept)
    used = {passage.matched_file for passage in passages}
    sources = tuple({id(source): source for source, _ in found if source.file in used}.values())
    return Reuse(document, passages, share.reused, share.quoted, disguises, share.reworded, sources)


def without_weaker(found: Sequence[tuple[Document, Match]]) -> list[tuple[Document, Match]]:
    """Leave out a reworded match where another source has most of the very words."""
    copied = [match.reused for _, match in found if match.kind != "reworded"]
    return [
        (source, match)
        for source, match in found
        if match.kind != "reworded"
        or 2 * sum(map(match.reused.overlap, copied)) < match.reused.length
    ]


def describe_matches(
    document: Document,
    text: Prepared,
    found: Sequence[tuple[Document, Match]],
    *,
    everything: bool = False,
) -> list[tuple[Passage, Cover]]:
    """The passages in order, each with its words in `text`, which is the prepared document."""
    if not found:
        return []
    writer, citations = Quoting.of(document, text), Citations(document)
    by_source: dict[int, tuple[Document, list[Match]]] = {}
    for source, match in found:
        by_source.setdefault(id(source), (source, []))[1].append(match)
    described = []
    for source, matches in by_source.values():
        original = Quoting.of(source, prepare_document(source, everything=everything))
        for passage in _passages(matches, original, writer):
            marked = marked_words(passage, original, writer)
            quoted = bool(marked.any() and marked.all())
            # A citation that was copied with the text around it does not credit that text.
            copied = "" if quoted else source.text[passage.source.start : passage.source.end + 80]
            cited = citations.go_with(passage.reused, copied)
            described.append((
                replace(passage, matched_file=source.file, quoted=quoted, cited=cited),
                Cover.of(text.words.within(passage.reused), marked),
            ))  # fmt: skip
    return sorted(described, key=lambda each: (each[0].reused, each[0].matched_file or ""))


def _passages(matches: list[Match], source: Quoting, writer: Quoting) -> Iterator[Passage]:
    for match in matches:
        passage = describe(source.text, writer.text, match)
        parts = [] if match.kind == "reworded" else split_at_quotations(passage, source, writer)
        yield from describe_parts(source.text, writer.text, passage, parts) if parts else [passage]
