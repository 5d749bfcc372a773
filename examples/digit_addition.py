"""Learn to read digits from nothing but sums of numbers that are written with them.

    python examples/digit_addition.py [--digits 2] [--seeds 5]

The images are scikit-learn's copy of the UCI handwritten digits (Alpaydin and Kaynak). A quarter of
them are kept for the test, and the network is never told the digit of any image.
"""

import argparse
import itertools
import time

import torch
from sklearn.datasets import load_digits

import psl
from psl.layer import Layer

# NeuPSL's model. Digit(N, P, X): the number N has the digit X in the place P.
ONE_PLACE = """
1: Digit('a', P, X) & Digit('b', P, Y) & Adds(X, Y, S) -> Total(S) ^2
1: Total(S) & Digit('a', P, X) & Adds(X, Y, S) -> Digit('b', P, Y) ^2
1: Total(S) & Digit('b', P, Y) & Adds(X, Y, S) -> Digit('a', P, X) ^2
1: Digit(N, P, +X) >= Total(S) ^2 {X: Fits(X, S)}
Total(+S) = 1 .
"""
# Both of these are latent. Pair(P, X, Y, Z): the place P has the digits X and Y, which add up to Z.
# Split(T, U, S): the total S is T tens and U ones, as 75 is 7 and 5, or 6 and 15.
TWO_PLACES = """
1: Digit('a', P, X) = Pair(P, X, +Y, +Z) ^2
1: Digit('b', P, Y) = Pair(P, +X, Y, +Z) ^2
Pair('tens', +X, +Y, T) = Split(T, +U, +S) .
Pair('ones', +X, +Y, U) = Split(+T, U, +S) .
Total(S) = Split(+T, +U, S) .
Total(+S) = 1 .
"""
EPOCHS, BATCH = 40, 32


def addition(places: list[str]) -> psl.Model:
    model, sums = psl.Model(), [(x, y, x + y) for x in range(10) for y in range(10)]
    model.predicate("Digit", 3).observe(itertools.product("ab", places, range(10)))
    model.predicate("Total", 1).target(range(2 * 10 ** len(places) - 1))
    if len(places) == 1:
        model.predicate("Adds", 3).observe(sums)
        model.predicate("Fits", 2).observe((x, total) for x, _, total in sums)
    else:
        model.predicate("Pair", 4).target((place, *each) for place in places for each in sums)
        model.predicate("Split", 3).target((t, u, 10 * t + u) for t in range(19) for u in range(19))
    model.add_rules(ONE_PLACE if len(places) == 1 else TWO_PLACES)
    return model


def train(seed: int, width: int) -> tuple[float, float, float]:
    """On the test images, the share of digits and of sums that are right; and milliseconds an example."""
    torch.manual_seed(seed)
    data = load_digits()
    images, digits = torch.tensor(data.images, dtype=torch.float32)[:, None] / 16, torch.tensor(data.target)
    training, test = torch.randperm(len(images)).split(3 * len(images) // 4 + 1)
    layer = Layer(addition(["tens", "ones"][-width:]), "Digit", "Total")
    network = torch.nn.Sequential(
        *(torch.nn.Conv2d(1, 32, 3), torch.nn.ReLU(), torch.nn.Flatten()),
        *(torch.nn.Linear(32 * 36, 64), torch.nn.ReLU(), torch.nn.Linear(64, 10), torch.nn.Softmax(-1)),
    )

    def tasks(chosen: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each image is in one sum."""
        chosen = chosen[: len(chosen) // (2 * width) * 2 * width].reshape(-1, 2, width)
        return images[chosen], (digits[chosen] * 10 ** torch.arange(width).flip(0)).sum((1, 2))

    def read(written: torch.Tensor) -> torch.Tensor:
        return network(written.flatten(0, 2)).reshape(len(written), -1)

    written, sums = tasks(training)
    labels = torch.nn.functional.one_hot(sums, len(layer.atoms("Total")))
    optimiser, started = torch.optim.Adam(network.parameters(), 2e-3), time.process_time()
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(sums)).split(BATCH):
            optimiser.zero_grad()
            layer.energy(read(written[batch]), labels={"Total": labels[batch]}).mean().backward()
            optimiser.step()
    milliseconds = 1000 * (time.process_time() - started) / (EPOCHS * len(sums))

    written, sums = tasks(test)
    with torch.no_grad():
        right = network(images[test]).argmax(-1) == digits[test], layer(read(written)).argmax(-1) == sums
    return right[0].float().mean().item(), right[1].float().mean().item(), milliseconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--digits", type=int, choices=(1, 2), default=1, help="in each number")
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    for seed in range(arguments.seeds):
        of_digits, of_sums, milliseconds = train(seed, arguments.digits)
        print(f"seed {seed}: digits {of_digits:.1%}, sums {of_sums:.1%}; {milliseconds:.2f} ms an example")
