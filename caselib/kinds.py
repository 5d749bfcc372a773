"""What kind of recipe something is, when its source does not say."""

from collections.abc import Sequence

from caselib.recipe import Ingredient
from ontologies import Ontology
from ontologies.names import name_key

_WORDS = {
    "drink": "drink cocktail mocktail punch smoothie",
    "sandwich": "sandwich panini burger",
    "salad": "salad slaw coleslaw",
    "soup": "soup chowder bisque",
}
_KIND_BY_WORD = {word: kind for kind, words in _WORDS.items() for word in name_key(words).split()}

_POURED = ("Alcohol", "Juice", "Soft drink", "Water", "Coffee", "Tea", "Syrup", "Non-dairy milk")
_CHEWED = ("Meat", "Seafood", "Grain", "Grain product", "Baked good", "Cheese", "Oil", "Fat", "Legume")
_MOST_IN_A_SANDWICH = 12


def kind_of_file(file_stem: str) -> str | None:
    """The kind that a name such as "my_cocktails" gives to every recipe in the file."""
    words = name_key(file_stem).split()
    kinds = {_KIND_BY_WORD[word] for word in words if word in _KIND_BY_WORD}
    return kinds.pop() if len(kinds) == 1 and "and" not in words else None


def guess_kind(title: str, ingredients: Sequence[Ingredient], ontology: Ontology | None) -> str | None:
    """The kind that the title's last telling word gives, or else the foods; None if neither tells."""
    named = [_KIND_BY_WORD[word] for word in name_key(title).split() if word in _KIND_BY_WORD]
    if ontology is None:
        return named[-1] if named else None

    def count(*classes: str) -> int:
        return sum(any(ontology.is_a(line.food, general) for general in classes) for line in ingredients)

    is_chewed = count(*_CHEWED) > 0
    # A shrimp cocktail is no drink.
    named = [kind for kind in named if not (kind == "drink" and is_chewed)]
    if named:
        return named[-1]
    if not is_chewed and count(*_POURED) and 3 * count(*_POURED, "Ice", "Ice cube") >= len(ingredients):
        return "drink"
    # A sandwich's list starts with its bread; a pudding's or a soup's seldom does.
    starts_with_bread = any(ontology.is_a(ingredients[0].food, bread) for bread in ("Bread", "Flatbread"))
    return "sandwich" if starts_with_bread and len(ingredients) <= _MOST_IN_A_SANDWICH else None
