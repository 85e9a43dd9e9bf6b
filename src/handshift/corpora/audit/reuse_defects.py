"""The faults of a text alignment corpus that show without any aligning."""

from collections import defaultdict
from collections.abc import Iterator

from handshift.corpora.alignment_layout import SOURCES, SUSPICIOUS
from handshift.corpora.annotations import Case
from handshift.corpora.audit.result import Defect, PassagePair, SharedDocuments
from handshift.corpora.audit.reuse_reading import BYTE_ORDER_MARK, ReuseCorpus
from handshift.corpora.years import VALIDATOR_YEAR
from handshift.spans import Span

VERBATIM = ("none", "no-obfuscation", "verbatim")
_QUOTED_WORDS = 4


def is_verbatim(passages: PassagePair) -> bool:
    """White space aside: PAN's generator wraps a copied passage's lines anew."""
    return passages.source_text.split() == passages.suspicious_text.split()


def structural_defects(corpus: ReuseCorpus) -> list[Defect]:
    return [*_of_documents(corpus), *_of_spans(corpus), *_overlapping(corpus), *_of_copies(corpus)]


def shared_documents(
    corpus: ReuseCorpus, other: ReuseCorpus
) -> tuple[SharedDocuments, list[Defect]]:
    theirs = {fingerprint: name for name, fingerprint in reversed(other.fingerprints.items())}
    defects = [
        Defect("shared-document", name, f"has the same text as {theirs[each]} of {other.name}")
        for name, each in corpus.fingerprints.items()
        if each in theirs
    ]
    sources = sum(defect.file.startswith(SOURCES) for defect in defects)
    return SharedDocuments(other.name, len(defects) - sources, sources), defects


def shown(span: Span) -> str:
    return f"{span.start}-{span.end}"


def _of_documents(corpus: ReuseCorpus) -> Iterator[Defect]:
    """A suspicious document may be a whole copy of a source, if a case says so."""
    links = (case.link for case in corpus.cases)
    annotated = {(SUSPICIOUS + link.suspicious_file, SOURCES + link.source_file) for link in links}
    seen: dict[str, str] = {}
    for name in sorted(corpus.texts, key=lambda name: not name.startswith(SOURCES)):
        if name not in corpus.fingerprints:
            yield Defect("empty-document", name, "has no text")
            continue
        first = seen.setdefault(corpus.fingerprints[name], name)
        if first != name and (name, first) not in annotated:
            yield Defect("duplicate-document", name, f"has the same text as {first}")


def _of_spans(corpus: ReuseCorpus) -> Iterator[Defect]:
    for case in corpus.cases:
        link = case.link
        sides = (
            (SUSPICIOUS + link.suspicious_file, link.suspicious),
            (SOURCES + link.source_file, link.source),
        )
        for name, span in sides:
            if span.length <= 0:
                cause = f"a span of {name} at {span.start} has the length {span.length}"
            elif name in corpus.texts and (span.start < 0 or span.end > len(corpus.texts[name])):
                length = len(corpus.texts[name])
                cause = (
                    f"the span {shown(span)} is not inside {name}, which has {length} characters"
                )
                if span.start >= 0 and span.end <= len(_counted_otherwise(corpus, name)):
                    cause += _mark_advice(corpus)
            else:
                continue
            yield Defect("span-out-of-range", case.file, cause)


def _overlapping(corpus: ReuseCorpus) -> Iterator[Defect]:
    """A source's passage may be reused twice, but a reused passage has one origin."""
    by_document: dict[str, list[Case]] = defaultdict(list)
    for case in corpus.cases:
        if corpus.passages(case):
            by_document[case.link.suspicious_file].append(case)
    for name, cases in by_document.items():
        furthest, *rest = sorted(cases, key=lambda case: case.link.suspicious)
        for case in rest:
            span, earlier = case.link.suspicious, furthest.link.suspicious
            if span.overlap(earlier):
                where = "" if furthest.file == case.file else f" of {furthest.file}"
                cause = f"in {name}, the span {shown(span)} overlaps {shown(earlier)}{where}"
                yield Defect("overlapping-spans", case.file, cause)
            furthest = case if span.end > earlier.end else furthest


def _of_copies(corpus: ReuseCorpus) -> Iterator[Defect]:
    for case in corpus.cases:
        passages = corpus.passages(case) if case.strategy in VERBATIM else None
        if passages and not is_verbatim(passages):
            old, new = passages.source_text.split(), passages.suspicious_text.split()
            pairs = enumerate(zip([*old, None], [*new, None], strict=False))
            at = next(at for at, (one, other) in pairs if one != other)
            here, there = (" ".join(each[at : at + _QUOTED_WORDS])[:40] for each in (new, old))
            cause = (
                f"the verbatim case at {shown(passages.suspicious)} does not match its source "
                f'from word {at + 1}: "{here}" against "{there}"'
            )
            link = case.link
            source = link.source.of(_counted_otherwise(corpus, SOURCES + link.source_file))
            copy = link.suspicious.of(_counted_otherwise(corpus, SUSPICIOUS + link.suspicious_file))
            if source.split() == copy.split():
                cause += _mark_advice(corpus)
            yield Defect("verbatim-mismatch", case.file, cause)


def _counted_otherwise(corpus: ReuseCorpus, name: str) -> str:
    """The text with its byte-order mark if the audit skipped that, and without it if not."""
    text = corpus.texts[name]
    if name not in corpus.marked:
        return text
    return text[1:] if text.startswith(BYTE_ORDER_MARK) else BYTE_ORDER_MARK + text


def _mark_advice(corpus: ReuseCorpus) -> str:
    if corpus.texts[next(iter(corpus.marked))].startswith(BYTE_ORDER_MARK):
        return "; it fits if the byte-order mark is not counted, so leave out --year"
    return f"; it fits if the byte-order mark is counted, as with --year {VALIDATOR_YEAR}"
