"""Bayes' theorem for a Gaussian prior and a linear Gaussian measurement."""

from lecturekit.authoring import derivation, erratum, step

HEADING = "Bayes' theorem for Gaussian variables"
MATRICES = r"""
\boldsymbol{\Lambda} \in \mathbb{S}_{++}^{M}
\mathbf{L} \in \mathbb{S}_{++}^{D}
\mathbf{A} \in \mathbb{R}^{D \times M}
"""
PARAMETERS = (
    MATRICES
    + r"""\boldsymbol{\mu} \in \mathbb{R}^{M}
\mathbf{b} \in \mathbb{R}^{D}
"""
)
MODEL = (
    PARAMETERS
    + r"""\mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu}, \boldsymbol{\Lambda}^{-1})
\mathbf{y} \mid \mathbf{x} \sim \mathcal{N}(\mathbf{A} \mathbf{x} + \mathbf{b}, \mathbf{L}^{-1})
"""
)
JOINT_PRECISION = (
    "\n"
    r"\mathbf{R}_z := \begin{bmatrix} \boldsymbol{\Lambda}"
    r" + \mathbf{A}^\top \mathbf{L} \mathbf{A} & -\mathbf{A}^\top \mathbf{L}"
    r" \\ -\mathbf{L} \mathbf{A} & \mathbf{L} \end{bmatrix}"
    "\n"
)
POSTERIOR_SPREAD = (
    r"\boldsymbol{\Sigma}_{x|y} := (\boldsymbol{\Lambda} + \mathbf{A}^\top"
    r" \mathbf{L} \mathbf{A})^{-1}"
)

derivation(
    "bayes-exponent",
    "The exponent of the joint density",
    given=MODEL,
    sheet=False,
    steps=[
        step(
            r"\ln p(\mathbf{x}, \mathbf{y})"
            r" = \ln p(\mathbf{x}) + \ln p(\mathbf{y} \mid \mathbf{x})",
            "The joint density is the prior times the likelihood.",
        ),
        step(
            r"= -\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda}"
            r" (\mathbf{x} - \boldsymbol{\mu})"
            r" - \frac{1}{2} (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b})^\top \mathbf{L}"
            r" (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b}) + \text{const}",
            r"The constant is free of both $\mathbf{x}$ and $\mathbf{y}$.",
            varying=r"\mathbf{x}, \mathbf{y}",
        ),
        step(
            r"= -\frac{1}{2} \mathbf{x}^\top (\boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L}"
            r" \mathbf{A}) \mathbf{x} + \frac{1}{2} \mathbf{x}^\top \mathbf{A}^\top \mathbf{L}"
            r" \mathbf{y} + \frac{1}{2} \mathbf{y}^\top \mathbf{L} \mathbf{A} \mathbf{x}"
            r" - \frac{1}{2} \mathbf{y}^\top \mathbf{L} \mathbf{y}"
            r" + \mathbf{x}^\top (\boldsymbol{\Lambda} \boldsymbol{\mu} - \mathbf{A}^\top"
            r" \mathbf{L} \mathbf{b}) + \mathbf{y}^\top \mathbf{L} \mathbf{b} + \text{const}",
            "Multiply out. There are four quadratic terms and two linear ones.",
            varying=r"\mathbf{x}, \mathbf{y}",
            uses="quadratic-form-expansion",
        ),
        step(
            r"= -\frac{1}{2} \begin{bmatrix} \mathbf{x} \\ \mathbf{y} \end{bmatrix}^\top"
            r" \begin{bmatrix} \boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L} \mathbf{A}"
            r" & -\mathbf{A}^\top \mathbf{L} \\ -\mathbf{L} \mathbf{A}"
            r" & \mathbf{L} \end{bmatrix} \begin{bmatrix} \mathbf{x} \\ \mathbf{y} \end{bmatrix}"
            r" + \begin{bmatrix} \mathbf{x} \\ \mathbf{y} \end{bmatrix}^\top"
            r" \begin{bmatrix} \boldsymbol{\Lambda} \boldsymbol{\mu}"
            r" - \mathbf{A}^\top \mathbf{L} \mathbf{b} \\ \mathbf{L} \mathbf{b} \end{bmatrix}"
            r" + \text{const}",
            "Stack the two vectors. Each quadratic term is one block.",
            varying=r"\mathbf{x}, \mathbf{y}",
        ),
    ],
)

