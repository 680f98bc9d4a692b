"""Bayesian linear regression, as a case of Bayes' theorem for Gaussians."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import (
    INK,
    Comparisons,
    derivation,
    figure,
    fit,
    mean,
    simulation,
    step,
    value,
)
from lecturekit.distributions import Gaussian, MultivariateGaussian

from .bayes import COVARIANCE, MEAN

DESIGN = r"""
\alpha, \beta > 0
\mathbf{X} \in \mathbb{R}^{N \times M}
\mathbf{S} := (\alpha \mathbf{I} + \beta \mathbf{X}^\top \mathbf{X})^{-1}
"""
MODEL = (
    DESIGN
    + r"""\mathbf{w} \in \mathbb{R}^M
\mathbf{y} \in \mathbb{R}^N
\mathbf{w} \sim \mathcal{N}(\mathbf{0}, \alpha^{-1} \mathbf{I}_M)
\mathbf{y} \mid \mathbf{w} \sim \mathcal{N}(\mathbf{X} \mathbf{w}, \beta^{-1} \mathbf{I}_N)
"""
)
CENTRE = r"\mathbf{m} := \beta \mathbf{S} \mathbf{X}^\top \mathbf{y}"
BELIEF = r"""
\beta > 0
\mathbf{m}, \mathbf{x} \in \mathbb{R}^M
\mathbf{S} \in \mathbb{S}_{++}^M
"""
FORECAST = (
    BELIEF
    + r"""\mathbf{w} \sim \mathcal{N}(\mathbf{m}, \mathbf{S})
y \mid \mathbf{w} \sim \mathcal{N}(\mathbf{x}^\top \mathbf{w}, \beta^{-1})
"""
)

# The calibration of the story: the standards' concentrations, and what the sensor read.
STANDARDS = np.array([1.0, 1.5, 2.0, 3.0])
READINGS = np.array([1.9, 2.0, 2.9, 3.5])
NOISE, PRIOR_SPREAD = value("regression-noise", 0.3), value("regression-prior-spread", 2)
ALPHA, BETA = PRIOR_SPREAD**-2, NOISE**-2
ROWS = np.column_stack([np.ones_like(STANDARDS), STANDARDS])
FAR = value("regression-far", 6)
value("regression-standards", len(STANDARDS))

derivation(
    "regression-covariance",
    "Posterior covariance of the weights",
    given=MODEL,
    sheet=False,
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{w} \mid \mathbf{y}] = (\alpha \mathbf{I}"
            r" + \mathbf{X}^\top (\beta \mathbf{I}) \mathbf{X})^{-1}",
            r"The prior's precision is $\alpha \mathbf{I}$, and the noise's is $\beta \mathbf{I}$.",
            uses="bayes-posterior-covariance",
        ),
        step(
            r"= (\alpha \mathbf{I} + \beta \mathbf{X}^\top \mathbf{X})^{-1}",
            r"This is $\mathbf{S}$.",
        ),
    ],
)

derivation(
    "regression-mean",
    "Posterior mean of the weights",
    given=MODEL,
    steps=[
        step(
            r"\mathbb{E}[\mathbf{w} \mid \mathbf{y}] = \beta \mathbf{S} \mathbf{X}^\top \mathbf{y}",
            r"Both the prior mean and $\mathbf{b}$ are zero.",
            uses=["bayes-posterior-mean", "regression-covariance"],
        ),
        step(
            r"= \left( \mathbf{X}^\top \mathbf{X} + \frac{\alpha}{\beta} \mathbf{I} \right)^{-1}"
            r" \mathbf{X}^\top \mathbf{y}",
            r"Move $\beta$ inside the inverse.",
        ),
    ],
)

derivation(
    "regression-posterior",
    "The posterior of the weights",
    given=MODEL + CENTRE,
    steps=[
        step(
            r"p(\mathbf{w} \mid \mathbf{y}) = \mathcal{N}(\mathbf{w} \mid \mathbf{m}, \mathbf{S})",
            "It is Gaussian, and we have both its moments.",
            uses=["bayes-posterior", "regression-mean"],
        ),
    ],
)

derivation(
    "regression-penalty",
    "The posterior mean is a penalised least-squares fit",
    given=DESIGN
    + r"""\mathbf{w} \in \mathbb{R}^M
