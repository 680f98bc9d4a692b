"""Writes a tree out in the core that both engines evaluate, and works out its shape."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from lecturekit.checker.meaning import arrays, families, laws
from lecturekit.checker.meaning.array_functions import entry_of, function_of
from lecturekit.checker.meaning.arrays import Shaped
from lecturekit.checker.meaning.core import Directional, Gradient
from lecturekit.checker.meaning.joint import instance
from lecturekit.checker.meaning.shapes import (
    SCALAR,
    NoMeaningError,
    Shape,
    ShapeError,
    Sizes,
    as_shape,
)
from lecturekit.notation import tree as t
from lecturekit.notation.scope import Law, Scope
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names, rebuild, substitute

MAX_NODES = 50_000
MAX_DEPTH = 500


class Expander:
    """With `simulate`, an expectation becomes an average over draws instead of an integral."""

    def __init__(self, scope: Scope, simulate: bool = False) -> None:
        self.scope = scope
        self.simulate = simulate
        self.sizes = Sizes()
        self.bound: dict[str, Shape] = {}
        self.open_laws: list[Law] = []
        self.vague = ""  # why a part has a shape, but no one value
        self.nodes = 0
        self.depth = 0
        self.instances: dict[Hashable, tuple[families.Instance, int]] = {}  # with their nodes

    def knows(self, name: str) -> bool:
        return name in self.bound or self.scope.knows(name)

    def link(self, left: Node, right: Node) -> tuple[Node, Node, Shape]:
        try:
            (first, second), shape = arrays.alike(self, [left, right], "equate {} with {}")
        except ShapeError as error:
            if self.vague and not str(error).startswith("equate"):
                raise NoMeaningError(self.vague) from None  # the author may mean entry by entry
            raise
        rows, columns = (self.finish(size) for size in shape)
        return self.finish(first), self.finish(second), (rows, columns)

    def whole(self, node: Node) -> Node:
        return self.finish(self.expand(node)[0])

    def finish(self, node: Node) -> Node:
        if self.vague:
            raise NoMeaningError(self.vague)
        node = self.sizes.resolve(node)
        if any(name.startswith("?") for name in free_names(node)):
            raise NoMeaningError(r"give the size of the matrix, as in $\mathbf{I}_n$")
        return node

    def scalar(self, node: Node) -> Node:
        expanded, shape = self.expand(node)
        self.sizes.require_same(shape, SCALAR, "use {} as a number")
        return expanded

    @contextmanager
    def binding(self, shapes: Mapping[str, Shape]) -> Iterator[None]:
        outer = self.bound
        self.bound = outer | dict(shapes)
        try:
            yield
        finally:
            self.bound = outer

    def count(self, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes > MAX_NODES:
            raise NoMeaningError(
                f"with its definitions written out it has over {MAX_NODES:,} parts"
            )

    def expand(self, node: Node) -> Shaped:
        self.count(1)
        if self.depth >= MAX_DEPTH:
            raise NoMeaningError("with its definitions written out, it nests too deeply")
        self.depth += 1
        try:
            return self._expanded(node)
        finally:
            self.depth -= 1

    def _expanded(self, node: Node) -> Shaped:
        match node:
            case t.Symbol():
                return self._symbol(node)
            case t.Number() | t.Constant():
                return node, SCALAR
            case t.Add() | t.Multiply() | t.Power():
                return arrays.expand(self, node)
            case t.Apply():
                return self._applied(node)
            case t.Negate(operand):
                expanded, shape = self.expand(operand)
                return t.Negate(expanded), shape
            case t.Divide(numerator, denominator):
                expanded, shape = self.expand(numerator)
                return t.Divide(
                    expanded, arrays.number_only(self, denominator, "a quotient")
                ), shape
            case t.Over():
                return self._over(node)
            case t.Binder():
                return self._binder(node)
            case t.Antiderivative(body, variable):
                return t.Antiderivative(self.scalar(body), variable), SCALAR
            case t.Derivative():
                return self._derivative(node)
            case t.Compare(relation, left, right) if relation in ("=", "!="):
                pair, _ = arrays.alike(self, [left, right], "equate {} with {}")
                return t.Compare(relation, *pair), SCALAR
            case t.Compare():
                return rebuild(
                    node, lambda side: arrays.number_only(self, side, "an order")
                ), SCALAR
            case t.Cases(cases):
                values, shape = arrays.alike(self, [c.value for c in cases], "choose {} or {}")
                tests = [tuple(map(self.scalar, case.conditions)) for case in cases]
                return t.Cases(tuple(map(t.Case, values, tests))), shape
            case t.Guarded():
                return rebuild(node, self.scalar), SCALAR
            case t.Call():
                return function_of(self, node)
            case t.Entry():
                return entry_of(self, node), SCALAR
            case t.DensityCall():
                return families.density(self, node), SCALAR
            case t.Moment():
                return laws.moment(self, node)
            case t.Probability():
                return laws.probability(self, node), SCALAR
        return arrays.expand(self, node)

    def declared_shape(self, name: str) -> Shape:
        if variable := self.scope.variables.get(name):
            return as_shape(tuple(self.scalar(size) for size in variable.shape))
        if law := self.scope.law_of(name):
            return instance(self, law).shapes[law.variables.index(name)]
        return SCALAR

    def _symbol(self, node: t.Symbol) -> Shaped:
        if node.name in self.bound:
            return node, self.bound[node.name]
        definition = self.scope.definitions.get(node.name)
        if definition is not None and not definition.parameters:
            return self.expand(definition.body)
        return node, self.declared_shape(node.name)

    def _applied(self, node: t.Apply) -> Shaped:
        definition = self.scope.definitions.get(node.name)
        if definition is None:
            raise NoMeaningError(f"nothing says what the function ${node.name}$ is")
        arguments = [self.expand(argument) for argument in node.arguments]
        with self.binding(dict(zip(definition.parameters, [s for _, s in arguments], strict=True))):
            body, shape = self.expand(definition.body)
        values = dict(zip(definition.parameters, [a for a, _ in arguments], strict=True))
        return substitute(body, values), shape

    def _binder(self, node: t.Binder) -> Shaped:
        name = node.variable.name
        if isinstance(node, t.At):
            value, variable_shape = self.expand(node.value)
            outside: Node = replace(node, value=value)
        else:
            outside, variable_shape = rebuild(node, self.scalar, but=("body",)), SCALAR
            if self.scope.is_array(name) and isinstance(node, t.Integral):
                raise NoMeaningError(rf"${name}$ is an array: integrate it over $\mathbb{{R}}^n$")
        with self.binding({name: variable_shape}):
            body, shape = self.expand(node.body)
        if isinstance(node, t.Product) and not self.sizes.is_scalar(shape):
            raise NoMeaningError(r"a $\prod$ of matrices depends on an order that is not printed")
        assert isinstance(outside, t.Binder)
        return replace(outside, body=body), shape

    def _over(self, node: t.Over) -> Shaped:
        name = node.variable.name
        definition = self.scope.definitions.get(name)
        if node.region == "unspecified":
            raise NoMeaningError(f"print the limits of ${name}$")
        if node.region in ("declared", "space") and definition is not None:
            parts = self.scope.stacked(name)
            if parts != [name]:
                body = node.body
                for part in reversed(parts):
                    body = t.Over(body, t.Symbol(part), "declared")
                return self.expand(body)
        region = laws.declared_region(self, node) if node.size is None else node
        with self.binding({name: laws.shape_over(self, region)}):
            body, shape = self.expand(node.body)
        outside = region if node.size is None else rebuild(region, self.scalar, but=("body",))
        assert isinstance(outside, t.Binder)
        return replace(outside, body=body), shape

    def _derivative(self, node: t.Derivative) -> Shaped:
        wrt = node.variable
        if (
            isinstance(wrt, t.Symbol)
            and wrt.name in self.scope.definitions
            and wrt.name not in self.bound
        ):
            return self.expand(t.At(node, wrt, wrt))  # the definition is put in afterwards
        body, shape = self.expand(node.body)
        variable, variable_shape = self.expand(node.variable)
        inner = (
            variable.base
            if isinstance(variable, t.Power) and variable.exponent == t.TWO
            else variable
        )
        inner = variable.matrix if isinstance(variable, t.Entry) else inner
        if not isinstance(inner, t.Symbol):
            raise NoMeaningError("a derivative must be taken in a declared variable")
        if isinstance(variable, t.Entry):
            sizes = self.expand(inner)[1]
            row, *column = (
                t.Filled("basis", n, t.ONE, i)
                for n, i in zip(sizes, variable.indices, strict=False)
            )
            direction = t.times(row, *(t.call("transpose", unit) for unit in column))
            return Directional(body, inner, direction), shape
        if self.sizes.is_scalar(variable_shape):
            return t.Derivative(body, variable), shape
        if self.sizes.is_scalar(shape):
            return Gradient(body, inner, *variable_shape), variable_shape
        if not (self.sizes.is_one(shape[1]) and self.sizes.is_one(variable_shape[1])):
            raise NoMeaningError(
                "this derivative has more than two axes: differentiate its entries"
            )
        jacobian = Gradient(body, inner, variable_shape[0], shape[0], second=True)
        if node.flipped:
            return t.call("transpose", jacobian), (variable_shape[0], shape[0])
        return jacobian, (shape[0], variable_shape[0])
