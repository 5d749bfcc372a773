"""Queries in plain words: "something quick with chicken and no dairy, for 2".

The phrases are read from left to right. Words such as "with", "no" and "I have" say where the next foods
belong. Whatever could be read in two ways is refused, since one of them may be an allergy.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NoReturn

from caselib.lines.typed import typed_food
from cbr.errors import QueryError
from cbr.query.query import Query, query_from, values_in
from cbr.query.vocabulary import Phrase, Vocabulary, grammar, is_beside_a_number
from ontologies.names import name_key

MAX_LENGTH = 2000

_SEPARATORS = ("and", "or", "comma")
_RULING_OUT = ("free", "allergy")


def understand(text: str, vocabulary: Vocabulary) -> Query:
    """The query that some plain words mean, with its foods in the ontology's names.

    Raises:
        QueryError: A word is not understood, or the words are ambiguous. The message names them.
    """
    if len(text) > MAX_LENGTH:
        raise QueryError(f"the query is too long; write {MAX_LENGTH:,} characters at most")
    phrases = _with_described_foods(_with_numbers(list(vocabulary.phrases(text))), vocabulary)
    if unknown := [phrase.text for phrase in phrases if phrase.role in ("other", "unkept", "number")]:
        near = vocabulary.ontology.nearest(unknown[0], 3)
        raise QueryError(
            f"not understood: {', '.join(map(repr, unknown)):.200}; reword that or leave it out"
            + (f" (the nearest foods are: {', '.join(near)})" if near else "")
        )
    values = _Reader(_with_ruled_out(phrases, vocabulary), vocabulary).read()
    if not values:
        raise QueryError(
            "the query asks for nothing; write it like: something quick with chicken and no dairy"
        )
    return query_from({name: list(dict.fromkeys(each)) for name, each in values.items()})


def _with_numbers(phrases: list[Phrase]) -> list[Phrase]:
    """The phrases with "for 2", "4 servings", "buy 1" and "in 20 minutes" as their meanings."""
    found, edge = list(phrases), Phrase("", "but")
    for at, phrase in enumerate(phrases):
        if phrase.role != "number":
            continue
        *_, earlier, before = edge, edge, *phrases[max(0, at - 2) : at]
        after, *_ = *phrases[at + 1 : at + 2], edge
        if is_beside_a_number(after, "minutes"):
            meaning = "prefer=quick" * (float(phrase.value) <= grammar()["settings"]["quick_minutes"])
        elif any(is_beside_a_number(each, "buy") for each in (earlier, before)) and not after.food:
            meaning = f"missing={phrase.value}"
        else:
            # In "for 6 eggs" the number counts the food.
            is_servings = is_beside_a_number(after, "servings") or (
                is_beside_a_number(before, "for") and not after.food
            )
            meaning = f"servings={phrase.value}" * is_servings
        if meaning:
            found[at] = Phrase(phrase.text, "meaning", meaning)
    return found


def _with_described_foods(phrases: list[Phrase], vocabulary: Vocabulary) -> list[Phrase]:
    """The phrases with "2 cans of ripe tomatoes" as one name, where the line reader is sure of it."""
    found: list[Phrase] = []
    for phrase in phrases:
        start = len(found)
        if phrase.food or (phrase.role == "other" and phrase.text[0].isalnum() and found and found[-1].food):
            while start and _may_describe(found[start - 1], found[start:] or [phrase]):
                start -= 1
        for first in range(start, len(found)):
            words = " ".join(each.text for each in (*found[first:], phrase))
            if found[first].role != "filler" and (food := typed_food(words, vocabulary.ontology)):
                phrase = Phrase(words, "name", food=food)
                del found[first:]
                break
        found.append(phrase)
    return found


def _may_describe(phrase: Phrase, following: Sequence[Phrase]) -> bool:
    if phrase.role == "name":
        return bool(phrase.food) or following[0].role == "name"
    return (
        phrase.role == "number"
        or (phrase.role == "other" and phrase.text[0].isalnum())
        or name_key(phrase.text) in ("of", "can")
    )


def _with_ruled_out(phrases: list[Phrase], vocabulary: Vocabulary) -> list[Phrase]:
    """The phrases with "dairy free" and "nut and egg allergies" as their meanings."""
    found: list[Phrase] = []
    find_diet = vocabulary.ontology.find_diet
    for phrase in phrases:
        if phrase.role not in _RULING_OUT:
            found.append(phrase)
            continue
        if found and found[-1].value.startswith("diet="):
            continue
        if not (found and found[-1].food):
            _refuse(f"{phrase.text!r} follows no food", "write it like: egg-free, or allergic to eggs")
        listed = [found.pop()]
        is_listing = False
        while len(found) > 1 and found[-1].role in _SEPARATORS and found[-2].food:
            joint, earlier = found[-1], found[-2]
            is_listing = is_listing or joint.role != "comma"
            is_alike = bool(find_diet(earlier.text)) == bool(find_diet(listed[-1].text))
            is_plural = name_key(earlier.text) == name_key(earlier.text[:-1]) and phrase.role == "free"
            # "Chicken and gluten free" wants chicken, and "fish, gluten free" wants fish.
            if not is_listing or (phrase.role == "free" and (is_plural or not is_alike)):
                break
            lead = found[-3].role if len(found) > 2 else ""
            if not is_alike or (lead == "with" and phrase.role == "free"):
                _refuse(
                    f"{earlier.text!r} may be wanted or ruled out",
                    f"write with {earlier.text}, or no {earlier.text}, in a sentence of its own",
                )
            listed.insert(0, earlier)
            del found[-2:]
        for each in listed:
            diet = find_diet(f"{each.text} free")
            found.append(
                Phrase(f"{each.text} {phrase.text}", "meaning", f"diet={diet}" if diet else f"u={each.food}")
            )
    return found


def _refuse(problem: str, remedy: str) -> NoReturn:
    raise QueryError(f"not understood: {problem}; {remedy}")


class _Reader:
    """Sorts phrases into the fields of a query."""

    def __init__(self, phrases: list[Phrase], vocabulary: Vocabulary) -> None:
        self._phrases, self._ontology = phrases, vocabulary.ontology
        self._values: dict[str, list[str]] = defaultdict(list)
        #: Where a food goes now: "want", "avoid", "have", or "" where a dish or a kind may stand as well.
        self._place = ""
        #: The denial that has yet to meet its food, or "".
        self._denial = ""
        #: The last name of the present list, and the separator since then.
        self._last: Phrase | None = None
        self._joint = ""

    def read(self) -> dict[str, list[str]]:
        for phrase in (*self._phrases, Phrase("", "but")):
            if phrase.role in _SEPARATORS:
                self._joint = phrase.role
            elif phrase.role == "name" or (phrase.food and self._takes_as_food(phrase)):
                self._name(phrase)
            elif phrase.role in ("meaning", "cuisine"):
                self._meaning(phrase)
            else:
                self._cue(phrase)
        return {name: values for name, values in self._values.items() if values}

    def _takes_as_food(self, phrase: Phrase) -> bool:
        """Bread is a kind of recipe in "gluten-free bread", and a food in "with bread"."""
        is_listed = self._place and (self._joint or not self._last)
        return bool(is_listed) and phrase.value.startswith(("k=", "dish="))

    def _cue(self, phrase: Phrase) -> None:
        role = phrase.role
        if role in ("deny", "except"):
            if self._denial or (role == "except" and self._place == "avoid"):
                _refuse(f"{phrase.text!r} turns a denial round", "name only the foods to leave out")
            self._begin("avoid")
            self._denial = phrase.text
        elif role == "but" or (self._denial and self._joint == "comma"):
            if self._denial:
                _refuse(f"no food follows {self._denial!r}", "name the food to leave out after it")
            if self._place == "have" and self._values["want"] and not self._values["have"]:
                _refuse("the foods may be wanted, or be all that you have", "write them after: I have")
            self._begin("")
        elif self._denial:
            return
        elif role == "with":
            if self._place == "avoid" and not self._joint:
                _refuse(
                    f"the foods after {phrase.text!r} may be wanted or not",
                    "put a comma before it, or name them first",
                )
            self._begin("want")
        elif role == "have":
            self._begin("have")
        elif role == "wish" or (role == "opener" and self._joint and not self._continues_a_list(phrase)):
            self._begin("")

    def _continues_a_list(self, opener: Phrase) -> bool:
        """ "An" goes on with the list in "no eggs or an onion" and "with rice and an egg"."""
        return name_key(opener.text) in ("a", "an") and (self._joint == "or" or self._place != "avoid")

    def _begin(self, place: str) -> None:
        self._place, self._last, self._joint = place, None, ""

    def _meaning(self, phrase: Phrase) -> None:
        meant = {"cuisines": [phrase.value]} if phrase.role == "cuisine" else values_in(phrase.value)
        is_a_sort = "kind" in meant or "cuisines" in meant
        # "No lactose" and "can't eat gluten free" differ: only a name that needs its denial may have one.
        is_denied_rightly = (
            self._denial and self._ontology.find_diet(f"no {phrase.text}") and " " not in phrase.text
        )
        if self._denial and not (is_denied_rightly and "diets" in meant):
            _refuse(f"only a food can be ruled out, not {phrase.text!r}", "say what you would like instead")
        if self._place == "avoid" and self._last and is_a_sort and self._joint in ("", "or"):
            _refuse(
                f"{phrase.text!r} may be wanted or ruled out", "name it first, and then what to leave out"
            )
        if self._joint == "or" and "cuisines" not in meant:
            _refuse(f"a choice such as 'or {phrase.text}' cannot be asked for", "ask for each in turn")
        for name, values in meant.items():
            self._values[name] += values
        if self._denial or (self._place == "avoid" and "diets" in meant and self._joint):
            self._denial, self._last, self._joint = "", phrase, ""
        else:
            self._begin("")

    def _name(self, phrase: Phrase) -> None:
        last, joint = self._last, self._joint
        if not phrase.food and self._place and joint in ("comma", "and"):
            self._place = ""
        # "No nuts, chicken soup" may or may not want the soup.
        is_doubtful = last and (not joint or (joint == "comma" and phrase.is_dish))
        if self._place == "avoid" and (not phrase.food or is_doubtful):
            _refuse(
                f"{phrase.text!r} may be wanted or ruled out",
                "name the dish first, and then the foods to leave out",
            )
        is_dish = not phrase.food or (phrase.is_dish and not self._place)
        place = "dishes" if is_dish else self._place or "want"
        follows_a_dish = bool(
            last and self._values["dishes"] and self._values["dishes"][-1].endswith(last.text.lower())
        )
        if joint == "or" and place != "avoid" and not (is_dish and follows_a_dish):
            _refuse(f"a choice such as 'or {phrase.text}' cannot be asked for", "ask for each in turn")
        if not is_dish:
            self._values[place].append(phrase.food or "")
        elif follows_a_dish and not joint:
            self._values[place][-1] += f" {phrase.text.lower()}"
        elif self._values[place] and joint != "or":
            _refuse(f"{phrase.text!r} is a second dish", "ask for each in turn")
        else:
            self._values[place].append(phrase.text.lower())
        self._denial, self._last, self._joint = "", phrase, ""
