"""What can go wrong when reading an ontology or asking it for a food."""

from collections.abc import Sequence


class OntologyError(Exception):
    """An ontology file or a name cannot be used; the message says where and what to do."""


class UnknownFoodError(OntologyError):
    """No food has this name. `nearest` holds the closest names, best first."""

    def __init__(self, name: str, nearest: Sequence[str] = ()) -> None:
        super().__init__(name, tuple(nearest))
        self.name = name
        self.nearest = tuple(nearest)

    def __str__(self) -> str:
        if self.nearest:
            return f"unknown food {self.name!r:.80}; the nearest names are: {', '.join(self.nearest)}"
        return f"unknown food {self.name!r:.80}; check the spelling, or add an ontology that has it"
