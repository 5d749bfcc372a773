"""What is particular to wikiTaaable: escaped names, and the edges that do not mean "is a kind of"."""

import re
from urllib.parse import unquote

from ontologies.names import tidy
from ontologies.source import Food

WIKI = "http://wikitaaable.loria.fr/index.php/Special:URIResolver/"
CATEGORY = WIKI + "Category-3A"
PROPERTY = WIKI + "Property-3A"
WEIGHT = 0.8

# These edges stay IngGeneralizes facts, as in the paper. Wants, avoids and diets read them as below.

#: parent -> the children that are part of it or made from it.
_MADE_FROM = {
    "Orange": ["Orange liqueur", "Orange partof"],
    "Lemon": ["Lemon partof"],
    "Lime": ["Lime partof"],
    "Grapefruit": ["Grapefruit partof"],
    "Citrus fruit": ["Citrus fruit partof"],
    "Fruit": ["Fruit preserve"],
    "Grape": ["Seedless raisin"],
    "Banana": ["Banana chip"],
    "Egg": ["Egg partof", "Egg substitute"],
    "Vegetable": ["Vegetable juice"],
    "Garlic": ["Garlic juice", "Infused garlic oil", "Garlic salt"],
    "Chicken": ["Chicken fat"],
    "Crab": ["Crab cake"],
    "Rum": ["Pina colada"],
    "Cream": ["Condensed cream"],
    "Sugar": ["Marshmallow"],
    "Cane sugar": ["Sugar cane syrup"],
    "Chocolate": ["Chocolate syrup", "Chocolate sauce", "Chocolate-hazelnut spread"],
    "Vinegar": ["Vinaigrette"],
    "Rice": ["Puffed rice", "Cream of rice"],
    "Corn": ["Popcorn"],
    "Macaroni": ["Macaroni cheese"],
}

#: parent -> the children that are only used like it, or are there by mistake.
_UNRELATED = {
    "Milk": ["Non-dairy milk"],
    "Cream": ["Non-dairy cream"],
    "Dairy": ["Nondairy topping"],
    "Cheese": ["Cheese substitute"],
    "Fruit": ["Candied food"],
    "Berry": ["Grape", "Kiwi fruit", "Baby kiwifruit"],
    "Raisin": ["Currant"],
    "Dried fruit": ["Sun-dried tomato", "Carrot, dried"],
    "Fruit juice": ["Tomato juice", "V-8 juice"],
    "European herb": ["Bergamot"],
    "Dried chile pepper": ["Habanero chile"],
    "Nut": ["Grapenut", "Kola nut", "Peanut"],
    "Seed": ["Nut", "Coffee granule"],
    "Fruit vegetable": ["Olive"],
    "Nut paste": ["Sesame paste", "Peanut butter"],
    "Sugar": ["Sweetener"],
    "Salt": ["Salt substitute"],
    "Marshmallow": ["Marshmallow creme"],
    "Pepper": ["Green pepper"],
    "Chocolate": ["Carob", "Cocoa butter"],
    "Relish": ["Dill seed", "Ketchup"],
    "Grain alcohol": ["Gin"],
    "Liquor": ["Sake"],
    "Blackberry liqueur": ["Marie brizard"],
    "Berry liqueur": ["Cherry liqueur"],
    "Berry syrup": ["Cherry syrup"],
    "Simple syrup": ["Golden syrup"],
    "Water": ["Tonic water"],
    "Grain product": ["Thickener"],
    "Hispanic countries spice": ["Hispanic spice mix"],
    "Crumb": ["Stuffing"],
    "Baking mix": ["Pudding mix"],
    "Flour": ["Nut flour"],
    "Thickener": ["Egg yolk"],
    "Gelatin": ["Agar"],
    "Corn tortilla": ["Cracker bread"],
    "Cooked shellfish": ["Surimi"],
    "Dried bean": ["Soybean"],
    "Fresh chile pepper": ["Cayenne pepper"],
}


def unescape(iri: str) -> str:
    """The name of a category, whose IRI writes a byte as `-C3` where a URL has `%C3`.

    >>> unescape(CATEGORY + "Cacha-C3-A7a"), unescape(CATEGORY + "Red-2Dskinned_potato")
    ('Cachaça', 'Red-skinned potato')
    """
    return tidy(unquote(re.sub(r"-(?=[0-9A-F]{2})", "%", iri.removeprefix(CATEGORY))))


def mark_misfiled(food: Food) -> None:
    """Note which of a wikiTaaable food's parents it is not a kind of."""
    for parent in food.parents:
        if food.name in _MADE_FROM.get(parent, ()):
            food.made_from.append(parent)
            food.misfiled_under.append(parent)
        elif food.name in _UNRELATED.get(parent, ()):
            food.misfiled_under.append(parent)
