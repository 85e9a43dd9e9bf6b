"""The `handshift` command. Each subcommand is the `app` of its own module."""

import io
import os
import sys
from typing import Annotated

import typer

import handshift
from handshift.cli.groups import lazy_group
from handshift.cli.output import complain
from handshift.errors import HandshiftError

COMMANDS = (
    "authors", "reuse", "compare", "check", "index", "read", "train", "audit", "generate", "pan",
)  # fmt: skip

app = typer.Typer(
    cls=lazy_group("", COMMANDS),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"handshift {handshift.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Who wrote which part of a document, and where its passages came from."""


def main() -> None:
    # Our matrices are small: more threads only spin, and `--jobs` already fills the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="handshift")
    except HandshiftError as error:
        complain(error)
        sys.exit(1)
