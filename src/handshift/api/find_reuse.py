"""`find_reuse`: the passages of a document that come from its possible sources."""

from collections.abc import Iterable
from functools import partial

from handshift.parallel.threads import one_thread
from handshift.reuse.documents import assemble
from handshift.reuse.exclusions import is_excluded
from handshift.reuse.locate.alignment import locate, locate_in_any_language
from handshift.reuse.parallels.options import check_parallels
from handshift.reuse.paratext import Searchable, locate_apart_from_paratext
from handshift.reuse.result import Reuse
from handshift.text.document import Document


@one_thread
def find_reuse(
    document: Document,
    sources: Iterable[Document],
    *,
    everything: bool = False,
    across_languages: bool = False,
    reworded: bool = True,
    min_words: int = 0,
    exclude_sources: Iterable[str] = (),
    parallels: bool = False,
    min_score: float | None = None,
) -> Reuse:
    """The passages of `document` that come from `sources`.

    Every word is searched. Matching references, tables of contents, running headers and
    boilerplate are listed in `excused` and do not count, unless `everything` is set; running prose
    counts whatever its role. `across_languages` also finds translated passages, and
    `reworded=False` leaves out those that match in meaning only. Passages of under `min_words`
    words are left out too, and so are sources whose name or folder fits one of `exclude_sources`.

    `parallels` looks for short and loose parallels instead, as a scholar would. Each has a `score`
    of at least `min_score`, which is 10 by default, and the result has a `ranking`.
    """
    check_parallels(parallels, min_score, across_languages)
    patterns = [exclude_sources] if isinstance(exclude_sources, str) else list(exclude_sources)
    essay = Searchable(document, everything=everything)
    searched = (
        Searchable(each, everything=everything)
        for each in sources
        if not is_excluded(each.file or "", patterns)
    )
    if parallels:
        from handshift.reuse.parallels.ranking import find_parallels

        return find_parallels(essay, searched, min_score, min_words, by_meaning=reworded)
    search = partial(locate_in_any_language if across_languages else locate, reworded=reworded)
    located = (
        (each.document, locate_apart_from_paratext(each, essay, search)) for each in searched
    )
    return assemble(essay, [(source, found) for source, found in located if any(found)], min_words)
