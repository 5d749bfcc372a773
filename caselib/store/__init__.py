"""One SQLite file with the imported recipes, the users and their own names for foods."""

from caselib.store.database import StoreError
from caselib.store.names import NameStore
from caselib.store.people import Cooked, Judged, JudgedSwap, Preferences, Profile, Substitution, User, Verdict
from caselib.store.recipes import Entry, Imported, RecipeStore
from caselib.store.users import KeptRecipesError, UserStore
from caselib.store.verdicts import VerdictStore

__all__ = [
    "Cooked",
    "Entry",
    "Imported",
    "Judged",
    "JudgedSwap",
    "KeptRecipesError",
    "Preferences",
    "Profile",
    "Store",
    "StoreError",
    "Substitution",
    "User",
    "Verdict",
]


class Store(RecipeStore, UserStore, VerdictStore, NameStore):
    """The store at a path, by default `store.sqlite` in `SOFTCHEF_HOME`. Making one touches no file.

    Each method that writes is one transaction, and is on the disk when the method returns.
    """
