"""Derivatives of trees, by the rules of calculus."""

from collections.abc import Callable
from dataclasses import replace

from lecturekit.checker.meaning.core import Directional, Gradient, Provided
from lecturekit.notation import tree as t
from lecturekit.notation.tree import (
    HALF,
    ONE,
    TWO,
    ZERO,
    Divide,
    MatrixPower,
    Negate,
    Node,
    Power,
    call,
    times,
)
from lecturekit.notation.walking import free_names, fresh_symbol, substitute, walk


class NotDifferentiableError(Exception):
    pass


def _square(u: Node) -> Node:
    return Power(u, TWO)


def _over_root(u: Node) -> Node:
    return Divide(ONE, Power(u, HALF))


def _bell(u: Node) -> Node:
    return times(TWO, _over_root(t.PI), call("exp", Negate(_square(u))))


_SLOPES: dict[str, Callable[[Node], Node]] = {
    "exp": lambda u: call("exp", u),
    "log": lambda u: Divide(ONE, u),
    "sin": lambda u: call("cos", u),
    "cos": lambda u: Negate(call("sin", u)),
    "tan": lambda u: _square(call("sec", u)),
    "cot": lambda u: Negate(_square(call("csc", u))),
    "sec": lambda u: times(call("sec", u), call("tan", u)),
    "csc": lambda u: Negate(times(call("csc", u), call("cot", u))),
    "sinh": lambda u: call("cosh", u),
    "cosh": lambda u: call("sinh", u),
    "tanh": lambda u: _square(call("sech", u)),
    "coth": lambda u: Negate(_square(call("csch", u))),
    "sech": lambda u: Negate(times(call("sech", u), call("tanh", u))),
    "csch": lambda u: Negate(times(call("csch", u), call("coth", u))),
    "arcsin": lambda u: _over_root(t.minus(ONE, _square(u))),
    "arccos": lambda u: Negate(_over_root(t.minus(ONE, _square(u)))),
    "arctan": lambda u: Divide(ONE, t.plus(ONE, _square(u))),
    "arcsinh": lambda u: _over_root(t.plus(_square(u), ONE)),
    "arccosh": lambda u: _over_root(t.minus(_square(u), ONE)),
    "arctanh": lambda u: Divide(ONE, t.minus(ONE, _square(u))),
    "erf": _bell,
    "erfc": lambda u: Negate(_bell(u)),
    "abs": lambda u: Divide(u, call("abs", u)),
    "gamma": lambda u: times(call("gamma", u), call("digamma", u)),
    "factorial": lambda u: times(call("factorial", u), call("digamma", t.plus(u, ONE))),
    "digamma": lambda u: call("trigamma", u),
}


def derivative(node: t.Derivative) -> Node:
    """The derivative in a scalar or a square."""
    match node.variable:
        case t.Symbol(name):
            return along(node.body, name, ONE)
        case Power(base):
            return Divide(derivative(t.Derivative(node.body, base)), times(TWO, base))
    raise TypeError("a derivative in an entry is written out as a `Directional`")


def along(node: Node, name: str, direction: Node) -> Node:
    """How `node` changes as the symbol `name` moves in `direction`."""
    found = _Rules(name, direction).of(node)
    return times(ZERO, node) if found is None else found


