"""Tables that list classes of food, and hold for their kinds."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from ontologies import Ontology

Value = TypeVar("Value")


class Nearest(Generic[Value]):
    """Gives a food the value of the nearest listed class. Names that the ontology lacks are skipped."""

    def __init__(self, ontology: Ontology, entries: Iterable[tuple[str, Value]]) -> None:
        self._ontology = ontology
        self.listed = {food: value for name, value in entries if (food := ontology.find(name))}
        self._classes: dict[str, str] = {}

    def class_of(self, food: str) -> str:
        """The nearest listed class; "" if there is none."""
        if food not in self._classes:
            lineage = (food, *self._ontology.ancestors(food))
            self._classes[food] = next((name for name in lineage if name in self.listed), "")
        return self._classes[food]

    def get(self, food: str) -> Value | None:
        return self.listed.get(self.class_of(food))
