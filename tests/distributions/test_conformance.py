"""Every family against SciPy, which shares no formula with it."""

import numpy as np
import pytest
from members import (
    EVERY,
    MULTIVARIATE,
    UNIVARIATE,
    as_tuple,
    assert_mean_is,
    each,
    log_density,
    make,
    twin,
)
from numpy.testing import assert_allclose, assert_array_equal

from lecturekit.distributions import Discrete
from lecturekit.distributions.catalogue import FAMILIES

WITH_A_TWIN = {name: members for name, members in EVERY.items() if name != "NormalWishart"}


def scipy_log_density(distribution, *point):
    if len(point) == 2:
        return np.log(twin(distribution, mu=point[0], Lambda=point[1]))
    return log_density(twin(distribution), *point)


def test_the_suite_holds_every_family():
    assert list(EVERY) == list(FAMILIES)


@each(EVERY)
def test_log_density_of_a_batch_is_scipys_point_by_point(name, values):
    distribution = make(name, values)
    batch = as_tuple(distribution.rvs(12, random_state=1))
    expected = [scipy_log_density(distribution, *point) for point in zip(*batch, strict=True)]
    assert_allclose(log_density(distribution, *batch), expected, rtol=1e-10, atol=1e-10)


@each(EVERY, 1)
def test_density_is_the_exponential_and_keeps_the_shape_of_a_batch(name, values):
    distribution = make(name, values)
    density = distribution.pmf if isinstance(distribution, Discrete) else distribution.pdf
    batch = as_tuple(distribution.rvs((2, 1, 3), random_state=1))
    assert density(*batch).shape == (2, 1, 3)
    assert_allclose(np.log(density(*batch)), log_density(distribution, *batch))
    assert density(*(draws[:0] for draws in batch)).shape == (0, 1, 3)
    assert type(density(*as_tuple(distribution.rvs(random_state=1)))) is float


@each(UNIVARIATE)
def test_edges_and_points_outside_the_support(name, values):
    distribution = make(name, values)
    points = [-3, -1e-9, 0, 1e-9, 0.5, 1 - 1e-9, 1, 1 + 1e-9, 2, 10, 11, 2000, 2001, np.nan]
    expected = scipy_log_density(distribution, points)
    assert_allclose(log_density(distribution, points), expected, rtol=1e-10, atol=1e-12)
    assert_array_equal(log_density(distribution, [-np.inf, np.inf]), -np.inf)


@pytest.mark.parametrize(
    ("name", "point"),
    [
        ("Multinomial", ([3, 3, 3],)),
        ("Multinomial", ([-1, 5, 6],)),
        ("Multinomial", ([2.5, 2.5, 5],)),
        ("Dirichlet", ([0.2, 0.3, 0.6],)),
        ("Dirichlet", ([-0.2, 0.6, 0.6],)),
        ("Dirichlet", ([0, 0.4, 0.6],)),
        ("MultivariateGaussian", ([0, np.inf, 0],)),
        ("MultivariateStudentT", ([0, np.inf, 0],)),
        ("Wishart", (np.diag([1, -1, -1]),)),
        ("Wishart", (np.zeros((3, 3)),)),
        ("Wishart", ([[1, 0.5, 0], [0, 1, 0], [0, 0, 1]],)),
        ("NormalWishart", ([0, 0, 0], np.diag([1, -1, -1]))),
    ],
)
def test_a_point_outside_the_support_does_not_spoil_its_batch(name, point):
    distribution = make(name, EVERY[name][0])
    inside = as_tuple(distribution.rvs(random_state=1))
    found = log_density(distribution, *zip(point, inside, strict=True))
    assert_allclose(found, [-np.inf, scipy_log_density(distribution, *inside)])


def test_zero_to_the_zero_is_one_on_a_face_of_the_simplex():
    multinomial = make("Multinomial", (6, [0.25, 0, 0.75]))
    counts = [[2, 0, 4], [2, 1, 3]]
    assert_allclose(multinomial.pmf(counts), twin(multinomial).pmf(counts))
    dirichlet = make("Dirichlet", ([1, 2, 3],))
    assert_allclose(dirichlet.pdf([0, 0.4, 0.6]), twin(dirichlet).pdf([0, 0.4, 0.6]))


@each(UNIVARIATE)
def test_derived_moments_are_scipys(name, values):
    distribution = make(name, values)
    mean, variance = twin(distribution).stats()
    if name == "StudentT" and distribution.nu <= 1:
        mean = np.nan  # SciPy says inf, though the two tails diverge with opposite signs
    found = distribution.mean(), distribution.var(), distribution.std()
    assert_allclose(found, [mean, variance, variance**0.5], rtol=1e-12)


