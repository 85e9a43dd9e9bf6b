"""The documents in folders, zips and course downloads, each with its student where that is told."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple, NoReturn

from handshift.classroom.folder import NEW_SUMMARY, RESULTS, SUMMARY
from handshift.classroom.submissions.named import Named, each_once
from handshift.classroom.submissions.naming import (
    attempt_of,
    name_students,
    student_of,
)
from handshift.classroom.submissions.receipts import Receipt
from handshift.errors import HandshiftError
from handshift.outputs import PAGE
from handshift.readers import file_bytes
from handshift.readers.source.archives import is_archive, open_archive
from handshift.readers.source.folders import PassedOver, find_files
from handshift.readers.source.identification import EXTENSIONS, UNSUPPORTED
from handshift.store.entries import Student

__all__ = ["FoundSubmissions", "Named", "Student", "Submission", "find_submissions", "student_of"]

_NOT_A_DOCUMENT = "not a format that Handshift reads"
_REPORT = "written by Handshift"
_PAGE, _OPENING_BYTES = re.compile(PAGE.opening, re.DOTALL), 1024


@dataclass(frozen=True)
class Submission:
    """A document that is still to be read."""

    #: Unique, and as the user would write it: `essays/ann.txt` or `essays.zip/ann.txt`.
    name: str
    #: The same from the root of the file system, without links.
    path: str
    #: The real path of the file on disk that holds it, which for an entry is the zip.
    origin: str
    #: Gives its bytes, or raises HandshiftError.
    load: Callable[[], bytes] = field(compare=False, repr=False)
    student: Student | None = None
    late: bool = False


class FoundSubmissions(NamedTuple):
    submissions: tuple[Submission, ...]
    #: Hidden files and receipts are not listed, since nobody meant them as documents.
    passed_over: tuple[PassedOver, ...]


class _Candidate(NamedTuple):
    submission: Submission
    #: Why it will not be read.
    reason: str | None


@contextmanager
def find_submissions(
    paths: Iterable[str | os.PathLike[str]],
    output: Path | None = None,
    *,
    unreadable_too: bool = False,
    every_zip: bool = False,
) -> Iterator[FoundSubmissions]:
    """What the paths hold, which can be loaded until the block is left.

    With `unreadable_too`, an essay in a format that cannot be read is kept, and fails to load.
    A zip that lies in a folder is opened if there are no loose documents, or with `every_zip`.
    """
    given = list(paths)
    with ExitStack() as stack:
        files, skipped = find_files([each for each in given if not isinstance(each, Named)], output)
        candidates = [_on_disk(file, None) for file in files if not is_archive(file)]
        archives = [file for file in files if is_archive(file)]
        loose = [(file, why) for file, why in skipped if not _is_hidden(file.name)]
        owned = name_students([str(file) for file, _ in loose], {})
        has_documents = any(each.reason is None for each in candidates)
        for file, reason in loose:
            if is_archive(file) and str(file) not in owned and (every_zip or not has_documents):
                archives.append(file)
            else:
                candidates.append(_on_disk(file, reason))
        for archive in archives:
            candidates += _in_archive(archive, str(archive), stack)
        candidates += _under_their_names([e for e in given if isinstance(e, Named)], stack)
        yield _sorted_out(_with_students(_without_reports(candidates)), unreadable_too)


def _on_disk(file: Path, reason: str | None) -> _Candidate:
    real = os.path.realpath(file)
    if file.suffix.lower() == ".html" and os.path.isfile(file) and PAGE.recognises(file):  # noqa: PTH113
        reason = _REPORT
    elif reason == _NOT_A_DOCUMENT and file.suffix.lower() == ".zip":
        reason = "a zip among other files. Unpack it, or name it too."
    return _Candidate(Submission(str(file), real, real, partial(_file_bytes, file)), reason)


def _under_their_names(files: list[Named], stack: ExitStack) -> Iterator[_Candidate]:
    found: list[_Candidate] = []
    owned = name_students([file.name for file in files], {})
    for file in files:
        if any(map(_is_hidden, file.name.split("/"))):
            continue
        if file.name.lower().endswith(".zip") and file.name not in owned:
            found += _in_archive(file.path, file.name, stack)
        else:
            real = os.path.realpath(file)
            submission = Submission(file.name, real, real, partial(_named_bytes, file))
            found.append(_Candidate(submission, _reason_against(file.name)))
    names = each_once((each.submission.name, each.submission.load) for each in found)
    for (submission, reason), name in zip(found, names, strict=True):
        if name:
            yield _Candidate(replace(submission, name=name), reason)


def _reason_against(name: str) -> str | None:
    extension = PurePath(name).suffix.lower()
    if extension == ".zip":
        return "a zip inside a zip. Unpack it, and name its files too."
    is_read = extension in EXTENSIONS or extension == ".xml"
    return None if is_read else UNSUPPORTED.get(extension, _NOT_A_DOCUMENT)


def _in_archive(path: Path, name: str, stack: ExitStack) -> Iterator[_Candidate]:
    archive, real = stack.enter_context(open_archive(path, name)), os.path.realpath(path)
    for entry in sorted(archive.entries):
        if any(map(_is_hidden, entry.split("/"))):
            continue
        reason = _reason_against(entry)
        with suppress(HandshiftError):
            if entry.lower().endswith(".html") and _PAGE.match(archive.read(entry, _OPENING_BYTES)):
                reason = _REPORT
        load = partial(archive.read, entry)
        yield _Candidate(Submission(f"{name}/{entry}", real + os.sep + entry, real, load), reason)


def _without_reports(candidates: list[_Candidate]) -> list[_Candidate]:
    """An earlier report is passed over as one thing. Essays that lie beside it stay."""
    pages = (PurePath(each.submission.name) for each in candidates if each.reason == _REPORT)
    reports = {page.parent for page in pages if page.name == "index.html"}

    def is_part(candidate: _Candidate) -> bool:
        path = PurePath(candidate.submission.name)
        if candidate.reason == _REPORT:
            return path.parent.parent in reports and path.name != "index.html"
        return path.parent in reports and path.name in (RESULTS, SUMMARY, NEW_SUMMARY)

    return [each for each in candidates if not is_part(each)]


def _with_students(candidates: list[_Candidate]) -> Iterator[_Candidate]:
    attempts = {each.submission.name: attempt_of(each.submission.name) for each in candidates}
    with_files = {each.stem for each in attempts.values() if each and not each.is_receipt}
    receipts, accounts = {}, {}
    for submission, _ in candidates:
        if (attempt := attempts[submission.name]) and attempt.is_receipt:
            with suppress(HandshiftError):
                receipt = receipts[submission.name] = Receipt.parse(submission.load())
                if receipt.account:
                    accounts[attempt.prefix] = receipt.account
    named = name_students(attempts, accounts)
    for submission, reason in candidates:
        if not (naming := named.get(submission.name)):
            yield _Candidate(submission, reason)
            continue
        found = replace(submission, student=naming.student, late=naming.late)
        if naming.is_link:
            yield _Candidate(found, "a web address, not a document. Save that page as a file.")
        elif (attempt := attempts[found.name]) and found.name in receipts:
            receipt, alone = receipts[found.name], attempt.stem not in with_files
            if receipt.holds_essay or (receipt.typed and alone):
                yield _Candidate(replace(found, load=receipt.typed_file), None)
            elif alone:
                yield _Candidate(found, "a receipt with no file or text. Look it up in Blackboard.")
        else:
            yield _Candidate(found, reason)


def _sorted_out(found: Iterable[_Candidate], unreadable_too: bool) -> FoundSubmissions:
    candidates = list(found)
    served = {None, *(each.submission.student for each in candidates if each.reason is None)}
    submissions, passed_over = [], []
    for submission, reason in candidates:
        # A student whose only file is a photograph must not vanish from the class.
        is_essay = reason in UNSUPPORTED.values() or submission.student not in served
        if reason is None:
            submissions.append(submission)
        elif unreadable_too and is_essay:
            remedy = "" if reason.endswith(".") else ". Ask for it as a docx or a PDF."
            error = f"{submission.name}: {reason}{remedy}"
            submissions.append(replace(submission, load=partial(_refuse, error)))
        else:
            passed_over.append(PassedOver(Path(submission.name), reason))
    return FoundSubmissions(tuple(submissions), tuple(passed_over))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")


def _file_bytes(file: Path) -> bytes:
    """The one step that no worker can do for us, so it must not wait on a pipe or a terminal."""
    if str(file) == "-" or (os.path.exists(file) and not os.path.isfile(file)):  # noqa: PTH110, PTH113
        raise HandshiftError(f"{file}: not a regular file. Save its text to one.")
    return file_bytes(file)


def _named_bytes(file: Named) -> bytes:
    try:
        return _file_bytes(file.path)
    except HandshiftError as error:
        raise HandshiftError(str(error).replace(str(file.path), file.name, 1)) from error


def _refuse(message: str) -> NoReturn:
    raise HandshiftError(message)
