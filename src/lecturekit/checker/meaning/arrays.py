"""Shapes of sums, products, entries, blocks and the functions of a matrix."""

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lecturekit.checker.meaning.shapes import SCALAR, NoMeaningError, Shape, terms_of, total
from lecturekit.notation import tree as t
from lecturekit.notation.tree import ONE, ZERO, MatrixPower, Node

if TYPE_CHECKING:
    from lecturekit.checker.meaning.expander import Expander

Shaped = tuple[Node, Shape]
_SHAPELESS = (ZERO, t.Constant("nonexistent"), t.INFINITY)


def expand(expander: "Expander", node: Node) -> Shaped:
    match node:
        case t.Add(terms):
            expanded, shape = alike(expander, terms, "add {} and {}")
            return t.Add(tuple(expanded)), shape
        case t.Multiply(factors):
            return product(expander, _with_dots(expander, factors))
        case t.Power():
            return _power(expander, node)
        case t.Matrix():
            return matrix(expander, node)
        case t.Block():
            return _block(expander, node)
        case t.Filled(kind, rows, columns, index):
            height = expander.scalar(rows) if rows else expander.sizes.unknown()
            width = expander.scalar(columns) if columns else expander.sizes.unknown()
            width = height if kind == "identity" else width
            return t.Filled(kind, height, width, index and expander.scalar(index)), (height, width)
    raise TypeError(f"can't write out {type(node).__name__}")


def number_only(expander: "Expander", node: Node, what: str) -> Node:
    """Where an array might have a meaning of its own, such as entry by entry, we don't guess."""
    expanded, shape = expander.expand(node)
    if not expander.sizes.is_scalar(shape):
        raise NoMeaningError(f"{what} of arrays has no one meaning")
    return expanded


def alike(expander: "Expander", nodes: Sequence[Node], action: str) -> tuple[list[Node], Shape]:
    """Expands nodes that must share a shape. A plain 0 takes any, and so does "undefined"."""
    shaped = [expander.expand(node) for node in nodes]
    shapes = [shape for node, shape in shaped if node not in _SHAPELESS] or [SCALAR]
    for shape in shapes[1:]:
        expander.sizes.require_same(shapes[0], shape, action)
    zero = ZERO if expander.sizes.is_scalar(shapes[0]) else t.Filled("zeros", *shapes[0])
    return [zero if node == ZERO else node for node, _ in shaped], shapes[0]


def _with_dots(expander: "Expander", factors: tuple[Node, ...]) -> list[Shaped]:
    """A dot between two columns is their inner product. Elsewhere it just multiplies."""
    shaped: list[Shaped] = []
    for factor in factors:
        mark = factor.function if isinstance(factor, t.Call) else ""
        node, shape = expander.expand(factor)
        if mark in ("dot", "cross") and _is_column(expander, shape):
            left, so_far = product(expander, shaped)
            if _is_column(expander, so_far):
                if mark == "cross":
                    raise NoMeaningError("a cross product can't be checked")
                shaped = [(t.call("transpose", left), (so_far[1], so_far[0]))]
        shaped.append((node, shape))
    return shaped


def _is_column(expander: "Expander", shape: Shape) -> bool:
    return expander.sizes.is_one(shape[1]) and not expander.sizes.is_one(shape[0])


def product(expander: "Expander", factors: Sequence[Shaped]) -> Shaped:
    """Scalars go first. A row times a column is a scalar wherever it stands."""
    sizes = expander.sizes
    scalars: list[Node] = []
    runs: list[tuple[list[Node], Shape]] = []
    for node, shape in factors:
        if sizes.is_scalar(shape):
            scalars.append(node)
        elif not runs or sizes.is_one(shape[0]):
            runs.append(([node], shape))
        else:
            nodes, so_far = runs.pop()
            sizes.require(so_far[1], shape[0], "multiply {} by {}", so_far, shape)
            if sizes.is_scalar((so_far[0], shape[1])):
                scalars.append(t.times(*nodes, node))
            else:
                runs.append(([*nodes, node], (so_far[0], shape[1])))
    for (_, first), (_, second) in itertools.pairwise(runs):
        sizes.require(first[1], second[0], "multiply {} by {}", first, second)
    shape = (runs[0][1][0], runs[-1][1][1]) if runs else SCALAR
    return t.times(*scalars, *(node for nodes, _ in runs for node in nodes)), shape


def _power(expander: "Expander", node: t.Power) -> Shaped:
    if node.base == t.Constant("e"):
        return expander.expand(t.call("exp", node.exponent))
    exponent = number_only(expander, node.exponent, "a power")
    base, shape = expander.expand(node.base)
    if not expander.sizes.is_scalar(shape):
        if expander.sizes.is_one(shape[1]) or expander.sizes.is_one(shape[0]):
            raise NoMeaningError("a power of a vector has no one meaning")
        expander.sizes.require(*shape, "take a power of {}", shape)
        return MatrixPower(base, exponent), shape
    return t.Power(base, exponent), shape


def matrix(expander: "Expander", node: t.Matrix) -> Shaped:
    sizes = expander.sizes
    heights: list[Node] = [sizes.unknown() for _ in node.rows]
    widths: list[Node] = [sizes.unknown() for _ in node.rows[0]]
    cells = [[expander.expand(cell) for cell in row] for row in node.rows]
    numbers_only = all(sizes.is_scalar(shape) for row in cells for _, shape in row)
    for height, row in zip(heights, cells, strict=True):
        for width, (cell, shape) in zip(widths, row, strict=True):
            if cell != ZERO or numbers_only:
                sizes.require_same((height, width), shape, "fit {1} in a block of {0}")
    rows = tuple(
        tuple(
            t.Filled("zeros", height, width) if cell == ZERO and not numbers_only else cell
            for width, (cell, _) in zip(widths, row, strict=True)
        )
        for height, row in zip(heights, cells, strict=True)
    )
    height, width = (total([sizes.resolve(size) for size in axis]) for axis in (heights, widths))
    return t.Matrix(rows), (height, width)


def _block(expander: "Expander", node: t.Block) -> Shaped:
    matrix, shape = expander.expand(node.matrix)
    cuts = []
    for size, count in zip(shape, (len(node.heights), len(node.widths)), strict=True):
        whole = expander.sizes.resolve(size)
        cuts.append(terms_of(whole) if count > 1 else (whole,))
        if whole == t.number(count):
            cuts[-1] = (ONE,) * count
        if len(cuts[-1]) != count:
            raise NoMeaningError("declare the size of a partition as a sum, a term for each block")
    block = t.Block(matrix, cuts[0], cuts[1], node.row, node.column)
    return block, (cuts[0][node.row], cuts[1][node.column])
