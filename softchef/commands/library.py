"""`softchef library`: the recipes, those that you import, and the names that they use for foods."""

import gc
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from softchef.commands import options
from softchef.commands.convert import Files, Out, RecipeFormat, To, drafts_in, write_out
from softchef.commands.listing import print_table
from softchef.commands.status import exit_on_error, say

if TYPE_CHECKING:
    from caselib import Library, Store
    from ontologies import Ontology

app = typer.Typer(
    help="Search and read the recipes, and import, check, export and delete your own.", no_args_is_help=True
)

Chosen = Annotated[
    list[str] | None, typer.Argument(metavar="[RECIPE]...", help="Numbers or titles of imported recipes.")
]
Source = Annotated[
    Path | None,
    typer.Option("--source", metavar="PATH", help="The recipes imported from this file or folder."),
]


@app.command("import")
def import_recipes(
    files: Files, ontology: options.Ontologies = None, no_bundled_ontology: options.NoBundledOntology = False
) -> None:
    """Add recipes to your library. Those that it has already are not added again.

    \b
    softchef library import cookbook/ saved-page.html recipes.csv
    """
    from caselib import Store

    # An import makes millions of objects and no cycles; seeking them less often saves a tenth of its time.
    gc.set_threshold(100_000)
    with exit_on_error():
        store, foods = Store(), options.make_ontology(ontology, no_bundled_ontology)
        added, updated, unchanged = store.add_recipes(
            {str(path.resolve()): drafts_in(path) for path in files}
        )
        changed = f", {updated:,} updated" if updated else ""
        typer.echo(f"{added:,} added{changed}, {unchanged:,} there already")
        # Linked now, so that the next query need not wait for it.
        library = store.library(foods)
        say(f"{_summary(library, foods)}; see softchef library check")


@app.command("list")
def list_recipes(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="Words of the title, or foods.")
    ] = None,
    kind: options.Kind = None,
    cuisine: Annotated[
        str | None, typer.Option("--cuisine", metavar="NAME", help="thai, italian, ...")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="With no word, the bundled recipes too.")] = False,
    source: Source = None,
    output: options.TextOrJson = options.Plain.TEXT,
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Search the recipes that ask would use, or with no word list the imported ones: number, kind and title.

    \b
    softchef library list thai chicken
    softchef library list --all --kind drink

    Only an imported recipe has a number.
    """
    is_a_search = bool(words or cuisine or everything or library) and not source
    with exit_on_error():
        chef = options.make_chef(library, ontology, no_bundled_ontology, "default")
        found = chef.recipes(" ".join(words or ()), kind=kind, cuisine=cuisine)
        # The imported recipes come first in the library, each with its number as its id.
        numbers = [] if library else list(map(int, chef.store.library(chef.ontology).ids))
        shown = (
            {entry.number for entry in chef.store.entries(source=str(source.resolve()))}
            if source
            else set(numbers)
        )
    rows = [(numbers[at] if at < len(numbers) else None, own, title) for at, title, own, _ in found]
    rows = [row for row in rows if is_a_search or row[0] in shown]
    print_table(("number", "kind", "title"), rows, output)
    if not (numbers or is_a_search):
        say("no recipe is imported; add some with softchef library import FILE, or list the rest with --all")
    elif not rows:
        say("no recipe matches")


@app.command()
def show(
    title: Annotated[list[str], typer.Argument(metavar="TITLE", help="Or an imported recipe's number.")],
    output: options.TextOrJson = options.Plain.TEXT,
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Print one of the recipes that ask would use, as it is.

    \b
    softchef library show Negroni
    """
    from caselib import write_recipes
    from softchef.display import recipe_text

    with exit_on_error():
        chef, name = options.make_chef(library, ontology, no_bundled_ontology, "default"), " ".join(title)
        imported = chef.store.library(chef.ontology)
        recipe = (
            imported[imported.ids.index(name)] if not library and name in imported.ids else chef.recipe(name)
        )
        as_json = output is options.Plain.JSON
        typer.echo(
            "".join(write_recipes([recipe], "jsonl", chef.ontology)) if as_json else recipe_text(recipe),
            nl=False,
        )


