"""`softchef train` and `softchef eval generation`, which `generation` defines. They load when named."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand


def train() -> None:
    """Train the writer, or one of the paper's models, on recipes and their users."""


class Train(TyperCommand):
    """Stands in the list of commands for `generation.train`."""

    def make_context(self, info_name: str | None, args: list[str], parent: Any = None, **extra: Any) -> Any:
        return _command("train").make_context(info_name, args, parent, **extra)


class Eval(TyperCommand):
    """`softchef eval`, whose part `generation` has options of its own."""

    def make_context(self, info_name: str | None, args: list[str], parent: Any = None, **extra: Any) -> Any:
        if args[:1] == ["generation"]:
            return _command("measure").make_context(f"{info_name} generation", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


def _command(module: str) -> Any:
    return typer.main.get_command(import_module(f"generation.{module}").app)
