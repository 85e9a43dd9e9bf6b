"""`handshift facts`: what does the file itself show?"""

import os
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
from handshift.cli.output import print_result
from handshift.cli.path_lists import PathListCommand
from handshift.errors import HandshiftError
from handshift.outputs import PAGE, Job, check_outputs

app = typer.Typer(add_completion=False)


@app.command(cls=PathListCommand)
def facts(
    paths: Documents,
    drafts: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH...", help="Earlier versions of the document, first to last."),
    ] = None,
    as_json: JsonLines = False,
    html: Page = None,
    encoding: Encoding = None,
) -> None:
    """Show a file's tracked changes, the faults in its citations, and what its drafts held."""
    from handshift import find_facts
    from handshift.report.facts.terminal import show_facts

    outputs = check_outputs([(html, PAGE)], drafts or [], Job("facts", paths))
    files = named_files(paths, html)
    if (html or drafts) and len(files) > 1:
        option = "--drafts" if drafts else "--html"
        raise typer.BadParameter(f"{option} takes one document; for several, use `handshift check`")
    earlier: list[Document] = []
    status = 0
    if drafts:
        final = os.path.realpath(files[0])
        others = [each for each in named_files(drafts, html) if os.path.realpath(each) != final]
        if not others:
            raise HandshiftError(f"{drafts[0]}: no drafts there, only the document itself.")
        status = for_each_document(others, earlier.append, encoding)

    def report(document: Document) -> None:
        result = find_facts(document, drafts=earlier)
        # The page comes first, since printing ends the command if its reader has gone.
        if html:
            from handshift import to_html

            outputs.write(html, to_html(result))
        if as_json:
            print_result(result)
        else:
            show_facts(result)

    raise typer.Exit(for_each_document(files, report, encoding) or status)
