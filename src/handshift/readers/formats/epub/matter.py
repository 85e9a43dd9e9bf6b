"""Which of an EPUB's pages are front or back matter.

EPUB 3 can say so outright. Older books are judged by a page's file name and its title in the table
of contents, and then only at either end of the book, as a chapter may have any title.
"""

import posixpath
import re

from handshift.readers.formats.epub.book import Book
from handshift.readers.layout import divisions
from handshift.readers.source.markup import Element

_MATTER = (
    r"(?:front|back|rear) ?matter|cover(?: ?page)?|(?:half ?)?title ?page|half ?title|toc|lo[it]"
    r"|(?:table of )?contents|(?:list of )?illustrations|(?:un)?copyright(?: ?page)?|imprint"
    r"|colophon|dedication|epigraph|acknowledge?ments?|foreword|preface|afterword|glossary"
    r"|bibliography|index|(?:foot|end|rear)?notes|appendix|errata|credits|newsletter"
    r"|about ?the ?(?:authors?|publisher|book|translator)|also ?by.*|other ?books.*|praise ?for.*"
    r"|(?:transcriber|translator|editor|publisher)['’]?s ?(?:notes?|preface|introduction)"
    r"|impressum|inhalt(?:sverzeichnis)?|table des matières|[íi]ndice|содержание"
)
_NAMED = re.compile(rf"[\W\d_]*(?:{_MATTER})[\W\d_]*")
# Converters call the whole book index.html, and a short story title.html.
_AMBIGUOUS_FILES = ("index", "notes")
_STARTS = {"text", "bodymatter"}
_NARRATIVE = {"prologue", "epilogue", "chapter"}


def main_pages(book: Book) -> list[str]:
    pages = book.spine
    # Publishers let a book open at its first chapter, past a prologue that is part of the story.
    first = next((n for n, page in enumerate(pages) if _STARTS & _landmarks(book, page)), 0)
    pages = [page for n, page in enumerate(pages) if n >= first or _is_chapter(book, page)]
    matter: list[bool] = []
    for page in pages:
        # A page that the contents do not list carries on the one before it, within back matter.
        carried = bool(matter) and matter[-1] and False in matter and page not in book.openings
        matter.append(_is_named_as_matter(book, page) or (carried and bool(book.openings)))
    if all(matter):
        return pages
    chapters = [n for n, page in enumerate(pages) if _is_chapter(book, page)]
    if len(chapters) < 2:
        return [page for n, page in enumerate(pages) if not _is_left_out(book, page, matter, n)]
    inside = range(chapters[0], chapters[-1] + 1)
    return [page for n, page in enumerate(pages) if n in inside or not matter[n]]


def is_marked_as_matter(root: Element) -> bool:
    body = root.find("body")
    if body is None:
        return False
    sections = [child for child in body if len(child) or child.text]
    holders = [body, *sections] if len(sections) == 1 else [body]
    kinds = {
        kind.removeprefix("doc-")
        for holder in holders
        for kind in f"{holder.get('epub:type', '')} {holder.get('role', '')}".split()
    }
    if kinds & _NARRATIVE or "bodymatter" in kinds:
        return False
    return any(_NAMED.fullmatch(kind.replace("-", " ")) for kind in kinds)


def _is_left_out(book: Book, page: str, matter: list[bool], place: int) -> bool:
    return matter[place] and (_is_named_as_matter(book, page) or all(matter[place:]))


def _landmarks(book: Book, page: str) -> set[str]:
    return book.landmarks.get(page, set())


def _titles(book: Book, page: str) -> list[str]:
    return [each.title for place in book.openings.get(page, {}).values() for each in place]


def _is_chapter(book: Book, page: str) -> bool:
    labels = map(divisions.label_of, _titles(book, page))
    return any(label and label.kind != "section" for label in labels)


def _is_named_as_matter(book: Book, page: str) -> bool:
    if _STARTS & _landmarks(book, page) and not _titles(book, page):
        return False
    if titles := _titles(book, page):
        if all(_NAMED.fullmatch(title.lower()) for title in titles):
            return True
        if len(titles) > 1 or _is_chapter(book, page):
            return False
    stem = posixpath.splitext(posixpath.basename(page))[0]
    names = [*_landmarks(book, page), *([] if stem.startswith(_AMBIGUOUS_FILES) else [stem])]
    return any(_NAMED.fullmatch(re.sub("[-_]", " ", name)) for name in names)
