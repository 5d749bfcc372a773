"""Make a sentence's preparation, doneness and time follow a new food."""

import math
import re

from caselib import Ingredient
from caselib.lines.wording import listed
from caselib.steps import Action, Span, Step
from cbr.cases.case import Case
from cbr.cookery.methods import Method, duration, heat_of
from cbr.reuse.cutting import cut, patched, without_clause
from cbr.reuse.refitting import Refit

#: A condition, up to the time that may follow it or the next order.
_UNTIL = re.compile(
    r"to (?:your |the )?(?:desired|preferred) (?:(?:degree|level) of )?doneness|"
    r"to an? (?:minimum )?(?:internal )?temperature of [^.;]+|"
    r"(?:just )?(?:until|till) (?:(?!, (?:about|approximately|around|then|\d|stirring|turning)\b"
    r"|,? and then\b|[.;](?: |$)|,? (?:for )?(?:about )?\d+(?:(?: to |-)\d+)? (?:more )?(?:min|hour)).)+"
)
_SINGLY = re.compile(r"\b(?:one|1) (?:at a time|by one)")
#: A sentence is read again after each cut, and none needs more than this many.
_MOST_CUTS = 4
#: The minutes for which a food that is already cooked goes back on the heat.
_SECOND_SPELL = 10


def goes_on_with(step: Step, earlier: Step, old: Ingredient) -> bool:
    """Whether a sentence names nothing, and follows the cooking of this food alone: "Lift out and shred"."""
    if step.foods or step.products:
        return False
    cooked = [earlier.foods[at].listed for each in earlier.actions if each.heats for at in each.objects]
    return set(cooked) == {(old.food,)}


def prepared(case: Case, step: Step, old: Ingredient, new: Ingredient) -> Step:
    """The sentence without the verbs that the new food does not take: raspberries are not peeled or cored."""
    cookery = case.cookery
    for _ in range(_MOST_CUTS):
        own = [at for at, each in enumerate(step.foods) if old.food in each.listed]
        actions = [each for each in step.actions if not step.foods or not set(own).isdisjoint(each.objects)]
        untaken = [
            each
            for each in actions
            if not cookery.takes(each.verb, new.food) and cookery.takes(each.verb, old.food)
        ]
        if not untaken or (text := _without_verb(case, step, untaken, own, new)) is None:
            break
        step = case.reading.read(text)
    patches = []
    for each in (each for each in step.foods if old.food in each.listed):
        done = re.search(r"(\w+) $", step.text[: each.span.start])
        verb = done and cookery.table("methods")["prepared"].get(done[1])
        patches += [(Span(*done.span()), "")] if done and verb and not cookery.takes(verb, new.food) else []
    if new.unit and not old.unit and not cookery.is_in("centrepiece", new.food):
        patches += [(Span(*found.span()), "a little at a time") for found in _SINGLY.finditer(step.text)]
    return case.reading.read(patched(step.text, patches)) if patches else step


def without_false_signs(case: Case, step: Step, old: Ingredient, new: Ingredient) -> Step:
    """Flax never turns pale and thick, and capers do not melt, so the cook is not told to wait for that."""
    patches, is_in = [], case.cookery.is_in
    named = [food for each in step.foods for food in each.listed if food != old.food]
    for group, sign in case.cookery.table("methods")["unreached"].items():
        if not is_in(group, old.food) or any(
            is_in(each, food) for each in sign["but"] for food in (new.food, *named)
        ):
            continue
        for found in _UNTIL.finditer(step.text):
            if case.cookery.words("methods", "unreached", group, "signs").search(found[0]):
                patches.append((Span(*found.span()), sign["instead"]))
    return case.reading.read(patched(step.text, patches)) if patches else step


