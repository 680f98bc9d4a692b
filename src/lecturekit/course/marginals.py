"""The marginal distribution of one part of a Gaussian vector."""

from lecturekit.authoring import derivation, erratum, step

from .conditionals import (
    BOTH_BLOCKS,
    BY_BOTH,
    BY_COVARIANCE,
    INVERSE_BLOCKS,
    PRECISION_BLOCKS,
    VECTORS,
)

HEADING = "The Marginal Distribution of Multivariate Gaussian Distributions"
LINEAR_TERM = (
    VECTORS + PRECISION_BLOCKS + r"\mathbf{m} := \boldsymbol{\Lambda}_{bb} \boldsymbol{\mu}_b"
    r" - \boldsymbol{\Lambda}_{ba} (\mathbf{x}_a - \boldsymbol{\mu}_a)"
)
SORTED_TERMS = LINEAR_TERM + (
    "\n"
    r"g := -\frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top \boldsymbol{\Lambda}_{aa}"
    r" (\mathbf{x}_a - \boldsymbol{\mu}_a)"
    r" + (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top \boldsymbol{\Lambda}_{ab} \boldsymbol{\mu}_b"
    r" - \frac{1}{2} \boldsymbol{\mu}_b^\top \boldsymbol{\Lambda}_{bb} \boldsymbol{\mu}_b"
    "\n"
)
COMPLEMENT = (
    "\n"
    r"\boldsymbol{\Lambda}_a := \boldsymbol{\Lambda}_{aa}"
    r" - \boldsymbol{\Lambda}_{ab} \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba}"
    "\n"
)

derivation(
    "marginal-square",
    "A square in the variables that must go",
    given=SORTED_TERMS,
    sheet=False,
    steps=[
        step(
            r"-\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda}"
            r" (\mathbf{x} - \boldsymbol{\mu})"
            r" = -\frac{1}{2} \mathbf{x}_b^\top \boldsymbol{\Lambda}_{bb} \mathbf{x}_b"
            r" + \mathbf{x}_b^\top \boldsymbol{\Lambda}_{bb} \boldsymbol{\mu}_b"
            r" - \mathbf{x}_b^\top \boldsymbol{\Lambda}_{ba} (\mathbf{x}_a - \boldsymbol{\mu}_a)"
            r" + g",
            r"Multiply out the blocks. The terms without $\mathbf{x}_b$ make up $g$.",
            uses="partitioned-exponent",
        ),
        step(
            r"= -\frac{1}{2} \mathbf{x}_b^\top \boldsymbol{\Lambda}_{bb} \mathbf{x}_b"
            r" + \mathbf{x}_b^\top \mathbf{m} + g",
            r"The two linear terms make up $\mathbf{m}$.",
        ),
        step(
            r"= -\frac{1}{2} (\mathbf{x}_b - \boldsymbol{\Lambda}_{bb}^{-1} \mathbf{m})^\top"
            r" \boldsymbol{\Lambda}_{bb} (\mathbf{x}_b - \boldsymbol{\Lambda}_{bb}^{-1}"
            r" \mathbf{m}) + \frac{1}{2} \mathbf{m}^\top \boldsymbol{\Lambda}_{bb}^{-1}"
            r" \mathbf{m} + g",
            uses="completing-the-square",
        ),
    ],
)

derivation(
    "marginal-integral",
    "Integrating the square",
    given=r"""
    \boldsymbol{\Lambda}_{bb} \in \mathbb{S}_{++}^{D_b}
    \mathbf{m} \in \mathbb{R}^{D_b}
    """,
    sheet=False,
    steps=[
        step(
            r"\int_{\mathbb{R}^{D_b}} \exp\left\{-\frac{1}{2} (\mathbf{x}_b -"
            r" \boldsymbol{\Lambda}_{bb}^{-1} \mathbf{m})^\top \boldsymbol{\Lambda}_{bb}"
            r" (\mathbf{x}_b - \boldsymbol{\Lambda}_{bb}^{-1} \mathbf{m})\right\} d\mathbf{x}_b"
            r" = (2\pi)^{D_b/2} |\boldsymbol{\Lambda}_{bb}|^{-1/2}"
            r" \int_{\mathbb{R}^{D_b}} \mathcal{N}(\mathbf{x}_b"
            r" \mid \boldsymbol{\Lambda}_{bb}^{-1} \mathbf{m}, \boldsymbol{\Lambda}_{bb}^{-1})"
            r" \, d\mathbf{x}_b",
            "Multiply and divide by the constant that this Gaussian needs.",
        ),
        step(
            r"= (2\pi)^{D_b/2} |\boldsymbol{\Lambda}_{bb}|^{-1/2}",
            "The integral is one.",
            uses="mvn-normalisation",
        ),
    ],
)

