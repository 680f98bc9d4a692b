"""Marginals, conditionals and Bayes' theorem for Gaussian vectors. Entries count from 0."""

from collections.abc import Iterable, Mapping
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular

from lecturekit.distributions.arguments import converted, in_brief
from lecturekit.distributions.arithmetic import Array
from lecturekit.distributions.arithmetic.doubles import cholesky, definite_inverse, is_definite
from lecturekit.distributions.families.multivariate_gaussian import MultivariateGaussian


def marginal(joint: MultivariateGaussian, kept: Iterable[int]) -> MultivariateGaussian:
    """The law of the entries `kept`, in that order.

    >>> marginal(MultivariateGaussian([1, 2], [[4, 2], [2, 3]]), [1])
    MultivariateGaussian(mu=array([2.]), Sigma=array([[3.]]))
    """
    mu, Sigma = _parameters("joint", joint)
    a = _entries("kept", kept, len(mu))
    if not a:
        raise ValueError("kept must name at least one entry")
    return MultivariateGaussian(mu[a], Sigma[np.ix_(a, a)])


def conditional(joint: MultivariateGaussian, observed: Mapping[int, float]) -> MultivariateGaussian:
    """The law of the other entries, given the values of those in `observed`.

    >>> conditional(MultivariateGaussian([1, 2], [[4, 2], [2, 3]]), {0: 5})
    MultivariateGaussian(mu=array([4.]), Sigma=array([[2.]]))
    """
    mu, Sigma = _parameters("joint", joint)
    if not isinstance(observed, Mapping):
        raise TypeError(f"observed must map entries to their values, not {observed!r}")
    b = _entries("observed", observed, len(mu))
    a = [entry for entry in range(len(mu)) if entry not in observed]
    if not a:
        raise ValueError("observed must leave at least one entry unobserved")
    x_b = _array("observed", list(observed.values()), (len(b),))
    # With the observed entries first, the factor's last block is the Schur complement's factor.
    # No matrices are subtracted, so the covariance stays positive definite.
    factor = cholesky(Sigma[np.ix_(b + a, b + a)])
    head, tail = slice(len(b)), slice(len(b), None)
    shift = factor[tail, head] @ solve_triangular(factor[head, head], x_b - mu[b], lower=True)
    return MultivariateGaussian(mu[a] + shift, factor[tail, tail] @ factor[tail, tail].T)


def evidence(
    prior: MultivariateGaussian, A: ArrayLike, b: ArrayLike, L: ArrayLike
) -> MultivariateGaussian:
    """p(y), where x follows `prior` and y given x is Gaussian with mean Ax + b and precision L.

    >>> evidence(MultivariateGaussian([1], [[4]]), A=[[2]], b=[3], L=[[0.25]])
    MultivariateGaussian(mu=array([5.]), Sigma=array([[20.]]))
    """
    mu, Sigma = _parameters("prior", prior)
    A, b, L = _likelihood(A, b, L, len(mu))
    spread = A @ cholesky(Sigma)
    return MultivariateGaussian(A @ mu + b, definite_inverse(L) + spread @ spread.T)


def posterior(
    prior: MultivariateGaussian, A: ArrayLike, b: ArrayLike, L: ArrayLike, y: ArrayLike
) -> MultivariateGaussian:
    """p(x | y) in the model of `evidence`.

    >>> posterior(MultivariateGaussian([0], [[1]]), A=[[1]], b=[0], L=[[3]], y=[8])
    MultivariateGaussian(mu=array([6.]), Sigma=array([[0.25]]))
    """
    mu, Sigma = _parameters("prior", prior)
    A, b, L = _likelihood(A, b, L, len(mu))
    residual = _array("y", y, b.shape) - (A @ mu + b)
    # In the units of the prior and of the noise, this is least squares. Solving it by QR never
    # forms Λ + AᵀLA, whose condition number is the square of the one met here.
    root, whitening = cholesky(Sigma), cholesky(L).T
    Q, R = np.linalg.qr(np.vstack([whitening @ A @ root, np.identity(len(mu))]))
    spread = solve_triangular(R, root.T, trans="T").T
    return MultivariateGaussian(
        mu + spread @ Q[: len(b)].T @ whitening @ residual, spread @ spread.T
    )


def _parameters(name: str, gaussian: MultivariateGaussian) -> tuple[Array, Array]:
    """Other families have a mean and a covariance too, but these formulas are false for them."""
    if not isinstance(gaussian, MultivariateGaussian):
        raise TypeError(f"{name} must be a MultivariateGaussian, not {gaussian!r}")
    return converted("mu", gaussian.mean()).ravel(), converted("Sigma", gaussian.cov())


def _entries(name: str, entries: Iterable[int], size: int) -> list[int]:
    if not isinstance(entries, Iterable):
        raise TypeError(f"{name} must be a list of entries, not {entries!r}")
    listed = list(entries)
    in_range = all(isinstance(entry, Integral) and 0 <= entry < size for entry in listed)
    if not in_range or len(set(listed)) < len(listed):
        raise ValueError(f"{name} must name different entries from 0 to {size - 1}, not {listed}")
    return [int(entry) for entry in listed]


def _likelihood(A: ArrayLike, b: ArrayLike, L: ArrayLike, size: int) -> tuple[Array, Array, Array]:
    rows = len(np.atleast_2d(converted("A", A)))
    arrays = _array("A", A, (rows, size)), _array("b", b, (rows,)), _array("L", L, (rows, rows))
    if not is_definite(arrays[2]):
        raise ValueError(f"L must be symmetric and positive definite, not {in_brief(arrays[2])}")
    return arrays


def _array(name: str, value: ArrayLike, shape: tuple[int, ...]) -> Array:
    array = converted(name, value)
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be real and finite, not {in_brief(array)}")
    return array
