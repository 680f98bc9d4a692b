"""Inverses and positive definiteness of a matrix that is not partitioned."""

from contextlib import suppress
from functools import reduce

from flint import fmpq

from lecturekit.checker.exact import functions
from lecturekit.checker.exact.domain import NOT_NEGATIVE, POSITIVE
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.rewriting import Word
from lecturekit.checker.exact.values import Value, total, value_of
from lecturekit.checker.exact.words import Poly, Words


def _multiple(poly: Poly, other: Poly) -> Value | None:
    """c, if poly is c times other."""
    other = poly.words.normal(other)
    if poly.rows != other.rows or poly.terms.keys() != other.terms.keys() or not poly.terms:
        return None
    factor = poly.lead / other.lead
    return factor if (poly - other.scaled(factor)).is_zero() else None


def is_generically_invertible(poly: Poly) -> bool:
    """Shown at one point: each square letter a multiple of the identity, the others zero."""
    return poly.rows == poly.columns and not _at_scalar_point(poly).is_zero()


def _at_scalar_point(poly: Poly) -> Value:
    words = poly.words

    def at_point(index: int) -> Value:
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

    squares = ((w, c) for w, c in poly.terms.items() if poly.is_scalar or words.is_square(w))
    return total(words.domain, (reduce(Value.__mul__, map(at_point, w), c) for w, c in squares))


def rank_one(poly: Poly) -> tuple[Poly, Poly, Poly] | None:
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


def diagonal_entry(poly: Poly) -> Value | None:
    """The general entry of a sum of diagonal matrices, not all multiples of the identity."""
    found = value_of(poly.words.domain, 0)
    for word, coefficient in poly.terms.items():
        letter = poly.words.letters[word[0]] if len(word) == 1 else None
        if letter is not None and letter.kind == "diagonal" and isinstance(letter.part, Value):
            coefficient = coefficient * letter.part
        elif word:
            return None
        found = found + coefficient
    return found if any(poly.terms) else None


def inverse(poly: Poly) -> Poly:
    words = poly.words
    poly = words.normal(poly)
    if not poly.terms:
        raise NotProvedError("it inverts a zero matrix")
    if list(poly.terms) == [()]:
        return poly.with_terms({(): functions.divide(poly.scalar.like(1), poly.scalar)})
    if (entry := diagonal_entry(poly)) is not None:
        return words.diagonal(poly.rows, entry**-1, words.index_of(poly.rows))
    if len(poly.terms) == 1 and words.is_square(word := next(iter(poly.terms))):
        factors = (of_letter(words, letter) for letter in reversed(word))
        return reduce(Poly.__mul__, factors).scaled(poly.lead**-1)
    if (split := rank_one(poly)) is not None:
        words.domain.use("woodbury")
        rest, column, row = inverse(split[0]), *split[1:]
        return rest - (rest * column * row * rest).scaled(((row * rest * column).scalar + 1) ** -1)
    return _new_inverse(poly)


def of_letter(words: Words, index: int) -> Poly:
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


def letter_inverting(poly: Poly) -> tuple[int, Value] | None:
    """The letter that is the inverse of a multiple of `poly`, and c of poly = c / letter."""
    for index in poly.words.inverses:
        inverted = poly.words.letters[index].part
        if isinstance(inverted, Poly) and (factor := _multiple(poly, inverted)) is not None:
            return index, factor
    return None


def _new_inverse(poly: Poly) -> Poly:
    words = poly.words
    if (known := letter_inverting(poly)) is not None:
        return words.normal(words.word(known[:1])).scaled(known[1] ** -1)
    definite = int(is_definite(poly)) or -int(is_definite(poly.scaled(-1)))
    scale = poly.lead
    if definite:  # the letter itself is to be positive definite
        scale = (functions.absolute(scale) if len(scale.signs()) == 1 else scale.like(1)) * definite
    monic, symmetric = poly.scaled(scale**-1), (poly - poly.T).is_zero()
    index = words.new_letter(
        "inverse",
        poly.rows,
        poly.rows,
        symmetric,
        uses=monic.uses,
        definite=bool(definite),
        part=monic,
        rebuild=lambda change: inverse(monic.changed(change)),
    )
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
        split = rank_one(poly)
        factor = split and _multiple(split[2], split[1].T)
        if split and factor and factor.holds(NOT_NEGATIVE):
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
    signed = coefficient * int(middle is None or words.letters[middle].definite)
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
