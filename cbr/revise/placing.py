"""Where in the steps a food goes that they do not name yet."""

import re
from collections.abc import Sequence

from caselib import Ingredient, Recipe
from caselib.lines.measures import Scales, is_garnish
from caselib.lines.wording import listed, spoken_name
from caselib.steps import Reading

_SERVING = re.compile(
    r"(?:serve|enjoy|chill|refrigerate|freeze|cover|close|cut (?:it |them )?in|pin|roll|garnish|decorate|"
    r"flatten|it's ready|cheers|to your health)\b",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"\b(?:close|(?:second|other|another|last|final|remaining) (?:slice|half))\b", re.IGNORECASE
)
_EVERYTHING = re.compile(
    r"\b(?:(?:all(?: of)?(?: the)?|the|remaining|other) ingredients|everything)(?: together)?\b"
    r"(?=[,.;]|$| (?:in|into|to|with|and|until|well|over|just)\b)",
    re.IGNORECASE,
)
#: Steps that count the lines, or set some apart, may not mean this one by "the ingredients".
_SOME_ONLY = re.compile(
    r"\b(?:first|next|last) \w+ ingredients|\b(?:dry|wet|dressing) ingredients", re.IGNORECASE
)
_OBJECT = re.compile(
    r"(?:\b(?:add|pour|mix|combine|shake|stir|blend|put|toss|whisk)(?: in| together)?(?: the)?|,) $",
    re.IGNORECASE,
)
#: These go in last, or are heated, so nothing else should be poured with them.
_POURED_APART = ("fizz", "sparkling wine", "beer", "water", "cream", "milk", "coffee", "tea")
_HOW_TO_ADD = {
    "salad": "Toss in the {}.",
    "sandwich": "Add the {} to the filling.",
    "soup": "Stir in the {} and let the soup stand for 2 minutes.",
    "main": "Serve with the {}.",
    "dessert": "Top with the {}.",
}
_DRY_HEAT = re.compile(r"\b(?:bake|roast|grill|broil)\b", re.IGNORECASE)
#: A sentence that mixes foods, to its end.
_MIXING = re.compile(
    r"(?:^|[.,] )(?:mix|combine|whisk|beat|cream|blend|stir together)\b.*?\.(?= |$)", re.IGNORECASE
)
_MIXED_IN = re.compile("spice|pepper|salt|essence|liqueur|spirit|wine|vinegar|garlic|ginger|woody herb")
_STIR, _SEASON, _GARNISH = "Stir in the {}.", "Season with the {}.", "Garnish with the {}."


