"""The beta distribution."""

from fractions import Fraction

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
from lecturekit.distributions import Beta

PARAMETERS = "a, b > 0"
LAW = r"""
a, b > 0
\mu \sim \mathrm{Beta}(a, b)
"""
CONSTANT = r"\frac{\Gamma(a+b)}{\Gamma(a) \, \Gamma(b)}"

# The pilot study of the story, and the belief that it leaves when the prior is flat.
PATIENTS = value("beta-patients", 10)
RESPONDERS = value("beta-responders", 7)
FAILURES = value("beta-failures", PATIENTS - RESPONDERS)
A, B = value("beta-a", RESPONDERS + 1), value("beta-b", FAILURES + 1)
LARGER = value("beta-larger-study", 10 * PATIENTS)
BELIEF = Beta(A, B)

derivation(
    "beta-normalisation",
    "The beta density has area one",
    given=PARAMETERS,
    steps=[
        step(
            r"\int_0^1 \mathrm{Beta}(\mu \mid a, b) \, d\mu"
            rf" = {CONSTANT} \int_0^1 \mu^{{a-1}} (1-\mu)^{{b-1}} \, d\mu",
            r"Take out what does not depend on $\mu$.",
        ),
        step(
            rf"= {CONSTANT} \cdot \frac{{\Gamma(a) \, \Gamma(b)}}{{\Gamma(a+b)}} = 1",
            "The constant is the reciprocal of the integral.",
            uses="beta-integral",
        ),
    ],
)

MEAN = derivation(
    "beta-mean",
    "Mean of the beta distribution",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[\mu] = \int_0^1 \mu \, " + CONSTANT + r" \mu^{a-1} (1-\mu)^{b-1} \, d\mu",
            "Weight each value by its density.",
        ),
        step(
            "= " + CONSTANT + r" \int_0^1 \mu^{(a+1)-1} (1-\mu)^{b-1} \, d\mu",
            "The extra factor raises $a$ by one and leaves $b$ alone.",
        ),
        step(
            r"= \frac{\Gamma(a+1)}{\Gamma(a)} \frac{\Gamma(a+b)}{\Gamma(a+b+1)}"
            r" \int_0^1 \mathrm{Beta}(\mu \mid a+1, b) \, d\mu",
            r"Multiply and divide by the constant of the new density. $\Gamma(b)$ cancels.",
        ),
        step(
            r"= \frac{\Gamma(a+1)}{\Gamma(a)} \frac{\Gamma(a+b)}{\Gamma(a+b+1)}",
            "The integral is one.",
            uses="beta-normalisation",
        ),
        step(
            r"= \frac{a}{a+b}",
            "In each ratio the arguments are one apart.",
            uses="gamma-recurrence",
        ),
    ],
)

derivation(
    "beta-second-moment",
    "Second moment of the beta distribution",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[\mu^2] = " + CONSTANT + r" \int_0^1 \mu^{(a+2)-1} (1-\mu)^{b-1} \, d\mu",
            r"A factor $\mu^2$ raises $a$ by two.",
        ),
        step(
            r"= \frac{\Gamma(a+2)}{\Gamma(a)} \frac{\Gamma(a+b)}{\Gamma(a+b+2)}"
            r" \int_0^1 \mathrm{Beta}(\mu \mid a+2, b) \, d\mu",
            "Multiply and divide by the constant of the new density.",
        ),
        step(
            r"= \frac{\Gamma(a+2)}{\Gamma(a)} \frac{\Gamma(a+b)}{\Gamma(a+b+2)}",
            "The integral is one.",
            uses="beta-normalisation",
        ),
        step(
            r"= \frac{a(a+1)}{(a+b)(a+b+1)}",
            "Each ratio takes two steps, and leaves two factors.",
            uses="gamma-recurrence",
        ),
    ],
)

