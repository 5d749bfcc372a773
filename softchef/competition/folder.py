"""A run's folder: its answers, summary and manifest, and the journal from which it resumes."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from cbr import QueryError
from ontologies.cache import content_hash
from ontologies.names import plain
from softchef.competition.job import Outcome, Status
from softchef.competition.manifest import Manifest

SUMMARY, MANIFEST, JOURNAL = "summary.csv", "manifest.json", ".unfinished"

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
    """Attributes:
    outcomes: Those so far by their numbers, an interrupted run's included if it had the same manifest.
    """

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self._path, self._manifest = path, manifest
        self._key = content_hash(manifest.text())
        self.outcomes: dict[int, Outcome] = {}
        self._hashes: dict[int, str] = {}
        with self._explained():
            path.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                self._resume()
            self._clear()
            self._save(JOURNAL, "".join(map(self._entry, self.outcomes)).encode())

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

    def _clear(self) -> None:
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
        for path in stale:
            path.unlink()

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


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _cell(value: object) -> object:
    """A spreadsheet would run a title that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = plain(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
