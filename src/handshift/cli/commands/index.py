"""`handshift index`: read a library once, for later runs."""

from pathlib import Path
from typing import Annotated

import typer

from handshift.cli.output import complain
from handshift.cli.workers import Cluster, Jobs, TimeLimit, working
from handshift.parallel.executor import TIME_LIMIT
from handshift.report.terminal import printable

app = typer.Typer(add_completion=False)


@app.command()
def index(
    library: Annotated[list[Path], typer.Argument(help="The sources: folders or files.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The index to write or update.")],
    jobs: Jobs = None,
    cluster: Cluster = None,
    time_limit: TimeLimit = TIME_LIMIT,
) -> None:
    """Store a library of sources for --sources, or bring its index up to date."""
    from handshift.api.index import index_library

    with working(jobs, cluster, time_limit) as (executor, track):
        result = index_library(library, output, executor, track)
    for path, reason in result.passed_over:
        complain(f"{path}: not read: {reason}")
    for error in result.errors.values():
        complain(error)
    kinds = ("added", "changed", "unchanged", "removed")
    changes = ", ".join(f"{result.counts[kind]:,} {kind}" for kind in kinds)
    noun = "document" if result.total == 1 else "documents"
    print(f"{printable(output)}: {result.total:,} {noun} ({changes}).")
    if result.errors:
        raise typer.Exit(1)
