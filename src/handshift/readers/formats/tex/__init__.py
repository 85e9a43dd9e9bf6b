"""LaTeX source: its prose, without commands, mathematics, floats or comments. Nothing is run."""

import re
from pathlib import Path

from handshift.readers.formats.bylines import stated
from handshift.readers.formats.collector import Layout
from handshift.readers.formats.looks import Look
from handshift.readers.formats.tex.inputs import Inputs
from handshift.readers.formats.tex.reader import Reader
from handshift.readers.formats.tex.tokens import GAP
from handshift.readers.layout.drafts import NOTE_MARK, Extraction

_GAPS = f"(?:{GAP}{NOTE_MARK}?"
_EMPTY_BRACKETS = re.compile(rf"[(\[]{_GAPS}[,; –-]{{0,2}}){{1,20}}[)\]]")
_BEFORE_PUNCTUATION = re.compile(rf" ?{_GAPS}(?:[,–-] ?(?={GAP})| )?){{1,20}}(?=[.,;:!?)’”]|$)")


def extract(data: bytes, encoding: str | None = None, folder: Path | None = None) -> Extraction:
    inputs = Inputs(folder, encoding)
    reader = Reader(inputs)
    reader.read(inputs.tokens(data), Look(), Layout())
    reader.collector.warnings += inputs.warnings()
    extraction = reader.collector.finish()
    for draft in extraction.drafts:
        if GAP in draft.text:
            text = _EMPTY_BRACKETS.sub(_one_gap, re.sub(" {2,}", " ", draft.text))
            draft.text = _BEFORE_PUNCTUATION.sub(_one_gap, text)
    date = next(iter(reader.byline["date"]), None)
    return extraction._replace(properties=stated(reader.byline["author"], date))


def _one_gap(gaps: re.Match[str]) -> str:
    """What was left out leaves no empty brackets, and no space before a comma."""
    return GAP + NOTE_MARK * (NOTE_MARK in gaps[0])
