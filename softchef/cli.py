"""The `softchef` command. Each subcommand lives in `softchef.commands` and imports what it needs when run."""

import io
import logging
import sys

import typer

from softchef.commands import library, user
from softchef.commands.ask import ask
from softchef.commands.convert import convert
from softchef.commands.evaluate import evaluate
from softchef.commands.run import run
from softchef.commands.substitutes import substitutes
from softchef.commands.write import write

app = typer.Typer(
    help="Find a recipe for what you want, avoid and have, and adapt it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (ask, substitutes, run, write, convert):
    app.command()(command)
app.command("eval")(evaluate)
app.add_typer(library.app, name="library")
app.add_typer(user.app, name="user")


def main() -> None:
    # XML and JSON promise UTF-8, whatever the terminal's own encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    logging.basicConfig(format="softchef: %(message)s")
    app(prog_name="softchef")
