"""Parse XML that anyone may have written."""

import codecs

from lxml import etree

from caselib.recipe import RecipeError


def parse_xml(data: bytes, source: str = "XML") -> etree._Element:
    """The root element, without comments or processing instructions. `source` names the data in errors.

    External entities and DTDs are never read. libxml2 bounds nesting and the growth of internal entities.
    """
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    # XML allows nothing before its declaration, but editors and pasting leave blank lines there.
    content = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if not content:
        raise RecipeError(f"{source}: the file is empty; give an XML document")
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        line = (error.lineno or 1) + data.count(b"\n", 0, len(data) - len(content))
        reason = str(error.msg).rsplit(", line ", 1)[0].strip()
        raise RecipeError(
            f"{source}, line {line}: not well-formed XML ({reason}); mend it there. "
            "Write & as &amp;, and save the file as UTF-8 or declare its encoding"
        ) from error
