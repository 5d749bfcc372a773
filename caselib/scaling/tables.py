"""The contents of `caselib/data/scaling.toml`."""

import tomllib
from pathlib import Path

from ontologies.names import stems

_DATA = tomllib.loads((Path(__file__).parents[1] / "data" / "scaling.toml").read_text(encoding="utf-8"))

PORTIONS, BY_THE_PIECE, WHOLES, FLATS, GLASSES = (
    stems(_DATA[name]) for name in ("portions", "by_the_piece", "wholes", "flats", "glasses")
)
WIDEST: dict[str, float] = _DATA["widest"]
SERVINGS: dict[str, list[float]] = _DATA["serving"]
UNSPLIT = tuple(_DATA["unsplit"].split(", "))
