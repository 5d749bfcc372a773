"""What the page draws of an answer: the changed lines and words, the forces, the ontology and the balance."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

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
                **path_between(why.old, why.new, ontology),
            }
            for why in answer.why
        ],
        "balance": [
            {"quality": quality, "unit": unit, "before": before, "after": after}
            for (quality, unit), before, after in zip(_QUALITIES, *answer.balance or ((), ()), strict=False)
        ],
    }


def path_between(old: str, new: str, ontology: Ontology) -> dict[str, Any]:
    """The shortest way from one food up to a class of both and down to the other, if there is one."""
    up, down = (_ways_up(food, _parents(ontology)) for food in (old, new))
    shared = [general for general in up if general in down]
    if not shared or old == new:
        return {"path": [], "summit": 0}
    summit = min(shared, key=lambda general: len(up[general]) + len(down[general]))
    return {"path": [*up[summit], *reversed(down[summit][:-1])], "summit": len(up[summit]) - 1}


def _ways_up(food: str, parents: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    ways, reached = {food: [food]}, [food]
    for child in reached:
        for parent in parents.get(child, ()):
            if parent not in ways:
                ways[parent] = [*ways[child], parent]
                reached.append(parent)
    return ways


@lru_cache(maxsize=1)
def _parents(ontology: Ontology) -> dict[str, list[str]]:
    parents: dict[str, list[str]] = {}
    for child, parent, _ in ontology.generalizations():
        parents.setdefault(child, []).append(parent)
    return parents
