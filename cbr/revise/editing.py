"""Make a case's steps and title follow the changes to its ingredients."""

import re
import string
from collections.abc import Callable, Sequence
from dataclasses import replace

from caselib import Ingredient, Recipe
from caselib.lines.measures import SCANT, measurable
from caselib.lines.wording import amount, capitalised, listed, plain_name, spoken_name
from caselib.steps import Reading, Reference, Step
from caselib.steps.implied import implied_foods, without_implied
from cbr.answer import Change
from cbr.cases.base import Case
from cbr.errors import UnfitError
from cbr.query.constraints import Constraints
from cbr.revise.cutting import cut
from cbr.revise.placing import Placer
from cbr.revise.scaling import restated_step
from ontologies.names import name_key, singular

_SENTENCE_GAP = re.compile(r"(?<=[.!?]) +(?=[A-Z])")
#: Words before or after a food's name that describe the old food and would be wrong of the new one.
_OLD_DESCRIPTION = re.compile(
    r"\b(?:ground|green|red|white|dark|black|yellow|cane|smoked|canned) $", re.IGNORECASE
)
_PIECES_OF = re.compile(r" (?:slice|wedge|piece|chunk|strip|ring|half|halves|mixture)s?\b")
#: "1 cup pasta water" is no part of the pasta's amount.
_SOMETHING_ELSE = re.compile(r" (?:cooking|soaking|water|liquid|mixture)\b")
_OLD_FORM = re.compile(r" (?:syrup|liqueur|cheese|leaves|juice|sauce)\b", re.IGNORECASE)


def can_spare(case: Case, food: str) -> bool:
    """Whether every step that names the food still makes sense without it."""
    if food not in case.spared:
        case.spared[food] = all(
            _without(sentence, case.reading, lambda each: (each.listed or (each.mention.food,)) == (food,))
            for step in case.reading.steps
            if any(food in (each.mention.food, *each.listed) for each in step.foods)
            for sentence in _SENTENCE_GAP.split(step.text)
        )
    return case.spared[food]


def _without(
    sentence: str, reading: Reading, must_go: Callable[[Reference], bool]
) -> tuple[str, list[Reference], list[Reference]] | None:
    """The shorter sentence, with the references that it keeps and those that went; None if none will do."""
    gone: list[Reference] = []
    while True:
        references = [each for each in reading.references(sentence) if each.form in ("noun", "verb")]
        unwanted = next(filter(must_go, references), None)
        if unwanted is None:
            return sentence, references, gone
        others = [other.mention[1:] for other in references if other is not unwanted]
        shorter = cut(sentence, unwanted.mention[1:], others)
        if shorter is None:
            return None
        sentence = shorter
        gone.append(unwanted)


