"""Gaussian inference, held against ratios of densities and against simulation."""

import numpy as np
import pytest
from members import S, assert_mean_is
from numpy.testing import assert_allclose
from scipy import integrate, stats

from lecturekit.distributions import MultivariateGaussian, MultivariateStudentT
from lecturekit.distributions.gaussians import conditional, evidence, marginal, posterior

JOINT = MultivariateGaussian([1, -2, 0.5], S)
A, B, L = np.array([[1, 2, -1], [0.5, 0, 3]]), np.array([4, -1]), np.array([[2, -0.7], [-0.7, 1]])
NOISE = stats.multivariate_normal(B, np.linalg.inv(L))


def assert_follows(draws, gaussian):
    centred = (draws - gaussian.mean())[:, :, None]
    assert_mean_is(draws, gaussian.mean())
    assert_mean_is(centred * centred.mT, gaussian.cov())


def test_a_marginal_is_the_integral_of_the_joint():
    grid = np.linspace(-14, 10, 2001)
    along = JOINT.pdf(np.column_stack([np.full_like(grid, 0.3), grid, np.full_like(grid, 1.1)]))
    assert marginal(JOINT, [2, 0]).pdf([1.1, 0.3]) == pytest.approx(
        integrate.trapezoid(along, grid)
    )


@pytest.mark.parametrize("seen", [[1], [2, 0], [0, 1]])
def test_a_conditional_is_the_joint_over_the_marginal(seen):
    for x in JOINT.rvs(5, random_state=0):
        given = conditional(JOINT, dict(zip(seen, x[seen], strict=True)))
        ratio = JOINT.logpdf(x) - marginal(JOINT, seen).logpdf(x[seen])
        assert given.logpdf(np.delete(x, seen)) == pytest.approx(ratio, rel=1e-12)


def test_observing_nothing_changes_nothing():
    assert_allclose(conditional(JOINT, {}).cov(), S)


def test_draws_near_the_observed_value_follow_the_conditional():
    draws = JOINT.rvs(1_000_000, random_state=1)
    near = draws[np.abs(draws[:, 1] + 1) < 0.02]
    assert_follows(near[:, [0, 2]], conditional(JOINT, {1: -1}))


def test_posterior_times_evidence_is_prior_times_likelihood():
    rng = np.random.default_rng(2)
    for x, y in zip(rng.normal(size=(12, 3)), rng.normal(size=(12, 2)), strict=True):
        bayes = posterior(JOINT, A, B, L, y).logpdf(x) + evidence(JOINT, A, B, L).logpdf(y)
        assert bayes == pytest.approx(JOINT.logpdf(x) + NOISE.logpdf(y - A @ x), rel=1e-12)


def test_simulated_observations_follow_the_evidence_and_their_causes_the_posterior():
    x = JOINT.rvs(1_000_000, random_state=3)
    y = x @ A.T + NOISE.rvs(len(x), random_state=4)
    assert_follows(y[:50_000], evidence(JOINT, A, B, L))
    near = np.linalg.norm(y - [2, 0], axis=1) < 0.2
    assert_follows(x[near], posterior(JOINT, A, B, L, [2, 0]))


def test_a_precise_observation_under_a_vague_prior_keeps_its_digits():
    vague = MultivariateGaussian([0, 0], 1e12 * np.identity(2))
    after = posterior(vague, np.identity(2), [0, 0], 1e12 * np.identity(2), [1, 2])
    assert_allclose(after.mean(), [1, 2], rtol=1e-12)
    assert_allclose(after.var(), 1e-12, rtol=1e-12)


@pytest.mark.parametrize(
    ("name", "misuse"),
    [
        ("kept", lambda: marginal(JOINT, [0, 0])),
        ("kept", lambda: marginal(JOINT, [3])),
        ("kept", lambda: marginal(JOINT, [])),
        ("observed", lambda: conditional(JOINT, {-1: 0})),
        ("observed", lambda: conditional(JOINT, {0: np.nan})),
        ("observed", lambda: conditional(JOINT, {0: 0, 1: 0, 2: 0})),
        ("A", lambda: evidence(JOINT, A.T, B, L)),
        ("b", lambda: evidence(JOINT, A, [1], L)),
        ("L", lambda: evidence(JOINT, A, B, -L)),
        ("y", lambda: posterior(JOINT, A, B, L, [1])),
    ],
)
def test_a_bad_argument_is_named(name, misuse):
    with pytest.raises(ValueError, match=f"^{name} must"):
        misuse()


HEAVY = MultivariateStudentT([0, 0, 0], np.identity(3), 5)


@pytest.mark.parametrize(
    ("name", "misuse"),
    [
        ("joint", lambda: marginal(HEAVY, [0])),
        ("joint", lambda: conditional(HEAVY, {0: 3})),
        ("prior", lambda: evidence(HEAVY, A, B, L)),
        ("prior", lambda: posterior(HEAVY, A, B, L, B)),
        ("kept", lambda: marginal(JOINT, 0)),
        ("observed", lambda: conditional(JOINT, [0])),
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused(name, misuse):
    with pytest.raises(TypeError, match=f"^{name} must"):
        misuse()
