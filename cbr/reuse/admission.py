"""Which lines an answer may have: as they are, bought, without a remark, or in a free form."""

from itertools import combinations
from typing import NamedTuple

from caselib import Ingredient
from cbr.cases.case import Case
from cbr.cookery.book import Cookery
from cbr.query.constraints import Constraints
from cbr.reuse import new_lines
from cbr.reuse.orders import Orders
from ontologies.names import name_key

#: A line is labelled with at most so many words, as in "vegan gluten-free pastry".
_MOST_LABELS = 3


class Admitted(NamedTuple):
    """A line that may be used, and how well it stands for the one that was asked about, up to 1."""

    line: Ingredient
    works: float = 1.0


class Admission:
    def __init__(self, cookery: Cookery, constraints: Constraints, orders: Orders) -> None:
        self._cookery, self.constraints, self.orders = cookery, constraints, orders

    def objection(self, line: Ingredient) -> str:
        """Why the line cannot stay as it is, as the end of a sentence; "" if it can."""
        return "is to be replaced" if line.food in self.orders else self.constraints.line_objection(line)

    def is_only_missing(self, line: Ingredient) -> bool:
        """Whether nothing is wrong with the line but that the pantry may lack it."""
        return line.food not in self.orders and not self.constraints.restrictions.line_harm(line)

    def can_be_had(self, line: Ingredient) -> bool:
        """Whether it may be used, if need be as one of the foods to buy."""
        return self.is_only_missing(line) if self.constraints.missing else not self.objection(line)

    def meets(self, line: Ingredient, wanted: str) -> bool:
        return line.food in self._cookery.ontology.kinds(wanted)

    def is_wanted(self, food: str) -> bool:
        return any(self.constraints.meets(food, wanted) for wanted in self.constraints.want)

    def admitted(self, case: Case, line: Ingredient) -> Admitted | None:
        """A new line as it is, or else in a free form; None if it may not be used at all."""
        # Whoever avoids milk may well mean oat milk, but whoever avoids mayonnaise means no vegan mayonnaise.
        avoided = [
            food for food in self.constraints.avoid if self._cookery.ontology.fits_diet(food, "dairy-free")
        ]
        if self._is_named_for(line.food, avoided):
            return None
        return Admitted(line) if self.can_be_had(line) else self.freed(case, line)

    def freed(self, case: Case, line: Ingredient) -> Admitted | None:
        """The line under the fewest words that make it fit, the query's own first."""
        forms, constraints = self._cookery.substitutions.forms(line.food), self.constraints
        if not forms or self.is_only_missing(line) or self._is_named_for(line.food, constraints.avoid):
            return None
        # Nobody sells sesame-free sesame sauce.
        usable = (word for word in forms if not self._is_named_for(line.food, [word.removesuffix("-free")]))
        words = sorted(usable, key=lambda word: word not in constraints.diets)
        for labels in (each for count in range(_MOST_LABELS) for each in combinations(words, count + 1)):
            for shorten in (None, new_lines.trimmed, new_lines.plainer):
                shorter = shorten(case, line) if shorten else line
                # "Mushroom or chicken stock" is vegan once it is shortened, and then needs no label.
                if shorten is new_lines.plainer and not line.unknown and self.can_be_had(shorter):
                    return Admitted(shorter)
                if self.can_be_had(freed := new_lines.labelled(case, shorter, labels)):
                    return Admitted(freed, min(map(forms.__getitem__, labels)))
        return None

    def without_remarks(self, case: Case, line: Ingredient) -> Ingredient | None:
        """The line made to fit, if the fault lies only in its other words: "tuna in oil" without the oil."""
        ontology = self._cookery.ontology
        is_food_barred = self.constraints.objection(line.food) and not line.claims
        if not (line.also or line.unknown) or is_food_barred or not ontology.find(line.food):
            return None
        freed = self.freed(case, line)
        # A general name is no line: without its unknown word, "Vietnamese dipping sauce" is only "sauce".
        bare = None if ontology.is_group(line.food) else new_lines.plainer(case, line)
        labelled = freed.line if freed else None
        # A label that the query never asked for says less than the plain name does.
        is_asked = labelled and set(labelled.claims) <= set(self.constraints.diets)
        versions = (new_lines.trimmed(case, line), *((labelled, bare) if is_asked else (bare, labelled)))
        return next((each for each in versions if each and not self.objection(each)), None)

    def _is_named_for(self, food: str, others: "tuple[str, ...] | list[str]") -> bool:
        words, is_a = set(name_key(food).split()), self._cookery.ontology.is_a
        is_named = any(is_a(food, other) or words.issuperset(name_key(other).split()) for other in others)
        return is_named and not self.is_wanted(food)
