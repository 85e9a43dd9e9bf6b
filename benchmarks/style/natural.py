"""The learned method on the dev authors' own paragraphs: long texts, short ones, and disguises."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import Any

import numpy as np

from benchmarks.measure import print_table
from benchmarks.style.mixed import METHODS, is_found, problems
from handshift.languages.english.tagger import TAGS
from handshift.style.methods import label_units
from handshift.style.prose import read_prose
from handshift.style.settings import Settings
from training.datasets import Work, corpus_path, read_works

TRIALS = 150
HOST_WORDS = 1500
INSERTED_WORDS = (50, 100, 200, 400, 800)


def is_flagged(units: Sequence[str], rate: float = 0.05) -> bool:
    return len(set(label_units(units, Settings(false_alarm_rate=rate)))) > 1


def excerpt(work: Work, words: int, chance: Random) -> list[str]:
    """Consecutive paragraphs with at least so many words, if the work has them."""
    ends = np.array(list(accumulate(len(text.split()) for text in work.paragraphs)))
    start = chance.randint(0, int(np.searchsorted(ends, ends[-1] - words, "right")))
    before = ends[start - 1] if start else 0
    return work.paragraphs[start : np.searchsorted(ends, before + words) + 1]


def false_alarm_rows(books: list[Work]) -> Iterator[list[object]]:
    chance = Random(0)
    groups = {
        f"Book passages of {words:,} words": [
            excerpt(chance.choice(books), words, chance) for _ in range(TRIALS)
        ]
        for words in (300, 1000, 3000, 10_000)
    }
    for genre, label in (("news", "News articles"), ("blogs", "All of one blogger's posts")):
        works = list(read_works(corpus_path(genre), "dev"))
        groups[label] = [work.paragraphs for work in chance.sample(works, 2 * TRIALS)]
    for label, texts in groups.items():
        flagged = [units for units in texts if is_flagged(units)]
        strictly = sum(is_flagged(units, 0.01) for units in flagged)
        yield [
            label,
            len(texts),
            f"{len(flagged) / len(texts):.1%}",
            f"{strictly / len(texts):.1%}",
        ]


def found_share(hosts: list[Work], guests: list[Work], words: int) -> float:
    chance, found = Random(words), []
    while len(found) < TRIALS:
        host, guest = chance.choice(hosts), chance.choice(guests)
        own, inserted = excerpt(host, HOST_WORDS, chance), excerpt(guest, words, chance)
        if host.author != guest.author and 1 <= len(" ".join(inserted).split()) / words < 2:
            place = chance.randint(1, len(own))
            units = [*own[:place], *inserted, *own[place:]]
            is_inserted = np.isin(np.arange(len(units)), range(place, place + len(inserted)))
            found.append(is_found(units, is_inserted, METHODS["learned"](units, "any")))
    return round(float(np.mean(found)), 3)


def retold(units: Sequence[str], donor: Sequence[str], chance: Random) -> list[str]:
    """The units with each name and noun replaced, consistently, by one of the donor's."""
    nouns, replacements = [], {}
    for text in (units, donor):
        prose = read_prose(text, everything=True)
        tagged = zip(map(str.strip, prose.tokens), (TAGS[tag] for tag in prose.tags), strict=True)
        nouns.append({word: tag for word, tag in tagged if tag.startswith("NN") and word.isalpha()})
    for word, tag in nouns[0].items():
        if alike := [
            other
            for other, kind in nouns[1].items()
            if (kind, other.islower()) == (tag, word.islower())
        ]:
            replacements[word] = chance.choice(alike)
    return [re.sub(r"\w+", lambda word: replacements.get(word[0], word[0]), unit) for unit in units]


def topic_rows() -> Iterator[list[object]]:
    chance = Random(0)
    for genre in ("books", "essays", "news"):
        singles = [units for units, _ in problems(genre, "single")]
        swapped = [
            [
                *units[: len(units) // 2],
                *retold(units[len(units) // 2 :], chance.choice(singles), chance),
            ]
            for units in singles
        ]
        mixed, levelled = problems(genre, "insertion"), []
        for units, truth in mixed:
            places = np.flatnonzero(truth == 2)
            host = [unit for unit, author in zip(units, truth, strict=True) if author == 1]
            guest = retold([units[place] for place in places], host, chance)
            levelled.append([*units[: places[0]], *guest, *units[places[-1] + 1 :]])
        sets = singles, swapped, [units for units, _ in mixed], levelled
        yield [genre, *(f"{np.mean(list(map(is_flagged, each))):.1%}" for each in sets)]


def run() -> dict[str, Any]:
    books = list(read_works(corpus_path("books"), "dev"))
    print_table(
        ["One author, natural paragraphs", "Texts", "Flagged at 0.05", "At 0.01"],
        false_alarm_rows(books),
    )
    by_length = {
        f"{words} to {2 * words:,} words": found_share(books, books, words)
        for words in INSERTED_WORDS
    }
    print_table(
        [f"Insertion in {HOST_WORDS:,} words of a book", "Found"],
        ([label, f"{share:.0%}"] for label, share in by_length.items()),
    )
    print_table(
        [
            "Flagged",
            "One author",
            "Half given new nouns and names",
            "Insertion",
            "Guest given the host's nouns and names",
        ],
        topic_rows(),
    )
    return {"found_by_length": by_length}
