"""What one ontology file says, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ontologies.errors import OntologyError
from ontologies.files import FileReader

FILES = FileReader(OntologyError, 200 * 2**20, "an ontology file")
#: How far a source is trusted if neither it nor its sort says.
DEFAULT_WEIGHT = 0.7


@dataclass
class Food:
    """One class of a source, or of all sources together. Other foods are given by name.

    Every field is plain JSON.
    """

    name: str
    #: Each direct superclass with its generalisation cost, or None where the source gives none.
    parents: dict[str, float | None] = field(default_factory=dict)
    #: The parents that it is filed under without being a kind of them.
    misfiled_under: list[str] = field(default_factory=list)
    #: Former parents that lost a dispute between sources. They still count against a diet.
    overruled: list[str] = field(default_factory=list)
    #: The classes that have no food in common with it.
    disjoint_with: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    #: Misspellings and the like: understood, but never suggested.
    hidden_names: list[str] = field(default_factory=list)
    #: Translations and catalogues' names: understood as a whole name, never looked for in a text.
    exact_names: list[str] = field(default_factory=list)
    #: What it, and so each of its kinds, is made from or part of.
    made_from: list[str] = field(default_factory=list)
    #: What it holds when a recipe says no more ("flour": wheat); its kinds do not inherit this.
    usually_has: list[str] = field(default_factory=list)
    #: What some brands or versions of it, and of its kinds, hold. Only avoids and diets heed this.
    may_have: list[str] = field(default_factory=list)
    #: What a cook who avoids it means to avoid as well ("beef": veal).
    family: list[str] = field(default_factory=list)
    #: What it is said not to hold, each with those of its parents and contents that still count.
    free_of: dict[str, list[str]] = field(default_factory=dict)
    #: What it is said to hold, or is vouched for as a kind of, but that no source describes.
    unknown_contents: list[str] = field(default_factory=list)
    fits_diets: list[str] = field(default_factory=list)
    breaks_diets: list[str] = field(default_factory=list)
    #: Values of the fields of `Properties`.
    properties: dict[str, float] = field(default_factory=dict)
    #: A heading such as "Sauce" rather than something to buy.
    is_group: bool = False
    #: Something to buy whose name does not say which of its kinds it is, such as "Fish".
    is_general: bool = False
    #: Its kinds are varieties or cuts, with nothing added.
    is_plain: bool = False
    #: Its source vouches that the facts above name everything that a diet rules out.
    is_described: bool = False
    #: Only catalogues, such as FoodOn, have it. Its name is not looked for in a text.
    is_catalogued: bool = False


@dataclass(frozen=True, eq=False)
class Source:
    """The foods of one file. Each parent and content that a food names is among them.

    Attributes:
        weight: How far it is trusted in a dispute, from 0 to 1.
        is_wikitaaable: Its spellings and costs are the contest's, so they win.
        is_catalogue: It was not made for recipes: its names include "stem" and "Fish, NFS".
        classes: How many classes an RDF file declares, whether or not they became foods.
    """

    name: str
    foods: Sequence[Food]
    weight: float
    is_wikitaaable: bool = False
    is_catalogue: bool = False
    classes: int = 0
