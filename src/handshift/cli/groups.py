"""Command groups that import only the command being run."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup


def lazy_group(prefix: str, names: Sequence[str]) -> type[TyperGroup]:
    """A group whose command `name` is the `app` of `handshift.cli.<prefix><name>`."""

    class LazyGroup(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return list(names)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name not in names:
                return None
            module = import_module(f"handshift.cli.{prefix}{cmd_name}")
            command = typer.main.get_command(module.app)
            command.name = cmd_name
            return command

    return LazyGroup
