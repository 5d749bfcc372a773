"""JSON and YAML documents as plain lists, dicts and strings, so that no constant is reinterpreted."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from psl.errors import DataError, Location, suggest

# Java PSL's JSON also has three kinds of comment, single quotes and trailing commas.
# An unclosed string is matched too, or each escaped quote in it would start the search again.
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|(?P<unclosed>["'][^\n]*)"""
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|(?P<blank>(?:#|//)[^\n]*|/\*[\s\S]*?(?:\*/|\Z))")
_STRING_OR_COMMA = re.compile(rf"{_STRING}|(?P<blank>,(?=\s*[\]}}]))")
_SURROGATE = re.compile("[\ud800-\udfff]")

MAX_YAML_DEPTH = 50
#: Characters that a YAML document's aliases may stand for, in all.
MAX_ALIASED = 1_000_000
#: How far after one item of a list the next is looked for.
_ITEM_GAP = 10_000


def parse_document(text: str, path: Path, is_json: bool) -> Any:
    try:
        return _json(text, path) if is_json else _yaml(text, path)
    except RecursionError:
        raise DataError(f"{path} is nested too deeply.", "A config has seven levels at most.") from None


def _json(text: str, path: Path) -> Any:
    if not text.strip():
        return None
    strict = _STRING_OR_COMMA.sub(_strictly, _STRING_OR_COMMENT.sub(_strictly, text))
    try:
        return json.loads(
            strict,
            strict=False,
            parse_int=str,
            parse_float=str,
            parse_constant=str,
            object_pairs_hook=lambda pairs: _without_repeats(pairs, path),
        )
    except json.JSONDecodeError as error:
        location = _location(text, path, error.lineno, error.colno)
        raise DataError(
            f"This is not JSON: {error.msg}.", "Correct it here or just before.", location
        ) from None


def _strictly(match: re.Match[str]) -> str:
    """Strict JSON that keeps the length and the lines, so that errors point to the right place."""
    token = match[0]
    if match["blank"]:
        return re.sub(r"[^\n]", " ", token)
    respelt = {"\\'": "'", '"': '\\"'}
    if match["unclosed"] or (token[0] == '"' and "\\'" not in token):
        return token
    return '"' + re.sub(r'\\.|"', lambda part: respelt.get(part[0], part[0]), token[1:-1]) + '"'


def _yaml(text: str, path: Path) -> Any:
    import yaml

    class Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            return _without_repeats(self.construct_pairs(node, deep), path)

    try:
        _check_yaml_size(yaml.parse(text, Loader), path)
        return yaml.load(text, Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        location = _location(text, path, mark.line + 1, mark.column + 1) if mark else Location(str(path), 1)
        remedy = "Indent with spaces, and put rules in quotes."
        raise DataError(f"This is not YAML: {getattr(error, 'problem', error)}.", remedy, location) from None


def _check_yaml_size(events: Iterable[Any], path: Path) -> None:
    """Before any tree is built, as libyaml's recursion has no limit, and aliases can multiply each other."""
    import yaml

    aliased, sizes, unclosed = 0, dict[str, int](), []
    for event in events:
        if isinstance(event, yaml.AliasEvent):
            aliased += sizes.get(event.anchor or "", 0)
        elif isinstance(event, yaml.NodeEvent):
            unclosed.append((event.anchor, event.start_mark.index + aliased))  # type: ignore[union-attr]
        if isinstance(event, yaml.ScalarEvent | yaml.CollectionEndEvent):
            anchor, start = unclosed.pop()
            sizes[anchor or ""] = event.end_mark.index + aliased - start  # type: ignore[union-attr]
        if len(unclosed) > MAX_YAML_DEPTH:
            raise RecursionError
        if aliased > MAX_ALIASED:
            problem = f"The aliases in {path} stand for over {MAX_ALIASED:,} characters."
            raise DataError(problem, "Put the facts in data files, which can be named many times.")


def _without_repeats(pairs: list[tuple[Any, Any]], path: Path) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if not isinstance(key, str):
            raise DataError(f"{path}: a key is a list or a map.", "Use a name.")
        if key in mapping:
            raise DataError(
                f"{path}: the key {key!r} is given twice.", "Merge the two; several files go in a list."
            )
        mapping[key] = value
    return mapping


def _location(text: str, path: Path, line: int, column: int) -> Location:
    return Location(str(path), line, column, [*text.split("\n"), ""][line - 1].rstrip())


class Node:
    """A part of a document, which knows its place for messages."""

    def __init__(self, value: Any, path: Path, text: str, keys: tuple[str, ...] = ()) -> None:
        self.value, self.path, self._text, self.keys = value, path, text, keys

    @property
    def is_empty(self) -> bool:
        return self.value in (None, "", "null", "~", [], {})

    def location(self) -> Location:
        at = self._offset()
        return _location(
            self._text, self.path, self._text.count("\n", 0, at) + 1, at - self._text.rfind("\n", 0, at)
        )

    def texts_with_lines(self) -> Iterator[tuple[str, int]]:
        """A list's items, found in one pass. One spelt with escapes gets the line of the one before."""
        at = after = self._offset()
        line = self._text.count("\n", 0, at) + 1
        for item in self.items():
            text = item.text()
            if (found := self._text.find(text, after, after + len(text) + _ITEM_GAP)) >= 0:
                at, after, line = found, found + len(text), line + self._text.count("\n", at, found)
            yield text, line

    def error(self, problem: str, remedy: str = "") -> DataError:
        return DataError(problem, remedy, self.location())

    def entries(self, allowed: tuple[str, ...] | None = None) -> dict[str, "Node"]:
        """A map's children. With `allowed`, keys must be among those, in any letter case."""
        if self.is_empty:
            return {}
        if not isinstance(self.value, dict):
            raise self._not("a map of keys to values")
        children = {}
        for key, value in self.value.items():
            child = Node(value, self.path, self._text, (*self.keys, key))
            if allowed is not None and (key := key.lower()) not in allowed:
                place = Node(None, self.path, self._text, child.keys)
                raise place.error(
                    f"Unknown key {key!r}.", suggest(key, allowed, f"The keys are {', '.join(allowed)}.")
                )
            if key in children:
                raise child.error(f"The key {key!r} is given twice.", "Merge the two.")
            children[key] = child
        return children

    def items(self) -> list["Node"]:
        """A list's children. A lone value counts as a list of one."""
        values = self.value if isinstance(self.value, list) else [] if self.is_empty else [self.value]
        return [Node(value, self.path, self._text, self.keys) for value in values]

    def split(self, separator: str) -> list["Node"]:
        return [Node(part, self.path, self._text, self.keys) for part in self.text().split(separator)]

    def text(self) -> str:
        if isinstance(self.value, list | dict) or self.value is None:
            raise self._not("one value")
        text = self.value if isinstance(self.value, str) else str(self.value).lower()
        if not text.isascii() and _SURROGATE.search(text):
            raise self._not("Unicode text, with no half of a surrogate pair")
        return text

    def flag(self) -> bool:
        if (text := self.text().lower()) not in ("true", "false", "yes", "no"):
            raise self._not("true or false")
        return text in ("true", "yes")

    def number(self, kind: type[int] | type[float], least: float = 0) -> Any:
        try:
            if least <= (number := kind(self.text())) < 2**53:
                return number
        except ValueError:
            pass
        raise self._not(f"a {'whole ' if kind is int else ''}number of {least} or more")

    def file(self) -> Path:
        return self.path.parent / self.text()

    def _offset(self) -> int:
        """Found by looking for each key after the one before, and then for the value."""
        at = 0
        for needle in (*self.keys, *([self.value] if isinstance(self.value, str) else [])):
            at = max(self._text.find(needle, at), at)
        return at

    def _not(self, expected: str) -> DataError:
        return self.error(f"{' > '.join(self.keys) or 'The file'} must be {expected}.")
