"""One text in the making, which takes a token only if it passes the checks."""

from typing import NamedTuple

from generation.actions import IDLE, PUT, STOPS, Phrase
from generation.brief import Brief
from generation.checks import cooking_fault, ending_fault, repetition, stray_food
from generation.doubts import doubts
from generation.figures import time_at_end
from generation.flow import Flow, follow
from generation.linking import STEP_END, Token
from generation.natures import MAIN, Nature
from generation.plan import PLAIN, Need, Word, closes
from generation.revising import revised
from generation.sense import ending_objection, objection, phrase_objection

_LONGEST_SENTENCE = 45
#: After these, no food can join the ones that they were done to.
_FINAL = frozenset({"shake", "strain", "bake", "cut", "peel", "drain", "toast", "chill", "freeze"})
_STRAYED = "strayed from the edited steps"
#: The merit of keeping a word of the edited steps that is not needed: in a dish, in a drink.
_DETAIL_MERIT = (0.5, 0.25)
_HARMLESS = frozenset({PUT, IDLE})


class Draft(NamedTuple):
    """An immutable text. `plus` and `ended` give a longer draft, or the fault in words.

    Attributes:
        flow: The state of the kitchen before `phrase`, which is the unfinished one.
        said: Every token so far, and `done` every action.
        stage: The place in the brief's plan, `stage_start` its first token, `met` its needs that are met.
        merit: How many of the things that must be said have been, less a cook's doubts.
        earlier_merit: The same before `sentence`.
        opener: The first token of the sentence before it.
    """

    brief: Brief
    tokens: tuple[Token, ...] = ()
    sentence: tuple[Token, ...] = ()
    phrase: Phrase = Phrase()
    flow: Flow = Flow()
    said: frozenset[Token] = frozenset()
    done: frozenset[str] = frozenset()
    stage: int = 0
    stage_start: int = 0
    met: frozenset[Need] = frozenset()
    merit: float = 0
    earlier_merit: float = 0
    opener: Token = ""

    @property
    def signature(self) -> object:
        """Equal for drafts that would go on in the same way."""
        return self.tokens[-3:], self.phrase.verbs, self.stage, self.merit

    def wanted(self) -> list[int]:
        """The foods that would raise its merit."""
        if self.brief.plan:
            return [need for need in self._unmet() if isinstance(need, int)]
        return [place for place in range(len(self.brief.foods)) if place not in self.said]

    def due_words(self) -> list[Token]:
        """The words that its stage still needs, and that follow its last token in the edited steps."""
        followers = self.brief.followers(self.tokens[-1:])
        needed = [need.text for need in self._unmet() if isinstance(need, Word)]
        return [
            word for word in (*needed, *self.brief.plan[self.stage].qualifiers.values()) if word in followers
        ]

    def is_spent(self, food: int) -> bool:
        """Whether the food has gone into a mixture, and there are no edited steps to call for more of it."""
        is_mixed = any(food in mixture and len(mixture) > 1 for mixture in self.flow.mixtures)
        was_moved = not self.said.isdisjoint(("remove", "drain", "transfer", "aside"))
        may_return = self.brief.natures[food] & (MAIN if was_moved else Nature.BREAD | Nature.ICE)
        is_divided = "divided" in self.brief.foods[food].seen.details
        return is_mixed and not (self.brief.plan or may_return or is_divided)

    def plus(self, token: Token) -> "Draft | str":
        """The draft one token longer."""
        if token == STEP_END:
            is_between = self.tokens[-1:] == (".",)
            return self._replace(tokens=(*self.tokens, token)) if is_between else "broke off a sentence"
        if len(self.sentence) > _LONGEST_SENTENCE + 2 * len(self.brief.foods):
            return "ran on"
        draft = self._closed() if self.phrase.is_ended_by(token) else self
        if isinstance(draft, str):
            return draft
        if draft.phrase.is_verb(token) and not draft._is_due(token):
            draft = draft._moved_on()
        fault = repetition(self.tokens, self.sentence, token, self.brief) or objection(draft, token)
        draft = fault or draft._with(token)
        if isinstance(draft, str) or token not in STOPS:
            return draft
        earlier = draft.tokens[: -len(draft.sentence)]
        draft = (token == "." and stray_food(draft.sentence, earlier, self.brief)) or draft._closed()
        if isinstance(draft, str):
            return draft
        if token != ".":
            return draft._moved_on()
        if self.brief.plan and draft.merit <= self.earlier_merit and draft.sentence[0] != "serve":
            return "said nothing new"
        if self.brief.plan and draft._unmet() and draft._is_past_return():
            return "skipped a part of the edited steps"
        return draft._moved_on()._replace(sentence=(), earlier_merit=draft.merit, opener=draft.sentence[0])

    def ended(self) -> "Draft | str":
        """The draft as a whole recipe."""
        if self.tokens[-1:] != (".",):
            return "broke off a sentence"
        if fault := ending_fault(self.said, self.brief):
            return fault
        if self.stage < len(self.brief.plan) - 1:
            return "skipped a part of the edited steps"
        tokens = self.tokens if self.brief.plan else tuple(revised(self.tokens, self.brief))
        said = set(tokens)
        fault = (
            ending_fault(said, self.brief)
            or ending_objection(self, said)
            or cooking_fault(follow(tokens)[-1][0], said, self.brief)
        )
        return fault or self._replace(
            tokens=tokens, merit=self.merit - doubts(self.tokens, tokens, self.brief)
        )

    def _with(self, token: Token) -> "Draft | str":
        action, phrase = self.phrase.action_of(token), self.phrase.plus(token)
        draft = self._replace(
            tokens=(*self.tokens, token),
            sentence=(*self.sentence, token),
            phrase=phrase,
            said=self.said if token in self.said else self.said | {token},
            done=self.done | {action} if action else self.done,
        )
        is_new = token not in self.said
        if not self.brief.plan:
            return draft._replace(merit=self.merit + 1) if is_new and isinstance(token, int) else draft
        stage = self.brief.plan[self.stage]
        if is_new and token in stage.spare:
            return draft._replace(merit=self.merit + 1)
        if not stage.allows(token, draft.tokens[self.stage_start :].count(token)):
            return _STRAYED
        if (
            action
            and action not in _HARMLESS
            and action not in stage.needs
            and not (action == "cook" and stage.is_hot)
        ):
            return _STRAYED
        if (
            token in stage.qualifiers
            and stage.words[token] == 1
            and stage.qualifiers[token] not in self.sentence[-3:]
        ):
            return _STRAYED
        met = self.met
        if isinstance(token, int) and token not in met:
            # What was done before this food came has to be done again.
            early = (met & self.done) - {PUT, *phrase.actions}
            if early & _FINAL:
                return _STRAYED
            met -= early
        time = time_at_end(phrase.tokens)
        if time and (time not in stage.needs or time in met):
            return "gave a time that the edited steps do not"
        if time and Word("stir") in stage.needs and "stir" not in phrase.tokens:
            return _STRAYED
        met |= {
            need
            for need in stage.needs
            if need in (token if isinstance(token, int) else Word(token), action, time)
        }
        is_detail = token in stage.words and token not in PLAIN
        return draft._replace(
            met=met,
            merit=self.merit
            + len(met)
            - len(self.met)
            + _DETAIL_MERIT[self.brief.prompt.kind == "drink"] * is_detail,
        )

    def _unmet(self) -> list[Need]:
        return [need for need in self.brief.plan[self.stage].needs if need not in self.met]

    def _is_due(self, token: Token) -> bool:
        """Whether the edited steps have this token still to come in this stage."""
        plan = self.brief.plan
        return bool(plan) and self.tokens[self.stage_start :].count(token) < plan[self.stage].words[token]

    def _is_past_return(self) -> bool:
        """Whether what the stage still lacks would come too late in another sentence."""
        return any(map(closes, self.met)) if self.brief.prompt.kind == "drink" else bool(self.met)

    def _moved_on(self) -> "Draft":
        """In the next stage if this one is complete."""
        if self.stage >= len(self.brief.plan) - 1 or self._unmet():
            return self
        return self._replace(stage=self.stage + 1, stage_start=len(self.tokens), met=frozenset())

    def _closed(self) -> "Draft | str":
        """The draft with its phrase carried out."""
        if fault := phrase_objection(self):
            return fault
        return self._replace(flow=self.flow.after(self.phrase), phrase=Phrase())
