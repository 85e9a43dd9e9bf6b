"""`handshift reuse`: the passages of a document that come from its possible sources."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.output import complain, print_json
from handshift.cli.path_lists import PathListCommand
from handshift.errors import HandshiftError
from handshift.files import write_whole
from handshift.outputs import PAGE, check_outputs
from handshift.text.document import Document

app = typer.Typer(add_completion=False)


@app.command(cls=PathListCommand)
def reuse(
    file: Annotated[Path, typer.Argument(help="The document; - is standard input.")],
    sources: Annotated[
        list[Path],
        typer.Option(metavar="PATH...", help="Files, folders or indexes."),
    ],
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a self-contained page.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--everything", help="Match reference lists and boilerplate too.")
    ] = False,
    across_languages: Annotated[
        bool, typer.Option("--across-languages", help="Also find translated passages.")
    ] = False,
) -> None:
    """Find the passages of a document that were copied, edited or summarised from sources."""
    from handshift.readers import read
    from handshift.report.reuse_json import reuse_record
    from handshift.report.reuse_terminal import show_reuse
    from handshift.reuse.documents import find_reuse

    check_outputs([(html, PAGE)], [file, *sources])
    document = read(file)
    library = _Library(document, sources, html, shortlist=not across_languages)
    result = find_reuse(document, library, everything=everything, across_languages=across_languages)
    if not library.searched:
        raise HandshiftError(f"{sources[0]}: no source could be read. Name other files or folders.")
    if html:
        from handshift.report.document_page import document_page

        write_whole(html, document_page(document, reuse=result))
    if json:
        print_json(reuse_record(result))
    else:
        show_reuse(result, library.searched)
    if library.unread:
        raise typer.Exit(1)


class _Library:
    """The sources, read one at a time. One that cannot be read costs only its own line."""

    def __init__(
        self, document: Document, paths: Sequence[Path], output: Path | None, *, shortlist: bool
    ) -> None:
        self._document, self._paths, self._shortlist = document, paths, shortlist
        self._output = output
        self.searched = self.unread = 0

    def __iter__(self) -> Iterator[Document]:
        from rich.progress import track

        from handshift.batch.sources import likely_sources, open_sources
        from handshift.readers import read
        from handshift.report.terminal import console

        itself = os.path.realpath(self._document.file or "")
        progress = console(stderr=True)
        with open_sources(self._paths, self._output) as (files, indexed, passed_over):
            for path, reason in passed_over:
                complain(f"{path}: not read: {reason}")
            # A folder of sources may hold the document too.
            others = [f for f in files if f in self._paths or os.path.realpath(f) != itself]
            hidden = not progress.is_terminal
            for path in track(
                others, "Searching", console=progress, transient=True, disable=hidden
            ):
                try:
                    source = read(path)
                except HandshiftError as error:
                    complain(error)
                    self.unread += 1
                else:
                    self.searched += 1
                    yield source
            entries = [entry for entry in indexed if entry.path != itself]
            self.searched += len(entries)
            if entries and self._shortlist:
                yield from likely_sources(self._document, entries)
            else:
                yield from (entry.document() for entry in entries)
