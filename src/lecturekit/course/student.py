"""Student's t distribution."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import (
    Comparisons,
    derivation,
    figure,
    fit,
    mean,
    simulation,
    step,
    value,
)
from lecturekit.distributions import Gaussian, StudentT

# The constant in front of the density.
C = (
    r"c := \frac{\Gamma\left(\frac{\nu+1}{2}\right)}{\Gamma\left(\frac{\nu}{2}\right)}"
    r" \left(\frac{\lambda}{\pi\nu}\right)^{1/2}"
)


def law(above: int) -> str:
    """Declare a t variable with more than so many degrees of freedom."""
    return rf"""
    \mu \in \mathbb{{R}}
    \lambda > 0
    \nu > {above}
    x \sim \mathrm{{St}}(\mu, \lambda, \nu)
    """


derivation(
    "student-mixture-integral",
    "Averaging over the precision",
    given=r"""
    x, \mu \in \mathbb{R}
    a, b > 0
    r := b + \frac{(x-\mu)^2}{2}
    """,
    sheet=False,
    steps=[
        step(
            r"\int_0^\infty \mathcal{N}(x \mid \mu, \tau^{-1}) \, \mathrm{Gam}(\tau \mid a, b)"
            r" \, d\tau"
            r" = \int_0^\infty \left(\frac{\tau}{2\pi}\right)^{1/2} e^{-\frac{\tau}{2}(x-\mu)^2}"
            r" \, \frac{b^a}{\Gamma(a)} \tau^{a-1} e^{-b\tau} \, d\tau",
            "Write out both densities.",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a) \sqrt{2\pi}} \int_0^\infty \tau^{(a + 1/2) - 1} e^{-r\tau}"
            r" \, d\tau",
            "The Gaussian adds one half to the shape, and raises the rate from $b$ to $r$.",
        ),
        step(
            r"= \frac{b^a}{\Gamma(a) \sqrt{2\pi}} \, \frac{1}{r^{a + 1/2}}"
            r" \int_0^\infty t^{(a + 1/2) - 1} e^{-t} \, dt",
            r"Substitute $t$ for $r\tau$.",
            substitute=r"t = r\tau",
        ),
        step(
            r"= \frac{\Gamma\left(a + \frac{1}{2}\right)}{\Gamma(a)} \frac{b^a}{\sqrt{2\pi}}"
            r" \left[b + \frac{(x-\mu)^2}{2}\right]^{-(a + 1/2)}",
            "The integral is a gamma function. Write $r$ out again.",
        ),
    ],
)

derivation(
    "student-mixture",
    "Student's t is a mixture of Gaussians",
    given=r"""
    x, \mu \in \mathbb{R}
    a, b > 0
    \lambda := a / b
    \nu := 2a
    """,
    steps=[
        step(
            r"\int_0^\infty \mathcal{N}(x \mid \mu, \tau^{-1}) \, \mathrm{Gam}(\tau \mid a, b)"
            r" \, d\tau"
            r" = \frac{\Gamma\left(a + \frac{1}{2}\right)}{\Gamma(a)}"
            r" \left(\frac{1}{2\pi b}\right)^{1/2}"
            r" \left[1 + \frac{(x-\mu)^2}{2b}\right]^{-(a + 1/2)}",
            r"Take a factor $b$ out of the bracket. With the $b^a$ in front, it leaves $b^{-1/2}$.",
            uses="student-mixture-integral",
        ),
        step(
            r"= \frac{\Gamma\left(\frac{\nu+1}{2}\right)}{\Gamma\left(\frac{\nu}{2}\right)}"
            r" \left(\frac{\lambda}{\pi\nu}\right)^{1/2}"
            r" \left[1 + \frac{\lambda (x-\mu)^2}{\nu}\right]^{-\frac{\nu+1}{2}}",
            r"Rename, with $a = \nu/2$ and $2b = \nu/\lambda$.",
        ),
        step(r"= \mathrm{St}(x \mid \mu, \lambda, \nu)"),
    ],
)

derivation(
    "student-normalisation",
    "Student's t density has area one",
    given="\n".join([r"\mu \in \mathbb{R}", r"\lambda, \nu > 0", C]),
    steps=[
        step(
            r"\int_{-\infty}^\infty \mathrm{St}(x \mid \mu, \lambda, \nu) \, dx"
            r" = c \int_{-\infty}^\infty"
            r" \left[1 + \frac{\lambda z^2}{\nu}\right]^{-\frac{\nu+1}{2}} dz",
            r"Measure from the centre: substitute $z$ for $x - \mu$.",
            substitute=r"z = x - \mu",
        ),
        step(
            r"= 2c \int_0^\infty \left[1 + \frac{\lambda z^2}{\nu}\right]^{-\frac{\nu+1}{2}} dz",
            "The integrand is even, so keep one half and double it.",
        ),
        step(
            r"= c \sqrt{\frac{\nu}{\lambda}} \int_0^\infty t^{-1/2} (1+t)^{-\frac{\nu+1}{2}} \, dt",
            r"Substitute $t$ for $\lambda z^2/\nu$, so that $dz$ becomes"
            r" $\frac{1}{2} \sqrt{\nu/\lambda} \, t^{-1/2} \, dt$.",
            substitute=r"t = \frac{\lambda}{\nu} z^2",
        ),
        step(
            r"= c \sqrt{\frac{\nu}{\lambda}} \, \frac{\Gamma\left(\frac{1}{2}\right)"
            r" \Gamma\left(\frac{\nu}{2}\right)}{\Gamma\left(\frac{\nu+1}{2}\right)}",
            r"A beta integral, with arguments $1/2$ and $\nu/2$.",
            uses="beta-prime-integral",
        ),
        step(
            r"= \frac{\Gamma\left(\frac{1}{2}\right)}{\sqrt{\pi}} = 1",
            "Write out $c$, and cancel.",
            uses="gamma-half",
        ),
    ],
)

derivation(
    "student-half-moment",
    "The pull of one side is finite",
    given="\n".join([r"\lambda > 0", r"\nu > 1", C]),
    sheet=False,
    steps=[
        step(
            r"\int_0^\infty z \, \mathrm{St}(z \mid 0, \lambda, \nu) \, dz"
            r" = \frac{c \, \nu}{2\lambda} \int_0^\infty (1+t)^{-\frac{\nu+1}{2}} \, dt",
            r"The same substitution. Now $z \, dz$ is a constant times $dt$.",
            substitute=r"t = \frac{\lambda}{\nu} z^2",
        ),
        step(
            r"= \frac{c \, \nu}{2\lambda}"
            r" \left[ -\frac{2}{\nu - 1} (1+t)^{-\frac{\nu-1}{2}} \right]_0^\infty",
            "Integrate the power.",
        ),
        step(
            r"= \frac{c \, \nu}{\lambda (\nu - 1)}",
            r"The bracket vanishes at infinity, but only because $\nu > 1$.",
        ),
    ],
)

RIGHT_HALF = r" + \int_0^\infty z \, \mathrm{St}(z \mid 0, \lambda, \nu) \, dz"

derivation(
    "student-halves-cancel",
    "The two sides cancel",
    given="\\lambda > 0\n\\nu > 1",
    sheet=False,
    steps=[
        step(
            r"\int_{-\infty}^\infty z \, \mathrm{St}(z \mid 0, \lambda, \nu) \, dz"
            r" = \int_{-\infty}^0 z \, \mathrm{St}(z \mid 0, \lambda, \nu) \, dz" + RIGHT_HALF,
            "Split at the centre.",
        ),
        step(
            r"= \int_\infty^0 t \, \mathrm{St}(-t \mid 0, \lambda, \nu) \, dt" + RIGHT_HALF,
            "On the left put $-t$ for $z$. The signs from $z$ and $dz$ cancel, and the lower limit "
            r"becomes $+\infty$.",
            substitute="z = -t",
        ),
        step(
            r"= -\int_0^\infty t \, \mathrm{St}(t \mid 0, \lambda, \nu) \, dt" + RIGHT_HALF,
            "Turning the limits round costs a sign. The density is even.",
        ),
        step("= 0", "The two integrals are the same finite number.", uses="student-half-moment"),
    ],
)

MEAN = derivation(
    "student-mean",
    "Mean of Student's t distribution",
    given=law(above=1),
    steps=[
        step(
            r"\mathbb{E}[x] = \int_{-\infty}^\infty x \, \mathrm{St}(x \mid \mu, \lambda, \nu)"
            r" \, dx",
            "Weight each value by its density.",
        ),
        step(
            r"= \int_{-\infty}^\infty (z + \mu) \, \mathrm{St}(z \mid 0, \lambda, \nu) \, dz",
            r"Substitute $z$ for $x - \mu$.",
            substitute=r"z = x - \mu",
        ),
        step(
            r"= 0 + \mu \int_{-\infty}^\infty \mathrm{St}(z \mid 0, \lambda, \nu) \, dz",
            "The term in $z$ contributes nothing.",
            uses="student-halves-cancel",
        ),
        step(r"= \mu", "The area is one.", uses="student-normalisation"),
    ],
)

derivation(
    "student-centred-square",
    "The mean square about the centre",
    given="\n".join([r"\lambda > 0", r"\nu > 2", C]),
    sheet=False,
    steps=[
        step(
            r"\int_{-\infty}^\infty z^2 \, \mathrm{St}(z \mid 0, \lambda, \nu) \, dz"
            r" = 2c \int_0^\infty z^2"
            r" \left[1 + \frac{\lambda z^2}{\nu}\right]^{-\frac{\nu+1}{2}} dz",
            "This integrand is even, so the two halves add.",
        ),
        step(
            r"= c \left(\frac{\nu}{\lambda}\right)^{3/2}"
            r" \int_0^\infty t^{1/2} (1+t)^{-\frac{\nu+1}{2}} \, dt",
            r"Substitute as for the area. The factor $z^2$ brings an extra $\nu t/\lambda$.",
            substitute=r"t = \frac{\lambda}{\nu} z^2",
        ),
        step(
            r"= c \left(\frac{\nu}{\lambda}\right)^{3/2} \frac{\Gamma\left(\frac{3}{2}\right)"
            r" \Gamma\left(\frac{\nu}{2} - 1\right)}{\Gamma\left(\frac{\nu+1}{2}\right)}",
            r"The arguments are $3/2$ and $\nu/2 - 1$. The second is positive because $\nu > 2$.",
            uses="beta-prime-integral",
        ),
        step(
            r"= \frac{\nu}{\lambda} \cdot \frac{\Gamma\left(\frac{3}{2}\right)}"
            r"{\Gamma\left(\frac{1}{2}\right)} \cdot"
            r" \frac{\Gamma\left(\frac{\nu}{2} - 1\right)}{\Gamma\left(\frac{\nu}{2}\right)}",
            r"Write out $c$, with $\Gamma(1/2)$ for its $\sqrt{\pi}$.",
            uses="gamma-half",
        ),
        step(
            r"= \frac{\nu}{\lambda} \cdot \frac{1}{2} \cdot \frac{1}{\nu/2 - 1}",
            "In each ratio the arguments are one apart.",
            uses="gamma-recurrence",
        ),
        step(r"= \frac{1}{\lambda} \, \frac{\nu}{\nu - 2}", "Multiply out."),
    ],
)

derivation(
    "student-second-moment",
    "Second moment of Student's t distribution",
    given=law(above=2),
    steps=[
        step(
            r"\mathbb{E}[x^2]"
            r" = \mathbb{E}[(x-\mu)^2] + 2\mu \, \mathbb{E}[x - \mu] + \mu^2",
            r"Write $x$ as $(x - \mu) + \mu$, and expand the square.",
        ),
        step(
            r"= \int_{-\infty}^\infty z^2 \, \mathrm{St}(z \mid 0, \lambda, \nu) \, dz + \mu^2",
            r"The cross term is zero. In the first term, write $z$ for $x - \mu$.",
            uses="student-mean",
        ),
        step(r"= \frac{1}{\lambda} \, \frac{\nu}{\nu - 2} + \mu^2", uses="student-centred-square"),
    ],
)

VARIANCE = derivation(
    "student-variance",
    "Variance of Student's t distribution",
    given=law(above=2),
    steps=[
        step(
            r"\operatorname{Var}[x] = \mathbb{E}[x^2] - \mathbb{E}[x]^2",
            "The mean square less the squared mean.",
        ),
        step(
            r"= \frac{1}{\lambda} \, \frac{\nu}{\nu - 2} + \mu^2 - \mu^2",
            uses=["student-second-moment", "student-mean"],
        ),
        step(r"= \frac{1}{\lambda} \, \frac{\nu}{\nu - 2}", "The centre drops out."),
    ],
)

# The recording of the story, in units that make the mean precision one.
FREEDOM = value("student-freedom", 5)
LIGHT = value("student-light-freedom", 20)
FAR = value("student-far", 5)
SPREAD = VARIANCE.at(lam=1, nu=FREEDOM) ** 0.5
RECORDING, BELL = StudentT(0, 1, FREEDOM), Gaussian(0, SPREAD**2)
value("student-far-rarity", 1 / (2 * RECORDING.cdf(-FAR * SPREAD)), digits=2)
value("student-far-rarity-gaussian", 1 / (2 * BELL.cdf(-FAR * SPREAD)), digits=2)
value("student-inflation", SPREAD**2, digits=3)


@figure(
    "student-tails",
    alt="A t density and a Gaussian of the same variance, drawn twice. On an ordinary scale they "
    "are similar bells, the t a little taller. On a logarithmic scale the Gaussian plunges like "
    "a parabola, while the t flattens out and lies thousands of times higher at the edges.",
    caption="The same two densities, of equal variance, on an ordinary and on a logarithmic "
    "scale. The difference that matters is in the tails, where an ordinary plot can't show it.",
)
def tails(canvas: Figure) -> None:
    plain, logarithmic = canvas.subplots(1, 2)
    distance = np.linspace(-6, 6, 500)
    for axes in (plain, logarithmic):
        for member, label in ((RECORDING, rf"t, $\nu = {FREEDOM}$"), (BELL, "Gaussian")):
            axes.plot(distance, SPREAD * member.pdf(SPREAD * distance), label=label)
        axes.set(xlabel="standard deviations", xlim=(-6, 6), xticks=[-5, 0, 5])
    plain.set(ylabel="density", ylim=(0, None))
    logarithmic.set(yscale="log", ylim=(1e-8, 1))
    logarithmic.legend(loc="lower center", handlelength=1.4)


@simulation("student-changing-noise", "Gaussian samples, each with a precision of its own")
def changing_noise(rng: Generator) -> list[Comparisons]:
    mu, lam = 3, 4  # not zero and one, where a lost parameter would go unseen

    def samples(nu: float) -> np.ndarray:
        a, b = nu / 2, nu / (2 * lam)
        return rng.normal(mu, rng.gamma(a, 1 / b, size=400_000) ** -0.5)

    ours, light, cauchy = samples(FREEDOM), samples(LIGHT), samples(1)
    return [
        mean(f"Mean, {FREEDOM} degrees of freedom", ours, exact=MEAN.at(mu=mu)),
        mean(
            f"Variance, {LIGHT} degrees of freedom",
            (light - mu) ** 2,
            exact=VARIANCE.at(lam=lam, nu=LIGHT),
        ),
        fit(rf"$\mathrm{{St}}({mu}, {lam}, {FREEDOM})$", ours, cdf=StudentT(mu, lam, FREEDOM).cdf),
        fit(rf"$\mathrm{{St}}({mu}, {lam}, 1)$", cauchy, cdf=StudentT(mu, lam, 1).cdf),
    ]
