"""`handshift authors`: who wrote which part."""

from pathlib import Path
from typing import Annotated, Any

import typer

from handshift import Authorship, Document
from handshift.cli import style_options as options
from handshift.cli.documents import (
    Documents,
    Encoding,
    JsonLines,
    for_each_document,
    named_files,
)
from handshift.cli.output import print_result
from handshift.cli.path_lists import PathListCommand
from handshift.defaults import STYLE_RATE
from handshift.outputs import PAGE, Job, check_outputs

app = typer.Typer(add_completion=False)


@app.command(cls=PathListCommand)
def authors(
    paths: Documents,
    method: options.MethodOption = options.MethodName.learned,
    expect: options.ExpectOption = options.Expectation.any,
    author_count: options.AuthorCountOption = None,
    false_alarm_rate: options.RateOption = STYLE_RATE,
    model: options.ModelOption = None,
    everything: options.EverythingOption = False,
    by: Annotated[
        options.Unit,
        typer.Option(
            metavar="UNIT", help="paragraph, or section to give each chapter or scene one author."
        ),
    ] = options.Unit.paragraph,
    candidates: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Name a long text's writers. Holds a folder of works for each."
        ),
    ] = None,
    known: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH...", help="One writer's other work, to compare each part with."),
    ] = None,
    as_json: JsonLines = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one document's page.")
    ] = None,
    figure: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write one document's chart as SVG, PDF or PNG."),
    ] = None,
    features: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the paragraphs' features as CSV.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Tell who wrote which part of each document, from style alone."""
    from handshift import check_style_options, feature_table, find_authors
    from handshift.report.authors.features import FEATURE_TABLE, features_csv
    from handshift.report.authors.terminal import show_authorship
    from handshift.report.figures import FIGURE, checked_figure

    chosen: dict[str, Any] = {
        "method": method.value, "expect": expect.value, "author_count": author_count,
        "false_alarm_rate": false_alarm_rate, "model": model, "everything": everything,
        "by": by.value,
    }  # fmt: skip
    check_style_options(**chosen, known=known or None, candidates=candidates)
    kinds = [(html, PAGE), (features, FEATURE_TABLE), (checked_figure(figure), FIGURE)]
    outputs = check_outputs(kinds, [*(known or []), model], Job("authors", paths))
    files = named_files(paths, output=html)
    if html and len(files) > 1:
        raise typer.BadParameter("--html takes one document; for several, use `handshift check`")
    if figure and len(files) > 1:
        raise typer.BadParameter("--figure takes one document")
    own, works, statuses = None, None, [0, 0]
    if known or candidates:
        from handshift.cli.known_writing import read_candidates, read_known

        own, statuses[0] = read_known(known or [], encoding, html)
        if candidates:
            works, statuses[1] = read_candidates(candidates, encoding, html)
    tables = []
    waiting: list[Authorship] = []

    def show(result: Authorship) -> None:
        if as_json:
            print_result(result)
        else:
            show_authorship(result)

    def report(document: Document) -> None:
        result = find_authors(document, **chosen, known=own, candidates=works)
        # Files come first, since printing ends the command if its reader has gone, as `head` does.
        (waiting.append if html or features or figure else show)(result)
        if features:
            tables.append((document.file or "", feature_table(document, everything=everything)))
        if html:
            from handshift import to_html

            outputs.write(html, to_html(result))
        if figure:
            from handshift.report.authors.figure import write_hands_figure

            write_hands_figure(outputs, figure, result)

    status = for_each_document(files, report, encoding)
    if features and tables:
        outputs.write(features, features_csv(tables))
    for result in waiting:
        show(result)
    raise typer.Exit(max(status, *statuses))
