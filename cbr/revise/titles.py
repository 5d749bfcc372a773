"""The title of an adapted recipe: its own, with what has changed."""

import re
from collections.abc import Sequence

from caselib.lines.wording import listed, plain_name
from caselib.steps import Reference, Span
from cbr.cases.case import Case
from cbr.query.constraints import Constraints
from cbr.reuse.cutting import patched
from cbr.reuse.edits import Edit
from cbr.revise.names import label_of, titled
from cbr.revise.renaming import name_span
from ontologies.names import is_plural, singular

#: A title names at most so many diets, and so many new foods.
_MOST_NAMED = 2


def retitled(case: Case, constraints: Constraints, edits: Sequence[Edit]) -> str:
    """As in "Gluten-Free Banana Bread", "Gin Sour", "Brownies with Pecans" and "My Lasagne (Vegan)"."""
    edits = [edit for edit in edits if not edit.only_adjusts]
    title, shown = _renamed(case, constraints, edits)
    labels, labelled = _labels(case, constraints, edits, shown)
    others = [
        edit.new[0]
        for edit in edits
        if len(edit.new) == 1
        and edit not in (*shown, *labelled)
        and edit.score is not None
        and (not edit.old or edit.old in case.recipe.ingredients)
    ]
    names = [titled(case, line, many=True) for line in others if not _is_unsung(case, line.food)]
    if names := [name for name in dict.fromkeys(names) if not constraints.title_objection(name)][
        :_MOST_NAMED
    ]:
        added = listed(names) if _is_title_case(title) else listed(names).lower()
        title = f"{title} {'and' if ' with ' in title.lower() else 'with'} {added}"
    labels = [label for label in labels if label.lower() not in title.lower()][:_MOST_NAMED]
    is_personal = case.cookery.words("titles", "personal").match(title) or re.match(
        r"(?:\w+ )?\w+['’]s ", title
    )
    if labels and is_personal:
        return f"{title} ({', '.join(labels)})"
    return " ".join([*labels, title.removeprefix("Vegetarian ") if "Vegan" in labels else title])


def _renamed(case: Case, constraints: Constraints, edits: Sequence[Edit]) -> tuple[str, list[Edit]]:
    """The title without the foods that are gone, and the edits whose new foods it names in their place."""
    title, patches, shown = case.recipe.title, [], []
    gone = {
        edit.old.food: edit
        for edit in edits
        if edit.old and not (edit.new and edit.new[0].food == edit.old.food)
    }
    for each in case.title:
        edit = next((gone[food] for food in each.listed if food in gone), None)
        span = _own_words(case, each, edit)
        if edit and edit.new and _is_renamed(case, constraints, edit, each.mention.food, title[slice(*span)]):
            name = titled(case, edit.new[0])
            is_last = not re.match(r" (?!with|and|in|[IVX]+$)\w", title[span.end :], re.IGNORECASE)
            is_said = name.split()[-1].lower() in title[slice(*span)].lower()
            if label_of(f"{name.lower()} ") and not (is_last or is_said) and constraints.diets:
                # The diet's word says enough: "Vegan Meatloaf" for a turkey meatloaf.
                patches.append((span, ""))
                continue
            is_heap = bool(edit.new[0].unit) and case.kind != "drink"
            # In "Potato and Chickpea Curry" it is an adjective.
            is_last &= is_plural(title[slice(*span)]) or not re.match(r" and \w+ \w", title[span.end :])
            name = (
                name
                if is_last and (is_plural(title[slice(*span)]) or not span.start or is_heap)
                else singular(name)
            )
            patches.append((span, name if _is_title_case(title) else name.lower()))
            shown.append(edit)
        elif edit and edit.new and case.scales.ontology.is_a(edit.new[0].food, each.mention.food):
            shown.append(edit)
        elif (
            (edit and not edit.new) or (not each.listed and constraints.title_objection(each.mention.food))
        ) and title[slice(*span)] != title:
            patches.append((_with_joint(title, span), ""))
    return patched(title, patches), shown


def _is_unsung(case: Case, food: str) -> bool:
    return case.cookery.is_in("commonplace" if case.kind == "drink" else "unsung", food)


def _own_words(case: Case, named: Reference, edit: Edit | None) -> Span:
    """In the name of a dish, such as "Macaroni and Cheese", only the words for the food itself."""
    title, span = case.recipe.title, named.span
    if edit and edit.old and not case.scales.ontology.is_a(edit.old.food, named.mention.food):
        words = "|".join(map(re.escape, plain_name(edit.old.food).split()))
        if found := re.compile(rf"(?:\b(?:{words})s?\b ?)+(?<! )", re.IGNORECASE).search(title, *span):
            return Span(*found.span())
    return name_span(case, title, span, None)


def _is_renamed(case: Case, constraints: Constraints, edit: Edit, named: str, words: str) -> bool:
    """A vegan mac and cheese is still called so, but a chicken curry that has become tofu is not."""
    ontology, new = case.scales.ontology, edit.new[0]
    if constraints.title_objection(named):
        return True
    is_for_a_diet = any(not ontology.fits_diet(named, diet) for diet in constraints.diets)
    # The "Almond" of "Almond Cookies" names a food as well as a dish.
    is_namesake = any(case.cookery.is_in("namesake", food) for food in (named, ontology.find(words) or named))
    is_itself, name = is_namesake or case.kind == "drink", titled(case, new).lower()
    *kind, noun = singular(words.lower()).split()
    names_a_meat = any(case.cookery.is_in("flesh", food) for food in map(ontology.find, kind) if food)
    is_still_so_called = not is_namesake or (noun in name and not names_a_meat)
    return not (
        (label_of(f"{name} ") and is_still_so_called)
        or (is_for_a_diet and not is_itself)
        or ontology.is_a(new.food, named)
    )


def _labels(
    case: Case, constraints: Constraints, edits: Sequence[Edit], shown: Sequence[Edit]
) -> tuple[list[str], list[Edit]]:
    """The diets and allergens for which something was changed, and the edits that those words account for."""
    ontology, spelt = case.scales.ontology, case.cookery.table("titles")["diets"]
    olds = [(edit, edit.old) for edit in edits if edit.old and edit.old in case.recipe.ingredients]
    causes = {
        diet: [
            edit for edit, old in olds if old.also or old.unknown or not ontology.fits_diet(old.food, diet)
        ]
        for diet in constraints.diets
    }
    for food in constraints.avoid:
        own = [edit for edit, old in olds if old.food in ontology.may_hold(food) and edit not in shown]
        # "Onion-Free" says something, but "Vegetable Oil-Free" of a dish with sunflower oil does not.
        name = plain_name(food)
        if ontology.find_diet(name) or (" " not in name and not any(edit.new for edit in own)):
            causes[f"{name}-free"] = own
    labels = [spelt.get(word, word.title()) for word, own in causes.items() if own]
    return labels, [edit for own in causes.values() for edit in own]


def _with_joint(title: str, span: Span) -> Span:
    """A food's name with the word that ties it to the rest: "with mint", "lemon and"."""
    before = re.search(r"(?:,| and| &| with| in|-) ?$", title[: span.start], re.IGNORECASE)
    if before and (span.end == len(title) or before[0].strip() != "with"):
        return Span(before.start(), span.end)
    after = re.compile(r"(?:,| and| &|-)? ?", re.IGNORECASE).match(title, span.end)
    return Span(span.start, after.end() if after else span.end)


def _is_title_case(title: str) -> bool:
    return not any(word[0].islower() for word in title.split() if len(word) > 4)
