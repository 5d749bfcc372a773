"""What a query means: its foods in the ontology's names, and the promises that every answer keeps."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import islice

from caselib import KINDS, Ingredient, Recipe, find_kind
from caselib.lines.linewords import SORTS, parts_of
from caselib.lines.typed import require_food, typed_line, unknown_food
from caselib.steps import Reading, Reference
from cbr.errors import NoAnswerError, QueryError
from cbr.query.foodlists import names_on
from cbr.query.query import Query, require_few_wants
from cbr.query.restrictions import Restrictions
from ontologies import Ontology
from ontologies.names import name_key


@dataclass(frozen=True, eq=False)
class Constraints:
    """A query with its names looked up. `constrain` makes one.

    Attributes:
        prefer: The degree of each taste.
        restrictions: What the avoided foods and the diets rule out.
        at_hand: What a line may ask for, or None if there is no pantry.
        typed_wants: As the cook wrote them, since one may be a title too: "hamburger" for ground beef.
    """

    ontology: Ontology
    want: tuple[str, ...]
    avoid: tuple[str, ...]
    have: tuple[str, ...] | None
    diets: tuple[str, ...]
    kind: str | None
    missing: int
    prefer: Mapping[str, float]
    restrictions: Restrictions = field(repr=False)
    at_hand: frozenset[str] | None = field(repr=False)
    dishes: tuple[str, ...] = ()
    cuisines: tuple[str, ...] = ()
    typed_wants: tuple[str, ...] = ()

    def buying(self, foods: Collection[str]) -> "Constraints":
        """These constraints after a trip to the shop."""
        return self if self.at_hand is None else replace(self, at_hand=self.at_hand.union(foods))

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The wanted foods, less any that another one already meets: white rum makes "rum" needless."""
        is_a = self.ontology.is_a
        return tuple(
            food
            for position, food in enumerate(self.want)
            if not any(
                is_a(other, food) and (at < position or not is_a(food, other))
                for at, other in enumerate(self.want)
            )
        )

    def require_consistent(self, forms: Callable[[str], Iterable[str]] = lambda _: ()) -> None:
        """Raise `NoAnswerError` if the query itself rules out every kind of a food that it wants.

        `forms` gives the words, such as "gluten-free", under which a food is sold too.
        """
        for food in self.want:
            claims = tuple(filter(None, map(self.ontology.find_diet, forms(food))))
            has_form = self.have is None and not self.restrictions.harm(food, claims)
            if not has_form and not any(map(self.permits, self.ontology.kinds(food))):
                raise NoAnswerError(f"{food} is wanted, but it {self.objection(food)}")

    def permits(self, food: str) -> bool:
        """Whether the food may be an ingredient, if need be as one of those to buy."""
        return not (self.harm(food) if self.missing else self.objection(food))

    def objection(self, food: str) -> str:
        """Why the food may not be an ingredient, as the end of a sentence; "" if it may."""
        return self.harm(food) or self._shortage(food)

    def barred(self, foods: Iterable[str]) -> list[str]:
        """Those of these foods, in the ontology's names, to which there is an objection."""
        avoided = self.restrictions.avoided
        if (allowed := self._allowed) is None:
            return [food for food in foods if food in avoided]
        return [food for food in foods if food not in allowed or food in avoided]

    @cached_property
    def _allowed(self) -> frozenset[str] | None:
        """What the diets and the pantry leave; None if there are neither."""
        allowed = [self.ontology.fitting(diet) for diet in self.diets]
        allowed += [] if self.at_hand is None else [self.at_hand]
        return reduce(frozenset.intersection, allowed) if allowed else None

    def harm(self, food: str) -> str:
        """Like `objection`, for the avoided foods and the diets alone."""
        return self.restrictions.harm(food)

    def line_objection(self, line: Ingredient) -> str:
        """Like `objection`, for a whole line, with its other foods, its unknown words and its claims."""
        return self.restrictions.line_harm(line) or self._shortage(line.food)

    def step_objection(self, reference: Reference, lines: Iterable[Ingredient] = ()) -> str:
        """Why a step may not name this food. Words for listed foods ask for nothing more to buy.

        What the recipe's `lines` claim holds for the steps too: "the spaghetti" is the gluten-free one.
        """
        food = reference.mention.food
        if reference.claims:
            return self.line_objection(Ingredient(food, food, claims=reference.claims))
        meant = [line for line in lines if line.food in reference.listed]
        if meant and all(line.claims and not self.restrictions.harm(food, line.claims) for line in meant):
            return ""
        if not reference.listed:
            return self.objection(food)
        if self.ontology.is_group(food) and not self.restrictions.surely_breaks(food):
            return ""
        # "Dark rum" for the list's white rum reads as a second bottle; "lime juice" for its limes does not.
        is_a, contains = self.ontology.is_a, self.ontology.contains
        is_covered = any(
            contains(listed, food) or (contains(food, listed) and not is_a(food, listed))
            for listed in reference.listed
        )
        return self.harm(food) if is_covered else self.objection(food)

    def title_objection(self, food: str) -> str:
        """Why a title may not name this food. Any flour makes brownies, so only an avoid counts."""
        is_a = self.ontology.is_a
        return self.harm(food) if any(is_a(food, unwanted) for unwanted in self.avoid) else ""

    def meets(self, food: str, wanted: str) -> bool:
        """Whether the food may be used, and is the wanted one or a kind of it."""
        return food in self.ontology.kinds(wanted) and self.permits(food)

    def faults(self, recipe: Recipe, reading: Reading | None = None) -> Iterator[str]:
        """Every promise that a recipe breaks. An answer has none. `reading` spares reading it again."""
        reading = reading or Reading(recipe, self.ontology)
        if self.kind and recipe.kind != self.kind:
            yield f"it is not a {self.kind}"
        for wanted in self.needs:
            if self.ontology.kinds(wanted).isdisjoint(reading.foods):
                yield f"it has no {wanted}"
        for line in recipe.ingredients:
            if objection := self.line_objection(line):
                yield f"{line.text if line.unknown else line.food or line.text} {objection}"
        for reference in (reference for step in reading.steps for reference in step.foods):
            if objection := self.step_objection(reference, recipe.ingredients):
                yield f"the steps name {reference.mention.food}, which {objection}"
        held = [food for line in recipe.ingredients for food in (line.food, *line.also)]
        held += [ref.mention.food for step in reading.steps for ref in step.foods if not ref.listed]
        for diet in self.diets:
            if pair := self.ontology.kept_apart(held, diet):
                yield f"it has {' with '.join(dict.fromkeys(pair))}, a mixture that is not {diet}"
        for stray in self.ontology.strays.intersection(self.avoid):
            texts = (recipe.title, *recipe.steps)
            if any(mention.food == stray for text in texts for mention in self.ontology.mentions(text)):
                yield f"its text names {stray}, which is to be avoided"
        for mention, *_ in reading.title:
            if objection := self.title_objection(mention.food):
                yield f"the title names {mention.food}, which {objection}"

    def _shortage(self, food: str) -> str:
        return "" if self.at_hand is None or food in self.at_hand else "is not among the available foods"


