"""Fit each language's book space, and calibrate the method on authors that a space has not seen."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import chain, compress
from pathlib import Path

import numpy as np

from handshift.models.archive import DATA, Arrays, save_arrays, unpack_words
from handshift.style.represent import book_space
from handshift.style.represent.blocks import BLOCK, columns_of, count_blocks, habit_keys
from handshift.style.represent.book_space import DRAMA, LANGUAGES, BookSpace
from handshift.style.segment.rolling import verdict
from handshift.style.segment.rolling.verdict import ENGLISH, PLAYS, TRAINED, UNSPACED, UNTRAINED
from training.books.calibration import Searched, calibrate, search_cases
from training.books.cases import ONE, Case, Stretch, cases_of, untrained_cases
from training.books.report import print_report
from training.books.shared import ANTHOLOGY, TURNS, shared_cases, untrained_shared_cases
from training.books.space import choose_habits, fit_recogniser, fit_space
from training.books.works import Book, as_characters, read_books

FOLDS, NOVEL_BLOCKS = 3, 200


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=DATA, help="a folder")
    output = parser.parse_args().output
    searched = search_families(output)
    # Only English has whole novels and a dozen authors in a fold, so it lends them to the others.
    lent = [
        each
        for each in searched[ENGLISH]
        if each.kind in (TURNS, ANTHOLOGY) or (each.kind == ONE and each.blocks > NOVEL_BLOCKS)
    ]
    arrays = {}
    for family, cases in searched.items():
        calibration = calibrate(family, cases + lent * (family == TRAINED))
        print_report(cases, calibration)
        arrays |= {f"{family}_{k}": v for k, v in asdict(calibration).items() if k != "family"}
    save_arrays(output / verdict.WEIGHTS.name, *verdict.FORMAT, arrays)


def search_families(output: Path) -> dict[str, list[Searched]]:
    """Each family's cases. The spaces are written on the way."""
    searched = {family: list[Searched]() for family in verdict.FAMILIES}

    def add(family: str, *cases: Iterator[Case]) -> None:
        searched[family] += search_cases(chain(*cases))
        print(f"{family}: {len(searched[family])} cases", flush=True)

    english = read_books("en")
    add(ENGLISH, held_out_cases("en", english, output, draws=1, shared=150))
    add(PLAYS, held_out_cases(DRAMA, read_books(DRAMA), output, 4, 60, unlike=english))
    novels = [book for book in english if len(book.tokens.ids) > NOVEL_BLOCKS * BLOCK]
    add(UNTRAINED, untrained_cases(novels, 2, False), untrained_shared_cases(english, 120))
    cut = [as_characters(book) for book in dict.fromkeys([*novels, *english[::8]])]
    add(UNSPACED, untrained_cases(cut, 1, False), untrained_shared_cases(cut, 120))
    for language in (each for each in LANGUAGES if each != "en"):
        books = read_books(language)
        add(TRAINED, held_out_cases(language, books, output, draws=2, shared=15))
        add(UNTRAINED, untrained_cases(books, 1), untrained_shared_cases(books, 30))
    return searched


def held_out_cases(
    variety: str,
    books: Sequence[Book],
    output: Path,
    draws: int,
    shared: int,
    unlike: Sequence[Book] = (),
) -> Iterator[Case]:
    """Write the variety's space, and read each fold of authors in one fitted to the others."""
    habits = choose_habits(books)
    common, keys = set(unpack_words(habits["common"])), habits["keys"]
    columns = (columns_of(habit_keys(book.tokens, common), keys) for book in books)
    counts = [count_blocks(each, len(keys)) for each in columns]
    extra: Arrays = {"recogniser": fit_recogniser(books, unlike, habits)} if unlike else {}
    path = output / book_space.weights_of(variety).name
    save_arrays(path, *book_space.FORMAT, fit_space(books, counts, habits) | extra)
    folds = np.unique([book.author for book in books], return_inverse=True)[1] % FOLDS
    for fold in range(FOLDS):
        seen, (unseen, unseen_counts) = (
            (list(compress(books, rows)), list(compress(counts, rows)))
            for rows in (folds != fold, folds == fold)
        )
        space = BookSpace.of(fit_space(*seen, habits))
        texts = [Stretch.of(*pair, space) for pair in zip(unseen, unseen_counts, strict=True)]
        yield from cases_of(unseen, texts, draws)
        yield from shared_cases(unseen, texts, shared)


if __name__ == "__main__":
    main()
