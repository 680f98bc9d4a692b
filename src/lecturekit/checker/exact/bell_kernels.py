"""A polynomial times a Gaussian: over part of the line, or with a wave on it."""

from lecturekit.checker.exact import functions
from lecturekit.checker.exact.domain import POSITIVE, Atom
from lecturekit.checker.exact.elementary import erf
from lecturekit.checker.exact.functions import exp, power, require
from lecturekit.checker.exact.gammas import gamma
from lecturekit.checker.exact.parts import (
    HALF,
    NO_KERNEL,
    Parts,
    Piece,
    pieces_of,
    polynomial_coefficients,
)
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.values import Value, total


def is_bell(parts: Parts, t: Atom) -> bool:
    is_quadratic = len(parts.exponent.coefficients(t.index)) == 3
    plain = t.index not in parts.exponent.denominator.variables
    return is_quadratic and plain and not (parts.angle or parts.powers)


def bell(parts: Parts, pieces: list[Piece], t: Atom, end: Value | None) -> Value:
    """∫ t^n exp(-a t² + b t + c) dt from 0, for a > 0: the error function, and then by parts."""
    domain = parts.constant.domain
    constant, linear, square = polynomial_coefficients(parts.exponent, t, domain, 2)
    require(rate := -square, POSITIVE, "it may diverge")
    if any(logs for _, logs, _ in pieces):
        raise NotProvedError(NO_KERNEL)
    domain.use("error-function")
    centre, root = linear / (rate * 2), power(rate, rate.like(HALF))
    area = (erf(root * (end - centre)) if end else 1) + erf(root * centre)
    last = exp(constant + linear + square) if end else rate.like(0)
    integrals = [
        area
        * exp(constant + rate * centre**2)
        * power(functions.pi(domain), rate.like(HALF))
        / (root * 2)
    ]
    for n in range(pieces[-1][0]):
        earlier = integrals[n - 1] * n if n else exp(constant)
        integrals.append(centre * integrals[n] + (earlier - last) / (rate * 2))
    return total(domain, (c * integrals[degree] for degree, _, c in pieces))


def wave_packet(parts: Parts, x: Atom) -> Value:
    """∫ x^n exp(-a x² + b x) dx over the whole line, for a > 0 and a complex b."""
    domain = parts.constant.domain
    constant, linear, square = polynomial_coefficients(parts.exponent, x, domain, 2)
    phase, turns = polynomial_coefficients(parts.angle, x, domain, 1)
    require(rate := -square, POSITIVE, "it may diverge")
    domain.use("gamma-integral")
    speed = turns * functions.pi(domain)
    centre = (linear + speed * functions.turn(rate.like(HALF))) / (rate * 2)
    moments, mean = [rate.like(1), centre], rate.like(0)
    for degree, logs, coefficient in pieces_of(parts, x):
        if logs:
            raise NotProvedError(NO_KERNEL)
        while len(moments) <= degree:
            moments.append(centre * moments[-1] + moments[-2] * (len(moments) - 1) / (rate * 2))
        mean = mean + coefficient * moments[degree]
    height = exp(constant + (linear**2 - speed**2) / (rate * 4)) * functions.turn(
        phase + linear * turns / (rate * 2)
    )
    return mean * height * gamma(rate.like(HALF)) / power(rate, rate.like(HALF))
