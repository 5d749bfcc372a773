"""The case-based cycle: score, retrieve, adapt, check."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

import numpy as np

from caselib import Recipe, User
from caselib.lines.measures import Mix
from cbr.answer import Answer, Change
from cbr.cases.base import CaseBase
from cbr.cases.tables import Flags
from cbr.errors import NoAnswerError, QueryError, UnfitError
from cbr.query.constraints import Constraints, constrain
from cbr.query.query import Query
from cbr.retain.tastes import Tastes
from cbr.retain.verdicts import CaseName
from cbr.retrieve.swaps import SwapTable
from cbr.reuse.balance import imbalance, rebalanced
from cbr.reuse.planner import SHORTLIST, Plan, Search
from cbr.reuse.portions import Portions
from cbr.reuse.rounding import to_buy
from cbr.revise.editing import Editor
from cbr.revise.reasons import reasons
from cbr.revise.scaling import served
from cbr.rules.bounds import Bounds
from cbr.rules.predicates import NOTHING
from cbr.rules.rulebook import Rulebook
from cbr.rules.scoring import Scorer
from ontologies import Ontology
from ontologies.names import plain

MAX_ANSWERS = 100
#: Up to this size, one solve over all the cases is as quick as narrowing them.
NARROW_ABOVE = 600

#: So many further plans are tried when a drink's balance cannot be restored.
_MOST_TRIES_FOR_BALANCE = 4
#: Alternatives that share this much of their foods are the same idea.
_LARGEST_OVERLAP = 0.5

Adapted = tuple[Answer, Plan]


class Reasoner:
    """Answers queries over one library, one ontology and one rule file. Threads may share it.

    With `keep` false, as for a library that is used once, nothing worked out from it is cached on disk.
    `narrow` overrides the choice, by the library's size, of whether to score only the cases that can win.
    """

    def __init__(
        self,
        recipes: Sequence[Recipe],
        ontology: Ontology,
        rules: str | Path | Rulebook = "default",
        *,
        keep: bool = True,
        narrow: bool | None = None,
    ) -> None:
        self.rulebook = rulebook = rules if isinstance(rules, Rulebook) else Rulebook(rules)
        self.base = CaseBase(recipes, ontology)
        self.scorer = Scorer(self.base, rulebook, keep)
        self.ranked_by = "PROSPECT" if self.scorer.infers("PROSPECT") else "RECOMMENDTARGET"
        self.bounds = Bounds(self.scorer, self.ranked_by)
        self.is_large = len(self.base.cases) > NARROW_ABOVE
        self.narrows = self.bounds.hold and (self.is_large if narrow is None else narrow)
        #: How many cases are planned together at first.
        self.shortlist = SHORTLIST
        self.swap_table = SwapTable(self.scorer)
        self.tastes = Tastes(self.scorer)
        self._has_amounts = {"AMOUNT", "LEVEL"} <= rulebook.inferred
        self.portions = Portions(self.base, converts=self._has_amounts)

    @cached_property
    def named_foods(self) -> list[str]:
        """Those that the cases list, or name in passing."""
        return list(dict.fromkeys([*self.base.foods.names, *self.scorer.case_facts.read("ALSONAMES").names]))

    def are_named(self, names: Sequence[CaseName]) -> Flags:
        """Which cases have one of these ids with its title."""
        found = np.zeros(len(self.base.cases), bool)
        found[[position for name in names for position in self.positions_of(name)]] = True
        return found

    def positions_of(self, name: CaseName) -> list[int]:
        id, title = name
        return [at for at in self._by_id.get(id, ()) if plain(self.base.library[at].title) == title]

    @cached_property
    def _by_id(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, id in enumerate(self.base.library.ids):
            positions.setdefault(id, []).append(position)
        return positions

    def constraints(self, query: Query) -> Constraints:
        """The query with its names looked up; the library's own foods and kinds count as known."""
        return constrain(query, self.base.ontology, self.base.kinds)

    def answers(
        self, query: Query, user: User | None = None, top: int = 1, explain: bool = False
    ) -> list[Answer]:
        """Up to `top` varied answers, best first, with edited steps. The user gives tastes, not limits.

        Raises:
            UnknownFoodError, QueryError: A name in the query is unknown.
            NoAnswerError: No case can be made to meet it.
        """
        if not 1 <= top <= MAX_ANSWERS:
            raise QueryError(f"top is {top}; ask for 1 to {MAX_ANSWERS} answers")
        constraints = self.constraints(query)
        constraints.require_consistent()
        search = Search(self, constraints, user)
        if not search.cases:
            kinds = ", ".join(self.base.kind_table.names)
            but = " that you have not rejected" if search.count else kinds and f"; its kinds are {kinds}"
            raise NoAnswerError(f"the library has no {constraints.kind or 'recipe'}{but}")
        adapted = self._adapted(query, search)
        found = _varied(self._balanced_first(adapted) if self._has_amounts else adapted, top)
        if not found:
            nearest = search.cases[0]
            raise NoAnswerError(
                f"none of the {search.count:,} recipes can be made to fit; the nearest is "
                f"{nearest.recipe.title!r}, but {search.rejected[nearest]}"
            )
        if explain:
            found = [(replace(each, why=reasons(search, plan)), plan) for each, plan in found]
        return [served(answer, self.base.scales) for answer, _ in found]

    def generalization(self, food: str, general: str) -> float:
        """`IngGeneralizes(food, general)`: the ontology's own value, or else the one that the rules infer."""
        atom = (self.base.ontology.require(food), self.base.ontology.require(general))
        return self.scorer.values("IngGeneralizes").get(atom, 0.0)

    def _adapted(self, query: Query, search: Search) -> Iterator[Adapted]:
        for plan in search.plans():
            case = plan.options.case
            bought = to_buy(list(plan.moves), search.constraints)
            constraints = search.constraints.buying(bought)
            changes = self._changes(plan, constraints)
            if changes and self._has_amounts:
                changes = rebalanced(self.scorer, case, changes)
            try:
                recipe, made = Editor(case, constraints, changes).adapted()
                if fault := next(constraints.faults(recipe), None):
                    raise UnfitError(fault)
            except UnfitError as error:
                search.rejected[case] = str(error)
            else:
                rank = search.cases.index(case) + 1
                answer = Answer(query, case.recipe, recipe, made, plan.score, rank, tuple(bought))
                if case.kind == "drink" and case.mix.volume:
                    mix = Mix.of(list(map(case.scales.mix, recipe.ingredients)))
                    levels = (case.mix.levels(), mix.levels())
                    answer = replace(answer, balance=levels, imbalance=imbalance(*levels))
                yield answer, plan

    def _changes(self, plan: Plan, constraints: Constraints) -> list[Change]:
        case, changes = plan.options.case, []
        for move, value in plan.moves.items():
            lines = plan.options.moves[move]
            if move.old == NOTHING:
                changes.append(Change(None, lines[0], value))
            elif move.new == NOTHING:
                changes += [Change(old, None, value) for old in case.lines(move.old)]
            elif move.new != move.old:
                changes += [
                    Change(old, new, value) for old, new in zip(case.lines(move.old), lines, strict=True)
                ]
        untouched = (
            line for line in case.recipe.ingredients if all(each.old is not line for each in changes)
        )
        return changes + [
            Change(line, self.portions.plainer(line))
            for line in untouched
            if constraints.line_objection(line)
        ]

    def _balanced_first(self, adapted: Iterator[Adapted]) -> Iterator[Adapted]:
        """A drink left out of balance waits behind the next few with at most one more change."""
        waiting: list[Adapted] = []
        for answer, plan in adapted:
            if waiting and len(plan.moves) > len(waiting[0][1].moves) + 1:
                adapted = chain([(answer, plan)], adapted)
                break
            if not answer.imbalance:
                yield answer, plan
                continue
            waiting.append((answer, plan))
            if len(waiting) > _MOST_TRIES_FOR_BALANCE:
                break
        yield from chain(waiting, adapted)


def _varied(adapted: Iterator[Adapted], top: int) -> list[Adapted]:
    """The first `top`, less those too like an earlier one, unless there is nothing else."""
    chosen: list[Adapted] = []
    spare: list[Adapted] = []
    for entry in islice(adapted, 4 * top):
        likeness = max((_overlap(entry[0].recipe, other.recipe) for other, _ in chosen), default=0.0)
        if likeness < 1:
            (chosen if likeness <= _LARGEST_OVERLAP else spare).append(entry)
        if len(chosen) == top:
            break
    return chosen + spare[: top - len(chosen)]


def _overlap(first: Recipe, second: Recipe) -> float:
    ours, theirs = ({line.food for line in recipe.ingredients} for recipe in (first, second))
    return len(ours & theirs) / (len(ours | theirs) or 1)
