"""`align`: the passages of one plain text that come from another."""

from handshift.api.documents import Text, as_string
from handshift.parallel.threads import one_thread
from handshift.reuse.locate.alignment import describe, locate, locate_in_any_language
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.parallels.options import check_parallels
from handshift.reuse.result import Passages


@one_thread
def align(
    source_text: Text,
    suspicious_text: Text,
    *,
    across_languages: bool = False,
    reworded: bool = True,
    parallels: bool = False,
    min_score: float | None = None,
) -> Passages:
    """Find the passages of one text that come from another, each with what was done to it.

    Every character counts, and offsets are into the strings as given. `find_reuse` also knows
    quotations and reference lists.

    Args:
        source_text: The original.
        suspicious_text: The text that may have passages from it.
        across_languages: Also find translated passages. It needs the `multilingual` extra.
        reworded: Whether to look for passages that match in meaning only.
        parallels: Look for short and loose parallels instead, each with a `score`.
        min_score: The least score of a parallel, by default 10.

    Example:
        >>> essay = handshift.read("examples/essays/kings.txt")
        >>> mill = handshift.read("examples/library/mill-on-liberty.txt")
        >>> passages = handshift.align(mill, essay)
        >>> passages[0].reused_text == passages[0].reused.of(essay.text)
        True
    """
    check_parallels(parallels, min_score, across_languages)
    source, suspicious = (Prepared(as_string(each)[0]) for each in (source_text, suspicious_text))
    if parallels:
        from handshift.reuse.parallels.ranking import align_parallels

        found = align_parallels(source, suspicious, min_score, by_meaning=reworded)
    else:
        search = locate_in_any_language if across_languages else locate
        matches = search(source, suspicious, reworded=reworded)
        found = [describe(source, suspicious, match) for match in matches]
    return Passages(each.in_text(suspicious.text) for each in found)
