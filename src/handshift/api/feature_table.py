"""`feature_table`: the paper's features for each paragraph."""

from handshift.api.documents import as_document
from handshift.parallel.threads import one_thread
from handshift.style.represent.feature_table import FeatureTable, tabulate_features
from handshift.text.document import Document


@one_thread
def feature_table(
    document_or_text: Document | str, *, standardised: bool = True, everything: bool = False
) -> FeatureTable:
    """Brooke and Hirst's features, standardised over the document's tokens or as plain means.

    A paragraph with no English words of the author's own has no row.
    """
    return tabulate_features(as_document(document_or_text), standardised, everything)
