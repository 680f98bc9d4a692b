"""The Bernoulli distribution."""

from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import Comparisons, derivation, figure, mean, simulation, step, value
from lecturekit.distributions import Bernoulli

PARAMETER = r"0 \le \mu \le 1"
LAW = r"""
0 \le \mu \le 1
x \sim \mathrm{Bern}(\mu)
"""

# The release site of the story: the chance that a spike makes it release a vesicle.
RELEASE = value("bernoulli-release", 0.3)
value("bernoulli-release-percent", 100 * RELEASE)


derivation(
    "bernoulli-normalisation",
    "The two probabilities add up to one",
    given=PARAMETER,
    steps=[
        step(
            r"\sum_{x=0}^{1} \mathrm{Bern}(x \mid \mu) = \mu^0 (1-\mu)^1 + \mu^1 (1-\mu)^0",
            "Write out the failure and the success.",
        ),
        step(r"= (1-\mu) + \mu = 1", "A factor to the power zero is one."),
    ],
)

MEAN = derivation(
    "bernoulli-mean",
    "Mean of the Bernoulli distribution",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[x] = P(x = 0) \cdot 0 + P(x = 1) \cdot 1",
            "Weight each value by its probability.",
        ),
        step(r"= (1-\mu) \cdot 0 + \mu \cdot 1", "Put in the two probabilities."),
        step(r"= \mu", "Only the success counts."),
    ],
)

derivation(
    "bernoulli-second-moment",
    "Second moment of the Bernoulli distribution",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[x^2] = P(x = 0) \cdot 0^2 + P(x = 1) \cdot 1^2",
            "Square the values, and keep their probabilities.",
        ),
        step(r"= \mu", "Zero and one are their own squares."),
    ],
)

VARIANCE = derivation(
    "bernoulli-variance",
    "Variance of the Bernoulli distribution",
    given=LAW,
    steps=[
        step(
            r"\operatorname{Var}[x] = \mathbb{E}[(x - \mu)^2]",
            "The mean squared distance from the mean.",
            uses="bernoulli-mean",
        ),
        step(
            r"= \mathbb{E}[x^2] - 2\mu \, \mathbb{E}[x] + \mu^2",
            "Multiply out. The mean of a sum is the sum of the means, and constants come out.",
        ),
        step(
            r"= \mathbb{E}[x^2] - \mathbb{E}[x]^2",
            r"Since $\mu$ is the mean, the last two terms combine.",
        ),
        step(r"= \mu - \mu^2", uses=["bernoulli-second-moment", "bernoulli-mean"]),
        step(r"= \mu(1-\mu)", "The chance of success times the chance of failure."),
    ],
)

value("bernoulli-release-variance", VARIANCE.at(mu=RELEASE))


@figure(
    "bernoulli-trials",
    alt="Three rows of sixty trials, with a tick for each success. The top row has few ticks and "
    "the bottom row few gaps, while the middle row is an irregular mixture. Beside them, the "
    "variance is an arch that is zero at both ends and highest at one half.",
    caption="An even chance is the hardest to predict. On the left, each tick is a success in a "
    "simulated run of trials. On the right are the exact variances for those three chances.",
    size=(5.6, 2.5),
)
def trials(canvas: Figure) -> None:
    runs, arch = canvas.subplots(1, 2, width_ratios=(3, 2))
    rng, chances = np.random.default_rng(1), (0.1, 0.5, 0.9)
    grid = np.linspace(0, 1, 101)
    arch.plot(grid, Bernoulli(grid).var(), color="C4", linewidth=1)
    for row, chance in enumerate(chances):
        successes = 1 + np.flatnonzero(rng.random(60) < chance)
        runs.vlines(successes, row - 0.3, row + 0.3, color=f"C{row}")
        arch.plot(chance, VARIANCE.at(mu=chance), "o", color=f"C{row}")
    runs.set_yticks(range(len(chances)), [rf"$\mu = {chance}$" for chance in chances])
    runs.set(xlabel="trial", xlim=(0, 61), ylim=(2.6, -0.6))
    arch.set(xlabel=r"$\mu$", ylabel="variance", xlim=(0, 1), ylim=(0, 0.28))


