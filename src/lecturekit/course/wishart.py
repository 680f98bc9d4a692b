"""The Wishart distribution."""

from lecturekit.authoring import derivation, erratum, step

PARAMETERS = r"""
\mathbf{W} \in \mathbb{S}_{++}^D
\nu > D - 1
"""
LAW = PARAMETERS + r"\boldsymbol{\Lambda} \sim \mathcal{W}(\mathbf{W}, \nu)" + "\n"
BORDERED = (
    r"\mathbf{C} \in \mathbb{S}_{++}^n"
    + "\n"
    + r"\mathbf{b} \in \mathbb{R}^n"
    + "\ns > 0\n"
    + r"\mathbf{X} := \begin{bmatrix} \mathbf{C} & \mathbf{b} \\ \mathbf{b}^\top"
    r" & s + \mathbf{b}^\top \mathbf{C}^{-1} \mathbf{b} \end{bmatrix}"
)

derivation(
    "wishart-scale-out",
    "Taking out the scale matrix",
    given=r"""
    \mathbf{L} \in \mathbb{S}_{++}^D
    \mathbf{W} := \mathbf{L} \mathbf{L}
    \nu > D - 1
    """,
    sheet=False,
    steps=[
        step(
            r"\int_{\mathbb{S}_{++}^D} |\boldsymbol{\Lambda}|^{(\nu-D-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{W}^{-1} \boldsymbol{\Lambda})} \,"
            r" d\boldsymbol{\Lambda} = \int_{\mathbb{S}_{++}^D} |\mathbf{L} \mathbf{X}"
            r" \mathbf{L}|^{(\nu-D-1)/2} e^{-\frac{1}{2} \operatorname{tr} \mathbf{X}} \,"
            r" |\mathbf{L}|^{D+1} \, d\mathbf{X}",
            r"Put $\mathbf{L} \mathbf{X} \mathbf{L}$ for $\boldsymbol{\Lambda}$. In the trace, "
            r"move the last $\mathbf{L}$ to the front, and the two cancel $\mathbf{W}^{-1}$.",
        ),
        step(
            r"= |\mathbf{W}|^{\nu/2} \int_{\mathbb{S}_{++}^D} |\mathbf{X}|^{(\nu-D-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr} \mathbf{X}} \, d\mathbf{X}",
            r"The powers of $|\mathbf{L}|$ add up to $\nu$, and its square is $|\mathbf{W}|$.",
        ),
    ],
)

derivation(
    "wishart-border",
    "Determinant and trace of a bordered matrix",
    given=BORDERED,
    sheet=False,
    steps=[
        step(
            r"|\mathbf{X}| = s \, |\mathbf{C}|",
            "The determinant of a block, times its Schur complement.",
            uses="block-determinant-other-corner",
        ),
        step(
            r"\operatorname{tr} \mathbf{X} = \operatorname{tr} \mathbf{C} + \mathbf{b}^\top"
            r" \mathbf{C}^{-1} \mathbf{b} + s",
            "Add up the diagonal.",
        ),
    ],
)

