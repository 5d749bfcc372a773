"""Users: what they may eat, what they have and like, and what they have cooked and rated."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal, NamedTuple

from caselib.draft import Draft, draft_of, plain
from caselib.recipe import Recipe
from caselib.recipelinker import RecipeLinker
from caselib.store.database import Database, StoreError
from caselib.store.rows import COLUMNS, draft_in, drop_unused, insert, key_of, row_of
from ontologies import Ontology

MAX_NAME_LENGTH = 100

LISTS = ("diets", "pantry", "likes", "dislikes")


class Substitution(NamedTuple):
    old: str
    new: str
    both_ways: bool = False


class Cooked(NamedTuple):
    """A recipe of a user's history, with its 1 to 5 stars if it was rated."""

    recipe: Recipe | Draft
    stars: int | None = None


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
    """`history` has every recipe that was cooked or rated, newest last; `ratings` has those with stars."""

    name: str
    history: tuple[Recipe, ...] = ()
    ratings: tuple[tuple[Recipe, int], ...] = ()
    verdicts: tuple[Verdict, ...] = ()


class Profile(NamedTuple):
    """All that is stored of a user, with the history's recipes as they came."""

    name: str
    preferences: Preferences = Preferences()
    history: tuple[Cooked, ...] = ()


class UserStore(Database):
    """Users' names are matched in any letter case."""

    def users(self) -> list[str]:
        with self.reading() as connection:
            return [name for (name,) in connection.execute("SELECT name FROM users ORDER BY name_key")]

    def user(self, name: str, ontology: Ontology | None = None) -> User | None:
        """The user, with the history linked to the ontology; None if there is no such user."""
        if (profile := self.profile(name)) is None:
            return None
        linker = RecipeLinker(ontology)
        history = [(linker.recipe(draft_of(recipe)), stars) for recipe, stars in profile.history]
        with self.reading() as connection:
            verdicts = verdicts_of(connection, known_user(connection, name))
        return User(
            verdicts=verdicts,
            name=profile.name,
            history=tuple(recipe for recipe, _ in history),
            ratings=tuple((recipe, stars) for recipe, stars in history if stars),
            **vars(profile.preferences),
        )

    def profile(self, name: str) -> Profile | None:
        with self.reading() as connection:
            found = connection.execute(
                "SELECT id, name FROM users WHERE name_key = ?", [key_of(name)]
            ).fetchone()
            if found is None:
                return None
            number, name = found
            listed, swaps, history = (
                connection.execute(query, [number]).fetchall()
                for query in (
                    "SELECT list, name FROM preferences WHERE user_id = ? ORDER BY id",
                    "SELECT old, new, both_ways FROM substitutions WHERE user_id = ? ORDER BY id",
                    f"SELECT stars, {COLUMNS} FROM history JOIN recipes ON recipes.id = recipe_id "
                    "WHERE user_id = ? ORDER BY history.id",
                )
            )
        preferences = Preferences(
            **{wanted: tuple(name for each, name in listed if each == wanted) for wanted in LISTS},
            substitutions=tuple(Substitution(old, new, bool(both_ways)) for old, new, both_ways in swaps),
        )
        return Profile(name, preferences, tuple(Cooked(draft_in(*row), stars) for stars, *row in history))

    def add_profiles(self, *profiles: Profile) -> None:
        """Add to what is stored of each user, making the user if need be. All of it is stored, or none."""
        with self.writing() as connection:
            for name, preferences, history in profiles:
                user = made_user(connection, name)
                connection.executemany(
                    "INSERT OR IGNORE INTO preferences (user_id, list, name) VALUES (?, ?, ?)",
                    _listed(user, preferences),
                )
                connection.executemany(
                    "REPLACE INTO substitutions (user_id, old, new, both_ways) VALUES (?, ?, ?, ?)",
                    [(user, plain(old), plain(new), both) for old, new, both in preferences.substitutions],
                )
                for cooked in history:
                    record(connection, user, cooked)

    def rate(self, name: str, recipe: Recipe | Draft, stars: int) -> None:
        """Put the recipe last in the user's history, with these stars in place of any earlier ones."""
        self.add_profiles(Profile(name, history=(Cooked(recipe, stars),)))

    def remove_preferences(self, name: str, preferences: Preferences) -> None:
        """Take these off the user's lists. If one is not on its list, nothing is changed."""
        with self.writing() as connection:
            user = known_user(connection, name)
            for row in _listed(user, preferences):
                statement = "DELETE FROM preferences WHERE user_id = ? AND list = ? AND name = ?"
                if not connection.execute(statement, row).rowcount:
                    raise StoreError(f"{row[2]!r} is not in the {row[1]} of {name!r}; see softchef user show")
            for old, new, _ in preferences.substitutions:
                statement = (
                    "DELETE FROM substitutions WHERE user_id = :user "
                    "AND ((old, new) = (:old, :new) OR (both_ways AND (new, old) = (:old, :new)))"
                )
                if not connection.execute(statement, {"user": user, "old": old, "new": new}).rowcount:
                    raise StoreError(f"{name!r} does not swap {old!r} for {new!r}; see softchef user show")

    def forget(self, name: str, numbers: Iterable[int]) -> None:
        """Take recipes, with their ratings, out of the user's history."""
        with self.writing() as connection:
            user = known_user(connection, name)
            statement = "DELETE FROM history WHERE user_id = ? AND recipe_id = ?"
            connection.executemany(statement, [(user, number) for number in numbers])
            drop_unused(connection)

    def delete_user(self, name: str) -> None:
        """Remove the user and all that is stored of them. Imported recipes stay."""
        with self.writing() as connection:
            connection.execute("DELETE FROM users WHERE id = ?", [known_user(connection, name)])
            drop_unused(connection)


