"""Recipes from Cooklang and to it."""

import re
from collections.abc import Iterable, Iterator

from caselib.draft import Draft, Line, Problem, attempt, compose_line, make_draft, read_minutes
from caselib.files import decoded
from caselib.formats.cooksyntax import Mark, escape, parse_cooklang
from caselib.formats.frontmatter import stated
from caselib.lines.amounts import format_quantity, split_amount
from caselib.lines.quantities import FIXED
from caselib.recipe import Ingredient, Recipe
from caselib.recipelinker import RecipeLinker

#: The section for the lines that no step names. Its paragraphs are not steps.
_LIST_SECTION = "Ingredients"
#: Where each marked ingredient stood in the source's list, which Cooklang has no other way to say.
_ORDER = "ingredient order"
#: A file holds one recipe, but several written to one stream are told apart by their front matter.
_NEXT_RECIPE = re.compile(r"^(?=[ \t]*\n---[ \t]*\ntitle:)", re.MULTILINE)
_QUANTITY = re.compile(r"([\d¼-¾⅐-⅞.,/⁄ –-]*[\d¼-¾⅐-⅞])(?![\d.,/-]) ?(.*)")


def read_cooklang(data: bytes, place: str, name: str) -> Iterator[Draft | Problem]:
    """`name` is the title of a recipe whose metadata gives none."""
    line = 1
    for text in _NEXT_RECIPE.split(decoded(data)):
        if text.strip():
            start = line + text.count("\n", 0, len(text) - len(text.lstrip()))
            yield attempt(f"{place}, line {start}", _draft, text, name)
        line += text.count("\n")


def write_cooklang(drafts: Iterable[Draft], linker: RecipeLinker) -> Iterator[str]:
    for number, draft in enumerate(drafts):
        yield ("\n" if number else "") + _written(linker.recipe(draft), linker)


def _draft(text: str, name: str) -> Draft:
    given, steps = parse_cooklang(text)
    # The conventions give the parts of the time as time.prep, or as a mapping under time.
    times = given["time"] if isinstance(given.get("time"), dict) else {}
    given |= {f"time {part}": value for part, value in times.items()}
    metadata = {re.sub(r"[\s_.]+", " ", key.lower()): value for key, value in given.items()}
    marks = [item for step in steps for item in step.items if isinstance(item, Mark) and item.sigil == "@"]
    # @&flour{} only points back at flour that is listed already.
    lines = [_line(mark) for mark in marks if mark.quantity or "&" not in mark.modifiers]
    order = stated(metadata, _ORDER).split()
    if sorted(order) == sorted(str(place + 1) for place in range(len(lines))):
        lines = [line for _, line in sorted(zip(map(int, order), lines, strict=True))]
    parts = sum(
        read_minutes(stated(metadata, f"{part} time", f"time {part}")) or 0 for part in ("prep", "cook")
    )
    method = [step for step in steps if step.section.lower() != _LIST_SECTION.lower()]
    return make_draft(
        stated(metadata, "title") or name,
        lines,
        ["".join(map(_prose, step.items)) for step in method],
        kind=stated(metadata, "kind"),
        servings=stated(metadata, "servings", "serves", "yield"),
        time=stated(metadata, "time", "time required", "duration", "total time") or format_quantity(parts),
        tags=[tag for name in ("course", "category", "tags") for tag in stated(metadata, name).split(",")],
        cuisine=stated(metadata, "cuisine"),
    )


def _name(mark: Mark) -> str:
    """@./sauces/Hollandaise{} is another recipe, and @white wine|wine{} has a second name for the step."""
    return re.sub(r"^\.\.?/(?:.*/)?", "", mark.name)


def _line(mark: Mark) -> str:
    # = and * tell apps how to scale, and 1|2|3 gives the amounts for several sizes.
    quantity = re.sub(r"(?<=\d),(?=\d/\d)", " ", mark.quantity.partition("|")[0].strip("=* "))
    line = compose_line(quantity, mark.unit, _name(mark).partition("|")[0], mark.note)
    line = f"{line} {FIXED}" if mark.quantity.lstrip().startswith("=") else line
    return f"{line} (optional)" if "?" in mark.modifiers else line


def _prose(item: str | Mark) -> str:
    if isinstance(item, str):
        return item
    if item.sigil == "~" and item.quantity:
        return f"{item.quantity} {item.unit}".strip()
    # "~5 minutes" and "#2" are marks only by accident.
    return (
        item.sigil + item.name
        if item.sigil != "@" and item.name.isdigit()
        else _name(item).rpartition("|")[2]
    )


