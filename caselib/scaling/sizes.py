"""Lengths and temperatures in one system of units."""

import re
from collections.abc import Iterator

from caselib.scaling import vessels
from caselib.steps import Figure, Span

#: Text to put in a span's place.
Edit = tuple[Span, str]

_AGAIN = re.compile(r" ?(?:\((?:about |approx\w*\.? )?|/ ?)")


def twin_of(text: str, figure: Figure, following: Figure | None) -> tuple[Figure, int] | None:
    """The figure that says the same in brackets or after a slash, and where that remark ends."""
    if following is None or not following.unit or not figure.unit or following.kind == "duration":
        return None
    if not _AGAIN.fullmatch(text, figure.span.end, following.span.start):
        return None
    is_bracketed = "(" in text[figure.span.end : following.span.start]
    if is_bracketed and not text.startswith(")", following.span.end):
        return None
    end = following.span.end + is_bracketed
    return following._replace(span=Span(following.span.start, end)), end


def is_foreign(length: Figure, units: str | None) -> bool:
    return units is not None and (length.unit == "inch") != (units == "us")


def conversions(text: str, found: tuple[Figure, ...], units: str | None) -> Iterator[Edit]:
    """Of a figure that is given in both systems, only one is left."""
    for figure, following in zip(found, (*found[1:], None), strict=False) if units else ():
        if figure.unit in ("C", "F"):
            yield figure.span, _degrees(text[slice(*figure.span)], figure, "C" if units == "metric" else "F")
        elif figure.unit in ("inch", "cm", "mm"):
            twin = twin_of(text, figure, following)
            span = Span(figure.span.start, twin[1] if twin else figure.span.end)
            own = next((each for each in (figure, *(twin or ())[:1]) if not is_foreign(each, units)), None)
            if twin or own is None:
                words = vessels.size(own or figure, units)[0]
                is_a_noun = not re.match(
                    r"-| (?!thick|apart|long|wide|deep|from|of|in|by|and)[a-z]", text[span.end :]
                )
                is_many = (
                    words.endswith("inch") and is_a_noun and not re.fullmatch(r"1 inch|\d/\d inch", words)
                )
                yield span, words + "es" * is_many


def _degrees(written: str, figure: Figure, scale: str) -> str:
    given = re.findall(r"(\d{2,3}) ?(?:°|º|˚|deg\w*)? ?([CF])", written, re.IGNORECASE)
    if figure.unit == scale and all(other.upper() == scale for _, other in given):
        return written
    own = [float(degrees) for degrees, other in given if other.upper() == scale]
    ends = [each for each in (figure.value, figure.most) if each]
    if figure.unit != scale:
        exact = [(each - 32) / 1.8 if scale == "C" else each * 1.8 + 32 for each in ends]
        # An oven's dial has marks; the inside of a roast or a syrup needs the exact figure.
        step = 1 if figure.kind != "oven" else 10 if scale == "C" else 25
        ends = own[:1] if own and len(ends) == 1 else [step * round(each / step) for each in exact]
    return f"{'-'.join(f'{each:g}' for each in ends)} °{scale}"
