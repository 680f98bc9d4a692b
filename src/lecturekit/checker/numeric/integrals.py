"""Integrals over an interval: cut where the integrand is not smooth, then summed piece by piece."""

from collections.abc import Callable
from functools import cache, partial, reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from flint import arb, fmpq

from lecturekit.checker.meaning.core import Provided
from lecturekit.checker.numeric import matrices, structure, weighted
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.outcomes import (
    ROUGH,
    DivergesError,
    NoValueError,
    OverBudgetError,
    Run,
    UnsettledError,
)
from lecturekit.checker.numeric.quadrature import integrate
from lecturekit.checker.numeric.scalars import Scalar, ball, sign_or_zero
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node

if TYPE_CHECKING:
    from lecturekit.checker.numeric.compiler import Compiler, Function, Point

End = Scalar | float  # a float is an infinity
_SCAN = 48
_WITNESS_WORK = 200_000


def end_of(compiler: "Compiler", node: Node) -> Callable[["Point"], End]:
    if node in (t.INFINITY, t.MINUS_INFINITY):
        return lambda point: float("inf" if node == t.INFINITY else "-inf")
    finite = compiler.compile(node)

    def value(point: "Point") -> End:
        try:
            found: Scalar = finite(point)
        except DivergesError:
            raise UnsettledError("a limit does arithmetic with infinity") from None
        return found

    return value


def _order(first: End, second: End) -> int:
    if isinstance(first, float) or isinstance(second, float):
        left, right = (end if isinstance(end, float) else 0.0 for end in (first, second))
        return (right > left) - (right < left)
    return sign_or_zero(second - first)


def termwise(parts: list["Function"], whole: Callable[[], "Function"]) -> "Function":
    """Adds the parts. If more than one has no value, they may cancel: then take the whole."""
    if len(parts) == 1:
        return parts[0]

    def total(point: "Point") -> Value:
        values, failures = [], []
        for part in parts:
            try:
                values.append(part(point))
            except NoValueError as error:
                failures.append(error)
        if len(failures) == 1 and isinstance(failures[0], DivergesError):
            raise failures[0]
        return whole()(point) if failures else reduce(matrices.add, values)

    return total


def integral(compiler: "Compiler", node: t.Integral) -> "Function":
    def of(body: Node) -> "Function":
        return _one_term(compiler, t.Integral(body, node.variable, node.lower, node.upper))

    parts = [of(term) for term in structure.terms(node.body, node.variable.name)]
    return termwise(parts, cache(lambda: of(node.body)))


def provided(compiler: "Compiler", node: Provided) -> "Function":
    """Unless a witness is seen to converge, the value may refute a claim but not confirm one."""
    body, run = compiler.compile(node.body), compiler.run

    def value(point: "Point") -> Value:
        for witness in () if run.after_proof else node.witnesses:
            try:
                type(compiler)(Run(_WITNESS_WORK, ROUGH)).compile(witness)(point)
                break
            except DivergesError:
                if node.decisive and witness is node.witnesses[0]:
                    raise DivergesError(None) from None
            except (NoValueError, OverBudgetError):
                continue
        else:
            run.doubtful = True
        return body(point)

    return value


def _one_term(compiler: "Compiler", node: t.Integral) -> "Function":
    name, run = node.variable.name, compiler.run
    body = compiler.of_dummy(node.body, name)
    lower, upper = end_of(compiler, node.lower), end_of(compiler, node.upper)
    marks = landmarks(compiler, node.body, name)
    gaussian = weighted.gaussian(compiler, node)

    def value(point: "Point") -> Value:
        if gaussian is not None and not run.effort.second:
            return gaussian(point)
        start, stop = lower(point), upper(point)
        direction = _order(start, stop)
        if direction == 0:
            return fmpq(0)
        start, stop = (start, stop)[::direction]
        try:
            found = over_interval(partial(body, point), start, stop, marks(point, start, stop), run)
        except DivergesError as error:
            raise DivergesError(error.sign and error.sign * direction, error.source) from None
        return found if direction > 0 else -found

    return value


