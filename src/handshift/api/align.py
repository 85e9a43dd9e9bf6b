"""`align`: the passages of one plain text that come from another."""

from handshift.parallel.threads import one_thread
from handshift.reuse.locate.alignment import describe, locate, locate_in_any_language
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.parallels.options import check_parallels
from handshift.reuse.result import Passage


@one_thread
def align(
    source_text: str,
    suspicious_text: str,
    *,
    across_languages: bool = False,
    reworded: bool = True,
    parallels: bool = False,
    min_score: float | None = None,
) -> list[Passage]:
    """The reused passages, in the order of the suspicious text, each with its comparison.

    `across_languages` also finds translated passages, and needs the `multilingual` extra.
    `reworded=False` leaves out the passages that match in meaning only. `parallels` looks for
    short and loose parallels instead, each with a `score` of at least `min_score`, or of 10.
    """
    check_parallels(parallels, min_score, across_languages)
    source, suspicious = Prepared(source_text), Prepared(suspicious_text)
    if parallels:
        from handshift.reuse.parallels.ranking import align_parallels

        return align_parallels(source, suspicious, min_score, by_meaning=reworded)
    search = locate_in_any_language if across_languages else locate
    matches = search(source, suspicious, reworded=reworded)
    return [describe(source, suspicious, match) for match in matches]
