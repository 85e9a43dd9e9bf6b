"""The sources that `--sources` names, as documents for `find_reuse`."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from handshift.errors import HandshiftError
from handshift.progress import Track, untracked
from handshift.readers import read
from handshift.readers.source.folders import PassedOver
from handshift.store.sources import likely_sources, open_sources
from handshift.text.document import Document


@dataclass
class SourcesOf:
    """Files, folders and indexes, read one document at a time. A bad file costs only itself."""

    document: Document
    paths: Sequence[Path]
    #: Whether to take from an index only the documents that share phrases with this one.
    shortlist: bool = True
    encoding: str | None = None
    #: A page that an earlier run may have left among the sources.
    output: Path | None = None
    track: Track = untracked
    searched: int = field(default=0, init=False)
    errors: list[HandshiftError] = field(default_factory=list, init=False)
    passed_over: Sequence[PassedOver] = field(default=(), init=False)

    def __iter__(self) -> Iterator[Document]:
        itself = os.path.realpath(self.document.file or "")
        with open_sources(self.paths, self.output) as (files, indexed, self.passed_over):
            # A folder of sources may hold the document too.
            others = [f for f in files if f in self.paths or os.path.realpath(f) != itself]
            for path in self.track(others, "Searching", len(others)):
                try:
                    source = read(path, encoding=self.encoding)
                except HandshiftError as error:
                    self.errors.append(error)
                else:
                    self.searched += 1
                    yield source
            entries = [entry for entry in indexed if entry.path != itself]
            self.searched += len(entries)
            if entries and self.shortlist:
                yield from likely_sources(self.document, entries)
            else:
                yield from (entry.document() for entry in entries)
