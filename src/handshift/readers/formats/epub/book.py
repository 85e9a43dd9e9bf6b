"""What an EPUB's package document and its table of contents say about the pages."""

from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from handshift.readers.formats.bylines import epub_properties
from handshift.readers.formats.html.parsing import parse
from handshift.readers.layout.drafts import Opening
from handshift.readers.source.decoding import decode
from handshift.readers.source.limits import UnreadableError, damaged
from handshift.readers.source.markup import Element, text_in
from handshift.readers.source.package import Package, resolve


class Book:
    """`openings` has the sections that start in each page, by the id where they start, or "".

    `landmarks` has the pages that are named as the cover, the index, the start of the text, etc.
    `spine` has those of `pages` that are read in turn.
    """

    def __init__(self, package: Package) -> None:
        container = package.part("META-INF/container.xml")
        pointer = None if container is None else container.find(".//{*}rootfile")
        name = "" if pointer is None else resolve("", pointer.get("full-path", ""))
        root = package.part(name)
        if root is None:
            raise damaged(".epub")
        self.properties = epub_properties(root)
        items = {item.get("id"): item for item in root.iterfind("{*}manifest//{*}item")}
        listed = [
            (resolve(name, item.get("href", "")), reference.get("linear") != "no")
            for reference in root.iterfind("{*}spine/{*}itemref")
            if (item := items.get(reference.get("idref"))) is not None
            and any(kind in item.get("media-type", "html") for kind in ("html", "svg"))
        ]
        self.pages = list(dict.fromkeys(page for page, _ in listed))
        self.spine = list(dict.fromkeys(page for page, is_linear in listed if is_linear))
        self.openings: dict[str, dict[str, list[Opening]]] = {}
        self.landmarks: dict[str, set[str]] = {}
        for reference in root.iterfind("{*}guide/{*}reference"):
            self._add_landmark(name, reference.get("href", ""), reference.get("type", ""))
        for item in items.values():
            if "nav" in item.get("properties", "").split():
                self._read_navigation(package, resolve(name, item.get("href", "")))
        for item in items.values():
            if not self.openings and item.get("media-type") == "application/x-dtbncx+xml":
                self._read_ncx(package, resolve(name, item.get("href", "")))

    def _add_landmark(self, base: str, address: str, kinds: str) -> None:
        # One that points into the middle of a page says nothing about the rest of it.
        if "#" not in address or kinds in ("text", "bodymatter"):
            self.landmarks.setdefault(resolve(base, address), set()).update(kinds.lower().split())

    def _add_entry(self, base: str, address: str, title: str, level: int) -> None:
        page = self.openings.setdefault(resolve(base, address), {})
        place = unquote(address.partition("#")[2])
        page.setdefault(place, []).append(Opening(" ".join(title.split()), level))

    def _read_navigation(self, package: Package, name: str) -> None:
        content = package.content(name)
        root = parse(decode(content)) if content else None
        self.landmarks.setdefault(name, set()).add("toc")
        for listing in () if root is None else root.iter("nav"):
            kinds = listing.get("epub:type", "").split()
            for link in listing.iter("a"):
                if "toc" in kinds:
                    self._add_entry(name, link.get("href", ""), text_in(link), _depth(link, "li"))
                elif "landmarks" in kinds:
                    self._add_landmark(name, link.get("href", ""), link.get("epub:type", ""))

    def _read_ncx(self, package: Package, name: str) -> None:
        """EPUB 2's table of contents. If it is damaged, the headings will do."""
        with suppress(UnreadableError):
            for point in _points(package.part(name)):
                target = point.find("{*}content")
                if target is not None:
                    title = point.findtext("{*}navLabel/{*}text") or ""
                    level = _depth(point, "{*}navPoint") + 1
                    self._add_entry(name, target.get("src", ""), title, level)


def _points(root: Element | None) -> Iterator[Element]:
    return iter(()) if root is None else root.iter("{*}navPoint")


def _depth(element: Element, tag: str) -> int:
    return sum(1 for _ in element.iterancestors(tag))
