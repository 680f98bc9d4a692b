"""Draws values that meet the declarations."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from mutation.declared import Declared
from mutation.oracle import calculus, families, probability  # noqa: F401 (they add their rules)
from mutation.oracle.arrays import ExcludedError, integer, number
from mutation.oracle.scope import Scope, UnknownNameError
from mutation.tree import Node, UnsupportedError

_MARGIN = 0.15  # nearer to an open edge, integrals converge too slowly to be taken
_TRIES = 60


def draw_point(declared: Declared, rng: np.random.Generator, largest: int = 3) -> Scope:
    """Sizes start at two: with one row, every order and transpose is the same."""
    sizes = sorted({name for size in declared.sizes for name in size.names()})
    others = [name for name in declared.sets if name not in (*sizes, *declared.definitions)]
    for _ in range(_TRIES):
        scope = Scope(declared)
        for name in [*sizes, *others]:
            for attempt in range(_TRIES):
                if name in sizes:
                    value = number(rng.integers(2, largest + 1 + attempt // 20))
                else:
                    value = _member(scope, name, rng, reach=2.5 + attempt / 6)
                if is_allowed(trial := scope.bind(name, value)):
                    scope = trial
                    break
            else:
                break
        else:
            return redraw(scope, declared.laws, rng)
    raise UnsupportedError("no point meets the declarations")


def redraw(scope: Scope, names: Collection[str], rng: np.random.Generator) -> Scope:
    declared = scope.declared
    for _ in range(_TRIES * 10):
        trial = scope
        for name in names:
            if law := declared.laws.get(name):
                value = families.in_support(rng, law.family, *map(trial, law.parameters))
            elif name in declared.blocks:
                value = rng.uniform(-1.5, 1.5, trial.look_up(name).shape)
            else:
                value = _member(trial, name, rng)
            trial = trial.bind(name, value)
        if is_allowed(trial):
            return trial
    raise ExcludedError


def is_allowed(scope: Scope) -> bool:
    return all(_meets(scope, condition) for condition in scope.declared.conditions)


def _meets(scope: Scope, condition: Node) -> bool:
    """A comparison with a symbol that has no value yet is left until it has one."""
    for sign, pair in zip(condition.text.split(), pairwise(condition.parts), strict=True):
        try:
            gap = np.abs(scope(pair[0]) - scope(pair[1])).min()
        except UnknownNameError:
            continue
        if 0 < gap < _MARGIN or not scope(Node("relation", pair, sign)).all():
            return False
    return True


def _member(scope: Scope, name: str, rng: np.random.Generator, reach: float = 2.5) -> np.ndarray:
    if name not in scope.declared.sets:
        raise UnknownNameError(f"{name} is not declared")
    region, sizes = scope.declared.sets[name]
    rows, columns = [*(integer(scope(size)) for size in sizes), 1, 1][:2]
    match region:
        case "R" if not sizes:  # now and then a whole number, to reach the closed edges
            return number(rng.integers(3) if rng.random() < 0.08 else rng.uniform(-reach, reach))
        case "R":
            return rng.uniform(-1.2, 1.2, (rows, columns))
        case "R>0":
            return rng.uniform(0.3, 3, (rows, columns))
        case "N" | "Z":
            return rng.integers(0 if region == "N" else -5, 6, (rows, columns)).astype(float)
        case "Delta":
            return rng.dirichlet(np.full(rows, 3))[:, None]
        case "S++":
            return families.definite_matrix(rng, rows)
        case "S":
            return families.definite_matrix(rng, rows) - 1.2 * np.eye(rows)
        case "O":
            return families.orthogonal_matrix(rng, rows)
    raise UnsupportedError(f"the set {region}")
