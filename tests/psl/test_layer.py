import pytest
import torch

import psl
from examples import digit_addition
from psl.layer import Layer
from tests.psl import brute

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


@pytest.mark.parametrize(
    "more",
    [
        "Has(A, +L) = 1 .",
        "0.4: Has(A, 'x') = Has(A, 'y')  Has(A, L) <= 0.7 Looks(A, L) + 0.3 .",
        "5: Has(A, L) >= Looks(A, L)  1: Looks(A, +L) = 1 ^2  0.3: Looks('0', L) -> Link('0', '1')",
    ],
)
def test_the_energy_is_the_least_with_the_labels_held_and_passes_gradcheck(more):
    model, nan = model_with(f"{BASE}\n{more}"), torch.nan
    layer, labels = (
        Layer(model, ["Looks", "Link"]),
        torch.tensor([[0.25, nan, nan, nan, nan, nan], [nan] * 6]),
    )
    random = torch.Generator().manual_seed(1)
    looks = 0.7 + 0.3 * torch.rand((2, 6), generator=random, dtype=torch.float64)
    links = torch.tensor([0.9, 0.8], dtype=torch.float64)
    inputs = [each.detach().requires_grad_() for each in (looks, links, layer.log_weights.exp())]

    def energy(looks, links, weights):
        return layer.energy(looks, links, labels={"Has": labels}, weights=weights)

    assert torch.autograd.gradcheck(energy, inputs)
    for row, label, least in zip(looks.tolist(), (0.25, None), energy(*inputs).tolist(), strict=True):
        pairs = [(str(node), kind) for node, kind in layer.atoms("Looks")]
        facts = {name: dict.fromkeys(pairs) for name in ("LOOKS", "HAS")}
        facts["LINK"] = dict.fromkeys([("0", "1"), ("1", "2")])
        pins = psl.parse_rules(
            "".join(f"Looks('{a}', '{b}') = {value} .\n" for (a, b), value in zip(pairs, row, strict=True))
            + "Link('0', '1') = 0.9 .  Link('1', '2') = 0.8 ."
            + f"Has('0', 'x') = {label} ." * bool(label)
        )
        assert least == pytest.approx(
            brute.least_energy(brute.ground(model.rules + pins, facts, facts)), 1e-5
        )


def test_a_batch_gives_what_each_example_gives_alone_whatever_came_before():
    layer = Layer(model_with("1: Looks(A, L) -> Has(A, L)  Has(A, +L) = 1 ."), "Looks", "Has")
    looks = torch.rand((2, 3, 4, 6), generator=torch.Generator().manual_seed(0))
    alone = torch.stack([layer(row) for row in looks[1].flatten(0, 1)]).reshape(3, 4, 6)
    layer(looks[0])
    torch.testing.assert_close(layer(looks[1]), alone, atol=2e-4, rtol=0)
    assert layer(looks[0, :0]).shape == (0, 4, 6)


def test_the_regulariser_picks_one_of_many_optima_and_gives_it_a_gradient():
    layer = Layer(model_with("1: Looks(A, L) -> Has(A, L) ^2"), "Looks", "Has")
    looks = torch.full((6,), 0.4, requires_grad=True)
    (output := layer(looks)).sum().backward()
    torch.testing.assert_close((output, looks.grad), (looks, torch.ones(6)), atol=2e-3, rtol=0)


def test_several_outputs():
    model = model_with(BASE)
    model.predicate("Any", 1).target(range(3))
    model.add("Any(A) = 0.5 Has(A, +L) .")
    has, some = Layer(model, "Looks", ["Has", "Any"])(torch.linspace(0, 1, 6))
    torch.testing.assert_close(has.reshape(3, 2).mean(1), some, atol=1e-4, rtol=0)


def test_the_example_that_breaks_a_hard_rule_is_named():
    layer = Layer(model_with(f"{BASE} Has(A, +L) = 1 ."), "Looks", "Has")
    labels = torch.tensor([[1, 0, 1, 0, 1, 0], [1, 0, 1, 1, 1, 0]])
    with pytest.raises(psl.InfeasibleError, match=r"HAS\('1', \+L\) = 1"):
        layer.energy(torch.ones(6), labels={"Has": labels})


@pytest.mark.parametrize("places", [1, 2])
def test_digits_are_learned_from_sums_alone(places):
    assert digit_addition.train(0, places)[0] >= 0.95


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
