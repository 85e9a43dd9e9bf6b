"""`handshift pan verify`: solve PAN's verification problems."""

from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.output import complain
from handshift.cli.pan_options import Answers, Problems
from handshift.report.progress_bars import progress_bars

app = typer.Typer(add_completion=False)


@app.command()
def verify(
    problems: Problems,
    output: Answers,
    train: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Problems of the same kind, with their truth."),
    ] = None,
) -> None:
    """Score each verification problem from 0 to 1, higher for the same author."""
    from handshift import solve_verification

    with progress_bars() as track:
        solved = solve_verification(problems, output, train=train, track=track)
    for line in (*solved.failures, f"Wrote {solved.written} scores to {solved.output}."):
        complain(line)
    raise typer.Exit(int(bool(solved.failures)))
