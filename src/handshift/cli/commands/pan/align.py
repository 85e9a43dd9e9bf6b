"""`handshift pan align`: PAN's text alignment task."""

from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.exclusions import NoReworded
from handshift.cli.output import complain
from handshift.report.progress_bars import progress_bars

app = typer.Typer(add_completion=False)


@app.command()
def align(
    corpus: Annotated[
        Path,
        typer.Option(
            "-i", "--input", metavar="CORPUS", help="A folder or zip with pairs, src/ and susp/."
        ),
    ],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="OUT", help="The folder for the XML files.")
    ],
    no_reworded: NoReworded = False,
) -> None:
    """Find reused passages in every pair of a corpus, and write PAN's detection XML."""
    from handshift import solve_alignment

    with progress_bars() as track:
        solved = solve_alignment(corpus, output, reworded=not no_reworded, track=track)
    for line in solved.failures:
        complain(line)
    raise typer.Exit(int(bool(solved.failures)))
