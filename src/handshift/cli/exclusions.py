"""The options that leave matches out, for `check`, `reuse` and `pan align`."""

from typing import Annotated

import typer

MinWords = Annotated[
    int, typer.Option(min=0, metavar="N", help="Leave out matches of fewer words than this.")
]
NoReworded = Annotated[
    bool, typer.Option("--no-reworded", help="Do not look for passages that match in meaning only.")
]
ExcludeSource = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PATTERN",
        help="Leave out a source by its name or folder; * is a wildcard. May be repeated.",
    ),
]
