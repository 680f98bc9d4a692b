"""The solutions of the exercises on the Dirichlet distribution."""

from fractions import Fraction

from lecturekit.authoring import derivation, step, value

from .dirichlet import LAW, WEIGHTS

SLEEP = value("dirichlet-sleep-mean", 0.2)
SLEEP_SPREAD = value("dirichlet-sleep-spread", 0.05)
value("dirichlet-sleep-total", SLEEP * (1 - SLEEP) / SLEEP_SPREAD**2 - 1)

derivation(
    "dirichlet-total-from-moments",
    "The total weight from the moments",
    given=LAW,
    steps=[
        step(
            r"\frac{\mathbb{E}[\mu_j] \, (1 - \mathbb{E}[\mu_j])}{\operatorname{Var}[\mu_j]} - 1"
            r" = \frac{\alpha_j (\hat{\alpha} - \alpha_j)}{\hat{\alpha}^2} \cdot"
            r" \frac{\hat{\alpha}^2 (\hat{\alpha} + 1)}{\alpha_j (\hat{\alpha} - \alpha_j)} - 1",
            uses=["dirichlet-mean", "dirichlet-variance"],
        ),
        step(r"= \hat{\alpha}", "The weight of the category cancels."),
    ],
)

derivation(
    "dirichlet-marginal",
    "One share of three",
    given=r"""
    \alpha_1, \alpha_2, \alpha_3 > 0
    0 < \mu_1 < 1
    \hat{\alpha} := \alpha_1 + \alpha_2 + \alpha_3
    C := \frac{\Gamma(\hat{\alpha})}{\Gamma(\alpha_1) \Gamma(\alpha_2) \Gamma(\alpha_3)}
    """,
    steps=[
        step(
            r"\int_0^{1-\mu_1} C \mu_1^{\alpha_1-1} \mu_2^{\alpha_2-1} (1 - \mu_1"
            r" - \mu_2)^{\alpha_3-1} \, d\mu_2"
            r" = C \, \frac{\Gamma(\alpha_2) \, \Gamma(\alpha_3)}{\Gamma(\alpha_2 + \alpha_3)}"
            r" \mu_1^{\alpha_1-1} (1 - \mu_1)^{\alpha_2+\alpha_3-1}",
            "Integrate over the ways to share out the remainder.",
            uses="dirichlet-split",
        ),
        step(
            r"= \mathrm{Beta}(\mu_1 \mid \alpha_1, \alpha_2 + \alpha_3)",
            r"$\Gamma(\alpha_2)$ and $\Gamma(\alpha_3)$ cancel, and leave the beta density's "
            "constant.",
        ),
    ],
)

derivation(
    "dirichlet-power-moment",
    "Any power of a share",
    given=LAW + "r > 0",
    steps=[
        step(
            r"\mathbb{E}[\mu_j^r] ="
            r" \frac{\Gamma(\hat{\alpha}) \, \Gamma(\alpha_j + r)}{\Gamma(\hat{\alpha} + r) \,"
            r" \Gamma(\alpha_j)} \int_{\Delta^K} \mathrm{Dir}(\boldsymbol{\mu} \mid"
            r" \boldsymbol{\alpha} + r \mathbf{e}_j) \, d\boldsymbol{\mu}",
            "The power raises weight $j$, and the total, by $r$. Exchange the constants.",
        ),
        step(
            r"= \frac{\Gamma(\hat{\alpha}) \, \Gamma(\alpha_j + r)}{\Gamma(\hat{\alpha} + r) \,"
            r" \Gamma(\alpha_j)}",
            "The integral is one.",
            uses="dirichlet-normalisation",
        ),
    ],
)

derivation(
    "dirichlet-overdispersion",
    "Variance of a count across patients",
    given=LAW
    + r"""N \in \mathbb{N}
    \mathbf{m} \mid \boldsymbol{\mu} \sim \mathrm{Mult}(N, \boldsymbol{\mu})
    q := \alpha_j / \hat{\alpha}
    """,
    steps=[
        step(
            r"\mathbb{E}[N \mu_j (1 - \mu_j)]"
            r" = N q (1 - q) \, \frac{\hat{\alpha}}{\hat{\alpha} + 1}",
            "Average the multinomial variance over the patients.",
            uses=["multinomial-variance", "dirichlet-mean", "dirichlet-second-moment"],
        ),
        step(
            r"\operatorname{Var}[N \mu_j] = \frac{N^2 q (1 - q)}{\hat{\alpha} + 1}",
            "The patients' mean counts vary too.",
            uses=["multinomial-mean", "dirichlet-variance"],
        ),
        step(
            r"\operatorname{Var}[m_j] = N q (1 - q) \, \frac{\hat{\alpha}}{\hat{\alpha} + 1} +"
            r" \frac{N^2 q (1 - q)}{\hat{\alpha} + 1}",
            "The two parts add.",
        ),
        step(
            r"= N q (1 - q) \, \frac{\hat{\alpha} + N}{\hat{\alpha} + 1}",
            "Take out the multinomial's variance.",
        ),
    ],
)
CELLS = value("dirichlet-cells", 100)
value("dirichlet-inflation", Fraction(int(WEIGHTS.sum()) + CELLS, int(WEIGHTS.sum()) + 1), digits=2)
