"""`python -m generation.train DATA --out FILE`: train the writer."""

import argparse
import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path

import torch

from generation.corpus import load_corpus
from generation.errors import WriterError
from generation.training import Schedule, train


def main(arguments: Sequence[str] | None = None) -> None:
    """Train, with a line of progress on stderr at each checkpoint."""
    parser = argparse.ArgumentParser(prog="python -m generation.train", description="Train the writer.")
    parser.add_argument(
        "data", type=Path, help="the folder that holds allrecipes/ and, if wanted, cocktails/"
    )
    parser.add_argument("--out", type=Path, default=Path("runs/writer.safetensors"), help="the weights' file")
    parser.add_argument("--minutes", type=float, default=Schedule.minutes, help="how long to train")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    if not 0 < options.minutes < math.inf or options.threads < 1:
        parser.error("--minutes and --threads must be numbers above 0")
    if options.out.is_dir():
        parser.error(f"--out {options.out} is a folder; name a file")

    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    try:
        corpus = load_corpus(options.data)
        options.out.parent.mkdir(parents=True, exist_ok=True)
        schedule = Schedule(minutes=options.minutes, seed=options.seed)
        train(corpus, options.out, schedule, lambda run: print(json.dumps(run), file=sys.stderr, flush=True))
    except (WriterError, OSError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