def _written(recipe: Recipe, linker: RecipeLinker) -> str:
    import yaml

    unmarked = dict(enumerate(recipe.ingredients, start=1))
    order: list[int] = []
    paragraphs = [_marked_step(step, unmarked, order, linker) for step in recipe.steps]
    if unmarked:
        listed = ",\n".join(_markup(_listed_mark(line, linker)) for line in unmarked.values())
        paragraphs = [f"= {_LIST_SECTION}", listed, *(["= Method", *paragraphs] if paragraphs else [])]
    order = [*unmarked, *order]
    metadata = {
        "title": recipe.title,
        "kind": recipe.kind,
        "cuisine": recipe.cuisine,
        "servings": recipe.servings
        and (int(recipe.servings) if recipe.servings % 1 == 0 else recipe.servings),
        "yield": recipe.makes,
        "time": recipe.minutes and f"{format_quantity(recipe.minutes)} minutes",
        _ORDER: order != sorted(order) and " ".join(map(str, order)),
    }
    given = {name: value for name, value in metadata.items() if value}
    front = yaml.safe_dump(given, sort_keys=False, allow_unicode=True, width=1000)
    return f"---\n{front}---\n\n" + "\n\n".join(paragraphs) + "\n"


def _marked_step(step: str, unmarked: dict[int, Ingredient], order: list[int], linker: RecipeLinker) -> str:
    """The step with its first mention of each food marked. Those lines move from `unmarked` to `order`."""
    text, done = "", 0
    for mention in linker.ontology.mentions(step) if linker.ontology and unmarked else ():
        number = next((number for number, line in unmarked.items() if line.food == mention.food), None)
        # A bracket right after a mark would be read as its note.
        if number is None or step.startswith("(", mention.end):
            continue
        if mark := _mentioned_mark(unmarked[number], step[done : mention.end], mention.start - done, linker):
            text += escape(step[done : mention.end - len(mark.name)]) + _markup(mark)
            done = mention.end
            order.append(number)
            del unmarked[number]
    return text + escape(step[done:])


def _mentioned_mark(line: Ingredient, prose: str, start: int, linker: RecipeLinker) -> Mark | None:
    """The mark for the end of `prose`, which names the line's food from `start` on."""
    listed = _listed_mark(line, linker)
    if f" {prose}".lower().endswith(f" {listed.name}".lower()):
        return listed._replace(name=prose[-len(listed.name) :])
    # The step has fewer or other words, which must not make "rhubarb juice" plain juice.
    names = linker.ontology.names_in(linker.full_text(line)) if linker.ontology else []
    if not names or names[0].food != line.food:
        return None
    return _mark(line, prose[start:], (names[0].start, names[0].end), linker)


def _mark(line: Ingredient, name: str, span: tuple[int, int], linker: RecipeLinker) -> Mark | None:
    """The line as a mark, with `name` for the words in `span` and its other words as the note.

    None if that would be read back as another food or amount.
    """
    text = linker.full_text(line)
    amount = text.removesuffix(split_amount(text).rest)
    amount = amount[: span[0]].strip().removesuffix(" of")
    number = _QUANTITY.fullmatch(re.sub(r" (?:to|or) (?=[\d¼-¾⅐-⅞])", "-", amount))
    quantity, unit = number.groups() if number else (amount, "")
    before = text[len(amount) : span[0]].removeprefix(" of ")
    note = ", ".join(filter(None, (part.strip(" ,") for part in (before, text[span[1] :]))))
    mark = Mark("@", name, quantity, unit, note[1:-1] if re.fullmatch(r"\([^()]*\)", note) else note)
    return mark if name[:1].isalnum() and linker.reads_as(Line(_line(mark)), line) else None


def _listed_mark(line: Ingredient, linker: RecipeLinker) -> Mark:
    """Named by its words up to the first comma or bracket, if that reads back the same, or else by more."""
    text = linker.full_text(line)
    words = split_amount(text).rest
    aside = re.match(r"\([^()]*\) ", words)
    start = len(text) - len(words) + (aside.end() if aside else 0)
    for name in (re.split(r" ?[,(]", text[start:])[0], text[start:]):
        if mark := _mark(line, name, (start, start + len(name)), linker):
            return mark
    return Mark("@", text.replace("|", "/"))


def _markup(mark: Mark) -> str:
    name = re.sub(r"^[&?+(]", r"\\\g<0>", escape(mark.name))
    amount = "%".join(escape(part, "%") for part in (mark.quantity, mark.unit) if part)
    return f"@{name}{{{amount}}}" + (f"({escape(mark.note, '()')})" if mark.note else "")
