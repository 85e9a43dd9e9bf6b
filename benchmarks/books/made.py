"""How often the method flags and rightly divides texts that were put together from novels."""

import random
from collections import defaultdict
from itertools import pairwise

import numpy as np

from benchmarks.books.texts import Made, Novel, guest_for, novels, with_names_of
from benchmarks.books.trials import Trial, delta_threshold, print_trials, rates, try_text
from benchmarks.measure import print_table
from handshift.style.represent.book_space import LANGUAGES

ONE, OWN, SPLICE = (
    "One author",
    "Last quarter from the author's other novel",
    "Last quarter by another author",
)
NAMED = ", with the host's names"
ALTERNATING, DOZEN = "Alternating chapters, with shared names", "Twelve authors, with shared names"
_NON_FICTION = {"Lincoln", "Thoreau", "Mill", "Churchill"}


def english() -> None:
    pool, draw = novels("novels-en"), random.Random(0)
    rows: dict[str, list[Trial]] = defaultdict(list)
    for number, host in enumerate(each for each in pool if each.words >= 60_000):
        start = draw.randrange(host.words - 60_000 + 1)
        rows[ONE].append(try_text(Made([host.part(60_000, start)], [0])))
        opening = host.part(45_000, start)
        for name in (SPLICE, OWN):
            ending = guest_for(host, pool, draw, own=name == OWN).anywhere(15_000, draw)
            rows[name].append(try_text(Made([opening, ending], [0, 1])))
            if number % 2:
                renamed = Made([opening, with_names_of(opening, ending)], [0, 1])
                rows[name + NAMED].append(try_text(renamed))
        if not number % 2:
            guest = guest_for(host, pool, draw, own=False)
            rows[ALTERNATING].append(try_text(_alternating(host, guest, draw)))
    many = pool + [each for each in novels("books") if each.author not in _NON_FICTION]
    rows[DOZEN] = [try_text(_dozen(many, draw)) for _ in range(8)]
    bar, mixed = delta_threshold(rows[ONE]), [SPLICE, SPLICE + NAMED, ALTERNATING, DOZEN]
    print_trials({name: rows[name] for name in (ONE, OWN, OWN + NAMED, *mixed)}, bar, mixed)
    _print_confidence([trial for name in (ONE, *mixed) for trial in rows[name]])


def languages() -> None:
    """Each is also read as a language that has no space would be."""
    table, pooled = [], defaultdict(list)
    for code in sorted(LANGUAGES.keys() - {"en"}):
        pool, draw = novels(f"novels-{code}"), random.Random(0)
        texts = defaultdict(list)
        for host in pool:
            texts[ONE].append(Made([host.part(20_000)], [0]))
            for name in (OWN, SPLICE):
                ending = guest_for(host, pool, draw, own=name == OWN).anywhere(5_000, draw)
                texts[name].append(Made([host.part(15_000), ending], [0, 1]))
        for untrained in (False, True):
            for name, made in texts.items():
                trials = [try_text(each, untrained=untrained) for each in made]
                pooled[LANGUAGES[code], untrained, name] = trials
                pooled["All five", untrained, name] += trials
    bar = delta_threshold(pooled["All five", False, ONE])
    for language in sorted({key[0] for key in pooled}, key=lambda name: (name == "All five", name)):
        for name in (ONE, OWN, SPLICE):
            own, unseen = (rates(pooled[language, each, name], bar) for each in (False, True))
            shares = (f"{share:.0%}" for share in (own[0], unseen[0], own[2]))
            table.append([language, name, len(pooled[language, False, name]), *shares])
    print_table(["Language", "Text", "Texts", "Flagged", "As if unseen", "Delta flags"], table)


def handover() -> None:
    """The same hosts and guests at lengths on each side of where the two methods meet."""
    pool, table = novels("novels-en"), []
    for words in (9_500, 12_000, 14_500):
        singles, splices = [], []
        for number, host in enumerate(pool):
            guest = guest_for(host, pool, random.Random(number), own=False)
            singles.append(try_text(Made([host.part(words, 10_000)], [0])))
            parts = [host.part(words * 3 // 4, 10_000), guest.part(words // 4, 10_000)]
            splices.append(try_text(Made(parts, [0, 1])))
        bar = delta_threshold(singles)
        shares = [rates(singles, bar)[0], *rates(splices, bar)]
        table.append([f"{words:,}", len(pool), *(f"{share:.0%}" for share in shares)])
    header = ["Words", "Texts", "One author, flagged", "Another's last quarter, flagged"]
    print_table([*header, "and rightly divided", "Delta flags", "and divides rightly"], table)


def _alternating(host: Novel, guest: Novel, draw: random.Random) -> Made:
    hands = list(np.cumsum([draw.random() < 0.4 for _ in range(24)]) % 2)
    hands[-1] = 1 - hands[0]
    edges = np.cumsum([0, *(draw.randrange(1_500, 3_500) for _ in hands)])
    ours, theirs = host.part(edges[-1]), guest.part(edges[-1])
    renamed = Novel("", "", with_names_of(ours, theirs), guest.ends[: len(theirs)])
    parts = []
    for hand, (start, stop) in zip(hands, pairwise(edges), strict=True):
        source = renamed if hand else host
        scale = min(1, source.words / edges[-1])
        parts.append(source.part(int((stop - start) * scale), int(start * scale))[:-1])
    return Made(parts, hands, has_chapters=True)


def _dozen(pool: list[Novel], draw: random.Random) -> Made:
    authors = draw.sample(sorted({each.author for each in pool}), 12)
    works = [draw.choice([each for each in pool if each.author == name]) for name in authors]
    parts = [work.anywhere(draw.randrange(3_000, 7_000), draw) for work in works]
    return Made([with_names_of(parts[0], part) for part in parts], range(12), has_chapters=True)


def _print_confidence(trials: list[Trial]) -> None:
    confidence, words, is_right = np.vstack([each.placements for each in trials]).T
    rows = []
    for low, high in pairwise((0, 0.5, 0.8, 0.95, 1)):
        if (own := words * ((low <= confidence) & (confidence < high))).sum():
            means = (f"{np.average(each, weights=own):.0%}" for each in (confidence, is_right))
            rows.append([f"{low:g} to {high:g}", f"{own.sum() / words.sum():.1%}", *means])
    print_table(["Confidence", "Share of words", "Mean confidence", "In the right group"], rows)
