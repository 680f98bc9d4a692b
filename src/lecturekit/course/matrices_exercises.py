"""Matrix tools: the solutions of the exercises."""

from lecturekit.authoring import derivation, step

from .matrices import CORNER

RANK_ONE = r"""
\mathbf{A} \in \mathbb{R}^{n \times n}
\mathbf{u}, \mathbf{v} \in \mathbb{R}^{n}
"""

PEAK = derivation(
    "matrices-peak-height",
    "The height of the peak",
    given=r"x_1, x_2 \in \mathbb{R}",
    steps=[
        step(
            r"-x_1^2 - x_1 x_2 - x_2^2 + 3 x_1"
            r" = -\frac{1}{2} \begin{bmatrix} x_1 \\ x_2 \end{bmatrix}^\top \begin{bmatrix} 2"
            r" & 1 \\ 1 & 2 \end{bmatrix} \begin{bmatrix} x_1 \\ x_2 \end{bmatrix} +"
            r" \begin{bmatrix} x_1 \\ x_2 \end{bmatrix}^\top \begin{bmatrix} 3 \\ 0 \end{bmatrix}",
            "The cross term is shared between the two entries off the diagonal.",
        ),
        step(
            r"\begin{bmatrix} 2 & 1 \\ 1 & 2 \end{bmatrix}^{-1} \begin{bmatrix} 3"
            r" \\ 0 \end{bmatrix} = \begin{bmatrix} 2 \\ -1 \end{bmatrix}",
            "This is the centre of the square, where the function peaks.",
            uses="completing-the-square",
        ),
        step(
            r"\frac{1}{2} \begin{bmatrix} 3 \\ 0 \end{bmatrix}^\top \begin{bmatrix} 2"
            r" \\ -1 \end{bmatrix} = 3",
            "There the square vanishes, and the term that was added is left.",
        ),
    ],
)

derivation(
    "block-inverse-by-multiplying",
    "The block inverse, multiplied back",
    given=CORNER,
    derives="schur-complement",
    steps=[
        step(
            r"\begin{bmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C} & \mathbf{D} \end{bmatrix}"
            r" \begin{bmatrix} \mathbf{M} & -\mathbf{M} \mathbf{B} \mathbf{D}^{-1}"
            r" \\ -\mathbf{D}^{-1} \mathbf{C} \mathbf{M} & \mathbf{D}^{-1}"
            r" + \mathbf{D}^{-1} \mathbf{C} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} \end{bmatrix}"
            r" = \begin{bmatrix} (\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C}) \mathbf{M}"
            r" & \mathbf{B} \mathbf{D}^{-1}"
            r" - (\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C}) \mathbf{M} \mathbf{B}"
            r" \mathbf{D}^{-1} \\ \mathbf{C} \mathbf{M} - \mathbf{C} \mathbf{M} & \mathbf{I}"
            r" - \mathbf{C} \mathbf{M} \mathbf{B} \mathbf{D}^{-1}"
            r" + \mathbf{C} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} \end{bmatrix}",
            "Rows times columns. In the top row, gather the Schur complement.",
        ),
        step(r"= \mathbf{I}", r"The Schur complement cancels $\mathbf{M}$."),
    ],
)

derivation(
    "sherman-morrison",
    "The Sherman–Morrison formula",
    given=RANK_ONE,
    steps=[
        step(
            r"(\mathbf{A} + \mathbf{u} \mathbf{v}^\top)^{-1}"
            r" = \mathbf{A}^{-1} - \mathbf{A}^{-1} \mathbf{u}"
            r" (1 + \mathbf{v}^\top \mathbf{A}^{-1} \mathbf{u})^{-1} \mathbf{v}^\top"
            r" \mathbf{A}^{-1}",
            "The thin matrices are a column and a row, and the matrix between them is the number "
            "one.",
            uses="woodbury",
        ),
        step(
            r"= \mathbf{A}^{-1} - \frac{\mathbf{A}^{-1} \mathbf{u} \mathbf{v}^\top"
            r" \mathbf{A}^{-1}}{1 + \mathbf{v}^\top \mathbf{A}^{-1} \mathbf{u}}",
            "The bracket is a number, so we may divide by it.",
        ),
    ],
)

derivation(
    "matrices-common-hum",
    "The determinant of a shared hum",
    given=r"""
    s, h > 0
    \mathbf{u} \in \mathbb{R}^{n}
    """,
    steps=[
        step(
            r"|s \mathbf{I} + h \mathbf{u} \mathbf{u}^\top|"
            r" = h \, s^n \left( \frac{1}{h} + \frac{\mathbf{u}^\top \mathbf{u}}{s} \right)",
            "The diagonal part has determinant $s^n$, and the small matrix is a number.",
            uses="determinant-lemma",
        ),
        step(r"= s^{n-1} (s + h \, \mathbf{u}^\top \mathbf{u})", "Multiply the bracket by $h s$."),
    ],
)

derivation(
    "schur-valley",
    "A quadratic form, split by its Schur complement",
    given=r"""
    \mathbf{x} \in \mathbb{R}^{m}
    \mathbf{y} \in \mathbb{R}^{n}
    \mathbf{A} \in \mathbb{S}^{m}
    \mathbf{B} \in \mathbb{R}^{m \times n}
    \mathbf{D} \in \mathbb{S}_{++}^{n}
    """,
    steps=[
        step(
            r"\begin{bmatrix} \mathbf{x} \\ \mathbf{y} \end{bmatrix}^\top"
            r" \begin{bmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{B}^\top"
            r" & \mathbf{D} \end{bmatrix} \begin{bmatrix} \mathbf{x} \\ \mathbf{y} \end{bmatrix}"
            r" = \mathbf{x}^\top \mathbf{A} \mathbf{x}"
            r" + 2 \mathbf{y}^\top \mathbf{B}^\top \mathbf{x}"
            r" + \mathbf{y}^\top \mathbf{D} \mathbf{y}",
            "Multiply out. The two cross terms are equal.",
        ),
        step(
            r"= \mathbf{x}^\top \mathbf{A} \mathbf{x}"
            r" + (\mathbf{y} + \mathbf{D}^{-1} \mathbf{B}^\top \mathbf{x})^\top \mathbf{D}"
            r" (\mathbf{y} + \mathbf{D}^{-1} \mathbf{B}^\top \mathbf{x})"
            r" - \mathbf{x}^\top \mathbf{B} \mathbf{D}^{-1} \mathbf{B}^\top \mathbf{x}",
            r"Complete the square in $\mathbf{y}$.",
            uses="completing-the-square",
        ),
        step(
            r"= \mathbf{x}^\top (\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{B}^\top)"
            r" \mathbf{x} + (\mathbf{y} + \mathbf{D}^{-1} \mathbf{B}^\top \mathbf{x})^\top"
            r" \mathbf{D} (\mathbf{y} + \mathbf{D}^{-1} \mathbf{B}^\top \mathbf{x})",
            r"Gather the terms without $\mathbf{y}$.",
        ),
    ],
)
