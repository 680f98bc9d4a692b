"""A point: the values of the symbols, and the value of a tree there."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import reduce

import numpy as np
from scipy import special

from mutation.declared import Declared
from mutation.oracle import arrays
from mutation.oracle.arrays import Unsized, Value, integer, number, scalar, shape
from mutation.oracle.grids import Grid
from mutation.tree import BOLD, Node, UnsupportedError

Rule = Callable[["Scope", Node], Value]
RULES: dict[str, Rule] = {}
COMPARISONS = {
    "=": np.isclose,
    "<": operator.lt,
    ">": operator.gt,
    r"\le": operator.le,
    r"\ge": operator.ge,
    r"\ne": operator.ne,
}
_ELEMENTARY = {
    "Gamma": lambda x: np.where(x == np.minimum(np.round(x), 0), np.inf, special.gamma(x)),
    "factorial": lambda x: _ELEMENTARY["Gamma"](x + 1),
    "psi": special.digamma,
    "ln": np.log,
    **{name: getattr(np, name) for name in ("exp", "sqrt", "sin", "cos", "arctan")},
}
_OF_ARRAYS = {
    "det": arrays.determinant,
    "tr": arrays.trace,
    "diag": lambda x: arrays.column(x) * np.eye(shape(x)[0]),
}
_CONSTANTS = {
    "e": number(np.e),
    r"\pi": number(np.pi),
    BOLD + "I": Unsized(number(1)),
    BOLD + "0": Unsized(number(0)),
}


class UnknownNameError(UnsupportedError):
    pass


@dataclass(frozen=True)
class Scope:
    """`axes` are the lengths of the grid axes of the integrals that it stands in."""

    declared: Declared
    values: dict[str, Value] = field(default_factory=dict)
    level: int = 0
    axes: tuple[int, ...] = ()

    def __call__(self, node: Node) -> Value:
        return RULES[node.kind](self, node)

    def grid(self) -> Grid:
        return Grid(self.level, self.axes)

    def on(self, grid: Grid) -> "Scope":
        return replace(self, axes=grid.axes + grid.outer)

    def bind(self, name: str, value: Value) -> "Scope":
        """Binding a block of a vector changes the vector."""
        if name in self.declared.blocks:
            whole, row, _ = self.declared.blocks[name]
            parts = np.split(self.look_up(whole), [self.cut(whole)], axis=-2)
            parts[row] = value
            name, value = whole, arrays.assemble([[part] for part in parts])
        return replace(self, values={**self.values, name: value})

    def cut(self, whole: str) -> int:
        """The size of a first block. An array with no declared size is cut as the others are."""
        sizes = self.declared.sets.get(whole, ("", ()))[1] or self.declared.sizes
        return integer(self(next(size for size in sizes if size.kind == "sum")[0]))

    def look_up(self, name: str) -> Value:
        if name in self.values:
            return self.values[name]
        if name in self.declared.definitions:
            return self(self.declared.definitions[name])
        if name in self.declared.blocks:
            whole, row, column = self.declared.blocks[name]
            value, cut = self.look_up(whole), [self.cut(whole)]
            return np.split(np.split(value, cut, axis=-2)[row], cut, axis=-1)[column]
        if name in _CONSTANTS and name not in self.declared.names:
            return _CONSTANTS[name]
        raise UnknownNameError(f"{name} is not declared")

    def apply(self, formula: str, arguments: list[Value]) -> Value:
        parameters, body = self.declared.formulas[formula]
        bound = {each.text: value for each, value in zip(parameters, arguments, strict=True)}
        return replace(self, values=self.values | bound)(body)

    def positions(self, subscript: Node) -> list[int]:
        inner = subscript[0] if subscript.kind == "group" else subscript
        if inner.kind == "number":
            return [int(digit) for digit in inner.text]
        return [
            integer(self(each)) for each in (inner.parts if inner.kind == "product" else [inner])
        ]


def rule(function: Rule) -> Rule:
    """The function `_quotient` evaluates the nodes of kind "quotient"."""
    RULES[function.__name__.strip("_")] = function
    return function


@rule
def _number(scope: Scope, node: Node) -> Value:
    return number(float(node.text))


@rule
def _name(scope: Scope, node: Node) -> Value:
    try:
        return scope.look_up(node.text)
    except UnknownNameError:
        if not node.parts or node.text in scope.declared.names:
            raise
    positions = scope.positions(node[0])
    if node.stem + "_" in scope.declared.formulas:
        return scope.apply(node.stem + "_", [number(positions[0])])
    if node.stem == r"\delta":
        return number(positions[0] == positions[1])
    if node.stem == BOLD + "I":
        return np.eye(positions[0])
    if node.stem == BOLD + "e":  # as long as the first array that is declared
        basis = np.eye(integer(scope(scope.declared.sizes[0])))
        arrays.entry(basis, [1, *positions])
        return basis[:, [positions[0] - 1]]
    return arrays.entry(scope.look_up(BOLD + node.stem), positions)


@rule
def _entry(scope: Scope, node: Node) -> Value:
    return arrays.entry(scope(node[0]), scope.positions(node[1]))


@rule
def _group(scope: Scope, node: Node) -> Value:
    return scope(node[0])


@rule
def _signed(scope: Scope, node: Node) -> Value:
    return arrays.times(number(-1 if node.text == "-" else 1), scope(node[0]))


@rule
def _sum(scope: Scope, node: Node) -> Value:
    terms = arrays.alike(*map(scope, node.parts))
    return sum(terms) if scope.axes else arrays.cancelled(sum(terms), sum(map(np.abs, terms)))


@rule
def _product(scope: Scope, node: Node) -> Value:
    return arrays.product([scope(factor) for factor in node.parts])


@rule
def _quotient(scope: Scope, node: Node) -> Value:
    return arrays.times(scope(node[0]), arrays.inverse(scalar(scope(node[1]))))


@rule
def _power(scope: Scope, node: Node) -> Value:
    return arrays.power(scope(node[0]), scalar(scope(node[1])))


@rule
def _transpose(scope: Scope, node: Node) -> Value:
    return arrays.transpose(scope(node[0]))


@rule
def _bars(scope: Scope, node: Node) -> Value:
    value = scope(node[0])
    is_number = shape(value) == (1, 1) and node[0].kind != "matrix"
    return np.abs(value) if is_number else arrays.determinant(value)


@rule
def _norm(scope: Scope, node: Node) -> Value:
    return np.linalg.norm(scope(node[0]), axis=(-2, -1), keepdims=True)


@rule
def _matrix(scope: Scope, node: Node) -> Value:
    return arrays.assemble([[scope(cell) for cell in row.parts] for row in node.parts])


@rule
def _function(scope: Scope, node: Node) -> Value:
    if node.text in _OF_ARRAYS:
        return _OF_ARRAYS[node.text](scope(node[0]))
    return _ELEMENTARY[node.text](scalar(scope(node[0])))


@rule
def _choose(scope: Scope, node: Node) -> Value:
    total, counts = scalar(scope(node[0])), arrays.assemble([[scope(p)] for p in node[1].parts])
    if shape(counts) == (1, 1):
        return special.binom(total, counts)
    orders = special.gamma(total + 1) * special.rgamma(counts + 1).prod(-2, keepdims=True)
    return orders * (counts.sum(-2, keepdims=True) == total)


@rule
def _relation(scope: Scope, node: Node) -> Value:
    sides = [scope(side) for side in node.parts]
    holds = [COMPARISONS[sign](*sides[k : k + 2]) for k, sign in enumerate(node.text.split())]
    return reduce(operator.and_, holds).astype(float)
