"""The table of substitutions: for a food in a role, what takes its place, how much, and with what method."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from caselib import Ingredient, parse_line
from cbr.cookery.nearest import Nearest
from cbr.errors import QueryError
from ontologies import Ontology
from ontologies.cooking import phrases
from ontologies.jobs import Jobs

#: A substitution for this role serves in every role but `DRINK`, which all the lines of a drink have.
ANY, DRINK = "any", "drink"

#: How well a food's free form works, by the list of forms.toml that has it.
_GRADES = {"passable": 0.6, "close": 0.87, "same": 0.96}


class Part(NamedTuple):
    """One food of a substitute: `ratio` times the old amount, unless `line` has an amount of its own."""

    line: Ingredient
    ratio: float


@dataclass(frozen=True)
class Substitution:
    """One entry of the table; docs/adapting.md explains the fields. With no parts, the food is left out."""

    works: float
    parts: tuple[Part, ...]
    roles: frozenset[str] = frozenset([ANY, DRINK])
    per: str = ""
    called: str = ""
    first: str = ""
    then: str = ""
    cut: str = ""
    stands_for: tuple[str, ...] = ()

    def serves(self, role: str) -> bool:
        return role in self.roles or (ANY in self.roles and role != DRINK)


class Substitutions:
    """Entries are read when their food is first asked about."""

    def __init__(self, table: Mapping[str, Any], forms: Mapping[str, Any], ontology: Ontology, jobs: Jobs):
        self._ontology, self._jobs = ontology, jobs
        sections = defaultdict(list)
        for names, section in table.items():
            for name in phrases(names):
                sections[ontology.find(name) or name].append(section)
        self._sections = Nearest(ontology, sections.items())
        self._forms = {
            word: Nearest(
                ontology, ((name, works) for grade, works in _GRADES.items() for name in lists.get(grade, ()))
            )
            for word, lists in forms.items()
        }
        self._entries, self.forms = cache(self._read), cache(self._find_forms)
        self.substitutes = cache(self._find_substitutes)

    def of(self, food: str) -> tuple[Substitution, ...]:
        """Best first. A kind with another job inherits nothing: beef liver is not replaced as beef is."""
        listed = self._sections.class_of(food)
        return self._entries(listed) if listed and self._jobs.of(listed) == self._jobs.of(food) else ()

    def are_varieties(self, food: str, other: str) -> bool:
        """Salted and unsalted butter have the same entries in the table, and so behave alike."""
        return self.of(food) == self.of(other) != ()

    def true_forms(self, food: str) -> list[str]:
        """Its `forms` that are still the food: gluten-free spaghetti is, and non-alcoholic gin is not."""
        return [word for word, works in self.forms(food).items() if works > _GRADES["passable"]]

    def _find_substitutes(self, food: str) -> frozenset[str]:
        """The main food of each of its entries, and "" if it can be left out."""
        return frozenset(entry.parts[0].line.food if entry.parts else "" for entry in self.of(food))

    def _find_forms(self, food: str) -> dict[str, float]:
        """The words, such as "gluten-free", under which shops sell the food, and how well each form works."""
        lineage, own = (food, *self._ontology.ancestors(food)), self._sections.class_of(food)
        forms = {word: works for word, foods in self._forms.items() if (works := foods.get(food))}
        # What the table says of fish sauce is worth more than what the forms say of sauces in general.
        nearer = lineage[: lineage.index(own) + 1] if self.of(food) else lineage
        is_general = {word: self._forms[word].class_of(food) not in nearer for word in forms}
        return {
            word: _GRADES["passable"] if is_general[word] and works < _GRADES["same"] else works
            for word, works in forms.items()
        }

    def _read(self, listed: str) -> tuple[Substitution, ...]:
        try:
            entries = [
                self._entry(frozenset(roles.split()), **fields)
                for section in self._sections.listed[listed]
                for roles, entries in section.items()
                for fields in entries
            ]
        except (TypeError, ValueError, AttributeError) as error:
            raise QueryError(
                f"cooking/substitutions.toml: an entry for {listed} cannot be read ({error}); "
                'write it as any = [{ works = 0.9, use = "0.5 x honey" }]'
            ) from error
        return tuple(sorted(entries, key=lambda entry: -entry.works))

    def _entry(
        self, roles: frozenset[str], works: float, use: str, stands_for: str = "", **fields: str
    ) -> Substitution:
        if not 0 <= works <= 1:
            raise ValueError("works must be from 0 to 1")
        texts = (text.rpartition(" x ") for text in use.split(" + ") if text)
        parts = tuple(Part(parse_line(words, self._ontology), float(ratio or 1)) for ratio, _, words in texts)
        return Substitution(works, parts, roles, stands_for=tuple(phrases(stands_for)), **fields)
