"""How files of recipes are read, and how large they may be."""

import io
import json

from lxml import etree

from caselib.recipe import RecipeError
from ontologies.files import FileReader

FILES = FileReader(RecipeError, 2**30, "a file of recipes")
#: For XML and JSON, which are parsed whole.
MAX_DOCUMENT_BYTES = 2**28


def decoded(data: bytes) -> str:
    """Unicode text, or else Windows-1252, in which Excel and Notepad save in the West. Lines end in \\n."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "windows-1252"]).unicode_markup
    return io.StringIO(text, newline=None).read()


def parse_xml(data: bytes, source: str = "XML") -> etree._Element:
    """The root element of XML that anyone may have written. `source` names the data in errors."""
    return FILES.xml(data, source)
