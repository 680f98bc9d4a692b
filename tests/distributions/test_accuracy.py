"""Log densities where doubles, used naively, fail. mpmath and long floats are the witnesses."""

import flint
import mpmath
import numpy as np
import pytest
from members import as_tuple, log_density, make
from mpmath import log, loggamma, mpf, pi
from scipy.special import gammaln, multigammaln


def student(mu, lam, nu, x):
    kernel = -(nu + 1) / 2 * log(1 + lam * (x - mu) ** 2 / nu)
    return loggamma((nu + 1) / 2) - loggamma(nu / 2) + log(lam / (pi * nu)) / 2 + kernel


def binomial(N, mu, m):
    return log(mpmath.binomial(N, m) * mu**m * (1 - mu) ** (N - m))


def beta(a, b, x):
    return log(x ** (a - 1) * (1 - x) ** (b - 1) / mpmath.beta(a, b))


HARD = [
    (
        "Gamma",
        (1e15, 1e15),
        1 + 1e-8,
        lambda a, b, x: log(b**a * x ** (a - 1)) - b * x - loggamma(a),
    ),
    (
        "InverseGamma",
        (1e12, 3e12),
        3,
        lambda a, b, x: log(b**a / x ** (a + 1)) - b / x - loggamma(a),
    ),
    ("Beta", (2e14, 6e14), 0.25, beta),
    ("Beta", (1e-300, 2), 1e-300, beta),
    ("Poisson", (1e15,), 1e15 + 1e7, lambda lam, k: k * log(lam) - lam - loggamma(k + 1)),
    ("Binomial", (1e15, 0.3), 3e14, binomial),
    ("Binomial", (1e15, 1e-15), 2, binomial),
    ("StudentT", (0, 2, 1e18), 1.5, student),
    ("StudentT", (0, 2, 1e306), 1.5, student),
    ("StudentT", (0, 2, 3), 1e200, student),
    (
        "Gaussian",
        (0, 1e300),
        1e200,
        lambda mu, v, x: -log(2 * pi * v) / 2 - (x - mu) ** 2 / (2 * v),
    ),
]


@pytest.mark.parametrize(("name", "values", "point", "witness"), HARD)
def test_huge_and_tiny_arguments(name, values, point, witness):
    with mpmath.workdps(400):
        expected = float(witness(*map(mpf, values), mpf(point)))
    assert log_density(make(name, values), point) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("name", "values", "point", "special_case"),
    [
        ("Multinomial", (1e15, [0.25, 0.75]), [2.5e14, 7.5e14], ("Binomial", (1e15, 0.25), 2.5e14)),
        ("Dirichlet", ([2e14, 6e14],), [0.25, 0.75], ("Beta", (2e14, 6e14), 0.25)),
        ("MultivariateStudentT", ([0], [[2]], 1e18), [1.5], ("StudentT", (0, 2, 1e18), 1.5)),
        ("Wishart", ([[0.5]], 2e14), [[1e14]], ("Gamma", (1e14, 1), 1e14)),
    ],
)
def test_huge_parameters_of_a_multivariate_family(name, values, point, special_case):
    expected = log_density(make(*special_case[:2]), special_case[2])
    assert log_density(make(name, values), [point] * 2) == pytest.approx([expected] * 2, rel=1e-12)


def test_a_wishart_with_huge_degrees_of_freedom_is_nearly_gaussian():
    nu, W = 2.0**50, np.array([[2, 0.5], [0.5, 1]])
    pairs = [(0, 0), (0, 1), (1, 1)]
    covariance = [[W[i, k] * W[j, m] + W[i, m] * W[j, k] for k, m in pairs] for i, j in pairs]
    peak = -np.linalg.slogdet(2 * np.pi * nu * np.array(covariance))[1] / 2
    assert make("Wishart", (W, nu)).logpdf(nu * W) == pytest.approx(peak, rel=1e-12)


D = 100


@pytest.fixture(scope="module")
def ill():
    """A matrix of condition number 1e8, whose determinant is far below the smallest double."""
    rotation = np.linalg.qr(np.random.default_rng(0).standard_normal((D, D)))[0]
    matrix = rotation * np.logspace(-10, -2, D) @ rotation.T
    return (matrix + matrix.T) / 2


def exactly(array):
    return flint.arb_mat(np.reshape(array, (D, -1)).tolist())


def gaussian(offset, precision):
    distance = (offset.transpose() * precision * offset)[0, 0]
    return (precision.det().log() - D * (2 * flint.arb.pi()).log() - distance) / 2


def wishart(Lambda, W, nu):
    kernel = (nu - D - 1) * Lambda.det().log() - W.solve(Lambda).trace() - nu * W.det().log()
    return kernel / 2 - nu * D / 2 * np.log(2) - multigammaln(nu / 2, D)


def student_vector(offset, Lambda, nu):
    distance = (offset.transpose() * Lambda * offset)[0, 0]
    constant = gammaln((D + nu) / 2) - gammaln(nu / 2) - D / 2 * np.log(np.pi * nu)
    return constant + Lambda.det().log() / 2 - (D + nu) / 2 * (1 + distance / nu).log()


ZEROS = np.zeros(D)
ILL = {
    "MultivariateGaussian": (lambda M: (ZEROS, M), lambda M, x: gaussian(x, M.inv())),
    "MultivariateStudentT": (lambda M: (ZEROS, M, 5), lambda M, x: student_vector(x, M, 5)),
    "Wishart": (lambda M: (M, 150), lambda M, Lambda: wishart(Lambda, M, 150)),
    "NormalWishart": (
        lambda M: (ZEROS, 2, M, 150),
        lambda M, mu, Lambda: gaussian(mu, 2 * Lambda) + wishart(Lambda, M, 150),
    ),
}


@pytest.mark.parametrize("name", ILL)
def test_a_hundred_dimensions_at_condition_number_1e8(name, ill):
    parameters, witness = ILL[name]
    distribution = make(name, parameters(ill))
    point = as_tuple(distribution.rvs(random_state=0))
    with flint.ctx.workprec(256):
        expected = float(witness(exactly(ill), *map(exactly, point)))
    assert distribution.logpdf(*point) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("name", ["Multinomial", "Dirichlet"])
def test_a_hundred_categories_of_very_different_weight(name):
    weights = np.logspace(0, 8, D)
    distribution = make(
        name, (5000, weights / weights.sum()) if name == "Multinomial" else (weights,)
    )
    point = distribution.rvs(random_state=0)
    with mpmath.workdps(60):
        if name == "Multinomial":
            pairs = zip(point.tolist(), distribution.mu, strict=True)
            expected = loggamma(5001) + sum(m * log(mu) - loggamma(m + 1) for m, mu in pairs)
        else:
            pairs = zip(map(mpf, weights), point, strict=True)
            expected = loggamma(mpmath.fsum(weights)) + sum(
                (a - 1) * log(x) - loggamma(a) for a, x in pairs
            )
    assert log_density(distribution, point) == pytest.approx(float(expected), rel=1e-9)
