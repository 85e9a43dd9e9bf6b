"""A finished check, opened again to be reviewed. It needs only its cache."""

import os
import shutil
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from handshift.classroom.class_report import ClassReport
from handshift.classroom.counting import counted
from handshift.classroom.evidence import Evidence
from handshift.classroom.findings import FINISHED, WORDS, Finished, Stored
from handshift.classroom.folder import ReportFolder
from handshift.classroom.given import given_words, phrases_of
from handshift.classroom.links import reviewed_links
from handshift.classroom.provenance import Provenance
from handshift.classroom.review import Review
from handshift.classroom.upgrading import OLD_FILES, has_our_progress, upgrade
from handshift.errors import HandshiftError
from handshift.store.cache import open_cache
from handshift.store.records import DamagedRecordError, decode
from handshift.text.words import Keys, Mask


class StoredCheck:
    """A finished check, from which reviewed reports and each document's evidence are made.

    It holds no file open, and any thread may use it. The `report` that a method takes is one that
    `reviewed` gave.
    """

    def __init__(self, folder: ReportFolder, finished: Finished, record: bytes = b"") -> None:
        self._folder, self._finished, self._record = folder, finished, record
        self._word_keys: dict[str, Keys] = {}
        self._given_words = lru_cache(maxsize=2)(self._find_given_words)

    @property
    def provenance(self) -> Provenance | None:
        """The run's inputs and settings, or None for a report of an earlier release."""
        return self._finished.provenance

    @property
    def source_digests(self) -> dict[str, str]:
        """The SHA-256 of each source that something matches, by its name, if that was stored."""
        return {each.file: each.digest for each in self._finished.sources if each.digest}

    def is_current(self) -> bool:
        """False once a later run has replaced the findings, which must then be opened again."""
        return self._record == finished_record(self._folder)

    def reviewed(self, review: Review | None = None) -> ClassReport:
        """The report under the run's own exclusions and this review."""
        report = self._finished.report
        review = report.review | review if review else report.review
        given = self._given_words(review.given) if review.given else {}
        documents = reviewed_links(counted(report.documents, review, given), review)
        return replace(report, documents=documents, review=review)

    def evidence(self, report: ClassReport, file: str) -> Evidence:
        """A document's text and analyses. Raises KeyError for a file that has no result."""
        return self.stored(report, file).evidence()

    def stored(self, report: ClassReport, file: str) -> Stored:
        checked = report.document(file)
        known = self._finished.known_keys.get(checked.file)
        with open_cache(self._folder.cache) as cache:
            findings = cache.data(self._finished.keys[checked.file])
            verification = cache.data(known) if known else None
        return Stored(checked, findings, bool(report.source_count), report.review, verification)

    def copy(self, report: ClassReport, folder: ReportFolder) -> None:
        """Store the findings in another folder, with the report's review as if it were the run's.

        The sources' texts and the students' earlier work stay behind. So do the names of files that
        have been removed, and the notes on them, which no page shows.
        """
        finished = self._finished
        passages = [p for each in report.documents for p in each.passages + each.set_aside]
        shown = {name for each in report.documents for name in (each.id, *each.decidable)}
        shown.update(each.id for each in passages)
        notes = {name: note for name, note in report.review.notes.items() if name in shown}
        reviewed = replace(finished.report, review=replace(report.review, notes=notes))
        matched = {each.matched_file for each in passages}
        sources = tuple(each for each in finished.sources if each.file in matched)
        keys = [key + ending for key in finished.keys.values() for ending in ("", WORDS)]
        with open_cache(self._folder.cache) as cache, open_cache(folder.cache, create=True) as to:
            for key in (*keys, *finished.known_keys.values()):
                to.put(key, cache.data(key))
            to.put(FINISHED, replace(finished, report=reviewed, sources=sources, absent=()))

    def preload(self) -> None:
        """Read now what the first text to be marked as given would have to wait for."""
        with suppress(HandshiftError):
            self._all_word_keys()

    def _find_given_words(self, texts: tuple[str, ...]) -> dict[str, Mask]:
        """For each file that has passages and any of these texts, where it has them."""
        phrases = phrases_of(texts)
        masks = ((file, given_words(keys, phrases)) for file, keys in self._all_word_keys().items())
        return {file: mask for file, mask in masks if mask.any()}

    def _all_word_keys(self) -> dict[str, Keys]:
        if not self._word_keys:
            files = [each.file for each in self._finished.report.documents if each.passages]
            with open_cache(self._folder.cache) as cache:
                records = {file: cache.data(self._finished.keys[file] + WORDS) for file in files}
            self._word_keys = {
                file: np.frombuffer(decode(record, bytes), "<u8")
                for file, record in records.items()
            }
        return self._word_keys


def finished_record(folder: ReportFolder) -> bytes | None:
    """The last run that finished there, as it is stored."""
    if not folder.cache.is_file():
        return None
    with open_cache(folder.cache) as cache, suppress(DamagedRecordError):
        return cache.data(FINISHED)
    return None


def forget_texts(folder: ReportFolder) -> None:
    """Delete all findings. Ids that decisions may refer to stay, in case the files come back."""
    ours = folder.cache.name, *OLD_FILES
    try:
        names = os.listdir(folder.progress)  # noqa: PTH208 - `glob` hides a refusal.
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise _not_deleted(folder) from error
    if not any(name.removesuffix("-journal") in ours for name in names):
        return  # Another program may have a `.progress` too.
    if not has_our_progress(folder):
        raise HandshiftError(
            f"{folder.progress}: is another program's, or is damaged or cannot be read, so "
            "nothing was deleted. If it belongs to a report, delete that folder yourself."
        )
    last = None
    with suppress(HandshiftError, OSError):
        last = last_finished(folder)
    shutil.rmtree(folder.progress, ignore_errors=True)
    is_left = any(folder.progress.glob("*"))
    ids = (*last.essays, *last.sources, *last.absent) if last else ()
    keeps_ids = any(each.is_inherited for each in ids)
    # Whatever is left, an empty cache tells the next try that the folder is ours.
    if (keeps_ids or is_left) and not folder.cache.exists():
        with open_cache(folder.cache, create=True) as cache:
            if last and keeps_ids:
                bare = Finished(ClassReport(()), {}, {}, last.essays, last.sources, last.absent)
                cache.put(FINISHED, bare)
    if is_left:
        raise _not_deleted(folder)


def _not_deleted(folder: ReportFolder) -> HandshiftError:
    return HandshiftError(
        f"{folder.progress}: some of the stored findings could not be deleted. Close any "
        "program that has them open, check the folder's permissions, and try again."
    )


def last_finished(folder: ReportFolder) -> Finished | None:
    upgrade(folder)
    with suppress(DamagedRecordError):
        if record := finished_record(folder):
            return decode(record, Finished)
    return None
