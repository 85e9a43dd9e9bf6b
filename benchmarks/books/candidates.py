"""Naming the hands of a book after candidates of its own period, with and without its writers."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import cache
from itertools import pairwise, product
from random import Random

import numpy as np

from benchmarks.books.texts import CORPORA, Made, Novel, guest_for, novels
from benchmarks.books.weights import weights_without
from benchmarks.parts import BOOKS, Broken, Findings, Independence, Table, part
from handshift.readers import read_text
from handshift.style.books.analysis import analyse_book
from handshift.style.books.candidates import NONE_OF_THESE
from handshift.style.books.text import BookText, read_book
from handshift.style.settings import Settings
from handshift.text.document import Document

HOST_WORDS, GUEST_WORDS, KNOWN_WORDS, MOST_CANDIDATES = 12_000, 6_000, 10_000, 4
MOST_NAMED = 0.1
_ABSENT, _RIGHT = "Writer absent, anyone named", "Both present, words rightly named"
_SPLIT, _WRONG = "Writer present, text split", "And wrongly"
_GUEST = "Guest absent, the guest's words named"
_DENIED = "And given to none of the candidates"
_MEASURES = _ABSENT, _SPLIT, _RIGHT, _WRONG, _DENIED, _GUEST


@part("book-candidates", Independence.DEVELOPMENT, BOOKS)
def candidates() -> Findings:
    """Naming the hands of a book.

    There are two to four `dev` authors of one corpus as candidates, with 10,000 words from each of
    up to two other works. A text has 12,000 words by its writer and, in the last four columns,
    6,000 more by a guest. The second table has the confidences of all these texts, with the shipped
    weights, and counts an undecided part as right if it is nearest to its writer.
    """
    rows, placements = [], []
    for (kind, corpora), weights in product(CORPORA.items(), (nullcontext, weights_without)):
        found = defaultdict(list)
        for corpus in corpora:
            with weights(corpus):
                for measure, value in _trials(corpus, placements if weights is nullcontext else []):
                    found[measure].append(value)
        label = kind + ", left out" * (weights is weights_without)
        rows.append([label, len(found[_ABSENT]), *(f"{np.mean(found[m]):.0%}" for m in _MEASURES)])
        if np.mean(found[_ABSENT]) > MOST_NAMED:
            yield Broken(f"{label}: someone is named for over {MOST_NAMED:.0%} of absent writers.")
    yield Table(["Kind", "Texts", *_MEASURES], rows)
    confidence, words, is_right = np.array(placements, float).T
    bands = {
        (low, high): words * (low < confidence) * (confidence <= high)
        for low, high in pairwise((0, 0.5, 0.8, 0.95, 1))
    }
    yield Table(
        ["Confidence", "Share of words", "Mean confidence", "Right"],
        [
            [f"{low} to {high}", f"{own.sum() / words.sum():.0%}"]
            + [f"{np.average(each, weights=own):.0%}" for each in (confidence, is_right)]
            for (low, high), own in bands.items()
            if own.any()
        ],
    )


def _trials(corpus: str, placements: list) -> Iterator[tuple[str, float]]:
    pool, draw, groups = novels(corpus), Random(0), list[int]()
    authors = sorted({each.author for each in pool})

    def named(*parts: Novel, names: list[str]) -> list[tuple[str, str, int]]:
        """Each paragraph's writer, the name that it is given, and its words."""
        works = {n: [w for w in pool if w.author == n and w not in parts][:2] for n in names}
        known = {name: [_known(each).tokens for each in own] for name, own in works.items()}
        document, book, host_words = _questioned(*parts)
        result = analyse_book(document, book, Settings(), known)
        groups.append(len(result.groups))
        words = book.tokens.words
        writers = [parts[int(end > host_words)].author for end in words.cumsum()]
        paragraphs = [result.paragraphs[place] for place in book.places]
        given = [result.groups[each.author - 1].name for each in paragraphs]
        rows = list(zip(writers, given, words, strict=True))
        for (writer, name, size), each in zip(rows, paragraphs, strict=True):
            is_right = name.endswith(writer if writer in names else NONE_OF_THESE)
            placements.append((each.confidence, size, is_right))
        return rows

    def share(rows: list[tuple[str, str, int]], is_counted: Callable[[str, str], bool]) -> float:
        return sum(n for writer, name, n in rows if is_counted(writer, name)) / sum(
            r[2] for r in rows
        )

    for host in pool if len(authors) > 2 else ():
        guest, count = guest_for(host, pool, draw, own=False), draw.randint(2, MOST_CANDIDATES)
        others = [each for each in authors if each not in (host.author, guest.author)]
        draw.shuffle(others)
        absent = named(host, names=[guest.author, *others][:count])
        yield _ABSENT, any(name in authors for _, name, _ in absent)
        if all(sum(w.author == each.author for w in pool) > 1 for each in (host, guest)):
            named(host, names=[host.author, guest.author, *others][:count])
            yield _SPLIT, groups[-1] > 1
            rows = named(host, guest, names=[host.author, guest.author, *others][:count])
            yield _RIGHT, share(rows, lambda writer, name: name == writer)
            yield (
                _WRONG,
                share(rows, lambda writer, name: name != writer and name in authors),
            )
            yield _DENIED, share(rows, lambda _, name: name == NONE_OF_THESE)
            rows = named(host, guest, names=[host.author, *others][:count])
            rows = [each for each in rows if each[0] == guest.author]
            yield _GUEST, share(rows, lambda _, name: name in authors)


@cache
def _known(work: Novel) -> BookText:
    return read_book(read_text(Made([work.part(KNOWN_WORDS, 2_000)]).text))


@cache
def _questioned(host: Novel, *guests: Novel) -> tuple[Document, BookText, int]:
    """With the number of words that are the host's."""
    parts = [host.part(HOST_WORDS, 1_000), *(each.part(GUEST_WORDS, 1_000) for each in guests)]
    document = read_text(Made(parts).text)
    book = read_book(document)
    return document, book, _questioned(host)[2] if guests else book.words
