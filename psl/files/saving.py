"""Write a model as a config and its data files."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from psl.errors import DataError
from psl.facts.batch import Batch, merged
from psl.facts.database import text_columns
from psl.files.neural import RATE, STATE
from psl.files.text import write_bytes, write_text
from psl.model import Model
from psl.predicate import Predicate

_TYPE_NAMES = {str: "UniqueStringID", int: "UniqueIntID", float: "Double"}
#: What the reader of data files would trim from a field, or take for the end of one.
_UNSAFE = re.compile(r"\A(?:[\s\x00-\x20\u200b\ufeff]|\Z)|[\s\x00-\x20\u200b\ufeff]\Z|[\t\n\r\0]")
_OWN_FILE = re.compile(r"\w+\.\w+\.[0-9a-f]{12}\.(txt|safetensors)")


def save(model: Model, path: Path, with_facts: bool) -> None:
    """Data files are named by their content and the config is written last, so a failure loses nothing."""
    if path.suffix.lower() != ".json":
        raise DataError(f"{path} does not end in .json.", "A model is saved as a JSON config.")
    saver = _Saver(path.with_name(f"{path.stem}-data"), with_facts)
    config = {
        "options": {"pam.throw": not model.drop_unlisted},
        "rules": list(map(str, model.rules)),
        "predicates": {
            f"{each.name}/{each.schema.arity}": saver.declaration(each) for each in model.predicates.values()
        },
    }
    write_text(path, [json.dumps(config, indent=2, ensure_ascii=False), "\n"])
    for file in saver.folder.glob("*"):
        if _OWN_FILE.fullmatch(file.name) and file not in saver.written:
            file.unlink()


class _Saver:
    def __init__(self, folder: Path, with_facts: bool) -> None:
        self.folder, self._with_facts, self.written = folder, with_facts, set[Path]()

    def declaration(self, predicate: Predicate) -> dict[str, Any]:
        schema, network, facts = predicate.schema, predicate.network, predicate.facts
        options: dict[str, Any] = {"integer": schema.integer, "columns": list(schema.columns)}
        entry: dict[str, Any] = {
            "types": self._types(predicate),
            "force-open": schema.open,
            "derive": schema.derive,
            "function": schema.function and "given by the caller",
        }
        partitions = {
            "observations": [batch for batch in facts if batch.role == "observed"],
            "targets": [batch for batch in facts if batch.role != "observed"],
            "truth": predicate.truths,
        }
        if self._with_facts:
            entry |= {name: self._sources(predicate, name, batches) for name, batches in partitions.items()}
            if network:
                entry["type"] = "DeepPredicate"
                options |= {
                    RATE: network.rate,
                    STATE: self._file(schema.key, "state", "safetensors", network.stored()),
                }
        entry["options"] = {key: value for key, value in options.items() if value}
        return {key: value for key, value in entry.items() if value}

    def _types(self, predicate: Predicate) -> list[str]:
        """An argument with no declared type gets that of its constants, so that numbers stay numbers."""
        schema, symbols = predicate.schema, predicate.symbols
        batches, names = predicate.facts + predicate.truths, []
        as_text = text_columns(schema, predicate.facts)
        for at, declared in enumerate(schema.types):
            kinds = {
                type(constant)
                for batch in batches
                for constant in symbols.decode(batch.table.arguments[:, at], as_text[at])
            }
            if declared is None and kinds and self._with_facts:
                declared = int if kinds == {int} else float if kinds <= {int, float} else str
            names.append(_TYPE_NAMES[declared] if declared else "Any")
        return names if set(names) != {"Any"} else []

    def _sources(self, predicate: Predicate, partition: str, batches: list[Batch]) -> list[Any]:
        """A data file; or rows in the config itself, if a file could not hold some constant."""
        table, symbols = merged(predicate.schema, predicate.symbols, batches), predicate.symbols
        columns = [symbols.decode(column, as_text=True) for column in table.arguments.T]
        rows = list(zip(*columns, map(repr, table.values.tolist()), strict=True))
        if not rows or any(map(_UNSAFE.search, set().union(*columns))):
            return rows
        text = "".join("\t".join(row) + "\n" for row in rows)
        return [self._file(predicate.schema.key, partition, "txt", text.encode())]

    def _file(self, key: str, partition: str, suffix: str, content: bytes) -> str:
        path = self.folder / f"{key}.{partition}.{hashlib.sha256(content).hexdigest()[:12]}.{suffix}"
        write_bytes(path, [content])
        self.written.add(path)
        return f"{self.folder.name}/{path.name}"