derivation(
    "wishart-peel",
    "Integrating out the last row",
    given=r"""
    n \in \mathbb{N}
    n \ge 1
    \nu > n
    """,
    sheet=False,
    steps=[
        step(
            r"\int_{\mathbb{S}_{++}^{n+1}} |\mathbf{X}|^{(\nu-n-2)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr} \mathbf{X}} \, d\mathbf{X}"
            r" = \int_{\mathbb{S}_{++}^n} \int_{\mathbb{R}^n}"
            r" \int_0^\infty (s \, |\mathbf{C}|)^{(\nu-n-2)/2}"
            r" e^{-\frac{1}{2} (\operatorname{tr} \mathbf{C} + \mathbf{b}^\top \mathbf{C}^{-1}"
            r" \mathbf{b} + s)} \, ds \, d\mathbf{b} \, d\mathbf{C}",
            "Going from the corner entry to $s$ is a shift, which leaves volumes alone.",
            uses="wishart-border",
        ),
        step(
            r"= 2^{(\nu-n)/2} \, \Gamma\left(\frac{\nu-n}{2}\right) \int_{\mathbb{S}_{++}^n}"
            r" |\mathbf{C}|^{(\nu-n-2)/2} e^{-\frac{1}{2} \operatorname{tr} \mathbf{C}}"
            r" \int_{\mathbb{R}^n} e^{-\frac{1}{2} \mathbf{b}^\top \mathbf{C}^{-1} \mathbf{b}} \,"
            r" d\mathbf{b} \, d\mathbf{C}",
            r"The integral over $s$ is a gamma integral. It converges because $\nu > n$.",
            uses="gamma-normalisation",
        ),
        step(
            r"= 2^{\nu/2} \pi^{n/2} \, \Gamma\left(\frac{\nu-n}{2}\right)"
            r" \int_{\mathbb{S}_{++}^n} |\mathbf{C}|^{(\nu-n-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr} \mathbf{C}} \, d\mathbf{C}",
            r"The integral over $\mathbf{b}$ is Gaussian, and gives "
            r"$(2\pi)^{n/2} |\mathbf{C}|^{1/2}$.",
            uses="mvn-normalisation",
        ),
    ],
)

derivation(
    "wishart-integral",
    "The integral over all positive definite matrices",
    given=PARAMETERS,
    steps=[
        step(
            r"\int_{\mathbb{S}_{++}^D} |\boldsymbol{\Lambda}|^{(\nu-D-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{W}^{-1} \boldsymbol{\Lambda})} \,"
            r" d\boldsymbol{\Lambda} = |\mathbf{W}|^{\nu/2} \prod_{i=1}^D 2^{\nu/2} \pi^{(i-1)/2}"
            r" \, \Gamma\left(\frac{\nu+1-i}{2}\right)",
            "Take out the scale. Then row $i$, which borders a block of size $i - 1$, gives one "
            "factor.",
            uses=["wishart-scale-out", "wishart-peel"],
            derives="wishart-integral",
        ),
        step(
            r"= |\mathbf{W}|^{\nu/2} \, 2^{\nu D/2} \pi^{D(D-1)/4}"
            r" \prod_{i=1}^D \Gamma\left(\frac{\nu+1-i}{2}\right)",
            r"Add up the powers of $2$ and of $\pi$.",
        ),
    ],
)

# The handout's constant, as a function of the scale matrix.
CONSTANT = (
    r"B(\mathbf{W}) := |\mathbf{W}|^{-\nu/2} \left(2^{\nu D/2} \pi^{D(D-1)/4}"
    r" \prod_{i=1}^D \Gamma\left(\frac{\nu+1-i}{2}\right)\right)^{-1}"
)

derivation(
    "wishart-normalisation",
    "The Wishart density integrates to one",
    given=PARAMETERS + CONSTANT,
    steps=[
        step(
            r"\int_{\mathbb{S}_{++}^D} \mathcal{W}(\boldsymbol{\Lambda} \mid \mathbf{W}, \nu) \,"
            r" d\boldsymbol{\Lambda}"
            r" = B(\mathbf{W}) \int_{\mathbb{S}_{++}^D} |\boldsymbol{\Lambda}|^{(\nu-D-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{W}^{-1} \boldsymbol{\Lambda})} \,"
            r" d\boldsymbol{\Lambda}",
            "Take out the handout's constant.",
        ),
        step("= 1", "The constant is the reciprocal of the integral.", uses="wishart-integral"),
    ],
)

