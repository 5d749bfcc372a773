"""A config's deep predicates: NeuPSL's options, and its map from entities to their features."""

from pathlib import Path
from typing import Any

import numpy as np

from psl.errors import DataError, Location
from psl.facts.batch import make_batch, merged, spell_atom
from psl.facts.rows import Columns
from psl.facts.table import Table
from psl.files.documents import Node
from psl.files.text import read_pieces
from psl.predicate import Predicate

MAP, CLASSES, RATE, STATE = "entity-data-map-path", "class-size", "learning-rate", "state-path"

_MAX_FEATURE_FILE = 1 << 30


def bind_module(
    predicate: Predicate, module: Any, options: dict[str, Node], atoms: list[Columns], place: Node
) -> None:
    """The module gets the features of each entity that has atoms, and gives a value for each class."""
    name, arity = predicate.name, predicate.schema.arity
    settings = {"rate": options[RATE].number(float)} if RATE in options else {}
    if STATE in options:
        from psl.neural.network import restore

        saved = [row for each in atoms for row in zip(*each.arguments, strict=True)]
        predicate.predict(module, restore(name, module, options[STATE].file()), saved, **settings)
        return
    for key in (MAP, CLASSES):
        if key not in options:
            raise place.error(f"{name} is a deep predicate without the option {key}.", "Add it.")
    if (node := options.get("entity-argument-indexes")) and [
        part.number(int) for part in node.split(",")
    ] != list(range(arity - 1)):
        raise node.error(
            f"The entity of {name} must be all its arguments but the last.", "Put the class last."
        )
    if arity < 2:
        raise place.error(f"{name} needs arguments for an entity, and one for its class.")

    path, classes = options[MAP].file(), list(map(str, range(options[CLASSES].number(int, 1))))
    lines = {
        at: line.strip()
        for at, line in enumerate("".join(read_pieces(path, _MAX_FEATURE_FILE)).split("\n"), 1)
        if line.strip()
    }
    numbers, rows = list(lines), [line.split("\t", arity - 1) for line in lines.values()]
    for number, row in zip(numbers, rows, strict=True):
        if len(row) < arity:
            remedy = "A line is an entity's arguments and then its features, with tabs between."
            raise DataError(f"{name}: this line has no features.", remedy, Location(str(path), number))
    arguments = [[row[at].strip() for row in rows for _ in classes] for at in range(arity - 1)]
    offered = Columns(
        [*arguments, classes * len(rows)],
        None,
        lambda row, _: Location(str(path), numbers[row // len(classes)]),
    )

    schema, symbols = predicate.schema, predicate.symbols
    listed, known = (
        merged(schema, symbols, [make_batch(schema, symbols, "a target", each) for each in own])
        for own in (atoms, [offered])
    )
    if (is_missing := known.find(listed.arguments) < 0).any():
        atom = spell_atom(schema, symbols, listed.arguments[is_missing.argmax()])
        raise place.error(
            f"{atom} has no line in {path}, or is past the class size.", "Add it, or drop the atom."
        )
    entities = Table(listed.arguments[:, :-1]).find(
        np.ascontiguousarray(known.arguments[:: len(classes), :-1])
    )
    if wanted := np.flatnonzero(entities >= 0).tolist():
        features = _features(path, [(numbers[at], rows[at][-1]) for at in wanted])
        atoms_wanted = [(*map(str.strip, rows[at][:-1]), each) for at in wanted for each in classes]
        predicate.predict(module, features, atoms_wanted, **settings)


def _features(path: Path, lines: list[tuple[int, str]]) -> Any:
    rows: list[Any] = []
    for number, text in lines:
        try:
            rows.append(np.array(text.split("\t"), np.float64))
        except ValueError as error:
            raise DataError(f"A feature is not a number: {error}.", "", Location(str(path), number)) from None
        if len(rows[-1]) != len(rows[0]) or not np.isfinite(rows[-1]).all():
            problem = f"This line does not have {len(rows[0])} finite features, as the first has."
            raise DataError(problem, "", Location(str(path), number))
    return np.array(rows)