def over_interval(
    f: Callable[[arb], Value], start: End, stop: End, cuts: list[Scalar], run: Run
) -> Value:
    if not cuts and isinstance(start, float) and isinstance(stop, float):
        cuts = [fmpq(0)]
    ends = [None if isinstance(end, float) else ball(end) for end in (start, *cuts, stop)]
    known: dict[tuple[object, ...], Value] = {}
    shapes: list[tuple[int, int]] = []

    def entry(x: arb, index: int) -> Scalar:
        if not shapes or shapes[0] != (1, 1):
            key = x.mid().man_exp()
            if key not in known:
                known[key] = f(x)
            shapes[:] = [matrices.shape(known[key])]
            return matrices.entries(known[key])[index]
        found: Scalar = f(x)
        return found

    cells = [_pieces(partial(entry, index=0), ends, run)]
    rows, columns = shapes[0]
    cells += [_pieces(partial(entry, index=i), ends, run) for i in range(1, rows * columns)]
    return matrices.build(rows, columns, cells)


def _pieces(f: Callable[[arb], Scalar], ends: list[arb | None], run: Run) -> arb:
    total, infinities = arb(0), set()
    for lower, upper in pairwise(ends):
        try:
            total += integrate(f, lower, upper, run)
        except DivergesError as error:
            if error.source is not None:
                raise
            infinities.add(error.sign)
    if infinities:
        raise DivergesError(infinities.pop() if len(infinities) == 1 else 0)
    return total


def landmarks(
    compiler: "Compiler", body: Node, name: str
) -> Callable[["Point", End, End], list[Scalar]]:
    """Where `body` may have a kink, a pole or a narrow peak, in order and strictly inside."""
    finders = []
    for node in structure.critical(body, name):
        degree = structure.degree(node, frozenset([name]))
        crosses = isinstance(node, t.Add) or (isinstance(node, t.Call) and node.function != "exp")
        if degree in (1, 2) or (crosses and not structure.is_approximate(node)):
            finders.append((degree, compiler.of_dummy(node, name)))

    def find(point: "Point", start: End, stop: End) -> list[Scalar]:
        found: list[Scalar] = []
        for degree, function in finders:
            f = partial(function, point)
            try:
                places = _roots(f) if degree in (1, 2) else _crossings(f, start, stop)
                for place in places:
                    inside = _order(start, place) > 0 and _order(place, stop) > 0
                    if inside and all(_order(place, other) for other in found):
                        found.append(place)
            except NoValueError:
                continue
        return sorted(found, key=lambda place: ball(place).mid())

    return find


def _roots(f: Callable[[Scalar], Value]) -> list[Scalar]:
    """The roots and the vertex of a polynomial of degree at most two."""
    below, constant, above = (f(fmpq(x)) for x in (-1, 0, 1))
    if isinstance(constant, matrices.MATRICES):
        return []
    square, linear = (above + below) / 2 - constant, (above - below) / 2
    if sign_or_zero(square) == 0:
        return [-constant / linear] if sign_or_zero(linear) else []
    vertex = -linear / (2 * square)
    spread = vertex * vertex - constant / square
    if sign_or_zero(spread) <= 0:
        return [vertex]
    return [vertex - ball(spread).sqrt(), vertex, vertex + ball(spread).sqrt()]


def _crossings(f: Callable[[Scalar], Value], start: End, stop: End) -> list[Scalar]:
    grid: list[arb]
    odds = [arb((i - _SCAN / 2 + 0.3) / 3).exp() for i in range(_SCAN)]
    if isinstance(start, float):
        origin = arb(0) if isinstance(stop, float) else ball(stop)
        grid = [origin - u for u in reversed(odds)] + odds * isinstance(stop, float)
    elif isinstance(stop, float):
        grid = [start + u for u in odds]
    else:
        grid = [ball(start + (stop - start) * fmpq(2 * i + 1, 2 * _SCAN + 1)) for i in range(_SCAN)]
    values = [f(ball(x)) for x in grid]
    if isinstance(values[0], matrices.MATRICES):
        return []
    changes = [i for i in range(len(grid) - 1) if values[i] * values[i + 1] < 0]
    return [
        _bisected(f, ball(grid[i]), ball(grid[i + 1])) for i in changes[:12] * (len(changes) <= 12)
    ]


def _bisected(f: Callable[[Scalar], Value], low: arb, high: arb) -> arb:
    rising = f(high) > 0
    for _ in range(200):
        middle = ((low + high) / 2).mid()
        low, high = (low, middle) if (f(middle) > 0) == rising else (middle, high)
    return low.union(high)
