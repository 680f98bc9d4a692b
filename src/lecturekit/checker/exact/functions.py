"""Powers, logarithms, the gamma function and the rest, each under its conditions."""

from flint import arb, fmpq, fmpz

from lecturekit.checker.exact import domain as signs
from lecturekit.checker.exact.domain import (
    NOT_NEGATIVE,
    NOT_POSITIVE,
    POSITIVE,
    Atom,
    Domain,
    Signs,
)
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.values import (
    Base,
    Value,
    interned,
    lone_atom,
    term,
    total,
    value_of,
)


class UnknownSignError(NotProvedError):
    """An integral can go on by cutting its range where `value` is zero."""

    def __init__(self, value: Value, what: str) -> None:
        super().__init__(what)
        value.domain.doubts.append(value.flat())
        self.value = value


def require(value: Value, wanted: Signs, what: str) -> None:
    if not (value.is_real and value.holds(wanted)):
        raise UnknownSignError(value, what)


def at_an_index(value: Value) -> bool:
    """Inside a sum a term must exist at every index: there, continuity excuses nothing."""
    return bool(value.domain.indices) and bool(value.uses & value.domain.indices)


def divide(top: Value, bottom: Value) -> Value:
    if at_an_index(bottom):
        require(bottom, signs.NOT_ZERO, "a term of a sum may divide by zero")
    return top / bottom


def pi(domain: Domain) -> Value:
    def create() -> Atom:
        atom = domain.new_atom("pi")
        atom.lowers.append((domain.number(fmpq(314159, 10**5)), True))
        atom.uppers.append((domain.number(fmpq(314160, 10**5)), True))
        return atom

    return interned(domain, "pi", create)


def _magnitude(value: Value) -> list[tuple[Base, Ratio]]:
    """The absolute value as a product of powers of bases."""
    domain = value.domain
    monomial, ratio = (
        next(iter(value.terms.items())) if len(value.terms) == 1 else ((), value.flat())
    )
    found = [
        (("abs" if kind == "signed" else kind, base), exponent)
        for (kind, base), exponent in monomial
        if kind != "turn"
    ]
    scale, factors = ratio.factors()
    if max(abs(scale.p), scale.q).bit_length() > 160:
        raise NotProvedError("a number is too large to factor")
    for number, direction in ((abs(scale.p), 1), (scale.q, -1)):
        for prime, count in fmpz(number).factor():
            found.append(
                (("positive", domain.number(fmpq(prime))), domain.number(direction * int(count)))
            )
    for factor, count in factors:
        if (atom := lone_atom(domain, factor)) and atom.kind == "power":
            found += [(base, exponent * count) for base, exponent in _magnitude(atom.parts[0])]
        elif domain.holds(factor, NOT_NEGATIVE):
            found.append((("positive", factor), domain.number(count)))
        else:
            kind = ("positive", -factor) if domain.holds(factor, NOT_POSITIVE) else ("abs", factor)
            found.append((kind, domain.number(count)))
    return found


def power(base: Value, exponent: Value) -> Value:
    """A base that may be negative needs an integer exponent."""
    domain, count = base.domain, exponent.whole
    if at_an_index(base + exponent) and not exponent.holds(NOT_NEGATIVE):
        require(base, signs.NOT_ZERO, "a term of a sum may divide by zero")
    if count is not None:
        return base**count
    if base.is_zero():
        require(exponent, POSITIVE, "a power of zero may not be zero")
        return base.like(0)
    if not (base.is_real and exponent.is_real):
        return _turning_power(base, exponent)
    raised = exponent.flat()
    if base.holds(NOT_NEGATIVE):
        return _product([(b, e * raised) for b, e in _magnitude(base)], domain)
    if not exponent.is_integer:
        raise UnknownSignError(base, "the base of a power may be negative")
    if base.holds(NOT_POSITIVE):
        return power(-base, exponent) * turn(exponent)
    scale, factors = base.flat().factors()
    result = power(base.like(scale), exponent)
    for factor, times in factors:
        known = domain.holds(factor, NOT_NEGATIVE) or domain.holds(factor, NOT_POSITIVE)
        one = (
            power(base.like(factor), exponent)
            if known
            else term(domain, [(("signed", factor), raised)])
        )
        result = result * one**times
    return result


