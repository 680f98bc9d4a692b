"""Derivatives at a point: by the rules of calculus, or by differences as a second opinion."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from flint import arb, ctx, fmpq

from lecturekit.checker import differentiate
from lecturekit.checker.meaning.core import Directional, Gradient
from lecturekit.checker.numeric import matrices, structure
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.outcomes import (
    NotRealError,
    NoValueError,
    Run,
    UndefinedError,
    UnsettledError,
)
from lecturekit.checker.numeric.scalars import ball
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Symbol
from lecturekit.notation.walking import contains, free_names, fresh_symbol

if TYPE_CHECKING:
    from lecturekit.checker.numeric.compiler import Compiler, Function, Point


def derivative(compiler: "Compiler", node: t.Derivative | Directional) -> "Function":
    if isinstance(node, Directional):
        name, direction = node.wrt.name, node.direction
    else:
        name = min(free_names(node.variable))
        squared = isinstance(node.variable, t.Power)
        direction = t.Divide(t.HALF, Symbol(name)) if squared else t.ONE
    run, body = compiler.run, compiler.compile(node.body)
    heading = compiler.compile(direction)
    smooth = not (structure.is_approximate(node.body) or structure.is_differentiated(node.body))
    smooth &= not contains(node.body, t.Antiderivative)

    @cache
    def by_rules() -> "Function | None":
        try:
            return compiler.compile(differentiate.along(node.body, name, direction))
        except differentiate.NotDifferentiableError:
            return None

    def value(point: "Point") -> Value:
        def moved(step: fmpq) -> Value:
            shift = matrices.multiply(step, heading(point))
            return body(point | {name: matrices.add(point[name], shift)})

        rules = None if smooth and (run.after_proof or run.effort.second) else by_rules()
        if rules is None:
            if not smooth:
                raise UnsettledError("no rule takes this derivative")
            return _by_differences(moved, run)
        if not contains(node.body, t.Antiderivative):
            body(point)  # a function has no derivative where it has no value
        slope = rules(point)
        if structure.is_approximate(node.body) and not run.after_proof:
            _require_like_a_chord(slope, moved)
        return slope

    return value


def _require_like_a_chord(slope: Value, f: Callable[[fmpq], Value]) -> None:
    """Differentiating under an integral sign can go wrong, and a short chord would show it."""
    step = fmpq(1, 10**5)
    try:
        left, right = (matrices.entries(f(step * k)) for k in (-1, 1))
    except NoValueError:
        return  # the edge of the domain
    for found, a, b in zip(matrices.entries(slope), left, right, strict=True):
        gap = abs(ball(found - (b - a) / (2 * step)))
        if gap > abs(ball(found)) * 1e-3 + abs(ball(a)) * 1e-4 + 1e-8:
            raise UnsettledError("the derivative may not pass under the integral sign")


def _by_differences(f: Callable[[fmpq], Value], run: Run) -> Value:
    step = fmpq(1, 2 ** (run.effort.bits // 3))
    centre = f(fmpq(0))
    try:
        with ctx.workprec(2 * ctx.prec):
            samples = [matrices.entries(f(step * k)) for k in (-2, -1, 0, 1, 2)]
            cells = []
            for far_left, left, middle, right, far_right in zip(*samples, strict=True):
                near, wide = (right - left) / (2 * step), (far_right - far_left) / (4 * step)
                bend, wide_bend = right + left - 2 * middle, far_right + far_left - 2 * middle
                if abs(ball(wide_bend)) < 3 * abs(ball(bend)):
                    raise UndefinedError("has a corner there")
                cells.append(run.estimated(ball(near), 4 * ball(near - wide), arb(0)))
    except NotRealError:
        raise UndefinedError("is at the edge of its domain") from None
    return matrices.build(*matrices.shape(centre), cells)


def gradient(compiler: "Compiler", node: Gradient) -> "Function":
    heading = fresh_symbol("direction", free_names(node))
    along = type(compiler)(compiler.run).of_dummy(
        Directional(node.body, node.wrt, heading), heading.name
    )

    def value(point: "Point") -> Value:
        shape = matrices.shape(point[node.wrt.name])

        def slope(row: int, column: int) -> Value:
            return along(point, matrices.tabulate(*shape, lambda i, j: (i, j) == (row, column)))

        if node.second:
            return matrices.assemble([[slope(row, 0) for row in range(shape[0])]])
        return matrices.tabulate(*shape, slope)

    return value
