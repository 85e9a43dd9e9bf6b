"""A finished class report, opened again to be reviewed. It needs only its `.progress/`."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from handshift.api.publishing import publish, student_handout
from handshift.classroom.counting import counted
from handshift.classroom.evidence import Evidence
from handshift.classroom.findings import BRIEF, FINDINGS, FINISHED, Brief, Finished, Stored
from handshift.classroom.folder import ReportFolder
from handshift.classroom.given import given_words, phrases_of
from handshift.classroom.result import ClassReport
from handshift.classroom.review import Review
from handshift.errors import HandshiftError
from handshift.report.classroom.rows import summary_csv
from handshift.report.document.page import class_document_page
from handshift.store.records import Records
from handshift.text.words import Keys, Mask

__all__ = ["Review", "StoredReport", "open_report"]


class StoredReport:
    """It holds no file open, and any thread may use it. Each `report` comes from `reviewed`."""

    def __init__(self, folder: ReportFolder, finished: Finished, stamp: object = None) -> None:
        self._folder, self._finished, self._stamp = folder, finished, stamp
        self._records = Records(folder.progress / FINDINGS)
        self._word_keys: dict[str, Keys] = {}
        self._given_words = lru_cache(maxsize=2)(self._find_given_words)

    def is_current(self) -> bool:
        """False once a later run has replaced the findings, which must then be opened again."""
        return self._stamp == _stamp(self._folder)

    def reviewed(self, review: Review | None = None) -> ClassReport:
        """The report under the run's own exclusions and this review."""
        report = self._finished.report
        review = report.review | review if review else report.review
        given = self._given_words(review.given) if review.given else {}
        documents = tuple(counted(each, review, given.get(each.file)) for each in report.documents)
        return replace(report, documents=documents, review=review)

    def evidence(self, report: ClassReport, file: str) -> Evidence:
        """Raises KeyError for a file that has no result."""
        return self.stored(report, file).evidence()

    def page(self, report: ClassReport, file: str) -> str:
        return class_document_page(self.evidence(report, file))

    def handout(self, report: ClassReport, student: str) -> str:
        """Raises KeyError for a student none of whose files has a result."""
        files = [each.file for each in report.documents if each.student == student]
        if not files:
            raise KeyError(student)
        return student_handout([self.stored(report, file) for file in files])

    def spreadsheet(self, report: ClassReport) -> str:
        return summary_csv(report)

    def write(
        self, report: ClassReport, folder: str | os.PathLike[str], handouts: bool = False
    ) -> None:
        """Write the pages, the spreadsheet and the JSON lines."""
        target = ReportFolder(Path(folder))
        target.claim()
        publish(report, self.stored, target, handouts)

    def stored(self, report: ClassReport, file: str) -> Stored:
        known = self._finished.known_keys.get(file)
        return Stored(
            report.document(file),
            self._records.data(self._finished.keys[file]),
            bool(report.source_count),
            report.review,
            self._records.data(known) if known else None,
        )

    def preload(self) -> None:
        """Read now what the first text to be marked as given would have to wait for."""
        with suppress(HandshiftError):
            for document in self._finished.report.documents:
                if document.passages:
                    self._keys_of(document.file)

    def _find_given_words(self, texts: tuple[str, ...]) -> dict[str, Mask]:
        """For each file that has passages and any of these texts, where it has them."""
        phrases = phrases_of(texts)
        files = (each.file for each in self._finished.report.documents if each.passages)
        masks = ((file, given_words(self._keys_of(file), phrases)) for file in files)
        return {file: mask for file, mask in masks if mask.any()}

    def _keys_of(self, file: str) -> Keys:
        if file not in self._word_keys:
            brief = self._records.get(self._finished.keys[file] + BRIEF, Brief)
            self._word_keys[file] = np.frombuffer(brief.word_keys, "<u8")
        return self._word_keys[file]


def open_report(output: str | os.PathLike[str]) -> StoredReport:
    """The findings of the last run of `check` that finished in this folder."""
    folder = ReportFolder(Path(output))
    if not (stamp := _stamp(folder)):
        raise HandshiftError(f"{folder.path}: no finished check to review there. Run the check.")
    return StoredReport(folder, Records(folder.progress).get(FINISHED, Finished), stamp)


def _stamp(folder: ReportFolder) -> tuple[int, ...] | None:
    try:
        status = (folder.progress / FINISHED).stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
