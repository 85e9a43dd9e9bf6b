"""Fit each language's book space, and calibrate the method on authors that a space has not seen."""

from argparse import ArgumentParser
from collections import defaultdict
from itertools import compress
from pathlib import Path

import numpy as np

from handshift.models.archive import DATA, save_arrays, unpack_words
from handshift.style.represent import book_space
from handshift.style.represent.blocks import BLOCK, columns_of, count_blocks, habit_keys
from handshift.style.segment.rolling import verdict
from training.books.calibration import calibrate, search_case
from training.books.cases import ONE, cases_of, untrained_cases
from training.books.space import choose_habits, fit_space
from training.books.works import read_books

FOLDS, NOVEL_BLOCKS = 3, 200


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=DATA, help="a folder")
    output = parser.parse_args().output
    searched = defaultdict(list)
    for language in book_space.LANGUAGES:
        books = read_books(language)
        habits = choose_habits(books)
        common, keys = set(unpack_words(habits["common"])), habits["keys"]
        columns = (columns_of(habit_keys(book.tokens, common), keys) for book in books)
        counts = [count_blocks(each, len(keys)) for each in columns]
        path = output / book_space.weights_of(language).name
        save_arrays(path, *book_space.FORMAT, fit_space(books, counts, habits))
        folds = np.unique([book.author for book in books], return_inverse=True)[1] % FOLDS
        for fold in range(FOLDS):
            seen, unseen = (
                (list(compress(books, rows)), list(compress(counts, rows)))
                for rows in (folds != fold, folds == fold)
            )
            space = book_space.BookSpace.of(fit_space(*seen, habits))
            cases = cases_of(*unseen, space, draws=1 if language == "en" else 2)
            searched[verdict.family_of(language)] += map(search_case, cases)
        if language == "en":
            # Only English has whole novels, so they stand in for the longer texts of any language.
            searched[verdict.TRAINED] += [
                each
                for each in searched[verdict.ENGLISH]
                if each.kind == ONE and each.blocks > NOVEL_BLOCKS
            ]
            novels = [book for book in books if len(book.tokens.ids) > NOVEL_BLOCKS * BLOCK]
            books_read_untrained = untrained_cases(novels, draws=2, with_splices=False)
        else:
            books_read_untrained = untrained_cases(books, draws=1)
        searched[verdict.UNTRAINED] += map(search_case, books_read_untrained)
        print(f"{language}: {len(books)} books", flush=True)
    arrays = {}
    for family, each in searched.items():
        arrays |= calibrate(family, each)
    save_arrays(output / verdict.WEIGHTS.name, *verdict.FORMAT, arrays)


if __name__ == "__main__":
    main()
