"""`portfolio`: whether one hand wrote all of a person's works."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handshift.api.documents import Texts, each_text
from handshift.api.options import style_rate
from handshift.api.shared_text import Body, bodies, rivals_of, separate_works
from handshift.classroom.portfolio import Portfolio, Work
from handshift.defaults import MACHINE_RATE, STYLE_RATE
from handshift.errors import HandshiftError, OptionError
from handshift.machine.analysis import detect
from handshift.models.archive import fingerprint
from handshift.parallel.threads import one_thread
from handshift.style.known import input_checks
from handshift.style.known.portfolio import group_works
from handshift.style.known.splits import MOST_WORKS, WEIGHTS
from handshift.style.known.writing import Writing


@one_thread
def portfolio(
    works: Texts,
    *,
    population: Texts | None = None,
    supervised: Texts | None = None,
    false_alarm_rate: float = STYLE_RATE,
) -> Portfolio:
    """Group one person's works by hand, with none of them taken as known.

    Args:
        works: The texts that the person handed in.
        population: Other people's writing on the same tasks. It helps in English, French, German,
            Polish, Russian and Spanish, and other languages need it.
        supervised: Work that the person was seen to write, which says which group is theirs. Any of
            it that is not among the works is added after them.
        false_alarm_rate: The share of honest portfolios that may be called `several-authors`.

    Example:
        >>> result = handshift.portfolio(Path("examples/authors/hardy"))
        >>> len(result.works), result.verdict == "several-authors"
        (2, False)
    """
    rate = style_rate(false_alarm_rate)
    unread: list[str] = []
    given = {"work": works, "supervised work": supervised, "population text": population}
    own, seen, others = (
        bodies(each_text(each, unread.append), name) for name, each in given.items()
    )
    result = portfolio_of(own, seen, others, rate)
    return replace(result, warnings=(*result.warnings, *unread))


def portfolio_of(
    own: Sequence[Body], seen: Sequence[Body], population: Sequence[Body], rate: float
) -> Portfolio:
    """`seen` is the supervised work."""
    texts, seen_texts = ({each.document.text for each in group} for group in (own, seen))
    own = [*own, *(each for each in seen if each.document.text not in texts)]
    if not own:
        raise OptionError("give at least one work")
    if len(own) > MOST_WORKS:
        raise HandshiftError(
            f"{len(own):,} works are too many for one portfolio. Give at most {MOST_WORKS}, all "
            "handed in by one person."
        )
    is_seen = {each: each.document.text in seen_texts for each in own}
    writings, versions = separate_works(own, [each for each in own if is_seen[each]])
    used = [each for each in writings if not _why_too_short(writings[each])]
    others, repeats = rivals_of(own, population)
    found = group_works([writings[e] for e in used], [is_seen[e] for e in used], others, rate)
    authors = dict(zip(used, found.authors, strict=True))
    theirs = [authors[each] for each in used if is_seen[each] and found.verdict != "undecided"]
    ratios = {
        (one, other): ratio
        for one, row in zip(used, found.log_ratios, strict=False)
        for other, ratio in zip(used, row, strict=True)
        if one is not other
    }
    results = tuple(
        Work(
            name=each.name,
            author=authors.get(each),
            words=writings.get(each, each.whole).words,
            supervised=is_seen[each],
            left_out=_why_repeated(versions[each])
            if each in versions
            else _why_too_short(writings[each]),
            similarities=tuple(ratios.get((each, other)) for other in own),
            machine=detect(each.document, MACHINE_RATE),
            document=each.document,
        )
        for each in own
    )
    groups = [[e.whole] for e in own[1:]] + [[e.whole for e in seen], others]
    return Portfolio(
        verdict=found.verdict,
        reason=found.reason,
        works=results,
        supervised_author=next(iter(theirs), None),
        probability=found.probability,
        false_alarm_rate=rate,
        population=found.population,
        warnings=(*_warnings(results), *repeats, *found.warnings),
        signature=input_checks.signature(
            own[0].whole, groups, rate=rate, test=fingerprint(WEIGHTS)
        ),
    )


def _why_repeated(other: Body) -> str:
    return f"It is a copy or a version of {other.name}, which stands for both."


def _why_too_short(writing: Writing) -> str | None:
    if writing.words >= input_checks.FEWEST_QUESTIONED_WORDS:
        return None
    return (
        f"Only {writing.words} of its words count as its writer's own prose, and "
        f"{input_checks.FEWEST_QUESTIONED_WORDS} are needed."
    )


def _warnings(works: Sequence[Work]) -> Iterator[str]:
    if any(each.machine.verdict == "machine-like" for each in works):
        yield (
            "Some of the work reads like a language model's writing. A model's writing can form a "
            "group of its own, and works that a model wrote can all read as one hand."
        )
    seen = [each for each in works if each.supervised]
    if seen and all(each.left_out for each in seen):
        yield "No supervised work could be used, so nothing says which group is the student's."
    if theirs := {each.author for each in seen if each.author}:
        unseen = {each.author for each in works if each.author and not each.supervised}
        if unseen and theirs.isdisjoint(unseen):
            yield (
                "All the supervised work stands apart from all the rest. People write differently "
                "against the clock and without aids, which may be all that this shows."
            )
