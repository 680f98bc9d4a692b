"""The multivariate Gaussian: the solutions of the exercises."""

from lecturekit.authoring import derivation, step

from .mvn import LAW

COMBINATION = derivation(
    "mvn-combination-variance",
    "Variance of a weighted sum",
    given=LAW + r"\mathbf{w} \in \mathbb{R}^{D}",
    steps=[
        step(
            r"\operatorname{Var}[\mathbf{w}^\top \mathbf{x}]"
            r" = \mathbb{E}[\mathbf{w}^\top (\mathbf{x} - \boldsymbol{\mu}) (\mathbf{x} -"
            r" \boldsymbol{\mu})^\top \mathbf{w}]",
            "Square the deviation, writing the second copy as its transpose.",
            uses="mvn-mean",
        ),
        step(
            r"= \mathbf{w}^\top \boldsymbol{\Sigma} \mathbf{w}",
            "The weights are constant, and come out on either side.",
            uses="mvn-covariance",
        ),
    ],
)

derivation(
    "mvn-mean-distance",
    "The mean squared distance",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[(\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Sigma}^{-1}"
            r" (\mathbf{x} - \boldsymbol{\mu})]"
            r" = \mathbb{E}[\operatorname{tr}(\boldsymbol{\Sigma}^{-1} (\mathbf{x} -"
            r" \boldsymbol{\mu}) (\mathbf{x} - \boldsymbol{\mu})^\top)]",
            "A number is its own trace, and in a trace the first factor may move to the end.",
        ),
        step(
            r"= \operatorname{tr}(\boldsymbol{\Sigma}^{-1} \boldsymbol{\Sigma})",
            "The trace is linear, so the mean moves inside.",
            uses="mvn-covariance",
        ),
        step(r"= D", "The identity has that many ones on its diagonal."),
    ],
)

INSIDE = derivation(
    "mvn-ellipse-probability",
    "The probability inside an ellipse",
    given=r"c > 0",
    steps=[
        step(
            r"\int_0^{2\pi} \int_0^c \frac{1}{2\pi} e^{-r^2/2} \, r \, dr \, d\theta"
            r" = \int_0^c e^{-r^2/2} \, r \, dr",
            "Nothing depends on the angle.",
        ),
        step(
            r"= \int_0^{c^2/2} e^{-t} \, dt", "Substitute $t$ for $r^2/2$.", substitute=r"t = r^2/2"
        ),
        step(r"= 1 - e^{-c^2/2}", "Integrate the exponential."),
    ],
)

derivation(
    "mvn-generating-function",
    "Moment generating function of the multivariate Gaussian",
    given=LAW + r"\mathbf{t} \in \mathbb{R}^{D}",
    steps=[
        step(
            r"\mathbb{E}[e^{\mathbf{t}^\top \mathbf{x}}]"
            r" = e^{\mathbf{t}^\top \boldsymbol{\mu}}"
            r" \int_{\mathbb{R}^D} e^{\mathbf{z}^\top \mathbf{t}} \, \mathcal{N}(\mathbf{z}"
            r" \mid \mathbf{0}, \boldsymbol{\Sigma}) \, d\mathbf{z}",
            "Measure from the centre.",
        ),
        step(
            r"= e^{\mathbf{t}^\top \boldsymbol{\mu} + \frac{1}{2} \mathbf{t}^\top"
            r" \boldsymbol{\Sigma} \mathbf{t}} \int_{\mathbb{R}^D} \mathcal{N}(\mathbf{z}"
            r" \mid \boldsymbol{\Sigma} \mathbf{t}, \boldsymbol{\Sigma}) \, d\mathbf{z}",
            "The exponent has gained a linear term. Completing the square moves the centre to "
            r"$\boldsymbol{\Sigma} \mathbf{t}$.",
            uses="completing-the-square",
        ),
        step(
            r"= e^{\mathbf{t}^\top \boldsymbol{\mu} + \frac{1}{2} \mathbf{t}^\top"
            r" \boldsymbol{\Sigma} \mathbf{t}}",
            "The integral is one.",
            uses="mvn-normalisation",
        ),
    ],
)
