"""Values. Each is an array whose last two axes are rows and columns, so a number is 1 by 1.

The axes in front of those run over the nodes of the integrals that are being taken.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations

import numpy as np

from mutation.tree import UnsupportedError


class MeaninglessError(Exception):
    """Shapes that don't fit, or an entry that isn't there: the formula can't be true."""


class ExcludedError(Exception):
    """A quotient or an inverse does not exist at this point, so nothing is claimed there."""


@dataclass(frozen=True)
class Unsized:
    """A multiple of the identity, or zero, that takes its shape from its neighbours."""

    scale: np.ndarray

    def sized(self, rows: int, columns: int) -> np.ndarray:
        if rows != columns and self.scale.any():
            raise MeaninglessError("an identity that is not square")
        return self.scale * np.eye(rows, columns)


Value = np.ndarray | Unsized


def number(value: float) -> np.ndarray:
    return np.full((1, 1), value, dtype=float)


def shape(value: Value) -> tuple[int, int]:
    if isinstance(value, Unsized):
        raise UnsupportedError("nothing gives this identity or zero a size")
    return value.shape[-2:]


def scalar(value: Value) -> np.ndarray:
    if shape(value) != (1, 1):
        raise MeaninglessError("an array where a number belongs")
    return value


def square(value: Value) -> np.ndarray:
    if len(set(shape(value))) > 1:
        raise MeaninglessError("a matrix that is not square")
    return value


def integer(value: Value) -> int:
    if scalar(value).size > 1 or not value.item().is_integer():
        raise UnsupportedError("an index or a size that is no fixed integer")
    return int(value.item())


def alike(*values: Value) -> list[np.ndarray]:
    shapes = {shape(value) for value in values if not isinstance(value, Unsized)} or {(2, 2)}
    if len(shapes) > 1:
        raise MeaninglessError(f"the shapes {sorted(shapes)} differ")
    return [v.sized(*min(shapes)) if isinstance(v, Unsized) else v for v in values]


def cancelled(total: np.ndarray, magnitude: np.ndarray, share: float = 1e-11) -> np.ndarray:
    """Zero where rounding is all that is left, so that every comparison can be relative."""
    return np.where(np.abs(total) < share * magnitude, 0.0, total)


def scaled(factor: np.ndarray, value: np.ndarray) -> np.ndarray:
    """In a far tail, a factor that has underflowed outweighs one that has overflowed."""
    result = factor * value
    if np.isnan(result).any():
        result = np.where(np.isnan(factor) | np.isnan(value) | ~np.isnan(result), result, 0.0)
    return result


def times(left: Value, right: Value) -> Value:
    if isinstance(right, Unsized):
        left, right = right, left
    if isinstance(left, Unsized):
        if isinstance(right, Unsized):
            return Unsized(left.scale * right.scale)
        return Unsized(left.scale * right) if shape(right) == (1, 1) else left.scale * right
    if (1, 1) in (shape(left), shape(right)):
        return scaled(left, right)
    if shape(left)[1] != shape(right)[0]:
        raise MeaninglessError(f"{shape(left)} times {shape(right)}")
    if left.ndim == right.ndim == 2:
        return cancelled(left @ right, np.abs(left) @ np.abs(right))
    return left @ right


def product(factors: list[Value]) -> Value:
    """Where the shapes don't chain, a row, a column and what is between them may be a number."""
    try:
        return reduce(times, factors)
    except MeaninglessError:
        shapes = [(0, 0) if isinstance(each, Unsized) else shape(each) for each in factors]
        for first, last in combinations(range(1, len(factors)), 2):
            if shapes[first][0] == shapes[last][1] == 1 < min(shapes[first][1], shapes[last][0]):
                inner = reduce(times, factors[first : last + 1])
                return product([*factors[:first], inner, *factors[last + 1 :]])
        raise


def inverse(value: Value) -> Value:
    if isinstance(value, Unsized):
        return Unsized(inverse(value.scale))
    if square(value).ndim == 2 and np.isfinite(value).all() and np.linalg.cond(value) > 1e9:
        raise ExcludedError
    return 1 / value if shape(value) == (1, 1) else np.linalg.inv(value)


def power(base: Value, exponent: np.ndarray) -> Value:
    if isinstance(base, Unsized):
        return Unsized(power(base.scale, exponent))
    if shape(base) == (1, 1):
        if base.ndim == 2 and not base.any() and (exponent < 0).all():
            raise ExcludedError
        return base**exponent
    count = integer(exponent)
    return np.linalg.matrix_power(inverse(base) if count < 0 else square(base), abs(count))


def determinant(value: Value) -> np.ndarray:
    if shape(value) == (2, 2):  # the commonest case on a large grid, and much faster so
        (a, b), (c, d) = np.moveaxis(value, (-2, -1), (0, 1))
        return np.asarray(a * d - b * c)[..., None, None]
    return np.linalg.det(square(value))[..., None, None]


def trace(value: Value) -> np.ndarray:
    return np.trace(square(value), axis1=-2, axis2=-1)[..., None, None]


def transpose(value: Value) -> Value:
    return value if isinstance(value, Unsized) else value.swapaxes(-1, -2)


def column(value: Value) -> np.ndarray:
    if shape(value)[1] != 1:
        raise MeaninglessError("a column is needed")
    return value


def entry(value: Value, positions: Sequence[int]) -> np.ndarray:
    if len(positions) == 1:  # of a row or a column
        value, positions = (
            column(transpose(value) if shape(value)[0] == 1 else value),
            [*positions, 1],
        )
    row, col = positions
    if not (1 <= row <= shape(value)[0] and 1 <= col <= shape(value)[1]):
        raise MeaninglessError("an index is out of range")
    return value[..., row - 1 : row, col - 1 : col]


def assemble(rows: Sequence[Sequence[Value]]) -> np.ndarray:
    """A matrix from its blocks."""
    cells = {(i, j): cell for i, row in enumerate(rows) for j, cell in enumerate(row)}
    sized = {at: cell for at, cell in cells.items() if not isinstance(cell, Unsized)}
    heights = {i: shape(cell)[0] for (i, _), cell in sized.items()}
    widths = {j: shape(cell)[1] for (_, j), cell in sized.items()}
    for (i, j), cell in cells.items():
        if (i, j) not in sized and (cell.scale.any() or i == j) and (i in heights or j in widths):
            widths.setdefault(j, heights.setdefault(i, widths.get(j)))
    for (i, j), cell in cells.items():
        if i not in heights or j not in widths:
            raise UnsupportedError("nothing gives this block a size")
        cells[i, j] = alike(cell, np.zeros((heights[i], widths[j])))[0]
    nodes = np.broadcast_shapes(*(cell.shape[:-2] for cell in cells.values()))
    spread = {at: np.broadcast_to(cell, nodes + shape(cell)) for at, cell in cells.items()}
    return np.block([[spread[i, j] for j in range(len(row))] for i, row in enumerate(rows)])
