"""The `handshift` command's own options. Its subcommands are the files in `commands/`."""

from typing import Annotated

import typer

from handshift.cli.groups import lazy_group
from handshift.version import __version__

app = typer.Typer(
    cls=lazy_group("handshift.cli.commands"),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"handshift {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Who wrote which part of a document, and where its passages came from."""
