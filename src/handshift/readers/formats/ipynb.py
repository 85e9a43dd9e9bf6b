"""Jupyter notebooks: Markdown cells as prose, and code cells as code. Nothing is run."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

import msgspec

from handshift.readers.formats import html, markdown, plain
from handshift.readers.formats.pictures import Pictures, from_base64
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import Draft, Extraction
from handshift.readers.source import limits
from handshift.readers.source.decoding import decode

_Text = str | list[str]
_IMAGES = ("png", "jpeg", "gif", "webp")
_DISPLAYED = re.compile(
    r"^ {0,3}(\$\$(?:[^$\n]|\n(?!\n))++\$\$"
    r"|\\begin\{([a-zA-Z]+\*?)\}(?:[^\n]|\n(?!\n)){0,2000}?\\end\{\2\}) *$",
    re.MULTILINE,
)


class _Shown(
    msgspec.Struct, rename=lambda kind: f"{'image' if kind in _IMAGES else 'text'}/{kind}"
):
    """The forms of one output or attachment, by their media types."""

    markdown: _Text = ""
    html: _Text = ""
    latex: _Text = ""
    plain: _Text = ""
    png: _Text = ""
    jpeg: _Text = ""
    gif: _Text = ""
    webp: _Text = ""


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
    attachments: dict[str, _Shown] | None = None


class _Notebook(msgspec.Struct):
    cells: list[_Cell] = []
    worksheets: list["_Notebook"] = []


def extract(data: bytes) -> Extraction:
    cells = _cells(data)
    count = sum(1 + len(cell.outputs or ()) for cell in cells)
    limits.check(count, limits.PARTS, "cells and outputs")
    limits.check_text("\n".join("".join(cell.source or cell.input) for cell in cells))
    prose = [cell.source for cell in cells if cell.cell_type != "code"]
    prose += (each.data.markdown for cell in cells for each in cell.outputs or ())
    markdown.check_size("\n".join(map("".join, filter(None, prose))))
    # Each is read alone, as Jupyter shows it, so that an open tag or fence cannot hide the next.
    pictures = Pictures()
    parts = [part for cell in cells for part in _read(cell, pictures)]
    parts.append(Extraction([], warnings=pictures.warnings, missed=pictures.missed()))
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


def _read(cell: _Cell, pictures: Pictures) -> Iterator[Extraction]:
    text = "".join(cell.source or cell.input).replace("\r\n", "\n")
    if cell.cell_type == "markdown":
        yield markdown.extract_text(_DISPLAYED.sub(r"~~~~\n\1\n~~~~", text))
    elif cell.cell_type in ("code", "heading"):
        yield Extraction([Draft(text, cell.cell_type)])
    else:
        yield plain.extract_text(text)
    # An attachment outlives the link to it.
    forms = [*(cell.attachments or {}).values()] if "attachment:" in text else []
    for output in cell.outputs or ():
        if output.name != "stderr":  # Libraries' warnings, which a whole class has.
            forms.append(output.data)
            yield _printed(output)
    for coded in filter(None, (getattr(each, kind) for each in forms for kind in _IMAGES)):
        yield Extraction(pictures.read(from_base64("".join(coded))))


def _printed(output: _Output) -> Extraction:
    """An output's words, without its tables. As boilerplate, only their prose counts as reuse."""
    shown = output.data
    if shown.markdown or shown.html:
        read = markdown.extract_text if shown.markdown else html.extract_markup
        found = read("".join(shown.markdown or shown.html))
        texts = [it.text for it in found.drafts if it.role != "table" or cues.is_prose(it.text)]
    else:
        limits.check_text(text := "".join(shown.latex or shown.plain or output.text))
        lines = map(str.strip, text.split("\n"))
        runs = groupby(lines, lambda line: bool(line) and not cues.is_figures(line))
        found, texts = Extraction([]), [" ".join(run) for is_wordy, run in runs if is_wordy]
        texts = [each for each in texts if cues.is_prose(each) or cues.ends_sentence(each)]
    # What a table's buttons hide is no disguise.
    return found._replace(drafts=[Draft(each, "boilerplate") for each in texts], hidden=[])
