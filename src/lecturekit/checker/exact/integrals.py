"""Brings an integral to the half line or the unit interval, where the kernels are."""

from collections.abc import Callable, Sequence
from functools import partial

from lecturekit.checker.exact import functions, kernels
from lecturekit.checker.exact.bell_kernels import wave_packet
from lecturekit.checker.exact.domain import NOT_NEGATIVE, NOT_POSITIVE, Atom, Domain
from lecturekit.checker.exact.functions import UnknownSignError
from lecturekit.checker.exact.parts import (
    DivergentError,
    borrowed_dummy,
    polynomial_coefficients,
    separate,
)
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.substitution import substitute
from lecturekit.checker.exact.values import Value, total, value_of

Integrand = Callable[[Value], Value]
End = Value | int  # 1 and -1 are the infinities
MAX_CUTS = 3


def integrate(domain: Domain, f: Integrand, lower: End, upper: End, cuts: int = 0) -> Value:
    if isinstance(lower, int) and isinstance(upper, int) and lower == upper:
        raise NotProvedError("both limits are the same infinity")
    if lower == 1 or upper == -1 or _is_reversed(lower, upper):
        try:
            return -integrate(domain, f, upper, lower, cuts)
        except DivergentError as error:
            raise DivergentError(error.sign and -error.sign, error.source) from None
    ends = [value_of(domain, end) for end in range(len(_finite(lower, upper)))]
    first, last = (*ends, None, None)[:2]
    with borrowed_dummy(domain, first, last) as t:
        return _in_coordinate(domain, f, lower, upper, t, cuts)


def _finite(*ends: End) -> list[Value]:
    return [end for end in ends if isinstance(end, Value)]


def _in_coordinate(
    domain: Domain, f: Integrand, lower: End, upper: End, t: Atom, cuts: int
) -> Value:
    """`t` runs over the whole line, the half line or the unit interval."""
    if not all(end.is_real for end in _finite(lower, upper)):
        raise NotProvedError("a limit has no normal form")
    x = value_of(domain, t.ratio)
    if isinstance(lower, Value):
        x = lower + x * (upper - lower if isinstance(upper, Value) else 1)
    elif isinstance(upper, Value):
        x = upper - x
    try:
        integrand = f(x).unwrapped()
        if isinstance(lower, int) and isinstance(upper, int):
            return add_up(
                [_about_its_centre(single, t) for single in integrand.each_term()], domain
            )
        if isinstance(lower, int) or isinstance(upper, int):
            return _half_line(integrand, t)
        scaled = (integrand * (upper - lower)).each_term()
        return add_up([partial(kernels.unit_interval, single, t) for single in scaled], domain)
    except UnknownSignError as error:
        place = zero_of(error.value, t, x) if cuts < MAX_CUTS else None
        if place is None or not is_inside(place, lower, upper):
            raise
    pieces = [
        partial(integrate, domain, f, a, b, cuts + 1) for a, b in ((lower, place), (place, upper))
    ]
    return add_up(pieces, domain, apart=True)


def is_ordered(lower: End, upper: End) -> bool:
    if isinstance(lower, int) or isinstance(upper, int):
        return lower != 1 and upper != -1
    return (upper - lower).holds(NOT_NEGATIVE)


def _is_reversed(lower: End, upper: End) -> bool:
    if isinstance(lower, int) or isinstance(upper, int):
        return False
    return (upper - lower).holds(NOT_POSITIVE) and not (upper - lower).holds(NOT_NEGATIVE)


def _half_line(integrand: Value, t: Atom) -> Value:
    return add_up([partial(_from_zero, s, t) for s in integrand.each_term()], integrand.domain)


def _from_zero(single: Value, t: Atom) -> Value:
    """A logarithm in the exponent asks for the substitution t = exp(u)."""
    domain = single.domain
    exponents = (e for monomial in single.terms for _, e in monomial)
    if not any(
        domain.atoms[i].parts == (("positive", t.ratio),) for e in exponents for i in e.variables
    ):
        return kernels.half_line(single, t)
    return integrate(domain, lambda u: substitute(single * t.ratio, t, functions.exp(u)), -1, 1)


def add_up(parts: Sequence[Callable[[], Value]], domain: Domain, apart: bool = False) -> Value:
    """Two divergent terms may cancel, unless they are over ranges that lie `apart`."""
    values, infinities = [], []
    for part in parts:
        try:
            values.append(part())
        except DivergentError as error:
            if error.source is not None:
                raise
            infinities.append(error.sign)
    if not infinities:
        return total(domain, values)
    if len(infinities) > 1 and not apart:
        raise NotProvedError("its terms diverge one by one")
    signs = set(infinities)
    raise DivergentError(None if None in signs else signs.pop() if len(signs) == 1 else 0)


def _about_its_centre(single: Value, x: Atom) -> Callable[[], Value]:
    """The whole line is two half lines, from the vertex of the term's quadratic."""
    domain = single.domain
    parts = separate(single, x)
    centre = single.like(0)
    if parts.angle and parts.exponent and not parts.powers:
        return partial(wave_packet, parts, x)
    for quadratic in (parts.exponent, *parts.powers):
        try:
            _, linear, square = polynomial_coefficients(quadratic, x, domain, 2)
            centre = -linear / (square * 2)
            break
        except NotProvedError:
            for inner in single.like(quadratic).unwrapped().each_term():
                separate(inner, x)  # raises at a kink, which is then the place to cut

    def half(direction: int) -> Callable[[], Value]:
        def value() -> Value:
            with borrowed_dummy(domain, single.like(0), None) as t:
                moved = substitute(single, x, centre + single.like(t.ratio) * direction)
                return _half_line(moved.unwrapped(), t)

        return value

    return lambda: add_up([half(1), half(-1)], domain, apart=True)


def zero_of(value: Value, t: Atom, x: Value) -> Value | None:
    """Where a factor that is linear in the dummy vanishes, in the variable of integration."""
    for factor, _ in value.flat().factors()[1]:
        if t.index in value.domain.uses(factor) and len(value.domain.signs(factor)) > 1:
            constant, slope = polynomial_coefficients(factor, t, value.domain, 1)
            if slope.holds(frozenset([1, -1])):
                return substitute(x, t, -constant / slope)
    return None


def is_inside(place: Value, lower: End, upper: End) -> bool:
    above = isinstance(lower, int) or (place - lower).holds(NOT_NEGATIVE)
    return above and (isinstance(upper, int) or (upper - place).holds(NOT_NEGATIVE))
