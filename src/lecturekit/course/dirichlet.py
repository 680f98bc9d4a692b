"""The Dirichlet distribution."""

import numpy as np
from matplotlib.figure import Figure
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
from lecturekit.distributions import Beta, Dirichlet

HEADING = "Dirichlet distribution"
PARAMETERS = r"""
K \ge 2
\boldsymbol{\alpha} \in \mathbb{R}_{>0}^K
\hat{\alpha} := \sum_{k=1}^K \alpha_k
"""
CONSTANT = (
    r"C(\boldsymbol{\alpha}) :="
    r" \frac{\Gamma\left(\sum_{k=1}^K \alpha_k\right)}{\prod_{k=1}^K \Gamma(\alpha_k)}"
)
VECTOR = PARAMETERS + r"\boldsymbol{\mu} \sim \mathrm{Dir}(\boldsymbol{\alpha})" + "\n"
LAW = VECTOR + r"j \in \{1, \dots, K\}" + "\n"
PAIR = LAW + r"l \in \{1, \dots, K\}" + "\n" + r"j \ne l" + "\n"

# The patients of the story: weights of neutrophils, lymphocytes and all other white cells.
WEIGHTS = np.array([12, 6, 2])
value("dirichlet-weight-one", WEIGHTS[0])
value("dirichlet-weight-two", WEIGHTS[1])
value("dirichlet-weight-three", WEIGHTS[2])

derivation(
    "dirichlet-split",
    "Sharing a remainder between two categories",
    given="a, b, r > 0",
    sheet=False,
    steps=[
        step(
            r"\int_0^r x^{a-1} (r - x)^{b-1} \, dx = \int_0^1 (rt)^{a-1} (r - rt)^{b-1} \, r \, dt",
            "Let $t$ be the fraction of $r$ that goes to the first of the two.",
            substitute="x = rt",
        ),
        step(r"= r^{a+b-1} \int_0^1 t^{a-1} (1 - t)^{b-1} \, dt", "Collect the powers of $r$."),
        step(
            r"= \frac{\Gamma(a) \, \Gamma(b)}{\Gamma(a + b)} \, r^{a+b-1}",
            "This is the beta integral.",
            uses="beta-integral",
        ),
    ],
)

derivation(
    "dirichlet-triangle-integral",
    "The integral over the triangle",
    given=r"\alpha_1, \alpha_2, \alpha_3 > 0",
    derives="dirichlet-integral",
    sheet=False,
    steps=[
        step(
            r"\int_0^1 \int_0^{1-\mu_1} \mu_1^{\alpha_1-1} \mu_2^{\alpha_2-1} (1 - \mu_1"
            r" - \mu_2)^{\alpha_3-1} \, d\mu_2 \, d\mu_1"
            r" = \frac{\Gamma(\alpha_2) \, \Gamma(\alpha_3)}{\Gamma(\alpha_2 + \alpha_3)}"
            r" \int_0^1 \mu_1^{\alpha_1-1} (1 - \mu_1)^{\alpha_2+\alpha_3-1} \, d\mu_1",
            r"The inner integral shares out the remainder $1 - \mu_1$.",
            uses="dirichlet-split",
        ),
        step(
            r"= \frac{\Gamma(\alpha_2) \, \Gamma(\alpha_3)}{\Gamma(\alpha_2 + \alpha_3)} \cdot"
            r" \frac{\Gamma(\alpha_1) \, \Gamma(\alpha_2 + \alpha_3)}{\Gamma(\alpha_1 + \alpha_2"
            r" + \alpha_3)}",
            "The outer one is a beta integral.",
            uses="beta-integral",
        ),
        step(
            r"= \frac{\Gamma(\alpha_1) \, \Gamma(\alpha_2) \, \Gamma(\alpha_3)}{\Gamma(\alpha_1"
            r" + \alpha_2 + \alpha_3)}",
            "The gamma function of the merged weight cancels.",
        ),
    ],
)

