"""`compare`: what was done to a passage."""

from handshift.parallel.threads import one_thread
from handshift.reuse.compare.comparison import compare_texts
from handshift.reuse.matching.rarity import DocumentFrequencies
from handshift.reuse.result import Comparison


@one_thread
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
    return compare_texts(source_text, reused_text, corpus, across_languages=across_languages)
