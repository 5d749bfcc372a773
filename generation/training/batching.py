"""Examples as batches, and batches as tensors."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

T = TypeVar("T")


def by_length(examples: Iterable[T], length: Callable[[T], int], tokens: int) -> list[list[T]]:
    """Batches of like examples, each of about so many tokens."""
    batches: list[list[T]] = []
    for example in sorted(examples, key=length):
        if not batches or (len(batches[-1]) + 1) * length(example) > tokens:
            batches.append([])
        batches[-1].append(example)
    return batches


def padded(rows: Sequence[Any], padding: int = 0, kind: type = np.int64) -> Tensor:
    """The rows as a matrix of at least one column."""
    table: np.ndarray = np.full((len(rows), max(1, *map(len, rows))), padding, kind)
    for place, row in zip(table, rows, strict=True):
        place[: len(row)] = row
    return torch.from_numpy(table)


def padded_twice(groups: Sequence[Sequence[Any]]) -> Tensor:
    """Groups of rows, with at least one row each."""
    most = max(1, *map(len, groups))
    rows = [row for group in groups for row in (*group, *[()] * (most - len(group)))]
    return padded(rows).unflatten(0, (len(groups), most))
