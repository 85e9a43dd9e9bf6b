"""The folder that a class report is written to."""

import os
import re
import unicodedata
from hashlib import sha256
from pathlib import Path, PurePath

from handshift.errors import HandshiftError
from handshift.files import write_whole

INDEX, RESULTS, SUMMARY = "index.html", "results.jsonl", "summary.csv"
PAGES = "documents"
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

    def claim(self) -> None:
        """Refuse to replace files that an earlier report did not write."""
        taken = [name for name in (INDEX, RESULTS, SUMMARY) if os.path.lexists(self.path / name)]
        if taken and not (os.path.isdir(self.progress) or self._has_our_index()):  # noqa: PTH112
            raise HandshiftError(
                f"{self.path / taken[0]}: already there, and not part of a Handshift report. "
                "Choose another folder with -o."
            )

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
        for page in (self.path / PAGES).glob("*.html"):
            if _OUR_PAGE.fullmatch(page.name) and page.name not in current:
                page.unlink(missing_ok=True)
        for folder in (self.path, self.path / PAGES, self.progress):
            for draft in folder.glob(".handshift-*.part"):
                draft.unlink(missing_ok=True)

    def _has_our_index(self) -> bool:
        try:
            with (self.path / INDEX).open("rb") as page:
                return b'<meta name="generator" content="Handshift' in page.read(200)
        except OSError:
            return False
