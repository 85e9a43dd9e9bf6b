"""What was done to a passage: its edit script, and the measures of Zarrabi et al. (2015)."""

from handshift.reuse import measures
from handshift.reuse.edits import as_edit, edit_steps
from handshift.reuse.excerpt import Excerpt
from handshift.reuse.linking import link_words
from handshift.reuse.prepared import Prepared
from handshift.reuse.rarity import DocumentFrequencies
from handshift.reuse.result import Comparison
from handshift.reuse.structure import restructured_share
from handshift.reuse.translation import compare_translation
from handshift.text.document import Span


def compare(
    source_text: str,
    reused_text: str,
    *,
    corpus: DocumentFrequencies | None = None,
    across_languages: bool = False,
) -> Comparison:
    """Compare two passages that are known to correspond.

    `corpus` gives the idf for `top_words_share`; without one, shipped word counts do.
    `across_languages` needs the `multilingual` extra.
    """
    source = Excerpt(Prepared(source_text), Span(0, len(source_text)))
    reused = Excerpt(Prepared(reused_text), Span(0, len(reused_text)))
    if across_languages:
        return compare_translation(source, reused)
    return compare_excerpts(source, reused, corpus)


def compare_excerpts(
    source: Excerpt, reused: Excerpt, corpus: DocumentFrequencies | None = None
) -> Comparison:
    links = link_words(source, reused)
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
