"""The metadata at the top of a Cooklang or Markdown file."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from caselib.recipe import RecipeError

MAX_FRONT_MATTER_LENGTH = 2**16

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^\1[ \t]*$", re.DOTALL | re.MULTILINE)


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The YAML between lines of ---, or the TOML between lines of +++, and the text after it."""
    import yaml

    front = _FRONT_MATTER.match(text)
    if front is None:
        return {}, text
    if len(front[2]) > MAX_FRONT_MATTER_LENGTH:
        raise RecipeError(
            f"the front matter is longer than {MAX_FRONT_MATTER_LENGTH:,} characters; shorten it"
        )
    try:
        # This loader builds only strings, lists and mappings: "title: 1984" and "title: No" stay titles.
        mapping = yaml.load(front[2], yaml.BaseLoader) if front[1] == "---" else tomllib.loads(front[2])
    except RecursionError as error:
        raise RecipeError("the front matter is nested too deeply; flatten it") from error
    except (yaml.YAMLError, tomllib.TOMLDecodeError):
        mapping = None
    # Cooklang's canonical tests ask for lines that are not quite YAML too, such as "time    :30 mins".
    return mapping if isinstance(mapping, dict) else pairs(front[2]), text[front.end() :]


def pairs(text: str) -> dict[str, str]:
    """The keys and values of lines such as "servings: 4"."""
    parts = (line.partition(":") for line in text.split("\n"))
    return {key.strip(): value.strip() for key, colon, value in parts if colon}


def stated(metadata: Mapping[str, Any], *names: str) -> str:
    """The value of the first of these keys that is there, with a list's items parted by commas."""
    value = next((metadata[name] for name in names if name in metadata), "")
    items = value if isinstance(value, list) else [value]
    # Each once, since YAML's aliases repeat a long text at no cost.
    return ",".join(map(str, dict.fromkeys(item for item in items if isinstance(item, str | int | float))))
