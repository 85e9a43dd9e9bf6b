"""PAN's XML for cases of reuse and for detections of them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.parsers import expat

from handshift.corpora.storage import CorpusFileError, CorpusFiles
from handshift.metrics.plagdet import Link
from handshift.spans import Span

CASE_NAMES = ("plagiarism", "artificial-plagiarism")
DETECTION_NAME = "detected-plagiarism"
_WHOLE_NUMBER = re.compile(r"\s*-?[0-9]{1,15}\s*")


@dataclass(frozen=True)
class Case:
    """One annotated passage: the XML file that holds it, and its feature's attributes."""

    file: str
    link: Link
    attributes: Mapping[str, str]

    @property
    def strategy(self) -> str:
        """How the passage was obfuscated: `none`, `random`, `translation`, `summary` or other."""
        declared = self.attributes.get("obfuscation") or self.attributes.get("type")
        strategy = (declared or "unspecified").strip().lower()
        return "translation" if strategy == "translation-chain" else strategy

    @property
    def degree(self) -> float | None:
        """The declared `obfuscation_degree`."""
        try:
            return float(self.attributes["obfuscation_degree"])
        except (KeyError, ValueError):
            return None


@dataclass(frozen=True)
class AnnotationFile:
    """`others` are the features that are not cases; `faults` the cases that cannot be read."""

    reference: str
    cases: tuple[Case, ...]
    others: tuple[Mapping[str, str], ...]
    faults: tuple[CorpusFileError, ...]


def read_annotations(
    files: CorpusFiles, name: str, wanted: tuple[str, ...] = CASE_NAMES
) -> AnnotationFile:
    def broken(cause: str) -> CorpusFileError:
        return files.fault(name, "broken-xml", cause, "Correct the file.")

    data = files.read(name)
    try:
        (_, document), *elements = _elements(data)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise broken(f"cannot be read as XML ({error})") from error
    reference = document.get("reference", "")
    if not reference:
        raise broken('has no <document reference="...">')
    cases, others, faults = [], [], []
    for feature in (attributes for tag, attributes in elements if tag == "feature"):
        if feature.get("name") not in wanted:
            others.append(feature)
            continue
        try:
            here, there = _span(feature, "this"), _span(feature, "source")
            link = Link(reference, here, feature["source_reference"], there)
            cases.append(Case(name, link, feature))
        except KeyError as error:
            faults.append(broken(f"has a case without {error.args[0]}"))
        except ValueError as error:
            faults.append(broken(str(error)))
    return AnnotationFile(reference, tuple(cases), tuple(others), tuple(faults))


def annotation_xml(reference: str, features: Iterable[Mapping[str, str]]) -> str:
    document = ElementTree.Element("document", reference=reference)
    for feature in features:
        ElementTree.SubElement(document, "feature", dict(feature))
    ElementTree.indent(document, "")
    body = ElementTree.tostring(document, "unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def link_attributes(name: str, link: Link) -> dict[str, str]:
    return {
        "name": name,
        "this_offset": str(link.suspicious.start),
        "this_length": str(link.suspicious.length),
        "source_reference": link.source_file,
        "source_offset": str(link.source.start),
        "source_length": str(link.source.length),
    }


def _elements(data: bytes) -> list[tuple[str, dict[str, str]]]:
    """Each element's tag and attributes. Parsing stops before any entity can be declared."""

    def refuse_declarations(_: str, system: str | None, __: str | None, inline: int) -> None:
        if system or inline:
            raise ValueError("its DOCTYPE could declare entities, which are never expanded")

    elements: list[tuple[str, dict[str, str]]] = []
    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = refuse_declarations
    parser.StartElementHandler = lambda tag, attributes: elements.append((tag, attributes))
    parser.Parse(data, True)
    return elements


def _span(feature: Mapping[str, str], side: str) -> Span:
    for key in (f"{side}_offset", f"{side}_length"):
        if not _WHOLE_NUMBER.fullmatch(feature[key]):
            raise ValueError(f"has a case whose {key} is {feature[key][:20]!r}, not a whole number")
    start = int(feature[f"{side}_offset"])
    return Span(start, start + int(feature[f"{side}_length"]))
