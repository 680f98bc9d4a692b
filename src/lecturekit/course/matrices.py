"""Matrix tools: completing the square, block matrices, Woodbury's identity and Jacobians."""

from lecturekit.authoring import derivation, erratum, step

QUADRATIC = r"""
\mathbf{x}, \mathbf{m} \in \mathbb{R}^{n}
\mathbf{P} \in \mathbb{S}_{++}^{n}
"""
BLOCKS = r"""
\mathbf{A} \in \mathbb{R}^{m \times m}
\mathbf{B} \in \mathbb{R}^{m \times n}
\mathbf{C} \in \mathbb{R}^{n \times m}
\mathbf{D} \in \mathbb{R}^{n \times n}
"""
SCHUR = BLOCKS + r"\mathbf{S} := \mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C}"
CORNER = BLOCKS + r"\mathbf{M} := (\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C})^{-1}"
UPDATE = r"""
\mathbf{A} \in \mathbb{R}^{n \times n}
\mathbf{U} \in \mathbb{R}^{n \times k}
\mathbf{C} \in \mathbb{R}^{k \times k}
\mathbf{V} \in \mathbb{R}^{k \times n}
"""

derivation(
    "quadratic-form-expansion",
    "Multiplying out a quadratic form",
    given=r"""
    \mathbf{x}, \mathbf{c} \in \mathbb{R}^{n}
    \mathbf{P} \in \mathbb{S}^{n}
    """,
    sheet=False,
    steps=[
        step(
            r"(\mathbf{x} - \mathbf{c})^\top \mathbf{P} (\mathbf{x} - \mathbf{c})"
            r" = \mathbf{x}^\top \mathbf{P} \mathbf{x} - \mathbf{x}^\top \mathbf{P} \mathbf{c}"
            r" - \mathbf{c}^\top \mathbf{P} \mathbf{x} + \mathbf{c}^\top \mathbf{P} \mathbf{c}",
            "Multiply out, keeping the order of the factors.",
        ),
        step(
            r"= \mathbf{x}^\top \mathbf{P} \mathbf{x} - 2 \mathbf{x}^\top \mathbf{P} \mathbf{c}"
            r" + \mathbf{c}^\top \mathbf{P} \mathbf{c}",
            r"A number is its own transpose, and $\mathbf{P}$ is symmetric, so the two middle "
            "terms are equal.",
        ),
    ],
)

derivation(
    "completing-the-square",
    "Completing the square",
    given=QUADRATIC,
    steps=[
        step(
            r"-\frac{1}{2} \mathbf{x}^\top \mathbf{P} \mathbf{x} + \mathbf{x}^\top \mathbf{m}"
            r" = -\frac{1}{2} \left[ \mathbf{x}^\top \mathbf{P} \mathbf{x} - 2 \mathbf{x}^\top"
            r" \mathbf{P} (\mathbf{P}^{-1} \mathbf{m}) \right]",
            r"Slip $\mathbf{P} \mathbf{P}^{-1}$ into the linear term. This shows that the centre "
            r"must be $\mathbf{P}^{-1} \mathbf{m}$.",
        ),
        step(
            r"= -\frac{1}{2} \left[ \mathbf{x}^\top \mathbf{P} \mathbf{x} - 2 \mathbf{x}^\top"
            r" \mathbf{P} (\mathbf{P}^{-1} \mathbf{m})"
            r" + \mathbf{m}^\top \mathbf{P}^{-1} \mathbf{m} \right]"
            r" + \frac{1}{2} \mathbf{m}^\top \mathbf{P}^{-1} \mathbf{m}",
            "Subtract and add the term that the square lacks.",
        ),
        step(
            r"= -\frac{1}{2} (\mathbf{x} - \mathbf{P}^{-1} \mathbf{m})^\top \mathbf{P}"
            r" (\mathbf{x} - \mathbf{P}^{-1} \mathbf{m})"
            r" + \frac{1}{2} \mathbf{m}^\top \mathbf{P}^{-1} \mathbf{m}",
            "The bracket is now a whole square.",
            uses="quadratic-form-expansion",
        ),
    ],
)

