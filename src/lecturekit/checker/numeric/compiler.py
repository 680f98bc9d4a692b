"""Turns a written-out tree into a function of a point."""

from collections.abc import Callable
from operator import add, itemgetter, mul

from flint import arb, ctx, fmpq

from lecturekit.checker.meaning.core import Directional, Draw, Gradient, Provided
from lecturekit.checker.numeric import (
    derivatives,
    integrals,
    limits,
    matrices,
    regions,
    scalars,
    series,
    simulation,
    structure,
)
from lecturekit.checker.numeric.matrices import MATRIX_TYPES, Value
from lecturekit.checker.numeric.outcomes import (
    DivergesError,
    NotRealError,
    Run,
    UndefinedError,
    UnsettledError,
)
from lecturekit.notation import tree as t
from lecturekit.notation.printer import latex
from lecturekit.notation.tree import MatrixPower, Node
from lecturekit.notation.walking import free_names

Point = dict[str, Value]
Function = Callable[[Point], Value]
_Operation = Callable[[Value, Value], Value]

# The nodes that need a method of their own.
METHODS: dict[type[Node], Callable[..., Function]] = {
    t.Integral: integrals.integral,
    t.Over: regions.over,
    t.Sum: series.summation,
    t.Product: series.product,
    t.Limit: limits.limit,
    t.Bracket: limits.bracket,
    t.Derivative: derivatives.derivative,
    Directional: derivatives.derivative,
    Gradient: derivatives.gradient,
    Draw: simulation.average,
    Provided: integrals.provided,
}
_FUNCTIONS: dict[str, Callable[..., Value]] = scalars.FUNCTIONS | matrices.FUNCTIONS


class Compiler:
    """`looping` is the innermost dummy: a part without it is worked out once, not at each step."""

    def __init__(self, run: Run, looping: str | None = None) -> None:
        self.run, self.looping = run, looping

    def of_dummy(self, node: Node, name: str) -> Callable[[Point, Value], Value]:
        """`node` as a function of one dummy. Each call is charged to the run."""
        run = self.run
        body: Function | None = None  # many are never needed, as a quicker method succeeds
        cost = 0

        def at(point: Point, value: Value) -> Value:
            nonlocal body, cost
            if body is None:
                body, cost = Compiler(run, name).compile(node), structure.cost(node, name)
            run.spend(cost)
            moved = point.copy()
            moved[name] = value
            return body(moved)

        return at

    def compile(self, node: Node) -> Function:
        if isinstance(node, t.Symbol):
            return itemgetter(node.name)
        if isinstance(node, t.Number):
            constant = fmpq(node.value.numerator, node.value.denominator)
            return lambda point: constant
        invariant = self.looping is not None and self.looping not in node.free_names
        key = node, None if invariant else self.looping, invariant
        if (found := self.run.compiled.get(key)) is None:
            found = Compiler(self.run).compile(node) if invariant else self._compile(node)
            found = self.run.compiled[key] = (
                _remembered(found, node, self.run) if invariant else found
            )
        return found

    def _compile(self, node: Node) -> Function:
        if method := METHODS.get(type(node)):
            return _naming_source(method(self, node), node)
        match node:
            case t.Constant(name):
                return lambda point: _constant(name)
            case t.Add(terms):
                return _folded(list(map(self.compile, terms)), add, matrices.add)
            case t.Multiply(factors):
                return _folded(list(map(self.compile, factors)), mul, matrices.multiply)
            case t.Negate(operand):
                inner = self.compile(operand)
                return lambda point: -inner(point)
            case t.Divide(top, bottom):
                return self._applied(_divide, top, bottom)
            case t.Power(base, t.TWO):
                inner = self.compile(base)
                return lambda point: scalars.whole_power(inner(point), 2)
            case t.Power(base, exponent):
                return self._applied(scalars.power, base, exponent)
            case MatrixPower(base, exponent):
                return self._applied(matrices.power, base, exponent)
            case t.Call(function, arguments):
                return self._applied(_FUNCTIONS[function], *arguments)
            case t.At(body, variable, value):
                at, where = self.of_dummy(body, variable.name), self.compile(value)
                return lambda point: at(point, where(point))
            case t.Compare() | t.ForAll():
                return self._condition(node)
            case t.Cases() | t.Guarded():
                return self._conditional(node)
        return self._array(node)

    def _applied(self, function: Callable[..., Value], *arguments: Node) -> Function:
        first, *rest = map(self.compile, arguments)
        if not rest:
            return lambda point: function(first(point))
        if len(rest) == 1:
            second = rest[0]
            return lambda point: function(first(point), second(point))
        return lambda point: function(first(point), *(other(point) for other in rest))

    def _condition(self, node: t.Compare | t.ForAll) -> Function:
        if isinstance(node, t.ForAll):
            at, upper = self.of_dummy(node.body, node.variable.name), self.compile(node.upper)
            return lambda p: all(at(p, fmpq(i + 1)) for i in range(matrices.size(upper(p))))
        if node.relation in ("integer", "definite"):
            test = scalars.is_whole if node.relation == "integer" else matrices.is_definite
            return self._applied(test, node.left)
        if t.INFINITY in (node.left, node.right) or t.MINUS_INFINITY in (node.left, node.right):
            holds = node.left == t.MINUS_INFINITY or node.right == t.INFINITY
            return lambda point: node.relation == "!=" or (holds and node.relation != "=")
        gap = self.compile(node.right if node.left == t.ZERO else t.minus(node.right, node.left))
        relation = node.relation
        if relation in ("=", "!="):
            return lambda p: (
                any(map(scalars.sign_or_zero, matrices.entries(gap(p)))) == (relation == "!=")
            )
        least = 1 if relation == "<" else 0
        return lambda point: scalars.sign_or_zero(gap(point)) >= least

    def _conditional(self, node: t.Cases | t.Guarded) -> Function:
        cases = node.cases if isinstance(node, t.Cases) else (t.Case(node.body, node.conditions),)
        branches = [(self.compile(c.value), [self.compile(x) for x in c.conditions]) for c in cases]

        def choose(point: Point) -> Value:
            for value, tests in branches:
                for test in tests:
                    if not test(point):
                        break
                else:
                    return value(point)
            if isinstance(node, t.Cases):
                raise UndefinedError("has no case for these values")
            failed = next(
                c for c, test in zip(node.conditions, tests, strict=True) if not test(point)
            )
            raise NotRealError(f"has no meaning, since {node.what} needs ${latex(failed)}$")

        return choose

    def _array(self, node: Node) -> Function:
        match node:
            case t.Entry(matrix, indices):
                return self._applied(matrices.entry, matrix, *indices)
            case t.Matrix(rows):
                cells = [[self.compile(cell) for cell in row] for row in rows]
                return lambda p: matrices.assemble([[cell(p) for cell in row] for row in cells])
            case t.Block(matrix, heights, widths, row, column):
                top, left = t.plus(*heights[:row]), t.plus(*widths[:column])
                return self._applied(_block, matrix, top, left, heights[row], widths[column])
            case t.Filled(kind, Node() as rows, Node() as columns, index):
                return self._applied(
                    lambda *sizes: _filled(kind, *sizes), rows, columns, index or t.ONE
                )
        what = type(node).__name__.lower()
        return lambda point: _raise(UnsettledError(f"an {what} has no one value"))


