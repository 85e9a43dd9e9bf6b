"""The hands in an essay, with and without known writing, and in a book or a play."""

import json
from collections.abc import Iterator
from random import Random

import numpy as np

import handshift
from benchmarks.books.collaborations import measured
from benchmarks.books.texts import Made, Novel, guest_for, novels, with_names_of
from benchmarks.frozen.figures import Figure, share
from benchmarks.frozen.shelves import document, shelf
from benchmarks.style import splices
from training.datasets import corpus_path, read_works, unpacked

PASSAGES, MOST_BOOK_WORDS = 100, 150_000
CHAPTERS, CHAPTER_WORDS = 30, 2500


def essays(kind: str) -> Iterator[Figure]:
    """A stranger's passage on the nearest subject, and its control: the writer's own."""
    if kind == "adults":
        yield from _adults()
        return
    trials = list(splices.trials(kind, {"blogs": 80, "books": 50}.get(kind, 0)))
    own = (splices.is_flagged(each.own.paragraphs) for each in trials)
    yield share(kind, "Located", (splices.is_located(each.nearest) for each in trials), "higher")
    yield share(kind, "Own passage, flagged", own, "lower", 0.15)
    yield share(
        kind, "Untouched, flagged", (splices.is_flagged(t.untouched) for t in trials), "lower"
    )


def passages(kind: str) -> Iterator[Figure]:
    """The same, with up to three known texts."""
    texts, draw = shelf(kind), Random(0)
    rows = [row for row in texts.questioned(3) if len(texts.texts[row].paragraphs) >= 6]
    located, own, untouched = [], [], []
    for row in draw.sample(rows, min(PASSAGES, len(rows))):
        other, *rest = draw.sample(works := texts.other_works(row), len(works))
        known = [texts.bodies[each].document for each in rest[:3]]
        host = texts.texts[row].paragraphs[:14]
        guests = (texts.texts[g].paragraphs for g in (texts.ghostwriter(row, [], draw), other))
        size = min(draw.randint(2, 5), (len(host) - 1) // 2)
        at = draw.randint(1, len(host) - size)
        for guest, found in zip([*guests, []], (located, own, untouched), strict=True):
            passage = guest[1 : size + 1] or guest
            spliced = [*host[:at], *passage, *host[at + len(passage) :]]
            result = handshift.find_authors(document(spliced), known=known)
            labels = [each.author or 1 for each in result.paragraphs]
            is_inserted = np.isin(np.arange(len(spliced)), range(at, at + len(passage)))
            is_found = len(set(labels)) > 1
            found.append(splices.sets_apart(labels, is_inserted) if found is located else is_found)
    yield share(kind, "Located", located, "higher")
    yield share(kind, "Own passage, flagged", own, "lower", 0.15)
    yield share(kind, "Untouched, flagged", untouched, "lower")


def books(kind: str) -> Iterator[Figure]:
    if kind == "collaborations":
        found = [measured(path) for path in sorted(unpacked("long/collaborations").glob("*.txt"))]
        over = (each.hands > _most_hands(each.authors) for each in found)
        yield share(kind, "Recovered", (each.is_recovered for each in found), "higher")
        yield share(kind, "Too many hands", over, "lower", 0)
        return
    codes = ("de", "es", "fr", "pl", "ru")
    corpora = [f"novels-{code}" for code in codes] if kind == "other novels" else [kind]
    alone = [work for each in corpora for work in read_works(corpus_path(each), "dev")]
    results = (handshift.find_authors(_opening(work.paragraphs)) for work in alone)
    flagged = (each.verdict == "several-authors" for each in results)
    yield share(kind, "One author, flagged", flagged, "lower", 0.1)
    draw, finished, own, shared = Random(0), [], [], []
    for pool in map(novels, corpora):
        for host in pool:
            words = min(60_000, host.words)
            for found in (finished, own) if sum(n.author == host.author for n in pool) > 1 else ():
                ending = guest_for(host, pool, draw, own=found is own).anywhere(words // 4, draw)
                found.append(_hands(Made([host.part(3 * words // 4), ending], [0, 1])))
            guest = guest_for(host, pool, draw, own=False)
            if min(host.words, guest.words) > CHAPTERS * CHAPTER_WORDS:
                shared.append(_hands(_in_turns(host, guest, draw)))
    yield share(kind, "Finished by another, flagged", (each > 1 for each in finished), "higher")
    yield share(kind, "Finished from the author's own, flagged", (n > 1 for n in own), "lower")
    yield share(
        kind, "Two hands, too many", (n > _most_hands(2) for n in finished + shared), "lower"
    )
    if shared:
        yield share(kind, "Chapters in turns, two found", (n == 2 for n in shared), "higher")


def _adults() -> Iterator[Figure]:
    """Their corpus has no second work, and so no control but the untouched essays."""

    def problems(name: str) -> Iterator[tuple[list[str], list[int]]]:
        for path in sorted((unpacked("style/mixed") / "mixed" / name).glob("problem-*.txt")):
            truth = json.loads(path.with_name(f"truth-{path.stem}.json").read_bytes())
            yield path.read_bytes().decode().rstrip("\n").split("\n"), truth["paragraph-authors"]

    located = []
    for units, authors in problems("essays-insertion"):
        rows = np.flatnonzero(np.array(authors) != np.bincount(authors).argmax())
        located.append(splices.is_located(splices.Splice(units, range(rows[0], rows[-1] + 1))))
    flagged = (splices.is_flagged(units) for units, _ in problems("essays-single"))
    yield share("adults", "Located", located, "higher")
    yield share("adults", "Untouched, flagged", flagged, "lower")


def _in_turns(host: Novel, guest: Novel, draw: Random) -> Made:
    """Runs of chapters by each, with one cast of characters."""
    hands = [0]
    while len(hands) < CHAPTERS:
        hands += [1 - hands[-1]] * draw.randint(1, 5)
    hands = hands[:CHAPTERS]
    parts = [(host, guest)[h].part(CHAPTER_WORDS, n * CHAPTER_WORDS) for n, h in enumerate(hands)]
    cast = host.part(CHAPTERS * CHAPTER_WORDS)
    theirs = iter(with_names_of(cast, [p for n, h in enumerate(hands) if h for p in parts[n]]))
    parts = [
        [next(theirs) for _ in part] if h else part for part, h in zip(parts, hands, strict=True)
    ]
    return Made(parts, hands, has_chapters=True)


def _hands(made: Made) -> int:
    return len(handshift.find_authors("\n\n".join(made.blocks)).groups)


def _most_hands(authors: int) -> float:
    return max(authors + 1, 1.25 * authors)


def _opening(paragraphs: list[str]) -> str:
    ends = np.cumsum([each.count(" ") + 1 for each in paragraphs])
    return "\n\n".join(paragraphs[: ends.searchsorted(MOST_BOOK_WORDS) + 1])
