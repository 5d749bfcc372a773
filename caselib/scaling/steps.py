"""The figures in a recipe's steps, scaled and converted as its lines are."""

import re
from collections.abc import Iterator
from dataclasses import replace

from caselib.lines.units import MILLILITRES, SCANT, WEIGHED
from caselib.lines.wording import said
from caselib.recipe import Recipe
from caselib.scaling import vessels
from caselib.scaling.lines import Scaler
from caselib.scaling.sizes import Edit, conversions, is_foreign, twin_of
from caselib.scaling.tables import BY_THE_PIECE, FLATS, PORTIONS
from caselib.steps import Figure, Reading, Reference, Span, Step, lexicon
from caselib.steps.figures import figures
from ontologies.names import plural, singular, stem

#: What may stand between an amount and its food.
_DESCRIPTION = re.compile(
    r" (?:\([^()]*\) )?(?:of )?(?:the )?(?:(?!(?:and|or|of|in|into|to|with|for|on|at|per)\b)[a-z-]+,? ){0,3}",
    re.IGNORECASE,
)
_NOUN = re.compile(
    r"(?: (?:of the|[\d/]+-\w+|equal|small|large|shallow|individual|serving|warm|tall|[\w-]+ed))* ([a-z]+)",
    re.I,
)
_FOR_ONE = re.compile(
    r"\b(?:(?:each|every|per)\b(?! (?:addition|side|time))|at a time|apiece|by the\b|-size)", re.I
)
_CLAUSE_END = re.compile(r"\. (?![a-z])|; |,? (?:and )?then |$")
_ITS_LIQUID = re.compile(r" (?:\w+ing )?(?:water|liquid|juices?)\b")
#: The size of a thing, as in "a 10-ounce glass".
_A_SIZE = re.compile(r"[\d/. ]+-[a-z]")
_ENDS_A_NAME = re.compile(r"[,.;]|$| (?:and|in|into|with|for|to|on|over|until)\b")
_ARTICLE = re.compile(r"\b(an?|one) ((?:[a-z]+,? ){0,3})$", re.IGNORECASE)
_TIN = re.compile(rf"\b(?:{'|'.join(sorted(lexicon.WORDS['tins']))})\b(?! (?:pan|tin|dish))")
#: A sheet of dough is at least this wide, in inches; smaller circles and squares are cut from it.
_LEAST_FLAT = 8
_LONGEST_CLAUSE = 200


def scaled(recipe: Recipe, scaler: Scaler, glasses: int = 1) -> Recipe:
    """The recipe with all its amounts changed. A drink for one becomes one for so many `glasses`."""
    lines = tuple(map(scaler.line, recipe.ingredients))
    lines = tuple(replace(line, text=_converted_sizes(line.text, scaler.units)) for line in lines)
    reading, new = Reading(recipe, scaler.scales.ontology), replace(recipe, ingredients=lines)
    steps = tuple(_StepScaler(step, recipe, new, scaler).text() for step in reading.steps)
    if glasses > 1:
        steps = vessels.for_many(tuple(map(reading.read, steps)), glasses)
    return replace(new, steps=steps)


def _converted_sizes(text: str, units: str | None) -> str:
    """The text with its lengths and temperatures in these units."""
    return _applied(text, list(conversions(text, figures(text), units))) if units else text


def _food_of(step: Step, figure: Figure) -> Reference | None:
    """The food of which the figure is an amount: "2 cups of the sifted flour"."""
    following = next(
        (each for each in step.foods if each.span.start > figure.span.end and each.form != "participle"), None
    )
    is_its = following and _DESCRIPTION.fullmatch(step.text, figure.span.end, following.span.start)
    return following if is_its else None


def _is_for_one(step: Step, figure: Figure) -> bool:
    """Whether the amount goes into each glass or onto each biscuit, however many there are."""
    text, (start, end) = step.text, figure.span
    if (figure.unit and re.match(r" each(?: of)? \w", text[end:])) or text.endswith("remaining ", 0, start):
        return False
    first = max(0, start - _LONGEST_CLAUSE)
    begins = max(
        (found.end() for found in _CLAUSE_END.finditer(text, first, start) if found[0]), default=first
    )
    clause = text[begins : next(_CLAUSE_END.finditer(text, end, end + _LONGEST_CLAUSE)).start()]
    made = next((each for each in step.products if 0 < each.span.start - end <= len(" of the ")), None)
    head = stem(made.name.rpartition(" ")[2]) if made else ""
    is_a_spoonful = made is not None and figure.unit in ("tsp", "tbsp", "scoop") and "repeat" in text.lower()
    return (
        _FOR_ONE.search(clause) is not None or (head in BY_THE_PIECE and bool(figure.unit)) or is_a_spoonful
    )


