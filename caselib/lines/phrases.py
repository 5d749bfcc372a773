"""The food of one noun phrase, such as "finely chopped red or white onion for serving"."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from caselib.lines import linewords
from caselib.lines.contents import NOT_FREE
from caselib.lines.linewords import SORTS
from ontologies import Ontology
from ontologies.names import WORD, is_plural, name_key, stem

_TOKEN = re.compile(rf"{WORD.pattern}|(?<=[^\W\d])/(?=[^\W\d])|(?<= )/(?= )")
_LONG_WORD = re.compile(r"[^\W\d_]{7,}")
_FORMS = linewords.FORMS.union(linewords.SOLD_AS)
_LONGEST_NAME = 6
#: A longer phrase is prose.
_MOST_WORDS = 40
_OR, _AND = ("or", "/"), ("and",)
_LEAD_IN = re.compile(r"^(?:can|of)\b", re.IGNORECASE)
_USE = re.compile(r" (?:in|into|with|without|for|from|to|as|at|such as|like|per|plus|if) ", re.IGNORECASE)


class Link(NamedTuple):
    """What a line's words were taken to mean.

    Attributes:
        food: The ontology's name, or None if there is no sure link.
        name: The food as the line itself calls it.
        note: The other words.
        alternatives: The foods that the line offers in its place.
        is_compound: The name is known to differ from the foods in it, as "cashew cream" from cream.
        key: The `name_key` of the words that were linked.
        form: The last word, where that is a piece of the food: "wedge" in "lime wedges".
        around: The phrase's words before and after `name`, where it links.
    """

    food: str | None
    name: str
    note: str = ""
    alternatives: tuple[str, ...] = ()
    is_compound: bool = False
    key: str = ""
    form: str = ""
    around: tuple[str, str] = ("", "")


class _Name(NamedTuple):
    """Words `start` to `end`, exclusive, name `food`."""

    food: str
    start: int
    end: int


@lru_cache(maxsize=1 << 16)
def link_phrase(phrase: str, ontology: Ontology) -> Link:
    """Link a phrase that has no comma or bracket. A slip in spelling is mended if the link gains by it."""
    found = _Phrase(phrase, ontology).link()
    if found.note or found.food is None:
        respelt = _LONG_WORD.sub(lambda word: _respelt(word[0], ontology), phrase)
        mended = _Phrase(respelt, ontology).link() if respelt != phrase else found
        if (
            mended.food
            and mended.food != found.food
            and ontology.is_a(mended.food, found.food or mended.food)
        ):
            return mended
    return found


@lru_cache(maxsize=1 << 16)
def describes(clause: str, ontology: Ontology | None) -> bool:
    """Whether a clause only describes a food that comes later."""
    words = name_key(clause).split()
    if not all(map(_is_describer, words)):
        return False
    return ontology is None or link_phrase(clause, ontology).key in ("", "green", "fat")


def plain_name(phrase: str) -> str:
    """What to call a food that does not link."""
    words = _LEAD_IN.sub("", _USE.split(phrase)[0]).split()
    return " ".join(word for word in words if stem(word) not in linewords.STATES).strip(" .-") or phrase


@lru_cache(maxsize=1 << 15)
def _respelt(word: str, ontology: Ontology) -> str:
    """A long word, mended if it is one slip away from a single word of the foods' names."""
    from rapidfuzz import distance, process

    typed = stem(word)
    if (
        (_is_describer(typed) and not word.lower().endswith("li"))
        or typed.endswith("ing")
        or typed in linewords.EQUIPMENT
        or typed in ontology.words
        or typed in linewords.harmless(None, ontology)
    ):
        return word
    close = process.extract(
        typed, _mendable(ontology).get(typed[0], ()), scorer=distance.OSA.distance, score_cutoff=1
    )
    return close[0][0] if len(close) == 1 else word


