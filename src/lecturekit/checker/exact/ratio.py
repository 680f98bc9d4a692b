"""Rational functions over the rationals, always in lowest terms.

The same few small ones turn up in proof after proof. So each is made once, and remembers its
sums, products and factors.
"""

from collections.abc import Hashable, Iterator
from functools import cache
from math import comb
from typing import Any

from flint import fmpq

from lecturekit.checker.exact import polynomials
from lecturekit.checker.exact.polynomials import Polynomial

MAX_TERMS = 4000
MAX_POWER = 400
MAX_BITS = 50_000
_MOST_REMEMBERED = 10_000

Factors = tuple[fmpq, list[tuple["Ratio", int]]]


class NotProvedError(Exception):
    """No exact argument was found. The message says what was lacking."""


class NotScalarError(NotProvedError):
    pass


class Ring:
    """The rational functions of `room` variables, which are known by their index."""

    def __init__(self, room: int) -> None:
        self.context = polynomials.context(room)
        self._made: dict[Hashable, list[Ratio]] = {}  # by their outlines
        self._count = 0
        self._numbers: dict[int | tuple[int, int], Ratio] = {}
        self.zero, self.one, self.minus_one = map(self.number, (0, 1, -1))
        self.variable = cache(lambda index: self.of(self.context.gen(index)))

    @property
    def is_full(self) -> bool:
        return self._count > _MOST_REMEMBERED

    def of(self, num: Polynomial, den: Polynomial = None) -> "Ratio":
        if len(num) > MAX_TERMS:
            raise NotProvedError("the polynomials grow too large")
        if den is not None and not den.is_one():
            common = num.gcd(den)
            if not common.is_one():
                num, den = num / common, den / common
            if (lead := den.leading_coefficient()) != 1:
                num, den = num / lead, den / lead
        den = None if den is None or den.is_one() else den
        variables, above = polynomials.outline(num)
        below = None if den is None else polynomials.outline(den)
        alike = self._made.setdefault((variables, above, below), [])
        for ratio in alike:
            if ratio.num == num and ratio.den == den:
                return ratio
        alike.append(Ratio(self, num, den, variables | below[0] if below else variables))
        self._count += 1
        return alike[-1]

    def number(self, value: int | fmpq) -> "Ratio":
        key = value if isinstance(value, int) else (int(value.p), int(value.q))  # quicker to hash
        if (found := self._numbers.get(key)) is None:
            found = self._numbers[key] = self.of(self.context.constant(value))
        return found


_RINGS: dict[int, Ring] = {}


def shared_ring(room: int) -> Ring:
    """A full ring is given up only here, between proofs, so within one no ratio is made twice."""
    if room not in _RINGS or _RINGS[room].is_full:
        _RINGS[room] = Ring(room)
    return _RINGS[room]


