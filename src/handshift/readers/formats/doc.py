"""Word's files from before 2007, by way of the docx that LibreOffice makes of them."""

from dataclasses import replace

from handshift.readers.formats import docx
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source import limits, office
from handshift.readers.source.limits import UnreadableError

_OLD = "an old Word file (.doc)"


def extract(data: bytes) -> Extraction:
    if "WordDocument".encode("utf-16-le") not in data:
        raise UnreadableError("a damaged old Word file, or another program’s. Save it as .docx.")
    if (program := office.find_program()) is None:
        raise UnreadableError(
            f"{_OLD}. Save it as .docx, or install LibreOffice, which is free, and try again."
        )
    try:
        converted = office.as_docx(program, data, limits.CONVERSION_SECONDS)
    except office.ConversionError as error:
        raise UnreadableError(f"{_OLD} that LibreOffice {error}. Save it as .docx.") from error
    extraction = docx.extract(converted)
    # LibreOffice names itself as the program that made the file.
    properties = extraction.properties and replace(extraction.properties, application=None)
    return extraction._replace(properties=properties)