def verdicts_of(connection: Connection, user: int) -> tuple[Verdict, ...]:
    swaps = defaultdict(list)
    query = "SELECT s.* FROM verdict_swaps AS s JOIN verdicts ON id = verdict_id WHERE user_id = ?"
    for number, old, new, is_good in connection.execute(query, [user]):
        swaps[number].append(JudgedSwap(old, new, bool(is_good)))
    query = """SELECT action, case_id, case_title, note, verdicts.id, recipes.id, title FROM verdicts
        LEFT JOIN recipes ON recipes.id = recipe_id AND is_kept WHERE user_id = ? ORDER BY verdicts.id"""
    return tuple(
        Verdict(action, case_id, case_title, note, tuple(swaps[number]), number, kept, title or "")
        for action, case_id, case_title, note, number, kept, title in connection.execute(query, [user])
    )


def unknown_user(name: str) -> StoreError:
    return StoreError(f"there is no user {name!r}; softchef user list gives the names")


def known_user(connection: Connection, name: str) -> int:
    found = connection.execute("SELECT id FROM users WHERE name_key = ?", [key_of(name)]).fetchone()
    if found is None:
        raise unknown_user(name)
    return int(found[0])


def made_user(connection: Connection, name: str) -> int:
    name = plain(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise StoreError(f"{name!r:.60} cannot be a user's name; give 1 to {MAX_NAME_LENGTH} characters")
    connection.execute("INSERT OR IGNORE INTO users (name, name_key) VALUES (?, ?)", (name, key_of(name)))
    return known_user(connection, name)


def _listed(user: int, preferences: Preferences) -> list[tuple[int, str, str]]:
    rows = ((user, each, plain(name)) for each in LISTS for name in getattr(preferences, each))
    return list(dict.fromkeys(rows))


def record(connection: Connection, user: int, cooked: Cooked) -> None:
    """A recipe cooked again moves to the end of the history, and keeps its stars unless it gets new ones."""
    if cooked.stars is not None and (isinstance(cooked.stars, bool) or cooked.stars not in range(1, 6)):
        raise StoreError(f"{cooked.stars!r:.40} is no rating; give a whole number of stars from 1 to 5")
    row = row_of(draft_of(cooked.recipe))
    found = connection.execute("SELECT id FROM recipes WHERE identity = ?", [row.identity]).fetchone()
    connection.execute(
        """REPLACE INTO history (user_id, recipe_id, stars) VALUES (:user, :recipe,
        coalesce(:stars, (SELECT stars FROM history WHERE user_id = :user AND recipe_id = :recipe)))""",
        {
            "user": user,
            "recipe": found[0] if found else insert(connection, row, listed=False),
            "stars": cooked.stars,
        },
    )
