"""OpenDocument text, read as it would print with every tracked change accepted."""

from collections.abc import Iterator
from itertools import islice

from handshift.readers.formats.collector import Collector, Layout
from handshift.readers.formats.looks import Look
from handshift.readers.formats.odt.revisions import comment, tracked_changes
from handshift.readers.formats.odt.styles import Styles
from handshift.readers.formats.pictures import Loader, from_base64, loader
from handshift.readers.formats.properties import writer_properties
from handshift.readers.formats.style_names import role_of_field
from handshift.readers.layout.drafts import DraftRevision, Extraction
from handshift.readers.source.identification import password_protected
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.markup import Element, attributes, local_name
from handshift.readers.source.package import Package, resolve

_SKIPPED = frozenset(
    "tracked-changes ruby-text desc number script forms "  # noqa: SIM905
    "table-of-content-source bibliography-source note-citation covered-table-cell object "
    "soft-page-break bookmark bookmark-start bookmark-end".split()
)
_SHAPES = frozenset(
    "frame custom-shape rect ellipse circle line polyline polygon regular-polygon path connector "  # noqa: SIM905
    "caption measure g".split()
)
_MARGINS = ("header", "footer")
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SECTION_ROLES = {
    "bibliography": "reference",
    **dict.fromkeys(("table-of-content", "illustration-index", "table-index"), "contents"),
    **dict.fromkeys(("alphabetical-index", "object-index", "user-index"), "contents"),
}
_REVISION_MARKS = ("change", "change-start", "change-end", "annotation", "annotation-end")
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
_SPACES = str.maketrans("\n\r\t", "   ")


def extract(data: bytes) -> Extraction:
    package = Package(data, ".odt")
    manifest = package.part("META-INF/manifest.xml")
    encrypted = manifest is not None and manifest.find(".//{*}encryption-data") is not None
    if encrypted or "encrypted-package" in package:
        raise password_protected()
    content = package.part("content.xml")
    text = None if content is None else content.find("{*}body/{*}text")
    if content is None or text is None:
        raise UnreadableError("no text document is inside it. Open it and save it as .odt.")
    shared, collector, picture = package.part("styles.xml"), Collector(), loader(data, ".odt")
    styles = Styles(shared, content)
    _Reader(collector, styles, text, picture).read(text, Look().updated(styles.page), Layout())
    if shared is not None and (margins := list(_margins(shared, content))):
        styles = Styles(None, shared)  # Their automatic styles may have the names of the text's.
        for margin in margins:
            with collector.story() as drafts:
                _Reader(collector, styles, margin, picture).read(
                    margin, Look(ground=None), Layout()
                )
            collector.add_margin(drafts)
    return collector.finish()._replace(properties=writer_properties(package))


def _margins(shared: Element, content: Element) -> Iterator[Element]:
    """The headers and footers of the page styles in use."""
    masters = {attributes(each).get("name"): each for each in shared.iter("{*}master-page")}
    styles = (
        attributes(each) for root in (content, shared) for each in root.iterfind("*/{*}style")
    )
    used = {"Standard", *islice(masters, 1), *(each.get("master-page-name") for each in styles)}
    used |= {attributes(masters[name]).get("next-style-name") for name in used & masters.keys()}
    for each in (each for name in masters if name in used for each in masters[name]):
        if local_name(each.tag).startswith(_MARGINS) and attributes(each).get("display") != "false":
            yield each


