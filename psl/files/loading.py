"""Read a runtime config, or a `.psl` file with its `.data` file."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from psl.errors import DataError
from psl.files.documents import Node, parse_document
from psl.files.project import ALL, INFER, PARTITIONS, PHASES, Declaration, Project
from psl.files.text import read_text
from psl.language.parser import parse_rules
from psl.language.rules import Rule
from psl.model import Model

_CONFIG_KEYS = ("rules", "predicates", "options", *PHASES[1:])
_PREDICATE_KEYS = (
    *("name", "arity", "types", "type", "force-open", "derive", "integer"),
    *("function", "model", "options", "evaluations", *PARTITIONS),
)


def load(
    path: str | PathLike[str],
    data: str | PathLike[str] | None = None,
    *,
    phase: str = INFER,
    bind: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Model:
    """A model from a JSON or YAML config, or from a `.psl` file and a `.data` file.

    `phase` picks a config's data: "infer", "learn" or "validation". `bind` has a torch module for each
    deep predicate and a function for each that names one. `settings` go to `Model`.
    """
    if phase not in PHASES[1:]:
        raise DataError(f"Unknown phase {phase!r}.", f"Choose from {', '.join(PHASES[1:])}.")
    project = read_config(Path(path)) if data is None else read_legacy(Path(path), Path(data))
    return project.model(phase, bind=bind, **settings)


def read_config(path: Path) -> Project:
    if path.suffix.lower() in (".psl", ".data"):
        raise DataError(f"{path} is not a config.", "A .psl file and a .data file go together: give both.")
    project, root = Project(path), _root(path, _CONFIG_KEYS)
    sections = {phase: root[phase].entries(("rules", "options")) for phase in PHASES[1:] if phase in root}
    for phase, section in {ALL: root, **sections}.items():
        if "rules" in section:
            project.rules[phase] = _rules(section["rules"])
        if "options" in section:
            project.options[phase] = _options(section["options"])
        if project.rules[phase] or project.options[phase]:
            project.sections.add(phase)
    for key, node in root["predicates"].entries().items():
        _read_predicate(project, project.declare(key, node), node.entries(_PREDICATE_KEYS))
    return _with_rules(project)


def read_legacy(rules_path: Path, data_path: Path) -> Project:
    project, root = Project(rules_path), _root(data_path, ("predicates", *PARTITIONS))
    project.rules[ALL] = parse_rules(read_text(rules_path), str(rules_path))
    for key, node in root["predicates"].entries().items():
        declaration = project.declare(key, node)
        for item in node.items():
            if isinstance(item.value, dict):
                properties = item.entries(("types", "implementation"))
                declaration.code = properties.get("implementation")
                declaration.types = (
                    [each.text() for each in properties["types"].items()] if "types" in properties else None
                )
            elif (word := item.text().lower()) in ("open", "closed"):
                declaration.open = word == "open"
            elif word in ("derive", "integer"):
                setattr(declaration, word, True)
            elif word == "block":
                project.ignored.append("block")
            else:
                raise item.error(f"{declaration.name} cannot be {word!r}.", "Write open or closed.")
    for partition in PARTITIONS:
        for name, node in root[partition].entries().items() if partition in root else ():
            declaration = project.declaration(name, node)
            if partition == "targets" and declaration.open is False and node.items():
                raise node.error(f"{declaration.name} is closed, so it takes no targets.", "Declare it open.")
            declaration.data.setdefault((partition, ALL), []).extend(node.items())
    return _with_rules(project)


def _root(path: Path, keys: tuple[str, ...]) -> dict[str, Node]:
    text = read_text(path)
    document = parse_document(
        text, path, is_json=path.suffix.lower() not in (".yaml", ".yml") and keys is _CONFIG_KEYS
    )
    root = Node(document, path, text).entries(keys)
    if "predicates" not in root:
        raise DataError(f"{path} declares no predicates.", "Add the key `predicates`.")
    return root


def _with_rules(project: Project) -> Project:
    if not any(project.rules.values()):
        raise DataError(f"{project.path} has no rules.", "Add at least one.")
    return project


def _options(node: Node) -> dict[str, Node]:
    return {key.lower(): value for key, value in node.entries().items() if not value.is_empty}


def _rules(node: Node) -> list[Rule]:
    if isinstance(node.value, str) and node.value:
        return parse_rules(read_text(node.file()), str(node.file()))
    for item in node.items():
        if isinstance(item.value, dict):
            raise item.error("A rule here reads as a map.", "Put each rule in quotes.")
    return [
        rule for text, line in node.texts_with_lines() for rule in parse_rules(text, str(node.path), line)
    ]


def _read_predicate(project: Project, declaration: Declaration, properties: dict[str, Node]) -> None:
    given = {key: node for key, node in properties.items() if not node.is_empty}
    kind = given["type"].text().rpartition(".")[2].lower() if "type" in given else "standardpredicate"
    declaration.code = (
        given.get("function", given.get("model")) if kind == "standardpredicate" else given["type"]
    )
    declaration.is_deep = kind == "deeppredicate"
    if "arity" in given:
        arity = given["arity"].number(int, 1)
        if declaration.arity not in (None, arity):
            raise given["arity"].error(f"{declaration.name} has two different arities.", "Keep one.")
        declaration.arity = arity
    if "types" in given:
        declaration.types = [each.text() for each in given["types"].items()]
    if "force-open" in given and given["force-open"].flag():
        declaration.open = True
    declaration.derive = "derive" in given and given["derive"].flag()
    declaration.options = own = _options(given["options"]) if "options" in given else {}
    declaration.integer = any(
        node.flag() for node in (given.get("integer"), own.pop("integer", None)) if node
    )
    project.ignored += [key for key in own if key != "columns"]

    for partition in PARTITIONS:
        if node := given.get(partition):
            by_phase = node.entries(PHASES) if isinstance(node.value, dict) else {ALL: node}
            declaration.data |= {(partition, phase): each.items() for phase, each in by_phase.items()}
    for node in given["evaluations"].items() if "evaluations" in given else ():
        parts = (
            node.entries(("evaluator", "options", "primary"))
            if isinstance(node.value, dict)
            else {"evaluator": node}
        )
        if "evaluator" not in parts:
            raise node.error("An evaluation names no evaluator.", "Add the key `evaluator`.")
        options = _options(parts["options"]) if "options" in parts else {}
        is_primary = "primary" in parts and parts["primary"].flag()
        declaration.evaluations.append((parts["evaluator"], options, is_primary))
