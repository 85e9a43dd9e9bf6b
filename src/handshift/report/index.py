"""What an index holds, and what a run changed in it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from handshift.report.terminal import printable
from handshift.store.entries import Entry


def summary_line(index: Path, total: int, counts: Mapping[str, int]) -> str:
    kinds = ("added", "changed", "unchanged", "removed")
    changes = ", ".join(f"{counts[kind]:,} {kind}" for kind in kinds)
    return f"{printable(index)}: {_documents(total)} ({changes})."


def change_lines(
    removed: Sequence[str], replaced: Sequence[str], outlived: Mapping[str, int]
) -> Iterator[str]:
    """Everything that was lost is named, since the index may have held its last copy."""
    for name in removed:
        yield f"{printable(name)}: removed, since its file has been deleted."
    for name in replaced:
        yield f"{printable(name)}: replaced, since its file has changed."
    for path, count in outlived.items():
        yield f"{printable(path)}: kept {_documents(count)} from an earlier one of this name."


def listing_lines(index: Path, entries: Sequence[Entry]) -> Iterator[str]:
    """A line for each document, however long, so that the list can be searched."""
    rows = [("No.", "Added", "Kept", "Words", "Student", "Document")]
    first_paths: dict[str, str] = {}
    shared = {e.name for e in entries if first_paths.setdefault(e.name, e.path) != e.path}
    rows += [
        (
            f"#{each.id}",
            each.added or "",
            "kept" if each.kept else "",
            "" if each.words is None else f"{each.words:,}",
            printable(each.student.name) if each.student else "",
            printable(each.path if each.name in shared else each.name),
        )
        for each in entries
    ]
    columns = [place for place in range(5) if any(row[place] for row in rows[1:])]
    widths = [max(cell_len(row[place]) for row in rows) for place in range(5)]
    for row in rows if entries else ():
        cells = (
            row[at].rjust(widths[at]) if at == 3 else set_cell_size(row[at], widths[at])
            for at in columns
        )
        yield "  ".join([*cells, row[5]])
    yield f"{printable(index)}: {_documents(len(entries))}."


def listing_record(entry: Entry) -> dict[str, object]:
    return {
        "schema": 1,
        "id": entry.id,
        "file": entry.name,
        "path": entry.path,
        "student": entry.student.name if entry.student else None,
        "added": entry.added,
        "kept": entry.kept,
        "words": entry.words,
        "sha256": entry.digest,
    }


def _documents(count: int) -> str:
    return f"{count:,} document" + "s" * (count != 1)
