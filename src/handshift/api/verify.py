"""`verify`: whether the writer of some known texts wrote another one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING

from handshift.api.documents import Text, Texts
from handshift.api.find_machine_writing import machine_caveat
from handshift.api.options import style_rate
from handshift.api.shared_text import Body, bodies, rivals_of, separate
from handshift.defaults import STYLE_RATE
from handshift.languages.identification import language_of
from handshift.parallel.threads import one_thread
from handshift.progress import Track, untracked
from handshift.style.known.comparison import MOST_STUDENTS
from handshift.style.known.result import Verification
from handshift.style.known.verification import Question, verify_together, verify_writing

if TYPE_CHECKING:
    from handshift.classroom.known import Case

QUESTIONED = "the questioned text"


@one_thread
def verify(
    questioned: Text,
    known: Texts,
    *,
    population: Texts | None = None,
    false_alarm_rate: float = STYLE_RATE,
) -> Verification:
    """Compare a questioned text with texts that one person is known to have written.

    If it reads like a language model's writing, the first of the `warnings` says so.

    Args:
        questioned: The text whose writer is in question.
        known: The person's own texts.
        population: Other people's writing on the same task, such as the rest of a class. It helps
            in English, French, German, Polish, Russian and Spanish, and other languages need it.
        false_alarm_rate: The share of honest texts that may be called `different-author`.

    Example:
        >>> essay = Path("examples/authors/paine/common-sense.txt")
        >>> result = handshift.verify(essay, Path("examples/authors/hardy"))
        >>> len(result.known), result.verdict == "same-author"
        (2, False)
    """
    rate = style_rate(false_alarm_rate)
    others = bodies(population, "population text")
    body = Body(questioned, QUESTIONED)
    result = verify_body(body, bodies(known, "known text"), others, rate)
    return replace(result, warnings=(*machine_caveat(body.document), *result.warnings))


@one_thread
def verify_class(
    cases: Sequence["Case"], *, false_alarm_rate: float = STYLE_RATE, track: Track = untracked
) -> list[Verification | None]:
    """A result for each case, or None where nothing is known of its writer.

    The class is each case's population, and shows what to expect of an honest essay.
    """
    rate = style_rate(false_alarm_rate)
    results: list[Verification | None] = [None] * len(cases)
    found = (
        pair
        for part in _parts(cases)
        for pair in zip(part, _verify_students([cases[each] for each in part], rate), strict=False)
    )
    count = sum(bool(case.known) for case in cases)
    for place, result in track(found, "Comparing with known writing", count):
        results[place] = result
    return results


def _parts(cases: Sequence["Case"]) -> Iterator[list[int]]:
    """The positions of cases to compare together, those with known writing first."""
    by_language = defaultdict(list)
    for place, case in enumerate(cases):
        texts = [each.text for each in case.questioned.body]
        by_language[language_of(texts) if len(cases) > MOST_STUDENTS else ""].append(place)
    for places in by_language.values():
        asked = [place for place in places if cases[place].known]
        bystanders = [place for place in places if not cases[place].known]
        count = ceil(len(asked) / MOST_STUDENTS)
        yield from ([*asked[first::count], *bystanders][:MOST_STUDENTS] for first in range(count))


def _verify_students(cases: Sequence["Case"], rate: float) -> Iterator[Verification]:
    """Those who have known writing come first, and each gets a result."""
    works = [
        (Body(each.questioned, QUESTIONED), bodies(each.known, "known text")) for each in cases
    ]
    questions, together = [_question(*each) for each in works], []
    # A text would match its own copy so well that its writer's other works would not count.
    seen: list[Body] = []
    for place, (essay, known) in enumerate(works):
        if not any(ours.repeats(theirs) for ours in (essay, *known) for theirs in seen):
            together.append(place)
            seen += (essay, *known)
    found = verify_together([questions[place] for place in together], rate)
    results = dict(zip(together, found, strict=True))
    for place, (essay, known) in enumerate(works):
        if result := results.get(place):
            yield result
        elif known:
            others = rivals_of([essay, *known], [works[each][0] for each in together])[0]
            yield verify_writing(questions[place], others, rate)


def verify_body(
    questioned: Body, known: Sequence[Body], population: Sequence[Body], rate: float
) -> Verification:
    question = _question(questioned, known)
    others, repeats = rivals_of([questioned, *known], population)
    return verify_writing(question._replace(warnings=(*question.warnings, *repeats)), others, rate)


def _question(questioned: Body, known: Sequence[Body]) -> Question:
    shared, own, warnings = separate(questioned, known)
    return Question(questioned.without(shared), own, (*warnings, *questioned.document.warnings))
