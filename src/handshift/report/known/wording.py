"""The verdicts in words. The terminal and the pages both take them from here."""

from handshift.machine.result import MACHINE_CAVEAT
from handshift.report.wording import counted, percent
from handshift.style.known.result import Attribution, Verification

VERDICTS = {
    "same-author": "Like the known writing",
    "different-author": "Unlike the known writing",
    "undecided": "Undecided",
}
HABIT_HEADINGS = {
    "different-author": "Where the two sides differ",
    "same-author": "What the two sides share",
}
CAUTION = (
    "This is a reason to look and to ask, not proof. A writer who has improved, had help or used "
    "a grammar checker can read as someone else."
)


def caveat(result: Verification | Attribution) -> str | None:
    """The warning that is read before the verdict."""
    return MACHINE_CAVEAT if MACHINE_CAVEAT in result.warnings else None


def warnings(result: Verification | Attribution) -> list[str]:
    """The warnings that follow the verdict."""
    return [each for each in result.warnings if each != MACHINE_CAVEAT]


def headline(result: Verification) -> str:
    if result.verdict == "same-author":
        return "The text reads like the known writer's own."
    if result.verdict == "different-author":
        return (
            "The text reads unlike the known writer's own, as about "
            f"{result.false_alarm_rate * 100:g} in 100 honest texts also do."
        )
    return result.reason or ""


def basis(result: Verification) -> str:
    """How much text the answer rests on."""
    known, words = len(result.known), sum(each.words for each in result.known)
    others = f", and with {len(result.population)} by other people" if result.population else ""
    return (
        f"{result.questioned.words:,} words were compared with {words:,} words in "
        f"{counted(known, 'known text')}{others}."
    )


def attribution_verdict(result: Attribution) -> str:
    if result.verdict == "attributed":
        return f"Reads like {result.author}"
    return "None of these" if result.verdict == "none-of-these" else "Undecided"


def attribution_headline(result: Attribution) -> str:
    if result.verdict == "attributed":
        return f"The probability is {chance(result.ranking[0].probability)}."
    if result.verdict == "none-of-these":
        return f"The probability of someone else is {chance(result.none_probability or 0)}."
    return result.reason or ""


def chance(probability: float) -> str:
    """A probability as a percentage that never claims certainty."""
    return percent(min(max(probability, 0.001), 0.999))
