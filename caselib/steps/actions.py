"""What a step does, and to which foods."""

from collections.abc import Sequence
from typing import NamedTuple

from caselib.steps import lexicon
from caselib.steps.lexicon import DETERMINERS, FAMILIES, JOINS, PARTICLES, PREPOSITIONS, PRONOUNS
from caselib.steps.tokens import STOPS, Span, Tokens, is_adverb

_BEFORE_A_GERUND = frozenset(
    (",", "(", "while", "before", "after", "by", "continue", "keep", "finish", "start", "begin", "and")
)
_BEFORE_AN_INFINITIVE = frozenset(("to", "let", "it", "them", "can", "may", "could", "should", "you"))
_AFTER_A_VERB = frozenset(("the", "each", "out", "together", "it", "them"))
_FLAMES = frozenset(("low", "medium", "high", "medium-low", "medium-high", "moderate", "gentle"))


class Action(NamedTuple):
    """One verb of a step.

    Attributes:
        verb: Its base form: "stir" for "stirring".
        span: The verb as written.
        heats: It applies heat, by itself or as in "place in the oven" and "stir over low heat".
        objects: The indexes in `Step.foods` of what it acts on. A verb that names nothing, or says "them",
            acts on the objects of the verb before it in the sentence.
        family: What it has in common with other verbs, such as "cut" or "boil"; see `verbs.toml`.
        others: The indexes of the other foods in its clause: the salt of "rub the fish with salt".
        products: The indexes in `Step.products` of those in its clause.
        clause: The verb with all that belongs to it. The verbs of "peel and slice the apples" share one.
    """

    verb: str
    span: Span
    heats: bool
    objects: tuple[int, ...]
    family: str
    others: tuple[int, ...]
    products: tuple[int, ...]
    clause: Span


def is_verb(tokens: Tokens, at: int, *, may_be_food: bool = False) -> bool:
    """Whether the word gives an order here, as "slice" does not in "a slice" nor "butter" in a list."""
    word, after = tokens[at], tokens[at + 1]
    if word not in FAMILIES or after == "of":
        return False
    back = at - 1
    while is_adverb(tokens[back]) and at - back < 4:
        back -= 1
    before = tokens[back]
    if before in STOPS or before == "then":
        return not (may_be_food and after in ("is", "should", "will", "can", "mixture", ":"))
    has_object = after in DETERMINERS or after in PRONOUNS or (after == "together" and word == "cream")
    if before in JOINS or before in (",", "(", "-", "–", "—"):
        if may_be_food:
            # In "grease and flour a tin" the first verb has no object of its own.
            follows_verb = FAMILIES.get(tokens[back - 1]) == "grease" or tokens[back - 1] in (
                "butter",
                "salt",
            )
            return has_object or (follows_verb and _opens_a_clause(tokens, back - 1))
        return has_object or not (word in lexicon.ADJECTIVES and _is_in_a_condition(tokens, back))
    if before in _BEFORE_AN_INFINITIVE:
        return has_object or not (may_be_food or word in ("top", "taste"))
    if after in _AFTER_A_VERB and not (before in DETERMINERS or before in PREPOSITIONS):
        # "In a bowl cream the butter" has no comma, but "add cream the next day" has its verb already.
        return not (before in FAMILIES and tokens[back - 1] in STOPS)
    # "In a pot of water cook pasta" has no comma either.
    is_an_order = not may_be_food or (word == "cream" and before not in FAMILIES)
    is_plain = before in lexicon.WORDS["workplaces"] and is_an_order and word not in lexicon.WORDS["vessels"]
    if is_plain or (word in lexicon.WORDS["only_verbs"] and before not in DETERMINERS):
        return after.isalpha() and after not in JOINS and (not is_plain or after not in PREPOSITIONS)
    return word in ("boil", "simmer") and before not in PREPOSITIONS


def _opens_a_clause(tokens: Tokens, at: int) -> bool:
    return tokens[at - 1] in STOPS or tokens[at - 1] == "then" or is_adverb(tokens[at - 1])


def _is_in_a_condition(tokens: Tokens, at: int) -> bool:
    before = reversed(tokens.words[max(0, at - 30) : at + 1])
    return next((word for word in before if word in STOPS or word in ("until", "till", "then")), "").endswith(
        ("til", "till")
    )


