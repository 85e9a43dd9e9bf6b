"""The folder that a class report is written to."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePath

from handshift.errors import HandshiftError
from handshift.files import write_whole
from handshift.outputs import PAGE, OutputKind, check_outputs

INDEX, RESULTS, SUMMARY = "index.html", "results.jsonl", "summary.csv"
#: Where the spreadsheet goes while Excel holds the old one open.
NEW_SUMMARY = "summary-new.csv"
PAGES, HANDOUTS = "documents", "handouts"
_SUMMARY = OutputKind.table("summary", "file", "words", "verdict")
_KINDS = {
    INDEX: PAGE,
    RESULTS: OutputKind("file of results", rb'\{"schema": '),
    SUMMARY: _SUMMARY,
    NEW_SUMMARY: _SUMMARY,
}
# These are ours by their place and name, even when they are damaged.
_OURS = OutputKind("part of a report", b"")
_OUR_PAGE = re.compile(r"[a-z0-9-]*-[0-9a-f]{10}\.html")


def page_name(file: str) -> str:
    """Safe in any file system and link, and different for two essays with one name."""
    stem = unicodedata.normalize("NFKD", PurePath(file).stem).lower()
    slug = "-".join(re.findall("[a-z0-9]+", stem.encode("ascii", "ignore").decode()))[:40]
    return f"{slug or 'document'}-{sha256(os.fsencode(file)).hexdigest()[:10]}.html"


def page_path(file: str) -> str:
    """Within the report."""
    return f"{PAGES}/{page_name(file)}"


def handout_path(student: str) -> str:
    return f"{HANDOUTS}/{page_name(student)}"


class ReportFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.progress = path / ".progress"
        self._real = Path(os.path.realpath(path))

    def holds(self, file: Path) -> bool:
        """Whether a file is part of a report here, which must not be read as an essay."""
        if _OUR_PAGE.fullmatch(file.name):
            return Path(os.path.realpath(file.parent)) in (
                self._real / PAGES,
                self._real / HANDOUTS,
            )
        return file.name in _KINDS and Path(os.path.realpath(file.parent)) == self._real

    def claim(self, inputs: Iterable[os.PathLike[str]] = ()) -> None:
        """Refuse to replace an input, or files that an earlier report did not write."""
        outputs = [(self.path / name, kind) for name, kind in _KINDS.items()]
        outputs += [(each, _OURS) for each in (*self.progress.glob("*.idx"), *self._pages())]
        locked = self._is_summary_locked() and self.path / SUMMARY
        check_outputs([(path, kind) for path, kind in outputs if path != locked], inputs)

    def write(self, name: str, text: str) -> None:
        write_whole(self.path / name, text)

    def write_summary(self, text: str) -> str:
        """Gives the name that it was saved under. Windows cannot replace a file that is open."""
        try:
            if not self._is_summary_locked():
                self.write(SUMMARY, text)
                with suppress(OSError):
                    (self.path / NEW_SUMMARY).unlink()
                return SUMMARY
        except HandshiftError as error:
            if not isinstance(error.__cause__, PermissionError):
                raise
        try:
            self.write(NEW_SUMMARY, text)
        except HandshiftError as error:
            raise HandshiftError(
                f"{self.path / SUMMARY}: cannot be replaced. Close it in Excel, and run again."
            ) from error
        return NEW_SUMMARY

    def has(self, name: str, digest: str) -> bool:
        """Whether a page is as it was written. A run with other settings may have replaced it."""
        try:
            return sha256((self.path / name).read_bytes()).hexdigest() == digest
        except OSError:
            return False

    def tidy(self, current: Collection[str]) -> None:
        """Remove all pages but these, and a killed run's drafts."""
        for page in self._pages():
            if f"{page.parent.name}/{page.name}" not in current:
                page.unlink(missing_ok=True)
        for folder in (self.path, self.path / PAGES, self.path / HANDOUTS, self.progress):
            for draft in folder.glob(".handshift-*.part"):
                draft.unlink(missing_ok=True)
        with suppress(OSError):
            (self.path / HANDOUTS).rmdir()

    def _is_summary_locked(self) -> bool:
        """Whether another program keeps us even from reading it."""
        try:
            (self.path / SUMMARY).open("rb").close()
        except OSError as error:
            return isinstance(error, PermissionError)
        return False

    def _pages(self) -> list[Path]:
        found = (each for name in (PAGES, HANDOUTS) for each in (self.path / name).glob("*.html"))
        return [each for each in found if _OUR_PAGE.fullmatch(each.name)]
