"""The integrals that all others are brought to, each with its conditions of convergence."""

from math import comb, factorial

from lecturekit.checker.exact import functions
from lecturekit.checker.exact.bell_kernels import bell, is_bell
from lecturekit.checker.exact.domain import NEGATIVE, NOT_ZERO, POSITIVE, Atom
from lecturekit.checker.exact.functions import exp, log, power, require
from lecturekit.checker.exact.gammas import beta, digamma, gamma, trigamma
from lecturekit.checker.exact.parts import (
    HALF,
    NO_KERNEL,
    DivergentError,
    Parts,
    Piece,
    converges,
    pieces_of,
    polynomial_coefficients,
    power_sum,
    separate,
)
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.values import Value, total


def _require_convergence(ends: list[tuple[Value, list[Piece]]]) -> None:
    """Each end has a margin that must be positive, and the pieces that dominate there."""
    signs: set[int | None] = set()
    for margin, dominant in ends:
        if not converges(margin):
            found = total(margin.domain, (coefficient for _, _, coefficient in dominant)).signs()
            if len(found) > 1 or 0 in found or any(logs for _, logs, _ in dominant):
                raise NotProvedError("it may diverge")
            signs |= found
    if signs:
        raise DivergentError(signs.pop() if len(signs) == 1 else 0)


