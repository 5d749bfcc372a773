"""What the commands `train` and `measure` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from generation.errors import WriterError

Data = Annotated[
    Path,
    typer.Argument(
        metavar="DATA",
        envvar="SOFTCHEF_DATA",
        help="A folder with Food.com's RAW_recipes.csv and RAW_interactions.csv, with recipes.jsonl and "
        "interactions.csv, or with allrecipes/ and, if wanted, cocktails/.",
    ),
]
Threads = Annotated[int, typer.Option(min=1, max=1024, help="CPU threads for each process.")]
Seed = Annotated[
    int, typer.Option(callback=lambda seed: seed % 2**62, help="The same seed gives the same result.")
]


def new_app() -> typer.Typer:
    """For one command."""
    return typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def say(message: str) -> None:
    typer.echo(f"softchef: {message}", err=True)


@contextmanager
def running_torch(threads: int) -> Iterator[None]:
    """Set torch up, and end with a message and status 2 on bad input."""
    import torch

    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    try:
        yield
    except (WriterError, OSError) as error:
        say(str(error))
        raise typer.Exit(2) from error
    finally:
        torch.set_flush_denormal(False)
