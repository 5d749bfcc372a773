"""All the tables together. A user adds to one in `cooking/NAME.toml`, under softchef's home."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from caselib.lines.measures import Scales
from cbr.cookery.methods import NO_METHOD, Method
from cbr.cookery.nearest import Nearest
from cbr.cookery.substitutions import Substitutions
from ontologies import Ontology
from ontologies.cache import code_hash, content_hash
from ontologies.cooking import any_phrase, own_tables_digest, phrases, read_table
from ontologies.jobs import Jobs

_DATA = Path(__file__).parents[1] / "data"


class Course(NamedTuple):
    """One entry of `courses.toml`, which says what the fields mean."""

    add: str
    serves: int = 4
    heap: bool = False
    cooks: bool = True
    latitude: float = 0.3


class Cookery:
    """Each table is read when it is first needed.

    Attributes:
        digest: A hash of the tables, for cache keys.
    """

    def __init__(self, ontology: Ontology) -> None:
        self.ontology, self.jobs = ontology, Jobs(ontology)
        self.scales = Scales(ontology, self.jobs)
        self.digest = content_hash(code_hash(_DATA), own_tables_digest())
        self.table, self.words, self.groups = cache(_table), cache(self._words), cache(self._groups)
        self.course = cache(self._course)

    def is_in(self, group: str, food: str) -> bool:
        """Whether the food's job is this one, or is in this group of `groups.toml`."""
        return group in self.groups(food)

    def _course(self, kind: str | None) -> Course:
        courses = self.table("courses")
        return Course(**courses.get(kind, courses["other"]))

    def method(self, food: str) -> Method:
        return self._methods.get(food) or NO_METHOD

    def methods_of_kinds(self, food: str) -> list[Method]:
        """For a name as wide as "chicken" or "beef", the methods of its cuts."""
        kinds = self.ontology.kinds(food)
        methods = [
            method for listed, method in self._methods.listed.items() if listed in kinds and method.core
        ]
        is_a_bird = bool(methods) and self.is_in("poultry", food) and len(kinds) > 2
        whole = (method for method in self._methods.listed.values() if method.whole and is_a_bird)
        return [*methods, *dict.fromkeys(whole)]

    @property
    def ready_method(self) -> Method:
        """For any food that is bought cooked."""
        return next((method for method in self._methods.listed.values() if method.name == "ready"), NO_METHOD)

    def takes(self, verb: str, food: str) -> bool:
        """Whether this can be done to the food. Anything can be added, stirred or cooked."""
        takers = self._takers.get(verb)
        return takers is None or not self.groups(food).isdisjoint(takers)

    def is_essential(self, verb: str) -> bool:
        """Whether the verb is the point of its step, which could not just leave it out."""
        return any(verb in verbs.split() for verbs in self.table("methods")["essential"])

    def instead_of(self, verb: str, food: str) -> str:
        """The verb that does for this food what the other did for the old one: oil is heated, not melted."""
        return str(self.table("methods")["instead"].get(verb, {}).get(self.jobs.of(food).name, ""))

    def potency(self, food: str) -> float:
        return self._potencies.get(food) or 1.0

    @cached_property
    def bake_contents(self) -> Nearest[list[float]]:
        return Nearest(self.ontology, self.table("amounts")["bake"].items())

    @cached_property
    def substitutions(self) -> Substitutions:
        return Substitutions(
            read_table(_DATA / "substitutions"), self.table("forms"), self.ontology, self.jobs
        )

    @cached_property
    def _potencies(self) -> Nearest[float]:
        return Nearest(self.ontology, self.table("amounts")["potency"].items())

    @cached_property
    def _methods(self) -> Nearest[Method]:
        methods = (Method(name, **fields) for name, fields in self.table("methods")["method"].items())
        return Nearest(self.ontology, ((food, method) for method in methods for food in method.foods))

    @cached_property
    def _takers(self) -> Mapping[str, Iterable[str]]:
        table = self.table("methods")
        entries = (table["techniques"] | table["essential"]).items()
        return {verb: takers for verbs, takers in entries for verb in verbs.split()}

    def _groups(self, food: str) -> frozenset[str]:
        job = self.jobs.of(food).name
        return frozenset([job, *(group for group, jobs in self.table("groups").items() if job in jobs)])

    def _words(self, table: str, *keys: str, form: str = "{}") -> re.Pattern[str]:
        """A pattern for any phrase of one of a table's lists, in the place of `form`'s braces."""
        entry = self.table(table)
        for key in keys:
            entry = entry[key]
        return re.compile(form.replace("{}", any_phrase(phrases(entry))), re.IGNORECASE)


def _table(name: str) -> Any:
    return read_table(_DATA / f"{name}.toml")