@lru_cache(maxsize=4)
def _mendable(ontology: Ontology) -> dict[str, list[str]]:
    """The long words of foods' names, by first letter: a slip is seldom there."""
    by_letter: dict[str, list[str]] = {}
    for word in sorted(ontology.words):
        if len(word) >= 6:
            by_letter.setdefault(word[0], []).append(word)
    return by_letter


def _is_describer(word: str) -> bool:
    is_adjective = (
        len(word) > 4 and word.endswith(("ed", "less", "li")) and not word.endswith(("seed", "weed"))
    )
    return word in linewords.DESCRIBERS or word[:1].isnumeric() or is_adjective


class _Phrase:
    """In English the last noun says what a thing is, so names are sought from the right."""

    def __init__(self, text: str, ontology: Ontology) -> None:
        self._text, self._ontology, self._names = text, ontology, ontology.names
        self._spans = [token.span() for token in _TOKEN.finditer(text)]
        self._stems = [stem(text[start:end]) for start, end in self._spans]

    def link(self) -> Link:
        end = self._end_of_food()
        if end > _MOST_WORDS:
            return self._unlinked()
        options = self._options(end)
        links = [self._link_option(start, stop, end) for start, stop in options]
        is_choice = len(options) > 1 and self._stems[options[0][1]] in _OR
        others = tuple(other.food for other in links[1:] if other.food) if is_choice else ()
        return links[0]._replace(alternatives=others) if others else links[0]

    def _end_of_food(self) -> int:
        """Where the words begin that tell how the food comes or is used."""
        for at, word in enumerate(self._stems):
            is_turn = word in linewords.PREPOSITIONS and at > 0 and self._text[self._spans[at][0] - 1] != "-"
            if is_turn and not self._inside_a_name(at) and not all(map(self._is_modifier, range(at))):
                return at
        return len(self._stems)

    def _is_modifier(self, at: int) -> bool:
        word = self._stems[at]
        return word == "readi" or (_is_describer(word) and word not in self._names)

    def _options(self, end: int) -> list[tuple[int, int]]:
        """The stretches between "or" or "and" that each stand for a food."""
        options, start = [], 0
        for at in range(1, end - 1):
            if self._stems[at] not in (*_OR, *_AND) or self._inside_a_name(at):
                continue
            # "Spinach and ricotta tortellini" is one food.
            last = self._last_name(at + 1, end)
            if self._stems[at] in _AND and last and self._last_name(at + 1, last.start):
                continue
            if self._last_name(start, at) or self._with_shared_ending(start, at, end):
                options.append((start, at))
                start = at + 1
        return [*options, (start, end)]

    def _link_option(self, start: int, stop: int, end: int) -> Link:
        if stop < end and (shared := self._with_shared_ending(start, stop, end)):
            # "Sherry or rice vinegar" may offer sherry itself, so the name is accounted for as it stands too.
            found = self._linked(shared, stop)
            return found._replace(around=(f"{found.around[0]} {found.name},", found.around[1]))
        head = self._head(start, stop)
        if head is None or not self._only_describes(head, stop):
            return self._unlinked()
        key = " ".join(self._stems[head.start : head.end])
        before = self._last_name(start, head.start)
        if before and self._is_branded_flavour(before, head):
            return self._linked(before, stop)
        if before and before.end < head.start:
            before = None
        if before and (joined := self._joined(before, head, key)):
            return self._linked(_Name(joined, before.start, head.end), stop)
        if closer := self._with_earlier_word(head, start, key):
            return self._linked(head._replace(food=closer), stop)
        if key in linewords.TOO_WIDE:
            return self._unlinked()
        if self._is_changed(head, start, key, before):
            return self._unlinked()._replace(is_compound=True)
        return self._linked(head, stop)

    def _head(self, start: int, stop: int) -> _Name | None:
        head = self._last_name(start, stop)
        # A food's name may also be a form of the one before it: "chicken meat", "swordfish steaks".
        while head and head.end - head.start == 1 and self._stems[head.start] in _FORMS:
            earlier = self._last_name(start, head.start)
            if earlier is None or not self._only_describes(earlier, stop):
                break
            head = earlier
        return self._against_overlap(head, start) if head and head.start > start else head

    def _against_overlap(self, head: _Name, start: int) -> _Name | None:
        """The last name, unless an earlier one has a better claim to its first words."""
        for end in range(head.end - 1, head.start, -1):
            rival = self._last_name(start, end)
            if rival is None or rival.start >= head.start or rival.end < end:
                continue
            # The closer name wins: "black tea" rather than "tea leaves".
            if self._is_a(rival.food, head.food):
                return rival._replace(end=head.end)
            # "Peanut butter cookies" are no butter cookies.
            shared = " ".join(self._stems[head.start : end])
            if shared in linewords.EASILY_CHANGED and not self._is_a(rival.food, shared):
                return self._last_name(end, head.end)
        return head

    def _last_name(self, start: int, stop: int) -> _Name | None:
        """The longest of the names that end last."""
        for end in range(stop, start, -1):
            for first in range(max(start, end - _LONGEST_NAME), end):
                if food := self._names.get(" ".join(self._stems[first:end])):
                    return _Name(food, first, end)
        return None

    def _inside_a_name(self, at: int) -> bool:
        return any(
            " ".join(self._stems[first:end]) in self._names
            for first in range(max(0, at - 3), at)
            for end in range(at + 2, min(len(self._stems), at + 4) + 1)
        )

    def _only_describes(self, name: _Name, stop: int) -> bool:
        """Whether the words after a name leave it that food."""
        following = self._stems[name.end : stop]
        if following[:1] == ["free"] and NOT_FREE.isdisjoint(following[1:2]):
            return False
        for word in following:
            if word in linewords.PREPARATIONS:
                return True
            if word in linewords.declared_harmless(self._ontology):
                continue
            if word in linewords.SOLD_AS:
                if self._is_a(name.food, *linewords.SOLD_AS[word]):
                    continue
                return False
            if (word in linewords.BINDERS and word != self._stems[stop - 1]) or not (
                _is_describer(word) or linewords.is_a_variety(word, name.food, self._ontology)
            ):
                return False
        return True

    def _is_branded_flavour(self, brand: _Name, flavour: _Name) -> bool:
        """ "Smirnoff Raspberry" is a vodka, though "bourbon vanilla" is no bourbon."""
        words = self._stems[brand.start : brand.end]
        return (
            self._is_a(brand.food, *SORTS["drinks"])
            and self._is_a(flavour.food, *SORTS["drink_flavours"])
            and set(words).isdisjoint(name_key(brand.food).split())
        )

    def _joined(self, first: _Name, second: _Name, key: str) -> str | None:
        """The one food that two names side by side stand for, if there is one."""
        # The second may only say what sort the first is: "Gouda cheese", "poblano pepper".
        if self._is_a(first.food, second.food, *linewords.SORT_WORDS.get(key, ())):
            return first.food
        spelt = " ".join(self._stems[first.start : first.end])
        names = [f"{name} {linewords.SAID_FOR.get(key, key)}" for name in (spelt, name_key(first.food))]
        if spelt in linewords.SAID_FIRST:
            names.append(f"{key} {spelt}")
        return next(filter(None, map(self._names.get, names)), None)

    def _with_earlier_word(self, head: _Name, start: int, key: str) -> str | None:
        """The closer name that a word further off makes: "dried sweetened cranberries"."""
        for at in range(head.start - 2, max(start, head.start - 4) - 1, -1):
            if not _is_describer(self._stems[at + 1]) or self._stems[at + 1] in (
                "fresh",
                "free",
                *_OR,
                *_AND,
            ):
                break
            for first in range(max(start, at - 1), at + 1):
                if food := self._names.get(" ".join([*self._stems[first : at + 1], key])):
                    return food
        return None

    def _with_shared_ending(self, start: int, stop: int, end: int) -> _Name | None:
        """The food that "sesame" means in "sesame or hazelnut oil"."""
        last = self._head(stop + 1, end)
        # A plural is a whole food too: "tomatoes or tomato puree".
        if last is None or self._stems[stop - 1] in linewords.WHOLE_FOODS or self._is_plural(stop):
            return None
        for cut in range(max(stop + 2, last.start), last.end):
            ending = self._stems[cut : last.end]
            for first in range(max(start, stop - 3), stop):
                if food := self._names.get(" ".join([*self._stems[first:stop], *ending])):
                    return _Name(food, first, stop)
        # With no such name, "pear or raspberry vinegar" is still a vinegar.
        own, other = self._last_name(start, stop), self._last_name(stop + 1, last.end - 1)
        general = self._names.get(self._stems[last.end - 1])
        is_flavour = own and own.end == stop and self._is_a(own.food, *SORTS["bread_flavours"])
        if (
            general
            and is_flavour
            and last.end > stop + 2
            and self._is_a(general, *SORTS["named_by_a_flavour"])
        ):
            return _Name(general, stop, stop)
        if not (own and other and general and (own.end, other.end) == (stop, last.end - 1)):
            return None
        sort = next((sort for sort in SORTS["flavours"] if self._is_a(own.food, sort)), None)
        is_akin = sort and self._is_a(other.food, sort) and not self._is_a(general, sort)
        return (
            _Name(general, stop, stop)
            if is_akin or (sort and self._is_a(general, *SORTS["flavoured"]))
            else None
        )

    def _is_a(self, food: str, *sorts: str) -> bool:
        return linewords.is_any(food, sorts, self._ontology)

    def _is_changed(self, head: _Name, start: int, key: str, before: _Name | None) -> bool:
        """Whether the words before a name make it another food."""
        if head.start == start:
            return key == "pepper" and self._is_plural(head.end)
        previous, plain = self._stems[head.start - 1], linewords.harmless(head.food, self._ontology)
        if not _is_describer(previous) and previous not in _OR and (before or previous not in plain):
            is_brand = self._text[self._spans[head.start - 1][1] :].startswith(("®", "™"))
            is_flavour = before and key == "yogurt" and self._is_a(before.food, *SORTS["yogurt_flavours"])
            is_changed = key in (linewords.CHANGED_BY_A_FOOD if before else linewords.EASILY_CHANGED)
            if is_changed and not is_brand and not is_flavour:
                return True
        # "Soy-free" makes no imitation of soy.
        earlier = self._stems[start : head.start]
        is_imitation = any(
            word in linewords.IMITATIONS and after != "free" for word, after in pairwise([*earlier, ""])
        )
        return (key == "pepper" and self._is_plural(head.end)) or (
            is_imitation and self._is_a(head.food, *SORTS["animal"], "Alcohol")
        )

    def _is_plural(self, end: int) -> bool:
        """Whether the word before `end` is a plural."""
        return is_plural(self._text[slice(*self._spans[end - 1])].lower())

    def _linked(self, name: _Name, stop: int) -> Link:
        if name.start == name.end:
            return Link(name.food, self._text, self._text)
        start, end = self._spans[name.start][0], self._spans[name.end - 1][1]
        around = self._text[:start].strip(" -®™"), self._text[end:].strip(" -®™")
        form = self._stems[stop - 1] if stop - name.start > 1 else ""
        key = " ".join(self._stems[name.start : name.end])
        return Link(
            name.food,
            self._text[start:end],
            ", ".join(filter(None, around)),
            key=key,
            form=form,
            around=around,
        )

    def _unlinked(self) -> Link:
        use = _USE.search(self._text)
        return Link(None, plain_name(self._text), self._text[use.start() + 1 :] if use else "")
