"""Reading the texts that a questioned one is compared with."""

from collections.abc import Callable, Sequence
from pathlib import Path

import typer

from handshift import Authorship, Document
from handshift.cli.documents import for_each_document, named_files
from handshift.cli.output import complain
from handshift.errors import HandshiftError
from handshift.style.settings import Settings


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


def known_analysis(
    paths: Sequence[Path],
    settings: Settings,
    model: Path | None,
    encoding: str | None,
    output: Path | None,
) -> tuple[Callable[[Document], Authorship] | None, int]:
    """What `authors --known` does with each document, if paths were given, and the exit status."""
    if not paths:
        return None, 0
    from handshift.api.find_known import check_known_settings, find_known
    from handshift.api.shared_text import bodies

    try:
        check_known_settings(settings, model)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
    documents, status = read_all(paths, encoding, output)
    known = bodies(documents, "known text")
    return lambda document: find_known(document, known, settings), status


def read_candidates(
    folder: Path, encoding: str | None, output: Path | None = None
) -> tuple[dict[str, list[Document]], int]:
    """The documents in each folder of `folder`, by its name, and the exit status."""
    remedy = "Give a folder that holds a folder of known texts for each candidate."
    if not folder.is_dir():
        raise HandshiftError(f"{folder}: not a folder. {remedy}")
    files: dict[str, list[Path]] = {}
    for file in named_files([folder], output):
        name, *below = file.relative_to(folder).parts
        if below:
            files.setdefault(name, []).append(file)
        else:
            complain(f"{file}: not read: it is in no candidate's folder")
    if not files:
        raise HandshiftError(f"{folder}: has no candidates in it. {remedy}")
    works: dict[str, list[Document]] = {name: [] for name in files}
    statuses = [for_each_document(files[name], works[name].append, encoding) for name in files]
    return works, max(statuses)