derivation(
    "block-factorisation",
    "Elimination, by blocks",
    given=SCHUR,
    derives="schur-complement",
    sheet=False,
    steps=[
        step(
            r"\begin{bmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C} & \mathbf{D} \end{bmatrix}"
            r" = \begin{bmatrix} \mathbf{I} & \mathbf{B} \mathbf{D}^{-1} \\ \mathbf{0}"
            r" & \mathbf{I} \end{bmatrix} \begin{bmatrix} \mathbf{S} & \mathbf{0} \\ \mathbf{C}"
            r" & \mathbf{D} \end{bmatrix}",
            r"Subtract $\mathbf{B} \mathbf{D}^{-1}$ times the second row from the first. The "
            "factor in front adds it back.",
        ),
        step(
            r"= \begin{bmatrix} \mathbf{I} & \mathbf{B} \mathbf{D}^{-1} \\ \mathbf{0}"
            r" & \mathbf{I} \end{bmatrix} \begin{bmatrix} \mathbf{S} & \mathbf{0} \\ \mathbf{0}"
            r" & \mathbf{D} \end{bmatrix} \begin{bmatrix} \mathbf{I} & \mathbf{0}"
            r" \\ \mathbf{D}^{-1} \mathbf{C} & \mathbf{I} \end{bmatrix}",
            r"Clear $\mathbf{C}$ in the same way, with the second column.",
        ),
    ],
)

derivation(
    "block-inverse",
    "Inverse of a block matrix",
    given=CORNER,
    derives="schur-complement",
    steps=[
        step(
            r"\begin{bmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C}"
            r" & \mathbf{D} \end{bmatrix}^{-1}"
            r" = \begin{bmatrix} \mathbf{I} & \mathbf{0} \\ -\mathbf{D}^{-1} \mathbf{C}"
            r" & \mathbf{I} \end{bmatrix} \begin{bmatrix} \mathbf{M} & \mathbf{0} \\ \mathbf{0}"
            r" & \mathbf{D}^{-1} \end{bmatrix} \begin{bmatrix} \mathbf{I}"
            r" & -\mathbf{B} \mathbf{D}^{-1} \\ \mathbf{0} & \mathbf{I} \end{bmatrix}",
            "Invert the three factors and reverse their order. Adding a multiple of a row is "
            "undone by subtracting it.",
            uses="block-factorisation",
        ),
        step(
            r"= \begin{bmatrix} \mathbf{M} & \mathbf{0}"
            r" \\ -\mathbf{D}^{-1} \mathbf{C} \mathbf{M} & \mathbf{D}^{-1} \end{bmatrix}"
            r" \begin{bmatrix} \mathbf{I} & -\mathbf{B} \mathbf{D}^{-1} \\ \mathbf{0}"
            r" & \mathbf{I} \end{bmatrix}",
            "Multiply the first two.",
        ),
        step(
            r"= \begin{bmatrix} \mathbf{M} & -\mathbf{M} \mathbf{B} \mathbf{D}^{-1}"
            r" \\ -\mathbf{D}^{-1} \mathbf{C} \mathbf{M} & \mathbf{D}^{-1}"
            r" + \mathbf{D}^{-1} \mathbf{C} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} \end{bmatrix}",
            "Multiply by the third.",
        ),
    ],
)

BLOCK_DETERMINANT = derivation(
    "block-determinant",
    "Determinant of a block matrix",
    given=BLOCKS,
    derives="schur-complement",
    steps=[
        step(
            r"\begin{vmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C} & \mathbf{D} \end{vmatrix}"
            r" = \begin{vmatrix} \mathbf{I} & \mathbf{B} \\ \mathbf{0}"
            r" & \mathbf{D} \end{vmatrix} \begin{vmatrix} \mathbf{A}"
            r" - \mathbf{B} \mathbf{D}^{-1} \mathbf{C} & \mathbf{0}"
            r" \\ \mathbf{D}^{-1} \mathbf{C} & \mathbf{I} \end{vmatrix}",
            "Gather the three factors into two triangular ones. Determinants multiply.",
            uses="block-factorisation",
        ),
        step(
            r"= |\mathbf{D}| \, |\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C}|",
            "The determinant of a block triangular matrix is the product of those on its diagonal.",
        ),
    ],
)

derivation(
    "block-determinant-other-corner",
    "The same determinant, from the other corner",
    given=BLOCKS,
    sheet=False,
    steps=[
        step(
            r"\begin{vmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C} & \mathbf{D} \end{vmatrix}"
            r" = \begin{vmatrix} \mathbf{D} & \mathbf{C} \\ \mathbf{B} & \mathbf{A} \end{vmatrix}",
            "Exchange the two groups of rows, and then of columns. Any change of sign happens "
            "twice.",
        ),
        step(
            r"= |\mathbf{A}| \, |\mathbf{D} - \mathbf{C} \mathbf{A}^{-1} \mathbf{B}|",
            uses="block-determinant",
        ),
    ],
)

