"""Where an integrand or a summand may have a kink, a pole or a narrow peak."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from flint import arb, fmpq

from lecturekit.checker.numeric import matrices, structure
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.outcomes import NoValueError
from lecturekit.checker.numeric.scalars import Scalar, ball, sign_or_zero
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node

if TYPE_CHECKING:
    from lecturekit.checker.numeric.compiler import Compiler, Point


End = Scalar | float  # a float is an infinity
_SCAN = 48


def order(first: End, second: End) -> int:
    if isinstance(first, float) or isinstance(second, float):
        left, right = (end if isinstance(end, float) else 0.0 for end in (first, second))
        return (right > left) - (right < left)
    return sign_or_zero(second - first)


def landmarks(
    compiler: "Compiler", body: Node, name: str
) -> Callable[["Point", End, End], list[Scalar]]:
    """Where `body` may have a kink, a pole or a narrow peak, in order and strictly inside."""

    @cache
    def finders() -> list[tuple[int | None, Callable[["Point", Scalar], Value]]]:
        found = []
        for node in structure.critical(body, name):
            degree = structure.degree(node, frozenset([name]))
            crosses = isinstance(node, t.Add) or getattr(node, "function", "exp") != "exp"
            if degree in (1, 2) or (crosses and not structure.is_approximate(node)):
                found.append((degree, compiler.of_dummy(node, name)))
        return found

    def find(point: "Point", start: End, stop: End) -> list[Scalar]:
        found: list[Scalar] = []
        for degree, function in finders():
            f = partial(function, point)
            try:
                places = roots(f) if degree in (1, 2) else crossings(f, start, stop)
                for place in places:
                    inside = order(start, place) > 0 and order(place, stop) > 0
                    if inside and all(order(place, other) for other in found):
                        found.append(place)
            except NoValueError:
                continue
        return sorted(found, key=lambda place: ball(place).mid())

    return find


def roots(f: Callable[[Scalar], Value]) -> list[Scalar]:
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


def crossings(f: Callable[[Scalar], Value], start: End, stop: End) -> list[Scalar]:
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
