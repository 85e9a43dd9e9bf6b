"""`check`: a whole class is read, searched, aligned and examined. Each stage keeps its work."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from handshift.api.check_known import known_verdict, verify_students
from handshift.api.examining import examine_class
from handshift.api.publishing import publish
from handshift.api.reports import StoredReport
from handshift.classroom.findings import FINDINGS, FINISHED, Finished
from handshift.classroom.folder import ReportFolder
from handshift.classroom.gathering import gather
from handshift.classroom.pairs import Member, align_pairs
from handshift.classroom.request import Input, Request
from handshift.classroom.result import ClassReport
from handshift.classroom.review import Review
from handshift.classroom.searching import search
from handshift.classroom.submissions import Named
from handshift.parallel.executor import TIME_LIMIT, Executor, open_executor
from handshift.progress import Cancel, Progress, Stages, Track, untracked
from handshift.readers.source.decoding import check_encoding
from handshift.store.journal import open_journal
from handshift.store.records import Records, encode
from handshift.style.known.result import Verification
from handshift.style.settings import DEFAULT_RATE, Settings

__all__ = ["Named", "Request", "check", "check_class"]

OnePath = str | os.PathLike[str]
Paths = OnePath | Iterable[OnePath]


def check(
    essays: Paths,
    output: OnePath,
    *,
    sources: Paths = (),
    templates: Paths = (),
    known: Paths = (),
    roster: OnePath | None = None,
    students: Mapping[str, str] | None = None,
    min_words: int = 0,
    exclude_sources: str | Iterable[str] = (),
    assume_given: bool = True,
    reworded: bool = True,
    false_alarm_rate: float = DEFAULT_RATE,
    encoding: str | None = None,
    handouts: bool = False,
    pages: bool = True,
    jobs: int | None = None,
    time_limit: float = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> ClassReport:
    """Check a class for changes of style, reuse of sources and shared text.

    `essays` are course downloads, zips, folders or files, and `output` is the report's folder. The
    options are those of `handshift check`. `students` gives the student of a file, by its `file`.
    Without `pages`, only `output/.progress/` is written.

    `progress` is called as the work goes on. Once `cancel.is_set()`, as a `threading.Event` can
    be, `Cancelled` is raised. The same call again goes on from there, or takes in late work.
    A file that cannot be checked is among the result's `failures`; bad input as a whole raises
    HandshiftError.
    """
    if min_words < 0 or (jobs is not None and jobs < 1):
        raise ValueError("min_words must be 0 or more, and jobs 1 or more")
    patterns = (exclude_sources,) if isinstance(exclude_sources, str) else tuple(exclude_sources)
    request = Request(
        _inputs(essays),
        Path(output),
        _inputs(sources),
        _inputs(templates),
        _inputs(known),
        _inputs(roster)[0] if roster else None,
        dict(students or {}),
        Settings(false_alarm_rate=false_alarm_rate),
        Review(excluded=patterns, min_words=min_words),
        assume_given=assume_given,
        reworded=reworded,
        encoding=check_encoding(encoding),
        handouts=handouts,
        pages=pages,
    )
    if not request.essays:
        raise ValueError("name at least one download, folder or file of essays")
    stages = Stages(_weights(request), progress, cancel)
    with open_executor(jobs, time_limit=time_limit) as executor:
        report = check_class(request, replace(executor, checkpoint=stages.checkpoint), stages.track)
    stages.finish()
    return report


def check_class(request: Request, executor: Executor, track: Track = untracked) -> ClassReport:
    folder = ReportFolder(request.output)
    records = Records(folder.progress / FINDINGS)
    with (
        gather(request, folder, executor, track) as found,
        open_journal(folder.progress / "results.db") as journal,
    ):
        essays = [Member(entry, found.students[entry.name]) for entry in found.essays]
        searched = search(essays, found.library, found.templates, request.assume_given, track)
        align_pairs(searched.pairs, request.reworded, executor, journal, track)
        examined = examine_class(essays, found, request, records, executor, journal, track)
        rate = request.style.false_alarm_rate
        checked = [each for each in essays if each.entry.name in examined.keys]
        known = verify_students(
            checked, found.known, searched.phrases, rate, records, journal, track
        )
        for file, key in known.items():
            verdict = known_verdict(records.get(key, Verification))
            examined.documents[file] = replace(examined.documents[file], known=verdict)
        report = ClassReport(
            documents=tuple(examined.documents[file] for file in sorted(examined.documents)),
            failures=tuple(sorted([*found.failures, *examined.failures])),
            missing=found.missing,
            source_count=len(found.library),
            source_errors=tuple(found.source_errors),
            passed_over=tuple((str(path), reason) for path, reason in found.passed_over),
            given=searched.given,
            false_alarm_rate=rate,
            reworded=request.reworded,
            has_known=bool(request.known),
            warnings=tuple(found.warnings),
            review=request.review,
        )
        finished = Finished(report, examined.keys, known)
        Records(folder.progress).put(FINISHED, encode(finished))
        records.keep_only(finished.records)
        stored = StoredReport(folder, finished)
        report = stored.reviewed()
        if request.pages:
            report = publish(
                report, stored.stored, folder, request.handouts, executor, journal, track
            )
        journal.forget_the_rest()
    return report


def _inputs(paths: Paths) -> list[Input]:
    several = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [each if isinstance(each, Named) else Path(each) for each in several]


def _weights(request: Request) -> dict[str, float]:
    """Roughly how long each stage takes, in the order in which they run."""
    has_sources, has_known = bool(request.sources), bool(request.known)
    return {
        "Reading essays": 15,
        "Reading sources": 15 * has_sources,
        "Reading earlier work": 15 * has_known,
        "Finding the assignment": 2,
        "Searching": 3 * has_sources,
        "Aligning": 10 + 15 * has_sources,
        "Analysing": 30,
        "Comparing with known writing": 15 * has_known,
        "Writing pages": 10 * request.pages,
    }
