"""The title of an adapted recipe: its own, with what has changed."""

import re
from collections.abc import Sequence

from caselib.lines.wording import listed, plain_name
from caselib.steps import Span
from cbr.cases.case import Case
from cbr.query.constraints import Constraints
from cbr.reuse.cutting import patched
from cbr.reuse.edits import Edit
from cbr.revise.names import is_plural, label_of, titled
from cbr.revise.renaming import name_span
from ontologies.names import singular

#: A title says at most so many things of what has changed.
_MOST_LABELS = 2


def retitled(case: Case, constraints: Constraints, edits: Sequence[Edit]) -> str:
    """ "Gluten-Free Banana Bread", "Gin Sour", "Banana Bread with Chocolate Chips", "My Lasagne (Vegan)"."""
    title = case.recipe.title
    gone = {
        edit.old.food: edit
        for edit in edits
        if edit.old and (not edit.new or edit.new[0].food != edit.old.food)
    }
    patches, shown, absent = [], set(), []
    for each in case.reading.title:
        edit = next((gone[food] for food in each.listed if food in gone), None)
        if edit and edit.new and _is_renamed(case, constraints, edit, each.mention.food):
            span = name_span(case, title, each.span, None)
            name = titled(case, edit.new[0])
            is_last = not re.match(r" (?!with|and|in|[IVX]+$)\w", title[span.end :], re.IGNORECASE)
            name = name if is_last and is_plural(title[slice(*span)]) else singular(name)
            patches.append((span, name if _is_title_case(title) else name.lower()))
            shown.add(edit)
        elif (edit and not edit.new) or (constraints.title_objection(each.mention.food) and not each.listed):
            absent.append(each.span)
    patches += [(_with_joint(title, span), "") for span in absent if title[slice(*span)] != title]
    renamed = patched(title, patches)
    changed = [edit for edit in edits if edit not in shown and not _only_adjusts(edit)]
    labels = _labels(case, constraints, edits, changed, renamed)
    wanted = [
        edit.new[0]
        for edit in changed
        if edit.new and (not edit.old or not constraints.restrictions.line_harm(edit.old))
    ]
    if wanted and len(wanted) <= _MOST_LABELS and (constraints.have is None or not labels):
        joint = "and" if " with " in renamed.lower() else "with"
        renamed = " ".join(
            [renamed, joint, listed(list(dict.fromkeys(titled(case, line, many=True) for line in wanted)))]
        )
    if labels and (
        case.cookery.words("titles", "personal").match(renamed) or re.match(r"(?:\w+ )?\w+['’]s ", renamed)
    ):
        return f"{renamed} ({', '.join(labels)})"
    return " ".join([*labels, renamed])


def _is_renamed(case: Case, constraints: Constraints, edit: Edit, named: str) -> bool:
    """A vegan mac and cheese is still called so, but a chicken curry that has become tofu is not."""
    new = edit.new[0]
    if constraints.title_objection(named):
        return True
    is_for_a_diet = any(not case.scales.ontology.fits_diet(named, diet) for diet in constraints.diets)
    is_an_imitation = bool(label_of(new.text)) or (
        is_for_a_diet and not case.cookery.is_in("centrepiece", named) and case.kind != "drink"
    )
    return not (is_an_imitation or case.scales.ontology.is_a(new.food, named))


def _labels(
    case: Case, constraints: Constraints, edits: Sequence[Edit], changed: Sequence[Edit], title: str
) -> list[str]:
    """The diets and the avoided foods for which something was changed."""
    ontology, spelt = case.scales.ontology, case.cookery.table("titles")["diets"]
    olds = [edit.old for edit in edits if edit.old and not _only_adjusts(edit)]
    diets = [
        diet
        for diet in constraints.diets
        if any(not ontology.fits_diet(old.food, diet) or old.also or old.unknown for old in olds)
    ]
    unshown = {edit.old.food for edit in changed if edit.old and edit.old in case.recipe.ingredients}
    avoids = [
        f"{plain_name(food)}-free"
        for food in constraints.avoid
        if not unshown.isdisjoint(ontology.may_hold(food))
    ]
    labels = (spelt.get(word, word.title()) for word in (*diets, *avoids))
    return [label for label in labels if label.lower() not in title.lower()][:_MOST_LABELS]


def _only_adjusts(edit: Edit) -> bool:
    old, new = edit.old, edit.new[:1]
    return (
        bool(old and new)
        and edit.score is None
        and all(
            old and (old.food, old.also, old.unknown) == (line.food, line.also, line.unknown) for line in new
        )
    )


def _with_joint(title: str, span: Span) -> Span:
    """A food's name with the word that ties it to the rest: "with mint", "lemon and"."""
    before = re.search(r"(?:,| and| &| with| in|-) ?$", title[: span.start], re.IGNORECASE)
    after = re.compile(r"(?:,| and| &|-)? ?", re.IGNORECASE).match(title, span.end)
    is_last = span.end == len(title)
    return (
        Span(before.start(), span.end)
        if before and (is_last or before[0].strip() != "with")
        else Span(span.start, after.end() if after else span.end)
    )


def _is_title_case(title: str) -> bool:
    return all(word[0].isupper() for word in title.split() if len(word) > 4)
