"""Word documents, read as they would print with every tracked change accepted."""

from handshift.readers.formats import html, plain, rtf, web_archive
from handshift.readers.formats.collector import Collector
from handshift.readers.formats.docx.colours import Theme
from handshift.readers.formats.docx.relationships import Relationships
from handshift.readers.formats.docx.revisions import Comments
from handshift.readers.formats.docx.stories import Parts, StoryReader
from handshift.readers.formats.docx.styles import OFF, Styles
from handshift.readers.formats.looks import WHITE, Look
from handshift.readers.formats.pictures import Loader, loader
from handshift.readers.formats.properties import word_properties
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.markup import Element, attributes, local_name
from handshift.readers.source.package import Package

_NOT_READ = "Part of it is another file, which was not read. Open it in Word and save it again."


def extract(data: bytes) -> Extraction:
    package = Package(data, ".docx")
    top = Relationships(package, "")
    properties = word_properties(
        package,
        top.name_of("core-properties") or "docProps/core.xml",
        top.name_of("extended-properties") or "docProps/app.xml",
        "word/settings.xml",
    )
    return _read(package, loader(data, ".docx"))._replace(properties=properties)


def _read(package: Package, picture: Loader) -> Extraction:
    main = Relationships(package, "").name_of("officeDocument") or "word/document.xml"
    root = package.part(main)
    if root is None or local_name(root.tag) != "document":
        raise UnreadableError("no Word document is inside it. Open it and save it as .docx.")
    related = Relationships(package, main)
    styles = Styles(related.part("styles"), Theme(lambda: related.part("theme")))
    notes = {}
    for name in map(related.name_of, ("footnotes", "endnotes")):
        if (part := package.part(name)) is not None:
            links = Relationships(package, name)
            for note in part:
                notes[local_name(note.tag), attributes(note).get("id", "")] = note, links
    page = _page(root, styles, related)
    collector = Collector()
    parts = Parts(styles, page, notes, _embedded, picture, set(), {}, Comments(related, collector))
    StoryReader(collector, parts, related).read(root, page)
    for name in _margins(root, related):
        if (part := package.part(name)) is not None:
            with collector.story() as drafts:
                StoryReader(collector, parts, Relationships(package, name)).read_on_page(part)
            collector.add_margin(drafts)
    return collector.finish()


def _margins(root: Element, related: Relationships) -> list[str]:
    """The parts with the headers and footers that show."""
    margins = [attributes(each) for each in root.iter("{*}headerReference", "{*}footerReference")]
    kinds = {each.get("type") for each in margins}
    if "even" in kinds and not _is_on(related.part("settings"), "evenAndOddHeaders"):
        kinds.remove("even")
    if "first" in kinds and not _is_on(root, "titlePg"):
        kinds.remove("first")
    shown = (each.get("id", "") for each in margins if each.get("type") in kinds)
    return list(dict.fromkeys(map(related.target, shown)))


def _is_on(root: Element | None, switch: str) -> bool:
    found = () if root is None else root.iter("{*}" + switch)
    return any(attributes(each).get("val") not in OFF for each in found)


def _page(root: Element, styles: Styles, related: Relationships) -> Look:
    """Word shows a page's colour only if a setting says so, and other programs always do."""
    page = root.find("{*}background")
    about = {} if page is None else attributes(page)
    colour = styles.theme.colour(about, "color", "themeColor") or WHITE
    is_shown = sum(colour) > 384 or _is_on(related.part("settings"), "displayBackgroundShape")
    is_known = is_shown and (page is None or not len(page))
    return Look(ink=styles.ink, ground=colour if is_known else None)


def _embedded(related: Relationships, identifier: str) -> Extraction:
    """A file that Word shows in place. Web sites that export docx often hold the essay in one."""
    package, name = related.package, related.target(identifier)
    content = package.content(name)
    if not content:
        return Extraction([], missed=[_NOT_READ])
    opening = content[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if content.startswith(b"PK\x03\x04"):
        return _read(Package(content, ".docx", inside=package), loader(content, ".docx", package))
    if opening.startswith(b"{\\rtf"):
        return rtf.extract(content)
    if name.endswith((".mht", ".mhtml")) or opening.startswith(b"mime-version:"):
        try:
            return web_archive.extract(content)
        except UnreadableError:
            return Extraction([], missed=[_NOT_READ])
    if name.endswith((".htm", ".html", ".xhtml")) or b"<html" in opening:
        return html.extract(content)
    if opening.startswith(b"<"):
        is_xml = opening.startswith(b"<?xml")
        return Extraction([], missed=[_NOT_READ]) if is_xml else html.extract(content)
    return plain.extract(content)