derivation(
    "marginal-remainder",
    "What is left of the exponent",
    given=SORTED_TERMS,
    sheet=False,
    steps=[
        step(
            r"\frac{1}{2} \mathbf{m}^\top \boldsymbol{\Lambda}_{bb}^{-1} \mathbf{m}"
            r" = \frac{1}{2} \boldsymbol{\mu}_b^\top \boldsymbol{\Lambda}_{bb}"
            r" \boldsymbol{\mu}_b - (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top"
            r" \boldsymbol{\Lambda}_{ab} \boldsymbol{\mu}_b"
            r" + \frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top \boldsymbol{\Lambda}_{ab}"
            r" \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba}"
            r" (\mathbf{x}_a - \boldsymbol{\mu}_a)",
            r"Write $\mathbf{m}$ out and multiply. The transpose of $\boldsymbol{\Lambda}_{ba}$ "
            r"is $\boldsymbol{\Lambda}_{ab}$.",
            uses="quadratic-form-expansion",
        ),
        step(
            r"\frac{1}{2} \mathbf{m}^\top \boldsymbol{\Lambda}_{bb}^{-1} \mathbf{m} + g"
            r" = -\frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top"
            r" (\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ab}"
            r" \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba}) (\mathbf{x}_a"
            r" - \boldsymbol{\mu}_a)",
            r"Add $g$. Every term with $\boldsymbol{\mu}_b$ cancels.",
        ),
        step(
            r"= -\frac{1}{2} \mathbf{x}_a^\top (\boldsymbol{\Lambda}_{aa} -"
            r" \boldsymbol{\Lambda}_{ab} \boldsymbol{\Lambda}_{bb}^{-1}"
            r" \boldsymbol{\Lambda}_{ba}) \mathbf{x}_a"
            r" + \mathbf{x}_a^\top (\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ab}"
            r" \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba}) \boldsymbol{\mu}_a"
            r" + \text{const}",
            "Multiplied out, these are the quadratic and linear terms that the handout collects.",
            varying=r"\mathbf{x}_a",
        ),
    ],
)

derivation(
    "marginal-constant",
    "What is left of the constant",
    given=PRECISION_BLOCKS + COMPLEMENT,
    sheet=False,
    steps=[
        step(
            r"\frac{|\boldsymbol{\Lambda}|^{1/2}}{(2\pi)^{(D_a + D_b)/2}} \cdot (2\pi)^{D_b/2}"
            r" |\boldsymbol{\Lambda}_{bb}|^{-1/2}"
            r" = \frac{1}{(2\pi)^{D_a/2}} \left("
            r" \frac{|\boldsymbol{\Lambda}|}{|\boldsymbol{\Lambda}_{bb}|} \right)^{1/2}",
            "Multiply the constant of the joint density by the integral.",
            uses="marginal-integral",
        ),
        step(
            r"= \frac{|\boldsymbol{\Lambda}_a|^{1/2}}{(2\pi)^{D_a/2}}",
            "The quotient is the determinant of the Schur complement.",
            uses="block-determinant",
        ),
    ],
)

