"""Whole works by one author, changes of voice among them, and hands named after candidates."""

import random

import numpy as np

import handshift
from benchmarks.books.texts import Made, guest_for, novels
from benchmarks.books.trials import delta_threshold, print_trials, try_text
from benchmarks.measure import print_table
from handshift.style.books import NONE_OF_THESE
from training.datasets import corpus_path, read_works, unpacked

#: Each has several narrators.
NARRATED = {("Dickens", "Bleak"), ("Collins", "Woman"), ("Collins", "Legacy")}
#: No play is by an author kept for measuring. The English space has seen these two.
PLAYWRIGHTS, ESSAYS = ("George Bernard Shaw", "John Galsworthy"), ("Preface", "Quality")


def single_authors() -> None:
    whole = {each: try_text(Made([each.paragraphs], [0])) for each in novels("novels-en")}
    plays = [
        work.paragraphs
        for work in read_works(corpus_path("books"))
        if work.author in PLAYWRIGHTS and not work.title.startswith(ESSAYS)
    ]
    rows = {
        "Whole novels": list(whole.values()),
        "Those with several narrators": [
            t for n, t in whole.items() if (n.author, n.title) in NARRATED
        ],
        "Other books, of up to 35,000 words": [
            try_text(Made([each.paragraphs], [0]))
            for each in novels("books")
            if each.words > 14_000
        ],
        "Plays by training's authors": [try_text(Made([each], [0])) for each in plays],
    }
    print_trials(rows, delta_threshold(rows["Whole novels"]), [])
    print("Flagged:", [(n.author, n.title) for n, trial in whole.items() if trial.is_flagged])
    files = sorted((unpacked("long/formats") / "formats").iterdir())
    results = (handshift.find_authors(handshift.read(file)) for file in files)
    print_table(
        ["File", "Language", "Verdict", "Score", "Threshold"],
        (
            [f.name, r.language, r.verdict, r.score, r.threshold]
            for f, r in zip(files, results, strict=True)
        ),
    )


def candidates() -> None:
    """Four candidates, with 10,000 words from each of their other novels."""
    pool, draw = novels("novels-en"), random.Random(0)
    shares: dict[str, list[tuple[float, float]]] = {
        "Both are candidates": [],
        "The guest is not": [],
    }
    for host in pool:
        guest = guest_for(host, pool, draw, own=False)
        blocks = Made([host.anywhere(20_000, draw), guest.anywhere(10_000, draw)], [0, 1]).blocks
        others = draw.sample(
            sorted({each.author for each in pool} - {host.author, guest.author}), 3
        )
        for row, second in zip(shares, (guest.author, others[2]), strict=True):
            works = {
                name: [
                    Made([each.part(10_000, 5_000)], [0]).blocks[0]
                    for each in pool
                    if each.author == name and each not in (host, guest)
                ]
                for name in (host.author, second, *others[:2])
            }
            result = handshift.find_authors("\n\n".join(blocks), candidates=works)
            wanted = host.author, guest.author if guest.author in works else NONE_OF_THESE
            right, total = np.zeros((2, 2))
            for each in (each for each in result.paragraphs if each.author):
                part = int(each.start >= len(blocks[0]))
                total[part] += len(each.text)
                right[part] += len(each.text) * (
                    result.groups[each.author - 1].name == wanted[part]
                )
            shares[row].append(tuple(right / total))
    print_table(
        ["Case", "Texts", "The host's text rightly named", "The guest's"],
        (
            [row, len(found), *(f"{s:.0%}" for s in np.mean(found, axis=0))]
            for row, found in shares.items()
        ),
    )
