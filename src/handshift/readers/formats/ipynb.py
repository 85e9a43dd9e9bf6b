"""Jupyter notebooks: Markdown cells as prose, and code cells as code. Nothing is run."""

import json
import re
from collections.abc import Iterator

import msgspec

from handshift.readers.formats import html, markdown, plain
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import Draft, Extraction
from handshift.readers.source import limits
from handshift.readers.source.decoding import decode

_Text = str | list[str]
_DISPLAYED = re.compile(
    r"^ {0,3}(\$\$(?:[^$\n]|\n(?!\n))++\$\$"
    r"|\\begin\{([a-zA-Z]+\*?)\}(?:[^\n]|\n(?!\n)){0,2000}?\\end\{\2\}) *$",
    re.MULTILINE,
)


class _Shown(msgspec.Struct, rename=lambda kind: f"text/{kind}"):
    markdown: _Text = ""
    html: _Text = ""
    plain: _Text = ""


class _Output(msgspec.Struct):
    name: str | None = ""
    text: _Text = ""
    data: _Shown = msgspec.field(default_factory=_Shown)


class _Cell(msgspec.Struct):
    """Before version 4, code was `input`, headings were cells, and cells lay in worksheets."""

    cell_type: str
    source: _Text = ""
    input: _Text = ""
    outputs: list[_Output] | None = None


class _Notebook(msgspec.Struct):
    cells: list[_Cell] = []
    worksheets: list["_Notebook"] = []


def extract(data: bytes) -> Extraction:
    cells = _cells(data)
    count = sum(1 + len(cell.outputs or ()) for cell in cells)
    limits.check(count, limits.PARTS, "cells and outputs")
    limits.check_text("\n".join("".join(cell.source or cell.input) for cell in cells))
    prose = (cell for cell in cells if cell.cell_type != "code")
    markdown.check_size("\n".join("".join(cell.source) for cell in prose))
    # Each is read alone, as Jupyter shows it, so that an open tag or fence cannot hide the next.
    parts = [part for cell in cells for part in _read(cell)]
    drafts = [draft for part in parts for draft in part.drafts]
    limits.check_text(" ".join(draft.text for draft in drafts))
    return Extraction(
        drafts,
        [text for part in parts for text in part.hidden],
        list(dict.fromkeys(text for part in parts for text in part.warnings)),
        missed=list(dict.fromkeys(text for part in parts for text in part.missed)),
    )


def _cells(data: bytes) -> list[_Cell]:
    limits.check(len(data), limits.UNPACKED_BYTES, "bytes", "Clear its outputs, and save it again.")
    limits.check(sum(map(data.count, b"{[<")), limits.TAGS, "tags", "Clear its outputs.")
    try:
        try:
            content = json.loads(data)
        except UnicodeDecodeError:  # An editor saved it again.
            content = json.loads(decode(data))
        notebook = msgspec.convert(content, _Notebook)
    except (ValueError, msgspec.ValidationError) as error:
        raise limits.damaged(".ipynb") from error
    return [cell for sheet in (notebook, *notebook.worksheets) for cell in sheet.cells]


def _read(cell: _Cell) -> Iterator[Extraction]:
    text = "".join(cell.source or cell.input).replace("\r\n", "\n")
    if cell.cell_type == "markdown":
        yield markdown.extract_text(_DISPLAYED.sub(r"~~~~\n\1\n~~~~", text))
    elif cell.cell_type in ("code", "heading"):
        yield Extraction([Draft(text, cell.cell_type)])
    else:
        yield plain.extract_text(text)
    for output in cell.outputs or ():
        if output.name != "stderr":
            yield Extraction(
                [Draft(each, "code") for each in _printed(output) if cues.is_prose(each)]
            )


def _printed(output: _Output) -> list[str]:
    """An output's paragraphs. Only prose is kept, as a whole class prints the same tables."""
    shown = output.data
    if shown.html and not shown.markdown:
        return [draft.text for draft in html.extract_markup("".join(shown.html)).drafts]
    text = "".join(shown.markdown or shown.plain or output.text)
    limits.check_text(text)
    return text.split("\n\n")
