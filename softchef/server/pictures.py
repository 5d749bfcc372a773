"""What the page draws of an answer: the changed lines and words, the forces, the ontology and the figures."""

from itertools import pairwise, takewhile
from typing import Any

from caselib.lines.measures import Scales
from caselib.nutrition import LEAST_COVERED, nutrition
from cbr import Answer
from ontologies import Ontology
from softchef.marks import marks_of

_QUALITIES = (("Strength", "% by volume"), ("Sugar", "g in 100 ml"), ("Acid", "g in 100 ml"))


def picture(answer: Answer, scales: Scales) -> dict[str, Any]:
    """The fields of `models.Picture`."""
    source, adapted = marks_of(answer)
    return {
        "source": source._asdict(),
        "adapted": adapted._asdict(),
        "why": [
            {
                "subject": why.subject,
                "forces": [{"reason": reason, "force": force} for reason, force in why.forces],
                **_way(why.old, why.new, scales.ontology),
            }
            for why in answer.why
        ],
        "nutrition": _nutrition(answer, scales),
        "balance": [
            {"quality": quality, "unit": unit, "before": before, "after": after}
            for (quality, unit), before, after in zip(_QUALITIES, *answer.balance or ((), ()), strict=False)
        ],
    }


def _nutrition(answer: Answer, scales: Scales) -> dict[str, Any]:
    """Figures that cover too little are left out, as are the case's if they are for another amount."""
    before, after = (nutrition(recipe, scales) for recipe in (answer.case, answer.recipe))
    is_comparable = bool(before.servings and after.servings) or not answer.scaling
    return {
        "before": before._asdict() if before.covered >= LEAST_COVERED and is_comparable else None,
        "after": after._asdict() if after.covered >= LEAST_COVERED else None,
    }


def _way(old: str, new: str, ontology: Ontology) -> dict[str, Any]:
    """The way from one food up to a class of both and down to the other, if there is one."""
    path = ontology.way(old, new) if old != new and ontology.find(old) and ontology.find(new) else []
    rises = (ontology.hierarchy.has_edge(*link) for link in pairwise(path))
    return {"path": path, "summit": len(list(takewhile(bool, rises)))}
