"""The transformer and its tokenizer, in one safetensors file. Matrices are stored in 8 bits."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from tokenizers import Tokenizer

from generation.decoding import TransformerModel
from generation.errors import WriterError
from generation.model import Sizes, Transformer, quantise
from generation.tensorfiles import READ_ERRORS, read_tensors, write_tensors

if TYPE_CHECKING:
    from generation.baselines.recurrent.writing import RecurrentModel

SHIPPED_WEIGHTS = Path(__file__).parent / "data" / "writer.safetensors"
#: Formats 1 and 2 are the recurrent writer's.
_FORMAT = "3"


def save_weights(path: Path, network: Transformer, tokenizer: Tokenizer, run: Mapping[str, float]) -> None:
    """`run` records how it was trained."""
    tensors = network.state_dict()
    for name in [name for name, tensor in tensors.items() if tensor.dim() == 2]:
        tensors[name], tensors[f"{name}.scale"] = quantise(tensors[name])
    about = {"sizes": json.dumps(asdict(network.sizes)), "run": json.dumps(run)}
    write_tensors(path, tensors, {"softchef_writer": _FORMAT, "tokenizer": tokenizer.to_str()} | about)


def load_weights(path: Path = SHIPPED_WEIGHTS) -> "TransformerModel | RecurrentModel":
    """The writer's model of any format, in single precision."""
    try:
        stored, metadata = read_tensors(path)
        if not all(tensor.isfinite().all() for tensor in stored.values() if tensor.is_floating_point()):
            raise ValueError("some are not numbers")
        if metadata.get("softchef_writer") in ("1", "2"):
            from generation.baselines.recurrent.writing import RecurrentModel

            return RecurrentModel.restored(stored, metadata)
        if metadata.get("softchef_writer") != _FORMAT:
            raise ValueError(f"not a writer's weights of format 1 to {_FORMAT}")
        with torch.random.fork_rng([]):
            network = Transformer(Sizes(**json.loads(metadata["sizes"])))
        for name, weights in network.state_dict().items():
            weights.copy_(stored[name]).mul_(stored.get(f"{name}.scale", 1))
        try:
            return TransformerModel(network.eval(), Tokenizer.from_str(metadata["tokenizer"]))
        except Exception as error:  # The tokenizers library raises no narrower class.
            raise ValueError("its tokenizer is damaged") from error
    except READ_ERRORS as error:
        raise WriterError(
            f"{path}: cannot read the writer's weights ({error}); "
            "reinstall softchef, or make them with `softchef train`"
        ) from error
