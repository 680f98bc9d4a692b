"""The multivariate Gaussian: its geometry and its moments."""

from lecturekit.authoring import derivation, step

AXES = r"""
\mathbf{U} \in \mathrm{O}(D)
\boldsymbol{\lambda} \in \mathbb{R}_{>0}^{D}
\boldsymbol{\Sigma} := \mathbf{U} \operatorname{diag}(\boldsymbol{\lambda}) \mathbf{U}^\top
"""
COLUMNS = (
    AXES
    + r"""\mathbf{u}_i := \mathbf{U} \mathbf{e}_i
"""
)
COORDINATES = (
    COLUMNS
    + r"""\mathbf{x}, \boldsymbol{\mu} \in \mathbb{R}^{D}
y_i := \mathbf{u}_i^\top (\mathbf{x} - \boldsymbol{\mu})
"""
)
LAW = r"""
\boldsymbol{\mu} \in \mathbb{R}^{D}
\boldsymbol{\Sigma} \in \mathbb{S}_{++}^{D}
\mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu}, \boldsymbol{\Sigma})
"""

derivation(
    "mvn-spectral",
    "The covariance, axis by axis",
    given=COLUMNS + r"j \in \{1, \dots, D\}",
    sheet=False,
    steps=[
        step(
            r"\boldsymbol{\Sigma} \mathbf{u}_j"
            r" = \mathbf{U} \operatorname{diag}(\boldsymbol{\lambda}) \mathbf{e}_j"
            r" = \lambda_j \mathbf{u}_j",
            r"The columns are orthonormal, so $\mathbf{U}^\top$ sends each to a basis vector. "
            "Each column is thus an eigenvector.",
        ),
        step(
            r"\boldsymbol{\Sigma} = \sum_{i=1}^D \lambda_i \mathbf{u}_i \mathbf{u}_i^\top",
            "A product of matrices is the sum of columns times rows.",
        ),
    ],
)

derivation(
    "mvn-precision",
    "The precision, axis by axis",
    given=COLUMNS,
    steps=[
        step(
            r"\boldsymbol{\Sigma}^{-1}"
            r" = \mathbf{U} \operatorname{diag}(\boldsymbol{\lambda})^{-1} \mathbf{U}^\top",
            "Invert the factors in reverse order. The inverse of an orthogonal matrix is its "
            "transpose.",
        ),
        step(
            r"= \sum_{i=1}^D \frac{1}{\lambda_i} \mathbf{u}_i \mathbf{u}_i^\top",
            "The axes stay, and each eigenvalue is inverted.",
            uses="mvn-spectral",
        ),
    ],
)

derivation(
    "mvn-determinant",
    "The determinant of the covariance",
    given=AXES,
    sheet=False,
    steps=[
        step(
            r"|\boldsymbol{\Sigma}|"
            r" = |\operatorname{diag}(\boldsymbol{\lambda})| \, |\mathbf{U}^\top \mathbf{U}|",
            "Determinants multiply, and being numbers they may change places.",
        ),
        step(r"= \prod_{i=1}^D \lambda_i", "The second matrix is the identity."),
    ],
)

derivation(
    "mvn-distance",
    "The Mahalanobis distance along the axes",
    given=COORDINATES,
    steps=[
        step(
            r"(\mathbf{x} - \boldsymbol{\mu})^\top \boldsymbol{\Sigma}^{-1}"
            r" (\mathbf{x} - \boldsymbol{\mu})"
            r" = \sum_{i=1}^D \frac{1}{\lambda_i} (\mathbf{x} - \boldsymbol{\mu})^\top"
            r" \mathbf{u}_i \mathbf{u}_i^\top (\mathbf{x} - \boldsymbol{\mu})",
            uses="mvn-precision",
        ),
        step(
            r"= \sum_{i=1}^D \frac{y_i^2}{\lambda_i}", "Each term holds the coordinate $y_i$ twice."
        ),
    ],
)

derivation(
    "mvn-factorisation",
    "Along its axes, the density is a product",
    given=COORDINATES,
    sheet=False,
    steps=[
        step(
            r"\mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}, \boldsymbol{\Sigma})"
            r" = \frac{1}{(2\pi)^{D/2} \prod_{i=1}^D \lambda_i^{1/2}}"
            r" \exp\left\{-\frac{1}{2} \sum_{i=1}^D \frac{y_i^2}{\lambda_i}\right\}",
            uses=["mvn-determinant", "mvn-distance"],
        ),
        step(
            r"= \prod_{i=1}^D \frac{1}{(2\pi\lambda_i)^{1/2}}"
            r" \exp\left\{-\frac{y_i^2}{2\lambda_i}\right\}",
            "Give each axis its share of the constant and of the exponent.",
        ),
        step(
            r"= \prod_{i=1}^D \mathcal{N}(y_i \mid 0, \lambda_i)",
            "Each factor is a Gaussian in one variable.",
        ),
    ],
)