derivation(
    "dirichlet-integral",
    "The integral over the simplex",
    given=PARAMETERS + r"K \ge 3",
    derives="dirichlet-integral",
    steps=[
        step(
            r"\int_{\Delta^K} \prod_{k=1}^K \mu_k^{\alpha_k-1} \, d\boldsymbol{\mu}"
            r" = \frac{\Gamma(\alpha_{K-1}) \, \Gamma(\alpha_K)}{\Gamma(\alpha_{K-1} + \alpha_K)}"
            r" \int_{\Delta^{K-1}} \mu_{K-1}^{\alpha_K} \prod_{k=1}^{K-1} \mu_k^{\alpha_k-1} \,"
            r" d\boldsymbol{\mu}",
            r"Merge the last two categories. Their joint share is now called $\mu_{K-1}$, and has "
            "the sum of their weights.",
            uses="dirichlet-split",
        ),
        step(
            r"= \prod_{k=1}^{K-1} \frac{\Gamma(\alpha_k) \, \Gamma\left(\sum_{i=k+1}^K"
            r" \alpha_i\right)}{\Gamma\left(\sum_{i=k}^K \alpha_i\right)}",
            "Go on merging until one category is left. Each merger gives one factor.",
            uses="dirichlet-split",
        ),
        step(
            r"= \frac{\prod_{k=1}^K \Gamma(\alpha_k)}{\Gamma(\hat{\alpha})}",
            "Every denominator but the first cancels against the factor before it.",
        ),
    ],
)

derivation(
    "dirichlet-normalisation",
    "The Dirichlet density integrates to one",
    given=PARAMETERS + CONSTANT,
    steps=[
        step(
            r"\int_{\Delta^K} \mathrm{Dir}(\boldsymbol{\mu} \mid \boldsymbol{\alpha}) \,"
            r" d\boldsymbol{\mu} = C(\boldsymbol{\alpha}) \int_{\Delta^K}"
            r" \prod_{k=1}^K \mu_k^{\alpha_k-1} \, d\boldsymbol{\mu}",
            "Take out the constant.",
        ),
        step(
            r"= C(\boldsymbol{\alpha}) \,"
            r" \frac{\prod_{k=1}^K \Gamma(\alpha_k)}{\Gamma(\hat{\alpha})} = 1",
            "The constant is the reciprocal of the integral. For two categories that is the beta "
            "integral itself.",
            uses=["dirichlet-integral", "beta-integral"],
        ),
    ],
)

MEAN = derivation(
    "dirichlet-mean",
    "Mean of a Dirichlet share",
    given=LAW + CONSTANT,
    steps=[
        step(
            r"\mathbb{E}[\mu_j] = \int_{\Delta^K} \mu_j \, C(\boldsymbol{\alpha})"
            r" \prod_{k=1}^K \mu_k^{\alpha_k-1} \, d\boldsymbol{\mu}",
            "Weight each value by its density.",
        ),
        step(
            r"= \frac{C(\boldsymbol{\alpha})}{C(\boldsymbol{\alpha} + \mathbf{e}_j)}"
            r" \int_{\Delta^K} \mathrm{Dir}(\boldsymbol{\mu} \mid \boldsymbol{\alpha}"
            r" + \mathbf{e}_j) \, d\boldsymbol{\mu}",
            "The extra factor raises weight $j$ by one. Supply the constant that the new weights "
            "need.",
        ),
        step(
            r"= \frac{\Gamma(\hat{\alpha})}{\Gamma(\hat{\alpha} + 1)} \cdot"
            r" \frac{\Gamma(\alpha_j + 1)}{\Gamma(\alpha_j)}",
            "The integral is one. The constants differ only in the total and in weight $j$.",
            uses="dirichlet-normalisation",
        ),
        step(
            r"= \frac{\alpha_j}{\hat{\alpha}}",
            "Use the recurrence in each fraction.",
            uses="gamma-recurrence",
        ),
    ],
)

