"""What kind of recipe something is: from what its source says, or else from its title and foods."""

import re
import tomllib
from collections.abc import Sequence, Set
from functools import cache, lru_cache
from pathlib import Path

from caselib.draft import Draft
from caselib.recipe import Ingredient
from ontologies import Ontology
from ontologies.names import name_key

_TABLE = tomllib.loads((Path(__file__).parent / "data" / "kinds.toml").read_text(encoding="utf-8"))

KINDS = tuple(_TABLE)

#: These say when a dish is eaten, not what it is, so a soup tagged "dinner" is still a soup.
_COURSES = {"main", "side", "snack", "breakfast", "other"}
_CLASSES = {
    "poured": "Alcohol, Juice, Soft drink, Water, Ice, Coffee, Tea, Syrup, Milk, Non-dairy milk, Sour mix",
    "drunk": "Liquor, Liqueur, Bitters, Sparkling wine, Soft drink, Ice, Coffee, Tea",
    "chewed": "Meat, Seafood, Grain, Grain product, Baked good, Cheese, Oil, Fat, Butter, Legume, Gelatin",
    "flesh": "Meat, Seafood, Tofu",
    "savoury": "Meat, Seafood, Onion, Garlic, Garlic powder, Shallot, Leek, Stock, Soup, Black pepper, "
    "Soy sauce, Tomato, Tomato sauce, Chili pepper, Sweet pepper, Mushroom, Parmesan, Cheddar, Mozzarella",
    "sweet": "Sugar, Honey, Syrup, Sweetener, Chocolate, Cocoa, Candy, Cookie, Ice cream, Fruit preserve, "
    "Extract, Condensed milk, Cake mix, Whipped topping, Pudding mix",
    "pasta": "Pasta and noodle",
    "bread": "Bread, Flatbread",
    "yeast": "Yeast",
    "plant": "Vegetable, Legume, Grain, Mushroom",
}
_MOST_IN_A_SANDWICH = 12
#: What follows these is served with the dish: "Pork Chops with Celery Salad".
_ASIDE = re.compile(r" (?:with|in|on|over|for|a la|au|al|con|w/) |:| - ", re.IGNORECASE)
_BRACKETS = re.compile(r"\(([^()]*)\)")
_DRUNK_FROM = re.compile(
    r"\b(?:glass(?:es)?\b(?! (?:bowl|jar|dish|baking|container|measur|or ))"
    r"|mugs?\b|shaker|tumbler|pitcher|drink\b)"
)
_SET_OR_SPOONED = re.compile(
    r"\b(?:bake|oven|until (?:set|firm|thick)|spoon (?:into|over)|layer|parfait|bowls|ice cream maker)"
)
_NOT_POURED = re.compile(
    r"\b(?:ice cream maker|baking sheet|peaks|is tender|until tender|until firm|until set)\b"
)
_BAKED = re.compile(r"\bbake\b", re.IGNORECASE)


def _kinds_by(*lists: str) -> dict[str, str]:
    names = (
        (kind, name) for kind in KINDS for each in lists for name in _TABLE[kind].get(each, "").split(",")
    )
    return {name_key(name): kind for kind, name in names if name.strip()}


_BY_TAG = _kinds_by("tags") | {name_key(kind): kind for kind in KINDS}
_BY_ENDING = _kinds_by("endings")
_BY_TITLE = {True: _kinds_by("titles", "sweet"), False: _kinds_by("titles", "savoury")}


@lru_cache(maxsize=4096)
def find_kind(name: str) -> str | None:
    """The member of `KINDS` that a name means, or None.

    >>> find_kind("Cocktails"), find_kind("main-dish"), find_kind("Chicken")
    ('drink', 'main', None)
    """
    return _BY_TAG.get(name_key(name).removesuffix(" recip").removesuffix(" recipe"))


@cache
def dish_words() -> Set[str]:
    """The `name_key` of what dishes are called in titles: "risotto", "stir fry"."""
    return _BY_TITLE[True].keys() | _BY_TITLE[False].keys()


def kind_of_collection(name: str) -> str | None:
    """The kind that the name of a file or a folder, such as "my_cocktails", gives to its recipes."""
    words = name_key(name).split()
    kinds = {_BY_TAG[word] for word in words if word in _BY_TAG}
    # A folder called "main" or "sweet potatoes" says nothing of the kind.
    is_telling = len(kinds) == 1 and "and" not in words and not kinds & _COURSES
    return kinds.pop() if is_telling and {"sweet", "wrap"}.isdisjoint(words) else None