def actions(tokens: Tokens, foods: Sequence[Span | None], products: Sequence[Span]) -> tuple[Action, ...]:
    """The step's verbs in order. `foods` has None for each food that is not a noun."""
    food_at = {tokens.at(span.start): index for index, span in enumerate(foods) if span}
    product_at = {tokens.at(span.start): index for index, span in enumerate(products)}
    nouns = {
        at
        for span in (*foods, *products)
        if span
        for at in range(tokens.at(span[0]), tokens.at(span[1] - 1) + 1)
    }
    verbs = {at: verb for at in range(len(tokens.words)) if at not in nouns and (verb := _verb(tokens, at))}
    found: list[Action] = []
    inherited: tuple[int, ...] = ()
    for first, chain, last in _clauses(tokens, list(verbs)):
        if tokens[first - 1] in (".", "!", "?") and tokens[chain[-1] + 1] not in PRONOUNS:
            inherited = ()
        direct = range(chain[-1] + 1, _end_of_object(tokens, chain[-1], last))
        objects = tuple(food_at[at] for at in direct if at in food_at)
        others = tuple(food_at[at] for at in range(first, last + 1) if at in food_at and at not in direct)
        if not objects and not any(at in product_at or tokens[at] in DETERMINERS for at in direct):
            objects = inherited
        inherited = objects
        made = tuple(product_at[at] for at in range(first, last + 1) if at in product_at)
        for at in chain:
            verb, family = verbs[at], FAMILIES[verbs[at]]
            heats = family in lexicon.HEATING or (at == chain[-1] and _is_on_heat(tokens, verb, at, last))
            span, clause = tokens.span(at, at), tokens.span(first, last)
            found.append(Action(verb, span, heats, objects, family, others, made, clause))
    return tuple(found)


def _verb(tokens: Tokens, at: int) -> str:
    word = tokens[at]
    if word in lexicon.GERUNDS:
        after = tokens[at + 1]
        is_alone = not after.isalpha() or after in PREPOSITIONS | DETERMINERS or is_adverb(after)
        is_alone = is_alone or after in ("often", "halfway", "it", "them", "up")
        return lexicon.GERUNDS[word] if tokens[at - 1] in _BEFORE_A_GERUND and is_alone else ""
    return word if is_verb(tokens, at) else ""


def _clauses(tokens: Tokens, verbs: list[int]) -> list[tuple[int, list[int], int]]:
    """Each run of verbs that share an object, between the first and the last token of its clause."""
    chains: list[list[int]] = []
    for at in verbs:
        between = tokens.words[chains[-1][-1] + 1 : at] if chains else []
        if between and all(word in (",", "and", "or", "&") or is_adverb(word) for word in between):
            chains[-1].append(at)
        else:
            chains.append([at])
    clauses, taken = [], -1
    for chain, limit in zip(chains, [*(chain[0] for chain in chains[1:]), len(tokens.words)], strict=False):
        # The first clause of a sentence takes what leads up to it: "In a bowl, mix ...".
        first, last = chain[0], chain[-1]
        while first - 1 > taken and tokens[first - 1] not in STOPS:
            first -= 1
        while last + 1 < limit and not _is_a_stop(tokens, last + 1):
            last += 1
        taken = last
        while last > chain[-1] and (tokens[last] in JOINS or tokens[last] in (",", "(")):
            last -= 1
        clauses.append((first, chain, last))
    return clauses


def _is_a_stop(tokens: Tokens, at: int) -> bool:
    """The full stop of "2 tbsp. oil" is none."""
    return tokens[at] in STOPS and not (
        tokens[at] == "." and tokens[at - 1] in lexicon.WORDS["abbreviations"]
    )


def _end_of_object(tokens: Tokens, verb: int, last: int) -> int:
    first = verb + 1 + (tokens[verb + 1] in PARTICLES and tokens[verb + 1] != "over")
    for at in range(first, last + 1):
        if tokens[at] in PREPOSITIONS and tokens[at] != "about" and not tokens[at + 1][0].isdigit():
            return at
    return last + 1


def _is_on_heat(tokens: Tokens, verb: str, first: int, last: int) -> bool:
    if verb in ("remove", "take", "preheat"):
        return False
    for at in range(first + 1, last + 1):
        word, before = tokens[at], tokens.words[max(first, at - 4) : at]
        if word == "oven" and "dutch" not in before and not {"in", "into", "to"}.isdisjoint(before):
            return True
        if word in ("heat", "flame") and tokens[at - 1] in _FLAMES:
            return True
        if word in ("boiling", "simmering", "broiler") and not {"in", "into", "to", "under"}.isdisjoint(
            before
        ):
            return True
    return False
