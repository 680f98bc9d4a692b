"""The multivariate Student's t distribution."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import (
    Comparisons,
    derivation,
    erratum,
    figure,
    fit,
    mean,
    simulation,
    step,
    value,
)
from lecturekit.distributions import MultivariateStudentT, StudentT

PARAMETERS = r"""
\boldsymbol{\mu} \in \mathbb{R}^D
\boldsymbol{\Lambda} \in \mathbb{S}_{++}^D
\nu > 0
"""
DISTANCE = (
    r"\Delta^2 := (\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda} (\mathbf{x}"
    r" - \boldsymbol{\mu})" + "\n"
)
POINT = PARAMETERS + r"\mathbf{x} \in \mathbb{R}^D" + "\n" + DISTANCE
LAW = (
    PARAMETERS + r"\mathbf{x} \sim \mathrm{St}(\boldsymbol{\mu}, \boldsymbol{\Lambda}, \nu)" + "\n"
)
STAGES = (
    PARAMETERS
    + r"""\eta \sim \mathrm{Gam}(\nu/2, \nu/2)
\mathbf{x} \mid \eta \sim \mathcal{N}(\boldsymbol{\mu}, (\eta \boldsymbol{\Lambda})^{-1})
"""
)

# The two ECG leads of the story: their baseline, the inverse of Lambda, and the degrees of freedom.
BASELINE = np.array([5, -2])
SHAPE = np.array([[4, 3], [3, 9]])
NU = value("mvt-nu", 4)
FAR = value("mvt-far", 5)

derivation(
    "mvt-mixture",
    "The multivariate t as a mixture of Gaussians",
    given=POINT,
    steps=[
        step(
            r"\int_0^\infty \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu},"
            r" (\eta \boldsymbol{\Lambda})^{-1}) \, \mathrm{Gam}\left(\eta \mid \frac{\nu}{2},"
            r" \frac{\nu}{2}\right) d\eta"
            r" = \int_0^\infty \frac{\eta^{D/2} |\boldsymbol{\Lambda}|^{1/2}}{(2\pi)^{D/2}}"
            r" e^{-\eta \Delta^2 / 2} \, \frac{(\nu/2)^{\nu/2}}{\Gamma(\nu/2)} \eta^{\nu/2 - 1}"
            r" e^{-\nu \eta / 2} \, d\eta",
            r"Write out both densities. Scaling a matrix by $\eta$ scales its determinant by "
            r"$\eta^D$.",
        ),
        step(
            r"= \frac{|\boldsymbol{\Lambda}|^{1/2} (\nu/2)^{\nu/2}}{(2\pi)^{D/2} \,"
            r" \Gamma(\nu/2)} \int_0^\infty \eta^{(D+\nu)/2 - 1} e^{-\eta (\nu + \Delta^2) / 2}"
            r" \, d\eta",
            "Join the powers, and join the exponentials.",
        ),
        step(
            r"= \frac{|\boldsymbol{\Lambda}|^{1/2} (\nu/2)^{\nu/2}}{(2\pi)^{D/2} \,"
            r" \Gamma(\nu/2)} \, \Gamma\left(\frac{D+\nu}{2}\right) \left(\frac{\nu"
            r" + \Delta^2}{2}\right)^{-(D+\nu)/2}",
            "The integrand is a gamma density but for its constant.",
            uses="gamma-normalisation",
        ),
        step(
            r"= \frac{\Gamma\left(\frac{D+\nu}{2}\right)}{\Gamma\left(\frac{\nu}{2}\right)}"
            r" \frac{|\boldsymbol{\Lambda}|^{1/2}}{(\pi\nu)^{D/2}} \left[1 +"
            r" \frac{\Delta^2}{\nu}\right]^{-(D+\nu)/2}",
            r"Take $\nu/2$ out of the last bracket. All but $D/2$ of its powers cancel.",
        ),
        step(
            r"= \mathrm{St}(\mathbf{x} \mid \boldsymbol{\mu}, \boldsymbol{\Lambda}, \nu)",
            "This is the handout's density.",
        ),
    ],
)

derivation(
    "mvt-normalisation",
    "The multivariate t density integrates to one",
    given=PARAMETERS,
    steps=[
        step(
            r"\int_{\mathbb{R}^D} \mathrm{St}(\mathbf{x} \mid \boldsymbol{\mu},"
            r" \boldsymbol{\Lambda}, \nu) \, d\mathbf{x}"
            r" = \int_0^\infty \mathrm{Gam}\left(\eta \mid \frac{\nu}{2}, \frac{\nu}{2}\right)"
            r" \int_{\mathbb{R}^D} \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu},"
            r" (\eta \boldsymbol{\Lambda})^{-1}) \, d\mathbf{x} \, d\eta",
            "Put in the mixture. The integrand is positive, so the integrals may be swapped.",
            uses="mvt-mixture",
        ),
        step(
            r"= \int_0^\infty \mathrm{Gam}\left(\eta \mid \frac{\nu}{2}, \frac{\nu}{2}\right)"
            r" d\eta",
            "Each Gaussian integrates to one.",
            uses="mvn-normalisation",
        ),
        step("= 1", uses="gamma-normalisation"),
    ],
)

MEAN = derivation(
    "mvt-mean",
    "Mean of the multivariate t",
    given=LAW + r"\nu > 1",
    steps=[
        step(
            r"\mathbb{E}[\mathbf{x}] = \int_0^\infty \mathrm{Gam}\left(\eta \mid \frac{\nu}{2},"
            r" \frac{\nu}{2}\right) \int_{\mathbb{R}^D} \mathbf{x} \, \mathcal{N}(\mathbf{x} \mid"
            r" \boldsymbol{\mu}, (\eta \boldsymbol{\Lambda})^{-1}) \, d\mathbf{x} \, d\eta",
            "Put in the mixture, and swap the integrals.",
            uses="mvt-mixture",
        ),
        step(
            r"= \boldsymbol{\mu} \int_0^\infty \mathrm{Gam}\left(\eta \mid \frac{\nu}{2},"
            r" \frac{\nu}{2}\right) d\eta",
            "Each of the Gaussians has the same mean.",
            uses="mvn-mean",
        ),
        step(r"= \boldsymbol{\mu}", uses="gamma-normalisation"),
    ],
)

COVARIANCE = derivation(
    "mvt-covariance",
    "Covariance of the multivariate t",
    given=LAW + r"\nu > 2",
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{x}]"
            r" = \int_0^\infty \mathrm{Gam}\left(\eta \mid \frac{\nu}{2}, \frac{\nu}{2}\right)"
            r" \int_{\mathbb{R}^D} (\mathbf{x} - \boldsymbol{\mu})(\mathbf{x}"
            r" - \boldsymbol{\mu})^\top \, \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu},"
            r" (\eta \boldsymbol{\Lambda})^{-1}) \, d\mathbf{x} \, d\eta",
            "Average the outer product of the deviation in the same way.",
            uses=["mvt-mixture", "mvt-mean"],
        ),
        step(
            r"= \boldsymbol{\Lambda}^{-1} \int_0^\infty \frac{1}{\eta} \,"
            r" \mathrm{Gam}\left(\eta \mid \frac{\nu}{2}, \frac{\nu}{2}\right) d\eta",
            r"The inner integral is the Gaussian's covariance, $(\eta \boldsymbol{\Lambda})^{-1}$.",
            uses="mvn-covariance",
        ),
        step(
            r"= \frac{\nu/2}{\nu/2 - 1} \boldsymbol{\Lambda}^{-1}",
            "The mean reciprocal of a gamma variable. Its shape must be above one.",
            uses="gamma-reciprocal-mean",
        ),
        step(r"= \frac{\nu}{\nu - 2} \boldsymbol{\Lambda}^{-1}"),
    ],
)

TAIL = derivation(
    "mvt-tail",
    "The chance of a far point in two dimensions",
    given=r"\nu, r > 0",
    sheet=False,
    steps=[
        step(
            r"\int_r^\infty \frac{\Gamma(\nu/2 + 1)}{\Gamma(\nu/2) \, \pi\nu} \left(1 +"
            r" \frac{\rho^2}{\nu}\right)^{-\nu/2 - 1} 2\pi\rho \, d\rho"
            r" = \int_r^\infty \left(1 + \frac{\rho^2}{\nu}\right)^{-\nu/2 - 1} \rho \, d\rho",
            r"The ratio of gamma functions is $\nu/2$, and the constants cancel.",
            uses="gamma-recurrence",
        ),
        step(
            r"= \frac{\nu}{2} \int_{1 + r^2/\nu}^\infty u^{-\nu/2 - 1} \, du",
            "Call the bracket $u$.",
            substitute=r"u = 1 + \rho^2 / \nu",
        ),
        step(r"= \left(1 + \frac{r^2}{\nu}\right)^{-\nu/2}", "Integrate the power."),
    ],
)

erratum(
    "multivariate-t-sigma",
    "The distance is written with a matrix that is not the covariance",
    heading="Multivariate Student's t Distribution",
    kind="notation",
    explanation=r"The density's parameter is $\boldsymbol{\Lambda}$, but its distance is written "
    r"with $\boldsymbol{\Sigma}$. The line is right, since the handout has just defined "
    r"$\boldsymbol{\Lambda}$ as the inverse of $\boldsymbol{\Sigma}$. But this "
    r"$\boldsymbol{\Sigma}$ is not the covariance of the t distribution.",
    given=r"""
    \mathbf{x}, \boldsymbol{\mu} \in \mathbb{R}^D
    \boldsymbol{\Sigma} \in \mathbb{S}_{++}^D
    \boldsymbol{\Lambda} := \boldsymbol{\Sigma}^{-1}
    """,
    printed=r"\Delta^2 = (\mathbf{x} - \mu)^T \Sigma^{-1} (\mathbf{x} - \mu)",
    corrected=r"(\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Sigma}^{-1} (\mathbf{x}"
    r" - \boldsymbol{\mu}) = (\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda}"
    r" (\mathbf{x} - \boldsymbol{\mu})",
    see="mvt-covariance",
)

value("mvt-inflation", COVARIANCE.at(Lambda=np.eye(2), nu=NU)[0, 0])
value("mvt-far-odds", round(1 / TAIL.at(nu=NU, r=FAR)))
value("mvt-far-odds-gaussian", np.exp(FAR**2 / 2), digits=2)


@figure(
    "mvt-shared-scale",
    alt="Two contour plots. For the bivariate t all contours are circles. For two independent t "
    "variables the outer contours are pinched into a four-pointed star along the axes.",
    caption="A shared scale sends outliers in every direction, and separate scales send them "
    "along the axes. In both panels each coordinate alone has the same t distribution, and the "
    "two are uncorrelated. The density falls tenfold from one contour to the next.",
    size=(5.6, 3.4),
)
def shared_scale(canvas: Figure) -> None:
    across, up = np.meshgrid(*[np.linspace(-10, 10, 121)] * 2)
    alone = StudentT(0, 1, NU)
    densities = {
        "one bivariate t": MultivariateStudentT([0, 0], np.eye(2), NU).pdf(np.dstack([across, up])),
        "two independent t's": alone.pdf(across) * alone.pdf(up),
    }
    for axes, (title, density) in zip(
        canvas.subplots(1, 2, sharey=True), densities.items(), strict=True
    ):
        axes.contour(across, up, density, 3 * np.logspace(-5, -2, 4), colors="C0", linewidths=1.2)
        axes.set(aspect="equal", title=title, xlabel="$x_1$", xticks=(-8, 0, 8), yticks=(-8, 0, 8))
    canvas.axes[0].set_ylabel("$x_2$")


@figure(
    "mvt-tails",
    alt="The chance of exceeding a distance, on a logarithmic scale. The Gaussian's curve "
    "plunges. The curves for thirty and for four degrees of freedom fall ever more slowly, and "
    "lie many powers of ten above it.",
    caption="Far points are rare under a t distribution, and all but impossible under a Gaussian. "
    "The curves are for two dimensions.",
)
def tails(canvas: Figure) -> None:
    axes, distance = canvas.subplots(), np.linspace(0.01, 8, 80)
    for nu in (NU, 30):
        axes.semilogy(distance, [TAIL.at(nu=nu, r=r) for r in distance], label=rf"$\nu = {nu}$")
    axes.semilogy(distance, np.exp(-(distance**2) / 2), label="Gaussian")
    axes.set(
        xlabel="distance $r$", ylabel=r"chance that $\Delta > r$", xlim=(0, 8), ylim=(1e-8, 1.5)
    )
    axes.legend()


LIGHTER = value("mvt-lighter-nu", 12)


@simulation("mvt-leads", "Two leads with a shared, random noise level")
def leads(rng: Generator) -> list[Comparisons]:
    count, precision = 400_000, np.linalg.inv(SHAPE)

    def noise(nu: int) -> np.ndarray:
        eta = rng.gamma(nu / 2, 2 / nu, size=(count, 1))
        return np.asarray(rng.multivariate_normal([0, 0], SHAPE, size=count) / np.sqrt(eta))

    heavy, light = noise(NU), noise(LIGHTER)
    far = ((heavy @ precision) * heavy).sum(axis=1) > FAR**2
    spread = COVARIANCE.at(Lambda=precision, nu=LIGHTER)
    return [
        fit(
            "$x_1$ against its t distribution",
            BASELINE[0] + heavy[:, 0],
            cdf=StudentT(BASELINE[0], 1 / SHAPE[0, 0], NU).cdf,
        ),
        mean(rf"Chance that $\Delta > {FAR}$", far, exact=TAIL.at(nu=NU, r=FAR)),
        mean("Mean, lighter tails", BASELINE + light, exact=MEAN.at(mu=BASELINE, nu=LIGHTER)),
        mean("Variance of $x_1$, lighter tails", light[:, 0] ** 2, exact=spread[0, 0]),
        mean("Covariance, lighter tails", light[:, 0] * light[:, 1], exact=spread[0, 1]),
    ]


# The solutions of the exercises.

derivation(
    "mvt-matched",
    "Matching a covariance",
    given=r"""
    \boldsymbol{\mu} \in \mathbb{R}^D
    \mathbf{C} \in \mathbb{S}_{++}^D
    \nu > 2
    \boldsymbol{\Lambda} := \frac{\nu}{\nu - 2} \mathbf{C}^{-1}
    \mathbf{x} \sim \mathrm{St}(\boldsymbol{\mu}, \boldsymbol{\Lambda}, \nu)
    """,
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{x}] = \frac{\nu}{\nu - 2} \boldsymbol{\Lambda}^{-1}",
            uses="mvt-covariance",
        ),
        step(r"= \mathbf{C}", r"Inverting $\boldsymbol{\Lambda}$ inverts its factor too."),
    ],
)

derivation(
    "mvt-threshold",
    "The threshold for a chosen rate of alarms",
    given=r"""
    \nu > 0
    0 < q < 1
    u > 0
    """,
    steps=[
        step(
            r"\left(1 + \frac{u}{\nu}\right)^{-\nu/2} = q",
            "Write $u$ for the squared threshold, and ask for the chance $q$.",
            assume=True,
            uses="mvt-tail",
        ),
        step(
            r"u = \nu \left(q^{-2/\nu} - 1\right)",
            r"Raise both sides to the power $-2/\nu$.",
            solve="u",
        ),
    ],
)
ALARM = value("mvt-alarm", 0.01)
value("mvt-alarm-threshold", NU * (ALARM ** (-2 / NU) - 1))
value("mvt-alarm-gaussian", -2 * np.log(ALARM), digits=2)
value("mvt-alarm-actual", 100 * TAIL.at(nu=NU, r=np.sqrt(-2 * np.log(ALARM))), digits=2)

derivation(
    "mvt-projection",
    "A weighted sum of the coordinates",
    given=r"""
    y, m \in \mathbb{R}
    v, \nu > 0
    """,
    steps=[
        step(
            r"\int_0^\infty \mathcal{N}\left(y \mid m, \frac{v}{\eta}\right)"
            r" \mathrm{Gam}\left(\eta \mid \frac{\nu}{2}, \frac{\nu}{2}\right) d\eta"
            r" = \mathrm{St}\left(y \mid m, \frac{1}{v}, \nu\right)",
            "This is the mixture in one dimension.",
            uses="mvt-mixture",
        ),
    ],
)

derivation(
    "mvt-squares",
    "Covariance of the squares",
    given=r"""
    \nu > 4
    \eta \sim \mathrm{Gam}(\nu/2, \nu/2)
    x_1 \mid \eta \sim \mathcal{N}(0, 1/\eta)
    x_2 \mid \eta \sim \mathcal{N}(0, 1/\eta)
    x_1 \perp x_2
    """,
    steps=[
        step(
            r"\operatorname{Cov}[x_1^2, x_2^2] = \mathbb{E}[\eta^{-2}] - \mathbb{E}[\eta^{-1}]^2",
            r"With $\eta$ fixed, the squares are independent, and each has the mean $1/\eta$.",
        ),
        step(
            r"= \frac{\nu^2}{(\nu - 2)(\nu - 4)} - \frac{\nu^2}{(\nu - 2)^2}",
            "Lower the gamma's shape by two, and by one.",
            uses=["gamma-normalisation", "gamma-reciprocal-mean"],
        ),
        step(r"= \frac{2 \nu^2}{(\nu - 2)^2 (\nu - 4)}", "Use a common denominator."),
    ],
)

derivation(
    "mvt-weight",
    "The weight of an observation",
    given=STAGES + DISTANCE,
    steps=[
        step(
            r"\mathbb{E}[\eta \mid \mathbf{x}]"
            r" = \int_0^\infty \eta \, \mathrm{Gam}\left(\eta \mid \frac{D + \nu}{2},"
            r" \frac{\nu + \Delta^2}{2}\right) d\eta",
            r"With $\mathbf{x}$ fixed, the mixture's integrand is this gamma density but for its "
            "constant.",
            uses="mvt-mixture",
        ),
        step(r"= \frac{D + \nu}{\nu + \Delta^2}", "The shape over the rate.", uses="gamma-mean"),
    ],
)
