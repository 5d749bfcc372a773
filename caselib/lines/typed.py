"""Foods' names as people type them: "fresh basil", "6 large eggs". A guess is offered, never taken."""

from caselib.lines import linewords
from caselib.lines.amounts import split_amount
from caselib.lines.contents import overlapping
from caselib.lines.linking import link
from caselib.lines.parsing import parse_line
from caselib.recipe import Ingredient
from ontologies import Ontology, UnknownFoodError
from ontologies.names import name_key

_LONGEST = 200
#: A food with more kinds than this is a whole class, of which "soft" or "green" picks out a part.
_MOST_VARIETIES = 15


def typed_line(name: str, ontology: Ontology) -> Ingredient | None:
    """A name read as an ingredient line, if it surely means one known food and nothing else."""
    if food := ontology.find(linewords.PLURALS.get(name.lower().strip(), name)) or ontology.find(name):
        return Ingredient(name, food)
    if len(name) > _LONGEST:
        return None
    line = parse_line(name, ontology)
    if line.unknown or line.alternatives or ontology.find(line.food) != line.food:
        return None
    # "Brown rice flour" holds brown rice, but names no second food.
    found = link(rest := split_amount(line.text).rest, line.unit, ontology)
    if set(line.also).difference(overlapping(found.around[0], found.name, line.food, ontology)):
        return None
    # The line reader mends slips in spelling, and a mended word is a guess.
    words, plain = name_key(rest).split(), linewords.harmless(line.food, ontology)
    is_mended = not all(word in plain or word in ontology.words or not word.isalpha() for word in words)
    passed_over = set(name_key(line.note).split())
    is_a_class = ontology.is_group(line.food) or len(ontology.kinds(line.food)) > _MOST_VARIETIES
    if is_mended or passed_over & linewords.NEVER_TYPED or (is_a_class and passed_over & linewords.SELECTING):
        return None
    return line


def typed_food(name: str, ontology: Ontology) -> str | None:
    """The food that a typed name means, or None. "Vegan chicken" does not mean chicken."""
    line = typed_line(name, ontology)
    return line.food if line and not line.claims else None


def require_food(name: str, ontology: Ontology) -> str:
    """Like `typed_food`, but an unsure name raises `UnknownFoodError`."""
    if food := typed_food(name, ontology):
        return food
    raise unknown_food(name, ontology)


def unknown_food(name: str, ontology: Ontology) -> UnknownFoodError:
    """The error for a name, which offers what the line reader makes of it and then the nearest spellings."""
    line = parse_line(name[:_LONGEST], ontology)
    guesses = [food for food in (line.food, *line.alternatives, *line.also) if ontology.find(food)]
    return UnknownFoodError(name[:_LONGEST], list(dict.fromkeys([*guesses[:2], *ontology.nearest(name)]))[:5])
