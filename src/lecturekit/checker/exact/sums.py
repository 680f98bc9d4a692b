"""Sums over an index: written out, closed by a kernel, or kept as atoms that add linearly."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import permutations, product
from typing import TYPE_CHECKING

from lecturekit.checker.exact import closing, series
from lecturekit.checker.exact import domain as signs
from lecturekit.checker.exact.domain import NOT_NEGATIVE, POSITIVE, Atom, Domain
from lecturekit.checker.exact.functions import require
from lecturekit.checker.exact.parts import (
    borrowed_dummy,
    dummy,
    moving_atoms,
    polynomial_coefficients,
)
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.substitution import substitute
from lecturekit.checker.exact.values import (
    Value,
    interned,
    monomial_of,
    of_atom,
    term,
    total,
    value_of,
)

if TYPE_CHECKING:
    from lecturekit.checker.exact.words import Words

MAX_WRITTEN_OUT = 120


def written_out(lower: Value, upper: Value | None) -> list[Value] | None:
    """Every index, if there are few."""
    if not lower.is_integer or (upper is not None and not upper.is_integer):
        raise NotProvedError("a limit of a sum may not be a whole number")
    if upper is None:
        return None
    count = (upper - lower + 1).whole
    if count is not None and count <= MAX_WRITTEN_OUT:
        return [lower + i for i in range(count)]
    require(upper - lower + 1, NOT_NEGATIVE, "the range of a sum may be reversed")
    return None


def add_up(words: "Words", f: Callable[[Value], Value], lower: Value, upper: Value | None) -> Value:
    domain = words.domain
    if (indices := written_out(lower, upper)) is not None:
        return total(domain, map(f, indices))
    with borrowed_dummy(domain, lower, upper, integer=True) as k:
        domain.indices.add(k.index)
        return over(words, f(value_of(domain, k.ratio)), k, lower, upper)


def over(words: "Words", summand: Value, k: Atom, lower: Value, upper: Value | None) -> Value:
    domain = words.domain
    for index in sorted(summand.uses):
        atom = domain.atoms[index]
        if atom.kind == "delta" and k.index in atom.parts[0].variables:
            return _with_delta(words, summand, atom, k, lower, upper)
    result = summand.like(0)
    for single in summand.unwrapped().each_term():
        try:
            result = result + series.closed_form(single, k, lower, upper)
        except NotProvedError:
            if upper is None:
                raise
            for constant, varying in split_linearly(single, k):
                result = result + constant * _irreducible(words, varying, k, lower, upper)
    return result


def _with_delta(
    words: "Words", summand: Value, delta: Atom, k: Atom, lower: Value, upper: Value | None
) -> Value:
    """All the terms with the delta at 0, and then the one index at which it is 1 put right."""
    offset, slope = polynomial_coefficients(delta.parts[0], k, words.domain, 1)
    place = -offset / slope
    if not place.is_integer:
        raise NotProvedError("a delta may pick no index")
    for gap in (place - lower, *([upper - place] if upper is not None else [])):
        require(gap, NOT_NEGATIVE, "a delta may pick an index outside the sum")
    off, on = (substitute(summand, delta, summand.like(value)) for value in (0, 1))
    return over(words, off, k, lower, upper) + substitute(on - off, k, place)


def split_linearly(single: Value, k: Atom) -> Iterator[tuple[Value, Value]]:
    """The term as a sum of products: a factor without k, and a simplest one with it."""
    domain = single.domain
    ((monomial, ratio),) = single.terms.items()
    fixed, varying = [], []
    for base, exponent in monomial:
        if moving_atoms(domain, base[1], k) or moving_atoms(domain, exponent.denominator, k):
            varying.append((base, exponent))
        else:
            pieces = exponent.monomials(moving_atoms(domain, exponent, k))
            steady = next((c for powers, c in pieces if not powers), domain.number(0))
            fixed.append((base, steady))
            varying.append((base, exponent - steady))
    below = domain.number(1)
    for factor, count in ratio.denominator.factors()[1]:
        below = below * factor**count if moving_atoms(domain, factor, k) else below
    above = ratio * below
    for powers, coefficient in above.monomials(moving_atoms(domain, above, k)):
        yield (
            term(domain, fixed, coefficient),
            term(domain, varying, monomial_of(domain, powers) / below),
        )


def _irreducible(words: "Words", summand: Value, k: Atom, lower: Value, upper: Value) -> Value:
    try:
        return series.closed_form(summand, k, lower, upper)
    except NotProvedError:
        pass
    found = series.sum_of_logs(summand, k, lower, upper)
    if found is None:
        found = closing.contracted(words, summand, k, lower, upper)
    if found is None:
        found = _to_a_plain_limit(words, summand, k, lower, upper)
    return atom_of_sum(words, summand, k, lower, upper) if found is None else found


def _to_a_plain_limit(
    words: "Words", summand: Value, k: Atom, lower: Value, upper: Value
) -> Value | None:
    """A sum to n + 1 or n - 1 is that to n, with a term more or less."""
    domain, offset = words.domain, upper.flat().offset
    if (
        abs(offset) not in (1, 2)
        or summand.flat().den
        or any(domain.atoms[i].kind == "word" for i in summand.uses)
    ):
        return None
    step = 1 if offset > 0 else -1
    with suppress(NotProvedError):
        require(upper - step - lower + 1, NOT_NEGATIVE, "the range of a sum may be reversed")
        index = dummy(domain, lower, upper - step, integer=True)
        rest = over(
            words, substitute(summand, k, summand.like(index.ratio)), index, lower, upper - step
        )
        return rest + substitute(summand, k, upper if step > 0 else upper + 1) * step
    return None


def standard_index(domain: Domain, lower: Value, upper: Value, level: int = 1) -> Atom:
    """The one dummy that every kept sum of this range and depth of nesting is written in."""
    key = ("index", lower.key, upper.key, level)
    if key not in domain.table:
        domain.table[key] = dummy(domain, lower, upper, integer=True)
    found: Atom = domain.table[key]
    return found


def _as_shift(summand: Value, k: Atom, lower: Value, upper: Value) -> Value | None:
    """Σ f(k + 1) differs from a kept Σ f(k) by a term at each end."""
    domain, index = summand.domain, value_of(summand.domain, k.ratio)
    if any(domain.atoms[i].kind in ("word", "sum") for i in summand.uses) or summand.flat().den:
        return None
    for atom in [atom for atom in domain.atoms if atom.kind == "sum" and atom.parts[1] is k]:
        for step, (moved, still) in product((1, -1), permutations((atom.parts[0], summand))):
            with suppress(NotProvedError):
                if (substitute(moved, k, index + step) - still).is_zero():
                    gained, lost = (upper + 1, lower) if step > 0 else (lower - 1, upper)
                    change = substitute(moved, k, gained) - substitute(moved, k, lost)
                    return of_atom(domain, atom) + (change if still is summand else -change)
    return None


def atom_of_sum(words: "Words", summand: Value, k: Atom, lower: Value, upper: Value) -> Value:
    """Its parts are the summand, the index and the limits."""
    domain = words.domain
    inner = (domain.atoms[i] for i in summand.uses)
    level = 1 + max(
        (atom.parts[4] for atom in inner if atom.kind == "sum" and k.index in atom.uses), default=0
    )
    while (
        index := standard_index(domain, lower, upper, level)
    ) is not k and index.index in summand.uses:
        level += 1
    if index is not k:
        renamed = substitute(summand, k, value_of(domain, index.ratio))
        return over(words, renamed, index, lower, upper)

    outside = frozenset(i for i in summand.uses if k.index not in domain.atoms[i].uses)

    def rebuilt(change: Callable[[Value], Value]) -> Value:
        if (change(lower).key, change(upper).key) != (lower.key, upper.key):
            raise NotProvedError("the limits of a kept sum can't be rewritten")
        images = (change(of_atom(domain, domain.atoms[i])) for i in outside)
        if not any(k.index in image.uses for image in images):
            return over(words, change(summand), k, lower, upper)
        fresh = dummy(domain, lower, upper, integer=True)
        renamed = substitute(summand, k, value_of(domain, fresh.ratio))
        return over(words, change(renamed), fresh, lower, upper)

    def create() -> Atom:
        parts = (summand, k, lower, upper, level)
        uses = outside | lower.uses | upper.uses
        atom = domain.new_atom(
            "sum",
            uses,
            parts=parts,
            rebuild=rebuilt,
            integer=summand.is_integer,
            real=summand.is_real,
        )
        each = summand.signs()
        may_be_empty = signs.ZERO if not (upper - lower + 1).holds(POSITIVE) else frozenset[int]()
        domain.assume(atom.ratio, signs.plus(each, each) | may_be_empty, with_consequences=False)
        return atom

    domain.use("linearity")
    is_new = ("sum", summand.key, k.index) not in domain.table
    if is_new and (shifted := _as_shift(summand, k, lower, upper)) is not None:
        return shifted
    return interned(domain, ("sum", summand.key, k.index), create)
