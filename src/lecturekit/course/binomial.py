"""The binomial distribution."""

import math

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
from lecturekit.distributions import Binomial

from .bernoulli import RELEASE

PARAMETERS = r"""
N \in \mathbb{N}
0 \le \mu \le 1
"""
LAW = PARAMETERS + "m \\sim \\mathrm{Bin}(N, \\mu)\n"
SOME_TRIALS = LAW + r"N \ge 1"

# The synapse of the story: its release sites, each like that of the Bernoulli chapter.
SITES = value("binomial-sites", 10)
VESICLES = Binomial(SITES, RELEASE)
TYPICAL = value("binomial-typical", int(VESICLES.mode()))
value("binomial-patterns", math.comb(SITES, TYPICAL))
value("binomial-one-pattern", RELEASE**TYPICAL * (1 - RELEASE) ** (SITES - TYPICAL), digits=3)
value("binomial-typical-chance", VESICLES.pmf(TYPICAL), digits=3)


derivation(
    "binomial-normalisation",
    "The binomial probabilities add up to one",
    given=PARAMETERS,
    steps=[
        step(
            r"\sum_{m=0}^{N} \mathrm{Bin}(m \mid N, \mu)"
            r" = \sum_{m=0}^{N} \binom{N}{m} \mu^m (1-\mu)^{N-m}",
            "Add over every possible count.",
        ),
        step(r"= \left[ \mu + (1-\mu) \right]^N", "The binomial theorem, read backwards."),
        step("= 1", "The bracket is one."),
    ],
)

derivation(
    "binomial-absorption",
    "A binomial coefficient absorbs a factor",
    given=r"""
    N, p \in \mathbb{N}
    N \ge 1
    p \le N - 1
    """,
    steps=[
        step(
            r"(p+1) \binom{N}{p+1} = (p+1) \, \frac{N!}{(p+1)! \, (N-1-p)!}",
            "Write the coefficient with factorials.",
        ),
        step(
            r"= N \, \frac{(N-1)!}{p! \, (N-1-p)!}",
            "Cancel $p+1$ below, and take $N$ out above.",
        ),
        step(r"= N \binom{N-1}{p}", "What is left is the coefficient for one trial fewer."),
    ],
)

MEAN = derivation(
    "binomial-mean",
    "Mean of the binomial distribution",
    given=SOME_TRIALS,
    steps=[
        step(
            r"\mathbb{E}[m] = \sum_{m=1}^{N} m \binom{N}{m} \mu^m (1-\mu)^{N-m}",
            "Weight each count by its probability. A count of zero adds nothing.",
        ),
        step(
            r"= \sum_{p=0}^{N-1} (p+1) \binom{N}{p+1} \mu^{p+1} (1-\mu)^{N-1-p}",
            "Put $p+1$ for $m$, so that the sum starts at zero again.",
            substitute="m = p + 1",
        ),
        step(
            r"= N\mu \sum_{p=0}^{N-1} \binom{N-1}{p} \mu^p (1-\mu)^{N-1-p}",
            r"Absorb the factor $p+1$, and take out one $\mu$.",
            uses="binomial-absorption",
        ),
        step(
            r"= N\mu",
            r"The terms are now $\mathrm{Bin}(p \mid N-1, \mu)$, and add up to one.",
            uses="binomial-normalisation",
        ),
    ],
)

derivation(
    "binomial-second-moment",
    "Second moment of the binomial distribution",
    given=SOME_TRIALS,
    steps=[
        step(
            r"\mathbb{E}[m^2] = \sum_{m=1}^{N} m^2 \binom{N}{m} \mu^m (1-\mu)^{N-m}",
            "Again a count of zero adds nothing.",
        ),
        step(
            r"= \sum_{p=0}^{N-1} (p+1)^2 \binom{N}{p+1} \mu^{p+1} (1-\mu)^{N-1-p}",
            "Put $p+1$ for $m$.",
            substitute="m = p + 1",
        ),
        step(
            r"= N\mu \sum_{p=0}^{N-1} (p+1) \binom{N-1}{p} \mu^p (1-\mu)^{N-1-p}",
            "One factor $p+1$ is absorbed, and the other stays.",
            uses="binomial-absorption",
        ),
        step(
            r"= N\mu \left[ (N-1)\mu + 1 \right]",
            "The sum is the mean of $p+1$, where $p$ counts the successes in $N-1$ trials.",
            uses=["binomial-mean", "binomial-normalisation"],
        ),
    ],
)

