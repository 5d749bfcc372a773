import doctest
import importlib
import pkgutil

import pytest

import caselib
import ontologies


@pytest.mark.parametrize("package", [caselib, ontologies])
def test_the_examples_in_docstrings(package):
    modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    results = [doctest.testmod(importlib.import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 0 == sum(result.failed for result in results)