derivation(
    "mvn-jacobian",
    "Turning the axes keeps volumes",
    given=r"""
    \mathbf{U} \in \mathrm{O}(D)
    \mathbf{y}, \boldsymbol{\mu} \in \mathbb{R}^{D}
    \mathbf{x} := \boldsymbol{\mu} + \mathbf{U} \mathbf{y}
    i, j \in \{1, \dots, D\}
    """,
    sheet=False,
    steps=[
        step(
            r"\frac{\partial x_i}{\partial y_j} = U_{ij}",
            r"The map is linear, so its Jacobian is $\mathbf{U}$.",
            uses="linear-jacobian",
        ),
        step(
            r"|\det \mathbf{U}| = \sqrt{\det(\mathbf{U}^\top \mathbf{U})} = 1",
            "A matrix and its transpose have the same determinant, and here their product is the "
            "identity.",
        ),
    ],
)

derivation(
    "mvn-normalisation",
    "The multivariate Gaussian has volume one",
    given=AXES + r"\boldsymbol{\mu} \in \mathbb{R}^{D}",
    derives="gaussian-integral",
    steps=[
        step(
            r"\int_{\mathbb{R}^D} \mathcal{N}(\mathbf{x}"
            r" \mid \boldsymbol{\mu}, \boldsymbol{\Sigma}) \, d\mathbf{x}"
            r" = \int_{\mathbb{R}^D} \mathcal{N}(\mathbf{y}"
            r" \mid \mathbf{0}, \operatorname{diag}(\boldsymbol{\lambda})) \, d\mathbf{y}",
            "Move to the axes. The volume element does not change.",
            substitute=r"\mathbf{x} = \boldsymbol{\mu} + \mathbf{U} \mathbf{y}",
            uses=["mvn-jacobian", "mvn-factorisation"],
        ),
        step(
            r"= \prod_{i=1}^D \int_{-\infty}^\infty \mathcal{N}(t \mid 0, \lambda_i) \, dt",
            "Each factor of the density holds one coordinate, so the integral splits.",
        ),
        step(r"= 1", "Every factor is one.", uses="gaussian-normalisation"),
    ],
)

derivation(
    "mvn-odd-integral",
    "The centred Gaussian balances at zero",
    given=r"\boldsymbol{\Sigma} \in \mathbb{S}_{++}^{D}",
    sheet=False,
    steps=[
        step(
            r"\int_{\mathbb{R}^D} \mathcal{N}(\mathbf{z}"
            r" \mid \mathbf{0}, \boldsymbol{\Sigma}) \, \mathbf{z} \, d\mathbf{z}"
            r" = -\int_{\mathbb{R}^D} \mathcal{N}(\mathbf{t}"
            r" \mid \mathbf{0}, \boldsymbol{\Sigma}) \, \mathbf{t} \, d\mathbf{t}",
            "Reflect through the origin. The density is even, and the other factor changes sign.",
            substitute=r"\mathbf{z} = -\mathbf{t}",
        ),
        step(
            r"= \mathbf{0}",
            "The integral converges, as the exponential outruns any power, and it is its own "
            "negative.",
        ),
    ],
)

MEAN = derivation(
    "mvn-mean",
    "Mean of the multivariate Gaussian",
    given=LAW,
    steps=[
        step(
            r"\mathbb{E}[\mathbf{x}]"
            r" = \int_{\mathbb{R}^D} \mathcal{N}(\mathbf{x}"
            r" \mid \boldsymbol{\mu}, \boldsymbol{\Sigma}) \, \mathbf{x} \, d\mathbf{x}",
            "Weight each point by its density.",
        ),
        step(
            r"= \int_{\mathbb{R}^D} \mathcal{N}(\mathbf{z}"
            r" \mid \mathbf{0}, \boldsymbol{\Sigma}) \, (\mathbf{z}"
            r" + \boldsymbol{\mu}) \, d\mathbf{z}",
            "Measure from the centre.",
            substitute=r"\mathbf{z} = \mathbf{x} - \boldsymbol{\mu}",
        ),
        step(
            r"= \int_{\mathbb{R}^D} \mathcal{N}(\mathbf{z}"
            r" \mid \mathbf{0}, \boldsymbol{\Sigma}) \, \mathbf{z} \, d\mathbf{z}"
            r" + \boldsymbol{\mu} \int_{\mathbb{R}^D} \mathcal{N}(\mathbf{z}"
            r" \mid \mathbf{0}, \boldsymbol{\Sigma}) \, d\mathbf{z}",
            "Split the sum.",
        ),
        step(
            r"= \boldsymbol{\mu}",
            "The first integral is zero, and the second is one.",
            uses=["mvn-odd-integral", "mvn-normalisation"],
        ),
    ],
)

