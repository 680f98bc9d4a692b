"""The multivariate Gaussian: where the handout differs."""

from lecturekit.authoring import erratum, step

from .mvn import COLUMNS

GEOMETRY = "Geometry of Multivariate Gaussian"
TURNING = r"""
\mathbf{U} \in \mathrm{O}(D)
\mathbf{y}, \boldsymbol{\mu} \in \mathbb{R}^{D}
\mathbf{x} := \boldsymbol{\mu} + \mathbf{U} \mathbf{y}
i, j \in \{1, \dots, D\}
"""

erratum(
    "positive-definite-conditions",
    "The matrices must be positive definite",
    heading="Multivariate Gaussian Distribution",
    kind="missing-condition",
    explanation="The handout never says that a covariance or a precision must be symmetric and "
    "positive definite. A positive determinant is not enough. In two dimensions, take $s$ times "
    "the identity: for negative $s$ the formula still gives real numbers, but they grow without "
    r"bound. Likewise the Normal-Wishart's $\beta$ and the multivariate t's $\nu$ must be "
    "positive.",
    given=r"s \ne 0",
    printed=r"\mathcal{N}(\mathbf{x}|\mu, \Sigma)"
    r" = \frac{1}{(2\pi)^{D/2}|\Sigma|^{1/2}} e^{-\frac{1}{2}(\mathbf{x}-\mu)^T"
    r" \Sigma^{-1}(\mathbf{x}-\mu)}",
    restated=r"\frac{1}{2\pi \sqrt{s^2}} \int_{-\infty}^\infty e^{-\frac{x_1^2}{2s}} \, dx_1"
    r" \cdot \int_{-\infty}^\infty e^{-\frac{x_2^2}{2s}} \, dx_2 = 1",
    needs="s > 0",
    corrected=r"\frac{1}{2\pi \sqrt{s^2}} \int_{-\infty}^\infty e^{-\frac{x_1^2}{2s}} \, dx_1"
    r" \cdot \int_{-\infty}^\infty e^{-\frac{x_2^2}{2s}} \, dx_2 = 1",
    see="mvn-normalisation",
)

erratum(
    "mvn-geometry-figure",
    "A picture seems to be missing",
    heading=GEOMETRY,
    kind="gap",
    explanation="Our transcription has a blank under this heading, where the ellipse and its "
    "axes probably stood.",
    see="mvn-ellipse",
)

erratum(
    "mvn-eigenpairs-undefined",
    "The eigenvectors are never introduced",
    heading=GEOMETRY,
    kind="gap",
    explanation=r"The $\lambda_i$ are the eigenvalues of the covariance. The $\mathbf{u}_i$ are "
    "its eigenvectors, of length one and at right angles to each other, and they are the "
    r"columns of $\mathbf{U}$.",
    given=COLUMNS + r"j, k \in \{1, \dots, D\}",
    printed=r"\Sigma^{-1} = \sum_{i=1}^D \frac{1}{\lambda_i} \mathbf{u}_i \mathbf{u}_i^T",
    corrected=r"\boldsymbol{\Sigma} \mathbf{u}_j"
    r" = \lambda_j \mathbf{u}_j, \quad \mathbf{u}_j^\top \mathbf{u}_k = \delta_{jk}",
    see="mvn-spectral",
)

erratum(
    "mvn-var-for-cov",
    "Two names for the covariance matrix",
    heading=GEOMETRY,
    kind="notation",
    explanation="The task writes Var for the matrix that later sections call Cov. This book "
    "keeps Var for a single variable.",
    printed=r"\text{Var}\{\mathbf{x}\} = \Sigma",
    see="mvn-covariance",
)

erratum(
    "mvn-jacobian-transposed",
    "The Jacobian is transposed",
    heading=GEOMETRY,
    kind="false-step",
    explanation=r"The Jacobian of this map is $\mathbf{U}$ itself. Its transpose belongs to the "
    "map that goes back. A matrix and its transpose have the same determinant, so the result "
    "survives.",
    given=TURNING,
    printed=r"\frac{\partial x_i}{\partial y_j} = \mathbf{J}_{ij} = \mathbf{U}_{ji}",
    restated=r"\frac{\partial x_i}{\partial y_j} = U_{ji}",
    corrected=r"\frac{\partial x_i}{\partial y_j} = U_{ij}",
    see="mvn-jacobian",
)

