"""The sums that have closed forms: a polynomial times one of a few hypergeometric terms."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from math import factorial

from lecturekit.checker.exact import functions
from lecturekit.checker.exact.domain import NOT_NEGATIVE, NOT_ZERO, POSITIVE, Atom
from lecturekit.checker.exact.functions import exp, power, require
from lecturekit.checker.exact.gammas import gamma, reciprocal_gamma
from lecturekit.checker.exact.parts import (
    NO_KERNEL,
    converges,
    moving_atoms,
    polynomial_coefficients,
)
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.values import Value, term, total

MAX_DEGREE = 12
MAX_MISSING = 6


@dataclass
class _Term:
    """polynomial(k) * ratio^k * Γ(k + a)... Γ(b - k)... / (Γ(k + c)... Γ(d - k)...)"""

    polynomial: list[Value]
    ratio: Value
    gammas: dict[tuple[int, int], list[Value]]  # by (power, slope): the offsets

    def at(self, k: Value) -> Value:
        result = _evaluate(self.polynomial, k) * power(self.ratio, k)
        for (side, slope), offsets in self.gammas.items():
            for offset in offsets:
                result = result * (gamma if side > 0 else reciprocal_gamma)(k * slope + offset)
        return result

    def offset(self, side: int, slope: int) -> Value:
        return self.gammas[side, slope][0]


def _evaluate(coefficients: list[Value], k: Value) -> Value:
    return reduce(lambda so_far, c: so_far * k + c, reversed(coefficients), k.like(0))


def _falling(x: Value, count: int) -> Value:
    return reduce(lambda so_far, i: so_far * (x - i), range(count), x.like(1))


def _falling_coefficients(polynomial: list[Value], first: Value) -> list[Value]:
    """The polynomial in falling factorials of j = k - first."""
    values = [_evaluate(polynomial, first + j) for j in range(len(polynomial))]
    found = []
    for order in range(len(polynomial)):
        found.append(values[0] / factorial(order))
        values = [b - a for a, b in itertools.pairwise(values)]
    return found


def _recognise(single: Value, k: Atom) -> _Term:
    domain = single.domain
    ((monomial, rational),) = single.terms.items()
    ratio, constant = single.like(1), single.like(1)
    for base, exponent in monomial:
        if moving_atoms(domain, base[1], k):
            raise NotProvedError(NO_KERNEL)
        start, slope = polynomial_coefficients(exponent, k, domain, 1)
        ratio = ratio * term(domain, [(base, slope.flat())])
        constant = constant * term(domain, [(base, start.flat())])
    gammas: dict[tuple[int, int], list[Value]] = {}
    for index in sorted(moving_atoms(domain, rational, k) - {k.index}):
        atom = domain.atoms[index]
        side = -1 if index in rational.denominator.variables else 1
        rational = rational / atom.ratio**side
        if atom.kind != "gamma" or index in rational.variables:
            raise NotProvedError(NO_KERNEL)
        offset, slope = polynomial_coefficients(atom.parts[0], k, domain, 1)
        if slope.whole not in (1, -1):
            raise NotProvedError(NO_KERNEL)
        gammas.setdefault((side, slope.whole), []).append(offset)
    rational = _absorb_divisors(rational, gammas, k)
    polynomial = polynomial_coefficients(
        rational, k, domain, len(rational.coefficients(k.index)) - 1
    )
    if len(polynomial) > MAX_DEGREE:
        raise NotProvedError(NO_KERNEL)
    return _Term([constant * coefficient for coefficient in polynomial], ratio, gammas)


def _absorb_divisors(rational: Ratio, gammas: dict[tuple[int, int], list[Value]], k: Atom) -> Ratio:
    """Shifts the gamma functions until no divisor depends on k."""
    for (side, slope), offsets in gammas.items():
        for position, offset in enumerate(offsets):
            steps = [
                k.ratio * slope + offset.flat() + (i if side < 0 else -i - 1)
                for i in range(MAX_MISSING)
            ]
            dividing = [
                i for i, step in enumerate(steps) if (rational.denominator / step).den is None
            ]
            count = max(dividing, default=-1) + 1
            rational = reduce(Ratio.__mul__, steps[:count], rational)
            offsets[position] = offset - count * side
    return rational


def closed_form(single: Value, k: Atom, lower: Value, upper: Value | None) -> Value:
    """The range holds no fewer than zero terms; `upper` is None for infinity."""
    found = _recognise(single, k)
    shape = tuple(sorted(key for key, offsets in found.gammas.items() for _ in offsets))
    if not shape:
        return _geometric(found, lower, upper)
    kernel = _KERNELS.get((shape, upper is None))
    if kernel is None:
        raise NotProvedError(NO_KERNEL)
    first = 1 - found.offset(-1, 1)
    last = found.offset(-1, -1) - 1 if upper is not None else None
    missing = _missing(first, lower - first, 1)
    if last is not None and upper is not None:
        require(last - first, NOT_NEGATIVE, "the sum may have no terms")
        missing += _missing(last, last - upper, -1)
    whole = kernel(found, first, _falling_coefficients(found.polynomial, first))
    return whole * power(found.ratio, first) - total(single.domain, map(found.at, missing))


def _missing(end: Value, gap: Value, direction: int) -> list[Value]:
    """The indices of the kernel's own range that the sum leaves out. Beyond it the terms are 0."""
    if gap.is_integer and (-gap).holds(NOT_NEGATIVE):
        return []
    if gap.whole is None or gap.whole > MAX_MISSING * 10:
        raise NotProvedError("the sum covers only a part of the kernel's range")
    return [end + i * direction for i in range(gap.whole)]


