"""The folder that a class report is written to."""

import os
import re
import unicodedata
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path, PurePath

from handshift.files import write_whole
from handshift.outputs import PAGE, OutputKind, check_outputs

INDEX, RESULTS, SUMMARY = "index.html", "results.jsonl", "summary.csv"
PAGES = "documents"
_KINDS = {
    INDEX: PAGE,
    RESULTS: OutputKind("file of results", rb'\{"schema": '),
    SUMMARY: OutputKind.table("summary", "file", "words", "verdict"),
}
# These are ours by their place and name, even when they are damaged.
_OURS = OutputKind("part of a report", b"")
_OUR_PAGE = re.compile(r"[a-z0-9-]*-[0-9a-f]{10}\.html")


def page_name(file: str) -> str:
    """Safe in any file system and link, and different for two essays with one name."""
    stem = unicodedata.normalize("NFKD", PurePath(file).stem).lower()
    slug = "-".join(re.findall("[a-z0-9]+", stem.encode("ascii", "ignore").decode()))[:40]
    return f"{slug or 'document'}-{sha256(os.fsencode(file)).hexdigest()[:10]}.html"


class ReportFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.progress = path / ".progress"
        self._real = Path(os.path.realpath(path))

    def holds(self, file: Path) -> bool:
        """Whether a file is part of a report here, which must not be read as an essay."""
        if _OUR_PAGE.fullmatch(file.name):
            return Path(os.path.realpath(file.parent)) == self._real / PAGES
        named_so = file.name in (INDEX, RESULTS, SUMMARY)
        return named_so and Path(os.path.realpath(file.parent)) == self._real

    def claim(self, inputs: Iterable[Path]) -> None:
        """Refuse to replace an input, or files that an earlier report did not write."""
        outputs = [(self.path / name, kind) for name, kind in _KINDS.items()]
        outputs += [(each, _OURS) for each in (*self.progress.glob("*.idx"), *self._pages())]
        check_outputs(outputs, inputs)

    def page(self, file: str) -> Path:
        return self.path / PAGES / page_name(file)

    def write_page(self, file: str, page: str) -> None:
        write_whole(self.page(file), page)

    def has_page(self, file: str, digest: str) -> bool:
        """Whether the page is as it was written. A run with other settings may have replaced it."""
        try:
            return sha256(self.page(file).read_bytes()).hexdigest() == digest
        except OSError:
            return False

    def tidy(self, files: list[str]) -> None:
        """Remove the pages of documents that have left the class, and a killed run's drafts."""
        current = set(map(page_name, files))
        for page in self._pages():
            if page.name not in current:
                page.unlink(missing_ok=True)
        for folder in (self.path, self.path / PAGES, self.progress):
            for draft in folder.glob(".handshift-*.part"):
                draft.unlink(missing_ok=True)

    def _pages(self) -> list[Path]:
        return [
            each for each in (self.path / PAGES).glob("*.html") if _OUR_PAGE.fullmatch(each.name)
        ]
