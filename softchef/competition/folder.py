"""A run's folder: its answers, summary and manifest, and the journal from which it resumes."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from cbr import QueryError
from ontologies.cache import content_hash
from ontologies.names import plain
from softchef.competition.job import Outcome, Status
from softchef.competition.manifest import Manifest, read_manifest

SUMMARY, MANIFEST, JOURNAL, LOCK = "summary.csv", "manifest.json", ".unfinished", ".lock"

_ANSWER = re.compile(r"\d{4,}\.xml")
#: What the start of each kind of file holds if a run wrote it.
_MARKS = {
    ".xml": b"<system>softchef</system>",
    ".csv": b"number,status,query,",
    ".json": b'"system": "softchef"',
}
_START_BYTES = 4096


def answer_name(number: int) -> str:
    return f"{number:04}.xml"


class Folder:
    """It is locked until it is closed. Another run's answers in it are refused, or with `overwrite` deleted.

    Attributes:
        outcomes: Those so far by their numbers, an interrupted run's included if it had the same manifest.
    """

    def __init__(self, path: Path, manifest: Manifest, overwrite: bool = False) -> None:
        self._path, self._manifest = path, manifest
        self._key = content_hash(manifest.text())
        self.outcomes: dict[int, Outcome] = {}
        self._hashes: dict[int, str] = {}
        with self._explained(), ExitStack() as locked:
            path.mkdir(parents=True, exist_ok=True)
            locked.enter_context(_lock(path))
            with suppress(FileNotFoundError):
                self._resume()
            stale = self._stale()
            if not overwrite:
                self._require_own([file for file in stale if file.suffix == ".xml"])
            for file in stale:
                file.unlink()
            # The first line says whose folder this is, even before any query is answered.
            lines = [json.dumps([self._key]) + "\n", *map(self._entry, self.outcomes)]
            self._save(JOURNAL, "".join(lines).encode())
            self.close = locked.pop_all().close

    def record(self, outcome: Outcome, document: bytes) -> None:
        self.outcomes[outcome.number] = outcome
        with self._explained():
            if document:
                self._hashes[outcome.number] = _sha256(document)
                self._save(answer_name(outcome.number), document)
            with (self._path / JOURNAL).open("a", encoding="ascii") as journal:
                journal.write(self._entry(outcome.number))

    def finish(self) -> Manifest:
        """Write the summary and the manifest, which only a whole run has."""
        table = io.StringIO()
        rows = (map(_cell, outcome) for _, outcome in sorted(self.outcomes.items()))
        csv.writer(table, lineterminator="\n").writerows([Outcome._fields, *rows])
        answers = {answer_name(number): digest for number, digest in sorted(self._hashes.items())}
        manifest = replace(self._manifest, answers=answers)
        with self._explained():
            self._save(SUMMARY, table.getvalue().encode())
            self._save(MANIFEST, manifest.text().encode())
            (self._path / JOURNAL).unlink(missing_ok=True)
        return manifest

    def _entry(self, number: int) -> str:
        return json.dumps([self._key, self._hashes.get(number), *self.outcomes[number]]) + "\n"

    def _resume(self) -> None:
        """Trust only a whole line of this very run, and only if its answer is still as it was written."""
        for line in (self._path / JOURNAL).read_bytes().splitlines():
            with suppress(ValueError, TypeError, FileNotFoundError):
                key, digest, number, status, *details = json.loads(line)
                if key != self._key or status == Status.ERROR:
                    continue
                outcome = Outcome(number, Status(status), *details)
                if digest:
                    if _sha256((self._path / answer_name(number)).read_bytes()) != digest:
                        continue
                    self._hashes[number] = digest
                self.outcomes[number] = outcome

    def _require_own(self, answers: list[Path]) -> None:
        """Answers may go if they are this run's own: it was interrupted, or it ended and none was edited."""
        with suppress(FileNotFoundError):
            if (self._path / JOURNAL).read_bytes().startswith(f'["{self._key}"'.encode()):
                return
        with suppress(QueryError):
            earlier = read_manifest(self._path / MANIFEST)
            if content_hash(replace(earlier, answers={}).text()) == self._key:
                answers = [
                    file for file in answers if earlier.answers.get(file.name) != _sha256(file.read_bytes())
                ]
        if answers:
            raise QueryError(
                f"{self._path} holds answers that this run did not write, such as {answers[0].name}; "
                "give another --out, or --overwrite to delete them"
            )

    def _stale(self) -> list[Path]:
        """Another run's answers would pass for this one's. A file that no run wrote is never touched."""
        ours = {SUMMARY, MANIFEST, *map(answer_name, range(1, len(self._manifest.queries) + 1))}
        resumed, stale = set(map(answer_name, self._hashes)), []
        for path in sorted(self._path.iterdir()):
            if path.name in resumed or not (path.name in ours or _ANSWER.fullmatch(path.name)):
                continue
            with path.open("rb") as file:
                start = file.read(_START_BYTES)
            # A power cut can leave a file empty.
            if not start or _MARKS[path.suffix] in start:
                stale.append(path)
            elif path.name in ours:
                raise QueryError(f"{path} is in the way, and no run wrote it; move it, or give another --out")
        return stale

    def _save(self, name: str, data: bytes) -> None:
        """An interruption leaves no half-written file."""
        draft = self._path / ".draft"
        draft.write_bytes(data)
        draft.replace(self._path / name)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            place = error.filename or self._path
            raise QueryError(f"{place}: {error.strerror}; give --out a folder that can be written") from error


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, so a killed run does not block the next."""
    try:
        held = FileLock(folder / LOCK, thread_local=False).acquire(blocking=False)
    except Timeout:
        raise QueryError(f"another run is writing to {folder}; wait for it, or give another --out") from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):
                (folder / LOCK).unlink()


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _cell(value: object) -> object:
    """A spreadsheet would run a title that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = plain(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
