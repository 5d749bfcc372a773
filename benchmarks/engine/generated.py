"""Seeded programs of the kinds that the public examples lack. `size` is roughly their ground terms."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import psl


class Generated(NamedTuple):
    """Facts are lists of columns: whole numbers for the arguments, and then values if there are any."""

    rules: str
    observed: dict[str, list[Any]]
    targets: dict[str, list[Any]]

    def arities(self) -> dict[str, int]:
        facts = {**self.observed, **self.targets}
        return {name: sum(column.dtype.kind == "i" for column in columns) for name, columns in facts.items()}

    def model(self, integer: bool = False) -> psl.Model:
        model = psl.Model()
        for name, arity in self.arities().items():
            predicate = model.predicate(name, arity, integer=integer)
            if name in self.observed:
                predicate.observe(np.column_stack(self.observed[name]))
            if name in self.targets:
                predicate.target(np.column_stack(self.targets[name]))
        model.add_rules(self.rules)
        return model

    def write(self, folder: Path) -> Path:
        """As a config with data files."""
        import polars

        folder.mkdir(parents=True, exist_ok=True)
        predicates: dict[str, dict[str, list[str]]] = {}
        for partition, facts in (("observations", self.observed), ("targets", self.targets)):
            for name, columns in facts.items():
                path = folder / f"{name}_{partition}.txt"
                polars.DataFrame(columns, orient="col").write_csv(
                    path, include_header=False, separator="\t", float_precision=4
                )
                predicates.setdefault(f"{name}/{self.arities()[name]}", {})[partition] = [path.name]
        rules = [line.strip() for line in self.rules.strip().splitlines()]
        config = {"rules": rules, "predicates": predicates, "options": {"runtime.db.intids": True}}
        (folder / "config.json").write_text(json.dumps(config))
        return folder / "config.json"


def _pairs(left: Any, right: Any) -> list[Any]:
    """Without repeats or loops."""
    width = int(right.max()) + 1
    codes = np.unique((left * width + right)[left != right])
    return [codes // width, codes % width]


def _grid(rows: int, columns: int) -> list[Any]:
    return [np.repeat(np.arange(rows), columns), np.tile(np.arange(columns), rows)]


def _values(random: np.random.Generator, count: int) -> Any:
    return random.random(count).round(4)


def linear_hinges(size: int, random: np.random.Generator) -> Generated:
    """Votes spread over a random social network, with one vote for each person."""
    people = size // 36
    knows = _pairs(*random.integers(people, size=(2, 8 * people)))
    rules = """
        1.0: Leans(A, P) -> Votes(A, P)
        0.06: Knows(A, B) & Votes(A, P) -> Votes(B, P)
        0.1: !Votes(A, P)
        Votes(A, +P) = 1 ."""
    leans = [*_grid(people, 3), _values(random, 3 * people) ** 2]
    return Generated(rules, {"Knows": knows, "Leans": leans}, {"Votes": _grid(people, 3)})


def inequalities(size: int, random: np.random.Generator) -> Generated:
    """A one-to-one matching between two catalogues, in which related items should match alike."""
    items = size // 24
    left = np.repeat(np.arange(items), 8)
    pairs = _pairs(left, (left + random.integers(1, 30, len(left))) % items)
    near = _pairs(np.arange(items), (np.arange(items) + random.integers(1, 4, items)) % items)
    rules = """
        5.0: Similar(A, B) -> Match(A, B)
        1.0: Match(A, B) & Near(A, C) & Near(B, D) & Candidate(C, D) -> Match(C, D) ^2
        0.5: !Match(A, B) ^2
        Match(A, +B) <= 1 .
        Match(+A, B) <= 1 ."""
    observed = {"Similar": [*pairs, _values(random, len(pairs[0]))], "Candidate": pairs, "Near": near}
    return Generated(rules, observed, {"Match": pairs})


def long_sums(size: int, random: np.random.Generator) -> Generated:
    """Jobs shared among 20 sites. Each site's load is a sum over all the jobs."""
    jobs = size // 40
    rules = f"""
        2.0: Suits(J, S) -> Runs(J, S) ^2
        0.2: !Runs(J, S) ^2
        {jobs}: Runs(+J, S) / |J| <= 0.1 * Spare(S) ^2
        Runs(+J, S) <= {jobs * 0.055:.1f} .
        Runs(J, +S) = 1 ."""
    suits = _values(random, 20 * jobs) * np.tile(np.linspace(0.3, 1, 20), jobs)
    observed = {"Suits": [*_grid(jobs, 20), suits.round(4)], "Spare": [np.arange(20), _values(random, 20)]}
    return Generated(rules, observed, {"Runs": _grid(jobs, 20)})


def skewed_joins(size: int, random: np.random.Generator) -> Generated:
    """Triangles of trust in a network where a few hubs have most of the links."""
    people = size // 14
    chances = 1 / np.arange(1, people + 1) ** 0.9
    links = _pairs(*random.choice(people, (2, 3 * people), p=chances / chances.sum()))
    rules = """
        0.5: Link(A, C) & Trusts(A, B) & Trusts(B, C) -> Trusts(A, C) ^2
        1.0: Rated(A, B) -> Trusts(A, B) ^2
        1.0: Link(A, B) & !Rated(A, B) -> !Trusts(A, B) ^2"""
    return Generated(
        rules, {"Link": links, "Rated": [*links, _values(random, len(links[0]))]}, {"Trusts": links}
    )


def small_components(size: int, random: np.random.Generator) -> Generated:
    """Many households of four, with linear and squared rules and a hard one in each."""
    homes = size // 21
    members = _grid(homes, 4)
    rules = """
        1.0: Keen(H, A) -> Buys(H, A) ^2
        0.3: Buys(H, A) & Member(H, B) & (A != B) -> Buys(H, B)
        0.4: !Buys(H, A) ^2
        Buys(H, +A) <= 1.5 ."""
    return Generated(
        rules, {"Member": members, "Keen": [*members, _values(random, 4 * homes)]}, {"Buys": members}
    )


def network(size: int, random: np.random.Generator) -> Generated:
    """Ten labels spread over a graph whose links are mostly local: one giant component."""
    nodes = max(size // 121, 30)
    tails = np.repeat(np.arange(nodes), 10)
    links = _pairs(
        tails, (tails + (random.pareto(1.0, len(tails)) * 50 + 1).clip(max=1e9).astype(int)) % nodes
    )
    rules = """
        1.0: Looks(A, L) -> Has(A, L) ^2
        0.2: Link(A, B) & Has(A, L) -> Has(B, L) ^2
        0.1: !Has(A, L) ^2
        Has(A, +L) = 1 ."""
    looks = [*_grid(nodes, 10), _values(random, 10 * nodes)]
    return Generated(rules, {"Link": links, "Looks": looks}, {"Has": _grid(nodes, 10)})


KINDS: dict[str, Callable[[int, np.random.Generator], Generated]] = {
    kind.__name__.replace("_", "-"): kind
    for kind in (linear_hinges, inequalities, long_sums, skewed_joins, small_components, network)
}
