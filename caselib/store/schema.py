"""The store's tables, as the steps that lead from each format version to the next.

A store's version is the number of steps it has had. A released step never changes: add another.
"""

#: "Chef" in ASCII, which tells the store from any other SQLite file.
APPLICATION_ID = 0x43686566

MIGRATIONS: list[tuple[str, ...]] = [
    (
        # identity hashes the title, lines and steps; digest hashes all of body, a draft as JSON.
        # A recipe that is not listed is in no library, and is kept only because a row refers to it.
        """CREATE TABLE recipes (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            identity BLOB NOT NULL UNIQUE,
            digest BLOB NOT NULL,
            listed INTEGER NOT NULL,
            source TEXT NOT NULL,
            title TEXT NOT NULL,
            title_key TEXT NOT NULL,
            body TEXT NOT NULL
        )""",
        "CREATE INDEX library ON recipes (listed, id, digest)",
        "CREATE INDEX recipes_by_title ON recipes (title_key)",
        """CREATE TABLE users (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL UNIQUE
        )""",
        # list is diets, pantry, likes or dislikes.
        """CREATE TABLE preferences (
            id INTEGER PRIMARY KEY,
            user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
            list TEXT NOT NULL,
            name TEXT NOT NULL,
            UNIQUE (user_id, list, name)
        )""",
        """CREATE TABLE substitutions (
            id INTEGER PRIMARY KEY,
            user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
            old TEXT NOT NULL,
            new TEXT NOT NULL,
            both_ways INTEGER NOT NULL,
            UNIQUE (user_id, old, new)
        )""",
        # In the order of id, newest last. stars is NULL for a recipe that was cooked but not rated.
        """CREATE TABLE history (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
            recipe_id INTEGER NOT NULL REFERENCES recipes,
            stars INTEGER CHECK (stars BETWEEN 1 AND 5),
            UNIQUE (user_id, recipe_id)
        )""",
        "CREATE INDEX history_by_recipe ON history (recipe_id)",
        """CREATE TABLE food_names (
            name_key TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            food TEXT NOT NULL
        )""",
    ),
    (
        # recipe_id is what was cooked, and is_kept says that it became a case. To undo the verdict:
        # has_listed says that it put the recipe in the library, and earlier_stars is what the history had
        # of it before: NULL for nothing, and 0 for no rating.
        """CREATE TABLE verdicts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
            action TEXT NOT NULL CHECK (action IN ('accept', 'correct', 'reject')),
            case_id TEXT NOT NULL,
            case_title TEXT NOT NULL,
            note TEXT NOT NULL,
            recipe_id INTEGER REFERENCES recipes,
            is_kept INTEGER NOT NULL,
            has_listed INTEGER NOT NULL,
            earlier_stars INTEGER
        )""",
        "CREATE INDEX verdicts_by_user ON verdicts (user_id)",
        "CREATE INDEX verdicts_by_recipe ON verdicts (recipe_id)",
        """CREATE TABLE verdict_swaps (
            verdict_id INTEGER NOT NULL REFERENCES verdicts ON DELETE CASCADE,
            old TEXT NOT NULL,
            new TEXT NOT NULL,
            is_good INTEGER NOT NULL,
            PRIMARY KEY (verdict_id, old, new)
        )""",
    ),
    (
        # keeper is the user who put a recipe in the library by keeping it. It is NULL for an imported one.
        "ALTER TABLE recipes ADD COLUMN keeper INTEGER REFERENCES users ON DELETE SET NULL",
        "CREATE INDEX recipes_by_keeper ON recipes (keeper)",
        """UPDATE recipes SET keeper = (
            SELECT user_id FROM verdicts WHERE recipe_id = recipes.id AND is_kept ORDER BY has_listed DESC, id
        ) WHERE listed AND source LIKE 'kept: %'""",
        # case_title names the recipe that the cooked one was adapted from, or is empty if that is not known.
        "ALTER TABLE history ADD COLUMN case_title TEXT NOT NULL DEFAULT ''",
        """UPDATE history SET case_title = coalesce((
            SELECT case_title FROM verdicts
            WHERE (user_id, recipe_id) = (history.user_id, history.recipe_id) AND action != 'correct'
        ), '')""",
    ),
]
