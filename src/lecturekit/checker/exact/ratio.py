"""Rational functions over the rationals, always in lowest terms."""

from collections.abc import Iterator
from functools import cached_property
from math import comb
from typing import Any

from flint import fmpq

MAX_TERMS = 4000
MAX_POWER = 400
MAX_BITS = 50_000

_factorisations: dict[tuple[int, str], tuple[fmpq, list[tuple["Ratio", int]]]] = {}


class NotProvedError(Exception):
    """No exact argument was found. The message says what was lacking."""


class NotScalarError(NotProvedError):
    pass


class Ratio:
    """The denominator is monic. Variables are known by their index."""

    def __init__(self, num: Any, den: Any = None) -> None:
        if den is not None and not den.is_one():
            if not den.is_constant():
                common = num.gcd(den)
                num, den = num / common, den / common
            lead = den.leading_coefficient()
            num, den = num / lead, den / lead
        self.num: Any = num
        self.den: Any = None if den is None or den.is_one() else den
        if len(num) > MAX_TERMS:
            raise NotProvedError("the polynomials grow too large")

    @cached_property
    def key(self) -> str:
        return str(self.num) if self.den is None else f"{self.num} / {self.den}"

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return self.key

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Ratio):
            return bool(self.num == other.num and self.den == other.den)
        return self.den is None and bool(self.num == other)

    def __bool__(self) -> bool:
        return not self.num.is_zero()

    def like(self, other: "Ratio | int | fmpq") -> "Ratio":
        return other if isinstance(other, Ratio) else Ratio(self.num.context().constant(other))

    def __add__(self, other: "Ratio | int | fmpq") -> "Ratio":
        other = self.like(other)
        if self.den == other.den:
            return Ratio(self.num + other.num, self.den)
        mine, theirs = self.den or 1, other.den or 1
        return Ratio(self.num * theirs + other.num * mine, mine * theirs)

    __radd__ = __add__

    def __neg__(self) -> "Ratio":
        return self * -1

    def __sub__(self, other: "Ratio | int | fmpq") -> "Ratio":
        return self + -other

    def __rsub__(self, other: int | fmpq) -> "Ratio":
        return -self + other

    def __mul__(self, other: "Ratio | int | fmpq") -> "Ratio":
        if not isinstance(other, Ratio):
            scaled = Ratio(self.num * other)
            scaled.den = self.den if other else None
            return scaled
        if len(self.num) * len(other.num) > 200 * MAX_TERMS:
            raise NotProvedError("the polynomials grow too large")
        if self.den is None and other.den is None:
            return Ratio(self.num * other.num)
        return Ratio(self.num * other.num, (self.den or 1) * (other.den or 1))

    __rmul__ = __mul__

    def __truediv__(self, other: "Ratio | int | fmpq") -> "Ratio":
        return self * self.like(other) ** -1

    def __pow__(self, count: int) -> "Ratio":
        if count < 0 and not self:
            raise NotProvedError("it divides by zero")
        size = abs(count)
        if size > 1 and self not in (0, 1, -1):
            longest = max(len(self.num), len(self.den or ()))
            bits = max(c.height_bits() for c in self.num.coeffs())
            too_high = size > MAX_POWER and self.constant is None
            if (
                too_high
                or size * bits > MAX_BITS
                or comb(size + longest - 1, size) > 50 * MAX_TERMS
            ):
                raise NotProvedError("a power is too large")
        elif size > 2:
            size = 2 + size % 2
        num, den = self.num**size, self.denominator.num**size
        return Ratio(den, num) if count < 0 else Ratio(num, den)

    @property
    def numerator(self) -> "Ratio":
        return self if self.den is None else Ratio(self.num)

    @property
    def denominator(self) -> "Ratio":
        return self.like(1) if self.den is None else Ratio(self.den)

    @cached_property
    def constant(self) -> fmpq | None:
        if self.den is not None or not self.num.is_constant():
            return None
        return self.num.leading_coefficient() if self else fmpq(0)

    @property
    def whole(self) -> int | None:
        return int(self.constant.p) if self.constant is not None and self.constant.q == 1 else None

    @cached_property
    def variables(self) -> frozenset[int]:
        polynomials = (self.num,) if self.den is None else (self.num, self.den)
        return frozenset(i for p in polynomials for i, power in enumerate(p.degrees()) if power > 0)

    @property
    def offset(self) -> fmpq:
        """The constant term, which grows by k when k is added to the whole."""
        quotient = self.num if self.den is None else self.num // self.den
        last = len(quotient) - 1
        is_constant = last >= 0 and not any(quotient.monomial(last))
        return quotient.coefficient(last) if is_constant else fmpq(0)

    def coefficients(self, variable: int) -> list["Ratio"]:
        """Of the numerator's powers of `variable`, each over the whole denominator."""
        found, rest, order = [], self.num, 0
        while not rest.is_zero():
            found.append(Ratio(rest.subs({variable: 0}), self.den))
            order += 1
            rest = rest.derivative(variable) / order
        return found

    def monomials(self, variables: frozenset[int]) -> Iterator[tuple[dict[int, int], "Ratio"]]:
        """The numerator as a polynomial in `variables`: the powers, and their coefficient."""
        present = variables & self.numerator.variables
        if not present:
            yield from [({}, self)] * bool(self)
            return
        last = max(present)
        for power, coefficient in enumerate(self.numerator.coefficients(last)):
            for powers, rest in coefficient.monomials(present - {last}):
                yield powers | ({last: power} if power else {}), Ratio(rest.num, self.den)

    def factors(self) -> tuple[fmpq, list[tuple["Ratio", int]]]:
        """A number and the irreducible factors; those of the denominator have negative powers."""
        scale, found = _factor(self.numerator)
        if self.den is None:
            return scale, found
        below, more = _factor(self.denominator)
        return scale / below, found + [(factor, -power) for factor, power in more]


def _factor(polynomial: Ratio) -> tuple[fmpq, list[tuple[Ratio, int]]]:
    if polynomial.constant is not None:
        return polynomial.constant, []
    key = polynomial.num.context().nvars(), polynomial.key
    if key not in _factorisations:
        if len(polynomial.num) > MAX_TERMS // 8:
            raise NotProvedError("a polynomial is too large to factor")
        if len(_factorisations) > 20_000:
            _factorisations.clear()
        scale, found = polynomial.num.factor()
        _factorisations[key] = scale, [(Ratio(factor), int(power)) for factor, power in found]
    return _factorisations[key]