derivation(
    "wishart-transform",
    "Laplace transform of the Wishart distribution",
    given=LAW + r"\mathbf{T} \in \mathbb{S}_{++}^D" + "\n" + CONSTANT,
    steps=[
        step(
            r"\mathbb{E}\left[e^{-\frac{1}{2} \operatorname{tr}(\mathbf{T}"
            r" \boldsymbol{\Lambda})}\right]"
            r" = B(\mathbf{W}) \int_{\mathbb{S}_{++}^D} |\boldsymbol{\Lambda}|^{(\nu-D-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}((\mathbf{W}^{-1} + \mathbf{T})"
            r" \boldsymbol{\Lambda})} \, d\boldsymbol{\Lambda}",
            "Join the two exponentials.",
        ),
        step(
            r"= \frac{B(\mathbf{W})}{B((\mathbf{W}^{-1} + \mathbf{T})^{-1})}",
            "But for its constant, this is a Wishart density with a new scale matrix.",
            uses="wishart-normalisation",
        ),
        step(
            r"= |\mathbf{W}|^{-\nu/2} \, |\mathbf{W}^{-1} + \mathbf{T}|^{-\nu/2}",
            "Only the determinants differ.",
        ),
        step(
            r"= |\mathbf{I} + \mathbf{W} \mathbf{T}|^{-\nu/2}",
            "A product of determinants is the determinant of the product.",
        ),
    ],
)

derivation(
    "wishart-one-sample",
    "The transform of one outer product",
    given=r"""
    \mathbf{W}, \mathbf{T} \in \mathbb{S}_{++}^D
    \mathbf{x} \sim \mathcal{N}(\mathbf{0}, \mathbf{W})
    """,
    sheet=False,
    steps=[
        step(
            r"\mathbb{E}\left[e^{-\frac{1}{2} \operatorname{tr}(\mathbf{T} \mathbf{x}"
            r" \mathbf{x}^\top)}\right] = \frac{1}{(2\pi)^{D/2} |\mathbf{W}|^{1/2}}"
            r" \int_{\mathbb{R}^D} e^{-\frac{1}{2} \mathbf{x}^\top (\mathbf{W}^{-1} + \mathbf{T})"
            r" \mathbf{x}} \, d\mathbf{x}",
            r"Move $\mathbf{x}^\top$ to the front of the trace, which leaves the number "
            r"$\mathbf{x}^\top \mathbf{T} \mathbf{x}$. Join the two exponentials.",
        ),
        step(
            r"= |\mathbf{W}|^{-1/2} \, |\mathbf{W}^{-1} + \mathbf{T}|^{-1/2}",
            "This is a Gaussian integral.",
            uses="mvn-normalisation",
        ),
        step(r"= |\mathbf{I} + \mathbf{W} \mathbf{T}|^{-1/2}"),
    ],
)

MEAN = derivation(
    "wishart-mean",
    "Mean of the Wishart distribution",
    given=r"""
    \mathbf{V} \in \mathbb{S}_{++}^D
    \mathbf{W} := \mathbf{V}^{-1}
    \nu > D - 1
    \boldsymbol{\Lambda} \sim \mathcal{W}(\mathbf{W}, \nu)
    """,
    steps=[
        step(
            r"\mathbb{E}[\boldsymbol{\Lambda}]"
            r" = \frac{\int_{\mathbb{S}_{++}^D} \boldsymbol{\Lambda} \,"
            r" |\boldsymbol{\Lambda}|^{(\nu-D-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{V} \boldsymbol{\Lambda})} \,"
            r" d\boldsymbol{\Lambda}}{\int_{\mathbb{S}_{++}^D}"
            r" |\boldsymbol{\Lambda}|^{(\nu-D-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{V} \boldsymbol{\Lambda})} \,"
            r" d\boldsymbol{\Lambda}}",
            "Write the constant as the reciprocal of its integral.",
            uses="wishart-normalisation",
        ),
        step(
            r"= -2 \nabla_{\mathbf{V}} \ln \int_{\mathbb{S}_{++}^D}"
            r" |\boldsymbol{\Lambda}|^{(\nu-D-1)/2}"
            r" e^{-\frac{1}{2} \operatorname{tr}(\mathbf{V} \boldsymbol{\Lambda})} \,"
            r" d\boldsymbol{\Lambda}",
            r"Differentiating the exponential brings down $-\boldsymbol{\Lambda} / 2$, so the top "
            "is $-2$ times the gradient of the bottom.",
        ),
        step(
            r"= -2 \nabla_{\mathbf{V}} \ln |\mathbf{V}|^{-\nu/2}",
            r"No other factor of the integral depends on $\mathbf{V}$.",
            uses="wishart-integral",
        ),
        step(
            r"= \nu \mathbf{V}^{-1} = \nu \mathbf{W}",
            "Bring the power down. The gradient of a log determinant is the inverse.",
        ),
    ],
)

