"""What users said of answers. Each verdict is stored with all that it changed, so that it can be undone."""

from collections.abc import Sequence
from sqlite3 import Connection

from caselib.draft import draft_of
from caselib.recipe import Recipe
from caselib.store.database import Database, StoreError
from caselib.store.erasing import erasing
from caselib.store.history import record
from caselib.store.people import Cooked, Judged, Verdict
from caselib.store.rows import row_of
from caselib.store.users import known_user, made_user
from caselib.store.verdictrows import PASS_ON, insert_judged, verdicts_of


class VerdictStore(Database):
    def add_verdict(
        self, name: str, verdict: Verdict, recipe: Recipe, source: str = "", stars: int | None = None
    ) -> Verdict:
        """Store the verdict on a recipe, making the user if need be, and return it with its number.

        With a `source`, the recipe joins the library. It joins the history unless it is rejected unrated.
        """
        with self.writing() as connection:
            user, draft = made_user(connection, name), draft_of(recipe)
            if verdict.action == "reject" and stars is None:
                insert_judged(connection, user, Judged(verdict))
            else:
                query = """SELECT coalesce(stars, 0) FROM history JOIN recipes ON recipes.id = recipe_id
                    WHERE user_id = ? AND identity = ?"""
                (earlier,) = connection.execute(query, (user, row_of(draft).identity)).fetchone() or (None,)
                insert_judged(connection, user, Judged(verdict, draft, source, earlier_stars=earlier))
                record(
                    connection, user, Cooked(draft, stars, verdict.case_title * (verdict.action != "correct"))
                )
            return verdicts_of(connection, user)[-1]

    def verdicts(self, name: str) -> Sequence[Verdict]:
        """The user's verdicts, oldest first."""
        with self.reading() as connection:
            return verdicts_of(connection, known_user(connection, name))

    def undo(self, name: str, number: int | None = None) -> Verdict:
        """Take back one of the user's verdicts, by default the last, with all that it changed."""
        with erasing(self) as connection:
            user = known_user(connection, name)
            found = [each for each in verdicts_of(connection, user) if number in (None, each.number)]
            if not found:
                which = "verdict" if number is None else f"verdict numbered {number}"
                raise StoreError(f"{name!r} has no {which}; softchef answer list gives the numbers")
            _undo(connection, user, found[-1].number)
        return found[-1]


def _undo(connection: Connection, user: int, number: int) -> None:
    """Where another verdict holds the same recipe, it inherits the duty to put things back."""
    query = "SELECT recipe_id, has_listed, earlier_stars FROM verdicts WHERE id = ?"
    recipe, has_listed, earlier = connection.execute(query, [number]).fetchone()
    connection.execute("DELETE FROM verdicts WHERE id = ?", [number])
    given = {"user": user, "number": number, "recipe": recipe, "earlier": earlier}

    def changed(statement: str) -> bool:
        return connection.execute(statement, given).rowcount > 0

    if has_listed and not changed("UPDATE verdicts SET has_listed = 1 WHERE recipe_id = :recipe AND is_kept"):
        changed("UPDATE recipes SET listed = 0 WHERE id = :recipe")
    changed(f"{PASS_ON} AND id = :recipe")
    ours = "user_id = :user AND recipe_id = :recipe"
    following = f"SELECT min(id) FROM verdicts WHERE {ours} AND id > :number"
    if changed(f"UPDATE verdicts SET earlier_stars = :earlier WHERE id = ({following})"):
        return
    if earlier is None:
        changed(f"DELETE FROM history WHERE {ours}")
    else:
        changed(f"UPDATE history SET stars = nullif(:earlier, 0) WHERE {ours}")
