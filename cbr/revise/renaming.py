"""Put each new food's name in a sentence where the old one's stood."""

import re
from collections.abc import Callable, Iterator, Sequence

from caselib import Ingredient
from caselib.lines.measures import WEIGHED
from caselib.lines.wording import amount, listed, plain_name
from caselib.steps import Figure, Reference, Span, Step
from cbr.cases.case import Case
from cbr.query.constraints import Constraints
from cbr.reuse.cutting import PRONOUN, are_joined, cut, patched, phrase_of
from cbr.reuse.edits import Edit
from cbr.revise.names import called, label_of, name_of, share_of
from ontologies.names import is_plural, singular

#: "1 cup pasta water" is no part of the pasta's amount.
_SOMETHING_ELSE = re.compile(r" (?:cooking|soaking|water|liquid|mixture)\b")
_FILLER = re.compile(
    r" ?(?:of )?(?:the )?(?:(?:fresh|cold|hot|large|small|dark|white|remaining|[a-z]+ed) ){0,2}"
)
#: The noun that a participle describes: "a floured work surface".
_NOUN = re.compile(r" ((?:(?!(?:and|or|to|with|for|until|in|into|on)\b)[\w-]+ ?){1,3})(?<! )")
_DEGREE = re.compile(r"(?:\w+ly |well[ -])?$")

#: "The meat" means the food that is this much of all the meat, and not the bacon beside it.
_BULK = 0.66

_NUMBERS = (("is", "are"), ("has", "have"), ("turns", "turn"), ("begins", "begin"), ("releases", "release"))
_AGREEING = re.compile(rf" ({'|'.join(word for pair in _NUMBERS for word in pair)})\b")

Patch = tuple[Span, str]
#: For a food that a sentence names, the edit of each line that it means; None for a line that stays.
EditsOf = Callable[[Reference], list[Edit | None]]


def renamed(
    case: Case, constraints: Constraints, step: Step, edits_of: EditsOf, swaps: Sequence[Edit]
) -> str:
    step = _without_repeats(case, step, edits_of)
    patches = [
        patch for each in step.foods for patch in _patches(case, constraints, step, each, edits_of(each))
    ]
    patches += (patch for edit in swaps for patch in _product_patches(case, constraints, step, edit))
    # A word that now stands twice is said once. The figures of "1 1/2" are no such word.
    return re.sub(r"\b([^\W\d]+) \1\b", r"\1", patched(step.text, patches)) if patches else step.text


def with_pronoun(case: Case, step: Step, earlier: Step, edit: Edit) -> Step:
    """After "Season the chops", "Brown it" becomes "Brown them"."""
    pronoun = step.actions and PRONOUN.match(step.text, step.actions[0].span.end)
    if not (pronoun and earlier.actions and edit.old):
        return step
    objects = [earlier.foods[at] for at in earlier.actions[0].objects]
    if [each.listed for each in objects] != [(edit.old.food,)]:
        return step
    was, now = (_pronoun(name) for name in (earlier.text[slice(*objects[0].span)], called(case, edit)))
    is_stale = pronoun[1] == was != now
    return case.reading.read(patched(step.text, [(Span(*pronoun.span(1)), now)])) if is_stale else step


def _pronoun(name: str) -> str:
    return "them" if is_plural(name) else "it"


def _product_patches(case: Case, constraints: Constraints, step: Step, edit: Edit) -> Iterator[Patch]:
    """What is made of the old food is named for the new: "whipped cream" becomes "whipped coconut cream"."""
    head = plain_name(edit.old.food).split()[-1] if edit.old else ""
    for name, span in step.products:
        food = case.scales.ontology.find(name)
        # "The sauce" that the recipe makes is not named after the soy sauce in it.
        is_barred = food and not case.scales.ontology.is_group(food) and constraints.harm(food)
        if is_barred and (word := re.search(rf"\b{re.escape(head)}s?\b", name)):
            part = case.cookery.table("methods")["parts"].get(singular(name.split()[-1]))
            yield (
                (span, part)
                if part
                else (Span(span.start + word.start(), span.start + word.end()), called(case, edit))
            )