def _extremes(pieces: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    return [p for p in pieces if p[0] == pieces[0][0]], [p for p in pieces if p[0] == pieces[-1][0]]


def _constant_plus_power(ratio: Ratio, t: Atom, like: Value) -> tuple[Value, Value, Value]:
    """a, b and p of a + b t^p, where p has a known sign."""
    terms = power_sum(ratio, t, like.domain)
    constant = terms.pop(like.domain.number(0), like.like(0))
    if len(terms) != 1:
        raise NotProvedError(NO_KERNEL)
    ((exponent, coefficient),) = terms.items()
    if like.domain.signs(exponent) not in (POSITIVE, NEGATIVE):
        raise NotProvedError("the sign of an exponent is not known")
    return constant, coefficient, like.like(exponent)


def half_line(single: Value, t: Atom) -> Value:
    """One term, integrated over t from 0 to infinity."""
    parts = separate(single, t)
    start = single.like(parts.powers.pop(t.ratio, single.domain.number(0))).unwrapped() + 1
    pieces = pieces_of(parts, t)
    if is_bell(parts, t) and start.whole == 1 and parts.exponent.coefficients(t.index)[1]:
        return bell(parts, pieces, t, None)
    if parts.exponent and not parts.powers:
        return (
            _oscillating(parts, pieces, start, t)
            if parts.angle
            else _gamma(parts, pieces, start, t)
        )
    if parts.exponent or parts.angle or len(parts.powers) > 1:
        raise NotProvedError(NO_KERNEL)
    if not parts.powers:
        low, high = _extremes(pieces)
        _require_convergence([(start + low[0][0], low), (-start - high[0][0], high)])
        raise NotProvedError("a power has no integral over the half line")
    return _beta_prime(parts, pieces, start, t)


def _gamma(parts: Parts, pieces: list[Piece], start: Value, t: Atom) -> Value:
    """∫ t^(s-1) exp(-c t^p) dt = Γ(s/p) / (|p| c^(s/p)), for c > 0 and s/p > 0."""
    constant, slope, p = _constant_plus_power(parts.exponent, t, start)
    rate, (low, high) = -slope, _extremes(pieces)
    near, far = (low, high) if p.holds(POSITIVE) else (high, low)
    if not converges(rate) and not slope.holds(POSITIVE):
        raise NotProvedError("it may diverge")
    _require_convergence([((start + near[0][0]) / p, near), (rate, far)])
    start.domain.use("gamma-integral")
    result = start.like(0)
    for degree, logs, coefficient in pieces:
        shape = (start + degree) / p
        if len(logs) > 2 or any(base != t.ratio for base in logs):
            raise NotProvedError(NO_KERNEL)
        part = coefficient * gamma(shape) / power(rate, shape)
        if logs:
            mean_log = (digamma(shape) - log(rate)) / p
            part = part * (mean_log if len(logs) == 1 else mean_log**2 + trigamma(shape) / p**2)
        result = result + part
    return result * exp(constant) / functions.absolute(p)


def _complex_rate(parts: Parts, t: Atom) -> tuple[Value, Value, Value]:
    """exp(exponent) (-1)^angle as a factor times exp((real + i imaginary) t)."""
    domain = parts.constant.domain
    constant, real = polynomial_coefficients(parts.exponent, t, domain, 1)
    phase, frequency = polynomial_coefficients(parts.angle, t, domain, 1)
    return exp(constant) * functions.turn(phase), real, frequency * functions.pi(domain)


def _oscillating(parts: Parts, pieces: list[Piece], start: Value, t: Atom) -> Value:
    """∫ t^n exp(-z t) dt = n! / z^(n+1), if the real part of z is positive."""
    factor, real, imaginary = _complex_rate(parts, t)
    if start.whole != 1 or any(logs for _, logs, _ in pieces) or not converges(-real):
        raise NotProvedError(NO_KERNEL)
    start.domain.use("gamma-integral")
    inverse = (imaginary * functions.turn(start.like(HALF)) - real) / (real**2 + imaginary**2)
    return factor * total(
        start.domain, (c * factorial(n) * inverse ** (n + 1) for n, _, c in pieces)
    )


def _beta_prime(parts: Parts, pieces: list[Piece], start: Value, t: Atom) -> Value:
    """∫ t^(s-1) (a + b t^p)^-r dt = a^-r (a/b)^(s/p) B(s/p, r - s/p) / p, for 0 < s/p < r."""
    ((base, exponent),) = parts.powers.items()
    a, b, p = _constant_plus_power(base, t, start)
    for positive in (a, b, p):
        require(positive, POSITIVE, NO_KERNEL)
    r, (low, high) = -start.like(exponent).unwrapped(), _extremes(pieces)
    _require_convergence([(start + low[0][0], low), (r - (start + high[0][0]) / p, high)])
    result = start.like(0)
    for degree, logs, coefficient in pieces:
        shape = (start + degree) / p
        part = coefficient * power(a / b, shape) * beta(shape, r - shape)
        if logs == [t.ratio]:
            part = part * (log(a / b) + digamma(shape) - digamma(r - shape)) / p
        elif logs == [base]:
            part = part * (log(a) + digamma(r) - digamma(r - shape))
        elif logs:
            raise NotProvedError(NO_KERNEL)
        result = result + part
    return result / power(a, r) / p


def unit_interval(single: Value, t: Atom) -> Value:
    """One term, integrated over t from 0 to 1."""
    parts = separate(single, t)
    pieces = pieces_of(parts, t)
    has_logs = any(logs for _, logs, _ in pieces)
    if parts.exponent or parts.angle:
        if parts.powers or has_logs:
            raise NotProvedError(NO_KERNEL)
        if is_bell(parts, t):
            return bell(parts, pieces, t, single.like(1))
        return _exponential(parts, pieces, t)
    bases = {*parts.powers, *(base for _, logs, _ in pieces for base in logs)}
    if bases <= {t.ratio, 1 - t.ratio}:
        return _beta(parts, pieces, t)
    if len(bases) > 1:
        raise NotProvedError(NO_KERNEL)
    return _power_rule(bases.pop(), parts, pieces, t)


def _beta(parts: Parts, pieces: list[Piece], t: Atom) -> Value:
    """∫ t^(a-1) (1-t)^(b-1) dt = B(a, b), for a, b > 0."""
    like = parts.constant.like
    a, b = (
        like(parts.powers.get(base, t.ratio.like(0))).unwrapped() + 1
        for base in (t.ratio, 1 - t.ratio)
    )
    low, _ = _extremes(pieces)
    _require_convergence([(a + low[0][0], low), (b, pieces)])
    result = like(0)
    for degree, logs, coefficient in pieces:
        first = a + degree
        if b.whole == 1 and all(base == t.ratio for base in logs):
            a.domain.use("power-rule")
            part = (-first) ** -len(logs) * factorial(len(logs)) / first
        elif len(logs) > 1:
            raise NotProvedError(NO_KERNEL)
        else:
            part = beta(first, b)
            for base in logs:
                part = part * (digamma(first if base == t.ratio else b) - digamma(first + b))
        result = result + coefficient * part
    return result


def _exponential(parts: Parts, pieces: list[Piece], t: Atom) -> Value:
    """A polynomial times exp(z t), by parts, where z is not zero."""
    factor, real, imaginary = _complex_rate(parts, t)
    domain = real.domain
    require(real**2 + imaginary**2, POSITIVE, "a rate may be zero")
    domain.use("power-rule")
    inverse = (real - imaginary * functions.turn(real.like(HALF))) / (real**2 + imaginary**2)
    growth = exp(real) * functions.turn(imaginary / functions.pi(domain))
    integrals = [(growth - 1) * inverse]
    for degree in range(1, pieces[-1][0] + 1):
        integrals.append((growth - integrals[-1] * degree) * inverse)
    return factor * total(domain, (c * integrals[degree] for degree, _, c in pieces))


def _power_rule(base: Ratio, parts: Parts, pieces: list[Piece], t: Atom) -> Value:
    """A polynomial times u^e or u^e log u, where u = a + b t stays positive."""
    domain = parts.constant.domain
    a, b = polynomial_coefficients(base, t, domain, 1)
    for end in (a, a + b):
        require(end, POSITIVE, "the integrand may have a pole")
    require(b, NOT_ZERO, "a slope may be zero")
    domain.use("power-rule")
    exponent = a.like(parts.powers.get(base, domain.number(0))).unwrapped()

    def antiderivative(u: Value, raised: Value, logs: int) -> Value:
        if raised.is_zero():
            return log(u) ** (logs + 1) / (logs + 1)
        require(raised, NOT_ZERO, "an exponent may be -1")
        lower = antiderivative(u, raised, logs - 1) * logs if logs else 0
        return (power(u, raised) * (log(u) ** logs if logs else 1) - lower) / raised

    result = a.like(0)
    for degree, logs, coefficient in pieces:
        for k in range(degree + 1):
            top, bottom = (antiderivative(u, exponent + k + 1, len(logs)) for u in (a + b, a))
            weight = (-a) ** (degree - k) * comb(degree, k) / b ** (degree + 1)
            result = result + coefficient * weight * (top - bottom)
    return result
