"""`handshift pan`: PAN's shared tasks, in PAN's own formats."""

import typer

from handshift.cli.groups import lazy_group

app = typer.Typer(cls=lazy_group(__name__), no_args_is_help=True, add_completion=False)


@app.callback()
def pan() -> None:
    """Run and score PAN's shared tasks in their own formats."""
