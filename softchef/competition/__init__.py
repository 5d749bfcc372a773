"""Competition runs: many queries, a validated `cccAnswer` for each, a summary and a manifest."""

from softchef.competition.job import Outcome, Status
from softchef.competition.manifest import Item, Manifest, Settings, items_of, read_manifest
from softchef.competition.run import Run
from softchef.competition.spreading import WorkerError

__all__ = [
    "Item",
    "Manifest",
    "Outcome",
    "Run",
    "Settings",
    "Status",
    "WorkerError",
    "items_of",
    "read_manifest",
]
