"""Inverses, determinants and positive definiteness of a matrix that is not partitioned."""

from contextlib import suppress
from functools import reduce

from flint import fmpq

from lecturekit.checker.exact import functions, sums
from lecturekit.checker.exact.domain import NOT_NEGATIVE, POSITIVE, Atom
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.rewriting import Word, rank
from lecturekit.checker.exact.values import Value, interned, total, value_of
from lecturekit.checker.exact.words import Poly, Words


def _is_square(words: Words, word: Word) -> bool:
    return all(words.letters[i].rows == words.letters[i].columns for i in word)


def _lead(poly: Poly) -> Value:
    return poly.terms[max(poly.terms, key=rank)]


def _multiple(poly: Poly, other: Poly) -> Value | None:
    """c, if poly is c times other."""
    other = poly.words.normal(other)
    if poly.rows != other.rows or poly.terms.keys() != other.terms.keys() or not poly.terms:
        return None
    factor = _lead(poly) / _lead(other)
    return factor if (poly - other.scaled(factor)).is_zero() else None


def is_generically_invertible(poly: Poly) -> bool:
    """Shown at one point: each square letter a multiple of the identity, the others zero."""
    return poly.rows == poly.columns and not _at_scalar_point(poly).is_zero()


def _at_scalar_point(poly: Poly) -> Value:
    words = poly.words

    def of_letter(index: int) -> Value:
        letter = words.letters[index]
        if isinstance(letter.part, Poly):
            return _at_scalar_point(letter.part) ** -1
        if letter.kind == "diagonal" and len(poly.terms) > 1 and not letter.definite:
            raise NotProvedError("a diagonal matrix may be singular")
        scale = (
            1
            if letter.kind == "orthogonal"
            else fmpq(17 + 6 * min(index, letter.transposed) ** 2, 7)
        )
        return value_of(words.domain, scale)

    squares = ((w, c) for w, c in poly.terms.items() if poly.is_scalar or _is_square(words, w))
    return total(words.domain, (reduce(Value.__mul__, map(of_letter, w), c) for w, c in squares))


def _rank_one(poly: Poly) -> tuple[Poly, Poly, Poly] | None:
    """A, u and vᵀ of A + u vᵀ, where A has an inverse."""
    words = poly.words
    cuts = {
        w: i + 1 for w in poly.terms for i in range(len(w) - 1) if words.letters[w[i]].columns == 1
    }
    if not cuts:
        return None
    left = min(word[:cut] for word, cut in cuts.items())
    group = {word: cut for word, cut in cuts.items() if word[:cut] == left}
    row = Poly(words, words.one, poly.columns, {w[cut:]: poly.terms[w] for w, cut in group.items()})
    column = poly.with_terms({})
    column.columns = words.one
    for start in sorted({word[:cut] for word, cut in cuts.items()}):
        own = row.with_terms(
            {w[cut:]: poly.terms[w] for w, cut in cuts.items() if w[:cut] == start}
        )
        if (factor := _multiple(own, row)) is not None:
            column = column + words.word(start).scaled(factor)
    rest = poly - column * row
    if not is_generically_invertible(rest):
        raise NotProvedError("a sum of outer products may be singular")
    return rest, column, row


def _diagonal_entry(poly: Poly) -> Value | None:
    words = poly.words
    entries = [
        c * words.letters[w[0]].part if w else c
        for w, c in poly.terms.items()
        if not w or (len(w) == 1 and words.letters[w[0]].kind == "diagonal")
    ]  # type: ignore[operator]
    return (
        total(words.domain, entries)
        if len(entries) == len(poly.terms) and any(poly.terms)
        else None
    )


def inverse(poly: Poly) -> Poly:
    words = poly.words
    poly = words.normal(poly)
    if not poly.terms:
        raise NotProvedError("it inverts a zero matrix")
    if list(poly.terms) == [()]:
        return poly.with_terms({(): functions.divide(poly.scalar.like(1), poly.scalar)})
    if (entry := _diagonal_entry(poly)) is not None:
        return words.diagonal(poly.rows, entry**-1, words.index_of(poly.rows))
    if len(poly.terms) == 1 and _is_square(words, word := next(iter(poly.terms))):
        factors = (_inverse_letter(words, letter) for letter in reversed(word))
        return reduce(Poly.__mul__, factors).scaled(_lead(poly) ** -1)
    if (split := _rank_one(poly)) is not None:
        words.domain.use("woodbury")
        rest, column, row = inverse(split[0]), *split[1:]
        return rest - (rest * column * row * rest).scaled(((row * rest * column).scalar + 1) ** -1)
    return _new_inverse(poly)


