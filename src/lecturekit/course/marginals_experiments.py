"""Marginals: the numbers, the picture and the simulation."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import Comparisons, figure, fit, mean, simulation, value
from lecturekit.distributions import Gaussian, MultivariateGaussian
from lecturekit.distributions.gaussians import marginal

from ._pressures import SPREAD, ellipse
from .marginals import PRECISION
from .marginals_exercises import CHAIN

value("marginal-diastolic-variance", SPREAD[1, 1])
value("marginal-chain-variance", CHAIN.at())
value("marginal-crossed-out", 1 / np.linalg.inv(SPREAD)[1, 1], digits=3)


@figure(
    "marginal-shadow",
    alt="Three ellipses side by side: a circle, a tilted ellipse and a thin tilted one. All "
    "three reach equally high and equally low, and touch the same two horizontal lines. A thick "
    "vertical chord through the centre of each gets shorter from left to right.",
    caption=r"Three Gaussians with the same variances and different correlations $\rho$. The "
    "shadow on the vertical axis, between the dashed lines, is the marginal's spread and never "
    "changes. The slice through the centre, drawn thick, is the conditional's spread and "
    "shrinks.",
    size=(5.6, 2.5),
)
def shadow(canvas: Figure) -> None:
    panels = canvas.subplots(1, 3, sharey=True)
    for axes, rho in zip(panels, (0, 0.7, 0.95), strict=True):
        covariance = np.array([[1, rho], [rho, 1]])
        axes.plot(*ellipse([0, 0], covariance), color="C4", linewidth=1.1)
        chord = np.linalg.inv(covariance)[1, 1] ** -0.5
        axes.plot(
            [0, 0], [-chord, chord], color="C0", linestyle="-", linewidth=3, solid_capstyle="butt"
        )
        for side in (-1, 1):
            axes.axhline(side * covariance[1, 1] ** 0.5, color="C1", linestyle="--", linewidth=1.2)
        axes.set(title=rf"$\rho = {rho}$", xlabel="$x_b$", aspect="equal")
        axes.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), xticks=(-1, 0, 1), yticks=(-1, 0, 1))
    panels[0].set(ylabel="$x_a$")


@simulation("marginal-forgetting", "Five variables given by their precision, with three forgotten")
def forgetting(rng: Generator) -> list[Comparisons]:
    centre = np.array([1.0, -2.0, 0.0, 3.0, 1.0])
    precision = np.array(
        [[4, 0, 1, 2, 0], [0, 3, 0, 1, -1], [1, 0, 2, 0, 1], [2, 1, 0, 3, 0], [0, -1, 1, 0, 2]]
    )
    joint, a, b = MultivariateGaussian(centre, np.linalg.inv(precision)), slice(2), slice(2, None)
    spread = np.linalg.inv(
        PRECISION.at(
            Lambdaaa=precision[a, a],
            Lambdaab=precision[a, b],
            Lambdaba=precision[b, a],
            Lambdabb=precision[b, b],
        )
    )
    computed = marginal(joint, [0, 1])
    np.testing.assert_allclose(computed.cov(), spread)
    kept = joint.rvs(200_000, random_state=rng)[:, a]
    away = kept - centre[a]
    return [
        mean("Mean", kept, exact=computed.mean()),
        mean("Covariance", away[:, :, None] * away[:, None, :], exact=spread),
        fit(
            "The sum of the two", kept.sum(axis=1), cdf=Gaussian(centre[a].sum(), spread.sum()).cdf
        ),
    ]
