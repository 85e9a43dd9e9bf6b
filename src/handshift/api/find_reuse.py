"""`find_reuse`: the passages of a document that come from its possible sources."""

from collections.abc import Iterable
from functools import partial

from handshift.parallel.threads import one_thread
from handshift.reuse.documents import assemble
from handshift.reuse.exclusions import is_excluded
from handshift.reuse.locate.alignment import locate, locate_in_any_language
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
) -> Reuse:
    """The passages of `document` that come from `sources`.

    Every word is searched. Matching references, tables of contents, running headers and
    boilerplate are listed in `excused` and do not count, unless `everything` is set; running prose
    counts whatever its role. `across_languages` also finds translated passages, and
    `reworded=False` leaves out those that match in meaning only. Passages of under `min_words`
    words are left out too, and so are sources whose name or folder fits one of `exclude_sources`.
    """
    patterns = [exclude_sources] if isinstance(exclude_sources, str) else list(exclude_sources)
    essay = Searchable(document, everything=everything)
    search = partial(locate_in_any_language if across_languages else locate, reworded=reworded)
    located = (
        (each, locate_apart_from_paratext(Searchable(each, everything=everything), essay, search))
        for each in sources
        if not is_excluded(each.file or "", patterns)
    )
    return assemble(essay, [(source, found) for source, found in located if any(found)], min_words)
