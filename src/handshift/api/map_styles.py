"""`map_styles`: how the texts of a corpus, or the sections of a book, lie to each other."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePath

import numpy as np

from handshift.api.documents import Text, Texts, as_document, each_text
from handshift.errors import HandshiftError
from handshift.parallel.threads import one_thread
from handshift.readers.frequency_tables import is_frequency_table, read_frequency_table
from handshift.style.answer import listed_sections
from handshift.style.book_text import BookText, read_book
from handshift.style.maps.mapping import draw_map, draw_table
from handshift.style.maps.result import MappedText, MapSettings, Measure, StyleMap
from handshift.text.document import Document

DEFAULT_WORDS = 500
FEWEST_TEXTS, MOST_TEXTS = 3, 500
SHORTEST_TEXT = 200


def map_styles(
    texts: Texts | Mapping[str, Text],
    *,
    words: int = DEFAULT_WORDS,
    measure: Measure = "cosine",
    culling: float = 0,
    characters: int | None = None,
) -> StyleMap:
    """Map the distances between several texts, or one text's sections, with trees and components.

    Args:
        texts: The texts, or the `Path` of one of stylo's tables of frequencies. A text is called by
            its key in a mapping, or else after its file. A name such as `Austen_Emma` gives its
            author.
        words: How many of the most frequent words the Deltas use.
        measure: The distance behind the trees: `cosine`, `burrows` or `model`.
        culling: Keep only words that are in at least so many per cent of the texts.
        characters: Count character n-grams of this size in place of words.

    Example:
        >>> found = handshift.map_styles(Path("examples/authors"))
        >>> len(found.texts), len(found.records("distances"))
        (7, 21)
    """
    settings = MapSettings(words, measure, culling, characters)
    if isinstance(texts, os.PathLike) and is_frequency_table(Path(texts)):
        return map_table(Path(texts), settings)
    if isinstance(texts, Document | str) or (
        isinstance(texts, os.PathLike) and not Path(texts).is_dir()
    ):
        return map_sections(as_document(texts), settings)
    named = (
        texts.items() if isinstance(texts, Mapping) else ((None, text) for text in each_text(texts))
    )
    books = []
    for number, (name, text) in enumerate(named, 1):
        check_count(number)
        document = as_document(text)
        books.append((name or document.file or f"Text {number}", read_book(document)))
    names = [name for name, _ in books]
    labels = names if isinstance(texts, Mapping) else file_labels(names)
    return map_books(zip(labels, (book for _, book in books), strict=True), settings)


def check_count(count: int) -> None:
    if count > MOST_TEXTS:
        raise HandshiftError(f"A map takes at most {MOST_TEXTS} texts or sections. Give fewer.")


def file_labels(files: list[str]) -> list[str]:
    """Each file's name without its extension, or its whole path if two would be alike."""
    stems = Counter(PurePath(file).stem for file in files)
    return [stem if stems[stem := PurePath(file).stem] == 1 else file for file in files]


@one_thread
def map_table(path: Path, settings: MapSettings, encoding: str | None = None) -> StyleMap:
    if settings.characters or settings.measure == "model":
        raise HandshiftError(
            f"{path}: is a table, and the model and character n-grams need the texts themselves. "
            "Give those, or leave out the option."
        )
    table = read_frequency_table(path, encoding)
    check_count(len(table.texts))
    if len(table.texts) < FEWEST_TEXTS:
        raise HandshiftError(
            f"{path}: has {len(table.texts)} text(s), and a map needs {FEWEST_TEXTS}. Add texts."
        )
    seen = Counter[str]()
    texts = [MappedText(_numbered(name, seen), _author(name), None) for name in table.texts]
    return draw_table(texts, table.words, table.frequencies, settings)


def map_sections(document: Document, settings: MapSettings) -> StyleMap:
    sections = listed_sections(document)
    if len(sections) < FEWEST_TEXTS:
        raise HandshiftError(
            f"{document.file or 'The text'}: has {len(sections)} chapter(s) or scene(s), and a map "
            f"needs {FEWEST_TEXTS}. Give several texts, or see its headings with `handshift read`."
        )
    check_count(len(sections))
    book = read_book(document)
    starts = [document.paragraphs[place].start for place in book.places]

    def parts() -> Iterator[tuple[str, BookText]]:
        for number, (section, within) in enumerate(sections, 1):
            first, stop = np.searchsorted(starts, [section.start, section.end])
            bounds = book.tokens.bounds[first : stop + 1]
            ids = book.tokens.ids[bounds[0] : bounds[-1]]
            name = ", ".join(filter(None, (within, section.title or f"Passage {number}")))
            yield (
                name,
                replace(book, tokens=replace(book.tokens, ids=ids, bounds=bounds - bounds[0])),
            )

    return map_books(parts(), settings, has_authors=False)


@one_thread
def map_books(
    books: Iterable[tuple[str, BookText]], settings: MapSettings, has_authors: bool = True
) -> StyleMap:
    texts, seen, short = {}, Counter[str](), []
    for name, book in books:
        unique = _numbered(name, seen)
        if book.words < SHORTEST_TEXT:
            short.append(unique)
        else:
            texts[MappedText(unique, _author(name) if has_authors else None, book.words)] = book
    notes = [f"Left out, with under {SHORTEST_TEXT} words: {'; '.join(short)}."] if short else []
    if len(texts) < FEWEST_TEXTS:
        raise HandshiftError(
            f"A map needs {FEWEST_TEXTS} texts of at least {SHORTEST_TEXT} words, and was given "
            f"{len(texts)}. Add texts, or give one book to map its chapters."
        )
    return draw_map(texts, settings, notes)


def _numbered(name: str, seen: Counter[str]) -> str:
    seen[name] += 1
    return name if seen[name] == 1 else f"{name} ({seen[name]})"


def _author(name: str) -> str | None:
    author, underscore, _ = PurePath(name).name.partition("_")
    return author if author and underscore else None
