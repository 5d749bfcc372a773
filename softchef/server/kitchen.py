"""Where requests are worked on: two queues, each with its own workers, each worker with its own `Chef`.

Neural steps take a hundred times as long as the rest, so they have a queue and a process to themselves.
"""

import asyncio
import logging
import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar

from caselib import Library, Store, StoreError, read_library
from caselib.recipelinker import RecipeLinker
from cbr import NoAnswerError
from ontologies import UnknownFoodError
from softchef.chef import Chef
from softchef.commands.options import make_ontology
from softchef.commands.status import status_of
from softchef.server import limits
from softchef.server.refusals import Refusal
from softchef.users import UnknownUserError
from softchef.workers import process_pool

Output = TypeVar("Output")

_NEURAL_NICENESS = 10
#: The fields of `Query` that the API calls otherwise.
_FIELDS = {"dishes": "dish", "cuisines": "cuisine"}

_log = logging.getLogger("softchef")


@dataclass(frozen=True)
class Setup:
    """What the server was started with. No request can change it, but by storing a recipe.

    Attributes:
        have: The only foods that any answer may use, or None.
        kept: The numbers of the recipes kept or uploaded since the start, which join even a `library`.
    """

    library: tuple[Path, ...] = ()
    ontology: tuple[Path, ...] = ()
    bundled_ontology: bool = True
    rules: str = "default"
    have: tuple[str, ...] | None = None
    kept: tuple[int, ...] = ()

    def chef(self) -> Chef:
        foods = make_ontology(list(self.ontology), not self.bundled_ontology)
        if not self.library:
            return Chef(None, foods, rules=self.rules)
        kept = Library.of(map(RecipeLinker(foods).recipe, Store().drafts(self.kept)))
        return Chef(sum((read_library(path, foods) for path in self.library), kept), foods, rules=self.rules)


class _Station:
    """A process's `Chef`, made again when anyone has changed the stored recipes or names of foods."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._file: object = None
        self._contents: object = None

    def chef(self, setup: Setup) -> Chef:
        store, stamp = Store(), None
        with suppress(OSError):
            stamp = store.path.stat().st_mtime_ns
        with self._lock:
            if (file := (setup, store.path, stamp)) != self._file:
                # Most writes are ratings, which leave the cases as they are.
                recipes = store.drafts(setup.kept) if setup.library else store.entries()
                if (contents := (setup, store.path, store.names(), recipes)) != self._contents:
                    self._chef, self._contents = setup.chef(), contents
                self._file = file
            return self._chef


_station = _Station()


def _work(setup: Setup, task: Callable[..., Output], *arguments: Any) -> Output:
    chef = None
    try:
        chef = _station.chef(setup)
        return task(chef, *arguments)
    except Exception as error:
        if status_of(error) is None:
            raise
        # Trouble with the server's own files is no fault of the client's, and their paths are private.
        if chef is None or (isinstance(error, StoreError) and str(chef.store.path) in str(error)):
            _log.error("%s", error)
            message = "the server cannot use its store or its files; its log says why"
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, message) from None
        if isinstance(error, NoAnswerError):
            raise _no_answer(error, setup) from None
        if isinstance(error, UnknownUserError):
            raise Refusal(HTTPStatus.NOT_FOUND, str(error), user=error.name, nearest=error.nearest) from None
        if isinstance(error, UnknownFoodError):
            raise Refusal(
                HTTPStatus.BAD_REQUEST, str(error), food=error.name, nearest=error.nearest
            ) from None
        raise Refusal(HTTPStatus.BAD_REQUEST, str(error)) from None


def _no_answer(error: NoAnswerError, setup: Setup) -> Refusal:
    # No request can widen the server's own list of foods, so advice to do that is of no use.
    advice = tuple(
        each for each in error.advice if setup.have is None or each.field not in ("missing", "have")
    )
    message = f"no answer: {NoAnswerError(error.cause, advice)}"
    details = [each._asdict() | {"field": _FIELDS.get(each.field, each.field)} for each in advice]
    return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, message, cause=error.cause, advice=details)


def _give_way() -> None:
    """When every core is busy, the quick requests come first."""
    if hasattr(os, "nice"):
        os.nice(_NEURAL_NICENESS)


class Lane:
    """A bounded queue before some workers. With none, one thread of this process does the work."""

    def __init__(
        self, name: str, workers: int, capacity: int, prepare: Callable[[], None] | None = None
    ) -> None:
        self._name, self._workers, self._prepare = name, workers, prepare
        self._places = threading.Semaphore(capacity)
        self._executor = self._new_executor()

    async def run(self, function: Callable[..., Output], *arguments: Any) -> Output:
        if not self._places.acquire(blocking=False):
            message = f"too many {self._name} requests are waiting; try again in a moment"
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, message)
        try:
            future = self._executor.submit(function, *arguments)
        except BrokenExecutor:
            self._executor = self._new_executor()
            future = self._executor.submit(function, *arguments)
        # The place is freed when the work ends, even if its client has stopped waiting.
        future.add_done_callback(lambda _: self._places.release())
        try:
            return await asyncio.wait_for(asyncio.wrap_future(future), limits.ANSWER_SECONDS)
        except TimeoutError:
            message = f"there was no answer in {limits.ANSWER_SECONDS} s; try again"
        except BrokenExecutor:
            message = "a worker process was ended, perhaps for lack of memory; try again"
        _log.error("%s", message)
        raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, message)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    def _new_executor(self) -> Executor:
        return process_pool(self._workers, self._prepare) if self._workers else ThreadPoolExecutor(1)


class Kitchen:
    def __init__(self, setup: Setup, workers: int) -> None:
        self.setup, self._workers = setup, workers
        self.quick = Lane("quick", workers, limits.QUICK_QUEUE)
        self.neural = Lane("neural", min(workers, 1), limits.NEURAL_QUEUE, _give_way)

    async def run(self, task: Callable[..., Output], *arguments: Any, neural: bool = False) -> Output:
        """`task(chef, *arguments)` on a worker. What is the request's fault is raised as a `Refusal`."""
        return await (self.neural if neural else self.quick).run(_work, self.setup, task, *arguments)

    async def warm(self, task: Callable[[Chef], object]) -> None:
        """Start the workers, so that the first requests do not wait for them."""
        await asyncio.gather(*(self.run(task) for _ in range(max(self._workers, 1))))

    def note_stored(self, numbers: Iterable[int]) -> None:
        if self.setup.library:
            self.setup = replace(self.setup, kept=tuple(sorted({*self.setup.kept, *numbers})))

    def close(self) -> None:
        self.quick.close()
        self.neural.close()
