"""Determinants of a matrix that is not partitioned."""

from collections.abc import Iterator
from functools import reduce

from lecturekit.checker.exact import functions, inverses, sums
from lecturekit.checker.exact.domain import POSITIVE, Atom
from lecturekit.checker.exact.rewriting import Word, rank
from lecturekit.checker.exact.values import Value, interned, value_of
from lecturekit.checker.exact.words import Poly, Words

MAX_DEPTH = 8
# The inverse letters whose determinants are being worked out: no result may lead back to one.
Busy = tuple[int, ...]


def determinant(poly: Poly) -> Value:
    poly = poly.words.normal(poly)
    if not poly.is_scalar:
        poly.words.domain.use("determinant")
    return _determinant(poly, ())


def _determinant(poly: Poly, busy: Busy) -> Value:
    if poly.is_scalar or not poly.terms:
        return poly.scalar
    found = _expanded(poly, busy)
    if _has_positive_determinant(poly):
        poly.words.domain.assume(found.flat(), POSITIVE, with_consequences=False)
    return found


def _has_positive_determinant(poly: Poly) -> bool:
    """Whether it is positive definite, or the product of two matrices that are."""
    if inverses.is_definite(poly):
        return True
    words, longest = poly.words, max(poly.terms, key=rank)
    if len(poly.terms) != 2 or len(longest) < 2 or () not in poly.terms:
        return False
    first = words.letters[longest[0]]
    is_plain = first.definite and first.kind == "plain"
    return is_plain and inverses.is_definite(inverses.of_letter(words, longest[0]) * poly)


def _expanded(poly: Poly, busy: Busy) -> Value:
    words = poly.words
    size = value_of(words.domain, poly.rows)
    if (entry := inverses.diagonal_entry(poly)) is not None:

        def logarithm(k: Value) -> Value:
            return functions.log(words.entry_at(entry, poly.rows, k))

        return functions.exp(sums.add_up(words, logarithm, size.like(1), size))
    if len(poly.terms) == 1:
        ((word, coefficient),) = poly.terms.items()
        if not words.is_square(word):
            return functions.power(coefficient, size) * _atom(words.word(word))
        letters = (_of_letter(words, letter, busy) for letter in word)
        return reduce(Value.__mul__, letters, functions.power(coefficient, size))
    if (split := inverses.rank_one(poly)) is not None:
        rest, column, row = split
        return _determinant(rest, busy) * ((row * inverses.inverse(rest) * column).scalar + 1)
    known = inverses.letter_inverting(poly)
    busy = (*busy, -1 if known is None else known[0])
    if len(poly.terms) == 2 and len(busy) <= MAX_DEPTH and (options := list(_pivoted(poly, busy))):
        stays, _, pivot, rest = min(options, key=lambda option: option[:2])
        return _determinant(pivot, busy) * (_atom(rest) if stays else _determinant(rest, busy))
    return functions.power(poly.lead, size) * _atom(poly.scaled(poly.lead**-1))


def _of_letter(words: Words, index: int, busy: Busy) -> Value:
    letter = words.letters[index]
    if isinstance(letter.part, Poly):
        return _determinant(letter.part, (*busy, index)) ** -1
    if letter.kind == "diagonal":
        return _determinant(words.word((index,)), busy)
    found = _atom(words.word((min(index, letter.transposed),)))
    if letter.kind == "orthogonal":  # the atom counts reflections
        words.domain.atoms[max(found.flat().variables)].integer = True
        return functions.turn(found)
    if letter.definite:
        words.domain.assume(found.flat(), POSITIVE, with_consequences=False)
    return found


def _pivoted(poly: Poly, busy: Busy) -> Iterator[tuple[bool, tuple[int, Word], Poly, Poly]]:
    """det(A + B) = det(A) det(I + A⁻¹B), and det(I + UV) = det(I + VU).

    Each way gives: whether the rest stays as it is, its rank, the pivot A and the rest.
    """
    words = poly.words
    avoided = {*busy, *(words.letters[letter].transposed for letter in busy if letter >= 0)}
    for (pivot, scale), (other, weight) in (list(poly.terms.items())[::step] for step in (1, -1)):
        head = poly.with_terms({pivot: scale})
        if not (words.is_square(pivot) and inverses.is_generically_invertible(head)):
            continue
        inverted = [inverses.of_letter(words, letter) for letter in reversed(pivot)]
        if any(len(factor.terms) != 1 for factor in inverted):
            continue
        word = (*(letter for factor in inverted for letter in next(iter(factor.terms))), *other)
        ratio = reduce(Value.__mul__, (factor.lead for factor in inverted), weight / scale)
        for turned in words.turns(word):
            moved = words.word(turned, poly.rows)
            plain = words.identity(moved.rows) + moved.scaled(ratio)
            simpler = words.normal(plain)
            shorter = len(simpler.terms) == 2 and max(map(len, simpler.terms)) < len(turned)
            circular = any(avoided.intersection(part) for part in simpler.terms)
            shrinks = (len(simpler.terms) == 1 or shorter) and not circular
            yield not shrinks, rank(turned), head, simpler if shrinks else plain


def _atom(poly: Poly) -> Value:
    domain = poly.words.domain
    transposed = {poly.words.flipped(word): c for word, c in poly.terms.items()}
    keys = [frozenset((w, c.key) for w, c in terms.items()) for terms in (poly.terms, transposed)]
    key = next((k for k in keys if ("det", poly.rows, k) in domain.table), keys[0])

    def create() -> Atom:
        atom = domain.new_atom("det", poly.uses, parts=(poly,))
        atom.rebuild = lambda change: determinant(poly.changed(change))
        return atom

    return interned(domain, ("det", poly.rows, key), create)
