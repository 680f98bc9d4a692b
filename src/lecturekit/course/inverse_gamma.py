"""The inverse gamma distribution."""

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
from lecturekit.distributions import Gamma, InverseGamma

LAW = r"""
a, b > 0
\lambda \sim \mathrm{IGam}(a, b)
"""
WITH_MEAN = r"""
a > 1
b > 0
\lambda \sim \mathrm{IGam}(a, b)
"""
WITH_VARIANCE = r"""
a > 2
b > 0
\lambda \sim \mathrm{IGam}(a, b)
"""
HEADING = "Inverse Gamma Distribution"

# The neuron of the story. Its intervals, in seconds, are Gam(SHAPE, SCALE).
SHAPE = value("inverse-gamma-shape", 4)
SCALE = value("inverse-gamma-scale", 100)
FAST = value("inverse-gamma-fast", 50)
REGULAR = value("inverse-gamma-regular-shape", 16)
INTERVAL, FIRING = Gamma(SHAPE, SCALE), InverseGamma(SHAPE, SCALE)

derivation(
    "inverse-gamma-from-gamma",
    "The density of a reciprocal",
    given=r"a, b, \lambda > 0",
    sheet=False,
    steps=[
        step(
            r"\mathrm{Gam}\left(\frac{1}{\lambda} \mid a, b\right)"
            r" \left| \frac{d}{d\lambda} \frac{1}{\lambda} \right|"
            r" = \frac{b^a}{\Gamma(a)} \lambda^{-(a-1)} e^{-b/\lambda} \cdot \frac{1}{\lambda^2}",
            "The density at the matching interval, times the stretch.",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a)} \lambda^{-a-1} e^{-b/\lambda}",
            "The stretch lowers the power by two.",
        ),
        step(r"= \mathrm{IGam}(\lambda \mid a, b)"),
    ],
)

derivation(
    "inverse-gamma-normalisation",
    "The inverse gamma density has area one",
    given="a, b > 0",
    steps=[
        step(
            r"\int_0^\infty \mathrm{IGam}(\lambda \mid a, b) \, d\lambda"
            r" = \frac{b^a}{\Gamma(a)} \int_0^\infty \lambda^{-a-1} e^{-b/\lambda} \, d\lambda",
            r"Take out what does not depend on $\lambda$.",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a)} \int_\infty^0 t^{a+1} e^{-bt}"
            r" \left(-\frac{1}{t^2}\right) dt",
            r"Put $1/t$ for $\lambda$. The limits change places.",
            substitute=r"\lambda = 1/t",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a)} \int_0^\infty t^{a-1} e^{-bt} \, dt",
            "The minus sign changes them back.",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a)} \cdot \frac{\Gamma(a)}{b^a} = 1",
            uses="gamma-integral-with-rate",
        ),
    ],
)

MEAN = derivation(
    "inverse-gamma-mean",
    "Mean of the inverse gamma distribution",
    given=WITH_MEAN,
    steps=[
        step(
            r"\mathbb{E}[\lambda] = \int_0^\infty \lambda \, \frac{b^a}{\Gamma(a)}"
            r" \lambda^{-a-1} e^{-b/\lambda} \, d\lambda",
            "Weight each value by its density.",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a)} \int_0^\infty \lambda^{-(a-1)-1} e^{-b/\lambda} \, d\lambda",
            "The extra factor lowers the shape by one.",
        ),
        step(
            r"= \frac{b \, \Gamma(a-1)}{\Gamma(a)} \int_0^\infty \frac{b^{a-1}}{\Gamma(a-1)}"
            r" \lambda^{-(a-1)-1} e^{-b/\lambda} \, d\lambda",
            "Multiply and divide by the constant that this shape needs.",
        ),
        step(
            r"= \frac{b \, \Gamma(a-1)}{\Gamma(a)}",
            r"The integrand is $\mathrm{IGam}(\lambda \mid a-1, b)$, a density because $a > 1$.",
            uses="inverse-gamma-normalisation",
        ),
        step(
            r"= \frac{b}{a-1}",
            r"Since $\Gamma(a) = (a-1) \, \Gamma(a-1)$.",
            uses="gamma-recurrence",
        ),
    ],
)