def choose_kind(draft: Draft, lines: Sequence[Ingredient], ontology: Ontology | None) -> str:
    """A stated kind, also one of the user's own making; else the tags', else a guess, else "other"."""
    if draft.kind:
        return find_kind(draft.kind) or draft.kind
    tagged = sorted(filter(None, map(find_kind, draft.tags)), key=KINDS.index)
    guess = guess_kind(draft.title, lines, ontology, draft.steps)
    if not tagged or guess in tagged or (guess in ("soup", "salad", "sandwich") and tagged[0] in _COURSES):
        return guess or "other"
    return tagged[0]


def guess_kind(
    title: str, lines: Sequence[Ingredient], ontology: Ontology | None, steps: Sequence[str] = ()
) -> str | None:
    """The kind that the title's last telling word gives, or else the foods; None if neither tells."""
    classes = _classes(ontology)
    counts = dict.fromkeys(_CLASSES, 0)
    for line in lines:
        for name in classes.get(line.food, ()):
            counts[name] += 1
    is_sweet = counts["sweet"] > counts["savoury"] or (
        counts["sweet"] == counts["savoury"] == 1 and not counts["flesh"]
    )
    # A "Key Lime Pie" that is shaken and strained into a glass is a drink.
    method = " ".join(steps).lower() if counts["poured"] and not counts["chewed"] else ""
    if _DRUNK_FROM.search(method) and not _SET_OR_SPOONED.search(method):
        return "drink"
    head, *asides = _ASIDE.split(_BRACKETS.sub("", title))
    names = [head, *(_ASIDE.split(gloss)[0] for gloss in _BRACKETS.findall(title))]
    for kind in (kind for name in names for kind in _named_kinds(name, is_sweet)):
        # A crab cocktail is no drink, and "Pork Chops and Gravy" no sauce.
        is_contradicted = {
            "drink": counts["flesh"] or counts["chewed"] > 1 or (counts["chewed"] and _is_baked(steps)),
            "sauce": counts["flesh"] and (counts["pasta"] or " and " in head.lower()),
            "bread": counts["flesh"] and " and " in head.lower(),
            "sandwich": is_sweet and not counts["bread"] and not counts["savoury"],
        }
        if not is_contradicted.get(kind):
            return kind
    if _NOT_POURED.search(method):
        counts["poured"] = 0
    starts_with_bread = bool(lines) and "bread" in classes.get(lines[0].food, ())
    return _kind_of_foods(counts, len(lines), is_sweet, starts_with_bread) or next(
        (kind for aside in asides for kind in _named_kinds(aside, is_sweet)), None
    )


def _is_baked(steps: Sequence[str]) -> bool:
    return any(map(_BAKED.search, steps))


def _named_kinds(title: str, is_sweet: bool) -> list[str]:
    """The kinds that a title names, from its end, where English puts what a thing is."""
    words, table = name_key(title).split(), _BY_TITLE[is_sweet]
    kinds = [_BY_ENDING[word] for word in words[-1:] if word in _BY_ENDING]
    while words:
        size = next((size for size in (3, 2, 1) if " ".join(words[-size:]) in table), 0)
        if size:
            kinds.append(table[" ".join(words[-size:])])
        del words[-(size or 1) :]
    return kinds


def _kind_of_foods(counts: dict[str, int], size: int, is_sweet: bool, starts_with_bread: bool) -> str | None:
    # A mixed drink is nearly all liquid; its garnishes and sugar make up the rest.
    if not counts["chewed"] and counts["poured"] * (3 if counts["drunk"] else 1.5) >= max(size, 1):
        return "drink"
    if counts["yeast"] and not counts["flesh"]:
        return "bread"
    if is_sweet and not (counts["plant"] and counts["sweet"] <= counts["plant"]):
        return "dessert"
    # A sandwich's list starts with its bread; a pudding's or a soup's seldom does.
    if starts_with_bread and size <= _MOST_IN_A_SANDWICH:
        return "sandwich"
    if counts["flesh"] or counts["pasta"]:
        return "main"
    return "side" if counts["plant"] else None


@lru_cache(maxsize=4)
def _classes(ontology: Ontology | None) -> dict[str, list[str]]:
    """For each food, the keys of `_CLASSES` that it falls under."""
    classes: dict[str, list[str]] = {}
    if ontology is not None:
        for name, generals in _CLASSES.items():
            for food in set().union(*map(ontology.kinds, generals.split(", "))):
                classes.setdefault(food, []).append(name)
    return classes
