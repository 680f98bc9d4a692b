"""The Normal-Wishart distribution."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import Comparisons, derivation, figure, fit, mean, simulation, step, value
from lecturekit.distributions import NormalWishart, StudentT

PARAMETERS = r"""
\boldsymbol{\mu}_0 \in \mathbb{R}^D
\beta > 0
\mathbf{W} \in \mathbb{S}_{++}^D
\nu > D - 1
"""
LAW = (
    PARAMETERS
    + r"\boldsymbol{\Lambda} \sim \mathcal{W}(\mathbf{W}, \nu)"
    + "\n"
    + r"\boldsymbol{\mu} \mid \boldsymbol{\Lambda}"
    r" \sim \mathcal{N}(\boldsymbol{\mu}_0, (\beta \boldsymbol{\Lambda})^{-1})" + "\n"
)
OFFSET = r"\mathbf{d} := \boldsymbol{\mu} - \boldsymbol{\mu}_0" + "\n"
FINITE = r"\nu > D + 1" + "\n"

# The blood pressures of the story, in mmHg: a typical patient's level and day-to-day covariance.
LEVEL = np.array([130, 80])
DAILY = np.array([[100, 40], [40, 64]])
BETA = value("normal-wishart-beta", 0.5)
NU = value("normal-wishart-nu", 12)
SCALE = np.linalg.inv(DAILY) / (NU - len(LEVEL) - 1)
value("normal-wishart-systolic", LEVEL[0])
value("normal-wishart-diastolic", LEVEL[1])
value("normal-wishart-daily-spread", DAILY[0, 0] ** 0.5)

derivation(
    "normal-wishart-normalisation",
    "The Normal-Wishart density integrates to one",
    given=PARAMETERS,
    steps=[
        step(
            r"\int_{\mathbb{S}_{++}^D} \int_{\mathbb{R}^D} \mathcal{NW}(\boldsymbol{\mu},"
            r" \boldsymbol{\Lambda} \mid \boldsymbol{\mu}_0, \beta, \mathbf{W}, \nu) \,"
            r" d\boldsymbol{\mu} \, d\boldsymbol{\Lambda}"
            r" = \int_{\mathbb{S}_{++}^D} \mathcal{W}(\boldsymbol{\Lambda} \mid \mathbf{W}, \nu)"
            r" \int_{\mathbb{R}^D} \mathcal{N}(\boldsymbol{\mu} \mid \boldsymbol{\mu}_0,"
            r" (\beta \boldsymbol{\Lambda})^{-1}) \, d\boldsymbol{\mu} \, d\boldsymbol{\Lambda}",
            r"The Wishart factor does not depend on $\boldsymbol{\mu}$.",
        ),
        step(
            r"= \int_{\mathbb{S}_{++}^D} \mathcal{W}(\boldsymbol{\Lambda} \mid \mathbf{W}, \nu)"
            r" \, d\boldsymbol{\Lambda}",
            "The Gaussian integrates to one, whatever its precision.",
            uses="mvn-normalisation",
        ),
        step("= 1", uses="wishart-normalisation"),
    ],
)

MEAN = derivation(
    "normal-wishart-mean",
    "Mean of the Normal-Wishart's vector",
    given=LAW + r"\nu > D",
    steps=[
        step(
            r"\mathbb{E}[\boldsymbol{\mu}]"
            r" = \int_{\mathbb{S}_{++}^D} \mathcal{W}(\boldsymbol{\Lambda} \mid \mathbf{W}, \nu)"
            r" \int_{\mathbb{R}^D} \boldsymbol{\mu} \, \mathcal{N}(\boldsymbol{\mu} \mid"
            r" \boldsymbol{\mu}_0, (\beta \boldsymbol{\Lambda})^{-1}) \, d\boldsymbol{\mu} \,"
            r" d\boldsymbol{\Lambda}",
            "Average with the precision fixed, and then over the precision.",
        ),
        step(
            r"= \boldsymbol{\mu}_0 \int_{\mathbb{S}_{++}^D} \mathcal{W}(\boldsymbol{\Lambda} \mid"
            r" \mathbf{W}, \nu) \, d\boldsymbol{\Lambda}",
            "Each of these Gaussians has the same mean.",
            uses="mvn-mean",
        ),
        step(r"= \boldsymbol{\mu}_0", uses="wishart-normalisation"),
    ],
)

COVARIANCE = derivation(
    "normal-wishart-covariance",
    "Covariance of the Normal-Wishart's vector",
    given=LAW + FINITE,
    steps=[
        step(
            r"\operatorname{Cov}[\boldsymbol{\mu}]"
            r" = \mathbb{E}\left[ \mathbb{E}[(\boldsymbol{\mu}"
            r" - \boldsymbol{\mu}_0)(\boldsymbol{\mu} - \boldsymbol{\mu}_0)^\top \mid"
            r" \boldsymbol{\Lambda}] \right]",
            "Average the outer product of the deviation in the same two stages.",
            uses="normal-wishart-mean",
        ),
        step(
            r"= \mathbb{E}\left[(\beta \boldsymbol{\Lambda})^{-1}\right]",
            "The inner average is the Gaussian's covariance.",
            uses="mvn-covariance",
        ),
        step(
            r"= \frac{\mathbf{W}^{-1}}{\beta (\nu - D - 1)}",
            "The mean of the inverse of a Wishart matrix.",
            uses="wishart-inverse-mean",
        ),
    ],
)

derivation(
    "normal-wishart-joint",
    "The joint density without its constant",
    given=LAW + OFFSET,
    sheet=False,
    steps=[
        step(
            r"p(\boldsymbol{\mu}, \boldsymbol{\Lambda}) \propto |\boldsymbol{\Lambda}|^{1/2}"
            r" e^{-\frac{\beta}{2} \mathbf{d}^\top \boldsymbol{\Lambda} \mathbf{d}} \,"
            r" |\boldsymbol{\Lambda}|^{(\nu-D-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{W}^{-1} \boldsymbol{\Lambda})}",
            "The Gaussian's constant holds the precision, so that part of it must stay.",
            varying=r"\boldsymbol{\mu}, \boldsymbol{\Lambda}",
        ),
        step(
            r"= |\boldsymbol{\Lambda}|^{(\nu-D)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}((\mathbf{W}^{-1} + \beta \mathbf{d}"
            r" \mathbf{d}^\top) \boldsymbol{\Lambda})}",
            "Write the quadratic form as the trace of "
            r"$\mathbf{d} \mathbf{d}^\top \boldsymbol{\Lambda}$.",
        ),
    ],
)

derivation(
    "normal-wishart-marginal",
    "The vector alone",
    given=LAW + OFFSET,
    steps=[
        step(
            r"p(\boldsymbol{\mu}) \propto \int_{\mathbb{S}_{++}^D}"
            r" |\boldsymbol{\Lambda}|^{(\nu-D)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}((\mathbf{W}^{-1} + \beta \mathbf{d}"
            r" \mathbf{d}^\top) \boldsymbol{\Lambda})} \, d\boldsymbol{\Lambda}",
            "Integrate out the precision.",
            varying=r"\boldsymbol{\mu}",
            uses="normal-wishart-joint",
        ),
        step(
            r"\propto |\mathbf{W}^{-1} + \beta \mathbf{d} \mathbf{d}^\top|^{-(\nu+1)/2}",
            r"This is the Wishart integral with $\nu + 1$ degrees of freedom.",
            varying=r"\boldsymbol{\mu}",
            uses="wishart-integral",
        ),
        step(
            r"\propto (1 + \beta \, \mathbf{d}^\top \mathbf{W} \mathbf{d})^{-(\nu+1)/2}",
            r"Take out the determinant of $\mathbf{W}^{-1}$. The change to it has rank one.",
            varying=r"\boldsymbol{\mu}",
            uses="determinant-lemma",
        ),
        step(
            r"p(\boldsymbol{\mu}) = \mathrm{St}(\boldsymbol{\mu} \mid \boldsymbol{\mu}_0, \beta"
            r" (\nu - D + 1) \mathbf{W}, \nu - D + 1)",
            "Match the power and the quadratic form with those of the multivariate t. Two "
            "proportional densities are equal.",
            uses="mvt-normalisation",
        ),
    ],
)

BETWEEN = COVARIANCE.at(W=SCALE, beta=BETA, nu=NU)
value("normal-wishart-level-spread", BETWEEN[0, 0] ** 0.5, digits=2)


@figure(
    "normal-wishart-funnel",
    alt="Contours of a joint density, with a patient's mean pressure across and the precision "
    "upwards. They are shaped like a rounded triangle: wide at the bottom, where the precision is "
    "low, and narrow at the top.",
    caption="The precision sets the spread of the mean. These are contours of a Normal-Wishart "
    "density in one dimension, with few degrees of freedom. Every horizontal slice is a Gaussian "
    "with the same centre. The two bars reach one standard deviation to each side.",
)
def funnel(canvas: Figure) -> None:
    axes, nu, centre = canvas.subplots(), 4, LEVEL[0]
    law = NormalWishart([centre], BETA, [[1 / (nu * DAILY[0, 0])]], nu)
    level, precision = np.meshgrid(np.linspace(70, 190, 121), np.linspace(1e-5, 0.035, 141))
    density = law.pdf(level[..., None], precision[..., None, None])
    heights = density.max() * np.array([0.03, 0.1, 0.3, 0.6, 0.9])
    axes.contour(level, precision, density, heights, colors="C0", linewidths=1)
    for fixed in (0.0025, 0.02):
        axes.errorbar(
            centre, fixed, xerr=(BETA * fixed) ** -0.5, color="C1", capsize=4, linestyle="-"
        )
    axes.set(
        xlabel=r"mean systolic pressure $\mu$ (mmHg)",
        ylabel=r"precision $\Lambda$ (mmHg$^{-2}$)",
        ylim=(0, 0.035),
        yticks=(0, 0.01, 0.02, 0.03),
    )


@simulation("normal-wishart-patients", "Patients drawn in two stages")
def patients(rng: Generator) -> list[Comparisons]:
    count, size = 200_000, len(LEVEL)
    vectors = rng.multivariate_normal(np.zeros(size), SCALE, size=(count, NU))
    precision = vectors.transpose(0, 2, 1) @ vectors
    root = np.linalg.cholesky(np.linalg.inv(BETA * precision))
    off = (root @ rng.standard_normal((count, size, 1)))[..., 0]
    freedom = NU - size + 1
    systolic = StudentT(LEVEL[0], BETA * freedom / np.linalg.inv(SCALE)[0, 0], freedom)
    return [
        mean("Mean", LEVEL + off, exact=MEAN.at(mu0=LEVEL, nu=NU)),
        mean(r"Variance of $\mu_1$", off[:, 0] ** 2, exact=BETWEEN[0, 0]),
        mean(r"Covariance of $\mu_1$ and $\mu_2$", off[:, 0] * off[:, 1], exact=BETWEEN[0, 1]),
        fit(r"$\mu_1$ against its t distribution", LEVEL[0] + off[:, 0], cdf=systolic.cdf),
    ]


# The solutions of the exercises.

derivation(
    "normal-wishart-chosen-scale",
    "The scale for a chosen covariance",
    given=r"""
    \boldsymbol{\Sigma} \in \mathbb{S}_{++}^D
    \nu > D + 1
    \mathbf{W} := \frac{\boldsymbol{\Sigma}^{-1}}{\nu - D - 1}
    \boldsymbol{\Lambda} \sim \mathcal{W}(\mathbf{W}, \nu)
    """,
    steps=[
        step(
            r"\mathbb{E}[\boldsymbol{\Lambda}^{-1}] = \frac{\mathbf{W}^{-1}}{\nu - D - 1}",
            uses="wishart-inverse-mean",
        ),
        step(r"= \boldsymbol{\Sigma}", "The chosen scale makes the factor cancel."),
    ],
)

derivation(
    "normal-wishart-distance",
    "Mean squared distance from the centre",
    given=LAW + OFFSET,
    steps=[
        step(
            r"\mathbb{E}[\mathbf{d}^\top \boldsymbol{\Lambda} \mathbf{d}]"
            r" = \mathbb{E}\left[\operatorname{tr}\left(\boldsymbol{\Lambda} \,"
            r" \mathbb{E}[\mathbf{d} \mathbf{d}^\top \mid \boldsymbol{\Lambda}]\right)\right]",
            "Write the form as a trace, and average with the precision fixed.",
        ),
        step(
            r"= \mathbb{E}\left[\operatorname{tr}\left(\boldsymbol{\Lambda}"
            r" (\beta \boldsymbol{\Lambda})^{-1}\right)\right]",
            uses="mvn-covariance",
        ),
        step(r"= \frac{D}{\beta}", "The precision cancels, and the identity has trace $D$."),
    ],
)

READING = (
    r"\mathbf{x} \mid \boldsymbol{\mu}, \boldsymbol{\Lambda} \sim \mathcal{N}(\boldsymbol{\mu},"
    r" \boldsymbol{\Lambda}^{-1})" + "\n"
)

PREDICTIVE = derivation(
    "normal-wishart-reading",
    "Covariance of a new patient's first reading",
    given=LAW + FINITE + READING,
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{x}] = \mathbb{E}[\boldsymbol{\Lambda}^{-1}]"
            r" + \operatorname{Cov}[\boldsymbol{\mu}]",
            "The mean covariance within a patient, plus the covariance of the patients' means.",
        ),
        step(
            r"= \left(1 + \frac{1}{\beta}\right) \frac{\mathbf{W}^{-1}}{\nu - D - 1}",
            uses=["wishart-inverse-mean", "normal-wishart-covariance"],
        ),
    ],
)
value(
    "normal-wishart-reading-spread", PREDICTIVE.at(W=SCALE, beta=BETA, nu=NU)[0, 0] ** 0.5, digits=2
)

derivation(
    "normal-wishart-precision-given-mean",
    "The precision, once the mean is known",
    given=LAW + OFFSET,
    steps=[
        step(
            r"\mathbb{E}[\boldsymbol{\Lambda} \mid \boldsymbol{\mu}]"
            r" = (\nu + 1) (\mathbf{W}^{-1} + \beta \mathbf{d} \mathbf{d}^\top)^{-1}",
            r"With $\boldsymbol{\mu}$ fixed, the joint density is a Wishart density but for its "
            "constant.",
            uses=["normal-wishart-joint", "wishart-mean"],
        ),
        step(
            r"= (\nu + 1) \left(\mathbf{W} - \frac{\beta \, \mathbf{W} \mathbf{d} \mathbf{d}^\top"
            r" \mathbf{W}}{1 + \beta \, \mathbf{d}^\top \mathbf{W} \mathbf{d}}\right)",
            "Invert the change of rank one.",
            uses="woodbury",
        ),
    ],
)

derivation(
    "normal-wishart-two-squares",
    "Joining the two squares",
    given=r"""
    \boldsymbol{\mu}, \boldsymbol{\mu}_0, \mathbf{x} \in \mathbb{R}^D
    \boldsymbol{\Lambda} \in \mathbb{S}_{++}^D
    \beta > 0
    \boldsymbol{\mu}_1 := \frac{\beta \boldsymbol{\mu}_0 + \mathbf{x}}{\beta + 1}
    """,
    steps=[
        step(
            r"\beta (\boldsymbol{\mu} - \boldsymbol{\mu}_0)^\top \boldsymbol{\Lambda}"
            r" (\boldsymbol{\mu} - \boldsymbol{\mu}_0) + (\mathbf{x} - \boldsymbol{\mu})^\top"
            r" \boldsymbol{\Lambda} (\mathbf{x} - \boldsymbol{\mu})"
            r" = (\beta + 1) \left(\boldsymbol{\mu}^\top \boldsymbol{\Lambda} \boldsymbol{\mu}"
            r" - 2 \boldsymbol{\mu}^\top \boldsymbol{\Lambda} \boldsymbol{\mu}_1\right)"
            r" + \beta \boldsymbol{\mu}_0^\top \boldsymbol{\Lambda} \boldsymbol{\mu}_0"
            r" + \mathbf{x}^\top \boldsymbol{\Lambda} \mathbf{x}",
            r"Collect the terms in $\boldsymbol{\mu}$. Both squares have the same matrix.",
        ),
        step(
            r"= (\beta + 1) (\boldsymbol{\mu} - \boldsymbol{\mu}_1)^\top \boldsymbol{\Lambda}"
            r" (\boldsymbol{\mu} - \boldsymbol{\mu}_1) + \frac{\beta}{\beta + 1} (\mathbf{x}"
            r" - \boldsymbol{\mu}_0)^\top \boldsymbol{\Lambda} (\mathbf{x} - \boldsymbol{\mu}_0)",
            "Complete the square. What is left over is a square too.",
            uses="completing-the-square",
        ),
    ],
)
