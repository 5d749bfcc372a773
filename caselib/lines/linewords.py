"""The words of ingredient lines that are not foods, sorted by what they do to a food's name.

All are stems, as `ontologies.names.stem` gives them.
"""

from ontologies.names import stems

#: Pieces, parts and cuts. After a food's name they leave it that food, even if they name one themselves.
FORMS = stems(
    "leaf sprig slice wedge wheel twist ring round half quarter piece chunk cube strip stick segment section "
    "tidbit floret flowerette spear tip top stalk stem rib bulb head root clove kernel pod flake shaving "
    "curl fillet filet meat pulp flesh heart crown sliver ribbon matchstick chiffonade chiffonnade cap frond "
    "steak chop cutlet roast loin tenderloin shank wing thigh leg breast drumstick tender tail claw part "
    "bone neck portion link patty square ball bit crumble shred loaf sheet block bar thread strand petal "
    "bud granule crystal grain green sprout bottom half medallion spiral coin baton garnish blend bunch "
    "rod rack log pocket carcass back branch groat tube cluster disk"
)

#: Forms in which only some sorts of food stay themselves: gravy mix is gravy, but potato mix no potato.
SOLD_AS = {
    "mix": (
        "Condiment",
        "Spice mix",
        "Spice",
        "Soup",
        "Liquid",
        "Salad greens",
        "Flavored gelatin",
        "Baking mix",
    ),
    "powder": ("Spice", "Spice mix", "Herb", "Condiment", "Bouillon cube", "Sweetener", "Thickener", "Tea"),
    "paste": ("Spice", "Herb", "Condiment", "Sesame paste", "Chili pepper"),
    "seed": ("Spice", "Grain", "Sprout"),
    "flower": ("Edible flower",),
    "blossom": ("Edible flower",),
    "spread": ("Condiment", "Fat", "Cheese", "Yeast extract"),
    "base": ("Stock", "Bouillon cube"),
    "rind": ("Cheese", "Melon"),
    # With any other food these make a dish: apple crumble, banana loaf, lemon bars, nut roast.
    "crumble": ("Cheese", "Meat", "Cookie", "Soy product"),
    "crisp": ("Meat", "Cheese", "Baked good"),
    "loaf": ("Baked good", "Dough", "Cheese"),
    "bar": ("Chocolate", "Candy", "Cheese", "Fat", "Ice cream", "Cookie"),
    "square": (
        "Chocolate",
        "Candy",
        "Cheese",
        "Fat",
        "Baked good",
        "Dough",
        "Pasta",
        "Breakfast cereal",
        "Sea vegetable",
    ),
    "ball": ("Cheese", "Melon", "Dough", "Candy", "Ice", "Ice cream", "Tapioca"),
    "cluster": ("Grape", "Seafood", "Mushroom", "Breakfast cereal"),
    "patty": ("Meat", "Candy", "Potato product", "Soy product"),
    **dict.fromkeys(("cutlet", "wing", "mince", "joint"), ("Meat", "Seafood", "Soy product")),
    "roast": ("Meat", "Seafood", "Coffee"),
}

#: What a cook does. Whatever follows one of these, after the food's name, is a note.
PREPARATIONS = stems(
    "cut chopped diced minced sliced grated shredded torn beaten melted softened divided drained peeled "
    "crushed halved quartered cubed trimmed washed rinsed thawed chilled mixed dissolved broken ground "
    "cooked soaked seeded pitted mashed squeezed juiced separated sifted packed finely thinly roughly "
    "coarsely lightly freshly about approximately optional preferably"
)

#: States, sizes and small words. So are most that end in -ed, -less or -ly.
DESCRIBERS = (
    FORMS
    | PREPARATIONS
    | stems(
        "fresh frozen hot cold warm lukewarm tepid cool ice raw ripe unripe whole large medium small big "
        "little mini miniature jumbo baby young extra lite light heavy thin thick fine coarse firm soft hard "
        "dry plain pure real natural organic good best high quality premium regular original classic "
        "homemade store bought leftover lean low non no nonfat lowfat fat full free sodium salt sugar sweet "
        "mild sharp crisp clear clean tap boiling room temperature degree skin on in off split drain only "
        "each style and or of the a an any other your my own choice favorite favourite very well more "
        "additional plus some size new old day red white yellow black brown dark golden pale first top up "
        "cup can tablespoon teaspoon ounce oz pound lb inch ml g glass shot bottle package jar european "
        "american irish french italian dairy grass fed whipping pouring thickened sour scalding brand "
        "made including tm range percent normal sm md med lg lge m l xl"
    )
)

#: These join two foods into a third: "honey roasted X" and "chocolate covered X" are X.
BINDERS = stems("flavored flavoured covered coated filled stuffed infused scented based spiced glazed shaped")

#: What follows these tells how the food comes or is used, not what it is.
PREPOSITIONS = stems("in into with without for from to as at such like per plus if on when w eg ex")