PRECISION = derivation(
    "marginal-precision",
    "The marginal precision",
    given=BOTH_BLOCKS,
    steps=[
        step(
            r"\boldsymbol{\Sigma}_{aa}"
            r" = (\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ab}"
            r" \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba})^{-1}",
            "The covariance is the inverse of the precision. Take the top left corner of that "
            "inverse.",
            uses="block-inverse",
        ),
        step(
            r"\boldsymbol{\Sigma}_{aa}^{-1}"
            r" = \boldsymbol{\Lambda}_{aa}"
            r" - \boldsymbol{\Lambda}_{ab} \boldsymbol{\Lambda}_{bb}^{-1}"
            r" \boldsymbol{\Lambda}_{ba}",
            "Invert both sides.",
            apply=r"\square^{-1}",
        ),
    ],
)

derivation(
    "marginal-gaussian",
    "The marginal of a Gaussian",
    given=BY_BOTH + COMPLEMENT,
    steps=[
        step(
            r"p(\mathbf{x}_a) = \int p(\mathbf{x}_a, \mathbf{x}_b) \, d\mathbf{x}_b",
            "Add up over all that the other part might be.",
        ),
        step(
            r"= \frac{|\boldsymbol{\Lambda}|^{1/2}}{(2\pi)^{(D_a + D_b)/2}} \int"
            r" \exp\left\{-\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Lambda}"
            r" (\mathbf{x} - \boldsymbol{\mu})\right\} d\mathbf{x}_b",
            "Write the joint density with its precision.",
        ),
        step(
            r"= \frac{|\boldsymbol{\Lambda}_a|^{1/2}}{(2\pi)^{D_a/2}}"
            r" \exp\left\{-\frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^\top"
            r" \boldsymbol{\Lambda}_a (\mathbf{x}_a - \boldsymbol{\mu}_a)\right\}",
            "Complete the square, integrate it, and collect what is left.",
            uses=["marginal-square", "marginal-remainder", "marginal-constant"],
        ),
        step(
            r"= \mathcal{N}(\mathbf{x}_a \mid \boldsymbol{\mu}_a, \boldsymbol{\Sigma}_{aa})",
            r"That is a Gaussian of precision $\boldsymbol{\Lambda}_a$.",
            uses="marginal-precision",
        ),
    ],
)

erratum(
    "marginal-covariance-blocks-swapped",
    "The marginal covariance has two blocks exchanged",
    heading=HEADING,
    kind="ill-formed",
    explanation=r"In the section's last formula, $\boldsymbol{\Lambda}_{ab}$ and "
    r"$\boldsymbol{\Lambda}_{ba}$ have changed places, twice. If the parts differ in size, the "
    "product does not exist. If they have the same size it exists, but is in general wrong, "
    "unless each part is a single number. We restate it for parts of the same size. The lines "
    "just before it have the right order.",
    given=(
        "\n"
        r"\boldsymbol{\Sigma} \in \mathbb{S}_{++}^{n + n}"
        "\n"
        r"\boldsymbol{\Sigma} = \begin{bmatrix} \boldsymbol{\Sigma}_{aa}"
        r" & \boldsymbol{\Sigma}_{ab} \\ \boldsymbol{\Sigma}_{ba}"
        r" & \boldsymbol{\Sigma}_{bb} \end{bmatrix}"
        "\n"
    )
    + INVERSE_BLOCKS,
    printed=r"\Sigma_a = [\Lambda_{aa} - \Lambda_{ba} \Lambda_{bb}^{-1} \Lambda_{ab}]^{-1}",
    restated=r"\boldsymbol{\Sigma}_{aa}"
    r" = [\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ba}^\top"
    r" \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba}]^{-1}"
    r" = [\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ab} \boldsymbol{\Lambda}_{bb}^{-1}"
    r" \boldsymbol{\Lambda}_{ba}]^{-1}"
    r" = [\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ba} \boldsymbol{\Lambda}_{bb}^{-1}"
    r" \boldsymbol{\Lambda}_{ab}]^{-1}",
    corrected=r"\boldsymbol{\Sigma}_{aa}"
    r" = [\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ab} \boldsymbol{\Lambda}_{bb}^{-1}"
    r" \boldsymbol{\Lambda}_{ba}]^{-1}",
    see="marginal-precision",
)

