"""An essay set in a layout and saved by LibreOffice."""

import random
import re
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
    "draw": f"{_STANDARD}:drawing:1.0",
    "svg": f"{_STANDARD}:svg-compatible:1.0",
    "fo": f"{_STANDARD}:xsl-fo-compatible:1.0",
}
_STYLE_NAMES = {
    "title": "Title",
    "heading": "Heading_20_1",
    "quotation": "Quotations",
    "caption": "Caption",
}
_PAGE_NUMBER = '<text:page-number text:select-page="current"/>'
CHAPTER = '<text:chapter text:display="name" text:outline-level="1"/>'
_SHAPE = (
    '<draw:rect draw:style-name="{}" text:anchor-type="{}" svg:width="{}pt" svg:height="60pt"/>'
)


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
    ruled: bool = False
    line_numbers: int = 0  # Every so many lines.
    drop_cap: bool = False
    picture_side: str = "left"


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
        for extension in formats:
            convert(sources, extension, folder)


def convert(sources: Sequence[Path], extension: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as profile:
        office = ["soffice", f"-env:UserInstallation={Path(profile).as_uri()}", "--headless"]
        command = [*office, "--convert-to", extension, "--outdir", folder, *sources]
        subprocess.run(command, check=True, capture_output=True)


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
    if layout.header == CHAPTER:
        essay = [Block(each.text, each.role.replace("heading", "outlined")) for each in essay]
    if layout.drop_cap:
        first = next(index for index, block in enumerate(essay) if block.role == "body")
        essay = [*essay[:first], Block(essay[first].text, "opening"), *essay[first + 1 :]]
    front = next((index for index, block in enumerate(essay) if block.role != "title"), 0)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.3"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:style style:name="Standard" style:family="paragraph">
<style:text-properties fo:font-family="{layout.font}" fo:font-size="{layout.size}pt"
 fo:language="en" fo:country="US" fo:hyphenate="{str(layout.hyphenated).lower()}"/>
</style:style>{named}<text:linenumbering-configuration text:offset="8pt"
 text:number-lines="{str(bool(layout.line_numbers)).lower()}" style:num-format="1"
 text:increment="{layout.line_numbers or 1}"/></office:styles>
<office:automatic-styles>{_styles(layout)}
<style:style style:name="cell" style:family="table-cell"><style:table-cell-properties
 fo:padding="{3 * layout.ruled}pt" fo:border="{"0.5pt solid #000000" if layout.ruled else "none"}"/>
</style:style><style:style style:name="wrapped" style:family="graphic"><style:graphic-properties
 style:wrap="parallel" style:horizontal-pos="{layout.picture_side}" fo:margin-left="6pt"
 fo:margin-right="6pt" style:horizontal-rel="paragraph" style:vertical-pos="top"
 style:vertical-rel="paragraph"/></style:style><text:list-style style:name="bullets">
<text:list-level-style-bullet text:level="1" text:bullet-char="•"><style:list-level-properties
 text:space-before="18pt" text:min-label-width="18pt"/></text:list-level-style-bullet>
</text:list-style>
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
        inner: str = "",
    ) -> str:
        parent = _STYLE_NAMES.get(role, "Standard") if layout.styled else "Standard"
        apart = role in ("note", "margin", "table")
        kept = 2 * layout.widow_control
        return f"""<style:style style:name="{role}" style:family="paragraph"
 style:parent-style-name="{parent}"><style:paragraph-properties fo:text-align="{align}"
 fo:margin-left="{left}pt" fo:margin-right="{right}pt" fo:text-indent="{first}pt"
 fo:margin-top="0pt" fo:margin-bottom="{0 if apart else layout.spacing}pt" fo:widows="{kept}"
 fo:orphans="{kept}" fo:line-height="{100 if apart else layout.line_height}%">{inner}
</style:paragraph-properties><style:text-properties {text}/></style:style>"""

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
            style("opening", align=align, inner='<style:drop-cap style:lines="3"/>'),
            style("abstract", 30, 30, align=align),
            style("item", align=align).replace('fo:margin-left="0pt" ', ""),
            style("code", text='fo:font-family="Liberation Mono"'),
            style("formula", align="center", text='fo:font-style="italic"'),
            style("picture", align="center"),
            style("table"),
        ]
    )


def _content(blocks: Essay) -> str:
    parts = []
    for role, group in groupby(blocks, lambda block: block.role):
        run = list(group)
        if role == "item":
            items = "".join(f"<text:list-item>{_paragraph(each)}</text:list-item>" for each in run)
            parts.append(f'<text:list text:style-name="bullets">{items}</text:list>')
        else:
            parts.append(_table(run) if role == "table" else "".join(map(_paragraph, run)))
    # A wrapped picture belongs to the paragraph that follows it.
    return re.sub(r"(<draw:rect[^>]*/>)(<text:p [^>]*>)", r"\2\1", "".join(parts))


def _paragraph(block: Block) -> str:
    note = (
        '<text:note text:note-class="footnote"><text:note-body>'
        r'<text:p text:style-name="note">\1</text:p></text:note-body></text:note>'
    )
    text = FOOTNOTE.sub(note, escape(block.text)).replace("FORMULA", "(a + b) / n")
    match block.role:
        case "wrapped":
            return _SHAPE.format("wrapped", "paragraph", 70)
        case "picture":
            text = _SHAPE.format("picture", "as-char", 150)
        case "formula":
            text = "y = (a + b) × n − c"
        case "code":
            text = escape(block.text).replace("    ", '<text:s text:c="4"/>')
            text = text.replace("\n", "<text:line-break/>")
        case "abstract":
            heading = _paragraph(Block("Abstract", "heading"))
            return f'{heading}<text:p text:style-name="abstract">{text}</text:p>'
        case "outlined":
            return f'<text:h text:style-name="heading" text:outline-level="1">{text}</text:h>'
    return f'<text:p text:style-name="{block.role}">{text}</text:p>'


def _table(blocks: Essay) -> str:
    rows = [block.text.split(" | ") for block in blocks]
    cell = '<table:table-cell table:style-name="cell">{}</table:table-cell>'
    cells = ("".join(cell.format(_paragraph(Block(text, "table"))) for text in row) for row in rows)
    return (
        f'<table:table><table:table-column table:number-columns-repeated="{len(rows[0])}"/>'
        + "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
        + "</table:table>"
    )
