"""The `psl` command: its flags and its exit status."""

import argparse
import atexit
import gc
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from psl.errors import NotSolvedError, PslError, WorkersLostError

_EXAMPLES = """examples:
  psl --infer --model smokers.psl --data smokers.data --output results
  psl --config epinions.json --learn --infer --output results
  psl --config smokers.json --explain "Cancer('Anna')"

exit status: 0 solved; 1 stopped short of the optimum; 2 bad input, or hard rules that clash"""

#: Java PSL also takes its long flags with one dash, and scripts are written so.
_ONE_DASH = ("-config", "-model", "-data", "-infer", "-learn", "-eval", "-output", "-groundrules", "-int-ids")
_LEAST_MEMORY = 200


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    given = sys.argv[1:] if arguments is None else arguments
    flags = parser.parse_args([f"-{word}" if word in _ONE_DASH else word for word in given])
    if bool(flags.config) == bool(flags.model or flags.data) or bool(flags.model) != bool(flags.data):
        parser.error("give --config, or both --model and --data")
    if arguments is None:
        # This process is ours: it makes no cycles worth collecting, and needs no threads of BLAS.
        gc.disable()
        atexit.register(gc.freeze)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        from psl.run import run

        run(flags)
        sys.stdout.flush()
    except PslError as error:
        print(f"psl: {error}", file=sys.stderr)
        return 1 if isinstance(error, NotSolvedError | WorkersLostError) else 2
    except MemoryError:
        print(
            "psl: Out of memory.\nSee each rule's size with --estimate, and block the largest.",
            file=sys.stderr,
        )
        return 2
    except KeyboardInterrupt:
        print("psl: Stopped.", file=sys.stderr)
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"psl: Cannot write the output: {error.strerror}.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141 if isinstance(error, BrokenPipeError) else 2
    return 0


def _size(text: str) -> float:
    """As Java's -Xmx and Docker have it, the units are powers of 1,024."""
    found = re.fullmatch(r"\s*(\d+(?:[.,]\d{1,2})?)\s*([mgt])(?:i?b)?\s*", text.lower())
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size; write it as 8G, 1.5G or 500M")
    size = float(found[1].replace(",", ".")) * 2 ** (20 + 10 * "mgt".index(found[2]))
    if size < _LEAST_MEMORY << 20:
        raise argparse.ArgumentTypeError(f"{text} is too little to run in; give at least {_LEAST_MEMORY}M")
    return size


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import distributions

        found = (each for name in ("softchef", "softchef-psl") for each in distributions(name=name))
        print("psl (softchef)", next((each.version for each in found), "from source"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="psl",
        usage="psl (--config FILE | --model FILE --data FILE) [--learn] [--infer] [--output DIR] [options]",
        description="Probabilistic soft logic, on Java PSL's files and with its flags.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("-v", "--version", action=_Version, nargs=0, help="show the version")

    add = parser.add_argument_group("input").add_argument
    add("-c", "--config", type=Path, metavar="FILE", help="a JSON or YAML config")
    add("-m", "--model", type=Path, metavar="FILE", help="a .psl file of rules")
    add("-d", "--data", type=Path, metavar="FILE", help="a .data file of predicates")
    add("-int", "--int-ids", action="store_true", help="untyped arguments are whole numbers")
    add("--derive", action="append", default=[], metavar="PREDICATE", help="find its targets from the rules")
    add("-D", action="append", default=[], dest="options", metavar="KEY=VALUE", help="set an option")
    add("-p", "--properties", type=Path, metavar="FILE", help="options, one KEY=VALUE a line")

    add = parser.add_argument_group("work").add_argument
    add("-i", "--infer", nargs="?", const="", metavar="SOLVER", help="infer: admm (default) or cvxpy")
    add(
        "-l",
        "--learn",
        nargs="?",
        const="",
        metavar="LEARNER",
        help="learn: loss (default), perceptron, search",
    )
    add("--loss", metavar="NAME", help="what to learn by: squared, cross-entropy or ranking")
    evaluators = "continuous, discrete, categorical, auc or rank"
    add("-e", "--eval", action="extend", nargs="+", default=[], metavar="NAME", help=evaluators)
    add("--estimate", action="store_true", help="only show how large each rule's grounding would be")
    add("--tolerance", type=float, metavar="SHARE", help="of the energy (1e-4); values get ten times it")
    add("--scheduler", metavar="ADDRESS", help="ground, solve and search on this Dask scheduler")
    add("--memory", type=_size, metavar="SIZE", help="such as 8G; the rest goes to disk (what is free)")

    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", type=Path, metavar="DIR", help="write DIR/PREDICATE.txt, not to stdout")
    add("--explain", action="append", default=[], metavar="ATOM", help="show the ground rules that push it")
    add("--by-rule", action="store_true", help="show each rule's groundings and dissatisfaction")
    add("--groundrules", nargs="?", const="", metavar="FILE", help="write the ground rules")
    add("--satisfaction", nargs="?", const="", metavar="FILE", help="the same, with how far each holds")
    add("--log", metavar="LEVEL", help="warn, error or off leave out progress and the summary")

    add = parser.add_argument_group("accepted, and without effect").add_argument
    add("-4j", "--log4j", metavar="PATH")
    add("--h2path", metavar="PATH")
    add("--postgres", nargs="?", const="", metavar="NAME")
    add("--skipAtomCommit", action="store_const", const="")
    return parser
