"""The multinomial distribution."""

from fractions import Fraction
from math import factorial, prod

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import Comparisons, derivation, figure, mean, simulation, step, value
from lecturekit.distributions import Multinomial

LAW = r"""
N \in \mathbb{N}
N \ge 1
\boldsymbol{\mu} \in \Delta^K
\mathbf{m} \sim \mathrm{Mult}(N, \boldsymbol{\mu})
j \in \{1, \dots, K\}
"""
PAIR = r"""
N \in \mathbb{N}
N \ge 2
K \ge 2
\boldsymbol{\mu} \in \Delta^K
\mathbf{m} \sim \mathrm{Mult}(N, \boldsymbol{\mu})
j, l \in \{1, \dots, K\}
j \ne l
"""

# The blood smear of the story: neutrophils, lymphocytes and all other white cells.
CELLS = value("multinomial-cells", 100)
SHARES = value("multinomial-shares", np.array([0.6, 0.3, 0.1]))

# The handout's ten draws, one to a row.
DRAWS = np.eye(3, dtype=int)[[1, 2, 1, 0, 0, 2, 0, 1, 0, 2]]
COUNTS = DRAWS.sum(axis=0)
value("multinomial-ten-table", DRAWS.T)
value("multinomial-ten-orders", factorial(len(DRAWS)) // prod(map(factorial, COUNTS)))
value("multinomial-ten-chance", Multinomial(len(DRAWS), SHARES).pmf(COUNTS), digits=2)
value("multinomial-ten-best", Multinomial(len(DRAWS), COUNTS / len(DRAWS)).pmf(COUNTS), digits=2)

derivation(
    "multinomial-coefficient",
    "Counting the orders",
    given=r"""
    N, m_1, m_2, m_3 \in \mathbb{N}
    m_1 + m_2 + m_3 = N
    """,
    steps=[
        step(
            r"\binom{N}{m_1} \binom{N - m_1}{m_2} \binom{N - m_1 - m_2}{m_3}"
            r" = \frac{N!}{m_1! \, (N - m_1)!} \cdot \frac{(N - m_1)!}{m_2! \, m_3!} \cdot 1",
            "After two choices just $m_3$ places are left, so the last choice is forced.",
        ),
        step(
            r"= \frac{N!}{m_1! \, m_2! \, m_3!}",
            "Each numerator cancels part of the denominator before it.",
        ),
        step(r"= \binom{N}{m_1, m_2, m_3}", "This is called the multinomial coefficient."),
    ],
)

derivation(
    "multinomial-ten-draws",
    "The ten-draw example",
    given=r"""
    \boldsymbol{\mu} \in \Delta^3
    """,
    sheet=False,
    steps=[
        step(
            r"\binom{10}{4} \binom{6}{3} \binom{3}{3} \, \mu_1^4 \mu_2^3 \mu_3^3"
            r" = \frac{10!}{4! \, 3! \, 3!} \, \mu_1^4 \mu_2^3 \mu_3^3",
            "The number of orders, times the probability of each.",
            uses="multinomial-coefficient",
        ),
        step(
            r"= {{ value multinomial-ten-orders }} \, \mu_1^4 \mu_2^3 \mu_3^3",
            "Work out the factorials.",
        ),
    ],
)

derivation(
    "multinomial-theorem",
    "The multinomial theorem",
    given=r"""
    N \in \mathbb{N}
    \mathbf{z} \in \mathbb{R}_{>0}^K
    """,
    derives="multinomial-theorem",
    steps=[
        step(
            r"\left(\sum_{k=1}^K z_k\right)^N = \sum_{|\mathbf{m}| = N} \binom{N}{\mathbf{m}}"
            r" \prod_{k=1}^K z_k^{m_k}",
            "Take one term from each bracket, and gather the choices that have the same counts.",
            uses="multinomial-coefficient",
        ),
    ],
)

derivation(
    "multinomial-normalisation",
    "The multinomial probabilities add up to one",
    given=r"""
    N \in \mathbb{N}
    \boldsymbol{\mu} \in \Delta^K
    """,
    steps=[
        step(
            r"\sum_{|\mathbf{m}| = N} \mathrm{Mult}(\mathbf{m} \mid N, \boldsymbol{\mu})"
            r" = \sum_{|\mathbf{m}| = N} \binom{N}{\mathbf{m}} \prod_{k=1}^K \mu_k^{m_k}",
            "Add over every possible list of counts.",
        ),
        step(
            r"= \left(\sum_{k=1}^K \mu_k\right)^N",
            "Read the theorem from right to left.",
            uses="multinomial-theorem",
        ),
        step("= 1", "Every draw falls in some category."),
    ],
)

MEAN = derivation(
    "multinomial-mean",
    "Mean of a multinomial count",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[m_j] = \sum_{|\mathbf{m}| = N} m_j \, \frac{N!}{\prod_{k=1}^K m_k!}"
            r" \prod_{k=1}^K \mu_k^{m_k}",
            "Weight each count by its probability.",
        ),
        step(
            r"= \sum_{|\mathbf{n}| = N-1} (n_j + 1) \, \frac{N!}{(n_j + 1) \prod_{k=1}^K n_k!} \,"
            r" \mu_j \prod_{k=1}^K \mu_k^{n_k}",
            "Terms with no draw in category $j$ are zero. In the rest, set one such draw aside, "
            r"and call the remaining counts $\mathbf{n}$.",
        ),
        step(
            r"= N \mu_j \sum_{|\mathbf{n}| = N-1} \frac{(N-1)!}{\prod_{k=1}^K n_k!}"
            r" \prod_{k=1}^K \mu_k^{n_k}",
            r"Cancel $n_j + 1$, and take out $N$ and $\mu_j$.",
        ),
        step(
            r"= N \mu_j",
            "What is left adds up the probabilities for $N - 1$ draws.",
            uses="multinomial-normalisation",
        ),
    ],
)

