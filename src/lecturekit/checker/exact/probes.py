"""Carries a linear operation on scalars over to arrays, and reads a matrix off the result."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lecturekit.checker.exact import functions, sums
from lecturekit.checker.exact.domain import Atom
from lecturekit.checker.exact.parts import dummy, moving_atoms
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.substitution import substitute
from lecturekit.checker.exact.values import Value, of_atom, value_of
from lecturekit.checker.exact.words import Poly

if TYPE_CHECKING:
    from lecturekit.checker.exact.translator import Translated


def entrywise(
    value: "Translated", operation: Callable[[Value], Value], indexed: bool = False
) -> "Translated":
    """Applies a linear operation on scalars to an array, through pᵀ A q for new vectors p and q.

    With `indexed` they are basis vectors, for the kernels that work entry by entry.
    """
    if isinstance(value, Value):
        return operation(value)
    return value.map(lambda cell: (_by_entries if indexed else _by_probes)(cell, operation))


def _by_probes(cell: Poly, operation: Callable[[Value], Value]) -> Poly:
    words = cell.words

    def create() -> tuple[Atom, list[int | None]]:
        marker = words.domain.new_atom("dummy")
        sizes = (cell.rows, cell.columns)
        return marker, [
            words.new_letter("plain", n, words.one, uses=marker.uses) if n != 1 else None
            for n in sizes
        ]

    with words.domain.borrow(("probes", cell.rows, cell.columns), create) as (marker, probes):
        return _probed(cell, operation, marker, probes)


def _probed(
    cell: Poly, operation: Callable[[Value], Value], marker: Atom, probes: list[int | None]
) -> Poly:
    words, domain = cell.words, cell.words.domain
    left, right = (words.word(() if probe is None else (probe,)) for probe in probes)
    result = cell.scaled(0)
    for single in operation((left.T * cell * right).scalar).each_term():
        ((monomial, ratio),) = single.terms.items()
        for powers, coefficient in ratio.monomials(moving_atoms(domain, ratio, marker)):
            rest = Value(domain, {monomial: coefficient})
            atoms = [domain.atoms[i] for i in powers]
            if marker.index in rest.uses or any(atom.kind != "word" for atom in atoms):
                raise NotProvedError("the result is not a product of matrices")
            result = result + _without_probes(
                cell, [atom.parts[0] for atom in atoms], *probes
            ).scaled(rest)
    return result


def _without_probes(
    cell: Poly, closed: list[tuple[int, ...]], left: int | None, right: int | None
) -> Poly:
    words = cell.words
    head: tuple[int, ...] = ()
    tail = head
    for word in (*closed, *map(words.flipped, closed)):
        opens = left is not None and word[0] == words.letters[left].transposed
        if opens and word[-1] == right:
            return words.normal(words.word(word[1:-1], cell.rows))
        head, tail = word[1:] if opens else head, word[:-1] if word[-1] == right else tail
    return words.word(head) * words.word(tail)


def _by_entries(cell: Poly, operation: Callable[[Value], Value]) -> Poly:
    """The entry (i, j) must come out as a sum of products f(i) g(j), or of δ(i, j) f(i)."""
    words, domain = cell.words, cell.words.domain
    one = value_of(domain, 1)
    i, j = (dummy(domain, one, one.like(size), integer=True) for size in (cell.rows, cell.columns))
    row, column = (
        of_atom(domain, k) if size != 1 else one for k, size in ((i, cell.rows), (j, cell.columns))
    )
    entry = operation(
        (words.basis(cell.rows, row).T * cell * words.basis(cell.columns, column)).scalar
    )

    def vector(value: Value, k: Atom, size: Ratio) -> Poly:
        return (
            words.number(value) if size == 1 else words.diagonal(size, value, k) * words.ones(size)
        )

    result = cell.scaled(0)
    if cell.rows == cell.columns != 1:
        same = domain.atoms[max(functions.delta(row, column).flat().variables)]
        entry, on = (substitute(entry, same, one.like(value)) for value in (0, 1))
        result = words.diagonal(cell.rows, substitute(on - entry, j, row), i)
    for single in entry.unwrapped().each_term():
        for rest, varying in sums.split_linearly(single, j):
            if i.index in varying.uses:
                raise NotProvedError("the result is not a product of matrices")
            result = result + vector(rest, i, cell.rows) * vector(varying, j, cell.columns).T
    return result


def acting_on(column: Poly, direction: Poly, marker: Atom) -> Poly:
    """H of the part H v of `column`, where v is one block of the direction."""
    words = column.words
    result = Poly(words, column.rows, direction.rows, {})
    for word, coefficient in column.terms.items():
        if marker.index in coefficient.uses:
            result = result + words.word(word) * coefficient_of(coefficient, direction, marker).T
        elif marker.index in words.word(word[:-1]).uses:
            raise NotProvedError("the derivative is not a product of matrices")
        elif word[-1:] in direction.terms:
            result = result + words.word(word[:-1], direction.rows).scaled(coefficient)
    return result


def coefficient_of(slope: Value, direction: Poly, marker: Atom) -> Poly:
    """G of the part tr(GᵀV) of `slope`, where V is one block of the direction."""
    words, domain = direction.words, direction.words.domain
    result = direction.scaled(0)
    for single in slope.each_term():
        ((monomial, ratio),) = single.terms.items()
        for powers, coefficient in ratio.monomials(moving_atoms(domain, ratio, marker)):
            rest = Value(domain, {monomial: coefficient})
            if marker.index in rest.uses or list(powers.values()) != [1]:
                raise NotProvedError("the derivative is not a product of matrices")
            atom = domain.atoms[next(iter(powers))]
            if atom.kind == "entry":
                result = (
                    result + direction.with_terms({(): rest})
                    if direction.scalar.ratio == atom.ratio
                    else result
                )
                continue
            if atom.kind not in ("word", "trace"):
                raise NotProvedError("the derivative is not a product of matrices")
            for word in (atom.parts[0], words.flipped(atom.parts[0])):
                for at, letter in enumerate(word):
                    if (letter,) in direction.terms:
                        around = word[at + 1 :] + word[:at]
                        if any(marker.index in words.letters[i].uses for i in around):
                            raise NotProvedError("the derivative is not a product of matrices")
                        result = result + words.normal(words.word(around, direction.rows)).T.scaled(
                            rest
                        )
    return result
