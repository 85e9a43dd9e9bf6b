"""An essay set in a layout and saved by LibreOffice."""

import random
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from pathlib import Path

from benchmarks.reading.essays import FOOTNOTE, Essay
from handshift.text.document import Block

_STANDARD = "urn:oasis:names:tc:opendocument:xmlns"
_NAMESPACES = {
    **{name: f"{_STANDARD}:{name}:1.0" for name in ("office", "style", "text", "table")},
    "fo": f"{_STANDARD}:xsl-fo-compatible:1.0",
}
_STYLE_NAMES = {
    "title": "Title",
    "heading": "Heading_20_1",
    "quotation": "Quotations",
    "caption": "Caption",
}
_PAGE_NUMBER = '<text:page-number text:select-page="current"/>'


@dataclass(frozen=True)
class Layout:
    """Lengths are in points. Without `styled`, every paragraph is formatted directly."""

    font: str = "Liberation Serif"
    size: float = 12
    page: tuple[int, int] = (612, 792)
    margin: int = 72
    columns: int = 1
    line_height: int = 100
    first_indent: int = 0
    spacing: int = 8
    justified: bool = False
    hyphenated: bool = False
    styled: bool = False
    heading: str = 'fo:font-weight="bold"'
    centred_headings: bool = False
    quotation_margins: tuple[int, int] = (36, 0)
    small_quotations: bool = False
    hanging: int = 36
    header: str = ""
    footer: str = _PAGE_NUMBER
    widow_control: bool = True


MLA = Layout(
    line_height=200,
    first_indent=36,
    spacing=0,
    heading="",
    header=f"Candidate {_PAGE_NUMBER}",
    footer="",
)
JOURNAL = Layout(
    size=10,
    margin=54,
    columns=2,
    first_indent=14,
    spacing=0,
    justified=True,
    hyphenated=True,
    quotation_margins=(18, 18),
    hanging=14,
    header="A RUNNING HEAD",
    styled=True,
)


