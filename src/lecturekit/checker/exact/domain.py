"""The atoms of one proof, their ranges, and the signs that follow from those.

A polynomial's sign is found one atom at a time, the latest first. Written about a lower bound, or
in the Bernstein basis between two bounds, it has the sign that all its coefficients share.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from math import comb
from typing import TYPE_CHECKING, Any, TypeVar

from flint import fmpq

from lecturekit.checker.exact.ratio import NotProvedError, Ratio, shared_ring

if TYPE_CHECKING:
    from lecturekit.checker.exact.values import Value

Signs = frozenset[int]
POSITIVE, NEGATIVE, ZERO = frozenset([1]), frozenset([-1]), frozenset([0])
NOT_NEGATIVE, NOT_POSITIVE, NOT_ZERO = POSITIVE | ZERO, NEGATIVE | ZERO, POSITIVE | NEGATIVE
ANY = NOT_ZERO | ZERO
SIGNS_OF = {"<": POSITIVE, "<=": NOT_NEGATIVE, "!=": NOT_ZERO, "=": ZERO}  # right less left
Bound = tuple[Ratio, bool]  # the end, and whether it is left out
Change = Callable[["Value"], "Value"]
_Item = TypeVar("_Item")
MAX_SIGN_TESTS = 20_000


class OutOfAtomsError(NotProvedError):
    pass


@dataclass
class Atom:
    """`uses` holds the atom itself and all that it is made of. `rebuild` makes it anew."""

    kind: str
    ratio: Ratio
    uses: frozenset[int]
    parts: tuple[Any, ...] = ()
    rebuild: "Callable[[Change], Value] | None" = None
    integer: bool = False
    real: bool = True
    lowers: list[Bound] = field(default_factory=list)
    uppers: list[Bound] = field(default_factory=list)
    known: "Value | None" = None  # what an assumed equation makes it

    def __post_init__(self) -> None:
        self.index = max(self.ratio.variables)


@cache
def times(first: Signs, second: Signs) -> Signs:
    return frozenset(a * b for a in first for b in second)


@cache
def plus(first: Signs, second: Signs) -> Signs:
    return frozenset[int]().union(*(ANY if a * b < 0 else {a or b} for a in first for b in second))


class Domain:
    """`rules` records what the proof used, and `barred` what it may not use.

    If `needed` is a list, a condition of convergence that can't be shown is assumed and put there.
    """

    def __init__(self, room: int, barred: frozenset[str] = frozenset()) -> None:
        self.ring, self.room = shared_ring(room), room
        self.number = self.ring.number
        self.atoms: list[Atom] = []
        self.rules: set[str] = set()
        self.barred = barred
        self.needed: list[Ratio] | None = None
        self.doubts: list[Ratio] = []  # what needed a sign that was not found
        self.indices: set[int] = set()  # dummies of sums, at whose every value a term must exist
        self.stand_ins: set[int] = set()  # the atoms that stand in for powers
        self.integers: dict[int, Value] = {}  # as values, each made once
        self.table: dict[Hashable, Any] = {}
        self._facts: dict[Ratio, Signs] = {}
        self._signs: list[dict[Ratio, Signs]] = []  # by the latest atom of the polynomial
        self._uses: dict[Ratio, frozenset[int]] = {}
        self._unreal: set[int] = set()
        self._tests = 0

    def use(self, rule: str) -> None:
        if rule in self.barred:
            raise NotProvedError(f"the derivation of {rule} may not use it")
        self.rules.add(rule)

    def new_atom(self, kind: str, uses: frozenset[int] = frozenset(), **details: Any) -> Atom:
        index = len(self.atoms)
        if index >= self.room:
            raise OutOfAtomsError("the proof has too many parts")
        self.atoms.append(Atom(kind, self.ring.variable(index), uses | {index}, **details))
        self._signs.append({})
        if not self.atoms[-1].real:
            self._unreal.add(index)
        return self.atoms[-1]

    @contextmanager
    def borrow(self, kind: Hashable, create: Callable[[], _Item]) -> Iterator[_Item]:
        """A dummy that no enclosing integral or sum is using. Atoms are too few to waste."""
        spare = self.table.setdefault(("spare", kind), [])
        item = spare.pop() if spare else create()
        yield item
        spare.append(item)  # not after an error, which may carry it out

    def uses(self, ratio: Ratio) -> frozenset[int]:
        if (found := self._uses.get(ratio)) is None:
            found = frozenset[int]().union(*(self.atoms[i].uses for i in ratio.variables))
            self._uses[ratio] = found
        return found

    def is_integer(self, ratio: Ratio) -> bool:
        whole = ratio.den is None and all(c.q == 1 for c in ratio.num.coeffs())
        return whole and all(self.atoms[i].integer for i in ratio.variables)

    def is_real(self, ratio: Ratio) -> bool:
        return self._unreal.isdisjoint(ratio.variables)

    def signs(self, ratio: Ratio) -> Signs:
        """The signs that it may have where it is defined."""
        if ratio.constant is not None:
            return ZERO if ratio.is_zero else NEGATIVE if ratio.is_negative else POSITIVE
        if ratio.den is not None:
            return times(self.signs(ratio.numerator), self.signs(ratio.denominator) - ZERO)
        known = self._signs[max(ratio.variables)]
        if ratio not in known:
            self._tests += 1
            if self._tests > MAX_SIGN_TESTS:
                raise NotProvedError("the signs take too long to find")
            known[ratio] = self._polynomial_signs(ratio) if self.is_real(ratio) else ANY
        return known[ratio]

    def holds(self, ratio: Ratio, signs: Signs) -> bool:
        return self.signs(ratio) <= signs

    def _polynomial_signs(self, polynomial: Ratio) -> Signs:
        lead = polynomial.num.leading_coefficient()
        found = times(self._facts.get(polynomial / lead, ANY), self.signs(self.number(lead)))
        if len(found) > 1:
            found &= self._by_last_atom(polynomial)
        if len(found) > 1:
            scale, factors = polynomial.factors()
            if len(factors) > 1 or factors[0][1] > 1:
                factored = self.signs(self.number(scale))
                for factor, power in factors:
                    factored = times(factored, frozenset(s**power for s in self.signs(factor)))
                found &= factored
        return found or ANY  # contradictory declarations prove nothing

    def _by_last_atom(self, polynomial: Ratio) -> Signs:
        atom = self.atoms[max(polynomial.variables)]
        coefficients = polynomial.coefficients(atom.index)
        found = ANY
        for lower, upper in product([None, *atom.lowers], [None, *atom.uppers]):
            if len(found) > 1 and (lower or upper):
                found &= self._between(coefficients, lower, upper)
        if len(found) > 1 and len(coefficients) == 3:
            constant, linear, square = coefficients
            if self.holds(square, NOT_ZERO):
                at_vertex = constant - linear * linear / (square * 4)
                found &= plus(self.signs(at_vertex), self.signs(square) | ZERO)
        if len(found) > 1 and not any(coefficients[1::2]):
            squares = NOT_NEGATIVE - (
                ZERO if self._facts.get(atom.ratio, ANY) <= NOT_ZERO else set()
            )
            even = self.signs(coefficients[0])
            for coefficient in coefficients[2::2]:
                even = plus(even, times(self.signs(coefficient), squares))
            found &= even
        return found

    def _between(
        self, coefficients: list[Ratio], lower: Bound | None, upper: Bound | None
    ) -> Signs:
        (start, open_start), step = (lower, 1) if lower else (upper or (self.number(0), True), -1)
        shifted = list(coefficients)
        for first in range(len(shifted) - 1) if start else ():
            for i in range(len(shifted) - 2, first - 1, -1):
                shifted[i] = shifted[i] + shifted[i + 1] * start
        width = upper[0] - start if lower and upper else self.number(step)
        shifted = [coefficient * width**power for power, coefficient in enumerate(shifted)]
        closed_ends = [] if open_start else [0]
        if lower and upper:
            degree = len(shifted) - 1
            shifted = [
                sum((shifted[i] * comb(degree - i, k - i) for i in range(k + 1)), self.number(0))
                for k in range(degree + 1)
            ]
            closed_ends += [] if upper[1] else [degree]
        inside = ZERO
        for coefficient in shifted:
            if (inside := plus(inside, self.signs(coefficient))) == ANY:
                return ANY
        return inside.union(*(self.signs(shifted[end]) for end in closed_ends))

    def assume(self, ratio: Ratio, signs: Signs, with_consequences: bool = True) -> None:
        """Adds a fact. If it is linear in its latest atom, it becomes a bound on that atom."""
        if ratio.constant is not None or not self.is_real(ratio) or self.holds(ratio, signs):
            return
        if signs in (POSITIVE, NEGATIVE) and self.is_integer(ratio):
            self.assume(ratio * min(signs) - 1, NOT_NEGATIVE, with_consequences)
        scale, factors = ratio.factors()
        signs = times(signs, self.signs(self.number(scale)))
        unknown = self.number(1)
        for factor, power in factors:
            known = self.signs(factor)
            if 0 not in signs or power < 0:
                self._record(factor, NOT_ZERO)
                known -= ZERO
            if len(known) == 1 or (known == NOT_ZERO and power % 2 == 0):
                signs = times(signs, frozenset(sign ** abs(power) for sign in known))
            else:
                unknown = unknown * factor ** (2 - power % 2)
        if unknown.constant is None and signs != ANY:
            self._record(unknown, signs)
            if signs != NOT_ZERO and signs != ZERO:
                self._bound(unknown if 1 in signs else -unknown, 0 not in signs, with_consequences)

    def _record(self, polynomial: Ratio, signs: Signs) -> None:
        lead = polynomial.num.leading_coefficient()
        monic = polynomial / lead
        self._facts[monic] = self._facts.get(monic, ANY) & times(
            signs, self.signs(self.number(lead))
        )
        self._forget_signs(max(polynomial.variables))

    def _forget_signs(self, first: int) -> None:
        for known in self._signs[first:]:
            known.clear()

    def _bound(self, positive: Ratio, strict: bool, with_consequences: bool) -> None:
        if strict and self.is_integer(positive):
            positive, strict = positive - 1, False
        atom = self.atoms[max(positive.variables)]
        coefficients = positive.coefficients(atom.index)
        if len(coefficients) != 2 or len(slope := self.signs(coefficients[1])) != 1:
            return
        end = -coefficients[0] / coefficients[1]
        rising = slope == POSITIVE
        if atom.integer and end.constant is not None and end.whole is None:
            end, strict = (
                self.number(fmpq(end.constant.ceil() if rising else end.constant.floor())),
                False,
            )
        same, opposite = (atom.lowers, atom.uppers) if rising else (atom.uppers, atom.lowers)
        same[:] = [
            b for b in same if not self.holds((end - b[0]) * (1 if rising else -1), POSITIVE)
        ]
        same.append((end, strict))
        self._forget_signs(atom.index)
        for other, other_strict in opposite if with_consequences else ():
            gap = other - end if rising else end - other
            self.assume(gap, POSITIVE if strict or other_strict else NOT_NEGATIVE)
