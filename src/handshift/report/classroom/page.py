"""The page that a class report opens with."""

import os
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from handshift.classroom.folder import PAGES, page_name
from handshift.report.classroom.rows import ClassResult, Row
from handshift.report.pages import render


class SharingGroup(NamedTuple):
    files: list[str]
    #: Two files and how many words they share, most first.
    links: list[tuple[str, str, int]]


def class_page(result: ClassResult) -> str:
    names = [*(row["file"] for row in result.rows), *result.errors]
    levels = zip(*(PurePath(name).parent.parts for name in names), strict=False)
    shared = [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]
    folder = str(PurePath(*shared)) if shared else ""
    return render(
        "classroom/class.html",
        result=result,
        folder=folder,
        label=lambda file: file.removeprefix(folder + os.sep) if folder else file,
        link=lambda file: f"{PAGES}/{page_name(file)}",
        rows=sorted(result.rows, key=_strongest_first),
        match_kinds=sorted(
            {kind for row in result.rows for *_, kind in row["match_strip"]}, reverse=True
        ),
        groups=sharing_groups(result.rows),
        most_by_chance=most_flags_by_chance(result.judged, result.false_alarm_rate),
    )


def failure_page(file: str, error: str) -> str:
    """What a classmate's link leads to when a document was read but could not be analysed."""
    return render("classroom/failure.html", file=file, error=error)


def most_flags_by_chance(documents: int, rate: float) -> int:
    """In 19 classes of 20 where each document has one author, no more than this are flagged."""
    return int(np.argmax(special.bdtr(np.arange(documents + 1), documents, rate) >= 0.95))


def sharing_groups(rows: Sequence[Row]) -> list[SharingGroup]:
    """The documents that unquoted shared text connects, largest group first."""
    words: dict[tuple[str, str], int] = {}
    for row in rows:
        for other, count in row["classmates"].items():
            pair = min(row["file"], other), max(row["file"], other)
            words[pair] = max(count, words.get(pair, 0))
    files = sorted({file for pair in words for file in pair})
    if not files:
        return []
    places = {file: place for place, file in enumerate(files)}
    ends = np.array([[places[file] for file in pair] for pair in words]).T
    graph = sparse.coo_array((np.ones(len(words)), tuple(ends)), shape=(len(files), len(files)))
    count, labels = sparse.csgraph.connected_components(graph, directed=False)
    groups = [SharingGroup([], []) for _ in range(count)]
    for file in files:
        groups[labels[places[file]]].files.append(file)
    for pair, shared in sorted(words.items(), key=lambda item: (-item[1], item[0])):
        groups[labels[places[pair[0]]]].links.append((*pair, shared))
    return sorted(groups, key=lambda group: (-len(group.files), -group.links[0][2]))


def _strongest_first(row: Row) -> tuple[object, ...]:
    flagged = row["verdict"] == "several-authors"
    return not row["coincidences"], -row["reused_share"], not row["disguised_words"], not flagged