derivation(
    "multinomial-second-moment",
    "Second moment of a multinomial count",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[m_j^2] = \sum_{|\mathbf{m}|"
            r" = N} m_j^2 \, \mathrm{Mult}(\mathbf{m} \mid N, \boldsymbol{\mu})",
            "Weight each square by its probability.",
        ),
        step(
            r"= N \mu_j \sum_{|\mathbf{n}| = N-1} (n_j + 1) \, \mathrm{Mult}(\mathbf{n} \mid N-1,"
            r" \boldsymbol{\mu})",
            "Set a draw aside as before. One factor $m_j$ cancels, and the other becomes "
            "$n_j + 1$.",
        ),
        step(
            r"= N \mu_j \left[ (N-1) \mu_j + 1 \right]",
            "The sum is the mean count in $N - 1$ draws, plus one.",
            uses=["multinomial-mean", "multinomial-normalisation"],
        ),
    ],
)

VARIANCE = derivation(
    "multinomial-variance",
    "Variance of a multinomial count",
    given=LAW,
    steps=[
        step(
            r"\operatorname{Var}[m_j] = \mathbb{E}[m_j^2] - \mathbb{E}[m_j]^2",
            "The mean square less the squared mean.",
        ),
        step(
            r"= N^2 \mu_j^2 - N \mu_j^2 + N \mu_j - (N \mu_j)^2",
            "Multiply out the second moment.",
            uses=["multinomial-second-moment", "multinomial-mean"],
        ),
        step(r"= N \mu_j (1 - \mu_j)", "The terms in $N^2$ cancel."),
    ],
)

derivation(
    "multinomial-pair-covariance",
    "Covariance of two different counts",
    given=PAIR,
    steps=[
        step(
            r"\mathbb{E}[m_j m_l] = \sum_{|\mathbf{m}|"
            r" = N} m_j m_l \, \mathrm{Mult}(\mathbf{m} \mid N, \boldsymbol{\mu})",
            "Weight each product by its probability.",
        ),
        step(
            r"= N \mu_j \sum_{|\mathbf{n}| = N-1} n_l \, \mathrm{Mult}(\mathbf{n} \mid N-1,"
            r" \boldsymbol{\mu})",
            "Setting aside a draw of category $j$ leaves the count of category $l$ as it was.",
        ),
        step(
            r"= N (N-1) \mu_j \mu_l",
            "The sum is a mean count in $N - 1$ draws.",
            uses="multinomial-mean",
        ),
        step(
            r"\operatorname{Cov}[m_j, m_l] = N (N-1) \mu_j \mu_l - (N \mu_j)(N \mu_l)",
            "The mean product less the product of the means.",
            uses="multinomial-mean",
        ),
        step(r"= -N \mu_j \mu_l", "The terms in $N^2$ cancel."),
    ],
)

