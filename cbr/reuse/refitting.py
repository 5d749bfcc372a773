"""How a recipe's method must change for a new food: its verbs, its time on the heat, or a step of its own."""

from collections.abc import Iterator
from typing import NamedTuple

from caselib import Ingredient
from cbr.cases.case import Case, remembered
from cbr.cookery.methods import NO_METHOD, Method, duration, heat_of

#: The degrees of `Refit.alters`. At 1 the steps cannot be made right.
A_VERB, _A_METHOD, _A_TIME, IMPOSSIBLE = 0.1, 0.2, 0.2, 1.0
#: A time within this factor of a food's range suits it.
_LEEWAY = 1.25
#: "Cook" for this many minutes or more means in a sauce, not frying.
_LONGEST_FRYING = 15
#: Nothing that takes minutes can be stretched to a braise of this many.
_BRAISING = 40


class Refit(NamedTuple):
    """Attributes:
    alters: How much of the method changes, from 0 to 1.
    about: The positions of the sentences that work on the food, by name or in its pot.
    main: The one that cooks it longest, if the food is cooked by another method than before.
    minutes: The new time for that sentence, if it needs one.
    needs_own_step: The steps would leave it raw.
    """

    alters: float = 0.0
    old: Method = NO_METHOD
    new: Method = NO_METHOD
    about: tuple[int, ...] = ()
    main: int | None = None
    minutes: tuple[float, float] | None = None
    needs_own_step: bool = False


def method_of(case: Case, line: Ingredient) -> Method:
    cookery = case.cookery
    if cookery.jobs.of(line.food).raw and not case.is_raw(line):
        return cookery.ready_method
    return cookery.method(line.food)


@remembered
def refit(case: Case, old: Ingredient, new: Ingredient) -> Refit:
    if old.food == new.food:
        return Refit()
    cookery, about = case.cookery, tuple(_about(case, old))
    ours, theirs = method_of(case, new), _own_method(case, old)
    untaken = {
        verb
        for verb in _verbs_on(case, old)
        if not cookery.takes(verb, new.food) and cookery.takes(verb, old.food)
    }
    needed = (verb for verb in untaken if not cookery.instead_of(verb, new.food))
    alters = IMPOSSIBLE if any(map(cookery.is_essential, needed)) else A_VERB * bool(untaken)
    if _needs_its_parts(case, old, new):
        alters = IMPOSSIBLE
    recooked = min(IMPOSSIBLE, alters + _A_METHOD)
    timed = [(duration(case.sentences[at].read), at) for at in about if heat_of(case.sentences[at].read)]
    given = sum(figure.value * (1 + figure.each) for figure, _ in timed if figure)
    # No recipe serves its chicken raw, even if the reading loses track of it on the way to the heat.
    is_heated = case.reading.cooks(old.food) or bool(
        theirs.core and any(heat_of(read) for _, read in case.sentences)
    )
    is_cooked = is_heated and (case.is_raw(old) or given >= _least(ours))
    is_like = case.is_raw(old) and case.job(old.food) == case.job(new.food) and not ours.core
    if case.is_raw(new) and not is_cooked and not is_like:
        has_step = bool(ours.alone) and cookery.course(case.kind).cooks
        return Refit(recooked if has_step else IMPOSSIBLE, theirs, ours, about, needs_own_step=True)
    # Pork belly can be sliced thin and fried, but not every cut for braising can.
    is_a_braise = ours.core and min(least for least, _ in ours.minutes.values()) >= _BRAISING
    # Diced, a chicken's thigh cooks as fast as its breast.
    is_small = case.job(old.food) == case.job(new.food) and cookery.words(
        "signs", "says", "shredding"
    ).search(old.text)
    if ((ours is theirs or (is_small and ours.core)) and not is_a_braise) or not (
        theirs.minutes or ours.core
    ):
        return Refit(alters, theirs, theirs, about)
    if not timed or not ours.minutes or not is_cooked:
        return Refit(recooked, theirs, ours, about)
    figure, main = max(timed, key=lambda each: each[0].value if each[0] else 0)
    if not ours.core:
        # Pasta is not cooked by a minute in the wok afterwards.
        given = sum(
            each.value
            for each, at in timed
            if each and heat_of(case.sentences[at].read) == heat_of(case.sentences[main].read)
        )
    more, minutes = _retimed(case, old, new, main, figure.value if figure else 0, given)
    return Refit(
        min(IMPOSSIBLE, alters + _A_METHOD * (ours is not theirs) + more), theirs, ours, about, main, minutes
    )