def name_span(case: Case, text: str, span: Span, old: Ingredient | None) -> Span:
    """A name with the words that would be wrong of another food, as in "boneless chicken breasts"."""
    before = case.cookery.words("methods", "before", form="(?:{},? )+$").search(text, 0, span.start)
    after = case.cookery.words("methods", "after", form=" {}").match(text, span.end)
    # "Syrup" is part of "grenadine syrup" if the line has it too, but "sauce" is no part of "meat".
    word = re.compile(r" \w{4,}").match(text, span.end)
    is_own = word and old and f"{text[slice(*span)].split()[-1]}{word[0]}".lower() in old.text.lower()
    end = after or (
        word if is_own and not case.cookery.words("methods", "pieces").match(text, span.end + 1) else None
    )
    return Span(before.start() if before else span.start, end.end() if end else span.end)


def _without_repeats(case: Case, step: Step, edits_of: EditsOf) -> Step:
    """Two foods of a list that have become one are named once."""
    edits = [next(iter(edits_of(each)), None) for each in step.foods]
    names = [
        called(case, edit) if edit and edit.new else step.text[slice(*each.span)]
        for each, edit in zip(step.foods, edits, strict=True)
    ]
    for at in range(1, len(names)):
        phrases = (phrase_of(step.text, each.span) for each in step.foods[at - 1 : at + 1])
        if (
            names[at] == names[at - 1]
            and are_joined(step.text, *phrases)
            and any(edits[at - 1 : at + 1])
            and (shorter := cut(case, step, at))
        ):
            return _without_repeats(case, case.reading.read(shorter), edits_of)
    return step


def _patches(
    case: Case, constraints: Constraints, step: Step, food: Reference, edits: list[Edit | None]
) -> Iterator[Patch]:
    changed = [edit for edit in edits if edit and not edit.only_adjusts]
    is_wrong = bool(changed or constraints.step_objection(food, case.recipe.ingredients))
    is_verb = food.form == "verb" and any(each.span == food.span for each in step.actions)
    if food.form == "participle" or (
        is_verb and not re.search(r"(?:ed|\.|\d) $", step.text[: food.span.start])
    ):
        if is_wrong:
            yield from _verb_patches(case, step, food, next((edit for edit in changed if edit.new), None))
        return
    if len(edits) == 1 and edits[0]:
        yield from _amount_patches(case, step, food, edits[0])
    if is_wrong and (name := _new_name(case, constraints, step, food, edits)):
        yield from _name_patches(case, constraints, step, food, name, changed)


def _amount_patches(case: Case, step: Step, food: Reference, edit: Edit) -> Iterator[Patch]:
    """An amount that the step repeats follows the list."""
    figure, old = _amount_before(step, food), edit.old
    if not (figure and old and edit.new) or (amount(old) == amount(edit.new[0]) and len(edit.new) == 1):
        return
    lead = re.search(r"(?:(?:the )?remaining |the )?$", step.text[: figure.span.start])
    filler = re.compile(r" ?(?:of )?(?:the )?").match(step.text, figure.span.end)
    # "3/4 of the cheese" is a part of the line, whatever the line's amount.
    if lead and filler and (figure.unit or (not old.unit and figure.value >= 1)):
        stated = Ingredient("", old.food, figure.value, figure.unit)
        share = "the rest of the " if "remaining" in lead[0] else share_of(case, stated, edit)
        is_bare = "of" not in filler[0] and share[0].isdigit()
        yield Span(lead.start(), filler.end()), share.removesuffix("of ") if is_bare else share


