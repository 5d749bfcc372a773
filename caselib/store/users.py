"""Users in the store: their lists, their histories and their verdicts."""

from collections.abc import Iterable
from sqlite3 import Connection

from caselib.draft import Draft, draft_of
from caselib.recipe import Recipe
from caselib.recipelinker import RecipeLinker
from caselib.store.database import Database, StoreError
from caselib.store.people import LISTS, Cooked, Preferences, Profile, Substitution, User
from caselib.store.rows import COLUMNS, draft_in, drop_unused, key_of, row_of, stored
from caselib.store.verdictrows import insert_missing, judged_by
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
        history = [(linker.recipe(draft_of(recipe)), stars) for recipe, stars in profile.history]
        return User(
            verdicts=tuple(judged.verdict for judged in profile.verdicts),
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
            verdicts = judged_by(connection, number)
        if any(each not in LISTS for each, _ in listed):
            raise StoreError(f"the lists of {name!r} are damaged in {self.path}; restore it from a copy")
        preferences = Preferences(
            **{wanted: tuple(name for each, name in listed if each == wanted) for wanted in LISTS},
            substitutions=tuple(Substitution(old, new, bool(both_ways)) for old, new, both_ways in swaps),
        )
        cooked = tuple(Cooked(draft_in(*row), stars) for stars, *row in history)
        return Profile(name, preferences, cooked, verdicts)

    def add_profiles(self, *profiles: Profile) -> None:
        """Add to what is stored of each user, making the user if need be. All of it is stored, or none."""
        with self.writing() as connection:
            for name, preferences, history, verdicts in profiles:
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
                if verdicts:
                    insert_missing(connection, user, verdicts)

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
    number, _ = stored(connection, row_of(draft_of(cooked.recipe)))
    connection.execute(
        """REPLACE INTO history (user_id, recipe_id, stars) VALUES (:user, :recipe,
        coalesce(:stars, (SELECT stars FROM history WHERE user_id = :user AND recipe_id = :recipe)))""",
        {"user": user, "recipe": number, "stars": cooked.stars},
    )
