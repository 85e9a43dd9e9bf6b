"""Sakai: `Essay 1/Lee, Ann(alee)/Submission attachment(s)/essay.docx`, or the same without folders.

Its AssignmentServiceImpl names them. Only the attachments' folders are translated.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from handshift.submissions.model import UNIQUE, File, Student
from handshift.submissions.platforms.paths import Parts, parts, unzipped
from handshift.submissions.platforms.typed import is_blank, text_of

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_PERSON = re.compile(r"(?P<last>[^,;]*),(?P<first>[^;]*?)\((?P<id>[^();]+)\)")
_GROUP = re.compile(rf"(?P<name>.+) \((?P<id>{_UUID})\)")
_ANONYMOUS = re.compile(rf"(?P<id>{_UUID})(?: \(.+\))?")
_FLAT = re.compile(r"(?P<owner>.+?\))_(?P<inside>.+)", re.DOTALL)
_TYPED = "_submissionText.html"
_ATTACHMENTS = "Submission attachment(s)"
_OWN_FILES = ("timestamp.txt", "comments.txt", "feedbackText.html", "members.txt")
_GRADES = re.compile(r"grades\.(?:csv|xlsx?)")
_FEEDBACK = re.compile(
    "feedback|comentari|commentaire|retroali|rétroaction|correc|återkoppling|geri ?bildirim"
    "|フィードバック|反馈|回饋",
    re.IGNORECASE,
)
_DAY = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)[\dT:.Z+ -]*")


def claim(files: Sequence[File]) -> dict[str, File | None]:
    owners: dict[Parts, list[tuple[Parts, File]]] = defaultdict(list)
    for file in files:
        if ("(" in file.name or "-" in file.name) and (found := _owner(parts(file.name))):
            owners[found[0]].append((found[1], file))
    # "Lee, Ann (late)" may be anybody's folder, so some student's must hold what Sakai puts there.
    downloads = {
        owner[:-1] for owner, own in owners.items() if any(_is_sakais(at[0]) for at, _ in own)
    }
    claimed: dict[str, File | None] = {
        file.name: None
        for file in files
        if "grades." in file.name
        and _GRADES.fullmatch((path := parts(file.name))[-1])
        and path[:-1] in downloads
    }
    for owner, own in owners.items():
        if owner[:-1] in downloads:
            claimed.update(_handed_in(owner, own))
    return claimed


def _owner(path: Parts) -> tuple[Parts, Parts] | None:
    """The path up to the innermost student's name, and the rest of it."""
    for depth in reversed(range(len(path) - 1)):
        if _students(path[depth]) and not _is_flat(path, depth):
            return path[: depth + 1], path[depth + 1 :]
    if path and (flat := _FLAT.fullmatch(path[-1])) and _students(flat["owner"]):
        return (*path[:-1], flat["owner"]), (flat["inside"],)
    return None


def _is_flat(path: Parts, depth: int) -> bool:
    """Whether the file names a student other than the folder does, as under "War, Peace (1)"."""
    flat = _FLAT.fullmatch(path[-1])
    is_beside = depth == len(path) - 2
    return bool(is_beside and flat and flat["owner"] != path[depth] and _students(flat["owner"]))


def _students(name: str) -> list[Student]:
    if match := _ANONYMOUS.fullmatch(name):
        return [Student(f"sakai:{match['id']}", f"anon_{match['id'][:8]}", local=True)]
    if match := _GROUP.fullmatch(name):
        return [Student(f"sakai:{match['id']}", match["name"], local=True)]
    people = [_PERSON.fullmatch(each) for each in name.split("; ")]
    return [
        Student(f"sakai:{each['id'].casefold()}", f"{each['first'].strip()} {each['last']}".strip())
        for each in people
        if each and all(people)
    ]


def _is_sakais(name: str) -> bool:
    return name == "timestamp.txt" or name.endswith(_TYPED) or name.startswith(_ATTACHMENTS)


def _handed_in(owner: Parts, own: list[tuple[Parts, File]]) -> Iterator[tuple[str, File | None]]:
    stamps = (text_of(file) for inside, file in own if inside == ("timestamp.txt",))
    time = _DAY.fullmatch((next(stamps, "") or "").strip())
    students = _students(owner[-1])
    for inside, file in own:
        # Without folders, the folder's name starts the file's.
        is_typed = len(inside) == 1 and inside[0].endswith(_TYPED)
        is_feedback = not is_typed and _FEEDBACK.search(inside[0].partition("_")[0])
        if is_feedback or inside[0] in _OWN_FILES or (is_typed and is_blank(file)):
            yield file.name, None
            continue
        yield (
            file.name,
            file.handed_in(
                *students,
                assignment=unzipped("".join(owner[-2:-1])),
                attempt=UNIQUE + time[0] if time else "",
                day="-".join(time.groups()) if time else "",
            ),
        )
