"""Shapes and meanings of the functions that a formula can call."""

from typing import TYPE_CHECKING

from lecturekit.checker.meaning.arrays import Shaped, number_only
from lecturekit.checker.meaning.shapes import SCALAR, NoMeaningError
from lecturekit.notation import tree as t
from lecturekit.notation.tree import ONE, ZERO, Node
from lecturekit.notation.walking import free_names, fresh_symbol, walk

if TYPE_CHECKING:
    from lecturekit.checker.meaning.expander import Expander


def function_of(expander: "Expander", node: t.Call) -> Shaped:
    sizes, function = expander.sizes, node.function
    if function in ("dot", "cross"):
        return expander.expand(node.arguments[0])
    if function == "taxicab":
        vector, shape = expander.expand(node.arguments[0])
        if not sizes.is_one(shape[1]):
            raise NoMeaningError("the 1-norm can be read only of a column")
        index = fresh_symbol("i", free_names(t.Add((vector, shape[0]))))
        return t.Sum(t.call("abs", t.Entry(vector, (index,))), index, ONE, shape[0]), SCALAR
    if function == "exp":  # entry by entry or as a series, it keeps the shape
        operand, shape = expander.expand(node.arguments[0])
        if not sizes.is_scalar(shape):
            expander.vague = "the exponential of an array has no one meaning"
        return t.call("exp", operand), shape
    if function == "binomial":
        return _binomial(expander, *node.arguments), SCALAR
    if function == "diag" and len(node.arguments) > 1:
        count = range(len(node.arguments))
        rows = tuple(
            tuple(a if i == j else ZERO for j in count) for i, a in enumerate(node.arguments)
        )
        return expander.expand(t.Matrix(rows))
    if function not in ("transpose", "prime", "bars", "det", "trace", "norm", "frobenius", "diag"):
        name = rf"$\operatorname{{{function}}}$"
        return t.Call(
            function, tuple(number_only(expander, a, name) for a in node.arguments)
        ), SCALAR
    operand, shape = expander.expand(node.arguments[0])
    is_scalar, is_column = sizes.is_scalar(shape), sizes.is_one(shape[1])
    if function in ("transpose", "prime"):
        if is_scalar and not _made_of_arrays(expander, operand):
            raise NoMeaningError("a transpose or prime on a plain number: declare what it means")
        return (operand if is_scalar else t.call("transpose", operand)), (shape[1], shape[0])
    if function == "diag":
        if not is_column:
            raise NoMeaningError(r"$\operatorname{diag}$ can be read only of a column")
        return t.call("diag", operand), (shape[0], shape[0])
    if is_scalar:
        return (operand if function in ("det", "trace") else t.call("abs", operand)), SCALAR
    is_vector = is_column or sizes.is_one(shape[0])
    if function in ("norm", "frobenius") or (function == "bars" and is_vector):
        if function != "frobenius" and not is_vector:
            raise NoMeaningError(r"a matrix has several norms: write $\|\mathbf{A}\|_F$")
        square = t.times(t.call("transpose", operand), operand)
        return t.Power(square if is_column else t.call("trace", square), t.HALF), SCALAR
    function = "det" if function == "bars" else function
    sizes.require(
        *shape, f"take the {'trace' if function == 'trace' else 'determinant'} of {{}}", shape
    )
    return t.call(function, operand), SCALAR


def _made_of_arrays(expander: "Expander", node: Node) -> bool:
    symbols = (part for part in walk(node) if isinstance(part, t.Symbol | t.Matrix | t.Filled))
    return any(
        not isinstance(part, t.Symbol) or not expander.sizes.is_scalar(expander.expand(part)[1])
        for part in symbols
    )


def _binomial(expander: "Expander", top: Node, bottom: Node) -> Node:
    whole = expander.scalar(top)
    counts, shape = expander.expand(bottom)
    if expander.sizes.is_scalar(shape):
        return t.call("binomial", whole, counts)
    expander.sizes.require(shape[1], ONE, "use {} as counts", shape)
    index = fresh_symbol("k", free_names(counts) | free_names(shape[0]))
    count = t.Entry(counts, (index,))
    orders = t.Product(t.call("factorial", count), index, ONE, shape[0])
    adds_up = t.Compare("=", t.Sum(count, index, ONE, shape[0]), whole)
    ways = t.Divide(t.call("factorial", whole), orders)
    return t.Guarded(ways, (adds_up,), "the multinomial coefficient")


def entry_of(expander: "Expander", node: t.Entry) -> Node:
    matrix, shape = expander.expand(node.matrix)
    indices = tuple(expander.scalar(index) for index in node.indices)
    if expander.sizes.is_scalar(shape) and not _made_of_arrays(expander, matrix):
        raise NoMeaningError("a subscript on something that is not declared as an array")
    if len(indices) == 1 and not expander.sizes.is_one(shape[1]):
        if not expander.sizes.is_one(shape[0]):
            raise NoMeaningError("an entry of a matrix needs two indices")
        matrix = t.call("transpose", matrix)
    if len(indices) > 2 or (len(indices) == 2 and expander.sizes.is_one(shape[1])):
        raise NoMeaningError("this entry has too many indices")
    return t.Entry(matrix, indices)
