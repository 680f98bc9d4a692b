"""Integrals over all vectors, or over the positive definite matrices.

Each takes one term of a scalar integrand. `marker` is the atom that all parts of the dummy use.
"""

from functools import reduce

from lecturekit.checker.exact import closing, functions, inverses, sums
from lecturekit.checker.exact.determinants import determinant
from lecturekit.checker.exact.domain import NOT_ZERO, POSITIVE, Atom
from lecturekit.checker.exact.functions import exp, log, power, require
from lecturekit.checker.exact.gammas import gamma
from lecturekit.checker.exact.parts import (
    HALF,
    NO_KERNEL,
    DivergentError,
    converges,
    moving_atoms,
    separate,
)
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.rewriting import Word
from lecturekit.checker.exact.values import Value, lone_atom, total, value_of
from lecturekit.checker.exact.words import Poly, Words


def products(ratio: Ratio, marker: Atom, words: Words) -> list[tuple[list[Atom], Value]]:
    """A polynomial in the atoms that depend on the dummy: each product, and its coefficient."""
    domain = words.domain
    if moving_atoms(domain, ratio.denominator, marker):
        raise NotProvedError(NO_KERNEL)
    return [
        (
            [domain.atoms[i] for i, n in powers.items() for _ in range(n)],
            value_of(domain, c).unwrapped(),
        )
        for powers, c in ratio.monomials(moving_atoms(domain, ratio, marker))
    ]


def _is_free(words: Words, word: Word, marker: Atom) -> bool:
    return not any(marker.index in words.letters[letter].uses for letter in word)


def form(words: Words, atom: Atom, x: Poly, marker: Atom) -> Poly:
    """The column a of an atom aᵀx, or the matrix A of xᵀAx."""
    ((letter,),) = x.terms
    if atom.kind == "sum" and atom.parts[2].whole == 1 and atom.parts[3].ratio == x.rows:
        summand, k = atom.parts[:2]
        entry = (words.basis(x.rows, summand.like(k.ratio)).T * x).scalar
        for degree in (1, 2):
            if marker.index not in (weight := summand / entry**degree).uses:
                diagonal = words.diagonal(x.rows, weight, k)
                return diagonal if degree == 2 else diagonal * words.ones(x.rows)
    word: Word = atom.parts[0] if atom.kind == "word" else ()
    for w in (word, words.flipped(word)) if word else ():
        if w[-1] == letter and _is_free(words, w[:-1], marker):
            return words.word(w[:-1]).T
        if (
            w[-1] == letter
            and w[0] == words.letters[letter].transposed
            and _is_free(words, w[1:-1], marker)
        ):
            return words.word(w[1:-1], x.rows)
    raise NotProvedError(NO_KERNEL)


def _completed_square(
    words: Words, ratio: Ratio, x: Poly, marker: Atom
) -> tuple[Value, Poly, Poly]:
    """c, m and P of c + (x - m)ᵀ P (x - m), where P is positive definite."""
    constant, linear, square = (
        value_of(words.domain, 0),
        x.scaled(0),
        words.identity(x.rows).scaled(0),
    )
    for atoms, coefficient in products(ratio, marker, words):
        forms = [form(words, atom, x, marker) for atom in atoms]
        degree = sum(1 if form.columns == 1 else 2 for form in forms)
        if degree > 2:
            raise NotProvedError(NO_KERNEL)
        if degree == 2:
            square = square + (forms[0] if len(forms) == 1 else forms[0] * forms[1].T).scaled(
                coefficient
            )
        elif forms:
            linear = linear + forms[0].scaled(coefficient)
        else:
            constant = constant + coefficient
    square = (square + square.T).scaled(constant.like(HALF))
    if not inverses.is_definite(square):
        raise NotProvedError("a quadratic form was not shown to be positive definite")
    centre = (inverses.inverse(square) * linear).scaled(constant.like(-HALF))
    return constant + (linear.T * centre).scalar / 2, centre, square


def _gaussian_mean(words: Words, forms: list[Poly], centre: Poly, spread: Poly) -> Value:
    """Of a product of linear forms, by Isserlis' recursion, or of one quadratic form."""
    if not forms:
        return value_of(words.domain, 1)
    first, *rest = forms
    if any(form.columns != 1 for form in forms):
        if rest:
            raise NotProvedError(NO_KERNEL)
        return closing.trace(words, first * spread) + (centre.T * first * centre).scalar
    result = (first.T * centre).scalar * _gaussian_mean(words, rest, centre, spread)
    for i, other in enumerate(rest):
        result = result + (first.T * spread * other).scalar * _gaussian_mean(
            words, rest[:i] + rest[i + 1 :], centre, spread
        )
    return result


def _is_never_zero(form: Poly) -> bool:
    """Whether it is a basis vector, or a probe that stands for every one."""
    letters = [form.words.letters[letter] for word in form.terms for letter in word]
    return len(letters) == 1 and letters[0].kind in ("basis", "plain") and not letters[0].printed


def _divergent(is_sure: bool) -> NotProvedError:
    return DivergentError(None) if is_sure else NotProvedError("the integral may diverge")


