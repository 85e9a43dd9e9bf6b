"""`attribute` with five candidates, for a text by one of them and for a text by none."""

import random
from collections import Counter

from benchmarks.measure import print_table
from handshift.style.known.attribution import attribute_writing
from training.datasets import corpus_path
from training.known.impostors import Shelf

CANDIDATES, CASES, WORDS = 5, 60, 2000
CORPORA = (("use", "dev", "en"), ("books", "dev", "en"), ("novels-fr", "train", "fr"))


def rates(shelf: Shelf) -> list[str]:
    chance, counts = random.Random(0), Counter()
    for _ in range(CASES):
        writer, *others = chance.sample(shelf.repeaters, CANDIDATES + 1)
        asked = chance.choice(writer)
        for is_in, groups in ((True, [writer, *others[1:]]), (False, others)):
            candidates = {
                str(number): [shelf.writing(row, WORDS) for row in rows if row != asked][:3]
                for number, rows in enumerate(groups)
            }
            result = attribute_writing(shelf.writing(asked, WORDS), candidates, closed=False)
            is_right = is_in and result.author == "0"
            counts[is_in, "right" if is_right else result.verdict] += 1
    cells = (True, "right"), (True, "attributed"), (False, "none-of-these"), (False, "attributed")
    return [f"{counts[cell] / CASES:.0%}" for cell in cells]


if __name__ == "__main__":
    print_table(
        ["", "Writer named", "Wrong one named", "Outsider: none of these", "Outsider: one named"],
        ([f"`{name}`", *rates(Shelf(corpus_path(name), *rest))] for name, *rest in CORPORA),
    )
