"""Portfolios, mixed known texts and links between students, on `dev` authors."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

import handshift
from benchmarks.frozen.figures import share
from benchmarks.frozen.shelves import Shelf, shelf
from benchmarks.parts import STYLE, Findings, Independence, Table, part
from handshift.api.portfolio import portfolio_of
from handshift.api.verify import verify_body
from handshift.defaults import STYLE_RATE
from handshift.machine.analysis import detect

#: How many works a portfolio has in each corpus, and how many are drawn of each sort.
KINDS = {"use": (5, 95), "seeflex": (4, 52), "cows": (5, 48), "news": (5, 50), "books": (5, 50)}
POPULATION, STUDENTS, CLIENTS = 20, 30, 3
CLASSES = {
    "Honest": 60,
    "Three clients of one ghostwriter": 20,
    "Three clients of three ghostwriters": 10,
}
_VERDICTS = "several-authors", "one-author"


@part("portfolios", Independence.HELD_OUT, STYLE)
def portfolios() -> Findings:
    """Portfolios.

    A portfolio has five works, or four in `seeflex`. One stranger supplies the bought ones, on the
    prompts of those that they replace. A population is 20 texts, on the portfolio's prompts where
    there are any. "Located" means that the writer's own works are one group, with no bought work in
    it.

    Few writers have enough works, so each is drawn many times, and the 95% intervals come from
    resampling the writers. Most false alarms come from a few writers, so samples this small say
    little of their rate. The threshold for `one-author` is not independent of these cases.
    """
    honest = "Honest: flagged", "Honest: `one-author`"
    bought = "One bought: located", "Two: located", "Either: `one-author`"
    # A text is drawn many times, and checking it for machine writing would take most of each.
    with patch("handshift.api.portfolio.detect", cache(detect)):
        yield Table(["Kind", "Writers", *honest, *bought], list(_portfolio_rows()))


def _portfolio_rows() -> Iterator[Sequence[object]]:
    for kind, (size, count) in KINDS.items():
        texts = shelf(kind)
        for label, population in (("with a population", POPULATION), ("alone", 0)):
            draw, found = Random(0), defaultdict(list)
            for writer in (writers := writers_with(texts, size, count)):
                for bought in range(3):
                    rows, others = portfolio_rows(texts, writer, size, bought, draw)
                    own, rivals = (
                        [texts.bodies[r] for r in e] for e in (rows, others[:population])
                    )
                    found[bought].append(portfolio_of(own, [], rivals, STYLE_RATE))
            yield (
                f"{kind}, {label}",
                len(set(writers)),
                *(_rate(writers, (e.verdict == v for e in found[0])) for v in _VERDICTS),
                *(_rate(writers, (_is_located(e, n) for e in found[n])) for n in (1, 2)),
                _rate(2 * writers, (e.verdict == "one-author" for e in found[1] + found[2])),
            )


@part("bought-known", Independence.HELD_OUT, STYLE)
def mixed_known() -> Findings:
    """Known texts that were bought.

    `verify` is given four known `use` essays and a population of 20. With half of the known essays
    bought, style cannot say which half is the student's.
    """
    said = "`different-author`", "Known texts split", "Either", "`same-author`"
    yield Table(["Known essays bought", "Questioned essay", *said], _mixed_known_rows())


def _mixed_known_rows() -> Iterator[Sequence[object]]:
    texts = shelf("use")
    writers = writers_with(texts, 5, 95)
    for bought, whose in ((0, "own"), (0, "ghost"), (2, "ghost"), (2, "other"), (2, "own")):
        draw, found = Random(0), []
        for writer in writers:
            rows, others = portfolio_rows(texts, writer, 5, bought + (whose == "ghost"), draw)
            asked = rows.pop(-1 if whose == "ghost" else 0)
            if whose == "other":
                taken = {texts.texts[row].author for row in (*rows, *others)}
                alike = _by_none_of(texts, texts.strangers(asked), taken)
                asked = draw.choice(alike or _by_none_of(texts, range(len(texts.texts)), taken))
            known, rivals = ([texts.bodies[row] for row in each] for each in (rows, others))
            found.append(verify_body(texts.bodies[asked], known, rivals, STYLE_RATE))
        flagged = np.array([each.verdict == "different-author" for each in found])
        split = np.array([each.known_authors > 1 for each in found])
        same = [each.verdict == "same-author" for each in found]
        by = {"own": "The writer's", "ghost": "The ghostwriter's", "other": "A third person's"}
        yield (
            bought,
            by[whose],
            *(_rate(writers, e) for e in (flagged, split, flagged | split, same)),
        )


@part("links", Independence.HELD_OUT, STYLE)
def links() -> Findings:
    """Links between students.

    Classes of 30 `use` students, each with two to four earlier essays, go through `check --known`.
    The classes share many students, so the intervals are too narrow. Links by file have been tried
    only on made-up files.
    """
    header = "Class", "Classes", "Any link", "Two or more clients linked", "All three"
    yield Table([*header, "A bystander linked"], _link_rows())


def _link_rows() -> Iterator[Sequence[object]]:
    texts, draw = shelf("use"), Random(0)
    for (label, count), ghosts in zip(CLASSES.items(), (0, 1, CLIENTS), strict=True):
        outcomes = []
        for _ in range(count):
            with TemporaryDirectory() as name:
                essays, output, known = (Path(name, e) for e in ("essays", "report", "earlier"))
                clients = _write_class(texts, essays, known, ghosts, draw)
                report = handshift.check(essays, output, known=known, pages=False, jobs=1)
            groups = [{Path(file).stem for file in each.files} for each in report.links]
            most = max((len(each & clients) for each in groups), default=0)
            outcomes.append((groups, most > 1, most == CLIENTS, any(g - clients for g in groups)))
        yield label, count, *(share("", "", each, "lower") for each in zip(*outcomes, strict=True))


def _works(texts: Shelf, author: str, draw: Random) -> list[int]:
    """One text of each work, in any order."""
    rows = draw.sample(own := texts.by_author[author], len(own))
    return list({texts.texts[row].title: row for row in rows}.values())


def writers_with(texts: Shelf, works: int, count: int) -> list[str]:
    able = [each for each in texts.by_author if len(_works(texts, each, Random(0))) >= works]
    return [able[number % len(able)] for number in range(count)]


def portfolio_rows(
    texts: Shelf, writer: str, size: int, bought: int, draw: Random
) -> tuple[list[int], list[int]]:
    """The works, with one stranger's last, and a population on their prompts.

    The stranger's answer the prompts of those that they replace, as far as anyone's do.
    """
    rows, ghost = _works(texts, writer, draw)[:size], writer
    if bought:
        prompts = {texts.texts[row].prompt for row in rows[-bought:]}

        def misses(works: list[int]) -> int:
            return sum(texts.texts[row].prompt not in prompts for row in works)

        offers = [
            sorted(_works(texts, author, draw), key=lambda row: misses([row]))[:bought]
            for author in draw.sample(list(texts.by_author), len(texts.by_author))
            if author != writer
        ]
        rows[-bought:] = min((each for each in offers if len(each) == bought), key=misses)
        ghost = texts.texts[rows[-1]].author
    prompts = {texts.texts[row].prompt for row in rows}
    pool = _by_none_of(
        texts, draw.sample(range(len(texts.texts)), len(texts.texts)), {writer, ghost}
    )
    return rows, sorted(pool, key=lambda row: texts.texts[row].prompt not in prompts)[:POPULATION]


def _by_none_of(texts: Shelf, rows: Iterable[int], authors: set[str]) -> list[int]:
    return [row for row in rows if texts.texts[row].author not in authors]


def _is_located(result: handshift.Portfolio, bought: int) -> bool:
    authors = [each.author for each in result.works]
    own = set(authors[:-bought])
    return result.verdict == "several-authors" and len(own) == 1 and not own & {*authors[-bought:]}


def _write_class(texts: Shelf, essays: Path, earlier: Path, ghosts: int, draw: Random) -> set[str]:
    """No one has three essays on one prompt, so each student hands in any one of theirs."""
    able = sorted(set(writers_with(texts, 3, len(texts.by_author))))
    students = draw.sample(able, STUDENTS + ghosts)
    sellers = [students.pop() for _ in range(ghosts)]
    sold = [row for each in sellers for row in _works(texts, each, draw)[: CLIENTS // ghosts]]
    for number, student in enumerate(students):
        essay, *rest = _works(texts, student, draw)
        _write(texts, sold[number] if number < len(sold) else essay, essays / f"s{number:04}.txt")
        for row in rest[: draw.randint(2, 4)]:
            _write(texts, row, earlier / f"s{number:04}" / f"{row}.txt")
    return {f"s{number:04}" for number in range(len(sold))}


def _write(texts: Shelf, row: int, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join(texts.texts[row].paragraphs), encoding="utf-8")


def _rate(writers: Sequence[str], outcomes: Iterable[bool]) -> str:
    places = np.unique(writers, return_inverse=True)[1]
    hits, cases = np.bincount(places, list(outcomes)), np.bincount(places)
    draws = np.random.default_rng(0).integers(len(cases), size=(2000, len(cases)))
    low, high = np.quantile(hits[draws].sum(axis=1) / cases[draws].sum(axis=1), [0.025, 0.975])
    return f"{hits.sum() / cases.sum():.0%} ({100 * low:.0f}–{100 * high:.0f})"
