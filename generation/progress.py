"""Where a text stands, after each token, with the list of foods and with the case.

These facts are counted, not learned, and guide the model's attention. Shapes as in `generation.model`.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from generation.batches import Steps

FOOD_FACTS = 6
CASE_FACTS = 9
#: A food counts as recent for this many tokens.
_RECENT = 12
#: How many of the latest tokens are compared with the case.
_TRAIL = 4
#: How far on each side of a place in the case its surroundings reach.
_AROUND = 6


class Progress(NamedTuple):
    """What has been written, after each token."""

    named: Tensor  # B, T, N: times each food was named
    age: Tensor  # B, T, N: tokens since it was last named; meaningless until it is
    trail: Tensor  # B, T, _TRAIL: the latest symbols, newest last
    copied: Tensor  # B, T, S: whether the text has that token of the case, after the same token as there

    @classmethod
    def along(cls, read: Steps, case: Steps, foods: int) -> "Progress":
        """For whole texts."""
        is_named = read.foods[..., None] == torch.arange(foods, device=read.foods.device)
        time = torch.arange(read.foods.shape[1], device=read.foods.device)[:, None]
        trail = F.pad(read.symbols, (_TRAIL - 1, 0), value=-1).unfold(1, _TRAIL, 1)
        age = time - (is_named * time).cummax(1).values
        return cls(is_named.cumsum(1), age, trail, _has_pair(trail, case).cumsum(1, dtype=torch.int16) > 0)

    def after(self, read: Steps, case: Steps) -> "Progress":
        """One token on, for T = 1."""
        is_named = read.foods[..., None] == torch.arange(self.named.shape[2])
        trail = torch.cat([self.trail[..., 1:], read.symbols[..., None]], -1)
        return Progress(
            self.named + is_named, (self.age + 1) * ~is_named, trail, self.copied | _has_pair(trail, case)
        )

    def food_facts(self, is_left: Tensor) -> Tensor:
        """B, T, FOOD_FACTS, N. Cooks tend to name foods once, in the order of the list."""
        is_named = self.named > 0
        age = self.age.masked_fill(~is_named, torch.iinfo(torch.int64).max)
        is_last = is_named & (age == age.amin(-1, keepdim=True))
        is_first_left = (is_left.cumsum(-1) == 1) & (is_left > 0)
        is_next = F.pad(is_last[..., :-1], (1, 0))
        return torch.stack(
            [is_named, self.named > 1, is_first_left, is_next, is_last, age < _RECENT], -2
        ).float()

    def case_facts(self, case: Steps) -> Tensor:
        """B, T, CASE_FACTS, S. The place to copy from follows the latest tokens and has not been used."""
        size = self.copied.shape[-1]
        before = F.pad(case.symbols[:, None, :-1], (_TRAIL - 1, 0), value=-2)
        oldest, third, second, last = (
            before[..., at : at + size] == self.trail[..., at, None] for at in range(_TRAIL)
        )
        foods = case.foods[:, None, 1:]
        is_new_food = (foods >= 0) & (self.named == 0).gather(-1, foods.clamp(min=0).expand_as(self.copied))
        marks = [last, last & second, second, third, oldest, self.copied, is_new_food]
        total = F.pad(self.copied.float(), (_AROUND + 1, _AROUND)).cumsum(-1) / _AROUND
        window = total[..., _AROUND:] - total[..., :-_AROUND]
        around = [window[..., :size], window[..., _AROUND + 1 :]]
        return torch.stack([*(mark.float() for mark in marks), *around], -2)


def _has_pair(trail: Tensor, case: Steps) -> Tensor:
    symbols = case.symbols[:, None]
    return (symbols[..., 1:] == trail[..., -1:]) & (symbols[..., :-1] == trail[..., -2:-1])
