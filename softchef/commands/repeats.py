"""An option that takes one value must not be given two: the parser would keep the last without a word."""

from copy import copy
from typing import Any

import typer
from typer.core import TyperGroup, TyperOption


class Commands(TyperGroup):
    """A group that looks for repeated options in whichever of its commands is run."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None and not isinstance(command, TyperGroup) and not ctx.resilient_parsing:
            # Some commands only stand in for one that loads when it is named, and a context has the real one.
            _require_single_values(command.make_context(name, list(rest), ctx, resilient_parsing=True), rest)
        return name, command, rest


def _require_single_values(context: Any, arguments: list[str]) -> None:
    """The arguments are parsed as if every option were repeatable, which shows all the values of each."""
    probe = copy(context.command)
    probe.params = [copy(each) for each in probe.params if isinstance(each, TyperOption)]
    singles = [option for option in probe.params if not option.multiple and not option.count]
    for option in singles:
        option.multiple = True
    given, _, _ = probe.make_parser(context).parse_args(list(arguments))
    for option in singles:
        if len(values := dict.fromkeys(given.get(option.name) or ())) > 1:
            listed = " and ".join(f"{value!r:.60}" for value in values)
            raise typer.BadParameter(f"it takes one value, and is given {listed}; keep one", context, option)
