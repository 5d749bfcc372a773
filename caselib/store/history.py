"""What a user has cooked, as rows of the table `history`, and when two of those are the same dish."""

from collections.abc import Iterable
from sqlite3 import Connection

from caselib.draft import Draft, Line, draft_of
from caselib.recipe import Recipe
from caselib.recipelinker import RecipeLinker
from caselib.store.database import StoreError
from caselib.store.people import Cooked
from caselib.store.rows import COLUMNS, draft_in, key_of, row_of, stored
from ontologies import Ontology
from ontologies.names import name_key, plain


def history_of(connection: Connection, user: int) -> tuple[Cooked, ...]:
    query = f"""SELECT stars, case_title, {COLUMNS} FROM history JOIN recipes ON recipes.id = recipe_id
        WHERE user_id = ? ORDER BY history.id"""
    return tuple(
        Cooked(draft_in(*row), stars, case) for stars, case, *row in connection.execute(query, [user])
    )


def record(connection: Connection, user: int, cooked: Cooked) -> None:
    """A recipe cooked again moves to the end of the history, and keeps its stars unless it gets new ones."""
    if cooked.stars is not None and (isinstance(cooked.stars, bool) or cooked.stars not in range(1, 6)):
        raise StoreError(f"{cooked.stars!r:.40} is no rating; give a whole number of stars from 1 to 5")
    number, _ = stored(connection, row_of(draft_of(cooked.recipe)))
    earlier = "FROM history WHERE user_id = :user AND recipe_id = :recipe"
    connection.execute(
        f"""REPLACE INTO history (user_id, recipe_id, stars, case_title) VALUES (:user, :recipe,
        coalesce(:stars, (SELECT stars {earlier})), coalesce(:case, (SELECT case_title {earlier}), ''))""",
        {"user": user, "recipe": number, "stars": cooked.stars, "case": plain(cooked.case_title) or None},
    )


def dish_of(recipe: Recipe, case_title: str) -> tuple[str, frozenset[str]]:
    """What a rating is of: a case, and the foods that it was changed to. Amounts and steps do not count."""
    return _case(recipe, case_title), frozenset(name_key(line.food) for line in recipe.ingredients)


def same_dish(history: Iterable[Cooked], cooked: Cooked, ontology: Ontology | None) -> list[Cooked]:
    """The entries of a history that are this dish, oldest first."""
    linker = RecipeLinker(ontology)

    def dish(each: Cooked) -> object:
        # Only some drafts state their lines' foods, so all are linked afresh from their words.
        draft = draft_of(each.recipe)
        lines = tuple(Line(line.text) for line in draft.lines)
        return dish_of(linker.recipe(draft._replace(lines=lines)), each.case_title)

    case = _case(cooked.recipe, cooked.case_title)
    namesakes = (each for each in history if _case(each.recipe, each.case_title) == case)
    return [each for each in namesakes if dish(each) == dish(cooked)]


def _case(recipe: Recipe | Draft, case_title: str) -> str:
    """A rating that was stored without its case shows it in the title that an adaptation had then."""
    return key_of(case_title or recipe.title).removeprefix("adaptation of ")