class Ratio:
    """The denominator is monic, or None for 1. Equal ratios of one ring are one object."""

    __slots__ = (
        "_known",
        "_products",
        "_sums",
        "constant",
        "den",
        "is_negative",
        "is_zero",
        "num",
        "ring",
        "variables",
        "whole",
    )

    def __init__(
        self, ring: Ring, num: Polynomial, den: Polynomial, variables: frozenset[int]
    ) -> None:
        self.ring, self.num, self.den, self.variables = ring, num, den, variables
        self.is_zero: bool = num.is_zero()
        self.constant: fmpq | None = None
        if not self.variables:
            self.constant = fmpq(0) if self.is_zero else num.leading_coefficient()
        self.whole = (
            int(self.constant.p) if self.constant is not None and self.constant.q == 1 else None
        )
        self.is_negative = self.constant is not None and self.constant < 0
        self._sums: dict[Ratio, Ratio] = {}
        self._products: dict[Ratio, Ratio] = {}
        self._known: dict[object, Any] = {}

    __hash__ = object.__hash__  # by address, so nothing may follow the order of a set of ratios

    def __repr__(self) -> str:
        """Also the order in which ratios are sorted."""
        if "text" not in self._known:
            parts = (self.num,) if self.den is None else (self.num, self.den)
            self._known["text"] = " / ".join(map(polynomials.written, parts))
        found: str = self._known["text"]
        return found

    def __eq__(self, other: object) -> bool:
        """A whole ratio also equals its integer."""
        return self is other or (self.whole is not None and self.whole == other)

    def __bool__(self) -> bool:
        return not self.is_zero

    def like(self, other: "Ratio | int | fmpq") -> "Ratio":
        return other if isinstance(other, Ratio) else self.ring.number(other)

    def __add__(self, other: "Ratio | int | fmpq") -> "Ratio":
        if not isinstance(other, Ratio):
            other = self.ring.number(other)
        if (found := self._sums.get(other)) is None:
            mine, theirs = self.den or 1, other.den or 1
            if self.den == other.den:
                found = self.ring.of(self.num + other.num, self.den)
            else:
                found = self.ring.of(self.num * theirs + other.num * mine, mine * theirs)
            self._sums[other] = found
        return found

    __radd__ = __add__

    def __neg__(self) -> "Ratio":
        return self * self.ring.minus_one

    def __sub__(self, other: "Ratio | int | fmpq") -> "Ratio":
        return self + -other

    def __rsub__(self, other: int | fmpq) -> "Ratio":
        return -self + other

    def __mul__(self, other: "Ratio | int | fmpq") -> "Ratio":
        if not isinstance(other, Ratio):
            other = self.ring.number(other)
        if (found := self._products.get(other)) is None:
            if len(self.num) * len(other.num) > 200 * MAX_TERMS:
                raise NotProvedError("the polynomials grow too large")
            below = self.den * other.den if self.den and other.den else self.den or other.den
            found = self._products[other] = self.ring.of(self.num * other.num, below)
        return found

    __rmul__ = __mul__

    def __truediv__(self, other: "Ratio | int | fmpq") -> "Ratio":
        return self * self.like(other) ** -1

    def __pow__(self, count: int) -> "Ratio":
        found: Ratio | None = self._known.get(count)
        if found is None:
            found = self._known[count] = self._power(count)
        return found

    def _power(self, count: int) -> "Ratio":
        if count < 0 and self.is_zero:
            raise NotProvedError("it divides by zero")
        size = abs(count)
        if size > 1 and self.whole not in (0, 1, -1):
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
        return self.ring.of(den, num) if count < 0 else self.ring.of(num, den)

    def _parts(self) -> tuple["Ratio", "Ratio"]:
        if "parts" not in self._known:
            self._known["parts"] = self.ring.of(self.num), self.ring.of(self.den)
        found: tuple[Ratio, Ratio] = self._known["parts"]
        return found

    @property
    def numerator(self) -> "Ratio":
        return self if self.den is None else self._parts()[0]

    @property
    def denominator(self) -> "Ratio":
        return self.ring.one if self.den is None else self._parts()[1]

    @property
    def offset(self) -> fmpq:
        """The constant term, which grows by k when k is added to the whole."""
        if "offset" not in self._known:
            quotient = self.num if self.den is None else self.num // self.den
            last = len(quotient) - 1
            is_constant = last >= 0 and not any(quotient.monomial(last))
            self._known["offset"] = quotient.coefficient(last) if is_constant else fmpq(0)
        found: fmpq = self._known["offset"]
        return found

    @property
    def whole_offset(self) -> int:
        """The constant term, rounded down."""
        found: int | None = self._known.get("whole offset")
        if found is None:
            found = self._known["whole offset"] = int(self.offset.floor())
        return found

    def coefficients(self, variable: int) -> list["Ratio"]:
        """Of the numerator's powers of `variable`, each over the whole denominator."""
        if ("by", variable) not in self._known:
            found, rest = [], self.num
            while not rest.is_zero():
                found.append(self.ring.of(rest.subs({variable: 0}), self.den))
                rest = rest.derivative(variable) / len(found)
            self._known["by", variable] = found
        return list(self._known["by", variable])

    def monomials(self, variables: frozenset[int]) -> Iterator[tuple[dict[int, int], "Ratio"]]:
        """The numerator as a polynomial in `variables`: the powers, and their coefficient."""
        present = variables & self.numerator.variables
        if not present:
            yield from [({}, self)] * bool(self)
            return
        last = max(present)
        for power, coefficient in enumerate(self.numerator.coefficients(last)):
            for powers, rest in coefficient.monomials(present - {last}):
                yield powers | ({last: power} if power else {}), rest / self.denominator

    def factors(self) -> Factors:
        """A number and the irreducible factors; those of the denominator have negative powers."""
        if "factors" not in self._known:
            self._known["factors"] = self._factored()
        found: Factors = self._known["factors"]
        return found

    def _factored(self) -> Factors:
        if self.constant is not None:
            return self.constant, []
        if self.den is not None:
            (scale, above), (divisor, below) = self.numerator.factors(), self.denominator.factors()
            return scale / divisor, above + [(factor, -power) for factor, power in below]
        if len(self.num) > MAX_TERMS // 8:
            raise NotProvedError("a polynomial is too large to factor")
        scale, found = polynomials.factored(self.num, self.variables)
        return scale, [(self.ring.of(factor), power) for factor, power in found]
