"""Puts a value in place of an atom, remaking everything that is built on it."""

from lecturekit.checker.exact.domain import Atom
from lecturekit.checker.exact.functions import absolute, exp, power, turn
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.values import Base, Value, value_of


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
            moved = [p for p in monomial if target in domain.uses(p[0][1]) | domain.uses(p[1])]
            still = tuple(power for power in monomial if power not in moved)
            part = of_ratio(ratio) * Value(domain, {still: domain.number(1)})
            for base, exponent in moved:
                part = part * _raised(base, of_ratio(base[1]), of_ratio(exponent))
            result = result + part
        return result

    indices, domain.indices = domain.indices, set()  # each term was seen to exist when it was made
    try:
        return change(value)
    finally:
        domain.indices = indices
