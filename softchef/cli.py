"""The `softchef` command. Each subcommand lives in `softchef.commands` and imports what it needs when run."""

import gc
import io
import logging
import os
import sys

import typer

from softchef.commands import answer, library, user
from softchef.commands.adapt import adapt
from softchef.commands.ask import ask
from softchef.commands.convert import convert
from softchef.commands.evaluate import evaluate
from softchef.commands.measure import Eval
from softchef.commands.repeats import Commands
from softchef.commands.run import rerun, run
from softchef.commands.serve import serve
from softchef.commands.status import BAD_INPUT, FAULT, say
from softchef.commands.substitutes import substitutes
from softchef.commands.train import train
from softchef.commands.write import write

app = typer.Typer(
    help="""Find a recipe for what you want, avoid and have, and adapt it.

    \b
    softchef ask --want gin --want strawberry --avoid lemon
    softchef adapt lasagne.json --diet vegan
    softchef substitutes butter --diet vegan
    softchef serve
    softchef run queries.txt --out answers
    softchef COMMAND --help
    """,
    cls=Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (ask, adapt, substitutes, serve, run, rerun, write, convert):
    app.command()(command)
app.command("eval", cls=Eval)(evaluate)
app.command()(train)
app.add_typer(answer.app, name="answer", cls=Commands)
app.add_typer(library.app, name="library", cls=Commands)
app.add_typer(user.app, name="user", cls=Commands)


def main() -> None:
    # Starting makes many objects that stay, and searching them for garbage is a sixth of a short command.
    gc.set_threshold(50_000)
    # XML and JSON promise UTF-8, whatever the terminal's own encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    logging.basicConfig(format="softchef: %(message)s")
    try:
        app(prog_name="softchef")
    except ModuleNotFoundError as error:
        if error.name != "torch":
            raise
        say("this command needs PyTorch; install torch")
        sys.exit(BAD_INPUT)
    except OSError as error:
        # Commands explain the files that they open. What is left is their output, or the system itself.
        say(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        # Python would try to flush the same output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(FAULT)
    finally:
        gc.freeze()