derivation(
    "mvn-axis-variance",
    "The second moment along one axis",
    given=r"\lambda > 0",
    sheet=False,
    steps=[
        step(
            r"\frac{1}{(2\pi\lambda)^{1/2}}"
            r" \int_{-\infty}^\infty y^2 e^{-\frac{y^2}{2\lambda}} \, dy"
            r" = \frac{2}{(2\pi\lambda)^{1/2}} \int_0^\infty y^2 e^{-\frac{y^2}{2\lambda}} \, dy",
            "The integrand is even.",
        ),
        step(
            r"= \frac{2\lambda}{\sqrt{\pi}} \int_0^\infty t^{1/2} e^{-t} \, dt",
            r"Substitute $t$ for $y^2 / (2\lambda)$.",
            substitute=r"t = \frac{y^2}{2\lambda}",
        ),
        step(
            r"= \frac{2\lambda}{\sqrt{\pi}} \, \Gamma(3/2)",
            "That integral defines the gamma function.",
        ),
        step(
            r"= \lambda",
            r"Since $\Gamma(3/2) = \Gamma(1/2) / 2 = \sqrt{\pi} / 2$.",
            uses=["gamma-recurrence", "gamma-half"],
        ),
    ],
)

derivation(
    "mvn-axis-moments",
    "Products of coordinates along the axes",
    given=r"""
    \boldsymbol{\lambda} \in \mathbb{R}_{>0}^{D}
    i, j \in \{1, \dots, D\}
    """,
    sheet=False,
    steps=[
        step(
            r"\int_{\mathbb{R}^D} y_i^2 \, \mathcal{N}(\mathbf{y}"
            r" \mid \mathbf{0}, \operatorname{diag}(\boldsymbol{\lambda})) \, d\mathbf{y}"
            r" = \int_{-\infty}^\infty t^2 \, \mathcal{N}(t \mid 0, \lambda_i) \, dt",
            "The integral splits, and every other coordinate gives a factor of one.",
            uses=["mvn-factorisation", "gaussian-normalisation"],
        ),
        step(r"= \lambda_i", uses="mvn-axis-variance"),
        step(
            r"\int_{\mathbb{R}^D} y_i y_j \, \mathcal{N}(\mathbf{y}"
            r" \mid \mathbf{0}, \operatorname{diag}(\boldsymbol{\lambda})) \, d\mathbf{y}"
            r" = \int_{-\infty}^\infty s \, \mathcal{N}(s \mid 0, \lambda_i) \, ds \cdot"
            r" \int_{-\infty}^\infty t \, \mathcal{N}(t \mid 0, \lambda_j) \, dt",
            "With two different coordinates, two factors are left.",
            also=r"i \ne j",
        ),
        step(r"= 0", "Each is the mean of a centred Gaussian.", uses="mvn-odd-integral"),
    ],
)

COVARIANCE = derivation(
    "mvn-covariance",
    "Covariance of the multivariate Gaussian",
    given=COLUMNS
    + r"""\boldsymbol{\mu} \in \mathbb{R}^{D}
\mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu}, \boldsymbol{\Sigma})
""",
    steps=[
        step(
            r"\operatorname{Cov}[\mathbf{x}]"
            r" = \int_{\mathbb{R}^D} \mathcal{N}(\mathbf{x}"
            r" \mid \boldsymbol{\mu}, \boldsymbol{\Sigma}) \, (\mathbf{x}"
            r" - \boldsymbol{\mu}) (\mathbf{x} - \boldsymbol{\mu})^\top \, d\mathbf{x}",
            "The covariance is the mean of this outer product.",
            uses="mvn-mean",
        ),
        step(
            r"= \int_{\mathbb{R}^D} \mathcal{N}(\mathbf{y}"
            r" \mid \mathbf{0}, \operatorname{diag}(\boldsymbol{\lambda})) \, \mathbf{U}"
            r" \mathbf{y} \mathbf{y}^\top \mathbf{U}^\top \, d\mathbf{y}",
            "Move to the axes.",
            substitute=r"\mathbf{x} = \boldsymbol{\mu} + \mathbf{U} \mathbf{y}",
            uses=["mvn-jacobian", "mvn-factorisation"],
        ),
        step(
            r"= \sum_{i=1}^D \sum_{j=1}^D \mathbf{u}_i \mathbf{u}_j^\top"
            r" \int_{\mathbb{R}^D} y_i y_j \, \mathcal{N}(\mathbf{y}"
            r" \mid \mathbf{0}, \operatorname{diag}(\boldsymbol{\lambda})) \, d\mathbf{y}",
            r"Write $\mathbf{U} \mathbf{y}$ as a sum of columns, twice, and take the constant "
            "vectors out.",
        ),
        step(
            r"= \sum_{i=1}^D \lambda_i \mathbf{u}_i \mathbf{u}_i^\top",
            "Only the terms with equal indices survive.",
            uses="mvn-axis-moments",
        ),
        step(r"= \boldsymbol{\Sigma}", uses="mvn-spectral"),
    ],
)
