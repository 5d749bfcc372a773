"""Answering a run's queries, in this process or in one that has none of its files."""

import copyreg
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from caselib import Library, Recipe, Store, parse_xml
from caselib.shelf import Shelf
from cbr import Answer, QueryError, to_xml
from ontologies import Ontology
from softchef.chef import Chef
from softchef.commands.status import BAD_INPUT, NO_ANSWER, status_of
from softchef.competition.manifest import Item, Settings
from softchef.mixology import limited
from softchef.users import Cook, Users

SCHEMA = Path(__file__).parent / "data" / "answer.xsd"

#: Queries with their numbers, from 1.
Batch = Sequence[tuple[int, Item]]

copyreg.pickle(Shelf, lambda shelf: (Shelf, (shelf.arrays, shelf.digest)))


class Status(StrEnum):
    """Gravest first. An error is softchef's own fault."""

    ERROR = "error"
    BAD_INPUT = "bad input"
    NO_ANSWER = "no answer"
    ANSWERED = "answered"


class Outcome(NamedTuple):
    """A row of the summary."""

    number: int
    status: Status
    query: str
    case: str = ""
    changes: int | None = None
    adaptation: str = ""
    steps: str = ""
    milliseconds: float = 0.0
    message: str = ""


#: With the answer's XML, which is empty if there is no answer.
Result = tuple[Outcome, bytes]


@dataclass(frozen=True)
class Job:
    """All that a worker needs, as it was when the run began: `rules` is their text."""

    settings: Settings
    ontology: Ontology
    library: Library
    rules: str
    #: Each user who is named, or why the name is refused.
    users: Mapping[str, Cook | str]
    history: tuple[Recipe, ...] | None

    def chef(self) -> Chef:
        with tempfile.TemporaryDirectory() as folder:
            rules = Path(folder, "rules.psl")
            rules.write_bytes(self.rules.encode())
            return Chef(self.library, self.ontology, rules=rules)


class _Snapshot(Users):
    """Users as they were when the run began, so that a rating given meanwhile changes no answer."""

    def __init__(self, job: Job) -> None:
        super().__init__(Store(), job.ontology)
        self._cooks = job.users

    def named(self, name: str) -> Cook:
        if isinstance(cook := self._cooks[name], str):
            raise QueryError(cook)
        return cook


class Answerer:
    """It takes the chef over, and threads may share it."""

    def __init__(self, job: Job, chef: Chef) -> None:
        self._job, self._chef = job, chef
        chef.users = _Snapshot(job)

    def results(self, batch: Batch) -> list[Result]:
        schema = etree.XMLSchema(parse_xml(SCHEMA.read_bytes()))
        return [self._result(number, item, schema) for number, item in batch]

    def _result(self, number: int, item: Item, schema: etree.XMLSchema) -> Result:
        start, document = time.perf_counter(), b""
        outcome = Outcome(number, Status.ANSWERED, str(item.query))
        try:
            answer = self._answer(item)
            written = to_xml(answer).encode(errors="replace")
            schema.assertValid(etree.fromstring(written))
        except Exception as error:
            known = {BAD_INPUT: Status.BAD_INPUT, NO_ANSWER: Status.NO_ANSWER}.get(status_of(error) or 0)
            message = str(error) if known else f"{type(error).__name__}: {error}"
            outcome = outcome._replace(status=known or Status.ERROR, message=message)
        else:
            document = written
            outcome = outcome._replace(
                case=answer.case.title,
                changes=len(answer.changes),
                adaptation=answer.adaptation,
                steps=answer.mode,
                message=answer.reason,
            )
        return outcome._replace(milliseconds=round(1000 * (time.perf_counter() - start), 1)), document

    def _answer(self, item: Item) -> Answer:
        if item.problem:
            raise QueryError(item.problem)
        settings, common = self._job.settings, self._job.settings.common
        # With a list of foods for the whole run, it is the run alone that says how many more may be bought.
        query = item.query.joined(common if common.have is None else replace(common, have=None, missing=0))
        return self._chef.ask(
            limited(query, common.have, self._chef.reasoner, common.missing),
            history=self._job.history,
            pantry=settings.pantry,
            steps=settings.steps,
            seed=settings.seed,
        )
