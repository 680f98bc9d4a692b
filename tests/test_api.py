"""The public names: each is exported once, is in the manual, and is cheap to import."""

import inspect
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from lecturekit import authoring, distributions
from lecturekit.distributions import gaussians
from lecturekit.pipeline.directives import FORMS

PACKAGES = [authoring, distributions]
MANUAL = Path(__file__).parent.parent / "docs/manual"
HEAVY = {"flint", "lecturekit.checker", "matplotlib", "numpy", "scipy", "sympy"}


def mentions(page: str) -> set[str]:
    """The name that begins each code span. An example that only uses a name does not explain it."""
    prose = re.sub(r"(?ms)^```.*?^```$", "", (MANUAL / page).read_text(encoding="utf-8"))
    spans = re.findall(r"`([^`]+)`", prose)
    return {name for span in spans for name in re.findall(r"^(?:\{\{ )?[\w-]+", span)}


def public(namespace) -> dict:
    return {name: each for name, each in vars(namespace).items() if not name.startswith("_")}


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_lists_just_what_it_offers(package):
    offered = [name for name, each in public(package).items() if not inspect.ismodule(each)]
    assert sorted(package.__all__) == sorted(offered)


def test_nothing_is_exported_twice():
    exports = [(name, getattr(package, name)) for package in PACKAGES for name in package.__all__]
    names, objects = Counter(n for n, _ in exports), Counter(id(each) for _, each in exports)
    assert [name for name, each in exports if names[name] > 1 or objects[id(each)] > 1] == []


def test_the_manual_has_every_name_for_authors_and_every_directive():
    names = {*authoring.__all__, *(f"{{{{ {word}" for word in FORMS)}
    assert names - mentions("authoring.md") == set()


def test_the_manual_has_every_family_method_and_function():
    kinds = distributions.Distribution, distributions.Continuous, distributions.Discrete
    methods = {name for kind in kinds for name in public(kind)}
    functions = {
        name
        for name, each in public(gaussians).items()
        if inspect.isfunction(each) and each.__module__ == gaussians.__name__
    }
    assert {*distributions.__all__, *methods, *functions} - mentions("distributions.md") == set()


def test_importing_the_packages_loads_nothing_heavy():
    """Every rebuild imports them, even one that has nothing to compute."""
    program = "import sys, lecturekit.authoring, lecturekit.distributions; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "lecturekit.distributions.catalogue" in loaded
    assert HEAVY.intersection(loaded) == set()