def _name_patches(
    case: Case, constraints: Constraints, step: Step, food: Reference, name: str, changed: list[Edit]
) -> Iterator[Patch]:
    text, (start, end) = step.text, food.span
    is_same = changed and all(edit.old and edit.new and edit.old.food == edit.new[0].food for edit in changed)
    if is_same and (label := label_of(changed[0].new[0].text)):
        if constraints.harm(food.mention.food) and label not in text[max(0, start - 30) : end]:
            yield Span(start, start), label
        return
    span = name_span(case, text, food.span, changed[0].old if changed else None)
    # "Egg mixture" becomes "flax mixture", and not "flax mixture mixture".
    if text.startswith(f" {name.rpartition(' ')[2]}", span.end) and " " in name:
        name = name.rpartition(" ")[0]
    # "Almond milk" and "cucumber slices" stay singular, whatever the amount.
    piece = case.cookery.words("methods", "pieces", form=" {}").match(text, span.end)
    new = next((edit.new[0] for edit in changed if edit.new), None)
    if piece and new and piece[0] != " mixture" and not case.cookery.takes("slice", new.food):
        # Chickpeas come in no strips.
        span, piece = Span(span.start, piece.end()), None
    is_adjective = bool(piece) or any(
        each.span.start <= span.end + 1 < each.span.end for each in step.products
    )
    if is_adjective:
        name = case.cookery.words("methods", "unsaid", form=" {}$").sub("", singular(name))
    elif text.endswith(("each ", "next "), 0, span.start) and any(
        edit.how and edit.how.called for edit in changed
    ):
        name = "addition"
    elif new and not new.unit and re.search(r"\b(?:an?|each|one|(?<![\d/])1) $", text[: span.start]):
        name = singular(name)
    elif new and new.unit in WEIGHED and re.search(r"\b(?:an?|each|one) $", text[: span.start]):
        # Tofu is not counted, as fillets are.
        is_flesh = any(case.cookery.is_in("flesh", each) for each in food.listed)
        name = f"piece of {singular(name)}" if is_flesh and case.cookery.takes("slice", new.food) else name
    yield span, name
    for action in step.actions if not is_adjective else ():
        pronoun = PRONOUN.match(text, action.span.end)
        if pronoun and [step.foods[at] for at in action.objects] == [food]:
            yield Span(*pronoun.span(1)), _pronoun(name)
    if (verb := _AGREEING.match(text, span.end)) and not re.search(r"and(?: the)? $", text[: span.start]):
        yield Span(*verb.span(1)), next(pair for pair in _NUMBERS if verb[1] in pair)[is_plural(name)]


def _amount_before(step: Step, food: Reference) -> Figure | None:
    if _SOMETHING_ELSE.match(step.text, food.span.end):
        return None
    amounts = (each for each in step.figures if each.kind == "amount" and not each.each)
    return next(
        (
            each
            for each in amounts
            if each.span.end <= food.span.start
            and _FILLER.fullmatch(step.text, each.span.end, food.span.start)
        ),
        None,
    )