derivation(
    "wishart-trace-variance",
    "Variance of a weighted sum of the entries",
    given=LAW + r"\mathbf{T} \in \mathbb{S}_{++}^D" + "\n" + r"t > 0",
    steps=[
        step(
            r"\ln \mathbb{E}\left[e^{-t \operatorname{tr}(\mathbf{T}"
            r" \boldsymbol{\Lambda})}\right] = -\frac{\nu}{2} \ln |\mathbf{I} + 2t \mathbf{W}"
            r" \mathbf{T}|",
            r"The transform at $2t \mathbf{T}$.",
            uses="wishart-transform",
        ),
        step(
            r"\frac{d}{dt} \ln \mathbb{E}\left[e^{-t \operatorname{tr}(\mathbf{T}"
            r" \boldsymbol{\Lambda})}\right] = -\nu \operatorname{tr}\left((\mathbf{I}"
            r" + 2t \mathbf{W} \mathbf{T})^{-1} \mathbf{W} \mathbf{T}\right)",
            "The slope of a log determinant is the trace of the inverse times the slope of the "
            "matrix.",
        ),
        step(
            r"\operatorname{Var}[\operatorname{tr}(\mathbf{T} \boldsymbol{\Lambda})]"
            r" = \lim_{t \to 0^+} \frac{d}{dt} \left[ -\nu \operatorname{tr}\left((\mathbf{I}"
            r" + 2t \mathbf{W} \mathbf{T})^{-1} \mathbf{W} \mathbf{T}\right) \right]",
            "The variance is the second derivative at zero.",
        ),
        step(
            r"= 2 \nu \operatorname{tr}(\mathbf{W} \mathbf{T} \mathbf{W} \mathbf{T})",
            r"For small $t$ the inverse is about $\mathbf{I} - 2t \mathbf{W} \mathbf{T}$, as "
            "multiplying back shows.",
        ),
    ],
)

VARIANCE = derivation(
    "wishart-variance",
    "Variance of an entry of a Wishart matrix",
    given=LAW
    + r"""i, j \in \{1, \dots, D\}
    \mathbf{T} := \frac{1}{2} (\mathbf{e}_i \mathbf{e}_j^\top + \mathbf{e}_j \mathbf{e}_i^\top)
    """,
    steps=[
        step(
            r"\operatorname{Var}[\Lambda_{ij}]"
            r" = \operatorname{Var}[\operatorname{tr}(\mathbf{T} \boldsymbol{\Lambda})]",
            r"This $\mathbf{T}$ averages an entry and its mirror image, which are equal.",
        ),
        step(
            r"= 2 \nu \operatorname{tr}(\mathbf{W} \mathbf{T} \mathbf{W} \mathbf{T})",
            uses="wishart-trace-variance",
        ),
        step(
            r"= \frac{\nu}{2} \left(W_{ij}^2 + W_{ii} W_{jj} + W_{jj} W_{ii} + W_{ji}^2\right)",
            r"Multiply out. A product such as $\mathbf{e}_i^\top \mathbf{W} \mathbf{e}_j$ picks "
            "one entry.",
        ),
        step(r"= \nu \left(W_{ij}^2 + W_{ii} W_{jj}\right)", r"$\mathbf{W}$ is symmetric."),
    ],
)

