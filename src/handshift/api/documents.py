"""What the public functions take as a document."""

from handshift.text.document import Document


def as_document(document_or_text: Document | str) -> Document:
    if isinstance(document_or_text, Document):
        return document_or_text
    if not isinstance(document_or_text, str):
        raise TypeError("expected a Document or its text; for a file, call handshift.read(path)")
    from handshift.readers import read_text

    return read_text(document_or_text)