class Placer:
    """Works on a recipe whose list is final, and whose steps have been edited for the foods that went."""

    def __init__(self, recipe: Recipe, scales: Scales) -> None:
        self._recipe, self._ontology, self._jobs = recipe, scales.ontology, scales.jobs
        self._steps = list(recipe.steps)

    def steps(self, swapped_in: Sequence[Ingredient], added: Sequence[Ingredient]) -> tuple[str, ...]:
        if not self._steps:
            return (f"Combine the {self.names(self._recipe.ingredients)}.",)
        named = {mention.food for step in self._steps for mention in self._ontology.mentions(step)}
        added = [line for line in added if not self._joined(line)]
        unnamed = [line for line in swapped_in if line.food not in named]
        mixed = [
            line
            for line in added
            if self._how_to_add(line) in (_STIR, _SEASON, _HOW_TO_ADD["salad"]) and self._mixes_in(line)
        ]
        if self._included([*unnamed, *mixed]):
            added = [line for line in added if line not in mixed]
        elif unnamed:
            self._steps.insert(0, f"Set out the {self.names(unnamed)} with the other ingredients.")
        added = self._left_after_mixing(added)
        by_step: dict[str, list[Ingredient]] = {}
        for line in added:
            by_step.setdefault(self._how_to_add(line), []).append(line)
        end = self._end_of_mixing()
        # Sorted backwards, stirring comes before garnishing.
        self._steps[end:end] = [how.format(self.names(by_step[how])) for how in sorted(by_step, reverse=True)]
        return tuple(self._steps)

    def names(self, lines: Sequence[Ingredient]) -> str:
        names = (spoken_name(line, self._jobs.of(line.food)) or line.text for line in lines)
        return listed(list(dict.fromkeys(names)))

    def _mixes_in(self, line: Ingredient) -> bool:
        """Whether it can go in with the rest: bubbles are not shaken, nor cooked food cooked again."""
        job = self._jobs.of(line.food)
        return job.name not in _POURED_APART[:3] and not job.raw

    def _left_after_mixing(self, added: Sequence[Ingredient]) -> list[Ingredient]:
        """A spice or a liquid goes into the batter or the marinade, not on top of what is baked."""
        kind = self._recipe.kind
        is_mixed_first = kind in ("dessert", "bread") or any(map(_DRY_HEAT.search, self._steps))
        lines = [line for line in added if _MIXED_IN.search(self._jobs.of(line.food).name)]
        if lines and is_mixed_first and kind not in ("drink", "salad", "sandwich", "soup"):
            for at, step in enumerate(self._steps):
                if mixing := _MIXING.search(step):
                    self._steps[at] = (
                        f"{step[: mixing.end()]} Mix in the {self.names(lines)}.{step[mixing.end() :]}"
                    )
                    return [line for line in added if line not in lines]
        return list(added)

    def _included(self, lines: Sequence[Ingredient]) -> bool:
        """Name the foods where a step says "all the ingredients"."""
        if not lines or any(map(_SOME_ONLY.search, self._steps)):
            return False
        for at, step in enumerate(self._steps):
            if found := _EVERYTHING.search(step):
                rest = step[found.end() :]
                comma = "," if rest[:1] == " " else ""
                self._steps[at] = f"{step[: found.end()]}, including the {self.names(lines)}{comma}{rest}"
                return True
        return False

    def _joined(self, line: Ingredient) -> bool:
        """Put a drink's new liquid where the others are poured."""

        def is_poured_first(food: str) -> bool:
            job = self._jobs.of(food)
            return job.form == "poured" and job.name not in _POURED_APART

        if self._recipe.kind != "drink" or not is_poured_first(line.food):
            return False
        reading = Reading(self._recipe, self._ontology)
        for at, step in enumerate(self._steps):
            for mention, foods, *_ in reading.references(step):
                if foods and all(map(is_poured_first, foods)) and _OBJECT.search(step[: mention.start]):
                    is_in_a_list = step[: mention.start].endswith(", ") or re.match(
                        ",| and (?!shake|stir|mix|top)", step[mention.end :]
                    )
                    joint = ", " if is_in_a_list else " and "
                    self._steps[at] = (
                        f"{step[: mention.start]}{self.names([line])}{joint}{step[mention.start :]}"
                    )
                    return True
        return False

    def _end_of_mixing(self) -> int:
        end = len(self._steps)
        while end > 1 and _SERVING.match(self._steps[end - 1]):
            end -= 1
        is_closed = self._recipe.kind == "sandwich" and end > 1 and _CLOSING.search(self._steps[end - 1])
        return end - 1 if is_closed else end

    def _how_to_add(self, line: Ingredient) -> str:
        kind, job = self._recipe.kind, self._jobs.of(line.food)
        if job.name == "ice":
            return "Add the {}."
        if kind == "drink":
            is_solid = job.form == "counted" or (line.unit in ("", "leaf") and line.quantity is not None)
            is_trimming = is_garnish(line, kind) and line.unit not in ("dash", "drop", "pinch")
            return _GARNISH if is_solid or is_trimming else _STIR
        if "bread" in job.name:
            return _HOW_TO_ADD["main"]
        if kind == "main" and (job.optional or job.form == "poured"):
            if not any(map(_DRY_HEAT.search, self._steps)):
                return _STIR
            return _SEASON if _MIXED_IN.search(job.name) else _HOW_TO_ADD["main"]
        return _HOW_TO_ADD.get(kind or "", "Add the {}.")
