"""A class's own submissions among its sources, as when it is checked after it was kept.

A platform's numbers tell such a copy from another student's identical file. Without them, it
takes the class as a whole: most of its files are there, unchanged and under the same names.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from handshift.store.entries import Entry
from handshift.store.library import Library
from handshift.submissions.kinship import kinship, may_be_one
from handshift.submissions.model import File
from handshift.submissions.paths import Parts, common_ending, inner_paths
from handshift.submissions.repeats import is_same_class
from handshift.submissions.students import Roll


class Copies(NamedTuple):
    entries: list[Entry]
    #: For each essay that names no student, the names of those that were taken for it.
    guessed: dict[str, list[str]]
    #: Each essay that has changed since, with the digest of what stands there in its place.
    drafts: set[tuple[str, str]]


def copies_in(library: Library, essays: Sequence[File], roll: Roll) -> Copies:
    """`essays` are as they were found, since a copy was kept without the teacher's corrections."""
    result, inner = Copies([], defaultdict(list), set()), inner_paths(essays)
    # By the folder that holds them there, and the one that holds them here.
    alike: dict[tuple[Parts, Parts], list[tuple[File, Entry]]] = defaultdict(list)
    for essay in essays:
        for entry in library.with_digest(essay.digest):
            works = essay.submission, roll.submissions[essay.name]
            if any(kinship(work, entry.submission) == "itself" for work in works):
                result.entries.append(entry)
            ending = common_ending(essay.name, entry.name)
            if ending >= len(inner[essay.name]) and may_be_one(essay.submission, entry.submission):
                there, here = (PurePath(each.name).parts[:-ending] for each in (entry, essay))
                alike[there, here].append((essay, entry))
    held = [PurePath(name).parts for name in library.names] if alike else []
    same = {
        (there, here): pairs
        for (there, here), pairs in alike.items()
        if is_same_class(len(pairs), len(essays), sum(p[: len(there)] == there for p in held))
    }
    # One file proves nothing, unless it is late work that was kept beside the rest.
    vouched = {there[:1] for (there, _), pairs in same.items() if len(pairs) > 1}
    same = {folders: pairs for folders, pairs in same.items() if folders[0][:1] in vouched}
    for essay, entry in (pair for pairs in same.values() for pair in pairs):
        result.entries.append(entry)
        if not (essay.submission.named or entry.path == essay.path):
            result.guessed[essay.name].append(entry.name)
    unchanged = {essay.name for pairs in same.values() for essay, _ in pairs}
    for essay in (each for each in essays if each.name not in unchanged):
        parts = PurePath(essay.name).parts
        for there, here in (each for each in same if parts[: len(each[1])] == each[1]):
            for entry in library.named("/".join([*there, *parts[len(here) :]])):
                if may_be_one(essay.submission, entry.submission):
                    result.drafts.add((essay.name, entry.digest))
    return result
