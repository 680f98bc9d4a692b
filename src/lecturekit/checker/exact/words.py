"""Matrices of any size, as polynomials in letters that don't commute.

A product that closes up to one number, such as xᵀAy or a trace, becomes an atom of the scalars.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import reduce

from lecturekit.checker.exact import closing, functions, sums
from lecturekit.checker.exact.domain import NOT_NEGATIVE, POSITIVE, Atom, Change, Domain
from lecturekit.checker.exact.parts import dummy
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.rewriting import Rewriter, Terms, Word, accumulate, rank
from lecturekit.checker.exact.substitution import substitute
from lecturekit.checker.exact.values import Value, value_of
from lecturekit.notation.tree import Node


@dataclass
class Letter:
    """`kind` is `plain`, `orthogonal`, `inverse`, `diagonal`, `basis` or `ones`.

    `part` is what an inverse is of, a diagonal's entry, or a basis vector's index.
    `entry` is told of each entry of a plain letter, to give it the declared range.
    """

    kind: str
    rows: Ratio
    columns: Ratio
    transposed: int
    uses: frozenset[int] = frozenset()
    definite: bool = False
    part: "Poly | Value | None" = None
    entry: Callable[[Atom], None] | None = None
    rebuild: "Callable[[Change], Poly] | None" = None
    printed: Node | None = None  # a declared letter as a tree


@dataclass(slots=True)
class Poly:
    """With one row and one column it holds a scalar, as the coefficient of the empty word."""

    words: "Words" = field(repr=False)
    rows: Ratio
    columns: Ratio
    terms: Terms

    @property
    def scalar(self) -> Value:
        return self.terms.get((), self.words.zero)

    @property
    def lead(self) -> Value:
        return self.terms[max(self.terms, key=rank)]

    @property
    def is_scalar(self) -> bool:
        return self.rows is self.columns is self.words.one

    @property
    def uses(self) -> frozenset[int]:
        letters = (self.words.letters[i].uses for word in self.terms for i in word)
        return frozenset[int]().union(*letters, *(c.uses for c in self.terms.values()))

    def with_terms(self, terms: Terms) -> "Poly":
        return Poly(self.words, self.rows, self.columns, terms)

    def __add__(self, other: "Poly") -> "Poly":
        if (self.rows, self.columns) != (other.rows, other.columns):
            raise NotProvedError("two partitions differ")
        terms = dict(self.terms)
        for word, coefficient in other.terms.items():
            accumulate(terms, word, coefficient)
        return self.with_terms(terms)

    def __sub__(self, other: "Poly") -> "Poly":
        return self + other.scaled(-1)

    def scaled(self, factor: Value | int) -> "Poly":
        scaled = {word: coefficient * factor for word, coefficient in self.terms.items()}
        return self.with_terms({word: c for word, c in scaled.items() if c.terms})

    def __mul__(self, other: "Poly") -> "Poly":
        if self.columns is not other.rows:
            raise NotProvedError("two partitions differ")
        terms: Terms = {}
        for first, left in self.terms.items():
            for second, right in other.terms.items():
                accumulate(terms, first + second, left * right)
        return self.words.normal(Poly(self.words, self.rows, other.columns, terms))

    @property
    def T(self) -> "Poly":
        terms = {self.words.flipped(word): c for word, c in self.terms.items()}
        return self.words.normal(Poly(self.words, self.columns, self.rows, terms))

    def is_zero(self) -> bool:
        return not self.words.normal(self).terms

    def changed(self, change: Change) -> "Poly":
        result = self.with_terms({})
        for word, coefficient in self.terms.items():
            letters = (self.words.letter_changed(letter, change) for letter in word)
            product = reduce(Poly.__mul__, letters, self.words.identity(self.rows))
            result = result + product.scaled(change(coefficient))
        return result


class Words:
    """The letters of one proof, and their relations."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.letters: list[Letter] = []
        self.rewriter = Rewriter()
        self.table: dict[Hashable, int] = {}
        self.inverses: list[int] = []
        self.definite: list[Poly] = []
        self.semidefinite: list[Poly] = []
        self.one = domain.number(1)
        self.zero, self.unit = value_of(domain, 0), value_of(domain, 1)
        self._simplest: set[Word] = set()  # the words that `simpler` can never change
        domain.table["words"] = self

    def new_letter(
        self, kind: str, rows: Ratio, columns: Ratio, symmetric: bool = False, **details: object
    ) -> int:
        index = len(self.letters)
        self.letters.append(Letter(kind, rows, columns, index + (not symmetric), **details))  # type: ignore[arg-type]
        if not symmetric:
            self.letters.append(Letter(kind, columns, rows, index, **details))  # type: ignore[arg-type]
        self.domain.rules.add("matrix-algebra")
        return index

    def word(self, word: Word, size: Ratio | None = None) -> Poly:
        """The word as it stands. The empty one needs its `size`."""
        rows = self.letters[word[0]].rows if word else size or self.one
        columns = self.letters[word[-1]].columns if word else rows
        return Poly(self, rows, columns, {word: self.unit})

    def identity(self, size: Ratio) -> Poly:
        return self.word((), size)

    def number(self, value: Value) -> Poly:
        return self.identity(self.one).scaled(value)

    def flipped(self, word: Word) -> Word:
        return tuple([self.letters[letter].transposed for letter in reversed(word)])

    def is_square(self, word: Word) -> bool:
        return all(self.letters[i].rows == self.letters[i].columns for i in word)

    def turns(self, word: Word) -> list[Word]:
        """The rotations of the word and of its transpose."""
        return [w[i:] + w[:i] for w in (word, self.flipped(word)) for i in range(len(word) or 1)]

    def letter_changed(self, index: int, change: Change) -> Poly:
        letter = self.letters[index]
        if letter.rebuild is None or not letter.uses:
            return self.word((index,))
        return letter.rebuild(change) if index <= letter.transposed else letter.rebuild(change).T

    def basis(self, size: Ratio, index: Value) -> Poly:
        key = ("basis", size, index.key)
        if key in self.table:
            return self.word((self.table[key],))
        if not index.is_integer:
            raise NotProvedError("an index may not be a whole number")
        for gap in (index - 1, -index + size):
            functions.require(gap, NOT_NEGATIVE, "an index may be outside its array")
        if size == 1:
            return self.identity(size)
        self.table[key] = self.new_letter(
            "basis",
            size,
            self.one,
            uses=index.uses,
            part=index,
            rebuild=lambda change: self.basis(size, change(index)),
        )
        return self.word((self.table[key],))

    def ones(self, size: Ratio) -> Poly:
        if ("ones", size) not in self.table and size != 1:
            self.table["ones", size] = self.new_letter("ones", size, self.one)
        return self.word((self.table["ones", size],) if size != 1 else ())

    def index_of(self, size: Ratio) -> Atom:
        """The dummy in which the entries of a diagonal matrix are written."""
        return sums.standard_index(
            self.domain, value_of(self.domain, 1), value_of(self.domain, size), 0
        )

    def diagonal(self, size: Ratio, entry: Value, k: Atom) -> Poly:
        """The diagonal matrix whose k-th entry is `entry`."""
        index = self.index_of(size)
        if k is not index:
            entry = substitute(entry, k, value_of(self.domain, index.ratio))
        result = self.identity(size).scaled(0)
        for single in entry.unwrapped().each_term():
            for constant, varying in sums.split_linearly(single, index):
                part = (
                    self.identity(size)
                    if varying.whole == 1
                    else self._diagonal_letter(size, varying)
                )
                result = result + part.scaled(constant)
        return result

    def _diagonal_letter(self, size: Ratio, entry: Value) -> Poly:
        index, key = self.index_of(size), ("diagonal", size, entry.key)
        if key not in self.table:
            atoms = self.domain.atoms
            self.table[key] = self.new_letter(
                "diagonal", size, size, symmetric=True, part=entry, definite=entry.holds(POSITIVE),
                uses=frozenset(i for i in entry.uses if index.index not in atoms[i].uses),
                rebuild=lambda change: self._diagonal_changed(size, entry, change),
            )  # fmt: skip
        return self.word((self.table[key],))

    def _diagonal_changed(self, size: Ratio, entry: Value, change: Change) -> Poly:
        fresh = dummy(self.domain, entry.like(1), entry.like(size), integer=True)
        return self.diagonal(
            size, change(self.entry_at(entry, size, entry.like(fresh.ratio))), fresh
        )

    def entry_at(self, entry: object, size: Ratio, index: Value) -> Value:
        assert isinstance(entry, Value)
        return substitute(entry, self.index_of(size), index)

    def normal(self, poly: Poly) -> Poly:
        result: Terms = {}
        for word, coefficient in self.rewriter.reduce(poly.terms).items():
            if (simpler := self.simpler(word)) is None:
                accumulate(result, word, coefficient)
                continue
            for other, factor in simpler.terms.items():
                accumulate(result, other, coefficient * factor)
        return poly.with_terms(result)

    def simpler(self, word: Word) -> Poly | None:
        """Applies one rule of the diagonal matrices, or takes out one closed product."""
        if len(word) < 2 or word in self._simplest:
            return None
        letters = [self.letters[index] for index in word]
        opened = None
        for i in range(1, len(word)):
            if (merged := self._merged(word[i - 1], word[i])) is not None:
                return self._spliced(word, i - 1, i + 1, merged)
        for i, letter in enumerate(letters):
            opened = i if letter.rows.whole == 1 else opened
            if letter.columns.whole == 1 and opened is not None:
                return self._spliced(
                    word, opened, i + 1, self.number(closing.closed(self, word[opened : i + 1]))
                )
        if all(letter.kind != "diagonal" for letter in letters):
            self._simplest.add(word)
        return None

    def _spliced(self, word: Word, start: int, end: int, middle: Poly) -> Poly:
        return self.word(word[:start], middle.rows) * middle * self.word(word[end:], middle.columns)

    def _merged(self, first: int, second: int) -> Poly | None:
        left, right = self.letters[first], self.letters[second]
        size = left.columns
        if right.kind == "diagonal" and left.kind in ("basis", "ones"):
            flipped = self._merged(second, left.transposed)
            return flipped and flipped.T
        if left.kind != "diagonal" or not isinstance(left.part, Value):
            return None
        if right.kind == "diagonal" and isinstance(right.part, Value):
            return self.diagonal(size, left.part * right.part, self.index_of(size))
        if right.kind == "basis" and isinstance(right.part, Value):
            return self.word((second,)).scaled(self.entry_at(left.part, size, right.part))
        if right.kind == "ones" and (
            vector := closing.vector_with_entry(self, left.part, self.index_of(size))
        ):
            return self.word(vector)
        return None
