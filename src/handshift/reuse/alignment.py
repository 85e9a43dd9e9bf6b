"""Finding the passages of one text that come from another."""

from rapidfuzz.distance import Indel

from handshift.reuse.comparison import compare_excerpts
from handshift.reuse.excerpt import Excerpt
from handshift.reuse.prepared import Prepared, prepare
from handshift.reuse.result import Match, Passage


def align(source_text: str, suspicious_text: str) -> list[Passage]:
    """The reused passages, in the order of the suspicious text, each with its comparison."""
    source, suspicious = Prepared(source_text), Prepared(suspicious_text)
    return [describe(source, suspicious, match) for match in locate(source, suspicious)]


def locate(source_text: str | Prepared, suspicious_text: str | Prepared) -> list[Match]:
    """Only where the passages lie, which is several times quicker."""
    source, suspicious = prepare(source_text), prepare(suspicious_text)
    codes = Indel.opcodes(source.words.keys.tolist(), suspicious.words.keys.tolist())
    return [
        Match(source.words.span(a, a + size), suspicious.words.span(b, b + size), "verbatim")
        for a, b, size in codes.as_matching_blocks()
        if size >= 12
    ]


def describe(source: Prepared, suspicious: Prepared, match: Match) -> Passage:
    old, new = Excerpt(source, match.source), Excerpt(suspicious, match.reused)
    return Passage(match.source, match.reused, match.kind, compare_excerpts(old, new), old.text)
