"""`handshift audit`: what a benchmark corpus holds, and what is wrong with it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handshift.cli.output import complain, print_json
from handshift.cli.workers import Jobs
from handshift.errors import HandshiftError
from handshift.files import write_whole
from handshift.outputs import PAGE, check_outputs
from handshift.report.progress_bars import progress_bars

if TYPE_CHECKING:
    from handshift.report.audit.tables import Audit

DEFECTS_FOUND = 3

app = typer.Typer(add_completion=False)


@app.command()
def audit(
    corpora: Annotated[
        list[Path],
        typer.Argument(metavar="CORPUS...", help="Folders or zips in one of PAN's layouts."),
    ],
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a corpus.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page with charts.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the tables as CSV.")
    ] = None,
    latex: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the tables as LaTeX.")
    ] = None,
    sample: Annotated[
        int, typer.Option(min=0, metavar="N", help="Draw N cases a corpus for a review by hand.")
    ] = 0,
    sheet: Annotated[
        Path, typer.Option(metavar="FILE", help="Where the sample goes: a page, or a .csv file.")
    ] = Path("audit-sample.html"),
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Which sample to draw.")] = 0,
    idf_from: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Take idf from these documents, not from the corpus."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 3 on any defect.")] = False,
    jobs: Jobs = None,
) -> None:
    """Measure text alignment or style change corpora side by side, and list their defects."""
    from handshift.api.audit import audit_corpora, read_corpora
    from handshift.api.frequencies import read_idf
    from handshift.corpora.audit.reuse import ReuseSettings
    from handshift.report.audit.exports import CSV_SAMPLE, CSV_TABLES, LATEX_TABLES, audit_record
    from handshift.report.audit.terminal import show_audits
    from handshift.report.terminal import console

    drawn = (sheet if sample else None), CSV_SAMPLE if _is_csv(sheet) else PAGE
    check_outputs([(html, PAGE), (csv, CSV_TABLES), (latex, LATEX_TABLES), drawn], corpora)
    found, refusals = [], []
    with progress_bars() as track:
        for path in track(dict.fromkeys(corpora), "Reading corpora", len(corpora)):
            try:
                found += read_corpora(path)
            except HandshiftError as error:
                refusals.append(error)
        settings = ReuseSettings(read_idf(idf_from, track) if idf_from else None, sample, seed)
        audits = list(audit_corpora(found, (), settings, jobs, track))
    if json:
        for result in audits:
            print_json(audit_record(result))
    elif audits:
        show_audits(console(), audits)
    for refusal in refusals:
        complain(refusal)
    if audits:
        _export(audits, html, csv, latex)
    if audits and sample:
        _write_sheet(audits, sheet, seed)
    if refusals:
        raise typer.Exit(1)
    if strict and any(result.defects for result in audits):
        raise typer.Exit(DEFECTS_FOUND)


def _is_csv(sheet: Path) -> bool:
    return sheet.suffix.lower() == ".csv"


def _export(audits: "list[Audit]", html: Path | None, csv: Path | None, latex: Path | None) -> None:
    from handshift.report.audit.exports import tables_csv, tables_latex
    from handshift.report.audit.page import audit_page
    from handshift.report.audit.tables import audit_tables

    if html:
        write_whole(html, audit_page(audits))
    if csv:
        write_whole(csv, tables_csv(audit_tables(audits)))
    if latex:
        write_whole(latex, tables_latex(audit_tables(audits)))


def _write_sheet(audits: "list[Audit]", sheet: Path, seed: int) -> None:
    from handshift.report.audit.exports import sample_csv
    from handshift.report.audit.page import sample_page
    from handshift.report.audit.tables import column_names

    samples = [
        (name, pair)
        for name, result in zip(column_names(audits), audits, strict=True)
        if result.task == "text-alignment"
        for pair in result.sample
    ]
    if not samples:
        complain(f"{sheet}: not written, since there are no cases of reuse to draw from.")
        return
    write_whole(sheet, sample_csv(samples) if _is_csv(sheet) else sample_page(samples, seed))
    complain(f"Wrote the sample to {sheet}.")
