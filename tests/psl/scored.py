"""A config whose predictions are all observed, so that any engine scores exactly the same numbers."""


def config():
    keys = [(f"e{entity}", f"c{category}") for entity in range(12) for category in range(3)]
    predictions = [[*key, str((at * 7 % 11) / 10)] for at, key in enumerate(keys)]
    truths = [[*key, str(float(int(key[1][1]) == int(key[0][1:]) ** 2 % 5 % 3))] for key in keys]
    evaluators = ["ContinuousEvaluator", "DiscreteEvaluator", "CategoricalEvaluator", "AUCEvaluator"]
    return {
        "options": {"eval.includeobs": True},
        "rules": ["1: !Y(A, B) ^2"],
        "predicates": {
            "Y/2": {
                "observations": predictions,
                "targets": [["other", "c0"]],
                "truth": truths,
                "evaluations": evaluators,
            }
        },
    }
