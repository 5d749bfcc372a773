"""The paper's 58 cooking techniques, found as it finds them: by string match."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_NAMES = (
    "bake, barbecue, blanch, blend, boil, braise, brine, broil, caramelize, combine, crock pot, crush, "
    "deglaze, devein, dice, distill, drain, emulsify, ferment, freez, fry, grate, griddle, grill, knead, "
    "leaven, marinate, mash, melt, microwave, parboil, pickle, poach, pour, pressure cook, puree, "
    "refrigerat, roast, saute, scald, scramble, shred, simmer, skillet, slow cook, smoke, smooth, soak, "
    "sous-vide, steam, stew, strain, tenderize, thicken, toast, toss, whip, whisk"
)
TECHNIQUES = tuple(_NAMES.split(", "))


def techniques_in(steps: Sequence[str]) -> NDArray[np.bool_]:
    """For each of `TECHNIQUES`, whether the steps hold it."""
    text = " ".join(steps).lower()
    return np.array([technique in text for technique in TECHNIQUES])
