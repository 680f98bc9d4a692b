"""Sums and products: term by term if finite, else until the tail is negligible or estimated."""

import itertools
from collections.abc import Callable
from functools import cache, partial, reduce
from math import comb
from typing import TYPE_CHECKING

from flint import arb, fmpq

from lecturekit.checker.numeric import matrices, scalars, structure
from lecturekit.checker.numeric.integrals import end_of, termwise
from lecturekit.checker.numeric.landmarks import End, landmarks
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.oscillation import windowed
from lecturekit.checker.numeric.outcomes import (
    DivergesError,
    NotRealError,
    NoValueError,
    Run,
    UnsettledError,
)
from lecturekit.checker.numeric.quadrature import integrate
from lecturekit.checker.numeric.scalars import Scalar, ball
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import substitute

if TYPE_CHECKING:
    from lecturekit.checker.numeric.compiler import Compiler, Function, Point

MAX_TERMS = 20_000
_DIRECT_TERMS = 160
_DIFFERENCES = 14
Term = Callable[[Scalar], Scalar]


def _index(end: End) -> int:
    found = None if isinstance(end, float) else scalars.whole(end)
    if found is None:
        raise UnsettledError("a limit of a sum is not a whole number")
    return found


def _finite(
    compiler: "Compiler", node: t.Ranged, empty: int, fold: Callable[..., Value]
) -> "Function":
    body = compiler.of_dummy(node.body, node.variable.name)
    lower, upper = end_of(compiler, node.lower), end_of(compiler, node.upper)

    def value(point: "Point") -> Value:
        first, last = _index(lower(point)), _index(upper(point))
        if last - first > MAX_TERMS:
            raise UnsettledError(f"a sum or product may have at most {MAX_TERMS:,} terms")
        if last < first:
            return fmpq(empty)
        return reduce(fold, (body(point, fmpq(k)) for k in range(first, last + 1)))

    return value


def product(compiler: "Compiler", node: t.Product) -> "Function":
    if node.upper != t.INFINITY:
        return _finite(compiler, node, 1, matrices.multiply)
    logs = t.Sum(t.call("log", node.body), node.variable, node.lower, node.upper)
    exponential = compiler.compile(t.call("exp", logs))

    def value(point: "Point") -> Value:
        try:
            return exponential(point)
        except NoValueError:
            raise UnsettledError("the infinite product was not settled") from None

    return value


def summation(compiler: "Compiler", node: t.Sum) -> "Function":
    name = node.variable.name
    if node.lower == t.MINUS_INFINITY:
        mirrored = substitute(node.body, {name: t.Negate(node.variable)})
        if node.upper != t.INFINITY:
            return summation(
                compiler, t.Sum(mirrored, node.variable, t.Negate(node.upper), t.INFINITY)
            )
        halves = ((node.body, t.ZERO), (mirrored, t.ONE))
        return compiler.compile(
            t.plus(*(t.Sum(b, node.variable, k, t.INFINITY) for b, k in halves))
        )
    if node.upper != t.INFINITY:
        return _finite(compiler, node, 0, matrices.add)

    def of(term: Node) -> "Function":
        body, lower = compiler.of_dummy(term, name), end_of(compiler, node.lower)
        marks = landmarks(compiler, term, name) if structure.is_piecewise(term) else None

        def value(point: "Point") -> Value:
            first = _index(lower(point))
            cuts = marks(point, fmpq(first), float("inf")) if marks else []
            smooth_from = int(float(ball(cuts[-1]))) + 2 if cuts else first
            return _Series(partial(body, point), first, compiler.run).total(smooth_from)

        return value

    return termwise(
        [of(term) for term in structure.terms(node.body, name)], cache(lambda: of(node.body))
    )


