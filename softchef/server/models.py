"""The bodies of the JSON API. No field of a request can name a file."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, StringConstraints, create_model

from caselib.draft import MAX_LINES, MAX_STEP_LENGTH, MAX_STEPS, MAX_TITLE_LENGTH
from caselib.nutrition import Nutrition as Figures
from cbr.query.plainwords import MAX_LENGTH
from cbr.query.query import MAX_MISSING, MAX_SERVINGS, MAX_USERS, MAX_WANTED
from softchef.server import limits

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)]
Names = Annotated[list[Name], Field(max_length=limits.LIST_LENGTH)]
Household = Name | Annotated[list[Name], Field(max_length=MAX_USERS)] | None
Text = Annotated[str, StringConstraints(max_length=MAX_STEP_LENGTH)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TITLE_LENGTH)]
Words = Annotated[str, StringConstraints(max_length=MAX_LENGTH)]
Servings = Annotated[float, Field(gt=0, le=MAX_SERVINGS)]
Action = Literal["replace", "add", "remove", "adjust"]

GIMLET: dict[str, Any] = {
    "title": "Lemon Gimlet",
    "ingredients": ["6 cl gin", "2 cl lemon juice", "2 cl simple syrup"],
    "steps": ["Shake the gin, lemon juice and simple syrup, and strain into a glass."],
    "kind": "drink",
}


def closed(example: dict[str, Any]) -> ConfigDict:
    """A misspelt "avoid" must be refused, not ignored."""
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [example]})


class RecipeText(BaseModel):
    """Other fields are ignored, so an answer can be sent back as it came."""

    title: Title
    ingredients: list[Text] = Field(min_length=1, max_length=MAX_LINES)
    steps: list[Text] = Field(default=[], max_length=MAX_STEPS)
    kind: Name | None = None
    servings: Servings | None = None
    makes: Text = Field(default="", description='A yield that is no number of servings: "24 cookies".')

    def record(self) -> dict[str, Any]:
        """As a line of a JSON Lines file has it."""
        return self.model_dump(include={"title", "ingredients", "steps", "kind"}) | {
            "servings": self.servings or self.makes
        }


class Question(BaseModel):
    model_config = closed({"want": ["gin", "strawberry"], "avoid": ["mint"], "top": 1})

    text: Words | None = Field(default=None, description="Plain words. The other fields join them.")
    want: list[Name] = Field(default=[], max_length=MAX_WANTED, description="Foods that the answer holds.")
    avoid: Names = Field(default=[], description="Foods to leave out, with all that is made from them.")
    have: Names | None = Field(
        default=None, description="The only foods that may be used, water and ice aside."
    )
    missing: int = Field(
        default=0, ge=0, le=MAX_MISSING, description="How many foods beyond these may be bought."
    )
    diet: Names = Field(default=[], description="Diets and allergies, as /api/choices lists them.")
    kind: Name | None = Field(default=None, description="drink, salad, sandwich, soup, ...")
    dish: Names = Field(default=[], description="Dishes by name, such as risotto. Any of them will do.")
    cuisine: Names = Field(default=[], description="Cuisines, such as thai. Any of them will do.")
    prefer: Names = Field(default=[], description="healthy, quick or cheap; quick:0.5 counts half.")
    servings: float | None = Field(default=None, description="Scale the amounts for so many.")
    scale: float | Name | None = Field(default=None, description='1.5, or what you have: "120 g penne".')
    units: Literal["metric", "us"] | None = Field(default=None, description="Convert the amounts.")
    user: Household = Field(
        default=None, description="Use their diets, pantry, tastes and style. A list is a household."
    )
    pantry: bool = Field(default=True, description="False to ignore the user's stored pantry.")
    history: list[RecipeText] | None = Field(
        default=None,
        max_length=limits.HISTORY_LENGTH,
        description="Recipes whose style to write in, newest last.",
    )
    steps: Literal["edited", "neural"] | None = Field(
        default=None, description="By default neural with a user or a history, and edited otherwise."
    )
    seed: int = Field(default=0, ge=0, lt=2**32, description="Another seed gives other neural steps.")
    top: int = Field(default=1, ge=1, le=limits.ANSWERS, description="Give up to so many varied answers.")
    explain: bool = Field(default=False, description="Add the reasons, and the marks that the page draws.")

    @property
    def is_neural(self) -> bool:
        is_personal = bool(self.user) or self.history is not None
        return self.steps == "neural" or (self.steps is None and is_personal)


class SubstitutesQuestion(BaseModel):
    model_config = closed({"foods": ["butter"], "diet": ["vegan"], "top": 5})

    foods: list[Name] = Field(min_length=1, max_length=limits.SUBSTITUTED_FOODS, description="To replace.")
    top: int = Field(default=10, ge=1, le=limits.SUGGESTIONS, description="How many substitutes for each.")
    within: list[Name] = Field(default=[], max_length=MAX_LINES, description="The recipe's other foods.")
    avoid: Names = Field(default=[], description="Foods not to suggest, with all that is made from them.")
    diet: Names = Field(default=[], description="Diets that the substitutes fit.")
    user: Household = Field(default=None, description="Use their diets and substitutions.")


class Origin(BaseModel):
    title: Title


class Upload(BaseModel):
    model_config = closed({"name": "Pink Gin.cook", "data": "U3RpciBAZ2luezYlY2x9Lg=="})

    name: Title = Field(description="It hints at the format, and is never used as a path.")
    data: Base64Bytes = Field(description="The file's bytes in Base64.")


class Sentence(BaseModel):
    model_config = closed({"text": "something quick with chicken and no dairy, for 2"})

    text: Words


class PantryText(BaseModel):
    model_config = closed({"text": "Fridge:\n- 2 limes\n- gin (half a bottle)"})

    text: str = Field(description="What a pantry's file may hold.")


class PantryName(BaseModel):
    name: str = Field(description="As it was written.")
    food: str | None = Field(description="Null if no food has that name.")


class Line(BaseModel):
    text: str
    food: str = Field(description="The ontology's name.")
    quantity: float | None
    unit: str


class Change(BaseModel):
    action: Action
    old: Line | None
    new: Line | None
    score: float | None


class Recipe(BaseModel):
    model_config = ConfigDict(extra="allow")

    title: str
    kind: str | None
    servings: float | None
    ingredients: list[str]
    foods: list[Line]
    steps: list[str]


class Case(Recipe):
    score: float
    rank: int


class Force(BaseModel):
    reason: str
    force: float = Field(description="Above 0 it speaks for, and below 0 against.")


class Why(BaseModel):
    subject: str
    forces: list[Force]
    path: list[str] = Field(description="From the old food up to a class of both, and down to the new one.")
    summit: int = Field(description="The place of that class in the path.")


class Level(BaseModel):
    quality: str
    unit: str
    before: float
    after: float


class Marks(BaseModel):
    lines: list[Action | None] = Field(description="What happened to each ingredient.")
    steps: list[list[tuple[str, bool]]] = Field(description="Each step in pieces; true for a changed one.")


_FIGURES: dict[str, Any] = {name: (kind, ...) for name, kind in Figures.__annotations__.items()}
Nutrients = create_model("Nutrients", __doc__=Figures.__doc__, **_FIGURES)


class Nutrition(BaseModel):
    before: Nutrients | None  # type: ignore[valid-type]
    after: Nutrients | None  # type: ignore[valid-type]


class Picture(BaseModel):
    source: Marks
    adapted: Marks
    why: list[Why]
    orders: dict[str, str] = Field(description="What to send /api/adapt as replace, for the same swaps.")
    diets: list[str] = Field(description='Those that the question gave, as in the dish "vegan lasagne".')
    balance: list[Level] = Field(description="Empty unless it is a drink.")


class Answer(Recipe):
    """What softchef ask --format json writes. It is itself a recipe."""

    version: int
    query: str
    mode: Literal["edited", "neural"]
    reason: str = Field(description="Why the steps are edited although neural ones were asked for.")
    adaptation: str
    changes: list[Change]
    to_buy: list[str]
    nutrition: Nutrition
    case: Case
    explanation: list[str] = Field(default=[], description="With explain.")
    stars: int | None = Field(default=None, description="With explain, the first user's rating of this dish.")
    picture: Picture | None = Field(default=None, description="With explain.")


class Answers(BaseModel):
    answers: list[Answer] = Field(description="Best first.")


class Choices(BaseModel):
    diets: list[str]
    kinds: list[str]
    tastes: list[str]
    recipes: int
    foods: int
    have: list[str] | None = Field(description="The only foods that this server uses, if it has such a list.")
    trusted: bool = Field(description="Whether this request could read about users, and write.")


class Advice(BaseModel):
    field: str = Field(description="The field of the question to change.")
    value: str = Field(
        description="For missing, its number. Else the names to drop, parted by |, or all if empty."
    )
    title: str = Field(description="Of the recipe that the changed question gives.")
    to_buy: list[str]


class Problem(BaseModel):
    error: str = Field(description="What is wrong, and what to do.")
    cause: str = Field(default="", description="Why there is no answer, without the advice.")
    advice: list[Advice] = Field(default=[], description="Changes that were tried, and give an answer.")
    food: str = Field(default="", description="A name that no food has.")
    nearest: list[str] = Field(default=[], description="The foods or users that may have been meant.")
    user: str = Field(default="", description="The user's name that is unknown, or taken.")
