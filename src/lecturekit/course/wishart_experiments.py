"""The story, the figure and the simulation of the Wishart distribution."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import INK, Comparisons, figure, fit, mean, simulation, value
from lecturekit.distributions import Gamma, Wishart

from .wishart import INVERSE, MEAN, VARIANCE

# The EEG of the story: the covariance of two electrodes, and the number of samples.
SCALE = value("wishart-scale", np.array([[4, 3], [3, 9]]))
SAMPLES = value("wishart-samples", 20)

value("wishart-true-covariance", SCALE[0, 1])
value("wishart-covariance-error", Wishart(SCALE, SAMPLES).std()[0, 1] / SAMPLES, digits=2)


def outline(covariance: np.ndarray) -> np.ndarray:
    """The two coordinates of the ellipse that lies one standard deviation from the origin."""
    angle = np.linspace(0, 2 * np.pi, 90)
    return np.asarray(np.linalg.cholesky(covariance) @ [np.cos(angle), np.sin(angle)])


@figure(
    "wishart-ellipses",
    alt="Three panels, each with a dozen thin ellipses around one bold dashed ellipse. With three "
    "degrees of freedom they differ wildly in size and direction, and some are very narrow. With "
    "twenty they roughly follow the bold one, and with two hundred they hug it.",
    caption=r"Each thin ellipse is one draw of $\boldsymbol{\Lambda} / \nu$, shown as a "
    r"covariance by its contour at one standard deviation. The dashed ellipse is $\mathbf{W}$. "
    r"Size, shape and direction are all uncertain, and all settle as $\nu$ grows.",
    size=(5.6, 2.9),
)
def ellipses(canvas: Figure) -> None:
    rng = np.random.default_rng(1)
    for axes, nu in zip(canvas.subplots(1, 3, sharey=True), (3, SAMPLES, 200), strict=True):
        for draw in Wishart(SCALE, nu).rvs(12, rng):
            axes.plot(*outline(draw / nu), color="C0", linestyle="-", linewidth=0.8, alpha=0.7)
        axes.plot(*outline(SCALE), color=INK, linestyle="--", linewidth=1.6)
        axes.set(
            aspect="equal",
            xlim=(-4, 4),
            ylim=(-5.5, 5.5),
            xticks=(-3, 0, 3),
            title=rf"$\nu = {nu}$",
        )
    canvas.axes[0].set_ylabel("second electrode (µV)")
    canvas.axes[1].set_xlabel("first electrode (µV)")


@simulation("wishart-recordings", "Scatter matrices of simulated recordings")
def recordings(rng: Generator) -> list[Comparisons]:
    samples = rng.multivariate_normal([0, 0], SCALE, size=(100_000, SAMPLES))
    scatter = samples.transpose(0, 2, 1) @ samples
    inverse, centre = np.linalg.inv(scatter), MEAN.at(V=np.linalg.inv(SCALE), nu=SAMPLES)
    lengths, axes = np.linalg.eigh(SCALE)
    root = (axes * np.sqrt(lengths)) @ axes.T
    schur = 1 / (root @ inverse @ root)[:, -1, -1]
    squares = (scatter - centre) ** 2
    return [
        mean("Mean", scatter, exact=centre),
        mean(
            r"Variance of $\Lambda_{11}$",
            squares[:, 0, 0],
            exact=VARIANCE.at(W=SCALE, nu=SAMPLES, i=1, j=1),
        ),
        mean(
            r"Variance of $\Lambda_{12}$",
            squares[:, 0, 1],
            exact=VARIANCE.at(W=SCALE, nu=SAMPLES, i=1, j=2),
        ),
        mean("First row of the inverse", inverse[:, 0], exact=INVERSE.at(L=root, nu=SAMPLES)[0]),
        fit(
            "$s$ against its gamma distribution",
            schur,
            cdf=Gamma((SAMPLES - len(SCALE) + 1) / 2, 1 / 2).cdf,
        ),
    ]
