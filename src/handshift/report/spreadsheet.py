"""CSV that a spreadsheet opens without running anything."""

import csv
import io
from collections.abc import Iterable

from handshift.report.terminal import printable


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV. The byte-order mark is what makes Excel read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return "\ufeff" + text.getvalue()


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + printable(cell)
