"""A class list, as a teacher types it or as a course's gradebook exports it."""

import csv
import io
import re
from pathlib import PurePath

from handshift.classroom.people import Person, name_words
from handshift.errors import HandshiftError
from handshift.readers.source.decoding import decode
from handshift.readers.source.identification import EXTENSIONS, UNSUPPORTED
from handshift.readers.source.limits import UnreadableError

MOST_ROWS = 20_000
#: The headings may stand under a title of up to this many rows.
_TITLE_ROWS = 10

# Headings as `name_words` leaves them, joined.
_HEADINGS = {
    "name": "student|students|name|names|fullname|studentname|pupil|nombre|naam",
    "first": "firstname|givenname|forename|first|vorname|prenom|voornaam",
    "last": "lastname|surname|familyname|last|nachname|nom|apellidos?|achternaam",
    "id": "(?:student|user|sisuser|sislogin|login)?(?:id|number|no)|idnumber|identifier|username"
    "|login|email|emailaddress",
    "file": "files?|filenames?|paths?|documents?|essays?|submissions?|folder",
}
#: Rows without a name, and those of Canvas's gradebook that are nobody.
_NOBODY: tuple[list[str], ...] = (
    [],
    ["points", "possible"],
    ["student", "test"],
    ["test", "student"],
)
_HOW = "Save it as CSV, with a column headed student, and if you like one headed file."


def read_roster(data: bytes, name: str, encoding: str | None = None) -> list[Person]:
    """Rows with one name and id are one student, so a student may have a row for each file."""
    rows = _rows(data, name, encoding)
    at = next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if _is_heading(row)), None)
    columns, rows = ([], rows) if at is None else (list(map(_column, rows[at])), rows[at + 1 :])
    people: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for row in rows:
        cells: dict[str | None, list[str]] = {kind: [] for kind in (*_HEADINGS, None)}
        for kind, cell in zip(columns or map(_kind_of, row), row, strict=False):
            cells[kind] += [cell] * bool(cell)
        if len(columns) == 1:  # "Lee, Ann" without quotes.
            cells["name"] = [", ".join(filter(None, row))]
        parts = cells["first"] + cells["last"]
        whole = cells["name"][:1] if columns else cells["name"]
        called = " ".join(parts if len(parts) > 1 else parts + whole) or "".join(cells["id"][:1])
        if name_words(called) not in _NOBODY:
            files = (each.strip() for cell in cells["file"] for each in cell.split(";"))
            ids = tuple(each.removesuffix(".0") for each in cells["id"])  # As pandas saves one.
            people.setdefault((called, ids), []).extend(filter(None, files))
    if not people:
        raise HandshiftError(f"{name}: no students in it. {_HOW}")
    return [Person(called, ids, tuple(files)) for (called, ids), files in people.items()]


def _rows(data: bytes, name: str, encoding: str | None) -> list[list[str]]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise HandshiftError(f"{name}: not a CSV file. {_HOW}")
    try:
        text = decode(data, encoding).lstrip() if data.strip() else ""
        if stated := re.match(r'"?sep=(.)"?\r?\n', text):
            text = text[stated.end() :]
        opening = re.sub('"[^"]*"', "", text[:20_000]).splitlines()[:_TITLE_ROWS]
        marked = ((mark, line) for line in opening for mark in ";\t," if mark in line)
        in_heading = (mark for mark, line in marked if _is_heading(line.split(mark)))
        commonest = max(";\t,", key=lambda mark: sum(mark in line for line in opening))
        has_one_column = any(_is_heading([line]) for line in opening)
        delimiter = stated[1] if stated else next(in_heading, "," if has_one_column else commonest)
        lines = io.StringIO(text, newline="")
        read = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = [[" ".join(cell.split()) for cell in row] for row in read if "".join(row).strip()]
    except (UnreadableError, csv.Error) as error:
        raise HandshiftError(f"{name}: not a CSV file. {_HOW}") from error
    if not rows:
        raise HandshiftError(f"{name}: no students in it. {_HOW}")
    if len(rows) > MOST_ROWS:
        raise HandshiftError(f"{name}: over the limit of {MOST_ROWS:,} rows. List one class only.")
    return rows


def _is_heading(row: list[str]) -> bool:
    return bool({"name", "first", "last", "id"} & set(map(_column, row)))


def _column(heading: str) -> str | None:
    joined = "".join(name_words(heading))
    return next((kind for kind, known in _HEADINGS.items() if re.fullmatch(known, joined)), None)


def _kind_of(cell: str) -> str:
    """What a cell holds, in a list without headings."""
    if PurePath(cell).suffix.lower() in {*EXTENSIONS, *UNSUPPORTED} or "*" in cell:
        return "file"
    return "id" if "@" in cell or cell.isdigit() else "name"
