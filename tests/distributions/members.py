"""The members of each family that the conformance suite examines."""

import numpy as np
import pytest
import scipy

from lecturekit.distributions import Discrete
from lecturekit.distributions.catalogue import CLASSES

S = [[2.0, 0.6, -0.3], [0.6, 1.0, 0.2], [-0.3, 0.2, 0.5]]
# The first of a family is typical: no parameter is 0 or 1, and it has fourth moments.
UNIVARIATE = {
    "Gaussian": [(-1.5, 2.5), (1e6, 1e-6)],
    "Bernoulli": [(0.3,), (0,), (1,), (0.8,), (1e-300,)],
    "Binomial": [(12, 0.35), (10, 0), (10, 1), (0, 0.5), (0, 0), (2000, 0.999)],
    "Poisson": [(3.5,), (1e-9,), (800,)],
    "Beta": [(2.5, 4), (1, 1), (0.5, 0.5), (1, 3), (3, 0.7), (400, 900)],
    "Gamma": [(3.5, 2.5), (1, 2), (0.4, 3), (500, 1e-3)],
    "InverseGamma": [(9.5, 2.5), (2, 3), (1.5, 3), (1, 2), (0.5, 2)],
    "StudentT": [(-1.5, 2.5, 9), (1, 3, 2), (1, 3, 1.5), (1, 3, 1), (1, 3, 0.5), (0, 1, 1e4)],
}
MULTIVARIATE = {
    "Multinomial": [(10, [0.2, 0.3, 0.5]), (6, [0.25, 0, 0.75]), (0, [0.5, 0.5]), (4, [0, 1])],
    "Dirichlet": [([2, 3.5, 1.5],), ([1, 1],), ([0.7, 0.9, 20, 3],)],
    "MultivariateGaussian": [([1, -2, 0.5], S), ([3], [[4]])],
    "Wishart": [(S, 6.5), (S, 2.9), ([[2]], 3)],
    "NormalWishart": [([1, -2, 0.5], 2.5, S, 12.5), ([3], 0.5, [[2]], 1.5)],
    "MultivariateStudentT": [([1, -2, 0.5], S, 9), ([1, -2, 0.5], S, 0.8), ([3], [[4]], 2.5)],
}
EVERY = UNIVARIATE | MULTIVARIATE


def each(table, count=None):
    members = [(name, values) for name, listed in table.items() for values in listed[:count]]
    ids = [f"{name}{values}".replace(str(S), "S").replace(" ", "") for name, values in members]
    return pytest.mark.parametrize(("name", "values"), members, ids=ids)


def make(name, values):
    return CLASSES[name](*values)


def twin(distribution, **variables):
    return distribution.family.scipy(scipy, **distribution.parameters, **variables)


def log_density(of, *point):
    counts = isinstance(of, Discrete) or hasattr(of, "logpmf")
    return of.logpmf(*point) if counts else of.logpdf(*point)


def as_tuple(value):
    return value if isinstance(value, tuple) else (value,)


def assert_mean_is(samples, expected):
    """Six standard errors, entry by entry: a right result fails twice in a billion seeds."""
    errors = np.std(samples, axis=0) / np.sqrt(len(samples))
    assert np.all(np.abs(np.mean(samples, axis=0) - expected) <= 6 * errors)