VARIANCE = derivation(
    "beta-variance",
    "Variance of the beta distribution",
    given=LAW,
    steps=[
        step(
            r"\operatorname{Var}[\mu] = \mathbb{E}[\mu^2] - \mathbb{E}[\mu]^2",
            "The mean square less the squared mean.",
        ),
        step(
            r"= \frac{a(a+1)}{(a+b)(a+b+1)} - \left(\frac{a}{a+b}\right)^2",
            uses=["beta-second-moment", "beta-mean"],
        ),
        step(
            r"= \frac{a \left[ (a+1)(a+b) - a(a+b+1) \right]}{(a+b)^2 (a+b+1)}",
            "Put both over a common denominator.",
        ),
        step(r"= \frac{ab}{(a+b)^2 (a+b+1)}", "Only $b$ survives in the bracket."),
    ],
)

erratum(
    "normalisations-assumed",
    "The areas are taken to be one",
    heading="Beta Distribution",
    kind="gap",
    explanation="The handout finds moments by replacing the integral of a density with one, but "
    "shows that the area is one only for the Gaussian. For the beta density it is the self-study "
    "identity, after a change of variable. The binomial, Poisson, gamma, inverse gamma, Dirichlet "
    "and multivariate Gaussian have the same gap, and each of their chapters fills it.",
    given=PARAMETERS,
    printed=r"\int_0^1 \frac{a}{a+b} \frac{\Gamma(a+1+b)}{\Gamma(a+1)\Gamma(b)} \mu^{a+1-1}"
    r" (1-\mu)^{b-1} d\mu = \frac{a}{a+b} \cdot 1",
    corrected=r"\int_0^1 \mu^{a-1} (1-\mu)^{b-1} \, d\mu"
    r" = \frac{\Gamma(a) \, \Gamma(b)}{\Gamma(a+b)}",
    see=["beta-integral", "beta-normalisation"],
)

erratum(
    "repeated-lines",
    "Some lines are printed twice",
    heading="Beta Distribution",
    kind="notation",
    explanation="The chain for the second moment returns to its first integral before it goes on. "
    "The two self-study identities are also printed twice, and so is the expanded quadratic form "
    "of the marginal Gaussian. The repetitions are true, and can be passed over.",
    see="beta-second-moment",
)

value("beta-pilot-mean", MEAN.at(a=A, b=B), digits=2)
value("beta-pilot-spread", VARIANCE.at(a=A, b=B) ** 0.5, digits=2)
value("beta-pilot-below-half", 100 * BELIEF.cdf(0.5), digits=2)


@figure(
    "beta-evidence",
    alt="Three beta densities on the unit interval. With no patients the density is flat. After "
    "ten it is a broad hump that peaks at seven tenths. After a hundred it is a narrow spike at "
    "the same place.",
    caption="The proportion of responders places the peak, and the number of patients sets its "
    "width. Both studies saw the same proportion.",
)
def evidence(canvas: Figure) -> None:
    axes = canvas.subplots()
    rate = np.linspace(0.001, 0.999, 500)
    for patients in (0, PATIENTS, LARGER):
        responders = patients * RESPONDERS // PATIENTS
        belief = Beta(responders + 1, patients - responders + 1)
        label = f"{responders} of {patients} respond" if patients else "no patients yet"
        axes.plot(rate, belief.pdf(rate), label=label)
    axes.set(xlabel=r"response rate $\mu$", ylabel="density", xlim=(0, 1), ylim=(0, None))
    axes.legend(loc="upper left")


@simulation("beta-pilot-studies", "Response rates of the drugs whose pilot study matched ours")
def pilot_studies(rng: Generator) -> list[Comparisons]:
    rates = rng.uniform(size=2_000_000)
    kept = rates[rng.binomial(PATIENTS, rates) == RESPONDERS]
    centre = MEAN.at(a=A, b=B)
    return [
        mean("Mean", kept, exact=centre),
        mean("Variance", (kept - centre) ** 2, exact=VARIANCE.at(a=A, b=B)),
        fit(rf"$\mathrm{{Beta}}({A}, {B})$", kept, cdf=BELIEF.cdf),
    ]


# The solutions of the exercises.

derivation(
    "beta-weight-from-moments",
    "The total weight from the moments",
    given=LAW,
    steps=[
        step(
            r"\frac{\mathbb{E}[\mu] \, (1 - \mathbb{E}[\mu])}{\operatorname{Var}[\mu]} - 1"
            r" = \frac{ab}{(a+b)^2} \cdot \frac{(a+b)^2 (a+b+1)}{ab} - 1",
            uses=["beta-mean", "beta-variance"],
        ),
        step("= a + b", "Cancel."),
    ],
)