COVARIANCE = derivation(
    "multinomial-covariance",
    "Covariance matrix of the multinomial distribution",
    given=r"""
    N \in \mathbb{N}
    \boldsymbol{\mu} \in \Delta^K
    \mathbf{m} \sim \mathrm{Mult}(N, \boldsymbol{\mu})
    """,
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{m}]"
            r" = N \left(\operatorname{diag}(\boldsymbol{\mu}) - \boldsymbol{\mu}"
            r" \boldsymbol{\mu}^\top\right)",
            r"Every entry has the term $-N \mu_j \mu_l$, and the diagonal has $N \mu_j$ as well.",
            uses=["multinomial-variance", "multinomial-pair-covariance"],
        ),
    ],
)

SPREAD = COVARIANCE.at(N=CELLS, mu=SHARES)
value("multinomial-neutrophils", CELLS * SHARES[0])
value("multinomial-neutrophil-spread", SPREAD[0, 0] ** 0.5, digits=2)
value("multinomial-correlation", SPREAD[0, 1] / (SPREAD[0, 0] * SPREAD[1, 1]) ** 0.5, digits=2)


@figure(
    "multinomial-cloud",
    alt="A grid of dots, one for each pair of neutrophil and lymphocyte counts, with areas in "
    "proportion to probability. The large dots form a cloud that slopes down to the right, just "
    "below a diagonal line beyond which there are none.",
    caption="Counts compete. Each dot is a possible result of the smear, and its area is in "
    "proportion to its probability. More neutrophils leave fewer places for lymphocytes, so the "
    "cloud slopes down.",
    size=(5.0, 3.6),
)
def cloud(canvas: Figure) -> None:
    axes = canvas.subplots()
    first, second = (grid.ravel() for grid in np.mgrid[45:76, 16:46])
    counts = np.column_stack([first, second, CELLS - first - second])
    chance = Multinomial(CELLS, SHARES).pmf(counts)
    seen = chance > chance.max() / 300
    axes.scatter(
        first[seen], second[seen], s=36 * chance[seen] / chance.max(), color="C0", linewidths=0
    )
    axes.plot([0, CELLS], [CELLS, 0], color="C4", linewidth=0.8)
    axes.text(67, 38, "impossible:\n$m_1 + m_2 > N$")
    axes.set(xlabel="neutrophils $m_1$", ylabel="lymphocytes $m_2$", xlim=(43, 79), ylim=(15, 46))


@simulation("multinomial-smears", "Blood smears, classified one cell at a time")
def smears(rng: Generator) -> list[Comparisons]:
    def tally(repeats: int, cells: int) -> np.ndarray:
        kinds = np.searchsorted(np.cumsum(SHARES)[:-1], rng.random((repeats, cells)))
        return np.column_stack([(kinds == k).sum(axis=1) for k in range(len(SHARES))])

    counts, short = tally(40_000, CELLS), tally(400_000, len(DRAWS))
    off = counts - CELLS * SHARES
    return [
        mean("Mean of $m_1$", counts[:, 0], exact=MEAN.at(N=CELLS, mu=SHARES, j=1)),
        mean("Variance of $m_1$", off[:, 0] ** 2, exact=VARIANCE.at(N=CELLS, mu=SHARES, j=1)),
        mean("Covariance of $m_1$ and $m_2$", off[:, 0] * off[:, 1], exact=SPREAD[0, 1]),
        mean("Covariance of $m_2$ and $m_3$", off[:, 1] * off[:, 2], exact=SPREAD[1, 2]),
        mean(
            "Chance of the ten-draw counts",
            (short == COUNTS).all(axis=1),
            exact=Multinomial(len(DRAWS), SHARES).pmf(COUNTS),
        ),
    ]