derivation(
    "inverse-gamma-second-moment",
    "Second moment of the inverse gamma distribution",
    given=WITH_VARIANCE,
    steps=[
        step(
            r"\mathbb{E}[\lambda^2] = \frac{b^a}{\Gamma(a)}"
            r" \int_0^\infty \lambda^{-(a-2)-1} e^{-b/\lambda} \, d\lambda",
            r"A factor $\lambda^2$ lowers the shape by two.",
        ),
        step(
            r"= \frac{b^2 \, \Gamma(a-2)}{\Gamma(a)}"
            r" \int_0^\infty \mathrm{IGam}(\lambda \mid a-2, b) \, d\lambda",
            "Supply the constant. The new shape is positive because $a > 2$.",
        ),
        step(
            r"= \frac{b^2 \, \Gamma(a-2)}{\Gamma(a)}",
            "The integral is one.",
            uses="inverse-gamma-normalisation",
        ),
        step(
            r"= \frac{b^2}{(a-1)(a-2)}",
            r"Since $\Gamma(a) = (a-1)(a-2) \, \Gamma(a-2)$.",
            uses="gamma-recurrence",
        ),
    ],
)

VARIANCE = derivation(
    "inverse-gamma-variance",
    "Variance of the inverse gamma distribution",
    given=WITH_VARIANCE,
    steps=[
        step(
            r"\operatorname{Var}[\lambda] = \mathbb{E}[\lambda^2] - \mathbb{E}[\lambda]^2",
            "The mean square less the squared mean.",
        ),
        step(
            r"= \frac{b^2}{(a-1)(a-2)} - \left(\frac{b}{a-1}\right)^2",
            uses=["inverse-gamma-second-moment", "inverse-gamma-mean"],
        ),
        step(
            r"= \frac{b^2 \left[ (a-1) - (a-2) \right]}{(a-1)^2 (a-2)}",
            "Put both over a common denominator.",
        ),
        step(r"= \frac{b^2}{(a-1)^2 (a-2)}", "The bracket is one."),
    ],
)

erratum(
    "inverse-gamma-stray-mean",
    "The mean strays into the second moment",
    heading=HEADING,
    kind="false-step",
    explanation="The last two members of the chain for the mean are repeated in the middle of the "
    "chain for the second moment. Strike them out, and what remains is right.",
    given="a > 2\nb > 0",
    printed=r"\frac{b^2}{(a-1)(a-2)} \int_0^{\infty} \frac{b^{a-2}}{\Gamma(a-2)} \lambda^{-a+2-1}"
    r" e^{-\frac{b}{\lambda}} d\lambda = \frac{b}{a-1} \cdot 1 = \frac{b}{a-1}"
    r" = \frac{b^2}{(a-1)(a-2)} \cdot 1",
    corrected=r"\frac{b^2}{(a-1)(a-2)} \int_0^{\infty} \frac{b^{a-2}}{\Gamma(a-2)}"
    r" \lambda^{-a+2-1} e^{-\frac{b}{\lambda}} d\lambda = \frac{b^2}{(a-1)(a-2)} \cdot 1",
    see="inverse-gamma-second-moment",
)

erratum(
    "inverse-gamma-variance-lhs",
    "The variance has no left side",
    heading=HEADING,
    kind="false-step",
    explanation="The last line begins with an equals sign, so it continues the chain for the "
    "second moment, and says that this equals the variance. It should start a new chain. The "
    "line is shown here after the member that it follows.",
    given=WITH_VARIANCE,
    printed=r"\frac{b^2}{(a-1)(a-2)} \cdot 1"
    r" = \frac{b^2}{(a-1)(a-2)} - \left(\frac{b}{a-1}\right)^2 = \frac{b^2}{(a-1)^2(a-2)}",
    corrected=r"\text{Var}\{\lambda\}"
    r" = \frac{b^2}{(a-1)(a-2)} - \left(\frac{b}{a-1}\right)^2 = \frac{b^2}{(a-1)^2(a-2)}",
    see="inverse-gamma-variance",
)

