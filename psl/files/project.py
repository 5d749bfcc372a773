"""What either of Java PSL's file formats describes, and the models made from it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from psl.errors import DataError, PslError, suggest
from psl.facts.rows import Columns, as_columns
from psl.files.data import read_data
from psl.files.documents import Node
from psl.files.lookalikes import refuse_lookalikes
from psl.files.neural import bind_module
from psl.language.rules import Rule
from psl.language.terms import Constant
from psl.learning.evaluation import Evaluation
from psl.model import Model
from psl.predicate import Predicate

ALL, LEARN, VALIDATION, INFER = PHASES = ("all", "learn", "validation", "infer")
PARTITIONS = ("observations", "targets", "truth")

Options = dict[str, Node]


@dataclass
class Declaration:
    """Attributes:
    data: Paths and inline rows, by partition and phase.
    code: Where it names a function or a network, which the caller must bind.
    options: Its own.
    evaluations: The name and options of each evaluator, and whether it is the primary one.
    """

    name: str
    arity: int | None
    place: Node
    types: list[str] | None = None
    open: bool | None = None
    derive: bool = False
    integer: bool = False
    code: Node | None = None
    is_deep: bool = False
    options: Options = field(default_factory=dict)
    data: dict[tuple[str, str], list[Node]] = field(default_factory=dict)
    evaluations: list[tuple[Node, Options, bool]] = field(default_factory=list)

    def sources(self, partition: str, phase: str) -> list[Node]:
        return self.data.get((partition, ALL), []) + self.data.get((partition, phase), [])

    def options_of(self, phase: str) -> Options:
        """NeuPSL marks an option for one phase as `learning::key` or `inference::key`."""
        prefix = "inference::" if phase == INFER else "learning::"
        own = {key.removeprefix(prefix): node for key, node in self.options.items() if key.startswith(prefix)}
        return self.options | own

    def is_open(self, phase: str) -> bool:
        if self.code:
            return False
        return self.derive or (bool(self.sources("targets", phase)) if self.open is None else self.open)


@dataclass
class Project:
    """Attributes:
    path: The file that holds or names the rules.
    sections: The phases that have rules or options of their own.
    ignored: Settings that mean nothing here.
    """

    path: Path
    declarations: dict[str, Declaration] = field(default_factory=dict)
    rules: dict[str, list[Rule]] = field(default_factory=lambda: {phase: [] for phase in PHASES})
    options: dict[str, Options] = field(default_factory=lambda: {phase: {} for phase in PHASES})
    sections: set[str] = field(default_factory=set)
    ignored: list[str] = field(default_factory=list)

    def declare(self, key: str, place: Node) -> Declaration:
        """From `Name/arity` or `Name`."""
        name, slash, arity = (part.strip() for part in key.partition("/"))
        if slash and not (arity.isdecimal() and len(arity) < 9):
            raise place.error(f"{key!r} does not name a predicate.", "Write Name/arity, such as Knows/2.")
        if name.upper() in self.declarations:
            raise place.error(f"The predicate {name} is declared twice.", "Names ignore case.")
        self.declarations[name.upper()] = Declaration(name, int(arity) if slash else None, place)
        return self.declarations[name.upper()]

    def declaration(self, name: str, place: Node | None = None) -> Declaration:
        if (found := self.declarations.get(name.partition("/")[0].strip().upper())) is None:
            remedy = suggest(
                name, [each.name for each in self.declarations.values()], "Declare it under predicates."
            )
            raise DataError(f"Unknown predicate {name}.", remedy, place.location() if place else None)
        return found

    def asks_for(self, phase: str) -> bool:
        return phase in self.sections or any(
            own == phase and rows
            for each in self.declarations.values()
            for (_, own), rows in each.data.items()
        )

    def files(self) -> set[Path]:
        """All that it reads, in any phase."""
        files = {
            Path(rule.location.source) for rules in self.rules.values() for rule in rules if rule.location
        }
        for each in self.declarations.values():
            sources = (source for sources in each.data.values() for source in sources)
            files |= {
                each.place.path,
                *(source.file() for source in sources if isinstance(source.value, str)),
            }
        return files

    def option(self, phase: str, key: str) -> Node | None:
        return self.options[phase].get(key, self.options[ALL].get(key))

    def flag(self, phase: str, key: str, default: bool = False) -> bool:
        node = self.option(phase, key)
        return default if node is None else node.flag()

    def model(
        self, phase: str, with_truths: bool = True, bind: Mapping[str, Any] | None = None, **settings: Any
    ) -> Model:
        bound = self._bound(bind or {})
        model = Model(drop_unlisted=not self.flag(phase, "pam.throw", True), **settings)
        for each in self.declarations.values():
            types = each.types
            if types is None and each.arity and self.flag(phase, "runtime.db.intids"):
                types = ["UniqueIntID"] * min(each.arity, 1000)
            function = None if each.is_deep else bound.get(each.name)
            is_open = each.is_open(phase) or (False if each.open is False else None)
            try:
                predicate = model.predicate(
                    each.name,
                    each.arity,
                    types=types,
                    open=is_open,
                    derive=each.derive,
                    integer=each.integer,
                    function=function,
                )
                if "columns" in each.options:
                    names = tuple(name.text() for name in each.options["columns"].items())
                    predicate.schema = replace(predicate.schema, columns=names)
            except PslError as error:
                raise each.place.error(error.problem, error.remedy) from None
        model.name_differences(model.add_rules(self.rules[ALL] + self.rules[phase]))
        untyped: list[Columns] = []
        for each in self.declarations.values():
            predicate = model[each.name]
            adders = (predicate.observe, predicate.target, predicate.truth)
            for partition, add in list(zip(PARTITIONS, adders, strict=True))[: 3 if with_truths else 2]:
                read = _read(each.sources(partition, phase), predicate)
                if each.is_deep and partition == "targets":
                    bind_module(predicate, bound[each.name], each.options_of(phase), read, each.place)
                    continue
                for columns in read:
                    add(columns)
                    untyped += [columns] if not any(predicate.schema.types) else []
        refuse_lookalikes([*untyped, _constants_of(model.rules)])
        return model

    def _bound(self, bind: Mapping[str, Any]) -> dict[str, Any]:
        """The caller's function or module for each predicate that names code, which a file never runs."""
        bound = {self.declaration(name).name: given for name, given in bind.items()}
        for each in self.declarations.values():
            if each.code and each.name not in bound:
                kind = "module" if each.is_deep else "function"
                remedy = f'Give it a {kind} from Python: psl.load(path, bind={{"{each.name}": {kind}}}).'
                raise each.code.error(f"{each.name} names code to run, which a file here never may.", remedy)
            if each.name in bound and not each.code:
                raise each.place.error(
                    f"{each.name} is no function and no deep predicate.", "Do not bind it."
                )
        return bound

    def evaluations(self, phase: str) -> list[Evaluation]:
        """Of the predicates that have truths in this phase; a primary one first."""
        found = [
            (not is_primary, self._evaluation(phase, each.name, name, options))
            for each in self.declarations.values()
            if each.sources("truth", phase)
            for name, options, is_primary in each.evaluations
        ]
        return [evaluation for _, evaluation in sorted(found, key=lambda pair: pair[0])]

    def _evaluation(self, phase: str, predicate: str, name: Node, own: Options) -> Evaluation:
        options = {**self.options[ALL], **self.options[phase], **own}
        try:
            kind = Evaluation(predicate, name.text()).evaluator
            settings: dict[str, Any] = {}
            if node := options.get(f"{kind}evaluator.representative"):
                settings["metric"] = node.text()
            if node := options.get(f"{kind}evaluator.threshold"):
                settings["threshold"] = node.number(float)
            if node := options.get(f"{kind}evaluator.categoryindexes"):
                settings["categories"] = [part.number(int, -64) for part in node.split(":")]
            for key, setting in (("eval.includeobs", "include_observed"), ("eval.closetruth", "close_truth")):
                settings[setting] = key in options and options[key].flag()
            return Evaluation(predicate, kind, **settings)
        except DataError as error:
            raise DataError(error.problem, error.remedy, error.location or name.location()) from None


def _constants_of(rules: list[Rule]) -> Columns:
    arguments = (argument for rule in rules for atom in rule.atoms for argument in atom.arguments)
    found = [(each.text, each.location) for each in arguments if isinstance(each, Constant) and each.location]
    return Columns([[text for text, _ in found]], None, lambda row, _: found[row][1])


def _read(sources: list[Node], predicate: Predicate) -> list[Columns]:
    schema = predicate.schema
    inline = [source for source in sources if isinstance(source.value, list)]
    read = []
    for source in sources:
        if not isinstance(source.value, list):
            if not os.path.exists(source.file()):  # noqa: PTH110 (Path.exists raises for an odd name)
                remedy = "Paths start from this file's folder, and have / between their parts."
                raise source.error(f"There is no file {source.file()}.", remedy)
            read.append(read_data(source.file(), schema))
    if inline:
        rows = [[cell.text() for cell in row.items()] for row in inline]
        try:
            columns = as_columns(schema, rows)
        except DataError as error:
            raise inline[0].error(error.problem, error.remedy) from None
        read.append(
            Columns(columns.arguments, columns.values, lambda row, _: inline[row].items()[0].location())
        )
    return read
