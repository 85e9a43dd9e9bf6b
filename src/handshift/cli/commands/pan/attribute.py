"""`handshift pan attribute`: solve PAN's attribution problems."""

import typer

from handshift.cli.output import complain
from handshift.cli.pan_options import Answers, Problems
from handshift.report.progress_bars import progress_bars

app = typer.Typer(add_completion=False)


@app.command()
def attribute(problems: Problems, output: Answers) -> None:
    """Name a candidate for every unknown text of each attribution problem."""
    from handshift.api.solve_known import solve_attribution

    with progress_bars() as track:
        count, failures = solve_attribution(problems, output, track)
    for line in (*failures, f"Answered {count - len(failures)} of {count} problems in {output}."):
        complain(line)
    raise typer.Exit(int(bool(failures)))
