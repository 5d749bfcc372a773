"""What is known of a user: what they may eat, have and like, and what they have cooked and judged."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from caselib.draft import Draft
from caselib.recipe import Recipe

LISTS = ("diets", "pantry", "likes", "dislikes")


class Substitution(NamedTuple):
    old: str
    new: str
    both_ways: bool = False


class Cooked(NamedTuple):
    """A recipe of a user's history, with its 1 to 5 stars if it was rated, and its case if it had one."""

    recipe: Recipe | Draft
    stars: int | None = None
    case_title: str = ""


class JudgedSwap(NamedTuple):
    old: str
    new: str
    is_good: bool


class Verdict(NamedTuple):
    """What a user said of an answer that came from this case. A rejection with no swaps is of the case.

    Attributes:
        kept: The number of the recipe that it kept as a case, if it kept one.
    """

    action: Literal["accept", "correct", "reject"]
    case_id: str
    case_title: str
    note: str
    swaps: tuple[JudgedSwap, ...] = ()
    number: int = 0
    kept: int | None = None
    kept_title: str = ""


class Judged(NamedTuple):
    """A verdict with the recipes that its numbers stand for, as another store needs it.

    Attributes:
        recipe: What was cooked, if anything was.
        source: Where that came from, if the verdict kept it and it is still in the library.
        case: Its case, if that is an imported or kept recipe.
        earlier_stars: What the history had of the recipe before: None for nothing, 0 for no rating.
    """

    verdict: Verdict
    recipe: Draft | None = None
    source: str = ""
    case: Draft | None = None
    earlier_stars: int | None = None


@dataclass(frozen=True, kw_only=True)
class Preferences:
    """Diets by their names in `ontologies.DIETS`, and foods by the ontology's."""

    diets: tuple[str, ...] = ()
    pantry: tuple[str, ...] = ()
    likes: tuple[str, ...] = ()
    dislikes: tuple[str, ...] = ()
    substitutions: tuple[Substitution, ...] = ()


@dataclass(frozen=True, kw_only=True)
class User(Preferences):
    """`history` has every recipe that was cooked or rated, newest last; `ratings` has each dish's latest."""

    name: str
    history: tuple[Recipe, ...] = ()
    ratings: tuple[tuple[Recipe, int], ...] = ()
    verdicts: tuple[Verdict, ...] = ()


class Profile(NamedTuple):
    """All that is stored of a user, with the history's recipes as they came."""

    name: str
    preferences: Preferences = Preferences()
    history: tuple[Cooked, ...] = ()
    verdicts: tuple[Judged, ...] = ()