erratum(
    "inverse-gamma-mean-condition",
    "The mean needs a shape above one",
    heading=HEADING,
    kind="missing-condition",
    explanation="The handout states the mean for every shape. For $a < 1$ its formula gives a "
    "positive variable a negative mean. The true mean is infinite there.",
    given=LAW,
    printed=r"\text{mean} = \frac{b}{a-1}",
    restated=r"E\{\lambda\} = \frac{b}{a-1}",
    needs="a > 1",
    corrected=r"E\{\lambda\} = \frac{b}{a-1}",
    see="inverse-gamma-mean",
)

erratum(
    "inverse-gamma-variance-condition",
    "The variance needs a shape above two",
    heading=HEADING,
    kind="missing-condition",
    explanation="For $a < 2$ the formula is negative, which no variance can be. The second moment "
    r"is infinite whenever $a \le 2$.",
    given=LAW,
    printed=r"\text{variance} = \frac{b^2}{(a-1)^2(a-2)}",
    restated=r"\text{Var}\{\lambda\} = \frac{b^2}{(a-1)^2(a-2)}",
    needs="a > 2",
    corrected=r"\text{Var}\{\lambda\} = \frac{b^2}{(a-1)^2(a-2)}",
    see="inverse-gamma-variance",
)

value("inverse-gamma-interval", 1000 * INTERVAL.mean())
value("inverse-gamma-short", 1000 / FAST)
value("inverse-gamma-fast-chance", 100 * (1 - FIRING.cdf(FAST)), digits=2)
value("inverse-gamma-count-rate", 1 / INTERVAL.mean())
value("inverse-gamma-mean-rate", MEAN.at(a=SHAPE, b=SCALE), digits=3)
value("inverse-gamma-spread-rate", VARIANCE.at(a=SHAPE, b=SCALE) ** 0.5, digits=3)


@figure(
    "inverse-gamma-reciprocal",
    alt="Two densities side by side. On the left, the gamma density of the intervals, with a "
    "narrow region of short intervals shaded. On the right, the inverse gamma density of the "
    "rates, where the same probability is shaded as a long, thin right tail.",
    caption="The two shaded areas are equal, because they are the same spikes. Taking reciprocals "
    "stretches a narrow band of short intervals into a tail without end.",
)
def reciprocal(canvas: Figure) -> None:
    left, right = canvas.subplots(1, 2)
    wait, rate = np.linspace(0.1, 120, 600), np.linspace(0.1, 150, 600)
    per_millisecond = INTERVAL.pdf(wait / 1000) / 1000
    frame = 1.05 * 150 * FIRING.pdf(rate).max()  # shared, so that equal areas look equal
    left.plot(wait, per_millisecond)
    left.fill_between(wait, per_millisecond, where=list(wait <= 1000 / FAST), color="C1", alpha=0.5)
    left.set(
        xlabel="interval (ms)", ylabel="density", xlim=(0, 120), ylim=(0, frame / 120), yticks=[]
    )
    right.plot(rate, FIRING.pdf(rate))
    right.fill_between(rate, FIRING.pdf(rate), where=list(rate >= FAST), color="C1", alpha=0.5)
    right.set(xlabel=r"rate $\lambda$ (Hz)", xlim=(0, 150), ylim=(0, frame / 150), yticks=[])


@simulation("inverse-gamma-firing", "Instantaneous rates, from intervals built of stages")
def firing(rng: Generator) -> list[Comparisons]:
    def rates(stages: int) -> np.ndarray:
        return 1 / sum(rng.exponential(1 / SCALE, size=(stages, 400_000)), np.zeros(400_000))

    ours, regular, irregular = rates(SHAPE), rates(REGULAR), rates(1)
    deviations = regular - MEAN.at(a=REGULAR, b=SCALE)
    return [
        mean(f"Mean, shape {SHAPE}", ours, exact=MEAN.at(a=SHAPE, b=SCALE)),
        mean(f"Variance, shape {REGULAR}", deviations**2, exact=VARIANCE.at(a=REGULAR, b=SCALE)),
        fit(rf"$\mathrm{{IGam}}({SHAPE}, {SCALE})$", ours, cdf=FIRING.cdf),
        fit(rf"$\mathrm{{IGam}}(1, {SCALE})$", irregular, cdf=InverseGamma(1, SCALE).cdf),
    ]


