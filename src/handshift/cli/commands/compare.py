"""`handshift compare`: what was done to a passage."""

from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.documents import Encoding, named_files
from handshift.cli.output import print_result

app = typer.Typer(add_completion=False)


@app.command()
def compare(
    source: Annotated[Path, typer.Argument(help="The original; - is standard input.")],
    reused: Annotated[Path, typer.Argument(help="The passage that was made from it.")],
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    idf_from: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Rank the source's top words by these documents' idf."),
    ] = None,
    across_languages: Annotated[
        bool, typer.Option("--across-languages", help="Compare a translation, by sentence.")
    ] = False,
    encoding: Encoding = None,
) -> None:
    """Show the edits between two passages that correspond, and measure the rewriting."""
    from handshift import DocumentFrequencies, compare, read
    from handshift.report.reuse.terminal import show_comparison

    if source == reused == Path("-"):
        raise typer.BadParameter("only one of the two can be standard input")
    old, new = read(source, encoding=encoding), read(reused, encoding=encoding)
    corpus = None
    if idf_from:
        corpus = DocumentFrequencies.from_texts(read(file).text for file in named_files([idf_from]))
    result = compare(old, new, corpus=corpus, across_languages=across_languages)
    if json:
        print_result(result)
    else:
        show_comparison(old, new, result)