#: Only a describer may stand before these: "shea butter" is no butter, and "birch beer" no beer.
EASILY_CHANGED = stems("butter milk cream egg")
#: After another food's name these no longer mean themselves: "cocoa beans", "cinnamon chips".
CHANGED_BY_A_FOOD = EASILY_CHANGED | stems(
    "ale beer soda yogurt water bean nut pepper paste chip seed fat "
    "liquid flavoring berry fruit rice apple grape pea "
    "mint tomato potato caviar bacon"
)
#: Too wide to be what a line means, whatever stands before them.
TOO_WIDE = stems("food liquid flavoring paste root accompaniment loaf stew game drum spike dairy chip seed")

#: Before a food of animal origin, these make it a stand-in for that food.
STAND_INS = (
    "vegan",
    "vegetarian",
    "veggie",
    "meatless",
    "mock",
    "imitation",
    "fake",
    "nondairy",
    "non dairy",
    "dairy free",
    "plant based",
    "eggless",
    "egg free",
    "soy",
)
NO_ALCOHOL = ("non alcoholic", "nonalcoholic", "alcohol free", "virgin")

#: Words, as spelt, that say that a food holds others, each with the sorts of food that it does for (or all).
_IMPLYING = (
    ("buttered buttery", "Butter", ""),
    ("creamed", "Cream", "Vegetable, Meat, Seafood"),
    ("creamy", "Cream", "Sauce, Soup, Vegetable, Pasta, Rice"),
    ("milky", "Milk", ""),
    ("cheesy", "Cheese", ""),
    ("scalloped dauphinoise gratin", "Cream, Cheese, Flour", "Vegetable"),
    ("eggy deviled devilled", "Egg", ""),
    ("honeyed", "Honey", ""),
    ("sugared candied", "Sugar", ""),
    ("floured", "Flour", ""),
    ("breaded crumbed battered tempura katsu", "Flour, Egg, Milk", ""),
    ("stuffed", "Stuffing", "Vegetable, Mushroom, Meat, Seafood"),
    ("malted", "Malt", ""),
    ("minted minty", "Mint", ""),
    ("garlicky", "Garlic", ""),
    ("lemony", "Lemon", ""),
    ("curried", "Curry powder", ""),
    ("chocolatey chocolaty", "Chocolate", ""),
    ("satay", "Peanut sauce", ""),
    ("teriyaki", "Teriyaki sauce", ""),
    ("brandied", "Brandy", ""),
    ("boozy spiked drunken", "Alcohol", ""),
    ("hard", "Alcohol", "Soft drink, Water, Juice, Tea"),
    ("fried", "Egg, Soy sauce", "Rice"),
    ("roasting pan", "Dripping", "Juice"),
    ("royal", "Egg white", "Frosting"),
    ("gentleman's", "Anchovy, Butter, Wheat", "Relish"),
    ("crispy", "Flour", "Onion"),
    ("white", "Milk", "Coffee"),
    ("irish", "Whiskey, Cream", "Coffee"),
)
IMPLYING = {
    word: (foods.split(", "), sorts.split(", ") if sorts else [])
    for words, foods, sorts in _IMPLYING
    for word in words.split()
}

#: Left of "or" these do not begin a name: "honey or maple syrup" offers no honey syrup.
WHOLE_FOODS = stems("honey sugar butter water ice cream oil salt fresh")

#: Beside a line's own food, these are parts of it or its purpose rather than further foods.
NOT_FURTHER_FOODS = (
    FORMS
    | TOO_WIDE
    | stems(
        "fat juice meat spread savory bitter rose roll toast sprinkle dip bear blood seasoning spice spirit"
    )
)

#: Of those, the ones that are further foods after all where they are added: "beans with meat", "on toast".
FOODS_IF_ADDED = stems("meat toast roll sprinkle")

#: What a food comes with, or is worked with, that is no further food.
ACCESSORIES = stems(
    "juice liquid syrup brine oil sauce dressing seasoning packet seed pit stone core shell husk peel rind "
    "zest fat water vein membrane marrow pulp crust puree blossom filling spine line ridge hole side end "
    "edge length shape color colour flavor flavour texture bite taste recipe it them food hand finger "
    "knife fork spoon grater mallet scissors shear blade towel rasp microplane baller cloth tweezers "
    "attachment"
)

#: Things that recipes list among their ingredients, and nobody eats.
EQUIPMENT = stems(
    "toothpick foil parchment paper twine string cheesecloth thermometer pan dish ramekin mold cutter "
    "liner lid plank dowel brush maker grinder mortar pestle mandoline slicer skillet pick jar "
    "cooker spatula torch peeler bowl saucepan umbrella shaker briquette processor blender"
)
#: After a food's name these are that food, or full of it: "bread bowls".
VESSELS = stems("bowl dish jar")
#: These are equipment only if nothing but their size or one of the `MATERIALS` is said of them.
FOOD_OR_EQUIPMENT = stems("skewer straw stick")
MATERIALS = stems(
    "bamboo wood wooden metal steel plastic paper cocktail drinking craft lolly lollipop popsicle pop "
    "barbecue bbq grilling long short flat swizzle"
)