VARIANCE = derivation(
    "binomial-variance",
    "Variance of the binomial distribution",
    given=LAW,
    steps=[
        step(
            r"\operatorname{Var}[m] = \mathbb{E}[m^2] - \mathbb{E}[m]^2",
            "The mean square less the squared mean.",
        ),
        step(
            r"= N^2\mu^2 - N\mu^2 + N\mu - (N\mu)^2",
            uses=["binomial-second-moment", "binomial-mean"],
        ),
        step(r"= N\mu(1-\mu)", "The terms in $N^2$ cancel."),
    ],
)

erratum(
    "binomial-variance-unfinished",
    "The variance is never formed",
    heading="Binomial Distribution",
    kind="gap",
    explanation="The task asks for the variance, but the working ends with the second moment, "
    "which is right. The squared mean has still to be taken away. A line may have been lost in "
    "transcription.",
    given=LAW,
    printed=r"N\mu[(N-1)\mu + 1] = N^2\mu^2 - N\mu^2 + N\mu",
    corrected=r"\text{Var}\{m\} = N^2\mu^2 - N\mu^2 + N\mu - (N\mu)^2 = N\mu(1-\mu)",
    see="binomial-variance",
)

value("binomial-mean-vesicles", MEAN.at(N=SITES, mu=RELEASE))
value("binomial-spread-vesicles", VARIANCE.at(N=SITES, mu=RELEASE) ** 0.5, digits=3)
value("binomial-variance-together", SITES * VARIANCE.at(N=SITES, mu=RELEASE))


@figure(
    "binomial-narrowing",
    alt="Three binomial distributions, drawn against the fraction of sites that release. With ten "
    "sites the bars spread widely and lean to the right. With forty and with a hundred and sixty "
    "they gather into ever narrower bells around the same fraction.",
    caption=r"Many unreliable sites make a reliable synapse. The fraction that releases gathers "
    r"around $\mu$, and four times as many sites halve its spread. Each panel has its own "
    "vertical scale.",
    size=(5.6, 3.5),
)
def narrowing(canvas: Figure) -> None:
    panels = canvas.subplots(3, 1, sharex=True)
    for axes, sites, width in zip(panels, (SITES, 4 * SITES, 16 * SITES), (5, 3, 1), strict=True):
        counts = np.arange(sites + 1)
        axes.vlines(counts / sites, 0, Binomial(sites, RELEASE).pmf(counts), "C0", linewidth=width)
        axes.text(0.97, 0.6, f"$N = {sites}$", transform=axes.transAxes, ha="right")
        axes.set(xlim=(-0.02, 1), ylim=(0, None))
    panels[1].set_ylabel("probability")
    panels[2].set_xlabel("fraction of sites that release, $m / N$")


@simulation("binomial-synapse", "Vesicles released by a spike, counted site by site")
def synapse(rng: Generator) -> list[Comparisons]:
    counts = (rng.random((200_000, SITES)) < RELEASE).sum(axis=1)
    centre = MEAN.at(N=SITES, mu=RELEASE)
    return [
        mean("Mean", counts, exact=centre),
        mean("Variance", (counts - centre) ** 2, exact=VARIANCE.at(N=SITES, mu=RELEASE)),
        mean(f"Chance of exactly {TYPICAL}", counts == TYPICAL, exact=VESICLES.pmf(TYPICAL)),
        fit(rf"$\mathrm{{Bin}}({SITES}, {RELEASE})$", counts, cdf=VESICLES.cdf),
    ]


# The solutions of the exercises.

TRANSMISSION = derivation(
    "binomial-at-least-one",
    "The chance of at least one success",
    given=SOME_TRIALS,
    steps=[
        step(r"P(m \ge 1) = 1 - P(m = 0)", "The only other possibility is no success at all."),
        step(r"= 1 - (1-\mu)^N", "That is one pattern, in which every trial fails."),
    ],
)