derivation(
    "dirichlet-second-moment",
    "Second moment of a Dirichlet share",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[\mu_j^2] = \frac{\Gamma(\hat{\alpha})}{\Gamma(\hat{\alpha} + 2)} \cdot"
            r" \frac{\Gamma(\alpha_j + 2)}{\Gamma(\alpha_j)} \int_{\Delta^K}"
            r" \mathrm{Dir}(\boldsymbol{\mu} \mid \boldsymbol{\alpha} + 2 \mathbf{e}_j) \,"
            r" d\boldsymbol{\mu}",
            r"A factor $\mu_j^2$ raises weight $j$, and the total, by two. Exchange the constants "
            "as before.",
        ),
        step(
            r"= \frac{\Gamma(\hat{\alpha})}{\Gamma(\hat{\alpha} + 2)} \cdot"
            r" \frac{\Gamma(\alpha_j + 2)}{\Gamma(\alpha_j)}",
            "The integral is one.",
            uses="dirichlet-normalisation",
        ),
        step(
            r"= \frac{\alpha_j (\alpha_j + 1)}{\hat{\alpha} (\hat{\alpha} + 1)}",
            "Use the recurrence twice in each fraction.",
            uses="gamma-recurrence",
        ),
    ],
)

VARIANCE = derivation(
    "dirichlet-variance",
    "Variance of a Dirichlet share",
    given=LAW,
    steps=[
        step(
            r"\operatorname{Var}[\mu_j]"
            r" = \frac{\alpha_j (\alpha_j + 1)}{\hat{\alpha} (\hat{\alpha} + 1)} -"
            r" \frac{\alpha_j^2}{\hat{\alpha}^2}",
            "The mean square less the squared mean.",
            uses=["dirichlet-second-moment", "dirichlet-mean"],
        ),
        step(
            r"= \frac{\alpha_j \left[ (\alpha_j + 1) \hat{\alpha} - \alpha_j (\hat{\alpha} + 1)"
            r" \right]}{\hat{\alpha}^2 (\hat{\alpha} + 1)}",
            "Use a common denominator.",
        ),
        step(
            r"= \frac{\alpha_j (\hat{\alpha} - \alpha_j)}{\hat{\alpha}^2 (\hat{\alpha} + 1)}",
            r"The terms $\alpha_j \hat{\alpha}$ cancel in the bracket.",
        ),
    ],
)

derivation(
    "dirichlet-pair-covariance",
    "Covariance of two different shares",
    given=PAIR,
    steps=[
        step(
            r"\mathbb{E}[\mu_j \mu_l] = \frac{\Gamma(\hat{\alpha})}{\Gamma(\hat{\alpha} + 2)}"
            r" \cdot \frac{\Gamma(\alpha_j + 1) \, \Gamma(\alpha_l + 1)}{\Gamma(\alpha_j) \,"
            r" \Gamma(\alpha_l)} \int_{\Delta^K} \mathrm{Dir}(\boldsymbol{\mu} \mid"
            r" \boldsymbol{\alpha} + \mathbf{e}_j + \mathbf{e}_l) \, d\boldsymbol{\mu}",
            "The product raises two weights by one each, and the total by two.",
        ),
        step(
            r"= \frac{\alpha_j \alpha_l}{\hat{\alpha} (\hat{\alpha} + 1)}",
            "The integral is one.",
            uses=["dirichlet-normalisation", "gamma-recurrence"],
        ),
        step(
            r"\operatorname{Cov}[\mu_j, \mu_l]"
            r" = \frac{\alpha_j \alpha_l}{\hat{\alpha} (\hat{\alpha} + 1)} -"
            r" \frac{\alpha_j \alpha_l}{\hat{\alpha}^2}",
            "The mean product less the product of the means.",
            uses="dirichlet-mean",
        ),
        step(
            r"= -\frac{\alpha_j \alpha_l}{\hat{\alpha}^2 (\hat{\alpha} + 1)}",
            "Use a common denominator.",
        ),
    ],
)