def _new_name(
    case: Case, constraints: Constraints, step: Step, food: Reference, edits: list[Edit | None]
) -> str:
    """What to say in place of a food's name; "" if the name can stay."""
    ontology, named = case.scales.ontology, food.mention.food
    own = [case.lines(listed_food)[0] for listed_food in food.listed] or [Ingredient("", named)]
    standing = [
        (edit, edit.new[0] if edit else line)
        for edit, line in zip(edits, own, strict=False)
        if not edit or edit.new
    ]
    is_wide = ontology.is_group(named) or len(standing) > 1
    is_made = is_wide and case.cookery.words("methods", "made").fullmatch(step.text, *food.span)
    if not standing or is_made or (food.form == "part" and len(standing) > 1):
        return ""
    # "The juices" still covers a new juice.
    is_collective = len(edits) > 1 or (ontology.is_group(named) and named not in food.listed)
    if (
        is_collective
        and not constraints.step_objection(food)
        and all(ontology.is_a(line.food, named) for _, line in standing)
    ):
        return ""
    if len(standing) > 1 and not any(edit for edit, _ in standing):
        standing = [each for each in standing if ontology.is_a(each[1].food, named)][:1] or standing
    if len(standing) > 1 and not is_plural(step.text[slice(*food.span)]):
        # "The meat sauce" is named for the largest of its foods.
        is_adjective = any(0 <= each.span.end - food.span.end <= len(" mixture") for each in step.products)
        weights = [case.scales.grams(line, case.kind) for _, line in standing]
        largest = standing[weights.index(max(weights))]
        is_the_bulk = max(weights) > _BULK * sum(weights) and case.cookery.is_in(
            "centrepiece", largest[1].food
        )
        standing = [largest] if is_adjective or is_the_bulk else standing
    edit, line = standing[0]
    if (
        edit
        and edit.how
        and (part := singular(step.text[slice(*food.span)].lower().split()[-1])) in edit.how.stands_for
    ):
        return name_of(case, edit.new[edit.how.stands_for.index(part)])
    if len(standing) == 1 and edit and edit.old:
        if food.form == "part":
            # A lime has zest as a lemon has, but tofu leaves no drippings.
            said = singular(step.text[slice(*food.span)].lower().split()[-1])
            is_alike = case.job(line.food) == case.job(edit.old.food) and not constraints.harm(named)
            return "" if is_alike else str(case.cookery.table("methods")["parts"].get(said, ""))
        if product := _new_product(case, step, food, edit.old.food, line.food):
            return product
        if is_squeezed(case, edit):
            return f"{plain_name(line.food)} juice"
    return listed(
        list(dict.fromkeys(called(case, edit) if edit else name_of(case, line) for edit, line in standing))
    )


def is_squeezed(case: Case, edit: Edit) -> bool:
    """Whether a whole fruit has taken the place of a juice."""
    is_poured = edit.old is not None and case.scales.jobs.of(edit.old.food).form == "poured"
    return is_poured and bool(edit.new) and case.scales.juice_of(edit.new[0].food) is not None


def _new_product(case: Case, step: Step, food: Reference, old: str, new: str) -> str:
    """ "Lime juice" for "lemon juice", where the list's lemons have become limes."""
    ontology, named = case.scales.ontology, food.mention.food
    if (
        ontology.is_a(named, old)
        or not ontology.contains(named, old)
        or case.job(new) == case.job(named)
        or case.job(new) != case.job(old)
    ):
        return ""
    old_name = rf"\b{re.escape(plain_name(old))}(?:e?s)?(?= \w)"
    product, count = re.subn(
        old_name, lambda _: plain_name(new), step.text[slice(*food.span)], flags=re.IGNORECASE
    )
    return product if count else ""


def _verb_patches(case: Case, step: Step, food: Reference, edit: Edit | None) -> Sequence[Patch]:
    """ "Butter a tin" becomes "grease a tin", and "a floured board" one that is dusted with the new flour."""
    text, (start, end) = step.text, food.span
    plain = case.cookery.table("methods")["plain"].get(text[start:end].lower(), "")
    is_on_food = any(
        end <= each.span.start <= end + len(" the ") for each in step.foods if each.form == "noun"
    )
    is_grease = plain.startswith("greas")
    using = f" with {called(case, edit)}" if edit and (is_on_food or not is_grease) else ""
    if food.form == "participle":
        degree, noun = _DEGREE.search(text, 0, start), _NOUN.match(text, end)
        if plain and not is_on_food and not using:
            return [(food.span, plain)]
        joint = re.search(r"(?: and|,) $", text[: degree.start() if degree else start])
        gone = (Span(joint.start() if joint else degree.start() if degree else start, end + (not joint)), "")
        return (
            [gone, (Span(noun.end(), noun.end()), f" {plain}{using}")]
            if noun and plain and using and not is_grease
            else [gone]
        )
    action = next((each for each in step.actions if each.span == food.span), None)
    if action is None or not plain:
        return [(food.span, plain or "season")]
    if is_on_food and not using:
        return [(food.span, "lay out")]
    verb = "spread" if is_on_food and is_grease else plain if using or is_grease else "line"
    return [(food.span, verb), (Span(action.clause.end, action.clause.end), using)]