def _folded(parts: list[Function], of_numbers: _Operation, of_arrays: _Operation) -> Function:
    first, *rest = parts

    def fold(point: Point) -> Value:
        value = first(point)
        for part in rest:
            other = part(point)
            if type(other) in MATRIX_TYPES or type(value) in MATRIX_TYPES:
                value = of_arrays(value, other)
            else:
                value = of_numbers(value, other)
        return value

    return fold


def _raise(error: Exception) -> Value:
    raise error


def _constant(name: str) -> Value:
    if name == "infinity":
        raise DivergesError(1, t.INFINITY)
    if name == "nonexistent":
        raise DivergesError(0)
    return arb.pi() if name == "pi" else arb.const_e()


def _divide(top: Value, bottom: Value) -> Value:
    if type(top) in MATRIX_TYPES:
        return matrices.multiply(scalars.divide(fmpq(1), bottom), top)
    return scalars.divide(top, bottom)


def _block(value: Value, top: fmpq, left: fmpq, rows: fmpq, columns: fmpq) -> Value:
    cells = matrices.rows_of(value)
    height, width = matrices.size(rows), matrices.size(columns)
    return matrices.tabulate(height, width, lambda i, j: cells[int(top) + i][int(left) + j])


def _filled(kind: str, rows: fmpq, columns: fmpq, index: fmpq) -> Value:
    height, width = matrices.size(rows), matrices.size(columns)
    if kind == "basis":
        if scalars.whole(index) not in range(1, height + 1):
            raise matrices.OutOfRangeError("an index is outside its array")
        return matrices.tabulate(height, 1, lambda i, j: i + 1 == index)
    return matrices.tabulate(
        height, width, lambda i, j: kind == "ones" or (kind == "identity" and i == j)
    )


def _remembered(function: Function, node: Node, run: Run) -> Function:
    names = sorted(free_names(node))
    inputs = itemgetter(*names) if names else lambda point: None
    last_key: object = None
    last_value: Value = None

    def recall(point: Point) -> Value:
        nonlocal last_key, last_value
        key = inputs(point), ctx.prec, run.effort
        if key != last_key:
            last_key, last_value = key, function(point)
        return last_value

    return recall


def _naming_source(function: Function, node: Node) -> Function:
    def named(point: Point) -> Value:
        try:
            return function(point)
        except DivergesError as error:
            raise DivergesError(error.sign, error.source or node) from None

    return named
