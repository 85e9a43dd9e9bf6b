"""Naming the hands along a book after candidates whose other works are known."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from handshift.api.documents import Texts, as_documents, measured
from handshift.errors import HandshiftError, OptionError
from handshift.parallel.threads import one_thread
from handshift.style.books.analysis import analyse_book
from handshift.style.books.candidates import FEWEST_WORDS, shared_share
from handshift.style.books.text import BookText, read_book
from handshift.style.result import Authorship
from handshift.style.settings import Settings
from handshift.text.document import Document

#: Two texts that share this much of their wording are not independent evidence.
_MOST_SHARED = 0.1


class Work(NamedTuple):
    name: str
    text: BookText


def read_works(
    candidates: Mapping[str, Texts],
) -> dict[str, list[Work]]:
    if not candidates:
        raise OptionError("give at least one candidate")
    return {name: measured(texts, _works, name) for name, texts in candidates.items()}


def _works(texts: Texts | None, name: str) -> list[Work]:
    return [Work(each.file or f"A text by {name}", read_book(each)) for each in as_documents(texts)]


@one_thread
def name_hands(
    document: Document, works: Mapping[str, Sequence[Work]], settings: Settings
) -> Authorship:
    book = read_book(document, settings.everything)
    usable, notes = {}, []
    for name, own in works.items():
        kept = []
        for work in own:
            if work.text.language != book.language:
                notes.append(f"{work.name} was left out: it is in another language.")
            elif shared_share(work.text.tokens, book.tokens) > _MOST_SHARED:
                notes.append(f"{work.name} was left out: it shares passages with the text itself.")
            else:
                kept.append(work.text)
        if (words := sum(each.words for each in kept)) < FEWEST_WORDS:
            raise HandshiftError(
                f"{name}: has {words:,} usable words, and a candidate needs {FEWEST_WORDS:,}. "
                + " ".join([*notes, "Add works, or leave the candidate out."])
            )
        usable[name] = [each.tokens for each in kept]
    result = analyse_book(document, book, settings, usable)
    return replace(result, notes=(*result.notes, *notes))
