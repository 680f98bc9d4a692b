"""Powers, logarithms, the gamma function and the rest, each under its conditions."""

from collections.abc import Callable
from functools import reduce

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

MAX_SHIFT = 200
MAX_FACTORIAL = 2000


class UnknownSignError(NotProvedError):
    """An integral can go on by cutting its range where `value` is zero."""

    def __init__(self, value: Value, what: str) -> None:
        super().__init__(what)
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
            below = fmpq(
                (arb(polynomial.constant).log() * 10**6).lower().floor().unique_fmpz(), 10**6
            )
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


def _shifted_family(
    name: str, argument: Value, function: Callable[[Value], Value]
) -> tuple[Value, Ratio, int]:
    """One atom serves all arguments that differ by integers: it, its argument, and the shift."""
    domain, wanted = argument.domain, argument.flat()
    if not argument.is_real or (wanted.whole is not None and wanted.whole <= 0):
        raise NotProvedError(f"the {name} function has no real value there")
    if at_an_index(argument):
        require(argument, POSITIVE, f"a term of a sum may meet a pole of the {name} function")
    apart = "gamma-recurrence" in domain.barred
    family = wanted if apart else wanted - fmpq(wanted.offset.floor())

    def create() -> Atom:
        shifts = (wanted + shift for shift in range(1 if apart else 4))
        own = next((z for z in shifts if domain.holds(z, POSITIVE)), wanted)
        atom = domain.new_atom(name, domain.uses(own), parts=(own,))
        atom.rebuild = lambda change: function(change(value_of(domain, own)))
        if name != "digamma" and domain.holds(own, POSITIVE):
            atom.lowers.append((domain.number(0), True))
        return atom

    found = interned(domain, (name, family), create)
    own = domain.table[name, family].parts[0]
    shift = (wanted - own).whole or 0
    if abs(shift) > MAX_SHIFT:
        raise NotProvedError(f"two arguments of the {name} function are too far apart")
    if shift:
        domain.use("gamma-recurrence")
    return found, own, shift


def _steps(own: Ratio, shift: int) -> list[Ratio]:
    return [own + i for i in range(min(shift, 0), max(shift, 0))]


def gamma(argument: Value) -> Value:
    domain, ratio = argument.domain, argument.ratio
    constant = ratio.constant if ratio is not None else None
    recurs = "gamma-recurrence" not in domain.barred
    if (
        constant is not None
        and constant.q == 1
        and 0 < constant <= (MAX_FACTORIAL if recurs else 1)
    ):
        return argument.like(fmpq(fmpz.fac_ui(int(constant.p) - 1)))
    halves = constant is not None and constant.q == 2 and (recurs or constant == fmpq(1, 2))
    if (
        constant is not None
        and halves
        and abs(constant) < MAX_SHIFT
        and "gamma-half" not in domain.barred
    ):
        domain.use("gamma-half")
        found, own, shift = (
            power(pi(domain), argument.like(fmpq(1, 2))),
            domain.number(fmpq(1, 2)),
            int(constant.floor()),
        )
    else:
        found, own, shift = _shifted_family("gamma", argument, gamma)
    rising = reduce(Ratio.__mul__, _steps(own, shift), domain.number(1))
    return found * rising if shift >= 0 else found / rising


def _polygamma(name: str, order: int) -> Callable[[Value], Value]:
    def function(argument: Value) -> Value:
        found, own, shift = _shifted_family(name, argument, function)
        steps = total(argument.domain, (argument.like(z**-order) for z in _steps(own, shift)))
        return found + steps * (1 if shift > 0 else -1) * (-1) ** (order + 1)

    return function


digamma, trigamma = _polygamma("digamma", 1), _polygamma("trigamma", 2)


def reciprocal_gamma(argument: Value) -> Value:
    """Has no poles, and is zero at those of the gamma function."""
    if argument.whole is not None and argument.whole <= 0:
        return argument.like(0)
    domain = argument.domain
    indices, domain.indices = domain.indices, set()
    try:
        return gamma(argument) ** -1
    finally:
        domain.indices = indices


def factorial(value: Value) -> Value:
    require(value + 1, POSITIVE, "a factorial may be of a negative number")
    return gamma(value + 1)


def binomial(top: Value, bottom: Value) -> Value:
    if (count := bottom.whole) is not None and 0 <= count <= 30:
        return reduce(lambda so_far, i: so_far * (top - i) / (i + 1), range(count), top.like(1))
    return factorial(top) * reciprocal_gamma(bottom + 1) * reciprocal_gamma(top - bottom + 1)


def beta(first: Value, second: Value) -> Value:
    """B(a, b) = Γ(a) Γ(b) / Γ(a + b), unless that is what is being derived."""
    domain = first.domain
    if "beta-integral" not in domain.barred:
        domain.use("beta-integral")
        return gamma(first) * gamma(second) / gamma(first + second)

    def create() -> Atom:
        atom = domain.new_atom("beta", (first + second).uses | first.uses, parts=(first, second))
        atom.rebuild = lambda change: beta(change(first), change(second))
        if first.holds(POSITIVE) and second.holds(POSITIVE):
            atom.lowers.append((domain.number(0), True))
        return atom

    return interned(domain, ("beta", frozenset([first.key, second.key])), create)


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


