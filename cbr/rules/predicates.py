"""The predicates that softchef supplies to a rule file, and those that it reads back.

A fact says what is so, never how good it is: weighing is the rules' work. docs/rules.md gives the meanings.
"""

from enum import IntEnum
from typing import NamedTuple

#: In `Change(R, New, Old)`, the `New` of a removal and the `Old` of an addition.
NOTHING = "nothing"


class Stage(IntEnum):
    """What a predicate depends on, and so when it is solved."""

    FIXED = 0
    PAIRS = 1
    QUERY = 2
    PLAN = 3
    AMOUNTS = 4
    SUBSTITUTES = 5
    ROLES = 6

    def sees(self, other: "Stage") -> bool:
        """Whether this stage's rules may name the other's predicates."""
        if self in (Stage.AMOUNTS, Stage.ROLES):
            return other is self
        if self is Stage.SUBSTITUTES:
            return other in (self, Stage.FIXED, Stage.PAIRS)
        return other <= self


class Predicate(NamedTuple):
    name: str
    arity: int
    stage: Stage


def _table(**stages: str) -> dict[str, Predicate]:
    entries = ((stage, *entry.split("/")) for stage, listed in stages.items() for entry in listed.split())
    return {name.upper(): Predicate(name, int(arity), Stage[stage]) for stage, name, arity in entries}


#: By upper-case name, as the engine spells predicates.
SUPPLIED = _table(
    FIXED="""IngGeneralizes/2 Job/2 StandsIn/2 Clashes/3 Squeezes/2 Staple/1 Addable/2 Meatless/1 InGroup/2
        HealthyFood/1 CheapFood/1 Stocked/1 Paired/2 TastesLike/2 UsedLike/2 NamedLike/2
        Case/1 Kind/2 IngInRecipe/2 Holds/2 AlsoNames/2 InTitle/2 Share/2 Minor/2 Dispensable/2
        Ordinary/2 Sweet/1 Flawed/1 Component/1 Slight/1 Trait/2""",
    PAIRS="Replaced/1 Listed/2",
    QUERY="""MustContain/1 MustNotContain/1 Available/1 Barred/1 Fits/1 MakesWay/2 Unusual/1
        UnusualKind/1 Prefers/1 Cook/1 Likes/1 Dislikes/1 Familiar/1 Kept/1 Unstocked/1
        HasPlace/2 Favourite/1 Unused/1 OnlyMentions/1 Variation/1 OfCuisine/1
        CuisineInDoubt/1 CalledAsWanted/1""",
    PLAN="""Shortlisted/1 Lacks/2 MustGo/2 Meets/2 ToBuy/1 Spare/1 Upsets/3 Precooked/3 Works/3 Untried/3
        Foreign/3 Belongs/3 Customary/3 Alters/3 Repeats/3 Exacting/3 Strained/3 Unbalanced/1""",
    ROLES="Sort/2 Says/2 Dish/2 Has/2 Beside/2 Cooked/1 Bulk/1 OverFlour/1",
    SUBSTITUTES="""Asked/1 Means/2 Sibling/2 Akin/2 SharesWord/2 Known/3 KnownFoods/2 OftenChosen/1
        Common/1 Plain/1 InContext/1""",
)

#: The inferred predicates that softchef reads, each with the earliest stage at which it can be solved.
RESULTS = _table(
    PAIRS="Swap/2",
    QUERY="Prospect/1 RecommendTarget/1",
    PLAN="Change/3",
    ROLES="Role/2",
    AMOUNTS="Amount/1 Level/1 Size/1",
    SUBSTITUTES="Substitute/2",
)
