"""`find_reuse`: the passages of a document that come from its possible sources."""

from collections.abc import Iterable

from handshift.parallel.threads import one_thread
from handshift.reuse.documents import assemble, prepare_document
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
) -> Reuse:
    """The passages of `document` that come from `sources`.

    Reference lists, tables of contents, running headers and boilerplate are left out on both sides
    unless `everything` is set. `across_languages` also finds translated passages.
    """
    prepared = prepare_document(document, everything=everything)
    search = locate_in_any_language if across_languages else locate
    found = [
        (source, match)
        for source in sources
        for match in search(prepare_document(source, everything=everything), prepared)
    ]
    return assemble(document, found, everything=everything)
