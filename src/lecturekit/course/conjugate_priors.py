"""Conjugate priors: for a chance, a rate, a set of shares, and a Gaussian's mean and precision."""

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import Comparisons, derivation, figure, fit, mean, simulation, step, value
from lecturekit.distributions import Beta, Binomial

TRIAL = r"""
a, b > 0
N \in \mathbb{N}
\mu \sim \mathrm{Beta}(a, b)
m \mid \mu \sim \mathrm{Bin}(N, \mu)
"""
COUNTS = r"""
a, b > 0
N, m \in \mathbb{N}
m \le N
"""
EXPOSURE = r"""
a, b, t > 0
k \in \mathbb{N}
"""
CATEGORIES = r"""
\boldsymbol{\alpha} \in \mathbb{R}_{>0}^K
N \in \mathbb{N}
\mathbf{m} \in \mathbb{N}^K
\sum_{k=1}^K m_k = N
\boldsymbol{\mu} \in \Delta^K
"""
GAUSSIAN = r"""
\boldsymbol{\mu}, \boldsymbol{\mu}_0, \mathbf{x} \in \mathbb{R}^D
\boldsymbol{\Lambda}, \mathbf{W} \in \mathbb{S}_{++}^D
\beta > 0
\nu > D - 1
\mathbf{d} := \mathbf{x} - \boldsymbol{\mu}_0
"""
UPDATED = (
    r"\boldsymbol{\mu}_1 := \frac{\beta \boldsymbol{\mu}_0 + \mathbf{x}}{\beta + 1}"
    "\n"
    r"\mathbf{W}_1 := \left( \mathbf{W}^{-1}"
    r" + \frac{\beta}{\beta + 1} \mathbf{d} \mathbf{d}^\top \right)^{-1}"
)

# The pilot study of the story: the prior, the patients treated, and those who responded.
A, B = value("conjugate-a", 3), value("conjugate-b", 7)
TREATED, RESPONDED = value("conjugate-treated", 5), value("conjugate-responded", 4)
NEXT = value("conjugate-next", 20)
AFTER = {"a": A + RESPONDED, "b": B + TREATED - RESPONDED}

EVIDENCE = derivation(
    "beta-binomial",
    "The beta-binomial distribution",
    given=COUNTS,
    steps=[
        step(
            r"\int_0^1 \mathrm{Bin}(m \mid N, \mu) \, \mathrm{Beta}(\mu \mid a, b) \, d\mu"
            r" = \binom{N}{m} \frac{1}{B(a, b)} \int_0^1 \mu^{a+m-1} (1-\mu)^{b+N-m-1} \, d\mu",
            "Take out the constants, and add the exponents.",
        ),
        step(
            r"= \binom{N}{m} \frac{B(a+m, b+N-m)}{B(a, b)}",
            "That is a beta integral.",
            uses="beta-integral",
        ),
    ],
)

derivation(
    "conjugate-beta-posterior",
    "The posterior of a chance",
    given=TRIAL,
    steps=[
        step(
            r"p(\mu \mid m) = \frac{\mathrm{Bin}(m \mid N, \mu)"
            r" \, \mathrm{Beta}(\mu \mid a, b)}{p(m)}",
            "Bayes' theorem.",
        ),
        step(
            r"= \frac{\mu^{a+m-1} (1-\mu)^{b+N-m-1}}{B(a+m, b+N-m)}",
            "The binomial coefficient and the prior's constant cancel.",
            uses="beta-binomial",
        ),
        step(r"= \mathrm{Beta}(\mu \mid a+m, b+N-m)", "A beta density again."),
    ],
)

MEAN = derivation(
    "conjugate-beta-mean",
    "The posterior mean is a weighted average",
    given=TRIAL + r"N \ge 1",
    steps=[
        step(
            r"\mathbb{E}[\mu \mid m] = \frac{a+m}{a+b+N}",
            uses=["conjugate-beta-posterior", "beta-mean"],
        ),
        step(
            r"= \frac{a+b}{a+b+N} \cdot \frac{a}{a+b} + \frac{N}{a+b+N} \cdot \frac{m}{N}",
            "Split it into the prior mean and the observed share.",
        ),
    ],
)
ESTIMATE = MEAN.at(a=A, b=B, N=TREATED, m=RESPONDED)
value("conjugate-estimate", ESTIMATE, digits=2)

