"""Submissions that are there twice, as when late work arrives as the whole download again."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from handshift.submissions.model import UNIQUE, File, Student
from handshift.submissions.paths import Parts, inner_paths

# What a browser or a file manager adds to the name of a second copy.
_COPY = re.compile(r"(?: ?\(\d+\)|(?: -)? copy(?: \d+)?)*(?:\.zip)?$", re.IGNORECASE)


def without_repeats(files: Sequence[File]) -> tuple[list[File], dict[str, list[str]]]:
    """Each submission once, and for a file that names no student, those taken for it again.

    A changed file in the place of an earlier download's is another attempt by the same student.
    """
    inner = inner_paths(files)
    first_of = _first_downloads(files, inner)
    kept: dict[object, File] = {}
    repeats: dict[str, list[str]] = defaultdict(list)
    attempts: dict[object, list[object]] = defaultdict(list)
    for file in files:
        download, work = first_of.get(file.download, file.download), file.submission
        file = replace(file, first_download=download)
        if not work.assignment.startswith(UNIQUE) and any(each.local for each in work.authors):
            # Two downloads may each have a "Group A".
            file = replace(
                file, submission=(work := replace(work, assignment=f"{download} {work.assignment}"))
            )
        key: object
        if work.authors:
            name = file.base_name if len(work.authors) == 1 or not work.digest else ""
            # Two sections may each have a Wei Wang.
            where = any(each.is_only_a_name for each in work.authors) and file.occasion
            keys = frozenset(each.key for each in work.authors)
            key = keys, work.assignment, where, name, work.digest
        else:
            key = (place := (download or file.name, inner[file.name])), work.digest
            attempts[place] += [key] * (key not in kept)
        if (first := kept.setdefault(key, file)) is not file and not work.named:
            repeats[first.name].append(file.name)
    for own in (each for each in attempts.values() if len(each) > 1):
        student = Student(f"file:{kept[own[0]].name}", kept[own[0]].name, local=True)
        kept |= {key: kept[key].handed_in(student) for key in own}
    return list(kept.values()), dict(repeats)


def _first_downloads(files: Sequence[File], inner: dict[str, Parts]) -> dict[str, str]:
    """For each download that is an earlier one again, that earlier one."""
    sizes, alike = Counter[str](), Counter[tuple[str, str]]()
    holders: dict[object, str] = {}
    for file in (each for each in files if each.download and each.digest):
        sizes[file.download] += 1
        keys = frozenset(each.key for each in file.submission.authors)
        holder = holders.setdefault((inner[file.name], file.digest, keys), file.download)
        if holder != file.download:
            alike[file.download, holder] += 1
    first_of: dict[str, str] = {}
    # Among many zips, two that have a draft and a final alike are more likely two students'.
    fewest = 2 if len(sizes) == 2 else 3
    for (later, first), count in alike.items():
        smaller = min(sizes[later], sizes[first])
        is_similar = count >= fewest and 2 * count > smaller
        # Students' own zips are all called alike, and hold one file each.
        if is_similar or (_title(later) == _title(first) and (smaller > 1 or len(sizes) == 2)):
            first_of.setdefault(later, first_of.get(first, first))
    return first_of


def _title(download: str) -> str:
    return _COPY.sub("", str(PurePath(download)), count=1)
