"""The conditional distribution of one part of a Gaussian vector, given the rest."""

from lecturekit.authoring import derivation, erratum, step

HEADING = "Conditional Gaussian Distributions"
VECTORS = r"""
\mathbf{x}, \boldsymbol{\mu} \in \mathbb{R}^{D_a + D_b}
\mathbf{x} = \begin{bmatrix} \mathbf{x}_a \\ \mathbf{x}_b \end{bmatrix}
\boldsymbol{\mu} = \begin{bmatrix} \boldsymbol{\mu}_a \\ \boldsymbol{\mu}_b \end{bmatrix}
"""
COVARIANCE_BLOCKS = (
    "\n"
    r"\boldsymbol{\Sigma} \in \mathbb{S}_{++}^{D_a + D_b}"
    "\n"
    r"\boldsymbol{\Sigma} = \begin{bmatrix} \boldsymbol{\Sigma}_{aa} & \boldsymbol{\Sigma}_{ab}"
    r" \\ \boldsymbol{\Sigma}_{ba} & \boldsymbol{\Sigma}_{bb} \end{bmatrix}"
    "\n"
)
_LAMBDA = (
    r"\boldsymbol{\Lambda} = \begin{bmatrix} \boldsymbol{\Lambda}_{aa}"
    r" & \boldsymbol{\Lambda}_{ab} \\ \boldsymbol{\Lambda}_{ba}"
    r" & \boldsymbol{\Lambda}_{bb} \end{bmatrix}"
    "\n"
)
PRECISION_BLOCKS = (
    "\n"
    r"\boldsymbol{\Lambda} \in \mathbb{S}_{++}^{D_a + D_b}"
    "\n"
) + _LAMBDA
INVERSE_BLOCKS = r"\boldsymbol{\Lambda} := \boldsymbol{\Sigma}^{-1}" "\n" + _LAMBDA
BOTH_BLOCKS = COVARIANCE_BLOCKS + INVERSE_BLOCKS
BY_PRECISION = (
    VECTORS
    + PRECISION_BLOCKS
    + r"\mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu}, \boldsymbol{\Lambda}^{-1})"
)
BY_COVARIANCE = (
    VECTORS
    + COVARIANCE_BLOCKS
    + r"\mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu}, \boldsymbol{\Sigma})"
)
BY_BOTH = (
    VECTORS + BOTH_BLOCKS + r"\mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu}, \boldsymbol{\Sigma})"
)

derivation(
    "partitioned-exponent",
    "The exponent, block by block",
    given=VECTORS + PRECISION_BLOCKS,
    sheet=False,
    steps=[
        step(
            r"-\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda}"
            r" (\mathbf{x} - \boldsymbol{\mu})"
            r" = -\frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top \boldsymbol{\Lambda}_{aa}"
            r" (\mathbf{x}_a - \boldsymbol{\mu}_a)"
            r" - \frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top \boldsymbol{\Lambda}_{ab}"
            r" (\mathbf{x}_b - \boldsymbol{\mu}_b)"
            r" - \frac{1}{2} (\mathbf{x}_b - \boldsymbol{\mu}_b)^\top \boldsymbol{\Lambda}_{ba}"
            r" (\mathbf{x}_a - \boldsymbol{\mu}_a)"
            r" - \frac{1}{2} (\mathbf{x}_b - \boldsymbol{\mu}_b)^\top \boldsymbol{\Lambda}_{bb}"
            r" (\mathbf{x}_b - \boldsymbol{\mu}_b)",
            "There is one term for each block.",
        ),
        step(
            r"= -\frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top \boldsymbol{\Lambda}_{aa}"
            r" (\mathbf{x}_a - \boldsymbol{\mu}_a)"
            r" - (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top \boldsymbol{\Lambda}_{ab}"
            r" (\mathbf{x}_b - \boldsymbol{\mu}_b)"
            r" - \frac{1}{2} (\mathbf{x}_b - \boldsymbol{\mu}_b)^\top \boldsymbol{\Lambda}_{bb}"
            r" (\mathbf{x}_b - \boldsymbol{\mu}_b)",
            "The precision is symmetric, so the two middle terms are each other's transposes. "
            "Being numbers, they are equal.",
        ),
    ],
)

