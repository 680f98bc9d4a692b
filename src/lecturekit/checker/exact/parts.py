"""Takes a term apart by how it depends on a dummy, for the kernels to recognise."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from flint import fmpq

from lecturekit.checker.exact import functions
from lecturekit.checker.exact.domain import NOT_NEGATIVE, NOT_POSITIVE, POSITIVE, Atom, Domain
from lecturekit.checker.exact.functions import UnknownSignError
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.values import Value, term, value_of


class DivergentError(NotProvedError):
    """Shown to diverge on the whole domain. `sign` and `source` are as in `DivergesError`."""

    def __init__(self, sign: int | None, source: object = None) -> None:
        super().__init__("it diverges")
        self.sign, self.source = sign, source


@dataclass
class Parts:
    """constant * polynomial * product of base^exponent * exp(exponent) * (-1)^angle"""

    constant: Value
    polynomial: Ratio
    powers: dict[Ratio, Ratio]  # the bases are never negative
    exponent: Ratio
    angle: Ratio
    moving: frozenset[int]  # the polynomial's atoms that depend on the dummy


def dummy(domain: Domain, lower: Value | None, upper: Value | None, integer: bool = False) -> Atom:
    """A fresh variable, on an open interval or a closed range of integers."""
    ends = [None if end is None else end.flat() for end in (lower, upper)]
    atom = domain.new_atom("dummy", integer=integer)
    for end, bounds in zip(ends, (atom.lowers, atom.uppers), strict=True):
        bounds += [] if end is None else [(end, not integer)]
    return atom


def borrowed_dummy(
    domain: Domain, lower: Value | None, upper: Value | None, integer: bool = False
) -> AbstractContextManager[Atom]:
    kind = (lower and lower.key, upper and upper.key, integer)
    return domain.borrow(kind, lambda: dummy(domain, lower, upper, integer))


def moving_atoms(domain: Domain, ratio: Ratio, variable: Atom) -> frozenset[int]:
    return frozenset(i for i in ratio.variables if variable.index in domain.atoms[i].uses)


def separate(single: Value, variable: Atom) -> Parts:
    domain = single.domain
    ((monomial, ratio),) = single.terms.items()
    zero = domain.number(0)
    parts = Parts(single, domain.number(1), {}, zero, zero, frozenset())
    fixed = []
    for (kind, base), exponent in monomial:
        if kind in ("e", "turn") and moving_atoms(domain, exponent, variable):
            parts.exponent, parts.angle = (
                (exponent, parts.angle) if kind == "e" else (parts.exponent, exponent)
            )
        elif moving_atoms(domain, exponent, variable):
            if kind != "positive" or not domain.holds(base, POSITIVE):
                raise NotProvedError("an exponent varies, and its base may not be positive")
            logarithm = functions.log(value_of(domain, base)).flat() * exponent
            fixed.append((("e", domain.number(1)), logarithm))
        elif not moving_atoms(domain, base, variable):
            fixed.append(((kind, base), exponent))
        elif kind == "positive":
            parts.powers[base] = exponent
        else:
            raise UnknownSignError(value_of(domain, base), "a factor changes its sign")
    for entry in [entry for entry in fixed if moving_atoms(domain, entry[1], variable)]:
        fixed.remove(entry)
        parts.exponent = parts.exponent + entry[1]
    scale, factors = ratio.factors()
    rest = domain.number(scale)
    for factor, count in factors:
        flip = -1 if -factor in parts.powers or domain.holds(factor, NOT_POSITIVE) else 1
        if not moving_atoms(domain, factor, variable):
            rest = rest * factor**count
        elif count > 0 and factor * flip not in parts.powers:
            parts.polynomial = parts.polynomial * factor**count
        elif domain.holds(factor * flip, NOT_NEGATIVE):
            parts.powers[factor * flip] = parts.powers.get(factor * flip, zero) + count
            rest = rest * flip ** abs(count)
        else:
            raise UnknownSignError(value_of(domain, factor), "a divisor changes its sign")
    parts.constant = term(domain, fixed, rest)
    parts.moving = moving_atoms(domain, parts.polynomial, variable)
    return parts


def power_sum(ratio: Ratio, variable: Atom, domain: Domain) -> dict[Ratio, Value]:
    """The ratio as a sum of constants times powers of a positive variable, by exponent."""
    found: dict[Ratio, Value] = {}
    for single in value_of(domain, ratio).unwrapped().each_term():
        parts = separate(single, variable)
        lowest = parts.powers.pop(variable.ratio, domain.number(0))
        if parts.powers or parts.exponent or parts.angle or parts.moving - {variable.index}:
            raise NotProvedError(NO_KERNEL)
        for degree, coefficient in enumerate(parts.polynomial.coefficients(variable.index)):
            found[lowest + degree] = parts.constant * coefficient + found.get(lowest + degree, 0)
    return {exponent: value for exponent, value in found.items() if value.terms}


def polynomial_coefficients(ratio: Ratio, variable: Atom, domain: Domain, most: int) -> list[Value]:
    """Of a polynomial in the variable itself, padded to degree `most`."""
    coefficients = ratio.coefficients(variable.index)
    hidden = moving_atoms(domain, ratio, variable) - {variable.index}
    if hidden or variable.index in ratio.denominator.variables or len(coefficients) > most + 1:
        raise NotProvedError(NO_KERNEL)
    coefficients += [domain.number(0)] * (most + 1 - len(coefficients))
    return [value_of(domain, coefficient).unwrapped() for coefficient in coefficients]


def converges(margin: Value) -> bool:
    """Whether `margin` is positive on the whole domain (True) or nowhere on it (False)."""
    domain = margin.domain
    if margin.is_real and margin.holds(POSITIVE):
        return True
    if margin.is_real and margin.holds(NOT_POSITIVE):
        return False
    of_symbols = all(domain.atoms[i].kind == "symbol" for i in margin.uses)
    if domain.needed is None or not of_symbols:
        domain.doubts.append(margin.flat())
        raise NotProvedError("convergence was not shown on the whole domain")
    domain.needed.append(margin.flat())
    domain.assume(margin.flat(), POSITIVE)
    return True


HALF = fmpq(1, 2)
NO_KERNEL = "no kernel has this form"
Piece = tuple[int, list[Ratio], Value]  # a power of t, what its logarithms are of, a coefficient


def pieces_of(parts: Parts, t: Atom) -> list[Piece]:
    domain = parts.constant.domain
    pieces = []
    for powers, coefficient in parts.polynomial.monomials(parts.moving):
        degree = powers.pop(t.index, 0)
        if any(domain.atoms[index].kind != "log" for index in powers):
            raise NotProvedError(NO_KERNEL)
        logs = [domain.atoms[i].parts[0][1] for i, count in powers.items() for _ in range(count)]
        pieces.append((degree, logs, parts.constant * coefficient))
    return sorted(pieces, key=lambda piece: piece[0])
