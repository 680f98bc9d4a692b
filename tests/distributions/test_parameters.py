"""What a distribution accepts, and how it shows itself."""

import copy
from fractions import Fraction

import numpy as np
import pytest
import sympy
from members import EVERY, S, as_tuple, each, make
from numpy.testing import assert_allclose, assert_equal

from lecturekit import distributions as d

a, b, c = sympy.symbols("a b c", positive=True)
INDEFINITE = [[1, 2], [2, 1]]


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("Gaussian", (0, 0), "sigma2 must be greater than 0, not 0"),
        ("Gaussian", (0, -1), "sigma2 must be greater than 0, not -1"),
        ("Gaussian", (0, -a), "sigma2 must be greater than 0, not -a"),
        ("Gaussian", (sympy.I, 1), "mu must be real and finite"),
        ("Gaussian", ([0, 1], [1, 2, 3]), r"sigma2 has shape \(3,\)"),
        ("Bernoulli", (1.01,), "mu must be at most 1, not 1.01"),
        ("Binomial", (2.5, 0.5), "N must be a whole number"),
        ("Binomial", (sympy.Rational(5, 2), a), "N must be a whole number"),
        ("Binomial", (-1, 0.5), "N must be at least 0"),
        ("Poisson", ([1, 0],), r"lam must be greater than 0, not \[1, 0\]"),
        ("Beta", (1, 0), "b must be greater than 0"),
        ("Gamma", (0, 1), "a must be greater than 0"),
        ("InverseGamma", (1, -2), "b must be greater than 0"),
        ("StudentT", (0, 1, 0), "nu must be greater than 0"),
        ("Multinomial", (3, [0.5, 0.6]), "mu must add up to 1"),
        ("Multinomial", (3, [a, 2 - a]), "mu must add up to 1"),
        ("Multinomial", (3, [-0.5, 1.5]), "mu must have entries at least 0"),
        ("Multinomial", ([3, 4], [0.5, 0.5]), "N must be a single number"),
        ("Dirichlet", ([1, 0],), "alpha must have entries greater than 0"),
        ("Dirichlet", ([],), "alpha must be a vector"),
        ("Dirichlet", ([1, [2, 3]],), "alpha must be a real number or an array"),
        ("MultivariateGaussian", ([0, 0], S), r"Sigma must have shape \(2, 2\)"),
        ("MultivariateGaussian", ([0, 0], INDEFINITE), "Sigma must be symmetric and positive"),
        ("MultivariateGaussian", ([a, 0], INDEFINITE), "Sigma must be symmetric and positive"),
        ("MultivariateGaussian", ([0, 0], [[1, 0.5], [0, 1]]), "Sigma must be symmetric"),
        ("Wishart", (S, 2), "nu must be greater than 2, not 2"),
        ("Wishart", ([[1, 0, 0], [0, 1, 0]], 5), "W must have shape"),
        ("NormalWishart", ([0, 0, 0], 0, S, 5), "beta must be greater than 0"),
        ("MultivariateStudentT", ([0, 0], np.ones((2, 2)), 3), "Lambda must be symmetric"),
    ],
)
def test_a_bad_parameter_is_named(name, values, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        make(name, values)


@each(EVERY, 1)
def test_no_parameter_may_be_text_or_missing_or_infinite(name, values):
    for index, parameter in enumerate(make(name, values).parameters):
        shape = np.shape(values[index])
        for bad in ("2", None, 1j, np.full(shape, np.nan), np.full(shape, np.inf)):
            with pytest.raises(ValueError, match=f"^{parameter} must"):
                make(name, (*values[:index], bad, *values[index + 1 :]))


@each(EVERY, 1)
def test_parameters_go_by_name_and_come_back_as_attributes(name, values):
    kind = getattr(d, name)
    named = dict(reversed(list(zip(kind.family.parameters, values, strict=True))))
    distribution = copy.deepcopy(kind(**named))
    assert_equal({key: getattr(distribution, key) for key in named}, named)


def test_a_distribution_does_not_change_with_the_array_it_was_given():
    alpha = np.array([1.0, 3.0])
    distribution = d.Dirichlet(alpha)
    alpha[0] = -1
    assert_equal(distribution.mean(), [0.25, 0.75])


def test_a_point_of_the_wrong_size_is_not_broadcast():
    with pytest.raises(ValueError, match=r"shape \(3,\)"):
        d.MultivariateGaussian([0, 0, 0], S).pdf([1])


def symbols_for(value, name):
    """A symbol for each different entry, so that a symmetric matrix stays symmetric."""
    symbols = {entry: sympy.Symbol(f"{name}{i}") for i, entry in enumerate(np.unique(value))}
    return np.vectorize(symbols.get, otypes=[object])(value), {s: e for e, s in symbols.items()}


@each(EVERY, 1)
def test_symbolic_moments_agree_with_numeric_ones(name, values):
    pairs = [symbols_for(value, f"p{index}_") for index, value in enumerate(values)]
    numbers = {symbol: number for _, part in pairs for symbol, number in part.items()}
    symbolic, numeric = make(name, [pair[0] for pair in pairs]), make(name, values)
    for moment in ("mean", "var"):
        found, expected = (as_tuple(getattr(member, moment)()) for member in (symbolic, numeric))
        for expression, value in zip(found, expected, strict=True):
            assert expression.free_symbols
            assert_allclose(np.array(expression.xreplace(numbers), float).squeeze(), value)


def test_symbolic_moments_are_plain_expressions():
    assert d.Gamma(a, b).var() == a / b**2
    assert d.Gaussian(a, b).var() == b
    assert d.Beta(sympy.Integer(2), 3).mean() == sympy.Rational(2, 5)
    assert d.Dirichlet(sympy.Matrix([a, b])).mean() == sympy.Matrix([a, b]) / (a + b)
    W = sympy.MatrixSymbol("W", 2, 2)
    assert d.Wishart(W, a).mean() == a * W.as_explicit()


def test_a_symbolic_moment_keeps_its_range():
    mean = d.InverseGamma(a, b).mean()
    assert (mean.subs(a, 3), mean.subs(a, 0.5)) == (b / 2, sympy.oo)
    assert d.InverseGamma(c + 1, b).mean() == b / c
    assert d.StudentT(a, b, 1).mean() is sympy.nan


def test_a_density_needs_numbers_of_any_kind():
    assert d.Bernoulli(sympy.Rational(1, 4)).pmf(1) == d.Bernoulli(Fraction(1, 4)).pmf(1) == 0.25
    with pytest.raises(TypeError, match="symbolic"):
        d.Gamma(a, b).pdf(1)


@pytest.mark.parametrize(
    ("name", "values", "shown"),
    [
        ("Gamma", (a, b / 2), r"\mathrm{Gam}\left(\lambda \mid a, \frac{b}{2}\right)"),
        ("Gaussian", (2, 2.5e-7), r"\mathcal{N}\left(x \mid 2, 2.5 \times 10^{-7}\right)"),
        ("Wishart", (np.identity(2), 3), r"\begin{bmatrix} 1 & 0 \\ 0 & 1 \end{bmatrix}, 3"),
        ("Wishart", (np.identity(50), 60), r"\mid \mathbf{W}, 60"),
    ],
)
def test_a_notebook_shows_mathematics(name, values, shown):
    assert shown in make(name, values)._repr_latex_()