@app.command()
def export(
    recipes: Chosen = None,
    to: To = RecipeFormat.JSONL,
    out: Out = None,
    source: Source = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Write out the imported recipes, all or some.

    \b
    softchef library export > recipes.jsonl
    softchef library export 12 "Lentil Soup" --to cooklang --out cookbook/
    """
    from caselib import Store, StoreError

    with exit_on_error():
        store = Store()
        drafts = store.drafts(_numbers(store, recipes, source) if recipes or source else None)
        if not drafts:
            raise StoreError("no recipe is imported; add some with softchef library import FILE")
        write_out(drafts, to, out, options.make_ontology(ontology, no_bundled_ontology))


@app.command()
def delete(
    recipes: Chosen = None,
    source: Source = None,
    everything: Annotated[bool, typer.Option("--all", help="Every imported recipe.")] = False,
) -> None:
    """Take recipes out of your library. Users' histories and ratings keep theirs."""
    from caselib import Store

    if everything == bool(recipes or source):
        raise typer.BadParameter("give either the recipes' numbers or titles, --source PATH, or --all")
    with exit_on_error():
        store = Store()
        numbers = (
            [entry.number for entry in store.entries()] if everything else _numbers(store, recipes, source)
        )
        typer.echo(f"{store.delete_recipes(numbers):,} deleted")


@app.command()
def check(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="By default, the imported recipes.")
    ] = None,
    top: Annotated[int | None, typer.Option("--top", metavar="N", min=1, help="Only the first N.")] = None,
    output: options.TextOrJson = options.Plain.TEXT,
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """List the unknown foods and words of ingredient lines, most frequent first: lines, name and an example.

    Such a line passes no --avoid or --diet. Explain it with softchef library name, or library declare.
    """
    from caselib import Library, Store, bundled_library, read_library

    with exit_on_error():
        foods = options.make_ontology(ontology, no_bundled_ontology)
        paths = [*(files or ()), *(library or ())]
        checked = sum((read_library(path, foods, warn=False) for path in paths), Library())
        if not paths and not (checked := Store().library(foods)):
            say("no recipe is imported, so these are the bundled ones")
            checked = bundled_library(foods)
    for problem in checked.problems:
        say(f"left out: {problem}")
    print_table(("lines", "name", "example"), checked.unlinked(foods)[:top], output)
    say(_summary(checked, foods))


@app.command()
def name(
    name: Annotated[str, typer.Argument(metavar="NAME", help="What your recipes call it.")],
    food: Annotated[str, typer.Argument(metavar="FOOD", help="The food that softchef knows.")],
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Give a food a name of your own, for recipes and queries alike.

    \b
    softchef library name "nana's red stuff" "hot sauce"
    """
    from caselib import Store
    from caselib.lines.typed import require_food

    with exit_on_error():
        foods = options.make_ontology(ontology, no_bundled_ontology)
        meant, before = require_food(food, foods), foods.find(name)
        Store().add_name(name, meant)
    typer.echo(f"{name} means {meant}" + (f", and no longer {before}" if before not in (None, meant) else ""))


@app.command()
def declare(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A word or a food that softchef does not know.")
    ],
    holds: Annotated[
        list[str] | None, typer.Option("--holds", metavar="FOOD", help="All that it holds. Repeatable.")
    ] = None,
    harmless: Annotated[
        bool, typer.Option("--harmless", help="It adds no food, as a brand or a variety.")
    ] = False,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Say what an unknown word holds, so that its lines can pass a diet or an avoid.

    \b
    softchef library declare "Nana's dukkah" --holds hazelnuts,sesame,cumin
    softchef library declare Zorb --harmless
    """
    from caselib import Store, StoreError
    from caselib.lines.typed import require_food

    if harmless == bool(holds):
        raise typer.BadParameter("give either --harmless, or --holds with all the foods that it holds")
    with exit_on_error():
        foods = options.make_ontology(ontology, no_bundled_ontology)
        held = [require_food(each, foods) for each in options.foods_of(holds, foods)]
        if harmless and (
            named := foods.find(name) or next((each.food for each in foods.names_in(name)), None)
        ):
            raise StoreError(f"{name!r:.60} names the food {named}, so it is not harmless; use --holds")
        if vague := next((food for food in held if food in foods.unknown or food in foods.declared), None):
            raise StoreError(
                f"{vague} is not described by the ontology; list the foods that it holds instead"
            )
        Store().declare(name, held)
    typer.echo(f"{name} holds {', '.join(held)}" if held else f"{name} is harmless")


@app.command()
def unname(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Forget a name of your own, or a declaration."""
    from caselib import Store

    with exit_on_error():
        Store().remove_name(name)
    typer.echo(f"forgot {name}")


@app.command()
def names(output: options.TextOrJson = options.Plain.TEXT) -> None:
    """List your own names and declarations, each with its food."""
    from caselib import Store

    with exit_on_error():
        print_table(("name", "food"), Store().names().items(), output)


def _numbers(store: "Store", recipes: Sequence[str] | None, source: Path | None) -> list[int]:
    from caselib import StoreError

    numbers = [entry.number for entry in store.entries(source=str(source.resolve()))] if source else []
    if source and not numbers:
        raise StoreError(f"no recipe was imported from {source}; give the path as it was imported")
    for recipe in recipes or ():
        if (number := store.find_recipe(recipe)) is None:
            raise StoreError(
                f"no imported recipe is {recipe!r:.80}; softchef library list gives their numbers"
            )
        numbers.append(number)
    return numbers


def _summary(library: "Library", ontology: "Ontology") -> str:
    names, _, codes = library.food_table()
    is_known = [ontology.find(name) is not None for name in names]
    lines, linked = len(codes), sum(map(is_known.__getitem__, codes.tolist()))
    return f"{len(library):,} recipes, in which {linked:,} of {lines:,} lines link to a known food"
