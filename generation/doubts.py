"""What speaks against a finished text without ruling it out."""

from collections.abc import Sequence

from generation.brief import Brief
from generation.figures import is_oven_temperature
from generation.flow import follow
from generation.linking import Token
from generation.traits import HOT_METHODS, methods_in, unkept_promises


def doubts(written: Sequence[Token], revised: Sequence[Token], brief: Brief) -> float:
    """Mixtures forgotten, figures lacking, sentences mended, and methods that do not suit the dish."""
    if brief.plan:
        return 0
    forgotten = follow(revised)[-1][0].pieces - 1
    is_vague = bool(brief.prompt.case) and "bake" in revised and not any(map(is_oven_temperature, revised))
    patches = abs(revised.count(".") - written.count("."))
    unkept = len(unkept_promises(brief.prompt.title, revised))
    foreign = (methods_in(revised) & HOT_METHODS) - (brief.prompt.methods or HOT_METHODS) - {"cook"}
    return (
        forgotten
        + is_vague
        + patches
        + unkept
        + 0.5 * (len(foreign) + revised.count("done"))
        + sum(max(0, revised.count(verb) - 1) for verb in ("bake", "serve"))
    )
