"""Integrals over a space, a simplex or the positive definite matrices, and sums over counts."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, reduce
from math import comb
from typing import TYPE_CHECKING

from flint import fmpq

from lecturekit.checker.numeric import matrices, scalars, structure, weighted
from lecturekit.checker.numeric.integrals import termwise
from lecturekit.checker.numeric.interpolation import OtherWeightError, lattice
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.outcomes import UnsettledError
from lecturekit.notation import tree as t
from lecturekit.notation.tree import ONE, ZERO, Node, Symbol

if TYPE_CHECKING:
    from lecturekit.checker.numeric.compiler import Compiler, Function, Point

MAX_COUNT_VECTORS = 3000


class TooManyDimensionsError(UnsettledError):
    """A smaller size may still be within reach."""


def over(compiler: "Compiler", node: t.Over) -> "Function":
    if node.total is not None:
        return _counts(compiler, node, node.total)

    def of(body: Node) -> "Function":
        return _one_term(compiler, replace(node, body=body))

    parts = [of(term) for term in structure.terms(node.body, node.variable.name)]
    return termwise(parts, cache(lambda: of(node.body)))


def _counts(compiler: "Compiler", node: t.Over, total: Node) -> "Function":
    body = compiler.of_dummy(node.body, node.variable.name)
    size_at, total_at = compiler.compile(node.size or ONE), compiler.compile(total)

    def value(point: "Point") -> Value:
        size, whole = matrices.size(size_at(point)), scalars.whole(total_at(point))
        if whole is None or whole < 0:
            return fmpq(0)
        if comb(whole + size - 1, size - 1) > MAX_COUNT_VECTORS:
            raise TooManyDimensionsError("there are too many vectors of counts")
        vectors = ((*rest, whole - sum(rest)) for rest in lattice(size - 1, whole))
        columns = (matrices.build(size, 1, [fmpq(count) for count in v]) for v in vectors)
        return reduce(matrices.add, (body(point, column) for column in columns))

    return value


def _one_term(compiler: "Compiler", node: t.Over) -> "Function":
    name = node.variable.name
    gaussian = weighted.gaussian(compiler, node)
    size_at = compiler.compile(node.size or ONE)
    split = weighted.split_weight(node.body, name) if node.region != "space" else None
    rule = weighted.dirichlet if node.region == "simplex" else weighted.wishart
    weight, polynomial = (compiler.of_dummy(part, name) for part in (split or (ONE, ONE))[:2])
    iterated = cache(lambda size: compiler.compile(_iterated(node, size)))

    def value(point: "Point") -> Value:
        size = matrices.size(size_at(point))
        with suppress(OtherWeightError):
            if gaussian is not None:
                return gaussian(point)
            if split is not None and (size > 1 or node.region == "definite"):
                return rule(partial(weight, point), partial(polynomial, point), split[2], size)
        return iterated(size)(point)

    return value


def _iterated(node: t.Over, size: int) -> Node:
    """The same integral as at most two over intervals."""
    count = {"space": size, "simplex": size - 1, "definite": size * (size + 1) // 2}[node.region]
    if count > 2:
        raise TooManyDimensionsError("no rule reaches an integral in so many dimensions")
    dummies = [Symbol(f"{node.variable.name}#{i}") for i in range(count)]
    cells: list[Node] = list(dummies)
    slope: list[Node] = []
    if node.region == "simplex":
        left = [t.times(*(t.minus(ONE, u) for u in dummies[:i])) for i in range(size)]
        cells = [*map(t.times, left, dummies), left[-1]]
        slope = left[:-1]
    body = t.times(*slope, t.At(node.body, node.variable, t.Matrix(tuple((c,) for c in cells))))
    lower = t.MINUS_INFINITY if node.region == "space" else ZERO
    for dummy in reversed(dummies):
        body = t.Integral(body, dummy, lower, ONE if node.region == "simplex" else t.INFINITY)
    return body
