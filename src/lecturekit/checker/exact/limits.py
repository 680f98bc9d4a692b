"""Limits of terms that are a power of the distance times something regular."""

from collections.abc import Callable

from lecturekit.checker.exact.domain import NEGATIVE, POSITIVE, Atom, Domain
from lecturekit.checker.exact.functions import exp, log, power, require
from lecturekit.checker.exact.integrals import End
from lecturekit.checker.exact.parts import DivergentError, dummy, moving_atoms, separate
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.substitution import substitute
from lecturekit.checker.exact.values import Value, term, total, value_of

_IRREGULAR = "no rule takes this limit"


def limit(
    domain: Domain, f: Callable[[Value], Value], target: End, side: int, far: End | None = None
) -> Value:
    """From one side. `far` is the other end of a range that the approach stays within."""
    zero = value_of(domain, 0)
    bounded = isinstance(far, Value) and isinstance(target, Value)
    t = dummy(domain, zero, zero + 1 if bounded else None)
    step = value_of(domain, t.ratio)
    if isinstance(target, int):
        place = step**-1 * target + (far if isinstance(far, Value) else 0)
    else:
        place = target + step * (far - target if isinstance(far, Value) else side)
    values, infinities = [], []
    for single in f(place).unwrapped().each_term():
        try:
            values.append(_of_term(single, t))
        except DivergentError as error:
            infinities.append(error)
    if infinities:
        raise infinities[0] if len(infinities) == 1 else NotProvedError(_IRREGULAR)
    domain.use("limit")
    return total(domain, values)


def _at_zero(ratio: Ratio, t: Atom, domain: Domain) -> Value:
    """Its atoms must be continuous there, which rebuilding them checks."""
    inner = (domain.atoms[i] for i in domain.uses(ratio) if t.index in domain.atoms[i].uses)
    if any(atom.kind in ("delta", "sum", "word") for atom in inner):
        raise NotProvedError(_IRREGULAR)
    for atom in (domain.atoms[i] for i in moving_atoms(domain, ratio, t)):
        if atom.kind in ("gamma", "digamma", "trigamma", "log"):
            inside = atom.parts[0][1] if atom.kind == "log" else atom.parts[0]
            require(_at_zero(inside, t, domain), POSITIVE, _IRREGULAR)
    return substitute(value_of(domain, ratio), t, value_of(domain, 0))


def _order(ratio: Ratio, t: Atom, domain: Domain) -> tuple[Value, Value]:
    """p and c of a ratio that behaves like c t^p."""
    singles = value_of(domain, ratio).unwrapped().each_term()
    if len(singles) > 1:
        orders = [_order(single.flat(), t, domain) for single in singles]
        for at, (order, leading) in enumerate(orders):
            others = orders[:at] + orders[at + 1 :]
            if all((other - order).holds(POSITIVE) for other, _ in others):
                return order, leading
        raise NotProvedError(_IRREGULAR)
    parts = separate(singles[0], t)
    if parts.exponent or parts.angle:
        raise NotProvedError(_IRREGULAR)
    order = value_of(domain, parts.powers.pop(t.ratio, domain.number(0)))
    coefficients = parts.polynomial.coefficients(t.index)
    degree = next(i for i, coefficient in enumerate(coefficients) if coefficient)
    leading = parts.constant * _at_zero(coefficients[degree], t, domain)
    for base, exponent in parts.powers.items():
        require(start := _at_zero(base, t, domain), POSITIVE, _IRREGULAR)
        leading = leading * power(start, leading.like(exponent))
    if leading.is_zero():
        raise NotProvedError(_IRREGULAR)
    return order + degree, leading


def _of_term(single: Value, t: Atom) -> Value:
    domain = single.domain
    ((monomial, ratio),) = single.terms.items()
    exponent, steady = single.like(0), []
    for (kind, base), raised in monomial:
        if not moving_atoms(domain, raised, t):
            steady.append(((kind, base), raised))
        elif kind == "e":
            exponent = exponent + raised
        elif kind == "positive":
            exponent = exponent + _logarithm(base, raised, t, domain)
        else:
            raise NotProvedError(_IRREGULAR)
    logs = [
        i for i in ratio.numerator.variables if domain.atoms[i].parts == (("positive", t.ratio),)
    ]
    pieces = [term(domain, steady, c) for _, c in ratio.monomials(frozenset(logs))]
    orders = [_order(piece.flat(), t, domain) for piece in pieces]
    factor = single.like(1)
    if exponent.terms:
        speed, leading = _order(exponent.flat(), t, domain)
        if speed.holds(NEGATIVE) and leading.holds(NEGATIVE):
            return single.like(0)  # the exponential beats every power
        if not speed.holds(POSITIVE):
            require(speed, frozenset([0]), _IRREGULAR)
            factor = exp(leading)
    if all(order.holds(POSITIVE) for order, _ in orders):
        return single.like(0)
    ((order, leading), *_) = orders
    if not logs and order.is_zero():
        return leading * factor
    if not logs and order.holds(NEGATIVE) and leading.signs() in (POSITIVE, NEGATIVE):
        raise DivergentError(min(leading.signs()))
    raise NotProvedError(_IRREGULAR)


def _logarithm(base: Ratio, raised: Ratio, t: Atom, domain: Domain) -> Value:
    """raised * log(base), up to terms that vanish: (1 + u)^e is exp(e u) if e u^2 tends to 0."""
    start = _at_zero(base, t, domain)
    require(start, POSITIVE, _IRREGULAR)
    excess = value_of(domain, base) / start - 1
    if excess.terms and not _order((excess**2 * raised).flat(), t, domain)[0].holds(POSITIVE):
        raise NotProvedError(_IRREGULAR)
    return (log(start) + excess) * raised
