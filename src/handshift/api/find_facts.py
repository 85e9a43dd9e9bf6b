"""`find_facts`: what a file shows of its making, for a person to check."""

from collections.abc import Iterable

from handshift.api.documents import as_document
from handshift.facts.citations import check_citations
from handshift.facts.result import Facts
from handshift.facts.revisions import revisers
from handshift.text.document import Document


def find_facts(
    document: Document | str, *, drafts: Document | str | Iterable[Document | str] = ()
) -> Facts:
    """Sum a document's tracked changes and comments, check its citations, and trace its drafts.

    `document` is the final text; a string is the text itself, not a path. `drafts` are its earlier
    versions, first to last, unless the numbers in their names or the times at which they were saved
    give an order. The document's own file is no draft. Nothing is looked up, and nothing is scored.
    """
    final = as_document(document)
    given = map(as_document, [drafts] if isinstance(drafts, Document | str) else drafts)
    earlier = [each for each in given if not (each.file and each == final)]
    history = None
    if earlier:
        from handshift.facts.drafts import draft_history, in_order

        history = draft_history(final, *in_order(earlier))
    return Facts(final, revisers(final), check_citations(final), history)
