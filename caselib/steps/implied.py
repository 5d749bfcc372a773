"""Foods that a step calls for without naming them: "a buttered dish", "boiling salted water"."""

import re
from collections.abc import Callable, Collection, Iterable

from ontologies import Ontology

#: For each word, its food, and what is said of a pan or a board when that food may not be used.
_WORDS = {
    "buttered": ("Butter", "greased"),
    "oiled": ("Oil", "greased"),
    "floured": ("Flour", "dusted"),
    "sugared": ("Sugar", ""),
    "salted": ("Salt", ""),
    "honeyed": ("Honey", ""),
}
_WORD = re.compile(rf"\b(?:{'|'.join(_WORDS)})\b", re.IGNORECASE)
_PHRASE = re.compile(
    rf"\b(?P<article>an? )?(?P<degree>(?:\w+ly|well)[ -])?(?P<word>{_WORD.pattern})(?P<gap> ?)", re.IGNORECASE
)


def implied_foods(steps: Iterable[str], listed: Collection[str], ontology: Ontology) -> list[str]:
    """Those of which no kind is listed: in a recipe with rice flour, a floured board means that."""
    text = " ".join(steps).lower()
    words = _WORD.findall(text) if any(word in text for word in _WORDS) else ()
    foods = dict.fromkeys(filter(None, (ontology.find(_WORDS[word][0]) for word in words)))
    return [food for food in foods if ontology.kinds(food).isdisjoint(listed)]


def without_implied(step: str, must_go: Callable[[str], object], ontology: Ontology) -> str:
    """The step with no word that calls for a food which must go."""

    def reworded(found: re.Match[str]) -> str:
        food, other = _WORDS[found["word"].lower()]
        if not must_go(ontology.find(food) or food):
            return found[0]
        rest = step[found.end() :]
        # Toast is buttered, but never greased.
        is_of_a_food = any(mention.start == 0 for mention in ontology.mentions(rest))
        said = f"{found['degree'] or ''}{other}{found['gap']}" if other and not is_of_a_food else ""
        if found["article"]:
            said = f"{'an' if (said or rest)[:1].lower() in 'aeiou' else 'a'} {said}"
        return said.capitalize() if found[0][0].isupper() else said

    return _PHRASE.sub(reworded, step)
