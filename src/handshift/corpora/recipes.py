"""Brooke and Hirst's two recipes for texts of mixed authorship (section 4), and two controls.

A recipe first draws a plan, which says how many paragraphs come from which author in what order,
and then fills it. A paragraph can be anything: its text, or a row of features worked out before.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, TypeVar

from handshift.errors import HandshiftError

Unit = TypeVar("Unit")
Recipe = Literal["multi", "insertion", "single", "same-author"]
Library = Mapping[str, Sequence[Sequence[Unit]]]
"""Each author's works; each work's paragraphs in order."""

FEWEST_PARAGRAPHS, MOST_PARAGRAPHS = 10, 30
MOST_AUTHORS = 4
PLANS_TRIED = 500


@dataclass(frozen=True)
class MixedText(Generic[Unit]):
    """Paragraphs, and the name of the author of each. `works` numbers their works, where known."""

    paragraphs: tuple[Unit, ...]
    authors: tuple[str, ...]
    works: tuple[int, ...] = ()


def mixed_texts(
    library: Library[Unit], recipe: Recipe, count: int, seed: int = 0
) -> Iterator[MixedText[Unit]]:
    """`count` texts of 10 to 30 paragraphs; the same seed gives the same texts.

    `multi` has two to four authors, and each paragraph comes from a random place. `insertion` puts
    consecutive paragraphs of one author into consecutive paragraphs of another. `single` is
    consecutive paragraphs of one author. `same-author` is an insertion from another work by the
    host, so that the text breaks where its author does not change.
    """
    random = Random(seed)
    for _ in range(count):
        yield mixed_text(library, recipe, random)


def mixed_text(library: Library[Unit], recipe: Recipe, random: Random) -> MixedText[Unit]:
    """A plan that the library is too small for is drawn again."""
    if recipe == "same-author":
        return _same_author_splice(library, random)
    consecutive = recipe != "multi"
    for _ in range(PLANS_TRIED):
        plan = _draw_plan(recipe, len(library), random)
        shares = [plan.count(role) for role in range(max(plan) + 1)]
        if names := _cast_authors(library, shares, consecutive, random):
            break
    else:
        raise HandshiftError(
            f"too little text for the {recipe} recipe, whose texts have {FEWEST_PARAGRAPHS} to "
            f"{MOST_PARAGRAPHS} paragraphs. Add more."
        )
    drawn = [
        iter(_draw_paragraphs(library[name], share, consecutive, random))
        for name, share in zip(names, shares, strict=True)
    ]
    return MixedText(tuple(next(drawn[role]) for role in plan), tuple(names[role] for role in plan))


def _same_author_splice(library: Library[Unit], random: Random) -> MixedText[Unit]:
    """Its plan is an insertion's, so that only the guest's author tells the two apart."""
    names = [name for name in sorted(library) if len(library[name]) > 1]
    for name in random.choices(names, k=PLANS_TRIED) if names else ():
        plan = _draw_plan("insertion", 2, random)
        shares = [plan.count(0), plan.count(1)]
        works = {str(number): [work] for number, work in enumerate(library[name])}
        if cast := _cast_authors(works, shares, True, random):
            drawn = [
                iter(_draw_paragraphs(works[number], share, True, random))
                for number, share in zip(cast, shares, strict=True)
            ]
            paragraphs = tuple(next(drawn[role]) for role in plan)
            return MixedText(paragraphs, (name,) * len(plan), tuple(int(cast[r]) for r in plan))
    raise HandshiftError(
        "too little text for the same-author recipe, which needs an author's folder with two works "
        f"of {FEWEST_PARAGRAPHS} paragraphs between them. Add more."
    )


def _draw_plan(recipe: Recipe, authors_at_hand: int, random: Random) -> list[int]:
    """The role of each paragraph's author: 0 is the host, and every role appears."""
    length = random.randint(FEWEST_PARAGRAPHS, MOST_PARAGRAPHS)
    if recipe == "single":
        return [0] * length
    if recipe == "insertion":
        start, end = sorted(random.sample(range(length), 2))
        return [int(start < place <= end) for place in range(length)]
    roles = range(random.randint(2, max(2, min(MOST_AUTHORS, authors_at_hand))))
    plan = [*roles, *random.choices(roles, k=length - len(roles))]
    random.shuffle(plan)
    return plan


def _cast_authors(
    library: Library[Unit], shares: Sequence[int], consecutive: bool, random: Random
) -> list[str] | None:
    """A different author for each role, with enough paragraphs for its share."""
    waiting = random.sample(sorted(library), len(library))
    cast: dict[int, str] = {}
    for role in sorted(range(len(shares)), key=lambda role: -shares[role]):
        able = (name for name in waiting if _capacity(library[name], consecutive) >= shares[role])
        if (name := next(able, None)) is None:
            return None
        cast[role] = name
        waiting.remove(name)
    return [cast[role] for role in range(len(shares))]


def _capacity(works: Sequence[Sequence[Unit]], consecutive: bool) -> int:
    """The most paragraphs that can be drawn from an author's works for one text."""
    return max(map(len, works), default=0) if consecutive else sum(map(len, works))


def _draw_paragraphs(
    works: Sequence[Sequence[Unit]], count: int, consecutive: bool, random: Random
) -> list[Unit]:
    """Paragraphs of one author, none twice. Every place in the works is equally likely."""
    if not consecutive:
        return random.sample([paragraph for work in works for paragraph in work], count)
    starts = [max(0, len(work) - count + 1) for work in works]
    (work,) = random.choices(works, starts)
    start = random.randrange(len(work) - count + 1)
    return list(work[start : start + count])