def constrain(
    query: Query, ontology: Ontology, kinds: Collection[str] = KINDS, listed: Sequence[str] = ()
) -> Constraints:
    """Look up a query's names. `listed` are the foods of the recipe, if one is to be adapted.

    Raises:
        UnknownFoodError, QueryError: A food, diet or kind is unknown.
    """
    want, avoid = _foods(query.want, ontology), _foods(query.avoid, ontology)
    require_few_wants(want)
    pantry = [_in_pantry(name, ontology) for name in _names(query.have or (), ontology)]
    have = None if query.have is None else tuple(dict.fromkeys(line.food for line in pantry))
    diets = tuple(dict.fromkeys(_diet(name, ontology) for name in query.diets))
    restrictions = Restrictions(ontology, avoid, diets, want)
    staying = [food for food in listed if not restrictions.harm(food)]
    if others := _other_sides(diets, want, staying, ontology):
        restrictions = Restrictions(ontology, (*avoid, *others), diets, want)
    usable = [line.food for line in pantry if not restrictions.harm(line.food, line.claims)]
    tastes = (taste.partition(":") for taste in query.prefer)
    return Constraints(
        ontology,
        want,
        avoid,
        have,
        diets,
        kind=_kind(query.kind, kinds) if query.kind else None,
        missing=0 if have is None else query.missing,
        prefer={name: float(degree or 1) for name, _, degree in tastes},
        restrictions=restrictions,
        at_hand=None if have is None else _at_hand(usable, ontology),
        dishes=query.dishes,
        cuisines=query.cuisines,
        typed_wants=query.want,
    )


def _other_sides(
    diets: Iterable[str], want: Sequence[str], listed: Sequence[str], ontology: Ontology
) -> list[str]:
    """What must go for a diet that keeps two foods apart: the dairy, once a kosher dish is to have meat."""
    others: list[str] = []
    for pair in filter(None, (ontology.diets[diet].keeps_apart for diet in diets)):
        choices = ((foods, pair[at], pair[1 - at]) for foods in (want, listed) for at in (0, 1))
        held = (other for foods, side, other in choices if not ontology.holders(side).isdisjoint(foods))
        others += islice(held, 1)
    return others


def _names(texts: Iterable[str], ontology: Ontology) -> list[str]:
    """One text may list several: "gin, lime"."""
    return [name for text in texts for name in names_on(text, ontology) or [text]]


def _foods(texts: Iterable[str], ontology: Ontology) -> tuple[str, ...]:
    return tuple(dict.fromkeys(require_food(name, ontology) for name in _names(texts, ontology)))


def _in_pantry(name: str, ontology: Ontology) -> Ingredient:
    """A pantry's food keeps its claims: gluten-free spaghetti is of use to a coeliac."""
    if line := typed_line(name, ontology):
        return line
    raise unknown_food(name, ontology)


def _at_hand(usable: list[str], ontology: Ontology) -> frozenset[str]:
    """A specific food meets a general line, and a whole one a line for its part: lemons give lemon juice."""
    owned = [*usable, *(part for food in usable for part in parts_of(food, ontology))]
    general = (ancestor for food in owned for ancestor in ontology.ancestors(food))
    return frozenset([*owned, *general, *(ontology.find(name) or name for name in SORTS["staples"])])


def _diet(name: str, ontology: Ontology) -> str:
    diet = ontology.find_diet(name)
    if diet is None:
        raise QueryError(f"unknown diet {name!r:.60}; choose among: {', '.join(ontology.diets)}")
    return diet


def _kind(name: str, kinds: Collection[str]) -> str:
    kind = next((kind for kind in kinds if name_key(kind) == name_key(name)), None) or find_kind(name)
    if kind is None:
        raise QueryError(f"unknown kind {name!r:.60}; choose among: {', '.join(kinds)}")
    return kind
