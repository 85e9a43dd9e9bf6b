"""`find_reuse`: the passages of a document that come from its possible sources."""

from collections.abc import Iterable

from handshift.parallel.threads import one_thread
from handshift.reuse.documents import assemble, prepare_document
from handshift.reuse.exclusions import is_excluded
from handshift.reuse.locate.alignment import locate, locate_in_any_language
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

    Reference lists, tables of contents, running headers and boilerplate are left out on both sides
    unless `everything` is set. `across_languages` also finds translated passages, and
    `reworded=False` leaves out those that match in meaning only. Passages of under `min_words`
    words are left out too, and so are sources whose name or folder fits one of `exclude_sources`.
    """
    patterns = [exclude_sources] if isinstance(exclude_sources, str) else list(exclude_sources)
    prepared = prepare_document(document, everything=everything)
    search = locate_in_any_language if across_languages else locate
    found = [
        (source, match)
        for source in sources
        if not is_excluded(source.file or "", patterns)
        for match in search(
            prepare_document(source, everything=everything), prepared, reworded=reworded
        )
    ]
    return assemble(document, found, everything=everything, min_words=min_words)