class _Rules:
    """None stands for a derivative that is zero, of whatever shape."""

    def __init__(self, name: str, direction: Node) -> None:
        self.name, self.direction = name, direction

    def _or_zero(self, node: Node) -> Node:
        return self.of(node) or times(ZERO, node)

    def of(self, node: Node) -> Node | None:
        if self.name not in free_names(node):
            return None
        match node:
            case t.Symbol():
                return self.direction
            case t.Add(terms):
                return _sum([self.of(term) for term in terms])
            case Negate(operand):
                return Negate(self._or_zero(operand))
            case t.Multiply(factors):
                slopes = [(i, self.of(factor)) for i, factor in enumerate(factors)]
                return _sum([d and times(*factors[:i], d, *factors[i + 1 :]) for i, d in slopes])
            case Divide(top, bottom):
                above, below = self.of(top), self.of(bottom)
                falling = below and Negate(Divide(times(below, top), _square(bottom)))
                return _sum([above and Divide(above, bottom), falling])
            case Power():
                return self._power(node)
            case t.Call():
                return self._call(node)
            case t.Entry(matrix, indices) if self.name not in free_names(t.Add(indices)):
                return t.Entry(self._or_zero(matrix), indices)
            case t.Block():
                return replace(node, matrix=self._or_zero(node.matrix))
            case t.Matrix(rows):
                return t.Matrix(tuple(tuple(map(self._or_zero, row)) for row in rows))
            case t.Guarded() | Provided():
                return replace(node, body=self._or_zero(node.body))
            case t.Cases(cases):
                return t.Cases(tuple(replace(c, value=self._or_zero(c.value)) for c in cases))
            case t.Antiderivative(body, variable) if variable.name == self.name:
                return times(self.direction, body)
            case t.Derivative():
                return self.of(derivative(node))
            case Directional():
                return self.of(along(node.body, node.wrt.name, node.direction))
            case MatrixPower():
                return self._matrix_power(node)
            case Gradient():
                return replace(node, body=self._or_zero(node.body))
            case t.Binder():
                return self._binder(node)
        raise NotDifferentiableError(f"no rule differentiates a {type(node).__name__.lower()}")

    def _matrix_power(self, node: MatrixPower) -> Node | None:
        base, exponent = node.base, node.exponent
        if exponent == Negate(ONE):
            return Negate(times(node, self._or_zero(base), node))
        if isinstance(exponent, t.Number) and exponent.value in range(1, 9):
            return self.of(times(*[base] * int(exponent.value)))
        raise NotDifferentiableError("no rule differentiates this power of a matrix")

    def _power(self, node: Power) -> Node | None:
        base, exponent = node.base, node.exponent
        slope, growth = self.of(base), self.of(exponent)
        lowered = slope and times(exponent, Power(base, t.minus(exponent, ONE)), slope)
        return _sum([lowered, growth and times(node, call("log", base), growth)])

    def _call(self, node: t.Call) -> Node | None:
        function, (first, *rest) = node.function, node.arguments
        if function in ("transpose", "trace", "diag"):
            return call(function, self._or_zero(first))
        if function == "det":
            return times(
                node, call("trace", times(MatrixPower(first, Negate(ONE)), self._or_zero(first)))
            )
        if function == "beta":
            top = times(call("gamma", first), call("gamma", rest[0]))
            return self.of(Divide(top, call("gamma", t.plus(first, rest[0]))))
        if function == "root":
            return Divide(times(node, self._or_zero(first)), times(rest[0], first))
        if function in ("min", "max") and len(rest) == 1:
            gap = call("abs", t.minus(first, rest[0]))
            both = t.plus(first, rest[0], gap if function == "max" else Negate(gap))
            return self.of(Divide(both, TWO))
        if function not in _SLOPES:
            raise NotDifferentiableError(f"no rule differentiates {function}")
        return times(_SLOPES[function](first), self._or_zero(first))

    def _binder(self, node: t.Binder) -> Node | None:
        clashes = free_names(self.direction) | {self.name}
        if node.variable.name in clashes:
            dummy = fresh_symbol(node.variable.name, clashes | free_names(node.body))
            node = replace(
                node, body=substitute(node.body, {node.variable.name: dummy}), variable=dummy
            )
        slope = self.of(node.body)
        inside = slope and replace(node, body=slope)
        if isinstance(node, t.At | t.Bracket):
            return self._evaluated(node, inside)
        if isinstance(node, t.Integral | t.Over) and self._has_moving_jump(node.body):
            raise NotDifferentiableError("the integrand jumps at a place that moves")
        if isinstance(node, t.Integral):
            return _sum(
                [
                    inside,
                    self._moved(node, node.upper, node.body),
                    _negated(self._moved(node, node.lower, node.body)),
                ]
            )
        if self.name in free_names(replace(node, body=ZERO)) or isinstance(node, t.Limit):
            raise NotDifferentiableError("the variable stands in a limit")
        if isinstance(node, t.Product) and slope is not None:
            return times(
                node, t.Sum(Divide(slope, node.body), node.variable, node.lower, node.upper)
            )
        return inside

    def _evaluated(self, node: t.At | t.Bracket, inside: Node | None) -> Node | None:
        slope = t.Derivative(node.body, node.variable)
        if isinstance(node, t.At):
            return _sum([inside, self._moved(node, node.value, slope)])
        upper, lower = (self._moved(node, end, slope) for end in (node.upper, node.lower))
        return _sum([inside, upper, _negated(lower)])

    def _moved(self, node: t.Binder, end: Node, rate: Node) -> Node | None:
        speed = self.of(end)
        return speed and times(speed, t.At(rate, node.variable, end))

    def _has_moving_jump(self, body: Node) -> bool:
        tests = (c for part in walk(body) if isinstance(part, t.Case) for c in part.conditions)
        quotients = (part for part in walk(body) if isinstance(part, Divide))
        signs = (q for q in quotients if q.denominator == call("abs", q.numerator))
        return any(self.name in free_names(jump) for jump in (*tests, *signs))


def _negated(node: Node | None) -> Node | None:
    return node and Negate(node)


def _sum(terms: list[Node | None]) -> Node | None:
    kept = [term for term in terms if term is not None]
    return t.plus(*kept) if kept else None