class _Reader:
    def __init__(
        self, collector: Collector, styles: Styles, text: Element, picture: Loader
    ) -> None:
        self.collector = collector
        self._styles = styles
        self._picture = picture
        shapes = text.iter(*(f"{{*}}{each}" for each in _SHAPES))
        self._is_layered = len(list(islice(shapes, 2))) > 1
        # Some programs leave deleted text in place between two marks.
        self._deletions = {
            attributes(region).get("id")
            for region in text.iter("{*}changed-region")
            if region.find("{*}deletion") is not None
        }
        self._deleting = False
        self._unplaced = tracked_changes(text)
        self._open: dict[str, DraftRevision] = {}
        self._deleted: list[str] = []

    def read(self, parent: Element, look: Look, layout: Layout, inline: bool = False) -> None:
        if inline and parent.text:
            self._write(parent.text.translate(_SPACES), look)
        for element in parent:
            tag = local_name(element.tag)
            if tag in _CHARACTERS:
                self._write(_CHARACTERS[tag], look)
            elif tag in _REVISION_MARKS:
                self._revision(element, tag)
            elif tag not in _SKIPPED:
                self._element(element, tag, look, layout, inline)
            if inline and element.tail:
                self._write(element.tail.translate(_SPACES), look)

    def _write(self, text: str, look: Look) -> None:
        if self._deleting:
            self._deleted.append(text)
        else:
            self.collector.write(text, look)

    def _revision(self, mark: Element, tag: str) -> None:
        about = attributes(mark)
        name = about.get("change-id") or about.get("name", "")
        if tag != "change" and name in self._deletions:
            self._deleting = tag == "change-start"
        if not tag.endswith("-end"):
            if revision := comment(mark) if tag == "annotation" else self._unplaced.pop(name, None):
                self._open[name] = revision
                self.collector.start_revision(revision)
        elif revision := self._open.pop(name, None):
            self.collector.end_revision(revision)
            if name in self._deletions:
                revision.text, self._deleted = revision.text or "".join(self._deleted), []

    def _element(
        self, element: Element, tag: str, look: Look, layout: Layout, inline: bool
    ) -> None:
        about = attributes(element)
        family = "graphic" if tag in _SHAPES else _FAMILIES.get(tag, tag)
        found = self._styles.named(family, about.get("style-name", ""))
        if tag in _SHAPES:  # One with no fill of its own may lie on another.
            look = Look(hidden=look.hidden, ground=None if self._is_layered else look.ground)
        look = look.updated(found)
        if "scale" in found:
            look = look._replace(size=(look.size or 12) * found["scale"])
        if about.get("display") == "none" or _is_hidden_field(tag, about):
            look = look._replace(hidden=True)
        if tag in ("p", "h"):
            hiding = element.iterchildren("{*}hidden-paragraph")
            if any(attributes(each).get("is-hidden") == "true" for each in hiding):
                look = look._replace(hidden=True)
            self.read(element, look, layout, inline=True)
            role = "heading" if tag == "h" else found.get("role")
            role = role if role == "heading" else layout.role or role
            indent = found.get("left", 0) + min(found.get("first", 0), 0)
            outline = about.get("outline-level", "")
            level = int(outline) if outline in tuple("123456789") else found.get("level", 0)
            if self._deleting:
                self._deleted.append(" ")
            else:
                centred = found.get("centred", False)
                self.collector.end_paragraph(Layout(role, indent, centred, layout.listed, level))
        elif tag == "table-row":
            cells = []
            for cell in element:
                with self.collector.story() as drafts:
                    self._element(cell, "table-cell", look, Layout(), False)
                cells.append(drafts)
            self.collector.add_row(cells)
        elif tag == "note":
            with self.collector.story() as drafts:
                self.read(element, Look().updated(self._styles.page), Layout())
            self.collector.add_aside(drafts, "note")
        elif tag == "placeholder":
            with self.collector.story() as drafts:
                self.read(element, look, Layout(), inline=True)
            self.collector.add_aside(drafts, "boilerplate")
        elif tag == "image":
            if not look.hidden and not _has_substitute(element):
                self.collector.add_picture(self._image(element, about.get("href", "")))
        elif tag in _SHAPES:
            with self.collector.story() as drafts:
                self.read(element, look, Layout())
            self.collector.add_box(drafts)
        else:
            role = _SECTION_ROLES.get(tag) or role_of_field(about.get("name", "")) or layout.role
            listed = layout.listed or tag in ("list", "numbered-paragraph")
            self.read(element, look, Layout(role, listed=listed), inline)

    def _image(self, image: Element, address: str) -> bytes | None:
        if not address:
            return from_base64(image.findtext("{*}binary-data") or "")
        is_linked = ":" in address or address.startswith(("../", "/"))
        return None if is_linked else self._picture(resolve("", address))


def _has_substitute(image: Element) -> bool:
    """A frame may hold one picture in several formats. The last is the commonest."""
    return next(image.itersiblings("{*}image"), None) is not None


def _is_hidden_field(tag: str, about: dict[str, str]) -> bool:
    return tag == "hidden-text" and about.get("is-hidden") != "false"