COVARIANCE = derivation(
    "dirichlet-covariance",
    "Covariance matrix of the Dirichlet distribution",
    given=VECTOR,
    steps=[
        step(
            r"\operatorname{Cov}[\boldsymbol{\mu}]"
            r" = \frac{\hat{\alpha} \operatorname{diag}(\boldsymbol{\alpha})"
            r" - \boldsymbol{\alpha} \boldsymbol{\alpha}^\top}{\hat{\alpha}^2 (\hat{\alpha} + 1)}",
            r"Every entry has $-\alpha_j \alpha_l$ on top, and the diagonal has "
            r"$\hat{\alpha} \alpha_j$ as well.",
            uses=["dirichlet-variance", "dirichlet-pair-covariance"],
        ),
    ],
)

erratum(
    "dirichlet-condition",
    "The weights must be positive",
    heading=HEADING,
    kind="missing-condition",
    explanation="The handout puts no condition on the weights. If one is zero or negative, the "
    "integral diverges where that share is near zero, and no constant can mend it. Two "
    "categories are enough to show this.",
    given=r"""
    \alpha_1 \in \mathbb{R}
    \alpha_2 > 0
    """,
    printed=r"\alpha = [\alpha_1 \ \alpha_2 \ \dots \ \alpha_K]^T",
    restated=r"\int_0^1 \mu_1^{\alpha_1-1} (1 - \mu_1)^{\alpha_2-1} \, d\mu_1"
    r" = \frac{\Gamma(\alpha_1) \, \Gamma(\alpha_2)}{\Gamma(\alpha_1 + \alpha_2)}",
    needs=r"\alpha_1 > 0",
    corrected=r"\int_0^1 \mu_1^{\alpha_1-1} (1 - \mu_1)^{\alpha_2-1} \, d\mu_1"
    r" = \frac{\Gamma(\alpha_1) \, \Gamma(\alpha_2)}{\Gamma(\alpha_1 + \alpha_2)}",
    see="dirichlet-normalisation",
)

erratum(
    "dirichlet-integration-domain",
    "The integrals must run over the simplex",
    heading=HEADING,
    kind="ill-formed",
    explanation="The handout writes one integral from zero to one, with a differential for every "
    "share. Taken at its word, that lets each share range freely, over a square or a cube. Only "
    "$K - 1$ shares are free, and their sum may not pass one. The restatement has two categories. "
    "Over the simplex, the handout's steps and results are right.",
    given=r"""
    \alpha_1, \alpha_2 > 0
    \mu_1 \sim \mathrm{Beta}(\alpha_1, \alpha_2)
    """,
    printed=r"E\{\mu_1\} = \int_0^1 C(\alpha) \mu_1^{1+\alpha_1-1} \dots \mu_K^{\alpha_K-1}"
    r" d\mu_1 \dots d\mu_k",
    restated=r"E\{\mu_1\} = \int_0^1 \int_0^1 \frac{\Gamma(\alpha_1 + \alpha_2)}{\Gamma(\alpha_1)"
    r" \Gamma(\alpha_2)} \mu_1^{\alpha_1} \mu_2^{\alpha_2-1} \, d\mu_1 \, d\mu_2"
    r" = \frac{\alpha_1}{\alpha_1 + \alpha_2} \int_0^1 \int_0^1"
    r" \frac{\Gamma(1 + \alpha_1 + \alpha_2)}{\Gamma(1 + \alpha_1) \Gamma(\alpha_2)}"
    r" \mu_1^{\alpha_1} \mu_2^{\alpha_2-1} \, d\mu_1 \, d\mu_2"
    r" = \frac{\alpha_1}{\alpha_1 + \alpha_2}",
    corrected=r"E\{\mu_1\} = \int_0^1 \frac{\Gamma(\alpha_1 + \alpha_2)}{\Gamma(\alpha_1)"
    r" \Gamma(\alpha_2)} \mu_1^{\alpha_1} (1 - \mu_1)^{\alpha_2-1} \, d\mu_1"
    r" = \frac{\alpha_1}{\alpha_1 + \alpha_2}",
    see="dirichlet-mean",
)

