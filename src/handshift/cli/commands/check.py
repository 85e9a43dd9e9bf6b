"""`handshift check`: style and reuse for a whole class, as a report."""

from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.output import complain
from handshift.cli.path_lists import PathListCommand
from handshift.cli.style_options import Expectation, MethodName, RateOption, style_settings
from handshift.cli.workers import Cluster, Jobs, TimeLimit, working
from handshift.parallel.executor import TIME_LIMIT
from handshift.style.settings import DEFAULT_RATE

app = typer.Typer(add_completion=False)


@app.command(cls=PathListCommand)
def check(
    essays: Annotated[list[Path], typer.Argument(help="The class: folders or files.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder to write the report to.")
    ] = Path("report"),
    sources: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH...", help="Possible sources: folders, files or indexes."),
    ] = None,
    template: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE...", help="Text that everyone was given, which is not reuse."),
    ] = None,
    false_alarm_rate: RateOption = DEFAULT_RATE,
    jobs: Jobs = None,
    cluster: Cluster = None,
    time_limit: TimeLimit = TIME_LIMIT,
) -> None:
    """Check a class for changes of style, reuse of sources and shared text."""
    from handshift.api.check import Request, check_class
    from handshift.report.classroom.terminal import show_class

    style = style_settings(MethodName.learned, Expectation.any, None, false_alarm_rate, None, False)
    request = Request(essays, output, sources or (), template or (), style)
    with working(jobs, cluster, time_limit) as (executor, track):
        result = check_class(request, executor, track)
    for path, reason in result.passed_over:
        complain(f"{path}: not read: {reason}")
    for error in (*result.errors.values(), *result.source_errors.values()):
        complain(error)
    show_class(result, output)
    if result.errors or result.source_errors:
        raise typer.Exit(1)