derivation(
    "conditional-exponent",
    "The exponent along the slice",
    given=BY_PRECISION,
    sheet=False,
    steps=[
        step(
            r"\ln p(\mathbf{x}_a \mid \mathbf{x}_b)"
            r" = \ln p(\mathbf{x}_a, \mathbf{x}_b) - \ln p(\mathbf{x}_b)",
            "Take the logarithm of the quotient.",
        ),
        step(
            r"= -\frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top \boldsymbol{\Lambda}_{aa}"
            r" (\mathbf{x}_a - \boldsymbol{\mu}_a)"
            r" - (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top \boldsymbol{\Lambda}_{ab}"
            r" (\mathbf{x}_b - \boldsymbol{\mu}_b) + \text{const}",
            r"Whatever is free of $\mathbf{x}_a$ goes into the constant.",
            varying=r"\mathbf{x}_a",
            uses="partitioned-exponent",
        ),
        step(
            r"= -\frac{1}{2} \mathbf{x}_a^\top \boldsymbol{\Lambda}_{aa} \mathbf{x}_a"
            r" + \mathbf{x}_a^\top \left[ \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a -"
            r" \boldsymbol{\Lambda}_{ab} (\mathbf{x}_b - \boldsymbol{\mu}_b) \right]"
            r" + \text{const}",
            r"Multiply out, and sort by the power of $\mathbf{x}_a$.",
            varying=r"\mathbf{x}_a",
            uses="quadratic-form-expansion",
        ),
    ],
)

derivation(
    "conditional-coefficients",
    "Matching the coefficients",
    given=BY_PRECISION
    + r"""
\boldsymbol{\mu}_{a|b} \in \mathbb{R}^{D_a}
\boldsymbol{\Sigma}_{a|b} \in \mathbb{S}_{++}^{D_a}
""",
    sheet=False,
    steps=[
        step(
            r"\ln \mathcal{N}(\mathbf{x}_a"
            r" \mid \boldsymbol{\mu}_{a|b}, \boldsymbol{\Sigma}_{a|b})"
            r" = -\frac{1}{2} \mathbf{x}_a^\top \boldsymbol{\Sigma}_{a|b}^{-1} \mathbf{x}_a"
            r" + \mathbf{x}_a^\top \boldsymbol{\Sigma}_{a|b}^{-1} \boldsymbol{\mu}_{a|b}"
            r" + \text{const}",
            "Sort the exponent of an unknown Gaussian in the same way.",
            varying=r"\mathbf{x}_a",
            uses="quadratic-form-expansion",
        ),
        step(
            r"\boldsymbol{\Sigma}_{a|b}^{-1} = \boldsymbol{\Lambda}_{aa}",
            "Ask that the quadratic terms agree.",
            assume=True,
            uses="conditional-exponent",
        ),
        step(
            r"\boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_{a|b}"
            r" = \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a"
            r" - \boldsymbol{\Lambda}_{ab} (\mathbf{x}_b - \boldsymbol{\mu}_b)",
            r"Ask the same of the linear terms, with $\boldsymbol{\Lambda}_{aa}$ now in place of "
            r"$\boldsymbol{\Sigma}_{a|b}^{-1}$.",
            assume=True,
        ),
        step(
            r"\boldsymbol{\Sigma}_{a|b}"
            r" = \boldsymbol{\Lambda}_{aa}^{-1}, \quad \boldsymbol{\mu}_{a|b}"
            r" = \boldsymbol{\mu}_a - \boldsymbol{\Lambda}_{aa}^{-1} \boldsymbol{\Lambda}_{ab}"
            r" (\mathbf{x}_b - \boldsymbol{\mu}_b)",
            r"Solve. The block $\boldsymbol{\Lambda}_{aa}$ is positive definite, so it has an "
            "inverse.",
            solve=r"\boldsymbol{\Sigma}_{a|b}, \boldsymbol{\mu}_{a|b}",
        ),
    ],
)

derivation(
    "conditional-by-precision",
    "The conditional, in terms of the precision",
    given=BY_PRECISION,
    steps=[
        step(
            r"p(\mathbf{x}_a \mid \mathbf{x}_b)"
            r" = \mathcal{N}(\mathbf{x}_a \mid \boldsymbol{\mu}_a -"
            r" \boldsymbol{\Lambda}_{aa}^{-1} \boldsymbol{\Lambda}_{ab}"
            r" (\mathbf{x}_b - \boldsymbol{\mu}_b), \boldsymbol{\Lambda}_{aa}^{-1})",
            "The two sides are proportional, and both integrate to one, so they are equal.",
            uses=["conditional-coefficients", "mvn-normalisation"],
        ),
    ],
)

