"""Where training runs: a GPU if there is one, bfloat16 if it is native, and the processes of torchrun."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, distributed, nn


@dataclass(frozen=True)
class Worker:
    """This process, which is number `rank` of `count`."""

    device: torch.device
    has_bfloat16: bool
    rank: int = 0
    count: int = 1

    def add_up(self, tensors: Sequence[Tensor]) -> None:
        """Replace each tensor by its sum over the processes."""
        if self.count > 1:
            joined = torch.cat([tensor.flatten() for tensor in tensors])
            distributed.all_reduce(joined)
            for tensor, part in zip(tensors, joined.split([one.numel() for one in tensors]), strict=True):
                tensor.copy_(part.view_as(tensor))


@contextmanager
def this_worker() -> Iterator[Worker]:
    """The best that the hardware has. Under torchrun, the processes are joined for as long as this lasts."""
    if torch.cuda.is_available():
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
        torch.cuda.set_device(device)
        has_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        # Other CPUs emulate it, several times slower than single precision.
        device, has_bfloat16 = torch.device("cpu"), torch.cpu._is_avx512_bf16_supported()
    if not distributed.is_available() or not distributed.is_torchelastic_launched():
        yield Worker(device, has_bfloat16)
        return
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield Worker(device, has_bfloat16, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()


@contextmanager
def running_torch(threads: int, seed: int) -> Iterator[None]:
    """On so many threads, and without the denormal numbers that slow a CPU down."""
    torch.manual_seed(seed)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def on_device(inputs: Any, model: nn.Module) -> Any:
    """A tensor, or tuples of them to any depth, moved to where the model is."""
    if isinstance(inputs, Tensor):
        return inputs.to(next(model.parameters()).device)
    parts = (on_device(part, model) for part in inputs)
    return inputs._make(parts) if hasattr(inputs, "_make") else tuple(parts)
