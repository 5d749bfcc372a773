"""A verdict as rows of the tables `verdicts` and `verdict_swaps`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from sqlite3 import Connection

from caselib.draft import Draft
from caselib.store.people import Judged, JudgedSwap, Verdict
from caselib.store.rows import COLUMNS, draft_in, enlist, row_of, stored
from ontologies.names import plain

_KEEPERS = "SELECT user_id FROM verdicts WHERE recipe_id = recipes.id AND is_kept"
#: The recipes of a user whose verdicts no longer keep them pass to a user whose verdicts do.
PASS_ON = f"""UPDATE recipes SET keeper = ({_KEEPERS})
    WHERE keeper = :user AND :user NOT IN ({_KEEPERS}) AND EXISTS ({_KEEPERS})"""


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


def judged_by(connection: Connection, user: int) -> tuple[Judged, ...]:
    def recipe(condition: str, *values: object) -> Draft | None:
        row = connection.execute(f"SELECT {COLUMNS} FROM recipes WHERE id = ? {condition}", values).fetchone()
        return row and draft_in(*row)

    query = """SELECT recipe_id, iif(is_kept AND listed, source, ''), earlier_stars FROM verdicts
        LEFT JOIN recipes ON recipes.id = recipe_id WHERE user_id = ? ORDER BY verdicts.id"""
    rows = connection.execute(query, [user]).fetchall()
    return tuple(
        Judged(
            verdict,
            recipe("", number),
            source,
            recipe("AND listed AND title = ?", verdict.case_id, verdict.case_title),
            earlier,
        )
        for verdict, (number, source, earlier) in zip(verdicts_of(connection, user), rows, strict=True)
    )


def insert_judged(connection: Connection, user: int, judged: Judged) -> None:
    """With a source, its recipe joins the library. The history is the caller's to change."""
    verdict, recipe, source, case, earlier_stars = judged
    # A case that is not here yet gets the number that it will keep when it is imported.
    case_id = verdict.case_id if case is None else str(stored(connection, row_of(case))[0])
    number, has_listed = None, False
    if recipe is not None:
        number, was_listed = stored(connection, row := row_of(recipe, source))
        if has_listed := bool(source) and not was_listed:
            enlist(connection, row, number, user)
    texts = map(plain, (case_id, verdict.case_title, verdict.note))
    added = connection.execute(
        "INSERT INTO verdicts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (user, verdict.action, *texts, number, bool(source), has_listed, earlier_stars),
    ).lastrowid
    swaps = [(added, plain(old), plain(new), is_good) for old, new, is_good in verdict.swaps]
    connection.executemany("REPLACE INTO verdict_swaps VALUES (?, ?, ?, ?)", swaps)


def insert_missing(connection: Connection, user: int, verdicts: Iterable[Judged]) -> None:
    """Add those that the user does not have yet. One may have been given twice, with another between."""

    def said(verdict: Verdict) -> tuple[object, ...]:
        return verdict.action, verdict.case_title, verdict.note, frozenset(verdict.swaps)

    present = Counter(map(said, verdicts_of(connection, user)))
    for judged in verdicts:
        present[said(judged.verdict)] -= 1
        if present[said(judged.verdict)] < 0:
            insert_judged(connection, user, judged)
