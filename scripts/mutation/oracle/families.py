"""The families: their densities (the scalar ones from SciPy), and their grids."""

from collections.abc import Iterator

import numpy as np
from scipy import special, stats

from mutation.oracle import arrays
from mutation.oracle.arrays import MeaninglessError, Value, alike, scalar, shape, transpose
from mutation.oracle.grids import Grid

_SCALAR = {
    "N": lambda x, mean, variance: stats.norm.pdf(x, mean, np.sqrt(variance)),
    "Bern": stats.bernoulli.pmf,
    "Bin": stats.binom.pmf,
    "Poisson": stats.poisson.pmf,
    "Beta": stats.beta.pdf,
    "Gam": lambda x, a, rate: stats.gamma.pdf(x, a, scale=1 / rate),
    "IGam": lambda x, a, scale: stats.invgamma.pdf(x, a, scale=scale),
    "St": lambda x, mean, precision, freedom: stats.t.pdf(x, freedom, mean, precision**-0.5),
}
_MOST_COUNTS = 100


def density(family: str, x: Value, *parameters: Value) -> np.ndarray:
    if family in _SCALAR and shape(x) == (1, 1):
        return _SCALAR[family](x, *map(scalar, parameters))
    if family not in _OF_ARRAYS:
        raise MeaninglessError(f"{family} of an array")
    return _OF_ARRAYS[family](x, *parameters)


def _definite(matrix: Value, size: int) -> np.ndarray:
    matrix = alike(matrix, np.eye(size))[0]
    is_symmetric = np.allclose(matrix, transpose(matrix))
    if not is_symmetric or (matrix.ndim == 2 and np.linalg.eigvalsh(matrix).min() <= 0):
        raise MeaninglessError("a matrix that is not positive definite")
    return matrix


def _offset(x: Value, mean: Value) -> np.ndarray:
    return arrays.column(np.subtract(*alike(x, mean)))


def _gaussian(x, mean, covariance):
    offset = _offset(x, mean)
    covariance = _definite(covariance, shape(x)[0])
    distance = transpose(offset) @ np.linalg.inv(covariance) @ offset
    return np.exp(-distance / 2) / np.sqrt(arrays.determinant(2 * np.pi * covariance))


def _student(x, mean, precision, freedom):
    offset, size = _offset(x, mean), shape(x)[0]
    distance = transpose(offset) @ _definite(precision, size) @ offset
    height = special.poch(scalar(freedom) / 2, size / 2)
    height = height * np.sqrt(arrays.determinant(precision / (np.pi * freedom)))
    return np.where(
        freedom > 0, height * (1 + distance / freedom) ** (-(size + freedom) / 2), np.nan
    )


def _multinomial(counts, trials, shares):
    counts, shares = alike(arrays.column(counts), shares)
    terms = (shares**counts * special.rgamma(counts + 1)).prod(-2, keepdims=True)
    mass = special.gamma(scalar(trials) + 1) * terms * (counts.sum(-2, keepdims=True) == trials)
    is_simplex = np.isclose(shares.sum(-2, keepdims=True), 1) & (shares >= 0).all(-2, keepdims=True)
    return np.where(is_simplex, mass, np.nan)


def _dirichlet(shares, weights):
    shares, weights = alike(arrays.column(shares), weights)
    terms = np.where(weights > 0, shares ** (weights - 1) * special.rgamma(weights), np.nan)
    inside = np.isclose(shares.sum(-2, keepdims=True), 1)
    return special.gamma(weights.sum(-2, keepdims=True)) * terms.prod(-2, keepdims=True) * inside


def _wishart(x, scale, freedom):
    size = shape(arrays.square(x))[0]
    scale = _definite(scale, size)
    if (scalar(freedom) <= size - 1).any():
        raise MeaninglessError("too few degrees of freedom")
    exponent = arrays.trace(np.linalg.inv(scale) @ x) / 2 + special.multigammaln(freedom / 2, size)
    height = arrays.determinant(x) ** ((freedom - size - 1) / 2)
    return height * np.exp(-exponent) / arrays.determinant(2 * scale) ** (freedom / 2)


_OF_ARRAYS = {
    "N": _gaussian,
    "St": _student,
    "Mult": _multinomial,
    "Dir": _dirichlet,
    "W": _wishart,
}


def count_vectors(size: int, total: int) -> Iterator[tuple[int, ...]]:
    if size == 1:
        yield from [(total,)] * (total >= 0)
        return
    for first in range(total + 1):
        yield from ((first, *rest) for rest in count_vectors(size - 1, total - first))


def spread_over(grid: Grid, family: str, *parameters: Value) -> np.ndarray:
    """Add a variable of this law to the grid, weighted by its probability, and give its nodes."""
    first, last = parameters[0], parameters[-1]
    if family == "W":  # Bartlett's decomposition
        size, freedom = shape(first)[0], last.item()
        factor = grid.triangle(size, lambda i: np.sqrt(grid.chi_squared(freedom - i)), grid.normal)
        factor = np.linalg.cholesky(first) @ factor
        return factor @ transpose(factor)
    if family in ("N", "St") and (size := shape(parameters[1])[0]) > 1:
        covariance = _definite(parameters[1], size)
        if family == "St":
            weight = spread_over(grid, "Gam", last / 2, last / 2)
            covariance = np.linalg.inv(covariance) / weight
        offset = np.linalg.cholesky(covariance) @ grid.normal(size)
        return np.add(*alike(first, offset))
    if family in ("N", "St"):
        standard = grid.line()
        grid.weigh(stats.norm.pdf(standard) if family == "N" else stats.t.pdf(standard, last))
        return first + standard * parameters[1] ** (0.5 if family == "N" else -0.5)
    nodes = _support(grid, family, first, last)
    grid.weigh(density(family, nodes, *parameters))
    return nodes


def _support(grid: Grid, family: str, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    if family in ("Gam", "IGam"):
        return grid.half_line()
    if family == "Beta":
        return grid.unit(low=-90)[0]
    if family == "Dir":
        return grid.simplex(shape(first)[0])
    if family == "Mult":
        counts = np.array(list(count_vectors(shape(last)[0], arrays.integer(first))))
    else:
        counts = np.arange({"Bern": 1, "Bin": first.max(), "Poisson": _MOST_COUNTS}[family] + 1)
    return grid.axis(counts, np.ones(len(counts)))


def in_support(rng: np.random.Generator, family: str, *parameters: Value) -> np.ndarray:
    """A value that a variable of this law can take. Any will do, so it need not follow the law."""
    first, last = parameters[0], parameters[-1]
    if family in ("N", "St"):
        return rng.uniform(-1.5, 1.5, (shape(parameters[1])[0], 1))
    if family == "W":
        return definite_matrix(rng, shape(first)[0])
    if family == "Dir":
        return rng.dirichlet(np.full(len(first), 3))[:, None]
    if family == "Mult":
        return rng.multinomial(arrays.integer(first), last.ravel())[:, None].astype(float)
    if family in ("Bern", "Bin", "Poisson"):
        return arrays.number(rng.integers({"Bern": 1, "Bin": first.item()}.get(family, 5) + 1))
    return arrays.number(rng.uniform(0.1, 0.9 if family == "Beta" else 3))


def definite_matrix(rng: np.random.Generator, size: int) -> np.ndarray:
    axes = orthogonal_matrix(rng, size)
    return axes * rng.uniform(0.5, 2, size) @ axes.T


def orthogonal_matrix(rng: np.random.Generator, size: int) -> np.ndarray:
    return np.linalg.qr(rng.normal(size=(size, size)))[0] * rng.choice([-1, 1], size)
