"""The words that a text may not use, whatever the model thinks of them."""

from collections.abc import Callable

from generation.actions import ACTIONS
from generation.brief import Brief
from generation.figures import is_figure
from generation.foods import MEASURES
from generation.linking import ABSENT
from generation.natures import Nature
from generation.traits import HOT_METHODS, METHODS
from generation.vocabulary import Vocabulary
from generation.words import split_words, word_set
from ontologies import Ontology
from ontologies.names import stem

#: Things made on the way, and words that are foods only in an ingredient line.
_NOT_BOUGHT = word_set(
    "mixture batter dough dressing sauce marinade vinaigrette salad sandwich sandwiches cocktail drink "
    "drinks smoothie soup patties liquid juices filling topping roll rolls wrap toast juice zest peel rind "
    "wedge leaves whole frozen dried rounded roasted red green black yellow skewers toothpicks cheesecloth "
    "six twelve food fat grease crumble stew slice slices cubes ground white brown shell shells skin bone "
    "bones glaze punch shake mix loaf loaves crust flavor flavors seasoning liquids sprinkle hot center up "
    "by dry soft firm dip pulse pulses round long plain steel grilled eight ten stems unbaked neck"
)
#: Whole dishes, which a recipe of that name makes and any other would have to buy.
_DISHES = frozenset(
    stem(word)
    for word in word_set(
        "cake cookie muffin pie pizza pancake waffle biscuit brownie bread pudding meatball burger cupcake "
        "cheesecake fudge slaw mousse omelet scone fries quiche streusel frittata fritter risotto chowder "
        "dumpling meatloaf tart tartlet ganache gremolata curry margarita martini souffle gratin fondue "
        "quesadilla cobbler torte granita hash panini trifle kebab crepe custard meringue cornbread "
        "shortbread doughnut granola salsa pesto guacamole hummus chutney relish compote sorbet gravy "
        "frosting icing stuffing chili candy"
    )
)
#: Pieces of foods' names, which may be said only if a line has them.
_FRAGMENTS = word_set(
    "ribs breast breasts thigh thighs legs cutlets filets extract powder confectioners confectioner's "
    "all-purpose extra-virgin granulated powdered unsalted bell florets adobo candied pickled canned sour "
    "american asian latin flakes fronds pod cob cobs ears husks stalk stalks curds bird"
)
#: Adjectives that bring in a food. If it is not listed, they can be struck out and leave a good sentence.
COATINGS = {
    "salted": "salt", "buttered": "butter", "oiled": "oil", "well-oiled": "oil", "floured": "flour",
    "well-floured": "flour", "sugared": "sugar",
}  # fmt: skip
#: Words that bring in a food without being its name.
_IMPLIED = {
    **COATINGS, "spray": "cooking spray", "sprayed": "cooking spray",
    "breaded": "bread crumbs", "crumbs": "bread crumbs", "whites": "egg", "yolks": "egg", "yolk": "egg",
    "greens": "leafy vegetable", "frost": "frosting", "chops": "meat", "fillets": "fish", "fillet": "fish",
}  # fmt: skip
#: The web pages' talk.
_NEVER = word_set(
    "available markets supermarkets specialty stores foods reynolds williams-sonoma com adapted photograph "
    "favorite optional choice leftover leftovers x f degrees serves makes recipe yield i you enjoy omit : "
    "oven's"
)
#: Vague words, and amounts, which the model cannot know. Edited steps may have them.
_NOT_UNPROMPTED = (MEASURES - {"cup", "cups", "quart"}) | word_set(
    "additional extra toppings seasonings spices except next last remainder can may will but some ingredients"
)
#: Parts of a dish that the model would bring in unmade.
_ONLY_FROM_CASE = word_set("crust glaze filling topping marinade cooker microwave package")
_HEAT = word_set(
    "preheat preheated baking boiled cooked cooking heated melted browned fried roasting pan stove flame "
    "burner thermometer griddle medium-high medium-low"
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
    "sandwich": _BAR | word_set("pitcher soup glass salad"),
    "dish": _BAR - {"glasses", "rim"} | word_set("sandwich sandwiches"),
}


class Lexicon:
    """Knows which of the model's words name foods. Listed foods are written by pointer, not by word."""

    def __init__(self, vocabulary: Vocabulary, ontology: Ontology) -> None:
        self._ontology = ontology
        learned = set(vocabulary.food_words)
        self._foods = {
            word: self._food(word, word in learned) for word in vocabulary.words[: vocabulary.writable]
        }

    def bans(self, brief: Brief) -> Callable[[str], bool]:
        """The test of whether this brief rules out a word, of the model's or of the case's."""
        known = {token for token in brief.precedent.tokens if isinstance(token, str)}
        unsuited = _NOT_FOR[brief.prompt.kind] | _unsuited_methods(brief) | _NOT_UNPROMPTED
        banned = (
            _NEVER
            | (unsuited - known if brief.plan else unsuited)
            | (_ONLY_FROM_CASE - known - set(brief.prompt.title))
        )
        if any("hot" in food.words for food in brief.foods) and brief.prompt.kind == "drink":
            banned |= {"ice", "chilled"} - known
        if not brief.plan:
            # By its pointer a food is followed through the steps; as a plain word it would not be.
            banned |= {food.name.lower() for food in brief.foods} - {"flour"}
        avoided = {
            stem(word) for name in brief.avoid if len(words := split_words(name)) == 1 for word in words
        }
        listed = frozenset().union(*(food.words for food in brief.foods))
        title = {stem(word) for word in brief.prompt.title}

        def is_banned(word: str) -> bool:
            if word == ABSENT:
                return True
            if word in COATINGS and not brief.plan:
                return False
            if word in banned or stem(word) in avoided or (word in _FRAGMENTS and word not in listed):
                return True
            if is_made(word) and stem(word) in title:
                return brief.avoids(word)
            if is_figure(word):
                return bool(brief.plan) and word not in known
            if word not in self._foods and (not brief.plan or stem(word) in brief.precedent.foreign):
                return True
            food = self._foods[word] if word in self._foods else self._food(word, is_learned=False)
            if food is None:
                return (
                    bool(brief.avoid) and word in _NOT_BOUGHT and word not in ACTIONS and brief.avoids(word)
                )
            return not brief.allows(food)

        return is_banned

    def _food(self, word: str, is_learned: bool) -> str | None:
        if word in _IMPLIED or word in _NOT_BOUGHT:
            return _IMPLIED.get(word)
        if is_made(word):
            return self._ontology.find(word) or word
        mentions = self._ontology.mentions(f"add the {word}")
        return mentions[0].food if mentions else (self._ontology.find(word) or word) if is_learned else None


def is_made(word: str) -> bool:
    """Whether the word is for a whole dish, which a recipe of that name makes."""
    return stem(word) in _DISHES and word not in ACTIONS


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
