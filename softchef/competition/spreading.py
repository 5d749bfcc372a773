"""Batches of queries on worker processes, or on a Dask cluster. Results come in the batches' order."""

import pickle
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial

import psl
from cbr import QueryError
from ontologies.cache import content_hash
from softchef.competition.job import Answerer, Batch, Job, Result
from softchef.competition.manifest import package_hashes
from softchef.workers import process_pool

Results = Generator[list[Result], None, None]

#: On a worker, the answerer of the latest job, under the job's hash.
_latest: dict[str, Answerer] = {}


def on_processes(job: Job, batches: Sequence[Batch], count: int) -> Results:
    pool = process_pool(count, partial(_answerer, "", pickle.dumps(job)))
    try:
        yield from pool.map(_local_results, batches)
    except BrokenExecutor as error:
        lost = "A worker process was ended, perhaps for lack of memory."
        raise psl.WorkersLostError(lost, "Try fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def on_cluster(job: Job, batches: Sequence[Batch], scheduler: str) -> Results:
    packed = pickle.dumps(job)
    work = partial(_remote_results, package_hashes(), content_hash(packed), packed)
    with psl.on_cluster(scheduler, work) as run:
        yield from run(batches)


def _answerer(key: str, packed: bytes) -> Answerer:
    if (answerer := _latest.get(key)) is None:
        job = pickle.loads(packed)
        answerer = Answerer(job, job.chef())
        _latest.clear()
        _latest[key] = answerer
    return answerer


def _local_results(batch: Batch) -> list[Result]:
    return _latest[""].results(batch)


def _remote_results(hashes: dict[str, str], key: str, job: bytes, batch: Batch) -> list[Result]:
    if hashes != package_hashes():
        raise QueryError("a Dask worker has another version of softchef; install the same one on each")
    return _answerer(key, job).results(batch)
