import re

import pytest

import psl
from tests.psl.programs import small_model

CANONICAL = "1: P(A) & !Q(A, B) & (A != B) -> X(A) | X(B) ^2"


@pytest.mark.parametrize(
    "text",
    [
        "1.0: p(A) && ~q(A,B) && A ~= B >> x(A) || x(B)^2",
        "1e0 : X(A) | X(B) <- P(A) & !Q(A, B) & (A - B) ^ 2",
        "1: X(A) | X(B) << (P(A) & !(Q(A, B)) & (A != B)) ^2",
        "# one\n1: P(A) // two\n & /* three\n */ !Q(A, B)\r\n & A != B -> X(A) | X(B) ^2",
    ],
)
def test_spellings_of_one_rule(text):
    assert list(map(str, psl.parse_rules(text))) == [CANONICAL]


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("2 X(A) / 4 <= 1 .", "0.5 * X(A) <= 1 ."),
        ("1: X(A) >= (1 + 2) * 0.1e1 / 6 ^1", "1: X(A) >= 0.5"),
        ("@Min(1, 2) X(A) = @max[0, -1].", "X(A) = 0 ."),
        ("Y(A, +B) / |B| <= 0.5 . {B: P(B) && !P(A)}", "(1 / |B|) * Y(A, +B) <= 0.5 . {B: P(B) & !P(A)}"),
        ("Y(A, B) & A ^ B -> X(A) .", "Y(A, B) & (A % B) -> X(A) ."),
        (r"""1: !X("it's \"a\"\t\\")""", r"""1: !X('it\'s "a"\t\\')"""),
        ("1: P(anna) -> X(anna)", "1: P(anna) -> X(anna)"),
    ],
)
def test_constructs(text, printed):
    assert list(map(str, psl.parse_rules(text))) == [printed]


def test_newlines_are_whitespace_between_rules_too():
    rules = psl.parse_rules("1: !X(A) 2: X(A) = 1\nY(A, +B) = 1. 3: !Y(A, B)\nX('a') .")
    assert [rule.weight for rule in rules] == [1, 2, None, 3, None]


def test_operators_give_the_same_rules_as_text():
    model = psl.Model()
    P, Q, X = model.predicate("P", 1), model.predicate("Q", 2), model.predicate("X", 1)
    A, B = psl.variables("A B")
    assert str(model.add((P(A) & ~Q(A, B) & (A != B)) >> (X(A) | X(B)), weight=1, squared=True)) == CANONICAL
    summed = model.add(Q(A, +B) / psl.maximum(1, psl.count(B)) <= 2 * X(A) - 0.5, filters={B: P(B) | (A < B)})
    assert summed == model.add("Q(A, +B) / @Max[1, |B|] <= 2 X(A) - 0.5 . {B: P(B) | A % B}")
    assert model.add("X(A) = P(A)", weight=3) == model.add(X(A) == P(A), 3)
    assert psl.parse_rules(str(model)) == model.rules


@pytest.mark.filterwarnings("ignore::psl.PortingWarning")
def test_text_with_its_weight_given_apart():
    model, (A,) = small_model("", P={"a": 1}, X={"a": None}), psl.variables("A")
    expected = psl.parse_rules("\ufeff3: X(+A) <= 1 ^2 {A: P(A)}")[0]
    assert model.add("X(+A) <= 1 ^2 {A: P(A)}", weight=3) == expected
    assert model.add("X(+A) <= 1", 3, True, filters={+A: model["P"](A)}) == expected
    for text, place in (("X(A) = Q(A)", "1:8"), ("X(A) & P(A)", "1:1"), ("2: X(A) &", "1:10")):
        with pytest.raises(psl.RuleError, match=f"<rule>:{place}: "):
            model.add(text, weight=3)


def test_atoms_refuse_to_be_true_or_false():
    X, (A,) = psl.Model().predicate("X", 1), psl.variables("A")
    for mistake in (lambda: X(A) and X(A), lambda: not X(A), lambda: 0 <= X(A) <= 1):
        with pytest.raises(TypeError, match="no truth value"):
            mistake()


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("1: Likes(A) -> X(B)", 18, "B is unsafe"),
        ("1: X(A)", 6, "write X(A) = 1"),
        ("1: Likes(A, B) -> X(A)", 4, "takes 1 argument(s), not 2"),
        ("1: Lieks(A) -> X(A)", 4, "Did you mean Likes?"),
        ("1: Likes(7) -> X('a')", 10, "Constants need quotes"),
        ("1: Likes('a) -> X(A)", 10, "Close the quote"),
        ("Likes(A) -> X(A)", 17, "unfinished"),
        ("1: Likes(A) -> X(A) ^3", 21, "not 1 or 2"),
        ("1: Likes(A) | X(A) -> X(A)", 1, "Split this one"),
        ("X(A) * X(A) <= 1 .", 6, "linear"),
        ("X(+A) + Likes(+A) <= 1 .", 15, "more than once"),
        ("X(+A) <= |B| .", 10, "not a summation variable"),
        ("X(+A) <= 1 . {A: X(A)}", 18, "closed predicates only"),
        ("1e300: !X(A)", 1, "is not 0 or a number from"),
        ("1e9 * 1e9 X(A) <= 1 .", 5, "is larger than"),
    ],
)
def test_errors_point_to_the_place(text, column, message):
    model = small_model("", Likes={"a": 1}, X={"a": None})
    with pytest.raises(psl.RuleError, match=re.escape(message)) as caught:
        model.add_rules(f"\n{text}", source="my.psl")
        model.compile()
    first, line, caret, *remedy = str(caught.value).splitlines()
    assert first.startswith(f"my.psl:2:{column}: ")
    assert (line, caret) == (f"    {text}", " " * (3 + column) + "^")
    assert remedy


@pytest.mark.parametrize(
    "text", ["1: " + "!" * 5000 + "(" * 3000 + "X(A)" + ")" * 3000, "X(A) + " * 10_000 + "1 <= 2 ."]
)
def test_huge_rules_are_refused(text):
    with pytest.raises(psl.RuleError):
        psl.parse_rules(text)


def test_mangled_rules_give_only_our_errors():
    from random import Random

    from tests.psl.programs import build, random_facts, random_rules

    random, refused = Random(0), 0
    facts = random_facts(random)
    for _ in range(300):
        text = list(str(random.choice(random_rules(random))))
        for _ in range(random.randint(1, 2)):
            text[random.randrange(len(text))] = random.choice([*"()!&|+-*/.:^%{}'=, 0A", "", "->", "|A|"])
        try:
            build("".join(text), facts).compile()
        except psl.PslError:
            refused += 1
    assert 150 < refused < 300