derivation(
    "push-through",
    "Pushing a thin matrix through an inverse",
    given=UPDATE,
    derives="woodbury",
    sheet=False,
    steps=[
        step(
            r"(\mathbf{A} + \mathbf{U} \mathbf{C} \mathbf{V}) \mathbf{A}^{-1} \mathbf{U}"
            r" = \mathbf{U} + \mathbf{U} \mathbf{C} \mathbf{V} \mathbf{A}^{-1} \mathbf{U}",
            "Multiply out.",
        ),
        step(
            r"= \mathbf{U} \mathbf{C} (\mathbf{C}^{-1} + \mathbf{V} \mathbf{A}^{-1} \mathbf{U})",
            r"Take $\mathbf{U} \mathbf{C}$ out on the left.",
        ),
        step(
            r"\mathbf{A}^{-1} \mathbf{U} (\mathbf{C}^{-1} + \mathbf{V} \mathbf{A}^{-1}"
            r" \mathbf{U})^{-1} = (\mathbf{A}"
            r" + \mathbf{U} \mathbf{C} \mathbf{V})^{-1} \mathbf{U} \mathbf{C}",
            "Multiply both ends by the inverse of the large bracket on the left, and of the "
            "small one on the right.",
            apply=r"(\mathbf{A} + \mathbf{U} \mathbf{C} \mathbf{V})^{-1} \square"
            r" (\mathbf{C}^{-1} + \mathbf{V} \mathbf{A}^{-1} \mathbf{U})^{-1}",
        ),
    ],
)

WOODBURY = derivation(
    "woodbury",
    "Woodbury's identity",
    given=UPDATE,
    derives="woodbury",
    steps=[
        step(
            r"(\mathbf{A} + \mathbf{U} \mathbf{C} \mathbf{V})^{-1}"
            r" = (\mathbf{A} + \mathbf{U} \mathbf{C} \mathbf{V})^{-1}"
            r" \left[ (\mathbf{A} + \mathbf{U} \mathbf{C} \mathbf{V}) - \mathbf{U} \mathbf{C}"
            r" \mathbf{V} \right] \mathbf{A}^{-1}",
            r"The square bracket is $\mathbf{A}$, so we have multiplied by the identity.",
        ),
        step(
            r"= \mathbf{A}^{-1} - (\mathbf{A} + \mathbf{U} \mathbf{C} \mathbf{V})^{-1}"
            r" \mathbf{U} \mathbf{C} \mathbf{V} \mathbf{A}^{-1}",
            "Multiply out.",
        ),
        step(
            r"= \mathbf{A}^{-1} - \mathbf{A}^{-1} \mathbf{U}"
            r" (\mathbf{C}^{-1} + \mathbf{V} \mathbf{A}^{-1} \mathbf{U})^{-1} \mathbf{V}"
            r" \mathbf{A}^{-1}",
            "Trade the large inverse for the small one.",
            uses="push-through",
        ),
    ],
)

derivation(
    "determinant-lemma",
    "The determinant lemma",
    given=UPDATE,
    steps=[
        step(
            r"|\mathbf{A} + \mathbf{U} \mathbf{C} \mathbf{V}|"
            r" = |\mathbf{C}| \, \begin{vmatrix} \mathbf{A} & -\mathbf{U} \\ \mathbf{V}"
            r" & \mathbf{C}^{-1} \end{vmatrix}",
            r"The sum is the Schur complement of $\mathbf{C}^{-1}$ in this block matrix.",
            uses="block-determinant",
        ),
        step(
            r"= |\mathbf{C}| \, |\mathbf{A}| \, |\mathbf{C}^{-1}"
            r" + \mathbf{V} \mathbf{A}^{-1} \mathbf{U}|",
            r"Eliminate with $\mathbf{A}$ instead.",
            uses="block-determinant-other-corner",
        ),
    ],
)

derivation(
    "linear-jacobian",
    "The Jacobian of a linear map",
    given=r"""
    \mathbf{A} \in \mathbb{R}^{n \times n}
    \mathbf{y}, \mathbf{c} \in \mathbb{R}^{n}
    \mathbf{x} := \mathbf{A} \mathbf{y} + \mathbf{c}
    i, j \in \{1, \dots, n\}
    """,
    sheet=False,
    steps=[
        step(
            r"\frac{\partial x_i}{\partial y_j}"
            r" = \frac{\partial}{\partial y_j} \left( \sum_{k=1}^n A_{ik} y_k + c_i \right)",
            "Write out one entry of the product.",
        ),
        step(r"= A_{ij}", "Only one term holds $y_j$."),
    ],
)