def random_layout(chance: random.Random) -> Layout:
    first_indent, spacing = chance.choice([(36, 0), (18, 0), (0, 6), (0, 12), (28, 8)])
    columns = chance.choice([1, 1, 1, 2])
    return Layout(
        font=chance.choice(
            [
                "Liberation Serif",
                "Liberation Sans",
                "DejaVu Serif",
                "Noto Sans",
                "Noto Serif",
                "Liberation Mono",
            ]
        ),
        size=chance.choice([10, 11, 12]) - (columns - 1),
        page=chance.choice([(612, 792), (595, 842), (842, 595)]),
        margin=chance.choice([48, 72, 90]),
        columns=columns,
        line_height=chance.choice([100, 115, 150, 200]),
        first_indent=first_indent // columns,
        spacing=spacing,
        justified=chance.random() < 0.4,
        hyphenated=chance.random() < 0.3,
        styled=chance.random() < 0.4,
        heading=chance.choice(
            ['fo:font-weight="bold"', 'fo:font-size="15pt"', 'fo:font-style="italic"', ""]
        ),
        centred_headings=chance.random() < 0.3,
        quotation_margins=chance.choice([(36, 0), (36, 36), (72 // columns, 0), (20, 20)]),
        small_quotations=chance.random() < 0.4,
        hanging=chance.choice([0, 18, 36]),
        header=chance.choice(["", "A RUNNING HEAD", f"Candidate {_PAGE_NUMBER}"]),
        footer=chance.choice(["", _PAGE_NUMBER, f"Page {_PAGE_NUMBER} of 9"]),
        widow_control=chance.random() < 0.7,
    )


def save(documents: dict[str, tuple[Essay, Layout]], formats: Sequence[str], folder: Path) -> None:
    """Write `folder/<name>.<format>` for every document and format."""
    with tempfile.TemporaryDirectory() as scratch:
        sources = [Path(scratch, f"{name}.fodt") for name in documents]
        for source, (essay, layout) in zip(sources, documents.values(), strict=True):
            source.write_text(_flat_document(essay, layout), encoding="utf-8")
        office = ["soffice", f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"]
        for extension in formats:
            command = [*office, "--headless", "--convert-to", extension, "--outdir", folder]
            subprocess.run([*command, *sources], check=True, capture_output=True)


def _flat_document(essay: Essay, layout: Layout) -> str:
    namespaces = " ".join(f'xmlns:{name}="{address}"' for name, address in _NAMESPACES.items())
    named = "".join(
        f'<style:style style:name="{name}" style:family="paragraph"'
        ' style:parent-style-name="Standard"/>'
        for name in _STYLE_NAMES.values()
    )
    margins = "".join(
        f'<style:{part}><text:p text:style-name="margin">{text}</text:p></style:{part}>'
        for part, text in (("header", layout.header), ("footer", layout.footer))
        if text
    )
    front = next((index for index, block in enumerate(essay) if block.role != "title"), 0)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.3"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:style style:name="Standard" style:family="paragraph">
<style:text-properties fo:font-family="{layout.font}" fo:font-size="{layout.size}pt"
 fo:language="en" fo:country="US" fo:hyphenate="{str(layout.hyphenated).lower()}"/>
</style:style>{named}</office:styles>
<office:automatic-styles>{_styles(layout)}
<style:style style:name="columns" style:family="section"><style:section-properties>
<style:columns fo:column-count="{layout.columns}" fo:column-gap="20pt"/>
</style:section-properties></style:style>
<style:page-layout style:name="page"><style:page-layout-properties fo:margin="{layout.margin}pt"
 fo:page-width="{layout.page[0]}pt" fo:page-height="{layout.page[1]}pt"/>
<style:header-style><style:header-footer-properties fo:margin-bottom="14pt"/></style:header-style>
<style:footer-style><style:header-footer-properties fo:margin-top="14pt"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">
{margins}</style:master-page></office:master-styles>
<office:body><office:text>{_content(essay[:front])}
<text:section text:style-name="columns" text:name="text">{_content(essay[front:])}</text:section>
</office:text></office:body></office:document>"""


def _styles(layout: Layout) -> str:
    def style(
        role: str,
        left: int = 0,
        right: int = 0,
        first: int = 0,
        align: str = "start",
        text: str = "",
    ) -> str:
        parent = _STYLE_NAMES.get(role, "Standard") if layout.styled else "Standard"
        apart = role in ("note", "margin", "table")
        kept = 2 * layout.widow_control
        return f"""<style:style style:name="{role}" style:family="paragraph"
 style:parent-style-name="{parent}"><style:paragraph-properties fo:text-align="{align}"
 fo:margin-left="{left}pt" fo:margin-right="{right}pt" fo:text-indent="{first}pt"
 fo:margin-top="0pt" fo:margin-bottom="{0 if apart else layout.spacing}pt" fo:widows="{kept}"
 fo:orphans="{kept}" fo:line-height="{100 if apart else layout.line_height}%"/>
<style:text-properties {text}/></style:style>"""

    align = "justify" if layout.justified else "start"
    small = f'fo:font-size="{layout.size - 1.5}pt"'
    return "".join(
        [
            style("body", first=layout.first_indent, align=align),
            style("title", align="center" if layout.heading else "start", text=layout.heading),
            style(
                "heading",
                align="center" if layout.centred_headings else "start",
                text=layout.heading,
            ),
            style(
                "quotation", *layout.quotation_margins, 0, align, small * layout.small_quotations
            ),
            style("reference", layout.hanging, first=-layout.hanging),
            style("note", text=small),
            style("margin", align="end"),
            style("caption"),
            style("table"),
        ]
    )


def _content(blocks: Essay) -> str:
    parts = []
    for is_table, group in groupby(blocks, lambda block: block.role == "table"):
        run = list(group)
        parts.append(_table(run) if is_table else "".join(map(_paragraph, run)))
    return "".join(parts)


def _paragraph(block: Block) -> str:
    note = (
        '<text:note text:note-class="footnote"><text:note-body>'
        r'<text:p text:style-name="note">\1</text:p></text:note-body></text:note>'
    )
    return (
        f'<text:p text:style-name="{block.role}">{FOOTNOTE.sub(note, escape(block.text))}</text:p>'
    )


def _table(blocks: Essay) -> str:
    rows = [block.text.split(" | ") for block in blocks]
    cell = "<table:table-cell>{}</table:table-cell>"
    cells = ("".join(cell.format(_paragraph(Block(text, "table"))) for text in row) for row in rows)
    return (
        f'<table:table><table:table-column table:number-columns-repeated="{len(rows[0])}"/>'
        + "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
        + "</table:table>"
    )
