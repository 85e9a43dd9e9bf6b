"""Options that take every path up to the next option, as a shell pattern needs."""

from typing import Any

import typer
from typer.core import TyperCommand

LIST_OPTIONS = (
    "--sources",
    "--published",
    "--template",
    "--known",
    "--population",
    "--drafts",
    "--supervised",
)


class PathListCommand(TyperCommand):
    """Without this, the second file of `--sources *.txt` would be taken for an essay."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelled_out: list[str] = []
        last_added = None
        for argument in args:
            option = spelled_out[-2] if len(spelled_out) > 1 else None
            if option in LIST_OPTIONS and not argument.startswith("-"):
                last_added = len(spelled_out)
                spelled_out.append(str(option))
            spelled_out.append(argument)
        try:
            return super().parse_args(ctx, list(spelled_out))
        except typer.BadParameter:
            if last_added is None:
                raise
        del spelled_out[last_added]  # `--sources library essays`: the last path is the argument.
        return super().parse_args(ctx, spelled_out)
