"""The gamma distribution."""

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
from lecturekit.distributions import Gamma

PARAMETERS = "a, b > 0"
LAW = r"""
a, b > 0
\lambda \sim \mathrm{Gam}(a, b)
"""

# The ion channel of the story: the stages that it passes through, and their rate per millisecond.
STAGES = value("gamma-stages", 3)
RATE = value("gamma-rate", 2)
LONG = value("gamma-long-wait", 4)
CLOSED_TIME = Gamma(STAGES, RATE)


derivation(
    "gamma-normalisation",
    "The gamma density has area one",
    given=PARAMETERS,
    steps=[
        step(
            r"\int_0^\infty \mathrm{Gam}(\lambda \mid a, b) \, d\lambda"
            r" = \frac{b^a}{\Gamma(a)} \int_0^\infty \lambda^{a-1} e^{-b\lambda} \, d\lambda",
            r"Take out what does not depend on $\lambda$.",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a)} \int_0^\infty \left(\frac{t}{b}\right)^{a-1} e^{-t}"
            r" \, \frac{1}{b} \, dt",
            r"Substitute $t$ for $b\lambda$. The limits stay, because $b$ is positive.",
            substitute=r"t = b\lambda",
        ),
        step(
            r"= \frac{1}{\Gamma(a)} \int_0^\infty t^{a-1} e^{-t} \, dt",
            "The powers of $b$ cancel.",
        ),
        step(r"= \frac{\Gamma(a)}{\Gamma(a)} = 1", r"That integral defines $\Gamma(a)$."),
    ],
)

MEAN = derivation(
    "gamma-mean",
    "Mean of the gamma distribution",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[\lambda]"
            r" = \int_0^\infty \lambda \, \frac{b^a}{\Gamma(a)} \lambda^{a-1} e^{-b\lambda}"
            r" \, d\lambda",
            "Weight each value by its density.",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a)} \int_0^\infty \lambda^{(a+1)-1} e^{-b\lambda} \, d\lambda",
            "The extra factor raises the shape by one.",
        ),
        step(
            r"= \frac{\Gamma(a+1)}{b \, \Gamma(a)}"
            r" \int_0^\infty \frac{b^{a+1}}{\Gamma(a+1)} \lambda^{(a+1)-1} e^{-b\lambda}"
            r" \, d\lambda",
            "Multiply and divide by the constant that this shape needs.",
        ),
        step(
            r"= \frac{\Gamma(a+1)}{b \, \Gamma(a)}",
            r"The integrand is now $\mathrm{Gam}(\lambda \mid a+1, b)$.",
            uses="gamma-normalisation",
        ),
        step(r"= \frac{a}{b}", r"Since $\Gamma(a+1) = a \, \Gamma(a)$.", uses="gamma-recurrence"),
    ],
)

derivation(
    "gamma-second-moment",
    "Second moment of the gamma distribution",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[\lambda^2]"
            r" = \frac{b^a}{\Gamma(a)} \int_0^\infty \lambda^{(a+2)-1} e^{-b\lambda} \, d\lambda",
            r"A factor $\lambda^2$ raises the shape by two.",
        ),
        step(
            r"= \frac{\Gamma(a+2)}{b^2 \, \Gamma(a)}"
            r" \int_0^\infty \mathrm{Gam}(\lambda \mid a+2, b) \, d\lambda",
            "Multiply and divide by the constant that this shape needs.",
        ),
        step(
            r"= \frac{\Gamma(a+2)}{b^2 \, \Gamma(a)}",
            "The integral is one.",
            uses="gamma-normalisation",
        ),
        step(
            r"= \frac{a(a+1)}{b^2}",
            r"Since $\Gamma(a+2) = (a+1) \, a \, \Gamma(a)$.",
            uses="gamma-recurrence",
        ),
    ],
)

VARIANCE = derivation(
    "gamma-variance",
    "Variance of the gamma distribution",
    given=LAW,
    steps=[
        step(
            r"\operatorname{Var}[\lambda] = \mathbb{E}[\lambda^2] - \mathbb{E}[\lambda]^2",
            "The mean square less the squared mean.",
        ),
        step(
            r"= \frac{a(a+1)}{b^2} - \left(\frac{a}{b}\right)^2",
            uses=["gamma-second-moment", "gamma-mean"],
        ),
        step(r"= \frac{a}{b^2}", "The terms in $a^2$ cancel."),
    ],
)

erratum(
    "gamma-second-moment-normaliser",
    "The second moment keeps the old constant",
    heading="Gamma Distribution",
    kind="false-step",
    explanation=r"Once the shape is $a+2$, the constant under the integral must hold "
    r"$\Gamma(a+2)$. With $\Gamma(a)$ left there, the integral is $a(a+1)$ and not one. The next "
    "step treats it as one, which undoes the slip, so the handout's result is right.",
    given=LAW,
    printed=r"E\{\lambda^2\}"
    r" = \int_0^{\infty} \frac{1}{\Gamma(a)} b^a \lambda^{a-1} e^{-b\lambda} \lambda^2 d\lambda"
    r" = \frac{a(a+1)}{b^2} \int_0^{\infty} \frac{1}{\Gamma(a)} b^{a+2} \lambda^{a+2-1}"
    r" e^{-b\lambda} d\lambda"
    r" = \frac{a(a+1)}{b^2} \cdot 1",
    corrected=r"E\{\lambda^2\}"
    r" = \frac{a(a+1)}{b^2} \int_0^{\infty} \frac{1}{\Gamma(a+2)} b^{a+2} \lambda^{a+2-1}"
    r" e^{-b\lambda} d\lambda"
    r" = \frac{a(a+1)}{b^2} \cdot 1",
    see="gamma-second-moment",
)


