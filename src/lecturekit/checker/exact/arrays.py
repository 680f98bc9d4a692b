"""Translates the nodes that are, or act on, vectors and matrices."""

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from lecturekit.checker.exact import array_kernels, blocks, functions, printing, sums
from lecturekit.checker.exact.blocks import Blocks
from lecturekit.checker.exact.domain import NOT_NEGATIVE, Atom
from lecturekit.checker.exact.parts import dummy, moving_atoms
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.values import Value, of_atom, total, value_of
from lecturekit.checker.exact.words import Poly
from lecturekit.checker.meaning.core import Directional, Gradient, MatrixPower
from lecturekit.checker.meaning.shapes import terms_of
from lecturekit.notation import tree as t
from lecturekit.notation.scope import ENTRY, Variable
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names, fresh_symbol

if TYPE_CHECKING:
    from lecturekit.checker.exact.translator import Bindings, Translated, Translator

MAX_WRITTEN_SIZE = 4


def as_blocks(translator: "Translator", value: "Translated") -> Blocks:
    return value if isinstance(value, Blocks) else Blocks([[translator.words.number(value)]])


def collapsed(value: Blocks) -> "Translated":
    return value.only.scalar if value.heights == [1] and value.widths == [1] else value  # type: ignore[comparison-overlap]


def cut_of(translator: "Translator", size: Node, bindings: "Bindings") -> list[Ratio]:
    """A size that is a sum is partitioned by its terms, and a small number entry by entry."""
    cut = []
    for part in terms_of(size):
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
        cuts = (tuple(printing.tree_of(value_of(domain, size)) for size in cut) for cut in (heights, widths))
        return t.Block(whole, next(cuts), next(cuts), i, j)

    def cell(i: int, j: int) -> Poly:
        if heights[i] == 1 and widths[j] == 1 and kind != "orthogonal":
            bound_entry(atom := domain.new_atom("entry", uses, parts=(printed(i, j),)))
            return words.number(of_atom(domain, atom))
        own = i == j and kind in ("symmetric", "definite")
        letter = words.new_letter(
            "orthogonal" if kind == "orthogonal" else "plain", heights[i], widths[j], own,
            uses=uses, definite=int(own and kind == "definite"), entry=bound_entry, printed=printed(i, j),
        )  # fmt: skip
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
        translator.equate(_sum_of_entries(translator, found) - 1)
    return collapsed(found)


def _sum_of_entries(translator: "Translator", vector: Blocks) -> Value:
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


def add(terms: list[Blocks]) -> Blocks:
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
        case t.Over():
            return _over(translator, node, bindings)
        case Gradient():
            return _gradient(translator, node, bindings)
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
    words, domain = cell.words, cell.words.domain
    marker = domain.new_atom("dummy")
    probes = [
        words.new_letter("plain", size, words.one, uses=marker.uses) if size != 1 else None
        for size in (cell.rows, cell.columns)
    ]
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
    head = tail = ()
    for word in (turned for word in closed for turned in (word, words.flipped(word))):
        opens = left is not None and word[0] == words.letters[left].transposed
        if opens and word[-1] == right:
            return words.normal(words.word(word[1:-1], cell.rows))
        head, tail = word[1:] if opens else head, word[:-1] if word[-1] == right else tail  # type: ignore[assignment]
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
        entry, on = (functions.substitute(entry, same, one.like(value)) for value in (0, 1))
        result = words.diagonal(cell.rows, functions.substitute(on - entry, j, row), i)
    for single in entry.unwrapped().each_term():
        for rest, varying in sums.split_linearly(single, j):
            if i.index in varying.uses:
                raise NotProvedError("the result is not a product of matrices")
            result = result + vector(rest, i, cell.rows) * vector(varying, j, cell.columns).T
    return result


def _over(translator: "Translator", node: t.Over, bindings: "Bindings") -> "Translated":
    words, domain, size = translator.words, translator.domain, node.size or t.ONE
    marker = domain.new_atom("dummy")
    entries = {"simplex": "<", "counts": "<="}.get(node.region)
    variable = Variable(
        node.variable.name,
        (size, size) if node.region == "definite" else (size,),
        integer=node.region == "counts",
        structure=node.region if node.region in ("simplex", "definite") else "",
        entries=(t.Compare(entries, t.ZERO, t.Symbol(ENTRY)),) if entries else (),
    )
    x = as_blocks(translator, declare(translator, variable, bindings, marker))
    if x.only.is_scalar:
        raise NotProvedError("no kernel has this form")
    extra = []
    if node.total is not None:
        extra = [translator.scalar(node.total, bindings)]
        if not (extra[0].is_integer and extra[0].holds(NOT_NEGATIVE)):
            raise NotProvedError("the total of the counts may not be a natural number")
        translator.equate(_sum_of_entries(translator, x) - extra[0])
        domain.indices.add(marker.index)
    kernel = getattr(array_kernels, node.region)

    def integrate(body: Value) -> Value:
        return total(
            domain, (kernel(words, s, x.only, marker, *extra) for s in body.unwrapped().each_term())
        )

    body = translator.translate(node.body, bindings | {variable.name: x})
    return entrywise(body, integrate, indexed=entries is not None)


def _gradient(translator: "Translator", node: Gradient, bindings: "Bindings") -> "Translated":
    """Reads G off the derivative in a new direction V, which is tr(GᵀV), or G V for a Hessian."""
    _words, domain = translator.words, translator.domain
    heading, marker = fresh_symbol("direction", free_names(node)), domain.new_atom("dummy")
    shape = (node.rows,) if node.second else (node.rows, node.columns)
    direction = as_blocks(
        translator, declare(translator, Variable(heading.name, shape), bindings, marker)
    )
    slope = translator.translate(
        Directional(node.body, node.wrt, heading), bindings | {heading.name: collapsed(direction)}
    )
    if isinstance(slope, Value):
        return collapsed(direction.map(lambda cell: _coefficient(slope, cell, marker)))
    return Blocks(
        [[_acting_on(cell, part, marker) for (part,) in direction.cells] for (cell,) in slope.cells]
    )


def _acting_on(column: Poly, direction: Poly, marker: Atom) -> Poly:
    """H of the part H v of `column`, where v is one block of the direction."""
    words = column.words
    result = Poly(words, column.rows, direction.rows, {})
    for word, coefficient in column.terms.items():
        if marker.index in coefficient.uses:
            result = result + words.word(word) * _coefficient(coefficient, direction, marker).T
        elif marker.index in words.word(word[:-1]).uses:
            raise NotProvedError("the derivative is not a product of matrices")
        elif word[-1:] in direction.terms:
            result = result + words.word(word[:-1], direction.rows).scaled(coefficient)
    return result


def _coefficient(slope: Value, direction: Poly, marker: Atom) -> Poly:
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
