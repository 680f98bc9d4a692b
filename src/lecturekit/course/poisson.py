"""The Poisson distribution."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import Comparisons, derivation, figure, fit, mean, simulation, step, value
from lecturekit.distributions import Binomial, Poisson

PARAMETER = r"\lambda > 0"
LAW = r"""
\lambda > 0
k \sim \mathrm{Poisson}(\lambda)
"""

# The gamma camera of the story: the photons that one pixel expects in one frame.
EXPECTED = value("poisson-expected", 4)
PHOTONS = Poisson(EXPECTED)
value("poisson-empty-percent", 100 * PHOTONS.pmf(0), digits=2)
value("poisson-double-percent", 100 * (1 - PHOTONS.cdf(2 * EXPECTED - 1)), digits=2)


derivation(
    "poisson-regrouped",
    "A binomial probability, regrouped",
    given=r"""
    N, k \in \mathbb{N}
    k \le N
    0 < \lambda < N
    """,
    steps=[
        step(
            r"\mathrm{Bin}(k \mid N, \lambda/N) = \frac{N!}{k! \, (N-k)!}"
            r" \left(\frac{\lambda}{N}\right)^k \left(1 - \frac{\lambda}{N}\right)^{N-k}",
            r"Each of $N$ trials succeeds with probability $\lambda/N$.",
        ),
        step(
            r"= \frac{\lambda^k}{k!} \cdot \frac{N!}{(N-k)! \, N^k}"
            r" \cdot \left(1 - \frac{\lambda}{N}\right)^{N-k}",
            "Put in front what does not depend on $N$.",
        ),
    ],
    sheet=False,
)

derivation(
    "poisson-binomial-limit",
    "The Poisson distribution as a limit of binomials",
    given=r"""
    \lambda > 0
    k \in \mathbb{N}
    """,
    steps=[
        step(
            r"\lim_{N \to \infty} \frac{N!}{(N-k)! \, N^k} = 1",
            "This is a product of $k$ fractions, $N/N$, $(N-1)/N$ and so on. Each tends to one.",
        ),
        step(
            r"\lim_{N \to \infty} \left(1 - \frac{\lambda}{N}\right)^{N-k} = e^{-\lambda}",
            r"Its logarithm is close to $N-k$ times $-\lambda/N$.",
        ),
        step(
            r"\lim_{N \to \infty} \mathrm{Bin}(k \mid N, \lambda/N)"
            r" = \frac{\lambda^k}{k!} e^{-\lambda}",
            "Multiply the three factors.",
            uses="poisson-regrouped",
        ),
    ],
)

derivation(
    "poisson-normalisation",
    "The Poisson probabilities add up to one",
    given=PARAMETER,
    steps=[
        step(
            r"\sum_{k=0}^{\infty} \mathrm{Poisson}(k \mid \lambda)"
            r" = e^{-\lambda} \sum_{k=0}^{\infty} \frac{\lambda^k}{k!}",
            "Take out what does not depend on $k$.",
        ),
        step(r"= e^{-\lambda} e^{\lambda} = 1", "The sum is the power series of the exponential."),
    ],
)

MEAN = derivation(
    "poisson-mean",
    "Mean of the Poisson distribution",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[k] = \sum_{k=1}^{\infty} k \, \frac{\lambda^k}{k!} e^{-\lambda}",
            "Weight each count by its probability. A count of zero adds nothing.",
        ),
        step(
            r"= \sum_{j=0}^{\infty} (j+1) \, \frac{\lambda^{j+1}}{(j+1)!} e^{-\lambda}",
            "Put $j+1$ for $k$, so that the sum starts at zero again.",
            substitute="k = j + 1",
        ),
        step(
            r"= \lambda \sum_{j=0}^{\infty} \frac{\lambda^j}{j!} e^{-\lambda}",
            r"Cancel $j+1$ against the factorial, and take out one $\lambda$.",
        ),
        step(
            r"= \lambda",
            "The terms are the Poisson probabilities, which add up to one.",
            uses="poisson-normalisation",
        ),
    ],
)

derivation(
    "poisson-second-moment",
    "Second moment of the Poisson distribution",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[k^2] = \sum_{k=1}^{\infty} k^2 \, \frac{\lambda^k}{k!} e^{-\lambda}",
            "Again a count of zero adds nothing.",
        ),
        step(
            r"= \sum_{j=0}^{\infty} (j+1)^2 \, \frac{\lambda^{j+1}}{(j+1)!} e^{-\lambda}",
            "Put $j+1$ for $k$.",
            substitute="k = j + 1",
        ),
        step(
            r"= \lambda \sum_{j=0}^{\infty} (j+1) \, \frac{\lambda^j}{j!} e^{-\lambda}",
            "One factor $j+1$ cancels, and the other stays.",
        ),
        step(
            r"= \lambda (\lambda + 1)",
            "The sum is the mean of a Poisson count, plus one.",
            uses=["poisson-mean", "poisson-normalisation"],
        ),
    ],
)

VARIANCE = derivation(
    "poisson-variance",
    "Variance of the Poisson distribution",
    given=LAW,
    steps=[
        step(
            r"\operatorname{Var}[k] = \mathbb{E}[k^2] - \mathbb{E}[k]^2",
            "The mean square less the squared mean.",
        ),
        step(r"= \lambda(\lambda + 1) - \lambda^2", uses=["poisson-second-moment", "poisson-mean"]),
        step(r"= \lambda", "The squares cancel."),
    ],
)

value("poisson-spread", VARIANCE.at(lam=EXPECTED) ** 0.5)


@figure(
    "poisson-from-binomials",
    alt="Three panels compare binomial bars with the same Poisson dots. With six trials the bars "
    "are too tall and too narrow. With twenty they are close, and with two hundred they meet the "
    "dots.",
    caption="With many trials, only the mean matters. The bars are binomial distributions that "
    "share one mean, and the dots are the Poisson distribution with that mean.",
    size=(5.6, 2.4),
)
def from_binomials(canvas: Figure) -> None:
    counts = np.arange(12)
    panels = canvas.subplots(1, 3, sharey=True)
    for axes, trials in zip(panels, (6, 20, 200), strict=True):
        axes.bar(counts, Binomial(trials, EXPECTED / trials).pmf(counts), color="C0", alpha=0.55)
        axes.plot(counts, PHOTONS.pmf(counts), "o", color="C1", markersize=3.5)
        axes.set(title=f"$N = {trials}$", xticks=counts[::4])
    panels[0].set_ylabel("probability")
    panels[1].set_xlabel("count $k$")


@simulation("poisson-camera", "Photons in a frame, counted from their arrival times")
def camera(rng: Generator) -> list[Comparisons]:
    frames = 200_000
    # Twice the photons that the frames expect, so that the stream outlasts the last frame.
    arrivals = np.cumsum(rng.exponential(1 / EXPECTED, size=2 * EXPECTED * frames))
    counts = np.bincount(arrivals.astype(int))[:frames]
    centre = MEAN.at(lam=EXPECTED)
    return [
        mean("Mean", counts, exact=centre),
        mean("Variance", (counts - centre) ** 2, exact=VARIANCE.at(lam=EXPECTED)),
        mean("Chance of an empty frame", counts == 0, exact=PHOTONS.pmf(0)),
        fit(rf"$\mathrm{{Poisson}}({EXPECTED})$", counts, cdf=PHOTONS.cdf),
    ]


# The solutions of the exercises.

NOISE = derivation(
    "poisson-relative-noise",
    "Relative noise of a count",
    given=LAW,
    steps=[
        step(
            r"\frac{\sqrt{\operatorname{Var}[k]}}{\mathbb{E}[k]} = \frac{\sqrt{\lambda}}{\lambda}",
            uses=["poisson-variance", "poisson-mean"],
        ),
        step(r"= \frac{1}{\sqrt{\lambda}}", "Cancel one root."),
    ],
)

TARGET_PERCENT = value("poisson-target-percent", 5)
FRAMES = value("poisson-frames", round((100 * NOISE.at(lam=EXPECTED) / TARGET_PERCENT) ** 2))
value("poisson-photons-needed", FRAMES * EXPECTED)

FROM_EMPTY = derivation(
    "poisson-from-empty",
    "The mean from the share of zeros",
    given=r"""
    \lambda > 0
    0 < f < 1
    """,
    steps=[
        step(r"\mathrm{Poisson}(0 \mid \lambda) = e^{-\lambda}", "The chance of no molecule."),
        step(r"e^{-\lambda} = f", "Match it to the share $f$ of dark droplets.", assume=True),
        step(r"\lambda = -\ln f", "Take logarithms.", solve=r"\lambda"),
    ],
)

DARK_PERCENT = value("poisson-dark-percent", 20)
value("poisson-molecules", FROM_EMPTY.at(f=DARK_PERCENT / 100), digits=3)

derivation(
    "poisson-neighbours",
    "The ratio of neighbouring probabilities",
    given=r"""
    \lambda > 0
    k \in \mathbb{N}
    k \ge 1
    """,
    steps=[
        step(
            r"\frac{\mathrm{Poisson}(k \mid \lambda)}{\mathrm{Poisson}(k-1 \mid \lambda)}"
            r" = \frac{\lambda^k}{\lambda^{k-1}} \cdot \frac{(k-1)!}{k!}",
            "The exponentials cancel.",
        ),
        step(r"= \frac{\lambda}{k}", "One factor is left above, and one below."),
    ],
)

derivation(
    "poisson-background-variance",
    "Variance of a count less its background",
    given=r"""
    \lambda, b > 0
    k \sim \mathrm{Poisson}(\lambda + b)
    j \sim \mathrm{Poisson}(b)
    k \perp j
    """,
    steps=[
        step(
            r"\operatorname{Var}[k - j]"
            r" = \operatorname{Var}[k] + (-1)^2 \operatorname{Var}[j]",
            "Independent variances add, and a constant factor comes out squared.",
        ),
        step(r"= (\lambda + b) + b", uses="poisson-variance"),
        step(r"= \lambda + 2b", "The background counts twice."),
    ],
)

derivation(
    "poisson-sum",
    "Independent Poisson counts add",
    given=r"""
    a, b > 0
    n \in \mathbb{N}
    """,
    steps=[
        step(
            r"\sum_{k=0}^{n} \mathrm{Poisson}(k \mid a) \, \mathrm{Poisson}(n-k \mid b)"
            r" = e^{-(a+b)} \sum_{k=0}^{n} \frac{a^k \, b^{n-k}}{k! \, (n-k)!}",
            "Add over the ways to share the total between the two sources.",
        ),
        step(
            r"= \frac{e^{-(a+b)}}{n!} \sum_{k=0}^{n} \binom{n}{k} a^k b^{n-k}",
            "Multiply and divide by $n!$.",
        ),
        step(r"= \frac{(a+b)^n}{n!} e^{-(a+b)}", "The binomial theorem."),
        step(r"= \mathrm{Poisson}(n \mid a+b)", "The means have added."),
    ],
)

derivation(
    "poisson-thinning",
    "A thinned Poisson count is Poisson",
    given=r"""
    \lambda > 0
    0 < q < 1
    j \in \mathbb{N}
    """,
    steps=[
        step(
            r"\sum_{k=j}^{\infty} \mathrm{Bin}(j \mid k, q) \, \mathrm{Poisson}(k \mid \lambda)"
            r" = \frac{q^j e^{-\lambda}}{j!} \sum_{k=j}^{\infty}"
            r" \frac{(1-q)^{k-j} \lambda^k}{(k-j)!}",
            "To record $j$ photons, at least $j$ must arrive. The factor $k!$ cancels.",
        ),
        step(
            r"= \frac{q^j e^{-\lambda}}{j!} \sum_{n=0}^{\infty} \frac{(1-q)^n \lambda^{n+j}}{n!}",
            "Count the $n$ photons that are missed: put $n+j$ for $k$.",
            substitute="k = n + j",
        ),
        step(
            r"= \frac{(q\lambda)^j e^{-\lambda}}{j!} \, e^{(1-q)\lambda}",
            r"Take out $\lambda^j$. What is left is an exponential series.",
        ),
        step(r"= \mathrm{Poisson}(j \mid q\lambda)", "Join the exponentials."),
    ],
)
