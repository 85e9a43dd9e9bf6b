"""Word documents, read as they would print with every tracked change accepted."""

from email import message_from_bytes
from functools import partial

from handshift.readers.formats import html, plain, rtf
from handshift.readers.formats.collector import Collector
from handshift.readers.formats.docx.relationships import Relationships
from handshift.readers.formats.docx.stories import Parts, StoryReader
from handshift.readers.formats.docx.styles import Styles, page_look
from handshift.readers.formats.properties import word_properties
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source.decoding import check_encoding
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.markup import attributes, local_name
from handshift.readers.source.package import Package

_NOT_READ = "Part of it is another file, which was not read. Open it in Word and save it again."


def extract(data: bytes) -> Extraction:
    package = Package(data, ".docx")
    top = Relationships(package, "")
    properties = word_properties(
        package,
        top.name_of("core-properties") or "docProps/core.xml",
        top.name_of("extended-properties") or "docProps/app.xml",
    )
    return _read(package)._replace(properties=properties)


def _read(package: Package) -> Extraction:
    main = Relationships(package, "").name_of("officeDocument") or "word/document.xml"
    root = package.part(main)
    if root is None or local_name(root.tag) != "document":
        raise UnreadableError("no Word document is inside it. Open it and save it as .docx.")
    related = Relationships(package, main)
    notes = {
        (local_name(note.tag), attributes(note).get("id", "")): note
        for part in map(related.part, ("footnotes", "endnotes"))
        for note in (() if part is None else part)
    }
    parts = Parts(Styles(related.part("styles")), notes, partial(_embedded, package, related))
    collector = Collector()
    StoryReader(collector, parts).read(root, page_look(root))
    return collector.finish()


def _embedded(package: Package, related: Relationships, identifier: str) -> Extraction:
    """A file that Word shows in place. Web sites that export docx often hold the essay in one."""
    name = related.target(identifier)
    content = package.content(name)
    if not content:
        return Extraction([], warnings=[_NOT_READ])
    opening = content[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if content.startswith(b"PK\x03\x04"):
        return _read(Package(content, ".docx", inside=package))
    if opening.startswith(b"{\\rtf"):
        return rtf.extract(content)
    if name.endswith((".mht", ".mhtml")) or opening.startswith(b"mime-version:"):
        return _web_archive(content)
    if name.endswith((".htm", ".html", ".xhtml")) or b"<html" in opening:
        return html.extract(content)
    if opening.startswith(b"<"):
        is_xml = opening.startswith(b"<?xml")
        return Extraction([], warnings=[_NOT_READ]) if is_xml else html.extract(content)
    return plain.extract(content)


def _web_archive(content: bytes) -> Extraction:
    for part in message_from_bytes(content.lstrip()).walk():
        page = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(page, bytes):
            try:
                return html.extract(page, check_encoding(part.get_content_charset()))
            except ValueError:
                break
    return Extraction([], warnings=[_NOT_READ])
