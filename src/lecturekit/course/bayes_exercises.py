"""Bayes' theorem for Gaussians: the solutions of the exercises."""

from lecturekit.authoring import derivation, step

from .bayes import JOINT_PRECISION, MATRICES, MODEL

SCALAR = derivation(
    "bayes-one-reading",
    "One reading of one number",
    given=r"""
    \mu \in \mathbb{R}
    \lambda, l > 0
    x \sim \mathcal{N}(\mu, 1/\lambda)
    y \mid x \sim \mathcal{N}(x, 1/l)
    """,
    steps=[
        step(
            r"\mathbb{E}[x \mid y] = (\lambda + l)^{-1} (l y + \lambda \mu)",
            "The sensor has gain one and no offset.",
            uses="bayes-posterior-mean",
        ),
        step(
            r"= \mu + \frac{l}{\lambda + l} (y - \mu)",
            "Write it as a step away from the prior mean.",
        ),
    ],
)

derivation(
    "bayes-repeated-readings",
    "The variance after many readings",
    given=r"""
    \lambda, l > 0
    D \in \mathbb{N}
    """,
    steps=[
        step(
            r"\left( \lambda + \sum_{i=1}^D 1 \cdot l \cdot 1 \right)^{-1}"
            r" = \frac{1}{\lambda + D l}",
            r"With a column of ones for $\mathbf{A}$ and a diagonal $\mathbf{L}$, the product "
            r"$\mathbf{A}^\top \mathbf{L} \mathbf{A}$ has one term for each reading.",
            uses="bayes-posterior-covariance",
        ),
    ],
)

derivation(
    "bayes-constant",
    "The constant of the joint density, in two ways",
    given=MATRICES + JOINT_PRECISION,
    steps=[
        step(
            r"|\mathbf{R}_z| = |\mathbf{L}| \, |\boldsymbol{\Lambda}"
            r" + \mathbf{A}^\top \mathbf{L} \mathbf{A}"
            r" - \mathbf{A}^\top \mathbf{L} \mathbf{L}^{-1} \mathbf{L} \mathbf{A}|",
            uses="block-determinant",
        ),
        step(
            r"= |\mathbf{L}| \, |\boldsymbol{\Lambda}|",
            "The Schur complement is the prior's precision.",
        ),
    ],
)

derivation(
    "bayes-gain-form",
    "The posterior as a correction of the prior",
    given=MODEL + r"\mathbf{K} := \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top"
    r" (\mathbf{L}^{-1} + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top)^{-1}",
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{x} \mid \mathbf{y}]"
            r" = (\boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L} \mathbf{A})^{-1}",
            uses="bayes-posterior-covariance",
        ),
        step(
            r"= \boldsymbol{\Lambda}^{-1} - \mathbf{K} \mathbf{A} \boldsymbol{\Lambda}^{-1}",
            r"The thin matrices are $\mathbf{A}^\top$ and $\mathbf{A}$.",
            uses="woodbury",
        ),
        step(
            r"\mathbb{E}[\mathbf{x} \mid \mathbf{y}]"
            r" = \boldsymbol{\mu} + (\boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L}"
            r" \mathbf{A})^{-1} \mathbf{A}^\top \mathbf{L} (\mathbf{y}"
            r" - \mathbf{A} \boldsymbol{\mu} - \mathbf{b})",
            "Solve the first line of the posterior mean's derivation as it stands.",
            uses="bayes-posterior-mean",
        ),
        step(
            r"= \boldsymbol{\mu} + \mathbf{K} (\mathbf{y} - \mathbf{A} \boldsymbol{\mu} -"
            r" \mathbf{b})",
            "Trade one inverse for the other.",
            uses="push-through",
        ),
    ],
)

derivation(
    "bayes-sequential",
    "Two measurements, one after the other",
    given=r"""
    \boldsymbol{\Lambda} \in \mathbb{S}_{++}^{M}
    \boldsymbol{\mu} \in \mathbb{R}^{M}
    \mathbf{A}_1 \in \mathbb{R}^{D_1 \times M}
    \mathbf{A}_2 \in \mathbb{R}^{D_2 \times M}
    \mathbf{L}_1 \in \mathbb{S}_{++}^{D_1}
    \mathbf{L}_2 \in \mathbb{S}_{++}^{D_2}
    \mathbf{y}_1 \in \mathbb{R}^{D_1}
    \mathbf{y}_2 \in \mathbb{R}^{D_2}
    """,
    steps=[
        step(
            r"\boldsymbol{\Lambda} + \begin{bmatrix} \mathbf{A}_1"
            r" \\ \mathbf{A}_2 \end{bmatrix}^\top \begin{bmatrix} \mathbf{L}_1 & \mathbf{0}"
            r" \\ \mathbf{0} & \mathbf{L}_2 \end{bmatrix} \begin{bmatrix} \mathbf{A}_1"
            r" \\ \mathbf{A}_2 \end{bmatrix}"
            r" = (\boldsymbol{\Lambda} + \mathbf{A}_1^\top \mathbf{L}_1 \mathbf{A}_1)"
            r" + \mathbf{A}_2^\top \mathbf{L}_2 \mathbf{A}_2",
            "The precision from both at once. The bracket is the precision after the first.",
            uses="bayes-posterior-covariance",
        ),
        step(
            r"\boldsymbol{\Lambda} \boldsymbol{\mu} + \begin{bmatrix} \mathbf{A}_1"
            r" \\ \mathbf{A}_2 \end{bmatrix}^\top \begin{bmatrix} \mathbf{L}_1 & \mathbf{0}"
            r" \\ \mathbf{0} & \mathbf{L}_2 \end{bmatrix} \begin{bmatrix} \mathbf{y}_1"
            r" \\ \mathbf{y}_2 \end{bmatrix}"
            r" = (\boldsymbol{\Lambda} \boldsymbol{\mu} + \mathbf{A}_1^\top \mathbf{L}_1"
            r" \mathbf{y}_1) + \mathbf{A}_2^\top \mathbf{L}_2 \mathbf{y}_2",
            "The precision times the mean splits in the same way.",
            uses="bayes-posterior-mean",
        ),
    ],
)
