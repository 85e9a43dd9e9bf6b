"""Reuse in a document: its passages from many sources, what is quoted, and the shares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handshift.reuse.citing import Citations
from handshift.reuse.locate.alignment import describe, describe_parts
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.paratext import Located, Searchable, excused_in
from handshift.reuse.quoting import Quoting, marked_words, split_at_quotations
from handshift.reuse.result import Match, Passage, Reuse
from handshift.reuse.shares import Cover, shares
from handshift.text.disguises import find_disguises
from handshift.text.document import Document


def assemble(
    essay: Searchable,
    located: Sequence[tuple[Document, Located]],
    min_words: int = 0,
    min_score: float = 0,
) -> Reuse:
    """Compare each match with its source. Passages of under `min_words` words are left out.

    Parallels of under `min_score` are listed, and no share counts them.
    """
    document = essay.document
    disguises = tuple(find_disguises(document.text))
    found = [(source, match) for source, each in located for match in each.matches]
    excuses = [(source.file or "", excuse) for source, each in located for excuse in each.excuses]
    excused = excused_in(essay, excuses, [match.reused for _, match in found])
    if not found:
        return Reuse(document, (), 0.0, 0.0, disguises, excused=excused)
    text, described = describe_matches(essay, without_weaker(found))
    kept = [(passage, cover) for passage, cover in described if cover.words >= min_words]
    counted = ((each.kind, cover) for each, cover in kept if (each.score or 0) >= min_score)
    reused, quoted, reworded = shares(len(text), counted)
    passages = tuple(passage for passage, _ in kept)
    used = {passage.matched_file for passage in passages}
    sources = tuple({id(source): source for source, _ in found if source.file in used}.values())
    return Reuse(document, passages, reused, quoted, disguises, reworded, sources, excused)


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
    essay: Searchable, found: Sequence[tuple[Document, Match]]
) -> tuple[Prepared, list[tuple[Passage, Cover]]]:
    """The words that make up the essay's shares, and the passages in order, each with its own."""
    by_source: dict[int, tuple[Document, list[Match]]] = {}
    for source, match in found:
        by_source.setdefault(id(source), (source, []))[1].append(match)

    def sources() -> Iterator[tuple[Searchable, list[Match]]]:
        """Anew each time, since they may be too many to hold prepared."""
        for source, matches in by_source.values():
            yield Searchable(source, everything=essay.everything), matches

    text = essay.counted((m.reused, each, m.source) for each, own in sources() for m in own)
    if not found:
        return text, []
    writer, citations = Quoting.of(essay.document, text), Citations(essay.document)
    described = []
    for searched, matches in sources():
        source = searched.document
        original = Quoting.of(
            source, searched.counted((m.source, essay, m.reused) for m in matches)
        )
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
    return text, sorted(described, key=lambda each: (each[0].reused, each[0].matched_file or ""))


def _passages(matches: list[Match], source: Quoting, writer: Quoting) -> Iterator[Passage]:
    for match in matches:
        passage = describe(source.text, writer.text, match)
        if match.kind in ("reworded", "parallel"):
            yield replace(passage, score=match.score)
            continue
        parts = split_at_quotations(passage, source, writer)
        yield from describe_parts(source.text, writer.text, passage, parts) if parts else [passage]
