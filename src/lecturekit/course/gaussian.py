"""The Gaussian distribution."""

import math

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Wedge
from numpy.random import Generator

from lecturekit.authoring import (
    INK,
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
from lecturekit.distributions import Gaussian

PARAMETERS = r"""
\mu \in \mathbb{R}
\sigma^2 > 0
"""
LAW = PARAMETERS + r"x \sim \mathcal{N}(\mu, \sigma^2)"
DENSITY = r"\mathcal{N}(x \mid \mu, \sigma^2)"
LINE = r"\int_{-\infty}^{\infty}"

# The electrode of the story, in millivolts. Each disturbance is uniform on an interval of width
# one around zero, and so has variance 1/12.
REST = value("gaussian-rest", -70)
SOURCES = value("gaussian-sources", 48)
SPREAD = value("gaussian-spread", math.sqrt(SOURCES / 12))
READING = Gaussian(REST, SPREAD**2)
STANDARD = Gaussian(0, 1)

value("gaussian-within-one", 100 * (STANDARD.cdf(1) - STANDARD.cdf(-1)), digits=3)
value("gaussian-within-two", 100 * (STANDARD.cdf(2) - STANDARD.cdf(-2)), digits=3)
value("gaussian-within-three", 100 * (STANDARD.cdf(3) - STANDARD.cdf(-3)), digits=3)
value("gaussian-peak-in-volts", Gaussian(0, (SPREAD / 1000) ** 2).pdf(0), digits=3)


derivation(
    "gaussian-polar",
    "The area under the bell, by polar coordinates",
    given=r"""
    \sigma^2 > 0
    I := \int_{-\infty}^{\infty} e^{-z^2 / (2\sigma^2)} \, dz
    """,
    derives="gamma-half",
    steps=[
        step(
            rf"I^2 = \left( {LINE} e^{{-x_1^2 / (2\sigma^2)}} \, dx_1 \right)"
            rf" \left( {LINE} e^{{-x_2^2 / (2\sigma^2)}} \, dx_2 \right)",
            "Write the integral twice, each copy with a variable of its own.",
        ),
        step(
            rf"= {LINE} {LINE} e^{{-(x_1^2 + x_2^2) / (2\sigma^2)}} \, dx_1 \, dx_2",
            "Each copy is a constant to the other, so they join into one integral over the plane.",
        ),
        step(
            r"= \int_0^{2\pi} \int_0^\infty e^{-r^2 / (2\sigma^2)} \, r \, dr \, d\theta",
            r"In polar coordinates the exponent holds $r^2$, and a patch has area "
            r"$r \, dr \, d\theta$.",
            substitute=r"x_1 = r \cos\theta, x_2 = r \sin\theta",
        ),
        step(
            r"= 2\pi \int_0^\infty e^{-r^2 / (2\sigma^2)} \, r \, dr",
            "Nothing depends on the angle.",
        ),
        step(
            r"= 2\pi\sigma^2 \int_0^\infty e^{-v} \, dv",
            r"Call the exponent $-v$. Then $r \, dr$ becomes $\sigma^2 \, dv$.",
            substitute=r"v = \frac{r^2}{2\sigma^2}",
        ),
        step(r"= 2\pi\sigma^2", "The antiderivative $-e^{-v}$ rises by one."),
        step(
            r"I = (2\pi\sigma^2)^{1/2}",
            "Take the positive root, since the integrand is positive.",
            apply=r"\sqrt{\square}",
        ),
    ],
    sheet=False,
)

derivation(
    "gaussian-normalisation",
    "The Gaussian density has area one",
    given=PARAMETERS,
    steps=[
        step(
            rf"{LINE} {DENSITY} \, dx"
            rf" = \frac{{1}}{{(2\pi\sigma^2)^{{1/2}}}} {LINE} e^{{-(x-\mu)^2 / (2\sigma^2)}} \, dx",
            "Take out the constant.",
        ),
        step(
            rf"= \frac{{1}}{{(2\pi\sigma^2)^{{1/2}}}} {LINE} e^{{-z^2 / (2\sigma^2)}} \, dz",
            r"Measure from the centre: put $z$ for $x - \mu$. A shift leaves the limits infinite.",
            substitute=r"z = x - \mu",
        ),
        step(
            r"= \frac{(2\pi\sigma^2)^{1/2}}{(2\pi\sigma^2)^{1/2}} = 1",
            "That integral is $I$.",
            uses="gaussian-polar",
        ),
    ],
)

# The braces keep a narrow screen from breaking the line at the bar.
CENTRED = r"{\mathcal{N}(z \mid 0, \sigma^2)}"

derivation(
    "gaussian-odd-integral",
    "The two halves of an odd integrand cancel",
    given=r"\sigma^2 > 0",
    steps=[
        step(
            rf"{LINE} z \, {CENTRED} \, dz"
            rf" = \int_{{-\infty}}^0 z \, {CENTRED} \, dz + \int_0^\infty z \, {CENTRED} \, dz",
            "Split the line at zero.",
        ),
        step(
            r"= -\int_0^\infty t \, \mathcal{N}(t \mid 0, \sigma^2) \, dt"
            rf" + \int_0^\infty z \, {CENTRED} \, dz",
            "Reflect the left half: put $-t$ for $z$. The density does not notice the sign.",
            substitute="z = -t",
        ),
        step(
            r"= -\frac{\sigma}{\sqrt{2\pi}} + \frac{\sigma}{\sqrt{2\pi}} = 0",
            rf"Each half is finite: its antiderivative is $-\sigma^2 \, {CENTRED}$.",
        ),
    ],
    sheet=False,
)

MEAN = derivation(
    "gaussian-mean",
    "Mean of the Gaussian distribution",
    given=LAW,
    steps=[
        step(
            rf"\mathbb{{E}}[x] = {LINE} x \, {DENSITY} \, dx", "Weight each value by its density."
        ),
        step(
            rf"= {LINE} (z + \mu) \, {CENTRED} \, dz",
            r"Measure from the centre: put $z$ for $x - \mu$.",
            substitute=r"z = x - \mu",
        ),
        step(
            rf"= {LINE} z \, {CENTRED} \, dz + \mu {LINE} {CENTRED} \, dz",
            "Split the sum.",
        ),
        step(
            r"= 0 + \mu \cdot 1 = \mu",
            "The first integrand is odd, and the second is a density.",
            uses=["gaussian-odd-integral", "gaussian-normalisation"],
        ),
    ],
)

derivation(
    "gaussian-width-derivative",
    "How the density changes with its width",
    given=PARAMETERS + r"x \in \mathbb{R}",
    steps=[
        step(
            rf"\frac{{\partial}}{{\partial \sigma^2}} {DENSITY}"
            r" = -\frac{e^{-(x-\mu)^2 / (2\sigma^2)}}{2 \, (2\pi)^{1/2} (\sigma^2)^{3/2}}"
            r" + \frac{(x-\mu)^2}{2\sigma^4}"
            r" \cdot \frac{e^{-(x-\mu)^2 / (2\sigma^2)}}{(2\pi\sigma^2)^{1/2}}",
            r"The product rule, with $\sigma^2$ as one variable: first the constant, then the "
            "exponential.",
        ),
        step(
            rf"= \frac{{(x-\mu)^2 - \sigma^2}}{{2\sigma^4}} \, {DENSITY}",
            "Both terms hold the density itself.",
        ),
    ],
    sheet=False,
)

derivation(
    "gaussian-differentiated-area",
    "The area does not change with the width",
    given=PARAMETERS,
    steps=[
        step(
            rf"{LINE} {DENSITY} \, dx = 1",
            r"This holds for every $\sigma^2$.",
            uses="gaussian-normalisation",
        ),
        step(
            rf"{LINE} \frac{{(x-\mu)^2 - \sigma^2}}{{2\sigma^4}} \, {DENSITY} \, dx = 0",
            r"Differentiate both sides in $\sigma^2$.",
            differentiate=r"\sigma^2",
            uses="gaussian-width-derivative",
        ),
        step(
            rf"{LINE} \left[ (x-\mu)^2 - \sigma^2 \right] {DENSITY} \, dx = 0",
            r"Multiply by $2\sigma^4$.",
            apply=r"2\sigma^4 \cdot \square",
        ),
    ],
    sheet=False,
)

VARIANCE = derivation(
    "gaussian-variance",
    "Variance of the Gaussian distribution",
    given=LAW,
    steps=[
        step(
            rf"\operatorname{{Var}}[x] = {LINE} (x-\mu)^2 \, {DENSITY} \, dx",
            "The mean squared distance from the mean.",
            uses="gaussian-mean",
        ),
        step(
            rf"= \sigma^2 {LINE} {DENSITY} \, dx",
            "The difference of these two integrals is zero.",
            uses="gaussian-differentiated-area",
        ),
        step(r"= \sigma^2", "The integral is one.", uses="gaussian-normalisation"),
    ],
)


@figure(
    "gaussian-emerges",
    alt="Three panels, each with a dashed bell curve. One disturbance has a flat density that is "
    "nothing like the bell. The total of two is a triangle. The total of six all but covers it.",
    caption="A bell from flat parts. The solid curves are the exact densities of a total of "
    "uniform disturbances, each total in units of its own standard deviation. The dashed curve is "
    "the same Gaussian in every panel.",
    size=(5.6, 2.3),
)
def emerges(canvas: Figure) -> None:
    z = np.linspace(-3.5, 3.5, 701)
    panels = canvas.subplots(1, 3, sharey=True)
    for axes, count in zip(panels, (1, 2, 6), strict=True):
        spread = math.sqrt(count / 12)
        axes.plot(z, spread * _uniform_total(count / 2 + spread * z, count))
        axes.plot(z, STANDARD.pdf(z))
        axes.set(title="1 source" if count == 1 else f"{count} sources", ylim=(0, 0.45))
        axes.set_xticks([-2, 0, 2])
    panels[0].set_ylabel("density")
    panels[1].set_xlabel("total, in standard deviations")


def _uniform_total(total: np.ndarray, count: int) -> np.ndarray:
    """The density of a sum of `count` variables that are uniform on 0..1 (Irwin and Hall)."""
    terms = [
        (-1) ** k * math.comb(count, k) * (total > k) * (total - k) ** (count - 1)
        for k in range(count + 1)
    ]
    return np.asarray(np.sum(terms, axis=0) / math.factorial(count - 1))


@figure(
    "gaussian-rings",
    alt="A round hill seen from above, shaded most deeply at the origin. One thin ring of radius r "
    "and width dr is marked.",
    caption=r"The integrand of $I^2$, seen from above. It has one height all round a ring, and a "
    r"thin ring has area $2\pi r \, dr$. That factor $r$ is what makes the integral easy.",
    size=(5.6, 2.9),
)
def rings(canvas: Figure) -> None:
    axes = canvas.subplots()
    for height in np.linspace(0.02, 0.98, 14):
        radius = math.sqrt(-2 * math.log(height))
        axes.add_patch(Circle((0, 0), radius, facecolor="C0", alpha=0.07, linewidth=0))
    axes.add_patch(Wedge((0, 0), 1.7, 0, 360, width=0.18, facecolor="C1", linewidth=0))
    arrow = {"arrowstyle": "->", "color": INK, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", xy=(1.07, 1.07), xytext=(0, 0), arrowprops=arrow)
    axes.text(0.2, 0.7, "$r$")
    axes.annotate("width $dr$", xy=(1.2, -1.2), xytext=(1.3, -2.6), arrowprops=arrow)
    axes.set(xlim=(-3, 3), ylim=(-3, 3), aspect="equal", xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    axes.set(xlabel=r"$x_1 / \sigma$", ylabel=r"$x_2 / \sigma$")


@simulation("gaussian-electrode", "Electrode readings, built from flat disturbances")
def electrode(rng: Generator) -> list[Comparisons]:
    readings = np.full(200_000, float(REST))
    for _ in range(SOURCES):
        readings += rng.uniform(-0.5, 0.5, size=readings.size)
    centre = MEAN.at(mu=REST, sigma=SPREAD)
    return [
        mean("Mean", readings, exact=centre),
        mean("Variance", (readings - centre) ** 2, exact=VARIANCE.at(mu=REST, sigma=SPREAD)),
        fit(rf"$\mathcal{{N}}({REST}, {SPREAD**2:g})$", readings, cdf=READING.cdf),
    ]


erratum(
    "univariate-domains",
    "The densities come without their ranges",
    heading="Univariate Distributions",
    kind="missing-condition",
    explanation="The handout gives no range for the parameters of any univariate family, and "
    "gives the range of the variable for the beta alone. The formulas need them. Write $v$ for "
    "the Gaussian's variance: if it is negative, the constant is not real and the bell turns "
    "into a bowl. Each chapter's card states the ranges.",
    given=r"""
    v \in \mathbb{R}
    v \ne 0
    """,
    printed=r"\mathcal{N}(x|\mu, \sigma^2) = \frac{1}{(2\pi\sigma^2)^{1/2}}"
    r" \exp\left\{-\frac{1}{2\sigma^2}(x - \mu)^2\right\}",
    restated=rf"{LINE} \frac{{1}}{{(2\pi v)^{{1/2}}}} e^{{-z^2 / (2v)}} \, dz = 1",
    needs="v > 0",
    corrected=rf"{LINE} \frac{{1}}{{(2\pi v)^{{1/2}}}} e^{{-z^2 / (2v)}} \, dz = 1",
)

erratum(
    "gaussian-area-statement",
    "The area is one, not the density",
    heading="Gaussian Distribution",
    kind="notation",
    explanation="The task asks for the area under the density, but its formula, read alone, says "
    "that the density itself is one.",
    given=PARAMETERS + r"x \in \mathbb{R}",
    printed=r"\mathcal{N}(x|\mu, \sigma^2) = 1",
    refute=True,
    corrected=rf"{LINE} {DENSITY} \, dx = 1",
    see="gaussian-normalisation",
)

erratum(
    "gaussian-dummy-variables",
    "The two variables of integration are not equal",
    heading="Gaussian Distribution",
    kind="notation",
    explanation=r"Each of $x_1$ and $x_2$ stands for $x - \mu$ in its own copy of the integral. "
    "They then range over the plane separately. Were they equal, only a diagonal would be left.",
    given=PARAMETERS,
    printed=r"x_1 = x_2 = x - \mu",
    corrected=[
        step(
            rf"{LINE} e^{{-(x-\mu)^2 / (2\sigma^2)}} \, dx"
            rf" = {LINE} e^{{-{name}^2 / (2\sigma^2)}} \, d{name}",
            f"In the {which} copy.",
            substitute=rf"{name} = x - \mu",
        )
        for name, which in (("x_1", "first"), ("x_2", "second"))
    ],
    see="gaussian-polar",
)

erratum(
    "gaussian-polar-order",
    "The polar limits are in the other order",
    heading="Gaussian Distribution",
    kind="notation",
    explanation=r"Read from the inside out, as in this book, the limits stop the radius at $2\pi$ "
    "and let the angle run for ever. The line is right if the first integral sign goes with the "
    "first differential, as some authors write.",
    given=r"""
    \sigma^2 > 0
    I := \int_{-\infty}^{\infty} e^{-z^2 / (2\sigma^2)} \, dz
    """,
    printed=r"I^2 = \iint_{-\infty}^{\infty}"
    r" \exp\left\{-\frac{1}{2\sigma^2}(x_1^2 + x_2^2)\right\} dx_1 dx_2"
    r" = \int_0^{\infty} \int_0^{2\pi} \exp\left\{-\frac{1}{2\sigma^2}r^2\right\} r dr d\theta",
    refute=True,
    corrected=r"I^2"
    r" = \int_0^{2\pi} \int_0^{\infty} \exp\left\{-\frac{1}{2\sigma^2}r^2\right\} r dr d\theta",
    see="gaussian-polar",
)

erratum(
    "gaussian-variance-unfinished",
    "The last line stops short of its value",
    heading="Gaussian Distribution",
    kind="gap",
    explanation="The section ends on the integral for the variance, without saying that it was "
    "found a few lines before. The proof of the area likewise stops at $I$, before dividing by it.",
    given=LAW,
    printed=r"E\{(x-\mu)^2\} = \int_{-\infty}^{\infty} \frac{1}{(2\pi\sigma^2)^{1/2}}"
    r" \exp\left\{-\frac{1}{2\sigma^2}(x-\mu)^2\right\} (x-\mu)^2 \cdot dx.",
    corrected=rf"E\{{(x-\mu)^2\}} = {LINE} (x-\mu)^2 \, {DENSITY} \, dx = \sigma^2",
    see=["gaussian-variance", "gaussian-normalisation"],
)