class _Series:
    def __init__(self, term: Callable[[Scalar], Value], first: int, run: Run) -> None:
        self.term, self.first, self.next, self.run = term, first, first, run
        self.sum, self.mass = arb(0), arb(0)

    def at(self, k: Scalar) -> arb:
        found = self.term(k)
        if isinstance(found, matrices.MATRICES):
            raise UnsettledError("no rule sums an infinite series of matrices")
        return ball(found)

    def _take(self) -> arb:
        found = self.at(fmpq(self.next))
        self.next += 1
        self.sum, self.mass = self.sum + found, self.mass + abs(found)
        return found

    def total(self, smooth_from: int) -> arb:
        if smooth_from - self.next > MAX_TERMS:
            raise UnsettledError("the series starts too late")
        while self.next < smooth_from:
            self._take()
        quiet, start = 0, self.next
        while self.next - start < MAX_TERMS:
            term = abs(self._take()).abs_upper()
            # Against the sum, which cancellation may leave far smaller than its terms.
            size = max(self.sum.abs_lower(), self.mass.abs_lower() * 1e-40)
            small = size * self.run.effort.tolerance**3
            quiet = quiet + 1 if term <= small else 0
            if quiet and quiet % 8 == 0 and (bound := self._far_bound()) <= small * 1e4:
                return self.run.estimated(self.sum, bound + small * 1e4, self.mass)
            if self.next - start == _DIRECT_TERMS + 37 * self.run.effort.second:
                self._require_terms_to_vanish()
            taken = self.next - start
            is_due = taken >= 2 * _DIRECT_TERMS and taken.bit_count() == 1
            if is_due and (tail := self._tail()) is not None:
                return tail
        raise UnsettledError("the series converges too slowly")

    def _far_bound(self) -> arb:
        """Looks far ahead, in case the terms grow again or fall only like a power."""
        bound = arb(0)
        for stretch in (2, 5, 23, 1009, 10**6 + 3, 10**12 + 39):
            k = (abs(self.next) + 1) * stretch
            try:
                size = abs(self.at(arb(k))).abs_upper()
            except UnsettledError:
                break
            bound += k * size if size.is_finite() else 0
        return bound.abs_upper()

    def _require_terms_to_vanish(self) -> None:
        try:
            near, far = ([self.at(arb(10**e + i)) for i in range(6)] for e in (12, 17))
        except UnsettledError:
            return
        low, high = (sum((abs(term) for term in terms), arb(0)) for terms in (near, far))
        if high > 0 and high >= low * (1 - 1e-9) and low.is_finite():
            signs = {scalars.sign_or_zero(term) for term in near + far} - {0}
            raise DivergesError(signs.pop() if len(signs) == 1 else None)

    def _wavy(self) -> arb | None:
        """Terms that change sign in waves. Those that don't die out were refused before."""
        count = self.next - self.first
        terms = [self.at(fmpq(self.next + i)) for i in range(3 * count)]
        first, second = windowed(terms[: 2 * count]), windowed(terms)
        error = 4 * abs(first.mid() - second.mid())
        if not error <= self.run.effort.tolerance * self.mass:
            return None
        return self.run.estimated(self.sum + second, error + 1e-13 * self.mass, self.mass)

    def _tail(self) -> arb | None:
        terms = [self.at(fmpq(self.next + i)) for i in range(3 * _DIFFERENCES)]
        if all(a * b < 0 for a, b in itertools.pairwise(terms)):
            estimates = [_euler(terms[:count]) for count in (len(terms) - 6, len(terms))]
        elif all(term > 0 for term in terms) or all(term < 0 for term in terms):
            try:
                area = integrate(self.at, arb(self.next), None, self.run)
            except (NotRealError, UnsettledError):
                return None
            estimates = [
                area + _gregory(terms[:count]) for count in (_DIFFERENCES - 3, _DIFFERENCES)
            ]
        else:
            return self._wavy()
        error, mass = (
            4 * abs(estimates[0].mid() - estimates[1].mid()),
            self.mass + abs(estimates[1]),
        )
        falling = abs(terms[-1]) < abs(terms[0]) or terms[0] * terms[1] > 0
        if not (falling and error <= self.run.effort.tolerance * abs(self.sum + estimates[1])):
            return None
        return self.run.estimated(self.sum + estimates[1], error, mass)


def _euler(terms: list[arb]) -> arb:
    """An alternating tail, by averaging its partial sums again and again."""
    count = len(terms) - 1
    partial_sums = [sum(terms[: i + 1], arb(0)) for i in range(count + 1)]
    return sum((comb(count, i) * s for i, s in enumerate(partial_sums)), arb(0)) / (1 << count)


def _gregory(terms: list[arb]) -> arb:
    """What a smooth tail exceeds its integral by, from its forward differences."""
    weights = [fmpq(1)]
    correction = arb(0)
    for order in range(1, len(terms) + 1):
        weights.append(
            sum(
                (-weights[order - j] * fmpq((-1) ** j, j + 1) for j in range(1, order + 1)), fmpq(0)
            )
        )
        correction += weights[order] * terms[0]
        terms = [b - a for a, b in itertools.pairwise(terms)]
    return correction