@simulation("bernoulli-synapse", "Spikes at a weak release site and at a strong one")
def synapse(rng: Generator) -> list[Comparisons]:
    comparisons = []
    for site, chance in (("Weak", RELEASE), ("Strong", 0.9)):
        released = rng.random(200_000) < chance
        centre = MEAN.at(mu=chance)
        comparisons += [
            mean(f"{site} site: failures", ~released, exact=Bernoulli(chance).pmf(0)),
            mean(f"{site} site: mean", released, exact=centre),
            mean(f"{site} site: variance", (released - centre) ** 2, exact=VARIANCE.at(mu=chance)),
        ]
    return comparisons


# The solutions of the exercises.

derivation(
    "bernoulli-current-variance",
    "Variance of a current that is on or off",
    given=LAW + r"c \in \mathbb{R}",
    steps=[
        step(
            r"\operatorname{Var}[cx] = \mathbb{E}[c^2 x^2] - \mathbb{E}[cx]^2",
            "The mean square less the squared mean.",
        ),
        step(
            r"= c^2 \mu - (c\mu)^2",
            "Constants come out of a mean.",
            uses=["bernoulli-second-moment", "bernoulli-mean"],
        ),
        step(r"= c^2 \mu (1-\mu)", "The scale enters squared."),
    ],
)

derivation(
    "bernoulli-largest-variance",
    "The variance as a completed square",
    given=LAW,
    steps=[
        step(r"\operatorname{Var}[x] = \mu - \mu^2", uses="bernoulli-variance"),
        step(r"= \frac{1}{4} - \left( \mu - \frac{1}{2} \right)^2", "Add and take away a quarter."),
    ],
)

value("bernoulli-most-variance", VARIANCE.at(mu=0.5))

derivation(
    "bernoulli-third-moment",
    "Third central moment of the Bernoulli distribution",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[(x-\mu)^3] = (1-\mu) (0-\mu)^3 + \mu (1-\mu)^3",
            "Weight each cubed distance by its probability.",
        ),
        step(r"= \mu(1-\mu) \left[ (1-\mu)^2 - \mu^2 \right]", "Take out the common factor."),
        step(r"= \mu(1-\mu)(1-2\mu)", "The squares cancel."),
    ],
)

PREVALENCE = value("bernoulli-prevalence", Fraction(1, 100))
SENSITIVITY = value("bernoulli-sensitivity", Fraction(9, 10))
FALSE_POSITIVE = value("bernoulli-false-positive", Fraction(1, 20))

PREDICTIVE = derivation(
    "bernoulli-predictive-value",
    "The chance of disease after a positive test",
    given=r"""
    0 < \mu < 1
    0 < s < 1
    0 < f < 1
    x \sim \mathrm{Bern}(\mu)
    y \mid x \sim \mathrm{Bern}(s x + f (1-x))
    """,
    steps=[
        step(
            r"P(y = 1) = s\mu + f(1-\mu)",
            "A positive test comes from someone who is ill or from someone who is well.",
        ),
        step(
            r"P(x = 1 \mid y = 1) = \frac{P(y = 1 \mid x = 1) \, P(x = 1)}{P(y = 1)}",
            "Of all the positive tests, take the share that comes from the ill.",
        ),
        step(r"= \frac{s\mu}{s\mu + f(1-\mu)}", "Put in the three probabilities."),
    ],
)

value(
    "bernoulli-chance-ill",
    PREDICTIVE.at(mu=PREVALENCE, s=SENSITIVITY, f=FALSE_POSITIVE),
    digits=3,
)

derivation(
    "bernoulli-best-fit",
    "The chance that makes a record most probable",
    given=r"""
    0 < \mu < 1
    N, m \in \mathbb{N}
    0 < m < N
    """,
    steps=[
        step(
            r"\frac{d}{d\mu} \ln\left[ \mu^m (1-\mu)^{N-m} \right]"
            r" = \frac{m}{\mu} - \frac{N-m}{1-\mu}",
            "The logarithm turns the product into a sum.",
        ),
        step(r"= \frac{m - N\mu}{\mu(1-\mu)}", "Use a common denominator, which is positive."),
        step(r"m - N\mu = 0", "Ask for the slope to vanish.", assume=True),
        step(
            r"\mu = \frac{m}{N}",
            "The slope is positive before this point and negative after it.",
            solve=r"\mu",
        ),
    ],
)