def _exponential(found: _Term, first: Value, falling: list[Value]) -> Value:
    """Σ z^j / j! = exp(z)"""
    first.domain.use("exponential-series")
    return exp(found.ratio) * _evaluate(falling, found.ratio)


def _binomial(found: _Term, first: Value, falling: list[Value]) -> Value:
    """Σ z^j / (j! (M-j)!) = (1 + z)^M / M!"""
    first.domain.use("binomial-theorem")
    count, z = found.offset(-1, -1) - 1 - first, found.ratio
    if z.ratio is None or z.uses & first.domain.indices:
        require(z + 1, NOT_ZERO, "the base of a power may be zero")
    parts = (
        c * z**m * _falling(count, m) * power(z + 1, count - m)
        for m, c in enumerate(falling)
        if c.terms
    )
    return total(first.domain, parts) * reciprocal_gamma(count + 1)


def _negative_binomial(found: _Term, first: Value, falling: list[Value]) -> Value:
    """Σ Γ(r+j) z^j / j! = Γ(r) (1 - z)^-r, for r > 0 and |z| < 1."""
    r, z = found.offset(1, 1) + first, found.ratio
    require(r, POSITIVE, NO_KERNEL)
    if not (converges(1 - z) and converges(1 + z)):
        raise NotProvedError("the series does not converge")
    first.domain.use("binomial-series")
    parts = (c * z**m * gamma(r + m) / power(1 - z, r + m) for m, c in enumerate(falling))
    return total(first.domain, parts)


def _vandermonde(found: _Term, first: Value, falling: list[Value]) -> Value:
    """Σ Γ(a+j) Γ(b+M-j) / (j! (M-j)!) = Γ(a) Γ(b) Γ(a+b+M) / (M! Γ(a+b)), for a, b > 0."""
    count = found.offset(-1, -1) - 1 - first
    a, b = found.offset(1, 1) + first, found.offset(1, -1) - first - count
    for positive in (a, b):
        require(positive, POSITIVE, NO_KERNEL)
    if found.ratio.whole != 1:
        raise NotProvedError(NO_KERNEL)
    first.domain.use("vandermonde")
    parts = (
        c * gamma(a + m) * _falling(count, m) / gamma(a + b + m) for m, c in enumerate(falling)
    )
    return (
        total(first.domain, parts) * gamma(b) * gamma(a + b + count) * reciprocal_gamma(count + 1)
    )


_Kernel = Callable[[_Term, Value, list[Value]], Value]
# By the (power, slope) of each gamma function in the term, and whether the sum is infinite.
_KERNELS: dict[tuple[tuple[tuple[int, int], ...], bool], _Kernel] = {
    (((-1, 1),), True): _exponential,
    (((-1, -1), (-1, 1)), False): _binomial,
    (((-1, 1), (1, 1)), True): _negative_binomial,
    (((-1, -1), (-1, 1), (1, -1), (1, 1)), False): _vandermonde,
}


def _geometric(found: _Term, lower: Value, upper: Value | None) -> Value:
    """A polynomial times z^k telescopes."""
    domain, z = lower.domain, found.ratio
    if (z - 1).is_zero() and upper is not None:
        domain.use("power-sums")
        falling = _falling_coefficients(found.polynomial, lower)
        return total(
            domain,
            (c * _falling(upper - lower + 1, m + 1) / (m + 1) for m, c in enumerate(falling)),
        )
    if upper is None and not (z.is_real and converges(1 - z) and converges(1 + z)):
        raise NotProvedError("the series does not converge")
    if z.ratio is None and upper is not None:
        require(z - 1, NOT_ZERO, "the ratio may be 1")
    domain.use("geometric-series")

    def tail(first: Value) -> Value:
        falling = _falling_coefficients(found.polynomial, first)
        parts = (c * z**m * factorial(m) / (1 - z) ** (m + 1) for m, c in enumerate(falling))
        return total(domain, parts) * power(z, first)

    return tail(lower) if upper is None else tail(lower) - tail(upper + 1)


def sum_of_logs(single: Value, k: Atom, lower: Value, upper: Value) -> Value | None:
    """Σ log(k + c) is the logarithm of a ratio of gamma functions."""
    domain, ratio = single.domain, single.ratio
    atom = domain.atoms[max(ratio.variables)] if ratio is not None and ratio.variables else None
    if atom is None or atom.kind != "log" or atom.ratio != ratio or atom.parts[0][0] != "positive":
        return None
    try:
        offset, slope = polynomial_coefficients(atom.parts[0][1], k, domain, 1)
        least, most = (lower, upper) if slope.holds(POSITIVE) else (upper, lower)
        step = functions.absolute(slope)
        start, end = ((offset + slope * index) / step for index in (least, most))
        require(start, POSITIVE, NO_KERNEL)
        return functions.log(gamma(end + 1) / gamma(start)) + functions.log(step) * (
            upper - lower + 1
        )
    except NotProvedError:
        return None