class _StepScaler:
    def __init__(self, step: Step, old: Recipe, new: Recipe, scaler: Scaler) -> None:
        self._step, self._text, self._scaler = step, step.text, scaler
        self._lines = list(zip(old.ingredients, new.ingredients, strict=True))

    def text(self) -> str:
        edits: list[Edit] = []
        found = self._step.figures
        for figure, following in zip(found, (*found[1:], None), strict=False):
            if not any(span.start <= figure.span.start < span.end for span, _ in edits[-4:]):
                edits += self._figure(figure, following)
        edits += self._renumbered_foods()
        edits += conversions(self._text, found, self._scaler.units)
        return _applied(self._text, edits)

    def _figure(self, figure: Figure, following: Figure | None) -> Iterator[Edit]:
        if figure.kind == "amount":
            if (
                not figure.unit
                and following
                and following.kind == "tin"
                and following.span.start - figure.span.end < 16
            ):
                yield from self._counted_tins(figure, following)
            else:
                yield from self._amount(figure, following)
        elif figure.kind == "tin" or self._is_flat(figure):
            yield from self._tin(figure, following)

    def _amount(self, figure: Figure, following: Figure | None) -> Iterator[Edit]:
        scaler, text, (start, end) = self._scaler, self._text, figure.span
        twin = twin_of(text, figure, following)
        food = _food_of(self._step, twin[0] if twin else figure)
        name = (food.listed or (food.mention.food,))[0] if food else ""
        if food and (food.form == "part" or _ITS_LIQUID.match(text, food.span.end)):
            name = ""
        factor = scaler.factor if self._grows(figure, food) else 1.0
        if twin and scaler.units:
            is_better = scaler.is_foreign(figure.unit, name) and not scaler.is_foreign(twin[0].unit, name)
            figure, end = twin[0] if is_better else figure, twin[1]
        stated = (figure.value, figure.most, figure.unit)
        # A step that gives the whole amount says what the list says.
        whole = next(
            (
                new
                for old, new in self._lines
                if (old.quantity, old.most, old.unit, old.food) == (*stated, name)
            ),
            None,
        )
        quantity, most, unit = scaler.amount(stated, name, factor)
        if whole and whole.quantity and factor == scaler.factor:
            quantity, most, unit = whole.quantity, whole.most, whole.unit
        if not unit and not food and factor != 1:
            quantity, most = max(1, round(quantity)), most and round(most)
        if (quantity, most, unit) == stated and end == figure.span.end and start == figure.span.start:
            return
        spelt = re.search(
            r"(?<=[\d -])(?:heap\w+ |level |scant )?[a-z]+\.?$", text[slice(*figure.span)], re.IGNORECASE
        )
        words = said(
            quantity,
            unit,
            most,
            spelt[0] if spelt and unit and unit == figure.unit and " " not in unit else "",
        )
        yield Span(start, end), words
        if not unit and ((figure.most or figure.value) > 1) != ((most or quantity) > 1):
            noun = _NOUN.match(text, end)
            if (span := food.span if food else noun and Span(*noun.span(1))) and " of " not in text[
                end : span.start
            ]:
                yield span, _numbered(text[slice(*span)], most or quantity)

    def _grows(self, figure: Figure, food: Reference | None) -> bool:
        text = self._text
        if _A_SIZE.match(text, figure.span.start):
            return False
        if text.endswith(("Makes ", "Makes about ", "Serves ", "Yields "), 0, figure.span.start):
            return True
        is_listed = food is not None and any(
            (old.food, old.quantity, old.unit) == (listed, figure.value, figure.unit) and old != new
            for old, new in self._lines
            for listed in food.listed
        )
        if food and food.listed and all(old == new for old, new in self._lines if old.food in food.listed):
            return False
        if _is_for_one(self._step, figure) and not (is_listed and figure.value != 1):
            return False
        if figure.unit in WEIGHED or (
            figure.unit in MILLILITRES and figure.unit not in (*SCANT, "glass", "part")
        ):
            return not re.match(r"-| (?:measur|scoop|ladle|portion)", text[figure.span.end :])
        if food and not food.listed and figure.value >= 1 and text[figure.span.start].isdigit():
            return True
        # "Lay 1 tortilla in the pan" is done for each, and "1/2 of the sauce" is half of any amount.
        if figure.value <= 1 or (not text[figure.span.start].isdigit() and text[figure.span.start] in "aA"):
            return (
                is_listed
                and text[figure.span.start] not in "aA"
                and not text.startswith(" of", figure.span.end)
            )
        noun = _NOUN.match(text, figure.span.end)
        head = stem(noun[1]) if noun else ""
        is_portions = head in PORTIONS or head in lexicon.PRODUCTS or figure.unit in ("glass", "piece")
        return bool(food and food.listed) or (is_portions and (not figure.unit or not food))

    def _counted_tins(self, count: Figure, tin: Figure) -> Iterator[Edit]:
        """Twice "two 9-inch pans" is four of them. Where that is no whole number, their size changes."""
        many = count.value * self._scaler.factor
        if many % 1 or count.value == 1:
            return
        yield count.span, _COUNTS[int(many) - 1] if many <= len(_COUNTS) else f"{many:g}"
        yield from self._tin(tin, None, area=1.0)
        if many == 1 and (noun := _TIN.search(self._text, tin.span.end)):
            yield Span(*noun.span()), singular(noun[0])

    def _is_flat(self, figure: Figure) -> bool:
        noun = _NOUN.match(self._text, figure.span.end)
        if figure.kind != "length" or noun is None or noun[1] not in FLATS or _is_for_one(self._step, figure):
            return False
        return figure.value * {"inch": 1, "cm": 0.4, "mm": 0.04}[figure.unit] >= _LEAST_FLAT

    def _tin(self, figure: Figure, following: Figure | None, area: float | None = None) -> Iterator[Edit]:
        text, scaler, (start, end) = self._text, self._scaler, figure.span
        area, count = scaler.factor if area is None else area, 1
        if twin := twin_of(text, figure, following):
            end = twin[1]
        if figure.unit in MILLILITRES or figure.unit in WEIGHED:
            if re.match(r" (?:\w+ )?muffin", text[end:]):
                words = f"{round(figure.value * area)}-cup"
            else:
                quantity, _, unit = scaler.amount((figure.value, None, figure.unit), "", area)
                words = said(quantity, unit).removesuffix("s")
            if area == 1 and not scaler.is_foreign(figure.unit):
                words = text[start:end]
        elif area == 1 and not is_foreign(figure, scaler.units):
            words = text[start:end]
        else:
            words, count = vessels.size(figure, scaler.units, area)
        yield Span(start, end), words
        if article := _ARTICLE.search(text, max(0, start - 40), start):
            is_vowel = re.match(r"8|1[18]\b", words) if not article[2] else article[2][0] in "aeiou"
            new = (
                _COUNTS[count - 1]
                if 1 < count <= len(_COUNTS)
                else f"{count}"
                if count > 1
                else "an"
                if is_vowel
                else "a"
            )
            yield Span(*article.span(1)), new.capitalize() if article[1][0].isupper() else new
        elif count > 1:
            yield Span(start, start), f"{count} of "
        if count > 1 and (noun := _TIN.search(text, end) if figure.kind == "tin" else _NOUN.match(text, end)):
            yield Span(noun.end(), noun.end()), plural(noun[0])[len(noun[0]) :]

    def _renumbered_foods(self) -> Iterator[Edit]:
        """ "The lime" becomes "the limes"."""
        for food in self._step.foods:
            start, end = food.span
            if (
                food.form == "noun"
                and self._text.endswith(("the ", "The "), 0, start)
                and _ENDS_A_NAME.match(self._text, end)
            ):
                for old, new in self._lines:
                    is_counted = (
                        old.food == food.mention.food
                        and not new.unit
                        and not self._text.endswith("of the ", 0, start)
                    )
                    if (
                        is_counted
                        and old.quantity
                        and new.quantity
                        and (old.quantity > 1) != (new.quantity > 1)
                    ):
                        yield food.span, _numbered(self._text[start:end], new.quantity)


_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def _numbered(name: str, count: float) -> str:
    return plural(singular(name)) if count > 1 else singular(name)


def _applied(text: str, edits: list[Edit]) -> str:
    """Of edits that overlap, the first one counts."""
    kept: list[Edit] = []
    taken = bytearray(len(text))
    for (start, end), words in edits:
        if not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            kept.append((Span(start, end), words))
    for (start, end), words in sorted(kept, reverse=True):
        text = text[:start] + words + text[end:]
    return text
