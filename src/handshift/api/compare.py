"""`compare`: what was done to a passage."""

from dataclasses import replace

from handshift.api.documents import Text, as_string
from handshift.parallel.threads import one_thread
from handshift.reuse.compare.comparison import compare_texts
from handshift.reuse.matching.rarity import DocumentFrequencies
from handshift.reuse.result import Comparison


@one_thread
def compare(
    source_text: Text,
    reused_text: Text,
    *,
    corpus: DocumentFrequencies | None = None,
    across_languages: bool = False,
) -> Comparison:
    """Find the edits between two passages that correspond, and measure the rewriting.

    Args:
        source_text: The original. Offsets are into a string as it is given.
        reused_text: The passage that was made from it.
        corpus: Gives the idf for `top_words_share`. Without one, shipped word counts do.
        across_languages: Compare a translation, by sentence. It needs the `multilingual` extra.

    Example:
        >>> comparison = handshift.compare("The ship arrived late.", "The vessel arrived.")
        >>> [edit.kind for edit in comparison.edits], comparison.altered_share
        (['keep', 'replace', 'keep', 'delete'], 0.5)
    """
    (old, old_file), (new, new_file) = as_string(source_text), as_string(reused_text)
    found = compare_texts(old, new, corpus, across_languages=across_languages)
    return replace(
        found, source_text=old, reused_text=new, source_file=old_file, reused_file=new_file
    )
