"""One SQLite file with the imported recipes, the users and their own names for foods."""

from caselib.store.database import StoreError
from caselib.store.names import NameStore
from caselib.store.recipes import Entry, Imported, RecipeStore
from caselib.store.users import Cooked, Preferences, Profile, Substitution, User, UserStore

__all__ = [
    "Cooked",
    "Entry",
    "Imported",
    "Preferences",
    "Profile",
    "Store",
    "StoreError",
    "Substitution",
    "User",
]


class Store(RecipeStore, UserStore, NameStore):
    """The store at a path, by default `store.sqlite` in `SOFTCHEF_HOME`. Making one touches no file.

    Each method that writes is one transaction, and is on the disk when the method returns.
    """
