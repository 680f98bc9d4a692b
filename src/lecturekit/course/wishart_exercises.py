"""The solutions of the exercises on the Wishart distribution."""

import numpy as np

from lecturekit.authoring import derivation, step, value

from .wishart import INVERSE, LAW

derivation(
    "wishart-one-dimension",
    "One dimension",
    given=r"\lambda, w, \nu > 0",
    steps=[
        step(
            r"\frac{\lambda^{(\nu-2)/2} e^{-\lambda / (2w)}}{w^{\nu/2} \, 2^{\nu/2} \,"
            r" \Gamma(\nu/2)} = \frac{1}{\Gamma(\nu/2)} \left(\frac{1}{2w}\right)^{\nu/2}"
            r" \lambda^{\nu/2 - 1} e^{-\lambda / (2w)}",
            "The determinant and the trace of a number are that number.",
        ),
        step(
            r"= \mathrm{Gam}\left(\lambda \mid \frac{\nu}{2}, \frac{1}{2w}\right)",
            "Read off the shape and the rate.",
        ),
    ],
)

derivation(
    "wishart-relative-error",
    "Relative error of an estimated variance",
    given=LAW + r"i \in \{1, \dots, D\}",
    steps=[
        step(
            r"\frac{\operatorname{Var}[\Lambda_{ii}]}{\mathbb{E}[\Lambda_{ii}]^2}"
            r" = \frac{2 \nu W_{ii}^2}{\nu^2 W_{ii}^2}",
            "On the diagonal, the two terms of the variance are equal.",
            uses=["wishart-variance", "wishart-mean"],
        ),
        step(r"= \frac{2}{\nu}", "The scale cancels."),
    ],
)
TOLERANCE = value("wishart-tolerance", 10)
value("wishart-samples-needed", round(2 / (TOLERANCE / 100) ** 2))

derivation(
    "wishart-plug-in",
    "The inverse of the sample covariance",
    given=LAW + r"\nu > D + 1",
    steps=[
        step(
            r"\mathbb{E}\left[(\boldsymbol{\Lambda} / \nu)^{-1}\right]"
            r" = \nu \, \mathbb{E}[\boldsymbol{\Lambda}^{-1}]",
            "Invert the number and the matrix separately.",
        ),
        step(r"= \frac{\nu}{\nu-D-1} \mathbf{W}^{-1}", uses="wishart-inverse-mean"),
    ],
)
CHANNELS, EPOCHS = value("wishart-channels", 64), value("wishart-epochs", 100)
value("wishart-plug-in-factor", EPOCHS * INVERSE.at(L=np.eye(CHANNELS), nu=EPOCHS)[0, 0], digits=2)

derivation(
    "wishart-projection",
    "The transform along one direction",
    given=LAW
    + r"""\mathbf{a} \in \mathbb{R}^D
    t > 0
    """,
    steps=[
        step(
            r"\mathbb{E}\left[e^{-t \, \mathbf{a}^\top \boldsymbol{\Lambda} \mathbf{a}}\right]"
            r" = |\mathbf{I} + 2t \mathbf{W} \mathbf{a} \mathbf{a}^\top|^{-\nu/2}",
            r"The transform at $2t \, \mathbf{a} \mathbf{a}^\top$. Its derivation needs only that "
            r"$\mathbf{W}^{-1} + \mathbf{T}$ is positive definite.",
            uses="wishart-transform",
        ),
        step(
            r"= (1 + 2t \, \mathbf{a}^\top \mathbf{W} \mathbf{a})^{-\nu/2}",
            "The change to the identity has rank one.",
            uses="determinant-lemma",
        ),
    ],
)

derivation(
    "wishart-determinant",
    "Mean of the determinant",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[\det \boldsymbol{\Lambda}] = 2^D |\mathbf{W}| \prod_{i=1}^D"
            r" \frac{\Gamma\left(\frac{\nu+3-i}{2}\right)}{\Gamma\left(\frac{\nu+1-i}{2}\right)}"
            r" \int_{\mathbb{S}_{++}^D} \mathcal{W}(\boldsymbol{\Lambda} \mid \mathbf{W}, \nu"
            r" + 2) \, d\boldsymbol{\Lambda}",
            r"One more determinant raises $\nu$ by two. Supply the constant that this needs.",
        ),
        step(
            r"= 2^D |\mathbf{W}| \prod_{i=1}^D \frac{\nu+1-i}{2}",
            "The integral is one, and each ratio is one step of the recurrence.",
            uses=["wishart-normalisation", "gamma-recurrence"],
        ),
        step(r"= |\mathbf{W}| \prod_{i=1}^D (\nu+1-i)", "The twos cancel."),
    ],
)