def _retimed(
    case: Case, old: Ingredient, new: Ingredient, main: int, longest: float, given: float
) -> tuple[float, tuple[float, float] | None]:
    """What the new food's time costs, and that time if the old one does not suit it."""
    method, family = method_of(case, new), heat_of(case.sentences[main].read)
    family = (
        "boil" if family == "cook" and longest >= _LONGEST_FRYING and "boil" in method.minutes else family
    )
    if family not in method.minutes:
        return IMPOSSIBLE * case.is_raw(new), None
    least, most = method.minutes[family]
    usual = (least, min(most, max(least + 2, 1.4 * least)))
    if given * _LEEWAY < least:
        is_too_far = given > 0 and (
            (least >= _BRAISING and least > 2 * given) or _would_overcook(case, old, main, family, usual[1])
        )
        return (
            (IMPOSSIBLE, None)
            if is_too_far
            else (_A_TIME, usual)
            if given and case.is_raw(new)
            else (0.0, None)
        )
    if longest <= most * _LEEWAY or method is method_of(case, old):
        return 0.0, None
    others = (
        method_of(case, line).minutes.get(family, (0,))[0]
        for line in case.recipe.ingredients
        if line.food != old.food and case.reading.cooks(line.food)
    )
    needed = max(others, default=0)
    # A pie, a pasta bake or a slow cooker takes its own time, whatever is in it.
    is_the_dish = family == "bake" and any(
        map(case.foods_in, ("dough", "baking mix", "egg", "pasta", "rice"))
    )
    if (
        is_the_dish
        or needed >= longest
        or case.cookery.words("methods", "slow").search(" ".join(case.recipe.steps))
    ):
        return (0.0 if method.keeps else IMPOSSIBLE), None
    if needed > most * _LEEWAY and not method.keeps:
        return IMPOSSIBLE, None
    shortest = max(needed + 5 * bool(needed), most if method.keeps and family == "boil" else least)
    return _A_TIME, usual if shortest <= least else (shortest, shortest)


def _needs_its_parts(case: Case, old: Ingredient, new: Ingredient) -> bool:
    """Whether the steps work on a part that only the old food has, as on a lobster's claws."""
    cookery, is_a = case.cookery, case.scales.ontology.is_a
    return any(
        cookery.words("methods", "anatomy", kind).search(case.sentences[at].read.text)
        for kind in cookery.table("methods")["anatomy"]
        if is_a(old.food, kind) and not is_a(new.food, kind)
        for at in case.naming(old)
    )


def _would_overcook(case: Case, old: Ingredient, main: int, family: str, minutes: float) -> bool:
    """Whether so long a time would ruin meat or fish that is cooked with this lesser food."""
    if case.cookery.is_in("centrepiece", old.food):
        return False
    beside = (
        method_of(case, line)
        for line in case.recipe.ingredients
        if line.food != old.food and case.is_raw(line) and main in _about(case, line)
    )
    return any(
        each.core and not each.keeps and each.minutes.get(family, (0, minutes))[1] < minutes
        for each in beside
    )


def _own_method(case: Case, line: Ingredient) -> Method:
    """ "1 chicken" is a whole bird, and "beef" that simmers for hours is a cut for braising."""
    method = method_of(case, line)
    if not method.core or not case.is_raw(line):
        return method
    text = " ".join([line.text, *case.recipe.steps])
    rivals = case.cookery.methods_of_kinds(line.food)
    return max([method, *rivals], key=lambda each: len({found[0].lower() for found in each.signs_in(text)}))


def _least(method: Method) -> float:
    return max(
        (least for family, (least, _) in method.minutes.items() if family in ("cook", "boil")), default=0
    )


def _verbs_on(case: Case, line: Ingredient) -> Iterator[str]:
    for read in (case.sentences[at].read for at in case.naming(line)):
        yield from (
            each.verb
            for each in read.actions
            if any(line.food in read.foods[at].listed for at in each.objects)
        )


def _about(case: Case, line: Ingredient) -> Iterator[int]:
    """A sentence goes on with the food unless it starts on another pot, or the food has been taken out."""
    naming, is_in_hand = case.naming(line), False
    for at in range(naming[0] if naming else 0, len(case.sentences)):
        read = case.sentences[at].read
        first = read.actions[0] if read.actions else None
        if at in naming or (first and first.family == "bake" and not first.objects):
            is_in_hand = True
        elif first and first.objects and first.family not in ("put", "idle", "drain", "whisk", "fold"):
            is_in_hand = False
        if is_in_hand or not naming:
            yield at
        is_in_hand &= not case.cookery.words("methods", "aside").search(read.text)
