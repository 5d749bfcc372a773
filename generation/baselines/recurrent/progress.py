"""Where a text stands, after each token, with the list of foods and with the case.

These facts are counted, not learned, and guide the model's attention. Shapes as in `model`.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from generation.baselines.recurrent.batches import Steps

FOOD_FACTS = 6
CASE_FACTS = 9
#: A food counts as recent for this many tokens.
_RECENT = 12
#: How many of the latest tokens are compared with the case.
_TRAIL = 4
#: How far on each side of a place in the case its surroundings reach.
_AROUND = 6


class CaseIndex(NamedTuple):
    """A case, laid out once so that its facts take few operations at each token."""

    before: Tensor  # B, 1, _TRAIL, S: the symbols before each token, nearest last
    symbols: Tensor  # B, 1, S
    foods: Tensor  # B, N, S: 1 where the token is that food
    around: Tensor  # S, 2 * S: takes the means before and after each token

    @classmethod
    def of(cls, case: Steps, foods: int) -> "CaseIndex":
        """For a list of so many foods."""
        size, device = case.symbols.shape[1] - 1, case.symbols.device
        before = F.pad(case.symbols[:, :-1], (_TRAIL - 1, 0), value=-2).unfold(1, size, 1)[:, None]
        is_food = case.foods[:, None, 1:] == torch.arange(foods, device=device)[:, None]
        places = torch.arange(size, device=device)
        gaps = torch.cat([places - places[:, None], places[:, None] - places], 1)
        around = ((gaps > 0) & (gaps <= _AROUND)) / _AROUND
        return cls(before.contiguous(), case.symbols[:, None, 1:], is_food.float(), around)


class Progress(NamedTuple):
    """What has been written, after each token."""

    named: Tensor  # B, T, N: times each food was named
    age: Tensor  # B, T, N: tokens since it was last named; meaningless until it is
    trail: Tensor  # B, T, _TRAIL: the latest symbols, newest last
    copied: Tensor  # B, T, S: whether the text has that token of the case, after the same token as there

    @classmethod
    def along(cls, symbols: Tensor, is_named: Tensor, case: CaseIndex) -> "Progress":
        """For whole texts. `is_named` is B, T, N: whether each token is that food."""
        time = torch.arange(is_named.shape[1], device=is_named.device)[:, None]
        trail = F.pad(symbols, (_TRAIL - 1, 0), value=-1).unfold(1, _TRAIL, 1)
        age = time - (is_named * time).cummax(1).values
        return cls(is_named.cumsum(1), age, trail, _has_pair(trail, case).cumsum(1, dtype=torch.int16) > 0)

    def after(self, symbols: Tensor, is_named: Tensor, case: CaseIndex) -> "Progress":
        """One token on, where T counts drafts."""
        trail = torch.cat([self.trail[..., 1:], symbols.unsqueeze(-1)], -1)
        age = (self.age + 1).masked_fill_(is_named, 0)
        return Progress(self.named + is_named, age, trail, self.copied | _has_pair(trail, case))

    def food_facts(self, is_left: Tensor) -> Tensor:
        """B, T, FOOD_FACTS, N. Cooks tend to name foods once, in the order of the list."""
        is_named = self.named.bool()
        age = torch.where(is_named, self.age, torch.iinfo(torch.int64).max)
        is_last = is_named & (age == age.amin(-1, keepdim=True))
        is_first_left = is_left.cumsum(-1) * is_left == 1
        is_next = F.pad(is_last, (1, -1))
        facts = [is_named, self.named > 1, is_first_left, is_next, is_last, age < _RECENT]
        return torch.stack(facts, -2).float()

    def case_facts(self, case: CaseIndex, is_left: Tensor) -> Tensor:
        """B, T, CASE_FACTS, S. The place to copy from follows the latest tokens and has not been used."""
        oldest, third, second, last = (case.before == self.trail.unsqueeze(-1)).unbind(-2)
        marks = torch.stack([last, last & second, second, third, oldest, self.copied], -2).float()
        is_new_food = (is_left @ case.foods).unsqueeze(-2)
        around = (self.copied.float() @ case.around).unflatten(-1, (2, -1))
        return torch.cat([marks, is_new_food, around], -2)


def _has_pair(trail: Tensor, case: CaseIndex) -> Tensor:
    return (case.symbols == trail[..., -1:]) & (case.before[:, :, -1] == trail[..., -2:-1])
