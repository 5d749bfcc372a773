"""What steps do to one sort of food and to no other: nobody peels tofu or squeezes a banana."""

import re

from cbr.cases.base import Case

_FRUIT = "citrus|cucumber|fruit|vegetable|tomato|avocado|onion|garlic|ginger"
#: For each technique, a pattern for the jobs whose foods take it.
_TAKEN_BY = {
    "peel|pare": f"{_FRUIT}|shellfish|egg",
    "squeeze|juice|zest": "citrus",
    "pit|stone|core|hull|seed|deseed": "fruit|berry|avocado|tomato|chili|olive|cucumber|crisp vegetable",
    "devein|shuck|shell": "shellfish|egg",
    "crack|separate|hard-boil": "egg",
    "split": "split bread|flatbread|sausage",
    "melt": "butter|chocolate|cheese|candy|sugar|jam",
    "cream": "butter|sugar|spreading cheese",
    "whip": "cream|egg|foam|butter|topping",
    "grate": f"{_FRUIT}|cheese|chocolate|spice",
    "bone|debone|skin|carve|fillet": "poultry|meat|fish",
    "chop|slice|dice|mince|cut": "^(?!.*(?:juice|syrup|sauce|dressing|oil|spice|spread|yogurt|vinegar))",
}
_CLAUSE_START = r"(?:^|[.,;] |\b(?:and|then|\w+ly) )"
_APPLIED = {
    re.compile(
        rf"{_CLAUSE_START}(?:{verbs})(?: and \w+)? (?:the |an? |\d+ )?(?:(?!and )\w+ )?$", re.IGNORECASE
    ): re.compile(jobs)
    for verbs, jobs in _TAKEN_BY.items()
}


def takes_the_steps(case: Case, old: str, new: str) -> bool:
    """Whether all that the steps do to the old food can be done to a new one with another job."""
    leads = [
        step.text[: reference.mention.start]
        for step in case.reading.steps
        for reference in step.foods
        if old in reference.listed
    ]
    job = case.job(new)
    # Elsewhere water is for boiling and rinsing, and is thrown away.
    if case.job(old) == "water" and case.kind not in ("soup", "main", "drink"):
        return False
    return all(jobs.search(job) for applied, jobs in _APPLIED.items() if any(map(applied.search, leads)))
