"""From drafts to recipes: each line parsed and linked, each recipe given a kind."""

from dataclasses import replace

from caselib.cuisines import find_cuisine
from caselib.draft import Draft, Line
from caselib.kinds import choose_kind
from caselib.lines.amounts import Amount, format_quantity, in_a_common_unit, split_amount
from caselib.lines.linking import holdings, link
from caselib.lines.parsing import clean_line, is_footnote, parse_line, split_line
from caselib.recipe import Ingredient, Recipe
from caselib.steps.repair import unnumbered
from ontologies import Ontology
from ontologies.names import name_key


class RecipeLinker:
    """Links drafts to one ontology, or only parses them if there is none. A line is read once."""

    def __init__(self, ontology: Ontology | None) -> None:
        self.ontology = ontology
        self._read: dict[Line, tuple[Ingredient, ...]] = {}

    def recipe(self, draft: Draft) -> Recipe:
        lines = tuple(ingredient for line in draft.lines for ingredient in self.ingredients(line))
        if any(line.quantity is None and is_footnote(line.text) for line in lines):
            lines = self._without_footnotes(lines)
        # What looks like nothing but headings and pans is kept, since a recipe always has a line.
        lines = lines or tuple(parse_line(line.text, self.ontology) for line in draft.lines)
        kind = choose_kind(draft, lines, self.ontology)
        steps = unnumbered(draft.steps)
        cuisine = draft.cuisine or ", ".join(dict.fromkeys(filter(None, map(find_cuisine, draft.tags))))
        details = draft.servings, draft.minutes, cuisine, draft.other_names, draft.makes
        return Recipe(draft.title, lines, steps, kind, draft.id, *details)

    def ingredients(self, line: Line) -> tuple[Ingredient, ...]:
        """None for a heading, two for "salt and pepper", and mostly one."""
        found = self._read.get(line)
        if found is None:
            found = tuple(parse_line(part, self.ontology) for part in split_line(line.text, self.ontology))
            if len(found) == 1 and line.states_more:
                found = (self._with_stated_food(_with_stated_amount(found[0], line), line.food),)
            self._read[line] = found
        return found

    def reads_as(self, line: Line, ingredient: Ingredient) -> bool:
        """Whether the line gives this food and amount, and names the same other foods."""
        found = self.ingredients(line)
        return len(found) == 1 and _meaning(found[0]) == _meaning(ingredient)

    def full_text(self, ingredient: Ingredient) -> str:
        """A text that says all that is known of a line, for the formats that have only text."""
        words = split_amount(ingredient.text).rest
        amount = f"{format_quantity(ingredient.quantity)} {ingredient.unit}".split()
        texts = (
            ingredient.text,
            " ".join([*amount, words]),
            " ".join([*amount, ingredient.food, f"({words})"]),
            " ".join([*amount, ingredient.food]),
        )
        return next((text for text in texts if self.reads_as(Line(text), ingredient)), ingredient.text)

    def full_texts(self, draft: Draft) -> list[str]:
        """The draft's lines, headings included, each as its `full_text`."""
        read = ((line, self.ingredients(line) if line.states_more else ()) for line in draft.lines)
        return [self.full_text(found[0]) if len(found) == 1 else line.text for line, found in read]

    def _without_footnotes(self, lines: tuple[Ingredient, ...]) -> tuple[Ingredient, ...]:
        """The lines less the footnotes whose foods some other line holds anyway."""
        ontology = self.ontology
        held = [food for line in lines if not is_footnote(line.text) for food in (line.food, *line.also)]

        def says_more(footnote: str) -> bool:
            return ontology is not None and any(
                ontology.holders(named.food).isdisjoint(held) for named in ontology.mentions(footnote)
            )

        return tuple(line for line in lines if not is_footnote(line.text) or says_more(line.text))

    def _with_stated_food(self, ingredient: Ingredient, stated: str) -> Ingredient:
        ontology = self.ontology
        if ontology is None or not stated or (food := ontology.find(stated) or stated) == ingredient.food:
            return ingredient
        words = split_amount(clean_line(ingredient.text)).rest
        if not _text_allows(stated, words, ingredient.unit, ontology):
            return ingredient
        return replace(ingredient, food=food, **holdings(words, food, ontology)._asdict())


def _meaning(line: Ingredient) -> tuple[object, ...]:
    amounts = map(format_quantity, (line.quantity, line.most))
    return line.food, *amounts, line.unit, set(line.also), line.optional, bool(line.unknown), line.claims


def _with_stated_amount(ingredient: Ingredient, line: Line) -> Ingredient:
    """The text's own amount, filled in from the stated one where that does not contradict it."""
    quantity, unit, *_ = in_a_common_unit(Amount(line.quantity, line.unit, ""))
    is_unstated = ingredient.quantity is None and ingredient.unit in ("", unit)
    if is_unstated or (ingredient.quantity == line.quantity and not ingredient.unit):
        return replace(ingredient, quantity=quantity, unit=unit)
    return ingredient


def _text_allows(stated: str, words: str, unit: str, ontology: Ontology) -> bool:
    """Whether the stated food says what the text says, or says it more exactly."""
    found = link(words, unit, ontology)
    if found.food is None:
        return not found.is_compound
    if ontology.find(stated) is None:
        # "strawberry syrup" is a better name than Syrup, even if the ontology lacks it.
        return f" {name_key(stated)} " in f" {name_key(words)} " and bool(ontology.names_in(stated))
    return ontology.is_a(stated, found.food) and not ontology.is_a(found.food, stated)
