"""`find_facts`: what a file shows of its making, for a person to check."""

from handshift.api.documents import Text, Texts, as_document, as_documents
from handshift.facts.citations import check_citations
from handshift.facts.result import Facts
from handshift.facts.revisions import revisers


def find_facts(document: Text, *, drafts: Texts = ()) -> Facts:
    """Sum a document's tracked changes and comments, check its citations, and trace its drafts.

    Nothing is looked up, and nothing is scored.

    Args:
        document: The final text.
        drafts: Its earlier versions, first to last, unless the numbers in their names or the times
            at which they were saved give an order. The document's own file is no draft.

    Example:
        >>> essay = handshift.read("examples/essays/kings.txt")
        >>> facts = handshift.find_facts(essay, drafts=essay.text)
        >>> facts.drafts[0].share, facts.arrivals
        (1.0, ())
    """
    final = as_document(document)
    earlier = [each for each in as_documents(drafts) if not (each.file and each == final)]
    history = None
    if earlier:
        from handshift.facts.drafts import draft_history, in_order

        history = draft_history(final, *in_order(earlier))
    return Facts(final, revisers(final), check_citations(final), history)
