"""The diets, as the foods that each rules out."""

from ontologies.names import name_key

_ANIMAL_FLESH = ("Meat", "Seafood", "Insect", "Animal rennet")

#: A food breaks a diet when it contains one of these, in the sense of `Ontology.contains`.
RULED_OUT = {
    "vegan": (*_ANIMAL_FLESH, "Dairy", "Egg", "Honey"),
    "vegetarian": _ANIMAL_FLESH,
    "no alcohol": ("Alcohol",),
    "gluten-free": ("Gluten",),
    # People who ask for no nuts seldom mean that peanuts are welcome.
    "nut-free": ("Nut", "Peanut"),
    "peanut-free": ("Peanut",),
    "dairy-free": ("Dairy",),
    "egg-free": ("Egg",),
    "fish-free": ("Fish",),
    "shellfish-free": ("Shellfish",),
    "soy-free": ("Soybean",),
    "sesame-free": ("Sesame seed",),
}

DIETS = tuple(RULED_OUT)
ALLERGENS = tuple(dict.fromkeys(food for foods in RULED_OUT.values() for food in foods))

_OTHER_NAMES = {
    "vegan": ("veganism", "plant-based"),
    "vegetarian": ("vegetarianism", "veggie", "meatless", "meat-free", "no meat"),
    "no alcohol": ("non-alcoholic", "nonalcoholic", "teetotal", "virgin", "alcoholfree"),
    "gluten-free": ("coeliac", "celiac", "gf", "glutenfree"),
    "nut-free": ("tree nut", "nutfree"),
    "peanut-free": ("groundnut",),
    "dairy-free": ("milk", "lactose", "dairyfree"),
    "egg-free": ("eggless",),
    "soy-free": ("soya", "soybean"),
}

_FILLERS = set(name_key("no non not without free diet allergy allergic to intolerance intolerant").split())


def _diet_key(name: str) -> str:
    return " ".join(word for word in name_key(name).split() if word not in _FILLERS)


_BY_KEY = {_diet_key(name): diet for diet in DIETS for name in (diet, *_OTHER_NAMES.get(diet, ()))}
_NEED_NEGATION = {"meat", "alcoholic"}


def find_diet(name: str) -> str | None:
    """The member of `DIETS` that a name means, or None.

    >>> find_diet("Gluten free diet"), find_diet("nuts"), find_diet("alcohol-free"), find_diet("keto")
    ('gluten-free', 'nut-free', 'no alcohol', None)
    """
    # A bare allergen names its diet, but "meat" or "non-vegan" would mean the opposite of what they match.
    key, words = _diet_key(name), name_key(name).split()
    is_negated = bool({"no", "non", "not", "without"} & set(words))
    if name_key(name) in _NEED_NEGATION or (is_negated and key.startswith("veg")):
        return None
    return _BY_KEY.get(key)
