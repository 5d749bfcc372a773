"""What a page shows: its recipe where there is no markup, and a check on the markup where there is."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from lxml import etree

from caselib.draft import MAX_LINES, Draft, Line, make_draft
from caselib.formats.blocks import Block
from caselib.formats.ccc import INLINE, Element
from caselib.formats.layout import Role, details_in, look_of, section_of
from caselib.formats.text import draft_of_blocks
from caselib.lines.amounts import split_amount
from caselib.recipe import RecipeError
from caselib.recipelinker import RecipeLinker
from caselib.steps import Reading
from ontologies import load_ontology
from ontologies.names import plain, stem

#: The steps of a whole recipe seldom bring in this many foods of their own.
_MANY_UNLISTED = 5
_RUN_ON = INLINE | {"label", "font", "small", "abbr", "mark", "time", "td", "th", "img", "input", "data", "q"}
_UNSEEN = {
    "script",
    "style",
    "noscript",
    "template",
    "svg",
    "nav",
    "footer",
    "button",
    "select",
    "iframe",
    "head",
    "figure",
}
_ITEMS = ("li", "tr")
_BESIDE_THE_RECIPE = re.compile(r"nutri|comment|review|related|sidebar|footer|menu", re.IGNORECASE)
_bundled_ontology = cache(load_ontology)
_NO_RECIPE = "no recipe found in this page; save the recipe's own page, whole, or paste the recipe as text"


def lines_of(element: Element) -> list[str]:
    return [block.text for block, _ in _shown(element)]


def words_of(texts: Iterable[str]) -> set[str]:
    """The stems by which two spellings of a list are compared."""
    return set(map(stem, re.findall(r"[^\W\d_]{3,}", " ".join(texts).lower())))


def visible_recipe(root: Element) -> Draft:
    """The recipe under a heading of ingredients and one of steps, in the part of the page that holds both."""
    shown = list(_shown(root))
    sections = [section_of(block) for block, _ in shown]
    last = max((at for at, section in enumerate(sections[:-1]) if section is Role.STEP), default=0)
    for start in reversed([at for at in range(last) if sections[at] is Role.INGREDIENT]):
        # An article's chat about its ingredients has no amounts, and comes before the recipe itself.
        if not any(_is_measured(block) for block, _ in shown[start : start + 8]):
            continue
        middle = sections.index(Role.STEP, start)
        # Each part of a recipe may have its own heading of ingredients.
        while (above := _heading_above(sections, start)) is not None:
            start = above
        around = set(shown[start][1].iterancestors())
        holder = next((each for each in shown[middle + 1][1].iterancestors() if each in around), root)
        inside = set(holder.iter())
        method = _until_the_steps_end([block for block, element in shown[middle:] if element in inside])
        before = [block for block, _ in shown[:start]]
        title = [block.text for block in before if block.level == 1][-1:] or [root.findtext(".//title") or ""]
        details = [block for block in before[-30:] if details_in(block.text)]
        lines = [block for block, _ in shown[start:middle]]
        return draft_of_blocks([*details, *_without_widgets(lines), *method], {"title": title[0]})
    raise RecipeError(_NO_RECIPE)


def completed(draft: Draft, root: Element) -> Draft:
    """The draft with the lines that the page lists beyond it. It is refused if its steps still outrun it."""
    is_a_teaser = not any(_is_measured(Block(line.text, 0)) for line in draft.lines)
    lines = list(draft.lines)
    listed = [_food_words(line.text) for line in lines]
    for items in _shown_lists(root, anywhere=is_a_teaser):
        named = list(map(_food_words, items))
        lacking = [at for at, words in enumerate(named) if words and not _is_among(words, listed)]
        if len(lines) > MAX_LINES or len(items) > MAX_LINES:
            continue
        if is_a_teaser and len(items) > 1:
            # The markup's bare "Pasta" gives way to the page's "200 g pasta".
            bare = [
                line for line in lines if line in draft.lines and _is_among(_food_words(line.text), named)
            ]
            lines = [*(line for line in lines if line not in bare), *map(Line, items)]
        # One line that differs is more often worded otherwise than missing.
        elif sum(_is_measured(Block(items[at], 0)) for at in lacking) > 1:
            lines += [Line(items[at]) for at in lacking]
            listed += named
    draft = draft._replace(lines=make_draft(draft.title, lines, ()).lines)
    if len(unlisted := _unlisted_foods(draft)) >= max(_MANY_UNLISTED, 0.75 * len(draft.lines)):
        raise RecipeError(
            f"the steps of {draft.title!r} use {', '.join(unlisted[:6]).lower()}, which its list lacks, so "
            "the page gives only a part of the recipe; copy the recipe from the page, and save it as text"
        )
    return draft


def _is_measured(block: Block) -> bool:
    return look_of(block) is Role.INGREDIENT


def _food_words(line: str) -> set[str]:
    return words_of([split_amount(re.sub(r" ?\([^()]*\)", "", line[:300])).rest])


def _is_among(words: set[str], lines: list[set[str]]) -> bool:
    return any(3 * len(words & other) >= 2 * min(len(words), len(other)) > 0 for other in lines)


def _unlisted_foods(draft: Draft) -> list[str]:
    """By the bundled ontology, so that a draft is the same whichever one it is later linked to."""
    ontology = _bundled_ontology()
    reading = Reading(RecipeLinker(ontology).recipe(draft), ontology)
    listed = words_of(line.text for line in draft.lines)
    named = (each.mention.food for step in reading.steps for each in step.foods if not each.listed)
    foods = (food for food in dict.fromkeys(named) if ontology.find(food) and not ontology.is_group(food))
    return [food for food in foods if words_of([food]).isdisjoint(listed)]


def _shown_lists(root: Element, *, anywhere: bool) -> list[tuple[str, ...]]:
    """The lists of amounts that the page calls ingredients, or with `anywhere` all lists of amounts."""
    lists: dict[Element, list[Block]] = {}
    level = 0
    for block, element in _shown(root):
        if section := section_of(block):
            level = (block.level or 3) if section is Role.INGREDIENT else 0
        elif 0 < block.level < level:
            level = 0
        elif block.mark:
            around = list(islice(element.iterancestors(), 5))
            names = " ".join(f"{each.get('class', '')} {each.get('id', '')}" for each in around).lower()
            if (anywhere or level or "ingredient" in names) and not _BESIDE_THE_RECIPE.search(names):
                lists.setdefault(around[0], []).append(block)
    measured = (items for items in lists.values() if 2 * sum(map(_is_measured, items)) >= len(items))
    # Many pages have the list twice, for wide screens and for narrow ones.
    return list(dict.fromkeys(tuple(item.text for item in items) for items in measured))


def _heading_above(sections: list[Role | None], at: int) -> int | None:
    """The heading of ingredients that is the last heading before this one, if it is near."""
    near = [above for above in range(max(0, at - 25), at) if sections[above]][-1:]
    return near[0] if near and sections[near[0]] is Role.INGREDIENT else None


def _without_widgets(blocks: list[Block]) -> list[Block]:
    """Where the ingredients are a list, the texts around it are the labels of the page's controls."""
    if sum(bool(block.mark) for block in blocks) < 2:
        return blocks
    return [
        block
        for block in blocks
        if block.mark
        or block.level
        or section_of(block)
        or details_in(block.text)
        or (_is_measured(block) and split_amount(block.text[:200]).unit)
    ]


