"""Make a case's steps follow the edits to its ingredients."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from caselib import Ingredient, Recipe
from caselib.lines.wording import plain_name
from caselib.steps import Reference, Step
from cbr.cases.case import Case
from cbr.cookery.methods import duration, heat_of
from cbr.errors import UnfitError
from cbr.query.constraints import Constraints
from cbr.reuse.cutting import without
from cbr.reuse.edits import Edit, edited_lines
from cbr.reuse.refitting import refit
from cbr.revise import method
from cbr.revise.names import called, measured, the
from cbr.revise.placing import Placer
from cbr.revise.renaming import is_squeezed, renamed, with_pronoun


class Edited(NamedTuple):
    """The recipe under its old title, and the new foods for which its steps changed more than a name."""

    recipe: Recipe
    refitted: tuple[str, ...]


def edited(case: Case, constraints: Constraints, edits: tuple[Edit, ...]) -> Edited:
    """Raises `UnfitError` if a step cannot spare a food that is removed."""
    return _Editor(case, constraints, edits).edited()


class _Editor:
    def __init__(self, case: Case, constraints: Constraints, edits: tuple[Edit, ...]) -> None:
        self._case, self._constraints, self._edits = case, constraints, edits
        self._lines = edited_lines(case, edits)
        self._swaps = [
            (edit, edit.old) for edit in edits if edit.old and edit.new and edit.new[0].food != edit.old.food
        ]
        self._refitted: dict[str, None] = {}

    def edited(self) -> Edited:
        case = self._case
        if not case.recipe.steps:
            return Edited(
                replace(case.recipe, ingredients=self._lines, steps=(f"Combine {the(case, self._lines)}.",)),
                (),
            )
        steps: list[list[str]] = [[] for _ in case.recipe.steps]
        for position, (at, read) in enumerate(case.sentences):
            steps[at] += filter(None, [self._sentence(position, read)])
        self._add_preparation(steps)
        placer = Placer(case, steps)
        unnamed = [edit.new[0] for edit, old in self._swaps if self._is_unnamed(edit, old)]
        constraints = self._constraints
        placer.name_all(
            unnamed,
            [
                line
                for line in unnamed
                if any(constraints.meets(line.food, want) for want in constraints.want)
            ],
        )
        for edit in self._edits:
            if not edit.old:
                placer.add(edit)
                self._refitted[edit.new[0].food] = None
        texts = tuple(" ".join(step) for step in steps if step)
        return Edited(replace(case.recipe, ingredients=self._lines, steps=texts), tuple(self._refitted))

    def _edits_of(self, position: int, food: Reference) -> list[Edit | None]:
        """For each food that a name stands for in this sentence, its edit if it has one."""
        case, found = self._case, list[Edit | None]()
        for name in food.listed or (food.mention.food,):
            own = [edit for edit in self._edits if edit.old and edit.old.food == name]
            meant = [line for line in case.lines(name) if position in case.naming(line)] if own else []
            found.append(next((edit for edit in own if not meant or edit.old in meant), None))
        return found

    def _sentence(self, position: int, read: Step) -> str:
        case, edits_of = self._case, partial(self._edits_of, position)

        def must_go(food: Reference) -> bool:
            edits = edits_of(food)
            is_stray = not food.listed and edits == [None] and bool(self._constraints.step_objection(food))
            return is_stray or all(edit and not edit.new for edit in edits)

        # Cutting comes first, so that every name in the sentence is still the case's own.
        shorter = without(case, read, must_go)
        # A timed step that cooks an unlisted food is the recipe's own work under a loose name.
        is_work = (
            duration(read) and heat_of(read) and any(must_go(each) and not each.listed for each in read.foods)
        )
        if shorter is None or (is_work and not shorter.text):
            raise UnfitError(
                f"its steps cannot do without {plain_name(next(filter(must_go, read.foods)).mention.food)}"
            )
        read = shorter
        for edit, old in self._swaps:
            before, new, naming = read.text, edit.new[0], case.naming(old)
            earlier = case.sentences[position - 1].read if position - 1 in naming else None
            # What an egg's batter has set into can be sliced, as the egg could.
            is_cooked = any(heat_of(case.sentences[at].read) for at in naming if at < position)
            is_meant = position in naming or (
                earlier and method.goes_on_with(case.sentences[position].read, earlier, old)
            )
            if is_meant and not (is_cooked and edit.how and edit.how.called):
                read = method.without_false_signs(case, method.prepared(case, read, old, new), old, new)
            read = method.cooked(case, read, position, old, called(case, edit), refit(case, old, new))
            if read.text != before:
                self._refitted[new.food] = None
            if earlier:
                read = with_pronoun(case, read, earlier, edit)
        return renamed(case, self._constraints, read, edits_of, [edit for edit, _ in self._swaps])

    def _add_preparation(self, steps: list[list[str]]) -> None:
        """What must be done to a new food comes before the first step that uses it."""
        case, before = self._case, dict[int, list[str]]()
        for edit, old in self._swaps:
            naming, new = case.naming(old), edit.new[0]
            at = case.sentences[naming[0]].step if naming else 0
            fit, said = refit(case, old, new), []
            if edit.how and edit.how.first:
                said.append(edit.how.first.format(*(measured(case, line, self._lines) for line in edit.new)))
            # A recipe that offers the food itself also cooks it.
            if fit.needs_own_step and new.food not in old.alternatives:
                said.append(fit.new.alone.format(the(case, [new])))
            if is_squeezed(case, edit):
                said.append(f"Squeeze {the(case, [new])}.")
            before.setdefault(at, []).extend(text for text in said if text not in before[at])
            if edit.how and edit.how.then and edit.how.then not in steps[at]:
                steps[at].append(edit.how.then)
            if said or (edit.how and edit.how.then):
                self._refitted[new.food] = None
        for at in sorted(before, reverse=True):
            steps.insert(at, before[at])

    def _is_unnamed(self, edit: Edit, old: Ingredient) -> bool:
        is_mixed = bool(edit.how and edit.how.first)
        return old in self._case.recipe.ingredients and not self._case.naming(old) and not is_mixed
