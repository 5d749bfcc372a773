"""A torch module, with the features that it turns into a predicate's values."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch

from psl.errors import DataError
from psl.facts.batch import as_values
from psl.native import Floats

_FEATURES, _STATE = "features", "state."


class Network:
    """Attributes:
    features: The module's input, with a row for each entity.
    rate: Adam's learning rate for its parameters.
    width: How many values it gives for each entity.
    """

    def __init__(self, name: str, module: Any, features: Any, rate: float) -> None:
        if not isinstance(module, torch.nn.Module):
            raise DataError(f"{name} needs a torch module, not {module!r}.")
        if not 0 < rate < np.inf:
            raise DataError(f"The learning rate of {name} is not above 0.", "Try 0.001.")
        self.name, self.module, self.rate = name, module, rate
        features = features if isinstance(features, torch.Tensor) else torch.tensor(np.asarray(features))
        like = next(module.parameters(), features)
        self.features = features.to(like) if features.is_floating_point() else features.to(like.device)
        self.width = len(self.values()) // max(len(features), 1)

    def __call__(self) -> torch.Tensor:
        """Entity by entity."""
        output = self.module(self.features)
        if not isinstance(output, torch.Tensor) or output.shape[:1] != self.features.shape[:1]:
            raise DataError(f"The module of {self.name} did not return a tensor with a row for each entity.")
        return output.flatten()

    def values(self) -> Floats:
        with torch.no_grad(), self.mode(training=False):
            values = as_values(self().cpu().double().numpy())
        if not ((values >= 0) & (values <= 1)).all():
            problem = f"The module of {self.name} returned values outside [0, 1]."
            raise DataError(problem, "End it with a softmax or a sigmoid.")
        return values

    @contextmanager
    def mode(self, training: bool) -> Iterator[None]:
        """With dropout and the like on or off, and afterwards as the caller had them."""
        earlier = [(part, part.training) for part in self.module.modules()]
        self.module.train(training)
        try:
            yield
        finally:
            for part, was_training in earlier:
                part.training = was_training

    def state(self) -> dict[str, torch.Tensor]:
        return {key: value.detach().clone() for key, value in self.module.state_dict().items()}

    def stored(self) -> bytes:
        """The features and the module's parameters, in the safetensors format, which holds no code."""
        from safetensors.torch import save

        tensors = {_FEATURES: self.features.detach()} | {
            _STATE + key: each for key, each in self.state().items()
        }
        return save({key: each.cpu().contiguous() for key, each in tensors.items()})


def restore(name: str, module: Any, path: Path) -> torch.Tensor:
    """Load the parameters that `stored` gave into a module, and return the features."""
    from safetensors import SafetensorError
    from safetensors.torch import load_file

    try:
        tensors = load_file(path)
        features = tensors.pop(_FEATURES)
        module.load_state_dict({key.removeprefix(_STATE): each for key, each in tensors.items()})
    except (OSError, SafetensorError, KeyError, RuntimeError, AttributeError) as error:
        problem = f"Cannot load {path} into the module of {name}: {error}"
        raise DataError(problem, "Bind a module of the shape that was saved.") from None
    return features
