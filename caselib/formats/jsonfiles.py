"""JSON documents and JSON Lines, whose recipes may be plain records or schema.org nodes."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from caselib.draft import Draft, Problem, attempt
from caselib.files import FILES, MAX_DOCUMENT_BYTES
from caselib.formats.apps import as_plain_record
from caselib.formats.records import draft_from_record, draft_to_record, field_of
from caselib.formats.schemaorg import RecipeNode, is_linked_data, recipe_nodes
from caselib.recipe import RecipeError
from caselib.recipelinker import RecipeLinker
from ontologies.files import open_text

#: Not strict, since web sites and people leave raw line breaks and tabs inside strings.
_DECODER = json.JSONDecoder(strict=False)
_WHOLE_OBJECT = re.compile(r"\s*\{.*\}\s*")


def read_json(data: bytes, place: str) -> Iterator[Draft | Problem]:
    if _is_json_lines(data):
        yield from _read_lines(data, place)
        return
    FILES.check_size(len(data), place, MAX_DOCUMENT_BYTES)
    document = parse_json(open_text(data).read(), place)
    yield from _recipes(document, place)


def write_json_lines(drafts: Iterable[Draft], linker: RecipeLinker) -> Iterator[str]:
    return (json.dumps(draft_to_record(draft, linker), ensure_ascii=False) + "\n" for draft in drafts)


def parse_json(text: str, place: str, line: int | None = None) -> object:
    """`line` is the text's own line in its file, where it is not the whole file."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        around = text[max(0, error.pos - 20) : error.pos + 20].strip()
        raise RecipeError(
            f"{place}, line {line or error.lineno}: not valid JSON near {around!r} ({error.msg}); mend it"
        ) from error
    except (RecursionError, ValueError) as error:
        raise RecipeError(
            f"{place}, line {line or 1}: the JSON is nested too deeply or has a huge number; simplify it"
        ) from error


def _is_json_lines(data: bytes) -> bool:
    """Told by the content, since a file's name often says .json for either."""
    start = list(islice(filter(str.strip, open_text(data)), 4))
    if len(start) < 2 or start[0].lstrip().startswith("[") or start[0].rstrip().endswith(("[", "{")):
        return False
    # The first line may be the damaged one. In a document, a whole object on a later line is indented.
    unindented = (line for line in start[1:] if line.startswith("{"))
    return any(map(_WHOLE_OBJECT.fullmatch, (start[0], *unindented)))


def _read_lines(data: bytes, place: str) -> Iterator[Draft | Problem]:
    for number, line in enumerate(open_text(data), start=1):
        # Files joined end to end have a byte-order mark at each joint.
        if line := line.lstrip("\ufeff").strip().removesuffix(","):
            try:
                FILES.check_size(len(line), f"{place}, line {number}", MAX_DOCUMENT_BYTES)
                yield from _recipes(parse_json(line, place, number), f"{place}, line {number}")
            except RecipeError as error:
                yield Problem(str(error))


def _recipes(document: object, place: str) -> Iterator[Draft | Problem]:
    records = _records(document)
    for number, record in enumerate(records, start=1):
        where = f"{place}, recipe {number}" if len(records) > 1 else place
        if isinstance(record, RecipeNode):
            yield attempt(where, record.draft)
        else:
            yield attempt(where, draft_from_record, as_plain_record(record))
    if not records:
        raise RecipeError(f'{place}: no recipe found; give objects with "title", "ingredients" and "steps"')


def _records(document: object) -> list[object]:
    if isinstance(document, dict) and not is_linked_data(document):
        # {"recipes": [...]}, under whatever name.
        lists = [value for value in document.values() if isinstance(value, list)]
        fields, inner = set(map(field_of, document)), document.get("recipes", document.get("recipe"))
        if isinstance(inner, list | dict) and "ingredients" not in fields:
            document = inner
        elif len(lists) == 1 and not {"title", "ingredients"} & fields:
            document = lists[0]
    items = document if isinstance(document, list) else [document]
    return [record for item in items for record in (recipe_nodes(item) if is_linked_data(item) else [item])]
