"""The few lines that `check` prints; the report has the rest."""

from pathlib import Path

from handshift.classroom.folder import INDEX
from handshift.report.classroom.rows import ClassResult
from handshift.report.pages import counted
from handshift.report.terminal import printable


def show_class(result: ClassResult, output: Path) -> None:
    rows = result.rows
    against = f" against {counted(result.source_count, 'source')}" if result.source_count else ""
    by_chance = result.flags_by_chance
    counts = {
        "change style just where they match a source": sum(bool(r["coincidences"]) for r in rows),
        "match a source": sum(bool(row["sources"]) for row in rows),
        "share text with a classmate": sum(bool(row["classmates"]) for row in rows),
        "have disguised characters": sum(bool(row["disguised_words"]) for row in rows),
        f"read as several authors (chance alone would give {by_chance})": result.flagged,
        "could not be judged for style": len(rows) - result.judged,
        "could not be checked": len(result.errors),
    }
    found = [f"{count:>6,}  {what}" for what, count in counts.items() if count]
    print(f"Checked {counted(len(rows), 'document')}{against}.", end=" ")
    print("Documents that:" if found else "Nothing stands out.", *found, sep="\n")
    print(f"Report: {printable(output / INDEX)}")
