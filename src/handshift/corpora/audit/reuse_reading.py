"""A text alignment corpus read as far as it can be, with a defect for everything that cannot."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from handshift.corpora.alignment_layout import (
    PAIRS,
    SOURCES,
    SUSPICIOUS,
    Pair,
    annotation_files,
    read_pairs,
)
from handshift.corpora.annotations import Case, read_annotations
from handshift.corpora.audit.result import Defect, PassagePair
from handshift.corpora.audit.signature import short_hash
from handshift.corpora.storage import CorpusFileError, CorpusFiles, leads_outside
from handshift.corpora.years import VALIDATOR_YEAR

BYTE_ORDER_MARK = "\ufeff"


@dataclass(frozen=True)
class ReuseCorpus:
    """`texts` are keyed by path, such as `src/a.txt`. `truth` has the XML file of each pair whose
    annotations could all be read; `about` the features that describe each suspicious document.
    `marked` names the files that start with a byte-order mark, whether or not `texts` keeps it."""

    name: str
    texts: Mapping[str, str]
    pairs: Sequence[Pair]
    truth: Mapping[Pair, str]
    cases: Sequence[Case]
    about: Mapping[str, Mapping[str, str]]
    defects: Sequence[Defect]
    marked: Collection[str] = ()

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """A hash of each document that has text, blind to its white space."""
        levelled = (
            (name, "".join(text.removeprefix(BYTE_ORDER_MARK).split()))
            for name, text in self.texts.items()
        )
        return {name: short_hash([text]) for name, text in levelled if text}

    def passages(self, case: Case) -> PassagePair | None:
        """None where a document is missing or a span is not inside it."""
        link = case.link
        source = self.texts.get(SOURCES + link.source_file, "")
        suspicious = self.texts.get(SUSPICIOUS + link.suspicious_file, "")
        sides = (link.source, source), (link.suspicious, suspicious)
        if not all(0 <= span.start < span.end <= len(text) for span, text in sides):
            return None
        texts = link.source.of(source), link.suspicious.of(suspicious)
        return PassagePair(case.file, case.strategy, link.source, link.suspicious, *texts)


def pair_of(case: Case) -> Pair:
    return Pair(case.link.suspicious_file, case.link.source_file)


def read_reuse_corpus(name: str, files: CorpusFiles, year: int | None = None) -> ReuseCorpus:
    reader = _Reader(files)
    pairs = reader.pairs()
    by_name = {pair.xml_name: pair for pair in pairs}
    for xml in annotation_files(files):
        reader.add_annotations(xml, by_name.get(PurePosixPath(xml).name))
    truth = reader.truth(pairs)
    texts = reader.texts([*pairs, *map(pair_of, reader.cases)])
    marked = {file for file, text in texts.items() if text.startswith(BYTE_ORDER_MARK)}
    defects = reader.defects
    if year == VALIDATOR_YEAR:
        cause = f"lies beside {PAIRS}, where {year}'s validator allows no other file"
        strays = (file for file in files.names if "/" not in file and file != PAIRS)
        defects += [Defect("unrelated-file", file, cause) for file in strays]
    else:
        texts = {file: text.removeprefix(BYTE_ORDER_MARK) for file, text in texts.items()}
    return ReuseCorpus(name, texts, pairs, truth, reader.cases, reader.about, defects, marked)


class _Reader:
    def __init__(self, files: CorpusFiles) -> None:
        self.cases: list[Case] = []
        self.about: dict[str, dict[str, str]] = {}
        self.defects: list[Defect] = []
        self._files, self._present = files, set(files.names)
        self._broken: set[str] = set()

    def pairs(self) -> list[Pair]:
        """The corpus's own list or, failing that, those of its class folders."""
        if listed := self._listed(PAIRS):
            return listed
        lists = (name for name in self._files.names if name.endswith("/" + PAIRS))
        return list(dict.fromkeys(pair for name in lists for pair in self._listed(name)))

    def add_annotations(self, xml: str, pair: Pair | None) -> None:
        try:
            annotations = read_annotations(self._files, xml)
        except CorpusFileError as error:
            self._reject(Defect.of(error))
            return
        for fault in annotations.faults:
            self._reject(Defect.of(fault))
        suspicious = self._with_suffix(SUSPICIOUS, annotations.reference)
        for feature in annotations.others:
            if feature.get("name") == "about":
                self.about.setdefault(suspicious, {}).update(feature)
        references = [suspicious, *(case.link.source_file for case in annotations.cases)]
        for outside in filter(leads_outside, dict.fromkeys(references)):
            cause = f"refers to {outside}, which is outside the corpus and was not read"
            self._reject(Defect("outside-corpus", xml, cause))
        for case in annotations.cases:
            source = self._with_suffix(SOURCES, case.link.source_file)
            if leads_outside(suspicious) or leads_outside(source):
                continue
            link = case.link._replace(suspicious_file=suspicious, source_file=source)
            self.cases.append(replace(case, link=link))
            if pair and pair != (suspicious, source):
                cause = f"has a case between {suspicious} and {source}, not the pair in its name"
                self._reject(Defect("wrong-pair", xml, cause))

    def truth(self, pairs: Sequence[Pair]) -> dict[Pair, str]:
        by_name = {PurePosixPath(name).name: name for name in annotation_files(self._files)}
        truth = {pair_of(case): case.file for case in self.cases}
        for pair in sorted(truth.keys() - set(pairs)) if pairs else ():
            if truth[pair] not in self._broken:
                cause = f"annotates {' and '.join(pair)}, which {PAIRS} does not list"
                self.defects.append(Defect("unlisted-pair", truth[pair], cause))
        for pair in pairs:
            # Older corpora have one file for each suspicious document.
            whole = pair.suspicious.removesuffix(".txt") + ".xml"
            if xml := by_name.get(pair.xml_name) or truth.get(pair) or by_name.get(whole):
                truth[pair] = xml
            else:
                cause = f"is in no class folder, though {PAIRS} lists its pair"
                self.defects.append(Defect("no-annotation", pair.xml_name, cause))
        return {pair: xml for pair, xml in truth.items() if xml not in self._broken}

    def texts(self, pairs: Iterable[Pair]) -> dict[str, str]:
        uses = Counter(
            name
            for pair in set(pairs)
            for name in (SUSPICIOUS + pair.suspicious, SOURCES + pair.source)
        )
        stored = (name for name in self._present if name.startswith((SUSPICIOUS, SOURCES)))
        texts = {}
        for name in sorted({*uses, *(name for name in stored if name.endswith(".txt"))}):
            try:
                texts[name] = self._files.text(name, keep_mark=True)
            except CorpusFileError as error:
                cause = error.cause + f"; {uses[name]} of the pairs need it" * (name in uses)
                self.defects.append(Defect(error.kind, name, cause))
        return texts

    def _listed(self, name: str) -> list[Pair]:
        try:
            pairs, faults = read_pairs(self._files, name)
        except CorpusFileError as error:
            pairs, faults = [], [error]
        self.defects += map(Defect.of, faults)
        return pairs

    def _with_suffix(self, side: str, reference: str) -> str:
        """PAN's evaluator takes a reference without its ".txt"."""
        return reference + ".txt" * (f"{side}{reference}.txt" in self._present)

    def _reject(self, defect: Defect) -> None:
        self.defects.append(defect)
        self._broken.add(defect.file)
