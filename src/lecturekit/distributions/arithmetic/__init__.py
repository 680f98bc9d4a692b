"""The kinds of number in which a printed formula is evaluated, one to a module.

Every value is an array whose last two axes are its rows and columns, so a scalar is 1 × 1 and a
vector a column. The axes before them are a batch.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# NumPy, FLINT and SymPy all have these, under the same names.
ELEMENTARY = ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "atan", "floor")
# How far from 1 the probabilities may add up.
ROUNDING = 1e-9


@dataclass(frozen=True)
class Arithmetic:
    """`functions` holds the relations too. Most act on entries.

    `log_det`, `definite` and `all` turn a matrix into a scalar. `select` takes values and
    conditions by turns, and gives the first value whose condition holds, or NaN.
    """

    convert: Callable[[Any], Array]
    constant: Callable[[str], Any]
    functions: Mapping[str, Callable[..., Array]]
    inverse: Callable[[Array], Array]


def entrywise(function: Callable[..., Any]) -> Callable[..., Array]:
    return np.vectorize(function, otypes=[object])


def matrixwise(function: Callable[[Any], Any]) -> Callable[..., Array]:
    """Apply `function`, from nested lists to nested lists, to each matrix of a batch."""
    return np.vectorize(
        lambda matrix: np.array(function(matrix.tolist()), dtype=object),
        otypes=[object],
        signature="(r,c)->(m,m)",
    )
