"""Whose file it is, from the names that a course platform gives to the files of a download.

Tying two people's files to one student would hide what they share, which nobody would notice. So a
name is taken at its word only where the files beside it bear that out.

Each platform has a `claim`, which gives for each file that it recognises, by name, the file with
its submission filled in, or None if the file is the platform's own.
"""

from collections.abc import Sequence

from handshift.submissions.model import File
from handshift.submissions.platforms import (
    blackboard,
    brightspace,
    canvas,
    folders,
    ilias,
    moodle,
    sakai,
    teams,
)

# The most distinctive naming goes first, since students may call their own files anything.
_CLAIMS = tuple(
    platform.claim
    for platform in (moodle, brightspace, sakai, teams, ilias, blackboard, canvas, folders)
)


def identify(files: Sequence[File]) -> list[File]:
    """The files in order, each with its students where that is told, less the platforms' own."""
    # A quiz's answers come with their students.
    claimed: dict[str, File | None] = {file.name: file for file in files if file.submission.authors}
    for claim in _CLAIMS:
        claimed |= claim([file for file in files if file.name not in claimed])
    return [found for file in files if (found := claimed.get(file.name, file))]


def is_submitted(name: str) -> bool:
    """Whether a name alone looks like that of a student's file in a download."""
    return any(file.submission.authors for file in identify([File(name)]))
