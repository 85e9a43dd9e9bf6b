"""`handshift pan attribute`: solve PAN's attribution problems."""

import typer

from handshift.cli.output import complain
from handshift.cli.pan_options import Answers, Problems
from handshift.report.progress_bars import progress_bars

app = typer.Typer(add_completion=False)


@app.command()
def attribute(problems: Problems, output: Answers) -> None:
    """Name a candidate for every unknown text of each attribution problem."""
    from handshift import solve_attribution

    with progress_bars() as track:
        solved = solve_attribution(problems, output, track=track)
    for line in solved.failures:
        complain(line)
    complain(f"Answered {solved.written} of {solved.problems} problems in {output}.")
    raise typer.Exit(int(bool(solved.failures)))
