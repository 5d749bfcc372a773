"""What the page draws of an answer: the changed lines and words, the forces, the ontology and the balance."""

from itertools import pairwise, takewhile
from typing import Any

from caselib.lines.amounts import split_amount
from cbr import Answer
from ontologies import Ontology
from softchef.marks import marks_of

_QUALITIES = (("Strength", "% by volume"), ("Sugar", "g in 100 ml"), ("Acid", "g in 100 ml"))


def picture(answer: Answer, ontology: Ontology) -> dict[str, Any]:
    """The fields of `models.Picture`."""
    source, adapted = marks_of(answer)
    return {
        "source": source._asdict(),
        "adapted": adapted._asdict(),
        "why": [
            {
                "subject": why.subject,
                "forces": [{"reason": reason, "force": force} for reason, force in why.forces],
                **_way(why.old, why.new, ontology),
            }
            for why in answer.why
        ],
        "orders": _orders(answer),
        "balance": [
            {"quality": quality, "unit": unit, "before": before, "after": after}
            for (quality, unit), before, after in zip(_QUALITIES, *answer.balance or ((), ()), strict=False)
        ],
    }


def _orders(answer: Answer) -> dict[str, str]:
    """What to give `replace` to get these swaps again.

    A line's own words keep its claims, as in "soy-free vegan butter". Where several lines stand for one
    food, the first brings the others. A food that only gains a claim gains it again unasked.
    """
    orders: dict[str, str] = {}
    for old, new in ((change.old, change.new) for change in answer.changes):
        if old and not (new and new.food == old.food):
            orders.setdefault(old.food, split_amount(new.text).rest if new else "nothing")
    return orders


def _way(old: str, new: str, ontology: Ontology) -> dict[str, Any]:
    """The way from one food up to a class of both and down to the other, if there is one."""
    path = ontology.way(old, new) if old != new and ontology.find(old) and ontology.find(new) else []
    rises = (ontology.hierarchy.has_edge(*link) for link in pairwise(path))
    return {"path": path, "summit": len(list(takewhile(bool, rises)))}
