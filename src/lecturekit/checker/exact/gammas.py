"""The gamma function and its relatives. One atom serves all arguments an integer apart."""

import math
from collections.abc import Callable
from functools import reduce

from flint import fmpq

from lecturekit.checker.exact.domain import (
    POSITIVE,
    Atom,
)
from lecturekit.checker.exact.functions import at_an_index, pi, power, require
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.values import (
    Value,
    interned,
    total,
    value_of,
)

MAX_SHIFT = 200
MAX_FACTORIAL = 2000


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
        return argument.like(fmpq(math.factorial(int(constant.p) - 1)))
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
        return found + steps * (1 if (shift > 0) == (order == 1) else -1)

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
