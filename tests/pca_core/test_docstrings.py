"""The examples in the core's docstrings run, and every public function has one."""

import doctest
import importlib
import inspect

import pytest

import pca_core
from pca_core.runtime.paths import APP_FOLDER

WITH_EXAMPLES = [
    ".".join(file.relative_to(APP_FOLDER).with_suffix("").parts)
    for file in sorted((APP_FOLDER / "pca_core").rglob("*.py"))
    if ">>> " in file.read_text("utf-8")
]


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] if name.endswith("exploring") else [])
        for name in WITH_EXAMPLES
    ],
)
def test_the_examples_give_what_they_show(name):
    result = doctest.testmod(importlib.import_module(name))
    assert result.attempted and not result.failed


def test_every_public_function_has_an_example():
    public = [getattr(pca_core, name) for name in pca_core.__all__]
    functions = [each for each in public if inspect.isfunction(each)]
    assert functions
    assert [each.__name__ for each in functions if ">>> " not in each.__doc__] == []