\mathbf{y} \in \mathbb{R}^N
"""
    + CENTRE,
    sheet=False,
    steps=[
        step(
            r"\beta \|\mathbf{y} - \mathbf{X} \mathbf{w}\|^2 + \alpha \|\mathbf{w}\|^2"
            r" = \mathbf{w}^\top \mathbf{S}^{-1} \mathbf{w}"
            r" - 2 \beta \mathbf{w}^\top \mathbf{X}^\top \mathbf{y}"
            r" + \beta \mathbf{y}^\top \mathbf{y}",
            "Multiply out the misfit and the penalty.",
        ),
        step(
            r"= (\mathbf{w} - \mathbf{m})^\top \mathbf{S}^{-1} (\mathbf{w} - \mathbf{m})"
            r" + \beta \mathbf{y}^\top \mathbf{y} - \mathbf{m}^\top \mathbf{S}^{-1} \mathbf{m}",
            r"Only the first term holds $\mathbf{w}$, and it is least at $\mathbf{m}$.",
            uses="completing-the-square",
        ),
    ],
)

derivation(
    "regression-predictive",
    "The next reading",
    given=BELIEF + r"y \in \mathbb{R}",
    steps=[
        step(
            r"\int_{\mathbb{R}^M} \mathcal{N}(y \mid \mathbf{x}^\top \mathbf{w}, \beta^{-1})"
            r" \, \mathcal{N}(\mathbf{w} \mid \mathbf{m}, \mathbf{S}) \, d\mathbf{w}"
            r" = \mathcal{N}(y \mid \mathbf{x}^\top \mathbf{m}, \beta^{-1}"
            r" + \mathbf{x}^\top \mathbf{S} \mathbf{x})",
            r"This is an evidence, with the posterior as its prior and the row $\mathbf{x}^\top$"
            r" as its sensor.",
            uses="bayes-evidence",
        ),
    ],
)

VARIANCE = derivation(
    "regression-predictive-variance",
    "Its variance",
    given=FORECAST,
    sheet=False,
    steps=[
        step(
            r"\operatorname{Var}[y] = \frac{1}{\beta} + \mathbf{x}^\top \mathbf{S} \mathbf{x}",
            "The noise, plus our doubt about the line.",
            uses="regression-predictive",
        ),
    ],
)

derivation(
    "regression-evidence",
    "The evidence for a model",
    given=MODEL,
    steps=[
        step(
            r"p(\mathbf{y}) = \mathcal{N}(\mathbf{y} \mid \mathbf{0}, \beta^{-1} \mathbf{I}"
            r" + \alpha^{-1} \mathbf{X} \mathbf{X}^\top)",
            "Average the likelihood over the prior.",
            uses="bayes-evidence",
        ),
    ],
)

# The calibration in the symbols of Bayes' theorem for Gaussians.
MATRICES = {"Lambda": ALPHA * np.eye(2), "A": ROWS, "L": BETA * np.eye(len(ROWS))}
OFFSETS = {"mu": np.zeros(2), "b": np.zeros(len(ROWS))}
CENTRED = MEAN.at(**MATRICES, **OFFSETS, y=READINGS)
SPREAD = COVARIANCE.at(**MATRICES)


def reading_variance(concentration: float) -> float:
    return float(VARIANCE.at(beta=BETA, S=SPREAD, x=[1, concentration]))


value("regression-slope", CENTRED[1], digits=2)
value("regression-slope-spread", SPREAD[1, 1] ** 0.5, digits=2)
value("regression-spread-near", reading_variance(STANDARDS.mean()) ** 0.5, digits=2)
value("regression-spread-far", reading_variance(FAR) ** 0.5, digits=2)


@figure(
    "regression-fan",
    alt="Four points lie near a rising line. Thin lines drawn from the posterior pass close "
    "together among the points and fan out beyond them, inside a band that widens likewise.",
    caption="The data pin the line down only where they lie. The thin lines are draws from the "
    "posterior. The band reaches two standard deviations of a new reading to each side.",
)
def fan(canvas: Figure) -> None:
    axes, grid = canvas.subplots(), np.linspace(0, FAR, 25)
    line = CENTRED[0] + CENTRED[1] * grid
    reach = 2 * np.sqrt([reading_variance(each) for each in grid])
    axes.fill_between(grid, line - reach, line + reach, color="C0", alpha=0.15, linewidth=0)
    for offset, slope in MultivariateGaussian(CENTRED, SPREAD).rvs(12, random_state=0):
        axes.plot(grid, offset + slope * grid, "-", color="C0", linewidth=0.6)
    axes.plot(STANDARDS, READINGS, "o", color=INK)
    axes.set(xlabel="concentration (mmol/L)", ylabel="current (nA)", xlim=(0, FAR))


@simulation("regression-sensors", "Sensors drawn from the prior, calibrated, and read once more")
def sensors(rng: Generator) -> list[Comparisons]:
    weights = rng.normal(0, PRIOR_SPREAD, size=(200_000, 2))
    readings = rng.normal(weights @ ROWS.T, NOISE)
    # The posterior mean is linear in the readings, so its values at unit vectors give them all.
    fitting = [MEAN.at(**MATRICES, **OFFSETS, y=unit) for unit in np.eye(len(ROWS))]
    errors = weights - readings @ np.array(fitting)
    miss = rng.normal(errors @ [1, FAR], NOISE)
    return [
        mean("Squared error of the offset", errors[:, 0] ** 2, exact=SPREAD[0, 0]),
        mean("Squared error of the slope", errors[:, 1] ** 2, exact=SPREAD[1, 1]),
        mean("Product of the two errors", errors.prod(axis=1), exact=SPREAD[0, 1]),
        fit("Error of a far prediction", miss, cdf=Gaussian(0, reading_variance(FAR)).cdf),
    ]


# The solutions of the exercises.

SLOPE = derivation(
    "regression-one-weight",
    "A slope from one reading",
    given=r"""
    \alpha, \beta > 0
    x \in \mathbb{R}
    w \sim \mathcal{N}(0, 1/\alpha)
    y \mid w \sim \mathcal{N}(x w, 1/\beta)
    """,
    steps=[
        step(
            r"\mathbb{E}[w \mid y] = \frac{\beta x y}{\alpha + \beta x^2}",
            "Every matrix is a single number.",
            uses="regression-mean",
        ),
    ],
)
value(
    "regression-shrunk-slope",
    SLOPE.at(
        alpha=value("regression-alpha", 4),
        beta=value("regression-beta", 1),
        x=value("regression-dose", 2),
        y=value("regression-response", 6),
    ),
)

derivation(
    "regression-narrowest",
    "The variance of a line's height, as a completed square",
    given=r"""
    u, v > 0
    c, x \in \mathbb{R}
    """,
    steps=[
        step(
            r"\begin{bmatrix} 1 \\ x \end{bmatrix}^\top \begin{bmatrix} u & c \\ c & v"
            r" \end{bmatrix} \begin{bmatrix} 1 \\ x \end{bmatrix} = u + 2 c x + v x^2",
            "Multiply out.",
            uses="regression-predictive-variance",
        ),
        step(r"= v \left(x + \frac{c}{v}\right)^2 + u - \frac{c^2}{v}", "Complete the square."),
    ],
)

derivation(
    "regression-one-more",
    "What one more reading gains",
    given=BELIEF + r"q := \mathbf{x}^\top \mathbf{S} \mathbf{x}",
    steps=[
        step(
            r"\mathbf{x}^\top (\mathbf{S}^{-1} + \beta \mathbf{x} \mathbf{x}^\top)^{-1}"
            r" \mathbf{x} = \mathbf{x}^\top \left( \mathbf{S}"
            r" - \frac{\beta \mathbf{S} \mathbf{x} \mathbf{x}^\top \mathbf{S}}{1"
            r" + \beta q} \right) \mathbf{x}",
            "The new row adds a matrix of rank one to the precision.",
            uses=["regression-covariance", "sherman-morrison"],
        ),
        step(r"= q - \frac{\beta q^2}{1 + \beta q}", "Each quadratic form is $q$."),
        step(r"= \frac{q}{1 + \beta q}"),
    ],
)

derivation(
    "regression-dual",
    "The weights, from a system as large as the data",
    given=DESIGN + r"\mathbf{y} \in \mathbb{R}^N",
    steps=[
        step(
            r"(\alpha \mathbf{I} + \beta \mathbf{X}^\top \mathbf{X}) \mathbf{X}^\top"
            r" = \mathbf{X}^\top (\alpha \mathbf{I} + \beta \mathbf{X} \mathbf{X}^\top)",
            "Multiply out both sides.",
        ),
        step(
            r"\beta \mathbf{S} \mathbf{X}^\top \mathbf{y}"
            r" = \beta \mathbf{X}^\top (\alpha \mathbf{I}"
            r" + \beta \mathbf{X} \mathbf{X}^\top)^{-1} \mathbf{y}",
            "So the two brackets can trade places as inverses too.",
            uses="push-through",
        ),
    ],
)