# The solutions of the exercises.

derivation(
    "inverse-gamma-shape-from-moments",
    "The shape from the moments",
    given=WITH_VARIANCE,
    steps=[
        step(
            r"\frac{\mathbb{E}[\lambda]^2}{\operatorname{Var}[\lambda]} + 2"
            r" = \frac{b^2}{(a-1)^2} \cdot \frac{(a-1)^2 (a-2)}{b^2} + 2",
            uses=["inverse-gamma-mean", "inverse-gamma-variance"],
        ),
        step("= a", "The scale cancels."),
    ],
)

NOISE = value("inverse-gamma-noise-mean", 10)
NOISE_SPREAD = value("inverse-gamma-noise-spread", 5)
NOISE_SHAPE = value("inverse-gamma-noise-shape", NOISE**2 / NOISE_SPREAD**2 + 2)
value("inverse-gamma-noise-scale", NOISE * (NOISE_SHAPE - 1))

derivation(
    "inverse-gamma-peak",
    "Where the slope is zero",
    given=r"a, b, \lambda > 0",
    steps=[
        step(
            r"\frac{d}{d\lambda} \log \mathrm{IGam}(\lambda \mid a, b)"
            r" = \frac{b}{\lambda^2} - \frac{a+1}{\lambda}",
            "One term comes from the exponential, and one from the power.",
        ),
        step(
            r"\frac{b}{\lambda^2} = \frac{a+1}{\lambda}", "At the peak they balance.", assume=True
        ),
        step(r"\lambda = \frac{b}{a+1}", "Clear the fractions.", solve=r"\lambda"),
    ],
)
value("inverse-gamma-peak-rate", FIRING.mode())

derivation(
    "inverse-gamma-any-moment",
    "Any moment of the inverse gamma distribution",
    given=r"""
    a, b > 0
    k < a
    \lambda \sim \mathrm{IGam}(a, b)
    """,
    steps=[
        step(
            r"\mathbb{E}[\lambda^k] = \frac{b^a}{\Gamma(a)}"
            r" \int_0^\infty \lambda^{-(a-k)-1} e^{-b/\lambda} \, d\lambda",
            "The shape goes down by $k$.",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a)} \cdot \frac{\Gamma(a-k)}{b^{a-k}}",
            "The integral is the reciprocal of the new density's constant.",
            uses="inverse-gamma-normalisation",
        ),
        step(r"= \frac{b^k \, \Gamma(a-k)}{\Gamma(a)}", "Collect the powers of $b$."),
    ],
)

derivation(
    "inverse-gamma-one-reading",
    "The density of a variance after one reading",
    given=r"""
    a, b, v > 0
    x \in \mathbb{R}
    """,
    steps=[
        step(
            r"\mathcal{N}(x \mid 0, v) \, \mathrm{IGam}(v \mid a, b)"
            r" \propto v^{-1/2} e^{-x^2/(2v)} \cdot v^{-a-1} e^{-b/v}",
            "Drop every factor that does not hold $v$.",
            varying="v",
        ),
        step(
            r"= v^{-(a + 1/2) - 1} e^{-(b + x^2/2)/v}",
            "Join the powers, and join the exponentials.",
        ),
        step(
            r"\propto \mathrm{IGam}\left(v \mid a + \frac{1}{2}, b + \frac{x^2}{2}\right)",
            "Read off the shape and the scale.",
            varying="v",
        ),
    ],
)

derivation(
    "inverse-gamma-updated-mean",
    "Its mean",
    given=r"""
    a > 1/2
    b > 0
    v \sim \mathrm{IGam}(a, b)
    x \mid v \sim \mathcal{N}(0, v)
    """,
    steps=[
        step(
            r"\mathbb{E}[v \mid x] = \frac{b + x^2/2}{(a + 1/2) - 1}",
            "The new scale, over the new shape less one.",
            uses=["inverse-gamma-one-reading", "inverse-gamma-mean"],
        ),
        step(r"= \frac{2b + x^2}{2a - 1}", "Double the numerator and the denominator."),
    ],
)
