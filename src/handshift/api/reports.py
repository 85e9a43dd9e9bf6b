"""A finished class report, opened again to be reviewed. It needs only its `.progress/`."""

import os
from pathlib import Path

from handshift.classroom.class_report import ClassReport
from handshift.classroom.evidence import Evidence
from handshift.classroom.findings import Finished
from handshift.classroom.folder import ReportFolder
from handshift.classroom.review import Review
from handshift.classroom.stored import StoredCheck, finished_record, forget_texts
from handshift.classroom.upgrading import upgrade
from handshift.errors import HandshiftError
from handshift.report.case.page import Case, case_page
from handshift.report.classroom.publishing import publish, student_handout
from handshift.report.classroom.rows import summary_csv
from handshift.report.document.page import class_document_page
from handshift.store.records import decode


class NoFindingsError(HandshiftError):
    """A folder that holds no finished check."""


class StoredReport:
    """A finished check, from `open_report`. It holds no file open, and any thread may use it.

    `reviewed` gives its `ClassReport` under a `Review`. The other methods show such a report.

    Example:
        >>> report = handshift.check("examples/essays", "report", sources="examples/library")
        >>> stored = handshift.open_report("report")
        >>> stored.page(stored.reviewed(), report.documents[0].file)[:15]
        '<!doctype html>'
    """

    def __init__(self, check: StoredCheck) -> None:
        self._check = check

    def reviewed(self, review: Review | None = None) -> ClassReport:
        """The report under the run's own exclusions and this review."""
        return self._check.reviewed(review)

    def is_current(self) -> bool:
        """False once a later run has replaced the findings, which must then be opened again."""
        return self._check.is_current()

    def preload(self) -> None:
        """Read now what the first review with `given` text would have to wait for."""
        self._check.preload()

    def evidence(self, report: ClassReport, file: str) -> Evidence:
        """One file's text and full results. Raises KeyError for a file that has none."""
        return self._check.evidence(report, file)

    def page(self, report: ClassReport, file: str) -> str:
        """The HTML of one file's page."""
        return class_document_page(self.evidence(report, file))

    def handout(self, report: ClassReport, student: str, file: str | None = None) -> str:
        """The HTML of one student's hand-out, which names no other student."""
        return student_handout(
            [self._check.stored(report, e) for e in _files(report, student, file)]
        )

    def case_file(
        self, report: ClassReport, student: str, file: str | None = None, *, student_copy: bool
    ) -> str:
        """The HTML of one student's case file."""
        if report.is_collection:
            raise HandshiftError(
                "A case file is about a student, and this report is of a collection of papers. "
                "Print the document's own page, or its hand-out."
            )
        documents = [self.evidence(report, each) for each in _files(report, student, file)]
        case = Case(report, documents, self._check.provenance, self._check.source_digests)
        return case_page(case, student_copy=student_copy)

    def spreadsheet(self, report: ClassReport) -> str:
        """The text of `summary.csv`."""
        return summary_csv(report)

    def write(
        self,
        report: ClassReport,
        folder: str | os.PathLike[str],
        handouts: bool = False,
        *,
        from_app: bool = False,
    ) -> None:
        """Write the pages, the tables, and what a case file is made from.

        With `from_app`, the advice on the pages is for someone who uses the app.
        """
        target = ReportFolder(Path(folder))
        target.claim((), handouts)
        publish(report, self._check.stored, target, handouts, from_app=from_app)
        self._check.copy(report, target)


def _files(report: ClassReport, student: str, file: str | None) -> list[str]:
    """Those on a page about one student. Raises KeyError if none of theirs has a result.

    `file` is one that it must hold. If that may be somebody else's, it holds no other.
    """
    files = [f for each in report.students if each.name == student for f in each.handout_files]
    if not files:
        raise KeyError(student)
    return files if file is None or report.document(file).file in files else [file]


def open_report(output: str | os.PathLike[str]) -> StoredReport:
    """Open the findings of the last `check` that finished in a folder, to review them.

    Nothing is analysed again, and the folder's findings are not changed.

    Args:
        output: The report's folder.

    Example:
        >>> report = handshift.check("examples/essays", "report", sources="examples/library")
        >>> stored = handshift.open_report("report")
        >>> reviewed = stored.reviewed(handshift.Review(excluded=("mill-*",)))
        >>> len(reviewed.records("passages")) < len(report.records("passages"))
        True
        >>> stored.write(reviewed, "reviewed")
    """
    return StoredReport(open_check(Path(output)))


def open_check(output: Path) -> StoredCheck:
    folder = ReportFolder(output)
    upgrade(folder)
    if not (record := finished_record(folder)):
        raise NoFindingsError(f"{folder.path}: no finished check to review there. Run the check.")
    return StoredCheck(folder, decode(record, Finished, folder.cache), record)


def delete_findings(output: str | os.PathLike[str]) -> None:
    """Delete a report's stored findings, which hold the texts of all that it has read.

    All of its `.progress/` goes, or HandshiftError says why not. Its pages stay, and they hold
    texts too. The next `check` there analyses everything again.
    If the files had been renamed or revised, their names and ids stay, for decisions to refer to.

    Args:
        output: The report's folder.

    Example:
        >>> done = handshift.check("examples/machine-essay.txt", "private", pages=False)
        >>> handshift.delete_findings("private")
        >>> Path("private/.progress").exists()
        False
    """
    folder = ReportFolder(Path(output))
    if not folder.path.is_dir():
        raise HandshiftError(f"{folder.path}: no such folder. Name a report's folder.")
    forget_texts(folder)
