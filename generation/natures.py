"""What a cook knows of a food that limits what can sensibly be done with it."""

from enum import Flag, auto

from generation.listing import FLESH, Listed
from generation.words import word_set
from ontologies import Ontology


class Nature(Flag):
    """A food has any number of these."""

    LIQUID = auto()
    SPIRIT = auto()
    FIZZY = auto()
    POWDER = auto()
    BAKING = auto()
    ICE = auto()
    WATER = auto()
    CITRUS = auto()
    PRODUCE = auto()
    BREAD = auto()
    SPREAD = auto()
    SAUCE = auto()
    FAT = auto()
    LEAFY = auto()
    RAW_FLESH = auto()
    RAW_STARCH = auto()


#: Foods that go in and out of the pan, and so are rightly added more than once.
MAIN = Nature.RAW_FLESH | Nature.RAW_STARCH | Nature.BREAD | Nature.ICE
_FLESH_CLASSES = ("Egg", "Poultry", "Pork", "Fish", "Seafood", "Beef", "Lamb")
_EGGS = word_set("egg eggs yolk yolks whites")

#: For each nature, the ontology's classes that have it, and the last words of a name that show it.
_SIGNS = {
    Nature.LIQUID: (
        ("Alcohol", "Juice", "Soft drink", "Water", "Syrup", "Milk", "Non-dairy milk", "Vinegar", "Stock"),
        word_set("juice syrup liqueur water milk oil vinegar wine broth stock nectar extract coffee cordial"),
    ),
    Nature.SPIRIT: (("Liquor", "Liqueur"), word_set("liqueur")),
    Nature.SAUCE: (("Sauce", "Dressing", "Honey", "Yogurt"), word_set("sauce mayonnaise mustard ketchup")),
    Nature.FIZZY: (
        ("Soft drink", "Sparkling wine", "Beer", "Sparkling water"),
        word_set("champagne prosecco cava cola tonic seltzer ale beer lemonade schweppes perrier"),
    ),
    Nature.POWDER: (("Sugar", "Salt", "Flour"), word_set("sugar salt flour powder cornstarch")),
    Nature.BAKING: (("Flour", "Leaven", "Cake mix"), word_set("flour mix dough pastry crust cornmeal oats")),
    Nature.ICE: (("Ice", "Ice cube"), word_set("ice")),
    Nature.WATER: ((), word_set("water")),
    Nature.CITRUS: (("Citrus fruit",), word_set("")),
    Nature.PRODUCE: (("Fruit", "Vegetable", "Herb"), word_set("")),
    Nature.BREAD: (("Bread", "Flatbread"), word_set("bread baguette bun buns roll rolls tortilla tortillas")),
    Nature.SPREAD: (
        ("Sauce", "Condiment", "Jam", "Cream", "Yogurt", "Honey", "Dressing"),
        word_set(
            "sauce mayonnaise mustard butter cream dressing paste puree spread ketchup jam pesto hummus"
        ),
    ),
    Nature.FAT: (("Oil", "Fat", "Butter"), word_set("oil butter margarine lard shortening ghee spray")),
    Nature.LEAFY: (("Lettuce",), word_set("lettuce arugula rocket romaine watercress mesclun")),
    Nature.RAW_FLESH: (
        FLESH,
        _EGGS | word_set("chicken beef pork lamb veal turkey fish steak steaks mince fillet fillets chops"),
    ),
    Nature.RAW_STARCH: (
        ("Pasta", "Rice", "Potato", "Flour", "Lentil"),
        word_set("noodles quinoa vermicelli pastry dough"),
    ),
}
#: A line with one of these words is of a food that can be eaten as it comes.
_READY = word_set(
    "cooked precooked pre-cooked smoked canned can cans cn tin tinned cured deli leftover roasted grilled "
    "boiled hard-boiled hard-cooked hardboiled baked fried poached steamed mashed rotisserie pickled ham "
    "salami prosciutto pepperoni pastrami mortadella bologna corned anchovy anchovies surimi imitation "
    "caviar roe pate rillettes jerky bits broth stock bouillon sauce soup gelatin chips crabmeat sashimi"
)


def natures_of(listed: Listed, ontology: Ontology) -> Nature:
    """From the food's classes, and from its name for the foods that the ontology lacks."""
    natures = Nature(0)
    for nature, (classes, nouns) in _SIGNS.items():
        if listed.seen.name[-1] in nouns or any(ontology.is_a(listed.food, general) for general in classes):
            natures |= nature
    if natures & (Nature.LIQUID | Nature.SPREAD | Nature.FAT) or not _READY.isdisjoint(listed.words):
        natures &= ~(Nature.RAW_FLESH | Nature.RAW_STARCH)
    if natures & Nature.FIZZY:
        natures &= ~Nature.WATER
    if natures & Nature.ICE:
        return Nature.ICE
    if natures & (Nature.LIQUID | Nature.POWDER):
        natures &= ~(Nature.PRODUCE | Nature.CITRUS)
    return natures


def flesh_class(listed: Listed, ontology: Ontology) -> str:
    """The class of meat, fish or egg within which a case's cooking times carry over."""
    if listed.seen.name[-1] in _EGGS:
        return "Egg"
    return next((name for name in _FLESH_CLASSES if ontology.is_a(listed.food, name)), listed.food)