class Editor:
    """Rewrites one case for one set of changes."""

    def __init__(self, case: Case, constraints: Constraints, changes: Sequence[Change]) -> None:
        self._constraints, self._case, self._changes = constraints, case, changes
        self._ontology, self._jobs = case.scales.ontology, case.scales.jobs
        #: For each food that goes, the line that takes its place, or None.
        self._successors = {
            change.old.food: change.new
            for change in changes
            if change.old and (change.new is None or change.new.food != change.old.food)
        }
        #: Foods that only the steps named, and that were cut from them.
        self._cut_foods: list[str] = []

    def adapted(self) -> tuple[Recipe, tuple[Change, ...]]:
        """The new recipe, and all its changes. Raises `UnfitError` if a step cannot spare a food."""
        steps = [step for step in map(self._step, self._case.reading.steps) if step]
        recipe = replace(self._case.recipe, ingredients=self.lines(), steps=tuple(steps))
        recipe = replace(recipe, steps=self._with_new_foods(recipe))
        recipe = replace(recipe, steps=self._without_implied(recipe))
        garnishes = (Ingredient(plain_name(food), food) for food in dict.fromkeys(self._cut_foods))
        changes = (*self._changes, *(Change(line, None) for line in garnishes))
        return replace(recipe, title=self._title(recipe, is_changed=bool(changes))), changes

    def lines(self) -> tuple[Ingredient, ...]:
        changed = {change.old: change.new for change in self._changes if change.old}
        kept = (changed.get(line, line) for line in self._case.recipe.ingredients)
        added = (change.new for change in self._changes if change.old is None)
        return tuple(line for line in (*kept, *added) if line)

    def _step(self, read: Step) -> str:
        step, references = read.text, [each for each in read.foods if each.form in ("noun", "verb")]
        measured = [each for each in references if not _SOMETHING_ELSE.match(step, each.mention.end)]
        step = restated_step(step, measured, self._restated)
        if not any(self._is_touched(reference) for reference in references):
            return step
        return " ".join(filter(None, map(self._sentence, _SENTENCE_GAP.split(step))))

    def _sentence(self, sentence: str) -> str:
        # Cutting comes first, so that every name in the sentence is still the case's own.
        shorter = _without(sentence, self._case.reading, self._must_go)
        if shorter is None:
            food = next(filter(self._must_go, self._case.reading.references(sentence))).mention.food
            raise UnfitError(f"its steps cannot do without {plain_name(food)}")
        sentence, references, gone = shorter
        self._cut_foods += [reference.mention.food for reference in gone if not reference.listed]
        for reference in reversed(references):
            if name := self._new_name(sentence, reference):
                said, after = sentence[slice(*reference.mention[1:])], sentence[reference.mention.end :]
                # "Almond milk" and "cucumber slices" stay singular, whatever the amount.
                is_adjective = _PIECES_OF.match(after) or any(
                    each.mention.start == reference.mention.end + 1 for each in references
                )
                name = singular(name) if is_adjective and said == singular(said) else name
                sentence = _renamed(sentence, reference, name)
        return sentence

    def _restated(self, stated: Ingredient, reference: Reference) -> Ingredient | None:
        """What a step's "2 cl of" becomes when the line's own amount changes."""
        scales, kind = self._case.scales, self._case.kind
        for old, new, _ in self._changes:
            if old and new and reference.listed == (old.food,) and amount(old) != amount(new):
                if not (old.quantity and new.quantity):
                    return new
                # "1/3 pineapple" and "a dash" are no part of the list's amount.
                if bool(stated.unit) != bool(old.unit) or (stated.unit in SCANT and stated.unit != old.unit):
                    return None
                in_step = replace(old, quantity=stated.quantity, unit=stated.unit)
                part = scales.grams(in_step, kind) / scales.grams(old, kind)
                quantity, unit = measurable(new.quantity * part, new.unit)
                return new if abs(part - 1) < 0.01 else replace(new, quantity=quantity, unit=unit)
        return None

    def _is_touched(self, reference: Reference) -> bool:
        is_changed = not self._successors.keys().isdisjoint(reference.listed)
        return is_changed or bool(self._constraints.step_objection(reference))

    def _must_go(self, reference: Reference) -> bool:
        if not reference.listed:
            return bool(self._constraints.step_objection(reference))
        return all(self._successors.get(food, food) is None for food in reference.listed)

    def _new_name(self, text: str, reference: Reference) -> str:
        """What to say in place of a food's name; "" if the name can stay."""
        ontology, named = self._ontology, reference.mention.food
        lines = [self._successors.get(food, self._case.lines(food)[0]) for food in reference.listed]
        standing = [line for line in lines if line]
        if not standing:
            return ""
        if not self._constraints.step_objection(reference):
            if self._successors.keys().isdisjoint(reference.listed):
                return ""
            # "The juices" still covers a new juice.
            is_collective = len(lines) > 1 or (ontology.is_group(named) and named not in reference.listed)
            if is_collective and all(ontology.is_a(line.food, named) for line in standing):
                return ""
        if len(standing) == 1 and (product := self._new_product(text, reference, standing[0])):
            return product
        if len(standing) == 1 and self._is_squeezed(reference.listed[0], standing[0]):
            return f"{plain_name(standing[0].food)} juice"
        return listed([spoken_name(line, self._jobs.of(line.food)) for line in standing])

    def _is_squeezed(self, old: str, new: Ingredient) -> bool:
        """Whether a whole fruit has taken the place of a juice."""
        return self._jobs.of(old).form == "poured" and self._case.scales.juice_of(new.food) is not None

    def _new_product(self, text: str, reference: Reference, new: Ingredient) -> str:
        """ "Lime juice" for "lemon juice", where the list's lemons have become limes."""
        old, mention = reference.listed[0], reference.mention
        ontology = self._ontology
        if ontology.is_a(mention.food, old) or not ontology.contains(mention.food, old):
            return ""
        if self._jobs.of(new.food).name == self._jobs.of(mention.food).name:
            return ""
        old_name = rf"\b{re.escape(plain_name(old))}(?:e?s)?(?= \w)"
        said = text[mention.start : mention.end]
        product, count = re.subn(old_name, lambda _: plain_name(new.food), said, flags=re.IGNORECASE)
        return product if count else ""

    def _with_new_foods(self, recipe: Recipe) -> tuple[str, ...]:
        """The steps, with a place for each food that came in."""
        if recipe.steps and not self._changes:
            return recipe.steps
        swapped = {old: new for old, new in self._successors.items() if new}
        squeezed = [new for old, new in swapped.items() if self._is_squeezed(old, new)]
        # A step's "lime juice" names the limes well enough.
        named = {
            food for step in self._case.reading.steps for reference in step.foods for food in reference.listed
        }
        others = [
            new
            for old, new in swapped.items()
            if new not in squeezed and not (old in named and self._case.scales.juice_of(old))
        ]
        placer = Placer(recipe, self._case.scales)
        steps = placer.steps(others, [new for old, new, _ in self._changes if new and not old])
        return (f"Squeeze the {placer.names(squeezed)}.", *steps) if squeezed else steps

    def _without_implied(self, recipe: Recipe) -> tuple[str, ...]:
        implied = implied_foods(recipe.steps, [line.food for line in recipe.ingredients], self._ontology)
        barred = list(filter(self._constraints.objection, implied))
        if not barred:
            return recipe.steps
        self._cut_foods += [
            food for food in barred if self._ontology.kinds(food).isdisjoint(self._case.foods)
        ]
        return tuple(without_implied(step, barred.__contains__, self._ontology) for step in recipe.steps)

    def _title(self, recipe: Recipe, is_changed: bool) -> str:
        title = original = self._case.recipe.title
        is_true = True
        for reference in reversed(self._case.reading.title):
            if self._successors.keys().isdisjoint(reference.listed):
                continue
            name = self._new_name(title, reference)
            is_true &= not self._must_go(reference)
            if name:
                is_singular = name_key(original[reference.mention.end :]) != ""
                name = singular(name) if is_singular else name
                title = _renamed(
                    title, reference, string.capwords(name) if _is_title_case(original) else name
                )
        mentions = self._ontology.mentions(title)
        if not is_true or any(self._constraints.title_objection(mention.food) for mention in mentions):
            return self._descriptive_title(recipe)
        return f"Adaptation of {title}" if is_changed and title == original else title

    def _descriptive_title(self, recipe: Recipe) -> str:
        """For a recipe whose own title names what it must not hold."""
        lines = [line for line in recipe.ingredients if self._jobs.of(line.food).name not in ("ice", "water")]
        main = sorted(lines, key=lambda line: -self._case.scales.grams(line, recipe.kind))[:2]
        kind = recipe.kind if recipe.kind in ("drink", "salad", "sandwich", "soup", "dessert") else "dish"
        return capitalised(f"{kind} with {Placer(recipe, self._case.scales).names(main)}" if main else kind)


def _renamed(text: str, reference: Reference, name: str) -> str:
    _, start, end = reference.mention
    if description := _OLD_DESCRIPTION.search(text[:start]):
        start = description.start()
    # "Grenadine syrup" must not become "honey syrup", nor "mint leaves" "ginger leaves".
    if form := _OLD_FORM.match(text, end):
        end = form.end()
    before = text[:start]
    if article := re.search(r"\b([Aa])n? $", before):
        before = f"{before[: article.start()]}{article[1]}{'n' if name[0].lower() in 'aeiou' else ''} "
    return before + (name if before else capitalised(name)) + text[end:]


def _is_title_case(title: str) -> bool:
    return all(word[0].isupper() for word in title.split() if len(word) > 4)
