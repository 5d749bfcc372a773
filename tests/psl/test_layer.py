import pytest
import torch

import psl
from psl.layer import Layer

BASE = "2: Looks(A, L) -> Has(A, L) ^2  0.7: Link(A, B) & Has(A, L) -> Has(B, L) ^2  0.5: !Has(A, L) ^2"


def model_with(rules):
    model, pairs = psl.Model(), [(node, label) for node in range(3) for label in "xy"]
    model.predicate("Looks", 2).observe(pairs)
    model.predicate("Link", 2).observe([(0, 1), (1, 2)])
    model.predicate("Has", 2).target(pairs)
    model.add_rules(rules)
    return model


@pytest.mark.parametrize(
    "more",
    [
        "",
        "Has(A, +L) = 1 .",
        "Has(+A, L) <= 1 .  Has('0', L) = Has('2', L) .",
        "0.4: Has(A, 'x') = Has(A, 'y')  Has(A, L) <= 0.7 Looks(A, L) .",
        "1: Has(+A, L) / |A| >= Looks(+B, L) / |B| ^2",
    ],
)
def test_gradients_pass_gradcheck(more):
    layer = Layer(model_with(f"{BASE}\n{more}"), ["Looks", "Link"], "Has")
    random = torch.Generator().manual_seed(1)
    looks, links = (0.2 + 0.7 * torch.rand(size, generator=random, dtype=torch.float64) for size in (6, 2))
    inputs = [each.detach().requires_grad_() for each in (looks, links**0.1, layer.log_weights.exp())]
    assert torch.autograd.gradcheck(lambda a, b, weights: layer(a, b, weights=weights), inputs)


def test_the_layer_gives_what_inference_gives():
    model, looks = (
        model_with(f"{BASE} Has(A, +L) = 1 ."),
        torch.tensor([[0.9, 0.1, 0, 0.3, 1, 0.5], [0.5] * 6]),
    )
    layer = Layer(model, "Looks", "Has")
    for row, output in zip(looks, layer(looks), strict=True):
        observed = dict(zip(layer.atoms("Looks"), row.tolist(), strict=True))
        expected = model.compile().change(observe={"Looks": observed}).solve("cvxpy")["Has"]
        assert dict(zip(layer.atoms("Has"), output.tolist(), strict=True)) == pytest.approx(
            expected, abs=1e-4
        )


def test_a_network_learns_through_the_layer():
    torch.manual_seed(0)
    layer, network = Layer(model_with(f"{BASE} Has(A, +L) = 1 ."), "Looks", "Has"), torch.nn.Linear(3, 2)
    wanted, optimiser = (
        torch.tensor([0.8, 0.2, 0.5, 0.5, 0.3, 0.7]),
        torch.optim.Adam(network.parameters(), 0.1),
    )
    for _ in range(60):
        optimiser.zero_grad()
        loss = (layer(network(torch.eye(3)).sigmoid().flatten()) - wanted).square().sum()
        loss.backward()
        optimiser.step()
    assert loss < 0.005


@pytest.mark.parametrize("looks", [torch.ones(5), torch.full((6,), 1.5), torch.full((6,), torch.nan)])
def test_bad_inputs(looks):
    with pytest.raises(psl.DataError):
        Layer(model_with(BASE), "Looks", "Has")(looks)
