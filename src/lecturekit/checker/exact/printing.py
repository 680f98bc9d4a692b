"""A normal form as a tree again, factored the way a person would write it."""

from fractions import Fraction

from flint import fmpq

from lecturekit.checker.exact.blocks import Blocks
from lecturekit.checker.exact.domain import NOT_POSITIVE, Atom, Domain
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.rewriting import Word
from lecturekit.checker.exact.values import Base, Value
from lecturekit.checker.exact.words import Poly, Words
from lecturekit.notation import tree as t
from lecturekit.notation.tree import ONE, MatrixPower, Node

_OF_ONE_RATIO = ("gamma", "digamma", "trigamma", "arctan", "arcsinh", "erf")


def tree_of(value: Value | Blocks) -> Node:
    """Raises `NotProvedError` for a value with a part that has no closed form."""
    if isinstance(value, Blocks):
        rows = tuple(tuple(map(_matrix, row)) for row in value.cells)
        return rows[0][0] if len(rows) * len(rows[0]) == 1 else t.Matrix(rows)
    if not value.is_real:
        raise NotProvedError("the closed form is not written in real functions")
    domain = value.domain
    terms = [
        _product(ratio, domain, [_power(base, e, domain) for base, e in monomial])
        for monomial, ratio in sorted(
            value.terms.items(), key=lambda term: sorted(map(repr, term[0]))
        )
    ]
    return t.plus(*terms)


def _power(base: Base, exponent: Ratio, domain: Domain) -> Node:
    kind, polynomial = base
    raised, inner = _product(exponent, domain), _product(polynomial, domain)
    if kind == "e":
        return t.call("exp", raised)
    half = exponent.constant == fmpq(1, 2)
    return t.Power(t.call("abs", inner) if kind == "abs" else inner, t.HALF if half else raised)


def _product(ratio: Ratio, domain: Domain, more: list[Node] | None = None) -> Node:
    scale, factors = ratio.factors()
    above: list[Node] = []
    below: list[Node] = []
    for factor, count in sorted(factors, key=lambda entry: (len(entry[0].num), repr(entry[0]))):
        if domain.holds(factor, NOT_POSITIVE):
            factor, scale = -factor, scale * (-1) ** abs(count)
        (above if count > 0 else below).append(_raised(_polynomial(factor, domain), abs(count)))
    above += more or []
    above = [t.number(int(abs(scale.p)))] * (abs(scale.p) != 1) + above
    below = [t.number(int(scale.q))] * (scale.q != 1) + below
    node = t.Divide(t.times(*above), t.times(*below)) if below else t.times(*above)
    return t.Negate(node) if scale < 0 else node


def _raised(node: Node, count: int) -> Node:
    return node if count == 1 else t.Power(node, t.number(count))


def _polynomial(polynomial: Ratio, domain: Domain) -> Node:
    terms = []
    for powers, coefficient in polynomial.num.terms():
        factors = [
            _raised(_atom(domain.atoms[i], domain), int(n)) for i, n in enumerate(powers) if n
        ]
        size = t.number(Fraction(int(abs(coefficient.p)), int(coefficient.q)))
        node = t.times(*[size] * (size != ONE), *factors)
        terms.append(t.Negate(node) if coefficient < 0 else node)
    return t.plus(*sorted(terms, key=lambda term: isinstance(term, t.Negate)))


def _atom(atom: Atom, domain: Domain) -> Node:
    if atom.kind == "symbol":
        return t.Symbol(atom.parts[0])
    if atom.kind == "entry":
        entry: Node = atom.parts[0]
        return entry
    if atom.kind == "dummy":
        return t.Symbol(f"k_{{{atom.index}}}")
    if atom.kind == "delta":
        return t.call("delta", _product(atom.parts[0], domain), t.ZERO)
    if atom.kind == "sum":
        summand, index, lower, upper, _ = atom.parts
        return t.Sum(
            tree_of(summand), t.Symbol(f"k_{{{index.index}}}"), tree_of(lower), tree_of(upper)
        )
    if atom.kind in ("word", "trace"):
        product = _word(domain.table["words"], atom.parts[0])
        return product if atom.kind == "word" else t.call("trace", product)
    if atom.kind == "det" and not atom.integer:
        return t.call("det", _matrix(atom.parts[0]))
    if atom.kind == "pi":
        return t.PI
    if atom.kind == "power":
        return tree_of(atom.parts[0])
    if atom.kind == "log":
        inner = _product(atom.parts[0][1], domain)
        return t.call("log", t.call("abs", inner) if atom.parts[0][0] == "abs" else inner)
    if atom.kind in _OF_ONE_RATIO:
        return t.call(atom.kind, _product(atom.parts[0], domain))
    raise NotProvedError("a part has no closed form")


def _matrix(poly: Poly) -> Node:
    if poly.is_scalar:
        return tree_of(poly.scalar)
    rows, columns = (_product(size, poly.words.domain) for size in (poly.rows, poly.columns))
    terms = []
    for word, coefficient in sorted(poly.terms.items(), key=lambda term: term[0]):
        product = _word(poly.words, word) if word else t.Filled("identity", rows, columns)
        terms.append(product if coefficient.whole == 1 else t.times(tree_of(coefficient), product))
    return t.plus(*terms) if terms else t.Filled("zeros", rows, columns)


def _word(words: Words, word: Word) -> Node:
    return t.times(*(_letter(words, index) for index in word))


def _letter(words: Words, index: int) -> Node:
    letter, domain = words.letters[index], words.domain
    if isinstance(letter.part, Poly):
        return MatrixPower(_matrix(letter.part), t.Negate(ONE))
    if letter.transposed < index:
        return t.call("transpose", _letter(words, letter.transposed))
    size = _product(letter.rows, domain)
    if letter.kind in ("basis", "ones"):
        return t.Filled(letter.kind, size, ONE, tree_of(letter.part) if letter.part else None)
    if letter.part is not None:
        k = t.Symbol(f"k_{{{words.index_of(letter.rows).index}}}")
        entries = t.Sum(
            t.times(tree_of(letter.part), t.Filled("basis", size, ONE, k)), k, ONE, size
        )
        return t.call("diag", entries)
    if letter.printed is None:
        raise NotProvedError("a part has no closed form")
    return letter.printed