derivation(
    "gamma-poisson",
    "The gamma-Poisson, or negative binomial, distribution",
    given=EXPOSURE,
    steps=[
        step(
            r"\int_0^\infty \mathrm{Poisson}(k \mid \lambda t)"
            r" \, \mathrm{Gam}(\lambda \mid a, b) \, d\lambda = \frac{t^k \, b^a}{k!"
            r" \, \Gamma(a)} \int_0^\infty \lambda^{a+k-1} e^{-(b+t)\lambda} \, d\lambda",
            "Take out the constants, and add the exponents.",
        ),
        step(
            r"= \frac{t^k \, b^a}{k! \, \Gamma(a)} \cdot \frac{\Gamma(a+k)}{(b+t)^{a+k}}",
            "A power times an exponential.",
            uses="gamma-integral-with-rate",
        ),
        step(
            r"= \frac{\Gamma(a+k)}{k! \, \Gamma(a)} \left(\frac{b}{b+t}\right)^a"
            r" \left(\frac{t}{b+t}\right)^k",
            "Group the powers.",
        ),
    ],
)

RATE = r"""
a, b, t > 0
\lambda \sim \mathrm{Gam}(a, b)
k \mid \lambda \sim \mathrm{Poisson}(\lambda t)
"""

derivation(
    "conjugate-gamma-posterior",
    "The posterior of a rate",
    given=RATE,
    steps=[
        step(
            r"p(\lambda \mid k) = \frac{\mathrm{Poisson}(k \mid \lambda t)"
            r" \, \mathrm{Gam}(\lambda \mid a, b)}{p(k)}",
            "Bayes' theorem.",
        ),
        step(
            r"= \frac{(b+t)^{a+k}}{\Gamma(a+k)} \lambda^{a+k-1} e^{-(b+t)\lambda}",
            "What stood before the integral cancels.",
            uses="gamma-poisson",
        ),
        step(r"= \mathrm{Gam}(\lambda \mid a+k, b+t)", "A gamma density again."),
    ],
)

derivation(
    "conjugate-dirichlet-posterior",
    "The posterior of a set of shares",
    given=CATEGORIES,
    steps=[
        step(
            r"\mathrm{Mult}(\mathbf{m} \mid N, \boldsymbol{\mu})"
            r" \, \mathrm{Dir}(\boldsymbol{\mu} \mid \boldsymbol{\alpha})"
            r" \propto \prod_{k=1}^K \mu_k^{m_k} \prod_{k=1}^K \mu_k^{\alpha_k - 1}",
            r"Keep what depends on $\boldsymbol{\mu}$.",
            varying=r"\boldsymbol{\mu}",
        ),
        step(
            r"\propto \mathrm{Dir}(\boldsymbol{\mu} \mid \boldsymbol{\alpha} + \mathbf{m})",
            "Add the exponents.",
            varying=r"\boldsymbol{\mu}",
        ),
    ],
)

derivation(
    "dirichlet-multinomial",
    "The Dirichlet-multinomial distribution",
    given=CATEGORIES
    + r"C(\boldsymbol{\alpha}) := \frac{\Gamma\left(\sum_{k=1}^K \alpha_k\right)}{\prod_{k=1}^K"
    r" \Gamma(\alpha_k)}",
    steps=[
        step(
            r"\int_{\Delta^K} \mathrm{Mult}(\mathbf{m} \mid N, \boldsymbol{\mu})"
            r" \, \mathrm{Dir}(\boldsymbol{\mu} \mid \boldsymbol{\alpha}) \, d\boldsymbol{\mu}"
            r" = \binom{N}{\mathbf{m}} C(\boldsymbol{\alpha}) \int_{\Delta^K} \prod_{k=1}^K"
            r" \mu_k^{\alpha_k + m_k - 1} \, d\boldsymbol{\mu}",
            "Take out the constants.",
        ),
        step(
            r"= \binom{N}{\mathbf{m}} \frac{C(\boldsymbol{\alpha})}{C(\boldsymbol{\alpha}"
            r" + \mathbf{m})}",
            uses="dirichlet-integral",
        ),
    ],
)