def _until_the_steps_end(blocks: list[Block]) -> list[Block]:
    """A page goes on after its recipe: past the list of steps, or under a heading as high as theirs."""
    level = blocks[0].level or 2
    end = next((at for at, block in enumerate(blocks) if at > 1 and 0 < block.level <= level), len(blocks))
    items = [at for at, block in enumerate(blocks[:end]) if block.mark]
    return blocks[: items[-1] + 1 if len(items) > 1 else end]


def _shown(top: Element) -> Iterator[tuple[Block, Element]]:
    """Each run of text that starts a line of its own, with the element that it is in."""
    words: list[str] = []
    holders = [top]
    walk = etree.iterwalk(top, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        tag, holder = element.tag, holders[-1]
        # A list's item is one line, whatever boxes it is laid out in.
        is_run_on = tag in _RUN_ON or (holder.tag in _ITEMS and tag in ("div", "p"))
        if event in ("start", "end") and (not is_run_on or element is top):
            if any(map(str.isalnum, text := plain("".join(words)).lstrip("▢□☐•· "))):
                level = int(holder.tag[1]) if re.fullmatch(r"h[1-6]", holder.tag) else 0
                mark = "-" if holder.tag in _ITEMS else ""
                yield Block(text, 0, level, mark, after_gap=not mark), holder
            words = []
            if event == "start":
                holders.append(element)
            else:
                holders.pop()
        if event != "start":
            words.append(element.tail or "")
        elif tag in _UNSEEN and element is not top:
            walk.skip_subtree()
        else:
            # An amount and its food are often in boxes that only the style parts.
            words.append(f"{' ' * (tag not in INLINE or tag == 'span')}{element.text or ''}")
