"""A rule file, split into the parts that are solved one after another."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psl
from cbr.errors import QueryError
from cbr.rules.predicates import RESULTS, SUPPLIED, Stage
from cbr.textfiles import read_text
from ontologies.cache import cached_json, code_hash, content_hash
from psl.language.expressions import Implication, Not
from psl.language.rules import Rule

if TYPE_CHECKING:
    import networkx

RULES_FOLDER = Path(__file__).parent

#: Rules that only push values up have many optima. This weight picks the lowest, and moves it by 0.1%.
PRIOR_WEIGHT = 0.001

#: The one supplied predicate of which rules may infer further atoms.
_EXTENSIBLE = "INGGENERALIZES"
_WORDING_MARK = "#:"


@dataclass(frozen=True)
class Part:
    """Rules that are solved together, and the predicates that they infer."""

    rules: tuple[Rule, ...]
    inferred: tuple[str, ...]
    #: Those of them that have no prior but softchef's faint one.
    faintly_held: tuple[str, ...] = ()

    @cached_property
    def named(self) -> tuple[str, ...]:
        return tuple(sorted({name for rule in self.rules for name in rule.predicates}))

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return tuple(name for name in self.named if name not in self.inferred)


class Rulebook:
    """The rules named "default" or "paper", or those of a file. Predicates are spelt in upper case.

    Attributes:
        arities: Every predicate that the rules name.
        stages: When each of them is known.
        inferred: Those that the rules conclude.
        wordings: For each rule under a `#:` comment, that comment: how `--explain` puts it.
    """

    def __init__(self, choice: str | Path = "default") -> None:
        path = RULES_FOLDER / f"{choice}.psl" if choice in ("default", "paper") else Path(choice)
        if not path.exists():
            raise QueryError(f"no rules named {str(choice)!r}; give default, paper or a .psl file's path")
        self.text = read_text(path)
        self.rules = tuple(psl.parse_rules(self.text, source=str(path)))
        concluded = {name for rule in self.rules for name in rule.conclusions}
        self.inferred = frozenset(concluded - (SUPPLIED.keys() - {_EXTENSIBLE}))
        self.arities = _arities(self.rules, self.inferred)
        if "RECOMMENDTARGET" not in self.inferred:
            raise QueryError(f"{path}: no rule concludes RecommendTarget(R), which ranks the recipes")
        # networkx takes longer to import than a query to answer, so its findings are kept on disk.
        key = content_hash(code_hash(RULES_FOLDER), self.text)
        self._order = cached_json("stages", key, lambda: _order(self.rules, self.inferred))
        self.stages = {name: predicate.stage for name, predicate in (SUPPLIED | RESULTS).items()}
        self.stages |= {name: Stage(stage) for name, (stage, _, _) in self._order.items()}
        self._require_order()
        self.wordings = dict(_wordings(self.rules, self.text.split("\n")))

    def part(self, stage: Stage) -> Part:
        """The rules of a stage that is solved for each query, or for each food."""
        names = [name for name in self.inferred if self.stages[name] == stage]
        return self._part(names, (rule for rule in self.rules if self._stage_of(rule) == stage))

    def fixed_part(self, name: str) -> Part:
        """The rules of a predicate that no query changes, and of those that it depends on in a circle."""
        known, circle = self.sources(name), self._order[name][2]
        rules = (
            rule
            for rule in self.rules
            if not rule.predicates.isdisjoint(circle) and rule.predicates & self.inferred <= known
        )
        return self._part(circle, rules)

    def _part(self, names: Collection[str], rules: Iterable[Rule]) -> Part:
        rules = tuple(rules)
        raised = {name for rule in rules if _is_implication(rule) for name in rule.conclusions}
        lowered = {name for rule in rules if isinstance(rule.expression, Not) for name in rule.predicates}
        unheld = tuple(sorted(raised.intersection(names) - lowered))
        priors = "\n".join(
            f"{PRIOR_WEIGHT}: !{name}({', '.join(f'X{at}' for at in range(self.arities[name]))}) ^2"
            for name in unheld
        )
        return Part((*rules, *psl.parse_rules(priors, source="priors")), tuple(sorted(names)), unheld)

    def _stage_of(self, rule: Rule) -> Stage:
        return max(self.stages[name] for name in rule.predicates)

    def defining(self, name: str) -> list[Rule]:
        """The rules that a predicate must wait for."""
        return _defining(self.rules, name)

    def sources(self, name: str) -> set[str]:
        """The predicate, and every inferred one from which it follows."""
        return {name, *(self._order[name][1] if name in self._order else ())}

    def _require_order(self) -> None:
        for rule in self.rules:
            stage = self._stage_of(rule)
            for name in sorted(rule.predicates):
                if not stage.sees(self.stages[name]):
                    other = max(rule.predicates, key=self.stages.__getitem__)
                    remedy = "They belong to different stages, which docs/rules.md lists."
                    raise rule.error(f"{name} is not known where {other} is.", remedy)
            if all(self.stages[name] != stage for name in rule.predicates & self.inferred):
                remedy = "Conclude a predicate of your own, or one of " + ", ".join(RESULTS) + "."
                raise rule.error("This rule concludes only what is already settled.", remedy)


def _is_implication(rule: Rule) -> bool:
    return isinstance(rule.expression, Implication)


def _defining(rules: Sequence[Rule], name: str) -> list[Rule]:
    """The rules that a predicate must wait for. An arithmetic rule has no head, so implications decide."""
    concluding = [rule for rule in rules if name in rule.conclusions]
    return list(filter(_is_implication, concluding)) or concluding


def _arities(rules: Sequence[Rule], inferred: Collection[str]) -> dict[str, int]:
    arities: dict[str, int] = {}
    for rule in rules:
        if not rule.atoms:
            raise rule.error("This rule names no predicate.", "Remove it.")
        for atom in rule.atoms:
            name, count = atom.predicate, len(atom.arguments)
            known = SUPPLIED.get(name) or RESULTS.get(name)
            if name not in SUPPLIED and name not in inferred:
                supplied = ", ".join(predicate.name for predicate in SUPPLIED.values())
                raise rule.error(f"No rule concludes {name}.", f"softchef supplies only {supplied}.")
            expected = arities.setdefault(name, known.arity if known else count)
            if count != expected:
                raise rule.error(f"{name} has {count} arguments here.", f"Give it {expected}.")
    return arities


def _dependencies(rules: Sequence[Rule], inferred: Collection[str]) -> "networkx.DiGraph":
    """An edge leads to each inferred predicate from all that the rules which define it name."""
    import networkx

    graph = networkx.DiGraph()
    graph.add_nodes_from(name for rule in rules for name in rule.predicates)
    graph.add_edges_from(
        (other, name) for name in inferred for rule in _defining(rules, name) for other in rule.predicates
    )
    return graph


def _order(rules: Sequence[Rule], inferred: frozenset[str]) -> dict[str, Any]:
    """For each predicate: its stage, the inferred ones from which it follows, and those in a cycle with it.

    A predicate waits for the latest stage of anything from which it follows.
    """
    import networkx

    graph, known = _dependencies(rules, inferred), SUPPLIED | RESULTS
    order: dict[str, Any] = {}
    for cycle in networkx.strongly_connected_components(graph):
        sources = cycle | networkx.ancestors(graph, min(cycle))
        stage = max((known[name].stage for name in sources if name in known), default=Stage.FIXED)
        order |= {name: (stage, sorted(sources & inferred), sorted(cycle)) for name in cycle}
    return order


def _wordings(rules: Sequence[Rule], lines: Sequence[str]) -> Iterable[tuple[Rule, str]]:
    for rule in rules:
        above = lines[rule.location.line - 2].strip() if rule.location and rule.location.line > 1 else ""
        if above.startswith(_WORDING_MARK):
            yield rule, above.removeprefix(_WORDING_MARK).strip()
