"""Train a model's networks through its rules."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import torch

from psl.compiled import places_of
from psl.errors import PslError
from psl.language.rules import Rule
from psl.layer import Layer, Named
from psl.learning.learn import Learned, checked_settings, tidy
from psl.learning.losses import LOSSES
from psl.learning.task import Metric, Task
from psl.model import Model
from psl.native import Flags

_STEPS = 200
_WEIGHT_RATE = 0.05
#: The metric needs the model grounded and solved afresh, so it is taken only this many times.
_CHECKS = 10


def train(
    model: Model,
    method: str,
    *,
    loss: str | None = None,
    metric: Metric | None = None,
    steps: int | None = None,
    fixed: Iterable[Rule | int] = (),
    validation: Model | None = None,
    hidden: Flags | None = None,
) -> Learned:
    """Adam on the whole program at once. The modules are left with the best parameters that were met.

    Args:
        method: "energy" trains the networks on the energy with the truths held. It leaves the rules'
            weights, which could only fall. "loss" trains both on a loss of the inferred values.
        validation: A model of other data, bound to the same modules, on which the best are chosen.

    The other arguments are those of `psl.learning.learn.learn`.
    """
    loss, steps = checked_settings(loss, metric, _STEPS if steps is None else steps)
    networks = {each: each.network for each in model.predicates.values() if each.network}
    modules = {network.module: network for network in networks.values()}
    if validation is not None and not (
        isinstance(validation, Model)
        and any(each.network and each.network.module in modules for each in validation.predicates.values())
    ):
        raise PslError("The validation model has none of the networks.", "Bind it to the same modules.")

    compiled = model.compile()
    task, database = Task(compiled, LOSSES[loss], metric, hidden), compiled.grounding.database
    targets = [key for key, table in database.tables.items() if (table.variables >= 0).any()]
    layer, truths = Layer(model, list(networks), targets), np.full(database.variable_count + 1, np.nan)
    truths[task.variables] = task.truths
    labels: dict[Named, torch.Tensor] = {}
    for key in targets:
        # The layer may have derived more targets, as it allows for any values of the networks.
        table = layer.compiled.grounding.database.tables[key]
        rows = database.tables[key].find(table.arguments[table.variables >= 0])
        labels[key] = torch.tensor(truths[np.append(database.tables[key].variables, -1)[rows]])
    listed = [torch.tensor(database.tables[each.schema.key].values) for each in networks]
    if method == "loss":
        task.require_truths()

    def objective() -> torch.Tensor:
        outputs = (network().cpu() for network in networks.values())
        inputs = [
            torch.cat([own, rest[len(own) :].to(own)]) for own, rest in zip(outputs, listed, strict=True)
        ]
        if method == "energy":
            return layer.energy(*inputs, labels=labels, weights=layer.log_weights.exp().detach())
        values, wanted = torch.cat(layer(*inputs)), torch.cat(list(labels.values()))
        values, wanted = values[~wanted.isnan()], wanted[~wanted.isnan()]
        size, gradient = LOSSES[loss](values.detach().double().numpy(), wanted.numpy())
        return size + (values - values.detach()) @ values.new_tensor(gradient)

    def rules() -> tuple[Rule, ...]:
        weights = dict(zip(soft, layer.log_weights.exp().tolist(), strict=True))
        return tuple(
            replace(rule, weight=tidy(weights[at])) if at in learnable else rule
            for at, rule in enumerate(model.rules)
        )

    def score() -> float:
        """Higher is better."""
        if validation is None and metric is None:
            with torch.no_grad(), ExitStack() as modes:
                for network in modules.values():
                    modes.enter_context(network.mode(training=False))
                return -float(objective())
        if validation is None:
            scored = Task(model.predicted(compiled), LOSSES[loss], metric, hidden)
        else:
            scored = Task(validation.compile(), LOSSES[loss], metric)
        if metric is None:
            scored.require_truths()
        return scored.score(scored.solve(scored.weights_from(rules())))

    soft = [at for at, rule in enumerate(model.rules) if not rule.hard]
    learnable = {at for at in soft if method == "loss" and model.rules[at].weight}
    learnable -= {at for rule in fixed for at in places_of(compiled.rules, rule)}
    is_learnable = torch.tensor([at in learnable for at in soft], dtype=torch.bool)
    layer.log_weights.register_hook(lambda gradient: gradient * is_learnable)
    groups, taken = [{"params": [layer.log_weights], "lr": _WEIGHT_RATE}], set[torch.nn.Parameter]()
    for module, network in modules.items():
        groups.append(
            {"params": [each for each in module.parameters() if each not in taken], "lr": network.rate}
        )
        taken.update(module.parameters())
    optimiser = torch.optim.Adam(groups)

    before = best = score()
    kept, states = rules(), [network.state() for network in modules.values()]
    for step in range(1, steps + 1):
        with ExitStack() as modes:
            for network in modules.values():
                modes.enter_context(network.mode(training=True))
            optimiser.zero_grad()
            if not (value := objective()).requires_grad:
                raise PslError("The networks have no parameters to train.", 'Learn by the method "loss".')
            value.backward()
            optimiser.step()
        if (steps - step) % max(steps // _CHECKS, 1) == 0 and (now := score()) >= best:
            best, kept, states = now, rules(), [network.state() for network in modules.values()]
        compiled.grounding.settings.report(
            f"Learning: step {step} of {steps}, best score {task.signed(best):.6g}"
        )
    for module, state in zip(modules, states, strict=True):
        module.load_state_dict(state)
    return Learned(kept, task.signed(before), task.signed(best))
