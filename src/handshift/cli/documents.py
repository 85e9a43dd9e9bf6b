"""Going through the documents that a user names, so that a bad one costs only its own line."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from handshift import Document
from handshift.cli.output import complain, complain_of_unread
from handshift.errors import HandshiftError

Documents = Annotated[
    list[Path],
    typer.Argument(metavar="FILE...", help="Documents, folders, or - for standard input."),
]
JsonLines = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each file.")]
Page = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also write the result as a web page.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="That of text files, such as cp1250, if the guess is wrong."),
]


def named_files(paths: Sequence[Path], output: Path | None = None) -> tuple[Path, ...]:
    """The files under the paths, an earlier `output` aside. Says which were passed over."""
    from handshift import find_files

    found = find_files(paths, ignore=output)
    complain_of_unread(found.passed_over)
    if not found.files:
        raise HandshiftError(
            f"{paths[0]}: no documents in it. Name a file such as a docx, a PDF or plain text."
        )
    return found.files


def for_each_document(
    files: Sequence[Path], handle: Callable[[Document], object], encoding: str | None = None
) -> int:
    """Read and handle each file, and return the exit status."""
    from handshift import read

    status = 0
    for file in files:
        try:
            handle(read(file, encoding=encoding))
        except HandshiftError as error:
            complain(error)
            status = 1
    return status
