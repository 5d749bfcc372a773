"""Use the workers of a Dask cluster: map a function over them, or keep an object on each."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, wait
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from psl.errors import PslError, WorkersLostError, needing

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
_LOOK_SECONDS = 1


@contextmanager
def on_cluster(
    scheduler: Any, function: Callable[[Any], Any]
) -> Iterator[Callable[[Iterable[Any]], Iterator[Any]]]:
    """A map of `function` over the workers of a Dask client, or of the scheduler at an address.

    The map submits all its items, and yields their results in order. `function` is sent once. It
    travels inside a task, never scattered, so Dask can redo whatever a lost worker held.

    Raises:
        PslError: Dask is not installed, no scheduler answers, or a worker lacks a module.
        WorkersLostError: There was no worker for a minute, or the workers or the scheduler died.
    """
    with connected(scheduler) as client:
        import cloudpickle

        with _explained():
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            remote = client.submit(bytes, cloudpickle.dumps(function), pure=False)

        def run(items: Iterable[Any]) -> Iterator[Any]:
            with _explained():
                futures = [
                    client.submit(_call, remote, pickle.dumps(item), pure=False, priority=-at)
                    for at, item in enumerate(items)
                ]
                for future in futures:
                    yield _awaited(client, future)

        yield run


class CrewBrokenError(Exception):
    """A worker was lost, and its object with it."""


class Crew:
    """An object of one class on each of at most so many workers. Calls go past the scheduler."""

    def __init__(self, client: Any, kind: type, most: int) -> None:
        with _explained():
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            self._client, self.addresses = client, sorted(client.nthreads())[:most]
        self._futures = [
            client.submit(kind, actor=True, workers=[each], pure=False) for each in self.addresses
        ]

    def __enter__(self) -> "Crew":
        if not self.addresses:
            raise CrewBrokenError
        self._actors = list(map(self._result, self._futures))
        return self

    def __exit__(self, *_: object) -> None:
        self._client.cancel(self._futures)

    def call(self, method: str, arguments: Iterable[tuple[Any, ...] | None]) -> Iterator[Any]:
        """Each worker's result, from its own arguments. One that is given None is left out."""
        try:
            pairs = zip(self._actors, arguments, strict=True)
            calls = [own if own is None else getattr(actor, method)(*own) for actor, own in pairs]
        except (ValueError, RuntimeError):
            self._check()
            raise
        return (call if call is None else self._result(call) for call in calls)

    def _result(self, future: Any) -> Any:
        """Dask may wait long for a lost worker, or for ever, so the workers are counted meanwhile."""
        with _explained():
            while True:
                try:
                    with suppress(TimeoutError):
                        return future.result(timeout=_LOOK_SECONDS)
                except (OSError, CancelledError, RuntimeError):
                    raise CrewBrokenError from None
                self._check()

    def _check(self) -> None:
        if not self._client.nthreads().keys() >= set(self.addresses):
            raise CrewBrokenError


def _awaited(client: Any, future: Any) -> Any:
    """A scheduler with no worker left keeps its tasks for ever, in case one comes."""
    import asyncio

    # The fetch is watched too, as a result that is ready can be lost with its worker.
    fetch = asyncio.run_coroutine_threadsafe(
        client.gather(future, asynchronous=True), client.loop.asyncio_loop
    )
    try:
        while not wait([fetch], timeout=_LOOK_SECONDS).done:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        return fetch.result()
    finally:
        fetch.cancel()


def connected(scheduler: Any) -> Any:
    with needing("A scheduler"):
        from distributed import Client
    if isinstance(scheduler, Client):
        return nullcontext(scheduler)
    if not isinstance(scheduler, str) or not scheduler:
        raise PslError(f"{scheduler!r} is not a scheduler.", "Give a Dask client, or an address.")
    try:
        return Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PslError(f"No Dask scheduler answers at {scheduler}: {error}", "Check the address.") from None


@contextmanager
def _explained() -> Iterator[None]:
    from distributed import KilledWorker

    try:
        yield
    except ImportError as error:
        raise PslError(f"A Dask worker cannot import {error.name}.", "Install it on each worker.") from None
    except (KilledWorker, CancelledError, OSError) as error:
        remedy = "Start workers, or give them more memory."
        raise WorkersLostError(f"The cluster has no working worker: {error}", remedy) from error


def _call(function: bytes, item: bytes) -> Any:
    return pickle.loads(function)(pickle.loads(item))
