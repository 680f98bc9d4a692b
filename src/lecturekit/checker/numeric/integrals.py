"""Integrals over an interval: cut where the integrand is not smooth, then summed piece by piece."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial, reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from flint import arb, fmpq

from lecturekit.checker.meaning.core import Provided
from lecturekit.checker.numeric import matrices, oscillation, structure, weighted
from lecturekit.checker.numeric.landmarks import End, landmarks, order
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
from lecturekit.checker.numeric.scalars import Scalar, ball
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names, substitute

if TYPE_CHECKING:
    from lecturekit.checker.numeric.compiler import Compiler, Function, Point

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
    if (node.lower, node.upper) == (t.MINUS_INFINITY, t.INFINITY) and oscillation.angles(
        node.body, node.variable.name
    ):
        mirrored = substitute(node.body, {node.variable.name: t.Negate(node.variable)})
        halves = (
            t.Integral(body, node.variable, t.ZERO, t.INFINITY) for body in (node.body, mirrored)
        )
        return compiler.compile(t.plus(*halves))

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

    waves = oscillation.angles(node.body, name)
    linear = all(structure.degree(angle, frozenset([name])) == 1 for angle in waves)
    own = all(free_names(angle) <= free_names(node.body) for angle in waves)
    waves = waves if linear and own else []
    terms = [
        (bool(oscillation.angles(part, name)), part)
        for part in structure.terms(node.body, name)
        if waves
    ]

    def oscillating(point: "Point", start: arb) -> Value:
        """The first few waves as usual, and the rest term by term."""
        phases = [partial(compiler.of_dummy(angle, name), point) for angle in waves]
        speed = sum((abs(ball(phase(fmpq(1)) - phase(fmpq(0)))) for phase in phases), arb(0))
        if not speed > 0:
            raise UnsettledError("it does not oscillate")
        half_wave = (arb.pi() / speed).mid()
        later = marks(point, start, float("inf"))
        cut = (ball(later[-1]) if later else start).max(start).mid() + 7 * half_wave
        found = over_interval(partial(body, point), start, cut, marks(point, start, cut), run)
        if isinstance(found, matrices.MATRICES):
            raise UnsettledError("no rule integrates a matrix that oscillates")
        for is_wavy, term in terms:
            f = partial(compiler.of_dummy(term, name), point)
            found += (
                oscillation.wavy_tail(f, cut, half_wave, run)
                if is_wavy
                else integrate(f, cut, None, run)
            )
        return found

    def value(point: "Point") -> Value:
        if gaussian is not None and not run.effort.second:
            return gaussian(point)
        start, stop = lower(point), upper(point)
        direction = order(start, stop)
        if direction == 0:
            return fmpq(0)
        start, stop = (start, stop)[::direction]
        if waves and stop == float("inf") and not isinstance(start, float):
            with suppress(UnsettledError):
                return oscillating(point, ball(start)) * direction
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
    known: dict[tuple[object, ...], list[Scalar]] = {}  # an array's entries share their nodes
    shape: tuple[int, int] | None = None

    def entry(index: int, x: arb) -> Scalar:
        nonlocal shape
        if shape == (1, 1):
            found: Scalar = f(x)
            return found
        key = x.mid().man_exp()
        if key not in known:
            known[key] = matrices.entries(value := f(x))
            shape = matrices.shape(value)
        return known[key][index]

    cells = [_pieces(partial(entry, 0), ends, run)]
    rows, columns = shape or (1, 1)
    cells += [_pieces(partial(entry, i), ends, run) for i in range(1, rows * columns)]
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
