"""One run, from its settings and queries to a finished folder."""

import math
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from caselib.formats import gather_files
from cbr import NoAnswerError, Query, QueryError
from ontologies.cache import content_hash
from softchef.chef import Chef
from softchef.competition.folder import Folder
from softchef.competition.job import Answerer, Batch, Job, Outcome
from softchef.competition.manifest import Item, Manifest, Settings, package_hashes, versions
from softchef.competition.spreading import Results, on_cluster, on_processes
from softchef.users import Cook
from softchef.workers import worker_count

#: An interruption loses at most a batch on each worker.
_BATCH = 10
#: A process takes about as long to start as this many queries take with edited steps, or with neural ones.
_QUERIES_A_PROCESS, _NEURAL_QUERIES_A_PROCESS = 75, 4


class Run:
    """Making one locks the folder until it is closed, and takes up an interrupted run of its own.

    `chef` is one that was made with the settings' library, ontology and rules. The run takes it over.
    """

    def __init__(
        self, chef: Chef, settings: Settings, queries: Sequence[Item], out: Path, overwrite: bool = False
    ) -> None:
        # A misspelt option is one mistake, not one for each query.
        chef.reasoner.constraints(settings.common)
        chef.users.find(settings.common.users)
        names = sorted({*settings.common.users, *(name for item in queries for name in item.query.users)})
        self._chef = chef
        self._job = job = Job(
            settings,
            chef.ontology,
            chef.reasoner.base.library,
            chef.reasoner.rulebook.text,
            {name: _cook(chef, name) for name in names},
            chef.users.recipes(settings.history) if settings.history else None,
        )
        hashes = {
            "rules": content_hash(job.rules),
            "ontology": job.ontology.digest,
            "library": _library_hash(chef, settings.library),
            "users": content_hash(repr((job.users, job.history))),
        }
        self.manifest = Manifest(versions(), package_hashes() | hashes, settings, tuple(queries))
        self._is_neural = (settings.steps or ("neural" if names or settings.history else "")) == "neural"
        self._folder = Folder(out, self.manifest, overwrite)

    def close(self) -> None:
        self._folder.close()

    @property
    def outcomes(self) -> list[Outcome]:
        """Those so far, in the order of the queries."""
        return sorted(self._folder.outcomes.values())

    def answer(self, jobs: int | None = None, scheduler: str | None = None) -> Generator[Outcome, None, None]:
        """Answer the queries that are left, giving each outcome once it is saved. Then finish the folder."""
        left = [each for each in enumerate(self.manifest.queries, 1) if each[0] not in self._folder.outcomes]
        size = 1 if self._is_neural else _BATCH
        batches = [left[at : at + size] for at in range(0, len(left), size)]
        with closing(self._results(batches, jobs, scheduler)) as results:
            for batch in results:
                for outcome, document in batch:
                    self._folder.record(outcome, document)
                    yield outcome
        self.manifest = self._folder.finish()

    def _results(self, batches: Sequence[Batch], jobs: int | None, scheduler: str | None) -> Results:
        if scheduler:
            return on_cluster(self._job, batches, scheduler)
        # What no query changes is worked out and cached once, here, and not by every worker at a time.
        with suppress(NoAnswerError):
            self._chef.reasoner.answers(Query())
        share = _NEURAL_QUERIES_A_PROCESS if self._is_neural else _QUERIES_A_PROCESS
        count = jobs or min(worker_count(), math.ceil(sum(map(len, batches)) / share))
        # Neural steps are written on workers alone, whose one thread makes the text the same for any `jobs`.
        if count > 1 or (self._is_neural and batches):
            return on_processes(self._job, batches, count)
        answerer = Answerer(self._job, self._chef)
        return (answerer.results(batch) for batch in batches)


def _cook(chef: Chef, name: str) -> Cook | str:
    try:
        return chef.users.named(name)
    except QueryError as error:
        return str(error)


def _library_hash(chef: Chef, paths: Sequence[str]) -> str:
    """A library's own digest changes with the spelling of its path. The bundled one is hashed as data."""
    if not paths:
        return chef.store.library(chef.ontology).digest
    files = (file for path in paths for file in gather_files(Path(path)))
    return content_hash(*(file.data for file in files if isinstance(file.data, bytes)))
