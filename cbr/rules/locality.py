"""Whether rules treat each case on its own, so that some cases can be solved without the others."""

from collections.abc import Iterable
from functools import cached_property

from cbr.cases.facts import CASE_FACTS
from cbr.rules.predicates import SUPPLIED, Stage
from cbr.rules.rulebook import Rulebook
from psl.language.expressions import Atom, leaves
from psl.language.rules import Rule
from psl.language.terms import Constant, Variable

#: The predicates of a query and of a plan whose first argument is a case.
_OF_A_CASE = """FITS MAKESWAY KEPT UNSTOCKED PROSPECT RECOMMENDTARGET CHANGE SHORTLISTED LACKS MUSTGO UPSETS
    PRECOOKED HASPLACE UNUSED WORKS UNTRIED FOREIGN BELONGS CUSTOMARY ALTERS REPEATS EXACTING UNBALANCED
    STRAINED ONLYMENTIONS VARIATION OFCUISINE CUISINEINDOUBT CALLEDASWANTED"""
#: What depends on which foods the library's recipes put together, and on nothing else of them.
OF_COOCCURRENCE = frozenset(["STOCKED", "PAIRED", "USEDLIKE"])


class Locality:
    """Attributes:
    of_a_case: The predicates whose first argument is a case, the rule file's own included.
    """

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self.of_a_case = {*CASE_FACTS, *_OF_A_CASE.split()}
        while (
            more := {
                atom.predicate
                for rule in rulebook.rules
                for atom in rule.atoms
                if atom.predicate not in SUPPLIED and str(atom.arguments[0]) in self._cases_in(rule)
            }
            - self.of_a_case
        ):
            self.of_a_case |= more

    @cached_property
    def is_by_case(self) -> bool:
        """Whether no ground rule of a query or a plan can tie two cases together."""
        stages, arities = self._rulebook.stages, self._rulebook.arities
        inferred = (name for name in self._rulebook.inferred & self.of_a_case if stages[name] is Stage.FIXED)
        return all(arities[name] <= 2 for name in inferred) and all(map(self._is_local, self._rulebook.rules))

    def behind(self, names: Iterable[str]) -> set[str]:
        """These predicates, and all from which they follow."""
        rulebook = self._rulebook
        inferred = {source for name in names for source in rulebook.sources(name)} & rulebook.inferred
        rules = (rule for name in inferred for rule in rulebook.defining(name))
        return {*names, *(name for rule in rules for name in rule.predicates)}

    def _cases_in(self, rule: Rule) -> set[str]:
        return {str(atom.arguments[0]) for atom in rule.atoms if atom.predicate in self.of_a_case}

    def _is_local(self, rule: Rule) -> bool:
        cases = [atom.arguments[0] for atom in rule.atoms if atom.predicate in self.of_a_case]
        if not cases:
            return True
        if len(self._cases_in(rule)) > 1 or not isinstance(cases[0], Variable):
            return False
        parts = (rule.expression, *(formula for _, formula in rule.filters))
        uses = [argument for part in parts for leaf in leaves(part) for argument in leaf.arguments]
        if sum(not isinstance(use, Constant) and use.name == cases[0].name for use in uses) > len(cases):
            return False
        return not any(self._is_shared_target(atom, rule) for atom in rule.atoms)

    def _is_shared_target(self, atom: Atom, rule: Rule) -> bool:
        """Whether the atom is solved for with this rule, and belongs to no one case."""
        rulebook, name = self._rulebook, atom.predicate
        if name in self.of_a_case or name not in rulebook.inferred:
            return False
        stage = max(rulebook.stages[other] for other in rule.predicates)
        if stage is Stage.FIXED:
            return rule in rulebook.fixed_part(name).rules
        return rulebook.stages[name] is stage
