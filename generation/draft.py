"""One text in the making, which takes a sentence only if it passes the checks."""

from dataclasses import dataclass, field

from generation.brief import Brief
from generation.checks import ending_fault, sentence_fault
from generation.flow import Flow
from generation.linking import STEP_END, Token
from generation.sense import ending_objection, sentence_objection

_LONGEST_SENTENCE = 40


@dataclass
class Draft:
    """Tokens, of which the first `accepted` are whole sentences that have passed.

    Attributes:
        scores: The model's log-probability of each token.
        fault: Why the latest sentence or ending was refused.
    """

    brief: Brief
    tokens: list[Token] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    accepted: int = 0
    sentences: list[list[Token]] = field(default_factory=list)
    flow: Flow = field(default_factory=Flow)
    fault: str = "did not come to an end"

    @property
    def sentence(self) -> list[Token]:
        """The unfinished sentence."""
        return [token for token in self.tokens[self.accepted :] if token != STEP_END]

    def add(self, token: Token, score: float) -> bool:
        """Add a token. If that spoils the sentence, drop the sentence and return False."""
        self.tokens.append(token)
        self.scores.append(score)
        sentence = self.sentence
        if token != ".":
            is_too_long = len(sentence) > _LONGEST_SENTENCE + 2 * len(self.brief.foods)
            return self._refuse("ran on") if is_too_long else True
        flow = self.flow.after(sentence)
        fault = sentence_objection(sentence, self.flow, flow, self.brief) or sentence_fault(
            sentence, self.sentences, self.brief
        )
        if fault:
            return self._refuse(fault)
        self.sentences.append(sentence)
        self.flow, self.accepted = flow, len(self.tokens)
        return True

    def may_end(self) -> bool:
        """Whether the accepted sentences make a whole recipe."""
        fault = ending_fault(self.flow, self.brief) or ending_objection(self.flow, self.brief)
        return self._refuse(fault) if fault else True

    def _refuse(self, fault: str) -> bool:
        self.fault = fault
        del self.tokens[self.accepted :], self.scores[self.accepted :]
        return False
