"""Conditionals: the solutions of the exercises."""

from lecturekit.authoring import derivation, step

from .conditionals import BY_COVARIANCE

derivation(
    "conditional-bivariate",
    "The conditional of two variables",
    given=r"""
    x_a, x_b, \mu_a, \mu_b \in \mathbb{R}
    \sigma_a, \sigma_b > 0
    -1 < \rho < 1
    """,
    steps=[
        step(
            r"\mu_a + \frac{\rho \sigma_a \sigma_b}{\sigma_b^2} (x_b - \mu_b)"
            r" = \mu_a + \rho \sigma_a \frac{x_b - \mu_b}{\sigma_b}",
            "The mean, with numbers for blocks.",
            uses="conditional-mean",
        ),
        step(
            r"\sigma_a^2 - \frac{(\rho \sigma_a \sigma_b)^2}{\sigma_b^2} = \sigma_a^2 (1 - \rho^2)",
            "The variance.",
            uses="conditional-covariance",
        ),
    ],
)

derivation(
    "conditional-residual",
    "The error of the prediction is unrelated to the data",
    given=BY_COVARIANCE
    + r"""
\mathbf{K} \in \mathbb{R}^{D_a \times D_b}
""",
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{x}_a - \mathbf{K} \mathbf{x}_b, \mathbf{x}_b]"
            r" = \boldsymbol{\Sigma}_{ab} - \mathbf{K} \boldsymbol{\Sigma}_{bb}",
            "A covariance is linear in each of its arguments.",
            uses="mvn-covariance",
        ),
        step(
            r"\boldsymbol{\Sigma}_{ab} - \mathbf{K} \boldsymbol{\Sigma}_{bb} = \mathbf{0}",
            "Ask that it vanish.",
            assume=True,
        ),
        step(
            r"\mathbf{K} = \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}",
            "Multiply on the right by the inverse.",
            solve=r"\mathbf{K}",
        ),
    ],
)

derivation(
    "conditional-total-covariance",
    "Explained and unexplained covariance",
    given=BY_COVARIANCE,
    steps=[
        step(
            r"\operatorname{Cov}[\mathbb{E}[\mathbf{x}_a \mid \mathbf{x}_b]]"
            r" = (\boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}) \,"
            r" \boldsymbol{\Sigma}_{bb} \, (\boldsymbol{\Sigma}_{ab}"
            r" \boldsymbol{\Sigma}_{bb}^{-1})^\top",
            "A linear map acts on a covariance from both sides.",
            uses=["conditional-mean", "mvn-covariance"],
        ),
        step(
            r"= \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1} \boldsymbol{\Sigma}_{ba}",
            "One inverse cancels.",
        ),
        step(
            r"= \boldsymbol{\Sigma}_{aa} - \operatorname{Cov}[\mathbf{x}_a \mid \mathbf{x}_b]",
            "That is just what conditioning takes away.",
            uses="conditional-covariance",
        ),
    ],
)

derivation(
    "conditional-gap",
    "A missing sample, from its two neighbours",
    given=r"""
    0 < r < 1
    u, v \in \mathbb{R}
    """,
    steps=[
        step(
            r"\begin{bmatrix} r & r \end{bmatrix} \begin{bmatrix} 1 & r^2 \\ r^2"
            r" & 1 \end{bmatrix}^{-1} \begin{bmatrix} u \\ v \end{bmatrix}"
            r" = \frac{1}{1 - r^4} \begin{bmatrix} r & r \end{bmatrix} \begin{bmatrix} u - r^2 v"
            r" \\ v - r^2 u \end{bmatrix}",
            "The missing sample is one step from each neighbour, and they are two steps apart.",
            uses="conditional-mean",
        ),
        step(r"= \frac{r (1 - r^2) (u + v)}{1 - r^4}", "Multiply out."),
        step(r"= \frac{r (u + v)}{1 + r^2}", "Cancel the common factor."),
    ],
)
