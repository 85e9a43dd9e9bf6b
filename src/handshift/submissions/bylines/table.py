"""A table of a collection's files, authors and dates, typed or saved by a reference manager."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from handshift.errors import HandshiftError
from handshift.reuse.exclusions import is_excluded
from handshift.submissions import tables
from handshift.submissions.bylines.dates import first_in, parse_date
from handshift.submissions.bylines.names import split_authors
from handshift.submissions.names import joined
from handshift.submissions.roster import is_file

# Headings are matched run together, without case or accents.
_AUTHORS = re.compile(
    r"(?:first|second|third|lead|corresponding|other|co)?authors?(?:names?|list)?\d*|creators?"
    r"|byline|by|writers?|writtenby|autor(?:en|es|i|e|in)?|auteurs?|verfasser|авторы?|作者|著者"
)
#: Only the first of these that a table has is read, so that like is compared with like.
_DATES = (
    "date|published(?:on|date)?|publicationdate|pubdate|date(?:published|ofpublication)|issued"
    "|datum|fecha|data|дата|日期",
    "(?:date)?(?:submitted|received|written|created|accepted)(?:on|date)?|submissiondate",
)
_YEARS = re.compile("(?:publication|pub)?year(?:published)?|jahr|annee|ano|anno|jaar|год|年")
_HOW = "Give it a column headed file, and one headed authors, one headed date, or both."


class Row(NamedTuple):
    #: As a spreadsheet counts.
    number: int
    files: tuple[str, ...]
    authors: tuple[str, ...]
    #: As it was written, and as it was understood.
    written: str
    date: str | None


class Listing(NamedTuple):
    rows: dict[str, list[Row]]
    #: The table's entries that fit no file, and those that name one file but fit several.
    unknown: list[str]
    ambiguous: list[str]


def read_bylines(data: bytes, name: str) -> list[Row]:
    """A file may have a row for each of its authors."""
    table = tables.read_table(data, name)
    at = tables.heading_row(table) or 0
    headings, body = table[at] if table else [], table[at + 1 :]
    plain, kinds = [joined(each) for each in headings], tables.column_kinds(headings, body)

    def headed(pattern: str | re.Pattern[str]) -> list[int]:
        return [place for place, each in enumerate(plain) if re.fullmatch(pattern, each)]

    files = [place for place, kind in enumerate(kinds) if kind == "file"] or [
        place
        for place in range(len(headings))
        if 2 * sum(map(is_file, cells := tables.column(body, place))) > len(cells)
    ]
    authors = headed(_AUTHORS)
    dates = [*next(filter(None, map(headed, _DATES)), [])[:1], *headed(_YEARS)[:1]]
    if not files or not (authors or dates or {"name", "first", "last"}.intersection(kinds)):
        seen = ", ".join(f'"{each[:40]}"' for each in headings[:8]) or "none"
        raise HandshiftError(f"{name}: not a table of files (its headings: {seen}). {_HOW}")
    first = first_in(tables.column(body, dates[0])) if dates else None
    kinds = [None if place in files else kind for place, kind in enumerate(kinds)]
    rows = []
    for number, row in ((n, row) for n, row in enumerate(body, at + 2) if row):
        if len(row) > len(headings):
            raise HandshiftError(
                f"{name}: row {number} has more cells than there are headings. "
                "Put quotation marks around a cell that has a comma in it."
            )
        cells = [*row, *[""] * len(headings)]
        bylines = [cells[place] for place in authors] or [tables.name_in(row, kinds)]
        written = next((cells[place] for place in dates if cells[place]), "")
        listed = tuple(filter(None, map(str.strip, re.split("[;\n]", cells[files[0]]))))
        names = tuple(each for byline in bylines for each in split_authors(byline))
        rows.append(Row(number, listed, names, written, parse_date(written, first)))
    return rows


def listing(rows: Sequence[Row], documents: Sequence[str], sources: Sequence[str]) -> Listing:
    """Each file's rows. One that names the file itself overrules a folder's or a pattern's."""
    by_ending = _by_ending(sources) | _by_ending(documents)
    whole = {_parts(each): [each] for each in (*sources, *documents)}
    named, fitting = defaultdict(list), defaultdict(list)
    unknown, ambiguous = [], []
    for row in rows:
        for entry in row.files:
            parts = _parts(entry)
            endings = (parts[start:] for start in range(len(parts)))
            found = by_ending.get(parts) or next(filter(None, map(whole.get, endings)), [])
            if found[1:]:
                ambiguous.append(entry)
            elif found:
                named[found[0]].append(row)
            elif found := [e for e in (*documents, *sources) if is_excluded(e, [entry])]:
                for file in found:
                    fitting[file].append(row)
            else:
                unknown.append(entry)
    return Listing({**fitting, **named}, [*dict.fromkeys(unknown)], [*dict.fromkeys(ambiguous)])


def _by_ending(files: Sequence[str]) -> dict[tuple[str, ...], list[str]]:
    """By each way in which their paths end, with the extension and without."""
    found = defaultdict(list)
    for file in files:
        *folders, last = _parts(file)
        for name in {last, PurePosixPath(last).stem}:
            for start in range(len(folders) + 1):
                found[*folders[start:], name].append(file)
    return dict(found)


def _parts(path: str) -> tuple[str, ...]:
    return PurePosixPath(unicodedata.normalize("NFC", path).casefold().replace("\\", "/")).parts
