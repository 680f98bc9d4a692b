"""Dirichlet's integral and the multinomial theorem, for any number of categories."""

from lecturekit.checker.exact import sums
from lecturekit.checker.exact.array_kernels import form, products
from lecturekit.checker.exact.domain import POSITIVE, Atom
from lecturekit.checker.exact.functions import delta, exp, log, power, require
from lecturekit.checker.exact.gammas import digamma, gamma
from lecturekit.checker.exact.parts import NO_KERNEL, borrowed_dummy, separate
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.rewriting import Word
from lecturekit.checker.exact.substitution import substitute
from lecturekit.checker.exact.values import Value, lone_atom, total, value_of
from lecturekit.checker.exact.words import Poly, Words


def _index_of_entry(words: Words, atom: Atom | None, x: Poly) -> Value:
    word: Word = atom.parts[0] if atom is not None and atom.kind == "word" else ()
    for w in (word, words.flipped(word)):
        if (
            len(w) == 2
            and (w[1],) in x.terms
            and isinstance(index := words.letters[w[0]].part, Value)
        ):
            return index
    raise NotProvedError(NO_KERNEL)


def _exponent_by_entry(
    words: Words, exponent: Ratio, x: Poly, marker: Atom, k: Atom
) -> tuple[Value, Value]:
    """c and f(k) of an exponent c + Σ_k f(k)."""
    constant = each = value_of(words.domain, 0)
    index = constant.like(k.ratio)
    for atoms, coefficient in products(exponent, marker, words):
        if not atoms:
            constant = constant + coefficient
        elif len(atoms) > 1:
            raise NotProvedError(NO_KERNEL)
        elif atoms[0].kind == "sum":
            summand, own, lower, upper, _ = atoms[0].parts
            if lower.whole != 1 or upper.ratio != x.rows:
                raise NotProvedError(NO_KERNEL)
            each = each + coefficient * substitute(summand, own, index)
        else:
            unit = words.basis(x.rows, index)
            column = form(words, atoms[0], x, marker)
            if column.columns != 1:
                raise NotProvedError(NO_KERNEL)
            each = each + coefficient * (unit.T * column).scalar * (unit.T * x).scalar
    return constant, each


def _free_of(value: Value, marker: Atom) -> Value:
    if marker.index in value.uses:
        raise NotProvedError(NO_KERNEL)
    return value


def simplex(words: Words, single: Value, x: Poly, marker: Atom) -> Value:
    """∫ Π x_k^(a_k - 1) dx = Π Γ(a_k) / Γ(Σ a_k), for all a_k > 0."""
    domain, parts = words.domain, separate(single, marker)
    one, size = single.like(1), single.like(x.rows)
    with borrowed_dummy(domain, one, size, integer=True) as k:
        index = single.like(k.ratio)
        constant, each = _exponent_by_entry(words, parts.exponent, x, marker, k)
        shape = _free_of(each / log((words.basis(x.rows, index).T * x).scalar), marker) + 1
        for base, exponent in parts.powers.items():
            shape = (
                shape + delta(index, _index_of_entry(words, lone_atom(domain, base), x)) * exponent
            )
        require(shape, POSITIVE, "the integral may diverge")
        if parts.angle:
            raise NotProvedError(NO_KERNEL)
        domain.use("dirichlet-integral")
        whole = sums.over(words, shape, k, one, size)
        mass = exp(constant + sums.over(words, log(gamma(shape)), k, one, size)) / gamma(whole)
        mean = single.like(0)
        for atoms, coefficient in products(parts.polynomial, marker, words):
            if len(atoms) == 1 and atoms[0].kind == "log":
                at = _index_of_entry(words, lone_atom(domain, atoms[0].parts[0][1]), x)
                mean = mean + coefficient * (digamma(substitute(shape, k, at)) - digamma(whole))
                continue
            drawn: list[Value] = []
            for at in (_index_of_entry(words, atom, x) for atom in atoms):  # Pólya's urn
                so_far = total(domain, (delta(at, other) for other in drawn))
                coefficient = (
                    coefficient * (substitute(shape, k, at) + so_far) / (whole + len(drawn))
                )
                drawn.append(at)
            mean = mean + coefficient
        return parts.constant * mass * mean


def counts(words: Words, single: Value, x: Poly, marker: Atom, number: Value) -> Value:
    """Σ Π z_k^(m_k) / m_k! = (Σ z_k)^N / N!, over the counts that add up to N."""
    domain, parts = words.domain, separate(single, marker)
    one, size = single.like(1), single.like(x.rows)
    with borrowed_dummy(domain, one, size, integer=True) as k:
        count = (words.basis(x.rows, single.like(k.ratio)).T * x).scalar
        constant, each = _exponent_by_entry(words, parts.exponent, x, marker, k)
        weight = exp(_free_of((each + log(gamma(count + 1))) / count, marker))
        if parts.angle or parts.powers:
            raise NotProvedError(NO_KERNEL)
        domain.use("multinomial-theorem")
        whole = sums.over(words, weight, k, one, size)
        mean = single.like(0)
        for atoms, coefficient in products(parts.polynomial, marker, words):
            indices = [_index_of_entry(words, atom, x) for atom in atoms]
            shares = [substitute(weight, k, at) / whole for at in indices]
            if len(atoms) > 2:
                raise NotProvedError(NO_KERNEL)
            if len(atoms) == 2:
                coefficient = coefficient * (shares[1] * (number - 1) + delta(*indices))
            mean = mean + (coefficient * shares[0] * number if atoms else coefficient)
        return parts.constant * exp(constant) * power(whole, number) / gamma(number + 1) * mean
