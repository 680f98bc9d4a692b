"""The value of a tree, in any arithmetic and for a whole batch at once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from lecturekit.distributions.arithmetic import Arithmetic, Array
from lecturekit.distributions.logarithm import through_gamma
from lecturekit.notation import tree
from lecturekit.notation.printer import latex
from lecturekit.notation.tree import HALF, ONE, TWO, Call, Negate, Node, Power, Symbol

_MINUS_ONE = (Negate(ONE), tree.number(-1))


@dataclass(frozen=True)
class Point:
    r"""Values for the symbols. A parameter such as `\sigma^2` is held as that square."""

    values: Mapping[Node, Array]
    arithmetic: Arithmetic

    def with_values(self, values: Mapping[Node, Array]) -> "Point":
        return Point({**self.values, **values}, self.arithmetic)

    def value(self, node: Node) -> Array:
        match node:
            case Symbol() | Power(Symbol(), _) if node in self.values:
                return self.values[node]
            case Symbol() if Power(node, TWO) in self.values:
                return self.value(Power(Power(node, TWO), HALF))
            case tree.Number(value):
                return np.asarray(self.scalar(value.numerator) / self.scalar(value.denominator))
            case tree.Constant(name):
                return self.scalar(self.arithmetic.constant(name))
            case tree.Filled("ones"):
                return self.scalar(1)
            case tree.Add(terms):
                return reduce(np.add, map(self.value, terms))
            case Negate(operand):
                return -self.value(operand)
            case tree.Multiply(factors):
                return reduce(_multiply, map(self.value, factors))
            case tree.Divide(numerator, denominator):
                return np.asarray(self.value(numerator) / self.value(denominator))
            case Power(base, exponent):
                return self._power(base, exponent)
            case tree.Entry(matrix, indices):
                return self._entry(matrix, *indices)
            case tree.Sum() | tree.Product():
                return self._ranged(node)
            case Call():
                return self._call(node)
            case Symbol():
                raise ValueError(f"{latex(node)} is neither a variable nor a parameter")
        raise NotImplementedError(f"a family's formulas cannot hold {latex(node)}")

    def holds(self, requirements: Iterable[tree.Compare]) -> Array:
        """Whether every requirement holds for every entry."""
        functions = self.arithmetic.functions
        truths = [np.array([[True]])]
        for compare in requirements:
            is_property = compare.relation in ("real", "integer", "definite")
            sides = (compare.left,) if is_property else (compare.left, compare.right)
            truths.append(functions["all"](functions[compare.relation](*map(self.value, sides))))
        return functions["all"](np.concatenate(np.broadcast_arrays(*truths), axis=-1))

    def scalar(self, number: object) -> Array:
        return self.arithmetic.convert([[number]])

    def over(self, index: Symbol, lower: Node, upper: Node) -> "Point":
        """The same point, with `index` running along a new first axis."""
        first, last = (int(float(self.value(limit).item())) for limit in (lower, upper))
        axes = max(value.ndim for value in self.values.values())
        indices = np.arange(first, last + 1).reshape(-1, *[1] * axes)
        return self.with_values({index: self.arithmetic.convert(indices)})

    def _ranged(self, node: tree.Ranged) -> Array:
        inside = self.over(node.variable, node.lower, node.upper)
        terms, _ = np.broadcast_arrays(inside.value(node.body), inside.values[node.variable])
        return np.asarray(terms.sum(axis=0) if isinstance(node, tree.Sum) else terms.prod(axis=0))

    def _power(self, base: Node, exponent: Node) -> Array:
        # A precision passed as an inverse covariance is used as it is, not inverted twice.
        if exponent in _MINUS_ONE and isinstance(base, Power) and base.exponent in _MINUS_ONE:
            return self.value(base.base)
        value = self.value(base)
        if _is_scalar(value):
            return np.asarray(value ** self.value(exponent))
        if exponent not in _MINUS_ONE:
            raise NotImplementedError("the only power of a matrix in a family is its inverse")
        return self.arithmetic.inverse(value)

    def _entry(self, matrix: Node, row: Node, column: Node = ONE) -> Array:
        value = self.value(matrix)
        for axis, index in ((-2, row), (-1, column)):
            positions = self.value(index).astype(float).astype(int) - 1
            axes = max(value.ndim, positions.ndim)
            value, positions = (a[(None,) * (axes - a.ndim)] for a in (value, positions))
            value = np.take_along_axis(value, positions, axis)
        return value

    def _call(self, node: Call) -> Array:
        if rewritten := through_gamma(node):
            return self.value(rewritten)
        functions = self.arithmetic.functions
        match node.function, [self.value(argument) for argument in node.arguments]:
            case "transpose", [matrix]:
                return matrix.mT
            case "trace", [matrix]:
                return np.asarray(np.linalg.trace(matrix[..., None, None, :, :]))
            case "diag", [column]:
                return np.asarray(column * np.identity(column.shape[-2], dtype=int))
            case "bars", [number] if _is_scalar(number):
                return functions["abs"](number)
            case "weighted_log_det", [weight, number] if _is_scalar(number):
                return functions["weighted_log"](weight, number)
            case "weighted_log_det", [weight, matrix]:
                return np.asarray(weight * functions["log_det"](matrix))
            case name, arguments if name in functions:
                return functions[name](*arguments)
        raise NotImplementedError(f"a family's formulas cannot hold the function {node.function}")


def _is_scalar(value: Array) -> bool:
    return value.shape[-2:] == (1, 1)


def _multiply(left: Array, right: Array) -> Array:
    return np.asarray(left * right if _is_scalar(left) or _is_scalar(right) else left @ right)