erratum(
    "marginal-missing-half",
    "A half goes missing",
    heading=HEADING,
    kind="false-step",
    explanation=r"When $\mathbf{m}$ is written out, the factor in front is lost. It is back on "
    "the next line.",
    given=LINEAR_TERM,
    printed=r"\frac{1}{2} \mathbf{m}^T \boldsymbol{\Lambda}_{bb}^{-1} \mathbf{m}"
    r" = (\boldsymbol{\Lambda}_{bb} \boldsymbol{\mu}_b - \boldsymbol{\Lambda}_{ba}(\mathbf{x}_a"
    r" - \boldsymbol{\mu}_a))^T \boldsymbol{\Lambda}_{bb}^{-1} (\boldsymbol{\Lambda}_{bb}"
    r" \boldsymbol{\mu}_b - \boldsymbol{\Lambda}_{ba}(\mathbf{x}_a - \boldsymbol{\mu}_a))",
    corrected=r"\frac{1}{2} \mathbf{m}^T \boldsymbol{\Lambda}_{bb}^{-1} \mathbf{m}"
    r" = \frac{1}{2} (\boldsymbol{\Lambda}_{bb} \boldsymbol{\mu}_b -"
    r" \boldsymbol{\Lambda}_{ba}(\mathbf{x}_a - \boldsymbol{\mu}_a))^T"
    r" \boldsymbol{\Lambda}_{bb}^{-1} (\boldsymbol{\Lambda}_{bb} \boldsymbol{\mu}_b -"
    r" \boldsymbol{\Lambda}_{ba}(\mathbf{x}_a - \boldsymbol{\mu}_a))",
    see="marginal-remainder",
)

erratum(
    "marginal-never-stated",
    "The answer is never stated",
    heading=HEADING,
    kind="gap",
    explanation="The section stops at a question mark, and leaves the rest for self study. Its "
    r"$\boldsymbol{\Lambda}_a$, which it does not define, is the precision of the marginal. That "
    r"is the inverse of $\boldsymbol{\Sigma}_{aa}$, and is not the block "
    r"$\boldsymbol{\Lambda}_{aa}$.",
    given=BY_COVARIANCE,
    printed=r"\left(\Lambda_{aa} - \Lambda_{ab} \Lambda_{bb}^{-1} \Lambda_{ba} \right)"
    r" \stackrel{?}{=} \Lambda_a",
    corrected=r"p(\mathbf{x}_a) = \mathcal{N}(\mathbf{x}_a"
    r" \mid \boldsymbol{\mu}_a, \boldsymbol{\Sigma}_{aa})",
    see=["marginal-gaussian", "marginal-precision"],
)

erratum(
    "marginal-hint-insufficient",
    "The hint proves too little",
    heading=HEADING,
    kind="gap",
    explanation="The hint to the self study question compares constants. That shows that two "
    "matrices have the same determinant, which different matrices may well have. It confirms the "
    "constant of the marginal, but the identity itself needs the block inverse.",
    see=["marginal-constant", "marginal-precision"],
)

erratum(
    "marginal-quadratic-label",
    "The pattern to match lacks its factor",
    heading=HEADING,
    kind="notation",
    explanation="The quadratic terms carry a factor of minus one half, which this summary drops. "
    "The matrix that it reads off is the right one.",
    printed=r"\mathbf{x}_a^T (\cdot) \mathbf{x}_a : \mathbf{x}_a^T"
    r" (\Lambda_{aa} - \Lambda_{ab} \Lambda_{bb}^{-1} \Lambda_{ba}) \mathbf{x}_a",
    see="marginal-remainder",
)

erratum(
    "marginal-constant-as-density",
    "A density seems to equal its constant",
    heading=HEADING,
    kind="notation",
    explanation="The equals sign stands for the word “is”. The right side is the normalising "
    "constant of the joint density, and as such it is correct.",
    printed=r"p(\mathbf{x}_a, \mathbf{x}_b)"
    r" = (2\pi)^{-\frac{D_a+D_b}{2}} \begin{vmatrix} \Lambda_{aa} & \Lambda_{ab} \\ \Lambda_{ba}"
    r" & \Lambda_{bb} \end{vmatrix}^{\frac{1}{2}}",
    see="marginal-constant",
)
