"""Translates the nodes that are, or act on, vectors and matrices."""

from functools import reduce
from typing import TYPE_CHECKING

from lecturekit.checker.exact import blocks, functions, printing
from lecturekit.checker.exact.blocks import Blocks
from lecturekit.checker.exact.domain import NOT_NEGATIVE, Atom
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.values import Value, of_atom, total, value_of
from lecturekit.checker.exact.words import Poly
from lecturekit.checker.meaning.shapes import terms_of
from lecturekit.notation import tree as t
from lecturekit.notation.scope import ENTRY, Variable
from lecturekit.notation.tree import MatrixPower, Node

if TYPE_CHECKING:
    from lecturekit.checker.exact.translator import Bindings, Translated, Translator

MAX_WRITTEN_SIZE = 4


def as_blocks(translator: "Translator", value: "Translated") -> Blocks:
    return value if isinstance(value, Blocks) else Blocks([[translator.words.number(value)]])


def collapsed(value: Blocks) -> "Translated":
    return value.only.scalar if value.heights == [1] and value.widths == [1] else value


def cut_of(translator: "Translator", size: Node, bindings: "Bindings") -> list[Ratio]:
    """A size that is a sum is partitioned by its terms, and a small number entry by entry."""
    cut = []
    for part in terms_of(size) if translator.by_entries else (size,):
        value = translator.scalar(part, bindings)
        functions.require(value - 1, NOT_NEGATIVE, "a size may not be positive")
        count = value.whole if translator.by_entries else None
        cut += (
            [translator.words.one] * count
            if count and count <= MAX_WRITTEN_SIZE
            else [value.flat()]
        )
    return cut


def declare(
    translator: "Translator", variable: Variable, bindings: "Bindings", marker: Atom | None = None
) -> "Translated":
    words, domain, kind = translator.words, translator.domain, variable.structure
    heights, widths = (cut_of(translator, size, bindings) for size in (*variable.shape, t.ONE)[:2])
    if kind == "orthogonal":
        heights = widths = [reduce(Ratio.__add__, heights)]
    uses = frozenset([marker.index] if marker else [])

    def bound_entry(atom: Atom) -> None:
        atom.integer = variable.integer
        for condition in variable.entries:
            translator.assume(condition, bindings | {ENTRY: of_atom(domain, atom)}, False)

    def printed(i: int, j: int) -> Node:
        whole = t.Symbol(variable.name)
        if len(heights) * len(widths) == 1:
            return whole
        cuts = (
            tuple(printing.tree_of(value_of(domain, size)) for size in cut)
            for cut in (heights, widths)
        )
        return t.Block(whole, next(cuts), next(cuts), i, j)

    def cell(i: int, j: int) -> Poly:
        if heights[i] == 1 and widths[j] == 1 and kind != "orthogonal":
            bound_entry(atom := domain.new_atom("entry", uses, parts=(printed(i, j),)))
            return words.number(of_atom(domain, atom))
        own = i == j and kind in ("symmetric", "definite")
        letter = words.new_letter(
            "orthogonal" if kind == "orthogonal" else "plain",
            heights[i],
            widths[j],
            own,
            uses=uses,
            definite=own and kind == "definite",
            entry=bound_entry,
            printed=printed(i, j),
        )
        return words.word((letter,))

    if kind == "orthogonal" and heights == [words.one]:
        raise NotProvedError("an orthogonal matrix has one entry")
    found = blocks.tabulate(heights, widths, cell)
    if kind in ("symmetric", "definite"):
        found = blocks.tabulate(
            heights, widths, lambda i, j: found.cells[i][j] if i <= j else found.cells[j][i].T
        )
    if kind == "definite":
        found.declare_definite()
    if kind == "orthogonal":
        ((letter,),), minus_one = found.only.terms, value_of(domain, -1)
        pair = letter, words.letters[letter].transposed
        words.rewriter.relate(*({word: -minus_one, (): minus_one} for word in (pair, pair[::-1])))
    if kind == "simplex":
        translator.equate(sum_of_entries(translator, found) - 1)
    return collapsed(found)


def sum_of_entries(translator: "Translator", vector: Blocks) -> Value:
    words = translator.words
    return total(
        words.domain, ((words.ones(row[0].rows).T * row[0]).scalar for row in vector.cells)
    )


def multiply(translator: "Translator", factors: list["Translated"]) -> "Translated":
    scalar = value_of(translator.domain, 1)
    arrays = [factor for factor in factors if isinstance(factor, Blocks)]
    for factor in factors:
        scalar = scalar * factor if isinstance(factor, Value) else scalar
    product: Blocks | None = None
    start = 0
    for i, array in enumerate(arrays):
        product = array if product is None else product * array
        if isinstance(closed := collapsed(product), Value):
            _note_square(arrays[start : i + 1], product)
            scalar, product, start = scalar * closed, None, i + 1
    if product is None:
        return scalar
    _note_square(arrays[start:], product)
    return product.scaled(scalar)


