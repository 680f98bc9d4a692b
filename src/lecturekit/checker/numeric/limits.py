"""Limits, by evaluating ever closer at high precision."""

import itertools
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from flint import arb, ctx, fmpq

from lecturekit.checker.numeric import matrices, scalars, structure
from lecturekit.checker.numeric.integrals import end_of
from lecturekit.checker.numeric.landmarks import End
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.outcomes import (
    DivergesError,
    NotRealError,
    NoValueError,
    Run,
    UnsettledError,
)
from lecturekit.checker.numeric.scalars import Scalar, ball
from lecturekit.notation import tree as t
from lecturekit.notation.walking import free_names, walk

if TYPE_CHECKING:
    from lecturekit.checker.numeric.compiler import Compiler, Function, Point

# How close to come, in bits, for limits that converge ever more slowly.
_DEPTHS = (64, 400, 2500)
_COUNTERS = tuple("ijklmnJKLMN")


def limit(compiler: "Compiler", node: t.Limit) -> "Function":
    name, run = node.variable.name, compiler.run
    match node:
        case t.Limit(t.Sum(upper=upper) as whole, variable, t.INFINITY) if upper == variable:
            if name not in free_names(replace(whole, upper=t.INFINITY)):
                return compiler.compile(replace(whole, upper=t.INFINITY))
    body, target = compiler.of_dummy(node.body, name), end_of(compiler, node.target)
    sums = (part for part in walk(node.body) if isinstance(part, t.Sum | t.Product))
    counts_terms = any(name in free_names(t.Add((s.lower, s.upper))) for s in sums)
    alternates = any(
        isinstance(part, t.Power) and isinstance(part.base, t.Negate) for part in walk(node.body)
    )
    depths = (6, 24) if structure.is_approximate(node.body) else _DEPTHS

    def value(point: "Point") -> Value:
        if node.target == t.INFINITY and counts_terms:
            return _extrapolated(partial(body, point), run)
        infinite = isinstance(target(point), float)
        approach = partial(_approach, partial(body, point), partial(target, point), run, depths)
        if infinite or node.side:
            return approach(node.side or 1, name in _COUNTERS or alternates)
        return _from_both_sides(approach)

    return value


def _from_both_sides(approach: Callable[[int, bool], Value]) -> Value:
    """A side on which the function is not real is outside its domain, and does not count."""
    found: list[Value | NoValueError] = []
    for side in (1, -1):
        try:
            found.append(approach(side, False))
        except (NotRealError, DivergesError) as error:
            found.append(error)
    first, *others = [side for side in found if not isinstance(side, NotRealError)] or found[:1]
    if isinstance(first, NoValueError) or any(isinstance(side, NoValueError) for side in others):
        signs = {side.sign if isinstance(side, DivergesError) else 0 for side in (first, *others)}
        raise (
            first
            if isinstance(first, NotRealError)
            else DivergesError(signs.pop() if len(signs) == 1 else 0)
        )
    if any(not first.overlaps(other) for other in others):
        raise DivergesError(0)
    return first


def _approach(
    f: Callable[[Scalar], Value],
    target: Callable[[], End],
    run: Run,
    depths: tuple[int, ...],
    side: int,
    whole: bool,
) -> arb:
    values: list[arb] = []
    swings = 0
    for depth in depths:
        depth += 5 * run.effort.second
        with ctx.workprec(run.effort.bits + 16 * depth):
            run.spend(depth * depth // 50)
            values = [_near(f, target(), side, whole, depth * i // 2, i) for i in (2, 3, 4, 5)]
        gaps = [abs(b - a).abs_upper() for a, b in itertools.pairwise(values)]
        size = abs(values[-1]).abs_upper()
        if not all(value.is_finite() for value in values):
            break
        vanishes = all(abs(v).abs_upper() < 1e-14 for v in values[2:]) and gaps[2] <= gaps[0] * 1e-3
        if gaps[1] + gaps[2] <= 1e-14 * size + 8 * values[-1].rad() or vanishes:
            return run.estimated(values[-1], 4 * gaps[2], arb(0))
        if depth >= _DEPTHS[1] and _grows_for_ever(values):
            raise DivergesError(scalars.sign(values[-1]))
        turns = any(
            (b - a) * (c - b) < 0 for a, b, c in zip(values, values[1:], values[2:], strict=False)
        )
        swings += turns and min(gaps) > 1e-3 * size
    if swings == len(_DEPTHS):
        raise DivergesError(0)
    raise UnsettledError("the limit was not settled")


def _grows_for_ever(values: list[arb]) -> bool:
    """At least like a power of the logarithm, and not slowing as it would before a peak."""
    if not all(value * values[0] > 0 for value in values):
        return False
    logs = [abs(value).log() for value in values]
    rates = [(logs[i + 1] - logs[i]) / math.log((i + 3) / (i + 2)) for i in range(3)]
    return bool(rates[0] > 0.2 and rates[2] > rates[0] * 0.98)


def _near(
    f: Callable[[Scalar], Value], target: End, side: int, whole: bool, bits: int, odd: int
) -> arb:
    far = arb(2) ** bits + odd + (0 if whole else arb(odd).sqrt().mid() / 3)
    place = far * (1 if target > 0 else -1) if isinstance(target, float) else target + side / far
    found = f(place)
    if isinstance(found, matrices.MATRICES):
        raise UnsettledError("no rule takes the limit of a matrix")
    return ball(found)


def _extrapolated(f: Callable[[Scalar], Value], run: Run) -> arb:
    """A sum whose number of terms grows: a polynomial in 1/n through moderate n, taken at 0."""
    start = 41 + 12 * run.effort.second
    counts = [start + 7 * i for i in range(14)]
    table = sampled = [ball(f(fmpq(n))) for n in counts]
    last = table[-1]
    for order in range(1, len(counts)):
        last = table[-1]
        table = [
            (counts[i + order] * table[i + 1] - counts[i] * table[i])
            / (counts[i + order] - counts[i])
            for i in range(len(table) - 1)
        ]
    error = 8 * abs(table[0] - last)
    if not error < 1e-12 * max(abs(value).abs_upper() for value in sampled):
        raise UnsettledError("the limit was not settled")
    return run.estimated(table[0], error, arb(0))


def bracket(compiler: "Compiler", node: t.Bracket) -> "Function":
    body = compiler.of_dummy(node.body, node.variable.name)

    def at_end(end: t.Node, inward: int) -> "Function":
        place, near = (
            end_of(compiler, end),
            limit(compiler, t.Limit(node.body, node.variable, end, inward)),
        )

        def value(point: "Point") -> Value:
            if not isinstance(where := place(point), float):
                try:
                    return body(point, where)
                except NotRealError:
                    raise
                except NoValueError:
                    pass
            try:
                return near(point)
            except DivergesError:
                raise DivergesError(None) from None

        return value

    top, bottom = at_end(node.upper, -1), at_end(node.lower, 1)
    return lambda point: matrices.add(top(point), -bottom(point))
