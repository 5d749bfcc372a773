"""The numbers that adaptation needs of a food."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Properties:
    """Typical values; None where no source knows.

    Attributes:
        abv: Alcohol, in per cent by volume.
        sugar, acid, protein, fat, carbohydrate, fiber, sodium: Grams in 100 g.
        energy: Kilocalories in 100 g.
        density: Grams in a millilitre, as it is poured or spooned.
        piece: Grams in one piece, or in one slice of what is sold sliced; of a juice, one fruit's.
        juice: Millilitres of juice from one piece.
        healthy, cheap: Rough scores from 0 to 1.
    """

    abv: float | None = None
    sugar: float | None = None
    acid: float | None = None
    density: float | None = None
    piece: float | None = None
    juice: float | None = None
    healthy: float | None = None
    cheap: float | None = None
    energy: float | None = None
    protein: float | None = None
    fat: float | None = None
    carbohydrate: float | None = None
    fiber: float | None = None
    sodium: float | None = None


#: The largest value that each property can have; the least is 0.
LIMITS = {field.name: 100.0 for field in fields(Properties)}
LIMITS |= {"healthy": 1, "cheap": 1, "density": 25, "energy": 1000, "piece": 1e6, "juice": 1e6}

MILLILITRES = {"cup": 236.6, "c": 236.6, "tbsp": 14.8, "tblsp": 14.8, "tablespoon": 14.8, "tsp": 4.93}
MILLILITRES |= {"fl oz": 29.6}

#: The amounts in 100 g at which a nutrient counts fully against a food's health score.
_TOO_MUCH = {"energy": 600, "sugar": 45, "fat": 35, "sodium": 1.2}


def inherited(lineage: Sequence[dict[str, float]]) -> Properties:
    """Each property's first value along a lineage. Nutrients give a health score where none is stated."""
    values = dict(ChainMap(*lineage))
    excess = [min(1.0, values[name] / most) for name, most in _TOO_MUCH.items() if name in values]
    if excess:
        values.setdefault("healthy", round(1 - (max(excess) + sum(excess) / len(excess)) / 2, 2))
    return Properties(**values)