def _note_square(factors: list[Blocks], product: Blocks) -> None:
    """Records that B M Bᵀ is semidefinite, which can't be seen once it is multiplied out."""
    count = len(factors)
    if count < 2 or count > 5 or product.heights != product.widths:
        return
    mirrored = all(factors[i].T.equals(factors[-1 - i]) for i in range(count // 2))
    if mirrored and (count % 2 == 0 or factors[count // 2].is_definite(semi=True)):
        product.declare_definite(semi=True)


def add(parts: list["Translated"]) -> "Translated":
    terms = [part for part in parts if isinstance(part, Blocks)]
    numbers = [part for part in parts if isinstance(part, Value)]
    if not terms:
        return reduce(Value.__add__, numbers)
    if not all(number.is_zero() for number in numbers):  # an empty sum is a plain 0
        raise NotProvedError("two partitions differ")
    result = reduce(Blocks.__add__, terms)
    if (
        result.heights == result.widths
        and len(result.cells) == 1
        and len(result.only.terms) > len(terms)
    ) and all(term.is_definite(semi=True) for term in terms):
        result.declare_definite(semi=not any(term.is_definite() for term in terms))
    return result


def translate(translator: "Translator", node: Node, bindings: "Bindings") -> "Translated":
    words = translator.words

    def array(part: Node) -> Blocks:
        return as_blocks(translator, translator.translate(part, bindings))

    match node:
        case t.Call("transpose", (operand,)):
            return collapsed(array(operand).T)
        case t.Call("det", (operand,)):
            return array(operand).determinant()
        case t.Call("trace", (operand,)):
            return array(operand).trace()
        case t.Call("diag", (operand,)):
            return collapsed(_diagonal(array(operand)))
        case MatrixPower(base, exponent):
            count, square = translator.scalar(exponent, bindings).whole, array(base)
            if count is None or abs(count) > 8:
                raise NotProvedError("this power of a matrix has no normal form")
            factors = [square.inverse() if count < 0 else square] * abs(count)
            return collapsed(
                reduce(Blocks.__mul__, factors)
                if factors
                else blocks.identity(words, square.heights)
            )
        case t.Matrix(rows):
            return collapsed(blocks.join([[array(cell) for cell in row] for row in rows]))
        case t.Block(matrix, heights, widths, row, column):
            whole = array(matrix)
            rows_taken = _taken(translator, heights, row, whole.heights, bindings)
            return collapsed(
                whole.part(rows_taken, _taken(translator, widths, column, whole.widths, bindings))
            )
        case t.Entry(matrix, indices):
            return _entry(
                translator, matrix, [translator.scalar(i, bindings) for i in indices], bindings
            )
        case t.Filled():
            return collapsed(_filled(translator, node, bindings))
    raise NotProvedError(
        f"no exact rule covers {getattr(node, 'function', type(node).__name__.lower())}"
    )


def _taken(
    translator: "Translator",
    sizes: tuple[Node, ...],
    at: int,
    cut: list[Ratio],
    bindings: "Bindings",
) -> slice:
    cuts = [cut_of(translator, size, bindings) for size in sizes]
    if [part for each in cuts for part in each] != cut:
        raise NotProvedError("two partitions differ")
    start = sum(map(len, cuts[:at]))
    return slice(start, start + len(cuts[at]))


def _diagonal(vector: Blocks) -> Blocks:
    words = vector.words
    result = blocks.zeros(words, vector.heights, vector.heights)
    for i, (cell,) in enumerate(vector.cells):
        if not cell.is_scalar:
            k = words.index_of(cell.rows)
            cell = words.diagonal(
                cell.rows, (words.basis(cell.rows, of_atom(words.domain, k)).T * cell).scalar, k
            )
        result.cells[i][i] = cell
    return result


def _unit(translator: "Translator", cut: list[Ratio], index: Value) -> Blocks:
    words = translator.words
    if len(cut) == 1:
        return Blocks([[words.basis(cut[0], index)]])
    if any(size != 1 for size in cut):
        raise NotProvedError("no rule picks an entry of a partitioned matrix")
    words.basis(words.one * len(cut), index)  # for its check of the range
    return Blocks(
        [[words.number(functions.delta(index, index.like(i + 1)))] for i in range(len(cut))]
    )


def _filled(translator: "Translator", node: t.Filled, bindings: "Bindings") -> Blocks:
    words = translator.words
    heights, widths = (
        cut_of(translator, size or t.ONE, bindings) for size in (node.rows, node.columns)
    )
    if node.index is not None:
        return _unit(translator, heights, translator.scalar(node.index, bindings))
    if node.kind == "ones":
        return blocks.tabulate(
            heights, widths, lambda i, j: words.ones(heights[i]) * words.ones(widths[j]).T
        )
    return (
        blocks.identity(words, heights)
        if node.kind == "identity"
        else blocks.zeros(words, heights, widths)
    )


def _entry(
    translator: "Translator", matrix: Node, indices: list[Value], bindings: "Bindings"
) -> Value:
    whole = as_blocks(translator, translator.translate(matrix, bindings))
    row, column = (*indices, indices[0].like(1))[:2]
    return (
        _unit(translator, whole.heights, row).T * whole * _unit(translator, whole.widths, column)
    ).only.scalar