def cooked(case: Case, step: Step, position: int, old: Ingredient, name: str, fit: Refit) -> Step:
    """The sentence with the new food's time and doneness, and without what was said of the old alone."""
    if position not in fit.about or fit.old is fit.new:
        return step
    text, is_main = step.text, position == fit.main
    is_named = any(old.food in each.listed for each in step.foods)
    # Signs that another food of the recipe shares may be that food's.
    is_shared = any(case.cookery.method(food) is fit.old for food in case.foods if food != old.food)
    if is_shared and not is_named:
        return step
    patches, cores = [], [figure for figure in step.figures if figure.kind == "internal"]
    conditions = [
        found
        for found in _UNTIL.finditer(text)
        if _signs(fit, found[0])
        or (not fit.new.core and any(found.start() <= each.span.start < found.end() for each in cores))
        or (is_main and fit.new.core and fit.old.done and fit.old.done.split()[0] in found[0])
    ]
    done = _doneness(fit.new, fit.main is None or position >= fit.main, _family(step))
    subject = f"the {name} {'are' if name.endswith('s') else 'is'} " * (not done.startswith("the "))
    for found in conditions:
        has_subject = (
            any(found.start() <= each.span.start < found.end() for each in step.foods) or not is_named
        )
        # "Grill the tofu until golden" need not name it twice.
        has_subject &= [each.listed for each in step.foods if each.span.end < found.start()] != [(old.food,)]
        patches.append((Span(*found.span()), f"until {subject * has_subject}{done}"))
    if is_main and fit.new.core and not (conditions or cores):
        end = max(each.clause.end for each in step.actions if each.heats)
        joint = " and" if "until" in text[:end] else ", until"
        patches.append((Span(end, end), f"{joint} {subject}{done}"))
    if fit.minutes and (figure := duration(step)):
        least, most = (_plain(minutes / (1 + figure.each)) for minutes in fit.minutes)
        if is_main:
            patches.append(
                (figure.span, f"{least} minutes" if least == most else f"{least} to {most} minutes")
            )
        elif figure.value > most and not fit.new.core and heat_of(step) and (is_named or conditions):
            # The main sentence has cooked the new food, so a second long spell would ruin it.
            patches.append((figure.span, f"{min(least, _SECOND_SPELL)} minutes"))
    for figure in cores if fit.new.core else ():
        patches.append((figure.span, f"{fit.new.core:g} °C ({5 * round((fit.new.core * 1.8 + 32) / 5)} °F)"))
    step = case.reading.read(patched(text, patches)) if patches else step
    return _without_signs(case, step, fit)


def _plain(minutes: float) -> int:
    """Nobody sets a timer for 28 minutes. Rounding up leaves no meat undercooked."""
    return round(minutes) if minutes <= 15 else 5 * math.ceil(minutes / 5)


def _doneness(method: Method, is_last: bool, family: str) -> str:
    if not is_last and family != "boil":
        return "lightly browned"
    # Nothing browns in a sauce.
    return (
        "hot right through"
        if family == "boil" and re.match("golden|browned|crisp", method.done)
        else method.done or "done"
    )


def _family(step: Step) -> str:
    families = [each.family for each in step.actions if each.heats]
    return "boil" if "boil" in families else next(reversed(families), "")


def _signs(fit: Refit, text: str) -> list[re.Match[str]]:
    """What is said of the old food, and could not be said of the new."""
    return [found for found in fit.old.signs_in(text) if not fit.new.signs_in(found[0])]


def _without_signs(case: Case, step: Step, fit: Refit) -> Step:
    for _ in range(_MOST_CUTS):
        conditions = [found.span() for found in _UNTIL.finditer(step.text)]
        signs = (
            found
            for found in _signs(fit, step.text)
            if not any(a <= found.start() < b for a, b in conditions)
        )
        if not (sign := next(signs, None)):
            break
        action = next(
            (each for each in step.actions if each.clause.start <= sign.start() < each.clause.end), None
        )
        if action is None:
            return case.reading.read("")
        if action.heats or action.family in ("put", "rub", "spread"):
            # The order stands, and only its aside goes: "place the tofu, skin side down, in the pan".
            aside = re.compile(
                rf",? (?:(?:in|on|with|from|under|near|for|to) )?(?:the |its |their )?{re.escape(sign[0])}"
                r"(?:[ -]side)?(?: (?:up|down))?,?"
            ).search(step.text)
            text = patched(step.text, [(Span(*aside.span()), "")]) if aside else None
        else:
            text = without_clause(step, action)
        if text is None:
            break
        step = case.reading.read(text)
    return step


def _without_verb(
    case: Case, step: Step, untaken: list[Action], own: list[int], new: Ingredient
) -> str | None:
    action = untaken[0]
    instead = case.cookery.instead_of(action.verb, new.food)
    if not set(own).issuperset(action.objects):
        # The verb is still right for the others, and a step that only prepares them need not name this one.
        is_preparing = action.family in ("cut", "peel", "trim") and all(
            each.family == action.family or each in untaken for each in step.actions
        )
        return cut(case, step, next(at for at in action.objects if at in own)) if is_preparing else None
    if instead:
        return patched(step.text, [(action.span, instead)])
    chain = [each for each in step.actions if each.clause == action.clause]
    if kept := [step.text[slice(*each.span)].lower() for each in chain if each not in untaken]:
        return patched(step.text, [(Span(chain[0].span.start, chain[-1].span.end), listed(kept))])
    if not action.others and not action.products:
        return without_clause(step, action)
    # "Crack the eggs into the flour" still adds them.
    return patched(step.text, [(Span(chain[0].span.start, chain[-1].span.end), "put")])