def _inverse_letter(words: Words, index: int) -> Poly:
    letter = words.letters[index]
    if isinstance(letter.part, Poly):
        return words.normal(letter.part)
    if letter.kind == "orthogonal":
        return words.word((letter.transposed,))
    return (
        inverse(words.word((index,)))
        if letter.kind == "diagonal"
        else _new_inverse(words.word((index,)))
    )


def _new_inverse(poly: Poly) -> Poly:
    words = poly.words
    for index in words.inverses:
        inverted = words.letters[index].part
        if isinstance(inverted, Poly) and (factor := _multiple(poly, inverted)) is not None:
            return words.normal(words.word((index,))).scaled(factor**-1)
    scale = _lead(poly)
    monic, symmetric = poly.scaled(scale**-1), (poly - poly.T).is_zero()
    if is_definite(poly) and len(scale.signs()) > 1:
        scale, monic = scale.like(1), poly
    definite = int(is_definite(monic)) - int(is_definite(monic.scaled(-1)))
    index = words.new_letter(
        "inverse", poly.rows, poly.rows, symmetric, uses=monic.uses, definite=definite, part=monic,
        rebuild=lambda change: inverse(monic.changed(change)),
    )  # fmt: skip
    relations = []
    for letter, inverted in {index: monic, words.letters[index].transposed: monic.T}.items():
        words.letters[letter].part = inverted
        words.inverses.append(letter)
        minus_one = {(): scale.like(-1)}
        relations.append({(letter, *word): c for word, c in inverted.terms.items()} | minus_one)
        relations.append({(*word, letter): c for word, c in inverted.terms.items()} | minus_one)
    words.rewriter.relate(*relations)
    return words.normal(words.word((index,))).scaled(scale**-1)


def is_definite(poly: Poly, semi: bool = False, depth: int = 0) -> bool:
    words = poly.words
    poly = words.normal(poly)
    if poly.is_scalar:
        return poly.scalar.is_real and poly.scalar.holds(NOT_NEGATIVE if semi else POSITIVE)
    if poly.rows != poly.columns:
        return False
    for known in words.definite + words.semidefinite * semi:
        if (factor := _multiple(poly, known)) is not None and factor.holds(POSITIVE):
            return True
    kinds = [_term_definiteness(words, word, c) for word, c in poly.terms.items()]
    if all(kind >= 0 for kind in kinds) and (semi or any(kinds)):
        return True
    with suppress(NotProvedError):
        if (split := _rank_one(poly)) and (factor := _multiple(split[2], split[1].T)) is not None:
            if factor.holds(NOT_NEGATIVE):
                return is_definite(split[0], semi, depth)
    return depth < 2 and _is_schur_complement(poly, depth)


