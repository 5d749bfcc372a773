"""Which foods come ready to eat, and which the steps cook."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from caselib.recipe import Ingredient
from caselib.steps import lexicon
from caselib.steps.actions import Action
from caselib.steps.step import Step
from ontologies import Ontology
from ontologies.jobs import Jobs
from ontologies.names import stem

_jobs = lru_cache(maxsize=4)(Jobs)
#: "Roast" is cooked only before its meat, and "can" is a verb in a remark.
_ROAST = re.compile(r"\broast (?:beef|chicken|pork|lamb|turkey|duck|potato)")
_NOT_SO = re.compile(
    r"\b(?:not|to be|can be|you can|if|or|for|until)\b[^,()]*|\b(?:half|par|partly|partially)[ -]\w+"
)


def is_ready(line: Ingredient, ontology: Ontology) -> bool:
    """Whether the line's food can be eaten as it comes: it needs no cooking, or has had it."""
    if not _jobs(ontology).of(line.food).raw:
        return True
    text = _NOT_SO.sub("", f"{line.food}, {line.text}".lower())
    words = set(re.findall("[a-z]+", text))
    if not lexicon.WORDS["raw_when_smoked"].isdisjoint(words):
        words -= {"smoked", "cured"}
    if "raw" in words or "uncooked" in words:
        return False
    return not lexicon.WORDS["ready"].isdisjoint(words) or _ROAST.search(line.text.lower()) is not None


def cooked_foods(steps: Sequence[Step], listed: Collection[str]) -> frozenset[str]:
    """Follows the foods from mixture to mixture, and gives those that meet the heat."""
    unnamed = set(listed).difference(food for step in steps for each in step.foods for food in each.listed)
    mixtures: list[set[str]] = [set()]
    cooked: set[str] = set()
    made: dict[str, set[str]] = {}
    is_hot = False
    for step in steps:
        for action in step.actions:
            if action.verb == "preheat":
                continue
            words = re.findall("[a-z]+", step.text[slice(*action.clause)].lower())
            named = (step.foods[index] for index in (*action.objects, *action.others))
            worked = {food for each in named for food in each.listed or (each.mention.food,)}
            if not lexicon.WORDS["collectives"].isdisjoint(words):
                worked |= unnamed
            if _starts_afresh(action, words, is_hot):
                is_hot = False
            else:
                worked |= mixtures[-1]
            names = [stem(step.products[index].name.rpartition(" ")[2]) for index in action.products]
            for name in names:
                # "The batter" is what had that name before, or else what was last put aside.
                aside = [mixture for mixture in mixtures if mixture and not mixture & worked]
                if name in made:
                    worked |= made[name]
                elif name in ("dough", "batter"):
                    worked = worked.union(*aside)
                elif "dry" in words or not (worked and _is_made_here(action, name, words)):
                    worked = worked.union(*aside[-1:])
            worked = worked.union(*(mixture for mixture in mixtures if mixture & worked))
            mixtures = [*(mixture for mixture in mixtures if mixture and not mixture & worked), worked]
            made |= {name: made.get(name, worked) for name in names if name != "mixture"}
            if action.family == "bake" and not action.objects:
                worked = worked.union(*mixtures[-2:]) if len(worked) < 2 else worked
            is_hot = action.heats or (is_hot and action.family in ("put", "whisk", "fold"))
            if (action.heats and action.family != "melt") or (is_hot and "until" in words):
                cooked |= worked
    return frozenset(cooked)


def _is_made_here(action: Action, product: str, words: list[str]) -> bool:
    """As in "form into patties" and "until the sauce thickens"; "the egg mixture" says itself which it is."""
    return action.family == "shape" or "until" in words or (product == "mixture" and bool(action.objects))


def _starts_afresh(action: Action, words: list[str], is_hot: bool) -> bool:
    """Whether the action turns to something other than what is in hand."""
    if not lexicon.PRONOUNS.isdisjoint(words[:3]) or action.verb in ("transfer", "strain", "return"):
        return False
    has_vessel = not lexicon.VESSELS.isdisjoint(map(stem, words))
    if has_vessel and not lexicon.WORDS["fresh"].isdisjoint(words):
        return bool(action.objects or action.others) or action.verb in ("bring", "heat", "grease")
    if not action.objects or not {"into", "over", "onto", "top"}.isdisjoint(words):
        return False
    is_added = any(word == "in" and words[at - 1] == action.verb for at, word in enumerate(words))
    is_own = action.family not in ("put", "spread") or action.verb in ("combine", "mix")
    return is_own and not is_added and not (is_hot and action.family == "cook")