def _odd(name: str) -> Callable[[Value], Value]:
    """An increasing odd function of which nothing more is known."""

    def function(argument: Value) -> Value:
        domain, ratio = argument.domain, argument.flat()
        if not ratio:
            return argument
        if ratio.num.leading_coefficient() < 0:
            return -function(-argument)

        def create() -> Atom:
            atom = domain.new_atom(name, argument.uses, parts=(ratio,), real=argument.is_real)
            atom.rebuild = lambda change: function(change(argument))
            domain.assume(atom.ratio, argument.signs(), with_consequences=False)
            return atom

        return interned(domain, (name, ratio), create)

    return function


def _cos(angle: Value) -> Value:
    half_turns = angle / pi(angle.domain)
    return (turn(half_turns) + turn(-half_turns)) / 2


def _sin(angle: Value) -> Value:
    return _cos(angle - pi(angle.domain) / 2)


def _cosh(x: Value) -> Value:
    return (exp(x) + exp(-x)) / 2


def _sinh(x: Value) -> Value:
    return (exp(x) - exp(-x)) / 2


def _sign(x: Value) -> Value:
    found = x.signs()
    if len(found) > 1 or not x.is_real:
        raise UnknownSignError(x, "a sign is not known")
    return x.like(min(found))


def _extreme(direction: int) -> Callable[..., Value]:
    def pick(x: Value, y: Value) -> Value:
        return (x + y + absolute(x - y) * direction) / 2

    return lambda *values: reduce(pick, values)


def _rounded(x: Value) -> Value:
    if not x.is_integer:
        raise NotProvedError("rounding has no normal form")
    return x


_erf = _odd("erf")
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "exp": exp,
    "log": log,
    "sin": _sin,
    "cos": _cos,
    "tan": lambda x: divide(_sin(x), _cos(x)),
    "cot": lambda x: divide(_cos(x), _sin(x)),
    "sec": lambda x: divide(x.like(1), _cos(x)),
    "csc": lambda x: divide(x.like(1), _sin(x)),
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": lambda x: _sinh(x) / _cosh(x),
    "coth": lambda x: divide(_cosh(x), _sinh(x)),
    "sech": lambda x: _cosh(x) ** -1,
    "csch": lambda x: divide(x.like(1), _sinh(x)),
    "arctan": _odd("arctan"),
    "arcsinh": _odd("arcsinh"),
    "erf": _erf,
    "erfc": lambda x: 1 - _erf(x),
    "gamma": gamma,
    "beta": beta,
    "digamma": digamma,
    "trigamma": trigamma,
    "factorial": factorial,
    "binomial": binomial,
    "abs": absolute,
    "sign": _sign,
    "floor": _rounded,
    "ceil": _rounded,
    "min": _extreme(-1),
    "max": _extreme(1),
    "root": lambda x, degree: power(x, degree**-1),
    "delta": delta,
}


def _raised(base: Base, polynomial: Value, exponent: Value) -> Value:
    """A power of a base of this kind, made again from new parts."""
    if base[0] in ("e", "turn"):
        return exp(exponent) if base[0] == "e" else turn(exponent)
    return power(absolute(polynomial) if base[0] == "abs" else polynomial, exponent)


def substitute(value: Value, atom: Atom, new: Value) -> Value:
    """The caller sees to it that `new` lies in the atom's range."""
    domain, target = value.domain, atom.index
    images: dict[int, Value] = {target: new}

    def of_index(index: int) -> Value:
        if index not in images:
            rebuild = domain.atoms[index].rebuild
            if rebuild is None:
                raise NotProvedError("a part can't be rewritten")
            images[index] = rebuild(change)
        return images[index]

    def of_polynomial(polynomial: Ratio) -> Value:
        moved = [i for i in polynomial.variables if target in domain.atoms[i].uses]
        if not moved:
            return value_of(domain, polynomial)
        result, image = value_of(domain, 0), of_index(max(moved))
        for coefficient in reversed(polynomial.coefficients(max(moved))):
            result = result * image + of_polynomial(coefficient)
        return result

    def of_ratio(ratio: Ratio) -> Value:
        above = of_polynomial(ratio.numerator)
        return above if ratio.den is None else above / of_polynomial(ratio.denominator)

    def change(old: Value) -> Value:
        result = value_of(domain, 0)
        for monomial, ratio in old.terms.items():
            moved = {p for p in monomial if target in domain.uses(p[0][1]) | domain.uses(p[1])}
            part = of_ratio(ratio) * Value(domain, {monomial - moved: domain.number(1)})
            for base, exponent in sorted(moved, key=repr):
                part = part * _raised(base, of_ratio(base[1]), of_ratio(exponent))
            result = result + part
        return result

    indices, domain.indices = domain.indices, set()  # each term was seen to exist when it was made
    try:
        return change(value)
    finally:
        domain.indices = indices
