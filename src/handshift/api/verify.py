"""`verify`: whether the writer of some known texts wrote another one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from handshift.api.shared_text import Body, Texts, bodies, separate
from handshift.parallel.threads import one_thread
from handshift.progress import Track, untracked
from handshift.style.known.result import Verification
from handshift.style.known.verification import verify_writing
from handshift.style.settings import DEFAULT_RATE, Settings
from handshift.text.document import Document

if TYPE_CHECKING:
    from handshift.classroom.known import Case

QUESTIONED = "the questioned text"


@one_thread
def verify(
    questioned: Document | str,
    known: Texts,
    *,
    population: Texts | None = None,
    false_alarm_rate: float = DEFAULT_RATE,
) -> Verification:
    """Compare a questioned text with texts that one person is known to have written.

    `population` is other people's writing on the same task, such as the rest of a class. It helps
    the answer in English, and is needed for any other language. `false_alarm_rate` is the share of
    honest texts that may be called `different-author`. A string is the text itself, not a path.
    """
    rate = Settings(false_alarm_rate=false_alarm_rate).false_alarm_rate
    others = bodies(population, "population text")
    return verify_body(Body(questioned, QUESTIONED), bodies(known, "known text"), others, rate)


@one_thread
def verify_class(
    cases: Sequence["Case"], *, false_alarm_rate: float = DEFAULT_RATE, track: Track = untracked
) -> list[Verification | None]:
    """A result for each case, or None where nothing is known of its writer.

    The other writers' questioned texts are each case's population, and are measured only once.
    """
    rate = Settings(false_alarm_rate=false_alarm_rate).false_alarm_rate
    essays = [Body(case.questioned, QUESTIONED) for case in cases]
    pairs = list(zip(cases, essays, strict=True))
    results: list[Verification | None] = []
    for case, essay in track(pairs, "Comparing with known writing", len(pairs)):
        others = [theirs for other, theirs in pairs if other.writer != case.writer]
        known = bodies(case.known, "known text")
        population = _distinct(others, essay, known)
        results.append(verify_body(essay, known, population, rate) if known else None)
    return results


def verify_body(
    questioned: Body, known: Sequence[Body], population: Sequence[Body], rate: float
) -> Verification:
    shared, own, warnings = separate(questioned, known)
    warnings += questioned.document.warnings
    others = [each.whole for each in _distinct(population, questioned, known)]
    if repeats := len(population) - len(others):
        warnings.append(
            f"Left out of the population: {repeats} text(s) that repeat another one given."
        )
    return verify_writing(questioned.without(shared), own, others, rate, warnings)


def _distinct(population: Sequence[Body], questioned: Body, known: Sequence[Body]) -> list[Body]:
    """A folder of the whole class usually holds the questioned text too."""
    ours = {each.whole.digest for each in (questioned, *known)}
    others = {
        each.whole.digest: each
        for each in population
        if each.whole.digest not in ours and not each.is_same_work(questioned)
    }
    return list(others.values())
