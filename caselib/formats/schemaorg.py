"""schema.org's Recipe, as JSON-LD. No context or link is ever fetched."""

import html
import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from caselib.draft import (
    Draft,
    compose_line,
    first_given,
    make_draft,
    read_makes,
    read_minutes,
    read_servings,
)
from caselib.kinds import find_kind
from caselib.lines.amounts import format_quantity, standard_unit
from caselib.recipe import RecipeError
from caselib.recipelinker import RecipeLinker

MAX_REFERENCES = 100

Node = dict[str, Any]

#: Enough to show that a recipe is past its limits.
_MOST_TEXTS = 10_000
_INGREDIENTS = ("recipeIngredient", "ingredients")
_CONTEXT = {"@context": "https://schema.org"}
#: Sites put HTML in their strings. What softchef writes says that its strings are plain text.
_PLAIN = "text/plain"
_BREAK = re.compile(r"</?(?:p|br|li|div|h\d)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
_PREFIX = re.compile(r"^(?:schema:|https?://schema\.org/)")
#: UN/CEFACT's codes, which schema.org asks for in `unitCode`.
_UNIT_CODES = dict.fromkeys(("C62", "H87", "EA", "NAR", "PCE"), "") | {
    "G21": "cup", "G24": "tbsp", "G25": "tsp", "MGM": "mg", "GRM": "g", "KGM": "kg", "ONZ": "oz", "LBR": "lb",
    "MLT": "ml", "CMQ": "ml", "CLT": "cl", "DLT": "dl", "LTR": "l", "OZA": "fl oz", "OZI": "imperial fl oz",
    "PT": "pint", "PTL": "pint", "PTI": "imperial pint", "QT": "quart", "QTL": "quart", "GLL": "gallon",
    "QTI": "imperial quart", "GLI": "imperial gallon", "DZN": "dozen", "CMT": "cm", "INH": "inch",
    "MIN": "minutes", "HUR": "hours", "SEC": "seconds",
}  # fmt: skip
_LANGUAGE = re.compile(r"[a-z]{2}(?:-[A-Za-z]{2,4})?")


def is_linked_data(value: object) -> bool:
    return isinstance(value, dict) and ("@type" in value or "@graph" in value or "@context" in value)


class RecipeNode(NamedTuple):
    """A Recipe, with its document's other nodes by id and how often each has been referred to."""

    node: Node
    by_id: Mapping[str, Node]
    uses: Counter[str]

    @property
    def has_ingredients(self) -> bool:
        return any(map(self.node.get, _INGREDIENTS))

    @property
    def lines(self) -> list[str]:
        return self._texts(*_INGREDIENTS, is_needed=True)

    @property
    def steps(self) -> list[str]:
        return self._texts("recipeInstructions", "step", is_needed=True)

    def draft(self) -> Draft:
        texts = self._texts
        tags = [tag for text in texts("recipeCategory") for tag in text.split(",")]
        total = sum(read_minutes(text) or 0 for text in texts("totalTime")[:1])
        parts = sum(read_minutes(text) or 0 for text in texts("prepTime")[:1] + texts("cookTime")[:1])
        is_a_kind = self._is_plain and len(tags) == 1 and find_kind(tags[0]) in (None, tags[0])
        given = self.node.get("name") or self.node.get("headline")
        given = _content(given) if isinstance(given, dict) else given
        each_name = [[name] for name in given] if isinstance(given, list) else []
        names = [" ".join(self._texts_of(value)) for value in each_name]
        title = " ".join(self._texts_of(_in_one_language(given)[:1] if isinstance(given, list) else given))
        return make_draft(
            title,
            self.lines,
            self.steps,
            kind=tags[0] if is_a_kind else "",
            servings=first_given(texts("recipeYield", "yield"), read_servings)
            or first_given(texts("recipeYield", "yield"), read_makes),
            time=format_quantity(total or parts),
            tags=tags,
            cuisine=", ".join(texts("recipeCuisine")),
            other_names=[*texts("alternateName"), *(name for name in names if name != title)],
        )

    @property
    def _is_plain(self) -> bool:
        return self.node.get("encodingFormat") == _PLAIN

    def _texts(self, *names: str, is_needed: bool = False) -> list[str]:
        return self._texts_of(next(filter(None, map(self.node.get, names)), None), is_needed=is_needed)

    def _texts_of(self, given: object, *, is_needed: bool = False) -> list[str]:
        """A property's texts, in order, through lists, sections and references, less sections' names."""
        found: list[str] = []
        pending = [given]
        while pending and len(found) <= _MOST_TEXTS:
            value = self._resolved(pending.pop(), is_needed=is_needed)
            if isinstance(value, list):
                items = [self._resolved(item, is_needed=is_needed) for item in value]
                pending.extend(reversed(_in_order(_in_one_language(items))))
            elif isinstance(value, dict):
                pending.append(_content(_unprefixed(value)))
            elif isinstance(value, str | int | float):
                found += [str(value)] if self._is_plain else _without_markup(str(value))
        return found

    def _resolved(self, value: object, *, is_needed: bool) -> object:
        """The node that a reference or a bare id stands for, and any other value as it is."""
        if isinstance(value, str) and value in self.by_id and re.match("#|_:|https?:", value):
            value = {"@id": value}
        if not isinstance(value, dict) or not _is_a_reference(value):
            return value
        if (id := str(value["@id"])) not in self.by_id:
            if not is_needed:
                return None
            raise RecipeError(f"a step or ingredient is at {id!r:.80}, which is not in the file; put it in")
        self.uses[id] += 1
        if self.uses[id] > MAX_REFERENCES:
            raise RecipeError(f"{id!r:.80} is referred to over {MAX_REFERENCES} times; write its text out")
        return self.by_id[id] | {key: value[key] for key in ("position",) if key in value}


def recipe_nodes(document: object) -> list[RecipeNode]:
    """The Recipe nodes, however deep in graphs, lists and pages."""
    recipes, pending = [], [document]
    by_id: dict[str, Node] = {}
    uses: Counter[str] = Counter()
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending.extend(reversed(value))
        elif isinstance(value, dict):
            node = _unprefixed(value)
            if isinstance(node.get("@id"), str) and not _is_a_reference(node):
                by_id[node["@id"]] = node
            if "recipe" in map(str.lower, _types(node)):
                recipes.append(RecipeNode(node, by_id, uses))
            else:
                pending.extend(reversed(node.values()))
    return recipes


def write_json_ld(drafts: Iterable[Draft], linker: RecipeLinker) -> Iterator[str]:
    """One recipe as a node, and several as a graph."""
    nodes = (_node(draft, linker) for draft in drafts)
    first = list(islice(nodes, 2))
    if len(first) == 1:
        yield _dumped(_CONTEXT | first[0]) + "\n"
        return
    yield _dumped(_CONTEXT).removesuffix("\n}") + ',\n  "@graph": ['
    for number, node in enumerate(chain(first, nodes)):
        yield ("," if number else "") + "\n" + textwrap.indent(_dumped(node), "    ")
    yield "\n  ]\n}\n"


def _dumped(node: Node) -> str:
    # JSON-LD is made to be pasted into a <script>, which "</script>" in a title would end.
    return json.dumps(node, indent=2, ensure_ascii=False).replace("<", "\\u003c")


def _node(draft: Draft, linker: RecipeLinker) -> Node:
    node = {
        "@type": "Recipe",
        "name": draft.title,
        "alternateName": list(draft.other_names),
        "recipeCategory": linker.recipe(draft).kind,
        "recipeCuisine": draft.cuisine,
        "recipeYield": format_quantity(draft.servings) or draft.makes,
        "totalTime": draft.minutes and f"PT{format_quantity(draft.minutes)}M",
        "recipeIngredient": linker.full_texts(draft),
        "recipeInstructions": [{"@type": "HowToStep", "text": step} for step in draft.steps],
        "encodingFormat": _PLAIN,
    }
    return {name: value for name, value in node.items() if value}


def _is_a_reference(node: Node) -> bool:
    return "@id" in node and node.keys() <= {"@id", "@type", "position"}


def _types(node: Node) -> list[str]:
    types = node.get("@type", node.get("type"))
    return [
        _PREFIX.sub("", name)
        for name in (types if isinstance(types, list) else [types])
        if isinstance(name, str)
    ]


def _unprefixed(node: Node) -> Node:
    return {_PREFIX.sub("", key): item for key, item in node.items()}


def _content(node: Node) -> object:
    """What a node stands for: a text, or further values."""
    if {"value", "minValue", "maxValue", "amount", "requiredQuantity"} & node.keys():
        return compose_line(
            _amount(node), "", str(_one_text(node.get("name"))), str(_one_text(node.get("description")))
        )
    text, parts = node.get("text") or node.get("@value"), node.get("itemListElement") or node.get("@list")
    if found := (parts or text) if "HowToSection" in _types(node) else (text or parts):
        return found
    if all(map(str.isdigit, node)):
        return list(node.values())
    if all(map(_LANGUAGE.fullmatch, node)) and "id" not in node:
        return [{"@language": language, "@value": value} for language, value in node.items()]
    return node.get("item") or node.get("description") or node.get("name")


def _amount(node: Node) -> str:
    """Like "2-3 cup", from a value that may itself be a QuantitativeValue."""
    value = next(filter(None, map(node.get, ("value", "amount", "requiredQuantity"))), "")
    ends = (str(_one_text(node[end])) for end in ("minValue", "maxValue") if node.get(end))
    quantity = (
        _amount(_unprefixed(value)) if isinstance(value, dict) else str(_one_text(value)) or "-".join(ends)
    )
    code = str(node.get("unitCode") or "").rpartition(":")[2].rpartition("/")[2]
    unit = _one_text(node.get("unitText") or node.get("unit")) or _UNIT_CODES.get(
        code.upper(), standard_unit(code) or None
    )
    if unit is None and code:
        raise RecipeError(f"the unitCode {code!r:.20} is not known; give the unit as unitText")
    return compose_line(quantity or str(node.get("@value", "")), str(unit or ""), "")


def _one_text(value: object) -> object:
    values = _in_one_language(value) if isinstance(value, list) else [value]
    first = next(iter(values), None)
    return (
        first.get("@value") or first.get("en") or first.get("name") if isinstance(first, dict) else first
    ) or ""


def _in_one_language(values: list[Any]) -> list[Any]:
    """Of texts given in several languages those in English, whose foods are known, or else in the first."""
    languages = [str(each.get("@language", ""))[:2] if isinstance(each, dict) else "" for each in values]
    chosen = "en" if "en" in languages else next(filter(None, languages), "")
    return [each for each, language in zip(values, languages, strict=True) if language in ("", chosen)]


def _in_order(values: list[Any]) -> list[Any]:
    """By `position`, if each has one of its own. Some sites count again from 1 in each part."""
    positions = [str(each.get("position", "")) if isinstance(each, dict) else "" for each in values]
    if not all(each.isdecimal() and len(each) < 9 for each in positions) or len(set(positions)) < len(values):
        return values
    return sorted(values, key=lambda each: int(each["position"]))


def _without_markup(text: str) -> list[str]:
    """The text's lines and paragraphs. Many sites escape their HTML twice."""
    text = _TAG.sub("", _BREAK.sub("\n", html.unescape(html.unescape(text))))
    # Some join their paragraphs with commas.
    return [line for line in text.splitlines() if line.strip(", ")]
