"""What each noun of a step is: a listed food, a part of one, a product, or a food that the step adds."""

import re
from collections.abc import Sequence
from functools import cached_property

from caselib.english import is_a_slip_of, is_ordinary
from caselib.lines.parsing import parse_line
from caselib.lines.units import standard_unit
from caselib.steps import lexicon
from caselib.steps.actions import is_verb
from caselib.steps.candidates import may_be_made, other_words
from caselib.steps.lexicon import FOOD_PARTICIPLES, FOOD_VERBS, LITERAL_AFTER, PRODUCTS, WORDS
from caselib.steps.listing import Listing, parts_named
from caselib.steps.places import Place, Role, place
from caselib.steps.products import Products
from caselib.steps.step import Product, Reference
from caselib.steps.tokens import Span, Tokens, folded
from ontologies import Mention, Ontology
from ontologies.mentions import is_equipment
from ontologies.names import name_key, stem

_ENDS_A_NAME = re.compile(r"[.;]|$| (?:in|into|with|until|to|over)\b")
_SIDE = re.compile("|".join(lexicon.SIDES), re.IGNORECASE | re.ASCII)
_FORMS = re.compile(r" (?:forms|(?:is|has) formed)\b")
_A_VESSEL = re.compile(rf" (?:(?:an?|the) (?:\w+ ){{0,3}})?(?:{'|'.join(WORDS['vessels'])}|oven)\b", re.I)
_CLAIM = re.compile(r"\b(?:\w+-free|vegan)(?: (?!and |or |with |in |on )[\w-]+){0,2} $", re.IGNORECASE)
_PREPARED = re.compile(r"(\w+ed) (.+)")
_QUALIFIER = re.compile(
    r"\b(?:\w+[ -]free|vegan|vegetarian|non-?\w+|plant-based|[\w-]+(?:ed|[^l]y)) $", re.IGNORECASE
)


def _may_be_a_verb(text: str, noun: Mention) -> bool:
    """Not in "the butter", nor before a mark: "butter, sugar"."""
    return text.startswith(" ", noun.end) and not text.endswith(("the ", "with ", "of "), 0, noun.start)


