"""What the writer is asked and what it answers, and files of requests."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from caselib import Recipe, RecipeError, recipe_from_json
from caselib.nutrition import CALORIE_LEVELS
from generation.errors import WriterError
from generation.prompt import HISTORY_LENGTH

MAX_LINES = 200
MAX_LINE_LENGTH = 1000
MAX_FILE_BYTES = 200 * 2**20
_FIELDS = ("title", "ingredients", "calories", "history", "case", "avoid", "seed")
_EXAMPLE = '{"title": "Gimlet", "ingredients": ["6 cl gin", "2 cl lime juice"]}'


@dataclass(frozen=True)
class Request:
    """A recipe that needs steps.

    Attributes:
        ingredients: Lines such as "4 cl gin", or bare names.
        calories: "low", "medium" or "high", if it is known.
        history: The cook's earlier recipes, newest last.
        case: A like recipe, which the model may follow.
        avoid: Foods that the steps must not name.
        foods: The name to use for each line; read from the line if None or "".
        fallback: The case's steps, edited for this list. The model rewrites them only where a change calls
            for it, and they are the answer when none of its texts passes the checks.
        changes: The case's line and this list's for each change; "" for none, in an addition or a removal.
    """

    title: str
    ingredients: Sequence[str]
    calories: str | None = None
    history: Sequence[Recipe] = ()
    case: Recipe | None = None
    avoid: Sequence[str] = ()
    seed: int = 0
    foods: Sequence[str] | None = None
    fallback: Sequence[str] = ()
    changes: Sequence[tuple[str, str]] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.title, str) or len(self.title) > MAX_LINE_LENGTH:
            raise WriterError(
                f'"title" is {self.title!r:.60}; give a string of {MAX_LINE_LENGTH} characters at most'
            )
        for name in ("ingredients", "avoid", "foods"):
            _check_lines(name, getattr(self, name) or ())
        if isinstance(self.fallback, str) or not all(isinstance(step, str) for step in self.fallback):
            raise WriterError(f'"fallback" is {self.fallback!r:.60}; give a list of strings')
        for pair in self.changes:
            if not isinstance(pair, tuple | list) or [type(line) for line in pair] != [str, str]:
                raise WriterError(f'"changes" holds {pair!r:.60}; give pairs of an old line and a new one')
        if not any(char.isalpha() for line in self.ingredients or () for char in line):
            raise WriterError(f'"ingredients" is {self.ingredients!r:.60}; list the foods, as in {_EXAMPLE}')
        if self.foods is not None and len(self.foods) != len(self.ingredients):
            raise WriterError(
                f'"foods" has {len(self.foods)} names for {len(self.ingredients)} lines; give one each'
            )
        if self.calories is not None and self.calories not in CALORIE_LEVELS:
            raise WriterError(
                f'"calories" is {self.calories!r:.60}; choose among: {", ".join(CALORIE_LEVELS)}'
            )
        if not isinstance(self.seed, int) or isinstance(self.seed, bool):
            raise WriterError(f'"seed" is {self.seed!r:.60}; give a whole number')
        if not all(isinstance(recipe, Recipe) for recipe in self.history):
            raise WriterError(f'"history" is {self.history!r:.60}; give a list of caselib.Recipe')


@dataclass(frozen=True)
class Written:
    """The steps, who wrote them and, if not the model, why not. No steps if there was no fallback either."""

    steps: tuple[str, ...]
    mode: Literal["neural", "edited"]
    reason: str | None = None


def read_requests(path: Path | str) -> list[Request]:
    """The requests of a JSON Lines file, in its order."""
    requests = []
    # Only a line feed ends a line: JSON strings may hold the other characters that `splitlines` cuts at.
    for number, line in enumerate(_read(Path(path)).split("\n"), 1):
        if not line.strip():
            continue
        try:
            requests.append(_request(json.loads(line)))
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "too deep or too long"
            raise WriterError(
                f"{path}, line {number}: {line.strip()!r:.60} is not JSON ({cause}); "
                f"write each request on one line, as in {_EXAMPLE}"
            ) from error
        except (WriterError, RecipeError) as error:
            raise WriterError(f"{path}, line {number}: {error}") from error
    if not requests:
        raise WriterError(f"{path}: no requests; write one a line, as in {_EXAMPLE}")
    return requests


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise WriterError(f"{path}: {error.strerror}; give the path of a JSON Lines file") from error
    except UnicodeDecodeError as error:
        raise WriterError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    if len(text) > MAX_FILE_BYTES:
        raise WriterError(f"{path}: larger than {MAX_FILE_BYTES >> 20} MB; split it")
    return text


def _request(row: Any) -> Request:
    if not isinstance(row, dict):
        raise WriterError(f"{row!r:.60} is no request; write one object a line, as in {_EXAMPLE}")
    fields = _fields(row)
    calories, seed, history = fields.get("calories"), fields.get("seed", 0), fields.get("history", [])
    if not isinstance(history, list):
        raise WriterError(f'"history" is {history!r:.60}; give a list of recipes, newest last')
    if isinstance(seed, str | float) and re.fullmatch(r"-?\d{1,30}(\.0*)?", str(seed).strip()):
        seed = int(str(seed).partition(".")[0])
    return Request(
        title=fields.get("title", ""),
        ingredients=_lines(fields.get("ingredients", ()), "\n"),
        calories=calories.strip().lower() if isinstance(calories, str) else calories,
        history=tuple(map(_prior_recipe, history[-HISTORY_LENGTH:])),
        case=recipe_from_json(fields["case"]) if "case" in fields else None,
        avoid=_lines(fields.get("avoid", ()), "[\n,;|]"),
        seed=seed,
    )


def _fields(row: dict[str, Any]) -> dict[str, Any]:
    """The fields that have a value. Others, such as an id, may come along, but not a misspelling of ours."""
    from rapidfuzz import fuzz, process

    fields = {name.strip().lower(): value for name, value in row.items() if value not in (None, "")}
    for name in sorted(fields.keys() - set(_FIELDS)):
        near = process.extractOne(name, _FIELDS, scorer=fuzz.ratio, score_cutoff=75)
        if near and near[0] not in fields:
            raise WriterError(f'unknown field "{name}"; did you mean "{near[0]}"?')
    return fields


def _lines(value: Any, separator: str) -> Any:
    """A list typed as one string is split; any other wrong type is left for `Request` to refuse."""
    if isinstance(value, str):
        return tuple(line.strip() for line in re.split(separator, value) if line.strip())
    return tuple(value) if isinstance(value, list) else value


def _prior_recipe(value: Any) -> Recipe:
    """A title is enough, though only steps show the cook's wording."""
    fields = {name.strip().lower(): part for name, part in value.items()} if isinstance(value, dict) else {}
    title = fields.get("title", value)
    if isinstance(title, str) and not fields.get("ingredients"):
        steps = _lines(fields.get("steps") or (), "\n")
        if not isinstance(steps, tuple) or not all(isinstance(step, str) for step in steps):
            raise WriterError(f'in "history", "steps" is {steps!r:.60}; give a list of strings')
        return Recipe(title, (), steps)
    try:
        return recipe_from_json(value)
    except RecipeError as error:
        raise WriterError(f'in "history", {error}') from error


def _check_lines(name: str, lines: object) -> None:
    if isinstance(lines, str) or not isinstance(lines, Sequence):
        raise WriterError(f'"{name}" is {lines!r:.60}; give a list of strings')
    if len(lines) > MAX_LINES:
        raise WriterError(f'"{name}" has {len(lines)} entries; give {MAX_LINES} at most')
    for line in lines:
        if not isinstance(line, str) or len(line) > MAX_LINE_LENGTH:
            raise WriterError(
                f'"{name}" holds {line!r:.60}; give strings of {MAX_LINE_LENGTH} characters at most'
            )
