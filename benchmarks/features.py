"""Every feature through Python, the command and HTTP: `python -m benchmarks.features [RECIPES]`.

The small store has the bundled recipes alone. The large one has RECIPES of Allrecipes too, 5,000 by default,
and a user with 300 ratings. No input is used twice. Python and HTTP are warm, and give the median of three
tries; a command is a whole process with warm caches. Times are the processor's, in all the processes.
"""

import gzip
import json
import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from fastapi.testclient import TestClient

from benchmarks import DATA
from benchmarks.engine.processes import print_header, print_row
from caselib import Recipe, Store, recipe_to_json
from caselib.formats.records import draft_from_record
from caselib.store import Cooked, Profile
from cbr import NoAnswerError
from softchef import Chef
from softchef.server.app import create_app

TRIES, SEED = 3, 4000


class Feature(NamedTuple):
    """One use, as each interface spells it; None where an interface lacks the feature."""

    python: Callable[[], object] | None
    command: list[str] | None
    http: tuple[str, str, dict[str, Any] | None] | None


def asking(chef: Chef, **query: Any) -> Feature:
    command = ["ask"]
    for name, value in query.items():
        for each in value if isinstance(value, list) else [value]:
            command += [f"--{name}"] if each is True else [f"--{name}", str(each)]
    return Feature(lambda: chef.alternatives(**{"top": 1} | query), command, ("POST", "/api/ask", query))


def features(chef: Chef, chance: random.Random) -> dict[str, Feature]:
    """With fresh foods and recipes at each call."""
    library, find = chef.reasoner.base.library, chef.ontology.find

    def foods_of(recipe: Recipe) -> list[str]:
        return [line.food for line in recipe.ingredients if find(line.food)]

    drawn = (chance.choice(library) for _ in range(1000))
    recipe, *others = islice((each for each in drawn if len(foods_of(each)) > 2), 30)
    foods, pantry = foods_of(recipe), [food for other in others for food in foods_of(other)]
    constraints = {"want": [foods[0], pantry[0]], "avoid": [foods[1]]}
    new = {"title": f"{recipe.title} {chance.random()}", "ingredients": recipe_to_json(recipe)["ingredients"]}
    Path("new.json").write_text(json.dumps(new))
    return {
        "Ask": asking(chef, **constraints),
        "Ask with a pantry": asking(chef, have=pantry, missing=1),
        "Ask for five, explained": asking(chef, **constraints, top=5, explain=True),
        "Substitutes, first after a change": Feature(
            lambda: chef.substitutes(foods[0]),
            ["substitutes", foods[0]],
            ("POST", "/api/substitutes", {"foods": foods[:1]}),
        ),
        "Substitutes in a recipe": Feature(
            lambda: chef.substitutes(foods[1], within=chef.foods_in(recipe.title)),
            ["substitutes", foods[1], "--in", recipe.title],
            ("POST", "/api/substitutes", {"foods": foods[1:2], "within": foods}),
        ),
        "Complete a name": Feature(None, None, ("GET", f"/api/foods?q={foods[2][:3]}", None)),
        "Rate": Feature(
            lambda: chef.store.rate("ana", recipe, chance.randint(1, 5)),
            ["user", "rate", "ana", "new.json", "4"],
            ("POST", "/api/ratings", {"user": "ana", "recipe": new, "stars": 2}),
        ),
        "The next query of that user": asking(chef, want=foods[1:2], user="ana", steps="edited"),
        "Ask for a user": asking(chef, **constraints, user="ana", steps="edited"),
        "Neural steps": asking(chef, want=foods[:1], user="ana"),
        "Keep": Feature(
            lambda: chef.keep(Recipe(new["title"], recipe.ingredients, recipe.steps)),
            ["library", "import", "new.json"],
            ("POST", "/api/kept", new),
        ),
        "The next query": asking(chef, want=[foods[2], pantry[-1]]),
    }


def milliseconds(work: Callable[[], object]) -> float:
    def now() -> float:
        return time.process_time() + sum(os.times()[2:4])

    started = now()
    with suppress(NoAnswerError):
        work()
    return 1000 * (now() - started)


def command(*arguments: str) -> None:
    done = subprocess.run([sys.executable, "-m", "softchef", *arguments], capture_output=True, text=True)
    if done.returncode not in (0, 3):
        raise SystemExit(f"softchef {shlex.join(arguments)}: {done.stderr}")


def request(client: TestClient, method: str, address: str, body: dict[str, Any] | None) -> None:
    response = client.request(method, address, json=body)
    if not response.is_success and response.status_code != 422:
        raise SystemExit(f"{address}: {response.text}")


def measure(ratings: int) -> None:
    chance, chef = random.Random(SEED), Chef()
    library = chef.reasoner.base.library
    rated = (Cooked(library[at], chance.randint(1, 5)) for at in chance.sample(range(len(library)), ratings))
    Store().add_profiles(Profile("ana", history=tuple(rated)))
    first = milliseconds(lambda: chef.ask(want="egg", avoid="milk"))
    times: dict[str, tuple[list[float], ...]] = {name: ([], [], []) for name in features(chef, chance)}
    for _ in range(1 + TRIES):
        for name, (python, _, _) in features(chef, chance).items():
            times[name][0].extend([milliseconds(python)] if python else [])
    for name, (_, arguments, _) in features(chef, chance).items():
        times[name][1].extend([milliseconds(lambda words=arguments: command(*words))] if arguments else [])
    app = create_app()
    with TestClient(
        app, "http://localhost", headers={"Authorization": f"Bearer {app.state.access.token}"}
    ) as client:
        for _ in range(1 + TRIES):
            for name, (_, _, http) in features(chef, chance).items():
                times[name][2].extend(
                    [milliseconds(lambda sent=http: request(client, *sent))] if http else []
                )
    print_header(f"{len(library):,} recipes, {ratings} ratings", "Python, ms", "Command, ms", "HTTP, ms")
    print_row("The first query ever", f"{first:.0f}", "", "")
    for name, columns in times.items():
        print_row(name, *(f"{statistics.median(each[-TRIES:]):.0f}" if each else "" for each in columns))


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 5000
    with gzip.open(DATA / "allrecipes" / "recipes.jsonl.gz") as file:
        lines = random.Random(SEED).sample(file.readlines(), count)
    drafts = [draft_from_record(record) for record in map(json.loads, lines) if record["ingredients"]]
    os.environ["OMP_NUM_THREADS"] = "1"
    os.environ["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    for imported, ratings in (([], 5), (drafts, 300)):
        with tempfile.TemporaryDirectory() as home:
            os.environ["SOFTCHEF_HOME"] = home
            os.chdir(home)
            Store().add_recipes({"allrecipes": imported})
            measure(ratings)


if __name__ == "__main__":
    main()
