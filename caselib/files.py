"""How files of recipes are read, and how large they may be."""

from lxml import etree

from caselib.recipe import RecipeError
from ontologies.files import FileReader

FILES = FileReader(RecipeError, 2**30, "a file of recipes")
#: For XML and JSON, which are parsed whole.
MAX_DOCUMENT_BYTES = 2**28


def parse_xml(data: bytes, source: str = "XML") -> etree._Element:
    """The root element of XML that anyone may have written. `source` names the data in errors."""
    return FILES.xml(data, source)