value("binomial-transmission", TRANSMISSION.at(N=SITES, mu=RELEASE), digits=3)

PROPORTION = derivation(
    "binomial-proportion-variance",
    "Variance of an observed proportion",
    given=SOME_TRIALS,
    steps=[
        step(
            r"\operatorname{Var}\left[\frac{m}{N}\right] = \frac{\operatorname{Var}[m]}{N^2}",
            "A constant factor comes out squared.",
        ),
        step(r"= \frac{\mu(1-\mu)}{N}", uses="binomial-variance"),
    ],
)

MARGIN = value("binomial-margin", 0.02)
value("binomial-patients", round(PROPORTION.at(N=1, mu=0.5) / MARGIN**2))

QUANTAL = derivation(
    "binomial-from-moments",
    "The parameters from the moments",
    given=r"""
    N, c, v > 0
    0 < \mu < 1
    v < c
    """,
    steps=[
        step(
            r"N\mu = c, \quad N\mu(1-\mu) = v",
            "Match the measured mean $c$ and variance $v$.",
            assume=True,
            uses=["binomial-mean", "binomial-variance"],
        ),
        step(
            r"\mu = 1 - \frac{v}{c}, \quad N = \frac{c^2}{c - v}",
            r"Divide the second equation by the first. Then put $\mu$ back into the first.",
            solve=r"\mu, N",
        ),
    ],
)

MEASURED_MEAN = value("binomial-measured-mean", 6)
MEASURED_VARIANCE = value("binomial-measured-variance", 4.5)
FITTED_SITES = value("binomial-fitted-sites", QUANTAL.at(c=MEASURED_MEAN, v=MEASURED_VARIANCE))
value("binomial-fitted-chance", MEASURED_MEAN / FITTED_SITES)

derivation(
    "binomial-neighbours",
    "The ratio of neighbouring probabilities",
    given=r"""
    N, m \in \mathbb{N}
    1 \le m \le N
    0 < \mu < 1
    """,
    steps=[
        step(
            r"\frac{\mathrm{Bin}(m \mid N, \mu)}{\mathrm{Bin}(m-1 \mid N, \mu)}"
            r" = \frac{(m-1)! \, (N-m+1)!}{m! \, (N-m)!} \cdot \frac{\mu}{1-\mu}",
            "One failure turns into a success, and $N!$ cancels.",
        ),
        step(r"= \frac{(N-m+1) \, \mu}{m \, (1-\mu)}", "Cancel the factorials."),
        step(
            r"= 1 + \frac{(N+1)\mu - m}{m \, (1-\mu)}",
            "Take out one, so that the comparison can be read off.",
        ),
    ],
)

derivation(
    "binomial-generating-function",
    "Probability generating function of the binomial distribution",
    given=LAW + "s > 0",
    steps=[
        step(
            r"\mathbb{E}[s^m] = \sum_{m=0}^{N} \binom{N}{m} (s\mu)^m (1-\mu)^{N-m}",
            "Join the two factors that have the power $m$.",
        ),
        step(r"= (1 - \mu + s\mu)^N", "The binomial theorem."),
    ],
)

derivation(
    "binomial-thinning",
    "The generating function of the detected count",
    given=r"""
    N \in \mathbb{N}
    0 < \mu < 1
    0 < q < 1
    s > 0
    m \sim \mathrm{Bin}(N, \mu)
    j \mid m \sim \mathrm{Bin}(m, q)
    """,
    steps=[
        step(
            r"\mathbb{E}[s^j] = \mathbb{E}\left[ (1 - q + sq)^m \right]",
            "Average first over the detections, with the number of releases held fixed.",
            uses="binomial-generating-function",
        ),
        step(
            r"= \left[ 1 - \mu + (1 - q + sq) \, \mu \right]^N",
            "Then over the releases: the same function, at a new argument.",
            uses="binomial-generating-function",
        ),
        step(r"= (1 - q\mu + s q\mu)^N", r"This is the function of $\mathrm{Bin}(N, q\mu)$."),
    ],
)