derivation(
    "bayes-joint-covariance",
    "The joint covariance",
    given=MATRICES + JOINT_PRECISION,
    sheet=False,
    steps=[
        step(
            r"(\boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L} \mathbf{A})"
            r" - \mathbf{A}^\top \mathbf{L} \mathbf{L}^{-1} \mathbf{L} \mathbf{A}"
            r" = \boldsymbol{\Lambda}",
            r"The Schur complement of $\mathbf{L}$ is just the prior's precision. Both are "
            r"positive definite, and so $\mathbf{R}_z$ is.",
        ),
        step(
            r"\mathbf{R}_z^{-1} = \begin{bmatrix} \boldsymbol{\Lambda}^{-1}"
            r" & \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top \mathbf{L} \mathbf{L}^{-1}"
            r" \\ \mathbf{L}^{-1} \mathbf{L} \mathbf{A} \boldsymbol{\Lambda}^{-1}"
            r" & \mathbf{L}^{-1} + \mathbf{L}^{-1} \mathbf{L} \mathbf{A}"
            r" \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top \mathbf{L} \mathbf{L}^{-1} \end{bmatrix}",
            "The minus signs of the formula meet those of the blocks.",
            uses="block-inverse",
        ),
        step(
            r"= \begin{bmatrix} \boldsymbol{\Lambda}^{-1}"
            r" & \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top"
            r" \\ \mathbf{A} \boldsymbol{\Lambda}^{-1} & \mathbf{L}^{-1}"
            r" + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top \end{bmatrix}",
            r"Cancel $\mathbf{L}$ against its inverse.",
        ),
    ],
)

derivation(
    "bayes-joint-mean",
    "The joint mean",
    given=PARAMETERS + JOINT_PRECISION,
    sheet=False,
    steps=[
        step(
            r"\mathbf{R}_z^{-1} \begin{bmatrix} \boldsymbol{\Lambda} \boldsymbol{\mu}"
            r" - \mathbf{A}^\top \mathbf{L} \mathbf{b} \\ \mathbf{L} \mathbf{b} \end{bmatrix}"
            r" = \begin{bmatrix} \boldsymbol{\mu}"
            r" - \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top \mathbf{L} \mathbf{b}"
            r" + \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top \mathbf{L} \mathbf{b}"
            r" \\ \mathbf{A} \boldsymbol{\mu}"
            r" - \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top \mathbf{L} \mathbf{b}"
            r" + \mathbf{b} + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top \mathbf{L}"
            r" \mathbf{b} \end{bmatrix}",
            "Rows times the column.",
            uses="bayes-joint-covariance",
        ),
        step(
            r"= \begin{bmatrix} \boldsymbol{\mu} \\ \mathbf{A} \boldsymbol{\mu}"
            r" + \mathbf{b} \end{bmatrix}",
            "The long terms cancel in pairs.",
        ),
    ],
)

derivation(
    "bayes-joint",
    "The joint distribution",
    given=MODEL,
    steps=[
        step(
            r"p(\mathbf{x}, \mathbf{y})"
            r" = \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}, \boldsymbol{\Lambda}^{-1}) \,"
            r" \mathcal{N}(\mathbf{y} \mid \mathbf{A} \mathbf{x} + \mathbf{b}, \mathbf{L}^{-1})",
            "The prior times the likelihood.",
        ),
        step(
            r"= \mathcal{N}\left( \begin{bmatrix} \mathbf{x} \\ \mathbf{y} \end{bmatrix} \mid"
            r" \begin{bmatrix} \boldsymbol{\mu} \\ \mathbf{A} \boldsymbol{\mu}"
            r" + \mathbf{b} \end{bmatrix}, \begin{bmatrix} \boldsymbol{\Lambda}^{-1}"
            r" & \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top"
            r" \\ \mathbf{A} \boldsymbol{\Lambda}^{-1} & \mathbf{L}^{-1}"
            r" + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top \end{bmatrix} \right)",
            "The exponents agree but for a constant, and both sides integrate to one.",
            uses=[
                "bayes-exponent",
                "completing-the-square",
                "bayes-joint-covariance",
                "bayes-joint-mean",
                "mvn-normalisation",
            ],
        ),
    ],
)

