"""Command groups that import only the command being run."""

import pkgutil
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from handshift.cli import wildcards


def lazy_group(package: str) -> type[TyperGroup]:
    """A group whose command `name` is the `app` of the module `name` in this package."""

    class LazyGroup(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return [each.name for each in pkgutil.iter_modules(import_module(package).__path__)]

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name not in self.list_commands(ctx):
                return None
            command = typer.main.get_command(import_module(f"{package}.{cmd_name}").app)
            command.name = cmd_name
            return command

        def format_help(self, ctx: Any, formatter: Any) -> None:
            _hide_flag_types(self, ctx)
            super().format_help(ctx, formatter)

        def resolve_command(self, ctx: Any, args: list[str]) -> Any:
            name, command, rest = super().resolve_command(ctx, args)
            if command:
                _hide_flag_types(command, ctx)
            if command and not (wildcards.SHELL_EXPANDS or isinstance(command, TyperGroup)):
                rest = list(wildcards.expand_paths(command, rest))
            return name, command, rest

    return LazyGroup


def _hide_flag_types(command: Any, ctx: Any) -> None:
    """Typer would show `<bool>` beside a flag, as if it took a value."""
    for parameter in command.get_params(ctx):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for each in getattr(command, "commands", {}).values():
        _hide_flag_types(each, ctx)
