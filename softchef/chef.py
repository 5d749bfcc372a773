"""The whole pipeline behind one object."""

import dataclasses
import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from caselib import Library, Recipe, Store, bundled_library, parse_line, read_library, recipe_to_json
from caselib.lines.amounts import parse_number
from caselib.lines.wording import plain_name
from caselib.recipelinker import RecipeLinker
from caselib.store import Verdict
from cbr import Answer, NoAnswerError, Query, QueryError, Reasoner, Substitutes, parse_query
from cbr.advice import advised
from cbr.query.plainwords import understand
from cbr.query.vocabulary import Vocabulary
from cbr.retain.corrections import refused_swaps, revised
from ontologies import Given, Ontology
from softchef.adapting import Replacing, Source, find_recipe, replacements, titled
from softchef.browsing import Listing, find_recipes
from softchef.foods import load_foods
from softchef.keeping import kept_from, origin_of, source_of
from softchef.users import Cook, History, Users, stored_profile, with_limits

if TYPE_CHECKING:
    from generation import Request, Written
    from softchef.writing import StepWriter

FilePath = str | os.PathLike[str]
Names = str | Iterable[str]

#: So many users' reasoners, each over the library and that user's kept recipes, stay in memory.
_OWN_REASONERS = 4


class Chef:
    """Answers queries and writes steps. Make one and ask it many times, from any thread: files are read once.

    Args:
        library: Files of recipes, or recipes, in place of the imported and the bundled ones.
        ontology: Files and `rdflib.Graph`s that add to the bundled ontology, or a whole `Ontology`.
        bundled_ontology: False to use only the files in `ontology`.
        ontology_weights: For any of those files, how far it is trusted in a dispute, from 0 to 1.
        rules: "default", "paper" or the path of a `.psl` file.
        writer: A writer in place of the shipped one, which otherwise loads when first needed.
    """

    def __init__(
        self,
        library: FilePath | Iterable[FilePath | Recipe] | None = None,
        ontology: "Given | Iterable[Given] | Ontology | None" = None,
        *,
        bundled_ontology: bool = True,
        ontology_weights: Mapping[Path, float] | None = None,
        rules: FilePath = "default",
        writer: "StepWriter | None" = None,
    ) -> None:
        self.store = Store()
        if not isinstance(ontology, Ontology):
            given = () if ontology is None else ontology
            ontology = load_foods(given, bundled=bundled_ontology, weights=ontology_weights)
        self.ontology = ontology
        self.users = Users(self.store, ontology)
        self._given = None if library is None else self._recipes(library)
        #: The numbers of the recipes that this chef has kept, which join a given library.
        self._kept: set[int] = set()
        self._reloading = threading.Lock()
        self.reasoner = Reasoner(self._cases(), ontology, rules if isinstance(rules, str) else Path(rules))
        self._extended = lru_cache(_OWN_REASONERS)(_extended)
        self._ranker = lru_cache(1)(lambda reasoner: Substitutes(reasoner.knowledge))
        self._vocabulary = lru_cache(1)(_vocabulary)
        self._given_writer = writer

    def ask(self, query: Query | str | None = None, **options: Any) -> Answer:
        """The best recipe for a query. It takes the keywords of `alternatives`.

        >>> Chef().ask(want=["gin", "tonic water"], avoid="mint").recipe.title
        'Gin and Tonic'
        """
        return self.alternatives(query, top=1, **options)[0]

    def adapt(self, recipe: Source, query: Query | str | None = None, **options: Any) -> Answer:
        """This very recipe, made to fit. `alternatives` has the keywords, and gives other ways too."""
        return self.alternatives(query, recipe=recipe, top=1, **options)[0]

    def alternatives(
        self,
        query: Query | str | None = None,
        *,
        top: int = 3,
        want: Names = (),
        avoid: Names = (),
        have: Names | None = None,
        diet: Names = (),
        kind: str | None = None,
        dish: Names = (),
        cuisine: Names = (),
        missing: int = 0,
        prefer: Names = (),
        servings: float | None = None,
        scale: float | str | None = None,
        units: str | None = None,
        user: Names | None = None,
        history: History | None = None,
        pantry: bool = True,
        steps: Literal["edited", "neural"] | None = None,
        seed: int = 0,
        explain: bool = False,
        recipe: Source | None = None,
        replace: Replacing = (),
    ) -> list[Answer]:
        """Up to `top` varied recipes for a query: a `Query`, a text for `understand`, keywords, or both.

        A stored user's diets always hold. So does their pantry, unless `have` is given or `pantry` is
        false. Steps are neural when a user or a history is given, unless `steps` says otherwise.
        Several users are a household: everyone's diets and dislikes hold, and the first one's style is used.

        Args:
            recipe: The one recipe to adapt: a `Recipe`, a path, a title in the library, or pasted text.
            replace: Its foods to replace: "butter=olive oil", "nuts=nothing", or "eggs" for any substitute.

        Raises:
            ontologies.UnknownFoodError, cbr.QueryError: The query cannot be understood, or a user is unknown.
            cbr.NoAnswerError: No recipe can meet it. Its `advice` has the changes that would do.
        """
        if steps not in (None, "edited", "neural"):
            raise QueryError(f"steps is {steps!r}; choose edited or neural")
        foods = (_several(want), _several(avoid), None if have is None else _several(have))
        options = Query(*foods, _several(diet), kind, None, missing, _several(prefer), servings, units)
        options = options.joined(
            Query(
                user=_several(user),
                dishes=_several(dish),
                cuisines=_several(cuisine),
                scale=None if scale is None else str(scale),
            )
        )
        query = (self.understand(query) if isinstance(query, str) else query or Query()).joined(options)
        if recipe is None and query.scale and parse_number(query.scale) is None:
            food = parse_line(query.scale, self.ontology).food
            query = dataclasses.replace(query, want=tuple(dict.fromkeys((*query.want, food))))
        cook = self.users.find(query.users, history)
        reasoner = self._reasoner_for(cook)
        query = with_limits(query, cook, pantry, self.ontology)
        if recipe is not None:
            case = find_recipe(recipe, reasoner.base.library, self.ontology)
            answered = partial(reasoner.adaptations, case, replacing=replacements(replace), user=cook)
        elif replace:
            raise QueryError("replace needs a recipe; give one, or avoid the food")
        else:
            answered = partial(reasoner.answers, user=cook)
        try:
            answers = answered(query, top=top, explain=explain)
        except NoAnswerError as error:
            raise advised(error, query, lambda other: answered(other)[0]) from None
        if steps == "edited" or (steps is None and cook is None):
            return answers
        from softchef.writing import with_neural_steps

        cooked = cook.history if cook else ()
        return [with_neural_steps(self._writer, reasoner, answer, cooked, seed) for answer in answers]

    def understand(self, text: str) -> Query:
        """The query that a text means, in plain words or in the contest's spelling. `Query.parts` shows it.

        >>> Chef().understand("something quick with chicken and no dairy, for 2").parts()
        {'want': ['Chicken'], 'avoid': ['Dairy'], 'prefer': ['quick'], 'servings': ['2']}
        """
        return parse_query(text) if "=" in text else understand(text, self._vocabulary(self.reasoner))

    def recipes(
        self, words: str = "", *, kind: str | None = None, cuisine: str | None = None
    ) -> list[Listing]:
        """The recipes that `ask` would use and that have these words in their titles or foods, titles first.

        >>> Chef().recipes("negroni")[0].title
        'Negroni'
        """
        return find_recipes(self.reasoner, words, kind, cuisine)

    def recipe(self, title: str | Listing) -> Recipe:
        """One of those recipes, as it is. Its other names and spellings do for its title."""
        library = self.reasoner.base.library
        return library[title.position] if isinstance(title, Listing) else titled(title, library)

    def substitutes(
        self,
        foods: Names,
        *,
        top: int = 10,
        known: Iterable[tuple[str, str]] = (),
        among: Iterable[str] | None = None,
        within: Names = (),
        avoid: Names = (),
        diet: Names = (),
        user: Names | None = None,
    ) -> dict[str, list[str]]:
        """For each food as it was typed, what can replace it, best first. An unknown food has nothing.

        Args:
            known: Substitutions that cooks have made, as (old, new).
            among: The only names that may be suggested.
            within: The recipe's other foods, with which a substitute must go.
        """
        cook = self.users.find(_several(user))
        limits = with_limits(Query(avoid=_several(avoid), diets=_several(diet)), cook, False, self.ontology)
        known, reasoner = list(known), self.reasoner
        ranker = (
            Substitutes(reasoner.knowledge, known, among)
            if known or among is not None
            else self._ranker(reasoner)
        )
        return ranker.ranked(_several(foods), top, _several(within), limits, reasoner.profiles.of(cook))

    def keep(self, kept: Answer | Recipe, origin: str = "", user: str | None = None) -> int:
        """Store an answer's recipe as a case, with its origin, and return its number in the store.

        This chef's later queries can find it, and so can those of every later chef with no `library`.
        It belongs to `user`, or else to the first user who asked.
        """
        if isinstance(kept, Answer):
            asker = next(filter(self.store.profile, kept.query.users[:1]), None)
            origin = origin or origin_of(kept.case.title, kept.adaptation)
            return self.keep(kept.recipe, origin, user or asker)
        number = self.store.keep(kept, source_of(origin), user)
        self._reload(number)
        return number

    def accept(self, answer: Answer, user: str | None = None, *, stars: int | None = None) -> Verdict:
        """Keep the recipe as a case, and offer it to the user first whenever it fits.

        Like `correct` and `reject`, it speaks for the user who asked unless another is named.
        """
        recipe, case = answer.recipe, answer.case
        is_new = recipe_to_json(recipe) != recipe_to_json(case)
        verdict = Verdict("accept", case.id, case.title, answer.adaptation)
        return self._judge(answer, user, verdict, recipe, origin_of(case.title, verdict.note) * is_new, stars)

    def correct(
        self,
        answer: Answer,
        user: str | None = None,
        *,
        change: Mapping[str, str] | None = None,
        add: Names = (),
        title: str | None = None,
        steps: Names | None = None,
        stars: int | None = None,
    ) -> Verdict:
        """Like `accept`, for the recipe with corrections. Those of foods count as the user's own swaps.

        Args:
            change: For a food of the recipe, another food, an amount, a whole line, or "" to leave it out.
            add: More lines.
            steps: In place of the recipe's own, which otherwise follow the changes.
        """
        own_steps, case = None if steps is None else _several(steps), answer.case
        recipe, swaps, note = revised(answer, self.ontology, change or {}, _several(add), title, own_steps)
        origin = origin_of(
            case.title, f"{answer.adaptation * bool(answer.changes)} Corrected: {note}".strip()
        )
        return self._judge(
            answer, user, Verdict("correct", case.id, case.title, note, swaps), recipe, origin, stars
        )

    def reject(
        self,
        answer: Answer,
        user: str | None = None,
        *,
        swaps: Names = (),
        recipe: bool = False,
        stars: int | None = None,
    ) -> Verdict:
        """Never offer the user this answer's swaps again, or its case if it has none or `recipe` is true.

        Args:
            swaps: Only the swaps that brought or replaced these foods.
        """
        if recipe and swaps:
            raise QueryError("reject either the recipe or some of its swaps")
        refused = () if recipe else refused_swaps(answer, _several(swaps), self.reasoner.base.ontology)
        note = " ".join(f"No {plain_name(new)} for {plain_name(old)}." for old, new, _ in refused)
        verdict = Verdict("reject", answer.case.id, answer.case.title, note or "Not this recipe.", refused)
        return self._judge(answer, user, verdict, answer.recipe, "", stars)

    def verdicts(self, user: str) -> Sequence[Verdict]:
        """What the user has accepted, corrected and rejected, oldest first."""
        return self.store.verdicts(user)

    def undo(self, user: str, number: int | None = None) -> Verdict:
        """Take back a verdict, by default the user's last, with its recipe, swaps and rating."""
        verdict = self.store.undo(user, number)
        if verdict.kept:
            self._reload(verdict.kept)
        return verdict

    def foods_in(self, recipe: FilePath) -> list[str]:
        """The known foods of a recipe, given by its title in the library or by its file."""
        base = self.reasoner.base
        found = find_recipe(recipe, base.library, self.ontology)
        return [line.food for line in found.ingredients if base.ontology.find(line.food)]

    def write(self, request: "Request") -> "Written":
        """Steps for a settled list of ingredients: neural ones, or else a case's own, edited."""
        from softchef.writing import steps_for

        return steps_for(self._writer, self.reasoner, request)

    def write_all(self, requests: Iterable["Request"], jobs: int = 1) -> Iterator["Written"]:
        """What `write` gives for each, in order. `jobs` above 1 spawns processes: guard `__main__`."""
        from softchef.writing import steps_on_processes

        if jobs > 1 and self._given_writer is None:
            return steps_on_processes(self.reasoner, requests, jobs)
        return map(self.write, requests)

    @cached_property
    def _writer(self) -> "StepWriter":
        from softchef.writing import shipped_writer

        return self._given_writer or shipped_writer(self.ontology)

    def _reasoner_for(self, cook: Cook | None) -> Reasoner:
        """A given library lacks what the user kept of its recipes, which is theirs alone to find."""
        reasoner = self.reasoner
        kept = kept_from(reasoner, cook) if cook else ()
        return self._extended(reasoner, kept) if kept else reasoner

    def _judge(
        self,
        answer: Answer,
        user: str | None,
        verdict: Verdict,
        recipe: Recipe,
        origin: str,
        stars: int | None,
    ) -> Verdict:
        names = _several(user) or answer.query.users
        if len(names) != 1:
            raise QueryError("a verdict belongs to a user; name one")
        name = stored_profile(self.store, names[0]).name
        verdict = self.store.add_verdict(name, verdict, recipe, origin and source_of(origin), stars)
        if verdict.kept:
            self._reload(verdict.kept)
        return verdict

    def _reload(self, kept: int) -> None:
        with self._reloading:
            self._kept.add(kept)
            if (cases := self._cases()).digest != self.reasoner.base.library.digest:
                self.reasoner = Reasoner(cases, self.ontology, self.reasoner.rulebook)

    def _cases(self) -> Library:
        if self._given is None:
            return self.store.library(self.ontology) + bundled_library(self.ontology)
        if not self._kept:
            return self._given
        return self._given + Library.of(
            map(RecipeLinker(self.ontology).recipe, self.store.drafts(self._kept))
        )

    def _recipes(self, library: FilePath | Iterable[FilePath | Recipe]) -> Library:
        if isinstance(library, Library):
            return library
        sources = _several(library)
        files = [read_library(each, self.ontology) for each in sources if not isinstance(each, Recipe)]
        return sum(files, Library()) + Library.of(each for each in sources if isinstance(each, Recipe))


def _extended(reasoner: Reasoner, recipes: tuple[Recipe, ...]) -> Reasoner:
    base = reasoner.base
    return Reasoner(base.library + Library.of(recipes), base.linked_with, reasoner.rulebook)


def _vocabulary(reasoner: Reasoner) -> Vocabulary:
    base = reasoner.base
    titles = (name for names in base.dishes.names for name in names)
    return Vocabulary(base.linked_with, titles, lambda text: len(base.dishes.plainly(text)))


def _several(given: Any) -> tuple[Any, ...]:
    """One name or path stands for a list of one, not for its letters."""
    if given is None:
        return ()
    return (given,) if isinstance(given, str | os.PathLike) else tuple(given)
