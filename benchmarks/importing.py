"""Importing and opening a large library: `python -m benchmarks.importing [--file]`.

Each figure is a whole process in an empty home, start-up included. With `--file` the recipes are opened
as `--library` opens them, in place of being imported. Also checks guessed kinds against Food.com's tags.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import DATA

RECIPES = DATA / "allrecipes" / "recipes.jsonl.gz"

_OPEN = """
from caselib import Store, read_library
from softchef.foods import load_foods
library = {}
print(f"{{len(library):,}} recipes, {{len(library.food_table().codes):,}} lines")
"""
_STORE = _OPEN.format("Store().library(load_foods())")
_FILE = _OPEN.format(f"read_library({str(RECIPES)!r}, load_foods())")
_BUILD = "print(f'{len(list(library)):,} built')"
_KINDS = f"""
from pathlib import Path
from caselib import find_kind
from caselib.formats import gather_files, read_drafts
from caselib.recipelinker import RecipeLinker
from softchef.foods import load_foods
drafts, _ = read_drafts(gather_files(Path({str(DATA / "foodcom" / "RAW_recipes.csv.gz")!r})))
linker = RecipeLinker(load_foods())
# The words of kinds.toml were chosen with the even rows in view, so only the odd ones are counted.
tagged = [(draft, set(map(find_kind, draft.tags)) - {{None}}) for draft in drafts[1::2]]
right = [linker.recipe(draft._replace(tags=())).kind in kinds for draft, kinds in tagged if kinds]
print(f"{{sum(right) / len(right):.1%}} of {{len(right):,}} guesses are among the recipe's tags")
"""


def measure(label: str, home: str, *arguments: str) -> None:
    start = time.perf_counter()
    command, environment = [sys.executable, *arguments], os.environ | {"SOFTCHEF_HOME": home}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        lines = process.stdout.read().splitlines() if process.stdout else []
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{label} failed")
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    result = lines[-1] if len(lines) < 3 else f"{len(lines):,} lines"
    print(f"{label:<34}{seconds:6.1f} s {cpu:6.1f} s CPU {usage.ru_maxrss >> 10:5} MB   {result}", flush=True)


def main() -> None:
    library = ("-m", "softchef", "library")
    with tempfile.TemporaryDirectory() as home:
        if "--file" in sys.argv:
            measure("open the file, first time", home, "-c", _FILE)
            measure("open the file again", home, "-c", _FILE)
            measure("guess Food.com's kinds", home, "-c", _KINDS)
            return
        one = Path(home, "Pink Gin.cook")
        one.write_text("Stir @gin{6%cl} with @bitters{2%dashes}.", encoding="utf-8")
        measure("library import", home, *library, "import", str(RECIPES))
        measure("open, with every recipe's foods", home, "-c", _STORE)
        measure("open, and build every recipe", home, "-c", _STORE + _BUILD)
        measure("library list", home, *library, "list")
        measure("library check", home, *library, "check")
        measure("library import, one more", home, *library, "import", str(one))
        measure("user add", home, "-m", "softchef", "user", "add", "ana")
        measure("user rate", home, "-m", "softchef", "user", "rate", "ana", "1", "5")
        measure("library import, again", home, *library, "import", str(RECIPES))


if __name__ == "__main__":
    main()