def _turning_power(base: Value, exponent: Value) -> Value:
    if not exponent.is_integer or len(base.terms) != 1:
        raise NotProvedError("a power of a sine or cosine has no normal form")
    ((monomial, ratio),) = base.terms.items()
    angle = total(base.domain, (base.like(e) for (kind, _), e in monomial if kind == "turn"))
    rest = term(base.domain, [(b, e) for b, e in monomial if b[0] != "turn"], ratio)
    if not rest.is_real:
        raise NotProvedError("a power of a sine or cosine has no normal form")
    return power(rest, exponent) * turn(angle * exponent)


def _product(powers: list[tuple[Base, Ratio]], domain: Domain) -> Value:
    exponent = total(domain, (value_of(domain, e) for (kind, _), e in powers if kind == "e"))
    return term(domain, [(base, e) for base, e in powers if base[0] != "e"]) * exp(exponent)


def turn(half_turns: Value) -> Value:
    """exp(i pi x)"""
    if not half_turns.is_real:
        raise NotProvedError("an angle has no normal form")
    return term(half_turns.domain, [(("turn", half_turns.domain.number(-1)), half_turns.flat())])


def exp(value: Value) -> Value:
    domain, exponent = value.domain, value.flat()
    if not value.is_real:
        raise NotProvedError("the exponential of a sine or cosine has no normal form")
    powers: list[tuple[Base, Ratio]] = []
    for index in sorted(exponent.variables - exponent.denominator.variables):
        atom = domain.atoms[index]
        if atom.kind == "log" and len(coefficients := exponent.coefficients(index)) == 2:
            powers.append((atom.parts[0], coefficients[1]))
            exponent = coefficients[0]
    return term(domain, [*powers, (("e", domain.number(1)), exponent)])


def log(value: Value) -> Value:
    require(value, POSITIVE if at_an_index(value) else NOT_NEGATIVE, "a logarithm may not be real")
    if value.is_zero():
        raise NotProvedError("it takes the logarithm of zero")
    logs = (_log_of(value.domain, base) * exponent for base, exponent in _magnitude(value))
    return total(value.domain, logs).unwrapped()


def _log_of(domain: Domain, base: Base) -> Value:
    kind, polynomial = base
    if kind == "e":
        return value_of(domain, 1)

    def create() -> Atom:
        atom = domain.new_atom("log", domain.uses(polynomial), parts=(base,))
        atom.rebuild = lambda change: log(absolute(change(value_of(domain, polynomial))))
        if polynomial.constant is not None:
            below = fmpq((arb(polynomial.constant).log() * 10**6).lower().fmpq().floor(), 10**6)
            atom.lowers.append((domain.number(below), True))
            atom.uppers.append((domain.number(below + fmpq(2, 10**6)), True))
        elif kind == "positive":
            domain.assume(atom.ratio, domain.signs(polynomial - 1), with_consequences=False)
        return atom

    return interned(domain, ("log", base), create)


def absolute(value: Value) -> Value:
    if not value.is_real:
        raise NotProvedError("the size of a sine or cosine has no normal form")
    if value.holds(NOT_NEGATIVE):
        return value
    return -value if value.holds(NOT_POSITIVE) else _product(_magnitude(value), value.domain)


def delta(first: Value, second: Value) -> Value:
    domain, gap = first.domain, (first - second).flat()
    if len(domain.signs(gap) & signs.ZERO) != 1 or not gap:
        return first.like(int(not gap))
    gap = gap / gap.num.leading_coefficient()

    def create() -> Atom:
        atom = domain.new_atom("delta", domain.uses(gap), parts=(gap,), integer=True)
        atom.rebuild = lambda change: delta(change(value_of(domain, gap)), first.like(0))
        atom.lowers.append((domain.number(0), False))
        atom.uppers.append((domain.number(1), False))
        return atom

    return interned(domain, ("delta", gap), create)
