"""The sentences about a class that the terminal, the pages and the app share."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath

import numpy as np
from scipy import special

from handshift.classroom.result import CheckedDocument, CheckedPassage, ClassReport
from handshift.classroom.review import Review
from handshift.report.pages import counted, sentence
from handshift.report.terminal import printable


def findings_in_brief(document: CheckedDocument) -> list[str]:
    """What to look at, the strongest first."""
    said = ["Style changes where a source matches."] * document.coincides
    unquoted = [each for each in document.passages if not each.quoted and each.relation != "own"]
    copied = [each for each in unquoted if each.kind != "reworded"]
    if sources := _names(each for each in copied if each.relation == "source"):
        said.append(f"Matches {_one_or_count(sources, 'source')}.")
    if classmates := _names(each for each in copied if each.relation == "classmate"):
        said.append(f"Shares text with {_one_or_count(classmates, 'classmate')}.")
    if document.is_flagged("known"):
        said.append("Unlike their earlier work.")
    if document.is_flagged("disguises"):
        said.append(f"{counted(document.disguised_words, 'word')} with disguised characters.")
    if reworded := _names(unquoted) - sources - classmates:
        said.append(f"Close in meaning to {_one_or_count(reworded, 'text')} (weaker evidence).")
    if document.own:
        said.append("Repeats their own earlier work.")
    if document.given_share > 0.5:
        said.append("Mostly text that was set aside as given.")
    return [*said, *(sentence(printable(each)) for each in document.cautions)]


def chance(report: ClassReport) -> list[str]:
    """How many flags an honest class of this size would get."""
    rate, said = report.false_alarm_rate, []
    if report.judged:
        said.append(
            f"Style was judged in {counted(report.judged, 'document')}. If each had one writer, "
            f"{_by_chance(report.judged, rate)} A style flag on its own is weak evidence."
        )
    if report.verified:
        said.append(
            f"{counted(report.verified, 'essay was', 'essays were')} compared with earlier work. "
            f"If each student wrote their own, {_by_chance(report.verified, rate)}"
        )
    elif report.has_known:
        said.append("No essay could be compared with enough of its student’s earlier work.")
    return said


def exclusions(review: Review, documents: Iterable[CheckedDocument]) -> list[str]:
    """What was left out of the figures, and how many passages that was."""
    left = Counter(each.set_aside for document in documents for each in document.set_aside)
    used = {
        "short": review.min_words and f"Matches of under {review.min_words:,} words",
        "excluded": review.excluded and f"Sources named {', '.join(review.excluded)}",
        "given": review.given and "Text that was marked as given",
        "dismissed": left["dismissed"] and "Matches that were dismissed",
        "common": left["common"] and "Sentences that seem to come from a set reading",
    }
    return [
        f"{printable(used[why])}: {counted(left[why], 'passage')} left out."  # type: ignore[index]
        for why in used
        if used[why]
    ]


def expected_flags(documents: int, rate: float) -> str:
    expected = documents * rate
    return f"{expected:.2g}" if expected < 10 else f"{expected:,.0f}"


def most_flags_by_chance(documents: int, rate: float) -> int:
    """In 19 honest classes of 20, no more than this are flagged."""
    return int(np.argmax(special.bdtr(np.arange(documents + 1), documents, rate) >= 0.95))


def _by_chance(documents: int, rate: float) -> str:
    most = most_flags_by_chance(documents, rate)
    return (
        f"chance alone would flag about {expected_flags(documents, rate)} at this false-alarm rate "
        f"({100 * rate:g}%){f', and up to {most} would be no surprise' if most else ''}."
    )


def _names(passages: Iterable[CheckedPassage]) -> set[tuple[str, str]]:
    """Each classmate or source once, with what to call it."""
    return {
        (str(each.matched_student), str(each.matched_student))
        if each.relation == "classmate" and each.matched_student != each.matched_file
        else (each.matched_file, PurePath(each.matched_file).name)
        for each in passages
    }


def _one_or_count(names: set[tuple[str, str]], noun: str) -> str:
    return printable(min(names)[1]) if len(names) == 1 else counted(len(names), noun)
