"""What was done to a passage: its edit script, and the measures of Zarrabi et al. (2015)."""

from dataclasses import replace

from handshift.reuse.compare import measures
from handshift.reuse.compare.edits import Link, as_edit, edit_steps
from handshift.reuse.compare.excerpt import Excerpt
from handshift.reuse.compare.linking import link_words
from handshift.reuse.compare.structure import restructured_share
from handshift.reuse.compare.surface import surface_edits
from handshift.reuse.compare.translation import compare_translation
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.rarity import DocumentFrequencies
from handshift.reuse.result import Comparison
from handshift.spans import Span


def compare_texts(
    source_text: str,
    reused_text: str,
    corpus: DocumentFrequencies | None = None,
    *,
    across_languages: bool = False,
) -> Comparison:
    source = Excerpt(Prepared(source_text), Span(0, len(source_text)))
    reused = Excerpt(Prepared(reused_text), Span(0, len(reused_text)))
    if across_languages:
        return compare_translation(source, reused)
    links = link_words(source, reused)
    surface = surface_edits(source, reused, links)
    return replace(measured(source, reused, links, corpus), surface_edits=surface)


def compare_excerpts(source: Excerpt, reused: Excerpt) -> Comparison:
    return measured(source, reused, link_words(source, reused))


def measured(
    source: Excerpt, reused: Excerpt, links: list[Link], corpus: DocumentFrequencies | None = None
) -> Comparison:
    steps = edit_steps(source, reused, links)
    counts = measures.altered_words(steps)
    altered = sum(counts.values())
    return Comparison(
        edits=tuple(as_edit(step, source, reused) for step in steps),
        restructured_share=restructured_share(source, reused, links),
        keyword_share=measures.keyword_share(source, reused),
        altered_share=min(1.0, altered / max(1, len(source))),
        operations={kind: count / max(1, altered) for kind, count in counts.items()},
        ngram_shares=measures.ngram_shares(source, reused),
        top_words_share=measures.top_words_share(source, reused, corpus),
        disguises=reused.disguises(),
    )
