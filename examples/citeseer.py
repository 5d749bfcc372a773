"""Classify papers by a network, by rules over their citations, and by both at once.

    python examples/citeseer.py FOLDER [--seeds 5]

FOLDER has citeseer.content and citeseer.cites, of LINQS's CiteSeer data (Sen and others, 2008), and the
network then reads each paper's words. It may also be the citeseer folder of linqs/psl-examples. That has
no words, so there the network reads where a random walk from the paper leads.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

import psl

# A paper's category follows those of its neighbours, and what the network says of it.
SPREADING = """
1: HasCat(A, C) = HasCat(B, C) + 0 * Link(A, B) ^2
HasCat(A, +C) = 1 .
0.001: !HasCat(A, C) ^2
"""
LISTENING = "1: Neural(A, C) = HasCat(A, C) ^2"
LABELLED, VALIDATION, TESTED = 165, 165, 1000


def read(folder: Path) -> tuple[torch.Tensor, np.ndarray, np.ndarray]:
    """Each paper's features and category, and the pairs of papers that are linked."""
    if has_words := (folder / "citeseer.content").exists():
        rows, links = (np.loadtxt(folder / f"citeseer.{name}", str) for name in ("content", "cites"))
        papers, categories = rows[:, 0], rows[:, -1]
    else:
        rows = np.vstack([np.loadtxt(folder / f"data/eval/hasCat_{name}.txt") for name in ("obs", "truth")])
        (papers, categories, _), links = (
            rows[rows[:, 2] == 1].T,
            np.loadtxt(folder / "data/eval/link_obs.txt"),
        )
    places = {paper: at for at, paper in enumerate(papers)}
    pairs = {
        tuple(sorted((places[a], places[b]))) for a, b in links[:, :2] if a != b and {a, b} <= places.keys()
    }
    links = np.array(sorted(pairs))
    if has_words:
        features = torch.tensor(rows[:, 1:-1].astype(np.float32))
    else:
        steps = torch.eye(len(papers))
        steps[links[:, 0], links[:, 1]] = steps[links[:, 1], links[:, 0]] = 1
        features = torch.linalg.inv(torch.eye(len(papers)) - 0.9 * steps / steps.sum(1, keepdim=True))
    return torch.nn.functional.normalize(features), np.unique(categories, return_inverse=True)[1], links


def compare(features: torch.Tensor, categories: np.ndarray, links: np.ndarray, seed: int) -> dict[str, float]:
    torch.manual_seed(seed)
    order, width = np.random.default_rng(seed).permutation(len(categories)), categories.max() + 1
    labelled, validation, tested, _ = np.split(order, np.cumsum([LABELLED, VALIDATION, TESTED]))

    def atoms(papers: np.ndarray) -> dict[tuple[int, int], bool]:
        return {(paper, each): each == categories[paper] for paper in papers for each in range(width)}

    def model(scored: np.ndarray, network: torch.nn.Module | None = None) -> psl.Model:
        """The labelled papers are observed, unless they are the ones to learn from."""
        made, observed = psl.Model(), labelled[:0] if scored is labelled else labelled
        made.predicate("Link", 2).observe(links)
        made.predicate("HasCat", 2).observe(atoms(observed)).truth(atoms(scored))
        made["HasCat"].target(list(atoms(np.setdiff1d(order, observed))))
        made.add_rules(SPREADING)
        if network is not None:
            made.predicate("Neural", 2).predict(network, features, rate=1e-3)
            made.add(LISTENING)
        return made

    def accuracy(network: torch.nn.Module | None) -> float:
        return model(tested, network).infer().evaluate("HasCat", "categorical")["accuracy"]

    network = torch.nn.Sequential(torch.nn.Linear(features.shape[1], width), torch.nn.Softmax(-1))
    optimiser = torch.optim.Adam(network.parameters(), 0.05, weight_decay=1e-4)
    for _ in range(200):
        optimiser.zero_grad()
        network(features[labelled])[range(LABELLED), categories[labelled]].log().mean().neg().backward()
        optimiser.step()
    scores = {
        "network": np.mean(network(features[tested]).argmax(1).numpy() == categories[tested]),
        "rules": accuracy(None),
        "both": accuracy(network),
    }
    metric = psl.Evaluation("HasCat", "categorical")
    model(labelled, network).learn(steps=50, metric=metric, validation=model(validation, network))
    return scores | {"both, trained together": accuracy(network)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    data = read(arguments.folder)
    runs = [compare(*data, seed) for seed in range(arguments.seeds)]
    for name in runs[0]:
        scores = [run[name] for run in runs]
        print(f"{name}: {np.mean(scores):.1%} ± {np.std(scores):.1%}")