derivation(
    "bayes-evidence",
    "The evidence",
    given=MODEL,
    steps=[
        step(
            r"p(\mathbf{y}) = \int p(\mathbf{y} \mid \mathbf{x}) \, p(\mathbf{x}) \, d\mathbf{x}",
            "Average the likelihood over the prior.",
        ),
        step(
            r"= \mathcal{N}(\mathbf{y} \mid \mathbf{A} \boldsymbol{\mu} + \mathbf{b},"
            r" \mathbf{L}^{-1} + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top)",
            "This is a marginal of the joint Gaussian. Take the lower block of its mean and of "
            "its covariance.",
            uses=["bayes-joint", "marginal-gaussian"],
        ),
    ],
)

EVIDENCE_MEAN = derivation(
    "bayes-evidence-mean",
    "Mean of the measurement",
    given=MODEL,
    sheet=False,
    steps=[
        step(
            r"\mathbb{E}[\mathbf{y}] = \mathbf{A} \boldsymbol{\mu} + \mathbf{b}",
            uses=["bayes-evidence", "mvn-mean"],
        )
    ],
)

EVIDENCE_COVARIANCE = derivation(
    "bayes-evidence-covariance",
    "Covariance of the measurement",
    given=MODEL,
    sheet=False,
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{y}]"
            r" = \mathbf{L}^{-1} + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top",
            uses=["bayes-evidence", "mvn-covariance"],
        )
    ],
)

COVARIANCE = derivation(
    "bayes-posterior-covariance",
    "The posterior covariance",
    given=MODEL,
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{x} \mid \mathbf{y}]"
            r" = (\boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L} \mathbf{A})^{-1}",
            "The conditional precision is the top left block of the joint precision.",
            uses=["conditional-by-precision", "bayes-exponent"],
        ),
    ],
)

MEAN = derivation(
    "bayes-posterior-mean",
    "The posterior mean",
    given=MODEL,
    steps=[
        step(
            r"(\boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L} \mathbf{A}) \,"
            r" \mathbb{E}[\mathbf{x} \mid \mathbf{y}]"
            r" = (\boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L} \mathbf{A}) \boldsymbol{\mu}"
            r" + \mathbf{A}^\top \mathbf{L} (\mathbf{y} - \mathbf{A} \boldsymbol{\mu} -"
            r" \mathbf{b})",
            "The conditional's linear term. The top right block is "
            r"$-\mathbf{A}^\top \mathbf{L}$, and the surprise is $\mathbf{y}$ less its mean.",
            uses=["conditional-coefficients", "bayes-joint-mean"],
        ),
        step(
            r"= \mathbf{A}^\top \mathbf{L} (\mathbf{y} - \mathbf{b})"
            r" + \boldsymbol{\Lambda} \boldsymbol{\mu}",
            r"The terms in $\mathbf{A}^\top \mathbf{L} \mathbf{A} \boldsymbol{\mu}$ cancel.",
        ),
        step(
            r"\mathbb{E}[\mathbf{x} \mid \mathbf{y}]"
            r" = (\boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L} \mathbf{A})^{-1}"
            r" \left[ \mathbf{A}^\top \mathbf{L} (\mathbf{y} - \mathbf{b}) +"
            r" \boldsymbol{\Lambda} \boldsymbol{\mu} \right]",
            "Multiply both ends by the inverse.",
            apply=r"(\boldsymbol{\Lambda} + \mathbf{A}^\top \mathbf{L} \mathbf{A})^{-1} \square",
        ),
    ],
)

