"""The job that a food does in a recipe: a base spirit, a sour juice, a salad leaf."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ontologies.cooking import read_table
from ontologies.errors import OntologyError
from ontologies.ontology import Ontology

JOBS_FILE = Path(__file__).parent / "data" / "jobs.toml"
_CATCH_ALLS = "catch-alls"


@dataclass(frozen=True)
class Job:
    """One entry of `jobs.toml`, which says what the fields mean. A food with no job has an empty name."""

    name: str = ""
    foods: Sequence[str] = ()
    form: str = ""
    replaces: Sequence[str] = ()
    add: Mapping[str, str] = field(default_factory=dict)
    optional: bool = False
    raw: bool = False
    cooks_as: str = ""
    ready: str = "cooked"
    cut: str = ""
    clashes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    plural: bool = False


class Jobs:
    """The jobs of an ontology's foods. `staples` are the foods that `jobs.toml` itself names."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        entries = read_table(JOBS_FILE)
        try:
            self._jobs = [Job(name, **fields) for name, fields in entries.items() if name != _CATCH_ALLS]
        except TypeError as error:
            raise OntologyError(f"cooking/jobs.toml: {error}; {JOBS_FILE} lists a job's fields") from error
        self._listed = {food: job for job in self._jobs for food in map(ontology.find, job.foods) if food}
        self.staples = tuple(self._listed)
        self._catch_alls = set(map(ontology.find, entries[_CATCH_ALLS]))
        self._found: dict[str, Job] = {}

    def __iter__(self) -> Iterator[Job]:
        return iter(self._jobs)

    def of(self, food: str) -> Job:
        """The job of the nearest listed class; else the one that the food shares with its siblings."""
        if food not in self._found:
            self._found[food] = self._inherited(food) or self._among_siblings(food)
        return self._found[food]

    def _inherited(self, food: str) -> Job | None:
        lineage = (food, *self._ontology.ancestors(food))
        return next((self._listed[name] for name in lineage if name in self._listed), None)

    def _among_siblings(self, food: str) -> Job:
        """This lets a user's own ontology, whose classes are listed nowhere, give swaps too."""
        ontology = self._ontology
        parents = [parent for parent in ontology.ancestors(food)[:1] if parent not in self._catch_alls]
        if not parents or ontology.is_group(food):
            return Job()
        jobs = {job.name: job for job in map(self._inherited, ontology.kinds(parents[0])) if job}
        return next(iter(jobs.values())) if len(jobs) == 1 else Job() if jobs else Job(f"any {parents[0]}")
