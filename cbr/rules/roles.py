"""What each food does in its recipe, as the rules infer it: an egg binds, lifts, sets or is the dish."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from caselib import Ingredient
from cbr.cases.case import Case
from cbr.cases.quality import is_sweet
from cbr.cases.tables import Fact
from cbr.cookery.methods import heat_of
from cbr.cookery.substitutions import DRINK
from cbr.rules.predicates import Stage
from cbr.rules.scoring import Scorer, rounded

#: A pot that cooks for so many minutes stews what is in it.
_LONG_SIMMER = 25


def roles_of(scorer: Scorer, case: Case, lines: Iterable[Ingredient]) -> Mapping[Ingredient, str]:
    """The likeliest role of each line; "" for a food of which the rules tell no roles apart."""
    roles: dict[Ingredient, str] = case.memo.setdefault(roles_of, {})
    if asked := [line for line in dict.fromkeys(lines) if line not in roles]:
        roles |= zip(asked, _inferred(scorer, case, asked), strict=True)
    return roles


def _is_unsure(case: Case, line: Ingredient) -> bool:
    cookery = case.cookery
    return case.kind != "drink" and not cookery.groups(line.food).isdisjoint(cookery.table("signs")["sorts"])


def _inferred(scorer: Scorer, case: Case, lines: Sequence[Ingredient]) -> list[str]:
    roles = [DRINK if case.kind == "drink" else ""] * len(lines)
    facts: dict[str, list[Fact]] = defaultdict(list)
    for at, line in enumerate(lines if scorer.infers("ROLE") else ()):
        for name, *rest in _evidence(case, line) if _is_unsure(case, line) else ():
            facts[name].append((str(at), *rest))
    if facts:
        values = rounded(scorer.solve(Stage.ROLES, facts, cases=[])["ROLE"], 3)
        for (place, role), _ in sorted(values.items(), key=lambda item: (item[1], item[0])):
            roles[int(place)] = role
    return roles


def _evidence(case: Case, line: Ingredient) -> Iterator[Fact]:
    cookery, signs = case.cookery, case.cookery.table("signs")
    groups, naming = cookery.groups, case.naming(line)
    yield from (
        ("SORT", sort) for sort in sorted({*groups(line.food), cookery.method(line.food).name}) if sort
    )
    others = {group for food in case.foods if food != line.food for group in groups(food)}
    yield from (("HAS", group) for group in sorted(others))
    named = (food for at in naming for each in case.sentences[at].read.foods for food in each.listed)
    beside = {group for food in named if food != line.food for group in groups(food)}
    yield from (("BESIDE", group) for group in sorted(beside))
    # A sentence that names no food goes on about those of the one before: "Beat until stiff."
    sequels = [
        at + 1 for at in naming if at + 1 < len(case.sentences) and not case.sentences[at + 1].read.foods
    ]
    text = " ".join([line.text, *(case.sentences[at].read.text for at in (*naming, *sequels))])
    yield from (("SAYS", sign) for sign in signs["says"] if cookery.words("signs", "says", sign).search(text))
    yield from (("DISH", sign) for sign in _dish_signs(case))
    if not case.is_raw(line) or (naming and not case.reading.cooks(line.food)):
        yield ("COOKED",)
    grams = case.scales.grams(line, case.kind)
    flour = sum(
        case.weights[food]
        for group in ("flour", "baking mix", "oat", "cornmeal")
        for food in case.foods_in(group)
    )
    yield "BULK", round(min(1.0, 4 * grams / (sum(case.weights.values()) or 1)), 2)
    yield "OVERFLOUR", round(min(1.0, max(0.0, grams / flour - 1)), 2) if flour else 1.0


def _dish_signs(case: Case) -> Iterator[str]:
    cookery = case.cookery
    titles = cookery.table("signs")["titles"]
    yield from (sign for sign in titles if cookery.words("signs", "titles", sign).search(case.recipe.title))
    yield from filter(None, [case.kind, "sweet" * is_sweet(case), "baked" * (case.baking is not None)])
    simmering = sum(read.minutes for _, read in case.sentences if heat_of(read) in ("boil", "cook"))
    if (
        simmering >= _LONG_SIMMER
        or case.kind == "soup"
        or cookery.words("methods", "slow").search(" ".join(case.recipe.steps))
    ):
        yield "simmered"