erratum(
    "dirichlet-variance-index",
    "The variance changes its index",
    heading=HEADING,
    kind="notation",
    explanation="The line works out the variance of the first share, and ends with that of share "
    "$k$.",
    given=VECTOR + r"k \in \{1, \dots, K\}",
    printed=r"\text{Var}\{\mu_1\} ="
    r" \frac{\alpha_k(\hat{\alpha}-\alpha_k)}{\hat{\alpha}^2(\hat{\alpha}+1)}",
    refute=True,
    corrected=r"\text{Var}\{\mu_1\} ="
    r" \frac{\alpha_1(\hat{\alpha}-\alpha_1)}{\hat{\alpha}^2(\hat{\alpha}+1)}",
    see="dirichlet-variance",
)

PATIENTS = Dirichlet(WEIGHTS)
value("dirichlet-neutrophils", PATIENTS.mean()[0])
value("dirichlet-neutrophil-spread", PATIENTS.std()[0], digits=2)


@figure(
    "dirichlet-triangle",
    alt="Four triangles of random points. With small weights the points crowd the edges and "
    "corners. With weights of one they cover the triangle evenly. With large equal weights they "
    "gather in the centre, and with the story's weights they gather towards the first corner.",
    caption="The proportions of the weights place the cloud, and their total tightens it. Each "
    "dot is one draw of three shares, and the cross is the mean. The first three panels have the "
    "same mean.",
    size=(5.2, 4.7),
)
def triangle(canvas: Figure) -> None:
    corners = np.array([[0, 0], [1, 0], [0.5, 3**0.5 / 2]])
    rng = np.random.default_rng(0)
    panels = (np.full(3, 0.3), np.full(3, 1), np.full(3, 10), WEIGHTS)
    for axes, alpha in zip(canvas.subplots(2, 2).flat, panels, strict=True):
        law = Dirichlet(alpha)
        axes.fill(*corners.T, fill=False, linewidth=0.7)
        axes.scatter(*(law.rvs(300, rng) @ corners).T, s=6, color="C0", alpha=0.6, linewidths=0)
        axes.scatter(*(law.mean() @ corners), marker="+", s=110, color=INK, linewidths=1.5)
        for k, place in enumerate(corners + np.array([[-0.08, 0], [0.09, 0], [0, 0.07]]), 1):
            axes.text(*place, rf"$\mu_{k}$", ha="center", va="center")
        axes.text(0.5, -0.15, rf"$\alpha = ({', '.join(map(str, alpha))})$", ha="center")
        axes.set(aspect="equal", xlim=(-0.15, 1.15), ylim=(-0.2, 1))
        axes.axis("off")


@simulation("dirichlet-patients", "Shares of three independent gamma amounts")
def patients(rng: Generator) -> list[Comparisons]:
    amounts = rng.gamma(WEIGHTS, size=(200_000, len(WEIGHTS)))
    shares = amounts / amounts.sum(axis=1, keepdims=True)
    off, spread = shares - PATIENTS.mean(), COVARIANCE.at(alpha=WEIGHTS)
    first = Beta(WEIGHTS[0], WEIGHTS[1:].sum())
    return [
        mean(r"Mean of $\mu_1$", shares[:, 0], exact=MEAN.at(alpha=WEIGHTS, j=1)),
        mean(r"Variance of $\mu_1$", off[:, 0] ** 2, exact=VARIANCE.at(alpha=WEIGHTS, j=1)),
        mean(r"Covariance of $\mu_1$ and $\mu_2$", off[:, 0] * off[:, 1], exact=spread[0, 1]),
        mean(r"Covariance of $\mu_2$ and $\mu_3$", off[:, 1] * off[:, 2], exact=spread[1, 2]),
        fit(r"$\mu_1$ against its beta distribution", shares[:, 0], cdf=first.cdf),
    ]
