"""A trained model and its vocabulary, in one safetensors file."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from generation.errors import WriterError
from generation.model import RecipeModel, Sizes
from generation.vocabulary import Vocabulary

SHIPPED_WEIGHTS = Path(__file__).parent / "data" / "writer.safetensors"
_FORMAT = "1"


def save_weights(path: Path, model: RecipeModel, vocabulary: Vocabulary, run: Mapping[str, float]) -> None:
    """Write the file whole or not at all, in half precision. `run` records how it was trained."""
    metadata = {
        "softchef_writer": _FORMAT,
        "sizes": json.dumps(asdict(model.sizes)),
        "vocabulary": json.dumps(asdict(vocabulary)),
        "run": json.dumps(run),
    }
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(save({name: tensor.half() for name, tensor in model.state_dict().items()}, metadata))
    partial.replace(path)


def load_weights(path: Path = SHIPPED_WEIGHTS) -> tuple[RecipeModel, Vocabulary]:
    """The model, ready to write, and its vocabulary."""
    try:
        with safe_open(path, framework="pt") as file:
            metadata = file.metadata() or {}
            if metadata.get("softchef_writer") != _FORMAT:
                raise ValueError(f"not a writer's weights of format {_FORMAT}")
            model = RecipeModel(Sizes(**json.loads(metadata["sizes"])))
            model.load_state_dict({name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
            return model.eval(), Vocabulary(**json.loads(metadata["vocabulary"]))
    except (OSError, SafetensorError, ValueError, KeyError, TypeError, RuntimeError) as error:
        raise WriterError(
            f"{path}: cannot read the writer's weights ({error}); "
            "reinstall softchef, or make them with `python -m generation.train`"
        ) from error
