"""A user's lists as they were typed, turned into the names that the store keeps."""

from collections.abc import Iterable
from functools import partial

from caselib.lines.typed import require_food, typed_line
from caselib.store import Preferences, StoreError, Substitution
from caselib.store.profiles import known_diet
from ontologies import Ontology


def known_preferences(typed: Preferences, ontology: Ontology) -> Preferences:
    """Raises `UnknownFoodError` for an unknown food, and `RecipeError` for other mistakes."""

    require = partial(require_food, ontology=ontology)

    def known(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(require, names))

    def stocked(name: str) -> str:
        """Gluten-free spaghetti keeps its claim, without which it would be of no use to a coeliac."""
        line = typed_line(name, ontology)
        return line.text if line and line.claims else require(name)

    swaps = tuple(Substitution(require(old), require(new), both) for old, new, both in typed.substitutions)
    if same := next((old for old, new, _ in swaps if old == new), None):
        raise StoreError(f"{same} cannot be its own substitute; name two foods")
    return Preferences(
        diets=tuple(known_diet(diet, ontology) for diet in typed.diets),
        pantry=tuple(map(stocked, typed.pantry)),
        likes=known(typed.likes),
        dislikes=known(typed.dislikes),
        substitutions=swaps,
    )


def with_stored_foods(ontology: Ontology, stored: Preferences) -> Ontology:
    """What was stored under another ontology can be taken off the lists without it."""
    swapped = (food for old, new, _ in stored.substitutions for food in (old, new))
    foods = [*stored.pantry, *stored.likes, *stored.dislikes, *swapped]
    return ontology.with_foods(name for name in foods if not typed_line(name, ontology))
