"""One text in the making, which takes a token only if it passes the checks."""

from typing import NamedTuple

from generation.actions import HOT, IDLE, PUT, STOPS, Phrase
from generation.brief import Brief
from generation.checks import cooking_fault, ending_fault, repetition, stray_food
from generation.figures import is_temperature, time_at_end
from generation.flow import Flow, follow
from generation.linking import STEP_END, Token
from generation.natures import MAIN
from generation.plan import Need
from generation.revising import revised
from generation.sense import ending_doubts, ending_objection, objection, phrase_objection

_LONGEST_SENTENCE = 45
#: After these, no food can join the ones that they were done to.
_FINAL = frozenset({"shake", "strain", "bake", "cut", "peel", "drain", "toast", "chill", "freeze"})
_HARMLESS = frozenset({PUT, IDLE})


class Draft(NamedTuple):
    """An immutable text. `plus` and `ended` give a longer draft, or the fault in words.

    Attributes:
        flow: The state of the kitchen before `phrase`, which is the unfinished one.
        said: Every token so far, and `done` every action.
        stage: The place in the brief's plan, and `met` the needs of that stage that are met.
        merit: How many of the things that must be said have been, less a cook's doubts.
    """

    brief: Brief
    tokens: tuple[Token, ...] = ()
    sentence: tuple[Token, ...] = ()
    phrase: Phrase = Phrase()
    flow: Flow = Flow()
    said: frozenset[Token] = frozenset()
    done: frozenset[str] = frozenset()
    stage: int = 0
    met: frozenset[Need] = frozenset()
    merit: float = 0

    @property
    def signature(self) -> object:
        """Equal for drafts that would go on in the same way."""
        return self.tokens[-3:], self.phrase.verbs, self.stage, self.merit

    def wanted(self) -> list[int]:
        """The foods that would raise its merit."""
        if self.brief.plan:
            return [need for need in self._unmet() if isinstance(need, int)]
        return [place for place in range(len(self.brief.foods)) if place not in self.said]

    def is_spent(self, food: int) -> bool:
        """Whether the food has gone into a mixture, and no stage calls for more of it."""
        is_mixed = any(food in mixture and len(mixture) > 1 for mixture in self.flow.mixtures)
        return is_mixed and food not in self._needs() and not self.brief.natures[food] & MAIN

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
        if draft.phrase.is_verb(token):
            draft = draft._moved_on()
        fault = repetition(self.tokens, self.sentence, token) or objection(draft, token)
        draft = fault or draft._with(token)
        if isinstance(draft, str) or token not in STOPS:
            return draft
        earlier = draft.tokens[: -len(draft.sentence)]
        draft = (token == "." and stray_food(draft.sentence, earlier, self.brief)) or draft._closed()
        if isinstance(draft, str):
            return draft
        return draft._moved_on()._replace(sentence=() if token == "." else draft.sentence)

    def ended(self) -> "Draft | str":
        """The draft as a whole recipe."""
        if self.tokens[-1:] != (".",):
            return "broke off a sentence"
        if fault := ending_fault(self.said, self.brief) or ending_objection(self):
            return fault
        if self.stage < len(self.brief.plan):
            return "skipped a part of the edited steps"
        tokens = self.tokens if self.brief.plan else tuple(revised(self.tokens, self.brief))
        fault = ending_fault(set(tokens), self.brief) or cooking_fault(
            follow(tokens)[-1][0], set(tokens), self.brief
        )
        return fault or self._replace(tokens=tokens, merit=self.merit - ending_doubts(self, tokens))

    def _with(self, token: Token) -> "Draft | str":
        action, phrase = self.phrase.action_of(token), self.phrase.plus(token)
        draft = self._replace(
            tokens=(*self.tokens, token),
            sentence=(*self.sentence, token),
            phrase=phrase,
            said=self.said if token in self.said else self.said | {token},
            done=self.done | {action} if action else self.done,
        )
        if self.brief.plan:
            given = token if isinstance(token, int) or is_temperature(token) else None
            need = time_at_end(phrase.tokens) or action or given
            return draft if need is None else draft._meeting(need, is_new=token not in self.said)
        is_new_food = isinstance(token, int) and token not in self.said
        return draft._replace(merit=self.merit + 1) if is_new_food else draft

    def _meeting(self, need: Need, is_new: bool) -> "Draft | str":
        """Count a food, action, time or temperature towards the stage, or refuse it as out of turn."""
        needs, met = self._needs(), self.met
        if need not in needs or need in met:
            is_aside = (
                need in _HARMLESS
                or (isinstance(need, int) and not is_new)
                or (isinstance(need, str) and (need in self.brief.precedent.spellings or need in needs))
                or (need == "cook" and not HOT.isdisjoint(needs))
            )
            return self if is_aside else "strayed from the order of the edited steps"
        if isinstance(need, int):
            # What was done before this food came has to be done again.
            early = {action for action in met if isinstance(action, str) and action in self.done}
            early -= {PUT, *self.phrase.actions}
            if early & _FINAL:
                return "strayed from the order of the edited steps"
            met -= early
        met |= {need}
        return self._replace(met=met, merit=self.merit + len(met) - len(self.met))

    def _needs(self) -> list[Need]:
        plan = self.brief.plan
        return plan[self.stage].needs if self.stage < len(plan) else []

    def _unmet(self) -> list[Need]:
        return [need for need in self._needs() if need not in self.met]

    def _moved_on(self) -> "Draft":
        """In the next stage if this one is complete. An oven may have been set before its stage."""
        if self.stage == len(self.brief.plan) or self._unmet():
            return self
        draft = self._replace(stage=self.stage + 1)
        needs = draft._needs()
        met = frozenset(need for need in needs if isinstance(need, str) and is_temperature(need)) & self.said
        draft = draft._replace(met=met, merit=self.merit + len(met))
        return draft._moved_on() if met else draft

    def _closed(self) -> "Draft | str":
        """The draft with its phrase carried out."""
        if fault := phrase_objection(self):
            return fault
        return self._replace(flow=self.flow.after(self.phrase), phrase=Phrase())
