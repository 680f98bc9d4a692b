"""Marginals: the solutions of the exercises."""

from lecturekit.authoring import derivation, step

from .conditionals import BOTH_BLOCKS

CHAIN = derivation(
    "marginal-from-precision",
    "A variance from a precision matrix",
    steps=[
        step(
            r"\left( 2 - \begin{bmatrix} -1 & 0 \end{bmatrix} \begin{bmatrix} 2 & -1 \\ -1"
            r" & 2 \end{bmatrix}^{-1} \begin{bmatrix} -1 \\ 0 \end{bmatrix} \right)^{-1}"
            r" = \left( 2 - \frac{2}{3} \right)^{-1}",
            "The product picks out the top left entry of the small inverse.",
            uses="marginal-precision",
        ),
        step(r"= \frac{3}{4}"),
    ],
)

derivation(
    "marginal-precision-directly",
    "The marginal precision, without the block inverse",
    given=BOTH_BLOCKS,
    steps=[
        step(
            r"\boldsymbol{\Lambda}_{ba} \boldsymbol{\Sigma}_{aa}"
            r" + \boldsymbol{\Lambda}_{bb} \boldsymbol{\Sigma}_{ba} = \mathbf{0}",
            "The precision times the covariance is the identity. This is its bottom left block.",
        ),
        step(
            r"\boldsymbol{\Sigma}_{ba}"
            r" = -\boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba}"
            r" \boldsymbol{\Sigma}_{aa}",
            "Solve for the block that we don't want.",
        ),
        step(
            r"\mathbf{I} = \boldsymbol{\Lambda}_{aa} \boldsymbol{\Sigma}_{aa}"
            r" + \boldsymbol{\Lambda}_{ab} \boldsymbol{\Sigma}_{ba}",
            "The top left block of the same product.",
        ),
        step(
            r"= (\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ab}"
            r" \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba}) \boldsymbol{\Sigma}_{aa}",
            "Put the one into the other.",
        ),
    ],
)

derivation(
    "marginal-independence",
    "Uncorrelated parts are independent",
    given=r"""
    \mathbf{x}_a, \boldsymbol{\mu}_a \in \mathbb{R}^{D_a}
    \mathbf{x}_b, \boldsymbol{\mu}_b \in \mathbb{R}^{D_b}
    \boldsymbol{\Sigma}_{aa} \in \mathbb{S}_{++}^{D_a}
    \boldsymbol{\Sigma}_{bb} \in \mathbb{S}_{++}^{D_b}
    """,
    steps=[
        step(
            r"\mathcal{N}\left( \begin{bmatrix} \mathbf{x}_a \\ \mathbf{x}_b \end{bmatrix} \mid"
            r" \begin{bmatrix} \boldsymbol{\mu}_a \\ \boldsymbol{\mu}_b \end{bmatrix},"
            r" \begin{bmatrix} \boldsymbol{\Sigma}_{aa} & \mathbf{0} \\ \mathbf{0}"
            r" & \boldsymbol{\Sigma}_{bb} \end{bmatrix} \right)"
            r" = \frac{\exp\left\{-\frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top"
            r" \boldsymbol{\Sigma}_{aa}^{-1} (\mathbf{x}_a - \boldsymbol{\mu}_a)"
            r" - \frac{1}{2} (\mathbf{x}_b - \boldsymbol{\mu}_b)^\top"
            r" \boldsymbol{\Sigma}_{bb}^{-1} (\mathbf{x}_b -"
            r" \boldsymbol{\mu}_b)\right\}}{(2\pi)^{(D_a"
            r" + D_b)/2} |\boldsymbol{\Sigma}_{aa}|^{1/2} |\boldsymbol{\Sigma}_{bb}|^{1/2}}",
            "With zeros off the diagonal, the inverse and the determinant go block by block.",
            uses=["block-inverse", "block-determinant"],
        ),
        step(
            r"= \mathcal{N}(\mathbf{x}_a \mid \boldsymbol{\mu}_a, \boldsymbol{\Sigma}_{aa}) \,"
            r" \mathcal{N}(\mathbf{x}_b \mid \boldsymbol{\mu}_b, \boldsymbol{\Sigma}_{bb})",
            "Give each part its share.",
        ),
    ],
)

derivation(
    "marginal-not-joint",
    "A Gaussian marginal of a joint that is not Gaussian",
    given=r"""
    x \in \mathbb{R}
    0 < \rho < 1
    """,
    steps=[
        step(
            r"\int_{-\infty}^\infty \mathcal{N}(x \mid 0, 1) \left[ \frac{1}{2} \mathcal{N}(y"
            r" \mid \rho x, 1 - \rho^2) + \frac{1}{2} \mathcal{N}(y \mid -\rho x, 1"
            r" - \rho^2) \right] dy"
            r" = \mathcal{N}(x \mid 0, 1) \left[ \frac{1}{2} + \frac{1}{2} \right]",
            "Write each group as the marginal of $x$ times the conditional of $y$. Each "
            "conditional has area one.",
            uses=["marginal-gaussian", "conditional-gaussian"],
        ),
        step(r"= \mathcal{N}(x \mid 0, 1)"),
    ],
)
