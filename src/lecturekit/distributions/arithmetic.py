"""The kinds of number in which a printed formula is evaluated: doubles, and balls of any precision.

Every value is an array whose last two axes are its rows and columns, so a scalar is 1 × 1 and a
vector a column. The axes before them are a batch.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import methodcaller
from typing import Any

import flint
import numpy as np
from numpy.typing import NDArray
from scipy import special

Array = NDArray[Any]
# NumPy, FLINT and SymPy all have these, under the same names.
ELEMENTARY = ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "atan", "floor")
# What rounding leaves in the computed inverse of a badly conditioned symmetric matrix.
ASYMMETRY = 1e-6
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


def cholesky(matrices: Array) -> Array:
    """The lower factor of each matrix, and NaNs for one that is not positive definite."""
    try:
        return np.asarray(np.linalg.cholesky(matrices / 2 + matrices.mT / 2))
    except np.linalg.LinAlgError:
        if matrices.ndim == 2:
            return np.full_like(matrices, np.nan)
        return np.stack([cholesky(matrix) for matrix in matrices])


def is_definite(matrices: Array) -> Array:
    scales = np.sqrt(np.abs(np.linalg.diagonal(matrices)))[..., None]
    symmetric = np.abs(matrices - matrices.mT) <= ASYMMETRY * scales * scales.mT
    return np.asarray((symmetric & np.isfinite(cholesky(matrices))).all(axis=(-2, -1)))


def definite_inverse(matrices: Array) -> Array:
    whitening = np.linalg.inv(cholesky(matrices))
    return np.asarray(whitening.mT @ whitening)


def _definite_log_det(matrices: Array) -> Array:
    diagonals = np.linalg.diagonal(cholesky(matrices))
    return np.asarray(2 * np.log(diagonals).sum(axis=-1)[..., None, None])


def _weighted_log1p(weight: Array, excess: Array) -> Array:
    # Below -1, |1 + z| is 1 + (-2 - z).
    return np.asarray(special.xlog1py(weight, np.where(excess < -1, -2 - excess, excess)))


DOUBLES = Arithmetic(
    convert=lambda values: np.array(values, dtype=float),
    constant={"e": np.e, "pi": np.pi, "infinity": np.inf, "nonexistent": np.nan}.__getitem__,
    functions={
        **{name: getattr(np, name) for name in ELEMENTARY},
        "abs": np.abs,
        "erf": special.erf,
        "gamma": special.gamma,
        "log_gamma": special.gammaln,
        "weighted_log": lambda weight, base: special.xlogy(weight, np.abs(base)),
        "weighted_log1p": _weighted_log1p,
        "log_det": _definite_log_det,
        "<": np.less,
        "<=": np.less_equal,
        "!=": np.not_equal,
        "=": lambda left, right: np.abs(left - right) <= ROUNDING,
        "real": np.isfinite,
        "integer": lambda value: value == np.floor(value),
        "definite": lambda matrices: is_definite(matrices)[..., None, None],
        "all": lambda truths: truths.all(axis=(-2, -1), keepdims=True),
        "select": lambda *cases: np.select(cases[1::2], cases[::2], np.nan),
    },
    inverse=definite_inverse,
)


def _weighted_ball_log(weight: flint.arb, base: flint.arb) -> flint.arb:
    return weight if weight.is_zero() else weight * abs(base).log()


# Their precision is that of `flint.ctx`.
BALLS = Arithmetic(
    convert=entrywise(flint.arb),
    constant=lambda name: {"e": flint.arb.const_e, "pi": flint.arb.pi}[name](),
    functions={
        **{name: entrywise(methodcaller(name)) for name in (*ELEMENTARY, "erf", "gamma")},
        "abs": np.abs,
        "log_gamma": entrywise(methodcaller("lgamma")),
        "weighted_log": entrywise(_weighted_ball_log),
        "weighted_log1p": entrywise(lambda weight, excess: _weighted_ball_log(weight, 1 + excess)),
        "log_det": matrixwise(lambda rows: [[flint.arb_mat(rows).det().log()]]),
    },
    inverse=matrixwise(lambda rows: flint.arb_mat(rows).inv(nonstop=True).tolist()),
)
