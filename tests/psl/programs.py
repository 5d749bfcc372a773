"""Seeded random programs that use every construct of the language."""

import itertools

import psl

ARITIES = {"P": 1, "Q": 2, "R": 3, "X": 1, "Y": 2}
OPEN = ("X", "Y")
CONSTANTS = ("a", "b", "c", "d")


def random_value(random):
    return random.choice([0.0, 1.0, 1.0, round(random.random(), 2)])


def random_facts(random, complete=True):
    """With `complete`, every open atom is listed."""
    facts = {}
    for name, arity in ARITIES.items():
        keys = list(itertools.product(CONSTANTS, repeat=arity))
        if name not in OPEN or not complete:
            keys = [key for key in keys if random.random() < (0.3 if name in OPEN else 0.6)]
        facts[name] = {
            key: None if name in OPEN and random.random() < 0.7 else random_value(random) for key in keys
        }
    return facts


def _atom(random, names, predicates=tuple(ARITIES)):
    name = random.choice(predicates)
    return name, [
        random.choice(names) if names and random.random() < 0.85 else f"'{random.choice(CONSTANTS)}'"
        for _ in range(ARITIES[name])
    ]


def _spelt(atom):
    return f"{atom[0]}({', '.join(atom[1])})"


def _comparison(random, names):
    right = random.choice([*names, "'b'"])
    return f"({random.choice(names)} {random.choice(['!=', '!=', '==', '%'])} {right})"


def _logical(random):
    body = [_atom(random, "ABC") for _ in range(random.randint(1, 3))]
    names = sorted({each for _, arguments in body for each in arguments if each in "ABC"})
    parts = list(map(_spelt, body))
    if random.random() < 0.3:
        parts.append("!" + _spelt(_atom(random, names)))
    if names and random.random() < 0.4:
        parts.append(random.choice(["", "", "!"]) + _comparison(random, names))
    heads = [random.choice(["", "", "!"]) + _spelt(_atom(random, names, OPEN))]
    if random.random() < 0.3:
        heads.append(random.choice(["", "!"]) + _spelt(_atom(random, names)))
    return f"{' & '.join(parts)} -> {' | '.join(heads)}", ""


def _arithmetic(random):
    atoms = [_atom(random, "AB", OPEN), *(_atom(random, "AB") for _ in range(random.randint(0, 2)))]
    summed = []
    for _, arguments in atoms:
        for at in range(len(arguments)):
            if random.random() < 0.3:
                summed.append(f"S{len(summed)}")
                arguments[at] = f"+{summed[-1]}"
    names = sorted({each for _, arguments in atoms for each in arguments if each in ("A", "B")})
    coefficients = ["1", "1", "2", "0.5", "-1"]
    for name in summed:
        coefficients += [f"|{name}|", f"1 / @Max[1, |{name}|]", f"@Min[2, |{name}| - 1]"]
    summands = [f"{random.choice(coefficients)} * {_spelt(atom)}" for atom in atoms]
    if names and random.random() < 0.15:
        summands.append(f"0.1 * {_comparison(random, names)}")
    cut = random.randint(1, len(summands))
    right = [*summands[cut:], random.choice(["0", "0.5", "1", *coefficients[5:]])]
    filters = ""
    for name in summed:
        if random.random() < 0.5:
            first = _spelt(_atom(random, [name, name, *names], ("P", "Q")))
            second = random.choice([f"!P({name})", _comparison(random, [name, *names])])
            filters += f" {{{name}: {random.choice([first, f'{first} | {second}', f'{first} & {second}'])}}}"
    return f"{' + '.join(summands[:cut])} {random.choice(['<=', '>=', '='])} {' + '.join(right)}", filters


def random_rules(random, hard_share=0.1):
    rules = []
    for _ in range(random.randint(2, 6)):
        body, filters = _logical(random) if random.random() < 0.55 else _arithmetic(random)
        weight = f"{10 ** random.uniform(-2, 2):.3g}"
        soft = f"{weight}: {body} {random.choice(['^1', '^2'])}"
        rules += psl.parse_rules((f"{body} ." if random.random() < hard_share else soft) + filters)
    if random.random() < 2 * hard_share:
        rules += psl.parse_rules(
            random.choice(["Y(A, B) = Y(B, A) .", "Y(A, +B) <= 2 .", "X(A) = Y(A, A) ."])
        )
    return rules + psl.parse_rules("0.3: X(A) = 0.6 ^2  0.2: Y(A, B) >= 0.4")[: random.randint(0, 2)]


def build(rules, facts, derive=False):
    model = psl.Model()
    for name, table in facts.items():
        predicate = model.predicate(name, ARITIES[name], open=name in OPEN, derive=derive and name in OPEN)
        predicate.observe({key: value for key, value in table.items() if value is not None})
        if name in OPEN:
            predicate.target([key for key, value in table.items() if value is None])
    model.add_rules(rules)
    return model


def values_of(result):
    return {(name, key): value for name in OPEN for key, value in result[name].items()}


def small_model(rules, **predicates):
    """Each keyword is a predicate's facts: `{arguments: value}`, with None for a target."""
    model = psl.Model()
    for name, facts in predicates.items():
        keys = {key if isinstance(key, tuple) else (key,): value for key, value in facts.items()}
        predicate = model.predicate(name, len(next(iter(keys))))
        predicate.observe({key: value for key, value in keys.items() if value is not None})
        if None in keys.values():
            predicate.target([key for key, value in keys.items() if value is None])
    model.add_rules(rules)
    return model
