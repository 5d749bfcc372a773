"""The words that a text may not use, whatever the model thinks of them."""

from generation.brief import Brief
from generation.foods import MEASURES
from generation.natures import Nature
from generation.traits import HOT_METHODS, METHODS
from generation.vocabulary import END, STEP, Vocabulary
from generation.words import stem, word_set
from ontologies import Ontology

#: Things made on the way, and words that are foods only in an ingredient line.
_NOT_BOUGHT = word_set(
    "mixture batter dough dressing sauce marinade vinaigrette salad sandwich sandwiches cocktail drink drinks "
    "smoothie soup patties liquid juices filling topping roll rolls wrap toast juice zest peel rind wedge "
    "leaves whole frozen dried rounded roasted red green black yellow skewers toothpicks cheesecloth six "
    "twelve food fat grease crumble stew slice slices cubes ground white brown shell shells skin bone bones "
    "glaze punch shake mix loaf loaves crust flavor flavors seasoning liquids"
)
#: Words that bring in a food without being its name.
_IMPLIED = {
    "salted": "salt", "buttered": "butter", "oiled": "oil", "well-oiled": "oil", "floured": "flour",
    "well-floured": "flour", "sugared": "sugar", "spray": "cooking spray", "sprayed": "cooking spray",
    "breaded": "bread crumbs", "crumbs": "bread crumbs", "whites": "egg", "yolks": "egg", "yolk": "egg",
    "greens": "leafy vegetable", "frost": "frosting", "chops": "meat", "fillets": "fish", "fillet": "fish",
}  # fmt: skip
#: Vague words, amounts, which the model cannot know, and the web pages' talk.
_NEVER = (MEASURES - {"cup", "cups", "dash", "splash", "pinch", "quart"}) | word_set(
    "available markets supermarkets specialty stores foods reynolds williams-sonoma com adapted photograph "
    "favorite desired optional choice leftover leftovers additional more extra other or x f degrees serves makes "
    "toppings seasonings spices omit except next first last remainder : can may will should but if"
) - {"more", "or", "desired", "if", "should", "first", "other"}
_HEAT = word_set(
    "preheat preheated baking boiled cooked cooking heated melted browned fried roasting pan stove flame burner "
    "thermometer griddle medium-high medium-low"
).union(*(METHODS[method] for method in HOT_METHODS))
_OVEN = METHODS["bake"] | word_set("baking roasting casserole")
_BAR = word_set(
    "shaker cocktail martini highball rocks collins muddle muddler straw drink drinks glasses rim rims flute "
    "old-fashioned mug mugs shot goblets punch smoothie"
)
_NOT_FOR = {
    "drink": _OVEN.union(METHODS["fry"], METHODS["grill"])
    | word_set("preheat preheated salad sandwich dough batter dressing sauce platter plates toast some half"),
    "salad": _BAR | word_set("pitcher dough batter soup sandwich sandwiches"),
    "sandwich": _BAR | word_set("pitcher soup glass"),
    "dish": _BAR - {"glasses", "rim"},
}


class Lexicon:
    """Knows which of the model's words name foods. Listed foods are written by pointer, not by word."""

    def __init__(self, vocabulary: Vocabulary, ontology: Ontology) -> None:
        self._words = vocabulary.words[: vocabulary.writable]
        learned = set(vocabulary.food_words)
        self._foods = {
            word: ontology.find(word) or word
            for word in self._words
            if word not in _NOT_BOUGHT and (word in learned or ontology.mentions(f"add the {word}"))
        } | _IMPLIED

    def banned(self, brief: Brief) -> list[int]:
        """The ids that this brief rules out."""
        banned = _NEVER | _NOT_FOR[brief.prompt.kind] | _unsuited_methods(brief)
        avoided = {stem(name.lower()) for name in brief.avoid}
        title = {stem(word) for word in brief.prompt.title}

        def is_banned(word: str) -> bool:
            if word in banned or stem(word) in avoided:
                return True
            if word not in self._foods or brief.allows(self._foods[word]):
                return False
            # A cake's steps may speak of the cake, which is not among its own ingredients.
            return not (stem(word) in title and is_made(word) and not brief.avoids(self._foods[word]))

        words = (place for place, word in enumerate(self._words) if place > STEP and is_banned(word))
        return [*range(END), *words]


def is_made(word: str) -> bool:
    """Whether the word is for a whole dish, which a recipe of that name makes."""
    return stem(word) in _DISHES


_DISHES = frozenset(
    map(
        stem,
        word_set("cake cookie muffin pie pizza pancake waffle biscuit brownie bread pudding meatball burger"),
    )
)


def _unsuited_methods(brief: Brief) -> frozenset[str]:
    """No heat where the known steps have none, and no oven or grill that they do without."""
    methods = brief.prompt.methods
    if methods is None:
        is_cold = (
            brief.prompt.kind == "drink" and brief.having(Nature.ICE) and not brief.having(Nature.POWDER)
        )
        return _HEAT if is_cold else frozenset()
    if methods.isdisjoint(HOT_METHODS | {"toast"}):
        return _HEAT - {"cooked"}
    unused = [_OVEN if "bake" not in methods else (), METHODS["grill"] if "grill" not in methods else ()]
    return frozenset().union(*unused)