CENTRE, SPREAD = Fraction(1, 5), Fraction(1, 10)
value("beta-prior-mean", CENTRE, digits=2)
value("beta-prior-spread", SPREAD, digits=2)
TOTAL = value("beta-prior-weight", CENTRE * (1 - CENTRE) / SPREAD**2 - 1)
value("beta-prior-a", CENTRE * TOTAL)
value("beta-prior-b", (1 - CENTRE) * TOTAL)

derivation(
    "beta-peak",
    "Where the slope is zero",
    given=r"""
    a, b > 1
    0 < \mu < 1
    """,
    steps=[
        step(
            r"\frac{d}{d\mu} \log \mathrm{Beta}(\mu \mid a, b)"
            r" = \frac{a-1}{\mu} - \frac{b-1}{1-\mu}",
            "The logarithm turns the powers into factors, and the constant has no slope.",
        ),
        step(r"\frac{a-1}{\mu} = \frac{b-1}{1-\mu}", "At the peak the terms balance.", assume=True),
        step(r"\mu = \frac{a-1}{a+b-2}", "Clear the fractions, and solve.", solve=r"\mu"),
    ],
)

DISCORDANT = derivation(
    "beta-discordant-pair",
    "One responds and the other does not",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[2\mu(1-\mu)] = 2 \, "
            + CONSTANT
            + r" \int_0^1 \mu^{a} (1-\mu)^{b} \, d\mu",
            "Both powers go up by one.",
        ),
        step(
            "= 2 \\, " + CONSTANT + r" \cdot \frac{\Gamma(a+1) \, \Gamma(b+1)}{\Gamma(a+b+2)}",
            uses="beta-integral",
        ),
        step(
            r"= \frac{2ab}{(a+b)(a+b+1)}",
            "One step each for $a$ and $b$, and two for their sum.",
            uses="gamma-recurrence",
        ),
    ],
)
value("beta-discordant-chance", DISCORDANT.at(a=A, b=B), digits=2)
value("beta-discordant-naive", 2 * MEAN.at(a=A, b=B) * (1 - MEAN.at(a=A, b=B)), digits=2)

derivation(
    "beta-mean-odds",
    "Mean of the odds",
    given=r"""
    a > 0
    b > 1
    \mu \sim \mathrm{Beta}(a, b)
    """,
    steps=[
        step(
            r"\mathbb{E}\left[\frac{\mu}{1-\mu}\right] = "
            + CONSTANT
            + r" \int_0^1 \mu^{(a+1)-1} (1-\mu)^{(b-1)-1} \, d\mu",
            "One power goes up and the other goes down.",
        ),
        step(
            r"= \frac{\Gamma(a+1)}{\Gamma(a)} \frac{\Gamma(b-1)}{\Gamma(b)}",
            r"The sum of the arguments has not changed, so $\Gamma(a+b)$ cancels.",
            uses="beta-integral",
        ),
        step(r"= \frac{a}{b-1}", uses="gamma-recurrence"),
    ],
)

derivation(
    "beta-from-gamma-waits",
    "The density of the share",
    given=r"""
    a, b, c > 0
    0 < \mu < 1
    """,
    steps=[
        step(
            r"\int_0^\infty \mathrm{Gam}(\mu s \mid a, c) \, \mathrm{Gam}((1-\mu) s \mid b, c)"
            r" \, s \, ds"
            r" = \frac{c^{a+b} \mu^{a-1} (1-\mu)^{b-1}}{\Gamma(a) \, \Gamma(b)}"
            r" \int_0^\infty s^{a+b-1} e^{-cs} \, ds",
            r"The two exponentials join into one that is free of $\mu$.",
        ),
        step(
            "= " + CONSTANT + r" \mu^{a-1} (1-\mu)^{b-1}",
            "The integral cancels the power of $c$.",
            uses="gamma-integral-with-rate",
        ),
        step(r"= \mathrm{Beta}(\mu \mid a, b)"),
    ],
)
