"""The value of a printed formula, so that a simulation is held against what the book says."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from lecturekit.checker.evaluating import value_at
from lecturekit.distributions.catalogue import running_catalogue
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.reading import Side, read_side, scope_of
from lecturekit.notation.walking import free_names

_DECORATION = re.compile(r"\\(?:math[a-z]+|boldsymbol|bm)|[\\{}_ ]")


def evaluate(latex: str, given: str, values: Mapping[str, Any]) -> Any:
    r"""`values` are keyed by plain names: `mu0` for `\boldsymbol{\mu}_0`, `lam` for `\lambda`."""
    side = _read(latex, given, running_catalogue())
    scope, formula = side.scope, side.tree
    names = (*scope.definitions, *scope.variables, *sorted(free_names(formula)))
    symbols = {plain_name(name): name for name in names}
    numbers = {}
    for key, value in values.items():
        if plain_name(key) not in symbols:
            raise ValueError(f"there is no symbol {key}; there are {', '.join(sorted(symbols))}")
        numbers[symbols[plain_name(key)]] = _rows(key, value)
    result = np.squeeze(value_at(formula, scope, numbers))
    return float(result) if result.ndim == 0 else result


@lru_cache(maxsize=256)
def _read(latex: str, given: str, catalogue: Catalogue) -> Side:
    """A figure or a filter evaluates one formula many times."""
    return read_side(latex, scope_of(given, catalogue))


def _rows(key: str, value: Any) -> Any:
    """A vector is a column."""
    with suppress(TypeError, ValueError):
        array = np.asarray(value, dtype=float)
        if array.ndim <= 2 and array.size and np.isfinite(array).all():
            return array[(..., *[None] * (2 - array.ndim))].tolist()
    raise ValueError(f"{key} must be a finite number, vector or matrix, not {value!r}")


def plain_name(name: str) -> str:
    return _DECORATION.sub("", name).replace("lambda", "lam")
