"""Matrices of rationals or balls. A matrix with one entry is always held as that scalar."""

from collections.abc import Callable, Sequence
from typing import Any

from flint import arb, arb_mat, fmpq, fmpq_mat

from lecturekit.checker.numeric import scalars
from lecturekit.checker.numeric.outcomes import ImpreciseError, UndefinedError, UnsettledError
from lecturekit.checker.numeric.scalars import Scalar

Value = Any  # a scalar, an fmpq_mat or an arb_mat, which flint gives no common type
MAX_SIZE = 64
_INTEGERS = frozenset([int, bool])
MATRICES = (fmpq_mat, arb_mat)
MATRIX_TYPES = frozenset(MATRICES)  # for inner loops, where a failing `isinstance` is too slow


def shape(value: Value) -> tuple[int, int]:
    return (value.nrows(), value.ncols()) if type(value) in MATRIX_TYPES else (1, 1)


def entries(value: Value) -> list[Scalar]:
    return value.entries() if type(value) in MATRIX_TYPES else [value]


def rows_of(value: Value) -> list[list[Scalar]]:
    cells, width = entries(value), shape(value)[1]
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def build(rows: int, columns: int, cells: Sequence[Scalar]) -> Value:
    if rows * columns == 1:
        return cells[0]
    exact = arb not in set(map(type, cells))
    return (fmpq_mat if exact else arb_mat)(rows, columns, list(cells))  # type: ignore[arg-type]


def tabulate(rows: int, columns: int, cell: Callable[[int, int], Any]) -> Value:
    cells = [cell(i, j) for i in range(rows) for j in range(columns)]
    return build(rows, columns, [fmpq(int(c)) if type(c) in _INTEGERS else c for c in cells])


def size(value: Scalar) -> int:
    count = scalars.whole(value)
    if count is None or not 1 <= count <= MAX_SIZE:
        raise UnsettledError(f"a size must be a whole number from 1 to {MAX_SIZE}")
    return count


def _alike(x: Value, y: Value) -> tuple[Value, Value]:
    first, second = type(x), type(y)
    if first is fmpq_mat and (second is arb_mat or second is arb):
        return arb_mat(x), y
    if second is fmpq_mat and (first is arb_mat or first is arb):
        return x, arb_mat(y)
    return x, y


def add(x: Value, y: Value) -> Value:
    if type(x) not in MATRIX_TYPES and type(y) not in MATRIX_TYPES:
        return x + y
    if shape(x) != shape(y):  # an empty sum is a plain 0, whatever its terms would have been
        return y if all(cell == 0 for cell in entries(x)) else x
    if type(x) is not type(y):
        x, y = _alike(x, y)
    return x + y


def multiply(x: Value, y: Value) -> Value:
    if type(x) is not type(y):
        x, y = _alike(x, y)
    result = x * y
    if type(result) in MATRIX_TYPES and result.nrows() == 1 == result.ncols():
        return result[0, 0]
    return result


def transpose(value: Value) -> Value:
    return value.transpose() if isinstance(value, MATRICES) else value


def determinant(value: Value) -> Scalar:
    found: Scalar = value.det() if isinstance(value, MATRICES) else value
    return found


def inverse(value: Value) -> Value:
    if not isinstance(value, MATRICES):
        return scalars.divide(fmpq(1), value)
    try:
        return value.inv()
    except ZeroDivisionError:
        exact = isinstance(value, fmpq_mat)
        raise (
            UndefinedError("inverts a singular matrix") if exact else ImpreciseError(True)
        ) from None


def power(value: Value, exponent: Scalar) -> Value:
    count = scalars.whole(exponent)
    if count is None and not isinstance(value, MATRICES):
        return scalars.power(value, exponent)
    if count is None and is_definite(value) and scalars.whole(2 * exponent) is not None:
        return power(_root(value), 2 * exponent)
    if count is None or abs(count) > 200:
        raise UnsettledError("a matrix can be raised only to a small whole or half power")
    base = inverse(value) if count < 0 else value
    if abs(count) == 1:
        return base
    result = tabulate(*shape(value), lambda i, j: i == j)
    for _ in range(abs(count)):
        result = multiply(result, base)
    return result


def _root(value: Value) -> Value:
    """The positive definite root, by Denman and Beavers' iteration."""
    root, other = arb_mat(value), arb_mat(tabulate(*shape(value), lambda i, j: i == j))
    for _ in range(40):
        root, other = ((root + other.inv()) / 2).mid(), ((other + root.inv()) / 2).mid()
    residual = sum(
        (abs(scalars.ball(cell)) for cell in entries(root * root - arb_mat(value))), arb(0)
    )
    spread = sum((abs(scalars.ball(cell)) for cell in entries(other)), arb(0))
    return build(*shape(root), [cell + arb(0, 1) * residual * spread for cell in entries(root)])


def is_definite(value: Value) -> bool:
    if type(value) not in MATRIX_TYPES:
        return scalars.sign_or_zero(value) > 0
    cells = rows_of(value)
    for i, row in enumerate(cells):
        for j in range(i):
            if (gap := row[j] - cells[j][i]) > 0 or gap < 0:
                return False
    for n in range(1, len(cells) + 1):
        minor = build(n, n, [cell for row in cells[:n] for cell in row[:n]])
        if scalars.sign_or_zero(determinant(minor)) <= 0:
            return False
    return True


def cholesky(value: Value) -> Value:
    cells = rows_of(value)
    count = len(cells)
    lower = [[arb(0)] * count for _ in range(count)]
    for i in range(count):
        for j in range(i + 1):
            rest = cells[i][j] - sum((lower[i][k] * lower[j][k] for k in range(j)), arb(0))
            lower[i][j] = rest.sqrt() if i == j else rest / lower[j][j]
    return tabulate(count, count, lambda i, j: lower[i][j])


def entry(value: Value, *indices: Scalar) -> Scalar:
    row = scalars.whole(indices[0])
    column = scalars.whole(indices[1]) if len(indices) > 1 else 1
    rows, columns = shape(value)
    if row is None or column is None or not (1 <= row <= rows and 1 <= column <= columns):
        raise OutOfRangeError("an index is outside its array")
    found: Scalar = value[row - 1, column - 1] if isinstance(value, MATRICES) else value
    return found


class OutOfRangeError(UndefinedError):
    pass


def assemble(blocks: Sequence[Sequence[Value]]) -> Value:
    rows = [
        [cell for piece in pieces for cell in piece]
        for row in blocks
        for pieces in zip(*map(rows_of, row), strict=True)
    ]
    return build(len(rows), len(rows[0]), [cell for row in rows for cell in row])


def _diagonal(vector: Value) -> Value:
    cells, count = entries(vector), shape(vector)[0]
    return tabulate(count, count, lambda i, j: cells[i] if i == j else 0)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "transpose": transpose,
    "det": determinant,
    "trace": lambda value: sum(entries(value)[:: shape(value)[1] + 1], fmpq(0)),
    "diag": _diagonal,
}