def _middle(words: Words, word: Word) -> tuple[Word, int | None] | None:
    """u and M of a word u M uᵀ; M is None in u uᵀ."""
    if words.flipped(word) != word:
        return None
    return word[: len(word) // 2], word[len(word) // 2] if len(word) % 2 else None


def _term_definiteness(words: Words, word: Word, coefficient: Value) -> int:
    """1 if positive definite, 0 if semidefinite, and -1 if neither is known."""
    if (parts := _middle(words, word)) is None:
        return -1
    outer, middle = parts
    signed = coefficient * (1 if middle is None else words.letters[middle].definite)
    if not signed.terms or not signed.holds(NOT_NEGATIVE):
        return -1
    invertible = (words.letters[i].definite or words.letters[i].kind == "orthogonal" for i in outer)
    return int(all(invertible) and signed.holds(POSITIVE))


def _is_schur_complement(poly: Poly, depth: int) -> bool:
    """A - B M Bᵀ is positive definite if A, M and M⁻¹ - BᵀA⁻¹B are."""
    words = poly.words
    for word, coefficient in poly.terms.items():
        outer, middle = _middle(words, word) or ((), None)
        if middle is not None and _term_definiteness(words, word, -coefficient) >= 0:
            rest = poly.with_terms({w: c for w, c in poly.terms.items() if w != word})
            core = words.word((middle,)).scaled(-coefficient)
            if rest.terms and is_definite(core, depth=2) and is_definite(rest, depth=depth + 1):
                side = words.word(outer, poly.rows)
                return is_definite(inverse(core) - side.T * inverse(rest) * side, depth=2)
    return False


def determinant(poly: Poly) -> Value:
    poly = poly.words.normal(poly)
    if poly.is_scalar or not poly.terms:
        return poly.scalar
    poly.words.domain.use("determinant")
    found = _determinant(poly, 0)
    if is_definite(poly):
        poly.words.domain.assume(found.flat(), POSITIVE, with_consequences=False)
    return found


def _determinant(poly: Poly, depth: int) -> Value:
    words = poly.words
    size = value_of(words.domain, poly.rows)
    if poly.is_scalar or not poly.terms:
        return poly.scalar
    if depth > 8:
        return _determinant_atom(poly)
    if (entry := _diagonal_entry(poly)) is not None:
        return functions.exp(
            sums.add_up(
                words,
                lambda k: functions.log(words.entry_at(entry, poly.rows, k)),
                size.like(1),
                size,
            )
        )
    if len(poly.terms) == 1:
        ((word, coefficient),) = poly.terms.items()
        square = _is_square(words, word)
        letters = (
            [_of_letter(words, i, depth) for i in word]
            if square
            else [_determinant_atom(words.word(word))]
        )
        return reduce(Value.__mul__, letters, functions.power(coefficient, size))
    if (split := _rank_one(poly)) is not None:
        rest, column, row = split
        return _determinant(rest, depth + 1) * ((row * inverse(rest) * column).scalar + 1)
    if len(poly.terms) == 2 and (found := _of_two_terms(poly, depth)) is not None:
        return found
    scale = _lead(poly)
    return functions.power(scale, size) * _determinant_atom(poly.scaled(scale**-1))


def _of_letter(words: Words, index: int, depth: int) -> Value:
    letter = words.letters[index]
    if isinstance(letter.part, Poly):
        return _determinant(letter.part, depth + 1) ** -1
    if letter.kind == "diagonal":
        return _determinant(words.word((index,)), depth + 1)
    found = _determinant_atom(words.word((min(index, letter.transposed),)))
    if letter.kind == "orthogonal":  # the atom counts reflections
        words.domain.atoms[max(found.flat().variables)].integer = True
        return functions.turn(found)
    if letter.definite:
        words.domain.assume(found.flat(), POSITIVE, with_consequences=False)
    return found


def _of_two_terms(poly: Poly, depth: int) -> Value | None:
    """det(A + B) = det(A) det(I + A⁻¹B), and det(I + UV) = det(I + VU)."""
    words = poly.words
    options = []
    for (pivot, scale), (other, coefficient) in (
        list(poly.terms.items())[::step] for step in (1, -1)
    ):
        head = poly.with_terms({pivot: scale})
        if not (_is_square(words, pivot) and is_generically_invertible(head)):
            continue
        inverted = [_inverse_letter(words, letter) for letter in reversed(pivot)]
        if any(len(factor.terms) != 1 for factor in inverted):
            product = reduce(Poly.__mul__, inverted) * poly.with_terms({other: coefficient / scale})
            if len(product.terms) != 1:
                continue
            ((word, ratio),) = product.terms.items()
        else:
            word = (*(i for factor in inverted for i in next(iter(factor.terms))), *other)
            ratio = reduce(Value.__mul__, map(_lead, inverted), coefficient / scale)
        for turned in (
            w[i:] + w[:i] for w in (word, words.flipped(word)) for i in range(max(len(w), 1))
        ):
            moved = words.word(turned, poly.rows)
            plain = words.identity(moved.rows) + moved.scaled(ratio)
            simpler = words.normal(plain)
            shrinks = len(simpler.terms) == 1 or (
                len(simpler.terms) == 2 and max(map(len, simpler.terms)) < len(turned)
            )
            options.append((not shrinks, rank(turned), head, simpler if shrinks else plain))
    if not options:
        return None
    stays, _, head, chosen = min(options, key=lambda option: option[:2])
    return _determinant(head, depth + 1) * (
        _determinant_atom(chosen) if stays else _determinant(chosen, depth + 1)
    )


def _determinant_atom(poly: Poly) -> Value:
    words = poly.words
    keys = [frozenset((w, c.key) for w, c in form.terms.items()) for form in (poly, poly.T)]
    key = next((k for k in keys if ("det", k) in words.domain.table), keys[0])

    def create() -> Atom:
        atom = words.domain.new_atom("det", poly.uses, parts=(poly,))
        atom.rebuild = lambda change: determinant(poly.changed(change))
        return atom

    return interned(words.domain, ("det", key), create)