class Nouns:
    """The nouns of one text, sorted into `foods` and `products`."""

    def __init__(
        self, text: str, mentions: Sequence[Mention], ontology: Ontology, listing: Listing, made: Products
    ) -> None:
        self._text, self._ontology, self._listing, self._made = text, ontology, listing, made
        self.foods: list[Reference] = []
        self.products: list[Product] = []
        self._nouns = sorted([*mentions, *other_words(text, mentions)], key=lambda noun: noun.start)
        for index, noun in enumerate(self._nouns):
            if self.foods and noun.start < self.foods[-1].mention.end:
                continue
            words = folded(text[noun.start : noun.end])
            if words in lexicon.MEANINGS and noun.food not in listing.foods:
                noun = self._nouns[index] = noun._replace(food=ontology.find(lexicon.MEANINGS[words]) or "")
            if side := self._as_a_side(noun):
                self._add(side)
            elif words in WORDS["mixtures"]:
                self._add_product(noun)
            elif words in LITERAL_AFTER and text[: noun.start].lower().endswith(LITERAL_AFTER[words]):
                food = ontology.find(words) or words
                self._add(Reference(noun._replace(food=food), listing.kinds_of(food)))
            elif listed := self._plainly_listed(index, noun, words):
                self._add(Reference(noun, listed))
            elif noun.food or words in FOOD_PARTICIPLES or not self._is_equipment(noun, words):
                self._read(index, noun, words)

    def _as_a_side(self, noun: Mention) -> Reference | None:
        """The onion rings that a dish is served with are battered, unlike those that are cut for it."""
        if not (name := _SIDE.match(self._text, noun.start)):
            return None
        where = place(self._tokens, self._tokens.at(noun.start), self._tokens.at(name.end() - 1))
        is_own = where.role < Role.SERVED and self._listing.kinds_of(noun.food)
        food = self._ontology.find(lexicon.SIDES[name[0].lower()])
        if not food or is_own or not where.is_new or self._listing.kinds_of(food):
            return None
        return Reference(Mention(food, *name.span()), ())

    def _is_equipment(self, noun: Mention, word: str) -> bool:
        """A "wine glass" is, but not "butter pan" as an order, nor the mint of "a sprig of mint glass"."""
        if not is_equipment(self._text, noun.start, noun.end):
            return False
        tokens = self._tokens
        at = tokens.at(noun.start)
        is_measured = tokens[at - 1] == "of" and bool(standard_unit(tokens[at - 2]))
        return not (is_measured or (word in FOOD_VERBS and is_verb(tokens, at, may_be_food=True)))

    def _plainly_listed(self, index: int, noun: Mention, words: str) -> tuple[str, ...]:
        """Most nouns name a listed food or its class, and then their sentence need not be taken apart."""
        if not noun.food or (words in lexicon.VERBS_TOO and _may_be_a_verb(self._text, noun)):
            return ()
        if noun.food in self._listing.foods:
            return (noun.food,)
        is_plain = not may_be_made(words.rpartition(" ")[2]) and len(self._run(index)) == 1
        return self._listing.kinds_of(noun.food) if is_plain else ()

    @cached_property
    def _tokens(self) -> Tokens:
        return Tokens(self._text)

    def _read(self, index: int, noun: Mention, words: str) -> None:
        tokens, listing, run = self._tokens, self._listing, self._run(index)
        first, last = tokens.at(noun.start), tokens.at(noun.end - 1)
        if words in FOOD_PARTICIPLES:
            self._implied(noun, FOOD_PARTICIPLES[words], "participle")
        elif first == last and self._is_a_verb(
            first, any(listing.kinds_of(each.food) for each in run[1:2] if each.food)
        ):
            self._implied(noun, FOOD_VERBS.get(words, ""), "verb")
        elif noun.food in listing.foods:
            self._add(Reference(noun, (noun.food,)))
        elif len(run) > 1 and (food := listing.line_with(self._text[noun.start : run[-1].end])):
            self._add(Reference(Mention(food, noun.start, run[-1].end), (food,)))
        else:
            where, head = place(tokens, first, last), words.replace("-", " ").rpartition(" ")[2]
            # The egg of "the egg mixture" only says which mixture is meant.
            is_a_modifier = any(stem(self._words(each)[-1]) in PRODUCTS for each in run[1:])
            if not (
                (stem(head) in PRODUCTS and self._as_product(noun, head, where))
                or self._as_part(noun, words, head, where)
                or (stem(head) not in PRODUCTS and self._as_product(noun, head, where))
                or self._as_listed(
                    noun,
                    words,
                    where._replace(given=True) if is_a_modifier and where.role < Role.SERVED else where,
                )
            ):
                self._as_added(run, words, where)

    def _run(self, index: int) -> list[Mention]:
        """The noun, and those that follow it with nothing between: "ranch dip mix"."""
        run = [self._nouns[index]]
        for noun in self._nouns[index + 1 : index + 4]:
            if self._text[run[-1].end : noun.start] not in (" ", "-"):
                break
            run.append(noun)
        return run

    def _words(self, noun: Mention) -> list[str]:
        return folded(self._text[noun.start : noun.end]).split() or [""]

    def _food_before(self, start: int) -> Reference | None:
        """The food whose name runs into the word that starts here."""
        found = (each for each in self.foods[-3:] if self._text[each.mention.end : start] in (" ", "-"))
        return next((each for each in found if each.form != "verb" and each.mention.end < start), None)

    def _is_a_verb(self, at: int, has_object: bool) -> bool:
        tokens = self._tokens
        word, after = tokens[at], tokens[at + 1]
        if word in WORDS["transitive"] and has_object and tokens[at - 1] in (",", "and"):
            return True
        if word in WORDS["verbs_after_and"] and tokens[at - 1] == "and" and after != ".":
            return True
        if word in lexicon.GERUNDS:
            return after in lexicon.DETERMINERS or (
                tokens[at - 1] in (",", "by", "before") and after == "with"
            )
        if word.endswith("s") and word[:-1] in lexicon.FAMILIES:
            return after in lexicon.DETERMINERS
        return is_verb(tokens, at, may_be_food=word in WORDS["nouns_too"])

    def _implied(self, noun: Mention, name: str, form: lexicon.Form) -> None:
        """In a recipe with rice flour, "flour the board" means that."""
        if food := self._ontology.find(name):
            listed = self._listing.kinds_of(food)
            stand_ins = (each for each in self._listing.foods if self._stands_in(each, food))
            self._add(Reference(noun._replace(food=food), listed or tuple(stand_ins), form))

    def _stands_in(self, listed: str, food: str) -> bool:
        """Rice flour need be no kind of flour, but peanut butter greases no tin."""
        return food != "Butter" and listed.lower().endswith(f" {food.lower()}")

    def _as_part(self, noun: Mention, words: str, head: str, where: Place) -> bool:
        if not (parts := parts_named(head)):
            return False
        listing, is_a_dish = self._listing, stem(head) in PRODUCTS
        if words == "white" and not (where.given and _ENDS_A_NAME.match(self._text, noun.end)):
            return True
        kinds = listing.kinds_of(noun.food) if noun.food else ()
        if head != words:
            # "Fish fillets" and "pan drippings" are parts, but not "lemon zest" where oranges are listed.
            named = self._ontology.names_in(words.removesuffix(head))
            if kinds or not all(listing.kinds_of(each.food) for each in named):
                return False
        elif before := self._food_before(noun.start):
            # The skin of "chicken skin" is that food's.
            is_a_side = where.role == Role.SERVED and head not in WORDS["left_on"]
            classes = [kind for part in (parts[:1] if is_a_side else parts) for kind in part.of]
            # What drips from a listed food is that food's, be it seitan.
            is_own = before.listed and head in WORDS["given_off"] and where.role < Role.SERVED
            if is_own or (
                not is_a_dish and any(self._ontology.is_a(before.mention.food, kind) for kind in classes)
            ):
                return True
        if any(food in listing.unnamed for food in kinds) or (kinds and parts[0].whole):
            return False
        if listing.headed_by(head) and (is_a_dish or not noun.food or where.role >= Role.ADDED):
            return False
        is_foreign = where.role == Role.SERVED and not where.given and head not in WORDS["left_on"]
        owners, whole = ((), False) if is_foreign else listing.owners(head)
        if head.startswith("white") and where.family in ("whisk", "fold"):
            # Nobody whisks the whites of leeks.
            owners = tuple(food for food in owners if not self._ontology.is_a(food, "Vegetable"))
        if head != words and named:
            owners = tuple(food for food in owners if food in listing.kinds_of(named[0].food))
        if owners:
            return self._add(Reference(noun._replace(food=owners[0]), owners, "noun" if whole else "part"))
        if is_a_dish or kinds or head != words:
            return False
        if where.role != Role.COMPARED and (food := self._ontology.find(parts[0].otherwise)):
            added = Reference(noun._replace(food=noun.food or food), (), "noun" if parts[0].whole else "part")
            return self._as_listed(noun, words, where) or self._add(added)
        return where.role < Role.ADDED and not parts[0].whole and words not in WORDS["flesh"]

    def _as_product(self, noun: Mention, head: str, where: Place) -> bool:
        listing, makings = self._listing, PRODUCTS.get(stem(head), ())
        if not noun.food and not makings and stem(head) in listing.stems:
            return False
        rivals = listing.kinds_of(noun.food) if noun.food else listing.headed_by(head)
        if rivals:
            # "The dressing" is the listed one, unless a step has called that by its full name.
            is_general = self._made.is_named(head) or any(making.reach == "served" for making in makings)
            if not is_general or any(food in listing.unnamed for food in rivals):
                return False
        lead = self._text[noun.start : noun.end - len(head)]
        modifiers = self._ontology.names_in(lead) if lead else []
        own = [listing.kinds_of(each.food) or listing.related_to(each.food) for each in modifiers]
        before = self._food_before(noun.start)
        if noun.food and not where.is_new and self._made.is_the_dish(noun.food):
            where = where._replace(given=True)
            head = name_key(noun.food).rpartition(" ")[2]
        elif before or len(self._words(noun)) > 1:
            name = self._text[before.mention.start if before else noun.start : noun.end]
            # "Top with tomato sauce" brings one in, unless there are tomatoes to make it of.
            is_own = all(own) and (bool(before.listed) if before else bool(own))
            is_own = is_own and (where.given or where.role < Role.SERVED)
            # "Cookie dough" is the recipe's own if cookies could be.
            is_for_a_product = (where.given or where.role < Role.SERVED) and any(
                map(self._made.could_make, (name, name.split()[0]))
            )
            if is_own or self._made.has_named(name) or is_for_a_product:
                where = where._replace(given=True)
            elif where.is_new or (noun.food and not before):
                return False
        if not self._made.makes(head, noun.food, where, is_formed=bool(_FORMS.match(self._text, noun.end))):
            return False
        self._add_product(noun)
        for (food, begin, end), listed in zip(modifiers, own, strict=True):
            # "The cheese sauce" names cheese, listed or not, where "the cookie dough" names no second cookie.
            if listed or not (may_be_made(folded(lead[begin:end])) or self._made.has_named(lead)):
                self._add(Reference(Mention(food, noun.start + begin, noun.start + end), listed))
        return True

    def _add_product(self, noun: Mention) -> None:
        """The name of "the flour mixture" begins with the food before it."""
        start = noun.start
        while before := self._food_before(start):
            start = before.mention.start
        self.products.append(Product(self._text[start : noun.end].lower(), Span(start, noun.end)))

    def _as_listed(self, noun: Mention, words: str, where: Place) -> bool:
        listing = self._listing
        if noun.food and (listed := listing.kinds_of(noun.food)):
            return self._add(Reference(noun, listed))
        if words in lexicon.MADE_OF and (listed := listing.kinds_of(lexicon.MADE_OF[words])):
            return self._add(Reference(noun._replace(food=listed[0]), listed, "part"))
        # "The scrambled eggs" are the listed eggs, and so is "whipped cream" the listed cream, of any plant.
        if prepared := noun.food and _PREPARED.match(words):
            is_own = not where.is_new or (prepared[1] in WORDS["preparations"] and where.role < Role.SERVED)
            if is_own and (listed := listing.kinds_of(prepared[2]) or listing.headed_by(prepared[2])):
                return self._add(
                    Reference(Mention(listed[0], noun.start + prepared.start(2), noun.end), listed)
                )
        if stem(words) in PRODUCTS and not noun.food:
            listed = listing.headed_by(words) or listing.worded_as(words, where, is_a_food=True)
        else:
            listed = listing.worded_as(words, where, is_a_food=bool(noun.food))
        if noun.food and (related := listing.related_to(noun.food, where)):
            # A short name for the line's own food is no second food.
            is_short = related[0] in listed and not self._ontology.contains(noun.food, related[0])
            return self._add(Reference(noun._replace(food=related[0]) if is_short else noun, related))
        return bool(listed) and self._add(Reference(noun._replace(food=listed[0]), listed))

    def _as_added(self, run: list[Mention], words: str, where: Place) -> None:
        noun = run[0]
        if where.role != Role.COMPARED and (noun.food or self._is_a_thing(run, words, where)):
            food = self._ontology.find(noun.food or words)
            for reference in (
                self._qualified(noun._replace(food=food))
                if food
                else [Reference(noun._replace(food=words), ())]
            ):
                self._add(reference)

    def _qualified(self, noun: Mention) -> list[Reference]:
        """Fried chicken and vegan cheese are not what their last word says, as a list's reader knows."""
        word = _QUALIFIER.search(self._text, max(0, noun.start - 30), noun.start)
        if word is None or (self.foods and self.foods[-1].mention.end > word.start()):
            return [Reference(noun, ())]
        line = parse_line(self._text[word.start() : noun.end].lower(), self._ontology)
        if line.food != noun.food or line.claims:
            return [
                Reference(Mention(food, word.start(), noun.end), (), claims=line.claims)
                for food in (line.food, *line.also)
            ]
        held = (
            Reference(Mention(food, word.start(), word.end() - 1), (), "participle") for food in line.also
        )
        return [*held, Reference(noun, ())]

    def _is_a_thing(self, run: list[Mention], word: str, where: Place) -> bool:
        """Whether a word that the ontology does not know stands for something to eat here."""
        if word in WORDS["tools_too"] and not self._food_before(run[0].start):
            return False
        if word in WORDS["uses"] and self._food_before(run[0].start):
            return False
        if len(run) > 1 and word in lexicon.FAMILIES:
            return False
        if self._is_plain_english(run[0], word, where):
            return False
        if where.role == Role.AT_HAND:
            is_food = word in WORDS["flesh"] or (stem(word) in PRODUCTS and not self._made.could_make(word))
            return where.given and is_food and not self._made.has_named(word)
        if where.role == Role.SERVED:
            return True
        if len(run) > 1:
            # Before a mixture or a listed food, it only describes that.
            is_described = run[1].food in self._listing.foods or self._words(run[1])[0] in WORDS["mixtures"]
            return where.is_new and not is_described
        return where.role == Role.ADDED or stem(word) in PRODUCTS or not word.endswith(("ed", "ing", "y"))

    def _is_plain_english(self, noun: Mention, word: str, where: Place) -> bool:
        """What a step brings in may be a brand or a nickname, however ordinary: "serve with damper"."""
        if may_be_made(word):
            return False
        if is_a_slip_of(word, lexicon.HARMLESS, self._ontology) and not is_ordinary(word):
            return True
        # What stands bare before a vessel is its sort or a preposition, however it is spelt.
        if where.role < Role.ADDED and not where.given and _A_VESSEL.match(self._text, noun.end):
            return True
        is_a_participle = self._text[noun.start].islower() and word.endswith(("ed", "en", "ing"))
        is_brought = (
            where.at_table or where.role >= Role.ADDED or (where.role == Role.WORKED and not where.given)
        )
        return is_ordinary(word) and (is_a_participle or not is_brought)

    def _with_claims(self, reference: Reference) -> Reference:
        """ "The gluten-free ground oats" are the listed ones, and not oats at large."""
        food, start, end = reference.mention
        if not reference.listed or food in reference.listed:
            return reference
        claim = _CLAIM.search(self._text, max(0, start - 50), start)
        claims = parse_line(self._text[claim.start() : end].lower(), self._ontology).claims if claim else ()
        return reference._replace(claims=claims)

    def _add(self, reference: Reference) -> bool:
        """Neighbours that mean the same food are one name: "Parmesan cheese", "Bailey's Irish cream"."""
        reference = self._with_claims(reference)
        last = self.foods[-1] if self.foods else None
        if last and (last.form, reference.form) == ("noun", "noun"):
            gap = self._text[last.mention.end : reference.mention.start]
            both_unknown = not (
                last.listed
                or reference.listed
                or any(self._ontology.find(each.mention.food) for each in (last, reference))
            )
            if gap in (" ", "-") and (
                both_unknown or (last.listed and set(last.listed) <= set(reference.listed))
            ):
                start, end = last.mention.start, reference.mention.end
                food = self._text[start:end].lower() if both_unknown else last.mention.food
                self.foods[-1] = last._replace(mention=Mention(food, start, end))
                return True
        self.foods.append(reference)
        return True
