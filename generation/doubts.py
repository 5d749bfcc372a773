"""What speaks against a finished text without ruling it out."""

from collections.abc import Sequence

from generation.brief import Brief
from generation.figures import is_oven_temperature
from generation.flow import follow
from generation.linking import Token
from generation.traits import HOT_METHODS, METHODS, methods_in
from generation.words import word_set

#: What a word of the title promises that the steps will say.
_TITLES = {
    **dict.fromkeys(word_set("baked bake roasted roast casserole"), METHODS["bake"] | {"cooker"}),
    **dict.fromkeys(word_set("grilled"), METHODS["grill"] | METHODS["fry"]),
    **dict.fromkeys(word_set("fried stir-fry sauteed seared"), METHODS["fry"]),
    **dict.fromkeys(word_set("cooker crock crockpot"), word_set("cooker")),
    **dict.fromkeys(word_set("stuffed"), word_set("stuff fill filling spoon stuffed roll")),
    **dict.fromkeys(
        word_set("frosting frosted glazed"), word_set("frosting frost glaze spread drizzle brush")
    ),
    **dict.fromkeys(word_set("muffins cupcakes"), word_set("muffin cups liners")),
}


def doubts(written: Sequence[Token], revised: Sequence[Token], brief: Brief) -> float:
    """Mixtures forgotten, figures lacking, sentences mended, and methods that do not suit the dish."""
    if brief.plan:
        return 0
    forgotten = follow(revised)[-1][0].pieces - 1
    is_vague = bool(brief.prompt.case) and "bake" in revised and not any(map(is_oven_temperature, revised))
    patches = abs(revised.count(".") - written.count("."))
    unkept = sum(_TITLES[word].isdisjoint(revised) for word in brief.prompt.title if word in _TITLES)
    foreign = (methods_in(revised) & HOT_METHODS) - (brief.prompt.methods or HOT_METHODS) - {"cook"}
    return (
        forgotten
        + is_vague
        + patches
        + unkept
        + 0.5 * (len(foreign) + revised.count("done"))
        + max(0, revised.count("bake") - 1)
    )
