"""`handshift machine`: does it read like a language model's writing?"""

from pathlib import Path
from typing import Annotated

import typer

from handshift import Document
from handshift.cli.documents import (
    Documents,
    Encoding,
    JsonLines,
    Page,
    for_each_document,
    named_files,
)
from handshift.cli.known_writing import read_known
from handshift.cli.output import print_result
from handshift.cli.path_lists import PathListCommand
from handshift.defaults import MACHINE_RATE
from handshift.outputs import PAGE, Job, check_outputs

app = typer.Typer(add_completion=False)


@app.command(cls=PathListCommand)
def machine(
    paths: Documents,
    known: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH...", help="The writer's earlier work, to see if it reads the same way."
        ),
    ] = None,
    false_alarm_rate: Annotated[
        float, typer.Option(metavar="RATE", help="The share of people's texts to flag by mistake.")
    ] = MACHINE_RATE,
    as_json: JsonLines = False,
    html: Page = None,
    encoding: Encoding = None,
) -> None:
    """Tell whether each text, or a part of it, reads like a language model's writing."""
    from handshift import check_machine_options, find_machine_writing
    from handshift.report.machine.terminal import show_machine_writing

    check_machine_options(false_alarm_rate=false_alarm_rate)
    outputs = check_outputs([(html, PAGE)], known or [], Job("machine", paths))
    files = named_files(paths, html)
    if html and len(files) > 1:
        raise typer.BadParameter("--html takes one document; for several, use `handshift check`")
    earlier, known_status = read_known(known or [], encoding, html)

    def report(document: Document) -> None:
        result = find_machine_writing(document, known=earlier, false_alarm_rate=false_alarm_rate)
        # The page comes first, since printing ends the command if its reader has gone.
        if html:
            from handshift import to_html

            outputs.write(html, to_html(result))
        if as_json:
            print_result(result)
        else:
            show_machine_writing(result)

    raise typer.Exit(for_each_document(files, report, encoding) or known_status)