derivation(
    "precision-blocks",
    "Blocks of the precision from blocks of the covariance",
    given=BOTH_BLOCKS,
    sheet=False,
    steps=[
        step(
            r"\boldsymbol{\Lambda}_{aa}"
            r" = (\boldsymbol{\Sigma}_{aa} - \boldsymbol{\Sigma}_{ab}"
            r" \boldsymbol{\Sigma}_{bb}^{-1} \boldsymbol{\Sigma}_{ba})^{-1}",
            "The top left corner of the inverse.",
            uses="block-inverse",
        ),
        step(
            r"\boldsymbol{\Lambda}_{ab}"
            r" = -(\boldsymbol{\Sigma}_{aa} - \boldsymbol{\Sigma}_{ab}"
            r" \boldsymbol{\Sigma}_{bb}^{-1} \boldsymbol{\Sigma}_{ba})^{-1}"
            r" \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}",
            "The top right corner. Mind its minus sign.",
            uses="block-inverse",
        ),
        step(
            r"\boldsymbol{\Lambda}_{aa}^{-1} \boldsymbol{\Lambda}_{ab}"
            r" = -\boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}",
            "In the product that the mean needs, the bracket cancels.",
        ),
    ],
)

derivation(
    "conditional-gaussian",
    "The conditional of a Gaussian",
    given=BY_BOTH,
    steps=[
        step(
            r"p(\mathbf{x}_a \mid \mathbf{x}_b)"
            r" = \frac{p(\mathbf{x}_a, \mathbf{x}_b)}{p(\mathbf{x}_b)}",
            "The slice, scaled to integrate to one.",
        ),
        step(
            r"= \mathcal{N}(\mathbf{x}_a \mid \boldsymbol{\mu}_a -"
            r" \boldsymbol{\Lambda}_{aa}^{-1} \boldsymbol{\Lambda}_{ab}"
            r" (\mathbf{x}_b - \boldsymbol{\mu}_b), \boldsymbol{\Lambda}_{aa}^{-1})",
            uses="conditional-by-precision",
        ),
        step(
            r"= \mathcal{N}(\mathbf{x}_a \mid \boldsymbol{\mu}_a + \boldsymbol{\Sigma}_{ab}"
            r" \boldsymbol{\Sigma}_{bb}^{-1} (\mathbf{x}_b - \boldsymbol{\mu}_b),"
            r" \boldsymbol{\Sigma}_{aa} - \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}"
            r" \boldsymbol{\Sigma}_{ba})",
            "Change to the blocks of the covariance. Two minus signs make a plus.",
            uses="precision-blocks",
        ),
    ],
)

MEAN = derivation(
    "conditional-mean",
    "The conditional mean",
    given=BY_COVARIANCE,
    steps=[
        step(
            r"\mathbb{E}[\mathbf{x}_a \mid \mathbf{x}_b]"
            r" = \boldsymbol{\mu}_a + \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}"
            r" (\mathbf{x}_b - \boldsymbol{\mu}_b)",
            "Read off the first parameter.",
            uses=["conditional-gaussian", "mvn-mean"],
        )
    ],
)

COVARIANCE = derivation(
    "conditional-covariance",
    "The conditional covariance",
    given=BY_COVARIANCE,
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{x}_a \mid \mathbf{x}_b]"
            r" = \boldsymbol{\Sigma}_{aa} - \boldsymbol{\Sigma}_{ab}"
            r" \boldsymbol{\Sigma}_{bb}^{-1} \boldsymbol{\Sigma}_{ba}",
            "Read off the second.",
            uses=["conditional-gaussian", "mvn-covariance"],
        )
    ],
)

