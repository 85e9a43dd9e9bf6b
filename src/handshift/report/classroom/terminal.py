"""The few lines that `check` prints; the report has the rest."""

from pathlib import Path

from handshift.classroom.folder import HANDOUTS, INDEX
from handshift.classroom.result import ClassReport
from handshift.report.classroom.wording import exclusions, expected_flags
from handshift.report.pages import counted
from handshift.report.terminal import opening_words, printable


def show_class(report: ClassReport, output: Path, handouts: bool = False) -> None:
    documents, rate = report.documents, report.false_alarm_rate
    students = len({each.student for each in documents})
    by = f" by {counted(students, 'student')}" if students != len(documents) else ""
    against = f" against {counted(report.source_count, 'source')}" if report.source_count else ""
    by_chance = [
        f"(chance alone would give {expected_flags(count, rate)})"
        for count in (report.verified, report.judged)
    ]
    counts = {
        "change style just where they match a source": sum(each.coincides for each in documents),
        "match a source": sum(bool(each.sources) for each in documents),
        "share text with a classmate": sum(bool(each.classmates) for each in documents),
        "repeat their student's own earlier work": sum(bool(each.own) for each in documents),
        "have disguised characters": sum(bool(each.disguised_words) for each in documents),
        f"are unlike their student's earlier work {by_chance[0]}": report.unlike_known,
        f"read as more than one hand {by_chance[1]}": report.flagged,
        "could not be judged for style": len(documents) - report.judged,
        "could not be checked": len(report.failures),
    }
    found = [f"{count:>6,}  {what}" for what, count in counts.items() if count]
    print(f"Checked {counted(len(documents), 'document')}{by}{against}.", end=" ")
    print("Documents that:" if found else "Nothing stands out.", *found, sep="\n")
    if report.has_known:
        print(f"Compared with earlier work: {report.verified:,} of {counted(students, 'student')}.")
    if report.missing:
        print(f"Handed in nothing: {printable('; '.join(report.missing))}")
    if assumed := [each.text for each in report.given if each.assumed]:
        print(f'Taken for the assignment, and not counted: "{opening_words(assumed[0], 34)}"')
        print("  The report shows it all. If it was not given, add --assume-nothing.")
    for line in exclusions(report.review, documents):
        print(line)
    print(f"Report: {printable(output / INDEX)}")
    if handouts:
        print(f"Hand-outs: {printable(output / HANDOUTS)}")