value("gamma-mean-wait", MEAN.at(a=STAGES, b=RATE))
value("gamma-spread-wait", VARIANCE.at(a=STAGES, b=RATE) ** 0.5, digits=2)
value("gamma-long-chance", 100 * (1 - CLOSED_TIME.cdf(LONG)), digits=2)
value("gamma-long-chance-one-stage", 100 * (1 - Gamma(1, RATE / STAGES).cdf(LONG)), digits=2)


@figure(
    "gamma-shapes",
    alt="Three gamma densities with the same mean. With one stage the curve falls from its "
    "highest point at zero. With three it rises to a hump and has a long right tail. With twenty "
    "it is a narrow, nearly symmetric bell around the mean.",
    caption="More stages make a wait more regular. All three densities have the same mean, marked "
    "by the vertical line, because the rate $b$ grows in step with the shape $a$.",
)
def shapes(canvas: Figure) -> None:
    axes = canvas.subplots()
    wait, centre = np.linspace(0.001, 4.5, 400), MEAN.at(a=STAGES, b=RATE)
    for a in (1, STAGES, 20):
        axes.plot(wait, Gamma(a, a / centre).pdf(wait), label=f"$a = {a}$")
    axes.axvline(centre, color="C4", linewidth=0.7)
    axes.set(xlabel=r"wait $\lambda$ (ms)", ylabel="density", xlim=(0, 4.5), ylim=(0, None))
    axes.legend()


@simulation("gamma-channel", "Closed times of the ion channel, built from their stages")
def channel(rng: Generator) -> list[Comparisons]:
    waits = rng.exponential(1 / RATE, size=(400_000, STAGES)).sum(axis=1)
    centre = MEAN.at(a=STAGES, b=RATE)
    return [
        mean("Mean", waits, exact=centre),
        mean("Variance", (waits - centre) ** 2, exact=VARIANCE.at(a=STAGES, b=RATE)),
        fit(rf"$\mathrm{{Gam}}({STAGES}, {RATE})$", waits, cdf=CLOSED_TIME.cdf),
    ]


# The solutions of the exercises.

derivation(
    "gamma-shape-from-moments",
    "The shape from the moments",
    given=LAW,
    steps=[
        step(
            r"\frac{\mathbb{E}[\lambda]^2}{\operatorname{Var}[\lambda]}"
            r" = \frac{a^2 / b^2}{a / b^2}",
            uses=["gamma-mean", "gamma-variance"],
        ),
        step("= a", "The rate cancels."),
    ],
)

derivation(
    "gamma-rate-from-moments",
    "The rate from the moments",
    given=LAW,
    steps=[
        step(
            r"\frac{\mathbb{E}[\lambda]}{\operatorname{Var}[\lambda]} = \frac{a / b}{a / b^2}",
            uses=["gamma-mean", "gamma-variance"],
        ),
        step("= b", "The shape cancels."),
    ],
)

INTERVAL = value("gamma-interval-mean", 40)
SPREAD = value("gamma-interval-spread", 20)
value("gamma-interval-shape", INTERVAL**2 / SPREAD**2)
value("gamma-interval-rate", INTERVAL / SPREAD**2)

derivation(
    "gamma-log-slope",
    "The slope of the log density",
    given=r"a, b, \lambda > 0",
    steps=[
        step(
            r"\frac{d}{d\lambda} \log \mathrm{Gam}(\lambda \mid a, b)"
            r" = \frac{d}{d\lambda} \left[ (a-1) \log\lambda - b\lambda \right]",
            "The constant factor becomes a constant term, which has no slope.",
        ),
        step(r"= \frac{a-1}{\lambda} - b", "Differentiate each term."),
        step(
            r"= \frac{b}{\lambda} \left( \frac{a-1}{b} - \lambda \right)",
            "Factor, so that the sign can be read off.",
        ),
    ],
)

derivation(
    "gamma-reciprocal-mean",
    "Mean of the reciprocal",
    given=r"""
    a > 1
    b > 0
    \lambda \sim \mathrm{Gam}(a, b)
    """,
    steps=[
        step(
            r"\mathbb{E}\left[\frac{1}{\lambda}\right]"
            r" = \frac{b^a}{\Gamma(a)} \int_0^\infty \lambda^{(a-1)-1} e^{-b\lambda} \, d\lambda",
            r"Dividing by $\lambda$ lowers the shape by one.",
        ),
        step(
            r"= \frac{b \, \Gamma(a-1)}{\Gamma(a)}",
            "The new shape is still positive, so this is a gamma density but for its constant.",
            uses="gamma-normalisation",
        ),
        step(
            r"= \frac{b}{a-1}",
            r"Since $\Gamma(a) = (a-1) \, \Gamma(a-1)$.",
            uses="gamma-recurrence",
        ),
    ],
)

derivation(
    "gamma-generating-function",
    "Moment generating function of the gamma distribution",
    given=r"""
    a, b > 0
    s < b
    \lambda \sim \mathrm{Gam}(a, b)
    """,
    steps=[
        step(
            r"\mathbb{E}[e^{s\lambda}]"
            r" = \frac{b^a}{\Gamma(a)} \int_0^\infty \lambda^{a-1} e^{-(b-s)\lambda} \, d\lambda",
            "The extra factor lowers the rate and leaves the shape alone.",
        ),
        step(
            r"= \frac{b^a}{(b-s)^a} \int_0^\infty \mathrm{Gam}(\lambda \mid a, b-s) \, d\lambda",
            "The new rate is still positive. Supply its constant.",
        ),
        step(r"= \left(\frac{b}{b-s}\right)^a", "The integral is one.", uses="gamma-normalisation"),
    ],
)
