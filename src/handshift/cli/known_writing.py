"""Reading the texts that a questioned one is compared with."""

from collections.abc import Sequence
from pathlib import Path

import typer

from handshift.cli.documents import for_each_document, named_files
from handshift.text.document import Document


def read_all(
    paths: Sequence[Path], encoding: str | None, output: Path | None = None
) -> tuple[list[Document], int]:
    """The documents under the paths, and the exit status. A bad file costs only its own line."""
    documents: list[Document] = []
    if not paths:
        return documents, 0
    status = for_each_document(named_files(paths, output), documents.append, encoding)
    if not documents:
        raise typer.Exit(status)
    return documents, status
