"""Doubles, in which densities and moments are computed unless they lose too many digits."""

import numpy as np
from scipy import special

from lecturekit.distributions.arithmetic import ELEMENTARY, ROUNDING, Arithmetic, Array

# What rounding leaves in the computed inverse of a badly conditioned symmetric matrix.
ASYMMETRY = 1e-6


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
