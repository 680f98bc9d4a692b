"""The normal form of a scalar: rational functions times products of powers."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from flint import fmpq

from lecturekit.checker.exact import domain as signs
from lecturekit.checker.exact.domain import Atom, Domain, Signs
from lecturekit.checker.exact.ratio import MAX_POWER, NotProvedError, Ratio

# A base is a kind and an irreducible polynomial or a prime. The kinds:
#   positive  a polynomial that is never negative
#   abs       the absolute value of a polynomial
#   signed    a polynomial of either sign, raised only to integers
#   e         Euler's number
#   turn      -1, as exp(i pi), which carries the sines and cosines
Base = tuple[str, Ratio]
# Bases with their exponents, sorted: atoms are made as they are met, and signs rest on their order.
Monomial = tuple[tuple[Base, Ratio], ...]
UNIT: Monomial = ()
MAX_MONOMIALS = 400


class Value:
    __slots__ = ("_uses", "domain", "terms")

    def __init__(self, domain: Domain, terms: dict[Monomial, Ratio]) -> None:
        self.domain = domain
        for ratio in terms.values():
            if ratio.is_zero:
                terms = {m: r for m, r in terms.items() if not r.is_zero}
                break
        self.terms = terms
        self._uses: frozenset[int] | None = None
        if len(terms) > MAX_MONOMIALS:
            raise NotProvedError("the expression grows too large")

    def __repr__(self) -> str:
        return " + ".join(f"({ratio}) {dict(m) or ''}" for m, ratio in self.terms.items()) or "0"

    def like(self, other: "Value | Ratio | int | fmpq") -> "Value":
        return other if isinstance(other, Value) else value_of(self.domain, other)

    @property
    def key(self) -> Hashable:
        return frozenset(self.terms.items())

    @property
    def ratio(self) -> Ratio | None:
        """The value as a rational function, if it is nothing more."""
        if not self.terms:
            return self.domain.ring.zero
        return self.terms.get(UNIT) if len(self.terms) == 1 else None

    @property
    def whole(self) -> int | None:
        return None if (ratio := self.ratio) is None else ratio.whole

    @property
    def is_integer(self) -> bool:
        return (ratio := self.ratio) is not None and self.domain.is_integer(ratio)

    def _ratios(self) -> Iterator[Ratio]:
        for monomial, ratio in self.terms.items():
            yield ratio
            for (_, base), exponent in monomial:
                yield from (base, exponent)

    @property
    def uses(self) -> frozenset[int]:
        if self._uses is None:
            self._uses = frozenset().union(*map(self.domain.uses, self._ratios()))
        return self._uses

    def each_term(self) -> list["Value"]:
        return [Value(self.domain, {monomial: ratio}) for monomial, ratio in self.terms.items()]

    def __add__(self, other: "Value | Ratio | int | fmpq") -> "Value":
        if not isinstance(other, Value):
            other = value_of(self.domain, other)
        if not self.terms:
            return other
        terms = self.terms.copy()
        for monomial, ratio in other.terms.items():
            terms[monomial] = terms[monomial] + ratio if monomial in terms else ratio
        return Value(self.domain, terms)

    __radd__ = __add__

    def __neg__(self) -> "Value":
        return Value(self.domain, {monomial: -ratio for monomial, ratio in self.terms.items()})

    def __sub__(self, other: "Value | Ratio | int | fmpq") -> "Value":
        return self + -other

    def __rsub__(self, other: int | fmpq) -> "Value":
        return -self + other

    def __mul__(self, other: "Value | Ratio | int | fmpq") -> "Value":
        if not isinstance(other, Value):
            other = value_of(self.domain, other)
        if len(other.terms) == 1 and (factor := other.terms.get(UNIT)) is not None:
            return (
                self
                if factor.whole == 1
                else Value(self.domain, {m: r * factor for m, r in self.terms.items()})
            )
        if len(self.terms) == 1 and self.terms.get(UNIT) is self.domain.ring.one:
            return other
        terms: dict[Monomial, Ratio] = {}
        for second, right in other.terms.items():
            for first, left in self.terms.items():
                monomial, ratio = first or second, left * right
                if first and second:
                    monomial, ratio = _merged(self.domain, first + second, ratio)
                terms[monomial] = terms[monomial] + ratio if monomial in terms else ratio
        return Value(self.domain, terms)

    __rmul__ = __mul__

    def __truediv__(self, other: "Value | Ratio | int | fmpq") -> "Value":
        return self * self.like(other) ** -1

    def __pow__(self, count: int) -> "Value":
        if len(self.terms) == 1:
            ((monomial, ratio),) = self.terms.items()
            return term(self.domain, [(b, e * count) for b, e in monomial], ratio**count)
        if count < 0:
            if self.is_zero():
                raise NotProvedError("it divides by zero")
            return self.like(self.flat() ** count).unwrapped()
        if count > MAX_POWER and self.terms:
            raise NotProvedError("a power is too large")
        result = self.like(1)
        for _ in range(min(count, MAX_POWER)):
            result = result * self
        return result

    def flat(self) -> Ratio:
        """The value as a rational function, with an atom standing in for each power."""
        if len(self.terms) == 1 and UNIT in self.terms:
            return self.terms[UNIT]
        total = self.domain.ring.zero
        for monomial, ratio in self.terms.items():
            for base, exponent in monomial:
                ratio = ratio * _wrapped(self.domain, base, exponent)
            total = total + ratio
        return total

    def _has_stand_ins(self) -> bool:
        stand_ins = self.domain.stand_ins
        for ratio in self.terms.values():  # noqa: SIM110 (a generator costs more than the test)
            if not stand_ins.isdisjoint(ratio.variables):
                return True
        return False

    def unwrapped(self) -> "Value":
        """Puts the powers back for the atoms that stand in for them, except below a line."""
        if not self._has_stand_ins():
            return self
        atoms, total = self.domain.atoms, self.like(0)
        for monomial, ratio in self.terms.items():
            wrapped = frozenset(i for i in ratio.variables if atoms[i].kind == "power")
            above = self.like(ratio.denominator**-1)
            for factor, power in ratio.denominator.factors()[1] if wrapped else ():
                if (atom := lone_atom(self.domain, factor)) and atom.kind == "power":
                    above = above * factor**power * atom.parts[0] ** -power
            for powers, coefficient in ratio.numerator.monomials(wrapped):
                part = Value(self.domain, {monomial: coefficient}) * above
                for index, power in powers.items():
                    part = part * atoms[index].parts[0] ** power
                total = total + part
        return total

    def is_zero(self) -> bool:
        if not self._has_stand_ins():
            return not self.terms
        value = self
        for _ in range(4):
            if not value._has_stand_ins():
                break
            common = self.domain.ring.one
            for ratio in value.terms.values():
                common = common * (common * ratio).denominator
            value = (value * common).unwrapped()
        return not value.terms

    def signs(self) -> Signs:
        found = signs.ZERO
        for monomial, ratio in self.terms.items():
            one = self.domain.signs(ratio)
            for base, exponent in monomial:
                one = signs.times(one, _power_signs(self.domain, base, exponent))
            found = signs.plus(found, one)
        if len(found) > 1 and len(self.terms) > 1:
            found &= self.domain.signs(self.flat())
        return found

    def holds(self, wanted: Signs) -> bool:
        return self.signs() <= wanted

    @property
    def is_real(self) -> bool:
        domain = self.domain
        for monomial, ratio in self.terms.items():
            for (kind, base), exponent in monomial:
                if not (domain.is_real(base) and domain.is_real(exponent)):
                    return False
                if kind == "turn" and not domain.is_integer(exponent):
                    return False
            if not domain.is_real(ratio):
                return False
        return True


def value_of(domain: Domain, ratio: Ratio | int | fmpq) -> Value:
    if type(ratio) is int:
        if ratio not in domain.integers:
            domain.integers[ratio] = Value(domain, {UNIT: domain.number(ratio)})
        return domain.integers[ratio]
    return Value(domain, {UNIT: ratio if isinstance(ratio, Ratio) else domain.number(ratio)})


def total(domain: Domain, values: Iterable[Value]) -> Value:
    return sum(values, value_of(domain, 0))


def lone_atom(domain: Domain, ratio: Ratio) -> Atom | None:
    atom = domain.atoms[max(ratio.variables)] if len(ratio.variables) == 1 else None
    return atom if atom is not None and atom.ratio == ratio else None


def interned(domain: Domain, key: Hashable, create: Callable[[], Atom]) -> Value:
    """The one atom for this key."""
    if key not in domain.table:
        domain.table[key] = create()
    return of_atom(domain, domain.table[key])


def of_atom(domain: Domain, atom: Atom) -> Value:
    return value_of(domain, atom.ratio) if atom.known is None else atom.known


def term(domain: Domain, powers: Iterable[tuple[Base, Ratio]], ratio: Ratio | None = None) -> Value:
    monomial, ratio = _merged(domain, powers, domain.ring.one if ratio is None else ratio)
    return Value(domain, {monomial: ratio})


def _merged(
    domain: Domain, powers: Iterable[tuple[Base, Ratio]], ratio: Ratio
) -> tuple[Monomial, Ratio]:
    """Adds up exponents, and moves their whole parts into the rational function."""
    exponents: dict[Base, Ratio] = {}
    for base, exponent in powers:
        exponents[base] = exponents[base] + exponent if base in exponents else exponent
    for base, exponent in exponents.items():
        kind, polynomial = base
        if kind == "turn":
            exponent = _without_full_turns(domain, exponent)
        whole = 0 if kind == "e" else exponent.whole_offset
        whole -= whole % 2 if kind == "abs" else 0
        exponents[base] = exponent - whole if whole else exponent
        ratio = ratio * polynomial**whole if whole else ratio
    kept = [power for power in exponents.items() if not power[1].is_zero]
    if len(kept) > 1:
        kept.sort(key=lambda power: (power[0][0], repr(power[0][1])))
    return tuple(kept), ratio


def _without_full_turns(domain: Domain, exponent: Ratio) -> Ratio:
    if exponent.den is None:
        for powers, coefficient in list(exponent.monomials(exponent.variables)):
            if powers and all(domain.atoms[i].integer for i in powers):
                turns = (coefficient.offset / 2).floor()
                exponent = exponent - monomial_of(domain, powers) * fmpq(2 * turns)
    return exponent


def monomial_of(domain: Domain, powers: dict[int, int]) -> Ratio:
    found = domain.ring.one
    for index, power in powers.items():
        found = found * domain.atoms[index].ratio ** power
    return found


def _power_signs(domain: Domain, base: Base, exponent: Ratio) -> Signs:
    kind, polynomial = base
    if not domain.is_real(exponent):
        return signs.ANY
    if kind == "e":
        return signs.POSITIVE
    if kind == "turn":
        return signs.NOT_ZERO if domain.is_integer(exponent) else signs.ANY
    may_vanish = 0 in domain.signs(polynomial) and not domain.holds(exponent, signs.NOT_POSITIVE)
    even = kind != "signed" or domain.is_integer(exponent / 2)
    return (signs.POSITIVE if even else signs.NOT_ZERO) | (signs.ZERO if may_vanish else set())


def _wrapped(domain: Domain, base: Base, exponent: Ratio) -> Ratio:
    """A power as a product of atoms, so that exp(-2t) is the inverse square of exp(t)."""
    found = domain.ring.one
    below = exponent.denominator
    for powers, coefficient in exponent.numerator.monomials(exponent.variables):
        count = coefficient.offset if abs(coefficient.offset.p) <= 12 else None
        unit = monomial_of(domain, powers) / below * (fmpq(1, count.q) if count else coefficient)
        if base[0] == "signed" and not domain.is_integer(unit):
            raise NotProvedError("a power of a number of either sign can't be taken apart")
        key = ("power", base, unit)
        if key not in domain.table:
            domain.table[key] = _power_atom(domain, base, unit)
        found = found * domain.table[key].ratio ** (int(count.p) if count else 1)
    return found


def _power_atom(domain: Domain, base: Base, exponent: Ratio) -> Atom:
    power: Any = Value(domain, {((base, exponent),): domain.ring.one})
    atom = domain.new_atom("power", power.uses, parts=(power,), real=power.is_real)
    atom.rebuild = lambda change: change(power)
    domain.stand_ins.add(atom.index)
    domain.assume(atom.ratio, _power_signs(domain, base, exponent), with_consequences=False)
    if base[0] in ("e", "positive"):
        growth = signs.POSITIVE if base[0] == "e" else domain.signs(base[1] - 1)
        domain.assume(atom.ratio - 1, signs.times(growth, domain.signs(exponent)), False)
    return atom