derivation(
    "bayes-posterior",
    "Bayes' theorem for Gaussians",
    given=MODEL + POSTERIOR_SPREAD,
    steps=[
        step(
            r"p(\mathbf{x} \mid \mathbf{y})"
            r" = \frac{p(\mathbf{y} \mid \mathbf{x}) \, p(\mathbf{x})}{p(\mathbf{y})}",
            "Bayes' theorem.",
        ),
        step(
            r"= \frac{\mathcal{N}(\mathbf{y}"
            r" \mid \mathbf{A} \mathbf{x} + \mathbf{b}, \mathbf{L}^{-1}) \,"
            r" \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu},"
            r" \boldsymbol{\Lambda}^{-1})}{\mathcal{N}(\mathbf{y}"
            r" \mid \mathbf{A} \boldsymbol{\mu} + \mathbf{b}, \mathbf{L}^{-1}"
            r" + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^\top)}",
            "Put in the three densities.",
            uses="bayes-evidence",
        ),
        step(
            r"= \mathcal{N}(\mathbf{x} \mid \boldsymbol{\Sigma}_{x|y} \left[ \mathbf{A}^\top"
            r" \mathbf{L} (\mathbf{y} - \mathbf{b})"
            r" + \boldsymbol{\Lambda} \boldsymbol{\mu} \right], \boldsymbol{\Sigma}_{x|y})",
            "A conditional of a Gaussian is Gaussian, and we know its two moments.",
            uses=["conditional-gaussian", "bayes-posterior-mean", "bayes-posterior-covariance"],
        ),
    ],
)

erratum(
    "bayes-log-constant",
    "The log density lacks its constant",
    heading=HEADING,
    kind="false-step",
    explanation="The logarithms of the two normalising constants are left out, with no “const” "
    "in their place, and a stray plus stands before the second minus. Only the quadratic and "
    "linear terms are used afterwards, so the results are right.",
    given=MODEL,
    printed=r"\ln p(\mathbf{z}) = \ln p(\mathbf{x}) + \ln p(\mathbf{y}|\mathbf{x})"
    r" = -\frac{1}{2}(\mathbf{x} - \mu)^T \Lambda (\mathbf{x} - \mu)"
    r" + -\frac{1}{2}(\mathbf{y} - \mathbf{A}\mathbf{x} - \mathbf{b})^T \mathbf{L}"
    r" (\mathbf{y} - \mathbf{A}\mathbf{x} - \mathbf{b})",
    restated=r"\ln p(\mathbf{x}, \mathbf{y})"
    r" = \ln p(\mathbf{x}) + \ln p(\mathbf{y} \mid \mathbf{x})"
    r" = -\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda}"
    r" (\mathbf{x} - \boldsymbol{\mu})"
    r" - \frac{1}{2} (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b})^\top \mathbf{L}"
    r" (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b})",
    corrected=r"\ln p(\mathbf{x}, \mathbf{y})"
    r" = -\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda}"
    r" (\mathbf{x} - \boldsymbol{\mu})"
    r" - \frac{1}{2} (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b})^\top \mathbf{L}"
    r" (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b})"
    r" + \frac{1}{2} \ln |\boldsymbol{\Lambda}| + \frac{1}{2} \ln |\mathbf{L}|"
    r" - \frac{M + D}{2} \ln(2\pi)",
    see="bayes-exponent",
)

erratum(
    "bayes-precision-symbols",
    "A precision stands where a covariance is expected",
    heading=HEADING,
    kind="notation",
    explanation=r"The matrix $\mathbf{R}_z$ is a precision, though elsewhere the second "
    "parameter is a covariance. And when the handout recalls the conditional's formulas, its "
    r"$\boldsymbol{\Lambda}_{aa}$ and $\boldsymbol{\Lambda}_{ab}$ are blocks of $\mathbf{R}_z$, "
    r"not of the prior's $\boldsymbol{\Lambda}$.",
    printed=r"p(\mathbf{z}|\mu_z, \mathbf{R}_z)",
    see="bayes-joint",
)

erratum(
    "bayes-terms-as-coefficients",
    "Some terms are given by their coefficients alone",
    heading=HEADING,
    kind="notation",
    explanation="The lists of quadratic and linear terms show some with their vectors and some "
    "without. All the coefficients are right.",
    printed=r"\text{Linear terms of } \mathbf{y} : \mathbf{L} \mathbf{b}",
    see="bayes-exponent",
)