derivation(
    "wishart-inverse-corner",
    "The corner of the inverse",
    given=r"""
    \mathbf{X} \in \mathbb{S}_{++}^D
    \nu > D + 1
    \mathbf{X} \sim \mathcal{W}(\mathbf{I}_D, \nu)
    """,
    sheet=False,
    steps=[
        step(
            r"\mathbb{E}\left[(\mathbf{X}^{-1})_{DD}\right]"
            r" = \int_0^\infty \frac{1}{s} \, \mathrm{Gam}\left(s \mid \frac{\nu-D+1}{2},"
            r" \frac{1}{2}\right) ds",
            "The corner of the inverse is the reciprocal of the Schur complement. This is the "
            "block inverse, with the two corners exchanged.",
            uses=["block-inverse", "wishart-peel"],
        ),
        step(
            r"= \frac{1/2}{(\nu-D+1)/2 - 1}",
            "The mean reciprocal of a gamma variable. Its shape must be above one.",
            uses="gamma-reciprocal-mean",
        ),
        step(r"= \frac{1}{\nu-D-1}"),
    ],
)

INVERSE = derivation(
    "wishart-inverse-mean",
    "Mean of the inverse of a Wishart matrix",
    given=r"""
    \mathbf{L} \in \mathbb{S}_{++}^D
    \mathbf{W} := \mathbf{L} \mathbf{L}
    \nu > D + 1
    \boldsymbol{\Lambda} \sim \mathcal{W}(\mathbf{W}, \nu)
    \mathbf{X} \sim \mathcal{W}(\mathbf{I}_D, \nu)
    """,
    steps=[
        step(
            r"\mathbb{E}[\boldsymbol{\Lambda}^{-1}]"
            r" = \mathbf{L}^{-1} \, \mathbb{E}[\mathbf{X}^{-1}] \, \mathbf{L}^{-1}",
            r"$\boldsymbol{\Lambda}$ has the same distribution as "
            r"$\mathbf{L} \mathbf{X} \mathbf{L}$.",
            uses="wishart-scale-out",
        ),
        step(
            r"= \mathbf{L}^{-1} \frac{\mathbf{I}}{\nu-D-1} \mathbf{L}^{-1}",
            "By symmetry, the corner entry gives the whole matrix.",
            uses="wishart-inverse-corner",
        ),
        step(r"= \frac{\mathbf{W}^{-1}}{\nu-D-1}"),
    ],
)

erratum(
    "wishart-conditions",
    "The Wishart density needs conditions",
    heading="Wishart Distribution with ν degrees of freedom",
    kind="missing-condition",
    explanation=r"Both matrices must be symmetric and positive definite, and $\nu$ must exceed "
    "$D - 1$. The same goes for the Normal-Wishart. With fewer degrees of freedom the integral "
    "over $s$ diverges, and the constant $B$ may even be negative. The restatement is that "
    "integral for two dimensions.",
    given=r"\nu > 0",
    printed=r"\mathcal{W}(\Lambda|\mathbf{W}, \nu)"
    r" = B|\Lambda|^{(\nu-D-1)/2} e^{-\frac{1}{2}\text{Tr}(\mathbf{W}^{-1}\Lambda)}",
    restated=r"\int_0^\infty s^{(\nu-3)/2} e^{-s/2} \, ds"
    r" = 2^{(\nu-1)/2} \, \Gamma\left(\frac{\nu-1}{2}\right)",
    needs=r"\nu > 1",
    corrected=r"\int_0^\infty s^{(\nu-3)/2} e^{-s/2} \, ds"
    r" = 2^{(\nu-1)/2} \, \Gamma\left(\frac{\nu-1}{2}\right)",
    see="wishart-peel",
)