@each({name: members for name, members in MULTIVARIATE.items() if name in WITH_A_TWIN})
def test_stated_moments_are_scipys_where_it_has_them(name, values):
    distribution = make(name, values)
    theirs = twin(distribution)
    if name == "MultivariateStudentT":
        nu = distribution.nu
        expected = {
            "mean": theirs.loc * (1 if nu > 1 else np.nan),
            "cov": theirs.shape * (nu / (nu - 2) if nu > 2 else np.nan),
        }
    else:
        expected = {m: getattr(theirs, m) for m in ("mean", "var", "cov") if hasattr(theirs, m)}
    assert len(expected) >= 2
    for moment, value in expected.items():
        found = getattr(distribution, moment)()
        assert_allclose(found, value() if callable(value) else value, rtol=1e-12, atol=1e-15)


@each(EVERY, 1)
def test_draws_have_the_moments(name, values):
    distribution = make(name, values)
    batches = as_tuple(distribution.rvs(20_000, random_state=2))
    moments = zip(as_tuple(distribution.mean()), as_tuple(distribution.var()), strict=True)
    for draws, (mean, variance) in zip(batches, moments, strict=True):
        assert np.shape(mean) == np.shape(variance) == draws.shape[1:]
        assert_mean_is(draws, mean)
        assert_mean_is((draws - mean) ** 2, variance)
        if draws.ndim == 2:
            centred = (draws - mean)[:, :, None]
            assert_mean_is(centred * centred.mT, distribution.cov())


@pytest.mark.filterwarnings("error")
def test_whatever_is_accepted_can_be_drawn_from():
    assert make("Multinomial", (3, [0.1, 0.2, 0.7 + 5e-10])).rvs(random_state=0).sum() == 3
    mu, _ = make("NormalWishart", ([0, 0], 1, np.identity(2), 1.01)).rvs(200, random_state=0)
    assert np.isfinite(mu).all()


def test_a_normal_wishart_mean_is_drawn_given_its_precision():
    distribution = make("NormalWishart", EVERY["NormalWishart"][0])
    mu, Lambda = distribution.rvs(20_000, random_state=3)
    offsets = mu - distribution.mu0
    chi_squared = distribution.beta * np.einsum("ni,nij,nj->n", offsets, Lambda, offsets)
    assert_mean_is(chi_squared, 3)


@pytest.mark.parametrize(
    ("nu", "has_mean", "has_cov"), [(2, 0, 0), (2.5, 1, 0), (3, 1, 0), (3.5, 1, 1)]
)
def test_normal_wishart_moments_exist_as_those_of_its_marginal_t(nu, has_mean, has_cov):
    distribution = make("NormalWishart", ([1, 2], 2, np.identity(2), nu))
    assert_array_equal(np.isfinite(distribution.mean()[0]), [has_mean] * 2)
    assert_array_equal(np.isfinite(distribution.cov()), np.full((2, 2), has_cov))


@each({name: members for name, members in EVERY.items() if FAMILIES[name].mode})
def test_no_point_near_the_mode_or_far_from_it_is_higher(name, values):
    distribution = make(name, values)
    mode = as_tuple(distribution.mode())
    if np.isnan(mode[0]).any():
        assert values != EVERY[name][0]
        return
    draws = as_tuple(distribution.rvs(500, random_state=4))
    for step in (1, 0.1, 1e-3):
        others = [m + step * (d - m) for m, d in zip(mode, draws, strict=True)]
        assert log_density(distribution, *others).max() <= log_density(distribution, *mode) + 1e-12


@each(UNIVARIATE, 1)
def test_the_cdf_accumulates_the_density(name, values):
    distribution = make(name, values)
    low, high = distribution.ppf([0.1, 0.8])
    if isinstance(distribution, Discrete):
        mass = distribution.pmf(np.arange(low + 1, high + 1)).sum()
    else:
        grid = np.linspace(low, high, 4001)
        mass = np.trapezoid(distribution.pdf(grid), grid)
    assert mass == pytest.approx(distribution.cdf(high) - distribution.cdf(low), rel=1e-6)


@each(UNIVARIATE)
def test_arrays_of_parameters_give_what_each_member_gives(name, values):
    members = [make(name, EVERY[name][0]), make(name, values)]
    together = make(name, np.transpose([EVERY[name][0], values]))
    for ask in (lambda d: log_density(d, 1), lambda d: d.mean(), lambda d: d.var()):
        assert_allclose(ask(together), [ask(member) for member in members], strict=True)