derivation(
    "stretched-bell",
    "The volume under a stretched bell",
    given=r"""
    \mathbf{A} \in \mathbb{R}^{n \times n}
    \det \mathbf{A} \ne 0
    """,
    sheet=False,
    steps=[
        step(
            r"\int_{\mathbb{R}^n} e^{-\frac{1}{2} \|\mathbf{A}^{-1} \mathbf{x}\|^2} \,"
            r" d\mathbf{x} = \int_{\mathbb{R}^n} e^{-\frac{1}{2} \|\mathbf{y}\|^2} \, |\det"
            r" \mathbf{A}| \, d\mathbf{y}",
            r"Substitute $\mathbf{A} \mathbf{y}$ for $\mathbf{x}$. The map covers all of space, "
            "and the volume element gains its factor.",
            substitute=r"\mathbf{x} = \mathbf{A} \mathbf{y}",
            uses="linear-jacobian",
        ),
        step(
            r"= |\det \mathbf{A}| \left( \int_{-\infty}^\infty e^{-t^2/2} \, dt \right)^n",
            "The squared length is a sum, so the integral splits into one factor for each "
            "coordinate.",
        ),
        step(
            r"= (2\pi)^{n/2} \, |\det \mathbf{A}|",
            r"Each factor is $\sqrt{2\pi}$.",
            uses="gaussian-normalisation",
        ),
    ],
)

erratum(
    "block-invertibility",
    "The block formulas need two inverses",
    heading="Conditional Gaussian Distributions",
    kind="missing-condition",
    explanation=r"The formula is right, but only where $\mathbf{D}$ and its Schur complement "
    "both have inverses. It is not enough that the whole matrix has one: the matrix that "
    "exchanges two coordinates is its own inverse, and has zeros on its diagonal. The handout's "
    r"determinant formula also needs the inverse of $\mathbf{D}$. For positive definite "
    "matrices, the only ones to which the handout applies them, both conditions always hold.",
    given=CORNER,
    printed=r"\begin{pmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C}"
    r" & \mathbf{D} \end{pmatrix}^{-1}"
    r" = \begin{pmatrix} \mathbf{M} & -\mathbf{M}\mathbf{B}\mathbf{D}^{-1}"
    r" \\ -\mathbf{D}^{-1}\mathbf{C}\mathbf{M} & \mathbf{D}^{-1}"
    r" + \mathbf{D}^{-1}\mathbf{C}\mathbf{M}\mathbf{B}\mathbf{D}^{-1} \end{pmatrix}",
    needs=r"""
    \det \mathbf{D} \ne 0
    \det(\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C}) \ne 0
    """,
    corrected=r"\begin{pmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C}"
    r" & \mathbf{D} \end{pmatrix}^{-1}"
    r" = \begin{pmatrix} \mathbf{M} & -\mathbf{M}\mathbf{B}\mathbf{D}^{-1}"
    r" \\ -\mathbf{D}^{-1}\mathbf{C}\mathbf{M} & \mathbf{D}^{-1}"
    r" + \mathbf{D}^{-1}\mathbf{C}\mathbf{M}\mathbf{B}\mathbf{D}^{-1} \end{pmatrix}",
    see="block-inverse",
)

erratum(
    "block-determinant-letters",
    "Two blocks trade names",
    heading="The Marginal Distribution of Multivariate Gaussian Distributions",
    kind="notation",
    explanation=r"The identity is true. But $\mathbf{B}$ and $\mathbf{C}$ stand in each other's "
    r"places, compared with the handout's block inverse, and the Schur complement $\mathbf{F}_A$ "
    "is never defined.",
    given=r"""
    \mathbf{A} \in \mathbb{R}^{m \times m}
    \mathbf{C} \in \mathbb{R}^{m \times n}
    \mathbf{B} \in \mathbb{R}^{n \times m}
    \mathbf{D} \in \mathbb{R}^{n \times n}
    """,
    printed=r"\begin{vmatrix} \mathbf{A} & \mathbf{C} \\ \mathbf{B} & \mathbf{D} \end{vmatrix}"
    r" = |\mathbf{D}| \cdot |\mathbf{F}_A|",
    corrected=[
        r"\mathbf{F}_A := \mathbf{A} - \mathbf{C} \mathbf{D}^{-1} \mathbf{B}",
        r"\begin{vmatrix} \mathbf{A} & \mathbf{C} \\ \mathbf{B} & \mathbf{D} \end{vmatrix}"
        r" = |\mathbf{D}| \cdot |\mathbf{F}_A|",
    ],
    see="block-determinant",
)
