"""The API's adapting of one recipe. It is sent or named by its title, and is never a path on the server."""

from typing import Annotated, Any, Self

from fastapi import Request
from pydantic import BaseModel, Field, model_validator

from caselib import Library, RecipeError, read_recipes, recipe_from_json
from caselib.draft import MAX_LINES
from cbr.formats import recipe_fields
from softchef.chef import Chef
from softchef.server import limits, models, tasks
from softchef.server.library import titled
from softchef.server.models import GIMLET, Name, Text, Title, closed
from softchef.server.routing import Trusted, Workers, api_router, require_trust

router = api_router("Asking")

_SOURCES = ("pasted", "file", "recipe", "title")


class Content(BaseModel):
    model_config = closed({"pasted": "Pink Gin\n\n6 cl gin\n2 dashes bitters\n\nStir with ice, and strain."})

    pasted: str | None = Field(default=None, description="A recipe as text, or in any other format.")
    file: models.Upload | None = None

    @model_validator(mode="after")
    def has_one_source(self) -> Self:
        sources = [name for name in _SOURCES if name in type(self).model_fields]
        if sum(getattr(self, name) is not None for name in sources) != 1:
            raise ValueError(f"give exactly one of {', '.join(sources)}")
        return self

    def recipes(self, chef: Chef) -> Library:
        data, name = (self.file.data, self.file.name) if self.file else (self.pasted or "", "")
        return read_recipes(data, chef.ontology, name)


class Adaptation(models.Question, Content):
    model_config = closed({"recipe": GIMLET, "replace": {"gin": "vodka"}, "servings": 2})

    recipe: models.RecipeText | None = None
    title: Title | None = Field(default=None, description="Of a recipe in the library.")
    replace: Annotated[dict[Text, Name | None], Field(max_length=MAX_LINES)] = Field(
        default={}, description='For a food or a line, another one, "nothing", or null for any substitute.'
    )


class Contents(BaseModel):
    recipes: list[models.Recipe]
    problems: list[str] = Field(description="The recipes that could not be read.")


@router.post("/adapt", response_model=models.Answers, response_model_exclude_unset=True)
async def adapt_a_recipe(asked: Adaptation, request: Request, kitchen: Workers, is_trusted: Trusted) -> Any:
    """Make one recipe fit, in up to top ways. Give it as pasted, file, recipe or title."""
    if asked.user:
        await require_trust(request)
    return await kitchen.run(_adapt, asked, kitchen.setup.have, is_trusted, neural=asked.is_neural)


def _adapt(chef: Chef, asked: Adaptation, limit: tasks.Limit, is_trusted: bool) -> tasks.Json:
    # `Chef` gets a `Recipe` alone, since it would take a text for a path.
    if asked.title:
        recipe = titled(chef, asked.title, None, is_trusted)
    elif asked.recipe:
        recipe = recipe_from_json(asked.recipe.record(), chef.ontology)
    else:
        recipes = asked.recipes(chef)
        if len(recipes) != 1:
            raise RecipeError(f"it holds {len(recipes):,} recipes; send one of those that /api/read gives")
        recipe = recipes[0]
    return tasks.answers(chef, asked, limit, recipe=recipe, replace=asked.replace)


@router.post("/read", response_model=Contents)
async def read_a_file(content: Content, kitchen: Workers) -> Any:
    """The recipes in pasted text or a file. Nothing is stored."""
    return await kitchen.run(_read, content)


def _read(chef: Chef, content: Content) -> tasks.Json:
    recipes = content.recipes(chef)
    if len(recipes) > limits.LISTED_RECIPES:
        raise RecipeError(
            f"it holds {len(recipes):,} recipes; import it into the library, and open one there"
        )
    return {"recipes": list(map(recipe_fields, recipes)), "problems": recipes.problems[: limits.PROBLEMS]}
