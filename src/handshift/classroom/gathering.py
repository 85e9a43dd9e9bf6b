"""Finding and reading a class's essays, its sources and its students' earlier work."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from handshift.classroom.earlier import earlier_work
from handshift.classroom.folder import ReportFolder
from handshift.classroom.kinship import with_roster
from handshift.classroom.people import Person
from handshift.classroom.request import Input, Request
from handshift.classroom.result import Unchecked
from handshift.classroom.roster import read_roster
from handshift.classroom.students import Assigned, assign_students
from handshift.classroom.submissions import Submission, find_submissions
from handshift.errors import HandshiftError
from handshift.parallel.executor import Executor
from handshift.parallel.isolation import Failure
from handshift.progress import Track
from handshift.readers import file_bytes, read_bytes
from handshift.readers.source.folders import PassedOver
from handshift.store.entries import Entry
from handshift.store.index import open_index
from handshift.store.library import Library, open_indexes, require_paths
from handshift.store.updating import mirror


class Gathered(NamedTuple):
    #: In the order of their names.
    essays: list[Entry]
    #: Each file's student, whether or not it could be read.
    students: dict[str, str]
    late: set[str]
    library: Library
    templates: list[str]
    #: Each student's earlier work.
    known: dict[str, list[Entry]]
    missing: tuple[str, ...] | None
    failures: list[Unchecked]
    source_errors: list[str]
    passed_over: list[PassedOver]
    warnings: list[str]


@contextmanager
def gather(
    request: Request, folder: ReportFolder, executor: Executor, track: Track
) -> Iterator[Gathered]:
    """The documents, which can be loaded until the block is left.

    Whatever is wrong with the request as a whole is refused before anything is written.
    """
    templates = _read_templates(request, executor)
    roster = read_roster(file_bytes(request.roster), str(request.roster)) if request.roster else []
    require_paths(request.known)
    with ExitStack() as stack:
        finder = _Finder(request, folder, stack)
        essays = finder.find(request.essays, are_essays=True)
        if not any(os.path.lexists(each.origin) for each in essays):
            raise HandshiftError(
                f"{request.essays[0]}: no documents there. Name a course download, or a folder of "
                "txt, Markdown, HTML, docx, odt, rtf or PDF files."
            )
        named = stack.enter_context(open_indexes(request.sources, track))
        loose, known = finder.find(named.others), finder.find(request.known)
        if request.sources and not (finder.found_in(named.others) or any(map(len, named.indexes))):
            raise HandshiftError(f"{request.sources[0]}: no sources there. Check the path.")
        if request.known and not known:
            raise HandshiftError(f"{request.known[0]}: no earlier work there. Check the path.")
        folder.claim(request.inputs)
        assigned = assign_students(essays, roster, request.students)
        essays = _identified(essays, roster, assigned, request)

        def read(files: Sequence[Submission], name: str, stage: str) -> _Read:
            path = folder.progress / f"{name}.idx"
            if not (files or path.exists()):
                return _Read([], {})
            index = stack.enter_context(open_index(path, create=True))
            errors = mirror(index, files, executor, track, stage, encoding=request.encoding)
            return _Read(index.entries(), errors)

        read_essays = read(essays, "essays", "Reading essays")
        read_sources = read(loose, "sources", "Reading sources")
        read_known = read(known, "known", "Reading earlier work")
        late = {each.name for each in essays if each.late}
        earlier = earlier_work(read_known.entries, request.known, read_essays.entries, assigned)
        yield Gathered(
            read_essays.entries,
            assigned.names,
            late,
            Library(named.indexes, read_sources.entries, apart_from=read_essays.entries),
            templates,
            earlier.by_student,
            assigned.missing if roster else None,
            [
                Unchecked(file, assigned.names[file], error, file in late)
                for file, error in read_essays.errors.items()
            ],
            [*read_sources.errors.values(), *read_known.errors.values()],
            sorted(finder.passed_over),
            [*_unlisted(assigned), *earlier.warnings],
        )


def _read_templates(request: Request, executor: Executor) -> list[str]:
    files = list(enumerate(request.templates))
    tasks = ((at, (file_bytes(each), str(each), request.encoding)) for at, each in files)
    texts = dict(executor.run(_text, tasks))
    for at, each in files:
        if isinstance(failure := texts[at], Failure):
            raise HandshiftError(failure.about(str(each)))
    return [str(texts[at]) for at, _ in files]


def _text(task: tuple[bytes, str, str | None]) -> str:
    return read_bytes(*task).text


class _Read(NamedTuple):
    entries: list[Entry]
    errors: dict[str, str]


class _Finder:
    """Neither a template, the roster nor the report is a document, and no essay is a source."""

    def __init__(self, request: Request, folder: ReportFolder, stack: ExitStack) -> None:
        self._folder, self._stack = folder, stack
        others = filter(None, [*request.templates, request.roster])
        self._taken = set(map(os.path.realpath, others))
        self._named = set(map(os.path.realpath, request.inputs))
        # `check . --sources library` does not make the library's files students.
        self._not_essays = tuple(
            real + os.sep
            for real in map(os.path.realpath, [*request.sources, *request.known])
            if not any(Path(os.path.realpath(e)).is_relative_to(real) for e in request.essays)
        )
        self._counts: dict[tuple[Input, ...], int] = {}
        self.passed_over: set[PassedOver] = set()

    def find(self, paths: Sequence[Input], *, are_essays: bool = False) -> list[Submission]:
        found = self._stack.enter_context(
            find_submissions(paths, unreadable_too=are_essays, every_zip=not are_essays)
        )
        self._counts[tuple(paths)] = len(found.submissions)
        self.passed_over |= {
            each
            for each in found.passed_over
            if not (self._folder.holds(each.path) or os.path.realpath(each.path) in self._named)
        }
        files = [
            each
            for each in found.submissions
            if not (each.path in self._taken or self._folder.holds(Path(each.path)))
            and not (are_essays and (each.path + os.sep).startswith(self._not_essays))
        ]
        if are_essays:
            self._taken |= {each.path for each in files}
        return files

    def found_in(self, paths: Sequence[Input]) -> int:
        """How many documents `find` saw there, essays included."""
        return self._counts[tuple(paths)]


def _identified(
    essays: list[Submission], roster: Sequence[Person], assigned: Assigned, request: Request
) -> list[Submission]:
    """With the identity by which an index knows each student, as the teacher corrected it."""
    essays = with_roster(essays, roster) if roster else essays
    identities = {
        assigned.names[each.name]: each.student
        for each in essays
        if each.name not in request.students
    }
    return [
        replace(each, student=identities.get(assigned.names[each.name]))
        if each.name in request.students
        else each
        for each in essays
    ]


def _unlisted(assigned: Assigned) -> list[str]:
    """Someone who is listed as missing may only have named their file oddly."""
    strangers = sorted(set(assigned.names.values()) - set(assigned.listed))
    if not (assigned.listed and strangers):
        return []
    more = f" and {len(strangers) - 5} more" if len(strangers) > 5 else ""
    return [
        f"Not found on the roster: {', '.join(strangers[:5])}{more}. To say whose a file is, "
        "give its name in a roster column headed file."
    ]
