"""What the steps call each food: as short a name as cooks use, and as leaves no doubt which it is."""

from collections.abc import Mapping, Sequence

from generation.listing import Listed
from generation.words import split_words, stems_of
from ontologies import Ontology
from ontologies.names import plural

_LONGEST_NAME = 3


def spoken_names(
    food: Listed,
    foods: Sequence[Listed],
    avoid: Sequence[str],
    ontology: Ontology,
    usual: Mapping[str, Sequence[str]],
) -> tuple[str, str]:
    """The name at the first mention and at later ones. `usual` is `Vocabulary.spoken`."""
    others = {word for other in foods if other is not food for word in stems_of(other.name)}
    own = ontology.find(food.name)
    is_unclear = others.issuperset(_key(food.name).split()) and food.words.issuperset(split_words(food.food))
    if own and own != food.food and (is_unclear or any(ontology.contains(own, name) for name in avoid)):
        # As for "flour" beside rye flour, or "milk (almond)" when milk is avoided.
        return food.food.lower(), food.food.lower()
    words = food.name.split()
    parts = [
        " ".join(words[at : at + size])
        for size in range(1, len(words))
        for at in range(len(words) - size + 1)
    ]
    #: The parts of the name that can stand for it, shortest first, each with the food that it names.
    meanings = {}
    for part in parts:
        found = ontology.mentions(f"the {part}")
        if not found or found[0].end - found[0].start < len(part) or ontology.is_group(found[0].food):
            continue
        general, is_shared = found[0].food, others.issuperset(_key(part).split())
        is_avoided = any(ontology.contains(general, name) for name in avoid)
        if ontology.is_a(food.food, general) and not is_shared and not is_avoided:
            meanings[part] = general

    exact = [part for part, general in meanings.items() if general in ("Ice", food.food)]
    whole = [part for part in exact if food.name.endswith(part) or meanings[part] == "Ice"]
    first = next(iter(whole or (exact if len(words) > _LONGEST_NAME else ())), food.name)
    later = next((part for part in meanings if food.name.endswith(part) or part not in exact), first)
    by_key = {_key(part): part for part in (food.name, *meanings)}
    at_first, later_on = usual.get(_key(food.name)) or usual.get(_key(first)) or ("", "")
    # The first mention is what a cook looks up on the list, so it keeps the noun or names the very food.
    if (part := by_key.get(at_first, "")) and (food.name.endswith(part) or part in exact):
        first = part
    later = by_key.get(later_on, later)
    if food.name.endswith(" halves"):
        # Walnut halves are walnuts, but chicken breast halves are never chickens.
        halved = food.name.removesuffix(" halves")
        if " " in halved or not ontology.is_a(food.food, "Meat"):
            first, later = (plural(name) if name == halved else name for name in (first, later))
    return first, later


def _key(name: str) -> str:
    return " ".join(stems_of(name))
