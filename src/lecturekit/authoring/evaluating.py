"""The value of a printed formula, so that a simulation is held against what the book says."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from lecturekit.distributions.arithmetic import DOUBLES
from lecturekit.distributions.catalogue import running_catalogue
from lecturekit.distributions.evaluation import Point
from lecturekit.notation.reading import read_side, scope_of
from lecturekit.notation.scope import Scope
from lecturekit.notation.tree import Node, Symbol
from lecturekit.notation.walking import free_names, substitute

_DECORATION = re.compile(r"\\(?:math[a-z]+|boldsymbol|bm)|[\\{}_ ]")


def evaluate(latex: str, given: str, values: Mapping[str, Any]) -> Any:
    r"""`values` are keyed by plain names: `mu0` for `\boldsymbol{\mu}_0`, `lam` for `\lambda`."""
    scope = scope_of(given, running_catalogue())
    formula = _written_out(read_side(latex, scope).tree, scope)
    symbols = {plain_name(name): name for name in (*scope.variables, *free_names(formula))}
    numbers: dict[Node, Any] = {}
    for key, value in values.items():
        if plain_name(key) not in symbols:
            raise ValueError(f"there is no symbol {key}; there are {', '.join(sorted(symbols))}")
        array = np.asarray(value, dtype=float)
        numbers[Symbol(symbols[plain_name(key)])] = array[(..., *[None] * (2 - array.ndim))]
        variable = scope.variables.get(symbols[plain_name(key)])
        for size, length in zip(variable.shape if variable else (), array.shape, strict=False):
            numbers.setdefault(size, np.array([[float(length)]]))
    if missing := [plain_name(name) for name in free_names(formula) if Symbol(name) not in numbers]:
        raise ValueError(f"give a value for {', '.join(sorted(missing))}")
    point = Point(numbers, DOUBLES)
    for owner, condition in scope.conditions:
        names = free_names(condition.left) | free_names(condition.right)
        if all(Symbol(name) in numbers for name in names) and not point.holds([condition]).all():
            raise ValueError(f"the result was not checked for this value of {plain_name(owner)}")
    result = np.squeeze(point.value(formula))
    return float(result) if result.ndim == 0 else result


def _written_out(formula: Node, scope: Scope) -> Node:
    bodies = {name: each.body for name, each in scope.definitions.items() if not each.parameters}
    for _ in bodies:  # one definition may use another
        formula = substitute(formula, bodies)
    return formula


def plain_name(name: str) -> str:
    return _DECORATION.sub("", name).replace("lambda", "lam")