def space(words: Words, single: Value, x: Poly, marker: Atom) -> Value:
    """∫ exp(-xᵀPx) dx = π^(n/2) det(P)^(-1/2), and the like for a power of 1 + xᵀPx."""
    parts, half = separate(single, marker), single.like(x.rows) / 2
    if parts.angle or len(parts.powers) + bool(parts.exponent) != 1:
        raise NotProvedError(NO_KERNEL)
    expanded = [
        ([form(words, a, x, marker) for a in atoms], c)
        for atoms, c in products(parts.polynomial, marker, words)
    ]
    if parts.exponent:
        words.domain.use("gaussian-integral")
        least, centre, square = _completed_square(words, -parts.exponent, x, marker)
        mass, scale = exp(-least), single.like(HALF)
    else:
        words.domain.use("student-integral")
        ((base, exponent),) = parts.powers.items()
        least, centre, square = _completed_square(words, base, x, marker)
        require(least, POSITIVE, NO_KERNEL)
        degree = max(sum(1 if f.columns == 1 else 2 for f in forms) for forms, _ in expanded)
        margin = -half - exponent
        if degree > 3:
            raise NotProvedError(NO_KERNEL)
        if not converges(margin * 2 - degree):
            top = [(forms, c) for forms, c in expanded if len(forms) == degree]
            sure = (
                len(top) == 1 and all(map(_is_never_zero, top[0][0])) and top[0][1].holds(NOT_ZERO)
            )
            raise _divergent(sure and parts.constant.holds(NOT_ZERO))
        mass = gamma(margin) / gamma(margin + half) / power(least, margin)
        scale = least / (margin * 2 - 2) if degree > 1 else least
    mass = (
        mass * power(functions.pi(words.domain), half) / power(determinant(square), half.like(HALF))
    )
    spread = inverses.inverse(square).scaled(scale)
    return (
        parts.constant
        * mass
        * total(words.domain, (c * _gaussian_mean(words, f, centre, spread) for f, c in expanded))
    )


def _paired_with(words: Words, atom: Atom, letter: Word, size: Ratio, marker: Atom) -> Poly | None:
    """The symmetric A of an atom tr(A X), where X is `letter`."""
    word: Word = atom.parts[0] if atom.kind in ("word", "trace") else ()
    if letter[0] not in word:
        return None
    at = word.index(letter[0])
    if not _is_free(words, around := word[at + 1 :] + word[:at], marker):
        return None
    paired = words.normal(words.word(around, size))
    return (paired + paired.T).scaled(value_of(words.domain, HALF))


def definite(words: Words, single: Value, x: Poly, marker: Atom) -> Value:
    """∫ det(X)^(a - (D+1)/2) exp(-tr(B X)) dX = Γ_D(a) det(B)^-a, if a > (D-1)/2 and B > 0."""
    domain, parts, size = words.domain, separate(single, marker), single.like(x.rows)
    volume = determinant(x).flat()
    raised = single.like(parts.powers.pop(volume, domain.number(0)))
    polynomial = parts.polynomial
    while (polynomial / volume).den is None:
        polynomial, raised = polynomial / volume, raised + 1
    (letter,), (inverted,) = x.terms, inverses.inverse(x).terms
    constant, rate = single.like(0), x.scaled(0)
    for atoms, coefficient in products(parts.exponent, marker, words):
        paired = _paired_with(words, atoms[0], letter, x.rows, marker) if len(atoms) == 1 else None
        if atoms and paired is None:
            raise NotProvedError(NO_KERNEL)
        constant, rate = (
            (constant, rate - paired.scaled(coefficient))
            if paired
            else (constant + coefficient, rate)
        )
    shape = raised + (size + 1) / 2
    spreads = [(lone_atom(domain, base), exponent) for base, exponent in parts.powers.items()]
    if (
        parts.angle
        or len(spreads) > (polynomial.constant is not None)
        or not inverses.is_definite(rate)
        or not converges(raised + 1)
    ):
        raise NotProvedError(NO_KERNEL)
    domain.use("wishart-integral")
    logs = sums.add_up(words, lambda i: log(gamma(shape - (i - 1) / 2)), size.like(1), size)
    mass = (
        exp(constant + logs)
        * power(functions.pi(domain), size * (size - 1) / 4)
        / power(determinant(rate), shape)
    )
    scale, mean = inverses.inverse(rate), single.like(0)
    for atom, exponent in spreads:  # aᵀX⁻¹a is aᵀBa over a gamma variable
        word = atom.parts[0] if atom is not None and atom.kind == "word" else ()
        if len(word) != 3 or word != words.flipped(word) or word[1:2] != inverted:
            raise NotProvedError(NO_KERNEL)
        side = words.word(word[2:])
        if not converges(raised + 1 - exponent):
            raise _divergent(_is_never_zero(side) and parts.constant.holds(NOT_ZERO))
        spread = power((side.T * rate * side).scalar, raised.like(exponent))
        mass = mass * spread * gamma(raised + 1 - exponent) / gamma(raised + 1)
    for atoms, coefficient in products(polynomial, marker, words):
        pairs = [p * scale for a in atoms if (p := _paired_with(words, a, letter, x.rows, marker))]
        opposite = (
            _paired_with(words, atoms[0], inverted, x.rows, marker) if len(atoms) == 1 else None
        )
        if opposite is not None and not converges(raised):
            ends = [
                words.word(end)
                for end in (words.flipped(atoms[0].parts[0][:1]), atoms[0].parts[0][2:])
            ]
            is_only = len(polynomial.numerator.variables & parts.moving) == 1 and (
                parts.constant * coefficient
            ).holds(NOT_ZERO)
            raise _divergent(is_only and all(map(_is_never_zero, ends)))
        if opposite is not None:
            mean = mean + coefficient * closing.trace(words, opposite * rate) / raised
        elif len(pairs) == len(atoms) <= 2:
            moment = reduce(
                Value.__mul__, (closing.trace(words, p) * shape for p in pairs), single.like(1)
            )
            mean = mean + coefficient * (
                moment
                + (closing.trace(words, pairs[0] * pairs[1]) * shape if len(pairs) == 2 else 0)
            )
        else:
            raise NotProvedError(NO_KERNEL)
    return parts.constant * mass * mean
