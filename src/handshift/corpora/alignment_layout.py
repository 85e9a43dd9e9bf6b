"""PAN's layout for text alignment: `pairs`, `susp/`, `src/` and `<class>/<susp>-<src>.xml`."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from handshift.corpora.annotations import (
    CASE_NAMES,
    DETECTION_NAME,
    Case,
    annotation_xml,
    link_attributes,
    read_annotations,
)
from handshift.corpora.storage import CorpusFileError, CorpusFiles, leads_outside
from handshift.metrics.plagdet import Link
from handshift.outputs import OutputKind
from handshift.spans import Span

PAIRS, SUSPICIOUS, SOURCES = "pairs", "susp/", "src/"
# A corpus's own annotations have the same file names, and features of other names.
DETECTIONS_FILE = OutputKind(
    "file of detections",
    rb"<\?xml[^>]*>\s*<document [^>]*(?:/>|>\s*<feature name=.%b)" % DETECTION_NAME.encode(),
)


class Pair(NamedTuple):
    """The file names of a suspicious document and of a source."""

    suspicious: str
    source: str

    @property
    def xml_name(self) -> str:
        return "-".join(name.rpartition("/")[2].removesuffix(".txt") for name in self) + ".xml"


class AlignmentCorpus:
    """A corpus in a folder or a zip. Nothing is read until it is asked for. It can be pickled."""

    def __init__(self, path: str | os.PathLike[str], *, follow_links: bool = False) -> None:
        self.files = CorpusFiles(path, follow_links=follow_links)

    def pairs(self) -> list[Pair]:
        """The pairs to compare, each once, in the order listed."""
        pairs, faults = read_pairs(self.files)
        if faults:
            raise faults[0]
        return pairs

    def suspicious_text(self, name: str) -> str:
        return self.files.text(SUSPICIOUS + name)

    def source_text(self, name: str) -> str:
        return self.files.text(SOURCES + name)

    def annotation_files(self) -> list[str]:
        return annotation_files(self.files)

    def cases(self) -> list[Case]:
        """Every annotated case."""
        return [case for name in self.annotation_files() for case in self.cases_in(name)]

    def cases_in(self, name: str, wanted: tuple[str, ...] = CASE_NAMES) -> tuple[Case, ...]:
        annotations = read_annotations(self.files, name, wanted)
        if annotations.faults:
            raise annotations.faults[0]
        return annotations.cases


def annotation_files(files: CorpusFiles) -> list[str]:
    beside_texts = (SUSPICIOUS, SOURCES)
    return [
        name for name in files.names if name.endswith(".xml") and not name.startswith(beside_texts)
    ]


def read_pairs(files: CorpusFiles, name: str = PAIRS) -> tuple[list[Pair], list[CorpusFileError]]:
    """The pairs of the lines that can be read, and a fault for each other line."""
    pairs, faults = [], []
    for number, line in enumerate(files.text(name).splitlines(), 1):
        names = line.strip().split("\t") if line.strip().count("\t") == 1 else line.split()
        if len(names) == 2 and any(map(leads_outside, names)):
            cause = f"line {number} leads outside the corpus"
            faults.append(files.fault(name, "outside-corpus", cause, "Give plain file names."))
        elif len(names) == 2:
            pairs.append(Pair(*map(str.strip, names)))
        elif names:
            cause = f"line {number} is not a suspicious file's name and a source's"
            faults.append(files.fault(name, "broken-pairs", cause, "Put one space between them."))
    if not pairs and not faults:
        faults.append(files.fault(name, "broken-pairs", "lists no pairs", "Restore it."))
    return list(dict.fromkeys(pairs)), faults


def detections_xml(pair: Pair, passages: Iterable[tuple[Span, Span]]) -> str:
    """One pair's file. A passage is its span in the source, then in the suspicious text."""
    links = (Link(pair.suspicious, reused, pair.source, source) for source, reused in passages)
    features = (link_attributes(DETECTION_NAME, link) for link in links)
    return annotation_xml(pair.suspicious, features)