derivation(
    "conjugate-normal-wishart",
    "One reading updates a Normal-Wishart",
    given=GAUSSIAN + UPDATED,
    steps=[
        step(
            r"\mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}, \boldsymbol{\Lambda}^{-1})"
            r" \, \mathcal{NW}(\boldsymbol{\mu}, \boldsymbol{\Lambda} \mid \boldsymbol{\mu}_0,"
            r" \beta, \mathbf{W}, \nu) \propto |\boldsymbol{\Lambda}|^{(\nu+1-D)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{W}^{-1} \boldsymbol{\Lambda})}"
            r" e^{-\frac{1}{2} \left[ \beta (\boldsymbol{\mu}"
            r" - \boldsymbol{\mu}_0)^\top \boldsymbol{\Lambda} (\boldsymbol{\mu}"
            r" - \boldsymbol{\mu}_0) + (\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda}"
            r" (\mathbf{x} - \boldsymbol{\mu}) \right]}",
            "The reading brings half a power of the determinant, and a second square.",
            varying=r"\boldsymbol{\mu}, \boldsymbol{\Lambda}",
            uses="normal-wishart-joint",
        ),
        step(
            r"= |\boldsymbol{\Lambda}|^{(\nu+1-D)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{W}^{-1} \boldsymbol{\Lambda})}"
            r" e^{-\frac{\beta}{2(\beta+1)} \mathbf{d}^\top \boldsymbol{\Lambda} \mathbf{d}}"
            r" e^{-\frac{\beta+1}{2} (\boldsymbol{\mu}"
            r" - \boldsymbol{\mu}_1)^\top \boldsymbol{\Lambda} (\boldsymbol{\mu}"
            r" - \boldsymbol{\mu}_1)}",
            r"Join the squares. Only one of the new two holds $\boldsymbol{\mu}$.",
            uses="normal-wishart-two-squares",
        ),
        step(
            r"= |\boldsymbol{\Lambda}|^{(\nu+1-D)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{W}_1^{-1} \boldsymbol{\Lambda})}"
            r" e^{-\frac{\beta+1}{2} (\boldsymbol{\mu}"
            r" - \boldsymbol{\mu}_1)^\top \boldsymbol{\Lambda} (\boldsymbol{\mu}"
            r" - \boldsymbol{\mu}_1)}",
            "Write the other as a trace, and join it to the first factor.",
        ),
        step(
            r"\propto \mathcal{NW}(\boldsymbol{\mu}, \boldsymbol{\Lambda} \mid"
            r" \boldsymbol{\mu}_1, \beta + 1, \mathbf{W}_1, \nu + 1)",
            "Read off the four parameters.",
            varying=r"\boldsymbol{\mu}, \boldsymbol{\Lambda}",
            uses="normal-wishart-joint",
        ),
    ],
)

derivation(
    "conjugate-t-predictive",
    "The next reading follows a multivariate t",
    given=GAUSSIAN + r"\kappa := \frac{\beta}{\beta + 1}",
    steps=[
        step(
            r"\int_{\mathbb{R}^D} \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu},"
            r" \boldsymbol{\Lambda}^{-1}) \, \mathcal{N}(\boldsymbol{\mu} \mid"
            r" \boldsymbol{\mu}_0, (\beta \boldsymbol{\Lambda})^{-1}) \, d\boldsymbol{\mu}"
            r" = \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}_0, (\kappa"
            r" \boldsymbol{\Lambda})^{-1})",
            "First average over the mean. The two covariances add.",
            uses="bayes-evidence",
        ),
        step(
            r"\int_{\mathbb{S}_{++}^D} \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}_0, (\kappa"
            r" \boldsymbol{\Lambda})^{-1}) \, \mathcal{W}(\boldsymbol{\Lambda} \mid \mathbf{W},"
            r" \nu) \, d\boldsymbol{\Lambda} = \mathrm{St}(\mathbf{x} \mid \boldsymbol{\mu}_0,"
            r" \kappa (\nu - D + 1) \mathbf{W}, \nu - D + 1)",
            r"Then over the precision. The integrand is a Normal-Wishart density of $\mathbf{x}$,"
            r" with $\kappa$ for $\beta$.",
            uses="normal-wishart-marginal",
        ),
    ],
)


@figure(
    "conjugate-predictions",
    alt="Two sets of probabilities over the number of responders, with the same centre. The "
    "beta-binomial is lower in the middle and reaches further to both sides than the binomial.",
    caption="How many of the next patients will respond? A binomial with the estimate put in for "
    "the chance is too sure. The beta-binomial has the same mean, and also carries our doubt "
    "about the chance.",
)
def predictions(canvas: Figure) -> None:
    axes, counts = canvas.subplots(), np.arange(NEXT + 1)
    averaged = [EVIDENCE.at(**AFTER, N=NEXT, m=m) for m in counts]
    axes.plot(counts, averaged, marker="o", markersize=4, label="beta-binomial")
    axes.plot(
        counts, Binomial(NEXT, ESTIMATE).pmf(counts), marker="s", markersize=4, label="binomial"
    )
    axes.set(xlabel="responders", ylabel="probability", xticks=counts[::5], ylim=(0, None))
    axes.legend()


