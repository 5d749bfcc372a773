"""Competition runs: many queries, a validated `cccAnswer` for each, a summary and a manifest."""

from softchef.competition.job import Outcome, Status
from softchef.competition.manifest import Item, Manifest, Settings, items_of, read_manifest
from softchef.competition.run import Run

__all__ = [
    "Item",
    "Manifest",
    "Outcome",
    "Run",
    "Settings",
    "Status",
    "items_of",
    "read_manifest",
]
