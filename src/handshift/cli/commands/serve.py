"""`handshift serve`: the whole product in a browser."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def serve(
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep reports here, not in your data folder."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="Listen on this port; 0 is any free one."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the link that opens the app.")
    ] = False,
) -> None:
    """Open Handshift in your browser. Nothing leaves this computer."""
    from handshift.web.server import serve

    serve(data, port, open_browser=not no_browser)