@simulation("conjugate-pilots", "Pilot studies, kept only if they came out as ours did")
def pilots(rng: Generator) -> list[Comparisons]:
    chances = rng.beta(A, B, size=1_000_000)
    is_like_ours = rng.binomial(TREATED, chances) == RESPONDED
    kept = chances[is_like_ours]
    return [
        mean("Share kept", is_like_ours, exact=EVIDENCE.at(a=A, b=B, N=TREATED, m=RESPONDED)),
        mean("Mean chance of those kept", kept, exact=ESTIMATE),
        fit("Their chances against the posterior", kept, cdf=Beta(**AFTER).cdf),
    ]


# The solutions of the exercises.

SEIZURES = derivation(
    "conjugate-gamma-mean",
    "The posterior mean of a rate",
    given=RATE,
    steps=[
        step(
            r"\mathbb{E}[\lambda \mid k] = \frac{a+k}{b+t}",
            uses=["conjugate-gamma-posterior", "gamma-mean"],
        ),
    ],
)
value(
    "conjugate-seizure-rate",
    SEIZURES.at(
        a=value("conjugate-seizure-shape", 2),
        b=value("conjugate-seizure-weeks-before", 1),
        k=value("conjugate-seizures", 4),
        t=value("conjugate-seizure-weeks", 7),
    ),
)

derivation(
    "conjugate-succession",
    "The next patient, after a clean record",
    given=r"N \in \mathbb{N}",
    steps=[
        step(
            r"\int_0^1 \mu \, \mathrm{Beta}(\mu \mid 1, N+1) \, d\mu = \frac{1}{1 + (N+1)}",
            "Average the chance over the posterior.",
            uses=["conjugate-beta-posterior", "beta-mean"],
        ),
        step(r"= \frac{1}{N+2}"),
    ],
)

derivation(
    "conjugate-count-variance",
    "Variance of a count whose rate is uncertain",
    given=RATE,
    steps=[
        step(
            r"\operatorname{Var}[k] = \mathbb{E}[\lambda t] + \operatorname{Var}[\lambda t]",
            "The mean of the Poisson's variance, plus the variance of its mean.",
            uses=["poisson-mean", "poisson-variance"],
        ),
        step(r"= \frac{a t}{b} + \frac{a t^2}{b^2}", uses=["gamma-mean", "gamma-variance"]),
    ],
)

derivation(
    "conjugate-flat-evidence",
    "Every count is equally likely",
    given=r"""
    N, m \in \mathbb{N}
    m \le N
    """,
    steps=[
        step(
            r"\binom{N}{m} \frac{B(1+m, 1+N-m)}{B(1, 1)} = \frac{N!}{m!"
            r" \, (N-m)!} \cdot \frac{m! \, (N-m)!}{(N+1)!}",
            "Write the beta functions with factorials.",
            uses=["beta-binomial", "gamma-factorial"],
        ),
        step(r"= \frac{1}{N+1}", "All that depends on $m$ cancels."),
    ],
)

derivation(
    "conjugate-scatter",
    "What two readings add to the inverse scale",
    given=r"""
    x_1, x_2, \mu_0 \in \mathbb{R}
    \beta > 0
    \bar{x} := \frac{x_1 + x_2}{2}
    \mu_1 := \frac{\beta \mu_0 + x_1}{\beta + 1}
    """,
    steps=[
        step(
            r"\frac{\beta}{\beta+1} (x_1 - \mu_0)^2 + \frac{\beta+1}{\beta+2} (x_2 - \mu_1)^2"
            r" = x_1^2 + x_2^2 + \beta \mu_0^2 - \frac{(\beta \mu_0 + x_1 + x_2)^2}{\beta + 2}",
            "Update twice, and multiply out. The order of the readings has dropped out.",
            uses="conjugate-normal-wishart",
        ),
        step(
            r"= \frac{(x_1 - x_2)^2}{2} + \frac{2\beta}{\beta+2} (\bar{x} - \mu_0)^2",
            "Regroup around their average.",
        ),
    ],
)
