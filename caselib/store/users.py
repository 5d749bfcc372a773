"""Users in the store: their lists, their histories and their verdicts."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Literal

from caselib.draft import Draft, draft_of
from caselib.recipe import Recipe
from caselib.recipelinker import RecipeLinker
from caselib.store.database import Database, StoreError
from caselib.store.erasing import erasing
from caselib.store.history import dish_of, history_of, record, same_dish
from caselib.store.people import LISTS, Cooked, Preferences, Profile, Substitution, User
from caselib.store.rows import drop_unused, enlist, key_of, row_of, stored
from caselib.store.verdictrows import PASS_ON, insert_missing, judged_by
from ontologies import Ontology
from ontologies.names import plain

MAX_NAME_LENGTH = 100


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
        history = [(linker.recipe(draft_of(recipe)), stars, case) for recipe, stars, case in profile.history]
        latest = {
            dish_of(recipe, case): at for at, (recipe, stars, case) in enumerate(history) if stars is not None
        }
        return User(
            verdicts=tuple(judged.verdict for judged in profile.verdicts),
            name=profile.name,
            history=tuple(recipe for recipe, _, _ in history),
            ratings=tuple((history[at][0], history[at][1] or 0) for at in sorted(latest.values())),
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
            listed, swaps = (
                connection.execute(query, [number]).fetchall()
                for query in (
                    "SELECT list, name FROM preferences WHERE user_id = ? ORDER BY id",
                    "SELECT old, new, both_ways FROM substitutions WHERE user_id = ? ORDER BY id",
                )
            )
            cooked, verdicts = history_of(connection, number), judged_by(connection, number)
        if any(each not in LISTS for each, _ in listed):
            raise StoreError(f"the lists of {name!r} are damaged in {self.path}; restore it from a copy")
        preferences = Preferences(
            **{wanted: tuple(name for each, name in listed if each == wanted) for wanted in LISTS},
            substitutions=tuple(Substitution(old, new, bool(both_ways)) for old, new, both_ways in swaps),
        )
        return Profile(name, preferences, cooked, verdicts)

    def add_profiles(self, *profiles: Profile) -> None:
        """Add to what is stored of each user, making the user if need be. All of it is stored, or none."""
        with self.writing() as connection:
            for name, preferences, history, verdicts in profiles:
                user = made_user(connection, name)
                _add(connection, user, preferences)
                for cooked in history:
                    record(connection, user, cooked)
                if verdicts:
                    insert_missing(connection, user, verdicts)

    def rate(
        self,
        name: str,
        recipe: Recipe | Draft,
        stars: int,
        case_title: str = "",
        ontology: Ontology | None = None,
    ) -> None:
        """Put the recipe last in the user's history, in place of the same dish however it was scaled."""
        with self.writing() as connection:
            user, cooked = made_user(connection, name), Cooked(recipe, stars, case_title)
            twins = same_dish(history_of(connection, user), cooked, ontology)
            _forget(connection, user, [int(twin.recipe.id) for twin in twins])
            record(connection, user, cooked)
            drop_unused(connection)

    def replace_lists(self, name: str, lists: Iterable[str], preferences: Preferences) -> None:
        """Empty the user's lists that are named, and then add the preferences."""
        with self.writing() as connection:
            user = known_user(connection, name)
            for each in lists:
                connection.execute("DELETE FROM preferences WHERE user_id = ? AND list = ?", (user, each))
                if each == "substitutions":
                    connection.execute("DELETE FROM substitutions WHERE user_id = ?", [user])
            _add(connection, user, preferences)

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
        with erasing(self) as connection:
            _forget(connection, known_user(connection, name), numbers)

    def keep(self, recipe: Recipe | Draft, source: str, name: str | None = None) -> int:
        """Put a recipe in the library as this user's, unless it is there, and return its number."""
        with self.writing() as connection:
            keeper = None if name is None else known_user(connection, name)
            number, is_listed = stored(connection, row := row_of(draft_of(recipe), source))
            if not is_listed:
                enlist(connection, row, number, keeper)
        return number

    def keepers(self) -> dict[int, str]:
        """For each recipe of the library that a user has kept, that user's name."""
        with self.reading() as connection:
            query = "SELECT recipes.id, name FROM recipes JOIN users ON users.id = keeper WHERE listed"
            return dict(connection.execute(query))

    def delete_user(
        self, name: str, kept: Literal["delete", "leave"] | None = None, heir: str | None = None
    ) -> None:
        """Remove the user and all that is stored of them.

        Args:
            kept: Whether the recipes that only they keep are deleted, or left in the library as no one's.
            heir: In place of `kept`, the user who gets those recipes.

        Raises:
            KeptRecipesError: There are such recipes, and neither is given.
        """
        if kept not in (None, "delete", "leave") or (kept and heir is not None):
            raise StoreError("kept recipes are deleted, left or given to another user; choose one of these")
        with erasing(self, is_personal=True) as connection:
            user = known_user(connection, name)
            given = {"user": user, "heir": None if heir is None else known_user(connection, heir)}
            if given["heir"] == user:
                raise StoreError(f"{name!r} cannot inherit their own recipes; name another user")
            for statement in (
                """UPDATE verdicts SET has_listed = 1 WHERE is_kept
                AND recipe_id IN (SELECT recipe_id FROM verdicts WHERE user_id = :user AND has_listed)""",
                "DELETE FROM verdicts WHERE user_id = :user",
                PASS_ON,
            ):
                connection.execute(statement, given)
            own = connection.execute("SELECT title FROM recipes WHERE keeper = :user AND listed", given)
            if (titles := [title for (title,) in own]) and not kept and heir is None:
                raise KeptRecipesError(name, titles)
            change = "listed = 0" if kept == "delete" else "keeper = :heir"
            connection.execute(f"UPDATE recipes SET {change} WHERE keeper = :user", given)
            connection.execute("DELETE FROM users WHERE id = :user", given)


class KeptRecipesError(StoreError):
    """A user cannot be deleted until it is said what becomes of the recipes that they kept."""

    def __str__(self) -> str:
        name, titles = self.args
        shown = ", ".join(titles[:3]) + (f" and {len(titles) - 3:,} more" if titles[3:] else "")
        return f"{name!r} has kept {shown}; say what becomes of those recipes"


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


def _add(connection: Connection, user: int, preferences: Preferences) -> None:
    statement = "INSERT OR IGNORE INTO preferences (user_id, list, name) VALUES (?, ?, ?)"
    connection.executemany(statement, _listed(user, preferences))
    # A swap that is given both ways and one way at once holds both ways.
    two_way = {(old, new) for old, new, both_ways in preferences.substitutions if both_ways}
    connection.executemany(
        "REPLACE INTO substitutions (user_id, old, new, both_ways) VALUES (?, ?, ?, ?)",
        [(user, plain(old), plain(new), (old, new) in two_way) for old, new, _ in preferences.substitutions],
    )


def _forget(connection: Connection, user: int, numbers: Iterable[int]) -> None:
    statement = "DELETE FROM history WHERE user_id = ? AND recipe_id = ?"
    connection.executemany(statement, [(user, number) for number in numbers])