erratum(
    "mvn-differential",
    "One differential lacks its sum",
    heading=GEOMETRY,
    kind="ill-formed",
    explanation="The index $j$ appears on one side only. A step in $x_i$ collects a share from "
    "every $y_j$, each with its sign, so the absolute value is wrong even if we supply the sum. "
    "The map is linear, which lets us test this on whole steps away from the centre. The "
    "handout's next formula, for the volume element, is the one that it uses.",
    given=TURNING,
    printed=r"dx_i = \left| \frac{\partial x_i}{\partial y_j} \right| dy_j",
    restated=r"x_i - \mu_i = \sum_{k=1}^D |U_{ik}| \, y_k",
    corrected=r"x_i - \mu_i = \sum_{k=1}^D U_{ik} \, y_k",
    see="mvn-jacobian",
)

erratum(
    "mvn-jacobian-absolute-value",
    "The determinant may be minus one",
    heading=GEOMETRY,
    kind="missing-condition",
    explanation="Elsewhere the bars mean a determinant. Reversing one eigenvector gives an "
    "equally good set of axes, and changes the sign of that determinant. Volumes and densities "
    "need its absolute value.",
    given=r"""
    \mathbf{U} \in \mathrm{O}(D)
    \mathbf{J} := \mathbf{U}
    """,
    printed=r"|\mathbf{J}| = 1",
    refute=True,
    corrected=r"|\det \mathbf{J}| = 1",
    see="mvn-jacobian",
)

erratum(
    "mvn-cross-terms",
    "The mixed terms vanish without a word",
    heading=GEOMETRY,
    kind="gap",
    explanation="A double sum becomes a single one between two lines. The terms that are dropped "
    "are indeed zero, since each is odd in two of the coordinates.",
    printed=r"\int \sum_{i,j} \mathbf{u}_i y_i y_j \mathbf{u}_j^T"
    r" e^{-\frac{1}{2} \sum_{k=1}^D \frac{y_k^2}{\lambda_k}} d\mathbf{y}",
    see="mvn-axis-moments",
)

erratum(
    "mvn-exponent-sign",
    "The exponents lose their minus signs",
    heading=GEOMETRY,
    kind="false-step",
    explanation="When the integral is split by coordinates, all six exponents are printed "
    "without their minus sign, and every one of the integrals diverges. The next line goes on as "
    "if the signs were there. We restate the first term, in two dimensions.",
    given=r"\lambda_1, \lambda_2 > 0",
    printed=r"\mathbf{u}_1 \mathbf{u}_1^T \int y_1^2 e^{\frac{y_1^2}{2\lambda_1}} dy_1"
    r" \int e^{\frac{y_2^2}{2\lambda_2}} dy_2 \dots",
    restated=step(
        r"\int_{-\infty}^\infty \int_{-\infty}^\infty y_1^2"
        r" e^{-\frac{1}{2} \left( \frac{y_1^2}{\lambda_1} + \frac{y_2^2}{\lambda_2} \right)} \,"
        r" dy_1 \, dy_2"
        r" = \int_{-\infty}^\infty \int_{-\infty}^\infty y_1^2 e^{-\frac{y_1^2}{2\lambda_1}}"
        r" e^{-\frac{y_2^2}{2\lambda_2}} \, dy_1 \, dy_2"
        r" = \int_{-\infty}^\infty y_1^2 e^{\frac{y_1^2}{2\lambda_1}} \, dy_1 \cdot"
        r" \int_{-\infty}^\infty e^{\frac{y_2^2}{2\lambda_2}} \, dy_2"
        r" = 2\pi \sqrt{\lambda_1 \lambda_2} \, \lambda_1"
    ),
    corrected=r"\int_{-\infty}^\infty y_1^2 e^{-\frac{y_1^2}{2\lambda_1}} \, dy_1 \cdot"
    r" \int_{-\infty}^\infty e^{-\frac{y_2^2}{2\lambda_2}} \, dy_2"
    r" = 2\pi \sqrt{\lambda_1 \lambda_2} \, \lambda_1",
    see="mvn-axis-moments",
)

erratum(
    "gaussian-second-moment-unproved",
    "The last task has no solution",
    heading=GEOMETRY,
    kind="gap",
    explanation="The covariance rests on this integral, which is left to the reader. It runs "
    "over the whole line, and is the variance of a centred Gaussian in one variable.",
    given=r"\lambda > 0",
    printed=r"\frac{1}{(2\pi\lambda)^{1/2}} \int y^2 e^{-\frac{y^2}{2\lambda}} dy = \lambda",
    corrected=r"\frac{1}{(2\pi\lambda)^{1/2}}"
    r" \int_{-\infty}^\infty y^2 e^{-\frac{y^2}{2\lambda}} \, dy = \lambda",
    see="mvn-axis-variance",
)