erratum(
    "conditional-mean-sign",
    "The conditional mean has the wrong sign",
    heading=HEADING,
    kind="wrong-result",
    explanation="The handout matches the linear terms correctly, but a minus becomes a plus when "
    "it solves for the mean. Both printed forms share the slip, so they equal each other, and "
    "comparing them reveals nothing. We hold them against the mean of the conditional density. "
    "As printed, they would predict a low diastolic pressure from a high systolic one.",
    given=VECTORS
    + BOTH_BLOCKS
    + r"""\mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu}, \boldsymbol{\Sigma})
\boldsymbol{\Sigma}_{a|b} := \boldsymbol{\Lambda}_{aa}^{-1}
""",
    printed=r"\mu_{a|b} = \Lambda_{aa}^{-1}\Sigma_{a|b}^{-1}\mu_a"
    r" + \Lambda_{aa}^{-1}\Lambda_{ab}(\mathbf{x}_b - \mu_b)"
    r" = \mu_a - \Sigma_{ab}\Sigma_{bb}^{-1}(\mathbf{x}_b - \mu_b)",
    restated=r"\mathbb{E}[\mathbf{x}_a \mid \mathbf{x}_b]"
    r" = \boldsymbol{\Lambda}_{aa}^{-1} \left[ \boldsymbol{\Sigma}_{a|b}^{-1} \boldsymbol{\mu}_a"
    r" - \boldsymbol{\Lambda}_{ab} (\mathbf{x}_b - \boldsymbol{\mu}_b) \right]"
    r" = \boldsymbol{\Lambda}_{aa}^{-1} \boldsymbol{\Sigma}_{a|b}^{-1} \boldsymbol{\mu}_a"
    r" + \boldsymbol{\Lambda}_{aa}^{-1} \boldsymbol{\Lambda}_{ab}"
    r" (\mathbf{x}_b - \boldsymbol{\mu}_b)"
    r" = \boldsymbol{\mu}_a - \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}"
    r" (\mathbf{x}_b - \boldsymbol{\mu}_b)",
    corrected=r"\mathbb{E}[\mathbf{x}_a \mid \mathbf{x}_b]"
    r" = \boldsymbol{\mu}_a - \boldsymbol{\Lambda}_{aa}^{-1} \boldsymbol{\Lambda}_{ab}"
    r" (\mathbf{x}_b - \boldsymbol{\mu}_b)"
    r" = \boldsymbol{\mu}_a + \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}"
    r" (\mathbf{x}_b - \boldsymbol{\mu}_b)",
    see="conditional-gaussian",
)

erratum(
    "conditional-density-product",
    "The conditional density is written as a product",
    heading=HEADING,
    kind="wrong-result",
    explanation="It is a quotient: the product does not integrate to one. A slash may have been "
    "lost in transcription, and the derivation never uses the line.",
    given=BY_COVARIANCE,
    printed=r"p(\mathbf{x}_a|\mathbf{x}_b) = p(\mathbf{x}_a, \mathbf{x}_b)p(\mathbf{x}_b)",
    corrected=r"p(\mathbf{x}_a|\mathbf{x}_b) = p(\mathbf{x}_a, \mathbf{x}_b) / p(\mathbf{x}_b)",
    see="conditional-gaussian",
)

erratum(
    "conditional-linear-form-undefined",
    "The last sentence breaks off",
    heading=HEADING,
    kind="gap",
    explanation="The section ends by writing the conditional with three new letters, and never "
    r"says what they are. Its point is that the mean is a linear function of $\mathbf{x}_b$ plus "
    "a constant, and that the precision is fixed.",
    given=BY_BOTH,
    printed=r"p(\mathbf{x}_a|\mathbf{x}_b)"
    r" = \mathcal{N}(\mathbf{x}_a|\mathbf{A}\mathbf{x}_b + \mathbf{b}, \mathbf{L}^{-1})",
    corrected=[
        r"\mathbf{A} := \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}",
        r"\mathbf{b} := \boldsymbol{\mu}_a - \mathbf{A} \boldsymbol{\mu}_b",
        r"\mathbf{L} := \boldsymbol{\Lambda}_{aa}",
        r"p(\mathbf{x}_a \mid \mathbf{x}_b)"
        r" = \mathcal{N}(\mathbf{x}_a \mid \mathbf{A} \mathbf{x}_b + \mathbf{b}, \mathbf{L}^{-1})",
    ],
    see="conditional-gaussian",
)

erratum(
    "stacked-vector-transpose",
    "Stacked columns need inner transposes",
    heading=HEADING,
    kind="notation",
    explanation="Two columns side by side make a matrix, or nothing at all if their lengths "
    "differ. To stack them, lay each on its side first. The section on Bayes' theorem stacks its "
    "vectors in the same way.",
    given=r"""
    \mathbf{x} \in \mathbb{R}^{D_a + D_b}
    \mathbf{x} = \begin{bmatrix} \mathbf{x}_a \\ \mathbf{x}_b \end{bmatrix}
    """,
    printed=r"\mathbf{x} = [\mathbf{x}_a \ \mathbf{x}_b]^T",
    corrected=r"\mathbf{x} = \begin{bmatrix} \mathbf{x}_a^\top"
    r" & \mathbf{x}_b^\top \end{bmatrix}^\top",
)
