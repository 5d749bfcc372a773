"""Batches of queries on worker processes, or on a Dask cluster. Results come in the batches' order."""

import pickle
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from functools import partial

from cbr import QueryError
from ontologies.cache import content_hash
from softchef.competition.job import Answerer, Batch, Job, Result
from softchef.competition.manifest import package_hashes
from softchef.workers import process_pool

Results = Generator[list[Result], None, None]

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60

#: On a worker, the answerer of the latest job, under the job's hash.
_latest: dict[str, Answerer] = {}


class WorkerError(Exception):
    """The workers were lost before the run's end."""


def on_processes(job: Job, batches: Sequence[Batch], count: int) -> Results:
    pool = process_pool(count, partial(_answerer, "", pickle.dumps(job)))
    try:
        yield from pool.map(_local_results, batches)
    except BrokenExecutor as error:
        raise WorkerError(
            "a worker process was ended, perhaps for lack of memory; try fewer --jobs"
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def on_cluster(job: Job, batches: Sequence[Batch], scheduler: str) -> Results:
    """The job travels in a task, not scattered, so Dask can redo whatever a lost worker held."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise QueryError("--scheduler needs Dask; install softchef with its cluster extra") from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise QueryError(f"no Dask scheduler answers at {scheduler} ({error}); check the address") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            packed = pickle.dumps(job)
            key, remote = content_hash(packed), client.submit(bytes, packed, pure=False)
            work = partial(_remote_results, package_hashes(), key)
            futures = [client.submit(work, remote, pickle.dumps(batch), pure=False) for batch in batches]
            for future in futures:
                yield future.result()
        except ImportError as error:
            raise QueryError(f"a Dask worker cannot import {error.name}; install softchef on each") from None
        except (KilledWorker, CancelledError, OSError) as error:
            raise WorkerError(f"the cluster at {scheduler} has no working worker ({error})") from error


def _answerer(key: str, packed: bytes) -> Answerer:
    if (answerer := _latest.get(key)) is None:
        job = pickle.loads(packed)
        answerer = Answerer(job, job.chef())
        _latest.clear()
        _latest[key] = answerer
    return answerer


def _local_results(batch: Batch) -> list[Result]:
    return _latest[""].results(batch)


def _remote_results(hashes: dict[str, str], key: str, job: bytes, batch: bytes) -> list[Result]:
    if hashes != package_hashes():
        raise QueryError("a Dask worker has another version of softchef; install the same one on each")
    return _answerer(key, job).results(pickle.loads(batch))
