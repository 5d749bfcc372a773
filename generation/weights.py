"""A trained model and its vocabulary, in one safetensors file."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from generation.errors import WriterError
from generation.model import RecipeModel, Sizes
from generation.tensorfiles import READ_ERRORS, read_tensors, write_tensors
from generation.vocabulary import Vocabulary

SHIPPED_WEIGHTS = Path(__file__).parent / "data" / "writer.safetensors"
_FORMAT = "2"
#: The parts that each format lacks. As first made, they change no probability.
_LACKING = {"1": ("refiner.", "habits."), _FORMAT: ()}


def save_weights(path: Path, model: RecipeModel, vocabulary: Vocabulary, run: Mapping[str, float]) -> None:
    """Write the file whole or not at all, in half precision. `run` records how it was trained."""
    metadata = {
        "softchef_writer": _FORMAT,
        "sizes": json.dumps(asdict(model.sizes)),
        "vocabulary": json.dumps(asdict(vocabulary)),
        "run": json.dumps(run),
    }
    tensors = model.state_dict()
    write_tensors(
        path,
        {name: one.half() if one.is_floating_point() else one for name, one in tensors.items()},
        metadata,
    )


def load_weights(path: Path = SHIPPED_WEIGHTS) -> tuple[RecipeModel, Vocabulary]:
    """The model, ready to write, and its vocabulary."""
    try:
        stored, metadata = read_tensors(path)
        if (lacking := _LACKING.get(metadata.get("softchef_writer", ""))) is None:
            raise ValueError(f"not a writer's weights of format {' or '.join(_LACKING)}")
        if not all(tensor.isfinite().all() for tensor in stored.values()):
            raise ValueError("some are not numbers")
        model = RecipeModel(Sizes(**json.loads(metadata["sizes"])))
        model.load_state_dict(
            {name: one for name, one in model.state_dict().items() if name.startswith(lacking)} | stored
        )
        return model.eval(), Vocabulary(**json.loads(metadata["vocabulary"]))
    except READ_ERRORS as error:
        raise WriterError(
            f"{path}: cannot read the writer's weights ({error}); "
            "reinstall softchef, or make them with `softchef train`"
        ) from error