# The solutions of the exercises.

value(
    "multinomial-family-chance",
    Fraction(factorial(4), factorial(2)) * Fraction(1, 4) ** 2 * Fraction(1, 2) ** 2,
)

derivation(
    "multinomial-family",
    "Four children in the expected proportions",
    steps=[
        step(
            r"\binom{4}{1, 2, 1} \cdot \frac{1}{4} \cdot \left(\frac{1}{2}\right)^2 \cdot"
            r" \frac{1}{4} = 12 \cdot \frac{1}{64}",
            "The number of birth orders, times the probability of each.",
            uses="multinomial-coefficient",
        ),
        step(r"= {{ value multinomial-family-chance }}"),
    ],
)

derivation(
    "multinomial-by-differentiating",
    "The mean by differentiating",
    given=r"""
    N \in \mathbb{N}
    N \ge 1
    \mathbf{z} \in \mathbb{R}_{>0}^K
    j \in \{1, \dots, K\}
    """,
    steps=[
        step(
            r"\sum_{|\mathbf{m}| = N} m_j \binom{N}{\mathbf{m}} \prod_{k=1}^K z_k^{m_k}"
            r" = z_j \frac{\partial}{\partial z_j} \sum_{|\mathbf{m}| = N} \binom{N}{\mathbf{m}}"
            r" \prod_{k=1}^K z_k^{m_k}",
            "Differentiating brings down the power $m_j$, and the factor $z_j$ restores it.",
        ),
        step(
            r"= z_j \frac{\partial}{\partial z_j} \left(\sum_{k=1}^K z_k\right)^N",
            uses="multinomial-theorem",
        ),
        step(r"= N z_j \left(\sum_{k=1}^K z_k\right)^{N-1}", "The chain rule."),
    ],
)

derivation(
    "multinomial-difference",
    "Variance of the difference of two counts",
    given=PAIR,
    steps=[
        step(
            r"\operatorname{Var}[m_j - m_l] = N \mu_j (1 - \mu_j) + N \mu_l (1 - \mu_l)"
            r" - 2 (-N \mu_j \mu_l)",
            "The two variances, less twice the covariance.",
            uses=["multinomial-variance", "multinomial-pair-covariance"],
        ),
        step(
            r"= N \left[ \mu_j + \mu_l - (\mu_j - \mu_l)^2 \right]",
            "The quadratic terms make a square.",
        ),
    ],
)
value("multinomial-lead-spread", (SPREAD[0, 0] + SPREAD[1, 1] - 2 * SPREAD[0, 1]) ** 0.5, digits=2)
value("multinomial-lead-spread-naive", (SPREAD[0, 0] + SPREAD[1, 1]) ** 0.5, digits=2)

derivation(
    "multinomial-from-poisson",
    "A Poisson number of draws",
    given=r"""
    N \in \mathbb{N}
    \lambda > 0
    \boldsymbol{\mu} \in \Delta^K
    \mathbf{m} \in \mathbb{N}^K
    \sum_{k=1}^K m_k = N
    """,
    steps=[
        step(
            r"\mathrm{Poisson}(N \mid \lambda) \, \mathrm{Mult}(\mathbf{m} \mid N,"
            r" \boldsymbol{\mu}) = \frac{\lambda^N e^{-\lambda}}{N!} \, N! \prod_{k=1}^K"
            r" \frac{\mu_k^{m_k}}{m_k!}",
            "The chance of the total, times the chance of its split.",
        ),
        step(
            r"= \prod_{k=1}^K \frac{(\lambda \mu_k)^{m_k} e^{-\lambda \mu_k}}{m_k!}",
            r"Share out $\lambda^N$ by the counts, and $e^{-\lambda}$ by the probabilities.",
        ),
        step(
            r"= \prod_{k=1}^K \mathrm{Poisson}(m_k \mid \lambda \mu_k)",
            "Each factor holds one count alone.",
        ),
    ],
)
