"""The case-based cycle: a query becomes constraints, a ranking, plans and answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from caselib import Recipe, User
from cbr.answer import Answer
from cbr.errors import NoAnswerError, QueryError, UnfitError
from cbr.knowledge import Knowledge, learn
from cbr.query.constraints import Constraints, constrain
from cbr.query.query import Query
from cbr.retain.profiles import Profiles
from cbr.retrieve.by_name import with_dishes
from cbr.retrieve.ranking import Ranking, retrieve
from cbr.reuse.edits import Plan, Refusal
from cbr.reuse.orders import orders_for
from cbr.reuse.planner import plan, replanned
from cbr.revise.answering import revise, with_nutrition
from cbr.revise.reasons import reasons
from cbr.revise.scaling import served
from cbr.rules.rulebook import Rulebook
from ontologies import Ontology

MAX_ANSWERS = 100

#: Alternatives that share this much of their foods are the same idea.
_LARGEST_OVERLAP = 0.5
#: Once there is an answer, the search for more ends after so many cases that cannot fit.
_MOST_REFUSALS = 1000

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
        self.rulebook = rules if isinstance(rules, Rulebook) else Rulebook(rules)
        self.knowledge = learn(recipes, ontology, self.rulebook, keep, narrow)
        self.base, self.scorer = self.knowledge.base, self.knowledge.scorer
        self.profiles = Profiles(self.scorer)

    def constraints(self, query: Query) -> Constraints:
        """The query with its names looked up; the library's own foods and kinds count as known."""
        return constrain(
            with_dishes(query, self.base, wants_dishes=True), self.base.ontology, self.base.kinds
        )

    def answers(
        self, query: Query, user: User | None = None, top: int = 1, explain: bool = False
    ) -> list[Answer]:
        """Up to `top` varied answers, best first, with edited steps. The user gives tastes, not limits.

        Raises:
            UnknownFoodError, QueryError: A name in the query is unknown.
            NoAnswerError: No case can be made to meet it.
        """
        knowledge = self.knowledge
        ranking = retrieve(knowledge, self._checked(query, top), self.profiles.of(user))
        if not ranking.cases:
            kinds = ", ".join(self.base.kind_table.names)
            but = " that you have not rejected" if ranking.count else kinds and f"; its kinds are {kinds}"
            raise NoAnswerError(f"the library has no {ranking.constraints.kind or 'recipe'}{but}")
        refusals: list[Refusal] = []
        found = _varied(_revised(query, ranking, plan(knowledge, ranking), refusals), top)
        if not found:
            case, reason = _nearest(knowledge, query, ranking, refusals)
            raise NoAnswerError(
                f"none of the {ranking.count:,} recipes can be made to fit; the nearest is "
                f"{case.recipe.title!r}, but {reason}"
            )
        return _finished(knowledge, ranking, found, refusals if explain else None)

    def adaptations(
        self,
        recipe: Recipe,
        query: Query,
        replacing: Mapping[str, str | None] | None = None,
        user: User | None = None,
        top: int = 1,
        explain: bool = False,
    ) -> list[Answer]:
        """Up to `top` ways to make one recipe meet the query, best first. It need not be in the library.

        Args:
            replacing: For a food of the recipe, its replacement; "" for nothing, None for any substitute.
        """
        knowledge, constraints = self.knowledge.of_one(recipe), self._checked(query, top, recipe)
        if constraints.kind not in (None, recipe.kind):
            raise NoAnswerError(f"{recipe.title!r} is not a {constraints.kind}; leave the kind out")
        orders = orders_for(knowledge.base.cases[0], constraints, replacing or {})
        ranking = retrieve(knowledge, constraints, replace(self.profiles.of(user), kept=(), rejected=()))
        first = next(plan(knowledge, ranking, orders))
        others = replanned(knowledge, ranking, first) if isinstance(first, Plan) else ()
        refusals: list[Refusal] = []
        found = list(islice(_revised(query, ranking, chain([first], others), refusals), top))
        if not found:
            raise NoAnswerError(f"{recipe.title!r} cannot be made to fit: {refusals[0].reason}")
        return _finished(knowledge, ranking, found, [] if explain else None)

    def generalization(self, food: str, general: str) -> float:
        """`IngGeneralizes(food, general)`: the ontology's own value, or else the one that the rules infer."""
        atom = (self.base.ontology.require(food), self.base.ontology.require(general))
        return self.scorer.values("IngGeneralizes").get(atom, 0.0)

    def _checked(self, query: Query, top: int, recipe: Recipe | None = None) -> Constraints:
        if not 1 <= top <= MAX_ANSWERS:
            raise QueryError(f"top is {top}; ask for 1 to {MAX_ANSWERS} answers")
        listed = [line.food for line in recipe.ingredients] if recipe else []
        query = with_dishes(query, self.base, wants_dishes=recipe is None)
        constraints = constrain(query, self.base.ontology, self.base.kinds, listed)
        constraints.require_consistent(self.base.cookery.substitutions.true_forms)
        return constraints


def _revised(
    query: Query, ranking: Ranking, outcomes: Iterator[Plan | Refusal], refusals: list[Refusal]
) -> Iterator[Adapted]:
    """The answers of the plans. The cases that give none are added to `refusals`."""
    is_answered = False
    for outcome in outcomes:
        if isinstance(outcome, Refusal):
            refusals.append(outcome)
        else:
            try:
                yield revise(query, ranking, outcome), outcome
                is_answered = True
            except UnfitError as error:
                refusals.append(Refusal(outcome.case, str(error)))
        if is_answered and len(refusals) >= _MOST_REFUSALS:
            return


def _nearest(knowledge: Knowledge, query: Query, ranking: Ranking, refusals: list[Refusal]) -> Refusal:
    """The refusal of the most promising case, even if it was too plainly unfit to be tried."""
    if len(ranking.cases) < ranking.count:
        ranking = retrieve(knowledge, ranking.constraints, ranking.profile, keep_all=True)
        first = [refusal for refusal in refusals if refusal.case.position == ranking.cases[0].position]
        if not first:
            list(_revised(query, ranking, plan(knowledge, replace(ranking, is_hopeless=True)), first))
        return (first or refusals)[0]
    return max(refusals, key=lambda refusal: ranking.cases.score(refusal.case))


def _finished(
    knowledge: Knowledge, ranking: Ranking, found: list[Adapted], refusals: list[Refusal] | None
) -> list[Answer]:
    """The answers scaled and, unless `refusals` is None, explained."""
    if refusals is not None:
        found = [(replace(each, why=reasons(knowledge, ranking, own, refusals)), own) for each, own in found]
    scales = knowledge.base.scales
    return [with_nutrition(served(answer, scales), scales) for answer, _ in found]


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
